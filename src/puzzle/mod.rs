//! Puzzles: named generators, a colouring, rotations and a picture. Every puzzle is data of this one type.

mod definition;
mod import;
mod solve;
mod states;

use std::fmt;
use std::sync::{Arc, OnceLock};

pub(crate) use definition::board::Board;
pub use definition::builder::PuzzleBuilder;
use definition::named_moves::NamedMoves;
pub use definition::sequence::MoveSequence;
pub(crate) use definition::words::LooseWord;
pub use solve::solution::{Obstacle, Outcome, Solution, SolveOptions};
use solve::solver::Solver;
use states::cubies::Cubies;
pub use states::state::{ReadAs, State};
pub(crate) use states::tiles::{Tile, Tiles};

use crate::control::Control;
use crate::error::{Error, Note, Result};
use crate::group::{DenseGroup, Group, cached};
use crate::notation::ListReading;
use crate::perm::{Dense, Domain, Point};
use crate::search::{Metric, Turn};

/// A puzzle: named moves that permute coloured points. Clones share their search tables.
///
/// [`Session::puzzle`](crate::Session::puzzle) gives the built-in ones and loads puzzle files, and
/// [`Puzzle::builder`] makes one from permutations.
///
/// ```
/// use permlog::{Control, Outcome, ReadAs, Session, SolveOptions};
///
/// let cube = Session::new().puzzle("cube2")?;
/// let state = cube.state("R U' R'", ReadAs::Scramble)?;
/// let Outcome::Solved(solution) = state.solve(&SolveOptions::new(), &Control::new())? else { panic!() };
/// assert_eq!(solution.to_string(), "R U R'");
/// assert!(solution.is_optimal());
/// # Ok::<(), permlog::Error>(())
/// ```
#[derive(Clone)]
pub struct Puzzle(Arc<Inner>);

/// A puzzle, with what has been computed from it so far.
struct Inner {
    rules: Rules,
    /// The goal in every orientation, without repeats.
    goals: OnceLock<Vec<Vec<u32>>>,
    group: OnceLock<Group>,
    solver: OnceLock<Solver>,
    /// Copies in which every point has its own colour, for finding words: one that solves with the solving
    /// moves, and one with all the generators.
    exact: [OnceLock<Puzzle>; 2],
}

/// What a puzzle shares with those derived from it by `restrict`, `with_goal` and `with_metric`.
struct Body {
    degree: usize,
    /// Left empty until it is needed when the points are simply the numbers from 0.
    domain: OnceLock<Domain>,
    named_moves: NamedMoves,
    layout: Layout,
    cubies: Option<Cubies>,
    pieces: OnceLock<Vec<crate::group::pieces::PieceOrbit>>,
    /// The sets of an imported puzzle, which its scramble files refer to.
    sets: Vec<import::Set>,
    /// The generators that the puzzle was defined with. Its other named moves may be typed, but are never
    /// searched.
    all_generators: Arc<[Turn]>,
    /// The moves that generate each subgroup that it may be solved through, the largest first.
    stages: Vec<Vec<Turn>>,
}

/// All that defines a puzzle.
#[derive(Clone)]
struct Rules {
    /// An expression that makes this puzzle.
    title: String,
    body: Arc<Body>,
    generators: Arc<[Turn]>,
    /// The generators that solutions use.
    solving: Arc<[Turn]>,
    /// Whether the other named moves may only scramble it.
    is_restricted: bool,
    rotations: Vec<Dense>,
    /// The solved colouring, which scrambles start from. It is the goal too unless another was chosen.
    home: Arc<[u32]>,
    goal: Arc<[u32]>,
    colour_names: Arc<[String]>,
    /// Whether a state may be written in any colour scheme, since real cubes differ in that.
    any_scheme: bool,
    metric: Metric,
    /// How a state that is written as a flat list of points is read.
    lists: ListReading,
}

/// How a state is drawn.
enum Layout {
    None,
    /// Lines of the picture, each a list of faces, each the points of that face on that line. An empty list
    /// is a gap.
    Net(Vec<Vec<Vec<usize>>>),
    Board(Board),
}

impl Puzzle {
    fn new(rules: Rules) -> Puzzle {
        let (goals, group, solver, exact) = Default::default();
        Puzzle(Arc::new(Inner { rules, goals, group, solver, exact }))
    }

    fn rules(&self) -> &Rules {
        &self.0.rules
    }

    fn body(&self) -> &Body {
        &self.0.rules.body
    }

    pub(crate) fn domain(&self) -> &Domain {
        self.body().domain.get_or_init(|| (0..self.body().degree as u64).map(Point::from).collect())
    }

    fn dense(&self, turn: Turn) -> Dense {
        self.body().named_moves.perm(turn).to_dense(self.body().degree, turn.power.into())
    }

    fn all_dense(&self, turns: &[Turn], control: &Control) -> Result<Vec<Dense>> {
        control
            .reserve(turns.len().saturating_mul(Dense::bytes_at(self.body().degree)), "the puzzle's group")?;
        Ok(turns.iter().map(|&turn| self.dense(turn)).collect())
    }

    fn goals(&self) -> &[Vec<u32>] {
        self.0.goals.get_or_init(|| {
            let mut goals = vec![self.rules().goal.to_vec()];
            let mut seen = rustc_hash::FxHashSet::default();
            let mut next = 0;
            while next < goals.len() && !self.rules().rotations.is_empty() {
                seen.insert(goals[next].clone());
                let turned: Vec<_> =
                    self.rules().rotations.iter().map(|rotation| rotation.carry(&goals[next])).collect();
                goals.extend(turned.into_iter().filter(|goal| seen.insert(goal.clone())));
                next += 1;
            }
            goals
        })
    }

    /// The puzzle with only some generators, given as moves like `"R U"` or `"R2, U2"`. Scrambles may still
    /// use the others.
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
        let generators: Arc<[Turn]> =
            itertools::Itertools::unique(self.read_moves(moves, &mut Vec::new())?.into_iter()).collect();
        if generators.is_empty() {
            return Err(Error::input("a puzzle needs at least one move"));
        }
        let title = format!("restrict({self}, {})", crate::symbol::quoted(&self.spell(&generators), '"'));
        Ok(Puzzle::new(Rules {
            title,
            solving: Arc::clone(&generators),
            generators,
            is_restricted: true,
            ..self.rules().clone()
        }))
    }

    /// The puzzle with another state as its goal.
    ///
    /// # Errors
    /// When `state` cannot be read.
    pub fn with_goal(&self, state: &str) -> Result<Puzzle> {
        let goal = self.state(state, ReadAs::Either)?;
        let title = format!("with_goal({self}, {})", crate::symbol::quoted(state, '"'));
        let (colour_names, goal) = (goal.colour_names(), goal.colours.into());
        Ok(Puzzle::new(Rules { title, goal, colour_names, any_scheme: false, ..self.rules().clone() }))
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

    /// The group that its generators generate. [`restrict`](Puzzle::restrict) has an example.
    ///
    /// # Errors
    /// When `control` stops the work.
    pub fn group(&self, control: &Control) -> Result<Group> {
        let build = || {
            let (degree, generators) =
                (self.body().degree, self.all_dense(&self.rules().generators, control)?);
            let dense = match solve::linear_solver::group_order(self, control)? {
                Some(order) => DenseGroup::of_order(degree, generators, order),
                None => DenseGroup::new(degree, generators),
            };
            Ok(Group::on(self.domain().clone(), dense))
        };
        cached(&self.0.group, build).cloned()
    }

    pub(crate) fn read_moves(&self, text: &str, notes: &mut Vec<Note>) -> Result<Vec<Turn>> {
        self.body().named_moves.read(text, notes)
    }

    pub(crate) fn spell(&self, word: &[Turn]) -> String {
        self.body().named_moves.spell(word)
    }

    /// The word with its moves cancelled and merged, and written as moves of the metric.
    fn simplified(&self, word: Vec<Turn>, metric: Option<Metric>, control: &Control) -> Result<Vec<Turn>> {
        Ok(self.one_token_a_move(&self.body().named_moves.simplify(word, control)?, metric))
    }

    fn inverse_word(&self, word: &[Turn]) -> Vec<Turn> {
        let undone =
            word.iter().rev().map(|turn| self.body().named_moves.reduced(turn.index, -i64::from(turn.power)));
        undone.filter(|turn| turn.power != 0).collect()
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rules().title)
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
