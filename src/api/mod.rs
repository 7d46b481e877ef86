//! The public face of the language: source in, lazy answers out.

mod answers;
mod marking;
mod session;

pub use answers::{Answer, Answers, Value};
pub use marking::Mark;
pub use session::Session;
