//! Control constructs, and the stores behind `findall` and `count`.

use std::cell::RefCell;
use std::cmp::Ordering;

use crate::builtins::prelude::*;
use crate::control::deeper;
use crate::error::ErrorKind;
use crate::logic::eval::text::text_of;
use crate::logic::records::Body::Inline;
use crate::logic::records::retry::{Retry, each, once_if};
use crate::logic::records::{Construct, Primitive};
use crate::logic::{Store, traverse};
use crate::symbol::names;

pub(in crate::builtins) static ALL: &[Builtin] = &[
    Builtin::new("true", "Succeeds.", ["true", "true"], Inline(Construct::True)),
    Builtin::new("fail", "Fails.", ["fail", "false"], Inline(Construct::Fail)),
    Builtin::new("false", "Fails.", ["false", "false"], Inline(Construct::Fail)),
    Builtin::new(
        "!",
        "Commits to the choices made in this clause.",
        ["member(X, [1, 2]), !", "X = 1"],
        Inline(Construct::Cut),
    ),
    Builtin::new(",(:Goal, :Goal)", "Both goals, in turn.", ["X = 1, Y = 2", "X = 1, Y = 2"], Inline(Construct::And)).equivariant(),
    Builtin::new(";(:Goal, :Goal)", "Either goal.", ["X = 1 ; X = 2", "X = 1\nX = 2"], Inline(Construct::Or)).equivariant(),
    Builtin::new(
        "->(:If, :Then)",
        "Then, for the first answer of If.",
        ["(1 > 2 -> X = a ; X = b)", "X = b"],
        Inline(Construct::IfThen),
    ).equivariant(),
    Builtin::new(
        "*->(:If, :Then)",
        "Then, for every answer of If.",
        ["(fail *-> X = a ; X = b)", "X = b"],
        Inline(Construct::SoftIfThen),
    ),
    Builtin::new("\\+(:Goal)", "The goal has no answer.", ["\\+ member(3, [1, 2])", "true"], Inline(Construct::Not)).equivariant(),
    Builtin::new(
        "call(:Goal)",
        "Calls a goal; more arguments are added to it.",
        ["call(succ, 1, X)", "X = 2"],
        Inline(Construct::Call),
    ),
    Builtin::new(
        "=(@A, @B)",
        "Unifies, after evaluating the sides of an equation that is about permutations, groups or puzzles.",
        ["(1 2)*(3 4) = (3 4)*(1 2)", "true"],
        Inline(Construct::Unify),
    ).constraining(Constraint::Equation(Comparison::Unify)).equivariant(),
    Builtin::new("\\=(@A, @B)", "`=` would fail.", ["(1 2) \\= (2 3)", "true"], Inline(Construct::NotUnify)).equivariant(),
    Builtin::new(
        "is(-Value:term, +Expression:expression)",
        "Evaluates.",
        ["X is 2^70 + order((1 2))", "X = 1180591620717411303426"],
        Inline(Construct::Is),
    ).constraining(Constraint::Equation(Comparison::Result)).equivariant(),
    Builtin::new("=:=(+A:expression, +B:expression)", "The values are equal.", ["1 + 1 =:= 2.0", "true"], Inline(Construct::Compare(Ordering::is_eq))).constraining(Constraint::Equation(Comparison::Values)).equivariant(),
    Builtin::new("=\\=(+A:expression, +B:expression)", "The values differ.", ["1 =\\= 2", "true"], Inline(Construct::Compare(Ordering::is_ne))).constraining(Constraint::Negation("=:=")).equivariant(),
    Builtin::new("<(+A:expression, +B:expression)", "A is less.", ["1 < 2", "true"], Inline(Construct::Compare(Ordering::is_lt))).equivariant(),
    Builtin::new(">(+A:expression, +B:expression)", "A is greater.", ["1 > 2", "false"], Inline(Construct::Compare(Ordering::is_gt))).equivariant(),
    Builtin::new("=<(+A:expression, +B:expression)", "A is no greater.", ["2 =< 2", "true"], Inline(Construct::Compare(Ordering::is_le))).equivariant(),
    Builtin::new(">=(+A:expression, +B:expression)", "A is no less.", ["2 >= 3", "false"], Inline(Construct::Compare(Ordering::is_ge))).equivariant(),
    Builtin::new(
        "throw(@Ball)",
        "Raises an exception.",
        ["catch(throw(oops), E, true)", "E = oops"],
        Test(|engine, args| match &args[0] {
            ball if ball.is_variable() => Err(Fault::unbound()),
            ball => Err(Fault::thrown(traverse::copy(ball, &engine.control)?)),
        }),
    ).transient(),
    Builtin::new(
        "repeat",
        "Succeeds again and again.",
        ["repeat, !", "true"],
        Search(|_, _| each(&Term::nil(), std::iter::repeat(Term::nil()))),
    ).transient(),
    Builtin::new(
        "dif(@A, @B)",
        "The terms differ, now and after any later binding.",
        ["dif(X, a), member(X, [a, b])", "X = b"],
        Test(|engine, args| Ok(engine.machine.bindings.keep_apart(&args[0], &args[1], &engine.control)?)),
    ).constraining(Constraint::Negation("==")).equivariant(),
    Builtin::new("halt", "Ends the program.", ["(true ; halt), !", "true"], Test(|_, _| halt(0))).impure(),
    Builtin::new(
        "halt(+Status:integer)",
        "Ends the program with an exit status.",
        ["(true ; halt(1)), !", "true"],
        Test(|_, args| halt(args[0].small_integer()? as u8)),
    ).impure(),
    Builtin::new(
        "product_order(+Order:text)",
        "Picks `left_to_right` or `right_to_left`: as a directive for the rest of its file, and as a query for later statements.",
        ["product_order(right_to_left). (1 2)(2 3)", "true\n(1 2 3)"],
        Test(|engine, args| {
            engine.settings.order = Some(args[0].product_order()?);
            Ok(true)
        }),
    ).impure(),
    Builtin::new(
        "list_reading(+Reading:text)",
        "Picks `cycle` or `one_line` as the reading of a flat list of points where a permutation is expected.",
        ["list_reading(one_line), order([2, 1, 4, 3], N)", "N = 2"],
        Test(|engine, args| {
            engine.settings.lists = text_of(&args[0])?.parse()?;
            Ok(true)
        }),
    ).impure(),
    Builtin::internal("$call_cleanup(@Goal, @Cleanup)", Search(call_cleanup)).transient(),
    Builtin::internal(
        "$error_text(@Ball, -Text:term)",
        Function(|_, args| crate::logic::fault::described(&args[0]).map(|error| Term::text(error.to_string())).ok_or(Fault::NoValue)),
    ),
    Builtin::internal("$catch(@Catcher, @Recovery)", Inline(Construct::Catch)),
    Builtin::internal("$end_catch", Inline(Construct::EndCatch)),
    Builtin::internal("$tally(@Store)", Inline(Construct::Tally)),
    Builtin::internal("$store(-Store:term)", Function(|_, _| Ok(Term::store()))).transient(),
    Builtin::internal(
        "$keep(+Store:term, @Term)",
        Test(|engine, args| {
            engine.machine.bindings.keep(&args[1], &mut store(&args[0])?.borrow_mut().answers, &engine.control)?;
            Ok(true)
        }),
    ).transient().primitive(Primitive::Keep),
    Builtin::internal(
        "$kept(+Store:term, ?Tail:term, -List:term)",
        Function(|engine, args| {
            engine.machine.bindings.kept(&args[0], &args[1], &engine.control)?.ok_or_else(|| Fault::expected("store", &args[0]))
        }),
    ).transient().primitive(Primitive::Kept),
    Builtin::internal(
        "$counted(+Store:term, -Count:integer)",
        Function(|_, args| Ok(store(&args[0])?.borrow().count.clone().into())),
    ).transient(),
    Builtin::internal(
        "$step(+Store:term, -Count:integer)",
        Function(|_, args| {
            let mut store = store(&args[0])?.borrow_mut();
            store.count += 1u8;
            Ok(store.count.clone().into())
        }),
    ).transient(),
    Builtin::new(
        "trace",
        "From now on, shows each call, exit, redo and failure of your own predicates.",
        ["trace, notrace", "true"],
        Test(|engine, _| set_tracing(engine, true)),
    )
    .action(),
    Builtin::new("notrace", "Stops tracing.", ["notrace", "true"], Test(|engine, _| set_tracing(engine, false))).action(),
    Builtin::new("nodebug", "The same.", ["nodebug", "true"], Test(|engine, _| set_tracing(engine, false))).action(),
    Builtin::internal("$free_variables(@Template, @Goal, -Bare:term, -Free:list)", Test(free_variables)).transient(),
];

fn set_tracing(engine: &mut Engine, is_on: bool) -> Res<bool> {
    engine.machine.tracer.is_on = is_on;
    Ok(true)
}

fn halt(status: u8) -> Res<bool> {
    Err(Error::new(ErrorKind::Halted(status), "the program called halt").into())
}

/// The machine cannot tell a built-in that its goal's choices were cut, so the cleanup could not wait for that.
fn call_cleanup(engine: &mut Engine, args: &[Term]) -> Res<Box<dyn Retry>> {
    let mut run = engine.open(args[0].clone());
    let solved = deeper(|| engine.advance(&mut run));
    let may_have_more = engine.machine.may_have_more(&run);
    engine.machine.close(&run, matches!(solved, Ok(true)));
    let cleaned = engine.solve_once(args[1].clone());
    match solved.and_then(|holds| cleaned.map(|_| holds))? {
        true if may_have_more => Ok(Box::new(FirstOnly { is_given: false })),
        holds => once_if(holds),
    }
}

struct FirstOnly {
    is_given: bool,
}

impl Retry for FirstOnly {
    fn retry(&mut self, engine: &mut Engine) -> Res<bool> {
        if self.is_given {
            engine.output.note_once("the cleanup has run, so any further answers of its goal were not sought; `once` round the goal says that one is enough");
        }
        Ok(!std::mem::replace(&mut self.is_given, true))
    }
}

fn store(term: &Term) -> Res<&RefCell<Store>> {
    term.as_store().ok_or_else(|| Fault::expected("store", term))
}

/// The goal of `bagof` without its `Var^` prefixes, and the variables that neither they nor the template hold.
fn free_variables(engine: &mut Engine, args: &[Term]) -> Res<bool> {
    let mut parts = traverse::chain(&args[1], names::CARET, &engine.control)?;
    let goal = parts.pop().expect("a chain has a last part");
    parts.push(args[0].clone());
    let bound = Term::list(parts);
    let known = traverse::variables(&bound, &engine.control)?.len();
    let free = traverse::variables(&Term::list([bound, goal.clone()]), &engine.control)?.split_off(known);
    Ok(engine.unify(&args[2], &goal)? && engine.unify(&args[3], &free.into())?)
}
