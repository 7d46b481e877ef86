//! The state space: the colourings that some moves make from the goal.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::packed::{Packing, Shuffles};
use crate::control::Control;
use crate::error::Result;
use crate::group::DenseGroup;
use crate::group::orbits::Partition;
use crate::perm::Dense;
use crate::search::canonical::CanonicalSequences;
use crate::search::moves::MoveSet;

/// A state is given as an element that takes the goal to it. Two elements give the same state when they lie
/// in one coset of the goal's stabilizer. So the goal is coloured here by the stabilizer's orbits, which is
/// the finest colouring with that stabilizer.
pub(crate) struct StateSpace {
    pub group: DenseGroup,
    pub moves: MoveSet,
    /// The goal. Colours are numbered from 0 in each orbit of the group, so that they usually fit in a byte.
    pub colours: Vec<u32>,
    /// The least point of each point's orbit under the group.
    orbit_of: Vec<u32>,
    /// Indexed by an orbit's least point and then by a colour: a point where the goal has that colour.
    homes: Vec<Vec<usize>>,
    pub count: BigUint,
    /// Whether the stabilizer is trivial, so that states and group elements are the same thing.
    pub are_elements: bool,
    pub packing: Packing,
    /// The moves, as shuffles of a packed state.
    pub forward: Shuffles,
    /// Their inverses.
    pub backward: Shuffles,
    pub canonical: CanonicalSequences,
    /// Whether words longer than the shortest are wanted. Then the table for each distance must let nearer
    /// states through as well.
    pub has_slack: bool,
}

impl StateSpace {
    pub fn new(
        group: DenseGroup,
        moves: MoveSet,
        stabilizer: &DenseGroup,
        control: &Control,
    ) -> Result<StateSpace> {
        let degree = group.degree();
        let orbit_of = Partition::orbits(degree, group.generators()).leaders();
        let (mut colours, mut homes) = (vec![0; degree], vec![Vec::new(); degree]);
        for class in Partition::orbits(degree, stabilizer.generators()).classes() {
            let homes = &mut homes[orbit_of[class[0]] as usize];
            class.iter().for_each(|&point| colours[point] = homes.len() as u32);
            homes.push(class[0]);
        }
        let packing = Packing::new(group.support(), colours.iter().max().map_or(0, |most| most + 1));
        Ok(StateSpace {
            count: group.order(control)? / stabilizer.order(control)?,
            are_elements: stabilizer.is_trivial(),
            forward: packing.shuffles(&moves.perms),
            backward: packing.shuffles(&moves.inverses()),
            canonical: CanonicalSequences::new(&moves.perms),
            has_slack: false,
            group,
            moves,
            colours,
            orbit_of,
            homes,
            packing,
        })
    }

    pub fn degree(&self) -> usize {
        self.group.degree()
    }

    pub fn rough_count(&self) -> f64 {
        self.count.to_f64().unwrap_or(f64::MAX)
    }

    /// The packed state that `element` makes from the goal.
    pub fn pack(&self, element: &Dense) -> Vec<u8> {
        self.packing.pack(&element.carry(&self.colours))
    }

    pub fn packed_goal(&self) -> Vec<u8> {
        self.packing.pack(&self.colours)
    }

    /// For each colour that can stand at `point`, a point where the goal has it.
    #[inline]
    pub fn homes(&self, point: usize) -> &[usize] {
        &self.homes[self.orbit_of[point] as usize]
    }

    /// For each point of a packed state, a point where the goal has the same colour.
    pub fn origins(&self, packed: &[u8]) -> Vec<usize> {
        let mut colours = self.colours.clone();
        self.packing.unpack(packed, &mut colours);
        colours.iter().enumerate().map(|(point, &colour)| self.homes(point)[colour as usize]).collect()
    }

    /// A colouring of the goal in which no two orbits of the group share a colour.
    pub fn classes(&self) -> Vec<u32> {
        (0..self.degree()).map(|point| self.homes(point)[self.colours[point] as usize] as u32).collect()
    }
}
