//! The pruning tables of an optimal search, and when to build each.
//!
//! From the goal outwards they are the perimeter, a Bloom filter for each further distance, a filter of
//! cosets that looks one move further still, and pattern databases. A complete distance table replaces them all,
//! where it fits.
//!
//! How hard a search will be is not known beforehand. So a table is built only once searching has cost as
//! much as building it would. An easy solve then starts at once, and a hard one spends about half its time on
//! tables.

use rand::RngExt;

use super::bloom_filter::BloomFilter;
use super::filter_plan::{Keys, Plan};
use super::pattern_database::PatternDatabases;
use crate::control::{Control, seeded};
use crate::error::{ErrorKind, Result};
use crate::perm::Dense;
use crate::search::breadth_first::distance_table::DistanceTable;
use crate::search::breadth_first::perimeter::Perimeter;
use crate::search::state::coset_hash::Axes;
use crate::search::state::indexing::{Indexing, MOST_CELLS_PER_LOOKUP};
use crate::search::state::space::StateSpace;
use crate::search::state::symmetric_hash::{SymmetricHash, ZobristHash};

pub(crate) struct PruningTables {
    pub perimeter: Perimeter,
    /// One for each distance, starting one past the perimeter.
    pub filters: Vec<BloomFilter>,
    pub symmetric_hash: Option<SymmetricHash>,
    /// Present if the moves suit a filter of cosets.
    axes: Option<Axes>,
    /// For the distance of the outermost filter.
    cosets: Option<CosetFilter>,
    /// The states that the filters are filled from: one of each symmetry class in the perimeter's last layer.
    /// The perimeter stops growing once they are chosen.
    roots: Vec<u8>,
    pub databases: PatternDatabases,
    /// Chosen ahead of the distance table, because it tells what that will cost.
    indexing: Option<Indexing>,
    /// Once there is one, the other tables are dropped.
    pub distance_table: Option<DistanceTable>,
    /// The steps that did not fit in memory or do not suit these states. They are not tried again.
    pub refused: Vec<BuildStep>,
    /// The distance of the last filter that was looked for in the cache.
    sought: usize,
    /// Whether the filter of cosets for the present reach was looked for in the cache.
    has_sought_cosets: bool,
    /// The next pattern databases must have this many entries to be worth building.
    least_entries: usize,
}

pub(crate) struct CosetFilter {
    pub filter: BloomFilter,
    /// It has a part for each axis.
    pub hash: ZobristHash,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum BuildStep {
    Perimeter,
    SymmetricHash,
    StoredFilter,
    BloomFilter,
    StoredCosets,
    Cosets,
    PatternDatabases,
    Indexing,
    DistanceTable,
}

/// What a search has spent and will spend, in look-ups. It decides which tables are worth building.
#[derive(Clone, Copy)]
pub(crate) struct Demand {
    /// The length of the words that the next iteration will try.
    pub length: usize,
    /// The cost of all searching so far, with that of the next iteration.
    pub spent: f64,
    /// The same without any iteration that is too costly to start. A table that saves time but adds no reach must
    /// be paid for by this.
    pub searched: f64,
    /// The most that one step of building may cost. It is infinite for a search that must run to the end.
    pub most: f64,
}

/// The look-ups that it costs to add one neighbour to the perimeter.
const NEIGHBOUR_COST: f64 = 2.0;
/// With up to so many neighbours, growing the perimeter is cheaper than preparing for filters.
const FEW_NEIGHBOURS: f64 = 1e5;
/// A distance table ends all searching, so a small one is built once searching has cost one part in so many of it.
const TABLE_GAIN: f64 = 8.0;
/// Beyond this cost its bitmaps outgrow the processor's cache, and filters would answer a long batch sooner.
const SMALL_TABLE: f64 = 1e6;
/// How many times cheaper it is to load a table than to build it, at the least.
const LOADING_GAIN: f64 = 32.0;
/// The part of the spare memory that a filter may take.
const FILTER_SHARE: f64 = 0.9;
/// A filter of cosets saves most of all later searching, so it is built once that has cost one part in so many.
const COSET_GAIN: f64 = 3.0;
/// A filter of cosets changes no answer, so it may cost so many times the most that a step should.
const COSET_ALLOWANCE: f64 = 4.0;
/// A pattern database may have one entry for every so many look-ups of searching.
const PATTERN_ENTRY_COST: f64 = 48.0;

impl PruningTables {
    pub fn new(states: &StateSpace) -> PruningTables {
        PruningTables {
            perimeter: Perimeter::new(states.packing.width, [states.packed_goal()]),
            filters: Vec::new(),
            symmetric_hash: None,
            axes: None,
            cosets: None,
            roots: Vec::new(),
            databases: PatternDatabases::default(),
            indexing: None,
            distance_table: None,
            refused: Vec::new(),
            sought: 0,
            has_sought_cosets: false,
            least_entries: 1 << 18,
        }
    }

    /// The greatest distance that the perimeter or a filter covers.
    pub fn reach(&self) -> usize {
        self.perimeter.radius() + self.filters.len()
    }

    /// The filter of the states at `distance`, if there is one, with the hash that it is keyed by.
    #[inline]
    pub fn filter_at(&self, distance: usize) -> Option<(&BloomFilter, &ZobristHash)> {
        let filter = self.filters.get(distance.checked_sub(self.perimeter.radius() + 1)?)?;
        Some((filter, &self.symmetric_hash.as_ref()?.hash))
    }

    #[inline]
    pub fn cosets(&self) -> Option<(&CosetFilter, &Axes)> {
        self.cosets.as_ref().zip(self.axes.as_ref())
    }

    fn plan<'a>(&'a self, states: &'a StateSpace, distance: usize) -> Option<Plan<'a>> {
        Some(Plan {
            states,
            symmetric_hash: self.symmetric_hash.as_ref()?,
            axes: self.axes.as_ref(),
            perimeter: &self.perimeter,
            roots: &self.roots,
            distance,
        })
    }

    fn next_filter<'a>(&'a self, states: &'a StateSpace) -> Option<Plan<'a>> {
        self.plan(states, self.reach() + 1)
    }

    /// The size of the next filter in words, if it fits. Then the filter of cosets makes way for it.
    fn make_room_for_filter(&mut self, states: &StateSpace, control: &Control) -> Option<usize> {
        let freed = self.cosets.as_ref().map_or(0, |cosets| cosets.filter.bytes());
        let spare = control.spare_memory().saturating_add(freed).min(control.memory_limit());
        let length = self.next_filter(states)?.length(FILTER_SHARE * spare as f64)?;
        (self.cosets, self.has_sought_cosets) = (None, false);
        Some(length)
    }

    /// The plan and size of a filter of cosets, if one is missing and would help.
    fn next_cosets<'a>(
        &'a self,
        states: &'a StateSpace,
        demand: Demand,
        control: &Control,
    ) -> Option<(Plan<'a>, usize)> {
        let is_missing = self.axes.is_some() && self.cosets.is_none() && !self.filters.is_empty();
        let plan = self.plan(states, self.reach()).filter(|_| is_missing)?;
        // After a search of limited effort, other methods need the memory.
        let share = if demand.most.is_infinite() { FILTER_SHARE } else { 1.0 - FILTER_SHARE };
        Some((plan, plan.coset_length(share * control.spare_memory() as f64)?))
    }

    /// Where pattern databases prune, few states reach the filters and the memory is better kept for those.
    fn coset_step(&self, states: &StateSpace, demand: Demand, control: &Control) -> Option<BuildStep> {
        let (plan, _) = self.next_cosets(states, demand, control).filter(|_| self.databases.is_empty())?;
        let (step, cost) = match !self.has_sought_cosets && control.store().is_some() {
            true => (BuildStep::StoredCosets, plan.coset_cost() / LOADING_GAIN),
            false => (BuildStep::Cosets, plan.coset_cost()),
        };
        (cost < COSET_GAIN * demand.searched && plan.coset_cost() <= COSET_ALLOWANCE * demand.most)
            .then_some(step)
    }

    fn pattern_entries(&self, demand: Demand, control: &Control) -> usize {
        // While the filters can still grow, most of the memory is kept for them.
        let share = if self.refused.contains(&BuildStep::BloomFilter) { 1 } else { 4 };
        ((demand.spent / PATTERN_ENTRY_COST) as usize)
            .min(control.spare_memory() / share / PatternDatabases::BYTES_PER_ENTRY)
    }

    /// The step that would extend the reach next, and its cost.
    fn outward_step(&self, states: &StateSpace, control: &Control) -> (BuildStep, f64) {
        let neighbours = (self.perimeter.outermost_size() * states.moves.len()) as f64;
        // A filter is filled by trying every word, which is wasteful if many words make the same state.
        let suits_filters = || {
            states.canonical.word_count(self.perimeter.radius())
                < 2.0 * self.perimeter.outermost_size() as f64
        };
        match self.next_filter(states) {
            Some(plan)
                if self.sought < plan.distance && control.store().is_some() && plan.is_worth_storing() =>
            {
                (BuildStep::StoredFilter, plan.cost() / LOADING_GAIN)
            }
            Some(plan) => (BuildStep::BloomFilter, plan.cost()),
            None if !self.refused.contains(&BuildStep::SymmetricHash)
                && (self.refused.contains(&BuildStep::Perimeter)
                    || (neighbours > FEW_NEIGHBOURS && suits_filters())) =>
            {
                (BuildStep::SymmetricHash, FEW_NEIGHBOURS)
            }
            None => (BuildStep::Perimeter, NEIGHBOUR_COST * neighbours),
        }
    }

    /// The next table to build, once searching has cost as much as building it would.
    pub fn next_step(&self, states: &StateSpace, demand: Demand, control: &Control) -> Option<BuildStep> {
        let if_paid_for = |step: BuildStep, cost: f64| {
            (cost <= demand.most && cost < demand.spent && !self.refused.contains(&step)).then_some(step)
        };
        if self.distance_table.is_some() {
            return None;
        }
        let (outward_step, cost) = self.outward_step(states, control);
        // A search of limited effort loads only what it could have built, or its answer would depend on the cache.
        let full_cost = if outward_step == BuildStep::StoredFilter { cost * LOADING_GAIN } else { cost };
        let (whole, whole_cost) = match &self.indexing {
            Some(indexing) => (BuildStep::DistanceTable, indexing.cost()),
            None => (BuildStep::Indexing, (states.rough_count() / MOST_CELLS_PER_LOOKUP).max(FEW_NEIGHBOURS)),
        };
        if_paid_for(whole, (whole_cost / TABLE_GAIN).max(3.0 * (whole_cost - SMALL_TABLE)))
            .filter(|_| demand.most.is_infinite())
            .or(if_paid_for(outward_step, cost)
                .filter(|_| self.reach() < demand.length && full_cost <= demand.most))
            .or(if_paid_for(BuildStep::PatternDatabases, 0.0).filter(|_| {
                demand.most.is_infinite() && self.pattern_entries(demand, control) >= self.least_entries
            }))
            .or_else(|| self.coset_step(states, demand, control).filter(|step| !self.refused.contains(step)))
    }

    /// Takes a step of building, or else records it as refused.
    pub fn build(
        &mut self,
        step: BuildStep,
        states: &StateSpace,
        demand: Demand,
        control: &Control,
    ) -> Result<()> {
        match self.try_to_build(step, states, demand, control) {
            Ok(true) => self.databases.keep_those_beyond(self.reach() + 1),
            Err(error) if error.kind() != ErrorKind::Limit => return Err(error),
            _ => self.refused.push(step),
        }
        Ok(())
    }

    /// False if the step does not suit these states.
    fn try_to_build(
        &mut self,
        step: BuildStep,
        states: &StateSpace,
        demand: Demand,
        control: &Control,
    ) -> Result<bool> {
        match step {
            BuildStep::Perimeter => {
                self.perimeter.grow(&states.backward, control)?;
                return Ok(!self.perimeter.is_whole);
            }
            BuildStep::SymmetricHash => {
                let Some(symmetric_hash) = SymmetricHash::new(states, control)? else { return Ok(false) };
                self.roots = self
                    .perimeter
                    .outermost_states()
                    .filter(|packed| symmetric_hash.is_least(states, packed))
                    .flatten()
                    .copied()
                    .collect();
                (self.symmetric_hash, self.axes) = (Some(symmetric_hash), Axes::new(states));
            }
            BuildStep::StoredFilter => {
                self.sought = self.reach() + 1;
                let loaded = self.make_room_for_filter(states, control).and_then(|length| {
                    let plan = self.next_filter(states)?;
                    plan.load(Keys::States(&plan.symmetric_hash.hash), length, control)
                });
                self.filters.extend(loaded);
            }
            BuildStep::BloomFilter => {
                let Some(length) = self.make_room_for_filter(states, control) else { return Ok(false) };
                let Some(plan) = self.next_filter(states) else { return Ok(false) };
                let filter = plan.build(Keys::States(&plan.symmetric_hash.hash), length, control)?;
                self.filters.push(filter);
            }
            BuildStep::StoredCosets | BuildStep::Cosets => {
                self.has_sought_cosets = true;
                let Some((plan, length)) = self.next_cosets(states, demand, control) else {
                    return Ok(false);
                };
                let Some(axes) = plan.axes else { return Ok(false) };
                let Some(hash) = axes.hash(states, plan.symmetric_hash, control)? else { return Ok(false) };
                let filter = match step {
                    BuildStep::Cosets => Some(plan.build(Keys::Cosets(&hash), length, control)?),
                    _ => plan.load(Keys::Cosets(&hash), length, control),
                };
                self.cosets = filter.map(|filter| CosetFilter { filter, hash });
                if self.cosets.as_ref().is_some_and(|cosets| !cosets.is_selective(states)) {
                    (self.cosets, self.axes) = (None, None);
                }
            }
            BuildStep::PatternDatabases => {
                let entries = self.pattern_entries(demand, control);
                self.databases = PatternDatabases::default();
                self.databases =
                    PatternDatabases::new(&states.classes(), &states.moves.perms, entries, control)?;
                self.databases.keep_those_beyond(self.reach() + 1);
                self.least_entries = entries.saturating_mul(if self.databases.is_empty() { 64 } else { 8 });
            }
            BuildStep::Indexing => {
                let fits = |indexing: &Indexing| {
                    DistanceTable::bytes(indexing, states.moves.len()) < control.memory_limit() / 8 * 7
                };
                if states.moves.is_closed_under_inverses() {
                    self.indexing = Indexing::choose(states, control)?.filter(fits);
                }
                return Ok(self.indexing.is_some());
            }
            BuildStep::DistanceTable => {
                let Some(indexing) = self.indexing.take() else { return Ok(false) };
                // The other tables make room for it. If it still does not fit, they are built again and it is not.
                *self = PruningTables { refused: vec![BuildStep::Indexing], ..PruningTables::new(states) };
                let distance_table = control
                    .reserve(DistanceTable::bytes(&indexing, states.moves.len()), "the distance table")
                    .and_then(|()| DistanceTable::new(indexing, states, control));
                self.refused
                    .retain(|_| distance_table.as_ref().is_err_and(|error| error.kind() == ErrorKind::Limit));
                self.distance_table = Some(distance_table?);
            }
        }
        Ok(true)
    }
}

impl CosetFilter {
    /// Whether it stops most states far from the goal. It does not if the axes have long orbits, because then
    /// their hashes see little.
    fn is_selective(&self, states: &StateSpace) -> bool {
        const SAMPLES: usize = 200;
        const STEPS_APART: usize = 30;
        let (mut random, mut element) = (seeded(0), Dense::identity(states.degree()));
        let digests = (0..SAMPLES).flat_map(|_| {
            let word = [(); STEPS_APART].map(|()| random.random_range(0..states.moves.len()));
            element = states.moves.after(&element, &word);
            self.hash.sums.digests_scalar(&states.pack(&element))
        });
        let (passed, stopped): (Vec<_>, Vec<_>) =
            digests.partition(|&digest| self.filter.may_contain(digest));
        3 * passed.len() < 2 * stopped.len()
    }
}
