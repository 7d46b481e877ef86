//! Permutation algebra in the style of logic programming.
//!
//! A [`Session`] takes the language's source and gives lazy [`Answers`]. [`Perm`], [`Group`] and [`Puzzle`]
//! reach the same engine without the language. Every long computation takes a [`Control`], and gives an
//! [`Error`], never a wrong "no", when that stops it. The library does not print, exit or open files: a
//! [`Host`] does that for it.
//!
//! ```
//! let mut session = permlog::Session::new();
//! let answer = session.query("order(<(1 2 3 4 5), (1 2)>)")?.next().unwrap()?;
//! assert_eq!(answer.to_string(), "120");
//! # Ok::<(), permlog::Error>(())
//! ```

// The layers, in order: each imports only from those before it.
mod error;

mod control;
mod integer;
mod number;
mod symbol;
mod text;

mod perm;

mod group;

mod search;

mod syntax;

mod notation;

mod puzzle;

mod logic;

mod explain;

mod render;

mod builtins;

mod library;

mod api;

#[cfg(doctest)]
#[doc = include_str!("../docs/rust-api.md")]
struct ManualExamples;

pub use api::{Answer, Answers, Builtin, Mark, Session, Value};
pub use control::{Control, TableStore};
pub use error::{Error, ErrorKind, Note, Result, Setting};
pub use group::{Group, Homomorphism};
pub use logic::{Host, Statement};
pub use notation::{Format, ListReading};
pub use num_bigint::{BigInt, BigUint};
pub use perm::{Perm, Point, ProductOrder};
pub use puzzle::{
    Algorithm, MoveSequence, Obstacle, Outcome, Puzzle, PuzzleBuilder, ReadAs, Solution, SolveOptions, State,
};
pub use render::Picture;
pub use search::Metric;
