% Plain Prolog for the benchmark. Both systems load it unchanged.

all_queens(Times) :- numlist(1, 8, Rows), forall(between(1, Times, _), findall(Qs, place(Rows, [], Qs), _)).

place([], Qs, Qs).
place(Rows, Placed, Qs) :- take(Q, Rows, Rest), safe(Placed, Q, 1), place(Rest, [Q|Placed], Qs).

take(X, [X|Xs], Xs).
take(X, [Y|Xs], [Y|Ys]) :- take(X, Xs, Ys).

safe([], _, _).
safe([P|Ps], Q, D) :- abs(Q - P) =\= D, E is D + 1, safe(Ps, Q, E).

reversals(Times) :- numlist(1, 30, List), forall(between(1, Times, _), nrev(List, _)).

nrev([], []).
nrev([X|Xs], Reversed) :- nrev(Xs, Rest), app(Rest, [X], Reversed).

app([], Ys, Ys).
app([X|Xs], Ys, [X|Zs]) :- app(Xs, Ys, Zs).

% Generate and test. The test stops at the first corner that is moved.
corner_fixing_picks(N) :-
    length(Pick, N),
    forall(( maplist(twist, Pick), \+ ( between(0, 7, C), foldl(send, Pick, C, D), D \== C ) ), ( print(Pick), nl )).

twist(T) :- member(T, [[1,4,2], [0,3,5], [0,6,3], [1,2,7], [0,6,5], [1,4,7], [2,7,4], [3,5,6]]).

send([A, B, C], X, Y) :- ( X == A -> Y = B ; X == B -> Y = C ; X == C -> Y = A ; Y = X ).
