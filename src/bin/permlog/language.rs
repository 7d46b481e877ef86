//! `eval`, `run` and piped input.

use std::path::{Path, PathBuf};

use permlog::{Answer, Answers, Error, Format, Result, Session, Statement};

use crate::args::Options;
use crate::console::{Console, Status};
use crate::files;

pub struct Conversation<'a> {
    pub session: &'a mut Session,
    pub console: &'a Console,
    pub options: &'a Options,
}

/// A line of output after its worked steps; in JSON, they are one more field.
pub fn with_steps(steps: Vec<String>, line: String, options: &Options) -> String {
    match options.json {
        _ if steps.is_empty() => line,
        true => {
            format!("{},\"steps\":{}}}", line.strip_suffix('}').unwrap_or(&line), serde_json::json!(steps))
        }
        false => format!("{}\n{line}", steps.join("\n")),
    }
}

/// An answer, or "no", as it is printed.
pub fn shown(answer: Option<&Answer>, answers: &mut Answers, options: &Options) -> Result<String> {
    let (steps, is_latex) = (answers.steps()?, options.format == Format::Latex);
    let line = match (answer, options.json) {
        (Some(answer), true) => answer.to_json()?,
        (Some(answer), false) => answer.to_string(),
        (None, true) => r#"{"answer":false}"#.to_owned(),
        (None, false) => if is_latex { r"\text{false}" } else { "false" }.to_owned(),
    };
    let line = if is_latex && !steps.is_empty() && !options.json { format!("${line}$") } else { line };
    Ok(with_steps(steps, line, options))
}

impl Conversation<'_> {
    /// Carries out a statement, and prints each answer as it is found.
    fn answer(&mut self, statement: Statement) -> Result<Status> {
        self.session.set_control(self.options.control());
        let mut answers = self.session.execute(statement)?;
        if !answers.is_query() {
            answers.steps()?.iter().filter(|_| !self.options.json).for_each(|step| self.console.line(step));
            return Ok(Status::Answered);
        }
        for count in 0..self.options.most_answers() {
            let answer = answers.next().transpose()?;
            if answer.is_some() || count == 0 {
                self.console.line(&shown(answer.as_ref(), &mut answers, self.options)?);
            }
            if answer.is_none() {
                return Ok(if count == 0 { Status::No } else { Status::Answered });
            }
        }
        Ok(Status::Answered)
    }

    pub fn mark(&mut self, question: &str, answer: &str) -> Result<Status> {
        if self.options.explain && !self.options.json {
            self.eval(question)?;
        }
        let mark = self.session.mark(question, answer)?;
        self.console.line(&match self.options.json {
            true => {
                serde_json::json!({ "correct": mark.is_correct(), "remark": mark.to_string() }).to_string()
            }
            false => mark.to_string(),
        });
        Ok(if mark.is_correct() { Status::Answered } else { Status::No })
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
