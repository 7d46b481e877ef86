//! The top level: cutting text into statements, carrying them out, and saving a session.

mod cells;
mod foreign;
pub(super) mod hints;
pub(crate) mod line_reader;
pub(crate) mod loading;
pub(super) mod markers;
mod products;
pub(crate) mod reading;
pub(crate) mod save;
pub(crate) mod script;
pub(crate) mod statement;
