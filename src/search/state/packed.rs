//! Packed states: colourings as strings of bytes, so that a move is a byte shuffle.

use crate::perm::Dense;
use crate::perm::kernel::{self, BLOCK, WIDEST};

/// Where each moved point's colour stands in a packed state.
#[derive(Clone)]
pub(crate) struct Packing {
    pub points: Vec<usize>,
    bytes_per_colour: usize,
    /// The bytes in a packed state, padded to a whole number of vector blocks.
    pub width: usize,
}

impl Packing {
    /// A packing for colourings of `points` that use colours below `colours`.
    pub fn new(points: Vec<usize>, colours: u32) -> Packing {
        let bytes_per_colour = (colours.saturating_sub(1) | 1).ilog2() as usize / 8 + 1;
        let width = (points.len() * bytes_per_colour).max(1).next_multiple_of(BLOCK);
        Packing { points, bytes_per_colour, width }
    }

    pub fn pack(&self, colours: &[u32]) -> Vec<u8> {
        let bytes = |&point: &usize| colours[point].to_le_bytes().into_iter().take(self.bytes_per_colour);
        let mut packed: Vec<u8> = self.points.iter().flat_map(bytes).collect();
        packed.resize(self.width, 0);
        packed
    }

    /// Writes a packed state's colours back at their points.
    pub fn unpack(&self, packed: &[u8], colours: &mut [u32]) {
        for (&point, bytes) in self.points.iter().zip(packed.chunks(self.bytes_per_colour)) {
            colours[point] = bytes.iter().rev().fold(0, |colour, &byte| colour << 8 | u32::from(byte));
        }
    }

    /// The colour of `points[place]` in a packed state.
    #[inline]
    pub fn colour_at(&self, packed: &[u8], place: usize) -> usize {
        match self.bytes_per_colour {
            1 => packed[place].into(),
            size => {
                packed[place * size..][..size].iter().rev().fold(0, |all, &byte| all << 8 | byte as usize)
            }
        }
    }

    /// Exchanges the colours at two places of a packed state.
    #[inline]
    pub fn swap(&self, packed: &mut [u8], first: usize, second: usize) {
        let size = self.bytes_per_colour;
        (0..size).for_each(|byte| packed.swap(first * size + byte, second * size + byte));
    }

    /// Whether each colour takes one byte, so that byte i is the colour of `points[i]`.
    pub fn is_bytewise(&self) -> bool {
        self.bytes_per_colour == 1
    }

    /// Each of `perms`, as a shuffle of packed states.
    pub fn shuffles(&self, perms: &[Dense]) -> Shuffles {
        let size = self.bytes_per_colour;
        let mut sources = Vec::with_capacity(perms.len() * self.width);
        for perm in perms {
            let mut packed: Vec<u32> = (0..self.width as u32).collect();
            for (from, &point) in self.points.iter().enumerate() {
                let to =
                    self.points.binary_search(&perm.image(point)).expect("moves keep to the moved points");
                (0..size).for_each(|byte| packed[to * size + byte] = (from * size + byte) as u32);
            }
            sources.extend(packed);
        }
        match self.width {
            ..=WIDEST => Shuffles::Packed(sources.into_iter().map(|source| source as u8).collect()),
            _ => Shuffles::Wide(sources),
        }
    }
}

/// Several shuffles, end to end. Each lists, for every byte of its result, the byte that it is copied from.
pub(crate) enum Shuffles {
    Packed(Vec<u8>),
    Wide(Vec<u32>),
}

impl Shuffles {
    /// The bytes that all the results take.
    pub fn output_len(&self) -> usize {
        match self {
            Shuffles::Packed(sources) => sources.len(),
            Shuffles::Wide(sources) => sources.len(),
        }
    }

    /// Writes the shuffle of `packed` by the move at `index` to `out`.
    #[inline]
    pub fn apply_one(&self, index: usize, packed: &[u8], out: &mut [u8]) {
        let part = index * packed.len()..(index + 1) * packed.len();
        match self {
            Shuffles::Packed(sources) => kernel::gather(&sources[part], packed, out),
            Shuffles::Wide(sources) => kernel::gather_scalar(&sources[part], packed, out),
        }
    }

    /// Writes every shuffle of `packed` to `out`.
    #[inline]
    pub fn apply(&self, packed: &[u8], out: &mut [u8]) {
        match self {
            Shuffles::Packed(sources) => kernel::gather_rows(sources, packed, out),
            Shuffles::Wide(sources) => kernel::gather_scalar(sources, packed, out),
        }
    }
}
