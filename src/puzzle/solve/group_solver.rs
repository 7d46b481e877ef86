//! Solving in the puzzle's group, which works for any puzzle.
//!
//! A state is a colouring. A backtrack search first finds a group element that takes the goal to it. If there
//! is none, the state is unsolvable. Otherwise the searches look for a word that takes that element into the
//! goal's stabilizer.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;

use super::attempt::InGroup;
use super::short_solvers::ShortSolvers;
use crate::control::Control;
use crate::error::Result;
use crate::group::{ColouringRefiner, DenseGroup, Search, cached};
use crate::perm::Dense;
use crate::puzzle::{Puzzle, Slots, State};
use crate::search::{DistanceDistribution, Metric, Minkwitz, MoveSet, MultiphaseSolver, OptimalSolver};

pub(in crate::puzzle) struct GroupSolver {
    pub generators: Vec<Dense>,
    pub group: DenseGroup,
    /// The points that no solving move moves.
    fixed: Vec<usize>,
    /// The pieces, if the goal is a mask.
    slots: Option<Slots>,
    /// The first holds the goal in its own orientation.
    targets: Vec<Target>,
    pub multiphase: OnceLock<Option<MultiphaseSolver>>,
    /// One for each metric.
    pub minkwitz: [OnceLock<Minkwitz>; 3],
}

/// A state, as an element that takes a goal to it.
pub(in crate::puzzle) type Start = Dense;

/// Goals that differ only in the names of their colours.
struct Target {
    colours: Vec<u32>,
    /// Each goal, with the renaming that turns it into `colours`.
    goals: Vec<(Vec<u32>, Vec<u32>)>,
    /// Left until a state may reach it, since most orientations of a mask never can be.
    prepared: OnceLock<(Search, Arc<GoalClass>)>,
}

/// Goals with one stabilizer. A word solves a start just when it takes it into that, so they share their tables.
pub(in crate::puzzle) struct GoalClass {
    /// Those of one of the goals.
    pub colours: Vec<u32>,
    pub stabilizer: DenseGroup,
    /// One for each metric, without slack and with it.
    optimal_solvers: [[OnceLock<OptimalSolver>; 3]; 2],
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
        let mut targets: Vec<Target> = Vec::new();
        for goal in puzzle.finishes() {
            let renaming = first_use_renaming(&goal);
            let colours = renamed(&goal, &renaming);
            match targets.iter_mut().find(|target| target.colours == colours) {
                Some(target) => target.goals.push((goal, renaming)),
                None => {
                    targets.push(Target { colours, goals: vec![(goal, renaming)], prepared: OnceLock::new() })
                }
            }
        }
        let support = group.support();
        Ok(GroupSolver {
            fixed: (0..degree).filter(|point| support.binary_search(point).is_err()).collect(),
            slots: puzzle.is_masked().then(|| Slots::new(&generators, degree, control)).transpose()?,
            generators,
            group,
            targets,
            multiphase: OnceLock::new(),
            minkwitz: Default::default(),
        })
    }

    fn prepared(&self, target: usize, control: &Control) -> Result<&(Search, Arc<GoalClass>)> {
        let Target { colours, prepared, .. } = &self.targets[target];
        cached(prepared, || {
            let mut constraints = [ColouringRefiner::boxed(colours, colours)];
            let mut search = Search::new(&self.group, &mut constraints, control)?;
            let stabilizer = search.subgroup(&mut constraints, control)?;
            if target > 0 {
                let (_, first) = self.prepared(0, control)?;
                if first.stabilizer.order(control)? == stabilizer.order(control)?
                    && first.stabilizer.contains_all(stabilizer.generators().iter().cloned(), control)?
                {
                    return Ok((search, Arc::clone(first)));
                }
            }
            let (optimal_solvers, short_solvers) = Default::default();
            Ok((
                search,
                Arc::new(GoalClass { colours: colours.clone(), stabilizer, optimal_solvers, short_solvers }),
            ))
        })
    }

    /// An element that takes a target's goal to `colours` under `renaming`, if there is one.
    fn lift(
        &self,
        target: usize,
        colours: &[u32],
        renaming: &[u32],
        control: &Control,
    ) -> Result<Option<Start>> {
        let own = &self.targets[target].colours;
        if self.fixed.iter().any(|&point| renaming[colours[point] as usize] != own[point]) {
            return Ok(None);
        }
        self.prepared(target, control)?
            .0
            .find(&mut [ColouringRefiner::boxed(own, &renamed(colours, renaming))], control)
    }

    /// The state as elements of the group, unless it cannot be solved. It has a start for each goal, each
    /// sequence of free moves and each view of a mask.
    pub fn locate(&self, state: &State, control: &Control) -> Result<Option<InGroup<'_>>> {
        let (wildcards, mut found) =
            (&state.puzzle.rules().wildcards, Vec::<(&GoalClass, Vec<Start>)>::new());
        let setups = state.after_free_moves().map(|(_, setup)| setup.colours).unique().collect_vec();
        for (at, target) in self.targets.iter().enumerate() {
            for ((goal, renaming), colours) in target.goals.iter().cartesian_product(&setups) {
                let views = match &self.slots {
                    Some(slots) if !slots.fixed_points_fit(colours, goal, wildcards) => continue,
                    Some(slots) => &slots.views(colours, goal, wildcards)?[..],
                    None => std::slice::from_ref(colours),
                };
                for view in views {
                    let Some(start) = self.lift(at, view, renaming, control)? else { continue };
                    let class = &*self.prepared(at, control)?.1;
                    match found.iter_mut().find(|(known, _)| std::ptr::eq(*known, class)) {
                        Some((_, starts)) => starts.push(start),
                        None => found.push((class, vec![start])),
                    }
                }
            }
        }
        Ok((!found.is_empty()).then_some(InGroup { solver: self, starts: found }))
    }

    pub fn optimal_solver<'a>(
        &self,
        class: &'a GoalClass,
        metric: Metric,
        control: &Control,
    ) -> Result<&'a OptimalSolver> {
        self.listing_solver(class, metric, false, control)
    }

    /// The optimal solver, or with slack one that can also list words that are longer than the shortest.
    pub fn listing_solver<'a>(
        &self,
        class: &'a GoalClass,
        metric: Metric,
        has_slack: bool,
        control: &Control,
    ) -> Result<&'a OptimalSolver> {
        cached(&class.optimal_solvers[usize::from(has_slack)][metric as usize], || {
            let solver = self.new_optimal_solver(class, metric, control)?;
            Ok(if has_slack { solver.with_slack() } else { solver })
        })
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

    /// The distance distribution from every orientation of the goal that the moves reach. The number is how
    /// many times it counts each state, once under each renaming of the colours.
    pub fn distribution(
        &self,
        puzzle: &Puzzle,
        metric: Metric,
        control: &Control,
    ) -> Result<(DistanceDistribution, u64)> {
        let (own, renaming) = &self.targets[0].goals[0];
        let has_same_colours =
            |goal: &&Vec<u32>| !puzzle.is_masked() || goal.iter().counts() == own.iter().counts();
        let lifts = puzzle
            .goals()
            .iter()
            .filter(has_same_colours)
            .filter_map(|goal| self.lift(0, goal, renaming, control).transpose());
        let goals: Vec<Start> = lifts.collect::<Result<_>>()?;
        let repeats = if self.targets.len() == 1 { goals.len() as u64 } else { 1 };
        let (moves, (_, class)) =
            (MoveSet::new(&self.generators, metric, control)?, self.prepared(0, control)?);
        Ok((
            DistanceDistribution::new(self.group.clone(), moves, &class.stabilizer, goals, control)?,
            repeats,
        ))
    }

    /// The least of the colourings that the goal's other orientations would rename `colours` to.
    pub fn least_renaming(&self, colours: &[u32]) -> Option<Vec<u32>> {
        let fitting = self.targets[0]
            .goals
            .iter()
            .filter(|(_, renaming)| colours.iter().all(|&colour| (colour as usize) < renaming.len()));
        fitting.map(|(_, renaming)| renamed(colours, renaming)).min()
    }
}
