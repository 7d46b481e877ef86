//! The two ways in which a move can be impossible.

use crate::search::graph::MoveGraph;
use crate::search::state::packed::{Packing, Shuffles};

#[derive(Clone, Debug, Default)]
pub(crate) struct Bandages {
    /// Points, each with the colours that may never stand on it.
    pub illegal: Vec<(usize, Vec<u32>)>,
    /// The colours of pieces that are glued together. A move must touch all of a block, or none of it.
    pub blocks: Vec<Vec<u32>>,
}

impl Bandages {
    /// A search keeps a bit for each block.
    pub const MOST_BLOCKS: usize = u128::BITS as usize;

    pub fn is_empty(&self) -> bool {
        self.illegal.is_empty() && self.blocks.is_empty()
    }

    /// A point that shows a colour which it may not.
    pub fn illegal_point(&self, colours: &[u32]) -> Option<usize> {
        self.illegal.iter().find(|(point, barred)| barred.contains(&colours[*point])).map(|&(point, _)| point)
    }

    /// Whether a move that touches the points of `is_touched` would tear a block apart.
    pub fn is_torn(&self, colours: &[u32], is_touched: &[bool]) -> bool {
        self.blocks.iter().any(|block| {
            let has_part = |side: bool| {
                colours.iter().zip(is_touched).any(|(colour, &at)| at == side && block.contains(colour))
            };
            has_part(true) && has_part(false)
        })
    }
}

/// The moves of a bandaged puzzle, or their inverses. Between two legal states, a move is possible just when its
/// inverse is.
pub(super) struct BandagedMoves {
    packing: Packing,
    shuffles: Shuffles,
    /// Points, each with whether each colour is barred from it.
    illegal: Vec<(usize, Vec<bool>)>,
    /// For each colour, a bit for each block that it is in. Empty if there are no blocks.
    blocks_of: Vec<u128>,
    /// For each move, whether it touches each point.
    is_touched: Vec<Vec<bool>>,
}

impl BandagedMoves {
    /// `packing` must hold every point, and the colours must be below `colours`.
    pub fn new(
        bandages: &Bandages,
        (packing, colours): (&Packing, u32),
        shuffles: Shuffles,
        is_touched: Vec<Vec<bool>>,
    ) -> BandagedMoves {
        let marks = |barred: &[u32]| (0..colours).map(|colour| barred.contains(&colour)).collect();
        let illegal = bandages.illegal.iter().map(|(point, barred)| (*point, marks(barred))).collect();
        let bits = |colour: u32| {
            bandages.blocks.iter().fold(0, |bits, block| bits << 1 | u128::from(block.contains(&colour)))
        };
        let blocks_of = (0..colours).filter(|_| !bandages.blocks.is_empty()).map(bits).collect();
        BandagedMoves { packing: packing.clone(), shuffles, illegal, blocks_of, is_touched }
    }

    fn tears(&self, by: usize, packed: &[u8]) -> bool {
        let mut blocks = [0, 0];
        for (point, &is_touched) in self.is_touched[by].iter().enumerate() {
            blocks[usize::from(is_touched)] |= self.blocks_of[self.packing.colour_at(packed, point)];
        }
        blocks[0] & blocks[1] != 0
    }

    #[inline]
    fn is_legal(&self, packed: &[u8]) -> bool {
        !self.illegal.iter().fold(false, |so_far, (point, is_barred)| {
            so_far | is_barred[self.packing.colour_at(packed, *point)]
        })
    }
}

impl MoveGraph for BandagedMoves {
    fn output_len(&self) -> usize {
        self.shuffles.output_len()
    }

    #[inline]
    fn step(&self, by: usize, packed: &[u8], child: &mut [u8]) -> bool {
        if !self.blocks_of.is_empty() && self.tears(by, packed) {
            return false;
        }
        self.shuffles.apply_one(by, packed, child);
        self.is_legal(child)
    }
}
