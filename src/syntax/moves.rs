//! Move sequences: plain moves, repeats, commutators and conjugates, expanded to a flat list.

use pest::Parser;
use pest::iterators::{Pair, Pairs};

use super::{check_brackets, with_stack_for};
use crate::error::{Error, Note, Place, Result, Source};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/moves.pest"]
struct Grammar;

/// The most moves that a sequence may expand to.
const LONGEST: usize = 20_000_000;

pub(crate) const PRIMES: [char; 11] = ['‵', 'ʹ', '‛', '＇', '\'', '’', '′', '‘', '`', '´', 'ʼ'];

/// The names that moves can have.
pub(crate) trait Names {
    /// The number and length of the longest name that `text` starts with.
    fn longest_prefix(&mut self, text: &str) -> Option<(u32, usize)>;

    /// A hint for a word that is not a move.
    fn hint(&self, word: &str) -> Option<String>;
}

/// A named move and its power.
pub(crate) type Move = (u32, i32);

/// The moves of `text`, with any notes on how it was read added to `notes`.
pub(crate) fn parse(text: &str, names: &mut dyn Names, notes: &mut Vec<Note>) -> Result<Vec<Move>> {
    let known = notes.len();
    parse_plain(text, names, notes).or_else(|error| {
        notes.truncate(known);
        let plain =
            (error.kind() == crate::error::ErrorKind::Input).then(|| super::typeset::moves(text)).flatten();
        parse_plain(&plain.ok_or(error)?, names, notes)
    })
}

fn parse_plain(text: &str, names: &mut dyn Names, notes: &mut Vec<Note>) -> Result<Vec<Move>> {
    let mut reader = Reader { text, names, notes };
    // Most scrambles are one plain run, and in a large batch the grammar would cost more than the solving.
    if text.len() <= LONGEST
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b' ' | b'\''))
    {
        let mut moves = Vec::with_capacity(text.len() / 2);
        text.split_ascii_whitespace().try_for_each(|word| reader.word(word, &mut moves))?;
        return Ok(moves);
    }
    let (mut depth, mut deepest) = (0usize, 0);
    for byte in text.bytes() {
        depth = (depth + usize::from(matches!(byte, b'(' | b'[')))
            .saturating_sub(usize::from(matches!(byte, b')' | b']')));
        deepest = deepest.max(depth);
    }
    let parsed = (deepest <= super::DEEPEST_NESTING).then(|| {
        with_stack_for(deepest, || {
            Some(reader.sequence(Grammar::parse(Rule::sequence, text).ok()?.next()?.into_inner()))
        })
    });
    parsed.flatten().unwrap_or_else(|| {
        let whole = Source::new(None, text).place(0..text.len());
        check_brackets(&whole, text.char_indices().filter(|(_, c)| "()[]".contains(*c)))?;
        Err(Error::input("a comment is never closed: a `*/` is missing").blaming("/*").at(whole))
    })
}

struct Reader<'a> {
    text: &'a str,
    names: &'a mut dyn Names,
    notes: &'a mut Vec<Note>,
}

fn inverse(moves: &[Move]) -> impl Iterator<Item = Move> + '_ {
    moves.iter().rev().map(|&(name, power)| (name, -power))
}

fn too_long() -> Error {
    Error::limit(format!("the sequence has more than {LONGEST} moves"))
}

fn leading_number(text: &str) -> Option<(i32, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, rest))
}

/// Reads a power like `2`, `2'` or `^-2` from the start of `text`, and returns it with the rest.
fn power(text: &str, takes_digits: bool) -> Option<(i32, &str)> {
    // Nearly every move of a scramble ends in one of these ways.
    match text.as_bytes() {
        [] => return Some((1, "")),
        [b'\''] => return Some((-1, "")),
        [b'2'] if takes_digits => return Some((2, "")),
        _ => {}
    }
    // Between two moves, a star is only a product.
    let caret = text.strip_prefix('^').or(text
        .strip_prefix(['*'])
        .filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit() || c == '-')));
    let rest = caret.unwrap_or(text);
    let negated = caret.and_then(|rest| rest.strip_prefix(['-', '−']));
    let rest = negated.unwrap_or(rest);
    let (digits, mut rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    let mut power: i32 = match caret {
        None if digits.is_empty() => 1,
        None if !takes_digits => return None,
        _ => digits.parse().ok()?,
    };
    if let Some(after) = rest.strip_prefix(PRIMES) {
        (power, rest) = (-power, after);
        // `R'2` is `R2'`.
        if let (true, Some((times, after))) =
            (digits.is_empty(), leading_number(rest).filter(|(_, after)| after.is_empty()))
        {
            (power, rest) = (-times, after);
        }
    }
    Some((if negated.is_some() { -power } else { power }, rest))
}

impl Reader<'_> {
    fn place(&self, part: &str) -> Place {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        Source::new(None, self.text).place(start..start + part.len())
    }

    fn sequence(&mut self, items: Pairs<Rule>) -> Result<Vec<Move>> {
        self.flatten(items.collect::<Vec<_>>().as_slice())
    }

    fn flatten(&mut self, items: &[Pair<Rule>]) -> Result<Vec<Move>> {
        let mut moves = Vec::new();
        for item in items {
            match item.as_rule() {
                Rule::run => {
                    item.as_str().split_whitespace().try_for_each(|word| self.word(word, &mut moves))?
                }
                Rule::round | Rule::square => moves.extend(self.bracket(item)?),
                Rule::colon => {
                    let error = Error::input("`:` belongs in a conjugate, like `[R: U]`");
                    return Err(error.at(self.place(item.as_str())));
                }
                _ => {}
            }
            if moves.len() > LONGEST {
                return Err(too_long());
            }
        }
        Ok(moves)
    }

    /// Cuts a word with no spaces into moves.
    fn word(&mut self, word: &str, moves: &mut Vec<Move>) -> Result<()> {
        let mut rest = word;
        while !rest.is_empty() {
            if let Some(after) = rest
                .strip_prefix(['*', '.', '→'])
                .filter(|after| !after.starts_with(|c: char| c.is_ascii_digit()))
            {
                rest = after;
                continue;
            }
            let found = self.names.longest_prefix(rest).and_then(|(name, length)| {
                let takes_digits = !rest[..length].ends_with(|c: char| c.is_ascii_digit());
                power(&rest[length..], takes_digits).map(|(power, after)| (name, power, after))
            });
            let Some((name, power, after)) = found else {
                let error = Error::input(format!("`{}` is not a move", crate::text::excerpt(word)));
                return Err(error.with_help_if(self.names.hint(word)).at(self.place(word)));
            };
            let inverted =
                after.strip_prefix('i').filter(|_| power > 0 && self.names.longest_prefix(after).is_none());
            moves.push((name, if inverted.is_some() { -power } else { power }));
            rest = inverted.unwrap_or(after);
        }
        Ok(())
    }

    fn bracket(&mut self, bracket: &Pair<Rule>) -> Result<Vec<Move>> {
        let mut items: Vec<Pair<Rule>> = bracket.clone().into_inner().collect();
        let suffix = items.pop().map_or("", |repeat| repeat.as_str());
        let Some((times, "")) = power(suffix.trim_start_matches([' ', '×']), true) else {
            return Err(Error::input(format!("`{suffix}` is not a number of repeats from 0 to {LONGEST}"))
                .at(self.place(suffix)));
        };
        let is_divider =
            |item: &Pair<Rule>| matches!(item.as_rule(), Rule::comma | Rule::colon | Rule::semicolon);
        let dividers: Vec<usize> = (0..items.len()).filter(|&at| is_divider(&items[at])).collect();
        let once = match dividers[..] {
            [at] if bracket.as_rule() == Rule::square && items[at].as_rule() != Rule::semicolon => {
                let (first, second) = (self.flatten(&items[..at])?, self.flatten(&items[at + 1..])?);
                let mut moves: Vec<Move> =
                    first.iter().chain(&second).copied().chain(inverse(&first)).collect();
                if items[at].as_rule() == Rule::comma {
                    moves.extend(inverse(&second));
                    self.note_commutator(bracket.as_str(), first.len() + second.len());
                }
                moves
            }
            _ => self.flatten(&items)?,
        };
        if once.len().saturating_mul(times.unsigned_abs() as usize) > LONGEST {
            return Err(too_long().at(self.place(bracket.as_str())));
        }
        let once = if times < 0 { inverse(&once).collect() } else { once };
        Ok(once.repeat(times.unsigned_abs() as usize))
    }

    /// Two lower-case names in brackets look like a Prolog list.
    fn note_commutator(&mut self, text: &str, moves: usize) {
        if moves == 2 && !text.contains(char::is_uppercase) {
            let message =
                format!("`{text}` was read as a commutator; for the two moves alone, leave the brackets out");
            self.notes.push(Note::new(message));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::power;

    #[test]
    fn the_commonest_endings_read_as_they_do_before_more_text() {
        for (ending, takes_digits) in itertools::iproduct!(["", "'", "2"], [false, true]) {
            let in_full = power(&format!("{ending}R"), takes_digits).map(|(power, _)| (power, ""));
            assert_eq!(power(ending, takes_digits), in_full, "{ending}");
        }
    }
}
