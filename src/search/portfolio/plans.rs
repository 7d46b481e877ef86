//! The ways to combine beams, chains and insertions that are tried.

use itertools::Itertools;

use crate::search::beam::Scoring;
use crate::search::commutators::Library;
use crate::search::pieces::Pieces;

/// The beam that makes the skeletons. Insertions finish what it leaves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Plan {
    /// For all the pieces at once.
    Whole(Scoring),
    /// For the first so many orbits in the library's order.
    Orbits(usize, Scoring),
    /// Down the caller's chain of subgroups.
    GivenChain,
    /// Down one that is found from the moves.
    FoundChain,
}

impl Plan {
    pub fn is_chain(self) -> bool {
        matches!(self, Plan::GivenChain | Plan::FoundChain)
    }
}

/// A few close pairs, after a fairly long walk. It suits most twisty puzzles.
pub(super) const USUAL: Scoring = Scoring { partners: 4, walk: 0.7, discount: 0.5 };
const NEIGHBOURS: Scoring = Scoring { partners: 2, walk: 0.4, discount: 0.0 };
const BLOCKS: Scoring = Scoring { partners: 7, walk: 1.0, discount: 0.3 };
/// It suits rings, where the order of all the pieces matters.
const ALL_PAIRS: Scoring = Scoring { partners: usize::MAX, walk: 1.0, discount: 0.0 };
const MISPLACED: Scoring = Scoring { partners: 0, walk: 0.0, discount: 0.0 };

/// Scoring pairs is too slow with more pieces.
const MOST_PAIRED: usize = 100;

/// Scoring all pairs is too slow where the number of pieces, times that of the frames, is greater.
const MOST_FOR_ALL_PAIRS: usize = 1700;

/// The plans that need nothing to be mined or found first.
pub(super) fn direct(pieces: &Pieces) -> Vec<Plan> {
    let scorings = match pieces.slots.len() {
        count if count * pieces.goal.len() <= MOST_FOR_ALL_PAIRS => {
            &[USUAL, NEIGHBOURS, MISPLACED, BLOCKS, ALL_PAIRS][..]
        }
        ..=MOST_PAIRED => &[USUAL, NEIGHBOURS, MISPLACED, BLOCKS],
        _ => &[MISPLACED],
    };
    scorings.iter().copied().map(Plan::Whole).collect()
}

/// The plan that finds its own chain of subgroups.
pub(super) fn by_chain(pieces: &Pieces) -> Option<Plan> {
    (pieces.slots.len() <= MOST_PAIRED).then_some(Plan::FoundChain)
}

/// The plans whose skeletons solve only some orbits: those that have no 3-cycles, and up to two more.
pub(super) fn by_orbits(pieces: &Pieces, library: &Library) -> Vec<Plan> {
    /// A beam seldom gets near the goal with more to gain, in nats.
    const MOST_ENTROPY: f64 = 170.0;
    let (order, least) =
        (library.order().map(|orbit| &pieces.orbits[orbit]).collect_vec(), library.awkward().max(1));
    let entropy = |count: usize| order[..count].iter().map(|orbit| orbit.entropy).sum::<f64>();
    let counts = (least..order.len()).take_while(|&count| count == least || entropy(count) <= MOST_ENTROPY);
    // An orbit that adds little would repeat the plan before it.
    let counts = counts.coalesce(|a, b| if entropy(b) < 1.25 * entropy(a) { Ok(b) } else { Err((a, b)) });
    let plan = |count: usize| {
        let slots: usize = order[..count].iter().map(|orbit| orbit.slots.len()).sum();
        Plan::Orbits(count, if slots <= MOST_PAIRED { USUAL } else { MISPLACED })
    };
    let mut plans = counts.take(3).map(plan).collect_vec();
    // Where one plan alone takes up the time, it should be the middle one.
    if !plans.is_empty() {
        plans.rotate_left(1);
    }
    plans
}
