//! Puzzles for the tests of the searches for short words.

use itertools::Itertools;
use rand::RngExt;
use rustc_hash::FxHashMap;

use super::{Alphabet, Letter, Pieces, Word};
use crate::control::{Control, Random, seeded};
use crate::group::samples::small_group;
use crate::perm::Dense;
use crate::search::{Metric, MoveSet};

pub(in crate::search) fn pieces_of(generators: &[Dense], goal: &[u32], metric: Metric) -> Pieces {
    let control = Control::new();
    let moves = MoveSet::new(generators, Metric::HalfTurn, &control).unwrap();
    let cost = |turn: &crate::search::Turn| match metric {
        Metric::HalfTurn | Metric::SliceTurn => 1,
        Metric::QuarterTurn => turn.power.unsigned_abs() as usize,
        Metric::Forward => {
            turn.power.rem_euclid(generators[turn.index as usize].order().try_into().unwrap()) as usize
        }
    };
    let costs = moves.turns.iter().map(cost).collect();
    Pieces::new(Alphabet::new(moves, costs, &control).unwrap(), generators, goal, &control).unwrap()
}

/// Small groups with random colourings, in each metric.
pub(in crate::search) fn small(seed: u64) -> impl Iterator<Item = Pieces> {
    let mut random = seeded(seed);
    let all = (0..90).map(move |round| {
        let (degree, metric) =
            (4 + round % 5, [Metric::HalfTurn, Metric::QuarterTurn, Metric::Forward][round % 3]);
        let group = small_group(degree, 2000, &mut random).0;
        let colour = |point: u32| if round % 2 == 0 { point } else { random.random_range(0..3) };
        pieces_of(group.generators(), &(0..degree as u32).map(colour).collect_vec(), metric)
    });
    all.filter(|pieces| !pieces.slots.is_empty())
}

/// The cube with so many layers, each of which turns, and six colours.
pub(in crate::search) fn cube(layers: i32, metric: Metric) -> Pieces {
    let offsets = (1 - layers..layers).step_by(2);
    let stickers = itertools::iproduct!(0..3, [-layers, layers], offsets.clone(), offsets.clone());
    let stickers =
        stickers.map(|(axis, side, a, b)| std::array::from_fn(|at| [side, a, b][(at + 3 - axis) % 3]));
    let stickers: Vec<[i32; 3]> = stickers.collect();
    let turn = |(axis, layer): (usize, i32)| {
        Dense::from_fn(stickers.len(), |sticker| {
            let (mut to, [a, b]) = (stickers[sticker], [1, 2].map(|step| (axis + step) % 3));
            if to[axis].clamp(1 - layers, layers - 1) == layer {
                (to[a], to[b]) = (to[b], -to[a]);
            }
            stickers.iter().position(|&other| other == to).unwrap()
        })
    };
    let generators = (0..3).cartesian_product(offsets.filter(|&layer| layer != 0)).map(turn).collect_vec();
    let goal = (0..stickers.len() as u32).map(|sticker| sticker / (layers * layers) as u32);
    pieces_of(&generators, &goal.collect_vec(), metric)
}

/// The colours after `word`, by the plainest route.
pub(in crate::search) fn after(pieces: &Pieces, colours: &[u32], word: &[Letter]) -> Vec<u32> {
    word.iter().fold(colours.to_vec(), |colours, &letter| {
        pieces.alphabet.moves.perms[letter as usize].carry(&colours)
    })
}

pub(in crate::search) fn random_word(pieces: &Pieces, length: usize, random: &mut Random) -> Word {
    (0..length).map(|_| random.random_range(pieces.alphabet.letters())).collect()
}

pub(in crate::search) fn scrambled(pieces: &Pieces, random: &mut Random) -> Vec<u32> {
    let length = random.random_range(200..202);
    after(pieces, &pieces.colours, &random_word(pieces, length, random))
}

/// The least cost of a solution, by Dijkstra's algorithm over colourings.
pub(in crate::search) fn distance(pieces: &Pieces, colours: &[u32]) -> usize {
    let (mut open, mut done) =
        (std::collections::BTreeSet::from([(0, colours.to_vec())]), FxHashMap::default());
    while let Some((cost, colours)) = open.pop_first().filter(|_| !done.contains_key(&pieces.colours)) {
        if let std::collections::hash_map::Entry::Vacant(entry) = done.entry(colours.clone()) {
            entry.insert(cost);
            let next =
                |letter: Letter| (cost + pieces.alphabet.cost(&[letter]), after(pieces, &colours, &[letter]));
            open.extend(pieces.alphabet.letters().map(next));
        }
    }
    done[&pieces.colours]
}
