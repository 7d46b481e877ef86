//! The elements of a group, one at a time.

use super::{Chain, DenseGroup};
use crate::control::Control;
use crate::error::Result;
use crate::perm::Dense;

/// Yields the elements in the order of their one-line forms, holding only one branch of the chain.
pub(crate) struct Elements {
    chain: Chain,
    /// For each level entered, the element so far and the orbit points still to try, last first.
    branch: Vec<(Dense, Vec<usize>)>,
    start: Option<Dense>,
}

impl Elements {
    pub fn new(group: &DenseGroup, control: &Control) -> Result<Elements> {
        let start = Some(Dense::identity(group.degree()));
        Ok(Elements { chain: group.chain_with_base(&[], control)?, branch: Vec::new(), start })
    }
}

impl Iterator for Elements {
    type Item = Dense;

    fn next(&mut self) -> Option<Dense> {
        let mut element = match self.start.take() {
            Some(start) => start,
            None => {
                while self.branch.last()?.1.is_empty() {
                    self.branch.pop();
                }
                self.step()
            }
        };
        while let Some(level) = self.chain.levels().get(self.branch.len()) {
            let mut untried = level.orbit().to_vec();
            untried.sort_unstable_by_key(|&point| std::cmp::Reverse(element.image(point)));
            self.branch.push((element, untried));
            element = self.step();
        }
        Some(element)
    }
}

impl Elements {
    /// Takes the next orbit point at the deepest level entered.
    fn step(&mut self) -> Dense {
        let depth = self.branch.len() - 1;
        let (so_far, untried) = &mut self.branch[depth];
        let mut element = so_far.clone();
        self.chain.levels()[depth].prepend(
            untried.pop().expect("a point is left"),
            &mut element,
            &mut so_far.clone(),
        );
        element
    }
}
