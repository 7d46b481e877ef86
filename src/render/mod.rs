//! Output other than plain terms: diagnostics, JSON and the reference.

mod diagnostic;
pub(crate) mod json;
mod pictures;
pub(crate) mod reference;
pub(crate) mod steps;
mod unknown_steps;

pub use pictures::Picture;
