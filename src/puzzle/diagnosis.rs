//! Why a state that is known to be unsolvable is so.

use itertools::Itertools;

use super::scheme::{identity_of, shown_at};
use super::{Obstacle, State};
use crate::control::Control;
use crate::error::Result;
use crate::group::pieces::PieceOrbit;
use crate::perm::Dense;
use crate::text::{counted, excerpt};

pub(super) fn explain(state: &State, control: &Control) -> Result<Obstacle> {
    let puzzle = &state.puzzle;
    if let Some(obstacle) = impossible_piece(state) {
        return Ok(obstacle);
    }
    let generators = puzzle.all_dense(&puzzle.body().all_generators, control)?;
    let is_fixed = |point: &usize| generators.iter().all(|generator| generator.image(*point) == *point);
    let fixed = (0..state.colours.len()).filter(is_fixed).collect_vec();
    let Some(goal) =
        puzzle.goals().iter().find(|goal| fixed.iter().all(|&point| goal[point] == state.colours[point]))
    else {
        let points = excerpt(&fixed.iter().map(|&point| puzzle.domain().point(point)).join(" "));
        return Ok(Obstacle::new(
            "fixed",
            format!("no move changes the points {points}, and their colours are not the goal's"),
        ));
    };
    let mut placed = Vec::new();
    for orbit in puzzle.pieces() {
        let Some(arrangement) = arrangement(orbit, goal, &state.colours) else { continue };
        let keeps_twists = orbit.twists && generators.iter().all(|generator| orbit.twist_sum(generator) == 0);
        match (orbit.twist_sum(&arrangement), orbit.piece_size()) {
            (1, 2) if keeps_twists => {
                return Ok(Obstacle::new(
                    "flip",
                    "an odd number of pieces is flipped, but every move flips an even number",
                ));
            }
            (sum @ 1.., size) if keeps_twists => {
                let detail = format!(
                    "a piece is twisted: the twists sum to {sum} modulo {size}, but every move keeps their sum at 0"
                );
                return Ok(Obstacle::new("twist", detail));
            }
            _ => placed.push((orbit, arrangement)),
        }
    }
    Ok(broken_parity(&placed, &generators).unwrap_or_else(|| {
        let moves = excerpt(&puzzle.spell(&puzzle.rules().solving));
        Obstacle::new(
            "unreachable",
            format!("no sequence of the moves {moves} leads from this state to the goal"),
        )
    }))
}

/// A piece whose colours no piece has, or that appears more often than it can.
pub(super) fn impossible_piece(state: &State) -> Option<Obstacle> {
    let (puzzle, names) = (&state.puzzle, state.colour_names());
    let position =
        |points: &[usize]| match puzzle.body().cubies.as_ref().and_then(|cubies| cubies.name_at(points[0])) {
            Some(name) => name.to_owned(),
            None => excerpt(&points.iter().sorted().map(|&point| puzzle.domain().point(point)).join("-")),
        };
    let colours = |points: &[usize]| {
        excerpt(&points.iter().map(|&point| &names[state.colours[point] as usize]).join("-"))
    };
    for orbit in puzzle.pieces() {
        let identity = |points: &Vec<usize>, colours: &[u32]| identity_of(orbit, shown_at(points, colours));
        let real = orbit.pieces.iter().map(|points| identity(points, &puzzle.rules().goal)).counts();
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

/// A smallest set of orbits on which every move is even, and the state is odd.
fn broken_parity(placed: &[(&PieceOrbit, Dense)], generators: &[Dense]) -> Option<Obstacle> {
    const MOST_ORBITS: usize = 12;
    let placed = &placed[..placed.len().min(MOST_ORBITS)];
    let oddness = |is_odd: &dyn Fn(&(&PieceOrbit, Dense)) -> bool| {
        placed.iter().rev().fold(0u32, |bits, entry| bits << 1 | u32::from(is_odd(entry)))
    };
    let moves =
        generators.iter().map(|generator| oddness(&|(orbit, _)| !orbit.is_even(generator))).collect_vec();
    let state = oddness(&|(orbit, arrangement)| !orbit.is_even(arrangement));
    let is_odd_on = |bits: u32, set: u32| (bits & set).count_ones() % 2 == 1;
    let sets = (1..1u32 << placed.len())
        .filter(|&set| is_odd_on(state, set) && !moves.iter().any(|&bits| is_odd_on(bits, set)));
    let set = sets.min_by_key(|set| set.count_ones())?;
    let sizes = placed
        .iter()
        .enumerate()
        .filter(|(bit, _)| set >> bit & 1 == 1)
        .map(|(_, (orbit, _))| orbit.pieces.len());
    let pieces = crate::text::listed(sizes, "and");
    let detail = format!(
        "wrong parity: the {pieces} pieces stand in an odd permutation, but every move is even on them"
    );
    Some(Obstacle::new("parity", detail))
}
