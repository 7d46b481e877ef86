//! Flags, the recorded database, and the clocks.

use std::ops::Bound;
use std::time::Duration;

use crate::builtins::prelude::*;
use crate::logic::program::memory::{MemoryKey, RecordId};
use crate::logic::records::retry::{Retry, once_if};
use crate::logic::traverse;

const REFERENCE: &str = "$record";

pub(in crate::builtins) static ALL: &[Builtin] = &[
    Builtin::new(
        "flag(@Key, ?Old:term, @New)",
        "Reads a counter, which starts at 0, and sets it to an atom or the value of an expression.",
        ["flag(n, _Old, _Old + 1), flag(n, N, N)", "N = 1"],
        Test(|engine, args| {
            Ok(get_flag(engine, args)? && set_flag(engine, &args[0], &args[2].dereference())?)
        }),
    )
    .action(),
    Builtin::new(
        "get_flag(@Key, ?Value:term)",
        "Reads a counter.",
        ["get_flag(n, N)", "N = 0"],
        Test(get_flag),
    )
    .action(),
    Builtin::new(
        "set_flag(@Key, @Value)",
        "Sets a counter.",
        ["set_flag(n, 2), get_flag(n, N)", "N = 2"],
        Test(|engine, args| set_flag(engine, &args[0], &args[1])),
    )
    .action(),
    Builtin::new(
        "recordz(@Key, @Term)",
        "Keeps a term under a key, after the others.",
        ["recordz(k, 1), recorded(k, X)", "X = 1"],
        Test(record::<false>),
    )
    .action(),
    Builtin::new(
        "recordz(@Key, @Term, -Reference:term)",
        "The same, with a reference for `erase`.",
        ["recordz(k, 1, _R), recorded(K, X, _R)", "K = k, X = 1"],
        Test(record::<false>),
    )
    .action(),
    Builtin::new(
        "recorda(@Key, @Term)",
        "Keeps a term under a key, before the others.",
        ["recorda(k, 1), recorda(k, 2), recorded(k, X)", "X = 2\nX = 1"],
        Test(record::<true>),
    )
    .action(),
    Builtin::new(
        "recorda(@Key, @Term, -Reference:term)",
        "The same, with a reference.",
        ["recorda(k, 1, _R), erase(_R)", "true"],
        Test(record::<true>),
    )
    .action(),
    Builtin::new(
        "recorded(?Key:term, ?Term:term)",
        "Each term that is kept under a key.",
        ["recordz(k, 1), recorded(K, 1)", "K = k"],
        Search(recorded),
    )
    .action(),
    Builtin::new(
        "recorded(?Key:term, ?Term:term, ?Reference:term)",
        "The same, with its reference.",
        ["recordz(k, 1), recorded(k, X, _R), erase(_R)", "X = 1"],
        Search(recorded),
    )
    .action(),
    Builtin::new(
        "erase(@Reference)",
        "Removes a recorded term.",
        ["recordz(k, 1, _R), erase(_R), recorded(k, _)", "false"],
        Test(|engine, args| Ok(engine.program.memory.erase(rank_in(&args[0])?))),
    )
    .action(),
];

pub(in crate::builtins) static CLOCKS: &[Builtin] = &[
    Builtin::new(
        "get_time(-Seconds:number)",
        "The seconds since 1970 began.",
        ["get_time(_T), float(_T)", "true"],
        Test(|engine, args| engine.unify(&args[0], &Term::float(engine.wall_time()?.as_secs_f64()))),
    ).transient().only_goal(),
    Builtin::new(
        "statistics(@Key, -Value:term)",
        "`cputime` in seconds; `runtime` or `walltime` in milliseconds, as `[Total, SinceLast]`. All measure elapsed time.",
        ["statistics(runtime, [_T, _]), integer(_T)", "true"],
        Test(statistics),
    ).transient().only_goal(),
    Builtin::internal(
        "$seconds(-Seconds:integer)",
        Function(|engine, _| Ok(Term::float(engine.control.now()?.as_secs_f64()))),
    )
    .transient(),
];

fn get_flag(engine: &mut Engine, args: &[Term]) -> Res<bool> {
    let value = engine.program.memory.flags.get(&MemoryKey::of(&args[0])?).cloned();
    engine.unify(&args[1], &value.unwrap_or(Term::int(0)))
}

fn set_flag(engine: &mut Engine, key: &Term, value: &Term) -> Res<bool> {
    let key = MemoryKey::of(key)?;
    let value = match value.as_atom() {
        Some(_) => value.clone(),
        None => Some(engine.evaluate(value)?)
            .filter(Term::is_number)
            .ok_or_else(|| Fault::expected("flag_value", value))?,
    };
    engine.program.memory.flags.insert(key, value);
    Ok(true)
}

fn reference(rank: i64) -> Term {
    Term::compound(REFERENCE, [Term::int(rank)])
}

fn rank_in(term: &Term) -> Res<i64> {
    match term.view() {
        View::Compound(name, [rank]) if name.as_str() == REFERENCE => rank.small_integer(),
        _ => Err(Fault::expected("db_reference", term)),
    }
}

fn record<const AT_FRONT: bool>(engine: &mut Engine, args: &[Term]) -> Res<bool> {
    if let Some(bound) = args.get(2).filter(|reference| !reference.is_variable()) {
        return Err(Fault::bound(bound));
    }
    let (key, copy) = (MemoryKey::of(&args[0])?, traverse::copy(&args[1], &engine.control)?);
    let rank = engine.program.memory.record(key, copy, AT_FRONT);
    args.get(2).map_or(Ok(true), |wanted| engine.unify(wanted, &reference(rank)))
}

/// It sees the records that are added or erased while it runs, as SWI-Prolog's does.
struct Recorded {
    pattern: Term,
    next: Bound<RecordId>,
    /// The last record that could match.
    last: Option<RecordId>,
}

fn recorded(engine: &mut Engine, args: &[Term]) -> Res<Box<dyn Retry>> {
    let key = (!args[0].is_variable()).then(|| MemoryKey::of(&args[0])).transpose()?;
    let range = match args.get(2).filter(|reference| !reference.is_variable()) {
        Some(reference) => match engine.program.memory.id_of(rank_in(reference)?) {
            Some(id) if key.is_none_or(|key| key == id.0) => Some((id, id)),
            _ => return once_if(false),
        },
        None => key.map(|key| ((key, i64::MIN), (key, i64::MAX))),
    };
    let key = if key.is_some() { Term::var() } else { args[0].clone() };
    Ok(Box::new(Recorded {
        pattern: Term::list([key, args[1].clone(), args.get(2).cloned().unwrap_or_else(Term::var)]),
        next: range.map_or(Bound::Unbounded, |(first, _)| Bound::Included(first)),
        last: range.map(|(_, last)| last),
    }))
}

impl Retry for Recorded {
    fn retry(&mut self, engine: &mut Engine) -> Res<bool> {
        while let Some((id, term)) = engine.program.memory.first_from(self.next)
            && self.last.is_none_or(|last| id <= last)
        {
            engine.control.check()?;
            self.next = Bound::Excluded(id);
            let found = Term::list([id.0.term(), traverse::copy(term, &engine.control)?, reference(id.1)]);
            if engine.try_unify(&self.pattern, &found)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn statistics(engine: &mut Engine, args: &[Term]) -> Res<bool> {
    let key = args[0].as_atom().ok_or_else(|| Fault::expected("atom", &args[0]))?.as_str();
    let (now, unit) = match key {
        "cputime" | "process_cputime" => {
            return engine.unify(&args[1], &Term::float(engine.control.now()?.as_secs_f64()));
        }
        "runtime" | "walltime" => (engine.control.now()?, Duration::from_millis(1)),
        "real_time" => (engine.wall_time()?, Duration::from_secs(1)),
        _ => {
            let help = "the keys are `cputime`, `process_cputime`, `runtime`, `walltime` and `real_time`";
            return Err(Fault::outside("statistics_key", &args[0]).with_help(help));
        }
    };
    let before = engine.program.memory.times.insert(key, now).unwrap_or_default();
    let [now, before] = [now, before].map(|time| (time.as_nanos() / unit.as_nanos()) as i64);
    engine.unify(&args[1], &Term::list([Term::int(now), Term::int(now - before)]))
}
