//! The scramble files of twsearch and ksolve+: blocks that each give a state, and settings for solving them.

use std::hash::BuildHasher;

use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::lines::{Chunk, Entry, Lines, fault, first_word, number};
use super::sets::{Painter, Piece, Set};
use crate::control::Control;
use crate::error::{Error, Note, Place, Result, Setting, Source};
use crate::puzzle::solve::word_rules::{MoveLimit, Requests};
use crate::puzzle::states::colour_list;
use crate::puzzle::{Puzzle, State};
use crate::search::Metric;

/// The keywords of the blocks that run to a line `End`.
const BLOCKS: [&str; 5] = ["Scramble", "ScrambleState", "StartState", "ScrambleAlg", "RandomScramble"];
const SETTINGS: [&str; 5] = ["Slack", "MaxDepth", "QTM", "HTM", "MoveLimits"];

pub(super) fn is_keyword(word: &str) -> bool {
    BLOCKS.contains(&word) || SETTINGS.contains(&word)
}

pub(in crate::puzzle) fn starts_state(text: &str) -> bool {
    State::is_scramble_block(text) || first_word(text) == "CPOS"
}

impl State {
    /// Whether `text` starts with a block of a twsearch or ksolve+ scramble file: `Scramble`, `ScrambleState`,
    /// `StartState`, `ScrambleAlg` or `RandomScramble`. Such a block runs to a line `End`, and [`Puzzle::state`]
    /// reads it as one state.
    ///
    /// ```
    /// assert!(permlog::State::is_scramble_block("ScrambleAlg first\nR U\nEnd"));
    /// assert!(!permlog::State::is_scramble_block("R U"));
    /// ```
    pub fn is_scramble_block(text: &str) -> bool {
        BLOCKS.contains(&first_word(text))
    }

    /// Whether `text` starts with a setting of a ksolve+ scramble file: a line `Slack`, `MaxDepth`, `QTM` or `HTM`,
    /// or a block `MoveLimits`. [`Puzzle::state`] takes settings before a state, and its solutions keep to them
    /// unless the options say otherwise. A later one replaces an earlier.
    ///
    /// ```
    /// use permlog::{ReadAs, Session, State};
    ///
    /// assert!(State::is_scramble_setting("Slack 2"));
    /// assert_eq!(Session::new().puzzle("cube2")?.state("Slack 2\nR U", ReadAs::Either)?.slack(), Some(2));
    /// # Ok::<(), permlog::Error>(())
    /// ```
    pub fn is_scramble_setting(text: &str) -> bool {
        SETTINGS.contains(&first_word(text))
    }
}

/// The settings at the start of `text`, if there are any, and the rest of it.
pub(in crate::puzzle) fn read_settings<'a>(
    puzzle: &Puzzle,
    text: &'a str,
) -> Result<(Option<Requests>, &'a str)> {
    if !State::is_scramble_setting(text) || !text.contains('\n') {
        return Ok((None, text));
    }
    let (mut lines, mut requests) = (Lines::new(&Source::new(None, text)), Requests::default());
    while let Some(line) = lines.0.next_if(|line| State::is_scramble_setting(line.text())) {
        match line.text().split_whitespace().collect_vec()[..] {
            ["Slack", moves] => requests.slack = Some(number(moves, 0, &line)?),
            ["MaxDepth", moves] => requests.max_depth = Some(number(moves, 0, &line)?),
            ["QTM"] => requests.metric = Some(Metric::QuarterTurn),
            ["HTM"] => requests.metric = Some(Metric::HalfTurn),
            ["MoveLimits"] => {
                requests.limits = lines
                    .until_end(&line)?
                    .iter()
                    .map(|row| move_limit(puzzle, row))
                    .collect::<Result<_>>()?;
            }
            ref words => {
                return fault(format!("`{}` has the wrong number of words after it", words[0]), &line);
            }
        }
    }
    let rest = lines.0.next().ok_or_else(|| Error::input("no scramble follows the settings"))?;
    Ok((Some(requests), &text[rest.span.start..]))
}

/// A line like `F2 1`, or `F* 2` for all the powers of a move together.
fn move_limit(puzzle: &Puzzle, line: &Place) -> Result<MoveLimit> {
    let wrong = || fault("a limit is a move and a number, like `F2 1` or `F* 2`", line);
    let [name, most] = line.text().split_whitespace().collect_vec()[..] else { return wrong() };
    let word = puzzle.read_moves(name.trim_end_matches('*'), &mut Vec::new())?;
    let [turn] = puzzle.named_moves().power_of(&word, 1)[..] else { return wrong() };
    Ok(MoveLimit { turn, has_powers: name.ends_with('*'), most: number(most, 0, line)? })
}

/// The state of one block, or of one line in twsearch's compact form.
pub(in crate::puzzle) fn read_state(puzzle: &Puzzle, text: &str) -> Result<State> {
    let (mut lines, sets) = (Lines::new(&Source::new(None, text)), &puzzle.body().sets);
    let Some(start) = lines.0.next() else { return Ok(puzzle.solved()) };
    let state = match first_word(start.text()) {
        "ScrambleAlg" => {
            puzzle.solved().after(&lines.until_end(&start)?.iter().map(Place::text).join(" "))?
        }
        "RandomScramble" => lines.until_end(&start).and_then(|_| random_state(puzzle, start.text()))?,
        keyword if sets.is_empty() => {
            return fault(
                format!("`{keyword}` lists the sets of an imported puzzle, and {puzzle} has none"),
                &start,
            );
        }
        "CPOS" => state_of(puzzle, &compact_chunks(sets, &start)?)?,
        keyword => state_of(puzzle, &lines.block(&start, sets, usize::from(keyword == "Scramble"))?)?,
    };
    match lines.0.next() {
        Some(more) => Err(Error::input("more follows the first block")
            .with_advice("{} takes a file of several", &[Setting::Batch])
            .at(more)),
        None => Ok(state),
    }
}

/// The block's name is the seed, so that a file means the same each time.
fn random_state(puzzle: &Puzzle, name: &str) -> Result<State> {
    const MOVES: usize = 500;
    let control = Control::new().with_seed(FxBuildHasher.hash_one(name.trim()));
    let moves = puzzle.random_word(MOVES, None, &mut control.random(), &control)?;
    let mut state = puzzle.solved().turned(&moves.word);
    state.notes.push(Note::new(format!("the random state is {state}")));
    Ok(state)
}

/// Each slot is its piece times the orientations, plus its twist, in one or two digits of base 62.
fn compact_chunks(sets: &[Set], line: &Place) -> Result<Vec<Chunk>> {
    let value = |digit: u8| (b'0'..=b'9').chain(b'A'..=b'Z').chain(b'a'..=b'z').position(|own| own == digit);
    let mut digits = line.text().split_whitespace().skip(1).flat_map(str::bytes).map(value);
    let chunk = |(index, set): (usize, &Set)| {
        let width = if set.len() * set.orientations <= 62 { 1 } else { 2 };
        let slot = |_| (0..width).try_fold(0, |value, _| Some(62 * value + digits.next()??));
        let values = (0..set.len()).map(slot).collect::<Option<Vec<usize>>>()?;
        let entry = |value: usize| Entry { value: Some(value), is_ignored: false };
        let (pieces, twists) = values
            .iter()
            .map(|value| (entry(value / set.orientations), entry(value % set.orientations)))
            .unzip();
        Some(Chunk { set: index, pieces, twists, place: line.clone() })
    };
    let chunks = sets.iter().enumerate().map(chunk).collect::<Option<Vec<_>>>();
    chunks
        .filter(|_| digits.next().is_none())
        .map_or_else(|| fault("this is not a compact position of the puzzle", line), Ok)
}

/// As in ksolve+, a `?` says that its slot may end with any piece, or any twist. A number after it is what stands
/// there now. As in twsearch, a set that is left out has its pieces at home, with twists of 0.
fn state_of(puzzle: &Puzzle, chunks: &[Chunk]) -> Result<State> {
    let (rules, mut painter) = (puzzle.rules(), Painter::new(puzzle));
    let (mut colours, mut goal) = (rules.home.to_vec(), rules.goal.to_vec());
    for (index, set) in puzzle.body().sets.iter().enumerate() {
        let chunk = chunks.iter().find(|chunk| chunk.set == index);
        for (slot, &home) in set.solved.iter().enumerate() {
            let Some(Chunk { pieces, twists, place, .. }) = chunk else {
                painter.paint(&mut colours, (set, slot), Piece { twist: 0, ..home }, false);
                continue;
            };
            let (label, twist) = (pieces[slot], twists[slot]);
            let piece = Piece {
                label: label.value.unwrap_or(0),
                twist: twist.value.unwrap_or(0),
                modulus: set.orientations,
            };
            // twsearch writes `?` beside a piece whose twist never counts, wherever that piece stands.
            let is_twistless =
                label.value.is_some_and(|label| set.labelled(label).any(|own| own.modulus == 1));
            let modulus = if twist.is_ignored && is_twistless { 1 } else { piece.modulus };
            if !painter.paint(&mut colours, (set, slot), Piece { modulus, ..piece }, label.value.is_none()) {
                let (name, slot) = (&set.name, slot + 1);
                return fault(
                    format!("the solved state of {name} has no piece like the one in slot {slot}"),
                    place,
                );
            }
            if label.is_ignored || (twist.is_ignored && !is_twistless) {
                let modulus = if twist.is_ignored { 1 } else { home.modulus };
                painter.paint(&mut goal, (set, slot), Piece { modulus, ..home }, label.is_ignored);
            }
        }
    }
    if !painter.wildcards.are_in(&colours) {
        colour_list::check_counts(&colours, &rules.home, &rules.colour_names)?;
    }
    Ok(match *goal == *rules.goal {
        true => puzzle.masked_state(colours, painter.wildcards),
        false => puzzle.aiming_at(puzzle.orientations(&goal), &painter.wildcards).state_of(colours),
    })
}
