//! The packed kernels, each beside its scalar reference.
//!
//! A product of permutations and a move of a puzzle state are the same operation, a gather:
//! `out[i] = table[indices[i]]`. Rows of up to 256 bytes, padded to a multiple of [`BLOCK`], are gathered
//! with byte shuffles, in the best instruction set that the processor has.

use fearless_simd::{Level, dispatch, prelude::*, u8x32};

/// Packed rows are a whole number of these bytes long.
pub const BLOCK: usize = 32;

/// The most points that a packed row can hold.
pub const WIDEST: usize = 256;

/// The reference: `out[i] = table[indices[i]]`, one element at a time.
#[inline]
pub fn gather_scalar<I: Copy + Into<u32>, T: Copy>(indices: &[I], table: &[T], out: &mut [T]) {
    for (out, &index) in out.iter_mut().zip(indices) {
        *out = table[index.into() as usize];
    }
}

/// [`gather_scalar`] for rows too wide to shuffle. Unrolled, it runs at the speed of its loads.
#[inline]
pub fn gather_wide<T: Copy + Into<u32>>(indices: &[T], table: &[T], out: &mut [T]) {
    let ((blocks, rest), (out_blocks, out_rest)) = (indices.as_chunks::<8>(), out.as_chunks_mut::<8>());
    for (out, block) in out_blocks.iter_mut().zip(blocks) {
        for lane in 0..8 {
            out[lane] = table[block[lane].into() as usize];
        }
    }
    gather_scalar(rest, table, out_rest);
}

/// [`gather_scalar`] for packed rows of one length. The commonest lengths have loop-free versions.
#[inline]
pub fn gather(indices: &[u8], table: &[u8], out: &mut [u8]) {
    match table.len() / BLOCK {
        1 => gather_one::<BLOCK, 1>(indices, table, out),
        2 => gather_one::<{ 2 * BLOCK }, 2>(indices, table, out),
        _ => gather_rows(indices, table, out),
    }
}

#[inline]
fn gather_one<const WIDTH: usize, const BLOCKS: usize>(indices: &[u8], table: &[u8], out: &mut [u8]) {
    if let (Some(indices), Some(table), Some(out)) =
        (indices.first_chunk::<WIDTH>(), table.first_chunk::<WIDTH>(), out.first_chunk_mut::<WIDTH>())
    {
        dispatch!(Level::new(), simd => shuffle::<_, BLOCKS>(simd, indices, table, out));
    }
}

/// Gathers from one `table` by each of the packed rows in `rows`, choosing the instructions once for all.
pub fn gather_rows(rows: &[u8], table: &[u8], out: &mut [u8]) {
    gather_rows_at(Level::new(), rows, table, out);
}

fn gather_rows_at(level: Level, rows: &[u8], table: &[u8], out: &mut [u8]) {
    debug_assert!(table.len().is_multiple_of(BLOCK) && rows.len() == out.len());
    dispatch!(level, simd => match table.len() / BLOCK {
        1 => shuffle::<_, 1>(simd, rows, table, out),
        2 => shuffle::<_, 2>(simd, rows, table, out),
        3 => shuffle::<_, 3>(simd, rows, table, out),
        4 => shuffle::<_, 4>(simd, rows, table, out),
        5 => shuffle::<_, 5>(simd, rows, table, out),
        6 => shuffle::<_, 6>(simd, rows, table, out),
        7 => shuffle::<_, 7>(simd, rows, table, out),
        8 => shuffle::<_, 8>(simd, rows, table, out),
        _ => gather_scalar(rows, table, out),
    });
}

/// Looks each index up in every 16-byte piece of the table, and keeps the piece that its high bits name.
#[inline(always)]
fn shuffle<S: Simd, const BLOCKS: usize>(simd: S, rows: &[u8], table: &[u8], out: &mut [u8]) {
    let table = &table[..BLOCKS * BLOCK];
    for (indices, out) in rows.chunks_exact(BLOCK).zip(out.chunks_exact_mut(BLOCK)) {
        let indices = u8x32::from_slice(simd, indices);
        if BLOCKS == 1 {
            u8x32::from_slice(simd, table).swizzle_dyn(indices).store_slice(out);
            continue;
        }
        let (low, high) = (indices & 0x0f, indices & 0xf0);
        let mut gathered = u8x32::splat(simd, 0);
        for piece in 0..2 * BLOCKS {
            let bytes =
                u8x32::block_splat(fearless_simd::u8x16::from_slice(simd, &table[16 * piece..][..16]));
            gathered = high.simd_eq(16 * piece as u8).select(bytes.swizzle_dyn_within_blocks(low), gathered);
        }
        gathered.store_slice(out);
    }
}

/// Transposes each 64 by 64 square of bits in 64 rows of equal length: bit `b` of word `w` of row `r` changes
/// places with bit `r` of word `w` of row `b`.
pub fn transpose_bits(rows: &mut [u64]) {
    #[inline(always)]
    fn swap_quarters<const SIDE: usize>(rows: &mut [u64]) {
        let (half, low_bits) = (rows.len() / 64 * SIDE, u64::MAX / ((1 << SIDE) + 1));
        for pair in rows.chunks_exact_mut(2 * half) {
            let (upper, lower) = pair.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let change = (*upper >> SIDE ^ *lower) & low_bits;
                (*upper, *lower) = (*upper ^ change << SIDE, *lower ^ change);
            }
        }
    }
    dispatch!(Level::new(), _simd => {
        swap_quarters::<32>(rows);
        swap_quarters::<16>(rows);
        swap_quarters::<8>(rows);
        swap_quarters::<4>(rows);
        swap_quarters::<2>(rows);
        swap_quarters::<1>(rows);
    });
}

/// Keeps in `new` only the bits of `unseen`, moves them out of there, and counts them.
pub fn take_bits(new: &mut [u64], unseen: &mut [u64]) -> u64 {
    // The baseline instruction set cannot count bits.
    dispatch!(Level::new(), _simd => {
        let mut count = 0;
        for (new, unseen) in new.iter_mut().zip(unseen) {
            *new &= *unseen;
            *unseen &= !*new;
            count += u64::from(new.count_ones());
        }
        count
    })
}

/// Asks the processor to bring a value into its cache, where it has an instruction for that.
#[inline(always)]
#[allow(unsafe_code, reason = "there is no safe prefetch; it makes multiphase search 1.3 times faster")]
pub fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: Every x86-64 processor has this instruction. It is only a hint, and cannot fault at any address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    let _ = address;
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::SliceRandom;

    use super::*;

    #[test]
    fn transposing_moves_each_bit_to_its_mirror_place() {
        for width in [1, 3, 4, 9] {
            let rows: Vec<u64> =
                (1..=64 * width as u64).map(|word| word.wrapping_mul(0x9e37_79b9_7f4a_7c15)).collect();
            let mut turned = rows.clone();
            transpose_bits(&mut turned);
            for (row, word, bit) in itertools::iproduct!(0..64, 0..width, 0..64) {
                assert_eq!(turned[bit * width + word] >> row & 1, rows[row * width + word] >> bit & 1);
            }
        }
    }

    #[test]
    fn shuffles_agree_with_the_scalar_reference_at_every_degree() {
        let mut random = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(1);
        for degree in 1..=WIDEST {
            let width = degree.next_multiple_of(BLOCK);
            let mut row = || {
                let mut row: Vec<u8> = (0..width).map(|point| point as u8).collect();
                row[..degree].shuffle(&mut random);
                row
            };
            let (rows, table) = ([row(), row(), row()].concat(), row());
            let mut expected = vec![0; rows.len()];
            gather_scalar(&rows, &table, &mut expected);
            let mut one = vec![0; width];
            gather(&rows[..width], &table, &mut one);
            assert_eq!(one, expected[..width], "degree {degree}");
            for level in [Level::new(), Level::baseline()] {
                let mut out = vec![0; rows.len()];
                gather_rows_at(level, &rows, &table, &mut out);
                assert_eq!(out, expected, "degree {degree}, {level:?}");
            }
        }
    }
}
