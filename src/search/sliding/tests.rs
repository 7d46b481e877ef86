//! The searches of sliding puzzles, against breadth-first search.

use std::ops::ControlFlow;

use itertools::Itertools;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::{ReductionLimits, SlidingEffort, SlidingSolver, Tray, reduce};
use crate::control::{Control, Random, seeded};

fn shuffled(tray: Tray, random: &mut Random) -> Vec<u32> {
    let mut tiles = (0..tray.cells() as u32).collect_vec();
    tiles.shuffle(random);
    tiles
}

fn fits(tray: Tray, tiles: &[u32], goal: &[u32]) -> bool {
    tiles.iter().zip(goal).all(|(tile, wanted)| tile == wanted || *wanted as usize >= tray.cells())
}

fn plain_distance(tray: Tray, tiles: &[u32], goal: &[u32]) -> Option<usize> {
    let (mut reached, moves) = tray.spreading_from(tiles);
    while !reached.is_whole {
        if reached.outermost_states().any(|packed| fits(tray, &moves.unpack(packed), goal)) {
            return Some(reached.radius());
        }
        reached.grow(&moves, &Control::new()).unwrap();
    }
    None
}

#[test]
fn every_size_of_database_gives_the_distance() {
    let (mut random, control) = (seeded(5), Control::new());
    for ((rows, columns), round) in
        [(2, 2), (1, 5), (2, 3), (3, 2), (4, 2), (3, 3)].into_iter().cartesian_product(0..8)
    {
        let tray = Tray { rows, columns };
        let (tiles, mut goal) = (shuffled(tray, &mut random), shuffled(tray, &mut random));
        (4..round).for_each(|_| goal[random.random_range(0..tray.cells())] = tray.cells() as u32);
        let distance = plain_distance(tray, &tiles, &goal);
        assert_eq!(tray.completed(&tiles, &goal).is_some(), distance.is_some(), "{tiles:?} to {goal:?}");
        assert_eq!(tray.meet(&tiles, &goal, usize::MAX, &control).unwrap().map(|word| word.len()), distance);
        let Some(distance) = distance else { continue };
        let words = |most_entries: usize, length: usize| {
            let (effort, mut words) = (SlidingEffort { most_entries, most_nodes: u64::MAX }, Vec::new());
            let keep = &mut |word: &[usize]| {
                words.push(word.to_vec());
                Ok(ControlFlow::Continue(()))
            };
            assert!(
                SlidingSolver::new(tray, &goal).each_word(&tiles, length, effort, &control, keep).unwrap()
            );
            words
        };
        assert_eq!((0..).find(|&length| !words(1, length).is_empty()), Some(distance));
        for (entries, length) in [100, 1000, 10_000].into_iter().cartesian_product([distance, distance + 2]) {
            assert_eq!(words(entries, length), words(1, length), "{tiles:?} to {goal:?}");
        }
    }
}

#[test]
fn reduction_reaches_any_goal_at_any_size() {
    let (mut random, limits) = (seeded(6), ReductionLimits { beam_width: 20, entries: 2000 });
    for (rows, columns) in (1..10).cartesian_product(2..10).flat_map(|size| [size; 4]) {
        let tray = Tray { rows, columns };
        let (tiles, goal) = (shuffled(tray, &mut random), shuffled(tray, &mut random));
        let open =
            goal.iter().map(|&tile| if tile == 1 || tile == 2 { u32::MAX } else { tile }).collect_vec();
        let Some((mut tiles, goal)) = tray.completed(&tiles, &open) else {
            assert!(tray.is_line());
            continue;
        };
        let word = reduce(tray, [&tiles, &goal], limits, &Control::new()).unwrap();
        assert!(word.len() <= 3 * rows * columns * (rows + columns));
        tray.slide(&mut tiles, word).unwrap();
        assert_eq!(tiles, goal);
    }
}
