//! States written as one letter a point, on a line or as an unfolded net.

use itertools::Itertools;

use super::masks::Wildcards;
use super::state::Notation;
use super::{colour_list, colour_scheme};
use crate::error::{Error, Result};
use crate::puzzle::{Layout, Net, Puzzle};
use crate::text::counted;

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;/|-_.:[]\"\u{200b}".contains(c)
}

fn letters(text: &str) -> impl Iterator<Item = char> + '_ {
    text.chars().filter(|&c| !is_separator(c))
}

/// What is written for each point: a letter, `?`, or letters in braces for any one of them.
fn stickers(text: &str) -> Vec<String> {
    let mut letters = letters(text);
    let sticker = || match letters.next()? {
        '{' => Some(letters.by_ref().take_while(|&c| c != '}').collect()),
        letter => Some(letter.to_string()),
    };
    std::iter::from_fn(sticker).collect()
}

fn is_mask(text: &str) -> bool {
    text.contains('?') || (text.contains('{') && !text.contains('^'))
}

pub(super) fn resembles(puzzle: &Puzzle, text: &str) -> bool {
    if is_mask(text) && letters(text).all(|c| c.is_alphabetic() || "?{}".contains(c)) && !text.contains("//")
    {
        return true;
    }
    if !letters(text).all(char::is_alphabetic) || text.contains(':') {
        return false;
    }
    let degree = puzzle.body().degree;
    let is_near = letters(text).count().abs_diff(degree) <= (degree / 12).min(2);
    let is_colour = |c: char| puzzle.rules().colour_names.iter().any(|name| name.starts_with(c));
    let is_plainly_colours =
        || letters(text).all(is_colour) && puzzle.read_moves(text, &mut Vec::new()).is_err();
    is_near || is_plainly_colours()
}

pub(super) fn read(puzzle: &Puzzle, text: &str, wildcards: &mut Wildcards) -> Result<(Vec<u32>, Notation)> {
    let (rules, degree) = (puzzle.rules(), puzzle.body().degree);
    if let Some(stranger) = letters(text).find(|&c| !c.is_alphabetic() && !"?{}".contains(c)) {
        return Err(Error::input(format!("`{}` is not a colour letter", stranger.escape_debug())));
    }
    let spelt =
        |sticker: String| sticker.chars().map(|letter| spelt_as_puzzle(puzzle, letter)).collect::<String>();
    let mut given = stickers(text).into_iter().map(spelt).collect_vec();
    if given.len() != degree {
        return Err(Error::input(format!(
            "the state has {}, but needs {degree}",
            counted(given.len(), "letter")
        )));
    }
    if let Layout::Net(net) = &puzzle.body().layout
        && is_laid_out_as(net, text)
    {
        let in_reading_order = given.clone();
        net.iter()
            .flatten()
            .flatten()
            .flatten()
            .zip(in_reading_order)
            .for_each(|(&point, letter)| given[point] = letter);
    }
    if is_mask(text) {
        return read_mask(puzzle, &given, wildcards);
    }
    let distinct = given.iter().unique().collect_vec();
    let is_own = distinct.iter().all(|letter| rules.colour_names.contains(letter));
    let names = if is_own || !rules.any_scheme {
        rules.colour_names.to_vec()
    } else {
        distinct.into_iter().cloned().collect()
    };
    if names.len() != rules.colour_names.len() {
        let counts = names
            .iter()
            .map(|name| format!("{} {name}", given.iter().filter(|letter| *letter == name).count()));
        let (counts, wanted) = (counts.collect_vec().join(", "), rules.colour_names.len());
        return Err(Error::input(format!(
            "the state has {} ({counts}), but needs {wanted}",
            counted(names.len(), "colour")
        )));
    }
    let number = |letter: &String| {
        let stranger = || {
            Error::input(format!("`{letter}` is not a colour of this puzzle, which has {}", names.join(" ")))
        };
        names.iter().position(|name| name == letter).map(|colour| colour as u32).ok_or_else(stranger)
    };
    let colours = given.iter().map(number).collect::<Result<Vec<_>>>()?;
    colour_list::check_counts(&colours, &rules.home, &names)?;
    if !rules.any_scheme {
        return Ok((colours, Notation::Usual));
    }
    let renaming = colour_scheme::infer(puzzle, &colours);
    let mut renamed = names.clone();
    renaming.iter().zip(names).for_each(|(&colour, name)| renamed[colour as usize] = name);
    Ok((colours.iter().map(|&colour| renaming[colour as usize]).collect(), Notation::Scheme(renamed.into())))
}

/// With so much hidden the pieces cannot tell the colour scheme. So it is the puzzle's own, or that of the centres.
fn read_mask(puzzle: &Puzzle, given: &[String], wildcards: &mut Wildcards) -> Result<(Vec<u32>, Notation)> {
    let (rules, mut notation) = (puzzle.rules(), Notation::Usual);
    let mut names = rules.colour_names.to_vec();
    let is_own = |letter: char| letter == '?' || rules.colour_names.contains(&letter.to_string());
    if rules.any_scheme && !given.iter().flat_map(|sticker| sticker.chars()).all(is_own) {
        let mut centres = names.clone();
        puzzle
            .slots()?
            .fixed
            .iter()
            .for_each(|&point| centres[rules.home[point] as usize] = given[point].clone());
        if centres.iter().all_unique()
            && centres.iter().all(|name| name.chars().exactly_one().is_ok_and(char::is_alphabetic))
        {
            (notation, names) = (Notation::Scheme(centres[..].into()), centres);
        }
    }
    let number = |letter: char| {
        let stranger = || {
            Error::input(format!("`{letter}` is not a colour of this puzzle, which has {}", names.join(" ")))
                .with_help("beside `?`, other letters are read only if every centre is given")
        };
        names
            .iter()
            .position(|name| name.starts_with(letter))
            .map(|colour| colour as u32)
            .ok_or_else(stranger)
    };
    let colour = |sticker: &String| match sticker.as_str() {
        "?" => Ok(wildcards.anything()),
        "" => Err(Error::input("`{}` names no colour")),
        letters => Ok(wildcards.any_of(letters.chars().map(number).collect::<Result<_>>()?)),
    };
    Ok((given.iter().map(colour).collect::<Result<_>>()?, notation))
}

/// The letter in the case that the puzzle's own colours have.
fn spelt_as_puzzle(puzzle: &Puzzle, letter: char) -> String {
    let names = &puzzle.rules().colour_names;
    match names.iter().any(|name| name.starts_with(letter)) {
        true => letter.to_string(),
        false if names[0].starts_with(char::is_uppercase) => letter.to_uppercase().collect(),
        false => letter.to_lowercase().collect(),
    }
}

fn is_laid_out_as(net: &Net<usize>, text: &str) -> bool {
    let line_lengths = text.lines().map(|line| stickers(line).len()).filter(|&length| length > 0);
    line_lengths.eq(net.iter().map(|row| row.iter().flatten().flatten().count()))
}

/// The letters in order, with a space after each face.
pub(super) fn write(puzzle: &Puzzle, colours: &[u32], names: &[String]) -> String {
    let face = match &puzzle.body().layout {
        Layout::Net(_) => colours.len() / puzzle.rules().colour_names.len(),
        _ => colours.len(),
    };
    colours
        .chunks(face.max(1))
        .map(|face| face.iter().map(|&colour| &names[colour as usize]).join(""))
        .join(" ")
}

pub(super) fn draw(net: &Net<usize>, colours: &[u32], names: &[String]) -> String {
    let width = net.iter().flatten().map(Vec::len).max().unwrap_or(0);
    // Where a name has several letters, each gets a column of its own.
    let longest = colours.iter().map(|&colour| names[colour as usize].chars().count()).max().unwrap_or(1);
    let column = if longest > 1 { longest + 1 } else { 1 };
    let face = |points: &Vec<Option<usize>>| {
        let name =
            |at: usize| points.get(at).copied().flatten().map_or("", |point| &names[colours[point] as usize]);
        (0..width).map(|at| format!("{:column$}", name(at))).join("")
    };
    net.iter().map(|row| row.iter().map(face).join(" ").trim_end().to_owned()).join("\n")
}
