//! Cutting typed or piped lines into statements.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;

use crate::error::Source;
use crate::logic::program::modules::USER;
use crate::logic::toplevel::statement::{Form, Parsed, Script, Setting};
use crate::logic::{Engine, Statement};
use crate::syntax::{self, Ast, Ending, Outline};

/// Gathers typed lines until they make statements.
#[derive(Default)]
pub(crate) struct LineReader {
    pending: String,
    /// How many brackets are open at the end of `pending`, when that is all that is known to be unfinished.
    depth: usize,
    lines_before: usize,
    /// Set from `[user].` until `end_of_file.`
    clauses: Option<Rc<Script>>,
    /// All of the input, where that is known beforehand, so that places can be counted from its start.
    whole: Option<Arc<Source>>,
    bytes_before: usize,
}

/// A line like `IsAbelian(G);` is not Prolog, so its semicolon cannot mean "or".
fn is_foreign_call(text: &str) -> bool {
    let text = text.split_once(":=").map_or(text, |(_, value)| value.trim_start());
    text.starts_with(char::is_uppercase)
        && text.trim_start_matches(char::is_alphabetic).starts_with(['(', '['])
}

impl LineReader {
    /// The statements that typing `text` makes.
    pub fn read_all(text: &str, engine: &Engine) -> Vec<Statement> {
        let whole = Some(Source::new(None, &format!("{text}\n")));
        let mut reader = LineReader { whole, ..LineReader::default() };
        let mut statements = text.split('\n').flat_map(|line| reader.push(line, engine)).collect_vec();
        statements.extend(reader.finish(engine));
        statements
    }

    pub fn is_waiting(&self) -> bool {
        !self.pending.is_empty() || self.clauses.is_some()
    }

    /// The statements that `line` completes.
    pub fn push(&mut self, line: &str, engine: &Engine) -> Vec<Statement> {
        const LONG: usize = 4096;
        // A row of points waits for the row of their images, and for nothing else.
        if self.clauses.is_none()
            && syntax::is_row(&self.pending)
            && !syntax::is_row(line.trim_end_matches(['.', ';']))
        {
            let mut statements = self.take(engine, true);
            statements.extend(self.push(line, engine));
            return statements;
        }
        self.pending.extend([line, "\n"]);
        // A long statement is not scanned again for every line that plainly does not end it.
        if self.pending.len() - line.len() > LONG {
            let outline = Outline::of(line, self.depth);
            match outline.ending {
                Ending::Open(depth) if outline.statements.is_empty() => {
                    self.depth = depth;
                    return Vec::new();
                }
                Ending::Continued if outline.statements.is_empty() && !line.contains("*/") => {
                    self.depth = 0;
                    return Vec::new();
                }
                _ => {}
            }
        }
        self.take(engine, false)
    }

    /// Whatever is left when the input ends. It also ends `[user].`
    pub fn finish(&mut self, engine: &Engine) -> Vec<Statement> {
        let statements = self.take(engine, true);
        self.clauses = None;
        statements
    }

    fn take(&mut self, engine: &Engine, is_last: bool) -> Vec<Statement> {
        let source = Arc::new(Source {
            name: None,
            text: std::mem::take(&mut self.pending),
            first_line: self.lines_before + 1,
            original: None,
        });
        let (quoted, offset) =
            self.whole.clone().map_or_else(|| (Arc::clone(&source), 0), |whole| (whole, self.bytes_before));
        let parse = |span: Range<usize>| {
            let place = quoted.place(offset + span.start..offset + span.end);
            Parsed::new(place, &engine.program.modules.all[USER].dialect)
        };
        let Outline { statements: spans, rest, ending } = Outline::of(&source.text, 0);
        let mut statements = spans.into_iter().filter_map(|span| self.statement(parse(span))).collect_vec();
        let is_expression = |ast: &Ast| match engine.form(ast, &Setting::Typed) {
            Form::Query(id) => {
                engine.is_expression_query(ast, id)
                    || ast.reading.has_foreign_call()
                    || is_foreign_call(ast.place.text())
            }
            form => matches!(form, Form::Definition(_)),
        };
        let without_semicolons =
            rest.start..rest.start + source.text[rest.clone()].trim_end_matches(';').len();
        let last = match ending {
            Ending::Blank => None,
            Ending::Semicolon
                if let Some(parsed) = Some(parse(without_semicolons)).filter(|parsed| {
                    parsed.ast.as_ref().map_or(is_foreign_call(&source.text[rest.clone()]), is_expression)
                }) =>
            {
                Some(parsed)
            }
            _ if is_last
                || (ending == Ending::Complete
                    && self.clauses.is_none()
                    && !syntax::is_row(&source.text[rest.clone()])) =>
            {
                Some(parse(rest))
            }
            _ => {
                self.depth = if let Ending::Open(depth) = ending { depth } else { 0 };
                self.pending = source.text[rest.start..].to_owned();
                None
            }
        };
        let taken = &source.text[..source.text.len() - self.pending.len()];
        self.lines_before += taken.matches('\n').count();
        self.bytes_before += taken.len();
        statements.extend(last.and_then(|parsed| self.statement(parsed)));
        statements
    }

    fn statement(&mut self, parsed: Parsed) -> Option<Statement> {
        match (parsed.ast.as_ref().map(|ast| ast.place.text().trim_start_matches("?-").trim()), &self.clauses)
        {
            (Ok("[user]"), None) => self.clauses = Some(Rc::default()),
            (Ok("end_of_file"), Some(_)) => self.clauses = None,
            _ => {
                return Some(Statement {
                    parsed: Some(parsed),
                    setting: self.clauses.clone().map_or(Setting::Typed, Setting::Script),
                });
            }
        }
        None
    }
}
