//! Errors and notes with their source lines.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::error::{Error, Note, Place, Remark};

/// How much of a line is shown on each side of the cause, and of the cause itself.
const CONTEXT_BYTES: usize = 200;

impl Error {
    /// The message, the source line with the cause marked, and any hint; `coloured` adds terminal colours.
    pub fn report(&self, coloured: bool) -> String {
        render(Level::ERROR, self.remark(), coloured)
    }
}

impl Note {
    /// One line for a note, and the source line too for a warning; `coloured` adds terminal colours.
    pub fn report(&self, coloured: bool) -> String {
        render(if self.is_warning { Level::WARNING } else { Level::NOTE }, &self.remark, coloured)
    }
}

/// Control characters from a file must not reach the terminal.
fn harmless(text: &str) -> String {
    text.chars()
        .map(|c| {
            if c.is_control() && c != '\n' && c != '\t' {
                if c == '\r' { ' ' } else { '\u{fffd}' }
            } else {
                c
            }
        })
        .collect()
}

/// The text round a place, where the place is in it, and the number of its first line.
fn window(place: &Place) -> (String, std::ops::Range<usize>, usize) {
    let text = &place.source.text;
    let start = text.floor_char_boundary(place.span.start);
    let end = text.floor_char_boundary(place.span.end.clamp(start, start + 2 * CONTEXT_BYTES));
    let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
    let line_end = text[end..].find('\n').map_or(text.len(), |newline| end + newline);
    let before =
        harmless(&text[text.ceil_char_boundary(line_start.max(start.saturating_sub(CONTEXT_BYTES)))..start]);
    let (cause, after) = (
        harmless(&text[start..end]),
        harmless(&text[end..text.floor_char_boundary(line_end.min(end + CONTEXT_BYTES))]),
    );
    let line = place.source.first_line + text[..start].matches('\n').count();
    (format!("{before}{cause}{after}"), before.len()..before.len() + cause.len(), line)
}

fn render(level: Level, remark: &Remark, coloured: bool) -> String {
    let title = level.primary_title(harmless(&remark.message));
    let snippet = remark.place.as_ref().map(|place| {
        let (text, span, line) = window(place);
        let path = place.source.name.as_deref().map(harmless);
        Snippet::source(text).line_start(line).path(path).annotation(AnnotationKind::Primary.span(span))
    });
    let group = title
        .elements(snippet)
        .elements(remark.help.as_deref().map(|help| Level::HELP.message(harmless(help))));
    if coloured { Renderer::styled() } else { Renderer::plain() }.render(&[group])
}
