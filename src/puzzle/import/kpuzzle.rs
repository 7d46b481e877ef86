//! The KPuzzle JSON of cubing.js.

use serde_json::Value;

use super::{Definition, Piece, Set};
use crate::error::{Error, Result};
use crate::perm::Perm;

fn missing(what: &str, owner: &str) -> Error {
    Error::input(format!("{owner} needs {what}"))
}

fn natural(value: &Value) -> Option<usize> {
    value
        .as_f64()
        .filter(|number| number.fract() == 0.0 && (0.0..=u32::MAX.into()).contains(number))
        .map(|number| number as usize)
}

/// One number for each piece of the set; zeros if the field may be left out, and is.
fn numbers(entry: &Value, field: &str, is_optional: bool, set: &Set, owner: &str) -> Result<Vec<usize>> {
    if is_optional && entry[field].is_null() {
        return Ok(vec![0; set.pieces]);
    }
    let list = entry[field].as_array().and_then(|list| list.iter().map(natural).collect::<Option<Vec<_>>>());
    let wanted =
        || missing(&format!("`{field}` for {} as {} whole numbers from 0", set.name, set.pieces), owner);
    list.filter(|list| list.len() == set.pieces).ok_or_else(wanted)
}

/// The entries of an object that is keyed by the names of sets, each with its set's number.
fn by_set<'a>(object: &'a Value, sets: &[Set], owner: &str) -> Result<Vec<(usize, &'a Value)>> {
    let entries = object.as_object().ok_or_else(|| missing("an entry for each orbit", owner))?;
    let numbered = |(name, entry): (&String, &'a Value)| match sets.iter().position(|set| set.name == *name) {
        Some(index) => Ok((index, entry)),
        None => Err(Error::input(format!("{owner} mentions {name}, which is not one of the `orbits`"))),
    };
    entries.iter().map(numbered).collect()
}

pub(super) fn read(text: &str) -> Result<Definition> {
    let json: Value =
        serde_json::from_str(text).map_err(|error| Error::input(format!("this is not JSON: {error}")))?;
    let mut definition = Definition::default();
    for orbit in json["orbits"].as_array().ok_or_else(|| missing("a list of `orbits`", "a KPuzzle"))? {
        let (Some(name), Some(pieces), Some(orientations)) =
            (orbit["orbitName"].as_str(), natural(&orbit["numPieces"]), natural(&orbit["numOrientations"]))
        else {
            return Err(missing(
                "an `orbitName`, and whole numbers for `numPieces` and `numOrientations`",
                "each orbit",
            ));
        };
        definition.add_set(name, pieces, orientations)?;
    }
    let owner = "`defaultPattern`";
    for (index, entry) in by_set(&json["defaultPattern"], &definition.sets, owner)? {
        let set = &definition.sets[index];
        let (labels, twists) =
            (numbers(entry, "pieces", false, set, owner)?, numbers(entry, "orientation", true, set, owner)?);
        for (slot, modulus) in numbers(entry, "orientationMod", true, set, owner)?.into_iter().enumerate() {
            let modulus = if modulus == 0 { set.orientations } else { modulus };
            if !set.orientations.is_multiple_of(modulus) {
                return Err(Error::input(format!(
                    "an `orientationMod` of {} must be 0 or divide {}",
                    set.name, set.orientations
                )));
            }
            definition.solved[index][slot] = Piece { label: labels[slot], twist: twists[slot], modulus };
        }
    }
    for (name, entries) in json["moves"].as_object().ok_or_else(|| missing("`moves`", "a KPuzzle"))? {
        let (owner, mut pairs) = (format!("the move {name}"), Vec::new());
        for (index, entry) in by_set(entries, &definition.sets, &owner)? {
            let set = &definition.sets[index];
            let (sources, twists) = (
                numbers(entry, "permutation", false, set, &owner)?,
                numbers(entry, "orientationDelta", true, set, &owner)?,
            );
            pairs.extend(set.pairs(&sources, &twists).map_err(|error| error.within(&owner))?);
        }
        definition.moves.push((name.clone(), Perm::from_pairs(pairs)?));
    }
    for (name, moves) in json["derivedMoves"].as_object().into_iter().flatten() {
        let moves = moves
            .as_str()
            .ok_or_else(|| missing("a string of moves", &format!("the derived move {name}")))?;
        definition.derived.push((name.clone(), moves.to_owned(), false));
    }
    Ok(definition)
}
