//! Metrics, and the set of moves that a metric makes from some generators.

use num_traits::ToPrimitive;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::control::Control;
use crate::error::{Error, Result, Setting};
use crate::perm::Dense;

/// What counts as one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Metric {
    /// `htm`: any power of a generator.
    #[default]
    HalfTurn,
    /// `qtm`: a generator or its inverse.
    QuarterTurn,
    /// `forward`: a generator.
    Forward,
    /// `stm`: any turn of one layer, inner or outer.
    SliceTurn,
}

impl Metric {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Metric::HalfTurn => "htm",
            Metric::QuarterTurn => "qtm",
            Metric::Forward => "forward",
            Metric::SliceTurn => "stm",
        }
    }
}

impl std::str::FromStr for Metric {
    type Err = Error;

    fn from_str(name: &str) -> Result<Metric> {
        match name.to_lowercase().as_str() {
            "htm" => Ok(Metric::HalfTurn),
            "qtm" => Ok(Metric::QuarterTurn),
            "stm" => Ok(Metric::SliceTurn),
            "forward" => Ok(Metric::Forward),
            _ => {
                Err(Error::input(format!("`{name}` is not a metric: use htm, qtm, stm or forward"))
                    .blaming(name))
            }
        }
    }
}

/// A power of one of a list of permutations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Turn {
    pub index: u32,
    pub power: i32,
}

impl Turn {
    pub fn new(index: usize, power: i32) -> Turn {
        Turn { index: index as u32, power }
    }
}

/// The exponent nearest zero that acts as `power` does; at half the order, the positive one.
pub(crate) fn least_power(power: i64, order: i64) -> i64 {
    let power = power.rem_euclid(order);
    if 2 * power > order { power - order } else { power }
}

/// The distinct moves of a metric, in the order in which searches try them.
pub(crate) struct MoveSet {
    /// Each move as a power of a generator.
    pub turns: Vec<Turn>,
    pub perms: Vec<Dense>,
}

impl MoveSet {
    pub fn new(generators: &[Dense], metric: Metric, control: &Control) -> Result<MoveSet> {
        const MOST_POWERS: i64 = 50_000;
        let mut moves = MoveSet { turns: Vec::new(), perms: Vec::new() };
        let mut seen = FxHashSet::default();
        let mut add = |turn: Turn, perm: Dense| {
            if !perm.is_identity() && seen.insert(perm.clone()) {
                moves.turns.push(turn);
                moves.perms.push(perm);
            }
        };
        for (index, generator) in generators.iter().enumerate() {
            add(Turn::new(index, 1), generator.clone());
            if metric == Metric::QuarterTurn {
                add(Turn::new(index, -1), generator.inverse());
            } else if metric == Metric::HalfTurn {
                let Some(order) = generator.order().to_i64().filter(|&order| order <= MOST_POWERS) else {
                    return Err(Error::limit(format!(
                        "a generator has more than {MOST_POWERS} powers to search"
                    ))
                    .with_advice(
                        "{} counts only a generator and its inverse as moves",
                        &[Setting::QuarterTurns],
                    ));
                };
                let mut perm = generator.clone();
                for power in 2..order {
                    control.check_at(power as usize)?;
                    perm = perm.then(generator);
                    add(Turn::new(index, least_power(power, order) as i32), perm.clone());
                }
            }
        }
        Ok(moves)
    }

    pub fn len(&self) -> usize {
        self.perms.len()
    }

    pub fn inverses(&self) -> Vec<Dense> {
        self.perms.iter().map(Dense::inverse).collect()
    }

    /// The product of `start` and then the moves of `word`.
    pub fn after(&self, start: &Dense, word: &[usize]) -> Dense {
        let (mut element, mut spare) = (start.clone(), start.clone());
        word.iter().for_each(|&by| element.append(&self.perms[by], &mut spare));
        element
    }

    /// Each move's index, by its permutation.
    pub fn numbers(&self) -> FxHashMap<&Dense, usize> {
        self.perms.iter().zip(0..).collect()
    }

    /// For each move, the index of its inverse. The set must be closed under inverses.
    pub fn inverse_indices(&self) -> Vec<usize> {
        let numbers = self.numbers();
        self.inverses().iter().map(|inverse| numbers[inverse]).collect()
    }

    pub fn is_closed_under_inverses(&self) -> bool {
        let perms: FxHashSet<&Dense> = self.perms.iter().collect();
        self.inverses().iter().all(|inverse| perms.contains(inverse))
    }
}
