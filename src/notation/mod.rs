//! Cycle notation: from syntax to permutations, and back out in other formats.

mod format;
mod latex;
pub(crate) mod phrases;
pub(crate) mod reasons;

use std::str::FromStr;

pub use format::Format;
pub(crate) use format::top_row;
pub(crate) use latex::{formula, math};

use crate::error::{Error, Note, Place, Result, Source};
use crate::perm::{Perm, Point};
use crate::symbol::{OPERATOR_WORDS, Symbol, names};
use crate::syntax::{self, Ast, Kind, NodeId, Number};

/// How a bracket that may be a cycle is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    /// `(1 2 3)`
    Spaced,
    /// `(1,2,3)`
    Commas,
    /// `(123)` or `(a)`
    Lone,
}

fn comma_items(ast: &Ast, mut id: NodeId) -> Vec<NodeId> {
    let mut items = Vec::new();
    while let Some([first, rest]) = ast.operands(id, ",") {
        items.push(first);
        id = rest;
    }
    items.push(id);
    items
}

/// How the node is written, if it has the shape of one cycle.
pub(crate) fn style(ast: &Ast, id: NodeId) -> Option<Style> {
    let is_point = |&id: &NodeId| match ast.kind(id) {
        Kind::Number(Number::Small(_) | Number::Large(_)) => {
            ast.text_of(id).bytes().all(|b| b.is_ascii_digit())
        }
        Kind::Atom(name) => *name != names::NIL && !OPERATOR_WORDS.contains(&ast.text_of(id)),
        _ => false,
    };
    match ast.kind(id) {
        Kind::Cycle(_) => Some(Style::Spaced),
        Kind::Bracket(inside) => match comma_items(ast, *inside) {
            items if !items.iter().all(is_point) => None,
            items if items.len() == 1 => Some(Style::Lone),
            _ => Some(Style::Commas),
        },
        _ => None,
    }
}

fn point(ast: &Ast, id: NodeId) -> Result<Point> {
    let text = crate::text::excerpt(ast.text_of(id));
    let error = match ast.kind(id) {
        Kind::Number(Number::Small(number @ 0..)) => return Ok(Point::from(*number as u64)),
        Kind::Atom(name) => return Ok(Point::of_symbol(*name)),
        Kind::Number(Number::Large(_)) => Error::input(format!("the point {text} is larger than {}", i64::MAX)),
        Kind::Variable(_) => Error::input(format!("`{text}` is a variable, and a written cycle holds only points")).with_help(format!(
            "moves go in double quotes, like \"R U F\"; a point with a capital in single ones, like '{text}'; and variables in a list, like [1, {text}]"
        )),
        _ => Error::input(format!("`{text}` is not a point: points are integers from 0, or names")),
    };
    Err(error.at(ast.place_of(id)))
}

fn cycle_through(ast: &Ast, whole: NodeId, items: &[NodeId]) -> Result<Perm> {
    let points = items.iter().map(|&id| point(ast, id)).collect::<Result<Vec<_>>>()?;
    Perm::cycle(&points).map_err(|error| {
        let mut seen = rustc_hash::FxHashSet::default();
        error.at(ast.place_of(
            points.iter().position(|point| !seen.insert(point)).map_or(whole, |again| items[again]),
        ))
    })
}

/// The cycle at a node that has a [`style`]. A lone `(12)` has one digit a point, unless another cycle of
/// its product has separators.
pub(crate) fn cycle(ast: &Ast, id: NodeId, beside_separators: bool, notes: &mut Vec<Note>) -> Result<Perm> {
    let items = match ast.kind(id) {
        Kind::Bracket(inside) => comma_items(ast, *inside),
        Kind::Cycle(items) | Kind::List(items, None) => items.clone(),
        _ => return Err(Error::input("this is not a cycle").at(ast.place_of(id))),
    };
    let (&[only], Kind::Bracket(_)) = (&items[..], ast.kind(id)) else {
        return cycle_through(ast, id, &items);
    };
    let text = ast.text_of(only);
    if text.starts_with('\'') || text.chars().count() == 1 {
        return Ok(Perm::identity());
    }
    if beside_separators {
        notes.push(Note::new(format!(
            "({text}) was read as the fixed point {text}, because another cycle has separators"
        )));
        return Ok(Perm::identity());
    }
    let one_point = |c: char| match c.to_digit(10) {
        Some(digit) => Point::from(u64::from(digit)),
        None => Point::of_symbol(Symbol::new(c.encode_utf8(&mut [0; 4]))),
    };
    Perm::cycle(&text.chars().map(one_point).collect::<Vec<_>>()).map_err(|error| {
        error.with_help("without spaces or commas, each character is one point").at(ast.place_of(id))
    })
}

/// Whether the node is a cycle with a separator in it.
pub(crate) fn has_separator(ast: &Ast, id: NodeId) -> bool {
    match ast.kind(id) {
        Kind::Cycle(points) => !points.is_empty(),
        _ => style(ast, id) == Some(Style::Commas),
    }
}

/// A product of cycles, left first, with nothing to evaluate.
pub(crate) fn read_perm(place: Place, notes: &mut Vec<Note>) -> Result<Perm> {
    let ast = syntax::parse(place)?;
    let (mut factors, mut pending) = (Vec::new(), vec![ast.root()]);
    let is_list = |id: &NodeId| matches!(ast.kind(*id), Kind::List(..));
    while let Some(id) = pending.pop() {
        match ast.kind(id) {
            Kind::Juxtaposed(parts) => pending.extend(parts.iter().rev()),
            Kind::Compound(name, parts) if *name == names::TIMES && parts.len() == 2 => {
                pending.extend(parts.iter().rev())
            }
            Kind::List(parts, None) if parts.iter().all(is_list) => pending.extend(parts.iter().rev()),
            Kind::Atom(name) if *name == names::NIL => {}
            _ if is_list(&id) || style(&ast, id).is_some() => factors.push(id),
            _ => {
                return Err(Error::input("expected a permutation in cycle notation, like (1 2 3)(4 5)")
                    .at(ast.place_of(id)));
            }
        }
    }
    let beside_separators = factors.iter().any(|&id| has_separator(&ast, id));
    let cycles =
        factors.iter().map(|&id| cycle(&ast, id, beside_separators, notes)).collect::<Result<Vec<_>>>()?;
    Ok(Perm::product(cycles.iter()))
}

/// Reads cycle notation: cycles with spaces or commas, side by side or joined by `*`, the left one first.
impl FromStr for Perm {
    type Err = Error;

    fn from_str(text: &str) -> Result<Perm> {
        read_perm(Source::new(None, text).place(0..text.len()), &mut Vec::new())
    }
}

/// The permutations of a file that has one a line. A line that ends inside a cycle goes on in the next.
pub(crate) fn read_perm_lines(name: &str, text: &str, notes: &mut Vec<Note>) -> Result<Vec<Perm>> {
    let source = Source::new(Some(name), text);
    let (mut perms, mut start, mut end, mut depth) = (Vec::new(), 0, 0, 0);
    for line in text.split_inclusive('\n') {
        end += line.len();
        depth += line.matches('(').count() as isize - line.matches(')').count() as isize;
        let is_comment = start + line.len() == end && line.trim_start().starts_with(['#', '%']);
        if !is_comment && depth > 0 && end < text.len() {
            continue;
        }
        let written = text[start..end].trim_end().trim_end_matches([',', ';', '.']);
        if !is_comment && !written.is_empty() {
            perms.push(read_perm(source.place(start..start + written.len()), notes)?);
        }
        (start, depth) = (end, 0);
    }
    if perms.is_empty() {
        return Err(Error::input(format!("{name} holds no permutation"))
            .with_help("a line `()` gives the trivial group"));
    }
    Ok(perms)
}
