//! The KPuzzle JSON of cubing.js and twips.

use super::definition::{Definition, Role, role_of};
use super::kpattern::{by_set, missing, natural, numbers, parse, pieces};
use crate::error::{Error, Result};
use crate::perm::Perm;

/// cubing.js also names a rotation after a lower-case move, as the pyraminx's `rv`.
fn role(name: &str, otherwise: Role) -> Role {
    match name.strip_suffix('v') {
        Some(grip) if grip.len() == 1 => role_of(&format!("{}v", grip.to_uppercase()), otherwise),
        _ => role_of(name, otherwise),
    }
}

pub(super) fn read(text: &str) -> Result<Definition> {
    let (json, mut definition) = (parse(text)?, Definition::default());
    if json.as_object().is_some_and(|fields| fields.values().any(|field| field["pieces"].is_array()))
        && json["orbits"].is_null()
    {
        return Err(Error::input("this is a KPattern, which is a state or a goal, and not a KPuzzle")
            .with_help("the puzzle is the file with `orbits` and `moves`"));
    }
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
    let sets = &mut definition.imported.sets;
    let solved = pieces(&json["defaultPattern"], sets, "`defaultPattern`")?;
    sets.iter_mut().zip(solved).for_each(|(set, solved)| set.solved = solved);
    let moves = json["moves"].as_object().ok_or_else(|| missing("`moves`", "a KPuzzle"))?;
    // Where a name is in both lists, cubing.js and twips take the move.
    for (name, sequence) in
        json["derivedMoves"].as_object().into_iter().flatten().filter(|(name, _)| !moves.contains_key(*name))
    {
        let sequence = sequence
            .as_str()
            .ok_or_else(|| missing("a string of moves", &format!("the derived move {name}")))?;
        definition.sequences.push((name.clone(), sequence.to_owned(), role(name, Role::Derived)));
    }
    for (name, entries) in moves {
        let (owner, mut pairs) = (format!("the move {name}"), Vec::new());
        for (index, entry) in by_set(entries, sets, &owner)? {
            let [sources, twists] =
                ["permutation", "orientationDelta"].map(|field| numbers(entry, field, &sets[index], &owner));
            pairs.extend(sets[index].pairs(&sources?, &twists?).map_err(|error| error.within(&owner))?);
        }
        // twips cannot name a move `y2`, so it gives that rotation another name and derives `y2` from it.
        let is_renamed = definition
            .sequences
            .iter()
            .any(|(_, sequence, role)| sequence == name && *role == Role::Rotation);
        let role = if is_renamed { Role::Rotation } else { role(name, Role::Generator) };
        definition.moves.push((name.clone(), Perm::from_pairs(pairs)?, role));
    }
    Ok(definition)
}
