//! Finishing skeletons by insertions: a beam search, orbit by orbit.
//!
//! Words compete only with those that are as far from solving the orbit as they are. The farthest are extended
//! first, so each [potential](Residue::potential) has received all its words before the best of them are
//! chosen.

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::library::Library;
use super::parity::{Parities, of_word, parities};
use super::residue::{Residue, redirect};
use super::scan::{Insertion, LetterTables, MOVE, Scanner};
use super::shelf::Shelf;
use crate::control::Control;
use crate::error::Result;
use crate::search::pieces::{Frame, Look, Pieces, Word, hash_word, scatter};

/// Insertions that come no nearer are used only if the others lead nowhere, and only so many times an orbit.
const DETOURS: usize = 3;

#[derive(Clone)]
struct Node {
    word: Word,
    want: Vec<Look>,
    /// The expected cost of the later orbits.
    later: i32,
    parities: Parities,
}

/// A node, with an insertion that has not been made yet.
struct Offer {
    value: i32,
    parent: usize,
    insertion: Option<Insertion>,
}

struct Search<'a> {
    pieces: &'a Pieces,
    library: &'a Library,
    have: Vec<Look>,
    letters: LetterTables,
    width: usize,
    work: f64,
    control: &'a Control,
}

/// The shortest word found that solves the pieces at `places`, and the work that it took.
pub(crate) fn insert(
    pieces: &Pieces,
    library: &Library,
    places: &[Frame],
    skeletons: Vec<Word>,
    width: usize,
    control: &Control,
) -> Result<(Option<Word>, f64)> {
    let _activity = control.announce("inserting commutators".to_owned());
    let alphabet = &pieces.alphabet;
    let mut search = Search {
        pieces,
        library,
        have: pieces.looks_at(places),
        letters: LetterTables::new(pieces),
        width,
        work: 0.0,
        control,
    };
    let at_start = parities(pieces, |slot| places[slot]);
    let node = |word: Word| {
        let want =
            (0..pieces.goal.len()).map(|frame| pieces.goal[pieces.image(frame as Frame, &word) as usize]);
        Node { want: want.collect(), parities: at_start ^ of_word(&library.parities, &word), word, later: 0 }
    };
    let mut nodes: Vec<Node> = skeletons.into_par_iter().map(node).collect();
    for rank in 0..library.shelves.len() {
        nodes = search.solve_orbit(nodes, rank)?;
    }
    Ok((nodes.into_iter().map(|node| node.word).min_by_key(|word| alphabet.cost(word)), search.work))
}

/// A piece of a later orbit counts half, since it may be disturbed again before its turn.
fn price(shelf: &Shelf) -> i32 {
    (f64::from(MOVE) * shelf.price / 2.0) as i32
}

impl Search<'_> {
    /// The orbit's potential, and one more if the parities are not yet what the later orbits can mend.
    fn potential(&self, shelf: &Shelf, want: &[Look], parities: Parities) -> usize {
        self.residue(shelf, want).potential() + usize::from(shelf.later_parities.reduce(parities) != 0)
    }

    fn residue<'a>(&'a self, shelf: &Shelf, want: &'a [Look]) -> Residue<'a> {
        Residue { orbit: &self.pieces.orbits[shelf.orbit], have: &self.have, want }
    }

    fn value(&self, node: &Node) -> i32 {
        MOVE * self.pieces.alphabet.cost(&node.word) as i32 + node.later
    }

    fn expected_cost(&self, shelves: &[Shelf], want: &[Look]) -> i32 {
        shelves.iter().map(|shelf| price(shelf) * self.residue(shelf, want).potential() as i32).sum()
    }

    fn child(&self, parent: &Node, insertion: &Insertion) -> Node {
        let (pieces, (left, right)) = (self.pieces, parent.word.split_at(insertion.position));
        let back = pieces.alphabet.inverse_word(left);
        // The pieces that it disturbs, and those whose destinations they get, by where they start.
        let disturbed = pieces
            .slots
            .iter()
            .enumerate()
            .map(|(slot, &from)| (slot, [from, pieces.image(from, &insertion.word)]));
        let effect = disturbed.filter(|(_, [from, to])| from != to);
        let mut want = parent.want.clone();
        redirect(
            &mut want,
            &parent.want,
            effect.map(|(slot, pair)| (pieces.orbit(slot), pair.map(|frame| pieces.image(frame, &back)))),
        );
        let mut word = pieces.alphabet.joined(&[left, &insertion.word, right]);
        // Reordering letters that commute makes new points to insert at.
        let seed = scatter((word.len() << 20 | insertion.position) as u64);
        for at in (1..word.len()).filter(|&at| scatter(seed ^ at as u64).is_multiple_of(2)) {
            if pieces.alphabet.pass(word[at - 1], word[at]) {
                word.swap(at - 1, at);
            }
        }
        Node {
            word,
            want,
            later: parent.later + insertion.harm,
            parities: parent.parities ^ of_word(&self.library.parities, &insertion.word),
        }
    }

    /// The best distinct nodes that the offers make.
    fn choose(&mut self, mut offers: Vec<Offer>, nodes: &[Node]) -> Vec<Node> {
        offers.sort_by_key(|offer| offer.value);
        let made = |offer: &Offer| match &offer.insertion {
            Some(insertion) => self.child(&nodes[offer.parent], insertion),
            None => nodes[offer.parent].clone(),
        };
        // Words that leave the same pieces still differ in what can be inserted, so a few of them may stay.
        let key = |node: &Node| (node.want.clone(), hash_word(&node.word) % (self.width as u64 / 4 + 1));
        let (mut seen, mut chosen) = (FxHashSet::default(), Vec::new());
        for some in offers.chunks(self.width).take(4) {
            if chosen.len() < self.width {
                let made: Vec<Node> = some.par_iter().map(made).collect();
                chosen.extend(made.into_iter().filter(|node| seen.insert(key(node))));
            }
        }
        chosen.truncate(self.width);
        chosen
    }

    /// Nodes in which one more orbit is solved, best first.
    fn solve_orbit(&mut self, mut nodes: Vec<Node>, rank: usize) -> Result<Vec<Node>> {
        let (pieces, shelf, later) =
            (self.pieces, &self.library.shelves[rank], &self.library.shelves[rank + 1..]);
        let orbit = &pieces.orbits[shelf.orbit];
        let mut prices = vec![0; self.have.len()];
        later
            .iter()
            .for_each(|shelf| prices[pieces.orbits[shelf.orbit].frames.clone()].fill(price(shelf) as i16));
        let no_offers = || (0..2 * orbit.slots.len() + 2).map(|_| Vec::new()).collect_vec();
        let mut offers = no_offers();
        nodes.par_iter_mut().for_each(|node| node.later = self.expected_cost(later, &node.want));
        for (parent, node) in nodes.iter().enumerate() {
            offers[self.potential(shelf, &node.want, node.parities)].push(Offer {
                value: self.value(node),
                parent,
                insertion: None,
            });
        }
        for _ in 0..=DETOURS {
            let mut detours = no_offers();
            for potential in (1..offers.len()).rev() {
                let chosen = self.choose(std::mem::take(&mut offers[potential]), &nodes);
                let (have, letters) = (&self.have[..], &self.letters);
                let kept = (self.width / 2).clamp(2, 8);
                let scanner = Scanner { pieces, shelf, have, prices: &prices, letters, kept };
                let extend = |node: &Node| {
                    self.control.check()?;
                    let (insertions, work) = scanner.best_insertions(
                        &node.word,
                        &node.want,
                        shelf.later_parities.reduce(node.parities),
                    );
                    let rated = |insertion: Insertion| {
                        let mut want = node.want.clone();
                        redirect(&mut want, &node.want, insertion.effect.iter().map(|&pair| (orbit, pair)));
                        let parities = node.parities ^ of_word(&self.library.parities, &insertion.word);
                        (self.potential(shelf, &want, parities), insertion)
                    };
                    Ok((insertions.into_iter().map(rated).collect_vec(), work))
                };
                let extended: Vec<_> = chosen.par_iter().map(extend).collect::<Result<_>>()?;
                for (node, (insertions, work)) in chosen.into_iter().zip(extended) {
                    let (value, parent) = (self.value(&node), nodes.len());
                    for (next, insertion) in insertions {
                        let offer =
                            Offer { value: value + insertion.value, parent, insertion: Some(insertion) };
                        if next < potential { &mut offers[next] } else { &mut detours[next] }.push(offer);
                    }
                    self.work += work;
                    nodes.push(node);
                }
            }
            if !offers[0].is_empty() {
                break;
            }
            offers = detours;
        }
        Ok(self.choose(std::mem::take(&mut offers[0]), &nodes))
    }
}
