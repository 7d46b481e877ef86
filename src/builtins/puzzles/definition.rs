//! Puzzles that are written in the language: the built-in ones and the user's take this one path.

use std::path::Path;
use std::rc::Rc;

use crate::builtins::prelude::*;
use crate::logic::eval::text::text_of;
use crate::logic::print::{self, Style};
use crate::logic::program::database::Meaning;
use crate::perm::{Perm, ProductOrder};
use crate::puzzle::{Puzzle, PuzzleBuilder};
use crate::symbol::{Symbol, names, quoted};

pub(in crate::builtins) static ALL: &[Builtin] = &[
    Builtin::new(
        "puzzle(+PermsOrFile:text|list(perm), -Puzzle:puzzle)",
        "A puzzle from a list of `Name: Perm`, or from a puzzle file, which may be `.tws` or KPuzzle `.json`.",
        ["solve(puzzle([s: (1 2 3 4), t: (1 2)]), (1 3)(2 4))", "\"s2\""],
        Function(|engine, args| {
            if args[0].is_list_cell() {
                let generators =
                    args[0].items()?.iter().map(|item| named_perm(engine, item)).collect::<Res<Vec<_>>>()?;
                let builder = PuzzleBuilder { generators, ..PuzzleBuilder::default() };
                let title = builder.title();
                return Ok(Term::from(builder.build_titled(title, &engine.control)?));
            }
            let path = engine.text(&args[0])?;
            Ok(Term::from(from_file(engine, &engine.resolve_path(&path))?))
        }),
    ).unexplained("it only builds a puzzle"),
    Builtin::internal(
        "$embedded_puzzle(+Name:text, -Puzzle:puzzle)",
        Function(|engine, args| {
            let name = text_of(&args[0])?;
            let text = engine
                .program
                .database
                .registry
                .puzzles
                .iter()
                .find(|(known, _)| *known == name)
                .ok_or(Fault::NoValue)?
                .1;
            engine.remember(&name, |engine| {
                Ok(Term::from(from_text(engine, Path::new(&name), text, name.clone())?))
            })
        }),
    ),
];

/// `s: P`.
fn named_perm(engine: &mut Engine, item: &Term) -> Res<(String, Perm)> {
    let item = &item.dereference();
    let Some([name, product]) = item.operands(names::COLON) else {
        return Err(
            Fault::expected("named_permutation", item).with_help("write each generator like `s: (1 2 3)`")
        );
    };
    Ok((text_of(&name.dereference())?, Rc::unwrap_or_clone(engine.perm(product)?)))
}

pub(crate) fn from_file(engine: &Engine, path: &Path) -> Res<Puzzle> {
    let title = format!("puzzle({})", quoted(&path.to_string_lossy(), '"'));
    let text = engine.output.host.read_file(path)?;
    match PuzzleBuilder::import(path, &text) {
        Some(imported) => Ok(imported
            .and_then(|builder| builder.build_titled(title, &engine.control))
            .map_err(|error| error.within(&path.to_string_lossy()))?),
        None => from_text(engine, path, &text, title),
    }
}

/// Loads the text into an engine of its own, so that it neither sees nor changes the user's program.
fn from_text(outer: &Engine, path: &Path, text: &str, title: String) -> Res<Puzzle> {
    let mut engine =
        Engine::new(outer.program.database.registry, Rc::clone(&outer.output.host), outer.control.clone());
    (engine.settings.order, engine.program.open_files) =
        (Some(ProductOrder::LeftToRight), outer.program.open_files.clone());
    engine.program.files.is_strict = true;
    engine.output.streams.is_confined = true;
    engine.load(path, text)?;
    engine.program.open_files.push(path.to_owned());
    let built = read_facts(&mut engine).and_then(|builder| Ok(builder.build_titled(title, &outer.control)?));
    built.map_err(|fault| fault.map_error(|error| error.within(&path.to_string_lossy())))
}

/// What `read` makes of each answer of a predicate, if the file defines it.
fn facts<T, const N: usize>(
    engine: &mut Engine,
    name: &str,
    mut read: impl FnMut(&mut Engine, [Term; N]) -> Res<T>,
) -> Res<Vec<T>> {
    let mut found = Vec::new();
    if matches!(engine.program.database.meaning(Symbol::new(name), N, false), Meaning::Clauses) {
        let args: [Term; N] = std::array::from_fn(|_| Term::var());
        let goal = Term::compound(name, args.clone());
        engine.for_each_answer(goal.clone(), |engine| {
            let blame = |error: Error| error.within(&print::brief(&goal));
            found.push(
                read(engine, args.each_ref().map(Term::dereference))
                    .map_err(|fault| fault.map_error(blame))?,
            );
            Ok(())
        })?;
    }
    Ok(found)
}

fn read_facts(engine: &mut Engine) -> Res<PuzzleBuilder> {
    let named = |engine: &mut Engine, [name, perm]: [Term; 2]| match name.view() {
        View::Var => {
            Err(Fault::unbound().with_help("a name that starts with a capital needs single quotes, like 'R'"))
        }
        _ => Ok((text_of(&name)?, Rc::unwrap_or_clone(engine.perm(&perm)?))),
    };
    let colour = |engine: &mut Engine, [point, colour]: [Term; 2]| match colour.view() {
        View::Var => Err(Fault::unbound()),
        _ => Ok((
            engine.point(&point)?,
            print::text(&colour, Style::Plain, &engine.control)?.replace([' ', ','], "_"),
        )),
    };
    let net_row = |engine: &mut Engine, [faces]: [Term; 1]| {
        faces.items()?.iter().map(|face| engine.points(face)).collect()
    };
    let net = facts(engine, "net_row", net_row)?;
    Ok(PuzzleBuilder {
        generators: facts(engine, "generator", named)?,
        aliases: facts(engine, "alias", named)?,
        rotations: facts(engine, "puzzle_rotation", named)?,
        colours: [facts(engine, "colour", colour)?, facts(engine, "color", colour)?].concat(),
        solving_moves: facts(engine, "solving_moves", |_, [moves]| text_of(&moves))?.pop(),
        stages: facts(engine, "stage", |_, [moves]| text_of(&moves))?,
        metric: facts(engine, "metric", |_, [name]| Ok(text_of(&name)?.parse()?))?.pop().unwrap_or_default(),
        net: (!net.is_empty()).then_some(net),
        pieces: facts(engine, "piece", |engine, [name, points]| {
            Ok((text_of(&name)?, engine.points(&points)?))
        })?,
        twist_names: facts(engine, "twist_names", |_, [names]| names.items()?.iter().map(text_of).collect())?
            .pop()
            .unwrap_or_default(),
        sets: Vec::new(),
        any_scheme: !facts(engine, "any_colour_scheme", |_, []| Ok(()))?.is_empty(),
    })
}
