//! Boards of lights, and other puzzles whose moves commute.

use itertools::Itertools;

use crate::builtins::prelude::*;
use crate::logic::print;
use crate::logic::records::retry::{each_of, once_if};
use crate::puzzle::Board;
use crate::symbol::names;

pub(in crate::builtins) static ALL: &[Builtin] = &[
    Builtin::new(
        "nullity(+Puzzle:puzzle, -N:integer)",
        "The size of a basis of quiet patterns. A solvable board has 2^N solutions, or p^N with a prime number p of colours.",
        ["nullity(lights(5, 5))", "2"],
        Function(|engine, args| Ok(engine.puzzle(&args[0])?.nullity(&engine.control)?.into())),
    )
    .unexplained("it row-reduces a matrix with a row for each cell"),
    Builtin::new(
        "quiet_patterns(+Puzzle:puzzle, -Words:set(text))",
        "A basis of the sets of presses that change nothing.",
        ["quiet_patterns(lights(1, 2))", "[\"r1c1 r1c2\"]"],
        Function(|engine, args| {
            let patterns = engine.puzzle(&args[0])?.quiet_patterns(&engine.control)?;
            Ok(Term::list(patterns.map(|presses| Term::text(presses.to_string()))))
        }),
    )
    .unexplained("it row-reduces a matrix with a row for each cell"),
    // The title is the call that made the board, and the reach is a list of Down-Right offsets.
    Builtin::internal(
        "$board(@Title, +Reach:list, +Wraps:text, -Puzzle:puzzle)",
        Function(|engine, args| {
            let Some((_, [rows, columns, colours @ ..])) = args[0].functor() else {
                return Err(Fault::expected("board", &args[0]));
            };
            let colours = colours.first().map_or(Ok(2), Term::natural)?;
            let board = Board { rows: rows.natural()?, columns: columns.natural()?, colours };
            let offset = |pair: &Term| match pair.operands(names::MINUS) {
                Some([down, right]) => Ok((down.small_integer()?, right.small_integer()?)),
                None => Err(Fault::expected("pair", pair)),
            };
            let reach = args[1].items()?.iter().map(offset).collect::<Res<Vec<_>>>()?;
            let wraps = args[2].is_atom("true");
            Ok(Term::from(board.puzzle(&reach, wraps, print::brief(&args[0]), &engine.control)?))
        }),
    ),
    Builtin::internal(
        "$first_rows(+Puzzle:puzzle, -Columns:list(integer))",
        Search(|engine, args| {
            let puzzle = engine.puzzle(&args[0])?;
            let width = puzzle.board().map_or(0, |board| board.columns);
            let Ok(rows) = puzzle.start().solving_sets(width, &engine.control)? else {
                return once_if(false);
            };
            each_of(
                rows.total(),
                &args[1],
                rows.map(|row| row.ones().map(|column| column + 1).collect_vec().into()),
            )
        }),
    ),
];
