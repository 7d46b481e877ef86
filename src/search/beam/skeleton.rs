//! A beam straight for the goal. It may stall short of it, and then gives *skeletons*: words that leave few
//! pieces misplaced, for insertions to finish.

use std::collections::BinaryHeap;

use super::search::Beam;
use super::stage::Stage;
use crate::control::Control;
use crate::error::Result;
use crate::search::pieces::{Frame, Pieces, Word, tune};

/// The `count` most promising words of less than `longest` moves, best first, and the work that they took.
/// A misplaced piece is taken to cost `price` moves to put right.
pub(crate) fn skeletons(
    pieces: &Pieces,
    stage: &Stage,
    places: &[Frame],
    starts: &[Word],
    [width, count, longest]: [usize; 3],
    price: f64,
    control: &Control,
) -> Result<(Vec<Word>, f64)> {
    let mut beam = Beam::new(pieces, stage, places, starts, width);
    let mut best = BinaryHeap::new();
    let mut last_depth = longest.saturating_sub(1);
    // Where other pieces are left to solve, slightly longer words for these give more to choose from.
    let slack = if stage.heuristic.tracked.len() < places.len() { tune("SLACK", 1.0) as usize } else { 0 };
    loop {
        for (at, misplaced) in beam.misplaced().enumerate() {
            let estimate =
                16 * beam.depth + (16.0 * price) as usize * (misplaced + usize::from(misplaced > 0));
            if best.len() < count || best.peek().is_some_and(|&(worst, _, _)| estimate < worst) {
                best.push((estimate, beam.depth, at));
                if best.len() > count {
                    best.pop();
                }
            }
            if misplaced == 0 {
                last_depth = last_depth.min(beam.depth + slack);
            }
        }
        if beam.depth >= last_depth || beam.has_stalled() || !beam.advance(control)? {
            break;
        }
    }
    let words = best.into_sorted_vec().into_iter().map(|(_, depth, at)| beam.word(depth, at)).collect();
    Ok((words, beam.expanded as f64 * stage.heuristic.work_per_state()))
}
