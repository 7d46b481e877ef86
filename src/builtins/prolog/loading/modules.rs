//! Calls and declarations that name a module.

use crate::builtins::prelude::*;
use crate::logic::program::modules::USER;
use crate::logic::records::retry::each;
use crate::logic::toplevel::loading::libraries;
use crate::symbol::names;

pub(in crate::builtins) static ALL: &[Builtin] = &[
    Builtin::new(
        "meta_predicate(@Heads)",
        "Says which arguments are goals, as in `twice(0)`, so that they run in the caller's module.",
        ["meta_predicate(twice(0))", "true"],
        Test(|engine, args| {
            engine.each_declared(&args[0], |engine, module, head| {
                let (name, args) = head.functor().ok_or_else(|| Fault::expected("callable", head))?;
                let is_goal =
                    |arg: Term| arg.is_integer() || [":", "^", "//"].iter().any(|mark| arg.is_atom(mark));
                let id = engine.program.database.id_in(module, name, args.len());
                engine.program.database.predicates[id].linkage.goal_arguments =
                    args.iter().map(Term::dereference).map(is_goal).collect();
                Ok(())
            })?;
            Ok(true)
        }),
    )
    .impure(),
    Builtin::new(
        "export(@Predicates)",
        "Adds to what the module exports.",
        ["m:export(f/1)", "true"],
        Test(|engine, args| {
            engine.each_indicator(&args[0], |engine, module, name, arity| {
                engine.export(module, name, arity);
                Ok(())
            })?;
            Ok(true)
        }),
    )
    .impure(),
    Builtin::new(
        "import(@Predicates)",
        "Imports predicates like `m:f/1`, or `m:f/1 as g`.",
        ["assertz(m:f(1)), import(m:f/1), f(X)", "X = 1"],
        Test(|engine, args| {
            let (into, renamed) = (engine.module(), args[0].operands::<2>(crate::symbol::Symbol::new("as")));
            let new_name = renamed.and_then(|[_, name]| name.dereference().as_atom());
            engine.each_indicator(&args[0], |engine, module, name, arity| {
                engine.import(module, (name, arity), into, new_name.unwrap_or(name))
            })?;
            Ok(true)
        }),
    )
    .impure(),
    Builtin::new(
        "strip_module(@Term, ?Module:term, @Plain)",
        "Takes `Module:` off a term. Without one, it gives the module of the call.",
        ["strip_module(m:f(1), M, T)", "M = m, T = f(1)"],
        Test(|engine, args| {
            let (module, plain) = engine.program.unqualified(engine.module(), &args[0]);
            let name = engine.program.modules.all[module].name;
            Ok(engine.unify(&args[1], &name.into())? && engine.unify(&args[2], &plain)?)
        }),
    )
    .transient(),
    Builtin::new(
        "current_module(@Module)",
        "Each module.",
        ["current_module(M)", "M = user"],
        Search(|engine, args| {
            each(
                &args[0],
                engine.program.modules.all.iter().map(|module| module.name.into()).collect::<Vec<Term>>(),
            )
        }),
    )
    .impure(),
    Builtin::internal("$goal_in(@Module, @Goal, @Arguments, -Call:term)", Function(goal_in)).transient(),
];

/// What `call(Module:Goal, Arguments...)` is to call.
fn goal_in(engine: &mut Engine, args: &[Term]) -> Res<Term> {
    args[0].as_atom().ok_or_else(|| Fault::expected("module", &args[0]))?;
    let (module, goal) =
        engine.program.unqualified(USER, &Term::pair(names::COLON, args[0].clone(), args[1].clone()));
    let (name, own) = goal.functor().ok_or_else(|| Fault::expected("callable", &goal))?;
    let goal = match args[2].items()? {
        more if more.is_empty() => goal.clone(),
        more => Term::apply(name, own.iter().cloned().chain(more)).marked(goal.written()),
    };
    let (program, arity) = (&engine.program, goal.functor().map_or(0, |(_, args)| args.len()));
    // `lists:append` is the library's, even where the program has an `append` of its own.
    let is_builtin =
        program.database.visible_record(name, arity, false).is_some_and(|record| !record.is_control());
    let is_own = program
        .database
        .visible(module, name, arity)
        .is_some_and(|id| program.database.predicates[id].linkage.module == module);
    match is_builtin && !is_own && libraries::is_built_in(program.modules.all[module].name.as_str()) {
        true => Ok(Term::apply(names::LIBRARY, [goal])),
        false => engine.goal_in(module, goal),
    }
}
