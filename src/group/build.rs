//! Building stabilizer chains: from generators with a proof, or from random elements and a known order.

use itertools::Itertools;
use num_bigint::BigUint;

use super::chain::{Chain, holds, order_of, sift};
use super::level::Level;
use super::orbits::Partition;
use super::random::Shaker;
use super::verify;
use crate::control::{Control, Random, seeded};
use crate::error::Result;
use crate::perm::Dense;

/// Checking costs a sift per orbit point and generator, so longer lists start from a few random elements.
const FEW_GENERATORS: usize = 6;

impl Chain {
    /// The Schreier-Sims algorithm: a quick random guess at each stabilizer, then a proof from the bottom
    /// up that repairs whatever the guess missed.
    pub fn of_generators(degree: usize, generators: &[Dense], control: &Control) -> Result<Chain> {
        let generators =
            generators.iter().filter(|generator| !generator.is_identity()).cloned().collect_vec();
        let mut builder = Builder::new(degree, control);
        let mut random = seeded(0);
        let top = match generators.len() {
            0..=FEW_GENERATORS => generators.clone(),
            _ => sample(&mut Shaker::new(&generators, 12, &mut random), None, &mut random),
        };
        builder.guess(top, &mut random)?;
        for generator in &generators {
            builder.include(generator)?;
        }
        Ok(builder.finish())
    }

    /// A chain for a group whose order is known, from a supply of its elements. Reaching the order is the
    /// proof. The base follows `prefix` and then the other points upward, skipping points already fixed.
    pub fn of_order(
        degree: usize,
        order: &BigUint,
        prefix: &[usize],
        control: &Control,
        mut supply: impl FnMut() -> Dense,
    ) -> Result<Chain> {
        let mut listed = vec![false; degree];
        let preferred = prefix.iter().copied().chain(0..degree);
        let preferred = preferred.filter(|&point| !std::mem::replace(&mut listed[point], true)).collect_vec();
        let mut levels: Vec<Level> = Vec::new();
        let mut spare = Dense::identity(degree);
        let mut reached = order_of(&levels);
        while reached < *order {
            control.check()?;
            let mut element = supply();
            let mut depth = 0;
            for &point in &preferred {
                if levels.get(depth).is_none_or(|level| level.base() != point) {
                    if element.image(point) == point {
                        continue;
                    }
                    levels.insert(depth, Level::new(degree, point));
                }
                let level = &mut levels[depth];
                if !level.strip(&mut element, &mut spare) {
                    reached /= level.orbit().len();
                    level.add_generators([element]);
                    reached *= level.orbit().len();
                    break;
                }
                depth += 1;
            }
        }
        Ok(Chain { degree, levels })
    }
}

/// Random elements, made to fix the base of `level`, until more of them stop joining orbits.
fn sample(shaker: &mut Shaker, level: Option<&Level>, random: &mut Random) -> Vec<Dense> {
    const USUAL: usize = 3;
    let mut spare = shaker.next(random);
    let mut orbits = Partition::discrete(spare.degree());
    let (mut chosen, mut misses) = (Vec::new(), 0);
    while misses < USUAL {
        let mut element = shaker.next(random);
        if let Some(level) = level {
            level.strip(&mut element, &mut spare);
        }
        let joins = orbits.absorb(&element);
        misses += usize::from(!joins);
        if joins || (chosen.len() < USUAL && !element.is_identity() && !chosen.contains(&element)) {
            chosen.push(element);
        }
    }
    chosen
}

/// A chain that is complete between calls, and can take more generators.
///
/// Each level's own generators generate a group that holds the next level's, so a level is complete when
/// its Schreier generators all lie in the next.
pub(super) struct Builder<'a> {
    degree: usize,
    levels: Vec<Level>,
    /// For each level and generator, how many orbit points are known to give a member.
    checked: Vec<Vec<usize>>,
    control: &'a Control,
}

impl<'a> Builder<'a> {
    pub fn new(degree: usize, control: &'a Control) -> Builder<'a> {
        Builder { degree, levels: Vec::new(), checked: Vec::new(), control }
    }

    fn guess(&mut self, mut generators: Vec<Dense>, random: &mut Random) -> Result<()> {
        let mut rounds = 8;
        while let Some(base) = generators.iter().filter_map(Dense::first_moved).min() {
            self.control.check()?;
            let mut shaker = Shaker::new(&generators, rounds, random);
            let mut level = Level::new(self.degree, base);
            level.add_generators(generators);
            generators = sample(&mut shaker, Some(&level), random);
            self.levels.push(level);
            self.checked.push(Vec::new());
            // Below the top the generators are random already.
            rounds = 2;
        }
        self.prove(self.levels.len())
    }

    /// Adds `element` to the group, and says whether it was new.
    pub fn include(&mut self, element: &Dense) -> Result<bool> {
        self.control.check()?;
        if holds(&self.levels, element) {
            return Ok(false);
        }
        let unproved = self.insert(0, element.clone());
        self.prove(unproved).map(|()| true)
    }

    /// Adds a non-member to the levels from `first` on, and returns how many levels now need a proof.
    fn insert(&mut self, first: usize, mut element: Dense) -> usize {
        let last = first + sift(&self.levels[first..], &mut element, &mut Dense::identity(self.degree));
        if last == self.levels.len() {
            let base = element.first_moved().expect("a non-member leaves a residue");
            self.levels.push(Level::new(self.degree, base));
            self.checked.push(Vec::new());
        }
        for (level, checked) in self.levels.iter_mut().zip(&mut self.checked).take(last + 1).skip(first) {
            level.add_generators([element.clone()]);
            if !level.is_explicit() {
                checked.clear();
            }
        }
        last + 1
    }

    fn prove(&mut self, mut unproved: usize) -> Result<()> {
        while let Some(depth) = unproved.checked_sub(1) {
            let missing =
                verify::missing_element(&self.levels[depth..], &mut self.checked[depth], self.control)?;
            unproved = missing.map_or(depth, |element| self.insert(depth + 1, element));
        }
        Ok(())
    }

    pub fn finish(self) -> Chain {
        Chain { degree: self.degree, levels: self.levels }
    }
}
