//! The part of permlog that is written in its own language, and the list of everything built in.

#[cfg(test)]
pub(crate) mod tests;

use std::sync::LazyLock;

use crate::builtins::TOPICS;
use crate::logic::records::{LibraryFile, Registry};

macro_rules! file {
    ($name:literal, $title:literal) => {
        LibraryFile { name: $name, title: $title, text: include_str!($name) }
    };
}

static FILES: &[LibraryFile] = &[
    file!("groups.plg", "Groups"),
    file!("coursework/corner_twisty.plg", "The corner-twisting cube"),
    file!("coursework/lights.plg", "Lights Out"),
    file!("coursework/cube2.plg", "The 2x2x2 cube"),
    file!("coursework/cube2_method.plg", "The 2x2x2 cube"),
    LibraryFile {
        name: "puzzles.plg",
        title: "Puzzles",
        text: include_str!(concat!(env!("OUT_DIR"), "/puzzles.plg")),
    },
    file!("sizes.plg", "Puzzles"),
    file!("prolog/control.plg", "Control"),
    file!("prolog/grammars.plg", "Control"),
    file!("prolog/loading.plg", "Files, modules and operators"),
    file!("prolog/lists.plg", "Lists"),
    file!("prolog/apply.plg", "Lists and goals"),
    file!("prolog/sets.plg", "Sets"),
    file!("prolog/more_lists.plg", "Lists"),
    file!("prolog/solutions.plg", "Control"),
    file!("prolog/terms.plg", "Terms"),
    file!("prolog/errors.plg", "Errors and messages"),
    file!("prolog/assoc.plg", "Maps from keys to values"),
    file!("prolog/heaps.plg", "Priority queues"),
];

/// The names and texts of the files in `puzzles/`, which are just like a user's. `build.rs` lists them.
static PUZZLES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/puzzles.rs"));

/// The libraries that a program must ask for, since their names are too common to be built in.
static MODULES: &[(&str, &str)] = &[];

pub(crate) static REGISTRY: LazyLock<Registry> =
    LazyLock::new(|| Registry::new(TOPICS, FILES, PUZZLES, MODULES));
