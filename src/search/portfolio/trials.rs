//! The rounds of trials for one state.

use itertools::Itertools;

use super::contender::{Contender, Task, Trial};
use super::plans::{self, Plan};
use super::solver::ShortSolver;
use crate::control::Control;
use crate::error::{ErrorKind, Result};
use crate::search::commutators::Library;
use crate::search::pieces::{Word, shorten};

/// How the work grows. A unit is about a nanosecond.
#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    /// The work for each plan in the first round.
    pub first_trial: f64,
    /// The factor by which that grows with each round, while plans are being dropped and afterwards.
    pub growth: [f64; 2],
    /// So many plans are never dropped.
    pub finalists: usize,
}

/// What made a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Technique {
    Beam,
    Chain,
    Commutators,
}

/// One thing to do. A number is the index of a contender.
#[derive(Clone, Copy)]
enum Step {
    /// Mine the library, and add the plans that need it.
    Mine,
    Search(usize),
    Finish(usize),
    EndRound,
}

pub(crate) struct Portfolio<'a> {
    task: Task<'a>,
    schedule: Schedule,
    contenders: Vec<Contender>,
    library: Option<&'a Library>,
    /// What is left of this round, last first.
    steps: Vec<Step>,
    /// Whether any search of this round did more than the one before it.
    has_grown: bool,
    /// The work for each plan in this round.
    pub allowance: f64,
    pub rounds: usize,
    pub work: f64,
}

impl<'a> Portfolio<'a> {
    /// Nothing if the state does not have the goal's pieces.
    pub fn new(solver: &'a ShortSolver, colours: &'a [u32], schedule: Schedule) -> Option<Portfolio<'a>> {
        let given = (!solver.given_chain.is_empty()).then_some(Plan::GivenChain);
        let contenders =
            given.into_iter().chain(plans::direct(&solver.pieces)).map(Contender::new).collect_vec();
        Some(Portfolio {
            task: Task { solver, colours, places: solver.pieces.places(colours)? },
            schedule,
            steps: (0..contenders.len()).map(Step::Search).chain([Step::Mine]).rev().collect(),
            contenders,
            library: None,
            has_grown: false,
            allowance: schedule.first_trial,
            rounds: 0,
            work: 0.0,
        })
    }

    /// Whether every plan is as wide as memory allows.
    pub fn is_exhausted(&self) -> bool {
        self.steps.is_empty()
    }

    /// Whether each beam that needs nothing mined has had a trial.
    pub fn has_tried_direct_plans(&self) -> bool {
        !matches!(self.steps[..], [Step::Mine, _, ..])
    }

    /// Any solution, made shorter if a little work can do that.
    pub fn shortened(&mut self, word: Word, control: &Control) -> Word {
        let work = self.allowance / 6.0;
        self.work += work;
        let shorter = shorten(&self.task.solver.pieces, &self.task.places, &word, work, control);
        shorter.ok().filter(|shorter| self.task.is_solved_by(shorter)).unwrap_or(word)
    }

    /// Takes the next step, which may give a solution of less than `longest` moves.
    pub fn step(&mut self, longest: usize, control: &Control) -> Result<Option<(Word, Technique)>> {
        let (trial, technique) = match self.steps.pop() {
            Some(Step::Mine) => (self.mine(control), Technique::Commutators),
            Some(Step::Search(at)) => {
                let is_chain = self.contenders[at].plan.is_chain();
                let trial = self.contenders[at].search(&self.task, self.allowance, longest, control);
                (trial, if is_chain { Technique::Chain } else { Technique::Beam })
            }
            Some(Step::Finish(at)) => (
                self.contenders[at].finish(&self.task, self.library, self.allowance, control),
                Technique::Commutators,
            ),
            Some(Step::EndRound) | None => {
                self.end_round();
                return Ok(None);
            }
        };
        let Trial { solution, work, has_grown } = match trial {
            // A plan that does not fit in memory is only lost.
            Err(error) if error.kind() == ErrorKind::Limit => return control.check().map(|()| None),
            trial => trial?,
        };
        self.work += work;
        self.has_grown |= has_grown;
        let better = solution.filter(|word| self.task.solver.pieces.alphabet.cost(word) < longest);
        Ok(better.map(|word| (self.shortened(word, control), technique)))
    }

    fn mine(&mut self, control: &Control) -> Result<Trial> {
        let (pieces, direct) = (&self.task.solver.pieces, self.contenders.len());
        let library = self.task.solver.library(control);
        self.library = library.as_ref().ok().copied();
        let by_orbits = self.library.map(|library| plans::by_orbits(pieces, library)).unwrap_or_default();
        self.contenders.extend(by_orbits.into_iter().chain(plans::by_chain(pieces)).map(Contender::new));
        let added = (direct..self.contenders.len()).flat_map(|at| [Step::Search(at), Step::Finish(at)]);
        self.steps.extend(added.chain((0..direct).map(Step::Finish)).chain([Step::EndRound]).rev());
        library.map(|library| Trial { work: library.work, ..Trial::default() })
    }

    fn end_round(&mut self) {
        let Schedule { growth, finalists, .. } = self.schedule;
        self.contenders.sort_by(|a, b| a.rating.total_cmp(&b.rating));
        self.allowance *= growth[usize::from(self.contenders.len() <= finalists)];
        self.contenders.truncate(self.contenders.len().div_ceil(2).max(finalists));
        self.rounds += 1;
        // A plan whose narrowest trial cost more than its allowance waits for that to grow.
        if std::mem::take(&mut self.has_grown) || self.allowance < self.work {
            let trials = (0..self.contenders.len()).flat_map(|at| [Step::Search(at), Step::Finish(at)]);
            self.steps.extend(trials.chain([Step::EndRound]).rev());
        }
    }
}
