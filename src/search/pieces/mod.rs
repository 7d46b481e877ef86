//! A puzzle as pieces and words, which is how the searches for short solutions see it. Nothing here needs a
//! stabilizer chain, so it is quick to make for a group of any order.

mod alphabet;
mod frames;
mod layout;
mod state_hash;
mod windows;

#[cfg(test)]
pub(super) mod samples;
#[cfg(test)]
mod tests;

pub(crate) use alphabet::{Alphabet, Letter, Word};
pub(crate) use frames::{Frame, Look, Orbit, Pieces};

pub(super) use layout::entropy;
pub(crate) use layout::slots_by_orbit;
pub(super) use state_hash::StateHash;
pub(super) use windows::shorten;

/// The natural logarithm, near enough. The library's differs between machines in its last digit.
pub(crate) fn logarithm(number: f32) -> f32 {
    let (exponent, mantissa) = (
        (number.to_bits() >> 23) as f32 - 127.0,
        f32::from_bits(number.to_bits() & 0x7f_ffff | 1f32.to_bits()),
    );
    let ratio = (mantissa - 1.0) / (mantissa + 1.0);
    exponent * std::f32::consts::LN_2 + 2.0 * ratio * (1.0 + ratio * ratio / 3.0)
}

/// A random number that depends only on `seed`: the finalizer of SplitMix64.
#[inline]
pub(super) fn scatter(seed: u64) -> u64 {
    let stir = |word: u64, shift: u32, factor: u64| (word ^ word >> shift).wrapping_mul(factor);
    let word = stir(seed.wrapping_add(0x9e37_79b9_7f4a_7c15), 30, 0xbf58_476d_1ce4_e5b9);
    stir(stir(word, 27, 0x94d0_49bb_1331_11eb), 31, 1)
}

pub(super) fn hash_word(word: &[Letter]) -> u64 {
    word.iter().fold(0, |hash, &letter| scatter(hash ^ u64::from(letter)))
}
