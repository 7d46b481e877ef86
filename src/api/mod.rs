//! The public face of the language: source in, lazy answers out.

mod answers;
mod session;

pub use answers::{Answer, Answers, Value};
pub use session::Session;
