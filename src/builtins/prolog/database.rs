//! Adding, finding and removing clauses while a program runs.

use std::rc::Rc;

use itertools::Itertools;

use crate::builtins::prelude::*;
use crate::logic::fault::indicator;
use crate::logic::program::database::{Clause, Clauses, Cursor, PredicateId};
use crate::logic::program::modules::ModuleId;
use crate::logic::records::retry::{Retry, each, once_if};
use crate::logic::{Key, traverse};
use crate::symbol::{Symbol, names};

pub(in crate::builtins) static ALL: &[Builtin] = &[
    Builtin::new(
        "assertz(@Clause)",
        "Adds a clause after the others.",
        ["assertz(f(1)), f(X)", "X = 1"],
        Test(|e, args| add(e, &args[0], false)),
    )
    .impure(),
    Builtin::new(
        "assert(@Clause)",
        "The same.",
        ["assert((f(X) :- X = 2)), f(Y)", "Y = 2"],
        Test(|e, args| add(e, &args[0], false)),
    )
    .impure(),
    Builtin::new(
        "asserta(@Clause)",
        "Adds a clause before the others.",
        ["asserta(f(1)), asserta(f(2)), f(X)", "X = 2\nX = 1"],
        Test(|engine, args| add(engine, &args[0], true)),
    )
    .impure(),
    Builtin::new(
        "retract(?Clause:term)",
        "Removes each clause that unifies, one an answer.",
        ["assertz(f(1)), retract(f(X)), \\+ f(_)", "X = 1"],
        Search(|engine, args| {
            let (module, clause) = engine.program.unqualified(engine.module(), &args[0]);
            matching(engine, module, clause.clause_parts(), true)
        }),
    )
    .primitive(crate::logic::records::Primitive::Retract)
    .impure(),
    Builtin::new(
        "clause(?Head:term, ?Body:term)",
        "Each of the user's clauses that unifies.",
        ["assertz((f(X) :- g(X))), clause(f(1), Body)", "Body = g(1)"],
        Search(|engine, args| matching(engine, engine.module(), (args[0].clone(), args[1].clone()), false)),
    )
    .transient(),
    Builtin::new(
        "dynamic(@Predicates)",
        "Declares predicates like `f/1`, so that they fail while they have no clauses.",
        ["dynamic(f/1), f(_)", "false"],
        Test(|engine, args| {
            engine.each_indicator(&args[0], make_dynamic)?;
            Ok(true)
        }),
    )
    .impure(),
    Builtin::new(
        "current_predicate(@Indicator)",
        "Each predicate of the user's that has clauses.",
        ["assertz(f(1)), current_predicate(f/N)", "N = 1"],
        Search(|engine, args| {
            let (module, asked) = engine.program.unqualified(engine.module(), &args[0]);
            let (database, modules) = (&engine.program.database, &engine.program.modules.all);
            let has_clauses = |&id: &PredicateId| {
                let predicate = &database.predicates[database.holder(id)];
                predicate.is_defined() && !database.predicates[id].is_worker
                    && predicate.clauses.iter().any(|clauses| clauses.current().next().is_some())
            };
            let found = database.predicates.iter().enumerate().filter_map(|(id, each)| {
                let (name, home) = (indicator(each.name, each.arity), each.linkage.module);
                Some(each.linkage.import.unwrap_or(id)).filter(has_clauses)?;
                match asked.operands::<2>(names::COLON) {
                    Some(_) => Some(Term::pair(names::COLON, modules[home].name.into(), name)),
                    None => (database.entry(module, each.name, each.arity) == Some(id)).then_some(name),
                }
            });
            each(&asked, found.collect::<Vec<_>>())
        }),
    )
    .transient(),
    Builtin::new(
        "abolish(@Predicate)",
        "Removes a predicate of yours, like `f/1`.",
        ["assertz(f(1)), abolish(f/1), current_predicate(f/1)", "false"],
        Test(abolish),
    )
    .action(),
    Builtin::new(
        "predicate_property(?Goal:term, ?Property:term)",
        "Each of `defined`, `built_in`, `dynamic`, `static`, `tabled` and `number_of_clauses(N)` that holds of the goal's predicate.",
        ["predicate_property(append(_, _, _), built_in)", "true"],
        Search(properties),
    )
    .action(),
    Builtin::internal(
        "$declare_if_unknown(@Head)",
        Test(|engine, args| {
            let (module, head) = engine.program.unqualified(engine.module(), &args[0]);
            let (name, args) = head.functor().ok_or_else(|| Fault::expected("callable", &head))?;
            if engine.program.database.clauses(module, name, args.len()).is_none() {
                engine.program.database.define(module, name, args.len())?;
            }
            Ok(true)
        }),
    )
    .impure(),
    Builtin::new(
        "nb_setval(+Name:text, @Value)",
        "Stores a copy under a name; backtracking does not undo it.",
        ["nb_setval(n, 1), nb_getval(n, X)", "X = 1"],
        Test(|engine, args| {
            engine.program.globals.insert(symbol(&args[0])?, traverse::copy(&args[1], &engine.control)?);
            Ok(true)
        }),
    )
    .impure(),
    Builtin::new(
        "nb_getval(+Name:text, -Value:term)",
        "What is stored under a name.",
        ["nb_setval(n, f(2)), nb_getval(n, X)", "X = f(2)"],
        Function(|engine, args| {
            let name = symbol(&args[0])?;
            let value = engine
                .program
                .globals
                .get(&name)
                .ok_or_else(|| Fault::missing("variable", &args[0]).map_error(|_| Error::input(format!("nothing is stored under `{name}`"))))?;
            Ok(traverse::copy(value, &engine.control)?)
        }),
    )
    .transient(),
    Builtin::new(
        "nb_current(?Name:term, ?Value:term)",
        "Each name that has a stored value.",
        ["nb_setval(n, 1), nb_current(Name, Value)", "Name = n, Value = 1"],
        Search(|engine, args| {
            let stored = engine.program.globals.iter().sorted_by_key(|(name, _)| **name);
            let wanted = stored.filter(|(name, _)| args[0].is_variable() || args[0].is_atom(name.as_str()));
            let pairs = wanted.map(|(name, value)| Ok(Term::list([(*name).into(), traverse::copy(value, &engine.control)?])));
            each(&Term::list(args.to_vec()), pairs.collect::<Res<Vec<_>>>()?)
        }),
    )
    .action(),
];

fn make_dynamic(engine: &mut Engine, module: ModuleId, name: Symbol, arity: usize) -> Res<()> {
    let id = engine.program.database.define(module, name, arity)?;
    engine.program.database.predicates[id].is_dynamic = true;
    Ok(())
}

fn abolish(engine: &mut Engine, args: &[Term]) -> Res<bool> {
    let (module, indicated) = engine.program.unqualified(engine.module(), &args[0]);
    let ((name, arity), database) = (indicated.name_and_arity()?, &mut engine.program.database);
    if database.meaning_in(module, name, arity, false).record().is_some() {
        return Err(Fault::forbidden("modify", "static_procedure", &args[0]));
    }
    let id = database.define(module, name, arity)?;
    let predicate = &mut database.predicates[id];
    predicate.clauses.iter_mut().for_each(Clauses::clear);
    if !predicate.is_worker {
        (predicate.clauses, predicate.is_dynamic) = (None, false);
    }
    engine.program.tables.abolish();
    Ok(true)
}

/// With no goal given, it goes through the user's predicates.
fn properties(engine: &mut Engine, args: &[Term]) -> Res<Box<dyn Retry>> {
    let database = &engine.program.database;
    let wanted = args[0].functor().map(|(name, parts)| (name, parts.len()));
    let is_built_in = |(name, arity)| name == names::CALL || database.builtin(name, arity).is_some();
    if wanted.is_some_and(is_built_in) {
        return each(&args[1], ["defined", "visible", "built_in", "system", "static"].map(Term::atom));
    }
    let mut pairs = Vec::new();
    for (id, holder) in database.own() {
        let predicate = &database.predicates[id];
        let is_visible = database.visible(engine.module(), predicate.name, predicate.arity) == Some(id);
        if is_visible && (args[0].is_variable() || wanted == Some((predicate.name, predicate.arity))) {
            let count =
                database.predicates[holder].clauses.iter().flat_map(|clauses| clauses.current()).count();
            let is_dynamic =
                database.predicates[holder].is_dynamic || database.predicates[holder].origin.is_none();
            let plain = ["defined", "visible", "interpreted", if is_dynamic { "dynamic" } else { "static" }];
            let plain = plain.into_iter().chain((holder != id).then_some("tabled")).map(Term::atom);
            let head = Term::apply(predicate.name, (0..predicate.arity).map(|_| Term::var()));
            let all = plain.chain([Term::compound("number_of_clauses", [count.into()])]);
            pairs.extend(all.map(|property| Term::list([head.clone(), property])));
        }
    }
    each(&Term::list(args.to_vec()), pairs)
}

fn symbol(term: &Term) -> Res<Symbol> {
    term.dereference().as_atom().ok_or_else(|| Fault::expected("atom", term))
}

fn add(engine: &mut Engine, clause: &Term, at_front: bool) -> Res<bool> {
    let (module, clause) =
        engine.program.unqualified(engine.module(), &traverse::copy(clause, &engine.control)?);
    let (head, body) = clause.clause_parts();
    let (home, head) = engine.program.unqualified(module, &head);
    let (name, args) = head.functor().ok_or_else(|| Fault::expected("callable", &head))?;
    let clause = engine.compile_in(module, head.clone(), body, None)?;
    engine.program.database.declare(home, name, args.len())?.add(clause, at_front);
    Ok(true)
}

struct Matching {
    predicate: PredicateId,
    head: Term,
    body: Term,
    removes: bool,
    first: Option<Rc<Clause>>,
    rest: Option<Cursor>,
}

fn matching(
    engine: &mut Engine,
    module: ModuleId,
    (head, body): (Term, Term),
    removes: bool,
) -> Res<Box<dyn Retry>> {
    let (module, head) = engine.program.unqualified(module, &head);
    let (name, args) = head.functor().ok_or_else(|| Fault::expected("callable", &head))?;
    let Some(predicate) = engine.program.database.visible(module, name, args.len()) else {
        return once_if(false);
    };
    // Under an imported name, the clauses keep the name that they were written with.
    let own_name = engine.program.database.predicates[predicate].name;
    let head = if own_name == name { head.clone() } else { Term::apply(own_name, args.to_vec()) };
    engine.machine.goals.note_retracted(name, args.len(), predicate);
    let predicate = engine.program.database.holder(predicate);
    let (first, rest) = engine.program.database.predicates[predicate]
        .clauses
        .as_mut()
        .and_then(|clauses| clauses.open(|at| Key::of(&args[at].dereference())))
        .unzip();
    Ok(Box::new(Matching { predicate, head, body, removes, first, rest: rest.flatten() }))
}

impl Matching {
    fn next_clause(&mut self, engine: &Engine) -> Option<Rc<Clause>> {
        self.first.take().or_else(|| {
            let clause = Rc::clone(&self.rest.as_ref()?.next);
            let clauses = engine.program.database.predicates[self.predicate].clauses.as_ref()?;
            self.rest.take_if(|cursor| !clauses.advance(cursor));
            Some(clause)
        })
    }
}

impl Retry for Matching {
    fn retry(&mut self, engine: &mut Engine) -> Res<bool> {
        while let Some(clause) = self.next_clause(engine) {
            let (head, body) = &clause.source;
            let matches = if body.is_atom("true") && self.body.is_atom("true") {
                engine.try_unify(&self.head, &traverse::copy(head, &engine.control)?)?
            } else {
                let renamed = traverse::copy(&Term::list([head.clone(), body.clone()]), &engine.control)?;
                engine.try_unify(&Term::list([self.head.clone(), self.body.clone()]), &renamed)?
            };
            if matches {
                if let Some(clauses) = engine.program.database.predicates[self.predicate]
                    .clauses
                    .as_mut()
                    .filter(|_| self.removes)
                {
                    clauses.remove(&clause);
                }
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn is_finished(&mut self) -> bool {
        self.rest.is_none()
    }
}
