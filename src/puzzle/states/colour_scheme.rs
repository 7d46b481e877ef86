//! Finding a puzzle's pieces, and inferring from them which colour scheme a state is written in.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::group::pieces::{PieceOrbit, piece_orbits};
use crate::puzzle::Puzzle;

/// Finding pieces is quadratic in the number of points.
const MOST_POINTS: usize = 2048;

impl Puzzle {
    /// Its pieces: the sets of points that the generators always move together.
    pub(in crate::puzzle) fn pieces(&self) -> &[PieceOrbit] {
        let body = self.body();
        let find = || match body.degree {
            ..=MOST_POINTS => piece_orbits(
                body.degree,
                &body.all_generators.iter().map(|&turn| self.dense(turn)).collect_vec(),
            ),
            _ => Vec::new(),
        };
        body.pieces.get_or_init(find)
    }
}

/// The colours of a piece, in a form that does not depend on how it is turned.
pub(in crate::puzzle) fn identity_of(orbit: &PieceOrbit, mut shown: Vec<u32>) -> Vec<u32> {
    if !orbit.twists {
        shown.sort_unstable();
        return shown;
    }
    (0..shown.len()).map(|turn| [&shown[turn..], &shown[..turn]].concat()).min().unwrap_or_default()
}

pub(in crate::puzzle) fn shown_at(points: &[usize], colours: &[u32]) -> Vec<u32> {
    points.iter().map(|&point| colours[point]).collect()
}

/// The renaming of the state's colours that leaves the fewest impossible pieces. Ties go to the first in
/// order, so a state in the puzzle's own scheme is left alone.
pub(super) fn infer(puzzle: &Puzzle, colours: &[u32]) -> Vec<u32> {
    const MOST_MISFITS: usize = 3;
    let count = puzzle.rules().colour_names.len();
    let real = |orbit: &PieceOrbit| {
        orbit.pieces.iter().map(|points| identity_of(orbit, shown_at(points, &puzzle.rules().home))).collect()
    };
    let mut search = Inference {
        orbits: puzzle.pieces(),
        real: puzzle.pieces().iter().map(real).collect(),
        colours,
        count,
        steps: 0,
    };
    let mut renaming = Vec::new();
    match (0..=MOST_MISFITS).any(|allowed| search.extend(&mut renaming, allowed)) {
        true => renaming,
        false => (0..count as u32).collect(),
    }
}

/// A backtrack search that renames one colour at a time.
struct Inference<'a> {
    orbits: &'a [PieceOrbit],
    real: Vec<FxHashSet<Vec<u32>>>,
    colours: &'a [u32],
    count: usize,
    steps: usize,
}

impl Inference<'_> {
    fn extend(&mut self, renaming: &mut Vec<u32>, misfits_allowed: usize) -> bool {
        const MOST_STEPS: usize = 200_000;
        self.steps += 1;
        if renaming.len() == self.count || self.steps > MOST_STEPS {
            return renaming.len() == self.count;
        }
        for colour in 0..self.count as u32 {
            if !renaming.contains(&colour) {
                renaming.push(colour);
                if misfits_allowed
                    .checked_sub(self.new_misfits(renaming))
                    .is_some_and(|left| self.extend(renaming, left))
                {
                    return true;
                }
                renaming.pop();
            }
        }
        false
    }

    /// How many pieces have just had their last colour renamed, and turn out to be impossible.
    fn new_misfits(&self, renaming: &[u32]) -> usize {
        let misfits = self.orbits.iter().zip(&self.real).flat_map(|(orbit, real)| {
            let is_new = |points: &&Vec<usize>| {
                points.iter().map(|&point| self.colours[point] as usize + 1).max() == Some(renaming.len())
            };
            let renamed = |points: &Vec<usize>| {
                points.iter().map(|&point| renaming[self.colours[point] as usize]).collect()
            };
            orbit
                .pieces
                .iter()
                .filter(is_new)
                .filter(move |points| !real.contains(&identity_of(orbit, renamed(points))))
        });
        misfits.count()
    }
}
