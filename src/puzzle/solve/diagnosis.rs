//! Why a state cannot be solved, once it is known that it cannot.
//!
//! It looks for an invariant that every move keeps and the state breaks, the most familiar first: the set of
//! pieces, the fixed points, the sum of the twists, and parity.

use std::sync::Arc;

use itertools::Itertools;

use crate::control::Control;
use crate::error::Result;
use crate::group::orbits::Partition;
use crate::group::pieces::PieceOrbit;
use crate::group::{Group, odd_parts};
use crate::perm::Dense;
use crate::puzzle::states::colour_scheme::{identity_of, shown_at};
use crate::puzzle::{Obstacle, Puzzle, State};
use crate::text::{counted, excerpt};

pub(in crate::puzzle) fn explain(state: &State, control: &Control) -> Result<Obstacle> {
    let puzzle = &state.puzzle;
    if puzzle.is_masked() {
        let (rules, known) = (puzzle.rules(), |colours: &[u32]| {
            colours.iter().filter(|&&colour| !puzzle.rules().wildcards.is_wild(colour)).count()
        });
        if known(&state.colours) < known(&rules.goal) {
            return Ok(Obstacle::new("piece", "the goal needs colours that the state hides behind `?`"));
        }
        // The state may be one that no moves could make, which is the more telling cause.
        let piece = (!state.is_masked() && puzzle.board().is_none()).then(|| impossible_piece(state));
        return Ok(piece.flatten().unwrap_or_else(|| Obstacle::new("unreachable", no_sequence(puzzle))));
    }
    match check_invariants(state, control)? {
        Err(obstacle) => Ok(obstacle),
        Ok(Kept { goal, arrangement }) => out_of_reach(state, goal, arrangement.as_ref(), control),
    }
}

/// A state that keeps the familiar invariants.
pub(in crate::puzzle) struct Kept<'a> {
    goal: &'a [u32],
    /// What takes the goal to it, if its colours decide that.
    arrangement: Option<Dense>,
}

/// It needs no stabilizer chain. Where the goal has one orientation, an obstacle is a proof.
pub(in crate::puzzle) fn check_invariants<'a>(
    state: &'a State,
    control: &Control,
) -> Result<Result<Kept<'a>, Obstacle>> {
    let puzzle = &state.puzzle;
    if let Some(obstacle) = impossible_piece(state) {
        return Ok(Err(obstacle));
    }
    let generators = puzzle.all_dense(&puzzle.body().all_generators, control)?;
    let is_fixed = |point: &usize| generators.iter().all(|generator| generator.image(*point) == *point);
    let fixed = (0..state.colours.len()).filter(is_fixed).collect_vec();
    let Some(goal) =
        puzzle.goals().iter().find(|goal| fixed.iter().all(|&point| goal[point] == state.colours[point]))
    else {
        let points = excerpt(&fixed.iter().map(|&point| puzzle.domain().point(point)).join(" "));
        let detail = format!("no move changes the points {points}, and their colours are not the goal's");
        return Ok(Err(Obstacle::new("fixed", detail)));
    };
    let mut placed = Vec::new();
    for orbit in puzzle.pieces() {
        let Some(arrangement) = arrangement(orbit, goal, &state.colours) else { continue };
        let keeps_twists = orbit.twists && generators.iter().all(|generator| orbit.twist_sum(generator) == 0);
        match (orbit.twist_sum(&arrangement), orbit.piece_size()) {
            (1, 2) if keeps_twists => {
                let detail = "an odd number of pieces is flipped, but every move flips an even number";
                return Ok(Err(Obstacle::new("flip", detail)));
            }
            (sum @ 1.., size) if keeps_twists => {
                let detail = format!(
                    "a piece is twisted: the twists sum to {sum} modulo {size}, but every move keeps their sum at 0"
                );
                return Ok(Err(Obstacle::new("twist", detail)));
            }
            _ => placed.push((orbit, arrangement)),
        }
    }
    let whole =
        placed.iter().fold(Dense::identity(goal.len()), |so_far, (_, arrangement)| so_far.then(arrangement));
    let orbits = placed.iter().map(|&(orbit, _)| orbit).collect_vec();
    if let Some(set) = odd_parts(&orbits, &generators, &whole, |orbit, perm| orbit.is_even(perm)) {
        let pieces = crate::text::listed(set.iter().map(|&orbit| orbits[orbit].pieces.len()), "and");
        let detail = format!(
            "wrong parity: the {pieces} pieces stand in an odd permutation, but every move is even on them"
        );
        return Ok(Err(Obstacle::new("parity", detail)));
    }
    Ok(Ok(Kept { goal, arrangement: (whole.carry(goal) == state.colours).then_some(whole) }))
}

fn no_sequence(puzzle: &Puzzle) -> String {
    let moves = excerpt(&puzzle.spell(&puzzle.rules().solving));
    format!("no sequence of the moves {moves} leads from this state to the goal")
}

/// What the solving moves keep and the state breaks. `arrangement` takes the goal to it, if that is known.
fn out_of_reach(
    state: &State,
    goal: &[u32],
    arrangement: Option<&Dense>,
    control: &Control,
) -> Result<Obstacle> {
    let (puzzle, group) = (&state.puzzle, &state.puzzle.group_solver(control)?.group);
    let detail = no_sequence(puzzle);
    let within = Group::on(puzzle.domain().clone(), group.clone());
    let colours_on =
        |colours: &[u32], orbit: &[usize]| orbit.iter().map(|&point| colours[point]).sorted().collect_vec();
    let orbits = Partition::orbits(goal.len(), group.generators()).classes();
    if let Some(orbit) =
        orbits.iter().find(|orbit| colours_on(goal, orbit) != colours_on(&state.colours, orbit))
    {
        let points = excerpt(&within.labels(orbit).iter().join(" "));
        let cause = format!("they keep the colours on the orbit {{{points}}}, and those are not the goal's");
        return Ok(Obstacle::new("unreachable", format!("{detail}: {cause}")));
    }
    let mut obstacle = Obstacle::new("unreachable", detail);
    if let Some(arrangement) = arrangement {
        let reason = group.exclusion(arrangement, control)?;
        obstacle.outsider =
            reason.map(|reason| Arc::new((within, puzzle.domain().perm(arrangement), reason)));
    }
    Ok(obstacle)
}

/// A piece whose colours no piece has, or that appears more often than it can.
pub(in crate::puzzle) fn impossible_piece(state: &State) -> Option<Obstacle> {
    let (puzzle, names) = (&state.puzzle, state.colour_names());
    let position =
        |points: &[usize]| match puzzle.body().cubies.as_ref().and_then(|cubies| cubies.side_at(points[0])) {
            Some((name, _)) => name.to_owned(),
            None => excerpt(&points.iter().sorted().map(|&point| puzzle.domain().point(point)).join("-")),
        };
    let colours = |points: &[usize]| {
        excerpt(&points.iter().map(|&point| &names[state.colours[point] as usize]).join("-"))
    };
    for orbit in puzzle.pieces() {
        let identity = |points: &Vec<usize>, colours: &[u32]| identity_of(orbit, shown_at(points, colours));
        let real = orbit.pieces.iter().map(|points| identity(points, &puzzle.rules().home)).counts();
        let found = orbit.pieces.iter().map(|points| identity(points, &state.colours)).collect_vec();
        let stock = |piece: &Vec<u32>| real.get(piece).copied().unwrap_or(0);
        let is_surplus =
            |piece: &Vec<u32>| found.iter().filter(|other| *other == piece).count() > stock(piece);
        let Some(culprit) =
            found.iter().position(|piece| stock(piece) == 0).or_else(|| found.iter().position(is_surplus))
        else {
            continue;
        };
        let points = &orbit.pieces[culprit];
        let detail = match stock(&found[culprit]) {
            0 if points.len() == 1 => {
                format!("no move can bring {} to {}", colours(points), position(points))
            }
            0 => format!(
                "{} shows {}, and no piece has those colours in that order",
                position(points),
                colours(points)
            ),
            stock => {
                let places = found
                    .iter()
                    .positions(|piece| *piece == found[culprit])
                    .map(|at| position(&orbit.pieces[at]));
                let places = excerpt(&crate::text::listed(places, "and"));
                format!(
                    "{} stands at {places}, but the puzzle has only {}",
                    colours(points),
                    counted(stock, "such piece")
                )
            }
        };
        return Some(Obstacle::new("piece", format!("impossible piece: {detail}")));
    }
    None
}

/// The permutation that takes the orbit's pieces from `goal` to `state`, if their colours decide one.
fn arrangement(orbit: &PieceOrbit, goal: &[u32], state: &[u32]) -> Option<Dense> {
    let size = orbit.piece_size();
    let mut arrangement = Dense::identity(goal.len());
    for home in &orbit.pieces {
        let placed = orbit.pieces.iter().cartesian_product(0..size);
        let fits = |(points, twist): &(&Vec<usize>, usize)| {
            (0..size).all(|side| state[points[(side + twist) % size]] == goal[home[side]])
        };
        let (points, twist) = placed.filter(fits).exactly_one().ok()?;
        (0..size).for_each(|side| arrangement.set(home[side], points[(side + twist) % size]));
    }
    Some(arrangement)
}
