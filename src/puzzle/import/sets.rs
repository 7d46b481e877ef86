//! Sets of pieces with orientations, as points and colours.

use itertools::Itertools;
use num_integer::Integer;
use rustc_hash::FxHashMap;

use crate::error::{Error, Result};
use crate::perm::Point;
use crate::puzzle::Puzzle;
use crate::puzzle::states::colour_list;
use crate::puzzle::states::masks::Wildcards;

/// One kind of piece, such as the corners. KPuzzle calls it an orbit.
#[derive(Clone, Debug)]
pub(crate) struct Set {
    pub(super) name: String,
    pub(super) orientations: usize,
    pub(super) first_point: usize,
    /// What stands in each slot of the solved puzzle.
    pub(super) solved: Vec<Piece>,
}

/// What stands in a slot. Twists count modulo `modulus`, so a modulus of 1 ignores them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub label: usize,
    pub twist: usize,
    pub modulus: usize,
}

impl Piece {
    /// Which of its sides shows on one side of its slot.
    fn side_on(self, side: usize) -> usize {
        (side + self.modulus - self.twist % self.modulus) % self.modulus
    }
}

impl Set {
    pub(super) fn len(&self) -> usize {
        self.solved.len()
    }

    pub(super) fn point(&self, slot: usize, side: usize) -> usize {
        self.first_point + slot * self.orientations + side % self.orientations
    }

    /// The name of the slot that holds `point`, like `EDGE-3`, and which of its sides that is.
    pub(in crate::puzzle) fn side_at(&self, point: usize) -> Option<(String, usize)> {
        let (slot, side) = point.checked_sub(self.first_point)?.div_rem(&self.orientations);
        (slot < self.len()).then(|| (format!("{}-{}", self.name, slot + 1), side))
    }

    /// The colour of each of a piece's points, like `EDGE-3.1`. Labels count from 1.
    pub(super) fn colours(&self, piece: Piece) -> impl Iterator<Item = String> + '_ {
        (0..self.orientations).map(move |side| match piece.modulus {
            1 => format!("{}-{}", self.name, piece.label + 1),
            _ => format!("{}-{}.{}", self.name, piece.label + 1, piece.side_on(side)),
        })
    }

    /// The solved pieces that have a label.
    pub(super) fn labelled(&self, label: usize) -> impl Iterator<Item = Piece> + Clone + '_ {
        self.solved.iter().copied().filter(move |piece| piece.label == label)
    }

    /// The move that fills each slot from `sources`, and twists what arrives by `twists`.
    pub(super) fn pairs(&self, sources: &[usize], twists: &[usize]) -> Result<Vec<(Point, Point)>> {
        if !sources.iter().copied().sorted().eq(0..self.len()) {
            let (slots, name) = (self.len(), &self.name);
            return Err(Error::input(format!(
                "a move must use each of the {slots} slots of {name} exactly once"
            )));
        }
        let sides = (0..self.len()).cartesian_product(0..self.orientations);
        let pair = |(slot, side): (usize, usize)| {
            [self.point(sources[slot], side), self.point(slot, side + twists[slot] % self.orientations)]
        };
        Ok(sides.map(pair).map(|points| points.map(|point| Point::from(point as u64)).into()).collect())
    }
}

/// Turns the pieces of a state or a goal into colours.
pub(super) struct Painter<'a> {
    numbers: FxHashMap<&'a str, u32>,
    pub wildcards: Wildcards,
}

impl<'a> Painter<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Painter<'a> {
        Painter { numbers: colour_list::numbers(puzzle), wildcards: puzzle.rules().wildcards.clone() }
    }

    /// Colours a slot's points for `piece`, or if `is_any`, for any piece with its twist. Where the piece tells fewer
    /// twists apart than the puzzle does, they are wildcards. False if the set has no such piece.
    pub fn paint(
        &mut self,
        colours: &mut [u32],
        (set, slot): (&Set, usize),
        piece: Piece,
        is_any: bool,
    ) -> bool {
        let exact = set.labelled(piece.label).find(|own| own.modulus == piece.modulus);
        let kinds = match exact {
            _ if is_any => set.solved.clone(),
            Some(own) => vec![own],
            None => set.labelled(piece.label).collect(),
        };
        let mut members = vec![Vec::new(); set.orientations];
        for Piece { label, modulus, .. } in kinds {
            let known = modulus.gcd(&piece.modulus);
            for twist in (piece.twist % known..modulus).step_by(known) {
                let names = set.colours(Piece { label, twist, modulus });
                members
                    .iter_mut()
                    .zip(names)
                    .for_each(|(members, name)| members.extend(self.numbers.get(name.as_str())));
            }
        }
        if members[0].is_empty() {
            return false;
        }
        for (side, members) in members.into_iter().enumerate() {
            let is_unknown = is_any && piece.modulus == 1;
            colours[set.point(slot, side)] =
                if is_unknown { self.wildcards.anything() } else { self.wildcards.any_of(members) };
        }
        true
    }
}
