//! Puzzles, their states and move sequences.

use crate::builtins::prelude::*;
use crate::error::Note;
use crate::explain::{membership, solution};
use crate::logic::eval::puzzle_arguments::{generators_text, goal_text, loose_word, state, word, word_text};
use crate::logic::eval::text::text_of;
use crate::puzzle::{Obstacle, Outcome, Solution, SolveOptions};

pub(in crate::builtins) static ALL: &[Builtin] = &[
    Builtin::new(
        "moves(+Puzzle:puzzle, +Word:word, -Perm:perm)",
        "The permutation that a move sequence makes.",
        ["moves(cube2, \"U\")", "(0 1 3 2)(4 8 16 20)(5 9 17 21)"],
        Function(|engine, args| {
            let puzzle = engine.puzzle(&args[0])?;
            let moves = word(engine, &puzzle, &args[1])?;
            if puzzle.tray().is_some() {
                puzzle.solved().turned_if_possible(&moves.word)?;
            }
            Ok(moves.perm().into())
        }),
    ).unexplained("it multiplies moves on more points than anyone follows by hand"),
    Builtin::new(
        "word(+Puzzle:puzzle, +Perm:perm, -Word:word)",
        "A sequence that makes the permutation: a shortest one, unless a note says otherwise. It fails if there is none.",
        ["word(corner_twisty, (b l)(d f u r))", "\"r0 r0 r6 r5\""],
        Function(|engine, args| {
            let (puzzle, perm) = (engine.puzzle(&args[0])?, engine.perm(&args[1])?);
            let solution = puzzle.word_for(&perm, &options(engine), &engine.control)?;
            Ok(spelt(engine, &solution.ok_or(Fault::NoValue)?))
        }),
    ).explained(membership::word).marked(Marking::Checked(words::same_effect)),
    Builtin::new(
        "solve(+Puzzle:puzzle, +StateOrScramble:state, -Word:word)",
        "A sequence that solves a state, or undoes a scramble: a shortest one, unless a note says otherwise. It fails, with a note, if there is none.",
        ["solve(cube2, \"R U' R'\")", "\"R U R'\""],
        Function(|engine, args| match state(engine, args)?.solve(&options(engine), &engine.control)? {
            Outcome::Solved(solution) => Ok(spelt(engine, &solution)),
            Outcome::Unsolvable(obstacle) => {
                tell_obstacle(engine, &obstacle);
                Err(Fault::NoValue)
            }
        }),
    ).explained(solution::solve).marked(Marking::Checked(words::solution)),
    Builtin::new(
        "apply(+Puzzle:puzzle, +StateOrScramble:state, +Word:word, -State:state)",
        "The state after a move sequence, in the notation that the state was given in.",
        ["apply(lights(2, 2), \"00/00\", \"r1c1\")", "\"11/10\""],
        Function(|engine, args| {
            let (state, puzzle) = (state(engine, args)?, engine.puzzle(&args[0])?);
            let after = state.turned_if_possible(&word(engine, &puzzle, &args[2])?.word)?;
            Ok(after.as_perm().map_or_else(|| Term::text(after.to_string()), Term::from))
        }),
    ).unexplained("it only turns the puzzle"),
    Builtin::new(
        "is_solved(+Puzzle:puzzle, +StateOrScramble:state)",
        "The state is the goal, in any orientation.",
        ["is_solved(cube2, \"R L'\")", "true"],
        Test(|engine, args| Ok(state(engine, args)?.is_solved())),
    ).unexplained("it only compares the state with the goal"),
    Builtin::new(
        "is_solvable(+Puzzle:puzzle, +StateOrScramble:state)",
        "Some moves solve the state. Unless the puzzle is bandaged, that is decided without searching for them.",
        ["is_solvable(corner_twisty, (b d))", "false"],
        Test(|engine, args| Ok(state(engine, args)?.obstacle(&engine.control)?.is_none())),
    ).explained(solution::solvable),
    Builtin::new(
        "scramble(+Puzzle:puzzle, -Word:word)",
        "Moves that reach each state with the same probability.",
        ["is_solvable(cube2, scramble(cube2))", "true"],
        Function(|engine, args| {
            let puzzle = engine.puzzle(&args[0])?;
            let moves = puzzle.random_state_word(engine.metric(), &mut engine.machine.random, &engine.control)?;
            Ok(Term::text(moves.to_string()))
        }),
    ).unexplained("it is random").impure(),
    Builtin::new(
        "random_moves(+Puzzle:puzzle, +N:expression, -Word:word)",
        "N random moves, none of which cancels or merges with an earlier one.",
        ["move_count(random_moves(cube2, 25))", "25"],
        Function(|engine, args| {
            let (puzzle, length) = (engine.puzzle(&args[0])?, engine.size(&args[1])?);
            let moves = puzzle.random_word(length, engine.metric(), &mut engine.machine.random, &engine.control)?;
            Ok(Term::text(moves.to_string()))
        }),
    ).unexplained("it is random").impure(),
    Builtin::new(
        "distances(+Puzzle:puzzle, -Counts:list(integer))",
        "How many states lie 0, 1, 2, ... moves from solved.",
        ["distances(corner_twisty)", "[1, 8, 60, 416, 2595, 12764, 29284, 6697, 15]"],
        Function(|engine, args| {
            Ok(engine.puzzle(&args[0])?.distances(engine.metric(), &engine.control)?.into())
        }),
    ).unexplained("it is a search, whose steps nobody would follow by hand"),
    Builtin::new(
        "restrict(+Puzzle:puzzle, +Word:word, -Puzzle:puzzle)",
        "The puzzle with only these moves as generators. A sequence in brackets is one.",
        ["order(group(restrict(cube2, \"R U\")))", "29160"],
        Function(|engine, args| {
            Ok(Term::from(engine.puzzle(&args[0])?.restrict(&generators_text(engine, &args[1])?)?))
        }),
    ).unexplained("it only builds a puzzle"),
    Builtin::new(
        "with_metric(+Puzzle:puzzle, @Metric, -Puzzle:puzzle)",
        "The puzzle with `htm`, `qtm`, `stm` or `forward` as its metric.",
        ["solve(with_metric(cube2, qtm), \"R2\")", "\"R R\""],
        Function(|engine, args| {
            let name = text_of(&args[1])?.to_lowercase();
            Ok(Term::from(engine.puzzle(&args[0])?.with_metric(name.parse()?)))
        }),
    ).unexplained("it only builds a puzzle"),
    Builtin::new(
        "with_goal(+Puzzle:puzzle, +StateOrScramble:state, -Puzzle:puzzle)",
        "The puzzle with another goal: a state, in which `?` stands for anything, or a goal that the puzzle names.",
        ["solve(with_goal(cube2, \"R U\"), \"R\")", "\"U\""],
        Function(|engine, args| {
            Ok(Term::from(engine.puzzle(&args[0])?.with_goal(&goal_text(engine, args)?)?))
        }),
    ).unexplained("it only builds a puzzle"),
    Builtin::new(
        "move_names(+Puzzle:puzzle, -Names:set(text))",
        "The names of a puzzle's generators.",
        ["move_names(lights(1, 2))", "[\"r1c1\", \"r1c2\"]"],
        Function(|engine, args| {
            let puzzle = engine.puzzle(&args[0])?;
            Ok(Term::list(puzzle.generators().map(|by| Term::text(by.to_string()))))
        }),
    ).unexplained("it gives back a part of its argument"),
    Builtin::new(
        "simplify(+Puzzle:puzzle, +Word:word, -Word:word)",
        "Cancels and merges powers of a move, also through moves that commute with them.",
        ["simplify(cube2, \"R L R' U U\")", "\"L U2\""],
        Function(|engine, args| {
            let puzzle = engine.puzzle(&args[0])?;
            let moves = word(engine, &puzzle, &args[1])?;
            Ok(Term::text(moves.simplify(engine.metric(), &engine.control)?.to_string()))
        }),
    ).unexplained("it only rewrites or reads a sequence of moves").marked(Marking::Checked(words::same_effect)),
    Builtin::new(
        "move_count(+Word:word, -Count:integer)",
        "The number of moves in a sequence.",
        ["move_count(\"[R, U] F2\")", "5"],
        Function(|engine, args| Ok(loose_word(engine, &args[0])?.len().into())),
    ).unexplained("it only rewrites or reads a sequence of moves"),
    Builtin::new(
        "turns(?Word:word, ?Turns:list)",
        "A sequence as a list of its moves, both ways.",
        ["turns(\"R U2\")", "[\"R\", \"U2\"]"],
        Test(|engine, args| match &args[0] { word if word.is_variable() => {
                let joined = word_text(engine, &args[1])?;
                engine.unify(&args[0], &Term::text(joined))
            }
            known => {
                let turns = Term::list(loose_word(engine, known)?.turns().map(Term::text));
                engine.unify(&args[1], &turns)
            }
        }),
    ).unexplained("it only rewrites or reads a sequence of moves"),
];

pub(in crate::builtins) fn options(engine: &Engine) -> SolveOptions {
    SolveOptions::new().with_metric(engine.metric())
}

pub(super) fn tell_obstacle(engine: &Engine, obstacle: &Obstacle) {
    engine.output.tell([&Note::new(format!("unsolvable: {obstacle}"))]);
    engine.output.tell(&obstacle.note());
}

pub(in crate::builtins) fn spelt(engine: &Engine, solution: &Solution) -> Term {
    engine.output.tell(&solution.note());
    Term::text(solution.to_string())
}
