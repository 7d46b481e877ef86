//! The method for any puzzle: a state is lifted to an element of the group, and that is searched from.

use std::ops::ControlFlow;
use std::sync::OnceLock;

use itertools::Itertools;
use num_bigint::BigUint;

use super::{Outcome, Puzzle, Solution, SolveOptions, State, diagnosis};
use crate::control::Control;
use crate::error::Result;
use crate::group::backtrack::Search;
use crate::group::constraints::CarriesColours;
use crate::group::{DenseGroup, cached};
use crate::perm::Dense;
use crate::search::{Metric, MoveSet, ShortWords, Space, Start, Turn};

pub(super) struct General {
    generators: Vec<Dense>,
    pub group: DenseGroup,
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
    pub fn new(puzzle: &Puzzle, control: &Control) -> Result<General> {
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

    pub fn solve(&self, state: &State, options: &SolveOptions, control: &Control) -> Result<Outcome> {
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
            None => self.short_word(puzzle, &first_starts[0], &first_family.symmetries, options, control)?,
        };
        Solution::replayed(state, word, is_optimal).map(Outcome::Solved)
    }

    fn short_word(
        &self,
        puzzle: &Puzzle,
        start: &Start,
        symmetries: &DenseGroup,
        options: &SolveOptions,
        control: &Control,
    ) -> Result<Vec<Turn>> {
        let metric = puzzle.metric(options.metric);
        // The method needs inverses, which the forward metric then spells out.
        let searched = if metric == Metric::Forward { Metric::QuarterTurn } else { metric };
        let build =
            || ShortWords::new(&self.group, MoveSet::new(&self.generators, searched, control)?, control);
        let words = cached(&self.short_words[searched as usize], build)?;
        let word = words
            .solve(start, symmetries, options.uses_all_time, control)?
            .into_iter()
            .map(|index| puzzle.named(words.moves.turns[index], searched));
        // The time may be up by now, and tidying is quick.
        let word = puzzle.simplify(word.collect(), &Control::new())?;
        Ok(puzzle.one_token_a_move(&word, Some(metric)))
    }

    pub fn can_solve(&self, state: &State, control: &Control) -> Result<bool> {
        Ok(!self.starts(&state.colours, control)?.is_empty())
    }

    pub fn distances(&self, puzzle: &Puzzle, metric: Metric, control: &Control) -> Result<Vec<BigUint>> {
        let family = &self.families[0];
        let lifts = puzzle
            .goals()
            .iter()
            .filter_map(|goal| self.lift(family, goal, &family.renamings[0], control).transpose());
        let space = self.space_with(family, lifts.collect::<Result<_>>()?, metric, control)?;
        let repeats = if self.families.len() == 1 { space.goal_count() as u64 } else { 1 };
        Ok(space.distances(control)?.into_iter().map(|count| (count / repeats).into()).collect())
    }

    /// Gives `visit` each word of exactly `length` moves that solves the state, until it breaks.
    pub fn each_of_length(
        &self,
        state: &State,
        length: usize,
        options: &SolveOptions,
        control: &Control,
        visit: &mut dyn FnMut(Vec<Turn>) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let metric = state.puzzle.metric(options.metric);
        for (family, starts) in self.starts(&state.colours, control)? {
            let space = self.space(family, metric, control)?;
            let mut visit = |word: &[usize]| {
                visit(
                    word.iter().map(|&index| state.puzzle.named(space.moves.turns[index], metric)).collect(),
                )
            };
            for start in &starts {
                if space.each_of_length(start, length, control, &mut visit)?.is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}
