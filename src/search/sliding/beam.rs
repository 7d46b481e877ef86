//! Short solutions of a small sliding puzzle, by a beam search that is scored by additive pattern databases.

use rustc_hash::FxHashSet;

use super::databases::Databases;
use super::tray::{Tray, blank_of};
use crate::control::Control;
use crate::error::Result;

/// The beam holds each state in so many bytes.
pub(super) const MOST_CELLS: usize = 32;

#[derive(Clone, Copy)]
struct Candidate {
    score: u32,
    tiles: [u8; MOST_CELLS],
    blank: u8,
    by: u8,
    parent: u32,
}

/// A word of at most `longest` moves that takes `tiles` to `goal`, if a beam of `width` states finds one. Every
/// tile must have a number.
pub(super) fn search(
    (tray, databases): (Tray, &Databases),
    [tiles, goal]: [&[u32]; 2],
    (width, longest): (usize, usize),
    control: &Control,
) -> Result<Option<Vec<usize>>> {
    let [start, end] =
        [tiles, goal].map(|tiles| std::array::from_fn(|cell| tiles.get(cell).map_or(0, |&tile| tile as u8)));
    let mut beam = vec![Candidate { score: 0, tiles: start, blank: blank_of(tiles) as u8, by: 0, parent: 0 }];
    let (mut seen, mut places) = (FxHashSet::from_iter([start]), Vec::new());
    // For each depth after the first, each state's last move and parent.
    let mut trail: Vec<Vec<(u8, u32)>> = Vec::new();
    while beam.first().is_some_and(|best| best.tiles != end) {
        if trail.len() == longest {
            return Ok(None);
        }
        control.check()?;
        let mut children = Vec::with_capacity(3 * beam.len());
        for (&Candidate { tiles, blank, by: last, .. }, parent) in beam.iter().zip(0..) {
            for by in (0..Tray::MOVES).filter(|&by| trail.is_empty() || by != Tray::inverse(last.into())) {
                let Some(cell) = tray.neighbour(blank.into(), by) else { continue };
                let mut tiles = tiles;
                tiles.swap(blank.into(), cell);
                let bound =
                    |view| databases.look_up(view, tiles.iter().map(|&tile| tile.into()), &mut places);
                let score = databases.views.iter().map(bound).sum();
                children.push(Candidate { score, tiles, blank: cell as u8, by: by as u8, parent });
            }
        }
        children.sort_by_key(|child| child.score);
        beam = children.into_iter().filter(|child| seen.insert(child.tiles)).take(width).collect();
        trail.push(beam.iter().map(|child| (child.by, child.parent)).collect());
    }
    let back = |at: &mut usize, layer: &Vec<(u8, u32)>| {
        let &(by, parent) = layer.get(*at)?;
        *at = parent as usize;
        Some(usize::from(by))
    };
    let word: Vec<usize> = trail.iter().rev().scan(0, back).collect();
    Ok((!beam.is_empty()).then(|| word.into_iter().rev().collect()))
}
