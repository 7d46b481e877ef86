//! Choosing the pieces and pairs that a stage scores.
//!
//! Only what the stage constrains is scored. Pairs that must end up in one block always are. Of the others, a
//! few close ones guide a beam better than all of them do.

use itertools::Itertools;

use super::target::{Homes, Patterns, Subgroup, Tuple};
use crate::search::pieces::{Letter, Pieces};

/// How often moves carry two slots together: the Jaccard index of the sets of letters that disturb them.
fn closeness(pieces: &Pieces, letters: &[Letter], [first, second]: Tuple) -> f64 {
    let disturbed = letters.iter().map(|&letter| [first, second].map(|slot| pieces.disturbs(letter, slot)));
    let (both, either) =
        disturbed.fold((0, 0), |(both, either), [a, b]| (both + u32::from(a & b), either + u32::from(a | b)));
    f64::from(both) / f64::from(either.max(1))
}

/// The tuples to score, in classes that share a table, and how many of the first are bound in blocks.
pub(super) fn choose_tuples(
    pieces: &Pieces,
    tracked: &[usize],
    letters: &[Letter],
    [within, target]: [&mut Subgroup; 2],
    partners: usize,
) -> (Vec<(Homes, Vec<Tuple>)>, usize) {
    /// A pair with more patterns is too slow to tabulate.
    const MOST_PATTERNS: usize = 20_000;
    let mut share = |tuple: Tuple| target.homes(tuple).size as f64 / within.homes(tuple).size as f64;
    let movable = tracked.iter().copied().filter(|&slot| letters.iter().any(|&by| pieces.disturbs(by, slot)));
    let singles = movable.map(|slot| (slot, share([slot; 2]))).collect_vec();
    let (mut bound, mut loose) = (Vec::new(), Vec::new());
    for [&(first, first_share), &(second, second_share)] in singles.iter().array_combinations() {
        if partners == 0 || Patterns::of(pieces, [first, second]).count > MOST_PATTERNS {
            continue;
        }
        // Two pieces cannot share a slot, which alone may halve the places of a pair.
        if share([first, second]) < 0.4 * first_share * second_share {
            bound.push([first, second]);
        } else if first_share < 1.0 && second_share < 1.0 {
            loose.push([first, second]);
        }
    }
    let constrained = singles.iter().filter(|&&(_, share)| share < 1.0).map(|&(slot, _)| slot).collect_vec();
    let mut classes = |tuples: &[Tuple]| {
        let classes = tuples.iter().map(|&tuple| (target.homes(tuple), tuple)).into_group_map();
        classes.into_iter().sorted_by_key(|(_, tuples)| tuples[0]).collect_vec()
    };
    let mut chosen = classes(&bound);
    // Each piece in turn takes its closest class of pairs that is not taken yet.
    let loose = classes(&loose);
    let mut wishes = vec![Vec::new(); pieces.slots.len()];
    for (class, (_, tuples)) in loose.iter().enumerate() {
        for &tuple in tuples {
            let rank = (-1e6 * closeness(pieces, letters, tuple)) as i64;
            tuple.iter().for_each(|&slot| wishes[slot].push((rank, tuple[1] - tuple[0], class)));
        }
    }
    let taken = wishes.iter().flat_map(|wishes| wishes.iter().sorted().take(partners));
    chosen.extend(taken.map(|&(.., class)| class).sorted().dedup().map(|class| loose[class].clone()));
    let is_paired = |slot: &usize| !wishes[*slot].is_empty();
    chosen.extend(classes(
        &constrained.iter().filter(|slot| !is_paired(slot)).map(|&slot| [slot; 2]).collect_vec(),
    ));
    (chosen, bound.len())
}
