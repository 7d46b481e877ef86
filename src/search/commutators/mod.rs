//! Short words by commutators: find algorithms that disturb few pieces, and insert them into a skeleton,
//! orbit by orbit, wherever they cancel most.

mod algorithm;
mod form;
mod insertion;
mod library;
mod mining;
mod parity;
mod residue;
mod scan;
mod shelf;
mod stored;
mod survey;
mod three_cycles;

#[cfg(test)]
mod tests;

pub(crate) use algorithm::Algorithm;
pub(crate) use form::{Core, Form};
pub(crate) use insertion::insert;
pub(crate) use library::Library;
pub(crate) use survey::{Survey, SurveyLimits};
