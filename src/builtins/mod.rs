//! The built-ins that are written in Rust, one file a topic. Each is one record beside its body.

pub(crate) mod answer_key;
mod atoms;
mod boards;
mod control;
mod database;
mod format;
mod group_actions;
mod group_inputs;
mod groups;
mod how;
mod lists;
mod output;
mod perms;
mod picks;
mod pieces;
pub(crate) mod puzzle_file;
mod puzzles;
mod structure;
pub(crate) mod subgroups;
mod terms;
mod why;

use crate::logic::registry::Topic;

const fn prolog(title: &'static str, builtins: &'static [crate::logic::builtin::Builtin]) -> Topic {
    Topic { title, builtins, evaluates_inputs: false, has_effects: false }
}

const fn algebra(title: &'static str, builtins: &'static [crate::logic::builtin::Builtin]) -> Topic {
    Topic { title, builtins, evaluates_inputs: true, has_effects: false }
}

const fn effects(title: &'static str, builtins: &'static [crate::logic::builtin::Builtin]) -> Topic {
    Topic { has_effects: true, ..prolog(title, builtins) }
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
    effects("Control", control::ALL),
    effects("Control", answer_key::ALL),
    prolog("Terms", terms::ALL),
    prolog("Lists", lists::ALL),
    prolog("Atoms and strings", atoms::ALL),
    effects("The database", database::ALL),
    effects("Output", output::ALL),
];

/// What every file of built-ins needs.
mod prelude {
    pub(super) use crate::control::Control;
    pub(super) use crate::error::{Error, Result};
    pub(super) use crate::logic::builtin::Body::{Function, Search, Test};
    pub(super) use crate::logic::builtin::Builtin;
    pub(super) use crate::logic::{Engine, Fault, Res, Term};
}
