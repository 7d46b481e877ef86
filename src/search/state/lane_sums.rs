//! The vector kernel of the [symmetric hash](super::symmetric_hash), beside its scalar reference: many sums at
//! once, one in each byte lane, and a digest of them that ignores their order.

use fearless_simd::{Level, dispatch, i16x16, i32x8, prelude::*, u8x64, u16x16};

/// The lanes in one block of a sum. A sum has at most [`MOST_LANE_BLOCKS`] blocks.
pub const LANES: usize = 64;
pub const MOST_LANE_BLOCKS: usize = 2;

/// A sum may be split into up to so many parts, each with a digest of its own.
pub const MOST_PARTS: usize = 4;

/// The part of a split sum that a lane belongs to. A vector adds up each part separately at no cost.
pub fn part_of(lane: usize) -> usize {
    lane / 4 % MOST_PARTS
}

/// One cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct LaneBlock([u8; LANES]);

/// One term of a sum: the entry `first + row[place]` of a table.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Term {
    pub first: u32,
    pub place: u32,
}

/// A hash of a packed row, as a sum of table entries that its bytes select. Each entry is `blocks` blocks of
/// lanes.
pub struct Sums {
    table: Vec<LaneBlock>,
    blocks: usize,
    /// With one part, all the lanes belong to it.
    parts: usize,
    terms: Vec<Term>,
}

/// For each move, the terms of a sum that it changes, so that the new sum is found without applying the move.
pub struct Changes {
    /// The terms that moves disturb. Powers of one move share a list.
    lost: Vec<Vec<Term>>,
    /// For each move, its list in `lost`, and the terms that take their place, read from the unmoved row.
    gained: Vec<(usize, Vec<Term>)>,
}

impl Sums {
    /// `lanes` holds the entries end to end.
    pub fn new(lanes: &[u8], blocks: usize, parts: usize, terms: Vec<Term>) -> Sums {
        Sums { table: lanes.as_chunks().0.iter().copied().map(LaneBlock).collect(), blocks, parts, terms }
    }

    /// The changes that some moves make. Each move is given as the place that it fills each place from.
    pub fn changes(&self, moves: impl Iterator<Item = impl Fn(u32) -> u32>) -> Changes {
        let (mut lost, mut gained) = (Vec::new(), Vec::new());
        for source in moves {
            let moved: Vec<Term> =
                self.terms.iter().filter(|term| source(term.place) != term.place).copied().collect();
            let new = moved.iter().map(|term| Term { place: source(term.place), ..*term }).collect();
            if lost.last() != Some(&moved) {
                lost.push(moved);
            }
            gained.push((lost.len() - 1, new));
        }
        Changes { lost, gained }
    }

    /// The reference: the digest of each part of one row's sum. No reordering of a part's lanes changes it.
    pub fn digests_scalar(&self, row: &[u8]) -> Vec<u64> {
        let lane = |lane: usize| {
            let entry = |term: &Term| (term.first as usize + row[term.place as usize] as usize) * self.blocks;
            self.terms
                .iter()
                .map(|term| self.table[entry(term) + lane / LANES].0[lane % LANES])
                .fold(0, u8::wrapping_add)
        };
        let lanes =
            |part: usize| (0..self.blocks * LANES).filter(move |&at| self.parts == 1 || part_of(at) == part);
        (0..self.parts).map(|part| digest_scalar(&lanes(part).map(lane).collect::<Vec<_>>())).collect()
    }

    /// Adds to `out` the [`digests_scalar`](Sums::digests_scalar) of the row after each of `moves`, without making
    /// those rows. `announce` gets each digest as soon as it is known.
    #[inline]
    pub fn digests(
        &self,
        row: &[u8],
        changes: &Changes,
        moves: &[u32],
        out: &mut Vec<u64>,
        announce: impl Fn(u64),
    ) {
        let known = out.len();
        out.resize(known + self.parts * moves.len(), 0);
        let out = &mut out[known..];
        dispatch!(Level::new(), simd => match self.blocks {
            1 => self.digests_of::<_, 1>(simd, row, changes, moves, out, announce),
            _ => self.digests_of::<_, MOST_LANE_BLOCKS>(simd, row, changes, moves, out, announce),
        });
    }

    /// The vectors are explicit because link-time optimisation takes plain loops over lanes apart.
    #[inline(always)]
    fn digests_of<S: Simd, const BLOCKS: usize>(
        &self,
        simd: S,
        row: &[u8],
        changes: &Changes,
        moves: &[u32],
        out: &mut [u64],
        announce: impl Fn(u64),
    ) {
        let table = self.table.as_chunks::<BLOCKS>().0;
        let entry = |term: &Term| &table[term.first as usize + usize::from(row[term.place as usize])];
        let whole = fold_terms::<S, BLOCKS, true>([u8x64::splat(simd, 0); BLOCKS], &self.terms, entry);
        let (mut list, mut kept) = (usize::MAX, whole);
        // In one loop, each digest would be too long a chain of instructions for the processor to overlap the next.
        let mut sums = [whole; 18];
        for (moves, out) in moves.chunks(sums.len()).zip(out.chunks_mut(self.parts * sums.len())) {
            for (&by, sum) in moves.iter().zip(&mut sums) {
                let (lost, gained) = &changes.gained[by as usize];
                if list != *lost {
                    (list, kept) =
                        (*lost, fold_terms::<S, BLOCKS, false>(whole, &changes.lost[*lost], entry));
                }
                *sum = fold_terms::<S, BLOCKS, true>(kept, gained, entry);
            }
            for (out, sum) in out.chunks_mut(self.parts).zip(&sums) {
                digest(simd, sum, out);
            }
            out.iter().for_each(|&digest| announce(digest));
        }
    }
}

#[inline(always)]
fn fold_terms<'a, S: Simd, const BLOCKS: usize, const ADDS: bool>(
    mut sum: [u8x64<S>; BLOCKS],
    terms: &[Term],
    entry: impl Fn(&Term) -> &'a [LaneBlock; BLOCKS],
) -> [u8x64<S>; BLOCKS] {
    let (fours, rest) = terms.as_chunks::<4>();
    for four in fours {
        for term in four {
            sum = with_term::<S, BLOCKS, ADDS>(sum, entry(term));
        }
    }
    for term in rest {
        sum = with_term::<S, BLOCKS, ADDS>(sum, entry(term));
    }
    sum
}

#[inline(always)]
fn with_term<S: Simd, const BLOCKS: usize, const ADDS: bool>(
    mut sum: [u8x64<S>; BLOCKS],
    entry: &[LaneBlock; BLOCKS],
) -> [u8x64<S>; BLOCKS] {
    for block in 0..BLOCKS {
        let lanes = u8x64::from_slice(sum[block].simd, &entry[block].0);
        sum[block] = if ADDS { sum[block] + lanes } else { sum[block] - lanes };
    }
    sum
}

const STIRRER: i16 = 0x4f1b;

/// Hashes the lanes in a way that ignores their order. It takes two sums of products, because a vector
/// multiplies and adds in one instruction. Without the exclusive or, one sum would nearly determine the other.
fn digest_scalar(lanes: &[u8]) -> u64 {
    let (mut squares, mut products) = (0i32, 0i32);
    for &lane in lanes {
        let (lane, stirred) = (i32::from(lane), i32::from(i16::from(lane).wrapping_mul(STIRRER)));
        squares = squares.wrapping_add((stirred ^ lane).pow(2));
        products = products.wrapping_add(stirred * lane);
    }
    mix(products, squares)
}

#[inline(always)]
fn digest<S: Simd>(simd: S, blocks: &[u8x64<S>], parts: &mut [u64]) {
    let (mut squares, mut products) = (i32x8::splat(simd, 0), i32x8::splat(simd, 0));
    for &block in blocks {
        let (low, high) = simd.split_u8x64(block);
        for pairs in [low.bitcast::<u16x16<S>>(), high.bitcast()] {
            for lanes in [(pairs & 0xff).bitcast::<i16x16<S>>(), (pairs >> 8).bitcast()] {
                let stirred = lanes * STIRRER;
                squares += simd.pairwise_dot_product_i16x16(stirred ^ lanes, stirred ^ lanes);
                products += simd.pairwise_dot_product_i16x16(stirred, lanes);
            }
        }
    }
    let [squares, products] = [simd.split_i32x8(squares), simd.split_i32x8(products)];
    let (squares, products) = (squares.0 + squares.1, products.0 + products.1);
    let (low, high) = (simd.zip_low_i32x4(squares, products), simd.zip_high_i32x4(squares, products));
    if let [whole] = parts {
        let both = low + high;
        let both = both + simd.slide_i32x4::<2>(both, both);
        *whole = mix(both[1], both[0]);
    } else {
        let all = [mix(low[1], low[0]), mix(low[3], low[2]), mix(high[1], high[0]), mix(high[3], high[2])];
        for (at, digest) in all.into_iter().enumerate() {
            if let Some(part) = parts.get_mut(at) {
                *part = digest;
            }
        }
    }
}

#[inline(always)]
fn mix(high: i32, low: i32) -> u64 {
    let product = u128::from(u64::from(high as u32) << 32 | u64::from(low as u32)) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn digests_of_different_lanes_seldom_collide() {
        let mut random = crate::control::seeded(2);
        let mut digests: Vec<u64> =
            (0..1 << 20).map(|_| digest_scalar(&random.random::<[u8; 16]>())).collect();
        digests.sort_unstable();
        digests.dedup();
        assert_eq!(digests.len(), 1 << 20);
    }
}
