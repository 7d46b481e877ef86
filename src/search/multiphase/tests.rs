//! The batched phases against a plain search, and whole solves.

use itertools::Itertools;
use rand::RngExt;

use super::phase::{Phase, PhaseIteration, Progress};
use crate::control::{Control, Random, seeded};
use crate::group::DenseGroup;
use crate::perm::Dense;
use crate::search::tests::{cube_pieces, ring};
use crate::search::{ChainLimits, Metric, MoveSet, MultiphaseLimits, MultiphaseSolver};

fn solver(group: &DenseGroup, largest_index: f64) -> MultiphaseSolver {
    let limits = MultiphaseLimits {
        chain: ChainLimits { largest_index, most_phases: 3, largest_order: 1e26 },
        most_moves: 200,
        table_entries: 1_000_000,
        ending_words: 1000,
        most_premoves: 128,
        pool_size: 32,
        pool_nodes: 100_000,
        usual_nodes: 0,
        most_nodes: 1_500_000,
    };
    let moves = MoveSet::new(group.generators(), Metric::HalfTurn, &Control::new()).unwrap();
    MultiphaseSolver::new(group, moves, limits, &Control::new()).unwrap().unwrap()
}

fn scrambled(solver: &MultiphaseSolver, moves: &[usize], length: usize, random: &mut Random) -> Dense {
    let word = (0..length).map(|_| moves[random.random_range(0..moves.len())]).collect_vec();
    solver.moves.after(&Dense::identity(solver.moves.perms[0].degree()), &word)
}

/// The words that end a phase in exactly `left` moves after the move `last`, by the plainest depth-first search.
fn plain_words(
    phase: &Phase,
    moves: &MoveSet,
    start: &Dense,
    last: Option<usize>,
    left: usize,
) -> Vec<Vec<usize>> {
    if phase.databases.heuristic(&phase.databases.values(start).unwrap()) > left {
        return Vec::new();
    }
    if left == 0 {
        let is_in_target = phase.target.contains(start, &Control::new()).unwrap();
        return Vec::from_iter(
            (is_in_target && last.is_none_or(|by| !phase.is_in_next_phase[by])).then(Vec::new),
        );
    }
    let words = phase.canonical.after(last).iter().flat_map(|&own| {
        let by = phase.moves[own as usize];
        let rests = plain_words(phase, moves, &start.then(&moves.perms[by]), Some(own as usize), left - 1);
        rests.into_iter().map(move |rest| [vec![by], rest].concat())
    });
    words.collect()
}

#[test]
fn a_batched_iteration_finds_the_words_of_a_plain_one() {
    let (mut random, solver) = (seeded(19), solver(&cube_pieces(), 3e10));
    assert_eq!(solver.phases.len(), 2);
    for (phase, length) in solver.phases.iter().cartesian_product(0..6) {
        let starts = (0..20).map(|_| scrambled(&solver, &phase.moves, length, &mut random)).collect_vec();
        let (mut iteration, mut found) = (PhaseIteration::new(phase), vec![Vec::new(); starts.len()]);
        iteration
            .start(starts.iter().map(|start| phase.databases.values(start).unwrap()).enumerate(), length);
        while let Some(progress) = iteration.advance() {
            if let Progress::Word(root, word) = progress
                && phase.target.contains(&solver.moves.after(&starts[root], word), &Control::new()).unwrap()
            {
                found[root].push(word.to_vec());
            }
        }
        let plain = starts.iter().map(|start| plain_words(phase, &solver.moves, start, None, length));
        assert_eq!(found, plain.collect_vec());
    }
}

#[test]
fn any_number_of_phases_solve_random_states() {
    let (mut random, control, group) = (seeded(20), Control::new(), ring(10, 1, 2));
    for (largest_index, phases) in [(1e7, 1), (1e4, 2), (300.0, 3)] {
        let solver = solver(&group, largest_index);
        assert_eq!(solver.phases.len(), phases);
        for _ in 0..10 {
            let start = group.random_element(&mut random, &control).unwrap();
            let word = solver.solve(&start, &vec![1; solver.moves.len()], None, &control).unwrap().unwrap();
            assert!(solver.moves.after(&start, &word).is_identity());
        }
    }
}

#[test]
fn phases_go_on_until_the_wanted_length() {
    let (mut random, control) = (seeded(17), Control::new());
    for group in [ring(8, 1, 4), ring(10, 3, 2), ring(12, 2, 2), cube_pieces()] {
        let solver = solver(&group, 3e10);
        let start = scrambled(&solver, &solver.phases[0].moves, 9, &mut random);
        let word = solver.solve(&start, &vec![1; solver.moves.len()], Some(9), &control).unwrap().unwrap();
        assert!(word.len() <= 9 && solver.moves.after(&start, &word).is_identity());
    }
}
