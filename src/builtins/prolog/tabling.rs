//! Declaring tabled predicates, and calling them.

use crate::builtins::prelude::*;

pub(in crate::builtins) static ALL: &[Builtin] = &[
    Builtin::new(
        "table(@Predicates)",
        "Has predicates like `path/2` or `expr//1` remember their answers, so that left recursion ends. `path(_, _, min)` keeps only the best.",
        ["table(p/1), assertz((p(X) :- p(X))), assertz(p(1)), p(Y)", "Y = 1"],
        Test(|engine, args| engine.declare_tabled(&args[0]).map(|()| true)),
    ).action(),
    Builtin::new(
        "abolish_all_tables",
        "Forgets the answers of all tabled predicates.",
        ["table(p/0), \\+ p, assertz(p), abolish_all_tables, p", "true"],
        Test(|engine, _| {
            engine.program.tables.abolish();
            Ok(true)
        }),
    ).action(),
    Builtin::new(
        "tnot(:Goal)",
        "A tabled goal has no answer. Recursion through it is an error.",
        ["table(p/0), tnot(p)", "true"],
        Test(|engine, args| engine.tabled_negation(args[0].clone())),
    ).transient().only_goal(),
    Builtin::internal("$variant_set(-Set:term)", Search(|engine, args| engine.open_variant_set(&args[0]))).transient(),
    Builtin::internal("$add_variant(@Set, @Term)", Test(|engine, args| engine.add_variant(args[0].natural()?, &args[1]))).transient(),
    Builtin::internal(
        "$tabled(@Number, @Goal)",
        Search(|engine, args| engine.call_tabled(args[0].natural()?, &args[1])),
    ).transient(),
];
