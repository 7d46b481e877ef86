//! The one solver. It looks at the structure of the moves, and takes the method that suits it.

use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use num_bigint::BigUint;
use rand::RngExt;

use super::linear::Linear;
use super::{Obstacle, Outcome, Puzzle, Rules, Solution, SolveOptions, State, diagnosis};
use crate::control::{Control, Random};
use crate::error::{Error, Result};
use crate::group::backtrack::Search;
use crate::group::constraints::CarriesColours;
use crate::group::{DenseGroup, cached};
use crate::perm::{Dense, Perm, Point};
use crate::search::linear::{Bits, QUICK_NULLITY};
use crate::search::{Metric, MoveSet, ShortWords, Space, Start, Turn};

pub(super) struct Solver {
    pub linear: Option<Linear>,
    general: OnceLock<General>,
}

struct General {
    generators: Vec<Dense>,
    group: DenseGroup,
    fixed: Vec<usize>,
    /// The first holds the goal as it is written.
    families: Vec<Family>,
    short_words: [OnceLock<ShortWords>; 3],
}

/// The orientations of the goal that differ only in the names of their colours, and so share their tables.
struct Family {
    colours: Vec<u32>,
    /// For each orientation, the renaming that turns it into `colours`.
    renamings: Vec<Vec<u32>>,
    search: Search,
    symmetries: DenseGroup,
    spaces: [OnceLock<Space>; 3],
}

/// The renaming that numbers colours in order of first use.
fn first_use_renaming(colours: &[u32]) -> Vec<u32> {
    let mut renaming = vec![0; colours.iter().max().map_or(0, |&most| most as usize + 1)];
    colours.iter().unique().zip(0..).for_each(|(&colour, number)| renaming[colour as usize] = number);
    renaming
}

fn renamed(colours: &[u32], renaming: &[u32]) -> Vec<u32> {
    colours.iter().map(|&colour| renaming[colour as usize]).collect()
}

impl General {
    fn new(puzzle: &Puzzle, control: &Control) -> Result<General> {
        let degree = puzzle.body().degree;
        let generators = puzzle.all_dense(&puzzle.rules().solving, control)?;
        let group = DenseGroup::new(degree, generators.clone());
        let mut families: Vec<Family> = Vec::new();
        for goal in puzzle.goals() {
            let renaming = first_use_renaming(goal);
            let colours = renamed(goal, &renaming);
            if let Some(family) = families.iter_mut().find(|family| family.colours == colours) {
                family.renamings.push(renaming);
                continue;
            }
            let mut constraints = [CarriesColours::boxed(&colours, &colours)];
            let mut search = Search::new(&group, &mut constraints, control)?;
            let symmetries = search.subgroup(&mut constraints, control)?;
            families.push(Family {
                colours,
                renamings: vec![renaming],
                search,
                symmetries,
                spaces: Default::default(),
            });
        }
        let support = group.support();
        let fixed = (0..degree).filter(|point| support.binary_search(point).is_err()).collect();
        Ok(General { generators, group, fixed, families, short_words: Default::default() })
    }

    /// An element that takes the family's goal to `colours` under `renaming`, if there is one.
    fn lift(
        &self,
        family: &Family,
        colours: &[u32],
        renaming: &[u32],
        control: &Control,
    ) -> Result<Option<Start>> {
        if self.fixed.iter().any(|&point| renaming[colours[point] as usize] != family.colours[point]) {
            return Ok(None);
        }
        family
            .search
            .find(&mut [CarriesColours::boxed(&family.colours, &renamed(colours, renaming))], control)
    }

    /// For each family that the state can reach, the ways in which it can.
    fn starts(&self, colours: &[u32], control: &Control) -> Result<Vec<(&Family, Vec<Start>)>> {
        let mut found = Vec::new();
        for family in &self.families {
            let lifts = family
                .renamings
                .iter()
                .filter_map(|renaming| self.lift(family, colours, renaming, control).transpose());
            found.push((family, lifts.collect::<Result<Vec<_>>>()?));
        }
        found.retain(|(_, starts)| !starts.is_empty());
        Ok(found)
    }

    fn space_with(
        &self,
        family: &Family,
        goals: Vec<Dense>,
        metric: Metric,
        control: &Control,
    ) -> Result<Space> {
        let moves = MoveSet::new(&self.generators, metric, control)?;
        Space::new(
            self.group.clone(),
            moves,
            family.colours.clone(),
            goals,
            &family.symmetries.order(control)?,
            control,
        )
    }

    fn space<'a>(&self, family: &'a Family, metric: Metric, control: &Control) -> Result<&'a Space> {
        cached(&family.spaces[metric as usize], || {
            self.space_with(family, vec![Dense::identity(self.group.degree())], metric, control)
        })
    }

    fn solve(&self, state: &State, options: &SolveOptions, control: &Control) -> Result<Outcome> {
        let (puzzle, metric) = (&state.puzzle, state.puzzle.metric(options.metric));
        let starts = self.starts(&state.colours, control)?;
        let Some((first_family, first_starts)) = starts.first() else {
            return diagnosis::explain(state, control).map(Outcome::Unsolvable);
        };
        let mut words = Vec::new();
        for (family, starts) in &starts {
            let space = self.space(family, metric, control)?;
            let word = space.solve(starts, options.optimal, control)?;
            words.push(word.map(|word| {
                word.into_iter().map(|index| puzzle.named(space.moves.turns[index], metric)).collect_vec()
            }));
        }
        let is_optimal = words.iter().all(Option::is_some);
        let word = match words.into_iter().flatten().min_by_key(Vec::len) {
            Some(word) => word,
            None => self.short_word(puzzle, &first_starts[0], &first_family.symmetries, metric, control)?,
        };
        Solution::replayed(state, word, is_optimal).map(Outcome::Solved)
    }

    fn short_word(
        &self,
        puzzle: &Puzzle,
        start: &Start,
        symmetries: &DenseGroup,
        metric: Metric,
        control: &Control,
    ) -> Result<Vec<Turn>> {
        // The method needs inverses, which the forward metric then spells out.
        let searched = if metric == Metric::Forward { Metric::QuarterTurn } else { metric };
        let build =
            || ShortWords::new(&self.group, MoveSet::new(&self.generators, searched, control)?, control);
        let words = cached(&self.short_words[searched as usize], build)?;
        let word = words
            .solve(start, symmetries, control)?
            .into_iter()
            .map(|index| puzzle.named(words.moves.turns[index], searched));
        // The time may be up by now, and tidying is quick.
        let word = puzzle.simplify(word.collect(), &Control::new())?;
        Ok(puzzle.one_token_a_move(&word, Some(metric)))
    }
}

impl Puzzle {
    pub(super) fn solver(&self, control: &Control) -> Result<&Solver> {
        cached(&self.0.solver, || {
            let rules = self.rules();
            let has_one_goal = rules.rotations.is_empty() || self.goals().len() == 1;
            let linear =
                if has_one_goal { Linear::new(self, &rules.solving, &rules.goal, control)? } else { None };
            Ok(Solver { linear, general: OnceLock::new() })
        })
    }

    fn general(&self, control: &Control) -> Result<&General> {
        cached(&self.solver(control)?.general, || General::new(self, control))
    }

    /// A power of a solving move, as a power of a named one.
    pub(super) fn named(&self, turn: Turn, metric: Metric) -> Turn {
        let base = self.rules().solving[turn.index as usize];
        match metric {
            Metric::Forward => base,
            _ => self.body().vocabulary.reduced(base.index, i64::from(base.power) * i64::from(turn.power)),
        }
    }

    pub(super) fn metric(&self, chosen: Option<Metric>) -> Metric {
        chosen.unwrap_or(self.rules().metric)
    }

    /// How many states lie 0, 1, 2, ... moves from solved, in `metric` or else the puzzle's own. States that
    /// differ only as a rotation would rename their colours count once.
    ///
    /// # Errors
    /// When the states are too many for the memory limit, or `control` stops the work.
    pub fn distances(&self, metric: Option<Metric>, control: &Control) -> Result<Vec<BigUint>> {
        const MOST_TABULATED_RANK: usize = 48;
        if let Some(Linear { system, .. }) = &self.solver(control)?.linear {
            let rank = system.rank();
            if system.nullity() == 0 && rank.pow(2) < control.spare_memory() / 16 {
                // Independent moves make a different state from every set of them.
                let binomials = (0..rank).scan(BigUint::from(1u8), |count, size| {
                    *count = &*count * (rank - size) / (size + 1);
                    Some(count.clone())
                });
                return Ok(std::iter::once(1u8.into()).chain(binomials).collect());
            }
            if rank > MOST_TABULATED_RANK {
                return Err(control.out_of_memory(&format!("a table of 2^{rank} states")));
            }
        }
        let general = self.general(control)?;
        let family = &general.families[0];
        let lifts = self
            .goals()
            .iter()
            .filter_map(|goal| general.lift(family, goal, &family.renamings[0], control).transpose());
        let space =
            general.space_with(family, lifts.collect::<Result<_>>()?, self.metric(metric), control)?;
        let repeats = if general.families.len() == 1 { space.goal_count() as u64 } else { 1 };
        Ok(space.distances(control)?.into_iter().map(|count| (count / repeats).into()).collect())
    }

    /// A shortest word in the solving moves whose product is `perm`; failing that, one in all the generators.
    pub(crate) fn word_for(
        &self,
        perm: &Perm,
        options: &SolveOptions,
        control: &Control,
    ) -> Result<Option<Solution>> {
        let Some(dense) = self.domain().dense(perm) else { return Ok(None) };
        let rules = self.rules();
        for (exact, solving) in self.0.exact.iter().zip([&rules.solving, &rules.generators]) {
            let exact = exact.get_or_init(|| {
                let goal = (0..rules.body.degree as u32).collect();
                let colour_names = self.domain().points().iter().map(ToString::to_string).collect();
                Puzzle::new(Rules {
                    goal,
                    colour_names,
                    solving: Arc::clone(solving),
                    rotations: Vec::new(),
                    any_scheme: false,
                    ..rules.clone()
                })
            });
            if let Outcome::Solved(solution) =
                exact.state_of(dense.inverse().carry(&exact.rules().goal)).solve(options, control)?
            {
                return Ok(Some(solution));
            }
        }
        Ok(None)
    }

    /// A shortest word that takes each of `points` to its place in `images`.
    pub(crate) fn word_taking(
        &self,
        points: &[Point],
        images: &[Point],
        options: &SolveOptions,
        control: &Control,
    ) -> Result<Option<Solution>> {
        if points.len() != images.len() {
            return Err(Error::input(format!(
                "there are {} points, but {} images",
                points.len(),
                images.len()
            )));
        }
        let marked = |points: &[Point]| {
            let mut colours = vec![0; self.body().degree];
            for (&point, colour) in points.iter().zip(1..) {
                colours[self
                    .domain()
                    .index(point)
                    .ok_or_else(|| Error::input(format!("the puzzle has no point {point}")))?] = colour;
            }
            Ok::<_, Error>(colours)
        };
        let (start, goal) = (marked(points)?, marked(images)?);
        if start.iter().counts() != goal.iter().counts() {
            return Ok(None);
        }
        let colour_names = (0..=points.len()).map(|colour| colour.to_string()).collect();
        let rules = Rules {
            goal: goal.into(),
            colour_names,
            rotations: Vec::new(),
            any_scheme: false,
            ..self.rules().clone()
        };
        Ok(Puzzle::new(rules).state_of(start).solve(options, control)?.solution())
    }

    /// Moves that reach each state with the same probability.
    pub(crate) fn random_state_word(
        &self,
        metric: Option<Metric>,
        random: &mut Random,
        control: &Control,
    ) -> Result<Vec<Turn>> {
        if self.solver(control)?.linear.is_some() {
            return Ok(self.word_of(&Bits::from_fn(self.rules().solving.len(), |_| random.random())));
        }
        let element = self.general(control)?.group.random_element(random, control)?;
        let state = self.state_of(element.carry(&self.rules().goal));
        let Outcome::Solved(solution) = state.solve(&SolveOptions::new().with_metric(metric), control)?
        else {
            unreachable!("the moves can undo what they have done");
        };
        Ok(self.one_token_a_move(&self.inverse_word(&solution.word), metric))
    }

    /// The word with each power written out as the moves of the metric.
    pub(crate) fn one_token_a_move(&self, word: &[Turn], metric: Option<Metric>) -> Vec<Turn> {
        let tokens = |&turn: &Turn| match (self.metric(metric), Turn { power: 1, ..turn }) {
            (Metric::HalfTurn, _) => vec![turn],
            _ if turn.power == 1 || self.rules().solving.contains(&turn) => vec![turn],
            (Metric::Forward, unit) if let Ok(order) = i32::try_from(self.dense(unit).order()) => {
                vec![unit; turn.power.rem_euclid(order) as usize]
            }
            _ => vec![Turn { power: turn.power.signum(), ..turn }; turn.power.unsigned_abs() as usize],
        };
        word.iter().flat_map(tokens).collect()
    }

    /// `length` random moves, none of which merges with the one before it.
    pub(crate) fn random_word(
        &self,
        length: usize,
        metric: Option<Metric>,
        random: &mut Random,
        control: &Control,
    ) -> Result<Vec<Turn>> {
        control.reserve(length.saturating_mul(32), "a scramble so long")?;
        let (solving, metric) = (&self.rules().solving, self.metric(metric));
        let mut last = None;
        let mut next = || {
            let index = match last {
                Some(last) if solving.len() > 1 => {
                    (last + random.random_range(1..solving.len())) % solving.len()
                }
                _ => random.random_range(0..solving.len()),
            };
            last = Some(index);
            let power = |random: &mut Random| match metric {
                Metric::HalfTurn => random.random_range(1..i32::MAX),
                _ => [1, -1][random.random_range(0..2)],
            };
            let mut turns = (0..64).map(|_| self.named(Turn::new(index, power(random)), metric));
            turns.find(|turn| turn.power != 0).unwrap_or(solving[index])
        };
        Ok((0..length).map(|_| next()).collect())
    }

    /// Endless scrambles from the seed of `control`: of `length` random moves each, or else to uniformly
    /// random states.
    pub fn scrambles(
        &self,
        length: Option<usize>,
        metric: Option<Metric>,
        control: &Control,
    ) -> impl Iterator<Item = Result<String>> {
        let mut random = control.random();
        std::iter::repeat_with(move || {
            control.check()?;
            let word = match length {
                Some(length) => self.random_word(length, metric, &mut random, control)?,
                None => self.random_state_word(metric, &mut random, control)?,
            };
            Ok(self.spell(&word))
        })
    }
}

impl State {
    /// Solves the state, or proves that it cannot be solved.
    ///
    /// # Errors
    /// When `control` stops the work, or the search outgrows the memory limit.
    pub fn solve(&self, options: &SolveOptions, control: &Control) -> Result<Outcome> {
        /// Few states and many ways to reach each suit a search better than a walk through the kernel.
        const SEARCHABLE_RANK: usize = 20;
        let puzzle = &self.puzzle;
        match &puzzle.solver(control)?.linear {
            Some(linear)
                if linear.system.nullity() <= QUICK_NULLITY || linear.system.rank() > SEARCHABLE_RANK =>
            {
                linear.solve(self, options, control)
            }
            _ => puzzle.general(control)?.solve(self, options, control),
        }
    }

    /// Gives `visit` each word of exactly `length` moves that solves the state, until it breaks.
    pub(super) fn each_of_length(
        &self,
        length: usize,
        options: &SolveOptions,
        control: &Control,
        visit: &mut dyn FnMut(Vec<Turn>) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let (general, metric) = (self.puzzle.general(control)?, self.puzzle.metric(options.metric));
        for (family, starts) in general.starts(&self.colours, control)? {
            let space = general.space(family, metric, control)?;
            let mut visit = |word: &[usize]| {
                visit(word.iter().map(|&index| self.puzzle.named(space.moves.turns[index], metric)).collect())
            };
            for start in &starts {
                if space.each_of_length(start, length, control, &mut visit)?.is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Decides, without searching for moves, whether the state can be solved; if not, it gives the reason.
    ///
    /// # Errors
    /// When `control` stops the work.
    pub fn obstacle(&self, control: &Control) -> Result<Option<Obstacle>> {
        match &self.puzzle.solver(control)?.linear {
            Some(linear) => Ok(linear.any_solution(self, control)?.err()),
            None if self.puzzle.general(control)?.starts(&self.colours, control)?.is_empty() => {
                diagnosis::explain(self, control).map(Some)
            }
            None => Ok(None),
        }
    }
}
