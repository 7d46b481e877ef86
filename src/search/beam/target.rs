//! Where single pieces and pairs of pieces may stand when a stage is over.
//!
//! A stage ends in the subgroup that some letters generate. A piece may then stand anywhere in the orbit of
//! its home under that subgroup, and a pair anywhere in its orbital. Orbitals also see blocks, such as the
//! two halves of an edge that must be joined but may be anywhere.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::group::orbits::Partition;
use crate::search::pieces::{Frame, Letter, Pieces};

/// One piece, or two. A single piece is given twice.
pub(super) type Tuple = [usize; 2];

/// All the ways to place a tuple, numbered: each is a *pattern*.
pub(super) struct Patterns {
    /// The first frame of each piece's orbit.
    pub firsts: [usize; 2],
    /// The number of places of the second piece; 1 if there is none.
    pub stride: usize,
    pub count: usize,
    is_single: bool,
}

impl Patterns {
    pub fn of(pieces: &Pieces, [first, second]: Tuple) -> Patterns {
        let [rows, columns] = [first, second].map(|slot| &pieces.orbit(slot).frames);
        let stride = if first == second { 1 } else { columns.len() };
        Patterns {
            firsts: [rows.start, columns.start],
            stride,
            count: rows.len() * stride,
            is_single: first == second,
        }
    }

    #[inline]
    pub fn number(&self, [first, second]: [Frame; 2]) -> usize {
        let column = if self.is_single { 0 } else { second as usize - self.firsts[1] };
        (first as usize - self.firsts[0]) * self.stride + column
    }

    /// The pattern that each pattern becomes under a letter.
    pub fn after(&self, images: &[Frame]) -> impl Iterator<Item = usize> {
        let [rows, columns] = [(0, self.count / self.stride), (1, self.stride)]
            .map(|(which, length)| &images[self.firsts[which]..][..length]);
        rows.iter().flat_map(move |&row| columns.iter().map(move |&column| self.number([row, column])))
    }
}

/// The orbits of a subgroup on the patterns of one shape.
struct Orbitals {
    leaders: Vec<u32>,
    /// By leader.
    sizes: Vec<usize>,
}

/// The patterns that a tuple can have in a subgroup, as the leaders of their orbitals.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Homes {
    pub shape: Shape,
    leaders: Vec<u32>,
    pub size: usize,
}

/// The orbits of a tuple's pieces. A single piece has no second.
pub(super) type Shape = (usize, Option<usize>);

pub(super) struct Subgroup<'a> {
    pieces: &'a Pieces,
    letters: &'a [Letter],
    orbitals: FxHashMap<Shape, Orbitals>,
    frames_by_look: std::collections::HashMap<u16, Vec<Frame>>,
}

impl<'a> Subgroup<'a> {
    pub fn new(pieces: &'a Pieces, letters: &'a [Letter]) -> Subgroup<'a> {
        let frames_by_look = pieces.goal.iter().copied().zip(0..).into_group_map();
        Subgroup { pieces, letters, orbitals: FxHashMap::default(), frames_by_look }
    }

    pub fn homes(&mut self, tuple: Tuple) -> Homes {
        let (pieces, [first, second]) = (self.pieces, tuple);
        let shape = (pieces.orbit_of[first], (first != second).then_some(pieces.orbit_of[second]));
        let patterns = Patterns::of(pieces, tuple);
        let Orbitals { leaders, sizes } = self.orbitals.entry(shape).or_insert_with(|| {
            let mut orbitals = Partition::discrete(patterns.count);
            for &letter in self.letters {
                let after = patterns.after(&pieces.images[letter as usize]);
                after.enumerate().for_each(|(from, to)| _ = orbitals.join(from, to));
            }
            let (leaders, mut sizes) = (orbitals.leaders(), vec![0; patterns.count]);
            leaders.iter().for_each(|&leader| sizes[leader as usize] += 1);
            Orbitals { leaders, sizes }
        });
        let [rows, columns] =
            tuple.map(|slot| &self.frames_by_look[&pieces.goal[pieces.slots[slot] as usize]]);
        let are_apart = |&(&row, &column): &(&Frame, &Frame)| match first == second {
            true => row == column,
            false => pieces.slot_of[row as usize] != pieces.slot_of[column as usize],
        };
        let solved = rows.iter().cartesian_product(columns).filter(are_apart);
        let leaders = solved
            .map(|(&row, &column)| leaders[patterns.number([row, column])])
            .sorted()
            .dedup()
            .collect_vec();
        Homes { shape, size: leaders.iter().map(|&leader| sizes[leader as usize]).sum(), leaders }
    }

    /// Whether each pattern is one of `homes`.
    pub fn marks(&self, homes: &Homes) -> Vec<bool> {
        let leaders = &self.orbitals[&homes.shape].leaders;
        leaders.iter().map(|leader| homes.leaders.binary_search(leader).is_ok()).collect()
    }
}
