//! Where the nodes of a graph go. Each node is a box of a given size, and the result is always the same.

use itertools::Itertools;
use rand::RngExt;

use super::canvas::{Spot, between, distance};
use crate::control::seeded;

fn neighbours(nodes: usize, links: &[[usize; 2]]) -> Vec<Vec<usize>> {
    let mut all = vec![Vec::new(); nodes];
    for &[a, b] in links {
        all[a].push(b);
        all[b].push(a);
    }
    all
}

/// The nodes, and the straight lines that make the links, which lead from lower levels to higher. A link that
/// skips a level is given a gap of its own there, so that it never seems to touch a node.
pub(super) fn in_levels(
    sizes: &[Spot],
    links: &[[usize; 2]],
    levels: &[usize],
) -> (Vec<Spot>, Vec<[Spot; 2]>) {
    let (nodes, mut sizes, mut levels, mut short) =
        (sizes.len(), sizes.to_vec(), levels.to_vec(), Vec::new());
    for &[mut from, to] in links {
        for level in levels[from] + 1..levels[to] {
            let tallest = (0..nodes)
                .filter(|&node| levels[node] == level)
                .map(|node| sizes[node].1)
                .fold(0.0, f64::max);
            short.push([std::mem::replace(&mut from, sizes.len()), sizes.len()]);
            sizes.push((0.0, tallest));
            levels.push(level);
        }
        short.push([from, to]);
    }
    let spots = rows(&sizes, &short, &levels);
    let edge = |node: usize, side: f64| (spots[node].0, spots[node].1 + side * sizes[node].1 / 2.0);
    let gaps = (nodes..sizes.len()).map(|gap| [edge(gap, 1.0), edge(gap, -1.0)]);
    (
        spots[..nodes].to_vec(),
        short.iter().map(|&[from, to]| [edge(from, -1.0), edge(to, 1.0)]).chain(gaps).collect(),
    )
}

/// Rows from the bottom up, each sorted in turn by where its neighbours are, which undoes most crossings.
fn rows(sizes: &[Spot], links: &[[usize; 2]], levels: &[usize]) -> Vec<Spot> {
    const GAP: f64 = 16.0;
    let (neighbours, mut spots) = (neighbours(sizes.len(), links), vec![(0.0, 0.0); sizes.len()]);
    let mut rows = (0..sizes.len())
        .into_group_map_by(|&node| levels[node])
        .into_iter()
        .sorted()
        .map(|(_, row)| row)
        .collect_vec();
    let width = |row: &[usize]| row.iter().map(|&node| sizes[node].0 + GAP).sum::<f64>();
    let widest = rows.iter().map(|row| width(row)).fold(0.0, f64::max);
    for _ in 0..12 {
        let mut floor = 0.0;
        for row in &mut rows {
            let pull = |node: usize| {
                neighbours[node].iter().map(|&other| spots[other].0).sum::<f64>()
                    / neighbours[node].len().max(1) as f64
            };
            row.sort_by(|&a, &b| pull(a).total_cmp(&pull(b)));
            let (height, stretch) =
                (row.iter().map(|&node| sizes[node].1).fold(0.0, f64::max), (widest / width(row)).sqrt());
            let mut left = -width(row) / 2.0;
            for &node in &*row {
                spots[node] = ((left + (sizes[node].0 + GAP) / 2.0) * stretch, floor - height / 2.0);
                left += sizes[node].0 + GAP;
            }
            floor -= height + (widest / 14.0).clamp(44.0, 220.0);
        }
    }
    spots
}

/// Places a connected graph so that distances on the page are near those along its edges (stress
/// majorization), from several starts, and keeps the clearest; or `proposed`, if that is clear enough.
pub(super) fn spread(sizes: &[Spot], links: &[[usize; 2]], proposed: Option<Vec<Spot>>) -> Vec<Spot> {
    let (nodes, mut random) = (sizes.len(), seeded(0));
    let neighbours = neighbours(nodes, links);
    let steps_from = |start: usize| {
        let (mut steps, mut queue) =
            (vec![f64::MAX; nodes], std::collections::VecDeque::from([(start, 0.0)]));
        while let Some((node, far)) = queue.pop_front() {
            if steps[node] == f64::MAX {
                steps[node] = far;
                queue.extend(neighbours[node].iter().map(|&next| (next, far + 1.0)));
            }
        }
        steps
    };
    let steps = (0..nodes).map(steps_from).collect_vec();
    let attempt = |_| {
        let mut spots = (0..nodes).map(|_| (random.random::<f64>(), random.random::<f64>())).collect_vec();
        for (_, node) in (0..200).cartesian_product(0..nodes).filter(|_| nodes > 1) {
            let (mut x, mut y, mut total) = (0.0, 0.0, 0.0);
            for other in (0..nodes).filter(|&other| other != node) {
                let wanted = steps[node][other];
                let (ideal, weight) = (
                    between(
                        spots[other],
                        spots[node],
                        wanted / distance(spots[node], spots[other]).max(1e-9),
                    ),
                    wanted.powi(-2),
                );
                (x, y, total) = (x + weight * ideal.0, y + weight * ideal.1, total + weight);
            }
            spots[node] = (x / total, y / total);
        }
        spots
    };
    let attempts =
        (0..(400 / nodes).clamp(3, 24)).map(attempt).map(|spots| (clearance(&spots, links), spots));
    let clearest = || attempts.max_by(|a, b| a.0.total_cmp(&b.0)).expect("there are attempts").1;
    let spots = proposed.filter(|spots| clearance(spots, links) > 0.15).unwrap_or_else(clearest);
    let needed = |[a, b]: [usize; 2]| {
        let (across, down) = ((sizes[a].0 + sizes[b].0) / 2.0 + 26.0, sizes[a].1 + 26.0);
        (across / (spots[a].0 - spots[b].0).abs()).min(down / (spots[a].1 - spots[b].1).abs())
    };
    let scale = (0..nodes).array_combinations().map(needed).fold(110.0, f64::max).min(600.0);
    spots.iter().map(|&(x, y)| (x * scale, y * scale)).collect()
}

/// The least room between a node and an edge that is not its own.
fn clearance(spots: &[Spot], links: &[[usize; 2]]) -> f64 {
    let room = |(node, &[a, b]): (usize, &[usize; 2])| {
        let (from, to, spot) = (spots[a], spots[b], spots[node]);
        let along = ((spot.0 - from.0) * (to.0 - from.0) + (spot.1 - from.1) * (to.1 - from.1))
            / distance(from, to).powi(2).max(1e-9);
        distance(spot, between(from, to, along.clamp(0.0, 1.0)))
    };
    (0..spots.len())
        .cartesian_product(links)
        .filter(|(node, ends)| !ends.contains(node))
        .map(room)
        .fold(1.0, f64::min)
}
