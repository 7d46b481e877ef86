//! The type of an expression, from the types of its parts.

use smallvec::SmallVec;

use super::{Names, is_product_or_power};
use crate::control::{Control, deeper};
use crate::error::Result;
use crate::logic::program::database::Meaning;
use crate::logic::records::{Parameter, Record, Type};
use crate::logic::{Term, View, arithmetic, traverse};
use crate::symbol::{Symbol, names};

/// How sure it is that a term is about permutations, groups or puzzles, and is not a Prolog program's data.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::logic) enum About {
    #[default]
    Nothing,
    /// It holds a name that `:=` has defined.
    Name,
    /// It holds a call like `alt([a, b])`, which is just as likely to be data.
    Constructor,
    /// A comma term like `(1,2)` stands where a permutation would.
    CommaCycle,
    /// A group or permutation is made from numbers, as in `sym(3)`.
    Made,
    /// It holds a permutation, group or puzzle.
    Value,
}

#[derive(Clone, Copy, Default)]
pub(in crate::logic) struct Typing {
    /// The type of its value. That is [`Type::TERM`] for data, and has no kinds at all where it is not known yet.
    pub gives: Type,
    pub about: About,
    /// Whether it is only numbers, strings and lists of them.
    pub is_numeric: bool,
    /// Whether it is a call of a constructor.
    pub constructs: bool,
    /// Whether it may hold an element of a group like `Z12`, which makes `+` and `-` operations on elements.
    pub may_have_naming: bool,
}

impl Typing {
    pub const NUMBER: Typing = Typing::numeric(Type::NUMBER);
    pub const TEXT: Typing = Typing::numeric(Type::TEXT);
    pub const PERM: Typing = Typing::value(Type::PERM);
    pub const ELEMENT: Typing = Typing { may_have_naming: true, ..Typing::PERM };
    pub const MAP: Typing = Typing { gives: Type::MAP, ..Typing::ELEMENT };
    pub const GROUP: Typing = Typing { gives: Type::GROUP, ..Typing::ELEMENT };

    const fn numeric(gives: Type) -> Typing {
        Typing { gives, about: About::Nothing, is_numeric: true, constructs: false, may_have_naming: false }
    }

    const fn value(gives: Type) -> Typing {
        Typing { gives, about: About::Value, is_numeric: false, constructs: false, may_have_naming: false }
    }

    fn of_parts(gives: Type, parts: &[Typing]) -> Typing {
        let about = parts.iter().map(|part| part.about).max().unwrap_or_default();
        Typing {
            gives,
            about,
            may_have_naming: parts.iter().any(|part| part.may_have_naming),
            ..Typing::default()
        }
    }

    /// `kind` is [`Type::LIST`] or [`Type::SET`].
    pub fn of_items(kind: Type, items: &[Typing]) -> Typing {
        let gives = kind.of(items.iter().fold(Type::default(), |all, item| all | item.gives));
        let is_numeric = !items.is_empty() && items.iter().all(|item| item.is_numeric);
        Typing { is_numeric, ..Typing::of_parts(gives, items) }
    }

    pub fn is_open(self) -> bool {
        self.gives == Type::default()
    }

    pub fn is_about_algebra(self) -> bool {
        self.about >= About::CommaCycle
    }

    /// The type of its image under a map.
    fn under_map(self) -> Type {
        match self.gives {
            Type::GROUP => Type::GROUP,
            gives if gives.admits(Type::SET) => Type::SET.of(Type::PERM),
            _ => Type::PERM,
        }
    }

    fn may_be_point(self) -> bool {
        self.gives == Type::POINT || self.gives == Type::NUMBER || self.gives == Type::CYCLES
    }
}

impl Names<'_> {
    pub fn type_of_name(self, name: Symbol) -> Typing {
        match (self.definition(name), self.named_builtin(name)) {
            _ if name == names::NIL => Typing::of_items(Type::LIST, &[]),
            _ if name == names::BRACES => Typing::of_items(Type::SET, &[]),
            (Some(value), _) => {
                let typing = type_of_value(value);
                Typing { about: typing.about.max(About::Name), ..typing }
            }
            // Evaluating `ab` is an error that shows how to write the product.
            _ if self.spells_product(name) => Typing::PERM,
            (_, Some(record)) => Typing { about: About::Made, ..Typing::value(record.result()) },
            _ => Typing::of_parts(Type::POINT, &[]),
        }
    }

    /// The type of a compound term that is neither a list nor a set.
    pub fn type_of_call(self, name: Symbol, args: &[Typing]) -> Typing {
        let typed = |gives: Type| Typing::of_parts(gives, args);
        let has = |kinds: Type| args.iter().any(|arg| arg.gives.admits(kinds));
        let are_numbers = args.iter().all(|arg| arg.is_open() || arg.gives.admits(Type::NUMBER));
        if name == names::COMMA {
            return typed(if args.iter().all(|arg| arg.may_be_point()) { Type::CYCLES } else { Type::TERM });
        }
        let is_of_elements = |arg: &Typing| arg.may_have_naming && arg.gives.holds(Type::PERM | Type::GROUP);
        // `X-Y` may as well be a pair.
        let is_sum = (name == names::PLUS || (name == names::MINUS && args.len() == 1))
            && args.iter().any(is_of_elements);
        let has_set = args.iter().any(|arg| {
            arg.gives.admits(Type::GROUP) || (arg.gives.admits(Type::SET) && arg.is_about_algebra())
        });
        if name == names::SLASH && has(Type::GROUP) {
            return typed(Type::GROUP);
        }
        if is_sum || (has_set && !has(Type::MAP) && (name == names::TIMES || name == names::RING)) {
            return typed(if has_set { Type::SET.of(Type::PERM) } else { Type::PERM });
        }
        if is_product_or_power(name, args.len()) || (name == names::SLASH && has(Type::ANY_PERM)) {
            let gives = match args[0].gives {
                _ if has(Type::MAP) => Type::MAP,
                base if base.admits(Type::GROUP) => Type::GROUP,
                base if base.admits(Type::SET) && has_set => base,
                base if base == Type::NUMBER && name != names::TIMES && has(Type::ANY_PERM) => Type::NUMBER,
                _ if has(Type::ANY_PERM) => Type::PERM,
                _ if args[0].is_open() => Type::default(),
                _ if are_numbers => Type::NUMBER,
                _ => Type::TERM,
            };
            let least = if has(Type::CYCLES) { About::CommaCycle } else { About::Nothing };
            return Typing { about: typed(gives).about.max(least), ..typed(gives) };
        }
        match self.function(name, args.len()) {
            _ if are_numbers && arithmetic::is_function(name.as_str(), args.len()) => typed(Type::NUMBER),
            Meaning::Builtin(record) => type_of_builtin(record, args),
            Meaning::Clauses => typed(Type::default()),
            Meaning::Unknown if self.is_map(name) && self.is_application(name, args.len()) => {
                Typing { gives: args[0].under_map(), ..Typing::ELEMENT }
            }
            Meaning::Unknown if self.is_application(name, args.len()) => {
                Typing::value(Type::POINT | Type::NUMBER)
            }
            Meaning::Unknown => typed(Type::TERM),
        }
    }

    /// The type of a term, with the values that its variables have now.
    pub fn type_of(self, term: &Term, control: &Control) -> Result<Typing> {
        /// Past so many calls, a term is taken for data. That ends the walk of a cyclic one.
        const MOST_CALLS: usize = 1 << 16;
        let mut calls_left = MOST_CALLS;
        self.type_within(&term.dereference(), &mut calls_left, control)
    }

    /// Whether a term like `image(a)` is a program's own data. It is if the built-in's name yields, and nothing in
    /// the term is what that built-in works on.
    pub fn is_data_call(self, term: &Term, control: &Control) -> Result<bool> {
        let (Some(record), Some((name, [first, ..]))) = (self.function_record(term), term.functor()) else {
            return Ok(false);
        };
        Ok(record.yields(name)
            && self.type_of(term, control)?.about == About::Nothing
            && !(record.parameters()[0].takes == Type::EXPRESSION
                && record.result() != Type::PUZZLE
                && self.type_of(first, control)?.gives == Type::NUMBER))
    }

    fn type_within(self, term: &Term, calls_left: &mut usize, control: &Control) -> Result<Typing> {
        let (name, args) = match term.view() {
            View::Atom(name) => return Ok(self.type_of_name(name)),
            View::Compound(name, args) if *calls_left > 0 => (name, args),
            _ => return Ok(type_of_value(term)),
        };
        *calls_left -= 1;
        let mut typings = |parts: &[Term]| -> Result<SmallVec<[Typing; 4]>> {
            parts
                .iter()
                .map(|part| deeper(|| self.type_within(&part.dereference(), calls_left, control)))
                .collect()
        };
        Ok(match args {
            [_, _] if name == names::CONS => {
                Typing::of_items(Type::LIST, &typings(&traverse::list_parts(term)?.0)?)
            }
            [items] if name == names::BRACES => {
                Typing::of_items(Type::SET, &typings(&traverse::chain(items, names::COMMA, control)?)?)
            }
            _ => self.type_of_call(name, &typings(args)?),
        })
    }
}

/// The type of something that is not evaluated again. A list is judged by its first item.
pub(super) fn type_of_value(value: &Term) -> Typing {
    match value.view() {
        View::Var => Typing::default(),
        View::Int(_) | View::Big(_) | View::Float(_) => Typing::NUMBER,
        View::Text(_) => Typing::TEXT,
        View::Perm(perm) => Typing { may_have_naming: perm.naming().is_some(), ..Typing::PERM },
        View::Group(group) => Typing { may_have_naming: group.naming().is_some(), ..Typing::GROUP },
        View::Map(_) => Typing::MAP,
        View::Puzzle(_) => Typing::value(Type::PUZZLE),
        _ if value.is_list_cell() => {
            let first = value.operands(names::CONS).map(|[first, _]| first.dereference());
            let innermost =
                value.innermost_item().filter(|item| !item.is_list_cell()).map(|item| type_of_value(&item));
            let items = match first {
                Some(first) if first.is_list_cell() => Type::LIST,
                _ => innermost.unwrap_or_default().gives,
            };
            let kind =
                if value.is_set_value() && items == Type::PERM { Type::LIST | Type::SET } else { Type::LIST };
            Typing { gives: kind.of(items), ..innermost.unwrap_or_default() }
        }
        View::Atom(_) => Typing::of_parts(Type::POINT, &[]),
        View::Compound(..) | View::Store => Typing::of_parts(Type::TERM, &[]),
    }
}

fn type_of_builtin(record: &Record, args: &[Typing]) -> Typing {
    let is_given = |kinds: Type, fits: fn(&Typing) -> bool| {
        let is_such = |(arg, parameter): (&Typing, &Parameter)| parameter.takes.holds(kinds) && fits(arg);
        args.iter().zip(record.parameters()).any(is_such)
    };
    let constructs = record.is_constructor();
    let own = match constructs {
        // A set builder is no Prolog, and one built-in inside another that wants what it makes is no data.
        _ if record.signature.name == names::BRACES => About::Value,
        _ if is_given(Type::ALGEBRA, |arg| arg.constructs) => About::Made,
        // `cube(3)` is a shape in many a program. It becomes a puzzle only where one is expected.
        true if record.traits.yields && record.result() == Type::PUZZLE => About::Nothing,
        true if args.iter().all(|arg| arg.is_numeric) => About::Made,
        _ if is_given(Type::ANY_PERM, |arg| arg.gives == Type::CYCLES) => About::CommaCycle,
        true => About::Constructor,
        false if record.result().items() == Type::GROUP && args.iter().all(|arg| arg.is_numeric) => {
            About::Made
        }
        false => About::Nothing,
    };
    // An item of a list, or a stored value, may be anything.
    let gives = match (record.result(), args) {
        (Type::TERM, _) => Type::default(),
        (Type::MAP, _) => Type::MAP,
        (result, [map, ..]) if map.gives == Type::MAP && result.admits(Type::MAP) => Type::MAP,
        (result, [map, part]) if map.gives == Type::MAP && result.holds(Type::POINT) => part.under_map(),
        (result, _) => result.without(Type::MAP),
    };
    let typing = Typing::of_parts(gives, args);
    let may_have_naming = typing.may_have_naming || gives == Type::GROUP;
    Typing { about: typing.about.max(own), constructs, may_have_naming, ..typing }
}
