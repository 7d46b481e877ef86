//! The cells of a worksheet, which run one at a time and together make one script.

use super::statement::{Form, Script, Setting};
use crate::error::Source;
use crate::logic::{Engine, LineReader, Statement};
use crate::syntax::Outline;

/// The comments and layout between two typed statements, without what ended the first or began a run of clauses.
fn comments_in(gap: &str) -> String {
    let mut kept = String::new();
    let mut rest = gap;
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '%' => rest.find('\n').unwrap_or(rest.len()),
            '/' if rest.starts_with("/*") => rest.find("*/").map_or(rest.len(), |end| end + 2),
            _ => first.len_utf8(),
        };
        if first.is_whitespace() || "%/".contains(first) {
            kept += &rest[..length];
        }
        rest = &rest[length..];
    }
    kept
}

impl Engine {
    /// It has no name, so its clauses are added to those of earlier cells, where a file's would replace them.
    pub(crate) fn read_cell(&mut self, text: &str) -> Vec<Statement> {
        let text = text.strip_prefix("#!").map_or_else(|| text.to_owned(), |rest| format!("%!{rest}"));
        self.read_source(Source::new(None, &text), Script { is_cell: true, ..Script::default() })
    }

    pub(crate) fn script_of_typed(&self, text: &str) -> String {
        let (mut script, mut done) = (String::new(), 0);
        for statement in LineReader::read_all(text, self) {
            let Some((span, parsed)) = statement.span().zip(statement.parsed) else { continue };
            let written = &text[span.clone()];
            let is_query = matches!(statement.setting, Setting::Typed)
                && !written.starts_with("?-")
                && parsed.ast.map_or(true, |ast| matches!(self.form(&ast, &Setting::Typed), Form::Query(_)));
            let prompt = if is_query { "?- " } else { "" };
            // The full stop must not join a last token like `=.` or `0'`.
            let is_apart =
                Outline::of(&format!("{written}."), 0).statements.first() == Some(&(0..written.len()));
            let stop = if is_apart { "." } else { " ." };
            let gap = comments_in(&text[done..span.start]);
            let space = if done > 0 && !gap.starts_with(char::is_whitespace) { " " } else { "" };
            script.extend([space, &gap, prompt, written, stop]);
            done = span.end;
        }
        let rest = comments_in(&text[done..]);
        let space = if done > 0 && rest.starts_with('/') { " " } else { "" };
        script + space + &rest
    }
}
