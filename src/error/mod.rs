//! Errors and notes, and the places in source text that they point at.

mod setting;

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

pub use setting::Setting;

/// The result of anything in permlog that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a request got no answer. None of these means that the answer is "no".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is malformed, or asks something meaningless.
    Input,
    /// The work passed a limit of memory, size or depth.
    Limit,
    /// The time allowed ran out.
    Timeout,
    /// [`Control::interrupt`](crate::Control::interrupt) was called.
    Interrupted,
    /// The program called `halt`, with this exit status.
    Halted(u8),
}

/// A named piece of text that diagnostics can quote.
#[derive(Debug)]
pub(crate) struct Source {
    pub name: Option<String>,
    pub text: String,
    pub first_line: usize,
    /// The place that this is another spelling of.
    pub original: Option<Place>,
}

impl Source {
    pub fn new(name: Option<&str>, text: &str) -> Arc<Source> {
        Arc::new(Source {
            name: name.map(str::to_owned),
            text: text.to_owned(),
            first_line: 1,
            original: None,
        })
    }

    pub fn place(self: &Arc<Self>, span: Range<usize>) -> Place {
        Place { source: Arc::clone(self), span }
    }
}

/// A range of bytes in a source.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub source: Arc<Source>,
    pub span: Range<usize>,
}

impl Place {
    pub fn text(&self) -> &str {
        self.source.text.get(self.span.clone()).unwrap_or_default()
    }

    /// All of another spelling of its text, on the same lines of the same file.
    pub fn respelt(&self, text: String) -> Place {
        let (source, length) = (&self.source, text.len());
        let first_line = source.first_line + source.text[..self.span.start].matches('\n').count();
        Arc::new(Source { name: source.name.clone(), text, first_line, original: Some(self.clone()) })
            .place(0..length)
    }

    /// Where it is in `text`, if it was read from that. In a respelling, a part that was written otherwise, or more
    /// than once, stands for the whole statement.
    pub fn span_in(&self, text: &str) -> Option<Range<usize>> {
        let Some(original) = &self.source.original else {
            // The `#!` that starts a script has been made into a comment.
            let start = if text.starts_with("#!") { 2 } else { 0 };
            let [own, other] = [&self.source.text, text].map(|each| each.trim_end_matches('\n').get(start..));
            let is_same = own == other;
            return is_same
                .then(|| text.floor_char_boundary(self.span.start)..text.ceil_char_boundary(self.span.end));
        };
        match original.text().matches(self.text()).count() {
            1 => original.clone().narrowed_to(self.text()).span_in(text),
            _ => original.span_in(text),
        }
    }

    /// The first whole-word occurrence of `word` inside this place, or else all of it.
    fn narrowed_to(mut self, word: &str) -> Place {
        let text = self.text();
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        let stands_alone = |&start: &usize| {
            let joins_left = word.starts_with(is_word) && text[..start].ends_with(is_word);
            let joins_right = word.ends_with(is_word) && text[start + word.len()..].starts_with(is_word);
            !joins_left && !joins_right
        };
        if let Some(offset) = text.match_indices(word).map(|(start, _)| start).find(stands_alone) {
            let start = self.span.start + offset;
            self.span = start..start + word.len();
        }
        self
    }
}

/// What errors and notes have in common.
#[derive(Clone, Debug, Default)]
pub(crate) struct Remark {
    pub message: String,
    pub help: Option<String>,
    pub place: Option<Place>,
    /// The settings that the help names, or the message if there is no help.
    settings: Vec<Setting>,
}

/// A failure with its cause. `Display` gives one line; [`Error::report`] adds the source line and a hint.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    remark: Remark,
    /// Text to point at, once a caller knows the surrounding place.
    culprit: Option<String>,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Error {
        let remark = Remark { message: message.into(), ..Remark::default() };
        Error(Box::new(Details { kind, remark, culprit: None }))
    }

    /// An error of kind [`ErrorKind::Input`], such as a [`Host`](crate::Host) gives for a missing file.
    pub fn input(message: impl Into<String>) -> Error {
        Error::new(ErrorKind::Input, message)
    }

    pub(crate) fn limit(message: impl Into<String>) -> Error {
        Error::new(ErrorKind::Limit, message)
    }

    /// Adds a hint on how to mend the cause.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Error {
        self.0.remark.help = Some(help.into());
        self.0.remark.settings.clear();
        self
    }

    pub(crate) fn with_help_if(self, help: Option<String>) -> Error {
        match help {
            Some(help) => self.with_help(help),
            None => self,
        }
    }

    /// Says what the error arose in, where it points at no source text.
    pub(crate) fn within(mut self, context: &str) -> Error {
        if self.0.remark.place.as_ref().is_none_or(|place| place.source.name.is_none()) {
            self.0.remark.message = format!("{context}: {}", self.0.remark.message);
        }
        self
    }

    pub(crate) fn blaming(mut self, culprit: impl Into<String>) -> Error {
        self.0.culprit.get_or_insert_with(|| culprit.into());
        self
    }

    /// Points the error at `place`, unless it already points somewhere more exact.
    pub(crate) fn at(mut self, place: Place) -> Error {
        if self.0.remark.place.is_none() {
            self.0.remark.place = Some(match self.0.culprit.as_deref() {
                Some(word) if !word.is_empty() => place.narrowed_to(word),
                _ => place,
            });
        }
        self
    }

    /// Which kind of failure this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The hint on how to mend the cause, if there is one.
    pub fn help(&self) -> Option<&str> {
        self.0.remark.help.as_deref()
    }

    /// The bytes of `text` that it points at. Nothing unless the cause lies in `text`, and that was read whole, as a
    /// script or a cell is. [`Session::read_questions`](crate::Session::read_questions) has an example.
    pub fn span_in(&self, text: &str) -> Option<Range<usize>> {
        self.0.remark.place.as_ref()?.span_in(text)
    }

    pub(crate) fn remark(&self) -> &Remark {
        &self.0.remark
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.remark.message)
    }
}

impl std::error::Error for Error {}

/// Something worth telling the user that is not an answer, such as how ambiguous input was read.
#[derive(Clone, Debug)]
pub struct Note {
    pub(crate) remark: Remark,
    pub(crate) is_warning: bool,
}

impl Note {
    pub(crate) fn new(message: impl Into<String>) -> Note {
        Note { remark: Remark { message: message.into(), ..Remark::default() }, is_warning: false }
    }

    pub(crate) fn warning(message: impl Into<String>, help: impl Into<String>, place: Place) -> Note {
        let (message, help, place) = (message.into(), Some(help.into()), Some(place));
        let remark = Remark { message, help, place, settings: Vec::new() };
        Note { remark, is_warning: true }
    }

    /// Whether it tells of a likely mistake.
    pub fn is_warning(&self) -> bool {
        self.is_warning
    }

    /// As [`Error::help`].
    pub fn help(&self) -> Option<&str> {
        self.remark.help.as_deref()
    }

    /// As [`Error::span_in`].
    pub fn span_in(&self, text: &str) -> Option<Range<usize>> {
        self.remark.place.as_ref()?.span_in(text)
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.remark.message)
    }
}
