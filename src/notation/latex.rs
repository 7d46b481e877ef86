//! From printed text to LaTeX. Whatever a user has named stays text: no character of it becomes a command.

use super::Format;
use crate::text::GREEK;

/// In a line of worked steps, mathematics stands between these. Printed terms hold no raw control character.
const OPEN: char = '\u{1}';
const CLOSE: char = '\u{2}';

/// Marks part of a line of worked steps as mathematics.
pub(crate) fn math(text: impl std::fmt::Display) -> String {
    format!("{OPEN}{text}{CLOSE}")
}

impl Format {
    /// A line of worked steps as it is shown.
    pub(crate) fn step(self, line: &str) -> String {
        let parts = line.split([OPEN, CLOSE]);
        match self {
            Format::Latex => {
                let parts = parts
                    .enumerate()
                    .map(|(at, part)| if at % 2 == 1 { format!("${}$", formula(part)) } else { prose(part) });
                // Without the braces, a line that starts with a bracket would be an argument of `\\`.
                format!(
                    "{}{} \\\\",
                    if line.trim_start().starts_with(['[', '*']) { "{}" } else { "" },
                    parts.collect::<String>()
                )
            }
            _ => parts.collect(),
        }
    }
}

fn command(symbol: char) -> Option<String> {
    let name = match symbol {
        '→' => "to",
        '×' => "times",
        '·' | '*' => "cdot",
        '∘' => "circ",
        '≡' => "equiv",
        '≠' => "neq",
        '⟨' => "langle",
        '⟩' => "rangle",
        '…' => "ldots",
        '∈' => "in",
        _ => GREEK.iter().find(|(_, letter)| *letter == symbol)?.0,
    };
    Some(format!("\\{name} "))
}

fn prose(text: &str) -> String {
    let escaped = |c: char| match c {
        '\\' => "\\textbackslash{}".to_owned(),
        '^' => "\\textasciicircum{}".to_owned(),
        '~' => "\\textasciitilde{}".to_owned(),
        '<' => "\\textless{}".to_owned(),
        '>' => "\\textgreater{}".to_owned(),
        '|' => "\\textbar{}".to_owned(),
        '{' | '}' | '$' | '&' | '#' | '%' | '_' => format!("\\{c}"),
        _ if c.is_control() => "?".to_owned(),
        _ if let Some(command) = command(c).filter(|_| !c.is_ascii()) => {
            format!("\\ensuremath{{{}}}", command.trim_end())
        }
        _ => c.to_string(),
    };
    text.chars().map(escaped).collect()
}

/// The length of the first token: a quotation, a word, a number or one character.
fn token_length(text: &str) -> usize {
    let mut chars = text.char_indices();
    match chars.next() {
        Some((_, quote @ ('\'' | '"'))) => {
            while let Some((at, c)) = chars.next() {
                match c {
                    _ if c == quote => return at + 1,
                    // A character code has a backslash at each end.
                    '\\' if chars.next().is_some_and(|(_, kind)| kind == 'x') => {
                        _ = chars.find(|&(_, c)| c == '\\')
                    }
                    _ => {}
                }
            }
            text.len()
        }
        Some((_, first)) if first.is_alphanumeric() || first == '_' => {
            let goes_on = |c: char| {
                if first.is_ascii_digit() { c.is_ascii_digit() } else { c.is_alphanumeric() || c == '_' }
            };
            chars.find(|&(_, c)| !goes_on(c)).map_or(text.len(), |(at, _)| at)
        }
        first => first.map_or(0, |(_, first)| first.len_utf8()),
    }
}

/// A printed term, or a formula in the same notation, for math mode.
pub(crate) fn formula(text: &str) -> String {
    let (mut out, mut rest, mut follows_operand) = (String::new(), text, false);
    // For each exponent that is open, the brackets that are open within it.
    let mut exponents: Vec<usize> = Vec::new();
    while let (token, after) = rest.split_at(token_length(rest))
        && let Some(first) = token.chars().next()
    {
        let is_operand = |c: char| c.is_alphanumeric() || "_'\"".contains(c);
        rest = after;
        match (token, exponents.last_mut()) {
            (" ", _) if after.starts_with("(mod ") => out.push_str("\\;"),
            (" ", _) if follows_operand && after.starts_with(is_operand) => out.push_str("\\;"),
            (
                " " | "(" | ")" | "[" | "]" | "," | "+" | "-" | "=" | "/" | "!" | "|" | "<" | ">" | "." | ":"
                | ";",
                depth,
            ) => {
                depth.into_iter().for_each(|depth| {
                    *depth = (*depth + usize::from(token == "(")).saturating_sub(usize::from(token == ")"))
                });
                out.push_str(token);
            }
            ("^", _) => {
                // Two exponents in a row need something between them.
                out.push_str(if out.ends_with('}') { "{}^{" } else { "^{" });
                exponents.push(0);
                rest = rest.trim_start();
                continue;
            }
            _ if matches!(first, 'S' | 'A')
                && token.len() > 1
                && token[1..].bytes().all(|byte| byte.is_ascii_digit()) =>
            {
                out.push_str(&format!("{first}_{{{}}}", &token[1..]));
            }
            ("{" | "}", _) => out.push_str(&format!("\\{token}")),
            ("lcm" | "gcd" | "mod" | "Stab", _) => out.push_str(&format!("\\mathrm{{{token}}}")),
            _ if first.is_ascii_digit() || (token.len() == 1 && first.is_ascii_alphabetic()) => {
                out.push_str(token)
            }
            _ if let Some(command) = command(first).filter(|_| token.len() == first.len_utf8()) => {
                out.push_str(&command)
            }
            _ => out.push_str(&format!("\\text{{{}}}", prose(token))),
        }
        follows_operand = is_operand(first);
        while (follows_operand || token == ")" || rest.is_empty())
            && exponents.pop_if(|depth| *depth == 0 || rest.is_empty()).is_some()
        {
            out.push('}');
        }
    }
    out.extend(exponents.iter().map(|_| '}'));
    out.replace("  ", " ").trim_end().to_owned()
}
