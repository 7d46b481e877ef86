//! A beam straight for the goal. It may stall short of it, and then gives *skeletons*: words that leave few
//! pieces misplaced, for insertions to finish.

use super::search::Beam;
use super::stage::Stage;
use crate::control::Control;
use crate::error::Result;
use crate::search::pieces::{Frame, Pieces, Word};

/// The words that are kept for each number of misplaced pieces, and for none.
const EACH: usize = 30;
const SOLUTIONS: usize = 300;

/// Words that leave so many more pieces than the best are not kept.
const SPREAD: usize = 12;

/// The shortest words of at most `longest` moves that go on from `starts` and leave few pieces, the fewest
/// first, and the work that they took.
pub(crate) fn skeletons(
    pieces: &Pieces,
    stage: &Stage,
    places: &[Frame],
    starts: &[Word],
    width: usize,
    mut longest: usize,
    control: &Control,
) -> Result<(Vec<Word>, f64)> {
    let (mut beam, size) = (Beam::new(pieces, stage, places, starts, width), stage.heuristic.tracked.len());
    let mut firsts = vec![Vec::new(); size + 1];
    // Where other pieces are left to solve, slightly longer words for these give more to choose from.
    let slack = usize::from(size < places.len());
    loop {
        for (at, misplaced) in beam.misplaced().enumerate() {
            if firsts[misplaced].len() < if misplaced == 0 { SOLUTIONS } else { EACH } {
                firsts[misplaced].push((beam.depth, at));
            }
        }
        longest = firsts[0].first().map_or(longest, |&(depth, _)| longest.min(depth + slack));
        if beam.depth >= longest || beam.has_stalled() || !beam.advance(control)? {
            break;
        }
    }
    let kept = firsts.into_iter().skip_while(Vec::is_empty).take(SPREAD).flatten();
    let work = beam.expanded as f64 * stage.heuristic.work_per_state();
    Ok((kept.map(|(depth, at)| beam.word(depth, at)).collect(), work))
}
