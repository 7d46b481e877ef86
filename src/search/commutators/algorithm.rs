//! Algorithms: words, each with the short list of pieces that it disturbs.

use itertools::Itertools;

use crate::search::pieces::{Frame, Letter, Pieces, Word};

#[derive(Clone)]
pub(crate) struct Algorithm {
    pub word: Word,
    pub cost: usize,
    /// One frame of each slot that it disturbs, and where that frame goes. The orbits are in order.
    pub effect: Vec<[Frame; 2]>,
}

impl Algorithm {
    /// `image` must be the permutation that `word` makes.
    pub fn new(pieces: &Pieces, word: Word, image: impl Fn(Frame) -> Frame) -> Algorithm {
        let effect = pieces.slots.iter().map(|&from| [from, image(from)]).filter(|[from, to]| from != to);
        Algorithm { cost: pieces.alphabet.cost(&word), word, effect: effect.collect() }
    }

    pub fn inverse(&self, pieces: &Pieces) -> Algorithm {
        let word = pieces.alphabet.inverse_word(&self.word);
        let effect = self.effect.iter().map(|&[from, to]| [to, from]).collect();
        Algorithm { cost: pieces.alphabet.cost(&word), word, effect }
    }

    /// The algorithm `letter' self letter`.
    fn conjugate(&self, pieces: &Pieces, letter: Letter) -> Algorithm {
        let word = pieces.alphabet.conjugate(&[pieces.alphabet.inverse(letter)], &self.word);
        let effect =
            self.effect.iter().map(|pair| pair.map(|frame| pieces.image(frame, &[letter]))).collect();
        Algorithm { cost: pieces.alphabet.cost(&word), word, effect }
    }

    /// Itself and its cyclic shifts, which are conjugates that are no longer.
    pub fn shifts(self, pieces: &Pieces) -> impl Iterator<Item = Algorithm> {
        let length = self.word.len();
        let shifted = |last: &Algorithm| Some(last.conjugate(pieces, *last.word.first()?));
        std::iter::successors(Some(self), shifted).take(length)
    }

    /// The orbit of each piece that it disturbs.
    pub fn orbits(&self, pieces: &Pieces) -> impl Iterator<Item = usize> {
        self.effect.iter().map(|&[from, _]| pieces.orbit_of[pieces.slot_of[from as usize] as usize])
    }

    /// The part of its effect that lies in one orbit.
    pub fn within(&self, pieces: &Pieces, orbit: usize) -> impl Iterator<Item = [Frame; 2]> {
        let frames = pieces.orbits[orbit].frames.clone();
        self.effect.iter().copied().filter(move |&[from, _]| frames.contains(&from.into()))
    }

    /// Three frames that it takes round in a cycle, if that is all that it does to the orbit.
    pub fn three_cycle(&self, pieces: &Pieces, orbit: usize) -> Option<[Frame; 3]> {
        let [[first, second], ..] = self.within(pieces, orbit).collect_array::<3>()?;
        let third = pieces.image(second, &self.word);
        let are_apart = pieces.slot_of[first as usize] != pieces.slot_of[second as usize];
        (are_apart && pieces.image(third, &self.word) == first).then_some([first, second, third])
    }
}
