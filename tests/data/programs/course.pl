% Plain Prolog of the kind that a first course writes.
:- use_module(library(lists)).
:- dynamic fact/1, memo/2.

parent(tom, bob). parent(tom, liz). parent(bob, ann). parent(bob, pat). parent(pat, jim).
age(peter, 7). age(ann, 11). age(pat, 8). age(tom, 5). age(mike, 11).

ancestor(X, Y) :- parent(X, Y).
ancestor(X, Y) :- parent(X, Z), ancestor(Z, Y).
sibling(X, Y) :- dif(X, Y), parent(P, X), parent(P, Y).

factorial(0, 1) :- !.
factorial(N, F) :- M is N - 1, factorial(M, G), F is N * G.

fib(N, F) :- memo(N, F), !.
fib(N, N) :- N < 2, !.
fib(N, F) :- A is N - 1, B is N - 2, fib(A, X), fib(B, Y), F is X + Y, assertz(memo(N, F)).

d(X, X, 1) :- !.
d(C, _, 0) :- atomic(C).
d(U + V, X, A + B) :- d(U, X, A), d(V, X, B).
d(U * V, X, R) :- d(U, X, A), d(V, X, B), R = A * V + U * B.

prove(true) :- !.
prove((A, B)) :- !, prove(A), prove(B).
prove(Goal) :- clause(Goal, Body), prove(Body).

greeting --> [hello], who.
who --> [world] | [X], { atom(X), X \== world }.

classify(X, Kind) :- ( X < 0 -> Kind = negative ; X =:= 0 -> Kind = zero ; Kind = positive ).
first_two(X) :- member(X, [1, 2, 3]), ( X >= 2 -> ! ; true ).
local_cut(X) :- call((member(X, [1, 2]), !)) ; X = 3.
late(X) :- catch(member(X, [1, 2]), _, X = caught), X > 1, throw(late).

% The course's own versions of library predicates must not disturb the library's.
last(mine, too).
append(x, y, z).
