//! Shortening a solution by windows: any stretch of it is replaced by a shorter word between the same states.
//!
//! A ball of short words is laid round every state along the solution. Where two balls meet, there is a way from
//! one centre to the other, and dynamic programming takes the best chain of such ways. The last ball is the
//! goal's perimeter. States are compared by their colours, so a short cut may exchange identical pieces.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Frame, Letter, Pieces, StateHash, Word, scatter};
use crate::control::Control;
use crate::error::Result;

/// A word of the ball: an earlier one, and one more letter.
struct Branch {
    parent: usize,
    letter: Letter,
    cost: usize,
    inverse_cost: usize,
}

/// Up to `most` words that make distinct elements, breadth first from the empty one.
fn ball(pieces: &Pieces, most: usize) -> Vec<Branch> {
    let (alphabet, size) = (&pieces.alphabet, pieces.slots.len());
    let letters = alphabet.indivisible(&alphabet.letters().collect_vec());
    let hash = |places: &[Frame]| places.iter().fold(0, |hash, &place| scatter(hash ^ u64::from(place)));
    let (mut places, mut seen) = (pieces.slots.clone(), FxHashSet::from_iter([hash(&pieces.slots)]));
    let (mut ball, mut parent) = (vec![Branch { parent: 0, letter: 0, cost: 0, inverse_cost: 0 }], 0);
    while parent < ball.len() && ball.len() < most {
        for &letter in &letters {
            let child = places[parent * size..][..size]
                .iter()
                .map(|&place| pieces.image(place, &[letter]))
                .collect_vec();
            if seen.insert(hash(&child)) {
                let cost = ball[parent].cost + alphabet.cost(&[letter]);
                let inverse_cost = ball[parent].inverse_cost + alphabet.cost(&[alphabet.inverse(letter)]);
                ball.push(Branch { parent, letter, cost, inverse_cost });
                places.extend(child);
            }
        }
        parent += 1;
    }
    ball
}

fn spelt(ball: &[Branch], at: usize) -> Word {
    let path = std::iter::successors(Some(at), |&at| Some(ball[at].parent)).take_while(|&at| at > 0);
    path.map(|at| ball[at].letter).collect_vec().into_iter().rev().collect()
}

/// A word that is no longer than `word` and has the same effect on the state at `places`, found with about so
/// much `work`. States are compared by their hashes, so the caller must replay it.
pub(crate) fn shorten(
    pieces: &Pieces,
    places: &[Frame],
    word: &[Letter],
    work: f64,
    control: &Control,
) -> Result<Word> {
    const MOST_STATES: usize = 4_000_000;
    let (alphabet, size) = (&pieces.alphabet, places.len());
    let states = (work as usize / (2 * size + 60)).min(MOST_STATES).min(control.memory_limit() / 256);
    if states / (word.len() + 1) < 2 {
        return Ok(word.to_vec());
    }
    let (ball, hash) =
        (ball(pieces, states / (word.len() + 1)), StateHash::new(pieces, 0..size, &pieces.goal));
    // The cheapest way to each state that has been met: its cost, and a centre and a word of the ball.
    let mut ways: FxHashMap<u64, [u32; 3]> = FxHashMap::default();
    // For each centre, its cost, and the earlier centre and the word that lead to it.
    let mut centres: Vec<(usize, usize, Word)> = Vec::new();
    let mut states = places.to_vec();
    for centre in 0..=word.len() {
        control.check()?;
        let mut best = (0, 0, Vec::new());
        states.truncate(size);
        if let Some(last) = centre.checked_sub(1) {
            states.iter_mut().for_each(|place| *place = pieces.image(*place, &word[last..centre]));
            best = (centres[last].0 + alphabet.cost(&word[last..centre]), last, vec![word[last]]);
        }
        for branch in &ball[1..] {
            let (first, images) = (states.len(), &pieces.images[branch.letter as usize]);
            states.extend_from_within(branch.parent * size..(branch.parent + 1) * size);
            states[first..].iter_mut().for_each(|place| *place = images[*place as usize]);
        }
        let hashes = states.chunks_exact(size).map(|state| hash.of(state)).collect_vec();
        for (back, hash) in hashes.iter().enumerate() {
            if let Some([cost, from, out]) = ways.get(hash).map(|way| way.map(|number| number as usize))
                && cost + ball[back].inverse_cost < best.0
            {
                let way = [spelt(&ball, out), alphabet.inverse_word(&spelt(&ball, back))].concat();
                best = (cost + ball[back].inverse_cost, from, way);
            }
        }
        for (out, hash) in hashes.into_iter().enumerate() {
            let way = [best.0 + ball[out].cost, centre, out].map(|number| number as u32);
            ways.entry(hash).and_modify(|known| *known = way.min(*known)).or_insert(way);
        }
        centres.push(best);
    }
    let path = std::iter::successors(Some(word.len()), |&centre| Some(centres[centre].1))
        .take_while(|&centre| centre > 0);
    let parts = path.map(|centre| &centres[centre].2[..]).collect_vec();
    Ok(alphabet.joined(&parts.into_iter().rev().collect_vec()))
}
