//! The public face of the language: source in, lazy answers out.

mod answers;
mod builtin;
mod calls;
mod cells;
mod marking;
mod session;
mod value;

#[cfg(test)]
mod sampling_tests;

pub use answers::{Answer, Answers};
pub use builtin::Builtin;
pub use marking::Mark;
pub use session::Session;
pub use value::Value;
