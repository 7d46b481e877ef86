//! Puzzles: named generators, a colouring, rotations and a picture. Every puzzle is data of this one type.

mod definition;
mod import;
mod solve;
mod states;
mod survey;

use std::fmt;
use std::sync::{Arc, Mutex, OnceLock};

pub(crate) use definition::board::Board;
pub use definition::builder::PuzzleBuilder;
use definition::named_moves::NamedMoves;
pub use definition::sequence::MoveSequence;
use definition::slices::StandIns;
pub(crate) use definition::words::LooseWord;
pub(crate) use solve::listing::Listing;
pub use solve::solution::{Obstacle, Outcome, Solution, SolveOptions};
use solve::solver::Solver;
use states::cubies::Cubies;
use states::masks::{Slots, Wildcards};
pub use states::reading::ReadAs;
pub use states::state::State;
use states::tiles::Artwork;
pub(crate) use states::tiles::{Outline, Tile, Tiles};
pub use survey::algorithms::Algorithm;

use crate::control::Control;
use crate::error::{Error, Note, Result};
use crate::group::{DenseGroup, Group, cached};
use crate::notation::ListReading;
use crate::perm::{Dense, Domain, Point};
use crate::search::sliding::Tray;
use crate::search::{Bandages, Metric, Turn};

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
    /// Every colouring that counts as solved, without repeats.
    goals: OnceLock<Vec<Vec<u32>>>,
    group: OnceLock<Group>,
    solver: OnceLock<Solver>,
    /// Copies in which every point has its own colour, for finding words: one that solves with the solving
    /// moves, and one with all the generators.
    exact: [OnceLock<Puzzle>; 2],
    /// The copy whose solving moves are its layers.
    sliced: OnceLock<Puzzle>,
    /// The copies that the last few states with unknown parts were given, so that a batch shares their tables.
    aimed: Mutex<Vec<Puzzle>>,
}

/// What a puzzle shares with those derived from it, as by `restrict`, `with_goal` and `with_metric`.
#[derive(Default)]
struct Body {
    degree: usize,
    /// Left empty until it is needed when the points are simply the numbers from 0.
    domain: OnceLock<Domain>,
    layout: Layout,
    artwork: Artwork,
    cubies: Option<Cubies>,
    pieces: OnceLock<Vec<crate::group::pieces::PieceOrbit>>,
    slots: OnceLock<Slots>,
    /// The sets of an imported puzzle, which its scramble files refer to.
    sets: Vec<import::Set>,
    /// The generators that the puzzle was defined with. Its other named moves may be typed, but are searched only
    /// on request.
    all_generators: Arc<[Turn]>,
    /// Its turns as a whole, whether or not they keep it solved.
    all_rotations: Vec<Turn>,
    /// The moves that generate each subgroup that it may be solved through, the largest first.
    stages: Vec<Vec<Turn>>,
    /// Each goal's name and text.
    named_goals: Vec<(String, String)>,
    bandages: Bandages,
    /// For some named moves, points that they turn in place. A block that holds one must turn with it.
    pivots: Vec<(u32, usize)>,
    /// Moves that may not stand side by side in a solution.
    forbidden_pairs: Vec<[Turn; 2]>,
}

/// All that defines a puzzle.
#[derive(Clone, Default)]
struct Rules {
    /// An expression that makes this puzzle.
    title: String,
    body: Arc<Body>,
    /// Those that it was defined with, and then any sequences that were made generators.
    named_moves: Arc<NamedMoves>,
    generators: Arc<[Turn]>,
    /// The generators that solutions use.
    solving: Arc<[Turn]>,
    /// Whether the other named moves may only scramble it.
    is_restricted: bool,
    /// The solving moves that stand in for a turn of a middle layer.
    stand_ins: Option<Arc<StandIns>>,
    /// A word for each element but the identity that may come first and last at no cost, the shortest first.
    free: Arc<[Vec<Turn>]>,
    rotations: Vec<Dense>,
    /// The solved colouring, which scrambles start from. It is the goal too unless another was chosen.
    home: Arc<[u32]>,
    goal: Arc<[u32]>,
    /// If not empty, these are all the goals, and the rotations make no more.
    listed_goals: Arc<[Vec<u32>]>,
    colour_names: Arc<[String]>,
    /// The further colours that masks use.
    wildcards: Wildcards,
    /// Whether a state may be written in any colour scheme, since real cubes differ in that.
    any_scheme: bool,
    metric: Metric,
    /// How a state that is written as a flat list of points is read.
    lists: ListReading,
}

impl Rules {
    /// The rules of a puzzle that is solved with all its generators, in one orientation.
    fn new(
        title: String,
        body: Body,
        named_moves: NamedMoves,
        home: Vec<u32>,
        colour_names: Vec<String>,
    ) -> Rules {
        let (generators, home) = (Arc::clone(&body.all_generators), Arc::from(home));
        Rules {
            title,
            body: Arc::new(body),
            named_moves: Arc::new(named_moves),
            solving: Arc::clone(&generators),
            generators,
            goal: Arc::clone(&home),
            home,
            wildcards: Wildcards::after(colour_names.len()),
            colour_names: colour_names.into(),
            ..Rules::default()
        }
    }
}

/// How a state is laid out.
#[derive(Default)]
enum Layout {
    #[default]
    None,
    Net(Net<usize>),
    Board(Board),
    /// A sliding puzzle. Its points are the cells, its colours the tiles, and its moves are no permutations.
    Tray(Tray),
}

/// Lines of a picture, each a list of faces, each the points of that face on that line. An empty list is a gap
/// as wide as a face, and nothing is a gap as wide as a point.
pub(crate) type Net<P> = Vec<Vec<Vec<Option<P>>>>;

impl Puzzle {
    fn new(rules: Rules) -> Puzzle {
        let (goals, group, solver, exact, sliced, aimed) = Default::default();
        Puzzle(Arc::new(Inner { rules, goals, group, solver, exact, sliced, aimed }))
    }

    fn named_moves(&self) -> &NamedMoves {
        &self.0.rules.named_moves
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
        self.named_moves().perm(turn).to_dense(self.body().degree, turn.power.into())
    }

    fn all_dense(&self, turns: &[Turn], control: &Control) -> Result<Vec<Dense>> {
        if self.tray().is_some() {
            self.needs_group()?;
        }
        control
            .reserve(turns.len().saturating_mul(Dense::bytes_at(self.body().degree)), "the puzzle's group")?;
        Ok(turns.iter().map(|&turn| self.dense(turn)).collect())
    }

    /// A colouring in every orientation that the rotations reach, itself first.
    fn orientations(&self, colours: &[u32]) -> Vec<Vec<u32>> {
        let (mut all, mut seen, mut next) = (vec![colours.to_vec()], rustc_hash::FxHashSet::default(), 0);
        while next < all.len() && !self.rules().rotations.is_empty() {
            seen.insert(all[next].clone());
            let turned: Vec<_> =
                self.rules().rotations.iter().map(|rotation| rotation.carry(&all[next])).collect();
            all.extend(turned.into_iter().filter(|turned| seen.insert(turned.clone())));
            next += 1;
        }
        all
    }

    fn goals(&self) -> &[Vec<u32>] {
        match &*self.rules().listed_goals {
            [] => self.0.goals.get_or_init(|| self.orientations(&self.rules().goal)),
            listed => listed,
        }
    }

    /// Refuses a puzzle whose moves are not always possible.
    pub(crate) fn needs_group(&self) -> Result<()> {
        let kind = match self.tray() {
            Some(_) => "a sliding puzzle",
            None if self.is_bandaged() => "bandaged",
            None => return Ok(()),
        };
        Err(Error::input(format!(
            "{self} is {kind}: its moves are not always possible, so they form no group"
        ))
        .with_help("it can still be solved, checked and scrambled, and its distances can be counted"))
    }

    /// The group that its generators generate. [`restrict`](Puzzle::restrict) has an example.
    ///
    /// # Errors
    /// When the puzzle is sliding or bandaged, or `control` stops the work.
    pub fn group(&self, control: &Control) -> Result<Group> {
        self.needs_group()?;
        let build = || {
            let (degree, generators) =
                (self.body().degree, self.all_dense(&self.rules().generators, control)?);
            let dense = match solve::linear::binary::group_order(self, control)? {
                Some(order) => DenseGroup::of_order(degree, generators, order),
                None => DenseGroup::new(degree, generators),
            };
            Ok(Group::on(self.domain().clone(), dense))
        };
        cached(&self.0.group, build).cloned()
    }

    pub(crate) fn read_moves(&self, text: &str, notes: &mut Vec<Note>) -> Result<Vec<Turn>> {
        match self.tray() {
            Some(_) => definition::sliding::read_moves(self.named_moves(), text, notes),
            None => self.named_moves().read(text, notes),
        }
    }

    pub(crate) fn spell(&self, word: &[Turn]) -> String {
        self.named_moves().spell(word)
    }

    /// The word with its moves cancelled and merged, and written as moves of the metric.
    fn simplified(&self, word: Vec<Turn>, metric: Option<Metric>, control: &Control) -> Result<Vec<Turn>> {
        if self.tray().is_some() {
            return Ok(definition::sliding::simplified(&word));
        }
        Ok(self.one_token_a_move(&self.named_moves().simplify(word, control)?, metric))
    }

    fn inverse_word(&self, word: &[Turn]) -> Vec<Turn> {
        match self.tray() {
            Some(_) => word.iter().rev().map(|&turn| definition::sliding::inverse(turn)).collect(),
            None => self.named_moves().power_of(word, -1),
        }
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
