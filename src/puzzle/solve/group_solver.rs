//! Solving in the puzzle's group, which works for any puzzle.
//!
//! A state is a colouring. A backtrack search first finds a group element that takes the goal to it. If there
//! is none, the state is unsolvable. Otherwise the searches look for a word that takes that element into the
//! goal's stabilizer.

use std::ops::ControlFlow;
use std::sync::OnceLock;

use itertools::Itertools;
use num_bigint::BigUint;

use super::attempt::InGroup;
use super::short_solvers::ShortSolvers;
use crate::control::Control;
use crate::error::Result;
use crate::group::ColouringRefiner;
use crate::group::Search;
use crate::group::{DenseGroup, cached};
use crate::perm::Dense;
use crate::puzzle::{Puzzle, SolveOptions, State};
use crate::search::{DistanceDistribution, Metric, Minkwitz, MoveSet, MultiphaseSolver, OptimalSolver, Turn};

pub(super) struct GroupSolver {
    pub generators: Vec<Dense>,
    pub group: DenseGroup,
    /// The points that no solving move moves.
    fixed: Vec<usize>,
    /// The first class holds the goal in its own orientation.
    classes: Vec<GoalClass>,
    pub multiphase: OnceLock<Option<MultiphaseSolver>>,
    /// One for each metric.
    pub minkwitz: [OnceLock<Minkwitz>; 3],
}

/// A state, as an element that takes a class's goal to it.
pub(super) type Start = Dense;

/// Orientations of the goal that differ only in the names of their colours. They have one stabilizer, and so
/// share their tables.
pub(super) struct GoalClass {
    pub colours: Vec<u32>,
    /// For each orientation, the renaming that turns it into `colours`.
    renamings: Vec<Vec<u32>>,
    search: Search,
    pub stabilizer: DenseGroup,
    /// One for each metric.
    optimal_solvers: [OnceLock<OptimalSolver>; 3],
    pub short_solvers: ShortSolvers,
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

impl GroupSolver {
    pub fn new(puzzle: &Puzzle, control: &Control) -> Result<GroupSolver> {
        let degree = puzzle.body().degree;
        let generators = puzzle.all_dense(&puzzle.rules().solving, control)?;
        let group = DenseGroup::new(degree, generators.clone());
        let mut classes: Vec<GoalClass> = Vec::new();
        for goal in puzzle.goals() {
            let renaming = first_use_renaming(goal);
            let colours = renamed(goal, &renaming);
            if let Some(class) = classes.iter_mut().find(|class| class.colours == colours) {
                class.renamings.push(renaming);
                continue;
            }
            let mut constraints = [ColouringRefiner::boxed(&colours, &colours)];
            let mut search = Search::new(&group, &mut constraints, control)?;
            let stabilizer = search.subgroup(&mut constraints, control)?;
            classes.push(GoalClass {
                colours,
                renamings: vec![renaming],
                search,
                stabilizer,
                optimal_solvers: Default::default(),
                short_solvers: ShortSolvers::default(),
            });
        }
        let support = group.support();
        let fixed = (0..degree).filter(|point| support.binary_search(point).is_err()).collect();
        Ok(GroupSolver {
            generators,
            group,
            fixed,
            classes,
            multiphase: OnceLock::new(),
            minkwitz: Default::default(),
        })
    }

    /// An element that takes the class's goal to `colours` under `renaming`, if there is one.
    fn lift(
        &self,
        class: &GoalClass,
        colours: &[u32],
        renaming: &[u32],
        control: &Control,
    ) -> Result<Option<Start>> {
        if self.fixed.iter().any(|&point| renaming[colours[point] as usize] != class.colours[point]) {
            return Ok(None);
        }
        class
            .search
            .find(&mut [ColouringRefiner::boxed(&class.colours, &renamed(colours, renaming))], control)
    }

    /// Each class of goals that the state can reach, with a start for each orientation in it that it can
    /// reach.
    fn starts(&self, colours: &[u32], control: &Control) -> Result<Vec<(&GoalClass, Vec<Start>)>> {
        let mut found = Vec::new();
        for class in &self.classes {
            let lifts = class
                .renamings
                .iter()
                .filter_map(|renaming| self.lift(class, colours, renaming, control).transpose());
            found.push((class, lifts.collect::<Result<Vec<_>>>()?));
        }
        found.retain(|(_, starts)| !starts.is_empty());
        Ok(found)
    }

    pub fn optimal_solver<'a>(
        &self,
        class: &'a GoalClass,
        metric: Metric,
        control: &Control,
    ) -> Result<&'a OptimalSolver> {
        cached(&class.optimal_solvers[metric as usize], || self.new_optimal_solver(class, metric, control))
    }

    /// One that shares no tables with any other.
    pub fn new_optimal_solver(
        &self,
        class: &GoalClass,
        metric: Metric,
        control: &Control,
    ) -> Result<OptimalSolver> {
        let moves = MoveSet::new(&self.generators, metric, control)?;
        OptimalSolver::new(self.group.clone(), moves, &class.stabilizer, control)
    }

    /// The state as elements of the group, unless it cannot be solved.
    pub fn locate(&self, state: &State, control: &Control) -> Result<Option<InGroup<'_>>> {
        let starts = self.starts(&state.colours, control)?;
        Ok((!starts.is_empty()).then_some(InGroup { solver: self, starts }))
    }

    /// The distance distribution from every orientation of the goal that the moves reach. The number is how
    /// many times it counts each state, once under each renaming of the colours.
    fn distribution(
        &self,
        puzzle: &Puzzle,
        metric: Metric,
        control: &Control,
    ) -> Result<(DistanceDistribution, u64)> {
        let class = &self.classes[0];
        let lifts = puzzle
            .goals()
            .iter()
            .filter_map(|goal| self.lift(class, goal, &class.renamings[0], control).transpose());
        let goals: Vec<Start> = lifts.collect::<Result<_>>()?;
        let repeats = if self.classes.len() == 1 { goals.len() as u64 } else { 1 };
        let moves = MoveSet::new(&self.generators, metric, control)?;
        Ok((
            DistanceDistribution::new(self.group.clone(), moves, &class.stabilizer, goals, control)?,
            repeats,
        ))
    }

    pub fn distances(&self, puzzle: &Puzzle, metric: Metric, control: &Control) -> Result<Vec<BigUint>> {
        let (distribution, repeats) = self.distribution(puzzle, metric, control)?;
        Ok(distribution.sizes(control)?.into_iter().map(|count| (count / repeats).into()).collect())
    }

    pub fn each_deepest(
        &self,
        puzzle: &Puzzle,
        metric: Metric,
        control: &Control,
        visit: &mut dyn FnMut(State) -> ControlFlow<()>,
    ) -> Result<()> {
        let (distribution, repeats) = self.distribution(puzzle, metric, control)?;
        let mut shown = rustc_hash::FxHashSet::default();
        distribution.each_antipode(control, &mut |origins| {
            let colours = origins.iter().map(|&origin| puzzle.rules().goal[origin]).collect_vec();
            let least = || self.classes[0].renamings.iter().map(|renaming| renamed(&colours, renaming)).min();
            let is_new = repeats == 1 || shown.insert(least());
            if is_new { visit(puzzle.state_of(colours)) } else { ControlFlow::Continue(()) }
        })
    }

    /// Gives `visit` each word of exactly `length` moves that solves the state, until it breaks. `is_least`
    /// promises that no solution is shorter, which makes it much quicker.
    pub fn each_of_length(
        &self,
        state: &State,
        (length, is_least): (usize, bool),
        options: &SolveOptions,
        control: &Control,
        visit: &mut dyn FnMut(Vec<Turn>) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let metric = state.puzzle.metric(options.metric);
        let each = if is_least { OptimalSolver::each_shortest } else { OptimalSolver::each_of_length };
        for (class, starts) in self.starts(&state.colours, control)? {
            let optimal_solver = self.optimal_solver(class, metric, control)?;
            let mut visit =
                |word: &[usize]| visit(state.puzzle.named_word(optimal_solver.moves(), word, metric));
            for start in &starts {
                if each(optimal_solver, start, length, control, &mut visit)?.is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}
