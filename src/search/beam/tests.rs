//! Beams against plain scores and plain shortest paths.

use itertools::Itertools;

use super::heuristic::BLOCK;
use super::{Descent, Heuristic, Scoring, Stage, find_chain, skeletons};
use crate::control::{Control, seeded};
use crate::group::DenseGroup;
use crate::search::Metric;
use crate::search::pieces::samples::{after, cube, distance, scrambled, small};
use crate::search::pieces::{Pieces, Word};

const PAIRS: Scoring = Scoring { partners: 4, walk: 0.7, discount: 0.5 };
const MISPLACED: Scoring = Scoring { partners: 0, walk: 0.0, discount: 0.0 };

fn heuristic(pieces: &Pieces, scoring: Scoring) -> Heuristic {
    let letters = pieces.alphabet.letters().collect_vec();
    Heuristic::new(pieces, (0..pieces.slots.len()).collect(), [&letters, &[]], scoring, &Control::new())
        .unwrap()
}

fn best_word(pieces: &Pieces, scoring: Scoring, colours: &[u32], width: usize) -> Word {
    let (stage, places) =
        (Stage::new(pieces, heuristic(pieces, scoring), &[]), pieces.places(colours).unwrap());
    skeletons(pieces, &stage, &places, &[Vec::new()], width, 1000, &Control::new()).unwrap().0.remove(0)
}

#[test]
fn rows_score_each_child_as_counting_its_pieces_does() {
    let mut random = seeded(1);
    for pieces in small(1).chain([cube(4, Metric::HalfTurn)]) {
        let (heuristic, places) =
            (heuristic(&pieces, MISPLACED), pieces.places(&scrambled(&pieces, &mut random)).unwrap());
        let mut scores = vec![[0; BLOCK]; heuristic.blocks()];
        heuristic.score_children(&places, &mut Vec::new(), &mut scores);
        for (&letter, &score) in heuristic.letters.iter().zip(scores.as_flattened()) {
            let is_misplaced = |&slot: &usize| !pieces.is_home(slot, pieces.image(places[slot], &[letter]));
            assert_eq!(usize::from(score), 255 * (0..places.len()).filter(is_misplaced).count());
        }
    }
}

#[test]
fn a_beam_as_wide_as_the_puzzle_finds_a_shortest_word() {
    let mut random = seeded(2);
    for (pieces, scoring) in small(2).zip([PAIRS, PAIRS, MISPLACED, MISPLACED].into_iter().cycle()) {
        let colours = scrambled(&pieces, &mut random);
        let word = best_word(&pieces, scoring, &colours, 50_000);
        assert_eq!(after(&pieces, &colours, &word), pieces.colours);
        assert_eq!(pieces.alphabet.cost(&word), distance(&pieces, &colours));
    }
}

#[test]
fn a_narrow_beam_solves_a_small_cube_alike_on_any_threads() {
    let pieces = cube(2, Metric::QuarterTurn);
    let colours = scrambled(&pieces, &mut seeded(3));
    let on = |threads: usize| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| best_word(&pieces, PAIRS, &colours, 2000))
    };
    assert_eq!(on(1), on(3));
    assert_eq!(after(&pieces, &colours, &on(2)), pieces.colours);
    assert!(pieces.alphabet.cost(&on(2)) <= 18);
}

#[test]
fn a_found_chain_descends_and_its_stages_end_in_their_subgroups() {
    let (pieces, control) = (cube(3, Metric::HalfTurn), Control::new());
    let chain = find_chain(&pieces, &control).unwrap().0;
    let group = |letters: &Word| {
        let generators = letters.iter().map(|&letter| pieces.alphabet.moves.perms[letter as usize].clone());
        DenseGroup::new(pieces.colours.len(), generators.collect())
    };
    assert!(chain.len() > 1 && chain[0].len() == pieces.alphabet.len());
    for [above, below] in chain.array_windows() {
        assert!(below.len() < above.len() && below.iter().all(|letter| above.contains(letter)));
    }
    let (colours, last) = (scrambled(&pieces, &mut seeded(4)), group(&chain[chain.len() - 1]));
    let descent = Descent::new(&pieces, &chain, PAIRS, &control).unwrap();
    let words =
        descent.descend(&pieces, &pieces.places(&colours).unwrap(), &colours, 3000, 100, &control).unwrap().0;
    assert!(words.len() > 1);
    for word in words {
        assert!(
            last.transporter(&pieces.colours, &after(&pieces, &colours, &word), &control).unwrap().is_some()
        );
    }
}
