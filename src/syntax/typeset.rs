//! Respelling typeset text, from LaTeX or a PDF, in plain characters. Line ends are kept, so that line numbers
//! still hold. It is tried only on text that cannot be read as it stands.

use itertools::Itertools;
use pest::Parser;
use pest::iterators::Pair;

use crate::text::{GREEK, raised};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/typeset.pest"]
struct Grammar;

const OPEN_GROUP: &str = "group([";
const CLOSE_GROUP: &str = "])";

/// The statement in plain characters, or None if it has no typeset ones.
pub(super) fn statement(text: &str) -> Option<String> {
    Some(respell(Rule::statement, text)).filter(|plain| plain != text)
}

/// The same for a move sequence, in which an apostrophe opens no quotation and `\{ \}` are a list.
pub(super) fn moves(text: &str) -> Option<String> {
    let listed = text.replace("\\{", "[").replace("\\}", "]");
    Some(respell(Rule::moves, &listed).replace('×', "*")).filter(|plain| plain != text)
}

/// Whether the text has a command like `\sigma`, which Prolog would take for an operator and an atom.
pub(super) fn names_greek_letter(text: &str) -> bool {
    let pieces = || Grammar::parse(Rule::statement, text).into_iter().flatten().flat_map(Pair::into_inner);
    let starts_greek =
        |rest: &str| GREEK.iter().any(|(name, _)| rest.trim_start_matches("var").starts_with(name));
    text.split('\\').skip(1).any(starts_greek)
        && pieces().any(|piece| piece.as_rule() == Rule::command && greek(&piece.as_str()[1..]).is_some())
}

/// For each `~`, whether it stands where Python's sign for an inverse could: where a term must start.
fn tildes(text: &str) -> impl Iterator<Item = bool> {
    let pieces = Grammar::parse(Rule::statement, text).into_iter().flatten().flat_map(Pair::into_inner);
    pieces.filter(|piece| piece.as_str() == "~").map(|tilde| {
        let (before, after) =
            (text[..tilde.as_span().start()].trim_end_matches([' ', '$']), &text[tilde.as_span().end()..]);
        let follows_operator = before.is_empty()
            || before.ends_with(['*', '·', '⋅', '×', '∘', '=', '^', '(', '[', '⟨', ',', '~'])
            || ["\\cdot", "\\circ"].iter().any(|command| before.ends_with(command));
        follows_operator && after.starts_with(|c: char| c.is_alphabetic() || matches!(c, '(' | '\\' | '~'))
    })
}

/// Whether `~` is LaTeX's space in this text.
fn has_latex_spaces(text: &str) -> bool {
    text.contains(['\\', '$']) || tildes(text).contains(&false)
}

/// Whether respelling drops a `~` that may have been meant as an inverse.
pub(super) fn drops_inverse(text: &str) -> bool {
    text.contains('~') && has_latex_spaces(text) && tildes(text).contains(&true)
}

fn greek(name: &str) -> Option<char> {
    GREEK
        .iter()
        .find(|(known, _)| *known == name.strip_prefix("var").unwrap_or(name))
        .map(|&(_, letter)| letter)
}

fn is_greek(c: char) -> bool {
    GREEK.iter().any(|&(_, letter)| letter == c)
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `\binom` holds two numbers. Rows with the same digits are two-line form.
fn is_coefficient(above: &str, below: &str) -> bool {
    is_number(above) && is_number(below) && !above.bytes().sorted().eq(below.bytes().sorted())
}

/// A number gets no brackets, since `(24)` is a cycle.
fn operand(text: &str) -> String {
    if is_number(text) { text.to_owned() } else { format!("({text})") }
}

#[derive(Default)]
struct Plain {
    text: String,
    /// Whether a power or a Greek letter came last, after which a name or a bracket is another factor.
    ends_factor: bool,
    /// Whether the latest power has a name for its base.
    is_power_of_name: bool,
}

impl Plain {
    fn push(&mut self, text: &str) {
        // With a bar inside, the brackets hold a presentation.
        if let Some(start) = (text == CLOSE_GROUP).then(|| self.text.rfind(OPEN_GROUP)).flatten()
            && self.text[start..].contains('|')
        {
            self.text.replace_range(start..start + OPEN_GROUP.len(), " <");
            return self.push("> ");
        }
        let is_operator_word = text.trim() == "in";
        let before = self.text.trim_end_matches(' ');
        let starts_factor = !is_operator_word
            && text.starts_with(|c: char| c.is_alphabetic() || (c == '(' && !before.ends_with(is_greek)));
        let is_beside = before.len() == self.text.len() || text.starts_with(is_greek);
        if (self.ends_factor && starts_factor && is_beside)
            || (text.starts_with(is_greek) && before.ends_with(')'))
        {
            self.text.push('*');
        }
        self.text.push_str(text);
        self.ends_factor = text.ends_with(is_greek) || (self.ends_factor && text.trim().is_empty());
    }

    fn push_factor(&mut self, text: &str) {
        if self.ends_factor {
            self.text.push('*');
        }
        self.text.push_str(text);
        (self.ends_factor, self.is_power_of_name) = (true, false);
    }

    fn push_power(&mut self, exponent: &str, rule: Rule) {
        let digits = exponent.trim().strip_prefix('-').unwrap_or(exponent.trim());
        self.is_power_of_name = self.text.ends_with(char::is_alphabetic);
        self.text.push_str(&if is_number(digits) {
            format!("^{}", exponent.trim())
        } else {
            format!("^({exponent})")
        });
        self.ends_factor = rule == Rule::statement;
    }
}

fn respell(rule: Rule, text: &str) -> String {
    let mut plain = Plain::default();
    let keeps_tildes = rule == Rule::statement && text.contains('~') && !has_latex_spaces(text);
    let mut pieces = Grammar::parse(rule, text).into_iter().flatten().flat_map(Pair::into_inner).peekable();
    while let Some(piece) = pieces.next() {
        let (written, inner) =
            (piece.as_str(), piece.clone().into_inner().map(|part| part.as_str()).collect_vec());
        // In `σ^{-1}(3)` the bracket is a point to apply the power to, and no factor.
        let is_lone_digit =
            matches!(&text.as_bytes()[piece.as_span().start()..], [b'(', b'0'..=b'9', b')', ..]);
        plain.ends_factor &= !(is_lone_digit && plain.is_power_of_name);
        match piece.as_rule() {
            Rule::curly => plain.push(&format!("\"{}\"", inner[0])),
            Rule::binomial if is_coefficient(inner[0].trim(), inner[1].trim()) => {
                // A number may multiply this, but before a fraction it could be a whole part.
                plain.ends_factor |= plain.text.trim_end().ends_with(|c: char| c.is_ascii_digit());
                plain.push_factor(&format!("binomial({}, {})", inner[0], inner[1]))
            }
            Rule::fraction if inner.iter().all(|part| !part.trim().is_empty()) => {
                let [above, below] = [0, 1].map(|at| operand(respell(rule, inner[at]).trim()));
                plain.push_factor(&format!("({above}/{below})"));
            }
            Rule::matrix | Rule::binomial => {
                let rows = inner
                    .iter()
                    .flat_map(|cells| cells.split("\\\\").flat_map(|rows| rows.split("\\cr")))
                    .filter(|row| !row.trim().is_empty());
                let list = |row: &str| {
                    format!(
                        "[{}]",
                        respell(rule, &row.replace('&', " "))
                            .split([' ', ',', '\n', '\t'])
                            .filter(|cell| !cell.is_empty())
                            .format(", ")
                    )
                };
                plain.push(&format!(
                    "({}({}){})",
                    if rows.clone().count() == 1 { "from_cycles" } else { "two_line" },
                    rows.map(list).format(", "),
                    "\n".repeat(written.matches('\n').count())
                ));
            }
            Rule::raised => plain.push_power(&respell(rule, inner[0]), rule),
            Rule::superscript => {
                plain.push_power(&written.chars().filter_map(raised).collect::<String>(), rule)
            }
            // With nothing before it, this is no subscript but a dict of SWI-Prolog.
            Rule::lowered if plain.text.trim_end().ends_with(['=', '(', '[', ',']) => plain.push(written),
            Rule::lowered => plain.text.extend(["_", inner[0].trim()]),
            Rule::wrapped if inner[0].trim() == "id" => plain.push("()"),
            Rule::wrapped if inner[0].trim() == "and" => plain.push(", "),
            Rule::wrapped | Rule::switched => plain.push(&respell(rule, inner[0])),
            Rule::command => {
                let name = &written[1..];
                // `\left.` is a bracket that is not drawn.
                pieces.next_if(|next| matches!(name, "left" | "right") && next.as_str() == ".");
                plain.push(
                    &greek(name).map_or_else(|| command(name).unwrap_or(written).to_owned(), String::from),
                );
            }
            _ => match written.chars().exactly_one() {
                Ok(digit @ '₀'..='₉') => {
                    plain.text.extend(char::from_digit(digit as u32 - '₀' as u32, 10))
                }
                Ok('~') if !keeps_tildes => plain.push(" "),
                Ok(c) => plain.push(symbol(c).unwrap_or(written)),
                Err(_) => plain.push(written),
            },
        }
    }
    plain.text
}

fn command(name: &str) -> Option<&'static str> {
    Some(match name {
        "," | ";" | ":" | " " | "quad" | "qquad" | "enspace" | "thinspace" => " ",
        "!" | "(" | ")" | "[" | "]" | "left" | "middle" | "right" | "big" | "bigl" | "bigr" | "Big"
        | "Bigl" | "Bigr" | "displaystyle" | "allowbreak" => "",
        "{" | "lbrace" => "{",
        "}" | "rbrace" => "}",
        "emptyset" | "varnothing" => "{}",
        "mid" | "vert" => " | ",
        "colon" => " : ",
        "land" | "wedge" => ", ",
        "rbrack" => "]",
        "lbrack" => "[",
        "cdot" | "ast" => "*",
        "times" => "×",
        "oplus" => "⊕",
        "lvert" | "rvert" => "|",
        "dots" | "ldots" | "cdots" => " ... ",
        "circ" => "∘",
        "in" => " in ",
        "langle" => OPEN_GROUP,
        "rangle" => CLOSE_GROUP,
        "ne" | "neq" => " \\= ",
        "le" | "leq" => " =< ",
        "ge" | "geq" => " >= ",
        "coloneqq" => " := ",
        "prime" => "'",
        _ => return None,
    })
}

fn symbol(c: char) -> Option<&'static str> {
    Some(match c {
        '−' | '–' | '‐' | '‑' => "-",
        '·' | '⋅' | '∙' | '∗' => "*",
        'ℤ' => "Z",
        '◦' | '○' => "∘",
        '…' | '⋯' => " ... ",
        '∅' => "{}",
        '∣' => " | ",
        '∶' => " : ",
        '∧' => ", ",
        '∈' => " in ",
        '⟨' | '\u{2329}' | '\u{3008}' => OPEN_GROUP,
        '⟩' | '\u{232a}' | '\u{3009}' => CLOSE_GROUP,
        '≠' => " \\= ",
        '≤' => " =< ",
        '≥' => " >= ",
        '≔' => " := ",
        '（' => "(",
        '）' => ")",
        '，' => ",",
        // Dollar signs, and characters that take no room.
        '$' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{2063}' | '\u{feff}' => "",
        _ => return None,
    })
}
