//! Sliding puzzles: their moves, and their states as rows of numbers.

use itertools::Itertools;

use super::named_moves::NamedMoves;
use crate::control::Control;
use crate::error::{Error, Note, Result};
use crate::puzzle::states::masks::Wildcards;
use crate::puzzle::{Body, Layout, Puzzle, Rules};
use crate::search::Turn;
use crate::search::sliding::{BLANK, Tray};
use crate::text::{counted, excerpt};

const MOST_CELLS: usize = 1_000_000;

/// The most moves that the repeats of a sequence may come to.
const LONGEST: usize = 20_000_000;

impl Puzzle {
    /// Numbered tiles in so many rows and columns, solved when they are in order with the blank last.
    pub(crate) fn sliding(rows: usize, columns: usize, control: &Control) -> Result<Puzzle> {
        let cells = rows.saturating_mul(columns);
        if cells < 2 {
            return Err(Error::input("a sliding puzzle needs at least two cells"));
        }
        if cells > MOST_CELLS {
            return Err(Error::limit(format!("a sliding puzzle may have at most {MOST_CELLS} cells")));
        }
        control.reserve(64 * cells, "the puzzle")?;
        let mut named_moves = NamedMoves::default();
        ["U", "D", "L", "R"].into_iter().for_each(|name| named_moves.push::<[usize; 0]>(name, []));
        let all_generators = (0..Tray::MOVES).map(|by| Turn::new(by, 1)).collect();
        let body = Body {
            degree: cells,
            layout: Layout::Tray(Tray { rows, columns }),
            all_generators,
            ..Body::default()
        };
        let (home, names) =
            ((1..cells as u32).chain([BLANK]).collect(), (0..cells).map(|tile| tile.to_string()).collect());
        Ok(Puzzle::new(Rules::new(format!("sliding({rows}, {columns})"), body, named_moves, home, names)))
    }

    pub(crate) fn tray(&self) -> Option<Tray> {
        match self.body().layout {
            Layout::Tray(tray) => Some(tray),
            _ => None,
        }
    }
}

pub(in crate::puzzle) fn inverse(turn: Turn) -> Turn {
    Turn::new(Tray::inverse(turn.index as usize), 1)
}

/// The moves one step at a time: `R2` is `R R`, and `R'` is `L`. They may be in either case.
pub(in crate::puzzle) fn read_moves(
    names: &NamedMoves,
    text: &str,
    notes: &mut Vec<Note>,
) -> Result<Vec<Turn>> {
    let capitals: String =
        text.chars().map(|c| if "udlr".contains(c) { c.to_ascii_uppercase() } else { c }).collect();
    let word = names.read(text, notes).or_else(|error| names.read(&capitals, notes).map_err(|_| error))?;
    if word.iter().map(|turn| turn.power.unsigned_abs() as usize).sum::<usize>() > LONGEST {
        return Err(Error::limit(format!("the sequence has more than {LONGEST} moves")));
    }
    let steps = |turn: Turn| {
        let step = if turn.power < 0 { inverse(turn) } else { Turn { power: 1, ..turn } };
        std::iter::repeat_n(step, turn.power.unsigned_abs() as usize)
    };
    Ok(word.into_iter().flat_map(steps).collect())
}

pub(in crate::puzzle) fn simplified(word: &[Turn]) -> Vec<Turn> {
    let mut shorter = Vec::new();
    for &turn in word {
        if shorter.pop_if(|last| *last == inverse(turn)).is_none() {
            shorter.push(turn);
        }
    }
    shorter
}

pub(in crate::puzzle) fn resembles_state(text: &str) -> bool {
    !text.contains(|c: char| "UDLRudlr".contains(c))
        && text.contains(|c: char| c.is_ascii_digit() || c == '?')
}

pub(in crate::puzzle) fn read_state(tray: Tray, text: &str, wildcards: &mut Wildcards) -> Result<Vec<u32>> {
    let cells = tray.cells();
    let words_of = |line: &'_ str| {
        let words = line
            .split(|c: char| c.is_whitespace() || ",[(){}|\"'".contains(c))
            .filter(|word| !word.is_empty());
        // Where every tile has one digit, they may stand together.
        let apart = |word: &str| {
            if cells <= 10 && word != "10" {
                word.chars().map(String::from).collect()
            } else {
                vec![word.to_owned()]
            }
        };
        words.flat_map(apart).collect_vec()
    };
    // A spreadsheet may put semicolons between the cells of its lines.
    let has_lines = text.lines().filter(|line| line.trim().trim_end_matches(';').contains(';')).count() > 1;
    let text = if has_lines { &text.replace(';', " ") } else { text };
    let rows = text.split(['\n', '/', ';', ']']).map(words_of).filter(|row| !row.is_empty()).collect_vec();
    if let Some(at) = rows.iter().position(|row| row.len() != tray.columns).filter(|_| rows.len() > 1) {
        let tiles = counted(rows[at].len(), "tile");
        return Err(Error::input(format!(
            "row {} has {tiles}, but the tray has {} columns",
            at + 1,
            tray.columns
        ))
        .with_help("write 0 for the blank"));
    }
    let words = rows.concat();
    if words.len() != cells {
        let tiles = counted(words.len(), "tile");
        return Err(Error::input(format!("the state has {tiles}, but the tray has {cells} cells"))
            .with_help("write 0 for the blank"));
    }
    let has_zero = words.iter().any(|word| word.parse() == Ok(0usize));
    let tile = |word: &String| match (word.as_str(), word.parse::<usize>()) {
        ("?", _) => Ok(wildcards.anything()),
        ("_" | "__" | "." | "-" | "--" | "*" | "x" | "X" | "b" | "B" | "#" | "□", _) => Ok(BLANK),
        (_, Ok(number)) if number < cells || (number == cells && !has_zero) => Ok((number % cells) as u32),
        _ => Err(Error::input(format!("`{}` is not a tile", excerpt(word)))
            .with_help(format!("the tiles are 1 to {}, and 0 is the blank", cells - 1))),
    };
    let tiles: Vec<u32> = words.iter().map(tile).collect::<Result<_>>()?;
    match tiles.iter().filter(|&&tile| (tile as usize) < cells).duplicates().next() {
        Some(&BLANK) => Err(Error::input("the state has more than one blank")),
        Some(tile) => Err(Error::input(format!("the tile {tile} appears twice"))),
        None => Ok(tiles),
    }
}

/// Rows of tiles, with `between` between them. Each is padded to `width`.
pub(in crate::puzzle) fn write_state(tray: Tray, tiles: &[u32], between: &str, width: usize) -> String {
    let name = |&tile: &u32| {
        if (tile as usize) < tray.cells() { format!("{tile:width$}") } else { format!("{:>width$}", "?") }
    };
    tiles.chunks(tray.columns).map(|row| row.iter().map(name).join(" ")).join(between)
}
