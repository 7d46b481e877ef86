//! Puzzles whose moves commute, solved by linear algebra.

pub(in crate::puzzle) mod binary;
pub(super) mod modular;
mod quiet_patterns;
