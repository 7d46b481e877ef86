//! The trials for one state.

use itertools::Itertools;

use super::plans::{self, MOST_PAIRED, Plan};
use super::solver::{Route, ShortSolver};
use crate::control::Control;
use crate::error::{ErrorKind, Result};
use crate::group::cached;
use crate::search::beam::skeletons;
use crate::search::commutators::{Library, insert};
use crate::search::pieces::{Frame, Letter, Word, shorten, tune};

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

/// One of a plan's two searches: how wide it was last, and the work that each unit of width took.
#[derive(Clone, Copy)]
struct Gauge {
    width: usize,
    rate: f64,
}

impl Gauge {
    fn width_for(&self, work: f64, most: usize) -> usize {
        ((work / self.rate) as usize).min(8 * self.width.max(10_000)).min(most).max(2)
    }
}

struct Contender {
    plan: Plan,
    beam: Option<Gauge>,
    insertions: Option<Gauge>,
    /// What its last beam gave, if insertions have not been tried on that yet.
    skeletons: Vec<Word>,
    /// The length that it is expected to reach.
    rating: f64,
}

/// One thing to do next.
#[derive(Clone, Copy)]
enum Step {
    /// Mine the library, and add the plans that need it.
    Mine,
    /// Run the beam of the contender at this index.
    Search(usize),
    /// Finish its skeletons.
    Insert(usize),
    EndRound,
}

pub(crate) struct Portfolio<'a> {
    solver: &'a ShortSolver,
    colours: &'a [u32],
    places: Vec<Frame>,
    schedule: Schedule,
    contenders: Vec<Contender>,
    library: Option<&'a Library>,
    /// What is left of this round, last first.
    steps: Vec<Step>,
    /// Whether any search of this round was wider than before.
    has_grown: bool,
    /// The work for each plan in this round.
    pub allowance: f64,
    pub rounds: usize,
    pub work: f64,
}

fn contender(plan: Plan) -> Contender {
    Contender { plan, beam: None, insertions: None, skeletons: Vec::new(), rating: f64::INFINITY }
}

impl<'a> Portfolio<'a> {
    /// Nothing if the state does not have the goal's pieces.
    pub fn new(solver: &'a ShortSolver, colours: &'a [u32], schedule: Schedule) -> Option<Portfolio<'a>> {
        let given = (!solver.given_chain.is_empty()).then_some(Plan::Chain(None));
        let contenders = given.into_iter().chain(plans::direct(&solver.pieces)).map(contender).collect_vec();
        Some(Portfolio {
            solver,
            colours,
            places: solver.pieces.places(colours)?,
            schedule,
            steps: [Step::Mine].into_iter().chain((0..contenders.len()).rev().map(Step::Search)).collect(),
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
        self.library.is_some() || self.rounds > 0 || matches!(self.steps[..], [Step::Mine])
    }

    fn solves(&self, word: &[Letter]) -> bool {
        let pieces = &self.solver.pieces;
        self.places.iter().enumerate().all(|(slot, &place)| pieces.is_home(slot, pieces.image(place, word)))
    }

    /// Any solution, made shorter if a little work can do that.
    pub fn shortened(&mut self, word: Word, control: &Control) -> Word {
        let work = self.allowance / tune("SHORTEN", 4.0);
        self.work += work;
        let shorter = shorten(&self.solver.pieces, &self.places, &word, work, control);
        shorter.ok().filter(|shorter| self.solves(shorter)).unwrap_or(word)
    }

    /// Takes the next step, which may give a solution of less than `longest` moves.
    pub fn step(&mut self, longest: usize, control: &Control) -> Result<Option<(Word, Technique)>> {
        let found = match self.steps.pop() {
            Some(Step::Mine) => self.mine(control).map(|()| None),
            Some(Step::Search(at)) => self.search(at, longest, control),
            Some(Step::Insert(at)) => self.insert(at, control),
            _ => {
                self.end_round();
                Ok(None)
            }
        };
        match found {
            // A plan that does not fit in memory is only lost.
            Err(error) if error.kind() == ErrorKind::Limit => control.check().map(|()| None),
            Ok(Some((word, technique))) if self.cost(&word) < longest => {
                Ok(Some((self.shortened(word, control), technique)))
            }
            found => found.map(|_| None),
        }
    }

    fn cost(&self, word: &[Letter]) -> usize {
        self.solver.pieces.alphabet.cost(word)
    }

    fn mine(&mut self, control: &Control) -> Result<()> {
        const REACHES: [f64; 1] = [40.0];
        let (pieces, direct) = (&self.solver.pieces, self.contenders.len());
        self.steps.push(Step::EndRound);
        let library = *self.library.insert(self.solver.library(control)?);
        self.work += library.work;
        let chains = REACHES
            .map(|reach| Plan::Chain(Some(reach)))
            .into_iter()
            .filter(|_| pieces.slots.len() <= MOST_PAIRED);
        self.contenders.extend(plans::by_orbits(pieces, library).into_iter().chain(chains).map(contender));
        let added = (direct..self.contenders.len()).flat_map(|at| [Step::Search(at), Step::Insert(at)]);
        self.steps.extend(added.chain((0..direct).map(Step::Insert)).rev());
        Ok(())
    }

    fn end_round(&mut self) {
        let Schedule { growth, finalists, .. } = self.schedule;
        self.contenders.sort_by(|a, b| a.rating.total_cmp(&b.rating));
        if tune("V", 0.0) > 0.0 {
            eprintln!(
                "  round {} work {:.2}: {}",
                self.rounds,
                self.work / 1e9,
                self.contenders
                    .iter()
                    .map(|c| format!(
                        "{}:{:.0}({},{})",
                        match c.plan {
                            Plan::Whole(s) => format!("P{}", s.partners.min(99)),
                            Plan::Orbits(k, _) => format!("k{k}"),
                            Plan::Chain(_) => "chain".into(),
                        },
                        c.rating,
                        c.beam.map_or(0, |g| g.width),
                        c.insertions.map_or(0, |g| g.width)
                    ))
                    .join(" ")
            );
        }
        self.allowance *= growth[usize::from(self.contenders.len() <= finalists)];
        self.contenders.truncate(self.contenders.len().div_ceil(2).max(finalists));
        self.rounds += 1;
        // A plan whose narrowest trial cost more than its allowance waits for that to grow.
        let is_waiting = self.allowance < self.work;
        if std::mem::take(&mut self.has_grown) || is_waiting {
            let trials = (0..self.contenders.len()).flat_map(|at| [Step::Search(at), Step::Insert(at)]);
            self.steps.extend(trials.chain([Step::EndRound]).rev());
        }
    }

    /// The part of a plan's allowance that its beam gets.
    fn beam_share(plan: Plan) -> f64 {
        if matches!(plan, Plan::Orbits(..)) { tune("SH1", 0.3) } else { tune("SH2", 0.7) }
    }

    fn rate(&mut self, at: usize, length: f64) {
        let rating = &mut self.contenders[at].rating;
        // One trial may be lucky or unlucky, so the earlier ones still count.
        *rating = if rating.is_finite() {
            length.min((*rating + 2.0 * length) / 3.0).min(*rating * 1.03)
        } else {
            length
        };
    }

    fn search(&mut self, at: usize, longest: usize, control: &Control) -> Result<Option<(Word, Technique)>> {
        /// The moves that a misplaced piece is taken to cost before the library tells.
        const USUAL_PRICE: f64 = 3.0;
        let (solver, pieces, Contender { plan, beam, .. }) =
            (self.solver, &self.solver.pieces, &self.contenders[at]);
        let (plan, cell) = (*plan, solver.cell(*plan));
        let Route { descent, last, work } = cached(&cell, || solver.route(plan, control))?;
        if beam.is_none() {
            self.work += work;
        }
        if matches!(plan, Plan::Chain(_)) && descent.len() == 0 {
            return Ok(None);
        }
        let entropy: f64 = last.orbits(pieces).map(|orbit| pieces.orbits[orbit].entropy).sum();
        let depth = (2.5 * entropy / solver.nats_per_move).min(longest as f64);
        let gauge = beam.unwrap_or(Gauge { width: 0, rate: depth * last.heuristic.work_per_state() });
        let most =
            control.memory_limit() / 3 / last.bytes_per_state(gauge.rate / last.heuristic.work_per_state());
        let width = gauge.width_for(self.allowance * Portfolio::beam_share(plan), most);
        let _activity = control.announce(format!("searching with a beam of {width} states"));
        let (count, price) = match (self.library, plan) {
            (Some(library), Plan::Orbits(count, _)) => (tune("SK", 300.0) as usize, library.price(count)),
            (Some(library), _) => (tune("SK", 300.0) as usize, library.price(pieces.orbits.len())),
            (None, _) => (tune("SK", 300.0) as usize, USUAL_PRICE),
        };
        // A plan that is only a little behind must still show how far.
        let bound = longest.saturating_add(longest / 4);
        let (starts, above) = descent.descend(pieces, &self.places, self.colours, width, bound, control)?;
        let (words, below) = match starts.is_empty() {
            true => (Vec::new(), 0.0),
            false => skeletons(pieces, last, &self.places, &starts, [width, count, bound], price, control)?,
        };
        self.work += above + below;
        self.has_grown |= width > gauge.width && above + below > 1.1 * gauge.rate * gauge.width as f64;
        self.contenders[at].beam = Some(Gauge { width, rate: (above + below).max(1.0) / width as f64 });
        let solution = words.iter().find(|word| self.solves(word)).cloned();
        self.contenders[at].skeletons = words;
        let technique = if descent.len() > 0 { Technique::Chain } else { Technique::Beam };
        Ok(solution.map(|word| (word, technique)))
    }

    fn insert(&mut self, at: usize, control: &Control) -> Result<Option<(Word, Technique)>> {
        let (pieces, Contender { plan, insertions, skeletons, .. }) =
            (&self.solver.pieces, &mut self.contenders[at]);
        let (gauge, share, words) =
            (*insertions, 1.0 - Portfolio::beam_share(*plan), std::mem::take(skeletons));
        let solved = words.iter().find(|word| self.solves(word)).map(|word| self.cost(word));
        let (mut found, longest) = (None, words.first().map_or(0, Vec::len));
        if let Some(library) = self.library.filter(|_| !words.is_empty()) {
            let first = Gauge { width: 0, rate: 1e6 * (pieces.slots.len() as f64 / 10.0).max(1.0) };
            let most = control.memory_limit()
                / 3
                / (pieces.slots.len().min(100) * (4 * pieces.goal.len() + 8 * longest + 4000));
            let width = gauge.unwrap_or(first).width_for(self.allowance * share, most);
            if gauge
                .is_some_and(|gauge| width <= gauge.width && gauge.rate * width as f64 > 2.0 * self.allowance)
            {
                return Ok(None);
            }
            let work;
            (found, work) = insert(pieces, library, &self.places, words, width, control)?;
            self.work += work;
            self.has_grown |=
                gauge.is_none_or(|gauge| width > gauge.width && work > 1.1 * gauge.rate * gauge.width as f64);
            self.contenders[at].insertions = Some(Gauge { width, rate: work.max(1e5) / width as f64 });
        }
        if let Some(length) = found.iter().map(|word| self.cost(word)).chain(solved).min() {
            self.rate(at, length as f64);
        }
        Ok(found.map(|word| (word, Technique::Commutators)))
    }
}
