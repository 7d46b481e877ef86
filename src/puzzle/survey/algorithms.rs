//! Algorithms: short sequences that disturb few pieces, with their forms and their effects in words.

use std::fmt;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::control::Control;
use crate::error::{Error, Result};
use crate::puzzle::solve::short_solvers::pieces_of;
use crate::puzzle::solve::strategy::SURVEY;
use crate::puzzle::{MoveSequence, Puzzle};
use crate::search::commutators::{self, Core, Form, Survey};
use crate::search::pieces::{Frame, Letter, Pieces};
use crate::search::{Metric, Turn};
use crate::text::counted;

/// A sequence that disturbs few pieces, from [`Puzzle::algorithms`]. It prints as its moves, with its form and its
/// effect in a comment.
#[derive(Clone, Debug)]
pub struct Algorithm {
    moves: MoveSequence,
    form: Option<String>,
    effect: String,
    pieces: usize,
}

impl Algorithm {
    /// Its moves, one for each that the metric counts.
    pub fn moves(&self) -> &MoveSequence {
        &self.moves
    }

    /// The same sequence as a commutator `[A, B]`, a conjugate `[A: B]` or a repeat `(A)3`, if it is one.
    pub fn form(&self) -> Option<&str> {
        self.form.as_deref()
    }

    /// The cycles in which it takes the pieces, by the names of their places. `UBR+1` says that the piece has turned
    /// one step by the time it is there, and `+1` after a cycle that it comes home so turned.
    pub fn effect(&self) -> &str {
        &self.effect
    }

    /// How many pieces it moves or twists.
    pub fn pieces(&self) -> usize {
        self.pieces
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}  // {}{}",
            self.moves,
            self.form.iter().map(|form| format!("{form} does ")).join(""),
            self.effect
        )
    }
}

/// The frames that each cycle of pieces takes one frame through. The last is in the first's slot.
fn cycles(pieces: &Pieces, algorithm: &commutators::Algorithm) -> Vec<Vec<Frame>> {
    let (slot, mut seen) = (|frame: Frame| pieces.slot_of[frame as usize], FxHashSet::default());
    let cycle = |first: Frame| {
        let frames = std::iter::successors(Some(first), |&frame| Some(pieces.image(frame, &algorithm.word)));
        let cycle = frames.take_while_inclusive(|&frame| seen.insert(slot(frame))).collect_vec();
        (cycle.len() > 1).then_some(cycle)
    };
    algorithm.effect.iter().map(|&[from, _]| from).sorted().filter_map(cycle).collect()
}

impl Puzzle {
    /// Short sequences that disturb at most so many `pieces`, and have at most `max_depth` moves if that is given. There
    /// is one for each effect found. The first few are the shortest of each kind of effect, with the fewest pieces
    /// first; then come the next shortest of each, and so on. Those over twice as long as the shortest come last. None
    /// is proved to be the shortest for its effect.
    ///
    /// ```
    /// let (cube, control) = (permlog::Session::new().puzzle("corner-twisty")?, permlog::Control::new());
    /// let mut found = cube.algorithms(3, Some(7), None, &control)?;
    /// assert!(found.any(|algorithm| algorithm.effect() == "(b d f)" && algorithm.moves().len() == 7));
    /// # Ok::<(), permlog::Error>(())
    /// ```
    ///
    /// # Errors
    /// When the puzzle is sliding, bandaged or too large, or `control` stops the work; and when none is found, unless
    /// it is proved that there is none.
    pub fn algorithms(
        &self,
        pieces: usize,
        max_depth: Option<usize>,
        metric: Option<Metric>,
        control: &Control,
    ) -> Result<impl ExactSizeIterator<Item = Algorithm> + use<'_>> {
        self.needs_group()?;
        let (puzzle, metric, most_pieces) = (self.for_metric(metric), self.metric(metric), pieces);
        if puzzle.rules().solving.iter().any(|turn| puzzle.is_stand_in(*turn)) {
            return Err(Error::input(
                "a turn of a middle layer moves the centres, so name the layers that algorithms may use",
            ));
        }
        // A few of the moves may carry several pieces together, and those still count apart.
        let owned = pieces_of(puzzle, &self.body().all_generators, &self.rules().home, metric, control)?
            .ok_or_else(|| {
                Error::limit("the puzzle has too many moves or pieces to search for algorithms")
            })?;
        let pieces = &owned;
        let longest = max_depth.unwrap_or(usize::MAX);
        let survey = Survey::new(pieces, (most_pieces, longest), SURVEY, control)?;
        let (exhausted, found) = (survey.exhausted, survey.algorithms().collect_vec());
        if found.is_empty() && exhausted < longest && most_pieces > 0 {
            let (few, tried) = (counted(most_pieces, "piece"), counted(exhausted, "move"));
            return Err(Error::limit(format!(
                "no sequence was found that disturbs at most {few}, and none of up to {tried} does"
            ))
            .with_help("allow more pieces, or more moves"));
        }
        let kind = |algorithm: &commutators::Algorithm| {
            let shape = |cycle: Vec<Frame>| {
                (
                    pieces.orbit_of[pieces.slot_of[cycle[0] as usize] as usize],
                    cycle.len(),
                    cycle.first() != cycle.last(),
                )
            };
            (algorithm.effect.len(), cycles(pieces, algorithm).into_iter().map(shape).sorted().collect_vec())
        };
        let longish = 2 * found.iter().map(|algorithm| algorithm.cost).min().unwrap_or(0) + 4;
        let by_length = found.into_iter().sorted_by(|a, b| (a.cost, &a.word).cmp(&(b.cost, &b.word)));
        let kinds = by_length.into_group_map_by(kind).into_iter().sorted_by(|a, b| a.0.cmp(&b.0));
        let ranked = kinds
            .flat_map(|(_, same)| same.into_iter().enumerate())
            .sorted_by_key(|(rank, algorithm)| (algorithm.cost > longish, *rank));
        Ok(ranked.map(move |(_, algorithm)| puzzle.described(&owned, &algorithm, metric)))
    }

    fn described(&self, pieces: &Pieces, algorithm: &commutators::Algorithm, metric: Metric) -> Algorithm {
        let turn =
            |&letter: &Letter| self.named(pieces.alphabet.moves.turns[letter as usize], Metric::HalfTurn);
        let turns = |word: &[Letter]| word.iter().map(turn).collect::<Vec<Turn>>();
        let spelt = |word: &[Letter]| self.spell(&turns(word));
        let form = Form::of(&pieces.alphabet, &algorithm.word).map(|Form { setup, core }| {
            let core = match core {
                Core::Commutator(first, second) => format!("[{}, {}]", spelt(&first), spelt(&second)),
                Core::Repeat(word, times) => format!("({}){times}", spelt(&word)),
                Core::Plain(word) => spelt(&word),
            };
            if setup.is_empty() { core } else { format!("[{}: {core}]", spelt(&setup)) }
        });
        Algorithm {
            moves: self.sequence_of(self.one_token_a_move(&turns(&algorithm.word), Some(metric))),
            form,
            effect: cycles(pieces, algorithm).iter().map(|cycle| self.cycle_in_words(pieces, cycle)).join(""),
            pieces: algorithm.effect.len(),
        }
    }

    fn cycle_in_words(&self, pieces: &Pieces, cycle: &[Frame]) -> String {
        let (first, sides) =
            (pieces.points(cycle[0]), pieces.orbit(pieces.slot_of[cycle[0] as usize].into()).sides);
        let place = |&frame: &Frame| {
            let points = pieces.points(frame);
            // A piece with no name is known by its points, whose order shows how it is turned.
            let Some(((name, side), (_, first_side))) = self.side_at(points[0]).zip(self.side_at(first[0]))
            else {
                let twist = pieces
                    .orbit(pieces.slot_of[frame as usize].into())
                    .twisted(cycle[0])
                    .position(|turned| turned == frame);
                return (
                    points.iter().map(|&point| self.domain().point(point)).join("-"),
                    twist.unwrap_or(0),
                );
            };
            (
                name,
                if sides == 1 { 0 } else { (side + points.len() - first_side % points.len()) % points.len() },
            )
        };
        let turned = |twist: usize| if twist == 0 { String::new() } else { format!("+{twist}") };
        let mut places = cycle.iter().map(place).collect_vec();
        let last = places.pop().map_or(0, |(_, twist)| twist);
        format!(
            "({}){}",
            places.iter().map(|(name, twist)| format!("{name}{}", turned(*twist))).join(" "),
            turned(last)
        )
    }
}
