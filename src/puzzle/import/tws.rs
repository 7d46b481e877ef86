//! The definition files of twsearch and ksolve+, which share most of their keywords.

use itertools::Itertools;

use super::definition::{Definition, Role, role_of};
use super::lines::{Chunk, Entry, Lines, fault, first_word, number, set_named};
use super::sets::{Piece, Set};
use crate::error::{Error, Place, Result, Source};
use crate::perm::{Perm, Point};
use crate::text::{did_you_mean, excerpt};

const KEYWORDS: [&str; 15] = [
    "Name",
    "Set",
    "Solved",
    "StartState",
    "Move",
    "MoveTransformation",
    "MoveAlias",
    "MoveSequence",
    "Illegal",
    "Ignore",
    "Block",
    "ForbiddenPairs",
    "ForbiddenGroups",
    "ParallelMoves",
    "Multiplicators",
];

pub(super) fn resembles(text: &str) -> bool {
    matches!(first_word(text), "Name" | "Set") && text.lines().any(|line| line.trim() == "End")
}

fn known(entries: &[Entry], owner: &str, place: &Place) -> Result<Vec<usize>> {
    let values = entries.iter().map(|entry| entry.value.filter(|_| !entry.is_ignored)).collect::<Option<_>>();
    values.map_or_else(|| fault(format!("`?` belongs in scrambles, not in {owner}"), place), Ok)
}

fn solved_pieces(chunk: &Chunk, set: &Set) -> Result<Vec<Piece>> {
    let piece = |(label, twist): (usize, &Entry)| Piece {
        label,
        twist: twist.value.unwrap_or(0),
        modulus: if twist.is_ignored { 1 } else { set.orientations },
    };
    Ok(known(&chunk.pieces, "the solved pieces", &chunk.place)?
        .into_iter()
        .zip(&chunk.twists)
        .map(piece)
        .collect())
}

/// The colours of the pieces that `labels` name, counting from 1.
fn colours_of(set: &Set, labels: &[&str], line: &Place) -> Result<Vec<String>> {
    let colours = |word: &&str| match set
        .labelled(number(word, 1, line)?)
        .flat_map(|piece| set.colours(piece))
        .collect_vec()
    {
        colours if colours.is_empty() => {
            fault(format!("the solved state of {} has no piece {word}", set.name), line)
        }
        colours => Ok(colours),
    };
    Ok(labels.iter().map(colours).collect::<Result<Vec<_>>>()?.into_iter().flatten().unique().collect())
}

impl Definition {
    fn add_move(&mut self, name: &str, chunks: &[Chunk], twists_by_source: bool) -> Result<()> {
        let mut pairs = Vec::new();
        for Chunk { set, pieces, twists, place } in chunks {
            let (set, sources, twists) =
                (&self.imported.sets[*set], known(pieces, "moves", place)?, known(twists, "moves", place)?);
            let twist_at = |slot: usize| {
                twists.get(if twists_by_source { sources[slot] } else { slot }).copied().unwrap_or(0)
            };
            pairs.extend(
                set.pairs(&sources, &(0..set.len()).map(twist_at).collect_vec())
                    .map_err(|error| error.at(place.clone()))?,
            );
            let pivots = twists.iter().positions(|&twist| set.orientations == 1 && twist > 0);
            self.imported.pivots.extend(pivots.map(|slot| (name.to_owned(), set.point(slot, 0))));
        }
        self.moves.push((name.to_owned(), Perm::from_pairs(pairs)?, role_of(name, Role::Generator)));
        Ok(())
    }

    fn add_illegal(&mut self, [set, slot]: [&str; 2], labels: &[&str], line: &Place) -> Result<()> {
        let (set, slot) =
            (&self.imported.sets[set_named(&self.imported.sets, set, line)?], number(slot, 1, line)?);
        if slot >= set.len() {
            return fault(format!("the slots of {} are from 1 to {}", set.name, set.len()), line);
        }
        let point = Point::from(set.point(slot, 0) as u64);
        self.illegal.extend(colours_of(set, labels, line)?.into_iter().map(|colour| (point, colour)));
        Ok(())
    }

    /// The lines are the name of a set, some of its pieces, the name of another, and so on.
    fn add_block(&mut self, lines: &[Place]) -> Result<()> {
        let (sets, mut block) = (&self.imported.sets, Vec::new());
        for pair in lines.chunks(2) {
            let set = &sets[set_named(sets, pair[0].text().trim(), &pair[0])?];
            let Some(row) = pair.get(1) else {
                return fault(format!("a line of pieces must follow {}", set.name), &pair[0]);
            };
            block.extend(colours_of(set, &row.text().split_whitespace().collect_vec(), row)?);
        }
        self.blocks.push(block);
        Ok(())
    }

    fn forbid(&mut self, lines: &[Place], are_groups: bool) -> Result<()> {
        for line in lines {
            let names = line.text().split_whitespace().map(str::to_owned).collect_vec();
            let pairs = match &names[..] {
                _ if are_groups => {
                    names.iter().cloned().cartesian_product(names.clone()).map(<[_; 2]>::from).collect()
                }
                [first, second] => vec![[first.clone(), second.clone()]],
                _ => return fault("a forbidden pair is two moves on a line", line),
            };
            self.imported.forbidden_pairs.extend(pairs);
        }
        Ok(())
    }
}

pub(super) fn read(name: &str, text: &str) -> Result<Definition> {
    let (mut lines, mut definition) = (Lines::new(&Source::new(Some(name), text)), Definition::default());
    while let Some(line) = lines.0.next() {
        let sets = &mut definition.imported.sets;
        match line.text().split_whitespace().collect_vec()[..] {
            ["Name", ..] => {}
            ["Set", name, pieces, orientations] => {
                definition
                    .add_set(name, number(pieces, 0, &line)?, number(orientations, 0, &line)?)
                    .map_err(|error| error.at(line.clone()))?;
            }
            [keyword @ ("Solved" | "StartState")] => {
                for chunk in lines.block(&line, sets, usize::from(keyword == "Solved"))? {
                    sets[chunk.set].solved = solved_pieces(&chunk, &sets[chunk.set])?;
                }
            }
            [keyword @ ("Move" | "MoveTransformation"), name] => {
                let chunks = lines.block(&line, sets, usize::from(keyword == "Move"))?;
                definition.add_move(name, &chunks, keyword == "Move")?;
            }
            ["MoveAlias", name, old] => {
                definition.sequences.push((name.to_owned(), old.to_owned(), role_of(name, Role::Alias)))
            }
            ["MoveSequence", name, ref moves @ ..] => {
                definition.sequences.push((name.to_owned(), moves.join(" "), role_of(name, Role::Generator)));
            }
            ["Illegal", set, slot, ref labels @ ..] => definition.add_illegal([set, slot], labels, &line)?,
            ["Block"] => definition.add_block(&lines.until_end(&line)?)?,
            [keyword @ ("ForbiddenPairs" | "ForbiddenGroups")] => {
                definition.forbid(&lines.until_end(&line)?, keyword == "ForbiddenGroups")?;
            }
            // This only lets a scramble ignore those pieces, and here a scramble may ignore any.
            ["Ignore"] => drop(lines.block(&line, sets, 0)?),
            // ksolve+ passes over these too, since it works out powers and parallel moves for itself.
            ["ParallelMoves" | "Multiplicators"] => drop(lines.until_end(&line)?),
            [keyword, ..] if KEYWORDS.contains(&keyword) => {
                return fault(format!("`{keyword}` has the wrong number of words after it"), &line);
            }
            [keyword, ..] if super::scramble_file::is_keyword(keyword) => {
                return fault(
                    format!("`{keyword}` belongs in a scramble file, and not in a puzzle's definition"),
                    &line,
                );
            }
            ref words => {
                let error =
                    Error::input(format!("`{}` is not a keyword of the .tws format", excerpt(words[0])));
                return Err(error.with_help_if(did_you_mean(words[0], KEYWORDS)).at(line.clone()));
            }
        }
    }
    Ok(definition)
}
