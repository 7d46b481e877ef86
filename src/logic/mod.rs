//! The logic core: terms, clauses, the solver, and the evaluation of expressions.

pub(crate) mod arithmetic;
mod bindings;
pub(crate) mod builtin;
mod clause;
mod compile;
pub(crate) mod database;
mod engine;
mod equate;
mod evaluate;
pub(crate) mod events;
pub(crate) mod fault;
mod freeing;
mod inputs;
mod line_reader;
pub(crate) mod listing;
mod lower;
mod machine;
mod pattern;
pub(crate) mod print;
pub(crate) mod registry;
mod script;
mod statement;
mod term;
mod unknowns;
pub(crate) mod walk;
mod wants;

pub use engine::Host;
pub(crate) use engine::{Engine, Scope};
pub(crate) use fault::{Fault, Res};
pub(crate) use line_reader::LineReader;
pub(crate) use machine::Run;
pub use statement::Statement;
pub(crate) use statement::{Query, Shown};
pub(crate) use term::{Store, Term};
