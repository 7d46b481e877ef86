//! A hash that the moves of one axis do not change, so that one look-up speaks for all of them.
//!
//! An axis is a class of moves that commute with the same moves, like the turns of two opposite faces of a cube.
//! Its hash is a [symmetric hash](super::symmetric_hash) that sees only which colours lie on each orbit of the
//! axis. So it is constant on each coset of the subgroup that the axis generates. A state and an axis share their
//! hash with their images under a symmetry.

use itertools::Itertools;

use super::lane_sums::MOST_PARTS;
use super::space::StateSpace;
use super::symmetric_hash::{SymmetricHash, ZobristHash, scatter};
use crate::control::Control;
use crate::error::Result;
use crate::group::orbits::Partition;
use crate::perm::Dense;

pub(crate) struct Axes {
    /// Each move's axis.
    of_move: Vec<usize>,
    pub count: usize,
}

impl Axes {
    /// Nothing unless a look-up for each axis is far cheaper than one for each move, and the cosets are only a few
    /// times as many as the states.
    pub fn new(states: &StateSpace) -> Option<Axes> {
        const LEAST_MOVES_EACH: usize = 3;
        const MOST_MOVES: usize = 128;
        let moves = Some(&states.moves.perms).filter(|moves| moves.len() <= MOST_MOVES)?;
        let partners = |by: &Dense| moves.iter().map(|other| by.commutes_with(other)).collect_vec();
        let rows = moves.iter().map(partners).collect_vec();
        let distinct = rows.iter().unique().collect_vec();
        let of_move = rows.iter().filter_map(|row| distinct.iter().position(|&other| other == row)).collect();
        let count = distinct.len();
        ((2..=MOST_PARTS).contains(&count) && moves.len() >= LEAST_MOVES_EACH * count)
            .then_some(Axes { of_move, count })
    }

    #[inline]
    pub fn of(&self, by: u32) -> usize {
        self.of_move[by as usize]
    }

    /// A sum with a part for each axis. Nothing if it does not fit.
    pub fn hash(
        &self,
        states: &StateSpace,
        symmetric_hash: &SymmetricHash,
        control: &Control,
    ) -> Result<Option<ZobristHash>> {
        let (classes, symmetries) = (states.classes(), &symmetric_hash.symmetries);
        let moves_of = |axis: usize| self.of_move.iter().positions(move |&own| own == axis);
        let (mut parts, mut leasts, mut orbits) = (Vec::new(), Vec::new(), Vec::new());
        for sample in (0..self.count).filter_map(|axis| moves_of(axis).next()) {
            // An axis has a lane for each symmetry that turns it into the least of its images.
            let onto =
                symmetries.iter().min_set_by_key(|symmetry| self.of_move[symmetry.moves.image(sample)]);
            let least = self.of_move[onto[0].moves.image(sample)];
            let moves = moves_of(least).map(|by| &states.moves.perms[by]);
            orbits.push(Partition::orbits(states.degree(), moves).leaders());
            leasts.push(least);
            parts.push(onto);
        }
        let term = |axis: usize, at: usize, from: usize, copy: usize| {
            scatter(orbits[axis][at] as usize * self.count + leasts[axis], classes[from], copy)
        };
        ZobristHash::new(states, &parts, term, control)
    }
}
