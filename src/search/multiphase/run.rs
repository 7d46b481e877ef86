//! The multiphase search for one state.
//!
//! Each phase collects a pool of candidates, the shortest first, and the next phase deepens them all in step.
//! So the first word that the last phase finds is the best that its pool can give, and no time goes on a long
//! search from one candidate while another has a short way home.

use std::ops::ControlFlow;

use itertools::Itertools;
use smallvec::SmallVec;

use super::phase::{PhaseIteration, Progress};
use super::solver::MultiphaseSolver;
use crate::control::Control;
use crate::error::Result;
use crate::perm::Dense;
use crate::search::depth_first::Flow;
use crate::search::pruning::pattern_database::CoordinateValues;

/// No phase is searched deeper than this.
const LONGEST_PHASE: usize = 40;

/// Building a candidate takes about as long as expanding so many nodes.
const CANDIDATE_NODES: u64 = 8;

pub(super) struct Run<'a> {
    pub solver: &'a MultiphaseSolver,
    pub costs: &'a [usize],
    pub wanted: Option<usize>,
    pub control: &'a Control,
    pub nodes: u64,
    pub best: Option<Vec<usize>>,
}

/// The state or its inverse, in one orientation.
struct View {
    element: Dense,
    is_inverse: bool,
    /// The move of the state that each move of the view stands for.
    turn_back: Dense,
}

/// Where a phase's search starts.
struct Root {
    values: CoordinateValues,
    heuristic: usize,
    /// The moves that it has used already.
    length: usize,
}

/// A solution of the phases so far.
struct Candidate<'a> {
    view: &'a View,
    premoves: &'a [usize],
    word: SmallVec<[usize; 24]>,
    /// What is left to solve.
    element: Dense,
}

/// The candidates that are waiting for one phase.
struct Pool<'a> {
    phase: usize,
    candidates: Vec<Candidate<'a>>,
    roots: Vec<Root>,
    /// The count of nodes when the phase before began to fill it.
    opened: u64,
}

impl<'a> Run<'a> {
    fn is_done(&self) -> bool {
        match (&self.best, self.wanted) {
            (None, _) => self.nodes > self.solver.limits.most_nodes,
            (Some(best), wanted) => {
                self.nodes > self.solver.limits.usual_nodes
                    && wanted.is_none_or(|wanted| self.cost(best) <= wanted)
            }
        }
    }

    fn cost(&self, word: &[usize]) -> usize {
        word.iter().map(|&by| self.costs[by]).sum()
    }

    /// The most moves that a cheaper word than the best is likely to have. Where moves differ in cost, it
    /// could have more.
    fn longest(&self) -> usize {
        self.best.as_ref().map_or(usize::MAX, |best| self.cost(best).saturating_sub(1).min(best.len() + 1))
    }

    /// Tries first phases of each length in turn, for every view of the state and every pre-move.
    pub fn solve(&mut self, start: &Dense) -> Result<()> {
        let MultiphaseSolver { phases, orientations, premoves, moves, .. } = self.solver;
        // A single phase finds a shortest word, which the inverse cannot better.
        let sides = if phases.len() > 1 { &[false, true][..] } else { &[false] };
        let views = sides.iter().cartesian_product(orientations).map(|(&is_inverse, orientation)| View {
            element: if is_inverse { start.inverse() } else { start.clone() }.conjugate(&orientation.points),
            is_inverse,
            turn_back: orientation.moves.inverse(),
        });
        let views = views.collect_vec();
        let starts = premoves.iter().cartesian_product(&views).collect_vec();
        let roots = starts.iter().map(|(class, view)| {
            let root = self.root(0, &class[0].element.then(&view.element), class[0].word.len());
            root.expect("it is in the group")
        });
        let (roots, mut pool) = (roots.collect_vec(), self.pool(1));
        self.deepen(0, &roots, |run, found| {
            if let Some((root, word)) = found {
                let (class, view) = starts[root];
                let end = moves.after(&view.element, word);
                for premove in class {
                    let element = premove.element.then(&end);
                    run.add(
                        Candidate { view, premoves: &premove.word, word: word.into(), element },
                        &mut pool,
                    )?;
                }
            }
            if run.is_full(&pool) {
                run.finish(&pool)?;
                pool = run.pool(1);
            }
            Ok(ControlFlow::Continue(()))
        })?;
        self.finish(&pool)
    }

    /// Takes the candidates of a pool through the remaining phases.
    fn finish(&mut self, pool: &Pool) -> Result<()> {
        if pool.roots.is_empty() || self.is_done() {
            return Ok(());
        }
        let mut next = self.pool(pool.phase + 1);
        self.deepen(pool.phase, &pool.roots, |run, found| {
            if let Some((root, rest)) = found {
                let before = &pool.candidates[root];
                let word = before.word.iter().chain(rest).copied().collect();
                let element = run.solver.moves.after(&before.element, rest);
                run.add(Candidate { word, element, ..*before }, &mut next)?;
            }
            Ok(if run.is_full(&next) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        self.finish(&next)
    }

    /// IDA* from all the roots in step, by the length of the whole word. `visit` gets each word with the number
    /// of its root, and is called with nothing after each batch of nodes.
    fn deepen(
        &mut self,
        phase: usize,
        roots: &[Root],
        mut visit: impl FnMut(&mut Self, Option<(usize, &[usize])>) -> Flow,
    ) -> Result<()> {
        let mut iteration = PhaseIteration::new(&self.solver.phases[phase]);
        // The roots that have used the most moves have the shallowest searches, so they go first.
        let lengths = roots.iter().map(|root| root.length).sorted().dedup().collect_vec();
        let least = roots.iter().map(|root| root.length + root.heuristic).min().unwrap_or(0);
        for (total, &used) in (least..=lengths[0] + LONGEST_PHASE).cartesian_product(lengths.iter().rev()) {
            if phase == 0 && self.best.is_some() && self.wanted.is_some_and(|most| (1..total).contains(&most))
            {
                break;
            }
            let Some(length) = total.checked_sub(used) else { continue };
            let near =
                roots.iter().enumerate().filter(|(_, root)| root.length == used && root.heuristic <= length);
            iteration.start(near.map(|(number, root)| (number, root.values)), length);
            while let Some(progress) = iteration.advance() {
                if total > self.longest() || self.is_done() {
                    return Ok(());
                }
                let found = match progress {
                    Progress::Expanded(nodes) => self.spend(nodes as u64).map(|()| None)?,
                    Progress::Word(root, word) => Some((root, word)),
                };
                if visit(self, found)?.is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn spend(&mut self, nodes: u64) -> Result<()> {
        const NODES_PER_POLL: u64 = 1024;
        self.nodes += nodes;
        if self.nodes % NODES_PER_POLL < nodes { self.control.check() } else { Ok(()) }
    }

    /// Nothing if the phase's moves cannot make the element's coordinates.
    fn root(&self, phase: usize, element: &Dense, length: usize) -> Option<Root> {
        let databases = &self.solver.phases[phase].databases;
        databases.values(element).map(|values| Root {
            values,
            heuristic: databases.heuristic(&values),
            length,
        })
    }

    fn pool<'v>(&self, phase: usize) -> Pool<'v> {
        Pool { phase, candidates: Vec::new(), roots: Vec::new(), opened: self.nodes }
    }

    fn is_full(&self, pool: &Pool) -> bool {
        let limits = &self.solver.limits;
        pool.roots.len() >= limits.pool_size
            || (!pool.roots.is_empty() && self.nodes - pool.opened > limits.pool_nodes)
    }

    /// Puts a candidate in the pool, if it lies in the subgroup and may beat the best word. After the last
    /// phase it is a solution.
    fn add<'v>(&mut self, candidate: Candidate<'v>, pool: &mut Pool<'v>) -> Result<()> {
        self.spend(CANDIDATE_NODES)?;
        let phases = &self.solver.phases;
        if pool.phase == phases.len() {
            if candidate.element.is_identity() {
                self.offer(&candidate);
            }
        } else if let Some(root) =
            self.root(pool.phase, &candidate.element, candidate.premoves.len() + candidate.word.len())
            && root.length + root.heuristic <= self.longest()
            && phases[pool.phase - 1].target.contains(&candidate.element, self.control)?
        {
            pool.roots.push(root);
            pool.candidates.push(candidate);
        }
        Ok(())
    }

    fn offer(&mut self, Candidate { view, premoves, word, .. }: &Candidate) {
        let word = word.iter().chain(*premoves).map(|&by| view.turn_back.image(by));
        let word = match view.is_inverse {
            true => word.rev().map(|by| self.solver.inverse_indices[by]).collect_vec(),
            false => word.collect(),
        };
        if self.best.as_ref().is_none_or(|best| self.cost(&word) < self.cost(best)) {
            self.best = Some(word);
        }
    }
}
