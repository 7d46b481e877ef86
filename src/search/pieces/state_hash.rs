//! Hashing the places of some pieces by how they look, so that interchangeable pieces may stand either way. It
//! is Zobrist's hash, with addition.

use super::{Frame, Look, Pieces, scatter};

/// The low bits of a hash count the pieces that are not at home.
const COUNT_BITS: u32 = 16;

pub(crate) struct StateHash {
    /// For each piece and frame.
    terms: Vec<u64>,
    /// Each piece's first entry there, less its orbit's first frame.
    offsets: Vec<usize>,
}

impl StateHash {
    /// For states that list the pieces of `slots`, where a solved puzzle's frames show `looks`.
    pub fn new(pieces: &Pieces, slots: impl IntoIterator<Item = usize>, looks: &[Look]) -> StateHash {
        let (mut terms, mut offsets) = (Vec::new(), Vec::new());
        for slot in slots {
            let orbit = pieces.orbit(slot);
            offsets.push(terms.len().wrapping_sub(orbit.frames.start));
            terms.extend(orbit.frames.clone().map(|place| {
                let sides = orbit.twisted(pieces.slots[slot]).zip(orbit.twisted(place as Frame));
                let sides =
                    sides.map(|(home, at)| scatter(u64::from(looks[home as usize]) << 16 | u64::from(at)));
                sides.fold(0, u64::wrapping_add) << COUNT_BITS
                    | u64::from(looks[place] != looks[pieces.slots[slot] as usize])
            }));
        }
        StateHash { terms, offsets }
    }

    #[inline]
    pub fn of(&self, state: &[Frame]) -> u64 {
        let term = |(&place, offset): (&Frame, &usize)| self.terms[offset.wrapping_add(place as usize)];
        state.iter().zip(&self.offsets).map(term).fold(0, u64::wrapping_add)
    }

    /// How many pieces are not at home in a state with this hash.
    pub fn misplaced(hash: u64) -> usize {
        (hash % (1 << COUNT_BITS)) as usize
    }
}
