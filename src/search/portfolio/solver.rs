//! The tables that the plans need, built when they are first asked for and kept for later states.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use itertools::Itertools;

use super::plans::{Plan, USUAL};
use crate::control::Control;
use crate::error::Result;
use crate::group::cached;
use crate::search::beam::{Descent, Heuristic, Stage, find_chain};
use crate::search::commutators::Library;
use crate::search::pieces::{Pieces, Word};

pub(crate) struct ShortSolver {
    pub pieces: Pieces,
    /// The logarithm of the factor by which each move multiplies the number of words.
    pub nats_per_move: f64,
    /// The letters of each subgroup that the caller wants to solve through, the largest first.
    pub(super) given_chain: Vec<Word>,
    library: OnceLock<Library>,
    routes: Mutex<Vec<(Plan, Arc<OnceLock<Route>>)>>,
}

/// The beams of one plan.
pub(super) struct Route {
    pub descent: Descent,
    pub last: Stage,
    /// The work that building them took.
    pub work: f64,
}

impl ShortSolver {
    pub fn new(pieces: Pieces, given_chain: Vec<Word>) -> ShortSolver {
        let nats_per_move = pieces.alphabet.nats_per_move(&pieces.alphabet.letters().collect_vec());
        ShortSolver { pieces, nats_per_move, given_chain, library: OnceLock::new(), routes: Mutex::default() }
    }

    pub(super) fn library(&self, control: &Control) -> Result<&Library> {
        cached(&self.library, || Library::load_or_mine(&self.pieces, control))
    }

    /// Where the plan's route is kept, once [`route`](ShortSolver::route) has built it.
    pub(super) fn cell(&self, plan: Plan) -> Arc<OnceLock<Route>> {
        let mut routes = self.routes.lock().unwrap_or_else(PoisonError::into_inner);
        let at = routes.iter().position(|(known, _)| *known == plan).unwrap_or_else(|| {
            routes.push((plan, Arc::default()));
            routes.len() - 1
        });
        Arc::clone(&routes[at].1)
    }

    pub(super) fn route(&self, plan: Plan, control: &Control) -> Result<Route> {
        let pieces = &self.pieces;
        let (tracked, scoring) = match plan {
            Plan::Orbits(count, scoring) => {
                let orbits = self.library(control)?.order().take(count);
                (orbits.flat_map(|orbit| pieces.orbits[orbit].slots.clone()).collect_vec(), scoring)
            }
            Plan::Whole(scoring) => ((0..pieces.slots.len()).collect(), scoring),
            Plan::GivenChain | Plan::FoundChain => ((0..pieces.slots.len()).collect(), USUAL),
        };
        let whole = vec![pieces.letters_on(&tracked)];
        let (chain, work) = match plan {
            Plan::FoundChain => find_chain(pieces, control)?,
            Plan::GivenChain => ([whole, self.given_chain.clone()].concat(), 0.0),
            _ => (whole, 0.0),
        };
        let descent = Descent::new(pieces, &chain, scoring, control)?;
        let heuristic = Heuristic::new(pieces, tracked, [&chain[chain.len() - 1], &[]], scoring, control)?;
        Ok(Route {
            work: work + descent.work + heuristic.work,
            descent,
            last: Stage::new(pieces, heuristic, &[]),
        })
    }
}
