//! Parities, by linear algebra over GF(2).
//!
//! A 3-cycle is even, so an orbit of distinct pieces can be finished only if it is. Each letter has a vector
//! of parities, one for each such orbit, and a word has the sum of its letters'. When an orbit is left behind,
//! what remains must be a sum of vectors of the later orbits' algorithms.

use super::stored::stored_fields;
use crate::perm::Dense;
use crate::search::pieces::{Frame, Letter, Pieces};

/// A bit for each of the first orbits of distinct pieces.
pub(super) type Parities = u128;

/// The parities of the element that takes the piece of each slot to `place(slot)`.
pub(super) fn parities(pieces: &Pieces, place: impl Fn(usize) -> Frame) -> Parities {
    let orbits = pieces.orbits.iter().filter(|orbit| orbit.is_distinct).take(Parities::BITS as usize);
    orbits.fold(0, |parities, orbit| {
        let slot = |at: usize| pieces.slot_of[place(orbit.slots.start + at) as usize] as usize;
        let slots = Dense::from_fn(orbit.slots.len(), |at| slot(at) - orbit.slots.start);
        parities << 1 | Parities::from(!slots.is_even())
    })
}

/// `of_letters` has the parities of each letter.
pub(super) fn of_word(of_letters: &[Parities], word: &[Letter]) -> Parities {
    word.iter().fold(0, |sum, &letter| sum ^ of_letters[letter as usize])
}

/// A subspace, by a basis in echelon form.
#[derive(Clone, Default)]
pub(super) struct Span {
    basis: Vec<Parities>,
}

stored_fields!(Span: basis);

impl Span {
    /// The least vector of the coset, which is 0 for a member.
    pub fn reduce(&self, parities: Parities) -> Parities {
        self.basis.iter().fold(parities, |rest, known| rest.min(rest ^ known))
    }

    pub fn insert(&mut self, parities: Parities) {
        let rest = self.reduce(parities);
        self.basis.extend((rest != 0).then_some(rest));
    }
}
