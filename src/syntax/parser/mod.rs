//! Operator-precedence parsing, by Dijkstra's shunting-yard method: from token trees to a syntax tree.
//!
//! An operator waits on a stack until one that binds less tightly arrives, and then takes its right operand. Only
//! brackets recurse, so a long chain of operators cannot overflow the call stack.

mod application;
mod declared;
mod products;
mod set_builder;
mod two_line;

use std::ops::Range;

pub(super) use self::products::parse_side_by_side;
pub(crate) use self::two_line::is_row;
use super::ast::{Ast, Kind, Node, NodeId};
use super::foreign::{self, Session};
use super::operators::{self, Binding, JUXTAPOSITION, Operators};
use super::tokens::{self, Item, Token};
use super::{Dialect, DoubleQuotes, with_stack_for};
use crate::control::deeper;
use crate::error::{Error, Place, Result};
use crate::symbol::{OPERATOR_WORDS, Symbol, names};

/// The hint for a `=>` that makes no rule.
pub(crate) const AT_LEAST: &str = "`greater than or equal` is written `>=`";

pub(super) fn parse(place: Place, dialect: &Dialect, session: Option<Session>) -> Result<Ast> {
    parse_rewritten(place, dialect, session, |items| items)
}

fn parse_rewritten(
    place: Place,
    dialect: &Dialect,
    session: Option<Session>,
    rewrite: impl FnOnce(Vec<Item>) -> Vec<Item>,
) -> Result<Ast> {
    let Dialect { operators, double_quotes } = dialect;
    with_stack_for(tokens::check(&place, operators)?, || {
        let mut notes = Vec::new();
        let items = tokens::read(&place, operators)?;
        let (items, reading) = foreign::translate(items, &place, operators, session, &mut notes)?;
        let (items, span) = (rewrite(items), place.span.clone());
        let is_grammar_rule = items.iter().any(|item| item.name() == Some("-->"));
        let is_rule = is_grammar_rule || items.iter().any(|item| item.name() == Some(":-"));
        let mut parser = Parser {
            ast: Ast { nodes: Vec::new(), place, notes, reading, crosses: Vec::new(), side_by_side: None },
            is_grammar_rule,
            is_rule,
            operators,
            double_quotes: *double_quotes,
        };
        let has_prompt = items.first().is_some_and(|item| item.name() == Some("?-"));
        match parser.two_rows(&items[usize::from(has_prompt)..], &span, false)? {
            Some(rows) if has_prompt => _ = parser.add(Kind::Compound(Symbol::new("?-"), vec![rows]), span),
            Some(_) => {}
            None => {
                _ = parser.term(&items, span).map_err(|error| error.with_help_if(textbook_hint(&items)))?
            }
        }
        parser.read_dollars_as_cuts();
        Ok(parser.ast)
    })
}

struct Parser<'a> {
    ast: Ast,
    operators: &'a Operators,
    double_quotes: DoubleQuotes,
    is_grammar_rule: bool,
    is_rule: bool,
}

/// An operator that still waits for its right operand.
struct PendingOperator {
    /// None for factors side by side.
    name: Option<Symbol>,
    binding: Binding,
    left: Option<NodeId>,
    span: Range<usize>,
}

fn is_point(item: &Item) -> bool {
    match item.token {
        Token::Name(name) => {
            (name.is_word() && !OPERATOR_WORDS.contains(&name.as_str())) || name.as_str() == "..."
        }
        Token::Number(_) | Token::Quoted(_) | Token::Variable(_) => true,
        _ => false,
    }
}

fn is_row_of_points(items: &[Item]) -> bool {
    items.len() != 1 && items.iter().all(is_point) && !products::has_cross(items)
}

fn is_round(item: &Item) -> bool {
    matches!(item.token, Token::Round(_))
}

/// A hint for a statement that cannot be parsed, if it is written as in a textbook.
fn textbook_hint(items: &[Item]) -> Option<String> {
    let has = |name: &str| items.iter().any(|item| item.name() == Some(name));
    let help = match items.iter().filter(|item| matches!(item.token, Token::Bar)).count() {
        _ if (has("=<") && has(">")) || (has("<") && has(">=")) => {
            "`=<` and `>=` compare numbers: leave a space, as in `G = <a, b>`, or name the group with `G := <a, b>`"
        }
        2.. => "`|x|` is the order of x, and a presentation is written `<a, b | a^2, b^2, a*b = b*a>`",
        _ => return None,
    };
    Some(help.to_owned())
}

impl Parser<'_> {
    fn two_rows(&mut self, items: &[Item], span: &Range<usize>, is_round: bool) -> Result<Option<NodeId>> {
        let Some(rows) = two_line::two_rows(items, &self.ast.place.source.text, is_round) else {
            return Ok(None);
        };
        if self.has_declared_operator(items) {
            return Ok(None);
        }
        let mut list = |row: &[Item]| {
            let points = row.iter().map(|point| self.primary(point)).collect::<Result<_>>()?;
            Ok(self.add(Kind::List(points, None), span.clone()))
        };
        let lists = rows.into_iter().map(&mut list).collect::<Result<_>>()?;
        Ok(Some(self.add(Kind::Compound(Symbol::new("two_line"), lists), span.clone())))
    }

    fn add(&mut self, kind: Kind, span: Range<usize>) -> NodeId {
        self.ast.nodes.push(Node { kind, span });
        self.ast.root()
    }

    fn span(&self, id: NodeId) -> Range<usize> {
        self.ast.nodes[id].span.clone()
    }

    fn error(&self, message: impl Into<String>, span: &Range<usize>) -> Error {
        Error::input(message).at(self.ast.place.source.place(span.clone()))
    }

    /// Parses all of `items` as one term. An error points at `around` if there are none.
    fn term(&mut self, mut items: &[Item], around: Range<usize>) -> Result<NodeId> {
        let mut waiting: Vec<PendingOperator> = Vec::new();
        loop {
            let Some(first) = items.first() else {
                let last = waiting.last();
                let message = match last.and_then(|operator| operator.name) {
                    Some(name) => format!("a term is missing after `{name}`"),
                    None => "a term is missing here".to_owned(),
                };
                return Err(self.error(message, last.map_or(&around, |operator| &operator.span)));
            };
            if let Some(operator) = self.prefix_operator(items) {
                waiting.push(operator);
                items = &items[1..];
                continue;
            }
            let is_exponent = waiting
                .iter()
                .rfind(|operator| operator.left.is_some())
                .is_some_and(|operator| operator.name == Some(names::CARET));
            let (mut operand, used) = self.operand(first, &items[1..], is_exponent)?;
            let mut last = &items[used - 1];
            items = &items[used..];
            if let Some(mark) = items.first().filter(|next| self.is_factorial(operand, last, next)) {
                let span = self.span(operand).start..mark.span.end;
                operand = self.add(Kind::Compound(Symbol::new("factorial"), vec![operand]), span);
                (last, items) = (mark, &items[1..]);
            }
            if let Some(point) =
                items.first().filter(|next| is_exponent && application::is_point_after(last, next))
                && let Some(power) = self.finish_power_of_name(&mut waiting, operand)
            {
                operand = self.image(power, point)?;
                (last, items) = (point, &items[1..]);
            }
            let mut priority = 0;
            while let Some((name, binding)) = self.postfix_operator(items) {
                (last, items) = (&items[0], &items[1..]);
                operand = self.left_operand(&mut waiting, (operand, priority), binding, last)?;
                let span = self.span(operand).start..last.span.end;
                (operand, priority) = (self.add(Kind::Compound(name, vec![operand]), span), binding.priority);
            }
            let Some(next) = items.first() else {
                return Ok(waiting
                    .into_iter()
                    .rev()
                    .fold(operand, |right, operator| self.apply(operator, right)));
            };
            let is_factor = is_round(next) && (is_exponent || is_round(last));
            let (name, binding, sign) =
                if is_factor { (None, JUXTAPOSITION, None) } else { self.infix_operator(last, next)? };
            operand = self.left_operand(&mut waiting, (operand, priority), binding, next)?;
            waiting.push(PendingOperator { name, binding, left: Some(operand), span: next.span.clone() });
            waiting.extend(sign);
            items = &items[usize::from(!is_factor)..];
        }
    }

    /// Whether `next` is the `!` of `5!`. In a rule it is likelier to be a cut that lacks its comma.
    fn is_factorial(&self, operand: NodeId, last: &Item, next: &Item) -> bool {
        next.name() == Some("!")
            && last.span.end == next.span.start
            && !self.is_rule
            && !self.ast.place.source.text[next.span.end..].starts_with('=')
            && matches!(
                self.ast.kind(operand),
                Kind::Number(_) | Kind::Variable(_) | Kind::Atom(_) | Kind::Bracket(_)
            )
    }

    /// Applies the waiting operators that bind more tightly than the one at `item`, which gives it its left operand.
    fn left_operand(
        &mut self,
        waiting: &mut Vec<PendingOperator>,
        (mut operand, mut priority): (NodeId, u32),
        binding: Binding,
        item: &Item,
    ) -> Result<NodeId> {
        while let Some(operator) = waiting.pop_if(|operator| operator.binding.right < binding.priority) {
            priority = operator.binding.priority;
            operand = self.apply(operator, operand);
        }
        if priority > binding.left {
            let text = &self.ast.place.source.text[item.span.clone()];
            let error = self
                .error(format!("`{text}` cannot follow the operator before it without brackets"), &item.span);
            return Err(error.with_help_if((text == "=>").then(|| AT_LEAST.to_owned())));
        }
        Ok(operand)
    }

    fn prefix_operator(&self, items: &[Item]) -> Option<PendingOperator> {
        let [first, next, rest @ ..] = items else { return None };
        let binding = self.operators.prefix(first.name()?)?;
        let touches = first.span.end == next.span.start;
        let is_operator = match &next.token {
            Token::Comma | Token::Bar => false,
            Token::Number(_) => !(touches && first.name() == Some("-")),
            Token::Round(inside) => {
                let is_cycle = self.is_spaced_cycle(inside) || rest.first().is_some_and(is_round);
                !touches || is_cycle || binding.priority == operators::LOOSEST
            }
            Token::Name(name) => {
                let is_call =
                    rest.first().is_some_and(|after| is_round(after) && after.span.start == next.span.end);
                is_call
                    || self.operators.infix(name.as_str()).is_none()
                    || self.operators.prefix(name.as_str()).is_some()
            }
            _ => true,
        };
        is_operator.then(|| PendingOperator {
            name: first.name().map(Symbol::new),
            binding,
            left: None,
            span: first.span.clone(),
        })
    }

    /// The operator that `item` spells. In `p^-1` one run of symbols holds an operator and then a sign.
    fn infix_operator(
        &self,
        last: &Item,
        item: &Item,
    ) -> Result<(Option<Symbol>, Binding, Option<PendingOperator>)> {
        let text = match item.token {
            Token::Comma => ",",
            Token::Bar => ";",
            _ if item.name() == Some("x")
                && !self.operators.is_declared("x")
                && !matches!(last.token, Token::Number(_)) =>
            {
                "⊕"
            }
            _ => item.name().unwrap_or_default(),
        };
        if let Some(binding) = self.operators.infix(text) {
            return Ok((Some(Symbol::new(text)), binding, None));
        }
        let signed = text
            .strip_suffix('-')
            .and_then(|name| Some((name, self.operators.infix(name)?, self.operators.prefix("-")?)));
        if let Some((name, binding, sign)) = signed {
            let sign = PendingOperator {
                name: Some(names::MINUS),
                binding: sign,
                left: None,
                span: item.span.end - 1..item.span.end,
            };
            return Ok((Some(Symbol::new(name)), binding, Some(sign)));
        }
        let source = &self.ast.place.source.text;
        let help = match (text, &last.token, &item.token) {
            ("<=", ..) => "`less than or equal` is written `=<`",
            ("!", ..) if !source[item.span.end..].starts_with('=') => {
                "a cut needs a comma before it; a factorial here is written `factorial(N)`"
            }
            ("!" | "/=" | "<>", ..) => "`not equal` is written `\\=` for terms and `=\\=` for numbers",
            _ if source.get(last.span.end..item.span.start).is_some_and(|gap| gap.contains('\n')) => {
                "is a comma or a full stop missing from the line before?"
            }
            (_, Token::Name(_), Token::Round(_)) => {
                "a call has no space before its bracket, and a product needs `*`"
            }
            (_, Token::Number(_), Token::Number(_)) => {
                "a cycle goes in round brackets, and one-line form in `from_images([2, 3, 1])`"
            }
            (_, Token::Variable(_), Token::Round(_)) => {
                "a name that starts with a capital is a variable; a product needs `*`"
            }
            _ => "put a comma between goals or arguments, and `*` between factors",
        };
        let found = crate::text::excerpt(&source[item.span.clone()]);
        Err(self
            .error(format!("expected an operator or a comma before `{found}`"), &item.span)
            .with_help(help))
    }

    fn apply(&mut self, operator: PendingOperator, right: NodeId) -> NodeId {
        // A rewritten foreign call may have its operands in another order than the text.
        let (first, last) =
            (operator.left.map_or(operator.span.clone(), |left| self.span(left)), self.span(right));
        let span = first.start.min(last.start)..first.end.max(last.end);
        let operands = operator.left.into_iter().chain([right]).collect();
        let kind = match (operator.name, operator.left, self.ast.kind(right)) {
            (Some(name), None, Kind::Number(number))
                if name == names::MINUS && operator.span.end == self.span(right).start =>
            {
                Kind::Number(number.clone().negated())
            }
            (Some(name), ..) => Kind::Compound(name, operands),
            (None, ..) => Kind::Juxtaposed(operands),
        };
        self.add_operation(kind, span, operator.span)
    }

    /// The term that starts at `first`, and how many items it takes.
    fn operand(&mut self, first: &Item, rest: &[Item], is_exponent: bool) -> Result<(NodeId, usize)> {
        let touching = rest.first().filter(|next| next.span.start == first.span.end);
        let (kind, used) = match (&first.token, touching.map(|next| &next.token)) {
            (Token::Name(name), Some(Token::Number(number))) if *name == names::MINUS => {
                (Kind::Number(number.clone().negated()), 2)
            }
            (Token::Name(name) | Token::Quoted(name), Some(Token::Round(inside))) if inside.is_empty() => {
                (Kind::Atom(*name), 2)
            }
            (Token::Name(name) | Token::Quoted(name), Some(Token::Round(inside))) => {
                (Kind::Compound(*name, self.call_arguments(*name, inside, &rest[0].span)?), 2)
            }
            // After `^`, a bracket is the next factor, as in `(1 2 3)^N(45)`.
            _ if !is_exponent && application::is_applied(first, rest) => {
                let perm = self.primary(first)?;
                return Ok((self.image(perm, &rest[0])?, 2));
            }
            (Token::Round(inside), _) => {
                let has_separator = self.is_spaced_cycle(inside)
                    || inside.iter().any(|item| matches!(item.token, Token::Comma));
                let others = if is_exponent && !has_separator {
                    0
                } else {
                    rest.iter().take_while(|item| is_round(item)).count()
                };
                let factors = std::iter::once(first).chain(&rest[..others]).map(|item| self.primary(item));
                match factors.collect::<Result<Vec<_>>>()? {
                    factors if others == 0 => return Ok((factors[0], 1)),
                    factors => (Kind::Juxtaposed(factors), 1 + others),
                }
            }
            _ => return Ok((self.primary(first)?, 1)),
        };
        Ok((self.add(kind, first.span.start..rest[used - 2].span.end), used))
    }

    /// The term that one item makes on its own.
    fn primary(&mut self, item: &Item) -> Result<NodeId> {
        let span = item.span.clone();
        if let Token::Round(inside) | Token::Square(inside) = &item.token
            && let Some(rows) = self.two_rows(inside, &span, is_round(item))?
        {
            return Ok(rows);
        }
        let kind = match &item.token {
            Token::Number(number) => Kind::Number(number.clone()),
            Token::Text(text) => self.quoted(text, self.double_quotes, item),
            Token::Codes(text) => self.quoted(text, DoubleQuotes::Codes, item),
            Token::Variable(name) => Kind::Variable(*name),
            Token::Name(name) | Token::Quoted(name) => Kind::Atom(*name),
            Token::Comma | Token::Bar => return Err(self.error("a term is missing before this", &span)),
            Token::Round(inside) if self.is_spaced_cycle(inside) => {
                Kind::Cycle(inside.iter().map(|point| self.primary(point)).collect::<Result<_>>()?)
            }
            Token::Round(inside) => {
                self.refuse_negative_points(inside)?;
                Kind::Bracket(deeper(|| self.term(inside, span.clone()))?)
            }
            Token::Square(inside) => match inside.iter().position(|item| matches!(item.token, Token::Bar)) {
                _ if inside.is_empty() => Kind::Atom(names::NIL),
                Some(bar) => Kind::List(
                    self.arguments(&inside[..bar], &span)?,
                    Some(self.term(&inside[bar + 1..], span.clone())?),
                ),
                None => Kind::List(self.arguments(inside, &span)?, None),
            },
            Token::Braces(inside) if inside.is_empty() => Kind::Atom(names::BRACES),
            Token::Braces(inside) if let Some(parts) = set_builder::split(inside, self.is_grammar_rule) => {
                let parts = parts.iter().map(|part| self.term(part, span.clone()));
                Kind::Compound(names::BRACES, parts.collect::<Result<_>>()?)
            }
            Token::Braces(inside) => Kind::Compound(names::BRACES, vec![self.term(inside, span.clone())?]),
            Token::Angle(inside) if let Some(bar) = products::presentation_bar(inside) => {
                self.presentation(inside, bar, &span)?
            }
            Token::Angle(inside) => {
                let generators = Kind::List(self.arguments(inside, &span)?, None);
                Kind::Compound(names::GROUP, vec![self.add(generators, span.clone())])
            }
        };
        Ok(self.add(kind, span))
    }

    /// `(1 -2 3)` would otherwise get a message about operators.
    fn refuse_negative_points(&self, inside: &[Item]) -> Result<()> {
        let is_minus = |item: &&Item| item.name() == Some("-");
        let has_neighbours = inside.windows(2).any(|pair| is_point(&pair[0]) && is_point(&pair[1]))
            && !self.has_declared_operator(inside);
        match inside.iter().find(is_minus) {
            Some(minus) if has_neighbours && inside.iter().all(|item| is_point(item) || is_minus(&item)) => {
                Err(self
                    .error("a point cannot be negative: points are integers from 0, or names", &minus.span))
            }
            _ => Ok(()),
        }
    }

    fn call_arguments(&mut self, name: Symbol, inside: &[Item], span: &Range<usize>) -> Result<Vec<NodeId>> {
        if self.is_spaced_cycle(inside) && !self.is_operation(inside) {
            let cycle = crate::text::excerpt(&self.ast.place.source.text[span.clone()]);
            return Err(self.error("arguments need commas between them", span).with_help(format!(
                "a cycle has brackets of its own: `{name}({cycle})`, or `{name} * {cycle}` for a product"
            )));
        }
        self.arguments(inside, span)
    }

    fn arguments(&mut self, items: &[Item], span: &Range<usize>) -> Result<Vec<NodeId>> {
        items
            .split(|item| matches!(item.token, Token::Comma))
            .map(|items| deeper(|| self.term(items, span.clone())))
            .collect()
    }
}
