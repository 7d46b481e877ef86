//! Finding the best insertions into one word.
//!
//! The scan follows the pieces along the word. At each point it tries the algorithms that cancel with the
//! letter before, and the tabulated word for each useful 3-cycle. Cancelling on one side is enough to try: an
//! algorithm that cancels on the other is one of its own cyclic shifts, inserted a little later.

use itertools::Itertools;

use super::parity::Parities;
use super::residue::Residue;
use super::shelf::{Entry, LONGEST_PREFIX, Shelf};
use crate::search::pieces::{Alphabet, Frame, Letter, Look, Pieces, Word, scatter};

/// Values are in these parts of a move.
pub(super) const MOVE: i32 = 16;

/// A letter that cancels whole lets the next one cancel too, which may save so many more moves.
const HOPE: i32 = 2;

/// The gains in pieces that are told apart, from this least one.
const LEAST_GAIN: i32 = -2;
const GAINS: usize = 9;

pub(super) struct Insertion {
    pub position: usize,
    pub word: Word,
    /// What it does to the shelf's orbit, in the frames that the pieces start in.
    pub effect: Vec<[Frame; 2]>,
    /// What it adds to the length, and to the expected cost of the later orbits.
    pub value: i32,
    /// The second part of that.
    pub harm: i32,
    hash: u64,
}

/// The piece in a frame, at one point of the word.
#[derive(Clone, Copy)]
struct Occupant {
    start: Frame,
    have: Look,
    want: Look,
    /// What it is expected to cost if it ends up misplaced.
    price: i16,
}

/// What a scan looks up about each letter.
pub(super) struct LetterTables {
    /// The frames that it moves, and their images.
    moved: Vec<Vec<[Frame; 2]>>,
    /// The letters that it cancels or merges with.
    partners: Vec<Word>,
}

impl LetterTables {
    pub fn new(pieces: &Pieces) -> LetterTables {
        let alphabet = &pieces.alphabet;
        let moved = |images: &Vec<Frame>| {
            (0..).zip(images).filter(|&(from, &to)| from != to).map(|(from, &to)| [from, to]).collect()
        };
        let partners =
            |letter: Letter| alphabet.letters().filter(|&other| alphabet.join(letter, other)).collect();
        LetterTables {
            moved: pieces.images.iter().map(moved).collect(),
            partners: alphabet.letters().map(partners).collect(),
        }
    }
}

/// What every scan for one orbit shares.
pub(super) struct Scanner<'a> {
    pub pieces: &'a Pieces,
    pub shelf: &'a Shelf,
    pub have: &'a [Look],
    /// For each frame, the price of a misplaced piece of its orbit.
    pub prices: &'a [i16],
    pub letters: &'a LetterTables,
    /// The insertions to keep for each gain.
    pub kept: usize,
}

/// The best insertions so far, for each gain and parity, best first.
struct Best {
    lists: Vec<Vec<Insertion>>,
    /// The value that one must beat to join each list.
    bars: Vec<i32>,
    kept: usize,
}

impl Best {
    #[inline]
    fn class(gain: i32, is_odd: bool) -> usize {
        2 * ((gain - LEAST_GAIN).max(0) as usize).min(GAINS - 1) + usize::from(is_odd)
    }

    fn offer(&mut self, class: usize, insertion: Insertion) {
        let list = &mut self.lists[class];
        match list.iter().position(|other| other.hash == insertion.hash) {
            Some(at) if list[at].value <= insertion.value => return,
            Some(at) => drop(list.remove(at)),
            None => {}
        }
        list.insert(list.partition_point(|other| other.value <= insertion.value), insertion);
        list.truncate(self.kept);
        self.bars[class] = list.get(self.kept - 1).map_or(i32::MAX, |worst| worst.value);
    }
}

/// What inserting `inserted` between `left` and `right` adds to the cost. `spare` is working room.
fn added_cost(alphabet: &Alphabet, [left, inserted, right]: [&[Letter]; 3], spare: &mut Word) -> i32 {
    const CONTEXT: usize = 24;
    spare.clear();
    spare.extend_from_slice(&left[left.len().saturating_sub(CONTEXT)..]);
    let inside: usize = inserted.iter().filter_map(|&letter| alphabet.push(spare, letter)).sum();
    let beyond: usize = right.iter().take(CONTEXT).map_while(|&letter| alphabet.push(spare, letter)).sum();
    alphabet.cost(inserted) as i32 - (inside + beyond) as i32
}

/// The state of a scan, at one point of the word.
struct Scan<'a> {
    scanner: &'a Scanner<'a>,
    word: &'a [Letter],
    position: usize,
    occupants: Vec<Occupant>,
    /// For each letter, at least what it could save on the left and on the right.
    savings: [Vec<i32>; 2],
    /// The parity that would make the word's right, as an index into the shelf's.
    parity: u16,
    best: Best,
    spare: Word,
}

impl Scan<'_> {
    fn find_savings(&mut self) {
        let Scanner { pieces: Pieces { alphabet, .. }, letters, .. } = self.scanner;
        let (left, right) = self.word.split_at(self.position);
        for (side, savings) in self.savings.iter_mut().enumerate() {
            savings.fill(0);
            let letter = |at: usize| {
                if side == 0 {
                    left.len().checked_sub(at + 1).map(|at| left[at])
                } else {
                    right.get(at).copied()
                }
            };
            for (at, near) in (0..).map_while(letter).enumerate() {
                if at > 0 && letter(at - 1).is_some_and(|nearer| !alphabet.pass(nearer, near)) {
                    break;
                }
                for &partner in &letters.partners[near as usize] {
                    let hope = if partner == alphabet.inverse(near) { HOPE } else { 0 };
                    savings[partner as usize] = alphabet.saving(near, partner) as i32 + hope;
                }
            }
        }
    }

    /// Works out an insertion exactly, and keeps it if it is among the best.
    fn consider(&mut self, class: usize, word: &[Letter], effect: &[[Frame; 2]], harm: i32) {
        let (left, right) = self.word.split_at(self.position);
        let value =
            MOVE * added_cost(&self.scanner.pieces.alphabet, [left, word, right], &mut self.spare) + harm;
        if value < self.best.bars[class] {
            let Scanner { pieces, .. } = self.scanner;
            let effect = effect
                .iter()
                .map(|pair| pair.map(|frame| self.occupants[frame as usize].start))
                .collect_vec();
            let term = |pair: &[Frame; 2]| {
                scatter(
                    pair.iter()
                        .fold(0, |both, &frame| both << 16 | u64::from(pieces.slot_of[frame as usize])),
                )
            };
            let hash = effect.iter().map(term).fold(harm as u64, u64::wrapping_add);
            self.best.offer(
                class,
                Insertion { position: self.position, word: word.to_vec(), effect, value, harm, hash },
            );
        }
    }

    #[inline]
    fn try_algorithms(&mut self, range: std::ops::Range<usize>, left_saving: i32) {
        let shelf = self.scanner.shelf;
        for (at, &Entry { cost, last, parity, start, middle, end }) in
            range.clone().zip(&shelf.entries[range])
        {
            let gain = |&[from, to]: &[Frame; 2]| {
                let piece = self.occupants[from as usize];
                i32::from(piece.have == self.occupants[to as usize].want)
                    - i32::from(piece.have == piece.want)
            };
            let own = &shelf.effects[start as usize..middle as usize];
            let own_gain: i32 = own.iter().map(gain).sum();
            if own_gain < 1 && (parity == 0 || self.parity == 0) {
                continue;
            }
            let (class, later) =
                (Best::class(own_gain, parity != self.parity), &shelf.effects[middle as usize..end as usize]);
            let least = MOVE * (i32::from(cost) - left_saving - self.savings[1][last as usize]);
            // Good luck in the later orbits is not waited for where it would have to be great.
            if least - MOVE * later.len().min(2) as i32 >= self.best.bars[class] {
                continue;
            }
            let harm: i32 = later
                .iter()
                .map(|pair| -gain(pair) * i32::from(self.occupants[pair[0] as usize].price))
                .sum();
            if least + harm < self.best.bars[class] {
                self.consider(class, &shelf.words[at], own, harm);
            }
        }
    }

    /// Tries the algorithms that are filed under what would cancel here, and counts them.
    fn try_drawers(&mut self) -> usize {
        let (Scanner { pieces: Pieces { alphabet, .. }, shelf, letters, .. }, word) =
            (self.scanner, self.word);
        let (mut prefix, mut saved, mut tried) = ([0; LONGEST_PREFIX], 0, shelf.drawer(&[]).len());
        self.try_algorithms(shelf.drawer(&[]), self.savings[0].iter().copied().max().unwrap_or(0));
        for (at, &before) in word[..self.position].iter().rev().take(LONGEST_PREFIX).enumerate() {
            for &partner in &letters.partners[before as usize] {
                prefix[at] = partner;
                let hope = if partner == alphabet.inverse(before) { HOPE } else { 0 };
                let drawer = shelf.drawer(&prefix[..=at]);
                tried += drawer.len() + 1;
                self.try_algorithms(drawer, saved + alphabet.saving(before, partner) as i32 + hope);
            }
            prefix[at] = alphabet.inverse(before);
            saved += alphabet.saving(before, prefix[at]) as i32;
        }
        tried
    }

    /// `cycle` is given by where the pieces are now.
    fn try_cycle(&mut self, cycle: [Frame; 3], gain: i32) {
        let Scanner { pieces, shelf, .. } = self.scanner;
        let Some(cycles) = &shelf.cycles else { return };
        let (entry, class) = (cycles.entry(cycle), Best::class(gain, self.parity != 0));
        let savings = self.savings[0][entry.first as usize] + self.savings[1][entry.last as usize];
        if MOVE * (i32::from(entry.cost) - savings) < self.best.bars[class] {
            let (word, [a, b, c]) = (cycles.word(pieces, cycle), cycle);
            let harm = if cycles.disturbs.is_empty() { 0 } else { self.harm_of(&word) };
            self.consider(class, &word, &[[a, b], [b, c], [c, a]], harm);
        }
    }

    fn harm_of(&self, word: &[Letter]) -> i32 {
        let pieces = self.scanner.pieces;
        let harm = |&frame: &Frame| match self.occupants[frame as usize] {
            Occupant { price: 0, .. } => 0,
            Occupant { have, want, price, .. } => {
                let new = self.occupants[pieces.image(frame, word) as usize].want;
                (i32::from(have == want) - i32::from(have == new)) * i32::from(price)
            }
        };
        pieces.slots.iter().map(harm).sum()
    }
}

impl Scanner<'_> {
    /// The best insertions into `word`, which leaves `want`, and the work that finding them took.
    pub fn best_insertions(
        &self,
        word: &[Letter],
        want: &[Look],
        parities: Parities,
    ) -> (Vec<Insertion>, f64) {
        const CYCLES: usize = 60;
        let Scanner { pieces, shelf, have, prices, letters: LetterTables { moved, .. }, kept } = *self;
        let orbit = &pieces.orbits[shelf.orbit];
        let occupant =
            |at: usize| Occupant { start: at as Frame, have: have[at], want: want[at], price: prices[at] };
        let mut scan = Scan {
            scanner: self,
            word,
            position: 0,
            occupants: (0..have.len()).map(occupant).collect(),
            savings: [(); 2].map(|()| vec![0; pieces.alphabet.len()]),
            parity: shelf
                .parities
                .iter()
                .position(|&known| known == parities)
                .map_or(u16::MAX, |at| at as u16),
            best: Best {
                lists: (0..2 * GAINS).map(|_| Vec::new()).collect(),
                bars: vec![i32::MAX; 2 * GAINS],
                kept,
            },
            spare: Vec::new(),
        };
        let mut cycles = if shelf.cycles.is_some() {
            Residue { orbit, have, want }.useful_cycles(CYCLES)
        } else {
            Vec::new()
        };
        let (mut carried, mut tried) = (Vec::new(), 0);
        for position in 0..=word.len() {
            scan.position = position;
            scan.find_savings();
            tried += scan.try_drawers();
            cycles.iter().for_each(|&(cycle, gain)| scan.try_cycle(cycle, gain));
            let Some(&letter) = word.get(position) else { break };
            carried.clear();
            carried
                .extend(moved[letter as usize].iter().map(|&[from, to]| (to, scan.occupants[from as usize])));
            carried.iter().for_each(|&(to, occupant)| scan.occupants[to as usize] = occupant);
            cycles
                .iter_mut()
                .for_each(|(cycle, _)| *cycle = cycle.map(|frame| pieces.image(frame, &[letter])));
            tried += cycles.len() + carried.len() / 8 + 8;
        }
        (scan.best.lists.into_iter().flatten().collect(), 15.0 * tried as f64 + 50_000.0)
    }
}
