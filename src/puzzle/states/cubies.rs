//! The cubie view of a state: which named piece stands at each position, and how it is twisted.

use itertools::Itertools;

use super::colour_scheme::shown_at;
use super::state::Notation;
use crate::error::{Error, Result};
use crate::puzzle::{Puzzle, State};
use crate::text::{counted, excerpt};

/// The pieces that a puzzle file names. A position has the name of the piece that belongs there.
pub(in crate::puzzle) struct Cubies {
    pieces: Vec<(String, Vec<usize>)>,
    twist_names: Vec<String>,
}

/// A position, the piece there, and its twist, all by name.
pub(crate) type Cubie = [String; 3];

impl Cubies {
    pub fn new(
        pieces: Vec<(String, Vec<usize>)>,
        twist_names: Vec<String>,
        domain: &crate::perm::Domain,
    ) -> Result<Option<Cubies>> {
        if let Some(point) = pieces.iter().flat_map(|(_, points)| points).duplicates().next() {
            return Err(Error::input(format!("two pieces share the point {}", domain.point(*point))));
        }
        if let Some(name) = pieces.iter().map(|(name, _)| name.to_uppercase()).duplicates().next() {
            return Err(Error::input(format!("two pieces are named {name}")));
        }
        Ok((!pieces.is_empty()).then_some(Cubies { pieces, twist_names }))
    }

    /// The name of the piece that holds `point`, and which of its sides that is.
    pub fn side_at(&self, point: usize) -> Option<(&str, usize)> {
        self.pieces
            .iter()
            .find_map(|(name, points)| Some((name.as_str(), points.iter().position(|&own| own == point)?)))
    }

    fn twist_name(&self, twist: usize) -> String {
        self.twist_names.get(twist).cloned().unwrap_or_else(|| twist.to_string())
    }

    /// A piece by name. The letters may come in any order, as books differ on that.
    fn piece(&self, name: &str) -> Result<usize> {
        let letters = |name: &str| name.to_uppercase().chars().sorted().collect_vec();
        let names = || self.pieces.iter().map(|(name, _)| name);
        let exact = names().position(|known| known.eq_ignore_ascii_case(name));
        exact
            .or_else(|| names().positions(|known| letters(known) == letters(name)).exactly_one().ok())
            .ok_or_else(|| {
                Error::input(format!("`{}` is not a position", excerpt(name)))
                    .with_help(format!("the positions are {}", names().join(" ")))
            })
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty() && *word != "cubie")
}

pub(super) fn resembles(puzzle: &Puzzle, text: &str) -> bool {
    let Some(cubies) = &puzzle.body().cubies else { return false };
    let is_bracketed_twice = text.contains(',') && text.matches(['(', '[']).nth(1).is_some();
    is_bracketed_twice
        && words(text).take(2).filter(|word| cubies.piece(word).is_ok()).count() > 0
        && puzzle.read_moves(text, &mut Vec::new()).is_err()
}

pub(super) fn read(puzzle: &Puzzle, text: &str) -> Result<Vec<u32>> {
    let cubies = puzzle.body().cubies.as_ref().ok_or_else(|| Error::input("this puzzle names no pieces"))?;
    let words = words(text).collect_vec();
    if !words.len().is_multiple_of(3) {
        return Err(Error::input("each cubie needs a position, a piece and a twist, like `(UFR,(UFL,CW))`"));
    }
    let goal = &puzzle.rules().home;
    let mut colours = goal.to_vec();
    let mut is_filled = vec![false; cubies.pieces.len()];
    for (position, piece, twist) in words.iter().tuples() {
        let (place, home) = (cubies.piece(position)?, &cubies.pieces[cubies.piece(piece)?].1);
        let points = &cubies.pieces[place].1;
        if std::mem::replace(&mut is_filled[place], true) {
            return Err(Error::input(format!("the position {position} is listed twice")));
        }
        if points.len() != home.len() {
            return Err(Error::input(format!("the piece {piece} does not fit the position {position}")));
        }
        let twists = || (0..home.len()).map(|twist| cubies.twist_name(twist));
        let Some(twist) = twists()
            .position(|name| name.eq_ignore_ascii_case(twist))
            .or_else(|| twist.parse().ok().filter(|&n| n < home.len()))
        else {
            return Err(Error::input(format!(
                "`{}` is not a twist: use {}",
                excerpt(twist),
                crate::text::listed(twists(), "or")
            )));
        };
        home.iter()
            .enumerate()
            .for_each(|(side, &point)| colours[points[(side + twist) % home.len()]] = goal[point]);
    }
    match is_filled.iter().position(|filled| !filled) {
        Some(missing) => Err(Error::input(format!(
            "the state has {}, and none at {}",
            counted(words.len() / 3, "cubie"),
            cubies.pieces[missing].0
        ))),
        None => Ok(colours),
    }
}

/// The state with its colours renamed, as turning the whole puzzle would rename them, so that the points
/// which no solving move moves show the goal's colours.
pub(super) fn in_standard_orientation(state: &State) -> Vec<u32> {
    let (puzzle, rules) = (&state.puzzle, state.puzzle.rules());
    let moved: rustc_hash::FxHashSet<usize> = rules
        .solving
        .iter()
        .flat_map(|&turn| rules.named_moves.perm(turn).pairs(1))
        .map(|(point, _)| point)
        .collect();
    let fits = |goal: &&Vec<u32>| {
        (0..goal.len()).all(|point| moved.contains(&point) || goal[point] == state.colours[point])
    };
    let Some(turned) = puzzle.goals().iter().find(fits) else { return state.colours.clone() };
    let renaming: rustc_hash::FxHashMap<u32, u32> =
        turned.iter().copied().zip(rules.goal.iter().copied()).collect();
    state.colours.iter().map(|colour| *renaming.get(colour).unwrap_or(colour)).collect()
}

fn cubies_of(puzzle: &Puzzle, colours: &[u32]) -> Option<Vec<Cubie>> {
    let cubies = puzzle.body().cubies.as_ref()?;
    let cubie_at = |(position, points): &(String, Vec<usize>)| {
        let shown = shown_at(points, colours);
        let mut candidates = cubies.pieces.iter().cartesian_product(0..points.len());
        let matches = |((_, home), twist): &(&(String, Vec<usize>), usize)| {
            [&shown[*twist..], &shown[..*twist]].concat() == shown_at(home, &puzzle.rules().home)
        };
        candidates
            .find(matches)
            .map(|((piece, _), twist)| [position.clone(), piece.clone(), cubies.twist_name(twist)])
    };
    cubies.pieces.iter().map(cubie_at).collect()
}

pub(super) fn write(state: &State) -> Option<String> {
    let cubies = cubies_of(&state.puzzle, &state.colours)?;
    Some(format!(
        "[{}]",
        cubies.iter().map(|[position, piece, twist]| format!("({position},({piece},{twist}))")).join("; ")
    ))
}

impl Puzzle {
    /// The name of the place for a piece that holds `point`, if it has one, and which of its sides that is.
    pub(in crate::puzzle) fn side_at(&self, point: usize) -> Option<(String, usize)> {
        if let Some(board) = self.board() {
            return Some((
                self.named_moves().name(point / board.colours).to_owned(),
                (board.colours - point % board.colours) % board.colours,
            ));
        }
        let named = self.body().cubies.as_ref().and_then(|cubies| cubies.side_at(point));
        named
            .map(|(name, side)| (name.to_owned(), side))
            .or_else(|| self.body().sets.iter().find_map(|set| set.side_at(point)))
    }

    pub(in crate::puzzle) fn place_name(&self, point: usize) -> String {
        self.side_at(point).map_or_else(|| self.domain().point(point).to_string(), |(name, _)| name)
    }

    /// The points of a piece that the puzzle's file names, clockwise from the one that twists are measured by.
    ///
    /// ```
    /// let cube = permlog::Session::new().puzzle("cube2")?;
    /// assert_eq!(cube.piece_points("UFR")?, [3, 4, 9].map(permlog::Point::from));
    /// # Ok::<(), permlog::Error>(())
    /// ```
    ///
    /// # Errors
    /// When it has no piece of that name.
    pub fn piece_points(&self, name: &str) -> Result<Vec<crate::perm::Point>> {
        let cubies =
            self.body().cubies.as_ref().ok_or_else(|| Error::input("this puzzle names no pieces"))?;
        Ok(cubies.pieces[cubies.piece(name)?].1.iter().map(|&point| self.domain().point(point)).collect())
    }
}

impl State {
    /// The state in the cubie view. Stickers are taken relative to the piece that never moves.
    pub(crate) fn as_cubies(&self) -> Result<(State, Vec<Cubie>)> {
        let colours = if matches!(self.notation, Notation::Cubies) {
            self.colours.clone()
        } else {
            in_standard_orientation(self)
        };
        let Some(cubies) = cubies_of(&self.puzzle, &colours) else {
            let cause = crate::puzzle::solve::diagnosis::impossible_piece(self)
                .map_or("this puzzle names no pieces".to_owned(), |piece| piece.to_string());
            return Err(Error::input(format!("the state has no cubie view: {cause}")));
        };
        let mut state = self.puzzle.state_of(colours);
        state.notation = Notation::Cubies;
        Ok((state, cubies))
    }

    /// The state in the puzzle's usual notation.
    pub(crate) fn as_stickers(&self) -> State {
        let mut state = self.clone();
        if matches!(state.notation, Notation::Cubies) {
            state.notation = Notation::Usual;
        }
        state
    }
}
