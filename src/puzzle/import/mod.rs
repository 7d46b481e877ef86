//! Puzzles and states in other programs' formats: those of twsearch and ksolve+, and cubing.js's KPuzzle.
//!
//! All describe sets of pieces with orientations. A piece with k orientations becomes k points, whose colours say
//! which piece it is and which way it faces.

mod definition;
pub(super) mod kpattern;
mod kpuzzle;
mod lines;
pub(super) mod scramble_file;
mod sets;
mod tws;

use std::path::Path;

pub(crate) use definition::Imported;
pub(crate) use sets::Set;

use super::PuzzleBuilder;
use crate::error::Result;

impl PuzzleBuilder {
    /// The puzzle in a definition file of twsearch, ksolve+ or cubing.js, or nothing for a file of another kind.
    pub(crate) fn import(path: &Path, text: &str) -> Option<Result<PuzzleBuilder>> {
        let ending = path.extension().map(|ending| ending.to_string_lossy().to_lowercase());
        let definition = match ending.as_deref() {
            Some("json") => kpuzzle::read(text),
            Some("tws" | "def") => tws::read(&path.to_string_lossy(), text),
            // ksolve+ lets a definition have any name.
            _ if tws::resembles(text) => tws::read(&path.to_string_lossy(), text),
            _ => return None,
        };
        Some(definition.and_then(definition::Definition::into_builder))
    }
}
