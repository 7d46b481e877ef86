//! The same puzzle with other moves to solve it by, or other ways to count them.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::construction::check_orientations;
use super::named_moves::NamedMoves;
use crate::control::Control;
use crate::error::{Error, Result};
use crate::notation::ListReading;
use crate::perm::Dense;
use crate::puzzle::{Puzzle, Rules};
use crate::search::{Metric, Turn};
use crate::symbol::quoted;

/// Each free element is a start and a goal of its own, so their number is bounded.
const MOST_FREE: usize = 1000;

/// The text cut into its outermost brackets, each with any repeat after it, and the runs of moves between them.
fn parts(text: &str) -> Vec<&str> {
    let (mut parts, mut start, mut depth, mut is_repeat) = (Vec::new(), 0, 0usize, false);
    for (at, c) in text.char_indices() {
        let ends_repeat = is_repeat && (c.is_whitespace() || c.is_alphabetic() || ",;".contains(c));
        if depth == 0 && (ends_repeat || "([".contains(c)) {
            parts.push(&text[std::mem::replace(&mut start, at)..at]);
            is_repeat = false;
        }
        depth = (depth + usize::from("([".contains(c))).saturating_sub(usize::from(")]".contains(c)));
        is_repeat |= depth == 0 && ")]".contains(c);
    }
    parts.into_iter().chain([&text[start..]]).filter(|part| !part.trim().is_empty()).collect()
}

/// The list without any brackets round the whole of it, as in `<R, U>` or `[R, U]`.
fn unwrapped(list: &str) -> &str {
    let (list, inside) =
        (list.trim(), |open: char, close: char| list.trim().strip_prefix(open)?.strip_suffix(close));
    let has_comma = |inside: &&str| {
        parts(list).len() == 1
            && parts(inside).iter().any(|part| !part.starts_with(['(', '[']) && part.contains(','))
    };
    let listed = inside('(', ')').or(inside('[', ']')).filter(has_comma);
    listed.or(inside('<', '>')).or(inside('⟨', '⟩')).or(inside('{', '}')).unwrap_or(list)
}

impl Puzzle {
    /// Reads a list of moves. A sequence in brackets is one, and so is a name like `Rw` that stands for several;
    /// those are added to the named moves.
    fn read_generators(&self, list: &str) -> Result<(Arc<NamedMoves>, Vec<Turn>)> {
        if self.tray().is_some() {
            return Err(Error::input(
                "a sliding puzzle needs all four of its moves, so none can be left out or made free",
            ));
        }
        let (mut named_moves, mut turns) = (Arc::clone(&self.rules().named_moves), Vec::new());
        // An error shows the whole list.
        self.read_moves(unwrapped(list), &mut Vec::new())?;
        let has_commas =
            parts(unwrapped(list)).iter().any(|part| !part.starts_with(['(', '[']) && part.contains(','));
        // Nobody lists a move twice, so between commas that is a sequence.
        let is_sequence = |part: &str| {
            let repeats = |word: Vec<Turn>| !word.iter().map(|turn| turn.index).all_unique();
            has_commas
                && self
                    .read_moves(part, &mut Vec::new())
                    .is_ok_and(|word| part.split_whitespace().count() > 2 && repeats(word))
        };
        for part in parts(unwrapped(list))
            .into_iter()
            .flat_map(|part| part.split(|c| c == ',' && !part.starts_with(['(', '['])))
        {
            let items = match part.starts_with(['(', '[']) || is_sequence(part) {
                true => {
                    let word = self.read_moves(part, &mut Vec::new())?;
                    vec![(format!("({})", self.spell(&word)), word)]
                }
                false => self.named_moves().read_apart(part)?,
            };
            for (name, word) in items {
                if word.len() <= 1 {
                    turns.extend(word);
                    continue;
                }
                if self.is_bandaged() {
                    return Err(Error::input(format!(
                        "{name} cannot be one move of a bandaged puzzle, since each part of it must be possible"
                    )));
                }
                turns.push(NamedMoves::add(
                    &mut named_moves,
                    &name,
                    &self.named_moves().product(&word, self.body().degree),
                ));
            }
        }
        Ok((named_moves, turns.into_iter().unique().collect()))
    }

    /// The puzzle with only some generators, given as moves like `"R U"` or `"R2, U2"`. A sequence in brackets,
    /// as in `"(R U R'), D"`, is one generator. Scrambles may still use the others.
    ///
    /// ```
    /// use permlog::{Control, Session};
    ///
    /// let (two_faces, control) = (Session::new().puzzle("cube2")?.restrict("R U")?, Control::new());
    /// assert_eq!(two_faces.group(&control)?.order(&control)?, 29160u32.into());
    /// # Ok::<(), permlog::Error>(())
    /// ```
    ///
    /// # Errors
    /// When `moves` names no move, or one that the puzzle lacks.
    pub fn restrict(&self, moves: &str) -> Result<Puzzle> {
        let (named_moves, generators) = self.read_generators(moves)?;
        if generators.is_empty() {
            return Err(Error::input("a puzzle needs at least one move"));
        }
        let title = format!("restrict({self}, {})", quoted(&named_moves.spell(&generators), '"'));
        let generators: Arc<[Turn]> = generators.into();
        Ok(Puzzle::new(Rules {
            title,
            named_moves,
            solving: Arc::clone(&generators),
            generators,
            is_restricted: true,
            stand_ins: None,
            ..self.rules().clone()
        }))
    }

    /// The puzzle in which any sequence of `moves` may come before a solution and after it at no cost, like the
    /// turns of the top face round a last-layer algorithm.
    ///
    /// ```
    /// use permlog::{Control, Outcome, ReadAs, Session, SolveOptions};
    ///
    /// let state = Session::new().puzzle("cube3")?.with_free("U")?.state("U R U2", ReadAs::Scramble)?;
    /// let Outcome::Solved(solution) = state.solve(&SolveOptions::new(), &Control::new())? else { panic!() };
    /// assert_eq!((solution.to_string().as_str(), solution.len()), ("U2 R' U'", 1));
    /// # Ok::<(), permlog::Error>(())
    /// ```
    ///
    /// # Errors
    /// When `moves` names a move that the puzzle lacks, or they make more than 1,000 permutations.
    pub fn with_free(&self, moves: &str) -> Result<Puzzle> {
        let (named_moves, turns) = self.read_generators(moves)?;
        let degree = self.body().degree;
        let powers_of = |turn: &Turn| {
            let powers = (1..=MOST_FREE as i64)
                .map(|power| named_moves.reduced(turn.index, power * i64::from(turn.power)));
            powers.take_while(|power| power.power != 0).collect_vec()
        };
        let powers = turns.iter().flat_map(powers_of).collect_vec();
        let (mut words, mut seen) = (vec![Vec::new()], FxHashSet::from_iter([Dense::identity(degree)]));
        for done in 0.. {
            let Some(word) = words.get(done).cloned() else { break };
            let longer = powers.iter().map(|&power| [&word[..], &[power]].concat());
            words
                .extend(longer.filter(|word| seen.insert(named_moves.product(word, degree))).take(MOST_FREE));
            if words.len() > MOST_FREE {
                return Err(Error::limit(format!("the free moves make more than {MOST_FREE} permutations"))
                    .with_help("they are meant for setups, like turns of one face or of the whole puzzle"));
            }
        }
        let title = format!("with_free({self}, {})", quoted(&named_moves.spell(&turns), '"'));
        Ok(Puzzle::new(Rules { title, named_moves, free: words[1..].into(), ..self.rules().clone() }))
    }

    /// The puzzle that counts as solved in every orientation. The built-in puzzles do already, but an imported one
    /// is otherwise solved in one only.
    ///
    /// # Errors
    /// When it has no rotations, and its layers make none, or they give more than 10,000 orientations.
    pub fn in_any_orientation(&self) -> Result<Puzzle> {
        let (named, degree) = (self.body().all_rotations.iter().map(|&turn| vec![turn]), self.body().degree);
        let words = named.chain(self.named_moves().axes().iter().filter_map(|axis| axis.rotation.clone()));
        let rotations = words.map(|word| self.named_moves().product(&word, degree)).unique().collect_vec();
        if rotations.is_empty() {
            return Err(Error::input(format!("{self} has no rotations, so it has only one orientation"))
                .with_help("a rotation is a move named x, y or z, or with a name like Rv"));
        }
        check_orientations(degree, &rotations, &Control::new())?;
        Ok(Puzzle::new(Rules {
            title: format!("in_any_orientation({self})"),
            rotations,
            ..self.rules().clone()
        }))
    }

    /// The puzzle with another metric as its own.
    ///
    /// ```
    /// use permlog::{Control, Metric, Session};
    ///
    /// let cube = Session::new().puzzle("cube2")?.with_metric(Metric::QuarterTurn);
    /// assert_eq!(cube.sequence("R2")?.simplify(None, &Control::new())?.to_string(), "R R");
    /// # Ok::<(), permlog::Error>(())
    /// ```
    #[must_use]
    pub fn with_metric(&self, metric: Metric) -> Puzzle {
        let title = format!("with_metric({self}, {})", metric.name());
        Puzzle::new(Rules { title, metric, ..self.rules().clone() })
    }

    pub(crate) fn with_list_reading(&self, lists: ListReading) -> Puzzle {
        if self.rules().lists == lists {
            self.clone()
        } else {
            Puzzle::new(Rules { lists, ..self.rules().clone() })
        }
    }
}
