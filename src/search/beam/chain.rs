//! Finding a chain of subgroups of any length, from the moves alone.
//!
//! The subgroups are those that sets of letters generate, so the chain drops generators and takes their powers.
//! They are explored from the trivial one up, a letter at a time, and sized by counting the arrangements of
//! their pieces. That needs no stabilizer chain, and allows for interchangeable pieces.
//!
//! A stage that must gain `h` nats, by moves whose words multiply by `b` with each move, takes about
//! `h / ln b` moves. A beam falls further behind that the more it must gain at once. The chain with the least
//! such estimate is chosen.

use itertools::Itertools;
use rayon::prelude::*;

use crate::control::Control;
use crate::error::Result;
use crate::search::pieces::{Letter, Pieces, Word, entropy};

/// Subgroups compete in so many bands of size, and so many of each band are extended.
const BANDS: usize = 16;
const PER_BAND: usize = 4;

/// Chains take about so many times the moves that counting words would allow.
const USUAL_EXCESS: f64 = 1.5;

/// A stage that must gain so many nats is taken to be twice as long as it might be.
const REACH: f64 = 40.0;

/// Entropies that differ by less are equal.
const ROUNDING: f64 = 0.01;

#[derive(Clone)]
struct Subgroup {
    letters: Word,
    entropy: f64,
    /// The estimate of the moves that solve it, by the best chain below it.
    moves: f64,
    /// The next subgroup of that chain, as an index into the path that led here.
    next: usize,
}

/// Ever larger subgroups, from the trivial one.
type Path = Vec<Subgroup>;

fn top(path: &Path) -> &Subgroup {
    &path[path.len() - 1]
}

fn extended(pieces: &Pieces, path: &Path, letters: Word, entropy: f64) -> Path {
    let gain_per_move = pieces.alphabet.nats_per_move(&letters);
    let through = |below: &Subgroup| {
        let gain = entropy - below.entropy;
        below.moves + 1.0 + gain / gain_per_move * (1.0 + (gain / REACH) * (gain / REACH))
    };
    let (next, moves) =
        path.iter().map(through).enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
    [&path[..], &[Subgroup { letters, entropy, moves, next }]].concat()
}

/// The letters of each subgroup, from the whole group to the last that is not trivial, and the work that
/// finding them took.
pub(crate) fn find_chain(pieces: &Pieces, control: &Control) -> Result<(Vec<Word>, f64)> {
    let _activity = control.announce("looking for a chain of subgroups".to_owned());
    let (alphabet, all) = (&pieces.alphabet, pieces.alphabet.letters().collect_vec());
    // One letter for each cyclic subgroup is enough to try.
    let cyclic = all
        .iter()
        .map(|&letter| (letter, alphabet.powers(letter)))
        .unique_by(|(_, powers)| powers.clone())
        .collect_vec();
    let size = |generators: &[Letter]| {
        let perms = generators.iter().map(|&letter| alphabet.moves.perms[letter as usize].clone());
        entropy(&perms.collect_vec(), &pieces.colours, control)
    };
    let whole: f64 = pieces.orbits.iter().map(|orbit| orbit.entropy).sum();
    let ideal = alphabet.nats_per_move(&all);
    let waste = |path: &Path| top(path).moves - USUAL_EXCESS * top(path).entropy / ideal;
    let band = |path: &Path| (top(path).entropy / whole * BANDS as f64) as usize;
    let mut open = vec![vec![Subgroup { letters: Vec::new(), entropy: 0.0, moves: 0.0, next: 0 }]];
    let (mut best, mut taken, mut closed) =
        (extended(pieces, &open[0], all.clone(), whole), [0; BANDS], Vec::new());
    let mut work = 0.0;
    while let Some(at) =
        open.iter().position_min_by(|a, b| band(a).cmp(&band(b)).then(waste(a).total_cmp(&waste(b))))
    {
        let mut path = open.remove(at);
        let Subgroup { mut letters, entropy, .. } = top(&path).clone();
        // Subgroups of one size are taken to be images of each other under the puzzle's symmetries.
        if taken[band(&path)] == PER_BAND
            || closed.iter().any(|&other: &f64| (other - entropy).abs() < ROUNDING)
        {
            continue;
        }
        taken[band(&path)] += 1;
        closed.push(entropy);
        let (inside, outside): (Vec<_>, Vec<_>) =
            cyclic.iter().partition(|(letter, _)| letters.contains(letter));
        let generators = inside.iter().map(|&&(letter, _)| letter).collect_vec();
        let sizes: Vec<f64> = outside
            .par_iter()
            .map(|(letter, _)| size(&[&generators[..], &[*letter]].concat()))
            .collect::<Result<_>>()?;
        work += (outside.len() * pieces.colours.len() * 1500) as f64;
        let with = |letters: &[Letter], more: &[Letter]| {
            letters.iter().chain(more).copied().sorted().dedup().collect_vec()
        };
        // A letter that makes no more states belongs to it already.
        for ((_, powers), _) in
            outside.iter().zip(&sizes).filter(|&(_, size)| (size - entropy).abs() < ROUNDING)
        {
            letters = with(&letters, powers);
        }
        if path.len() > 1 {
            path.pop();
            path = extended(pieces, &path, letters.clone(), entropy);
        }
        let direct = extended(pieces, &path, all.clone(), whole);
        best = if top(&direct).moves < top(&best).moves { direct } else { best };
        let larger = outside
            .iter()
            .zip(sizes)
            .filter(|&(_, size)| entropy + ROUNDING < size && size < whole - ROUNDING);
        let larger = larger.unique_by(|&(_, size)| (size / ROUNDING) as u64);
        open.extend(larger.map(|((_, powers), size)| extended(pieces, &path, with(&letters, powers), size)));
    }
    let chain =
        std::iter::successors(Some(top(&best)), |above| Some(&best[above.next]).filter(|_| above.next > 0));
    Ok((chain.map(|subgroup| subgroup.letters.clone()).collect(), work))
}
