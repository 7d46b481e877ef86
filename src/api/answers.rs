//! The answers of a query.

use std::fmt;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Value;
use crate::control::Control;
use crate::error::{Error, Result};
use crate::explain::steps;
use crate::logic::records::Shape;
use crate::logic::{Engine, LineReader, Query, Scope, Shown, Term};
use crate::notation::{Format, latex};
use crate::render::json;
use crate::symbol::Symbol;
use crate::syntax::operators::LOOSEST;

/// The answers of a statement, each found when it is asked for. None at all means "no".
pub struct Answers<'a> {
    engine: &'a mut Engine,
    query: Option<Query>,
    is_finished: bool,
    has_answer: bool,
}

impl<'a> Answers<'a> {
    pub(super) fn new(engine: &'a mut Engine, query: Option<Query>) -> Answers<'a> {
        Answers { engine, is_finished: query.is_none(), has_answer: false, query }
    }

    /// Carries out the statements in `text`, and gives the answers of the last.
    pub(super) fn of_text(
        engine: &'a mut Engine,
        reader: &mut LineReader,
        text: &str,
    ) -> Result<Answers<'a>> {
        let mut statements = text.lines().flat_map(|line| reader.push(line, engine)).collect_vec();
        statements.extend(reader.finish(engine));
        let last = statements.pop().ok_or_else(|| Error::input("there is nothing to evaluate"))?;
        for statement in statements {
            let query = engine.execute(statement)?;
            Answers::new(engine, query).next().transpose()?;
        }
        let query = engine.execute(last)?;
        Ok(Answers::new(engine, query))
    }

    /// Whether the statement asks anything; a clause or a definition does not.
    pub fn is_query(&self) -> bool {
        self.query.is_some()
    }

    /// Whether asking for another answer could give one.
    pub fn may_have_more(&self) -> bool {
        !self.is_finished
            && self
                .query
                .as_ref()
                .and_then(|query| query.run.as_ref())
                .is_none_or(|run| self.engine.machine.may_have_more(run))
    }

    /// Replaces the limits, as a prompt does to leave the user's thinking time out of a timeout.
    pub fn set_control(&mut self, control: Control) {
        self.engine.control = control;
    }

    /// The worked steps that led to the latest answer, or to there being none, less those given before. There
    /// are none unless [`Session::set_explaining`](crate::Session::set_explaining) asked for them. Their
    /// wording may change between versions.
    ///
    /// # Errors
    /// When the control is interrupted. Steps that meet a limit of time or memory are left out, and a line says so.
    pub fn steps(&mut self) -> Result<Vec<String>> {
        Ok(steps::take(self.engine, self.is_finished)?)
    }

    /// The same, with their mathematics still marked.
    #[cfg(test)]
    pub(crate) fn marked_steps(&mut self) -> Result<Vec<String>> {
        Ok(steps::take_marked(self.engine, self.is_finished)?)
    }

    /// The latest answer again, in another format. Nothing once there are no more.
    ///
    /// # Errors
    /// When it is too large to print.
    pub fn latest_in(&self, format: Format) -> Result<Option<Answer>> {
        let Some(Query { shown, shapes, .. }) = self.query.as_ref().filter(|_| self.has_answer) else {
            return Ok(None);
        };
        match shown {
            Shown::Variables(variables) => {
                Answer::of_variables(variables, shapes, format, self.engine).map(Some)
            }
            Shown::Value(value) => value
                .as_ref()
                .map(|value| Answer::of_value(value, shapes[0], format, self.engine))
                .transpose(),
        }
    }

    fn advance(&mut self) -> Result<Option<Answer>> {
        self.has_answer = match self.query.as_mut().map(|query| query.run.as_mut()) {
            Some(Some(run)) => {
                self.engine.advance(run).map_err(|fault| self.engine.blame_earlier_assignment(fault))?
            }
            Some(None) => {
                self.is_finished = true;
                true
            }
            None => false,
        };
        self.latest_in(self.engine.settings.format)
    }
}

impl Iterator for Answers<'_> {
    type Item = Result<Answer>;

    fn next(&mut self) -> Option<Result<Answer>> {
        self.has_answer = false;
        if self.is_finished {
            return None;
        }
        let next = self.advance().transpose();
        self.is_finished |= !matches!(next, Some(Ok(_)));
        next
    }
}

impl Drop for Answers<'_> {
    fn drop(&mut self) {
        if let Some(run) = self.query.as_ref().and_then(|query| query.run.as_ref()) {
            self.engine.machine.close(run, false);
        }
        (self.engine.machine.scope, self.engine.output.column) = (Scope::default(), 0);
        self.engine.reclaim();
    }
}

/// One answer. It prints as the prompt shows it: `X = 1, Y = [2, 3]`, a value, or `true`.
#[derive(Clone, Debug)]
pub struct Answer {
    /// An expression's value has no name.
    shown: Vec<(Option<Symbol>, Value)>,
    format: Format,
}

impl Answer {
    fn of_value(value: &Term, shape: Shape, format: Format, engine: &Engine) -> Result<Answer> {
        let mut shown = Value::shown(value, shape, LOOSEST, &mut FxHashMap::default(), format, engine)?;
        if let (Some(perm), Format::TwoLine) = (value.as_perm(), format) {
            shown.text = Some(format.write(perm, true)?);
        }
        Ok(Answer { shown: vec![(None, shown)], format })
    }

    fn of_variables(
        variables: &[(Symbol, Term)],
        shapes: &[Shape],
        format: Format,
        engine: &Engine,
    ) -> Result<Answer> {
        const RIGHT_OF_EQUALS: u32 = 699;
        let mut names = FxHashMap::default();
        let mut bound = Vec::new();
        let is_hidden = |name: &Symbol| name.as_str().starts_with('_');
        // Dereferencing makes a term of the value, which a hidden one does not need.
        for ((name, variable), shape) in variables
            .iter()
            .zip(shapes)
            .filter(|((name, variable), _)| !is_hidden(name) || variable.is_unbound())
        {
            match variable.dereference() {
                value if let Some(id) = value.variable_id() => {
                    _ = names.entry(id).or_insert_with(|| name.to_string())
                }
                value => bound.push((*name, value, *shape)),
            }
        }
        let shown = bound.into_iter().map(|(name, value, shape)| {
            Ok((Some(name), Value::shown(&value, shape, RIGHT_OF_EQUALS, &mut names, format, engine)?))
        });
        Ok(Answer { shown: shown.collect::<Result<_>>()?, format })
    }

    /// The value of a variable that the answer shows.
    pub fn get(&self, variable: &str) -> Option<&Value> {
        self.shown
            .iter()
            .find(|(name, _)| name.is_some_and(|name| name.as_str() == variable))
            .map(|(_, value)| value)
    }

    /// Each variable that the answer shows, with its value. An expression's answer has none.
    pub fn bindings(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.shown.iter().filter_map(|(name, value)| Some(((*name)?.as_str(), value)))
    }

    /// The value, if the statement was an expression.
    pub fn value(&self) -> Option<&Value> {
        self.shown.iter().find(|(name, _)| name.is_none()).map(|(_, value)| value)
    }

    /// The last value that it shows: an expression's, or that of the variable that is shown last.
    pub fn last_value(&self) -> Option<&Value> {
        self.shown.last().map(|(_, value)| value)
    }

    /// The answer as one line of JSON: `answer` is true, beside `value` or `bindings`.
    ///
    /// # Errors
    /// When lists nest too deep.
    pub fn to_json(&self) -> Result<String> {
        self.to_json_within(&Control::new())
    }

    /// The same under a control, since a long answer takes time to write.
    ///
    /// # Errors
    /// When lists nest too deep, or the control stops the work.
    pub fn to_json_within(&self, control: &Control) -> Result<String> {
        let binding = |(name, value): &(Option<Symbol>, Value)| {
            Ok((
                name.map_or("", Symbol::as_str).to_owned(),
                json::of_term(&value.term, self.format, control)?,
            ))
        };
        let json = match self.value() {
            Some(value) => {
                serde_json::json!({ "answer": true, "value": json::of_term(&value.term, self.format, control)? })
            }
            None => {
                serde_json::json!({ "answer": true, "bindings": self.shown.iter().map(binding).collect::<Result<serde_json::Map<_, _>>>()? })
            }
        };
        Ok(json.to_string())
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.shown.is_empty() {
            return f.write_str(if self.format == Format::Latex { "\\text{true}" } else { "true" });
        }
        let parts = self.shown.iter().format_with(", ", |(name, value), out| match name {
            Some(name) if self.format == Format::Latex => {
                out(&format_args!("{} = {value}", latex::name(name.as_str())))
            }
            Some(name) => out(&format_args!("{name} = {value}")),
            None => out(value),
        });
        parts.fmt(f)
    }
}
