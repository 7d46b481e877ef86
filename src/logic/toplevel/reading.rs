//! Reading a question or an answer as terms, without running it.

use itertools::Itertools;

use super::statement::{Form, Statement, functor};
use crate::error::{Error, Note};
use crate::logic::program::database::Meaning;
use crate::logic::records::{Record, Type};
use crate::logic::{Engine, LineReader, Res, Term, traverse};
use crate::symbol::{Symbol, names};
use crate::syntax::{Ast, Kind, NodeId};

/// A query, as terms.
pub(crate) struct Asked {
    pub term: Term,
    pub is_expression: bool,
    pub variables: Vec<(Symbol, Term)>,
}

/// An expression that can be evaluated with no effect.
pub(crate) struct Datum {
    pub term: Term,
    /// Its factors as they are written, since cycles side by side are multiplied as they are read.
    pub factors: Vec<Term>,
    pub notes: Vec<Note>,
}

const VALUES_ONLY: &str = "an answer may be worked out by built-in functions, but it runs no goal";

fn is_harmless(record: &Record) -> bool {
    let (result, inputs) = record.parameters().split_last().expect("a function has a result");
    let reads_file = result.takes.admits(Type::GROUP | Type::PUZZLE)
        && inputs.iter().any(|input| input.takes.admits(Type::TEXT));
    record.traits.is_pure && !record.takes_goals() && !reads_file
}

/// The nodes that `root` comes to when `open` is applied for as long as it applies, from left to right.
fn leaves(root: NodeId, open: impl Fn(NodeId) -> Option<Vec<NodeId>>) -> Vec<NodeId> {
    let (mut pending, mut leaves) = (vec![root], Vec::new());
    while let Some(id) = pending.pop() {
        match open(id) {
            Some(parts) => pending.extend(parts.into_iter().rev()),
            None => leaves.push(id),
        }
    }
    leaves
}

impl Engine {
    fn query_in(&mut self, statement: Statement) -> Res<Option<(Ast, NodeId)>> {
        let Some(parsed) = statement.parsed else { return Ok(None) };
        let ast = parsed.read_as(self.program.dialect()).and_then(|ast| self.reread(ast))?;
        Ok(if let Form::Query(id) = self.form(&ast, &statement.setting) { Some((ast, id)) } else { None })
    }

    /// Begins a statement, if it is a query.
    pub(crate) fn read_question(&mut self, statement: Statement) -> Res<Option<Asked>> {
        let Some((ast, id)) = self.query_in(statement)? else { return Ok(None) };
        self.begin_statement(ast.place.clone(), self.settings.order.unwrap_or_default());
        let is_expression = self.is_expression_query(&ast, id);
        let mut lowered = self.lower_query(&ast, is_expression.then_some(id))?;
        let variables = lowered.variables.into_iter().map(|(name, variable, _)| (name, variable)).collect();
        Ok(Some(Asked { term: lowered.terms.swap_remove(id), is_expression, variables }))
    }

    /// Reads text that must be one value.
    pub(crate) fn read_datum(&mut self, text: &str) -> Res<Datum> {
        let one_value = || Error::input("it must be a value, or a list of values").with_help(VALUES_ONLY);
        let statement =
            LineReader::read_all(text, self).into_iter().exactly_one().map_err(|_| one_value())?;
        let (ast, root) = self.query_in(statement)?.ok_or_else(one_value)?;
        self.refuse_goals(&ast, root)?;
        let lowered = self.lower_with_tuples(&ast, root)?;
        for (name, variable, _) in &lowered.variables {
            // Alone, a name like `S3` is a group.
            let alone =
                (ast.text_of(root) != name.as_str()).then(|| self.read_datum(name.as_str())).transpose()?;
            let Some(alone) = alone else {
                return Err(Error::input(format!("`{name}` has no value")).at(ast.place.clone()).into());
            };
            self.unify(variable, &alone.term)?;
        }
        let factors = leaves(root, |id| match ast.kind(id) {
            Kind::Juxtaposed(factors) => Some(factors.clone()),
            Kind::Compound(name, factors) if *name == names::TIMES => Some(factors.clone()),
            _ => None,
        });
        let term = |id: NodeId| traverse::resolved(&lowered.terms[id], &self.control);
        Ok(Datum {
            term: term(root)?,
            factors: factors.into_iter().map(term).try_collect()?,
            notes: lowered.notes,
        })
    }

    fn refuse_goals(&self, ast: &Ast, root: NodeId) -> Res<()> {
        // Names that are points, or members of the answer itself, are not called.
        let mut is_data = vec![false; ast.nodes.len()];
        let members = leaves(root, |id| match ast.kind(id) {
            Kind::List(items, _) => Some(items.clone()),
            Kind::Bracket(inside) => Some(vec![*inside]),
            Kind::Compound(name, parts)
                if *name == names::COMMA || (*name == names::BRACES && parts.len() == 1) =>
            {
                Some(parts.clone())
            }
            _ => None,
        });
        let points = ast
            .nodes
            .iter()
            .flat_map(|node| if let Kind::Cycle(points) = &node.kind { &points[..] } else { &[] });
        members.iter().chain(points).for_each(|&id| is_data[id] = matches!(ast.kind(id), Kind::Atom(_)));
        for id in (0..=root).filter(|&id| !is_data[id] && !matches!(ast.kind(id), Kind::Bracket(_))) {
            let Some((name, arity)) = functor(ast, id) else { continue };
            let is_refused = match self.names().function(name, arity) {
                _ if arity == 0 && self.names().definition(name).is_some() => false,
                Meaning::Builtin(record) => !is_harmless(record),
                Meaning::Clauses => true,
                // Operators also build data, as in `[a -> b]`.
                Meaning::Unknown => {
                    (id == root || (name.is_word() && members.contains(&id)))
                        && name != names::COMMA
                        && name != names::ARROW
                        && !self.is_expression_query(ast, id)
                        && self.names().predicate(name, arity).record().is_some()
                }
            };
            if is_refused {
                let error = Error::input(format!("`{name}` would run a goal")).with_help(VALUES_ONLY);
                return Err(error.at(ast.place_of(id)).into());
            }
        }
        Ok(())
    }

    /// Whether evaluating a bare name would only look its value up.
    pub(crate) fn has_value(&self, name: Symbol) -> bool {
        self.names().definition(name).is_some() || self.names().named_builtin(name).is_some_and(is_harmless)
    }

    /// Whether it would call a predicate instead.
    pub(crate) fn would_call(&self, name: Symbol) -> bool {
        !self.has_value(name) && !matches!(self.names().function(name, 0), Meaning::Unknown)
    }

    /// The built-in whose result a term asks for, as `f(a)`, and as `f(a, X)` or `X = f(a)` do of `variable`.
    pub(crate) fn asked_call(&self, term: &Term, variable: Option<&Term>) -> Option<(&'static Record, Term)> {
        let Some(variable) = variable else {
            return Some((self.names().function_record(term)?, term.clone()));
        };
        let (name, args) = term.functor()?;
        let call = match args {
            [left, right] if name == names::EQUALS || name.as_str() == "is" => [(left, right), (right, left)]
                .into_iter()
                .find(|(side, _)| side.is_same_variable(variable))?
                .1
                .clone(),
            [inputs @ .., result] if result.is_same_variable(variable) => {
                Term::apply(name, inputs.to_vec()).marked(term.written().without(inputs.len()))
            }
            _ => return None,
        };
        self.asked_call(&call, None).filter(|(record, _)| record.is_algebra && record.is_test())
    }

    pub(crate) fn record_of_goal(&self, goal: &Term) -> Option<&'static Record> {
        self.names().goal_record(goal)
    }

    /// The same call, on the values of its arguments.
    pub(crate) fn with_values(&mut self, record: &Record, call: &Term) -> Res<Term> {
        let (name, args) = call.functor().expect("it is a call");
        let mut args = args.iter().map(Term::dereference).chain([Term::var()]).collect_vec();
        self.evaluate_arguments(record, &mut args, call.written())?;
        args.pop();
        Ok(Term::apply(name, args).marked(call.written()))
    }
}
