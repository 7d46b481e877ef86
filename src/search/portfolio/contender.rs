//! One plan's trials: how wide each of its two searches is made, and how well it has done.

use super::plans::Plan;
use super::solver::{Route, ShortSolver};
use crate::control::Control;
use crate::error::Result;
use crate::group::cached;
use crate::search::beam::skeletons;
use crate::search::commutators::{Library, insert};
use crate::search::pieces::{Frame, Letter, Pieces, Word};

/// A state to solve, by its colours and by the places of its pieces.
pub(super) struct Task<'a> {
    pub solver: &'a ShortSolver,
    pub colours: &'a [u32],
    pub places: Vec<Frame>,
}

impl Task<'_> {
    pub fn is_solved_by(&self, word: &[Letter]) -> bool {
        let pieces = &self.solver.pieces;
        self.places.iter().enumerate().all(|(slot, &place)| pieces.is_home(slot, pieces.image(place, word)))
    }
}

/// How wide a search was last time, and the work that each unit of width took.
#[derive(Clone, Copy)]
struct Gauge {
    width: usize,
    rate: f64,
}

impl Gauge {
    fn width_for(self, work: f64, most: usize) -> usize {
        // A search that ran out of states looks cheap, so growth is bounded.
        ((work / self.rate) as usize).min(8 * self.width.max(10_000)).min(most).max(2)
    }
}

/// What one search gave.
#[derive(Default)]
pub(super) struct Trial {
    pub solution: Option<Word>,
    pub work: f64,
    /// Whether it searched more than the one before.
    pub has_grown: bool,
}

impl Trial {
    fn measured(solution: Option<Word>, work: f64, width: usize, gauge: &mut Option<Gauge>) -> Trial {
        let last = gauge.replace(Gauge { width, rate: work.max(1.0) / width as f64 });
        let has_grown =
            last.is_none_or(|last| width > last.width && work > 1.1 * last.rate * last.width as f64);
        Trial { solution, work, has_grown }
    }
}

pub(super) struct Contender {
    pub plan: Plan,
    beam: Option<Gauge>,
    insertions: Option<Gauge>,
    /// The part of its allowance that the beam gets.
    beam_share: f64,
    /// What its last beam gave, until insertions are tried on that.
    skeletons: Vec<Word>,
    /// The length that it is expected to reach.
    pub rating: f64,
}

impl Contender {
    pub fn new(plan: Plan) -> Contender {
        let beam_share = if matches!(plan, Plan::Orbits(..)) { 0.4 } else { 0.8 };
        Contender {
            plan,
            beam: None,
            insertions: None,
            beam_share,
            skeletons: Vec::new(),
            rating: f64::INFINITY,
        }
    }

    /// Runs its beams. `longest` is the length to beat.
    pub fn search(
        &mut self,
        task: &Task,
        allowance: f64,
        longest: usize,
        control: &Control,
    ) -> Result<Trial> {
        let (Task { solver, colours, places }, pieces) = (task, &task.solver.pieces);
        let cell = solver.cell(self.plan);
        let Route { descent, last, work } = cached(&cell, || solver.route(self.plan, control))?;
        let setup = if self.beam.is_none() { *work } else { 0.0 };
        if self.plan.is_chain() && descent.is_empty() {
            return Ok(Trial { work: setup, ..Trial::default() });
        }
        // A beam takes a few times the moves that counting words would allow. One that is a little behind the
        // best still goes on, to show how far behind it is.
        let least =
            last.orbits(pieces).map(|orbit| pieces.orbits[orbit].entropy).sum::<f64>() / solver.nats_per_move;
        let bound = longest.saturating_add(longest / 4).min((5.0 * least) as usize + 30);
        let (depth, per_state) =
            ((3.0 * least).clamp(1.0, bound.max(1) as f64), last.heuristic.work_per_state());
        let gauge = self.beam.unwrap_or(Gauge { width: 0, rate: depth * per_state });
        let width = gauge
            .width_for(allowance * self.beam_share, control.memory_limit() / 3 / last.bytes_per_state(bound));
        let _activity = control.announce(format!("searching with a beam of {width} states"));
        let (starts, mut work) = descent.descend(pieces, places, colours, width, bound, control)?;
        if !starts.is_empty() {
            let (words, more) = skeletons(pieces, last, places, &starts, width, bound, control)?;
            (self.skeletons, work) = (words, work + more);
        }
        let solution = self.skeletons.iter().find(|word| task.is_solved_by(word)).cloned();
        let trial = Trial::measured(solution, work, width, &mut self.beam);
        Ok(Trial { work: work + setup, ..trial })
    }

    /// Finishes the skeletons of its last search, and takes its rating from the best that either gave.
    pub fn finish(
        &mut self,
        task: &Task,
        library: Option<&Library>,
        allowance: f64,
        control: &Control,
    ) -> Result<Trial> {
        let (pieces, skeletons) = (&task.solver.pieces, std::mem::take(&mut self.skeletons));
        let Some(first) = skeletons.first() else { return Ok(Trial::default()) };
        let cost = |word: &Word| pieces.alphabet.cost(word) as f64;
        let (by_beam, skeleton) =
            (skeletons.iter().find(|word| task.is_solved_by(word)).map(cost), cost(first));
        let trial = match (library, self.insertion_width(pieces, allowance, control)) {
            (Some(library), Some(width)) => {
                let (solution, work) = insert(pieces, library, &task.places, skeletons, width, control)?;
                Trial::measured(solution, work, width, &mut self.insertions)
            }
            _ => Trial::default(),
        };
        if let Some(length) = trial.solution.iter().map(cost).chain(by_beam).reduce(f64::min) {
            // One trial may be lucky or unlucky, so the last rating still counts.
            self.rating = length.min(self.rating * 1.03);
            // Each search gets work by the part of the word that it made.
            self.beam_share = (skeleton / length).clamp(0.2, 0.85);
        }
        Ok(trial)
    }

    /// Nothing if even the narrowest search would cost far more than the allowance, and has been made already.
    fn insertion_width(&self, pieces: &Pieces, allowance: f64, control: &Control) -> Option<usize> {
        const WORK_PER_PIECE: f64 = 2e5;
        let slots = pieces.orbits.iter().map(|orbit| orbit.slots.len()).max().unwrap_or(1);
        // A node has its word and its residue, and some twenty offers are made from it.
        let most = control.memory_limit() / 3 / (slots * (12 * pieces.goal.len() + 8000));
        let gauge =
            self.insertions.unwrap_or(Gauge { width: 0, rate: WORK_PER_PIECE * pieces.slots.len() as f64 });
        let width = gauge.width_for(allowance * (1.0 - self.beam_share), most);
        (width > gauge.width || gauge.rate * width as f64 <= 2.0 * allowance).then_some(width)
    }
}
