//! What a word leaves unsolved in one orbit.
//!
//! Each piece is named by the frames that it starts in. `have` gives the look of each such frame, and `want`
//! the look that the goal has where the word takes it. An insertion anywhere in the word only exchanges the
//! pieces' destinations, so it permutes `want`.

use itertools::Itertools;
use smallvec::SmallVec;

use crate::search::pieces::{Frame, Look, Orbit};

pub(super) struct Residue<'a> {
    pub orbit: &'a Orbit,
    pub have: &'a [Look],
    pub want: &'a [Look],
}

/// Gives each piece of `effect` the destination that `before` has for the frame that it is paired with.
pub(super) fn redirect<'a>(
    want: &mut [Look],
    before: &[Look],
    effect: impl IntoIterator<Item = (&'a Orbit, [Frame; 2])>,
) {
    for (orbit, [from, to]) in effect {
        orbit
            .twisted(from)
            .zip(orbit.twisted(to))
            .for_each(|(from, to)| want[from as usize] = before[to as usize]);
    }
}

impl Residue<'_> {
    fn fits(&self, piece: Frame, destination: Frame) -> bool {
        self.have[piece as usize] == self.want[destination as usize]
    }

    /// One frame of each piece that ends up misplaced.
    pub fn misplaced(&self) -> SmallVec<[Frame; 32]> {
        let firsts = self.orbit.frames.clone().step_by(self.orbit.sides).map(|frame| frame as Frame);
        firsts.filter(|&frame| !self.fits(frame, frame)).collect()
    }

    /// About twice the number of 3-cycles that would solve the orbit. It is 0 only when the orbit is solved.
    pub fn potential(&self) -> usize {
        let (mut left, mut potential) = (self.misplaced(), 0);
        while let Some(first) = left.pop() {
            let closes = |piece: Frame| self.orbit.twisted(first).any(|side| self.fits(piece, side));
            let (mut piece, mut length) = (first, 1);
            // Among interchangeable pieces, the cycle is closed as soon as it can be.
            while !(self.fits(piece, first) || closes(piece)) {
                let sides = left
                    .iter()
                    .enumerate()
                    .flat_map(|(at, &frame)| self.orbit.twisted(frame).map(move |side| (at, side)));
                let mut next = sides.filter(|&(_, side)| self.fits(piece, side));
                let next = if self.orbit.is_distinct {
                    next.next()
                } else {
                    next.find_or_first(|&(_, side)| closes(side))
                };
                let Some((at, side)) = next else { break };
                left.swap_remove(at);
                (piece, length) = (side, length + 1);
            }
            potential += length / 2 * 2 + if length % 2 == 1 && !self.fits(piece, first) { 2 } else { 0 };
        }
        potential
    }

    /// How many more pieces are at home once each frame of `cycle` has the next one's destination.
    fn gain(&self, cycle: [Frame; 3]) -> i32 {
        let gain = |at: usize| {
            i32::from(self.fits(cycle[at], cycle[(at + 1) % 3])) - i32::from(self.fits(cycle[at], cycle[at]))
        };
        (0..3).map(gain).sum()
    }

    /// Up to `most` 3-cycles that bring the orbit nearer to solved, the best first, each with its gain in
    /// pieces. If there are none, it gives the least harmful.
    pub fn useful_cycles(&self, most: usize) -> Vec<([Frame; 3], i32)> {
        const FEW: usize = 6;
        let (orbit, misplaced) = (self.orbit, self.misplaced());
        let sides = misplaced.iter().flat_map(|&frame| orbit.twisted(frame)).collect_vec();
        let all = orbit.frames.clone().map(|frame| frame as Frame).collect_vec();
        let slot = |frame: Frame| (frame as usize - orbit.frames.start) / orbit.sides;
        let cycles = |seconds: &dyn Fn(Frame, Frame) -> bool, thirds: &[Frame]| {
            let pairs = misplaced
                .iter()
                .cartesian_product(&sides)
                .filter(|&(&a, &b)| slot(a) != slot(b) && seconds(a, b));
            let triples = pairs.cartesian_product(thirds).map(|((&a, &b), &c)| [a, b, c]);
            let apart = triples.filter(|&[a, b, c]| slot(c) != slot(a) && slot(c) != slot(b));
            apart.map(|cycle| (cycle, self.gain(cycle))).collect_vec()
        };
        if misplaced.len() > FEW {
            let mut found = cycles(&|a, b| self.fits(a, b), &sides);
            // A cycle is met once for each piece that it brings home.
            found.retain(|&([a, b, c], gain)| gain == 3 && a < b.min(c) || gain == 2 && self.fits(b, c));
            if !found.is_empty() {
                found.sort_by_key(|&(_, gain)| -gain);
                found.truncate(most);
                return found;
            }
        }
        let mut want = self.want.to_vec();
        let mut rated = |cycles: Vec<([Frame; 3], i32)>| {
            let mut potential = |[a, b, c]: [Frame; 3]| {
                redirect(&mut want, self.want, [[a, b], [b, c], [c, a]].map(|pair| (orbit, pair)));
                let potential = Residue { want: &want, ..*self }.potential();
                redirect(&mut want, self.want, [a, b, c].map(|frame| (orbit, [frame; 2])));
                potential
            };
            cycles
                .into_iter()
                .sorted_by_key(|&(_, gain)| -gain)
                .take(4 * most)
                .map(|found| (potential(found.0), found))
                .min_set_by_key(|&(potential, _)| potential)
        };
        let mut found = rated(cycles(&|a, b| self.fits(a, b), &all));
        if found.first().is_none_or(|&(potential, _)| potential >= self.potential()) {
            found = rated(cycles(&|_, _| true, &all));
        }
        found.into_iter().map(|(_, found)| found).take(most).collect()
    }
}
