//! `eval`, `run` and piped input.

use std::path::{Path, PathBuf};

use permlog::{Answer, Error, Result, Session, Statement};

use crate::args::Options;
use crate::console::{Console, Status};
use crate::files;

pub struct Conversation<'a> {
    pub session: &'a mut Session,
    pub console: &'a Console,
    pub options: &'a Options,
}

/// An answer, or "no", as a line of output.
pub fn shown(answer: Option<&Answer>, options: &Options) -> Result<String> {
    match (answer, options.json) {
        (Some(answer), true) => answer.to_json(),
        (Some(answer), false) => Ok(answer.to_string()),
        (None, true) => Ok(r#"{"answer":false}"#.to_owned()),
        (None, false) => Ok("false".to_owned()),
    }
}

impl Conversation<'_> {
    /// Carries out a statement, and prints each answer as it is found.
    fn answer(&mut self, statement: Statement) -> Result<Status> {
        self.session.set_control(self.options.control());
        let answers = self.session.execute(statement)?;
        let mut status = if answers.is_query() { Status::No } else { Status::Answered };
        for answer in answers.take(self.options.most_answers()) {
            self.console.line(&shown(Some(&answer?), self.options)?);
            status = Status::Answered;
        }
        if status == Status::No {
            self.console.line(&shown(None, self.options)?);
        }
        Ok(status)
    }

    /// Carries out every statement, whatever errors the earlier ones meet. Only `halt` is passed up.
    fn answer_all(&mut self, statements: Vec<Statement>) -> Result<Status> {
        statements.into_iter().try_fold(Status::Answered, |worst, statement| match self.answer(statement) {
            Ok(_) => Ok(worst),
            Err(error) if matches!(Status::of(&error), Status::Halted(_)) => Err(error),
            Err(error) => Ok(worst.max(self.console.report(&error))),
        })
    }

    pub fn eval(&mut self, text: &str) -> Result<Status> {
        let mut status = None;
        for line in text.lines().map(Some).chain([None]) {
            let statements = match line {
                Some(line) => self.session.read_line(line),
                None => self.session.end_input(),
            };
            for statement in statements {
                status = Some(self.answer(statement)?);
            }
        }
        status.ok_or_else(|| {
            Error::input("there is nothing to evaluate").with_help("try `permlog eval '(1 2)(2 3)'`")
        })
    }

    pub fn scripts(&mut self, paths: &[PathBuf]) -> Result<Status> {
        paths.iter().try_fold(Status::Answered, |worst, path| {
            let statements = self.session.read_script(&path.to_string_lossy(), &files::read(path)?);
            Ok(worst.max(self.answer_all(statements)?))
        })
    }

    pub fn piped(&mut self) -> Result<Status> {
        let mut worst = Status::Answered;
        for line in files::lines(Path::new("-"))? {
            let line = line?;
            let status = match crate::prompt::command(self, &line) {
                Some(done) => done.map_or_else(|error| self.console.report(&error), |()| Status::Answered),
                None => {
                    let statements = self.session.read_line(&line);
                    self.answer_all(statements)?
                }
            };
            worst = worst.max(status);
            self.console.flush();
        }
        let rest = self.session.end_input();
        Ok(worst.max(self.answer_all(rest)?))
    }
}
