//! Defining a puzzle from permutations. Puzzle files, imports and the Rust API all take this path.

use itertools::{Itertools, chain};

use crate::control::Control;
use crate::error::{Error, Result};
use crate::perm::{Perm, Point};
use crate::puzzle::import::Imported;
use crate::puzzle::states::colour_list;
use crate::puzzle::{Net, Outline, Puzzle};
use crate::search::Metric;
use crate::symbol::{Symbol, quoted};

/// The definition of a [`Puzzle`], from [`Puzzle::builder`]. Only a generator is required.
///
/// The puzzle's points are those that its moves move, and those that have a colour.
///
/// ```
/// use permlog::{Control, Metric, Point, Puzzle, ReadAs};
///
/// // Two rings of four beads that share the beads 3 and 4.
/// let rings = Puzzle::builder()
///     .generator("a", "(1 2 3 4)".parse()?)
///     .generator("b", "(3 4 5 6)".parse()?)
///     .colour("red", [1, 2, 3].map(Point::from))
///     .colour("blue", [4, 5, 6].map(Point::from))
///     .metric(Metric::QuarterTurn)
///     .build(&Control::new())?;
/// assert_eq!(rings.state("a", ReadAs::Scramble)?.to_string(), "blue red red red blue blue");
/// # Ok::<(), permlog::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct PuzzleBuilder {
    pub(crate) generators: Vec<(String, Perm)>,
    pub(crate) aliases: Vec<(String, Perm)>,
    pub(crate) rotations: Vec<(String, Perm)>,
    pub(crate) colours: Vec<(Point, String)>,
    pub(crate) solving_moves: Option<String>,
    pub(crate) stages: Vec<String>,
    pub(crate) metric: Metric,
    pub(crate) named_goals: Vec<(String, String)>,
    pub(crate) illegal: Vec<(Point, String)>,
    pub(crate) blocks: Vec<Vec<String>>,
    pub(crate) net: Option<Net<Point>>,
    pub(crate) outlines: Vec<(Point, Outline)>,
    /// Colours, each with the name of the paint to draw it in.
    pub(crate) paints: Vec<(String, String)>,
    /// Named pieces, each with its points in clockwise order.
    pub(crate) pieces: Vec<(String, Vec<Point>)>,
    pub(crate) twist_names: Vec<String>,
    pub(crate) any_scheme: bool,
    pub(crate) imported: Imported,
}

impl Puzzle {
    /// Starts to define a puzzle from permutations. [`PuzzleBuilder`] has an example.
    pub fn builder() -> PuzzleBuilder {
        PuzzleBuilder::default()
    }
}

impl PuzzleBuilder {
    /// Adds a move, which takes what is at each point to that point's image. Its name may have letters, digits,
    /// `_`, `-` and `+`. Searches try the generators in the order in which they were added.
    pub fn generator(mut self, name: impl Into<String>, perm: Perm) -> PuzzleBuilder {
        self.generators.push((name.into(), perm));
        self
    }

    /// Adds a move that sequences may use, but solutions do not.
    pub fn alias(mut self, name: impl Into<String>, perm: Perm) -> PuzzleBuilder {
        self.aliases.push((name.into(), perm));
        self
    }

    /// Adds a turn of the whole puzzle. A state counts as solved in every orientation that the rotations reach.
    pub fn rotation(mut self, name: impl Into<String>, perm: Perm) -> PuzzleBuilder {
        self.rotations.push((name.into(), perm));
        self
    }

    /// Gives `points` one colour in the solved state, which makes them interchangeable. A point with no colour
    /// differs from every other. The name must be one word, since a state is written as a list of them.
    pub fn colour(mut self, name: &str, points: impl IntoIterator<Item = Point>) -> PuzzleBuilder {
        self.colours.extend(points.into_iter().map(|point| (point, name.to_owned())));
        self
    }

    /// Makes solutions use only these moves, like `"R U F"`, and not all the generators.
    pub fn solving_moves(mut self, moves: impl Into<String>) -> PuzzleBuilder {
        self.solving_moves = Some(moves.into());
        self
    }

    /// Adds a stage for the solver to try: reaching the subgroup that these moves generate, like
    /// `"U D R2 L2 F2 B2"`. Each stage's subgroup must lie in the one before.
    pub fn stage(mut self, moves: impl Into<String>) -> PuzzleBuilder {
        self.stages.push(moves.into());
        self
    }

    /// Names a goal for [`Puzzle::with_goal`]. `state` is read when the goal is first chosen, and may have `?`.
    pub fn named_goal(mut self, name: impl Into<String>, state: impl Into<String>) -> PuzzleBuilder {
        self.named_goals.push((name.into(), state.into()));
        self
    }

    /// Bandages the puzzle: a move is impossible if it would bring `colour` to `point`. Where a point was given no
    /// colour, its name is its colour.
    pub fn illegal_colour(mut self, point: Point, colour: impl Into<String>) -> PuzzleBuilder {
        self.illegal.push((point, colour.into()));
        self
    }

    /// Bandages the puzzle: a move is impossible if it would move some points of these colours, but not all.
    pub fn bandaged_block<T: Into<String>>(mut self, colours: impl IntoIterator<Item = T>) -> PuzzleBuilder {
        self.blocks.push(colours.into_iter().map(Into::into).collect());
        self
    }

    /// Sets the puzzle's own metric, which is otherwise the half-turn metric.
    pub fn metric(mut self, metric: Metric) -> PuzzleBuilder {
        self.metric = metric;
        self
    }

    /// Makes the puzzle.
    ///
    /// # Errors
    /// When there is no generator, a name is repeated or could not be read back, a point has two colours, a
    /// solving move is unknown, a stage does not lie in the one before, the rotations give more than 10,000 orientations, or `control` stops the work.
    pub fn build(self, control: &Control) -> Result<Puzzle> {
        if self.generators.is_empty() {
            return Err(Error::input("the puzzle has no generators"));
        }
        if let Some((_, name)) = self.colours.iter().find(|(_, name)| !colour_list::is_one_word(name)) {
            return Err(Error::input(format!(
                "`{}` cannot name a colour: use one word",
                name.escape_debug()
            )));
        }
        let title = self.title();
        self.build_titled(title, control)
    }

    /// Puzzles are compared by their titles, so this shows all that the methods above can set. With only
    /// generators, it is the language's expression for the puzzle.
    pub(crate) fn title(&self) -> String {
        let atom =
            |name: &str| if Symbol::new(name).is_word() { name.to_owned() } else { quoted(name, '\'') };
        let generators =
            self.generators.iter().map(|(name, perm)| format!("{}: {perm}", atom(name))).join(", ");
        let facts = chain!(
            self.aliases.iter().map(|(name, perm)| format!("alias({}, {perm})", atom(name))),
            self.rotations.iter().map(|(name, perm)| format!("puzzle_rotation({}, {perm})", atom(name))),
            self.colours.iter().map(|(point, name)| format!("colour({point}, {})", atom(name))),
            self.solving_moves.iter().map(|moves| format!("solving_moves({})", quoted(moves, '"'))),
            self.stages.iter().map(|moves| format!("stage({})", quoted(moves, '"'))),
            self.named_goals.iter().map(|(name, state)| format!(
                "named_goal({}, {})",
                atom(name),
                quoted(state, '"')
            )),
            self.illegal.iter().map(|(point, name)| format!("illegal_colour({point}, {})", atom(name))),
            self.blocks
                .iter()
                .map(|block| format!("bandaged_block([{}])", block.iter().map(|name| atom(name)).join(", "))),
            (self.metric != Metric::default()).then(|| format!("metric({})", self.metric.name())),
        );
        format!("puzzle([{generators}]{})", facts.map(|fact| format!(", {fact}")).join(""))
    }
}
