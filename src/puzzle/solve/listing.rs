//! Every solution of a state, one length after another.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use super::best::Method;
use super::linear::modular::Powers;
use super::solution::beyond_depth;
use super::strategy::{EXHAUSTIVE, SLIDING_EXHAUSTIVE};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::puzzle::{Obstacle, Solution, SolveOptions, State};
use crate::search::{Flow, Metric, Turn};

/// After so many lengths in a row with no word to give, there are taken to be no more.
const LONGEST_GAP: usize = 256;

pub(crate) struct Listing {
    state: State,
    options: SolveOptions,
    metric: Metric,
    /// Present where a solution is just how often each move is made.
    powers: Option<Powers>,
    /// The length to list next.
    length: usize,
    /// The length of the shortest word that keeps to the rules, once that is known.
    shortest: Option<usize>,
    /// The length that the slack is counted from.
    base: Option<usize>,
    /// The greatest length that had a word which keeps to the rules, or else the least that had any.
    last_met: Option<usize>,
    given: usize,
}

impl Listing {
    pub fn new(
        state: &State,
        options: &SolveOptions,
        control: &Control,
    ) -> Result<Result<Listing, Obstacle>> {
        let (state, options) = state.prepared(options);
        if let Some(obstacle) = state.obstacle(control)? {
            return Ok(Err(obstacle));
        }
        let (metric, powers) = (state.puzzle.metric(options.metric), state.powers_if_suited(control)?);
        let length = state.puzzle.tray().map_or(0, |tray| state.manhattan_distance(tray));
        Ok(Ok(Listing {
            state,
            options,
            metric,
            powers,
            length,
            shortest: None,
            base: None,
            last_met: None,
            given: 0,
        }))
    }

    /// The greatest length to list, as far as is known.
    fn last_length(&self) -> usize {
        let SolveOptions { slack, min_depth, max_depth, .. } = self.options;
        let by_slack = self.base.map(|base| base.saturating_add(slack.unwrap_or(0)));
        let by_gap = self.last_met.map(|last| last.max(min_depth).saturating_add(LONGEST_GAP));
        let by_powers = self.powers.as_ref().map(|powers| powers.longest(self.metric));
        [by_slack, max_depth, by_powers.or(by_gap)].into_iter().flatten().min().unwrap_or(usize::MAX)
    }

    pub fn is_finished(&self) -> bool {
        self.length > self.last_length()
    }

    /// Why a finished listing was empty.
    fn emptiness(&self) -> Error {
        let (last, least) = (self.last_length(), self.options.min_depth);
        match self.shortest {
            None if self.last_met.is_none() => beyond_depth(last),
            None => {
                Error::limit(format!("no solution of up to {last} moves keeps to the file's rules on moves"))
            }
            Some(shortest) if last >= least.saturating_add(LONGEST_GAP) => Error::limit(format!(
                "the shortest solution has {shortest} moves, and none of {least} or more was found"
            )),
            Some(shortest) => Error::limit(format!(
                "the shortest solution has {shortest} moves, but none of up to {last} has {least} or more"
            )),
        }
    }

    /// Gives `visit` each solution of the next length, until it breaks.
    pub fn next_length(
        &mut self,
        control: &Control,
        visit: &mut dyn FnMut(Solution) -> ControlFlow<()>,
    ) -> Flow {
        control.check()?;
        let (length, is_wanted) = (self.length, self.length >= self.options.min_depth);
        let (mut seen, mut is_met, mut has_any) = (FxHashSet::default(), false, false);
        let (shortest, mut given) = (self.shortest.unwrap_or(length), 0);
        let (method, may_repeat) = (
            if self.powers.is_some() { Method::Linear } else { Method::Exhaustive },
            !self.state.puzzle.has_plain_goal(),
        );
        let flow = self.each_word(length, control, &mut |word| {
            is_met = true;
            let is_new = self.is_worth_listing(&word, control)? && (!may_repeat || seen.insert(word.clone()));
            let Some(word) = self.state.within_rules(word, self.metric).filter(|_| is_new) else {
                return Ok(ControlFlow::Continue(()));
            };
            has_any = true;
            given += usize::from(is_wanted);
            Ok(if is_wanted {
                visit(Solution::replayed(&self.state, word, method, shortest)?)
            } else {
                ControlFlow::Break(())
            })
        })?;
        self.given += given;
        self.last_met =
            Some(length).filter(|_| has_any || (is_met && self.last_met.is_none())).or(self.last_met);
        self.shortest = self.shortest.or(has_any.then_some(length));
        // With no slack given, it is the shortest of the lengths that are wanted.
        self.base = self.base.or((has_any && (is_wanted || self.options.slack.is_some())).then_some(length));
        self.length = if has_any { self.options.min_depth.max(length + 1) } else { length + 1 };
        Ok(if is_wanted { flow } else { ControlFlow::Continue(()) })
    }

    /// Gives `visit` every solution until it breaks. It is an error if the lengths that are allowed have none.
    pub fn each(
        mut self,
        control: &Control,
        visit: &mut dyn FnMut(Solution) -> ControlFlow<()>,
    ) -> Result<()> {
        while !self.is_finished() && self.next_length(control, visit)?.is_continue() {}
        if self.given > 0 { Ok(()) } else { Err(self.emptiness()) }
    }

    fn each_word(&self, length: usize, control: &Control, visit: &mut dyn FnMut(Vec<Turn>) -> Flow) -> Flow {
        let (state, puzzle, metric) = (&self.state, &self.state.puzzle, self.metric);
        if let Some(powers) = &self.powers {
            return powers.each_word((puzzle, metric), length, control, visit);
        }
        let mut flow = ControlFlow::Continue(());
        let mut visit = |word| visit(word).inspect(|&reply| flow = reply);
        if let Some(tray) = puzzle.tray() {
            state.each_sliding_word((tray, SLIDING_EXHAUSTIVE), length, control, &mut visit)?;
        } else if puzzle.is_bandaged() {
            let _ = state.each_bandaged_word((length, metric), control, &mut visit)?;
        } else if let Some(group) = puzzle.group_solver(control)?.locate(state, control)? {
            let has_slack = self.options.slack.is_some_and(|slack| slack > 0) || self.last_met.is_some();
            for (class, starts) in &group.starts {
                let solver = group.solver.listing_solver(class, metric, has_slack, control)?;
                let visit = &mut |word: &[usize]| visit(puzzle.named_word(solver.moves(), word, metric));
                if solver.each_word(starts, length, EXHAUSTIVE, control, visit)?.is_break() {
                    break;
                }
            }
        }
        Ok(flow)
    }

    /// A word is not, if some of its moves cancel or could be free, or if it passes through the goal.
    fn is_worth_listing(&self, word: &[Turn], control: &Control) -> Result<bool> {
        let (state, puzzle) = (&self.state, &self.state.puzzle);
        if self.last_met.is_none() || self.powers.is_some() {
            return Ok(true);
        }
        let may_swap = |a: Turn, b: Turn| !puzzle.is_bandaged() && puzzle.named_moves().commute(a, b);
        let is_free_at_an_end = |at: usize| {
            let passes = |others: &[Turn]| others.iter().all(|&other| may_swap(word[at], other));
            puzzle.is_free(word[at]) && (passes(&word[..at]) || passes(&word[at + 1..]))
        };
        let is_direct = |(_, mut state): (&[Turn], State)| {
            let mut arrivals = word.iter().map(|&turn| {
                state.apply(&[turn]);
                state.finish().is_some()
            });
            arrivals.position(|has_arrived| has_arrived).is_some_and(|at| at + 1 == word.len())
        };
        let shorter = puzzle.simplified(word.to_vec(), Some(self.metric), control)?;
        // On a bandaged puzzle the short way round may not be possible.
        let is_possible = || {
            state
                .after_free_moves()
                .any(|(_, start)| start.turned_if_possible(&shorter).is_ok_and(|end| end.finish().is_some()))
        };
        let cancels = shorter.len() < word.len() && is_possible();
        Ok(!cancels && !(0..word.len()).any(is_free_at_an_end) && state.after_free_moves().any(is_direct))
    }
}
