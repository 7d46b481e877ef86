//! The settings that errors and notes advise. The library words them in its own terms, and a front end puts
//! its flag, command or button in their place.
//!
//! To add one, add a variant and its words here, and its flag in `bin/permlog/output/flags.rs`.

use std::fmt;

use super::{Error, Note, Remark};

/// Something that the caller can choose, and that an [`Error`] or a [`Note`] advises.
///
/// ```
/// use permlog::{Control, Session, Setting};
///
/// let mut session = Session::new();
/// session.set_control(Control::new().with_memory(1));
/// let error = session.query("elements(S10)").err().unwrap();
/// assert_eq!(error.settings(), [Setting::Memory]);
/// assert!(error.report(false).contains("the memory setting raises the limit"));
///
/// let error = error.naming_settings(|setting| (setting == Setting::Memory).then_some("the slider"));
/// assert!(error.report(false).contains("the slider raises the limit"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Setting {
    /// [`Control::with_memory`](crate::Control::with_memory).
    Memory,
    /// [`Metric::QuarterTurn`](crate::Metric::QuarterTurn).
    QuarterTurns,
    /// [`SolveOptions::with_optimal`](crate::SolveOptions::with_optimal).
    Optimal,
    /// [`ReadAs::State`](crate::ReadAs::State).
    ReadAsState,
    /// [`ReadAs::Scramble`](crate::ReadAs::Scramble).
    ReadAsScramble,
    /// [`ProductOrder::RightToLeft`](crate::ProductOrder::RightToLeft).
    RightToLeft,
    /// [`ListReading::OneLine`](crate::ListReading::OneLine).
    OneLine,
    /// Reading and solving several states, one after another.
    Batch,
    /// [`Session::help`](crate::Session::help) and [`Session::reference`](crate::Session::reference).
    Reference,
    /// [`Puzzle::in_any_orientation`](crate::Puzzle::in_any_orientation).
    AnyOrientation,
}

impl fmt::Display for Setting {
    /// Each is a noun phrase, so that a flag can stand in the same sentence.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Setting::Memory => "the memory setting",
            Setting::QuarterTurns => "the quarter-turn metric",
            Setting::Optimal => "the demand for a shortest solution",
            Setting::ReadAsState => "the state reading",
            Setting::ReadAsScramble => "the scramble reading",
            Setting::OneLine => "the one-line reading of lists",
            Setting::RightToLeft => "right-to-left order",
            Setting::Batch => "batch solving",
            Setting::Reference => "the reference",
            Setting::AnyOrientation => "`in_any_orientation`",
        })
    }
}

/// The template with the settings' words in place of its first `{}`s.
fn filled(template: &str, settings: &[Setting]) -> String {
    settings.iter().fold(template.to_owned(), |text, setting| text.replacen("{}", &setting.to_string(), 1))
}

impl Remark {
    fn rename_settings<T: AsRef<str>>(&mut self, name: impl Fn(Setting) -> Option<T>) {
        let advice = self.help.as_mut().unwrap_or(&mut self.message);
        for &setting in &self.settings {
            if let Some(name) = name(setting) {
                *advice = advice.replacen(&setting.to_string(), name.as_ref(), 1);
            }
        }
    }
}

impl Error {
    /// Adds a hint in which each `{}` stands for a setting: `with_advice("{} raises the limit", &[Memory])`.
    pub(crate) fn with_advice(self, template: &str, settings: &[Setting]) -> Error {
        let mut error = self.with_help(filled(template, settings));
        error.0.remark.settings = settings.to_vec();
        error
    }

    /// The settings that its hint names.
    pub fn settings(&self) -> &[Setting] {
        &self.0.remark.settings
    }

    /// Words each setting as `name` does. Where that gives `None`, the library's words stay.
    #[must_use]
    pub fn naming_settings<T: AsRef<str>>(mut self, name: impl Fn(Setting) -> Option<T>) -> Error {
        self.0.remark.rename_settings(name);
        self
    }
}

impl Note {
    /// A note in which each `{}` stands for a setting.
    pub(crate) fn advising(template: &str, settings: &[Setting]) -> Note {
        let mut note = Note::new(filled(template, settings));
        note.remark.settings = settings.to_vec();
        note
    }

    /// The settings that it names.
    pub fn settings(&self) -> &[Setting] {
        &self.remark.settings
    }

    /// Words each setting as `name` does. Where that gives `None`, the library's words stay.
    #[must_use]
    pub fn naming_settings<T: AsRef<str>>(mut self, name: impl Fn(Setting) -> Option<T>) -> Note {
        self.remark.rename_settings(name);
        self
    }
}
