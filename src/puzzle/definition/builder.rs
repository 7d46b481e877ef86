//! Making a puzzle from permutations. Puzzle files, imports and the Rust API all take this path.

use std::sync::Arc;

use itertools::{Itertools, chain};
use rustc_hash::FxHashMap;

use crate::control::Control;
use crate::error::{Error, Result};
use crate::group::DenseGroup;
use crate::perm::{Dense, Domain, Perm, Point};
use crate::puzzle::import::Imported;
use crate::puzzle::states::colour_list;
use crate::puzzle::states::cubies::Cubies;
use crate::puzzle::{Artwork, Body, Layout, NamedMoves, Net, Outline, Puzzle, Rules};
use crate::search::{Bandages, Metric, Turn};
use crate::symbol::{Symbol, quoted};

/// Each orientation is a goal of its own, so their number is bounded.
const MOST_ORIENTATIONS: u32 = 10_000;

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

    /// Makes the puzzle, which will print as `title`.
    pub(crate) fn build_titled(self, title: String, control: &Control) -> Result<Puzzle> {
        if self.generators.is_empty() {
            return Err(Error::input("the puzzle has no generators")
                .with_help("a puzzle file needs facts like `generator(s, (1 2 3)).`"));
        }
        let moves = || self.generators.iter().chain(&self.aliases).chain(&self.rotations);
        check_names(moves().map(|(name, _)| name.as_str()))?;
        let coloured = self.colours.iter().map(|(point, _)| point);
        let domain: Domain = moves().flat_map(|(_, perm)| perm.support()).chain(coloured).copied().collect();
        let indices = |points: &[Point]| -> Result<Vec<usize>> {
            let stranger = |point: Point| {
                Error::input(format!("{point} is not a point of this puzzle: nothing moves or colours it"))
            };
            points.iter().map(|&point| domain.index(point).ok_or_else(|| stranger(point))).collect()
        };
        let mut named_moves = NamedMoves::default();
        for (name, perm) in moves() {
            named_moves
                .push(name, perm.cycles().iter().map(|cycle| indices(cycle)).collect::<Result<Vec<_>>>()?);
        }
        let rotations = domain.all_dense(self.rotations.iter().map(|(_, perm)| perm));
        check_orientations(domain.len(), &rotations, control)?;
        let index = |point: Point| Ok(indices(&[point])?[0]);
        let layout = match &self.net {
            Some(net) => {
                let face = |face: &Vec<Option<Point>>| {
                    face.iter().map(|point| point.map(index).transpose()).collect()
                };
                let net: Net<usize> =
                    net.iter().map(|row| row.iter().map(face).collect()).collect::<Result<_>>()?;
                if !net.iter().flatten().flatten().flatten().copied().sorted().eq(0..domain.len()) {
                    return Err(Error::input("the net must show every point of the puzzle exactly once"));
                }
                Layout::Net(net)
            }
            None => Layout::None,
        };
        let pieces = self.pieces.iter().map(|(name, points)| Ok((name.clone(), indices(points)?)));
        let cubies = Cubies::new(pieces.collect::<Result<_>>()?, self.twist_names.clone(), &domain)?;
        let (goal, colour_names) = colouring(&domain, &self.colours)?;
        let generators: Arc<[Turn]> = (0..self.generators.len()).map(|index| Turn::new(index, 1)).collect();
        let solving = match &self.solving_moves {
            Some(text) => named_moves.read(text, &mut Vec::new())?.into(),
            None => Arc::clone(&generators),
        };
        let outlines = self.outlines.iter().map(|(point, outline)| Ok((index(*point)?, outline.clone())));
        let artwork =
            Artwork::new(outlines.collect::<Result<_>>()?, &self.paints, domain.len(), &colour_names)?;
        let bandages = self.bandages(&colour_names, index)?;
        let Imported { sets, rotations: spare_rotations, pivots, forbidden_pairs } = self.imported;
        let rotation_names = self.rotations.iter().map(|(name, _)| name).chain(&spare_rotations);
        let pair = |names: &[String; 2]| {
            let turns = named_moves.power_of(&named_moves.read(&names.join(" "), &mut Vec::new())?, 1);
            <[Turn; 2]>::try_from(turns)
                .map_err(|_| Error::input(format!("`{}` is not a pair of moves", names.join(" "))))
        };
        let mut forbidden_pairs: Vec<_> = forbidden_pairs.iter().map(pair).collect::<Result<_>>()?;
        // Powers of one move never stand together anyway.
        forbidden_pairs.retain(|[first, second]| first.index != second.index);
        let body = Body {
            degree: domain.len(),
            layout,
            artwork,
            cubies,
            sets,
            all_generators: generators,
            all_rotations: rotation_names.filter_map(|name| named_moves.turn(name)).collect(),
            stages: read_stages(&self.stages, &named_moves, &solving, domain.len(), control)?,
            named_goals: self.named_goals,
            bandages,
            pivots: pivots
                .iter()
                .filter_map(|(name, point)| Some((named_moves.turn(name)?.index, *point)))
                .collect(),
            forbidden_pairs,
            domain: domain.into(),
            ..Body::default()
        };
        let (any_scheme, metric) = (self.any_scheme, self.metric);
        let rules = Rules::new(title, body, named_moves, goal, colour_names);
        let puzzle = Puzzle::new(Rules { solving, rotations, any_scheme, metric, ..rules });
        match puzzle.illegality(&puzzle.rules().home) {
            Some(cause) => Err(Error::input(format!("the solved state is illegal: {cause}"))),
            None => Ok(puzzle),
        }
    }

    fn bandages(&self, colour_names: &[String], index: impl Fn(Point) -> Result<usize>) -> Result<Bandages> {
        if self.blocks.len() > Bandages::MOST_BLOCKS {
            return Err(Error::limit(format!("a puzzle may have at most {} blocks", Bandages::MOST_BLOCKS)));
        }
        let number = |name: &String| {
            let stranger =
                || Error::input(format!("a bandage names `{name}`, which is not a colour of this puzzle"));
            colour_names
                .iter()
                .position(|known| known == name)
                .map(|colour| colour as u32)
                .ok_or_else(stranger)
        };
        let pairs = self.illegal.iter().map(|(point, name)| Ok((index(*point)?, number(name)?)));
        Ok(Bandages {
            illegal: pairs
                .collect::<Result<Vec<_>>>()?
                .into_iter()
                .into_group_map()
                .into_iter()
                .sorted()
                .collect(),
            blocks: self
                .blocks
                .iter()
                .map(|block| block.iter().map(number).collect())
                .collect::<Result<_>>()?,
        })
    }
}

pub(super) fn check_orientations(degree: usize, rotations: &[Dense], control: &Control) -> Result<()> {
    match DenseGroup::new(degree, rotations.to_vec()).order(control)? > MOST_ORIENTATIONS.into() {
        true => Err(Error::limit(format!("the rotations give more than {MOST_ORIENTATIONS} orientations"))),
        false => Ok(()),
    }
}

/// The moves of each stage. They must be powers of solving moves, and lie in the group of the stage before.
fn read_stages(
    texts: &[String],
    named_moves: &NamedMoves,
    solving: &[Turn],
    degree: usize,
    control: &Control,
) -> Result<Vec<Vec<Turn>>> {
    let perms = |turns: &[Turn]| {
        turns.iter().map(|&turn| named_moves.perm(turn).to_dense(degree, turn.power.into())).collect_vec()
    };
    let mut stages: Vec<Vec<Turn>> = Vec::new();
    for text in texts {
        let turns = named_moves.read(text, &mut Vec::new())?;
        let refusal = |cause: String| Err(Error::input(format!("the stage \"{text}\" {cause}")));
        if let Some(&turn) = turns.iter().find(|turn| {
            !solving.iter().any(|own| own.index == turn.index && turn.power % own.power.max(1) == 0)
        }) {
            return refusal(format!(
                "has the move {}, which solutions do not use",
                named_moves.spell(&[turn])
            ));
        }
        if let Some(above) = stages.last()
            && !DenseGroup::new(degree, perms(above)).contains_all(perms(&turns), control)?
        {
            return refusal(format!(
                "does not lie in the group of the one before, \"{}\"",
                named_moves.spell(above)
            ));
        }
        stages.push(turns);
    }
    Ok(stages)
}

fn check_names<'a>(mut names: impl Iterator<Item = &'a str> + Clone) -> Result<()> {
    if let Some(name) = names.clone().duplicates().next() {
        return Err(Error::input(format!("two moves are named `{name}`")));
    }
    let is_readable =
        |name: &&str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_-+".contains(c));
    match names.find(|name| !is_readable(name)) {
        Some(name) => {
            Err(Error::input(format!("`{name}` cannot name a move: use letters, digits, `_`, `-` and `+`")))
        }
        None => Ok(()),
    }
}

/// Each point's colour, numbered in order of first use, and the colours' names.
fn colouring(domain: &Domain, given: &[(Point, String)]) -> Result<(Vec<u32>, Vec<String>)> {
    if let Some((_, name)) = given.iter().find(|(_, name)| name.contains(char::is_control)) {
        return Err(Error::input(format!(
            "`{}` cannot name a colour: it holds a control character",
            name.escape_debug()
        )));
    }
    let mut colour_of: FxHashMap<Point, &str> = FxHashMap::default();
    for (point, colour) in given {
        if let Some(other) = colour_of.insert(*point, colour).filter(|other| other != colour) {
            return Err(Error::input(format!("the point {point} has two colours, {other} and {colour}")));
        }
    }
    let (mut numbers, mut names) = (FxHashMap::default(), Vec::new());
    let mut number = |point: &Point| {
        let mut add = |name: String| {
            names.push(name);
            names.len() as u32 - 1
        };
        match colour_of.get(point) {
            Some(&colour) => *numbers.entry(colour).or_insert_with(|| add(colour.to_owned())),
            None => add(point.to_string()),
        }
    };
    let goal = domain.points().iter().map(&mut number).collect();
    match names.iter().duplicates().next() {
        Some(name) => {
            Err(Error::input(format!("`{name}` names both a colour and a point that has no colour")))
        }
        None => Ok((goal, names)),
    }
}
