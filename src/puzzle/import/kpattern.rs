//! The KPattern JSON of cubing.js and twips: a piece and a twist for each slot.
//!
//! A goal may give the pieces new labels, with one label for several, to say that they need not be told apart. As
//! in twips, each piece then takes the label that the pattern puts on its home. A state may use those labels too.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::sets::{Painter, Piece, Set};
use crate::error::{Error, Result};
use crate::puzzle::{Puzzle, State};

pub(super) fn missing(what: &str, owner: &str) -> Error {
    Error::input(format!("{owner} needs {what}"))
}

pub(super) fn parse(text: &str) -> Result<Value> {
    serde_json::from_str(text).map_err(|error| Error::input(format!("this is not JSON: {error}")))
}

fn integer(value: &Value) -> Option<i64> {
    value
        .as_f64()
        .filter(|number| number.fract() == 0.0 && number.abs() <= u32::MAX.into())
        .map(|number| number as i64)
}

pub(super) fn natural(value: &Value) -> Option<usize> {
    integer(value)?.try_into().ok()
}

/// One number for each piece of the set. A field of twists may be left out, and its numbers may be negative.
pub(super) fn numbers(entry: &Value, field: &str, set: &Set, owner: &str) -> Result<Vec<usize>> {
    let is_twists = matches!(field, "orientation" | "orientationDelta");
    if field.starts_with("orientation") && entry[field].is_null() {
        return Ok(vec![0; set.len()]);
    }
    let number = |value: &Value| match is_twists {
        true => Some(integer(value)?.rem_euclid(set.orientations as i64) as usize),
        false => natural(value),
    };
    let list = entry[field].as_array().and_then(|list| list.iter().map(number).collect::<Option<Vec<_>>>());
    let least = if is_twists { "" } else { " from 0" };
    let wanted =
        || missing(&format!("`{field}` for {} as {} whole numbers{least}", set.name, set.len()), owner);
    list.filter(|list| list.len() == set.len()).ok_or_else(wanted)
}

/// The entries of an object that is keyed by the names of sets, each with its set's number.
pub(super) fn by_set<'a>(object: &'a Value, sets: &[Set], owner: &str) -> Result<Vec<(usize, &'a Value)>> {
    let entries = object.as_object().ok_or_else(|| missing("an entry for each orbit", owner))?;
    let numbered = |(name, entry): (&String, &'a Value)| match sets.iter().position(|set| set.name == *name) {
        Some(index) => Ok((index, entry)),
        None => Err(Error::input(format!("{owner} mentions {name}, which is not one of the `orbits`"))
            .with_help(format!("they are {}", sets.iter().map(|set| &set.name).join(" ")))),
    };
    // cubing.js and twips pass over an entry for an orbit that was taken out. Beside a missing one it is a slip.
    let is_whole = sets.iter().all(|set| entries.contains_key(&set.name));
    let is_spare =
        |name: &String| name == "$schema" || (is_whole && sets.iter().all(|set| set.name != *name));
    entries.iter().filter(|(name, _)| !is_spare(name)).map(numbered).collect()
}

/// The pieces of each set. Those of a set that is left out are solved.
pub(super) fn pieces(pattern: &Value, sets: &[Set], owner: &str) -> Result<Vec<Vec<Piece>>> {
    let mut all = sets.iter().map(|set| set.solved.clone()).collect_vec();
    for (index, entry) in by_set(pattern, sets, owner)? {
        let set = &sets[index];
        let [labels, twists, moduli] =
            ["pieces", "orientation", "orientationMod"].map(|field| numbers(entry, field, set, owner));
        for (slot, (label, twist, modulus)) in itertools::izip!(labels?, twists?, moduli?).enumerate() {
            let modulus = if modulus == 0 { set.orientations } else { modulus };
            if !set.orientations.is_multiple_of(modulus) {
                let (name, orientations) = (&set.name, set.orientations);
                return Err(Error::input(format!(
                    "an `orientationMod` of {name} must be 0 or divide {orientations}"
                )));
            }
            all[index][slot] = Piece { label, twist, modulus };
        }
    }
    Ok(all)
}

pub(in crate::puzzle) fn resembles(text: &str) -> bool {
    text.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
}

/// A pattern of one puzzle.
struct Pattern<'a> {
    puzzle: &'a Puzzle,
    pieces: Vec<Vec<Piece>>,
}

impl<'a> Pattern<'a> {
    fn read(puzzle: &'a Puzzle, text: &str) -> Result<Pattern<'a>> {
        let (json, sets) = (parse(text)?, &puzzle.body().sets);
        if sets.is_empty() {
            return Err(Error::input(format!(
                "a KPattern goes with an imported puzzle, and {puzzle} is not one"
            ))
            .with_help("give the KPuzzle file that the pattern was written for as the puzzle"));
        }
        if json["orbits"].is_array() {
            return Err(Error::input("this is a KPuzzle, which defines a puzzle, and not a KPattern"));
        }
        // cubing.js saves a pattern under this name when it saves the whole object.
        let pattern = Some(&json["patternData"]).filter(|data| data.is_object()).unwrap_or(&json);
        Ok(Pattern { puzzle, pieces: pieces(pattern, sets, "the pattern")? })
    }

    fn sets(&self) -> impl Iterator<Item = (&Set, &Vec<Piece>)> {
        self.puzzle.body().sets.iter().zip(&self.pieces)
    }

    /// Whether it has other labels than the puzzle does.
    fn is_relabelled(&self) -> bool {
        let labels = |pieces: &[Piece]| pieces.iter().map(|piece| piece.label).sorted().collect_vec();
        self.sets().any(|(set, pieces)| labels(&set.solved) != labels(pieces))
    }

    /// The name of the colour on each point.
    fn names(&self) -> impl Iterator<Item = String> {
        self.sets().flat_map(|(set, pieces)| pieces.iter().flat_map(|&piece| set.colours(piece)))
    }

    /// The state, given that it has the puzzle's own labels.
    fn painted(&self) -> State {
        let (mut colours, mut painter) = (self.puzzle.rules().home.to_vec(), Painter::new(self.puzzle));
        for (set, pieces) in self.sets() {
            pieces
                .iter()
                .enumerate()
                .for_each(|(slot, &piece)| _ = painter.paint(&mut colours, (set, slot), piece, false));
        }
        self.puzzle.masked_state(colours, painter.wildcards)
    }
}

pub(in crate::puzzle) fn read_state(puzzle: &Puzzle, text: &str) -> Result<State> {
    let (pattern, rules) = (Pattern::read(puzzle, text)?, puzzle.rules());
    if !pattern.is_relabelled() {
        return Ok(pattern.painted());
    }
    let colours = pattern.names().map(|name| rules.wildcards.relabelling.get(&name).copied()).collect_vec();
    let differs = |set: &&Set| {
        let points = set.first_point..set.point(set.len(), 0);
        colours[points.clone()].iter().flatten().counts() != rules.goal[points].iter().counts()
    };
    match puzzle.body().sets.iter().find(differs) {
        None => Ok(puzzle.state_of(colours.into_iter().flatten().collect())),
        Some(set) => Err(Error::input(format!("the pattern's {} are not the pieces of the goal", set.name))
            .with_help("a pattern that gives the pieces new labels needs a goal with the same labels")),
    }
}

pub(in crate::puzzle) fn read_goal(puzzle: &Puzzle, text: &str) -> Result<State> {
    let (pattern, rules) = (Pattern::read(puzzle, text)?, puzzle.rules());
    if !pattern.is_relabelled() {
        return Ok(pattern.painted());
    }
    let mut wildcards = rules.wildcards.clone();
    let homes = pattern.names().zip(rules.home.iter().copied()).into_group_map().into_iter().sorted();
    let relabelling: FxHashMap<String, u32> =
        homes.map(|(name, members)| (name, wildcards.any_of(members))).collect();
    let colours = pattern.names().map(|name| relabelling[&name]).collect();
    wildcards.relabelling = Arc::new(relabelling);
    Ok(puzzle.masked_state(colours, wildcards))
}
