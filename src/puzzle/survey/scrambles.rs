//! Random moves, and moves to random states.

use std::ops::ControlFlow;
use std::sync::Arc;

use itertools::Itertools;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rustc_hash::FxHashMap;

use crate::control::{Control, Random};
use crate::error::{Error, Result};
use crate::puzzle::{MoveSequence, Outcome, Puzzle, Rules, SolveOptions};
use crate::search::linear::Bits;
use crate::search::sliding::Tray;
use crate::search::{Metric, Turn};

/// How often a random move is drawn again before a poor one is taken.
const TRIES: usize = 64;

impl Puzzle {
    /// Moves that reach each state with the same probability.
    pub(crate) fn random_state_word(
        &self,
        metric: Option<Metric>,
        random: &mut Random,
        control: &Control,
    ) -> Result<MoveSequence> {
        if !self.has_plain_goal() {
            let (goal, listed_goals, free) = (Arc::clone(&self.rules().home), Arc::default(), Arc::default());
            return Puzzle::new(Rules { goal, listed_goals, free, ..self.rules().clone() })
                .random_state_word(metric, random, control);
        }
        if self.solver(control)?.linear.is_some() {
            let chosen = Bits::from_fn(self.rules().solving.len(), |_| random.random());
            return Ok(self.sequence_of(self.word_of(&chosen)));
        }
        if self.board().is_some()
            && let Some(abelian) = self.abelian(control)?
        {
            let powers = abelian.periods.iter().map(|&period| random.random_range(0..period)).collect_vec();
            return Ok(self.sequence_of(self.word_of_powers(&powers, &abelian.periods, self.metric(metric))));
        }
        let colours = match self.tray() {
            Some(tray) => self.random_tiles(tray, random),
            None if self.is_bandaged() => self.random_bandaged_state(self.metric(metric), random, control)?,
            None => {
                self.group_solver(control)?.group.random_element(random, control)?.carry(&self.rules().goal)
            }
        };
        let Outcome::Solved(solution) =
            self.state_of(colours).solve(&SolveOptions::new().with_metric(metric), control)?
        else {
            unreachable!("the moves can undo what they have done");
        };
        let puzzle = self.for_metric(metric);
        Ok(puzzle.sequence_of(puzzle.one_token_a_move(&puzzle.inverse_word(&solution.word), metric)))
    }

    fn random_tiles(&self, tray: Tray, random: &mut Random) -> Vec<u32> {
        let (goal, mut tiles) = (&self.rules().goal, self.rules().goal.to_vec());
        if tray.is_line() {
            tiles.retain(|&tile| tile != 0);
            tiles.insert(random.random_range(0..tray.cells()), 0);
            return tiles;
        }
        // Half of all the arrangements can be solved.
        loop {
            tiles.shuffle(random);
            if tray.completed(&tiles, goal).is_some() {
                return tiles;
            }
        }
    }

    /// The states form no group, so they must all be listed.
    fn random_bandaged_state(
        &self,
        metric: Metric,
        random: &mut Random,
        control: &Control,
    ) -> Result<Vec<u32>> {
        const MOST_LISTED: u64 = 4_000_000;
        let (mut listed, mut chosen) = (0, None);
        let count = &mut |size: u64| {
            listed += size;
            if listed > MOST_LISTED { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        self.spread(metric, control, count, &mut |states, unpack| {
            chosen = states.is_whole.then(|| unpack(states.state(random.random_range(0..states.len()))));
        })?;
        chosen.ok_or_else(|| {
            Error::limit(format!(
                "a bandaged puzzle of more than {MOST_LISTED} states has no uniformly random ones to offer"
            ))
            .with_help("give a number of random moves instead")
        })
    }

    /// `length` random moves. None is of the same generator as an earlier one with only moves between that it
    /// commutes with, as long as the puzzle leaves a choice.
    pub(crate) fn random_word(
        &self,
        length: usize,
        metric: Option<Metric>,
        random: &mut Random,
        control: &Control,
    ) -> Result<MoveSequence> {
        /// A move is taken to cancel if it commutes with so many before it, and was used before them.
        const FURTHEST: usize = 64;
        control.reserve(length.saturating_mul(32), "a scramble so long")?;
        let (puzzle, metric) = (self.for_metric(metric), self.metric(metric));
        if self.needs_group().is_err() {
            return self
                .random_possible_word(length, metric, random, control)
                .map(|word| self.sequence_of(word));
        }
        let (solving, mut known) = (&puzzle.rules().solving, FxHashMap::default());
        let (mut indices, mut word, mut last_use) = (Vec::<usize>::new(), Vec::new(), FxHashMap::default());
        for step in 0..length {
            control.check_at(step)?;
            let mut cancels = |index: &usize| {
                let commutes = |&other: &usize| {
                    *known
                        .entry((*index, other))
                        .or_insert_with(|| puzzle.named_moves().commute(solving[*index], solving[other]))
                };
                last_use
                    .get(index)
                    .is_some_and(|&at: &usize| indices[at + 1..].iter().rev().take(FURTHEST).all(commutes))
            };
            let mut draws = std::iter::repeat_with(|| match indices.last() {
                Some(last) if solving.len() > 1 => {
                    (last + random.random_range(1..solving.len())) % solving.len()
                }
                _ => random.random_range(0..solving.len()),
            });
            let index = draws.by_ref().take(TRIES).find(|index| !cancels(index)).unwrap_or_else(|| {
                last_use.clear();
                draws.next().unwrap_or(0)
            });
            last_use.insert(index, step);
            indices.push(index);
            word.push(puzzle.random_power(index, metric, random));
        }
        Ok(puzzle.sequence_of(puzzle.with_real_layers(&word).unwrap_or(word)))
    }

    fn random_power(&self, index: usize, metric: Metric, random: &mut Random) -> Turn {
        let power = |random: &mut Random| match metric {
            Metric::HalfTurn => random.random_range(1..i32::MAX),
            _ => [1, -1][random.random_range(0..2)],
        };
        let mut turns = (0..TRIES).map(|_| self.named(Turn::new(index, power(random)), metric));
        turns.find(|turn| turn.power != 0).unwrap_or(self.rules().solving[index])
    }

    /// The same, where each move must be possible after those before it.
    fn random_possible_word(
        &self,
        length: usize,
        metric: Metric,
        random: &mut Random,
        control: &Control,
    ) -> Result<Vec<Turn>> {
        let moves = match self.tray() {
            Some(_) => self.rules().solving.to_vec(),
            None => self
                .bandaged_solver(metric, control)?
                .moves
                .turns
                .iter()
                .map(|&turn| self.named(turn, metric))
                .collect(),
        };
        let (mut state, mut word) = (self.solved(), Vec::<Turn>::new());
        for _ in 0..length {
            control.check()?;
            let cancels = |turn: &Turn| match self.tray() {
                Some(_) => word.last() == self.inverse_word(&[*turn]).first(),
                None => {
                    let mut passed = word
                        .iter()
                        .rev()
                        .take(TRIES)
                        .take_while(|&&other| self.named_moves().commute(*turn, other));
                    passed.any(|other| other.index == turn.index)
                }
            };
            let possible = moves.iter().copied().filter(|&turn| state.turned_if_possible(&[turn]).is_ok());
            let (poor, good): (Vec<Turn>, Vec<Turn>) = possible.partition(cancels);
            let &turn = good
                .choose(random)
                .or(poor.choose(random))
                .ok_or_else(|| Error::input("no move of this puzzle is possible"))?;
            state.apply(&[turn]);
            word.push(turn);
        }
        Ok(word)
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
            Ok(word.to_string())
        })
    }
}
