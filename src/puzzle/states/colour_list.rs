//! States written as a list of colour names, one for each point in order.

use itertools::Itertools;

use super::masks::Wildcards;
use crate::error::{Error, Result};
use crate::puzzle::Puzzle;
use crate::text::{counted, did_you_mean, excerpt, listed};

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;[]/|".contains(c)).filter(|word| !word.is_empty())
}

/// Whether a colour of this name could be read back from a state.
pub(in crate::puzzle) fn is_one_word(name: &str) -> bool {
    words(name).eq([name])
}

pub(in crate::puzzle) fn numbers(puzzle: &Puzzle) -> rustc_hash::FxHashMap<&str, u32> {
    puzzle.rules().colour_names.iter().map(String::as_str).zip(0..).collect()
}

pub(super) fn resembles(puzzle: &Puzzle, text: &str) -> bool {
    let numbers = numbers(puzzle);
    let is_colour = |word: &str| numbers.contains_key(word) || word == "?" || word.starts_with('{');
    let is_all_colours = words(text).all(is_colour) && (!text.starts_with('[') || text.contains('?'));
    is_all_colours
        && (words(text).count() == puzzle.body().degree || puzzle.read_moves(text, &mut Vec::new()).is_err())
}

pub(super) fn read(puzzle: &Puzzle, text: &str, wildcards: &mut Wildcards) -> Result<Vec<u32>> {
    let (names, numbers) = (&puzzle.rules().colour_names, numbers(puzzle));
    let number = |word: &str| {
        numbers.get(word).copied().ok_or_else(|| {
            let all = || {
                format!(
                    "a state is a permutation, or a colour for each point, from {}",
                    excerpt(&names.join(" "))
                )
            };
            let help = did_you_mean(word, names.iter().map(String::as_str)).unwrap_or_else(all);
            Error::input(format!("`{}` is not a colour of this puzzle", excerpt(word))).with_help(help)
        })
    };
    let colour = |word: &str| match word.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) {
        _ if numbers.contains_key(word) => number(word),
        Some(members) => Ok(wildcards.any_of(members.split('+').map(number).collect::<Result<_>>()?)),
        None if word == "?" => Ok(wildcards.anything()),
        None => number(word),
    };
    let colours = words(text).map(colour).collect::<Result<Vec<_>>>()?;
    if colours.len() != puzzle.body().degree {
        let given = counted(colours.len(), "colour");
        return Err(Error::input(format!(
            "the state has {given}, but the puzzle has {} points",
            puzzle.body().degree
        )));
    }
    if !wildcards.are_in(&colours) {
        check_counts(&colours, &puzzle.rules().home, names)?;
    }
    Ok(colours)
}

/// Checks that a state uses each colour as often as the goal does.
pub(in crate::puzzle) fn check_counts(colours: &[u32], goal: &[u32], names: &[String]) -> Result<()> {
    let (found, wanted) = (colours.iter().counts(), goal.iter().counts());
    let faults = names.iter().zip(0u32..).filter_map(|(name, colour)| {
        let [found, wanted] = [&found, &wanted].map(|counts| counts.get(&colour).copied().unwrap_or(0));
        (found != wanted).then(|| format!("{name} appears {} instead of {wanted}", counted(found, "time")))
    });
    match faults.take(6).collect_vec() {
        faults if faults.is_empty() => Ok(()),
        faults => Err(Error::input(format!("wrong colour counts: {}", listed(faults, "and")))),
    }
}
