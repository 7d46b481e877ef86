//! Moves that commute, solved by linear algebra (for Lights Out, see Anderson and Feil,
//! "Turning Lights Out with linear algebra", 1998).
//!
//! The order of such moves does not matter, so a word's effect is the sum of their vectors. `abelian` finds the
//! vectors, and `modular` solves the equations.
//!
//! Moves of order 2 have a quicker way, over GF(2), where a word is a set of moves. There `coordinates` finds the
//! vectors, `system` solves the equations, and `lightest` picks the solution with the fewest moves.

mod abelian;
mod bits;
mod coordinates;
mod lightest;
mod modular;
mod system;

#[cfg(test)]
mod tests;

pub(crate) use abelian::{Abelian, Demands};
pub(crate) use bits::Bits;
pub(crate) use coordinates::Coordinates;
pub(crate) use lightest::{ProofLimits, lightest};
pub(crate) use modular::{Cost, Echelon, Equation, Solutions};
pub(crate) use system::System;
