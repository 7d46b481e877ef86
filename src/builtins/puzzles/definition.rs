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
        "A puzzle from a list of `Name: Perm`, or from a puzzle file, which may be one of twsearch, ksolve+ or cubing.js.",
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
    Builtin::new(
        "sliding(+Rows:expression, +Columns:expression, -Puzzle:puzzle)",
        "Numbered tiles with 0 for the blank, which `U D L R` move. It is solved when they are in order, with the blank last.",
        ["solve(sliding(2, 3), \"1 2 3/0 4 5\")", "\"R R\""],
        Function(|engine, args| {
            let (rows, columns) = (engine.size(&args[0])?, engine.size(&args[1])?);
            let make = |engine: &mut Engine| Ok(Term::from(Puzzle::sliding(rows, columns, &engine.control)?));
            engine.remember(&format!("sliding({rows}, {columns})"), make)
        }),
    ).unexplained("it only builds a puzzle").yielding(),
    // A family of puzzles is called with a size, which its file is given as the fact `size/1`.
    Builtin::internal(
        "$embedded_puzzle(@Call, -Puzzle:puzzle)",
        Function(|engine, args| {
            let (name, size) = match args[0].functor() {
                Some((name, [size])) => (name.to_string(), format!("size({}).", size.natural()?)),
                _ => (text_of(&args[0])?, String::new()),
            };
            let text = engine
                .program
                .database
                .registry
                .puzzles
                .iter()
                .find(|(known, _)| *known == name)
                .ok_or(Fault::NoValue)?
                .1;
            let title = print::brief(&args[0]);
            engine.remember(&title, |engine| {
                Ok(Term::from(from_text(engine, Path::new(&name), &format!("{text}{size}"), title.clone())?))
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

fn colour_name(engine: &Engine, colour: &Term) -> Res<String> {
    match colour.view() {
        View::Var => Err(Fault::unbound()),
        _ => Ok(print::text(colour, Style::Plain, &engine.control)?.replace([' ', ','], "_")),
    }
}

fn read_facts(engine: &mut Engine) -> Res<PuzzleBuilder> {
    let named = |engine: &mut Engine, [name, perm]: [Term; 2]| match name.view() {
        View::Var => {
            Err(Fault::unbound().with_help("a name that starts with a capital needs single quotes, like 'R'"))
        }
        _ => Ok((text_of(&name)?, Rc::unwrap_or_clone(engine.perm(&perm)?))),
    };
    let colour = |engine: &mut Engine, [point, colour]: [Term; 2]| {
        let name = colour_name(engine, &colour)?;
        Ok((engine.point(&point)?, name))
    };
    let net_row = |engine: &mut Engine, [faces]: [Term; 1]| {
        let face = |engine: &mut Engine, face: &Term| match face.items() {
            Ok(items) if items.iter().any(Term::is_nil) => {
                items.iter().map(|item| (!item.is_nil()).then(|| engine.point(item)).transpose()).collect()
            }
            _ => Ok(engine.points(face)?.into_iter().map(Some).collect()),
        };
        faces.items()?.iter().map(|points| face(engine, points)).collect::<Res<Vec<Vec<_>>>>()
    };
    let outline = |engine: &mut Engine, [point, corners]: [Term; 2]| {
        let number = |term: &Term| match term.dereference().view() {
            View::Float(number) => Ok(number),
            _ => term.dereference().small_integer().map(|number| number as f64),
        };
        let corner = |pair: &Term| match pair.operands(names::MINUS) {
            Some([across, down]) => Ok((number(across)?, number(down)?)),
            None => Err(Fault::expected("pair", pair)),
        };
        Ok((engine.point(&point)?, corners.items()?.iter().map(corner).collect::<Res<_>>()?))
    };
    let block = |engine: &mut Engine, [colours]: [Term; 1]| {
        colours.items()?.iter().map(|name| colour_name(engine, name)).collect()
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
        named_goals: facts(engine, "named_goal", |_, [name, state]| Ok((text_of(&name)?, text_of(&state)?)))?,
        illegal: facts(engine, "illegal_colour", colour)?,
        blocks: facts(engine, "bandaged_block", block)?,
        outlines: facts(engine, "point_outline", outline)?,
        paints: facts(engine, "colour_paint", |engine, [name, paint]| {
            Ok((colour_name(engine, &name)?, text_of(&paint)?))
        })?,
        imported: Default::default(),
        any_scheme: !facts(engine, "any_colour_scheme", |_, []| Ok(()))?.is_empty(),
    })
}
