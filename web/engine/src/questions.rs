//! Questions that the page asks for itself: the working of an answer, and the queries behind a puzzle.

use permlog::{Format, Result, Session};
use serde_json::{Value as Json, json};

fn explained(
    session: &mut Session,
    format: Format,
    work: impl FnOnce(&mut Session) -> Result<Json>,
) -> Result<Json> {
    session.set_format(format);
    session.set_explaining(true);
    let outcome = work(session);
    session.set_explaining(false);
    session.set_format(Format::Cycles);
    outcome
}

/// The steps to each of the first answers, or to there being none, and that answer. All are in LaTeX.
pub fn working(session: &mut Session, question: &str, most: usize) -> Result<Json> {
    explained(session, Format::Latex, |session| {
        let mut answers = session.query(question)?;
        let next = |_| {
            let answer = answers.next().transpose()?.map(|answer| answer.to_string());
            Ok(json!({ "steps": answers.steps()?, "answer": answer }))
        };
        (0..most.max(1)).map(next).collect()
    })
}

/// The first answer as JSON, or null for a no, with its steps in plain text.
pub fn ask(session: &mut Session, question: &str, explain: bool) -> Result<Json> {
    let first = |session: &mut Session| {
        let mut answers = session.query(question)?;
        let answer = answers.next().transpose()?.map(|answer| answer.to_json()).transpose()?;
        let answer = answer.and_then(|json| json.parse::<Json>().ok());
        Ok(json!({ "answer": answer, "steps": answers.steps()? }))
    };
    if explain { explained(session, Format::Cycles, first) } else { first(session) }
}
