//! Ordinary Prolog, and what the machine promises about space.

use permlog::{Control, ErrorKind, Session};

use crate::{answers, project_file};

/// Each line of `course.tsv` is a goal, and what SWI-Prolog 9 printed for `writeq(R)` after it.
#[test]
fn plain_programs_give_swi_prologs_answers() {
    let program = project_file("tests/data/programs/course.pl");
    for line in project_file("tests/data/programs/course.tsv").lines() {
        let (goal, expected) = line.split_once('\t').unwrap();
        let mut session = Session::new();
        session.load("course.pl", &program).unwrap();
        let answer =
            session.query(&format!("{goal}, term_string(R, Text)")).unwrap().next().expect(goal).expect(goal);
        assert_eq!(answer.get("Text").and_then(|text| text.as_str()), Some(expected), "{goal}");
    }
}

const LOOPS: &str = "
    down(N) :- ( N =:= 0 -> true ; M is N - 1, down(M) ).
    walk([]).
    walk([_|Rest]) :- walk(Rest).
    depth(0, 0) :- !.
    depth(N, D) :- M is N - 1, depth(M, E), D is E + 1.
    nest(0, z) :- !.
    nest(N, f(T, N)) :- M is N - 1, nest(M, T).
    size(N, S) :- ( N =:= 0 -> S = 0 ; S is 1 + size(N - 1) ).
";

fn with_loops(control: Control) -> Session {
    let mut session = Session::new();
    session.load("loops.pl", LOOPS).unwrap();
    session.set_control(control);
    session
}

#[test]
fn last_calls_fit_where_recursion_does_not() {
    let mut session = with_loops(Control::new().with_memory(1));
    assert_eq!(answers(&mut session, "down(500000)"), ["true"]);
    let error = session.query("depth(500000, _)").unwrap().next().unwrap().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert_eq!(answers(&mut session, "depth(3, D)"), ["D = 3"]);
}

#[test]
fn deep_recursion_and_deep_terms_use_the_heap() {
    let mut session = with_loops(Control::new());
    assert_eq!(answers(&mut session, "depth(500000, D)"), ["D = 500000"]);
    assert_eq!(answers(&mut session, "size(20000)"), ["20000"]);
    assert_eq!(answers(&mut session, "nest(100000, _T), assertz(big(_T)), big(_U), _T == _U"), ["true"]);
    assert_eq!(answers(&mut session, "length(_L, 100000), assertz(long(_L)), long(_M), _L =@= _M"), ["true"]);
}

#[test]
fn the_first_argument_rules_clauses_out() {
    let mut session = with_loops(Control::new());
    answers(&mut session, "forall(between(1, 100, N), assertz(square(N)))");
    for query in ["walk([a, b])", "square(50)"] {
        let mut answers = session.query(query).unwrap();
        assert!(answers.next().unwrap().is_ok() && !answers.may_have_more(), "{query}");
    }
}

#[test]
fn answers_are_lazy_and_a_limit_cannot_be_caught() {
    let mut session = Session::new();
    assert_eq!(session.query("X in S30").unwrap().nth(1).unwrap().unwrap().to_string(), "X = (29 30)");
    let error = session.query("catch(_ is 10^(10^12), _, fail)").unwrap().next().unwrap().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
}
