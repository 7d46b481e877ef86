//! Which searches are tried on one state, and in what order.

use super::general::{Family, General, Start};
use super::solution::beyond_depth;
use super::{Puzzle, SolveOptions};
use crate::control::Control;
use crate::error::Result;
use crate::group::cached;
use crate::search::{Effort, Metric, MoveSet, Phases, ShortWords, Turn, Verdict};

/// The solving of one solvable state.
pub(super) struct Attempt<'a> {
    pub general: &'a General,
    pub puzzle: &'a Puzzle,
    pub metric: Metric,
    pub starts: Vec<(&'a Family, Vec<Start>)>,
    pub options: &'a SolveOptions,
    pub control: &'a Control,
}

impl Attempt<'_> {
    /// A word, and whether it is proved shortest. The cheaper methods come first.
    pub fn run(&self) -> Result<(Vec<Turn>, bool)> {
        let space = self.general.space(self.starts[0].0, self.metric, self.control)?;
        let longest = self.options.max_depth.unwrap_or(usize::MAX);
        // Phases take a few milliseconds, but tell every point apart, and so do worse where some are alike.
        let effort = match self.options.optimal || space.is_small() {
            true => Effort::Endless,
            false if self.has_time_to_use() || !self.starts[0].0.stabilizer.is_trivial() => Effort::Quick,
            false => Effort::Brief,
        };
        match self.shortest(effort, longest)? {
            (Some(word), is_optimal) if is_optimal || effort == Effort::Quick => {
                return Ok((word, is_optimal));
            }
            (None, true) => return Err(beyond_depth(longest)),
            _ => {}
        }
        let Some(word) = self.by_phases()? else {
            let found = if effort == Effort::Brief {
                self.shortest(Effort::Quick, usize::MAX)?
            } else {
                (None, false)
            };
            return match found {
                (Some(word), is_optimal) => Ok((word, is_optimal)),
                (None, _) => Ok((self.by_short_words()?, false)),
            };
        };
        if self.control.check().is_err() || !space.is_quick_to_search(word.len().saturating_sub(1)) {
            return Ok((word, false));
        }
        match self.shortest(Effort::Quick, word.len().saturating_sub(1)) {
            Ok((shorter, is_optimal)) => Ok((shorter.unwrap_or(word), is_optimal)),
            Err(_) => Ok((word, false)),
        }
    }

    fn has_time_to_use(&self) -> bool {
        self.options.uses_all_time && self.control.has_time_limit()
    }

    /// The shortest word found of at most `longest` moves, and whether the search was complete.
    fn shortest(&self, effort: Effort, mut longest: usize) -> Result<(Option<Vec<Turn>>, bool)> {
        let (mut best, mut ruled_out) = (None, usize::MAX);
        for (family, starts) in &self.starts {
            let space = self.general.space(family, self.metric, self.control)?;
            match space.solve(starts, effort, longest, self.control)? {
                Verdict::Shortest(word) if word.is_empty() => return Ok((Some(Vec::new()), true)),
                Verdict::Shortest(word) => {
                    longest = word.len() - 1;
                    best = Some(self.puzzle.named_word(space.moves(), &word, self.metric));
                }
                Verdict::NoneWithin(length) => ruled_out = ruled_out.min(length),
            }
        }
        Ok((best, ruled_out >= longest))
    }

    fn by_phases(&self) -> Result<Option<Vec<Turn>>> {
        /// Phases count any power as one move, which says little of other metrics if powers run higher.
        const HIGHEST_ORDER: u8 = 6;
        let General { generators, group, phases, .. } = self.general;
        if self.metric != Metric::HalfTurn && generators.iter().any(|by| by.order() > HIGHEST_ORDER.into()) {
            return Ok(None);
        }
        let build =
            || Phases::new(group, MoveSet::new(generators, Metric::HalfTurn, self.control)?, self.control);
        let Some(phases) = cached(phases, build)? else { return Ok(None) };
        let wanted = self.options.max_depth.filter(|_| self.metric == Metric::HalfTurn);
        let wanted = wanted.or(self.has_time_to_use().then_some(0));
        let word = phases.solve(&self.starts[0].1[0], wanted, self.control)?;
        word.map(|word| self.tidied(self.puzzle.named_word(&phases.moves, &word, Metric::HalfTurn)))
            .transpose()
    }

    fn by_short_words(&self) -> Result<Vec<Turn>> {
        let General { generators, group, short_words, .. } = self.general;
        // The method needs inverses, which the forward metric then spells out.
        let searched = if self.metric == Metric::Forward { Metric::QuarterTurn } else { self.metric };
        let build =
            || ShortWords::new(group, MoveSet::new(generators, searched, self.control)?, self.control);
        let (words, (family, starts)) = (cached(&short_words[searched as usize], build)?, &self.starts[0]);
        let word = words.solve(&starts[0], &family.stabilizer, self.options.uses_all_time, self.control)?;
        self.tidied(self.puzzle.named_word(&words.moves, &word, searched))
    }

    fn tidied(&self, word: Vec<Turn>) -> Result<Vec<Turn>> {
        // The time may be up by now, and tidying is quick.
        Ok(self.puzzle.one_token_a_move(&self.puzzle.simplify(word, &Control::new())?, Some(self.metric)))
    }
}
