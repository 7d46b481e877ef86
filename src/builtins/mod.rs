//! The built-ins that are written in Rust, one file a topic. Each is one record beside its body.

mod atoms;
mod boards;
mod control;
mod database;
mod format;
mod group_actions;
mod group_inputs;
mod groups;
mod lists;
mod output;
mod perms;
mod picks;
mod pieces;
pub(crate) mod puzzle_file;
mod puzzles;
mod structure;
mod subgroups;
mod terms;

use crate::logic::registry::Topic;

const fn prolog(title: &'static str, builtins: &'static [crate::logic::builtin::Builtin]) -> Topic {
    Topic { title, builtins, evaluates_inputs: false }
}

const fn algebra(title: &'static str, builtins: &'static [crate::logic::builtin::Builtin]) -> Topic {
    Topic { title, builtins, evaluates_inputs: true }
}

pub(crate) static TOPICS: &[Topic] = &[
    algebra("Permutations", perms::ALL),
    algebra("Groups", groups::ALL),
    algebra("The structure of a group", structure::ALL),
    algebra("Subgroups", subgroups::ALL),
    algebra("Actions", group_actions::ALL),
    algebra("Picks", picks::ALL),
    algebra("Puzzles", puzzles::ALL),
    algebra("Puzzles", pieces::ALL),
    algebra("Puzzles", puzzle_file::ALL),
    algebra("Lights Out", boards::ALL),
    prolog("Control", control::ALL),
    prolog("Terms", terms::ALL),
    prolog("Lists", lists::ALL),
    prolog("Atoms and strings", atoms::ALL),
    prolog("The database", database::ALL),
    prolog("Output", output::ALL),
];

/// What every file of built-ins needs.
mod prelude {
    pub(super) use crate::control::Control;
    pub(super) use crate::error::{Error, Result};
    pub(super) use crate::logic::builtin::Body::{Function, Search, Test};
    pub(super) use crate::logic::builtin::Builtin;
    pub(super) use crate::logic::{Engine, Fault, Res, Term};
}
