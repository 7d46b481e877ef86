//! The command line's words for the settings that the library's errors and notes advise.

use permlog::{Error, Note, Setting};

fn flag(setting: Setting) -> Option<&'static str> {
    Some(match setting {
        Setting::Memory => "`--memory MiB`",
        Setting::QuarterTurns => "`--metric qtm`",
        Setting::Optimal => "`--optimal`",
        Setting::ReadAsState => "`--read-as state`",
        Setting::ReadAsScramble => "`--read-as scramble`",
        Setting::OneLine => "`--lists one-line`",
        Setting::RightToLeft => "`--order right-to-left`",
        Setting::Batch => "`solve --batch`",
        Setting::Reference => "`:help` at the prompt, or `permlog reference`",
        Setting::AnyOrientation => "`--any-orientation` or `in_any_orientation(Puzzle)`",
        _ => return None,
    })
}

pub fn error_report(error: &Error, coloured: bool) -> String {
    error.clone().naming_settings(flag).report(coloured)
}

pub fn note_report(note: &Note, coloured: bool) -> String {
    note.clone().naming_settings(flag).report(coloured)
}
