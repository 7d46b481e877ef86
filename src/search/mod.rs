//! Searches for words in generators. Nothing here knows what a puzzle is, or which search suits one: the
//! caller chooses, and passes the limits in.
//!
//! A word is a list of indices into a [`MoveSet`], and `by` is such an index. A state's distance is the
//! fewest moves that take it to the goal. Costs are counted in look-ups, each about one probe of a large
//! table.
//!
//! | module | job |
//! |---|---|
//! | `moves`, `canonical`, `depth_first` | the moves of a metric, the words worth trying, and the search over them |
//! | `state`, `cache` | representations of states; keeping slow tables between runs |
//! | `breadth_first` | the perimeter, distance tables and distance distributions |
//! | `pruning`, `optimal` | shortest words by IDA*, and its pruning tables |
//! | `bidirectional` | shortest words near the goal, with no stabilizer chain |
//! | `multiphase` | short words in milliseconds, for groups a little too large for IDA* |
//! | `pieces`, `beam`, `commutators`, `portfolio` | short words for groups of any order |
//! | `minkwitz` | a word for any element, however long |
//! | `linear` | moves that commute, by linear algebra |
//! | `graph`, `bandaged`, `sliding` | moves that are not always possible |
//! | `picks`, `random_walk` | all products of a given length; solving by chance |

mod bandaged;
mod beam;
mod bidirectional;
mod breadth_first;
mod cache;
mod canonical;
pub(crate) mod commutators;
mod depth_first;
mod graph;
pub(crate) mod linear;
mod minkwitz;
mod moves;
mod multiphase;
mod optimal;
mod picks;
pub(crate) mod pieces;
mod portfolio;
mod pruning;
mod random_walk;
pub(crate) mod sliding;
mod state;

#[cfg(test)]
mod tests;

pub(crate) use bandaged::{BandagedSolver, Bandages};
pub(crate) use bidirectional::meet_in_the_middle;
pub(crate) use breadth_first::distribution::DistanceDistribution;
pub(crate) use breadth_first::perimeter::{Perimeter, VisitLayer};
pub(crate) use depth_first::Flow;
pub(crate) use graph::MoveGraph;
pub(crate) use minkwitz::Minkwitz;
pub use moves::Metric;
pub(crate) use moves::{MoveSet, Turn, least_power};
pub(crate) use multiphase::solver::{MultiphaseLimits, MultiphaseSolver};
pub(crate) use multiphase::subgroup_chain::ChainLimits;
pub(crate) use optimal::solver::{Effort, OptimalSolver, Verdict};
pub(crate) use picks::Picks;
pub(crate) use portfolio::{Portfolio, Schedule, ShortSolver, Technique};
pub(crate) use random_walk::random_walks;
