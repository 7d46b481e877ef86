//! Moves that commute, as linear equations.
//!
//! An abelian group acts regularly on each orbit, so an element's effect there is a translation, known by where it
//! takes the first point. Each orbit is built up by a few of the moves, and a translation's digits are its powers of
//! those. Digits add, but for carries, and a carry is one more unknown that costs nothing.

use itertools::Itertools;
use num_integer::Integer;
use rustc_hash::FxHashMap;

use super::modular::{Echelon, Equation};
use crate::control::Control;
use crate::error::Result;
use crate::group::orbits::Partition;
use crate::perm::Sparse;

/// Every translation of an orbit is tabulated, so its size is bounded.
const LARGEST_ORBIT: usize = 256;

struct Orbit {
    points: Vec<usize>,
    /// The translations, as maps of places in `points`, each with its digits.
    translations: Vec<(Vec<u8>, Vec<u32>)>,
    /// For each digit, the digits that make no change: its base, less what that carries into the earlier ones.
    carries: Vec<Vec<i64>>,
    /// The moves that act on it, each with its translation.
    moves: Vec<(u32, usize)>,
}

pub(crate) struct Abelian {
    orbits: Vec<Orbit>,
    /// Each move's order.
    pub periods: Vec<u32>,
    pub modulus: u32,
}

/// What a state asks of the moves.
pub(crate) enum Demands {
    /// The unknowns from `first_move` on are the moves' powers. Each equation comes with a point of its orbit.
    Equations { equations: Vec<(Equation, usize)>, first_move: usize },
    /// No translation makes some orbit look right.
    Impossible,
    /// The translations that make some orbit look right are no coset, so no equations describe them.
    NotLinear,
}

fn then(first: &[u8], second: &[u8]) -> Vec<u8> {
    first.iter().map(|&place| second[place as usize]).collect()
}

impl Orbit {
    /// Nothing unless the `moves`, given as maps of places, commute.
    fn new(points: Vec<usize>, moves: Vec<(u32, Vec<u8>)>) -> Option<Orbit> {
        let mut translations = vec![((0..points.len()).map(|place| place as u8).collect_vec(), Vec::new())];
        let (mut carries, mut bases, mut indices) =
            (Vec::<Vec<i64>>::new(), Vec::<&Vec<u8>>::new(), Vec::new());
        let find = |known: &[(Vec<u8>, Vec<u32>)], map: &[u8]| {
            known.iter().position(|(other, _)| other[0] == map[0])
        };
        for (number, map) in &moves {
            if bases.iter().any(|base| then(base, map) != then(map, base)) {
                return None;
            }
            let (known, mut power) = (translations.len(), map.clone());
            while find(&translations[..known], &power).is_none() {
                let digit = (translations.len() / known) as u32;
                for at in 0..known {
                    let mut digits = translations[at].1.clone();
                    digits.resize(bases.len(), 0);
                    digits.push(digit);
                    translations.push((then(&translations[at].0, &power), digits));
                }
                power = then(&power, map);
            }
            let (same, digits) = &translations[find(&translations[..known], &power)?];
            if *same != power {
                return None;
            }
            if translations.len() > known {
                let earlier = (0..bases.len()).map(|at| digits.get(at).map_or(0, |&digit| -i64::from(digit)));
                carries.push(earlier.chain([(translations.len() / known) as i64]).collect());
                bases.push(map);
            }
            indices.push((*number, find(&translations, map)?));
        }
        Some(Orbit { points, translations, carries, moves: indices })
    }

    fn digit(&self, translation: usize, at: usize) -> i64 {
        self.translations[translation].1.get(at).map_or(0, |&digit| digit.into())
    }

    /// Whether some translations are a coset of a subgroup: `a - b + c` is among them for any three.
    fn is_coset(&self, some: &[usize]) -> bool {
        let image = |translation: usize, place: u8| self.translations[translation].0[place as usize];
        let back = self.translations[some[0]].0.iter().position(|&place| place == 0).unwrap_or(0) as u8;
        let firsts = some.iter().map(|&translation| image(translation, 0)).collect_vec();
        some.len() == self.points.len()
            || some.iter().cartesian_product(some).all(|(&a, &c)| firsts.contains(&image(c, image(a, back))))
    }
}

impl Abelian {
    /// Nothing unless the moves, each a power of a permutation of `degree` points, commute and have small orbits.
    pub fn new<'a>(
        moves: impl Iterator<Item = (Sparse<'a>, i64)> + Clone,
        degree: usize,
        control: &Control,
    ) -> Result<Option<Abelian>> {
        let mut partition = Partition::discrete(degree);
        moves
            .clone()
            .flat_map(|(perm, power)| perm.pairs(power))
            .for_each(|(from, to)| _ = partition.join(from, to));
        let (classes, mut places) = (partition.classes(), vec![(0, 0); degree]);
        if classes.iter().any(|class| class.len() > LARGEST_ORBIT) {
            return Ok(None);
        }
        for (orbit, class) in classes.iter().enumerate() {
            class.iter().enumerate().for_each(|(place, &point)| places[point] = (orbit, place as u8));
        }
        let (mut acting, mut periods, mut modulus) = (vec![Vec::new(); classes.len()], Vec::new(), 1);
        for ((perm, power), number) in moves.zip(0..) {
            control.check_at(number as usize)?;
            let mut maps: FxHashMap<usize, Vec<u8>> = FxHashMap::default();
            for ((orbit, from), (_, to)) in perm.pairs(power).map(|(from, to)| (places[from], places[to])) {
                let unmoved = || (0..classes[orbit].len()).map(|place| place as u8).collect();
                maps.entry(orbit).or_insert_with(unmoved)[from as usize] = to;
            }
            maps.into_iter().for_each(|(orbit, map)| acting[orbit].push((number, map)));
            let mut period = 1u32;
            for length in perm.cycle_lengths().map(|length| length as i64) {
                period = period.lcm(&((length / length.gcd(&power)) as u32));
                modulus = period.lcm(&modulus);
                if modulus > Echelon::LARGEST_MODULUS {
                    return Ok(None);
                }
            }
            periods.push(period);
        }
        let orbits = classes.into_iter().zip(acting).map(|(points, moves)| Orbit::new(points, moves));
        Ok(orbits.collect::<Option<_>>().map(|orbits| Abelian { orbits, periods, modulus }))
    }

    /// `fits(from, to)` says whether the colour now on one point would be right on another.
    pub fn demands(&self, fits: impl Fn(usize, usize) -> bool) -> Demands {
        let residue = |number: i64| number.rem_euclid(self.modulus.into()) as u32;
        let (mut rows, mut first_move) = (Vec::new(), 0);
        for orbit in &self.orbits {
            let points = &orbit.points;
            let solves = |(map, _): &(Vec<u8>, Vec<u32>)| {
                points.iter().zip(map).all(|(&from, &to)| fits(from, points[to as usize]))
            };
            let right = orbit.translations.iter().positions(solves).collect_vec();
            match right.len() {
                0 => return Demands::Impossible,
                all if all == points.len() => continue,
                _ if !orbit.is_coset(&right) => return Demands::NotLinear,
                _ => {}
            }
            let digits = 0..orbit.carries.len();
            let apart = |&other: &usize| {
                digits.clone().map(|at| orbit.digit(other, at) - orbit.digit(right[0], at)).collect()
            };
            let mut free: Vec<Vec<i64>> =
                orbit.carries.iter().cloned().chain(right[1..].iter().map(apart)).collect();
            free.retain(|digits| digits.iter().any(|&digit| residue(digit) != 0));
            for at in digits {
                let free = (first_move..)
                    .zip(free.iter().map(|digits| residue(digits.get(at).copied().unwrap_or(0))));
                rows.push((orbit, at, free.collect_vec(), residue(orbit.digit(right[0], at))));
            }
            first_move += free.len() as u32;
        }
        let equation = |(orbit, at, mut terms, value): (&Orbit, usize, Vec<(u32, u32)>, u32)| {
            terms.extend(
                orbit.moves.iter().map(|&(number, by)| (first_move + number, residue(orbit.digit(by, at)))),
            );
            terms.retain(|&(_, coefficient)| coefficient != 0);
            (Equation { terms, value }, orbit.points[0])
        };
        Demands::Equations {
            equations: rows.into_iter().map(equation).collect(),
            first_move: first_move as usize,
        }
    }
}
