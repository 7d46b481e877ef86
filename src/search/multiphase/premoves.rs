//! Pre-moves: the last moves of a solution, tried before the state (as in Chen Shuang's min2phase).
//!
//! If a word solves `p * state`, then that word followed by `p` solves the state. So each short word `p` gives
//! the first phase another root. Short first phases are scarce, and this multiplies them.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::phase::Phase;
use crate::perm::Dense;
use crate::search::moves::MoveSet;

pub(super) struct Premove {
    pub word: Vec<usize>,
    pub element: Dense,
}

/// At most `most` pre-moves, the empty one first. Those of one class have the same length and look alike to
/// the first phase, so one search serves them all: `R` and `R'` are a class on the cube.
pub(super) fn classes(first: &Phase, moves: &MoveSet, most: usize) -> Vec<Vec<Premove>> {
    let identity = Dense::identity(first.target.degree());
    let values = |word: &[usize]| first.databases.values(&moves.after(&identity, word));
    let (mut classes, mut seen) = (vec![vec![Vec::new()]], FxHashSet::from_iter([values(&[])]));
    let (mut longest, mut count) = (vec![Vec::new()], 1);
    loop {
        let longer = |word: &Vec<usize>| {
            let next = first.canonical.after(word.last().copied());
            next.iter().map(|&by| [&word[..], &[by as usize]].concat()).collect_vec()
        };
        // A word that looks like a shorter one differs from it by moves that a later phase will try.
        longest = longest.iter().flat_map(longer).filter(|word| !seen.contains(&values(word))).collect();
        count += longest.len();
        if longest.is_empty() || count > most {
            break;
        }
        for look in longest.iter().map(|word| values(word)).filter(|&look| seen.insert(look)) {
            classes.push(longest.iter().filter(|word| values(word) == look).cloned().collect());
        }
    }
    let premove = |word: Vec<usize>| Premove { element: moves.after(&identity, &word), word };
    classes.into_iter().map(|class| class.into_iter().map(premove).collect()).collect()
}
