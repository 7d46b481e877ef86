//! Masks: states and goals in which a point may stand for several colours, or for any.
//!
//! Such a set of colours is a *wildcard*, and is numbered as one more colour. To aim at a mask, a search hides
//! colours of the state until its pieces look just like the mask's. That is a *view* of the state, and solving it
//! in the usual way solves the mask. There are several views where the mask leaves a choice, as when it asks for any
//! one of four white corners. Every way to satisfy the mask solves one of them, so the shortest over all is shortest.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::control::Control;
use crate::error::{Error, Result};
use crate::perm::Dense;
use crate::search::pieces::slots_by_orbit;

/// Each view is a search of its own, so their number is bounded.
const MOST_VIEWS: usize = 5_000;

#[derive(Clone, Default, PartialEq)]
pub(in crate::puzzle) struct Wildcards {
    /// The number of real colours, and so of the first wildcard.
    first: u32,
    /// The real colours of each, in order.
    sets: Arc<Vec<Vec<u32>>>,
    /// The colours of a goal that gave the pieces new labels, by those labels.
    pub relabelling: Arc<FxHashMap<String, u32>>,
}

impl Wildcards {
    pub fn after(colours: usize) -> Wildcards {
        Wildcards { first: colours as u32, ..Wildcards::default() }
    }

    pub fn is_wild(&self, colour: u32) -> bool {
        colour >= self.first
    }

    pub fn are_in(&self, colours: &[u32]) -> bool {
        !self.sets.is_empty() && colours.iter().any(|&colour| self.is_wild(colour))
    }

    /// The real colours and the wildcards together.
    pub fn colour_count(&self) -> u32 {
        self.first + self.sets.len() as u32
    }

    /// The colour that stands for just these real ones.
    pub fn any_of(&mut self, members: Vec<u32>) -> u32 {
        let members = members.into_iter().sorted().dedup().collect_vec();
        if let [only] = members[..] {
            return only;
        }
        let at = self.sets.iter().position(|set| *set == members).unwrap_or_else(|| {
            Arc::make_mut(&mut self.sets).push(members);
            self.sets.len() - 1
        });
        self.first + at as u32
    }

    pub fn anything(&mut self) -> u32 {
        let known = self.sets.iter().position(|set| set.len() == self.first as usize);
        known.map(|at| self.first + at as u32).unwrap_or_else(|| self.any_of((0..self.first).collect()))
    }

    fn set(&self, colour: u32) -> Option<&[u32]> {
        Some(&self.sets[colour.checked_sub(self.first)? as usize])
    }

    pub fn members(&self, colour: u32) -> Vec<u32> {
        self.set(colour).map_or(vec![colour], <[u32]>::to_vec)
    }

    /// Whether whatever `shown` stands for is sure to be something that `wanted` does.
    #[inline]
    pub fn accepts(&self, wanted: u32, shown: u32) -> bool {
        wanted == shown
            || self.set(wanted).is_some_and(|set| {
                let has = |colour: &u32| set.binary_search(colour).is_ok();
                set.len() == self.first as usize
                    || self.set(shown).map_or(has(&shown), |members| members.iter().all(has))
            })
    }

    pub fn all_accept(&self, mask: &[u32], colours: &[u32]) -> bool {
        mask.iter().zip(colours).all(|(&wanted, &shown)| self.accepts(wanted, shown))
    }

    /// The real colours' `names`, and then the wildcards': `?`, or their colours in braces with `between` between.
    pub fn names(&self, names: Arc<[String]>, between: &str) -> Arc<[String]> {
        if self.sets.is_empty() {
            return names;
        }
        let name = |set: &Vec<u32>| match set.len() == names.len() {
            true => "?".to_owned(),
            false => format!("{{{}}}", set.iter().map(|&colour| &names[colour as usize]).join(between)),
        };
        names.iter().cloned().chain(self.sets.iter().map(name)).collect()
    }
}

/// A place for a piece: its points, in each order that a twist can give them.
type Slot = Vec<Vec<usize>>;

/// The points, as some moves cut them into pieces.
pub(in crate::puzzle) struct Slots {
    orbits: Vec<Vec<Slot>>,
    /// The points that never move.
    pub fixed: Vec<usize>,
}

/// A way to show a slot's piece as one of the mask's: that piece's number, and the order of the points.
type Choice<'a> = (usize, &'a [usize]);

impl Slots {
    pub fn new(generators: &[Dense], degree: usize, control: &Control) -> Result<Slots> {
        let fixed =
            (0..degree).filter(|&point| generators.iter().all(|by| by.image(point) == point)).collect();
        Ok(Slots { orbits: slots_by_orbit(generators, degree, control)?, fixed })
    }

    pub fn fixed_points_fit(&self, colours: &[u32], mask: &[u32], wildcards: &Wildcards) -> bool {
        self.fixed.iter().all(|&point| wildcards.accepts(mask[point], colours[point]))
    }

    /// Every way to hide some of `colours` so that its pieces are those of `mask`. The fixed points are just given
    /// the mask's colours.
    pub fn views(&self, colours: &[u32], mask: &[u32], wildcards: &Wildcards) -> Result<Vec<Vec<u32>>> {
        let mut views = vec![mask.to_vec()];
        for slots in &self.orbits {
            let look = |points: &Vec<usize>| points.iter().map(|&point| mask[point]).collect_vec();
            let looks = slots.iter().filter_map(|slot| slot.iter().map(look).min()).sorted_unstable();
            let (wanted, looks): (Vec<usize>, Vec<Vec<u32>>) = looks.dedup_with_count().unzip();
            let choices = slots
                .iter()
                .map(|slot| choices(slot, &looks, colours, wildcards))
                .sorted_by_key(Vec::len)
                .collect_vec();
            let mut matching = Matching::new(&choices, wanted);
            matching.extend(&mut Vec::new());
            if matching.steps_left == 0 || matching.found.len() * views.len() > MOST_VIEWS {
                return Err(Error::limit(format!(
                    "the `?`s leave more than {MOST_VIEWS} ways to choose which pieces count"
                ))
                .with_help("show more of the pieces that matter, or all the pieces of one colour"));
            }
            let shown = |(mut view, chosen): (Vec<u32>, &Vec<Choice>)| {
                for &(kind, points) in chosen {
                    points.iter().zip(&looks[kind]).for_each(|(&point, &colour)| view[point] = colour);
                }
                view
            };
            views = views.into_iter().cartesian_product(&matching.found).map(shown).collect();
        }
        Ok(views)
    }
}

/// The ways to show the piece in a slot as one of `looks`, but for those that would show the same.
fn choices<'a>(
    slot: &'a Slot,
    looks: &[Vec<u32>],
    colours: &[u32],
    wildcards: &Wildcards,
) -> Vec<Choice<'a>> {
    let mut found: Vec<Choice> = Vec::new();
    for ((kind, look), points) in looks.iter().enumerate().cartesian_product(slot) {
        let colour_at = |point: &usize| points.iter().position(|own| own == point).map(|at| look[at]);
        let is_same = |&(other, earlier): &Choice| {
            other == kind && earlier.iter().map(colour_at).eq(look.iter().copied().map(Some))
        };
        if points.iter().zip(look).all(|(&point, &wanted)| wildcards.accepts(wanted, colours[point]))
            && !found.iter().any(is_same)
        {
            found.push((kind, points));
        }
    }
    found
}

/// A backtrack search that gives each slot one of its choices, so that each kind of piece is used as often as wanted.
struct Matching<'a, 'b> {
    choices: &'a [Vec<Choice<'b>>],
    wanted: Vec<usize>,
    /// For each slot and kind, how many slots from there on could show that kind.
    supply: Vec<Vec<usize>>,
    found: Vec<Vec<Choice<'b>>>,
    steps_left: usize,
}

impl<'a, 'b> Matching<'a, 'b> {
    fn new(choices: &'a [Vec<Choice<'b>>], wanted: Vec<usize>) -> Matching<'a, 'b> {
        let mut supply = vec![vec![0; wanted.len()]; choices.len() + 1];
        for (slot, own) in choices.iter().enumerate().rev() {
            supply[slot] = supply[slot + 1].clone();
            own.iter().map(|&(kind, _)| kind).dedup().for_each(|kind| supply[slot][kind] += 1);
        }
        Matching { choices, wanted, supply, found: Vec::new(), steps_left: 200 * MOST_VIEWS }
    }

    fn extend(&mut self, chosen: &mut Vec<Choice<'b>>) {
        self.steps_left = self.steps_left.saturating_sub(1);
        if self.steps_left == 0
            || self.wanted.iter().zip(&self.supply[chosen.len()]).any(|(wanted, supply)| wanted > supply)
        {
            return;
        }
        let Some(choices) = self.choices.get(chosen.len()) else { return self.found.push(chosen.clone()) };
        for &choice in choices {
            if self.wanted[choice.0] > 0 && self.found.len() <= MOST_VIEWS {
                self.wanted[choice.0] -= 1;
                chosen.push(choice);
                stacker::maybe_grow(64 << 10, 1 << 20, || self.extend(chosen));
                chosen.pop();
                self.wanted[choice.0] += 1;
            }
        }
    }
}
