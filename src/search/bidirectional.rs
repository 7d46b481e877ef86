//! Bidirectional breadth-first search (Pohl, "Bi-directional search", 1971), for states close to the goal.
//!
//! It works on colourings alone. So unlike IDA* here it needs no stabilizer chain, which takes seconds to build
//! for the largest puzzles.

use super::breadth_first::perimeter::Perimeter;
use super::moves::MoveSet;
use super::optimal::solver::Verdict;
use super::state::packed::Packing;
use crate::control::Control;
use crate::error::Result;

/// A shortest word that takes `colours` to any of `goals`. No layer is made whose parents' children take more
/// than `most_bytes`.
pub(crate) fn meet_in_the_middle(
    moves: &MoveSet,
    colours: &[u32],
    goals: &[Vec<u32>],
    most_bytes: usize,
    control: &Control,
) -> Result<Verdict> {
    let count = goals[0].iter().chain(colours).max().map_or(0, |most| most + 1);
    let packing = Packing::new((0..colours.len()).collect(), count);
    let [forward, backward] = [&moves.perms, &moves.inverses()].map(|perms| packing.shuffles(perms));
    let mut near_start = Perimeter::new(packing.width, [packing.pack(colours)]);
    let mut near_goal = Perimeter::new(packing.width, goals.iter().map(|goal| packing.pack(goal)));
    loop {
        // Nothing shorter exists, so a solution of this length passes through both outermost layers.
        if let Some(middle) = near_start.outermost_states().find(|state| near_goal.distance(state).is_some())
        {
            let first_half = near_start.path_to_goal(middle, &backward).into_iter().rev();
            return Ok(Verdict::Shortest(
                first_half.chain(near_goal.path_to_goal(middle, &forward)).collect(),
            ));
        }
        let ruled_out = near_start.radius() + near_goal.radius();
        let (smaller, shuffles) = match near_start.outermost_size() < near_goal.outermost_size() {
            true => (&mut near_start, &forward),
            false => (&mut near_goal, &backward),
        };
        if smaller.is_whole || smaller.len() * shuffles.output_len() > most_bytes {
            return Ok(Verdict::NoneWithin(ruled_out));
        }
        smaller.grow(shuffles, control)?;
    }
}
