//! Errors and notes, in the page's words and with JavaScript's offsets.

use std::ops::Range;

use permlog::{Error, ErrorKind, Note, Setting};
use serde_json::{Value as Json, json};

fn button(setting: Setting) -> Option<&'static str> {
    Some(match setting {
        Setting::Memory => "in the `permlog` command, `--memory MiB`",
        Setting::QuarterTurns => "`with_metric(Puzzle, qtm)`",
        Setting::Optimal => "`--optimal`, in the `permlog` command,",
        Setting::RightToLeft => "“Right first”, at the top of the page,",
        Setting::OneLine => "`list_reading(one_line)`",
        Setting::Reference => "the Help button",
        _ => return None,
    })
}

/// Turns spans of bytes into JavaScript's UTF-16 units. They must come in order, so that the text is counted once.
pub struct Offsets<'a> {
    text: &'a str,
    bytes: usize,
    units: usize,
}

impl Offsets<'_> {
    pub fn new(text: &str) -> Offsets<'_> {
        Offsets { text, bytes: 0, units: 0 }
    }

    pub fn of(&mut self, span: Range<usize>) -> [usize; 2] {
        [span.start, span.end].map(|byte| {
            self.units += self.text[self.bytes..byte].encode_utf16().count();
            self.bytes = byte;
            self.units
        })
    }
}

fn span(text: &str, bytes: Option<Range<usize>>) -> Option<[usize; 2]> {
    bytes.map(|bytes| Offsets::new(text).of(bytes))
}

pub fn in_page_words(error: Error) -> Error {
    error.naming_settings(button)
}

pub fn of_error(error: Error, cell: &str) -> Json {
    let error = in_page_words(error);
    let (level, message) = match error.kind() {
        ErrorKind::Input => ("error", error.to_string()),
        ErrorKind::Halted(_) => ("note", "`halt` ends this cell; it would end a whole script".to_owned()),
        _ => ("limit", error.to_string()),
    };
    json!({ "level": level, "message": message, "help": error.help(), "span": span(cell, error.span_in(cell)) })
}

pub fn of_note(note: &Note, cell: &str) -> Json {
    let note = note.clone().naming_settings(button);
    let level = if note.is_warning() { "warning" } else { "note" };
    json!({ "level": level, "message": note.to_string(), "help": note.help(), "span": span(cell, note.span_in(cell)) })
}
