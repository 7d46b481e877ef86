//! The arguments of the puzzle built-ins: move sequences and states.

use itertools::Itertools;

use super::text::text_of;
use crate::logic::print::{self, Style};
use crate::logic::{Engine, Fault, Res, Term, View};
use crate::puzzle::{LooseWord, MoveSequence, Puzzle, ReadAs, State};

/// A move sequence, given as a string or as a list of moves.
pub(crate) fn word_text(engine: &mut Engine, term: &Term) -> Res<String> {
    moves_joined(engine, term, " ")
}

/// The same for a list of generators, whose items must stay apart.
pub(crate) fn generators_text(engine: &mut Engine, term: &Term) -> Res<String> {
    moves_joined(engine, term, ", ")
}

fn moves_joined(engine: &mut Engine, term: &Term, between: &str) -> Res<String> {
    match engine.evaluate_if_possible(term)? {
        list if list.is_list_cell() => Ok(list
            .items()?
            .iter()
            .map(text_of)
            .collect::<Res<Vec<_>>>()?
            .iter()
            .filter(|part| !part.is_empty())
            .join(between)),
        other => engine
            .text(&other)
            .map_err(|fault| fault.with_help("a move sequence goes in double quotes, like \"R U R'\"")),
    }
}

pub(crate) fn word(engine: &mut Engine, puzzle: &Puzzle, term: &Term) -> Res<MoveSequence> {
    let word = puzzle.sequence(&word_text(engine, term)?)?;
    engine.output.tell(word.notes());
    Ok(word)
}

pub(crate) fn loose_word(engine: &mut Engine, term: &Term) -> Res<LooseWord> {
    let mut notes = Vec::new();
    let word = LooseWord::read(&word_text(engine, term)?, &mut notes)?;
    engine.output.tell(&notes);
    Ok(word)
}

/// The text, or if it names a KPattern file, what that holds.
fn text_or_pattern_file(engine: &Engine, value: &Term) -> Res<String> {
    let text = text_of(value)?;
    Ok(if text.ends_with(".json") {
        engine.output.host.read_file(&engine.resolve_path(&text))?
    } else {
        text
    })
}

/// The goal that the second argument describes, of the puzzle that is the first.
pub(crate) fn goal_text(engine: &mut Engine, args: &[Term]) -> Res<String> {
    let (puzzle, value) = (engine.puzzle(&args[0])?, engine.evaluate_if_possible(&args[1])?);
    if matches!(value.view(), View::Text(_) | View::Atom(_)) && !value.is_nil() {
        let text = text_or_pattern_file(engine, &value)?;
        // Only a goal can be a name, or give the pieces new labels.
        if text.contains(['?', '{'])
            || puzzle.named_goal(&text).is_some()
            || puzzle.state(&text, ReadAs::Either).is_err()
        {
            return Ok(text);
        }
    }
    Ok(state(engine, args)?.to_string())
}

/// The state that the second argument describes, of the puzzle that is the first.
pub(crate) fn state(engine: &mut Engine, args: &[Term]) -> Res<State> {
    let puzzle = engine.puzzle(&args[0])?;
    let value = engine.evaluate_if_possible(&args[1])?;
    let is_cubie = |item: &Term| item.functor().is_some_and(|(name, _)| name.as_str() == "cubie");
    let items = if value.is_list_cell() { value.items()? } else { Vec::new() };
    let state = match value.view() {
        View::Text(_) | View::Atom(_) if !value.is_nil() => {
            puzzle.state(&text_or_pattern_file(engine, &value)?, ReadAs::Either)?
        }
        _ if items.iter().any(|item| item.as_text().is_some()) => puzzle
            .state(&items.iter().map(text_of).collect::<Res<Vec<_>>>()?.iter().join("\n"), ReadAs::Either)?,
        _ if items.iter().any(is_cubie)
            || (!items.is_empty() && (puzzle.board().is_some() || puzzle.tray().is_some())) =>
        {
            puzzle.state(&print::text(&value, Style::Plain, &engine.control)?, ReadAs::State)?
        }
        _ if puzzle.tray().is_some() => {
            return Err(
                Fault::expected("state", &value).with_help("write the rows of tiles, like \"1 2/0 3\"")
            );
        }
        _ => puzzle
            .permuted(&*engine.perm(&value)?)
            .map_err(|error| error.with_help("a move sequence goes in double quotes, like \"R U\""))?,
    };
    engine.output.tell(state.notes());
    Ok(state)
}
