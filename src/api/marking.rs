//! Marking a student's answer.

use std::fmt;

use super::{Answers, Session};
use crate::error::{Error, Result};
use crate::explain::marking::{Question, Verdict, chain};
use crate::logic::{Engine, LineReader, Res, Scope};

/// The mark for an answer. It prints as `correct`, perhaps with a remark, or as `wrong:` with the likely slip and a
/// right answer.
#[derive(Clone, Debug)]
pub struct Mark {
    is_correct: bool,
    remark: Option<String>,
}

impl Mark {
    /// Whether it answers the question.
    pub fn is_correct(&self) -> bool {
        self.is_correct
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.is_correct, &self.remark) {
            (false, fault) => write!(f, "wrong: {}", fault.as_deref().unwrap_or_default()),
            (true, Some(remark)) => write!(f, "correct, but {remark}"),
            (true, None) => f.write_str("correct"),
        }
    }
}

impl Session {
    /// Marks `answer` by what `question` asks. Where many answers are right, it checks the given one. For a goal,
    /// the answer is `true` or `false`; or if it has variables, a list of all their values in any order. A chain
    /// like `A = B = C` is checked link by link. The answer runs no goal, and has no effect.
    ///
    /// ```
    /// let mut session = permlog::Session::new();
    /// let mark = session.mark("(1 2)(2 3)", "(1 2 3)")?;
    /// assert!(!mark.is_correct() && mark.to_string().contains("right-to-left"));
    /// assert!(session.mark("sylow(S4, 3)", "<(1 2 4)>")?.is_correct());
    /// # Ok::<(), permlog::Error>(())
    /// ```
    ///
    /// # Errors
    /// When either is malformed, the answer is no value, or the question meets an error.
    pub fn mark(&mut self, question: &str, answer: &str) -> Result<Mark> {
        let engine = &mut self.engine;
        let was_confined = std::mem::replace(&mut engine.output.streams.is_confined, true);
        let verdict = engine.quietly(|engine| verdict(engine, question, answer));
        engine.output.streams.is_confined = was_confined;
        (engine.machine.scope, engine.output.column) = (Scope::default(), 0);
        engine.reclaim();
        Ok(match verdict? {
            Verdict::Right(remark) => Mark { is_correct: true, remark },
            Verdict::Wrong(fault) => Mark { is_correct: false, remark: Some(fault) },
        })
    }
}

fn verdict(engine: &mut Engine, text: &str, answer: &str) -> Result<Verdict> {
    let reask = |engine: &mut Engine| ask(engine, text);
    let question = reask(engine)?;
    let asked = engine.place().map_or_else(String::new, |place| place.text().to_owned());
    let verdict = chain::mark(engine, &question, &asked, answer, &reask);
    verdict.map_err(|fault| Error::from(fault).within("in the answer"))
}

/// Carries out the statements in `text`, of which the last is the question.
fn ask(engine: &mut Engine, text: &str) -> Res<Question> {
    let mut statements = LineReader::read_all(text, engine);
    let last = statements.pop().ok_or_else(|| Error::input("there is nothing to evaluate"))?;
    for statement in statements {
        let query = engine.execute(statement)?;
        Answers::new(engine, query).next().transpose()?;
    }
    let asked = engine.read_question(last)?;
    let asked = asked.ok_or_else(|| Error::input("there is no question to compare the answer with"))?;
    let place = engine.place().expect("a statement has begun");
    Question::new(engine, &asked).map_err(|fault| fault.map_error(|error| error.at(place)))
}
