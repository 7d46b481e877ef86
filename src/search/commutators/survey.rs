//! A survey of the short words that disturb few pieces, for people to learn from.
//!
//! It tries every word up to the length that its budget allows, and beyond that it mines commutators as the solver
//! does. So the shorter words are the shortest for their effects, and the longer ones may not be.

use std::ops::ControlFlow;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::algorithm::Algorithm;
use super::mining::Mine;
use crate::control::Control;
use crate::error::Result;
use crate::search::canonical::CanonicalSequences;
use crate::search::depth_first::{Flow, Next, SearchTree, depth_first};
use crate::search::pieces::{Frame, Letter, Pieces, Word};

#[derive(Clone, Copy)]
pub(crate) struct SurveyLimits {
    /// The pieces that the exhaustive search may move, over all its words.
    pub most_steps: f64,
    /// The rounds of mining that are always dug, and the most that are dug while nothing is found.
    pub rounds: [usize; 2],
    /// The effects that are kept.
    pub most_effects: usize,
}

pub(crate) struct Survey<'a> {
    pieces: &'a Pieces,
    most_pieces: usize,
    most_cost: usize,
    limits: SurveyLimits,
    /// The cheapest word for each effect.
    best: FxHashMap<Vec<[Frame; 2]>, Word>,
    /// Every word that costs no more than this was tried.
    pub exhausted: usize,
}

impl<'a> Survey<'a> {
    /// Finds words that cost at most `most_cost`, and disturb from one to `most_pieces` pieces.
    pub fn new(
        pieces: &'a Pieces,
        (most_pieces, most_cost): (usize, usize),
        limits: SurveyLimits,
        control: &Control,
    ) -> Result<Survey<'a>> {
        let mut survey =
            Survey { pieces, most_pieces, most_cost, limits, best: FxHashMap::default(), exhausted: 0 };
        if pieces.slots.is_empty() {
            survey.exhausted = most_cost;
            return Ok(survey);
        }
        survey.try_every_word(control)?;
        if survey.exhausted < most_cost {
            let _activity = control.announce("mining commutators".to_owned());
            let mut mine = Mine::new(pieces, &(0..pieces.orbits.len()).collect_vec(), control)?;
            for round in 0..limits.rounds[1] {
                if round >= limits.rounds[0] && !survey.best.is_empty() {
                    break;
                }
                mine.dig(control)?;
                for algorithm in mine.algorithms.drain(..).filter(|found| found.effect.len() <= most_pieces) {
                    control.check()?;
                    let both = [algorithm.inverse(pieces), algorithm].into_iter();
                    both.flat_map(|one| one.shifts(pieces)).for_each(|shift| survey.offer(shift.word));
                }
            }
        }
        Ok(survey)
    }

    fn try_every_word(&mut self, control: &Control) -> Result<()> {
        /// A puzzle with one generator has few words of any length.
        const LONGEST: usize = 100;
        let (pieces, alphabet) = (self.pieces, &self.pieces.alphabet);
        let letters = alphabet.letters().filter(|&letter| alphabet.cost(&[letter]) == 1).collect_vec();
        let perms = letters.iter().map(|&letter| alphabet.moves.perms[letter as usize].clone()).collect_vec();
        let (canonical, most) = (CanonicalSequences::new(&perms), self.limits.most_steps);
        let fits = |&length: &usize| canonical.word_count(length) * pieces.slots.len().max(16) as f64 <= most;
        self.exhausted = (0..=self.most_cost.min(LONGEST)).take_while(fits).last().unwrap_or(0);
        let _activity = control.announce(format!("trying {} moves", self.exhausted));
        let mut tree = EveryWord { survey: self, letters, spare: Vec::new(), nodes: 0, control };
        depth_first(&mut tree, &canonical, &pieces.slots, &mut Vec::new()).map(drop)
    }

    fn offer(&mut self, word: Word) {
        let pieces = self.pieces;
        let Algorithm { word, cost, effect } =
            Algorithm::new(pieces, word.clone(), |frame| pieces.image(frame, &word));
        let has_room = self.best.len() < self.limits.most_effects;
        match self.best.get_mut(&effect) {
            _ if effect.is_empty() || cost > self.most_cost => {}
            Some(known) if cost < pieces.alphabet.cost(known) => *known = word,
            None if has_room => drop(self.best.insert(effect, word)),
            _ => {}
        }
    }

    pub fn algorithms(self) -> impl Iterator<Item = Algorithm> {
        let alphabet = &self.pieces.alphabet;
        self.best.into_iter().map(|(effect, word)| Algorithm { cost: alphabet.cost(&word), word, effect })
    }
}

struct EveryWord<'a, 'b> {
    survey: &'a mut Survey<'b>,
    /// The letters that are one move each.
    letters: Vec<Letter>,
    spare: Vec<Vec<Frame>>,
    nodes: usize,
    control: &'a Control,
}

impl SearchTree for EveryWord<'_, '_> {
    /// Where each slot's first frame has gone.
    type Node<'n> = &'n [Frame];

    #[inline]
    fn enter(&mut self, places: Self::Node<'_>, word: &[usize]) -> Result<Next> {
        self.nodes += 1;
        self.control.check_at(self.nodes)?;
        let Survey { pieces, most_pieces, exhausted, .. } = *self.survey;
        if places.iter().zip(&pieces.slots).filter(|(place, home)| place != home).count() <= most_pieces {
            let letters = word.iter().map(|&by| self.letters[by]).collect_vec();
            self.survey.offer(pieces.alphabet.joined(&[&letters]));
        }
        Ok(if word.len() < exhausted { Next::Expand } else { Next::Backtrack })
    }

    #[inline]
    fn each_child(
        &mut self,
        places: Self::Node<'_>,
        _: usize,
        moves: &[u32],
        mut descend: impl FnMut(&mut Self, usize, Self::Node<'_>) -> Flow,
    ) -> Flow {
        let mut child = self.spare.pop().unwrap_or_else(|| places.to_vec());
        for by in moves.iter().map(|&by| by as usize) {
            let images = &self.survey.pieces.images[self.letters[by] as usize];
            child.iter_mut().zip(places).for_each(|(to, &from)| *to = images[from as usize]);
            let _ = descend(self, by, &child)?;
        }
        self.spare.push(child);
        Ok(ControlFlow::Continue(()))
    }
}
