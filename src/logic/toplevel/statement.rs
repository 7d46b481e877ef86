//! What a statement is, and carrying it out.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use super::loading::imports::Wanted;
use super::loading::{Conditions, is_declaration};
use crate::error::{Error, Note, Place, Result, Source};
use crate::logic::compile::lower::Lowered;
use crate::logic::inference::Shapes;
use crate::logic::program::database::Meaning;
use crate::logic::program::modules::{ModuleId, USER};
use crate::logic::records::{Record, Registry, Shape, Type};
use crate::logic::{Engine, Res, Run, Scope, Term, arithmetic};
use crate::notation;
use crate::perm::ProductOrder;
use crate::symbol::{Symbol, names};
use crate::syntax::{self, Ast, Dialect, Kind, NodeId};

/// One statement of a script or of typed input, read but not yet carried out.
pub struct Statement {
    /// None for the end of a file.
    pub(in crate::logic) parsed: Option<Parsed>,
    pub(in crate::logic) setting: Setting,
}

impl Statement {
    /// Its bytes in the script or cell that it was read from, without the full stop. Nothing for the statement
    /// that ends a script. Those of [`read_line`](crate::Session::read_line) count from the start of what was
    /// unfinished.
    pub fn span(&self) -> Option<std::ops::Range<usize>> {
        let Place { source, span } = &self.parsed.as_ref()?.place;
        // A comment that is never closed takes in the line end that typed text is given.
        Some(span.start..span.end.min(source.text.trim_end_matches('\n').len()))
    }
}

/// A statement is parsed early, and again if the operators are others when its turn comes.
pub(in crate::logic) struct Parsed {
    pub ast: Result<Ast>,
    pub place: Place,
    dialect: Rc<Dialect>,
}

impl Parsed {
    pub fn new(place: Place, dialect: &Rc<Dialect>) -> Parsed {
        Parsed { ast: syntax::parse_statement(place.clone(), dialect), place, dialect: Rc::clone(dialect) }
    }

    pub(super) fn read_as(self, dialect: &Rc<Dialect>) -> Result<Ast> {
        if self.dialect == *dialect { self.ast } else { syntax::parse_statement(self.place, dialect) }
    }
}

#[derive(Clone)]
pub(in crate::logic) enum Setting {
    /// Typed at the prompt, or piped: a bare term is a query.
    Typed,
    /// In a file, or after `[user].`: a bare term is a fact.
    Script(Rc<Script>),
}

#[derive(Default)]
pub(in crate::logic) struct Script {
    /// The order that the script has fixed for itself.
    pub order: Cell<Option<ProductOrder>>,
    pub skips_queries: bool,
    /// The predicates that have exactly one clause in it.
    pub lone: rustc_hash::FxHashSet<(Symbol, usize)>,
    /// None after `[user].`
    pub file: Option<Arc<Source>>,
    /// The module that its clauses go into.
    pub module: Cell<ModuleId>,
    /// The module that asked for it, and what that is to import.
    pub importer: ModuleId,
    pub wanted: Wanted,
    pub conditions: Conditions,
    /// Its `initialization` directives, each with its goal and module.
    pub deferred: RefCell<Vec<(Rc<Ast>, NodeId, ModuleId)>>,
    pub has_skipped_query: Cell<bool>,
    /// Whether it is one cell of a worksheet, whose choice of an order holds for the later cells too.
    pub is_cell: bool,
}

pub(in crate::logic) enum Form {
    Clause,
    Definition([NodeId; 2]),
    Directive(NodeId),
    Query(NodeId),
}

/// A query whose answers are waiting.
pub(crate) struct Query {
    /// None for an expression, whose value is known already.
    pub run: Option<Run>,
    pub shown: Shown,
    /// The shape of the value, or of each variable.
    pub shapes: Vec<Shape>,
}

pub(crate) enum Shown {
    /// None when a relation in the expression had no answer.
    Value(Option<Term>),
    Variables(Vec<(Symbol, Term)>),
}

fn unbracketed(ast: &Ast, id: NodeId) -> NodeId {
    match ast.kind(id) {
        Kind::Bracket(inside) if notation::style(ast, id).is_none() => unbracketed(ast, *inside),
        _ => id,
    }
}

pub(in crate::logic) fn functor(ast: &Ast, id: NodeId) -> Option<(Symbol, usize)> {
    match ast.kind(unbracketed(ast, id)) {
        Kind::Atom(name) => Some((*name, 0)),
        Kind::Compound(name, args) => Some((*name, args.len())),
        _ => None,
    }
}

/// Whether the node is only cycles, names and numbers under products and powers, and so is cheap and safe
/// to evaluate a second time.
fn is_plain_product(registry: &Registry, ast: &Ast, id: NodeId) -> bool {
    let inside = |node: &&crate::syntax::Node| node.span.start >= ast.nodes[id].span.start;
    let is_plain = |node: &crate::syntax::Node| match &node.kind {
        Kind::Compound(name, args) => {
            let makes_perm = |record: &Record| {
                record.is_test() && record.is_constructor() && record.result() == Type::PERM
            };
            [names::TIMES, names::CARET, names::STARS, names::MINUS, names::COMMA, names::BRACES]
                .contains(name)
                || registry.get(*name, args.len() + 1).is_some_and(makes_perm)
        }
        _ => true,
    };
    let is_product = |node: &crate::syntax::Node| {
        matches!(&node.kind, Kind::Juxtaposed(_))
            || matches!(&node.kind, Kind::Compound(name, _) if *name == names::TIMES)
    };
    let nodes = || ast.nodes[..=id].iter().filter(inside);
    nodes().all(is_plain) && nodes().any(is_product)
}

impl Engine {
    pub(in crate::logic) fn form(&self, ast: &Ast, setting: &Setting) -> Form {
        let root = ast.root();
        let operators = &self.program.dialect().operators;
        let is_script = matches!(setting, Setting::Script(_));
        if let Some([goal]) = ast.operands(root, "?-") {
            if matches!(setting, Setting::Script(script) if script.skips_queries) && is_declaration(ast, goal)
            {
                return Form::Directive(goal);
            }
            return ast.operands(goal, ":=").map_or(Form::Query(goal), Form::Definition);
        }
        let can_be_clause = |(name, arity): (Symbol, usize)| {
            let is_in_prefix_form =
                ast.place.text().strip_prefix(name.as_str()).is_some_and(|rest| rest.starts_with('('));
            let is_infix =
                arity == 2 && !is_in_prefix_form && syntax::operators::infix(name.as_str()).is_some();
            let is_for_facts = name == names::COLON
                || name == names::MINUS
                || syntax::operators::is_ordinary_word(name.as_str());
            let is_operator = is_infix && !is_for_facts && !operators.is_declared(name.as_str());
            let is_angle = name == names::BRACES && arity == 2
                || ast.place.text().starts_with(['<', '|']) && name.is_word();
            !is_operator
                && !is_angle
                && !self.program.database.registry.get(name, arity).is_some_and(|record| record.is_control())
        };
        match (ast.operands(root, ":-"), ast.operands(root, ":=")) {
            (Some([goal]), _) => ast.operands(goal, ":=").map_or(Form::Directive(goal), Form::Definition),
            (_, Some(sides)) if !(is_script && operators.is_declared(":=")) => Form::Definition(sides),
            _ if is_script && ast.operands::<2>(root, "=>").is_some() => Form::Clause,
            _ if ast.operands::<2>(root, ":-").or(ast.operands(root, "-->")).is_some() => Form::Clause,
            _ if is_script && functor(ast, root).is_some_and(can_be_clause) => Form::Clause,
            _ => Form::Query(root),
        }
    }

    /// Whether a query asks for a value. As a goal, the exact arity wins.
    pub(in crate::logic) fn is_expression_query(&self, ast: &Ast, id: NodeId) -> bool {
        let Some((name, arity)) = functor(ast, id) else {
            // `(a, b)` is a conjunction, and `(a)` is whatever `a` is.
            return match ast.kind(id) {
                Kind::Bracket(inside) if matches!(ast.kind(*inside), Kind::Atom(_)) => {
                    self.is_expression_query(ast, *inside)
                }
                _ => {
                    notation::style(ast, id) != Some(notation::Style::Commas)
                        || !ast.text_of(id).contains(char::is_alphabetic)
                }
            };
        };
        if arity == 0 && self.program.definitions.contains_key(&name) {
            return true;
        }
        if crate::logic::inference::is_product_or_power(name, arity) {
            return true;
        }
        if let Kind::Compound(_, args) = ast.kind(unbracketed(ast, id))
            && self.names().yields_to_function(name, arity)
        {
            let is_map = |arg: NodeId| match ast.kind(arg) {
                Kind::Atom(name) | Kind::Variable(name) => self.names().is_map(*name),
                Kind::Compound(name, args) => self
                    .names()
                    .function(*name, args.len())
                    .record()
                    .is_some_and(|record| record.result() == Type::MAP),
                _ => false,
            };
            let is_open =
                matches!(ast.kind(args[arity - 1]), Kind::Variable(name) if !self.is_constant(*name));
            let is_own = matches!(self.names().function(name, arity), Meaning::Clauses);
            return !(is_open && (is_own || is_map(args[0])));
        }
        let has_value = name == names::NIL
            || name == names::BRACES
            || self.names().is_application(name, arity)
            || self.textbook_hint(name, arity).is_some()
            || arithmetic::is_function(name.as_str(), arity)
            || (arity == 0 && arithmetic::constant(name.as_str()).is_some())
            || !matches!(self.names().function(name, arity), Meaning::Unknown);
        has_value && name != names::CALL && matches!(self.names().predicate(name, arity), Meaning::Unknown)
    }

    /// Makes the goals that follow the user's, written at `place`.
    pub(crate) fn begin_statement(&mut self, place: Place, order: ProductOrder) {
        // A file that a goal loads is no part of that goal's steps.
        if self.program.open_files.is_empty() {
            self.output.start_statement();
            self.machine.events.iter_mut().for_each(|events| *events = Default::default());
        }
        self.reclaim();
        self.machine.scope = Scope::at(self.program.add_site(place, order));
    }

    /// Carries out a statement. A query is only opened, and the caller must close its run.
    pub(crate) fn execute(&mut self, statement: Statement) -> Result<Option<Query>> {
        let Statement { parsed, setting } = statement;
        let script = if let Setting::Script(script) = &setting { Some(script) } else { None };
        let Some(parsed) = parsed else {
            return script.map_or(Ok(()), |script| self.end_script(script)).map(|()| None);
        };
        self.program.modules.current = script.map_or(USER, |script| script.module.get());
        let ast = match parsed.read_as(self.program.dialect()).and_then(|ast| self.reread(ast)) {
            Err(_) if script.is_some_and(|script| script.conditions.is_skipping()) => return Ok(None),
            ast => Rc::new(ast?),
        };
        let chosen_order = script.and_then(|script| script.order.get()).or(self.settings.order);
        self.reclaim_sites();
        let caller = self.machine.scope;
        self.begin_statement(ast.place.clone(), chosen_order.unwrap_or_default());
        let outcome = self.execute_here(&ast, chosen_order, &setting);
        if !matches!(outcome, Ok(Some(_))) {
            self.machine.scope = caller;
        }
        outcome.map_err(|fault| {
            let missing = fault.as_missing_library(&ast.place);
            missing.unwrap_or_else(|| Error::from(self.blame_earlier_assignment(fault)).at(ast.place.clone()))
        })
    }

    fn execute_here(
        &mut self,
        ast: &Rc<Ast>,
        chosen_order: Option<ProductOrder>,
        setting: &Setting,
    ) -> Res<Option<Query>> {
        if let Setting::Script(script) = setting
            && (self.quietly(|engine| engine.follow_condition(ast, &script.conditions))?
                || script.conditions.is_skipping())
        {
            return Ok(None);
        }
        let form = self.form(ast, setting);
        self.program.changes += u64::from(!matches!(form, Form::Query(_)));
        self.track_assignments(ast, matches!(setting, Setting::Typed) && !matches!(form, Form::Clause));
        match (form, setting) {
            (Form::Query(_), Setting::Script(script)) if script.skips_queries => self.skip_query(ast, script),
            (Form::Query(id), _) => return self.query(ast, id, chosen_order, setting).map(Some),
            (Form::Clause, _) => self.quietly(|engine| engine.add_written_clause(ast, setting))?,
            (Form::Definition(sides), _) => self.define(ast, sides, chosen_order)?,
            (Form::Directive(id), _) => self.quietly(|engine| engine.direct(Rc::clone(ast), id, setting))?,
        }
        Ok(None)
    }

    /// SWI-Prolog would run it, or refuse it, so a Prolog file is told once.
    fn skip_query(&self, ast: &Ast, script: &Script) {
        let is_prolog = ast.place.source.name.as_ref().is_some_and(|name| name.ends_with(".pl"));
        if is_prolog && !script.has_skipped_query.replace(true) {
            let (message, help) = match ast.operands::<1>(ast.root(), "?-") {
                Some(_) => ("loading a file does not run its queries", "`:-` in place of `?-` runs a goal"),
                None => (
                    "this is no clause, so it was taken for a query and not run",
                    "a rule has `:-` after its head",
                ),
            };
            self.output.tell([&Note::warning(message, help, ast.place.clone())]);
        }
    }

    pub(super) fn lower_query(&mut self, ast: &Ast, expression: Option<NodeId>) -> Res<Lowered> {
        let lowered = self.lower(ast, self.product_order(), expression, true)?;
        self.output.tell(&lowered.notes);
        if let Some(events) = &mut self.machine.events {
            events.variables =
                lowered.variables.iter().map(|(name, variable, _)| (*name, variable.clone())).collect();
        }
        Ok(lowered)
    }

    /// The value of the expression at `id`. Until the user has picked an order, it notes if that matters.
    fn value_at(&mut self, ast: &Ast, id: NodeId, chosen_order: Option<ProductOrder>) -> Res<Term> {
        let lowered = self.lower_query(ast, Some(id))?;
        let value = self.evaluate(&lowered.terms[id])?;
        if chosen_order.is_none() {
            self.note_other_order(ast, id, &value);
        }
        Ok(value)
    }

    fn note_other_order(&mut self, ast: &Ast, id: NodeId, value: &Term) {
        let (Some(value), true) =
            (value.as_perm(), is_plain_product(self.program.database.registry, ast, id))
        else {
            return;
        };
        let (scope, other) = (self.machine.scope, self.product_order().other());
        self.machine.scope.site = self.program.add_site(ast.place.clone(), other);
        let reversed = self.quietly(|engine| {
            engine.lower(ast, other, Some(id), true).and_then(|lowered| engine.evaluate(&lowered.terms[id]))
        });
        self.machine.scope = scope;
        if let Some(reversed) = reversed.ok().and_then(|reversed| reversed.shared_perm())
            && *reversed != *value
        {
            let reversed = crate::text::excerpt(&reversed.to_string());
            self.output.tell([&Note::advising(
                &format!("the left factor was applied first; {{}} gives {reversed}"),
                &[crate::error::Setting::RightToLeft],
            )]);
        }
    }

    fn query(
        &mut self,
        ast: &Ast,
        id: NodeId,
        chosen_order: Option<ProductOrder>,
        setting: &Setting,
    ) -> Res<Query> {
        if self.is_expression_query(ast, id) && !self.is_list_of_files(ast, id)? {
            let value = match self.value_at(ast, id, chosen_order) {
                Err(crate::logic::Fault::NoValue) => None,
                value => Some(value?),
            };
            let shapes = vec![Shapes::new(self.names(), ast).of_expression(id)];
            return Ok(Query { run: None, shown: Shown::Value(value), shapes });
        }
        if matches!(setting, Setting::Typed) && id == ast.root() {
            self.refuse_typed_fact(ast)?;
        }
        let Lowered { terms, variables, spans, .. } = self.lower_query(ast, None)?;
        let sides = ["is", "=", "\\="]
            .into_iter()
            .find_map(|relation| ast.operands::<2>(id, relation))
            .filter(|_| chosen_order.is_none());
        let registry = self.program.database.registry;
        for side in sides.into_iter().flatten().filter(|&side| is_plain_product(registry, ast, side)) {
            if let Ok(value) = self.quietly(|engine| engine.evaluate(&terms[side])) {
                self.note_other_order(ast, side, &value);
            }
        }
        self.note_assignment_to_name(ast, id);
        let looks_like_fact = matches!(setting, Setting::Typed)
            && id == ast.root()
            && functor(ast, id).is_some_and(|functor| Some(functor) == self.program.last_typed);
        if looks_like_fact && variables.iter().all(|(_, _, uses)| *uses > 1) {
            self.output.tell([&Note::new(
                "this is a query; to add it as a fact, type `[user].` first, or end it with `:- true`",
            )]);
        }
        self.program.last_typed = None;
        let variables: Vec<_> = variables.into_iter().map(|(name, variable, _)| (name, variable)).collect();
        let shapes = Shapes::new(self.names(), ast).of_variables(id, variables.iter().map(|(name, _)| *name));
        let shown = Shown::Variables(variables);
        Ok(Query { run: Some(self.open_written(terms[id].clone(), Some(spans))), shown, shapes })
    }

    fn define(
        &mut self,
        ast: &Ast,
        [name, expression]: [NodeId; 2],
        chosen_order: Option<ProductOrder>,
    ) -> Res<()> {
        let (Kind::Atom(symbol) | Kind::Variable(symbol)) = ast.kind(name) else {
            return Err(Error::input("only a name can stand before `:=`").at(ast.place_of(name)).into());
        };
        if symbol.as_str().starts_with('_') || *symbol == names::NIL {
            return Err(Error::input(format!("`{symbol}` cannot be defined")).at(ast.place_of(name)).into());
        }
        let value = match ast.operands(expression, super::markers::TERM) {
            Some([term]) => self.lower_query(ast, None)?.terms.swap_remove(term),
            None => self.value_at(ast, expression, chosen_order)?,
        };
        self.program.foreign.define(*symbol, ast);
        let shape = Shapes::new(self.names(), ast).of_expression(expression);
        self.program.shapes.insert(*symbol, shape);
        self.program.definitions.insert(*symbol, crate::logic::traverse::copy(&value, &self.control)?);
        Ok(())
    }
}

impl Term {
    pub(crate) fn product_order(&self) -> Res<ProductOrder> {
        match self.dereference().functor().map(|(name, _)| name.as_str()) {
            Some("left_to_right") => Ok(ProductOrder::LeftToRight),
            Some("right_to_left") => Ok(ProductOrder::RightToLeft),
            _ => Err(crate::logic::Fault::expected("product_order", self)
                .with_help("use `left_to_right` or `right_to_left`")),
        }
    }
}
