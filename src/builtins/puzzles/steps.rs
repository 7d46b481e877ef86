//! For those who work out methods: steps and their cases, many solutions of one state, and algorithms.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use super::solving::{options, tell_obstacle};
use crate::builtins::prelude::*;
use crate::logic::eval::puzzle_arguments::{generators_text, goal_text, state};
use crate::logic::records::retry::{Retry, each, once_if};
use crate::puzzle::{Listing, Solution, SolveOptions};

pub(in crate::builtins) static ALL: &[Builtin] = &[
    Builtin::new(
        "solutions(+Puzzle:puzzle, +StateOrScramble:state, +Slack:expression, ?Word:word)",
        "Each solution of up to Slack moves more than the shortest, the shortest first. None passes through the goal.",
        ["findall(_W, solutions(restrict(cube2, \"R U\"), \"R2 U2 R2\", 0, _W), Words)", "Words = [\"R2 U2 R2\", \"U2 R2 U2\"]"],
        Search(|engine, args| {
            let options = options(engine).with_slack(Some(engine.size(&args[2])?));
            listed(engine, args, &options)
        }),
    ).unexplained("it is a search, whose steps nobody would follow by hand").yielding(),
    Builtin::new(
        "solutions_between(+Puzzle:puzzle, +StateOrScramble:state, +Least:expression, +Most:expression, ?Word:word)",
        "Each solution of from Least to Most moves, the shortest first.",
        ["solutions_between(restrict(cube3, \"R U\"), \"R U R' U R U2 R'\", 8, 13, _W), move_count(_W, N)", "N = 13"],
        Search(|engine, args| {
            let (least, most) = (engine.size(&args[2])?, engine.size(&args[3])?);
            let options = options(engine).with_slack(Some(usize::MAX)).with_min_depth(least).with_max_depth(Some(most));
            listed(engine, args, &options)
        }),
    ).unexplained("it is a search, whose steps nobody would follow by hand").yielding(),
    Builtin::new(
        "with_free(+Puzzle:puzzle, +Word:word, -Puzzle:puzzle)",
        "The puzzle in which these moves may come before and after a solution at no cost.",
        ["solve(with_free(cube3, \"U\"), \"U R U2\")", "\"U2 R' U'\""],
        Function(|engine, args| Ok(Term::from(engine.puzzle(&args[0])?.with_free(&generators_text(engine, &args[1])?)?))),
    ).unexplained("it only builds a puzzle"),
    Builtin::new(
        "in_any_orientation(+Puzzle:puzzle, -Puzzle:puzzle)",
        "The puzzle that counts as solved however it is held. Without this, an imported one has a single orientation.",
        ["is_solved(in_any_orientation(cube2), \"x\")", "true"],
        Function(|engine, args| Ok(Term::from(engine.puzzle(&args[0])?.in_any_orientation()?))),
    ).unexplained("it only builds a puzzle"),
    Builtin::new(
        "goal_names(+Puzzle:puzzle, -Names:list(text))",
        "The goals that a puzzle names, for `with_goal`.",
        ["goal_names(cube3)", "[\"cross\", \"xcross\", \"f2l\", \"oll\", \"eo\", \"dr\"]"],
        Function(|engine, args| Ok(Term::list(engine.puzzle(&args[0])?.goal_names().map(Term::text).collect::<Vec<_>>()))),
    ).unexplained("it gives back a part of its argument"),
    Builtin::new(
        "cases(+Puzzle:puzzle, +Done:state, -States:list(text))",
        "A state for each unsolved case that is left once the goal Done is reached, up to the puzzle's free moves.",
        ["length(cases(with_free(cube3, \"U\"), \"oll\"))", "21"],
        Function(|engine, args| {
            let cases = engine.puzzle(&args[0])?.cases(&goal_text(engine, args)?, &engine.control)?;
            Ok(Term::list(cases.iter().map(|case| Term::text(case.to_string()))))
        }),
    ).unexplained("it is a search, whose steps nobody would follow by hand").yielding(),
    Builtin::new(
        "distances_within(+Puzzle:puzzle, +Depth:expression, -Counts:list(integer))",
        "How many states lie 0, 1, 2, ... moves from solved, as far as Depth.",
        ["distances_within(cube3, 3)", "[1, 18, 243, 3240]"],
        Function(|engine, args| {
            let (puzzle, depth, mut counts) = (engine.puzzle(&args[0])?, engine.size(&args[1])?, Vec::new());
            puzzle.each_distance(engine.metric(), Some(depth), &engine.control, |count| counts.push(count))?;
            Ok(counts.into())
        }),
    ).unexplained("it is a search, whose steps nobody would follow by hand").yielding(),
    Builtin::new(
        "algorithms(+Puzzle:puzzle, +Pieces:expression, ?Word:word, ?Effect:text)",
        "Each short sequence found that disturbs at most so many pieces, as a commutator or conjugate where it is one, with its effect.",
        ["once(algorithms(corner_twisty, 3, Word, \"(d f r)\"))", "Word = \"r0 r1 r0 r4 r0 r1 r4\""],
        Search(|engine, args| {
            let (puzzle, pieces) = (engine.puzzle(&args[0])?, engine.size(&args[1])?);
            let found = puzzle.algorithms(pieces, None, engine.metric(), &engine.control)?.map(|algorithm| {
                let word = algorithm.form().map_or_else(|| algorithm.moves().to_string(), str::to_owned);
                Term::list([Term::text(word), Term::text(algorithm.effect())])
            });
            each(&Term::list([args[2].clone(), args[3].clone()]), found.collect::<Vec<_>>())
        }),
    ).unexplained("it is a search, whose steps nobody would follow by hand").yielding(),
];

/// The solutions of the state in the second argument, for the last argument.
fn listed(engine: &mut Engine, args: &[Term], options: &SolveOptions) -> Res<Box<dyn Retry>> {
    match Listing::new(&state(engine, args)?, options, &engine.control)? {
        Ok(listing) => {
            Ok(Box::new(Solutions { word: args[args.len() - 1].clone(), listing, waiting: VecDeque::new() }))
        }
        Err(obstacle) => {
            tell_obstacle(engine, &obstacle);
            once_if(false)
        }
    }
}

/// Each length is searched only when the shorter ones have been used up.
struct Solutions {
    word: Term,
    listing: Listing,
    waiting: VecDeque<Solution>,
}

impl Retry for Solutions {
    fn retry(&mut self, engine: &mut Engine) -> Res<bool> {
        loop {
            while let Some(solution) = self.waiting.pop_front() {
                if engine.try_unify(&self.word, &Term::text(solution.to_string()))? {
                    return Ok(true);
                }
            }
            if self.listing.is_finished() {
                return Ok(false);
            }
            let _ = self.listing.next_length(&engine.control, &mut |solution| {
                self.waiting.push_back(solution);
                ControlFlow::Continue(())
            })?;
        }
    }

    fn is_finished(&mut self) -> bool {
        self.waiting.is_empty() && self.listing.is_finished()
    }
}
