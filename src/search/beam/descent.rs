//! Going down a chain of subgroups, with a beam for each stage and many words carried from one to the next.
//!
//! A stage's score sees only pieces and pairs, so a state that satisfies it may still lie outside the subgroup,
//! by a parity for example. Each is tested exactly before it is carried on.

use itertools::Itertools;
use rayon::prelude::*;

use super::heuristic::{Heuristic, Scoring};
use super::search::{Beam, SLACK};
use super::stage::Stage;
use crate::control::Control;
use crate::error::Result;
use crate::group::{ColouringRefiner, DenseGroup, Search};
use crate::search::pieces::{Frame, Pieces, Word};

pub(crate) struct Descent {
    /// Each stage, with a search of the subgroup that it ends in.
    stages: Vec<(Stage, Search)>,
    pub work: f64,
}

impl Descent {
    /// The stages from the first subgroup of `chain` to the last.
    pub fn new(pieces: &Pieces, chain: &[Word], scoring: Scoring, control: &Control) -> Result<Descent> {
        let (mut stages, mut work) = (Vec::new(), 0.0);
        for [own, next] in chain.array_windows() {
            let heuristic =
                Heuristic::new(pieces, (0..pieces.slots.len()).collect(), [own, next], scoring, control)?;
            let generators = next.iter().map(|&letter| pieces.alphabet.moves.perms[letter as usize].clone());
            let subgroup = DenseGroup::new(pieces.colours.len(), generators.collect());
            let mut constraints = [ColouringRefiner::boxed(&pieces.colours, &pieces.colours)];
            work += heuristic.work + (pieces.colours.len() as f64).powi(3) * 10.0;
            stages.push((
                Stage::new(pieces, heuristic, next),
                Search::new(&subgroup, &mut constraints, control)?,
            ));
        }
        Ok(Descent { stages, work })
    }

    pub fn is_empty(&self) -> bool {
        self.stages.is_empty()
    }

    /// Words of less than `longest` moves that take a state into the last subgroup, cheapest first, and the work
    /// that they took. The state is given both by its pieces' places and by its colours.
    pub fn descend(
        &self,
        pieces: &Pieces,
        places: &[Frame],
        colours: &[u32],
        width: usize,
        longest: usize,
        control: &Control,
    ) -> Result<(Vec<Word>, f64)> {
        let (mut starts, mut work) = (vec![Vec::new()], 0.0);
        let carried = width / 10 + 10;
        for (stage, subgroup) in &self.stages {
            let member = |word: Word| {
                let perms = word.iter().map(|&letter| &pieces.alphabet.moves.perms[letter as usize]);
                let colours = perms.fold(colours.to_vec(), |colours, by| by.carry(&colours));
                let found = subgroup.find(&mut [ColouringRefiner::boxed(&pieces.colours, &colours)], control);
                found.map(|found| found.map(|_| word)).transpose()
            };
            let mut beam = Beam::new(pieces, stage, places, &starts, width);
            let (mut arrived, mut last_depth) = (Vec::new(), longest);
            loop {
                let words =
                    beam.arrivals().take(2 * carried).map(|at| beam.word(beam.depth, at)).collect_vec();
                work += (words.len() * colours.len() * 200) as f64;
                arrived.extend(words.into_par_iter().filter_map(member).collect::<Result<Vec<_>>>()?);
                if !arrived.is_empty() {
                    last_depth = last_depth.min(beam.depth + SLACK);
                }
                let is_over = arrived.len() >= carried || beam.depth >= last_depth || beam.has_stalled();
                if is_over || !beam.advance(control)? {
                    break;
                }
            }
            work += beam.expanded as f64 * stage.heuristic.work_per_state();
            arrived.sort_by_key(|word| pieces.alphabet.cost(word));
            starts = arrived;
            if starts.is_empty() {
                break;
            }
        }
        Ok((starts, work))
    }
}
