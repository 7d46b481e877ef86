//! Every table and search against plain enumeration.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use itertools::Itertools;
use rand::RngExt;

use super::pruning::pattern_database::PatternDatabases;
use super::pruning::tables::{BuildStep, Demand, PruningTables};
use super::state::indexing::Indexing;
use super::state::space::StateSpace;
use super::state::symmetric_hash::SymmetricHash;
use super::{DistanceDistribution, Effort, Metric, MoveSet, OptimalSolver, Picks, Verdict};
use crate::control::{Control, seeded};
use crate::group::DenseGroup;
use crate::group::samples::{shuffled, small_group};
use crate::perm::Dense;

/// Each colouring's distance from `start`, by the plainest breadth-first search.
fn plain_distances(start: &[u32], moves: &[Dense]) -> BTreeMap<Vec<u32>, usize> {
    let mut distances = BTreeMap::from([(start.to_vec(), 0)]);
    let mut queue = std::collections::VecDeque::from([start.to_vec()]);
    while let Some(state) = queue.pop_front() {
        for next in moves.iter().map(|by| by.carry(&state)) {
            if !distances.contains_key(&next) {
                distances.insert(next.clone(), distances[&state] + 1);
                queue.push_back(next);
            }
        }
    }
    distances
}

/// A group with its moves, a goal, and that goal's stabilizer.
struct Sample {
    group: DenseGroup,
    metric: Metric,
    colours: Vec<u32>,
    stabilizer: DenseGroup,
}

/// The turns of neighbouring pieces on a ring, which has symmetries, with so many twists to a piece.
pub(super) fn ring(pieces: usize, twists: usize, turned: usize) -> DenseGroup {
    let turn = |first: usize| {
        Dense::from_fn(pieces * twists, |point| match (point / twists + pieces - first) % pieces {
            place if place + 1 < turned => (point + twists) % (pieces * twists),
            place if place + 1 == turned => first * twists + (point + 1) % twists,
            _ => point,
        })
    };
    DenseGroup::new(pieces * twists, (0..pieces).map(turn).collect())
}

impl Sample {
    fn all(seed: u64) -> impl Iterator<Item = Sample> {
        let mut random = seeded(seed);
        (0..150).map(move |round| {
            let group = match round % 5 {
                0 => [ring(7, 1, 2), ring(6, 1, 4), ring(5, 2, 3), ring(4, 3, 2)][round / 5 % 4].clone(),
                _ => small_group(1 + round % 11, 6000, &mut random).0,
            };
            let colour = |point: u32| if round / 3 % 2 == 0 { point } else { random.random_range(0..3) };
            let colours = (0..group.degree() as u32).map(colour).collect_vec();
            let stabilizer = group.colour_stabilizer(&colours, &Control::new()).unwrap();
            Sample {
                group,
                metric: [Metric::HalfTurn, Metric::QuarterTurn, Metric::Forward][round % 3],
                colours,
                stabilizer,
            }
        })
    }

    fn moves(&self) -> MoveSet {
        MoveSet::new(self.group.generators(), self.metric, &Control::new()).unwrap()
    }

    fn states(&self) -> StateSpace {
        StateSpace::new(self.group.clone(), self.moves(), &self.stabilizer, &Control::new()).unwrap()
    }

    /// A solver whose tables are built by just these steps, and never grow.
    fn solver(&self, steps: &[BuildStep]) -> OptimalSolver {
        self.solver_with(steps, |solver| solver)
    }

    fn solver_with(&self, steps: &[BuildStep], change: fn(OptimalSolver) -> OptimalSolver) -> OptimalSolver {
        let control = Control::new();
        let solver =
            change(OptimalSolver::new(self.group.clone(), self.moves(), &self.stabilizer, &control).unwrap());
        let (mut tables, demand) = (
            PruningTables::new(&solver.states),
            Demand { length: 0, spent: 5000.0, searched: 0.0, most: 0.0 },
        );
        for &step in steps.iter().filter(|_| solver.moves().len() > 0) {
            tables.build(step, &solver.states, demand, &control).unwrap();
        }
        tables.refused = vec![
            BuildStep::Perimeter,
            BuildStep::SymmetricHash,
            BuildStep::BloomFilter,
            BuildStep::Cosets,
            BuildStep::PatternDatabases,
            BuildStep::Indexing,
        ];
        *solver.tables.write().unwrap() = tables;
        solver
    }
}

const EFFORT: Effort = Effort { per_iteration: 3e11, per_table: f64::INFINITY, before_giving_up: 4e6 };

fn layer_sizes(distribution: &DistanceDistribution) -> Vec<u64> {
    let mut sizes = Vec::new();
    let keep = &mut |size| {
        sizes.push(size);
        ControlFlow::Continue(())
    };
    distribution.each_size(None, false, &Control::new(), keep).unwrap();
    sizes
}

fn words_from(search: impl FnOnce(&mut super::depth_first::Visit) -> super::Flow) -> Vec<Vec<usize>> {
    let mut words = Vec::new();
    let _ = search(&mut |word| {
        words.push(word.to_vec());
        Ok(ControlFlow::Continue(()))
    })
    .unwrap();
    words
}

fn shortest(solver: &OptimalSolver, start: &Dense) -> Vec<usize> {
    match solver.solve(std::slice::from_ref(start), EFFORT, usize::MAX, &Control::new()).unwrap() {
        Verdict::Shortest(word) => word,
        Verdict::NoneWithin(length) => panic!("gave up after {length}"),
    }
}

#[test]
fn every_distance_distribution_is_that_of_plain_search() {
    let control = Control::new();
    for sample in Sample::all(9) {
        let plain = plain_distances(&sample.colours, &sample.moves().perms);
        let sizes = plain.values().sorted().dedup_with_count().map(|(count, _)| count as u64).collect_vec();
        let goals = vec![Dense::identity(sample.group.degree())];
        let distribution = DistanceDistribution::new(
            sample.group.clone(),
            sample.moves(),
            &sample.stabilizer,
            goals,
            &control,
        )
        .unwrap();
        assert_eq!(layer_sizes(&distribution), sizes);
        assert_eq!(distribution.whole_perimeter(&control).unwrap().layer_sizes(), sizes);
        let mut furthest = Vec::new();
        let mut keep = |origins: &[usize]| {
            furthest.push(origins.iter().map(|&origin| sample.colours[origin]).collect_vec());
            ControlFlow::Continue(())
        };
        distribution.each_antipode(&control, &mut keep).unwrap();
        let expected =
            plain.iter().filter(|&(_, &distance)| distance + 1 == sizes.len()).map(|(state, _)| state);
        assert!(furthest.iter().sorted().eq(expected));
    }
}

#[test]
fn coordinates_and_the_chain_number_the_same_states() {
    let control = Control::new();
    for group in [ring(5, 3, 2), ring(6, 3, 3), ring(7, 2, 4), ring(9, 1, 4)] {
        let stabilizer = DenseGroup::new(group.degree(), Vec::new());
        let states = Sample { group, metric: Metric::QuarterTurn, colours: Vec::new(), stabilizer }.states();
        let sizes = |indexing: Option<Indexing>| {
            let (indexing, count) = (indexing.unwrap(), states.rough_count() as u64);
            let (grid, goal) =
                (indexing.grid(&states.moves.perms, &control).unwrap(), Dense::identity(states.degree()));
            let mut sizes = Vec::new();
            let keep = |_, size, _: &[u64]| {
                sizes.push(size);
                ControlFlow::Continue(())
            };
            grid.layers(&[indexing.cell(&goal)], count, &control, keep).unwrap();
            sizes
        };
        let by_chain = sizes(Indexing::by_chain(&states, &control).unwrap());
        assert_eq!(by_chain.iter().sum::<u64>() as f64, states.rough_count());
        assert_eq!(sizes(Indexing::by_coordinates(&states, 1e3, &control).unwrap()), by_chain);
    }
}

#[test]
fn every_mix_of_pruning_tables_gives_the_same_shortest_words() {
    use BuildStep::{BloomFilter, DistanceTable, Indexing, PatternDatabases, Perimeter, SymmetricHash};
    let (mut random, control) = (seeded(12), Control::new());
    let recipes: [&[BuildStep]; 4] = [
        &[SymmetricHash, BloomFilter, BloomFilter, BloomFilter],
        &[Perimeter, Perimeter, SymmetricHash, BloomFilter, BloomFilter, PatternDatabases],
        &[Perimeter, PatternDatabases],
        &[Perimeter, Perimeter, Indexing, DistanceTable],
    ];
    for sample in Sample::all(13) {
        let plain = plain_distances(&sample.colours, &sample.moves().inverses());
        let free =
            OptimalSolver::new(sample.group.clone(), sample.moves(), &sample.stabilizer, &control).unwrap();
        let solvers = recipes.map(|steps| sample.solver(steps));
        let with_slack = recipes.map(|steps| sample.solver_with(steps, OptimalSolver::with_slack));
        for _ in 0..4 {
            let start = sample.group.random_element(&mut random, &control).unwrap();
            let word = shortest(&free, &start);
            assert_eq!(word.len(), plain[&start.carry(&sample.colours)]);
            assert_eq!(free.moves().after(&start, &word).carry(&sample.colours), sample.colours);
            let listed = |solver: &OptimalSolver, length: usize| {
                words_from(|visit| {
                    solver.each_word(std::slice::from_ref(&start), length, EFFORT, &control, visit)
                })
            };
            let plainly =
                |length: usize| words_from(|visit| free.each_of_length(&start, length, &control, visit));
            let is_small = |length: usize| (free.moves().len() as f64).powi(length as i32) < 1e7;
            if is_small(word.len()) {
                for solver in &solvers {
                    assert_eq!(shortest(solver, &start), word);
                    assert_eq!(listed(solver, word.len()), plainly(word.len()));
                }
            }
            let direct = |words: Vec<Vec<usize>>| {
                let is_goal = |word: &[usize]| {
                    free.moves().after(&start, word).carry(&sample.colours) == sample.colours
                };
                words
                    .into_iter()
                    .filter(|word| !(1..word.len()).any(|end| is_goal(&word[..end])))
                    .collect_vec()
            };
            for length in (word.len()..word.len() + 3).filter(|&length| is_small(length + 2)) {
                let expected = direct(plainly(length));
                with_slack.iter().for_each(|solver| assert_eq!(direct(listed(solver, length)), expected));
            }
        }
    }
}

/// The face turns of a cube, on its eight corners and then its twelve edges. A corner's bits are its coordinates.
pub(super) fn cube_pieces() -> DenseGroup {
    let turn = |(axis, side): (usize, usize)| {
        let [own, a, b] = [0, 1, 2].map(|step| (axis + step) % 3);
        let turned = |corner: usize| match corner >> own & 1 == side {
            true => corner & 1 << own | (corner >> a & 1) << b | (!corner >> b & 1) << a,
            false => corner,
        };
        let edges =
            (0..8).array_combinations().filter(|[x, y]: &[usize; 2]| (x ^ y).is_power_of_two()).collect_vec();
        let edge = |[x, y]: [usize; 2]| {
            let is_turned = x >> own & 1 == side && y >> own & 1 == side;
            let [x, y] = if is_turned { [turned(x), turned(y)] } else { [x, y] };
            edges.iter().position(|&edge| edge == [x.min(y), x.max(y)]).unwrap()
        };
        Dense::from_fn(20, |point| if point < 8 { turned(point) } else { 8 + edge(edges[point - 8]) })
    };
    DenseGroup::new(20, (0..3).cartesian_product(0..2).map(turn).collect())
}

#[test]
fn a_filter_of_cosets_loses_no_shortest_word() {
    use BuildStep::{BloomFilter, Cosets, Perimeter, SymmetricHash};
    let (mut random, control, cube) = (seeded(18), Control::new(), cube_pieces());
    let recipes: [&[BuildStep]; 3] = [
        &[SymmetricHash, BloomFilter, Cosets],
        &[Perimeter, SymmetricHash, BloomFilter, BloomFilter, Cosets],
        &[Perimeter, Perimeter, Perimeter, SymmetricHash, BloomFilter, Cosets],
    ];
    // Without one face, or with two pieces alike, the symmetries no longer exchange all the axes.
    for (faces, metric, alike) in [
        (6, Metric::HalfTurn, 0),
        (6, Metric::QuarterTurn, 0),
        (5, Metric::HalfTurn, 0),
        (6, Metric::HalfTurn, 2),
    ] {
        let group = DenseGroup::new(20, cube.generators()[..faces].to_vec());
        let colours = (0..20).map(|point: u32| point.max(alike)).collect_vec();
        let stabilizer = group.colour_stabilizer(&colours, &control).unwrap();
        let sample = Sample { group, metric, colours, stabilizer };
        let (plain, solvers) = (sample.solver(&[Perimeter; 4]), recipes.map(|steps| sample.solver(steps)));
        assert!(solvers.iter().all(|solver| solver.tables.read().unwrap().cosets().is_some()));
        for length in (0..60).map(|round| 2 + round % 6) {
            let scramble = (0..length).map(|_| random.random_range(0..plain.moves().len())).collect_vec();
            let start = plain.moves().after(&Dense::identity(20), &scramble);
            let word = shortest(&plain, &start);
            solvers.iter().for_each(|solver| assert_eq!(shortest(solver, &start), word));
        }
    }
}

#[test]
fn pattern_databases_are_admissible() {
    let (mut random, control) = (seeded(14), Control::new());
    for (sample, entries) in Sample::all(15).zip([30, 400, 100_000].into_iter().cycle()) {
        let (states, plain) = (sample.states(), plain_distances(&sample.colours, &sample.moves().inverses()));
        let databases =
            PatternDatabases::new(&states.classes(), &states.moves.perms, entries, &control).unwrap();
        for _ in 0..20 {
            let start = sample.group.random_element(&mut random, &control).unwrap();
            assert!(
                databases.heuristic(&databases.values(&start).unwrap())
                    <= plain[&start.carry(&sample.colours)]
            );
        }
    }
}

#[test]
fn a_hash_is_shared_by_symmetric_states_and_by_few_others() {
    let (mut random, control) = (seeded(16), Control::new());
    let sample = |group: DenseGroup| {
        let (colours, stabilizer) =
            ((0..group.degree() as u32).collect(), DenseGroup::new(group.degree(), Vec::new()));
        Sample { group, metric: Metric::QuarterTurn, colours, stabilizer }
    };
    // A ring of n has n turns and n mirrors.
    for (pieces, twists) in [(7, 1), (12, 1), (20, 1), (30, 1), (60, 1), (9, 3)] {
        let states = sample(ring(pieces, twists, 3)).states();
        let hash = SymmetricHash::new(&states, &control).unwrap().unwrap();
        assert!(twists > 1 || hash.symmetries.len() == 2 * pieces, "{pieces}: {}", hash.symmetries.len());
        let digest = |state: &Dense| hash.hash.sums.digests_scalar(&states.pack(state))[0];
        let starts =
            (0..20).map(|_| states.group.random_element(&mut random, &control).unwrap()).collect_vec();
        assert!(pieces < 9 || starts.iter().map(digest).all_unique());
        for start in &starts {
            let images = hash
                .symmetries
                .iter()
                .map(|symmetry| start.conjugate(&symmetry.points))
                .unique()
                .collect_vec();
            assert!(images.iter().chain([&start.inverse()]).all(|image| digest(image) == digest(start)));
            assert_eq!(images.iter().filter(|image| hash.is_least(&states, &states.pack(image))).count(), 1);
            let (moves, mut quick) = ((0..states.moves.len() as u32).collect_vec(), Vec::new());
            hash.hash.sums.digests(&states.pack(start), &hash.hash.forward, &moves, &mut quick, |_| {});
            assert_eq!(quick, states.moves.perms.iter().map(|by| digest(&start.then(by))).collect_vec());
        }
    }
}

#[test]
fn states_too_wide_for_the_shuffles_give_the_same_distances() {
    let control = Control::new();
    let generators = vec![Dense::from_fn(300, |x| (x + 1) % 300), Dense::from_fn(300, |x| (300 - x) % 300)];
    let moves = || MoveSet::new(&generators, Metric::QuarterTurn, &control).unwrap();
    let (group, trivial) = (DenseGroup::new(300, generators.clone()), DenseGroup::new(300, Vec::new()));
    let distribution =
        DistanceDistribution::new(group.clone(), moves(), &trivial, vec![Dense::identity(300)], &control)
            .unwrap();
    assert_eq!(layer_sizes(&distribution), distribution.whole_perimeter(&control).unwrap().layer_sizes());
    let solver = OptimalSolver::new(group, moves(), &trivial, &control).unwrap();
    assert_eq!(shortest(&solver, &Dense::from_fn(300, |x| (x + 140) % 300)).len(), 140);
}

#[test]
fn picks_are_those_of_generate_and_test_in_the_same_order() {
    let (mut random, control) = (seeded(10), Control::new());
    for round in 0..200 {
        let degree = 2 + round % 6;
        let (group, _) = small_group(degree, 200, &mut random);
        let letters =
            (0..round % 4).map(|_| group.random_element(&mut random, &control).unwrap()).collect_vec();
        let target = match round % 5 {
            0 => shuffled(degree, &mut random),
            _ => group.random_element(&mut random, &control).unwrap(),
        };
        let mut picks = Picks::new(degree, letters.clone(), Some(target.clone()));
        for length in 0..7 {
            let choices = vec![(0..letters.len()).collect_vec(); length];
            let product = |word: &Vec<usize>| {
                word.iter().fold(Dense::identity(degree), |so_far, &at| so_far.then(&letters[at]))
            };
            let expected =
                choices.clone().into_iter().multi_cartesian_product().filter(|word| product(word) == target);
            picks.start(choices.clone(), &control).unwrap();
            let found =
                std::iter::from_fn(|| picks.advance(&control).unwrap().then(|| picks.word().to_vec()));
            assert_eq!(found.collect_vec(), expected.collect_vec());
        }
    }
}

#[test]
fn minkwitz_solves_every_state() {
    let (mut random, control) = (seeded(11), Control::new());
    for round in 0..12 {
        let (group, _) = small_group(6 + round, 20_000, &mut random);
        let colours = (0..group.degree()).map(|_| random.random_range(0..4)).collect_vec();
        let moves = MoveSet::new(group.generators(), Metric::QuarterTurn, &control).unwrap();
        if moves.len() > 0 {
            let (words, start) = (
                super::Minkwitz::new(&group, moves, &control).unwrap(),
                group.random_element(&mut random, &control).unwrap(),
            );
            let word = words
                .solve(&start, &group.colour_stabilizer(&colours, &control).unwrap(), None, &control)
                .unwrap();
            assert_eq!(
                word.iter()
                    .fold(start, |state, &index| state.then(&words.moves.perms[index]))
                    .carry(&colours),
                colours
            );
        }
    }
}
