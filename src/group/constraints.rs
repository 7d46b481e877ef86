//! The constraints that backtrack search can be given.

use itertools::Itertools;

use super::backtrack::{Constraint, Paint, Side, mix};
use crate::control::Control;
use crate::error::Result;
use crate::perm::Dense;

/// The element takes each point to one whose `target` colour is its own `source` colour.
pub(crate) struct CarriesColours {
    pub source: Vec<u32>,
    pub target: Vec<u32>,
}

impl CarriesColours {
    pub fn boxed(source: &[u32], target: &[u32]) -> Box<dyn Constraint> {
        Box::new(CarriesColours { source: source.to_vec(), target: target.to_vec() })
    }
}

impl Constraint for CarriesColours {
    fn holds(&self, element: &Dense) -> bool {
        element.images().zip(&self.source).all(|(image, &colour)| self.target[image] == colour)
    }

    fn preferred_base(&self) -> Vec<usize> {
        let sizes = self.source.iter().counts();
        let commonest = sizes.iter().map(|(&&colour, &size)| (size, colour)).max();
        let rarity = |&point: &usize| (sizes[&self.source[point]], self.source[point]);
        (0..self.source.len())
            .filter(|point| Some(rarity(point)) != commonest)
            .sorted_by_key(rarity)
            .collect()
    }

    fn mark(&mut self, side: Side, marked: &[usize], paints: &mut [Paint], _: &Control) -> Result<bool> {
        if marked.is_empty() {
            for (paint, &colour) in paints.iter_mut().zip(side.pick(&self.source, &self.target)) {
                *paint = mix(*paint, colour.into());
            }
        }
        Ok(true)
    }
}
