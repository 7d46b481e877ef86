//! Tables, bidirectional search and picks against plain enumeration.

use std::collections::BTreeMap;

use itertools::Itertools;
use rand::RngExt;

use super::{Metric, MoveSet, Picks, Space};
use crate::control::{Control, seeded};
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

#[test]
fn every_method_finds_the_distances_of_plain_search() {
    let (mut random, control) = (seeded(9), Control::new());
    for round in 0..150 {
        let degree = 1 + round % 11;
        let (group, elements) = small_group(degree, 6000, &mut random);
        let metric = [Metric::HalfTurn, Metric::QuarterTurn, Metric::Forward][round % 3];
        let moves = MoveSet::new(group.generators(), metric, &control).unwrap();
        let colours = (0..degree as u32)
            .map(|point| if round % 2 == 0 { point } else { random.random_range(0..3) })
            .collect_vec();
        let (from_goal, to_goal) =
            (plain_distances(&colours, &moves.perms), plain_distances(&colours, &moves.inverses()));
        let symmetries = (elements.len() / from_goal.len()).into();
        let space = Space::new(
            group.clone(),
            moves,
            colours.clone(),
            vec![Dense::identity(degree)],
            &symmetries,
            &control,
        )
        .unwrap();
        let sizes =
            from_goal.values().sorted().dedup_with_count().map(|(count, _)| count as u64).collect_vec();
        assert_eq!(space.distances(&control).unwrap(), sizes);
        assert_eq!(space.distances_by_hashing(&control).unwrap(), sizes);
        for _ in 0..4 {
            let start = group.random_element(&mut random, &control).unwrap();
            let word = space.solve(std::slice::from_ref(&start), true, &control).unwrap().unwrap();
            assert_eq!(word.len(), to_goal[&start.carry(&colours)]);
            let end = word.iter().fold(start.clone(), |state, &index| state.then(&space.moves.perms[index]));
            assert_eq!(end.carry(&colours), colours);
            if (2..=6).contains(&word.len()) && space.moves.len() < 20 {
                assert_eq!(space.solve_by_filter(&start, word.len(), &control).as_ref(), Some(&word));
            }
            assert!(space.solve_by_table(&start, &control).is_none_or(|by_table| by_table == word));
        }
    }
}

#[test]
fn rows_too_wide_for_the_shuffles_give_the_same_distances() {
    let control = Control::new();
    let generators = vec![Dense::from_fn(300, |x| (x + 1) % 300), Dense::from_fn(300, |x| (300 - x) % 300)];
    let moves = MoveSet::new(&generators, Metric::QuarterTurn, &control).unwrap();
    let group = crate::group::DenseGroup::new(300, generators);
    let space =
        Space::new(group, moves, (0..300).collect(), vec![Dense::identity(300)], &1u8.into(), &control)
            .unwrap();
    assert_eq!(space.distances(&control).unwrap(), space.distances_by_hashing(&control).unwrap());
    assert_eq!(
        space.solve(&[Dense::from_fn(300, |x| (x + 140) % 300)], true, &control).unwrap().unwrap().len(),
        140
    );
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
fn short_words_solve_every_state() {
    let (mut random, control) = (seeded(11), Control::new());
    for round in 0..12 {
        let (group, _) = small_group(6 + round, 20_000, &mut random);
        let colours = (0..group.degree()).map(|_| random.random_range(0..4)).collect_vec();
        let moves = MoveSet::new(group.generators(), Metric::QuarterTurn, &control).unwrap();
        if moves.len() > 0 {
            let (words, start) = (
                super::ShortWords::new(&group, moves, &control).unwrap(),
                group.random_element(&mut random, &control).unwrap(),
            );
            let word = words
                .solve(&start, &group.colour_stabilizer(&colours, &control).unwrap(), false, &control)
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
