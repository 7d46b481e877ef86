//! The slice turn metric: the half-turn metric of a puzzle whose generators are its single layers.
//!
//! A turn of a cube's middle layer moves the centres, which would give the search 24 orientations to aim at. So
//! the turn of all the other layers stands in for it. The two differ by a rotation, and a solution is rewritten
//! afterwards, with the moves after each stand-in relabelled to suit.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::named_moves::NamedMoves;
use crate::perm::Dense;
use crate::puzzle::{Puzzle, Rules};
use crate::search::{Metric, Turn};

pub(in crate::puzzle) struct StandIns {
    /// Each stand-in's place among the named moves, and the rotation that it is a part of.
    rotations: Vec<(u32, Vec<Turn>)>,
    /// Every turn of a real layer, by what it does.
    layers: FxHashMap<Dense, Turn>,
}

fn moved(perm: &Dense) -> impl Iterator<Item = usize> + '_ {
    perm.images().enumerate().filter(|(point, image)| point != image).map(|(point, _)| point)
}

impl Puzzle {
    /// The puzzle to search in `metric`, or else in its own. Its other metrics need no other puzzle.
    pub(in crate::puzzle) fn for_metric(&self, metric: Option<Metric>) -> &Puzzle {
        let has_layers = !self.rules().is_restricted && !self.is_bandaged() && self.tray().is_none();
        match metric.unwrap_or(self.rules().metric) {
            Metric::SliceTurn if has_layers => self.0.sliced.get_or_init(|| self.in_layers()),
            _ => self,
        }
    }

    fn in_layers(&self) -> Puzzle {
        let (rules, degree) = (self.rules(), self.body().degree);
        let perm = |word: &[Turn]| self.named_moves().product(word, degree);
        let (mut named_moves, mut solving) = (Arc::clone(&rules.named_moves), rules.solving.to_vec());
        let reached: FxHashSet<usize> =
            solving.iter().flat_map(|&turn| moved(&self.dense(turn)).collect_vec()).collect();
        let may_turn = !rules.rotations.is_empty() && self.has_plain_goal();
        let (mut rotations, mut real) = (Vec::new(), Vec::new());
        for axis in self.named_moves().axes() {
            let blocks =
                (2..=axis.layers.len()).map(|depth| perm(&axis.layers[..depth].concat())).collect_vec();
            solving.retain(|&turn| {
                turn.index as usize >= rules.named_moves.len() || !blocks.contains(&self.dense(turn))
            });
            let is_reached = |layer: &&Vec<Turn>| moved(&perm(layer)).all(|point| reached.contains(&point));
            let others = axis.layers.iter().chain(&axis.far_layers).filter(is_reached).cloned().collect_vec();
            let has_stand_in =
                !axis.far_layers.is_empty() || (may_turn && others.len() + 1 == axis.layers.len());
            for (layer, depth) in axis.layers.iter().zip(1..) {
                let turn = match layer[..] {
                    [single] => Turn { power: 1, ..single },
                    // It is named from the nearer face.
                    _ if 2 * depth > axis.layers.len() + 1 && axis.rotation.is_some() => continue,
                    _ => NamedMoves::add(&mut named_moves, &format!("{depth}{}", axis.face), &perm(layer)),
                };
                real.push(turn);
                solving.extend(Some(turn).filter(|_| !has_stand_in || is_reached(&layer)));
            }
            if has_stand_in && others.len() > 1 {
                let word = self.named_moves().merged(others.concat());
                let turn =
                    NamedMoves::add(&mut named_moves, &format!("({})", self.spell(&word)), &perm(&word));
                solving.push(turn);
                rotations.extend(axis.rotation.clone().map(|rotation| (turn.index, rotation)));
            }
        }
        // Each layer was met from both of its faces.
        let either_way = |turn: &Turn| {
            let perm = named_moves.product(&[*turn], degree);
            perm.images().collect_vec().min(perm.inverse().images().collect())
        };
        let solving = solving.into_iter().unique_by(either_way).collect();
        let powers = real
            .iter()
            .rev()
            .cartesian_product(1..=6)
            .map(|(turn, power)| named_moves.reduced(turn.index, power));
        let layers = powers.map(|turn| (named_moves.product(&[turn], degree), turn)).collect();
        let stand_ins = (!rotations.is_empty()).then(|| Arc::new(StandIns { rotations, layers }));
        Puzzle::new(Rules {
            named_moves,
            solving,
            stand_ins,
            is_restricted: true,
            metric: Metric::HalfTurn,
            ..rules.clone()
        })
    }

    pub(in crate::puzzle) fn is_stand_in(&self, turn: Turn) -> bool {
        self.rules().stand_ins.iter().flat_map(|all| &all.rotations).any(|(index, _)| *index == turn.index)
    }

    /// The word with a real layer for each stand-in, if it has any. It leaves the puzzle in another orientation.
    pub(in crate::puzzle) fn with_real_layers(&self, word: &[Turn]) -> Option<Vec<Turn>> {
        let (StandIns { rotations, layers }, degree) =
            (self.rules().stand_ins.as_deref()?, self.body().degree);
        let mut turned = Dense::identity(degree);
        let real = |&turn: &Turn| {
            let rotation =
                rotations.iter().find(|(index, _)| *index == turn.index).map_or(&[][..], |(_, word)| word);
            let back = self
                .named_moves()
                .product(&self.named_moves().power_of(rotation, (-turn.power).into()), degree);
            let layer = self.dense(turn).then(&back).conjugate(&turned);
            turned = back.then(&turned);
            layers.get(&layer).copied()
        };
        word.iter().map(real).collect()
    }
}
