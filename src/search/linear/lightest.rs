//! The solution of least weight, which is the one with the fewest moves.
//!
//! The solutions form a coset of the kernel, so this is minimum-distance decoding of a linear code. The exact
//! method weighs all 2^nullity solutions, by a fast Walsh-Hadamard transform. For a large kernel,
//! information-set decoding (Prange, "The use of information sets in decoding cyclic codes", 1962) finds a
//! light solution without a proof.

use itertools::Itertools;
use rand::RngExt;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::bits::{Bits, Tracked, clear_column};
use super::system::System;
use crate::control::{Control, seeded};
use crate::error::{Error, Result, Setting};

/// When to prove a solution the lightest, which means comparing 2^nullity of them.
#[derive(Clone, Copy)]
pub(crate) struct ProofLimits {
    /// Up to this nullity it is always proved.
    pub quick_nullity: usize,
    /// Past this nullity, a demand for the proof is refused.
    pub provable_nullity: usize,
}

/// A light solution that differs from `solution` by a kernel vector, and whether it is proved the lightest.
/// `wanted` is the equations that every solution flips.
pub(crate) fn lightest(
    system: &System,
    mut solution: Bits,
    wanted: &Bits,
    must_prove: bool,
    limits: ProofLimits,
    control: &Control,
) -> Result<(Bits, bool)> {
    if system.nullity() > limits.quick_nullity {
        let directions = decode_by_information_sets(system, &mut solution, control)?;
        // No move flips more than `widest` equations, which bounds the weight from below.
        if solution.weight() <= wanted.weight().div_ceil(system.widest.max(1)) {
            return Ok((solution, true));
        }
        if !must_prove {
            return Ok((lightest_in_span(solution, &directions, control)?, false));
        }
        if system.nullity() > limits.provable_nullity {
            let message =
                format!("proving the fewest moves means comparing 2^{} solutions", system.nullity());
            return Err(Error::limit(message).with_advice(
                "without {} there is an answer, which may not be the shortest",
                &[Setting::Optimal],
            ));
        }
    }
    Ok((lightest_in_span(solution, &system.kernel(control)?, control)?, true))
}

/// The lightest of `solution` plus any sum of `directions`.
///
/// A variable's signature is the set of directions that hold it. Add up +1 for each zero of `solution` and -1
/// for each one, by signature. The Walsh-Hadamard transform of those totals gives, for every sum of
/// directions, the result's zeros less its ones.
pub(super) fn lightest_in_span(mut solution: Bits, directions: &[Bits], control: &Control) -> Result<Bits> {
    if directions.is_empty() {
        return Ok(solution);
    }
    let mut signatures = vec![0u64; solution.len()];
    for (bit, direction) in directions.iter().enumerate() {
        direction.ones().for_each(|variable| signatures[variable] |= 1 << bit);
    }
    let mut signs: FxHashMap<u64, i32> = FxHashMap::default();
    for (variable, signature) in signatures.into_iter().enumerate() {
        *signs.entry(signature).or_default() += if solution.get(variable) { -1 } else { 1 };
    }
    let signs = signs.into_iter().collect_vec();
    // The low directions are transformed together, in a table that suits the cache, for each sum of the rest.
    let low = (signs.len().ilog2() as usize + 2).max(15).min(directions.len());
    let best_with = |scores: &mut Vec<i32>, high: u64| {
        control.check()?;
        scores.fill(0);
        for &(signature, sign) in &signs {
            let is_flipped = (signature >> low & high).count_ones() % 2 == 1;
            scores[signature as usize & ((1 << low) - 1)] += if is_flipped { -sign } else { sign };
        }
        transform(scores);
        let best = scores.iter().copied().max().unwrap_or(0);
        Ok((-best, high << low | scores.iter().position(|&score| score == best).unwrap_or(0) as u64))
    };
    let (_, sum) = match 1u64 << (directions.len() - low) {
        1 => best_with(&mut vec![0; 1 << low], 0)?,
        sums => {
            let bests = (0..sums).into_par_iter().map_init(|| vec![0; 1 << low], best_with);
            bests.try_reduce(|| (i32::MAX, 0), |a, b| Ok::<_, Error>(a.min(b)))?
        }
    };
    directions
        .iter()
        .enumerate()
        .filter(|(bit, _)| sum >> bit & 1 == 1)
        .for_each(|(_, direction)| solution.add(direction));
    Ok(solution)
}

/// The fast Walsh-Hadamard transform, in place.
fn transform(values: &mut [i32]) {
    let mut half = 1;
    if values.len() >= 4 {
        for four in values.chunks_exact_mut(4) {
            let (a, b, c, d) = (four[0] + four[1], four[0] - four[1], four[2] + four[3], four[2] - four[3]);
            four.copy_from_slice(&[a + c, b + d, a - c, b - d]);
        }
        half = 4;
    }
    while half < values.len() {
        for block in values.chunks_exact_mut(2 * half) {
            let (left, right) = block.split_at_mut(half);
            left.iter_mut().zip(right).for_each(|(a, b)| (*a, *b) = (*a + *b, *a - *b));
        }
        half *= 2;
    }
}

/// Lightens `solution` by information-set decoding on a sample of the variables. It makes the solution zero
/// on a random information set, and tries adding each basis vector. That is likely to find a solution that is
/// much lighter than the rest, if there is one. It returns the kernel vectors that change the weight least,
/// for an exact search of their span.
fn decode_by_information_sets(system: &System, solution: &mut Bits, control: &Control) -> Result<Vec<Bits>> {
    const SAMPLE: usize = 8192;
    const WORD_OPERATIONS: usize = 200_000_000;
    const DIRECTIONS: usize = 20;
    let mut random = seeded(0);
    let sample = rand::seq::index::sample(&mut random, solution.len(), solution.len().min(SAMPLE)).into_vec();
    let mut rows = Tracked::basis(system.kernel_at(&sample, control)?);
    let value = Bits::from_fn(sample.len(), |place| solution.get(sample[place]));
    let mut best = Tracked { value, recipe: Bits::zeros(rows.len()) };
    let mut current = best.clone();
    let steps = WORD_OPERATIONS / (rows.len() * sample.len().div_ceil(64));
    for step in 0..steps.clamp(rows.len(), 100_000) {
        control.check()?;
        let row = step % rows.len();
        let Some(column) = (0..sample.len())
            .map(|_| random.random_range(0..sample.len()))
            .find(|&at| rows[row].value.get(at))
        else {
            continue;
        };
        clear_column(&mut rows, row, column);
        if current.value.get(column) {
            current.add(&rows[row]);
        }
        let nearest = rows.iter().map(|row| (current.value.distance(&row.value), Some(row)));
        let (weight, neighbour) =
            nearest.chain([(current.value.weight(), None)]).min_by_key(|near| near.0).expect("not empty");
        if weight < best.value.weight() {
            best = current.clone();
            neighbour.into_iter().for_each(|neighbour| best.add(neighbour));
        }
    }
    let change = system.kernel_vector(&best.recipe);
    if solution.distance(&change) < solution.weight() {
        solution.add(&change);
    }
    rows.sort_by_cached_key(|row| best.value.distance(&row.value));
    Ok(rows.iter().take(DIRECTIONS).map(|row| system.kernel_vector(&row.recipe)).collect())
}
