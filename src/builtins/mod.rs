//! The built-ins that are written in Rust, one file a topic. Each is one record beside its body.

pub(crate) mod algebra;
mod foreign;
pub(crate) mod prolog;
pub(crate) mod puzzles;

use crate::logic::records::Topic;

pub(crate) static TOPICS: &[Topic] = &[
    Topic { title: "Permutations", builtins: algebra::perms::ALL },
    Topic { title: "Permutations", builtins: algebra::exercises::OF_PERMS },
    Topic { title: "Groups", builtins: algebra::groups::ALL },
    Topic { title: "Groups with their own elements", builtins: algebra::elements::ALL },
    Topic { title: "The structure of a group", builtins: algebra::structure::ALL },
    Topic { title: "The structure of a group", builtins: algebra::exercises::OF_GROUPS },
    Topic { title: "Subgroups", builtins: algebra::subgroups::ALL },
    Topic { title: "Subgroups", builtins: algebra::exercises::OF_SUBGROUPS },
    Topic { title: "Maps", builtins: algebra::maps::ALL },
    Topic { title: "Actions", builtins: algebra::actions::ALL },
    Topic { title: "Picks", builtins: algebra::picks::ALL },
    Topic { title: "Puzzles", builtins: puzzles::solving::ALL },
    Topic { title: "Puzzles", builtins: puzzles::steps::ALL },
    Topic { title: "Puzzles", builtins: puzzles::pieces::ALL },
    Topic { title: "Puzzles", builtins: puzzles::definition::ALL },
    Topic { title: "Lights Out", builtins: puzzles::boards::ALL },
    Topic { title: "Other systems", builtins: foreign::actions::ALL },
    Topic { title: "Other systems", builtins: foreign::collections::ALL },
    Topic { title: "Other systems", builtins: foreign::ranges::ALL },
    Topic { title: "Control", builtins: prolog::control::ALL },
    Topic { title: "Control", builtins: prolog::assertion::ALL },
    Topic { title: "Terms", builtins: prolog::terms::ALL },
    Topic { title: "Lists", builtins: prolog::lists::ALL },
    Topic { title: "Atoms and strings", builtins: prolog::atoms::ALL },
    Topic { title: "The database", builtins: prolog::database::ALL },
    Topic { title: "The database", builtins: prolog::memory::ALL },
    Topic { title: "Tabling", builtins: prolog::tabling::ALL },
    Topic { title: "Files, modules and operators", builtins: prolog::loading::files::ALL },
    Topic { title: "Files, modules and operators", builtins: prolog::loading::modules::ALL },
    Topic { title: "Files, modules and operators", builtins: prolog::loading::syntax::ALL },
    Topic { title: "Output", builtins: prolog::output::ALL },
    Topic { title: "Input", builtins: prolog::streams::reading::ALL },
    Topic { title: "Streams", builtins: prolog::streams::ALL },
    Topic { title: "Time", builtins: prolog::memory::CLOCKS },
];

/// What every file of built-ins needs.
mod prelude {
    pub(super) use crate::control::Control;
    pub(super) use crate::error::{Error, Result};
    pub(super) use crate::explain::marking::{checks, group_names, sums, words};
    pub(super) use crate::logic::records::Body::{Function, Search, Test};
    pub(super) use crate::logic::records::{
        Builtin, Comparison, Constraint, Marking, Operation, Relabelling,
    };
    pub(super) use crate::logic::{Engine, Fault, Res, Term, View};
}
