//! The letters that words are written in, what each costs, and how neighbouring letters cancel.
//!
//! A letter is any power of a generator, whatever the metric. In `qtm` the letter `R2` simply costs 2. So
//! cancelling is the same in every metric, and every letter has an inverse.

use itertools::Itertools;

use super::logarithm;
use crate::control::Control;
use crate::error::Result;
use crate::search::moves::MoveSet;

/// An index into the alphabet's moves.
pub(crate) type Letter = u16;
pub(crate) type Word = Vec<Letter>;

/// How two letters behave side by side.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pairing {
    Cancel,
    Merge(Letter),
    Commute,
    Clash,
}

pub(crate) struct Alphabet {
    pub moves: MoveSet,
    pub costs: Vec<usize>,
    inverses: Vec<Letter>,
    pairings: Vec<Pairing>,
}

impl Alphabet {
    /// The inverse of each move must be a move. `costs` gives each move's length in the caller's metric.
    pub fn new(moves: MoveSet, costs: Vec<usize>, control: &Control) -> Result<Alphabet> {
        let (numbers, mut pairings) = (moves.numbers(), Vec::new());
        for (first, first_cost) in moves.perms.iter().zip(&costs) {
            control.check()?;
            pairings.extend(moves.perms.iter().zip(&costs).map(|(second, second_cost)| {
                let product = first.then(second);
                match numbers.get(&product) {
                    _ if product.is_identity() => Pairing::Cancel,
                    Some(&both) if costs[both] <= first_cost + second_cost => Pairing::Merge(both as Letter),
                    _ if product == second.then(first) => Pairing::Commute,
                    _ => Pairing::Clash,
                }
            }));
        }
        let inverses = moves.inverse_indices().into_iter().map(|by| by as Letter).collect();
        Ok(Alphabet { moves, costs, inverses, pairings })
    }

    pub fn len(&self) -> usize {
        self.costs.len()
    }

    pub fn letters(&self) -> std::ops::Range<Letter> {
        0..self.len() as Letter
    }

    #[inline]
    fn pairing(&self, first: Letter, second: Letter) -> Pairing {
        self.pairings[first as usize * self.len() + second as usize]
    }

    #[inline]
    pub fn inverse(&self, letter: Letter) -> Letter {
        self.inverses[letter as usize]
    }

    pub fn inverse_word(&self, word: &[Letter]) -> Word {
        word.iter().rev().map(|&letter| self.inverse(letter)).collect()
    }

    #[inline]
    pub fn cost(&self, word: &[Letter]) -> usize {
        word.iter().map(|&letter| self.costs[letter as usize]).sum()
    }

    /// Whether the two letters commute, and neither cancel nor merge.
    #[inline]
    pub fn pass(&self, first: Letter, second: Letter) -> bool {
        self.pairing(first, second) == Pairing::Commute
    }

    /// Whether the two letters cancel or merge.
    #[inline]
    pub fn join(&self, first: Letter, second: Letter) -> bool {
        matches!(self.pairing(first, second), Pairing::Cancel | Pairing::Merge(_))
    }

    /// How much less the two letters cost side by side than apart.
    #[inline]
    pub fn saving(&self, first: Letter, second: Letter) -> usize {
        match self.pairing(first, second) {
            Pairing::Cancel => self.cost(&[first, second]),
            Pairing::Merge(both) => self.cost(&[first, second]) - self.cost(&[both]),
            _ => 0,
        }
    }

    /// Appends a letter, which cancels or merges with an earlier one if it commutes with all between.
    /// Returns the saving, or nothing if the letter met one that it clashes with straight away.
    #[inline]
    pub fn push(&self, word: &mut Word, letter: Letter) -> Option<usize> {
        let stop = word.iter().rposition(|&earlier| !self.pass(earlier, letter));
        let Some(at) = stop.filter(|&at| self.join(word[at], letter)) else {
            let has_passed = stop.is_none_or(|at| at + 1 < word.len());
            word.push(letter);
            return has_passed.then_some(0);
        };
        let saving = self.saving(word[at], letter);
        match self.pairing(word[at], letter) {
            Pairing::Merge(both) => word[at] = both,
            _ => drop(word.remove(at)),
        }
        Some(saving)
    }

    /// The parts one after another, with whatever cancels taken out.
    pub fn joined(&self, parts: &[&[Letter]]) -> Word {
        let mut word = Vec::with_capacity(parts.iter().map(|part| part.len()).sum());
        parts.iter().copied().flatten().for_each(|&letter| _ = self.push(&mut word, letter));
        word
    }

    /// The word `setup core setup'`.
    pub fn conjugate(&self, setup: &[Letter], core: &[Letter]) -> Word {
        self.joined(&[setup, core, &self.inverse_word(setup)])
    }

    /// The word `a b a' b'`.
    pub fn commutator(&self, a: &[Letter], b: &[Letter]) -> Word {
        self.joined(&[a, b, &self.inverse_word(a), &self.inverse_word(b)])
    }

    /// The letters that are powers of `letter`, in order.
    pub fn powers(&self, letter: Letter) -> Word {
        let (numbers, perm) = (self.moves.numbers(), &self.moves.perms[letter as usize]);
        let powers = std::iter::successors(Some(perm.clone()), |power| Some(power.then(perm)));
        let letters = powers.map_while(|power| numbers.get(&power).map(|&number| number as Letter));
        letters.chain([self.inverse(letter)]).sorted().dedup().collect()
    }

    /// Those of `letters` that are not two cheaper ones of them merged. In `qtm` this drops `R2` beside `R`.
    pub fn indivisible(&self, letters: &[Letter]) -> Word {
        let mut is_product = vec![false; self.len()];
        for (&first, &second) in letters.iter().cartesian_product(letters) {
            if let Pairing::Merge(both) = self.pairing(first, second) {
                is_product[both as usize] |= self.saving(first, second) == 0;
            }
        }
        letters.iter().copied().filter(|&letter| !is_product[letter as usize]).collect()
    }

    /// The logarithm of the factor by which the number of reduced words in `letters` grows with each unit of
    /// cost. Letters that commute are counted in one order only.
    pub fn nats_per_move(&self, letters: &[Letter]) -> f64 {
        const LENGTH: usize = 24;
        let follows = |first: Letter, second: Letter| {
            !self.join(first, second) && (first < second || !self.pass(first, second))
        };
        // For each cost, how many words end in each letter.
        let mut counts: Vec<Vec<f64>> = vec![vec![0.0; letters.len()]];
        for length in 1..=LENGTH {
            let ending = |&last: &Letter| match length.checked_sub(self.cost(&[last])) {
                None => 0.0,
                Some(0) => 1.0,
                Some(rest) => {
                    let before = letters.iter().zip(&counts[rest]);
                    before.filter(|&(&first, _)| follows(first, last)).map(|(_, count)| count).sum()
                }
            };
            counts.push(letters.iter().map(ending).collect());
        }
        let within = |length: usize| 1.0 + counts[..=length].iter().flatten().sum::<f64>();
        (f64::from(logarithm((within(LENGTH) / within(LENGTH - 8)) as f32)) / 8.0).max(0.1)
    }
}
