//! One iteration of IDA*: the solutions of one length, given that none is shorter.
//!
//! On such a solution, every state lies exactly as far from the goal as there are moves left. So any other
//! state can be pruned: far from the goal by the pattern databases, nearer by the Bloom filter for that exact
//! distance, and last by the perimeter. With slack, shorter solutions may exist, and nearer states pass too.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use itertools::Itertools;
use rayon::prelude::*;

use super::lookahead::Lookahead;
use crate::control::Control;
use crate::error::Result;
use crate::perm::Dense;
use crate::search::canonical::CanonicalSequences;
use crate::search::depth_first::{Flow, Next, SearchTree, Visit, depth_first};
use crate::search::pruning::bloom_filter::BloomFilter;
use crate::search::pruning::pattern_database::CoordinateValues;
use crate::search::pruning::tables::PruningTables;
use crate::search::state::space::StateSpace;
use crate::search::state::symmetric_hash::ZobristHash;

pub(crate) struct Iteration<'a> {
    pub states: &'a StateSpace,
    pub tables: &'a PruningTables,
    pub canonical: &'a CanonicalSequences,
    pub length: usize,
    /// Counts the states looked up.
    pub lookups: &'a AtomicU64,
    pub control: &'a Control,
}

/// The buffers for expanding one node. They are reused, so that the search does not allocate.
#[derive(Default)]
struct Buffers {
    children: Vec<u8>,
    hashes: Vec<u64>,
    passing: Vec<usize>,
    survivors: Vec<u32>,
}

/// One thread's part of an iteration.
struct Tree<'a, 'b> {
    iteration: &'a Iteration<'a>,
    spare_buffers: Vec<Buffers>,
    lookahead: Lookahead,
    nodes: usize,
    lookups: usize,
    /// Whether one solution is enough. If so, a word that reaches the perimeter is finished by looking up one
    /// path to the goal, and the others are not searched for.
    wants_one: bool,
    visit: &'a mut Visit<'b>,
}

/// A packed state and its coordinates. The coordinates are kept up to date only while the pattern databases
/// are in use, which is beyond the reach of the filters.
type Node<'n> = (&'n [u8], &'n CoordinateValues);

impl Iteration<'_> {
    /// Gives `visit` each solution that starts with `prefix`, in dictionary order.
    pub fn each(&self, start: &Dense, prefix: &[usize], wants_one: bool, visit: &mut Visit) -> Flow {
        let element = self.states.moves.after(start, prefix);
        let values = self.tables.databases.values(&element).expect("it is in the group");
        let mut tree = Tree {
            iteration: self,
            spare_buffers: Vec::new(),
            lookahead: Lookahead::default(),
            nodes: 0,
            lookups: 0,
            wants_one,
            visit,
        };
        let root = (&self.states.pack(&element)[..], &values);
        let flow = depth_first(&mut tree, self.canonical, root, &mut prefix.to_vec());
        self.lookups.fetch_add(tree.lookups as u64, Relaxed);
        flow
    }

    fn first_after(&self, start: &Dense, prefix: &[usize]) -> Result<Option<Vec<usize>>> {
        let mut found = None;
        let _ = self.each(start, prefix, true, &mut |word| {
            found = Some(word.to_vec());
            Ok(ControlFlow::Break(()))
        })?;
        Ok(found)
    }

    /// The first few moves, by which a large iteration is split among threads. Nothing for a small one.
    fn prefixes(&self) -> Option<Vec<Vec<usize>>> {
        const LEAST_TASK: f64 = 2e4;
        const MOST_PREFIXES: f64 = 1e5;
        let depth = self.length.saturating_sub(self.tables.reach());
        let count = |length: usize| self.canonical.word_count(length);
        let suits = |&prefix: &usize| count(prefix) < MOST_PREFIXES && count(depth - prefix) > LEAST_TASK;
        let prefix = (1..depth.min(16)).take_while(suits).last()?;
        let longer = |word: Vec<usize>| {
            self.canonical
                .after(word.last().copied())
                .iter()
                .map(move |&next| [&word[..], &[next as usize]].concat())
        };
        Some((0..prefix).fold(vec![Vec::new()], |words, _| words.into_iter().flat_map(longer).collect_vec()))
    }

    /// Gives `visit` each solution in dictionary order, until it breaks.
    pub fn all(&self, start: &Dense, visit: &mut Visit) -> Flow {
        const TASKS_EACH: usize = 16;
        // With more solutions than so many for each word tried, threads would only pile them up.
        const DENSE: f64 = 1e-3;
        let is_sparse = self.canonical.word_count(self.length)
            < DENSE
                * self.states.rough_count()
                * self.canonical.word_count(self.length - self.tables.reach().min(self.length));
        let threads = rayon::current_num_threads();
        let Some(prefixes) = self.prefixes().filter(|_| threads > 1 && is_sparse) else {
            return self.each(start, &[], false, visit);
        };
        let below = |prefix: &Vec<usize>| {
            let mut found = Vec::new();
            let _ = self.each(start, prefix, false, &mut |word| {
                found.push(word.to_vec());
                Ok(ControlFlow::Continue(()))
            })?;
            self.control.check().map(|()| found)
        };
        for some in prefixes.chunks(TASKS_EACH * threads) {
            for word in some.par_iter().map(below).collect::<Result<Vec<_>>>()?.iter().flatten() {
                if visit(word)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// The first solution in dictionary order.
    pub fn first(&self, start: &Dense) -> Result<Option<Vec<usize>>> {
        let Some(prefixes) = self.prefixes() else { return self.first_after(start, &[]) };
        let activity = self.control.announce(format!("trying {} moves", self.length));
        // Threads take the prefixes in order, so every prefix before a successful one is searched too.
        let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(prefixes.len()));
        let work = |_| {
            let turns = std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                .take_while(|&turn| turn < end.load(Relaxed));
            let mut results =
                turns.inspect(|&turn| activity.reach(turn, prefixes.len())).filter_map(|turn| {
                    let found = self.control.check().and_then(|()| self.first_after(start, &prefixes[turn]));
                    Some((turn, found.transpose()?))
                });
            results.next().inspect(|&(turn, _)| _ = end.fetch_min(turn, Relaxed))
        };
        let first =
            (0..rayon::current_num_threads()).into_par_iter().filter_map(work).min_by_key(|&(turn, _)| turn);
        first.map(|(_, found)| found).transpose()
    }
}

impl SearchTree for Tree<'_, '_> {
    type Node<'n> = Node<'n>;

    #[inline]
    fn enter(&mut self, (packed, _): Self::Node<'_>, word: &[usize]) -> Result<Next> {
        let Iteration { states, tables, length, control, .. } = self.iteration;
        let left = length - word.len();
        if left <= tables.perimeter.radius() {
            self.lookups += 1;
            // A word may start at the goal, but not pass through it.
            let nearest = if states.has_slack { left.min(word.len()).min(1) } else { left };
            if tables.perimeter.distance(packed).is_none_or(|distance| distance < nearest || distance > left)
            {
                return Ok(Next::Backtrack);
            }
            if left == 0 || self.wants_one {
                let rest = tables.perimeter.path_to_goal(packed, &states.forward);
                return (self.visit)(&[word, &rest].concat()).map(Next::after_leaf);
            }
        }
        self.nodes += 1;
        control.check_at(self.nodes)?;
        Ok(Next::Expand)
    }

    #[inline]
    fn each_child(
        &mut self,
        node: Self::Node<'_>,
        depth: usize,
        moves: &[u32],
        descend: impl FnMut(&mut Self, usize, Self::Node<'_>) -> Flow,
    ) -> Flow {
        let Iteration { tables, length, .. } = self.iteration;
        let left = length - depth - 1;
        let mut buffers = self.spare_buffers.pop().unwrap_or_default();
        let flow = match tables.filter_at(left) {
            Some(filter) => self.children_through_filter(node, moves, filter, &mut buffers, descend),
            None => self.children_within(node, moves, left, &mut buffers, descend),
        };
        self.spare_buffers.push(buffers);
        flow
    }
}

impl Tree<'_, '_> {
    /// Descends to the children that pass a Bloom filter. Their hashes come from the parent alone, so only the
    /// few that pass are ever built.
    #[inline]
    fn children_through_filter(
        &mut self,
        (packed, values): Node,
        moves: &[u32],
        (filter, hash): (&BloomFilter, &ZobristHash),
        Buffers { children: child, hashes, passing, .. }: &mut Buffers,
        mut descend: impl FnMut(&mut Self, usize, Node) -> Flow,
    ) -> Flow {
        hashes.clear();
        hash.sums.digests(packed, &hash.forward, moves, hashes, |digest| filter.prefetch(digest));
        filter.select(hashes, passing);
        self.lookups += moves.len();
        child.resize(packed.len(), 0);
        for by in passing.iter().map(|&place| moves[place] as usize) {
            self.iteration.states.forward.apply_one(by, packed, child);
            if descend(self, by, (child, values))?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Descends to the children that may lie within `left` moves of the goal, as far as the pattern databases,
    /// a look-ahead or the perimeter can tell.
    #[inline]
    fn children_within(
        &mut self,
        (packed, values): Node,
        moves: &[u32],
        left: usize,
        Buffers { children, survivors, .. }: &mut Buffers,
        mut descend: impl FnMut(&mut Self, usize, Node) -> Flow,
    ) -> Flow {
        let Iteration { states, tables, .. } = *self.iteration;
        moves.clone_into(survivors);
        let databases = (left > tables.reach() && !tables.databases.is_empty())
            .then(|| tables.databases.children(values));
        if let Some(databases) = &databases {
            let count = databases.keep_within(left, survivors);
            self.lookups += moves.len() - count;
            survivors.truncate(count);
        }
        if Lookahead::suits(tables, left) {
            self.lookups += self.lookahead.retain(self.iteration, packed, left, survivors);
        }
        children.resize(states.forward.output_len(), 0);
        if !survivors.is_empty() {
            states.forward.apply(packed, children);
        }
        for by in survivors.iter().map(|&by| by as usize) {
            let child = &children[by * packed.len()..][..packed.len()];
            if left <= tables.perimeter.radius() && tables.perimeter.distance(child).is_none() {
                self.lookups += 1;
                continue;
            }
            let values = databases.as_ref().map_or(*values, |databases| databases.values(by));
            if descend(self, by, (child, &values))?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}
