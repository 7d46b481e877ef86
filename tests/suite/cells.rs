//! Cells: where their errors lie, the script that they make, and which statements leave something behind.

use permlog::{Format, ProductOrder, Session, Statement};

use crate::answers;

fn printed(session: &mut Session, statements: Vec<Statement>) -> Vec<String> {
    let mut lines = Vec::new();
    for statement in statements {
        match session.execute(statement) {
            Ok(answers) => lines.extend(answers.map(|answer| answer.unwrap().to_string())),
            Err(error) => lines.push(error.to_string()),
        }
    }
    lines
}

#[test]
fn a_cell_of_questions_and_its_script_answer_alike() {
    for cell in [
        "order((1 2 3))",
        "a := (1 2)\n\n% why not\nb := (2 3). a*b. ?- b*a % last",
        "X in S3,\n  X^2 = e",
        "Size(SymmetricGroup(4));\nOrder((1,2,3));;",
        "1 2 3\n2 3 1\n3+4",
        "$(1\\,2)(2\\,3)$\n|⟨(1 2), (3 4)⟩|",
        "\\begin{pmatrix} 1 & 2 \\\\\n 2 & 1 \\end{pmatrix}",
        "[user].\np(1). /* a. */ p(2).\nend_of_file.\np(X)",
        "q(X) :- X = 1\nq(Y)./* [user]. */ 2\r\n<(1 2)>\r\n",
        "order(1 +)\nX = 0'a\nX = (=..)",
    ] {
        let (typed, run) = (&mut Session::new(), &mut Session::new());
        let (questions, script) = (typed.read_questions(cell), typed.script_of_questions(cell));
        let (expected, statements) = (printed(typed, questions), run.read_script("cell.plg", &script));
        assert!(!expected.is_empty());
        assert_eq!(printed(run, statements), expected, "{script}");
    }
}

#[test]
fn an_error_points_into_its_own_cell_only() {
    let cause = |session: &mut Session, cell: &'static str| {
        let last = session.read_questions(cell).pop().unwrap();
        let error = session.execute(last).and_then(|mut all| all.next().transpose()).unwrap_err();
        error.span_in(cell).map(|span| (span.start, &cell[span]))
    };
    let session = &mut Session::new();
    assert_eq!(cause(session, "1. order(\n(1 2)]"), Some((15, "]")));
    assert_eq!(cause(session, "% é\n\\sigma \\circ ordr(2)"), Some((5, "\\sigma \\circ ordr(2)")));
    assert_eq!(cause(session, "2 \\cdot ordr(2)"), Some((8, "ordr")));
    answers(session, "broken(X) :- X is 1/0");
    assert_eq!(cause(session, "broken(X), true, true, true"), None);
}

#[test]
fn cells_of_a_program_add_up() {
    let session = &mut Session::new();
    for cell in [":- initialization(p(1)).\np(1).", "p(2).\n:- product_order(right_to_left)."] {
        let statements = session.read_program(cell);
        assert_eq!(printed(session, statements), [""; 0]);
    }
    assert_eq!(answers(session, "p(X)"), ["X = 1", "X = 2"]);
    assert_eq!(session.product_order(), ProductOrder::RightToLeft);
}

#[test]
fn the_revision_changes_only_with_what_later_statements_can_see() {
    let session = &mut Session::new();
    answers(session, "forall(between(1, 3, X), assertz(p(X))), retract(p(1))");
    answers(session, "drop(X) :- retract(p(X))");
    let mut changes = |query: &str| {
        let before = session.revision();
        answers(session, query);
        session.revision() != before
    };
    for query in
        ["order(S5)", "count((X in S4, X^2 = e))", "findall(X, p(X), L), write(L)", "solve(cube2, \"R U\")"]
    {
        assert!(!changes(query), "{query}");
    }
    for query in [
        "a := 1",
        "drop(2)",
        "drop(3)",
        "assertz(p(4))",
        "nb_setval(k, 1)",
        "flag(f, _, 1)",
        "op(700, xfx, likes)",
        "product_order(right_to_left)",
        "scramble(cube2)",
        "X is random(10)",
    ] {
        assert!(changes(query), "{query}");
    }
}

#[test]
fn the_latest_answer_can_be_had_in_another_format() {
    let mut session = Session::new();
    let mut all = session.query("member(X, [(1 2), (3 4)])").unwrap();
    let latex = |all: &permlog::Answers| all.latest_in(Format::Latex).unwrap().map(|each| each.to_string());
    assert_eq!(latex(&all), None);
    assert_eq!(all.nth(1).unwrap().unwrap().to_string(), "X = (3 4)");
    assert_eq!(latex(&all).unwrap(), r"X = (3\;4)");
    assert!(all.next().is_none() && latex(&all).is_none());
}
