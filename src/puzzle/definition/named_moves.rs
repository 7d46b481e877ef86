//! A puzzle's named moves: finding them, writing them and applying them.

use std::hash::BuildHasher;
use std::sync::{Arc, OnceLock};

use hashbrown::HashTable;
use itertools::Itertools;
use num_integer::Integer;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::cubing_notation::{Axis, CubingNotation};
use super::words::write_move;
use crate::control::Control;
use crate::error::Result;
use crate::perm::{Dense, Sparse, SparsePerms};
use crate::search::{Turn, least_power};
use crate::syntax::moves::{self, Names};
use crate::text::did_you_mean;

#[derive(Default)]
pub(in crate::puzzle) struct NamedMoves {
    /// The names end to end, because a large board has a million.
    text: String,
    ends: Vec<u32>,
    longest: usize,
    perms: SparsePerms,
    by_name: OnceLock<HashTable<u32>>,
    /// For each first byte, bit n is set if a name of length n starts with it. Bit 31 stands for all greater
    /// lengths too.
    lengths: Vec<u32>,
    /// For each byte, the move with that one-byte name, and whether any longer name ends with the byte. Most
    /// look-ups need no more than this.
    by_byte: Vec<(Option<u32>, bool)>,
    /// For a small puzzle, each move's powers from -2 to 2.
    small_powers: OnceLock<Vec<[Dense; 5]>>,
    /// Worked out only when a name is not found.
    cubing_notation: OnceLock<CubingNotation>,
}

impl NamedMoves {
    pub fn push<C: AsRef<[usize]>>(
        &mut self,
        name: impl std::fmt::Display,
        cycles: impl IntoIterator<Item = C>,
    ) {
        let start = self.text.len();
        let _ = std::fmt::Write::write_fmt(&mut self.text, format_args!("{name}"));
        self.longest = self.longest.max(self.text.len() - start);
        self.lengths.resize(256, 0);
        self.lengths[self.text.as_bytes()[start] as usize] |= 1 << (self.text.len() - start).min(31);
        self.by_byte.resize(256, (None, false));
        let last = &mut self.by_byte[self.text.as_bytes()[self.text.len() - 1] as usize];
        match self.text.len() - start {
            1 => last.0 = Some(self.ends.len() as u32),
            _ => last.1 = true,
        }
        self.ends.push(self.text.len() as u32);
        self.perms.push(cycles);
    }

    /// Adds a move to a copy of `names`, unless they have one of that name.
    pub fn add(names: &mut Arc<NamedMoves>, name: &str, perm: &Dense) -> Turn {
        if let Some(known) = names.turn(name) {
            return known;
        }
        let NamedMoves { text, ends, longest, perms, lengths, by_byte, .. } = &**names;
        let mut more = NamedMoves {
            text: text.clone(),
            ends: ends.clone(),
            longest: *longest,
            perms: perms.clone(),
            lengths: lengths.clone(),
            by_byte: by_byte.clone(),
            ..NamedMoves::default()
        };
        more.push(name, perm.cycles());
        *names = Arc::new(more);
        Turn::new(names.len() - 1, 1)
    }

    pub fn len(&self) -> usize {
        self.perms.len()
    }

    pub fn name(&self, index: usize) -> &str {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.text[start as usize..self.ends[index] as usize]
    }

    fn index_of(&self, name: &str) -> Option<u32> {
        match (self.by_byte.get(*name.as_bytes().last()? as usize)?, name.len()) {
            (&(index, _), 1) => return index,
            ((_, false), _) => return None,
            _ => {}
        }
        let hash = |index: &u32| FxBuildHasher.hash_one(self.name(*index as usize));
        let by_name = self.by_name.get_or_init(|| {
            let mut table = HashTable::with_capacity(self.len());
            (0..self.len() as u32).for_each(|index| _ = table.insert_unique(hash(&index), index, hash));
            table
        });
        by_name.find(FxBuildHasher.hash_one(name), |&index| self.name(index as usize) == name).copied()
    }

    /// The move of exactly this name.
    pub fn turn(&self, name: &str) -> Option<Turn> {
        self.index_of(name).map(|index| Turn { index, power: 1 })
    }

    /// The move that `turn` is a power of.
    pub fn perm(&self, turn: Turn) -> Sparse<'_> {
        self.perms.get(turn.index as usize)
    }

    /// A power of the move at `index`, with its exponent made as near zero as it can be.
    pub fn reduced(&self, index: u32, power: i64) -> Turn {
        // If the order is greater than any exponent can be, the exponent is left as it is.
        let lcm = |order: i64, length: usize| {
            Some(order.lcm(&(length as i64))).filter(|&order| order <= i32::MAX.into())
        };
        let order = self.perms.get(index as usize).cycle_lengths().try_fold(1, lcm);
        Turn { index, power: order.map_or(power, |order| least_power(power, order)) as i32 }
    }

    /// The inverse of a word if `power` is -1. For any other power, its moves must commute.
    pub fn power_of(&self, word: &[Turn], power: i64) -> Vec<Turn> {
        let powers = word.iter().map(|turn| self.reduced(turn.index, power * i64::from(turn.power)));
        let powers = powers.filter(|turn| turn.power != 0);
        if power < 0 { powers.rev().collect() } else { powers.collect() }
    }

    /// A word of moves that commute, with all the powers of each put together.
    pub fn merged(&self, word: impl IntoIterator<Item = Turn>) -> Vec<Turn> {
        let word = word.into_iter().collect_vec();
        let total = |index: u32| {
            word.iter().filter(|turn| turn.index == index).map(|turn| i64::from(turn.power)).sum()
        };
        let totals =
            word.iter().map(|turn| turn.index).unique().map(|index| self.reduced(index, total(index)));
        totals.filter(|turn| turn.power != 0).collect()
    }

    pub fn product(&self, word: &[Turn], degree: usize) -> Dense {
        let mut origins = (0..degree).collect_vec();
        self.apply_cycles(word, &mut origins);
        Dense::from_fn(degree, |point| origins[point]).inverse()
    }

    pub(super) fn cubing_notation(&self) -> &CubingNotation {
        self.cubing_notation.get_or_init(|| CubingNotation::of(self))
    }

    pub fn axes(&self) -> &[Axis] {
        &self.cubing_notation().axes
    }

    pub fn spell(&self, word: &[Turn]) -> String {
        let mut text = String::new();
        for turn in word {
            write_move(&mut text, self.name(turn.index as usize), turn.power, |longer| {
                self.index_of(longer).is_some()
            });
        }
        text
    }

    /// Moves `values` along with their points.
    pub fn apply<T: Copy>(&self, word: &[Turn], values: &mut [T]) {
        const SMALL: usize = 128;
        const LONG: usize = 16;
        let degree = values.len();
        if word.len() < LONG
            || degree.max(self.len()) > SMALL
            || word.iter().any(|turn| turn.power.unsigned_abs() > 2)
        {
            return self.apply_cycles(word, values);
        }
        let powers_of =
            |index: usize| [-2, -1, 0, 1, 2].map(|power| self.perms.get(index).to_dense(degree, power));
        let powers = self.small_powers.get_or_init(|| (0..self.len()).map(powers_of).collect());
        let (mut product, mut spare) = (Dense::identity(degree), Dense::identity(degree));
        word.iter().for_each(|turn| {
            product.append(&powers[turn.index as usize][(turn.power + 2) as usize], &mut spare)
        });
        values.copy_from_slice(&product.carry(values));
    }

    fn apply_cycles<T: Copy>(&self, word: &[Turn], values: &mut [T]) {
        let mut spare = Vec::new();
        word.iter().for_each(|&turn| self.perm(turn).carry(turn.power.into(), values, &mut spare));
    }

    pub fn commute(&self, a: Turn, b: Turn) -> bool {
        let [a, b] = [a, b].map(|turn| self.perm(turn).pairs(turn.power.into()).collect::<FxHashMap<_, _>>());
        let image = |map: &FxHashMap<usize, usize>, point: usize| map.get(&point).copied().unwrap_or(point);
        a.keys().chain(b.keys()).all(|&point| image(&b, image(&a, point)) == image(&a, image(&b, point)))
    }

    /// Cancels and merges powers of one move that stand together, or are separated only by moves that one of
    /// them commutes with.
    pub fn simplify(&self, mut word: Vec<Turn>, control: &Control) -> Result<Vec<Turn>> {
        let mut known = FxHashMap::default();
        let mut commute = |a: Turn, b: Turn| *known.entry((a, b)).or_insert_with(|| self.commute(a, b));
        loop {
            let mut shorter: Vec<Turn> = Vec::new();
            let mut uses: FxHashMap<u32, usize> = FxHashMap::default();
            for (step, turn) in
                word.iter().map(|turn| self.reduced(turn.index, turn.power.into())).enumerate()
            {
                control.check_at(step)?;
                let uses = uses.entry(turn.index).or_default();
                let earlier = shorter
                    .iter()
                    .rposition(|earlier| *uses == 0 || earlier.index == turn.index)
                    .filter(|_| *uses > 0);
                let mut passes =
                    |mover: Turn, at: usize| shorter[at + 1..].iter().all(|&between| commute(mover, between));
                let (place, power) = match earlier {
                    Some(at) if passes(turn, at) => (at, shorter.remove(at).power),
                    Some(at) if passes(shorter[at], at) => (shorter.len() - 1, shorter.remove(at).power),
                    _ => (shorter.len(), 0),
                };
                *uses -= usize::from(power != 0);
                let merged = self.reduced(turn.index, i64::from(power) + i64::from(turn.power));
                if merged.power != 0 {
                    *uses += 1;
                    shorter.insert(place, merged);
                }
            }
            if shorter.len() == word.len() {
                return Ok(shorter);
            }
            word = shorter;
        }
    }
}

impl Names for &NamedMoves {
    fn longest_prefix(&mut self, text: &str) -> Option<(u32, usize)> {
        let lengths = self.lengths.get(*text.as_bytes().first()? as usize)?;
        (1..=self.longest.min(text.len()))
            .rev()
            .filter(|&length| lengths >> length.min(31) & 1 == 1)
            .find_map(|length| Some((self.index_of(text.get(..length)?)?, length)))
    }

    fn hint(&self, word: &str) -> Option<String> {
        const SHOWN: usize = 24;
        let names = (0..self.len()).map(|index| self.name(index));
        let all = match self.len() {
            ..=SHOWN => names.clone().join(" "),
            count => format!("{} ... {}", names.clone().take(SHOWN / 2).join(" "), self.name(count - 1)),
        };
        let near = did_you_mean(word.trim_end_matches(moves::PRIMES), names.take(1000))
            .filter(|_| self.len() <= SHOWN);
        let digit_rule = self
            .text
            .ends_with(|c: char| c.is_ascii_digit())
            .then(|| format!("; a power is written like {}^2", self.name(self.len() - 1)));
        Some(format!(
            "{}the moves are {all}{}",
            near.map_or(String::new(), |near| near + " "),
            digit_rule.unwrap_or_default()
        ))
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn long_plain_scrambles_read_and_apply_as_any_others() {
        let (mut named_moves, mut random) = (NamedMoves::default(), crate::control::seeded(3));
        named_moves.push("R", [vec![0, 1, 2, 3]]);
        named_moves.push("Rw", [vec![2, 4, 5], vec![0, 6]]);
        for _ in 0..50 {
            let mut any = |choices: &[&'static str]| choices[random.random_range(0..choices.len())];
            let text: String = (0..40)
                .flat_map(|_| [any(&["R", "Rw"]), any(&["", "2", "'", "2'", "i"]), any(&["", " "])])
                .collect();
            let word = named_moves.read(&text, &mut Vec::new()).unwrap();
            assert_eq!(
                word,
                named_moves.read(&format!("{text} // by the grammar"), &mut Vec::new()).unwrap()
            );
            let (mut quick, mut plain) = ([0, 1, 2, 3, 4, 5, 6], [0, 1, 2, 3, 4, 5, 6]);
            named_moves.apply(&word, &mut quick);
            named_moves.apply_cycles(&word, &mut plain);
            assert_eq!(quick, plain);
        }
    }
}
