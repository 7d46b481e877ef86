//! Shortest words that take a colouring to a goal, and how many colourings lie at each distance.
//!
//! A search runs forward from the start until it meets a ball of states round the goals. The ball is kept
//! between searches, and grows whenever the searching has cost more than its next layer would; in the end
//! a table of the whole group may replace it, or a filter reach beyond it. The answer is always the first shortest word in the order of
//! the moves, so it does not depend on how far the ball had grown.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{PoisonError, RwLock};

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::ball::Ball;
use super::filter::{Filter, Leaves, Tree};
use super::moves::{MoveSet, Successors};
use super::ranking::Shape;
use super::rows::{Layout, Shuffles};
use super::table::{Purpose, Table};
use crate::control::Control;
use crate::error::{Error, ErrorKind, Result};
use crate::group::DenseGroup;
use crate::perm::Dense;

/// The states that some moves make from one colouring.
pub(crate) struct Space {
    group: DenseGroup,
    pub moves: MoveSet,
    colours: Vec<u32>,
    /// Elements that take `colours` to each goal.
    goals: Vec<Dense>,
    states: BigUint,
    /// How to number the states, when they are the group's elements and not too many.
    shape: Option<Shape>,
    layout: Layout,
    forward: Shuffles,
    backward: Shuffles,
    successors: Successors,
    guide: RwLock<Guide>,
    /// States looked up by all searches so far.
    work: AtomicU64,
}

/// A state to solve, as an element that takes the space's colouring to it.
pub(crate) type Start = Dense;

enum Guide {
    Ball { ball: Ball, can_grow: bool, filter: Option<Filter> },
    Table(Box<Table>),
}

/// How many look-ups one new neighbour in the ball costs, and how many table entries one look-up buys.
const GROWTH_COST: f64 = 2.0;
const TABLE_ENTRIES_PER_LOOKUP: f64 = 2.0;
/// With no room to grow, a round of search that would take more look-ups than this is not started.
const MOST_LOOKUPS: f64 = 1e11;

/// What takes a fraction of a second, and the largest table that takes a few.
const QUICK_LOOKUPS: f64 = 4e6;
const QUICK_TABLE: u64 = 100_000_000;

impl Space {
    /// `symmetries` is the number of group elements that leave `colours` as it is.
    pub fn new(
        group: DenseGroup,
        moves: MoveSet,
        colours: Vec<u32>,
        goals: Vec<Dense>,
        symmetries: &BigUint,
        control: &Control,
    ) -> Result<Space> {
        let layout = Layout::new(group.support(), colours.iter().max().map_or(0, |most| most + 1));
        let ball = Ball::new(layout.width, goals.iter().map(|goal| layout.pack(&goal.carry(&colours))));
        let shape = match *symmetries == 1u8.into() {
            true => Shape::choose(group.chain(control)?, moves.len()),
            false => None,
        };
        Ok(Space {
            states: group.order(control)? / symmetries,
            forward: layout.shuffles(&moves.perms),
            backward: layout.shuffles(&moves.inverses()),
            successors: Successors::new(&moves.perms),
            guide: RwLock::new(Guide::Ball { ball, can_grow: true, filter: None }),
            work: AtomicU64::new(0),
            group,
            moves,
            colours,
            goals,
            shape,
            layout,
        })
    }

    pub fn goal_count(&self) -> usize {
        self.goals.len()
    }

    /// How many states the moves first reach from the goals in 0, 1, 2, ... moves.
    pub fn distances(&self, control: &Control) -> Result<Vec<u64>> {
        let too_many = || control.out_of_memory(&format!("a table of {} states", self.states));
        if let Some(shape) = self.shape {
            if Table::bytes(shape, self.moves.len(), Purpose::Counting) > control.spare_memory() {
                return Err(too_many());
            }
            let (chain, inverses) = (self.group.chain(control)?.clone(), self.moves.inverses());
            return Ok(
                Table::new(chain, shape, &self.goals, &inverses, Purpose::Counting, control)?.layer_sizes
            );
        }
        if &self.states * self.layout.width > control.spare_memory().into() {
            return Err(too_many());
        }
        self.distances_by_hashing(control)
    }

    pub(super) fn distances_by_hashing(&self, control: &Control) -> Result<Vec<u64>> {
        let mut ball = Ball::new(self.layout.width, self.goals.iter().map(|goal| self.row(goal)));
        while !ball.is_whole {
            ball.grow(&self.forward, control)?;
        }
        Ok(ball.layer_sizes())
    }

    fn row(&self, state: &Start) -> Vec<u8> {
        self.layout.pack(&state.carry(&self.colours))
    }

    /// A shortest word, as indices of moves, that solves one of `starts`, which must not be empty. Unless
    /// `is_patient`, it gives nothing where the states are very many and the proof would not be quick.
    pub fn solve(&self, starts: &[Start], is_patient: bool, control: &Control) -> Result<Option<Vec<usize>>> {
        let is_patient = is_patient
            || self.states <= (if self.shape.is_some() { QUICK_TABLE } else { QUICK_LOOKUPS as u64 }).into();
        let rows: Vec<Vec<u8>> = starts.iter().map(|start| self.row(start)).collect();
        let mut ruled_out = 0;
        loop {
            let guide = self.guide.read().unwrap_or_else(PoisonError::into_inner);
            let (ball, can_grow, filter) = match &*guide {
                Guide::Ball { ball, can_grow, filter } => {
                    (ball, *can_grow, filter.as_ref().filter(|_| is_patient))
                }
                Guide::Table(table) => {
                    return Ok(starts.iter().map(|start| table.solve(start)).min_by_key(Vec::len));
                }
            };
            if let Some(row) =
                rows.iter().filter(|row| ball.distance(row).is_some()).min_by_key(|row| ball.distance(row))
            {
                return Ok(Some(self.descend(ball, row)));
            }
            ruled_out = ruled_out.max(ball.radius());
            let built = filter.map_or(0, |filter| filter.distance);
            let filter = filter.filter(|filter| (ball.radius() + 1..=ruled_out).contains(&filter.distance));
            let reach = filter.map_or(ball.radius(), |filter| filter.distance);
            let depth = ruled_out + 1 - reach;
            // Where the words run out, each round still costs something, so that the ball goes on growing.
            let lookups = rows.len() as f64 * self.successors.word_count(depth).max(depth as f64);
            let spent = self.work.load(Ordering::Relaxed) as f64 + lookups;
            let neighbours = (ball.outermost_size() * self.moves.len()) as f64;
            let prefers_filter = neighbours > QUICK_LOOKUPS && self.suits_filter(ball, control);
            let can_grow = can_grow && (neighbours <= QUICK_LOOKUPS || (is_patient && !prefers_filter));
            if can_grow && spent > GROWTH_COST * neighbours {
                let radius = ball.radius();
                drop(guide);
                self.improve(radius, control)?;
                continue;
            }
            if !is_patient && !can_grow && lookups > QUICK_LOOKUPS {
                return Ok(None);
            }
            let further = self.goals.len() as f64 * self.successors.word_count(reach + 1);
            let fits = further * Filter::LEAST_BYTES_EACH < control.spare_memory() as f64 * 0.8;
            if is_patient && prefers_filter && built <= reach && reach < ruled_out && spent > further && fits
            {
                drop(guide);
                self.extend_filter(reach + 1, control)?;
                continue;
            }
            if !can_grow && lookups > MOST_LOOKUPS {
                let message = format!(
                    "no solution has {ruled_out} moves or fewer, and a longer search needs more memory"
                );
                return Err(Error::limit(message).with_help("`--memory MiB` raises the limit"));
            }
            for row in &rows {
                let found = match filter {
                    Some(filter) => self.meet_through(filter, ball, row, depth, control)?,
                    None => self.meet(ball, row, depth, control)?,
                };
                if found.is_some() {
                    return Ok(found);
                }
            }
            self.work.fetch_add(if filter.is_some() { lookups as u64 } else { 0 }, Ordering::Relaxed);
            ruled_out += 1;
        }
    }

    /// A filter is filled word by word, which suits a space too large for a table where few words coincide.
    fn suits_filter(&self, ball: &Ball, control: &Control) -> bool {
        let has_table = self.shape.is_some_and(|shape| {
            Table::bytes(shape, self.moves.len(), Purpose::Solving) < control.memory_limit()
        });
        !has_table
            && self.goals.len() as f64 * self.successors.word_count(ball.radius())
                < 2.0 * ball.outermost_size() as f64
    }

    fn new_filter(&self, distance: usize, control: &Control) -> Result<Filter> {
        let goals: Vec<Vec<u8>> = self.goals.iter().map(|goal| self.row(goal)).collect();
        Filter::new(
            &goals,
            &Tree { moves: &self.backward, successors: &Successors::new(&self.moves.inverses()), control },
            distance,
        )
    }

    fn extend_filter(&self, distance: usize, control: &Control) -> Result<()> {
        let mut guide = self.guide.write().unwrap_or_else(PoisonError::into_inner);
        if let Guide::Ball { filter, .. } = &mut *guide
            && filter.as_ref().is_none_or(|filter| filter.distance < distance)
        {
            *filter = None;
            *filter = Some(self.new_filter(distance, control)?);
        }
        Ok(())
    }

    /// Like `meet`, where all shorter words are ruled out: `depth` moves to the filter, and on to the ball.
    fn meet_through(
        &self,
        filter: &Filter,
        ball: &Ball,
        row: &[u8],
        depth: usize,
        control: &Control,
    ) -> Result<Option<Vec<usize>>> {
        let finish = |leaves: &Leaves| {
            for last in filter.passing(leaves) {
                let leaf = &leaves.rows[last * row.len()..][..row.len()];
                if let Some(rest) = self.meet(ball, leaf, filter.distance - ball.radius(), control)? {
                    return Ok(Some([leaves.prefix, &[last], &rest].concat()));
                }
            }
            Ok(None)
        };
        Tree { moves: &self.forward, successors: &self.successors, control }.find(row, depth, &finish)
    }

    #[cfg(test)]
    pub(super) fn solve_by_filter(
        &self,
        start: &Start,
        length: usize,
        control: &Control,
    ) -> Option<Vec<usize>> {
        let ball = Ball::new(self.layout.width, self.goals.iter().map(|goal| self.row(goal)));
        let filter = self.new_filter(length / 2, control).unwrap();
        self.meet_through(&filter, &ball, &self.row(start), length - length / 2, control).unwrap()
    }

    /// Grows the ball past `radius`, or replaces it with a table if that is about as cheap or nothing else fits.
    fn improve(&self, radius: usize, control: &Control) -> Result<()> {
        let mut guide = self.guide.write().unwrap_or_else(PoisonError::into_inner);
        let Guide::Ball { ball, can_grow, .. } = &mut *guide else { return Ok(()) };
        if ball.radius() > radius || !*can_grow {
            return Ok(());
        }
        let fits =
            |shape: &Shape| Table::bytes(*shape, self.moves.len(), Purpose::Solving) < control.spare_memory();
        let shape = self.shape.filter(|shape| fits(shape) && self.moves.is_symmetric());
        let table_cost = self.states.to_f64().unwrap_or(f64::MAX) / TABLE_ENTRIES_PER_LOOKUP;
        if shape.is_none()
            || table_cost > 2.0 * GROWTH_COST * (ball.outermost_size() * self.moves.len()) as f64
        {
            match ball.grow(&self.backward, control) {
                Err(error) if error.kind() == ErrorKind::Limit => *can_grow = false,
                grown => return grown,
            }
        }
        if let Some(shape) = shape {
            *guide = Guide::Table(Box::new(self.solving_table(shape, control)?));
        }
        Ok(())
    }

    fn solving_table(&self, shape: Shape, control: &Control) -> Result<Table> {
        Table::new(
            self.group.chain(control)?.clone(),
            shape,
            &self.goals,
            &self.moves.perms,
            Purpose::Solving,
            control,
        )
    }

    #[cfg(test)]
    pub(super) fn solve_by_table(&self, start: &Start, control: &Control) -> Option<Vec<usize>> {
        let shape = self.shape.filter(|_| self.moves.is_symmetric())?;
        Some(self.solving_table(shape, control).unwrap().solve(start))
    }

    /// The first word of `depth` moves that takes `row` into the ball, and the way on from there.
    fn meet(&self, ball: &Ball, row: &[u8], depth: usize, control: &Control) -> Result<Option<Vec<usize>>> {
        let (width, block) = (self.layout.width, self.forward.output_len());
        let mut children = vec![0; depth * block];
        self.forward.apply(row, &mut children[..block]);
        let mut untried = vec![self.successors.of(None).iter()];
        let mut word = vec![0; depth];
        let mut lookups = 0;
        let found = loop {
            let level = untried.len() - 1;
            let Some(&next) = untried[level].next() else {
                untried.pop();
                if level == 0 {
                    break None;
                }
                continue;
            };
            word[level] = next as usize;
            let (known, deeper) = children.split_at_mut((level + 1) * block);
            let child = &known[level * block + next as usize * width..][..width];
            if level + 1 < depth {
                self.forward.apply(child, &mut deeper[..block]);
                untried.push(self.successors.of(Some(next as usize)).iter());
                continue;
            }
            lookups += 1;
            control.check_at(lookups)?;
            if ball.distance(child).is_some() {
                word.extend(self.descend(ball, child));
                break Some(word);
            }
        };
        self.work.fetch_add(lookups as u64, Ordering::Relaxed);
        Ok(found)
    }

    /// Gives `visit` each word of exactly `length` moves that solves `start`, until it breaks. No two
    /// neighbours in a word merge, and neighbours that commute stand in order.
    pub fn each_of_length(
        &self,
        start: &Start,
        length: usize,
        control: &Control,
        visit: &mut dyn FnMut(&[usize]) -> Result<ControlFlow<()>>,
    ) -> Result<ControlFlow<()>> {
        let mut ball = Ball::new(self.layout.width, self.goals.iter().map(|goal| self.row(goal)));
        while ball.radius() < length / 2 && !ball.is_whole {
            ball.grow(&self.backward, control)?;
        }
        let (successors, width) = (Successors::keeping_alternatives(&self.moves.perms), self.layout.width);
        // Each entry is a state, the length of the word that reaches it, and that word's last move.
        let mut pending = vec![(self.row(start), 0, None)];
        let (mut word, mut children) = (Vec::new(), vec![0; self.forward.output_len()]);
        while let Some((row, depth, last)) = pending.pop() {
            control.check()?;
            word.truncate(depth - usize::from(depth > 0));
            word.extend(last);
            if ball.distance(&row).unwrap_or(ball.radius() + 1) > length - depth {
                continue;
            }
            if depth < length {
                self.forward.apply(&row, &mut children);
                let next = successors.of(last).iter().rev().map(|&next| next as usize);
                pending.extend(
                    next.map(|next| (children[next * width..][..width].to_vec(), depth + 1, Some(next))),
                );
            } else if visit(&word)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// The first shortest word from a state in the ball to its centre.
    fn descend(&self, ball: &Ball, row: &[u8]) -> Vec<usize> {
        let distance = ball.distance(row).unwrap_or(0);
        let mut row = row.to_vec();
        let mut children = vec![0; self.forward.output_len()];
        let step = |nearer: usize| {
            self.forward.apply(&row, &mut children);
            let mut children = children.chunks_exact(row.len()).enumerate();
            let (index, child) = children.find(|(_, child)| ball.distance(child) == Some(nearer))?;
            row.copy_from_slice(child);
            Some(index)
        };
        (0..distance).rev().map_while(step).collect()
    }
}
