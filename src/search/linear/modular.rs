//! Linear equations modulo any number, and their cheapest solution.
//!
//! Modulo a composite number a pivot need not have an inverse. So rows are combined by Euclid's algorithm, starting
//! from the equation `modulus * x = 0`. That gives the Howell form (Howell, "Spans in the module (Z_m)^s", 1986), in
//! which any values of the later unknowns that satisfy the later rows extend to a whole solution.

use std::ops::ControlFlow;

use itertools::{EitherOrBoth, Itertools};

use crate::control::{Control, deeper};
use crate::error::Result;

/// The sum of the terms is `value`. A term is an unknown and its coefficient, and they are in order.
#[derive(Clone, Default)]
pub(crate) struct Equation {
    pub terms: Vec<(u32, u32)>,
    pub value: u32,
}

/// `lead` times one unknown, plus the terms of later ones.
struct Row {
    lead: u32,
    rest: Equation,
}

impl Row {
    /// Subtracts `pivot` as often as its lead goes into this one's.
    fn reduce_by(&mut self, pivot: &Row, modulus: u32) {
        let times = (modulus - self.lead / pivot.lead % modulus) % modulus;
        self.lead %= pivot.lead;
        if times == 0 {
            return;
        }
        let sum = |own: u32, theirs: u32| (own + times * theirs) % modulus;
        let pairs = self.rest.terms.iter().merge_join_by(&pivot.rest.terms, |a, b| a.0.cmp(&b.0));
        let mut terms = Vec::with_capacity(self.rest.terms.len().max(pivot.rest.terms.len()) + 4);
        let added = pairs.map(|pair| match pair {
            EitherOrBoth::Left(&own) => own,
            EitherOrBoth::Right(&(unknown, theirs)) => (unknown, sum(0, theirs)),
            EitherOrBoth::Both(&(unknown, own), &(_, theirs)) => (unknown, sum(own, theirs)),
        });
        terms.extend(added.filter(|&(_, coefficient)| coefficient != 0));
        self.rest = Equation { terms, value: sum(self.rest.value, pivot.rest.value) };
    }
}

/// Equations in Howell form.
pub(crate) struct Echelon {
    modulus: u32,
    /// One for each unknown. Its lead divides the modulus.
    pivots: Vec<Row>,
}

impl Echelon {
    /// Products of two residues must fit in 32 bits.
    pub const LARGEST_MODULUS: u32 = u16::MAX as u32;

    /// Nothing if the equations contradict each other.
    pub fn new(
        equations: impl IntoIterator<Item = Equation>,
        unknowns: usize,
        modulus: u32,
        control: &Control,
    ) -> Result<Option<Echelon>> {
        let mut waiting: Vec<Vec<Row>> = (0..unknowns).map(|_| Vec::new()).collect();
        let file = |mut rest: Equation, waiting: &mut Vec<Vec<Row>>| match rest.terms.first() {
            Some(&(unknown, lead)) => {
                rest.terms.remove(0);
                waiting[unknown as usize].push(Row { lead, rest });
                true
            }
            None => rest.value == 0,
        };
        if !equations.into_iter().all(|equation| file(equation, &mut waiting)) {
            return Ok(None);
        }
        let (mut pivots, activity) =
            (Vec::new(), control.announce(format!("solving for {unknowns} unknowns")));
        for unknown in 0..unknowns {
            control.check()?;
            activity.reach(unknown, unknowns);
            let (mut pivot, mut rows) =
                (Row { lead: modulus, rest: Equation::default() }, std::mem::take(&mut waiting[unknown]));
            // A short pivot adds few terms to the other rows.
            rows.sort_by_key(|row| row.rest.terms.len());
            for mut row in rows {
                row.reduce_by(&pivot, modulus);
                while row.lead != 0 {
                    std::mem::swap(&mut row, &mut pivot);
                    row.reduce_by(&pivot, modulus);
                }
                if !file(row.rest, &mut waiting) {
                    return Ok(None);
                }
            }
            pivots.push(pivot);
        }
        Ok(Some(Echelon { modulus, pivots }))
    }

    /// Gives the unknowns before `end` their least values, for the equations as they are or else with 0 on the right.
    fn substitute(&self, values: &mut [u32], end: usize, is_homogeneous: bool) {
        let modulus = u64::from(self.modulus);
        for (unknown, Row { lead, rest }) in self.pivots[..end].iter().enumerate().rev() {
            let sum: u64 =
                rest.terms.iter().map(|&(later, times)| u64::from(times * values[later as usize])).sum();
            let value = if is_homogeneous { 0 } else { u64::from(rest.value) };
            values[unknown] = ((value + modulus - sum % modulus) % modulus) as u32 / lead;
        }
    }

    /// The solutions, in the unknowns from `first` on. Adding its `period` to one of them must change no sum.
    pub fn solutions(&self, first: usize, periods: &[u32], control: &Control) -> Result<Solutions> {
        let shown = |values: Vec<u32>| {
            values[first..].iter().zip(periods).map(|(value, period)| value % period).collect()
        };
        let mut any = vec![0; self.pivots.len()];
        self.substitute(&mut any, self.pivots.len(), false);
        let (mut directions, mut states) = (Vec::new(), 1.0);
        for ((last, pivot), period) in self.pivots[first..].iter().enumerate().zip(periods).rev() {
            let step = self.modulus / pivot.lead;
            states *= f64::from(step);
            if step < *period {
                control.check()?;
                let mut values = vec![0; self.pivots.len()];
                values[first + last] = step;
                self.substitute(&mut values, first + last, true);
                directions.push(Direction { values: shown(values), last, count: period / step });
            }
        }
        Ok(Solutions { any: shown(any), directions, periods: periods.to_vec(), states })
    }
}

/// A solution of the homogeneous equations, which is 0 after the unknown `last`.
pub(crate) struct Direction {
    pub values: Vec<u32>,
    last: usize,
    /// How many of its multiples differ in that unknown.
    count: u32,
}

/// Each solution is `any` plus a multiple of each direction, in just one way.
pub(crate) struct Solutions {
    pub any: Vec<u32>,
    /// In falling order of their last unknowns.
    pub directions: Vec<Direction>,
    pub periods: Vec<u32>,
    /// How many right-hand sides have a solution.
    pub states: f64,
}

/// The cost of a value, given its unknown's period.
pub(crate) type Cost = fn(u32, u32) -> usize;

/// Receives a solution and its cost. It gives the most that further solutions may cost, or breaks.
pub(crate) type VisitSolution<'a> = dyn FnMut(&[u32], usize) -> Result<ControlFlow<(), usize>> + 'a;

impl Solutions {
    /// Gives `visit` each solution that costs no more than `bound`, by branch and bound. It says whether it ended
    /// within `most_work` additions.
    pub fn each_within(
        &self,
        (cost, bound): (Cost, usize),
        most_work: usize,
        control: &Control,
        visit: &mut VisitSolution,
    ) -> Result<bool> {
        let mut search = Search { solutions: self, cost, bound, work_left: most_work, control, visit };
        let _ = search.descend(0, &mut self.any.clone(), self.any.len(), 0)?;
        Ok(search.work_left > 0)
    }

    /// The cheapest solution found with its cost, and whether it is proved cheapest.
    pub fn cheapest(
        &self,
        cost: Cost,
        most_work: usize,
        control: &Control,
    ) -> Result<(Vec<u32>, usize, bool)> {
        let mut best = (
            self.any.clone(),
            self.any.iter().zip(&self.periods).map(|(&x, &period)| cost(x, period)).sum::<usize>(),
        );
        let is_proved = best.1 == 0
            || self.each_within((cost, best.1 - 1), most_work, control, &mut |values, total| {
                best = (values.to_vec(), total);
                Ok(total.checked_sub(1).map_or(ControlFlow::Break(()), ControlFlow::Continue))
            })?;
        Ok((best.0, best.1, is_proved))
    }
}

struct Search<'a, 'b> {
    solutions: &'a Solutions,
    cost: Cost,
    bound: usize,
    work_left: usize,
    control: &'a Control,
    visit: &'a mut VisitSolution<'b>,
}

impl Search<'_, '_> {
    /// The directions before `depth` are chosen, and the unknowns from `counted` on cost `spent`.
    fn descend(
        &mut self,
        depth: usize,
        values: &mut [u32],
        counted: usize,
        spent: usize,
    ) -> Result<ControlFlow<()>> {
        let Solutions { directions, periods, .. } = self.solutions;
        let open = directions.get(depth).map_or(0, |direction| direction.last + 1);
        let spent = spent + (open..counted).map(|at| (self.cost)(values[at], periods[at])).sum::<usize>();
        let Some(direction) = directions.get(depth).filter(|_| spent <= self.bound) else {
            if spent <= self.bound {
                match (self.visit)(values, spent)? {
                    ControlFlow::Continue(bound) => self.bound = bound,
                    ControlFlow::Break(()) => return Ok(ControlFlow::Break(())),
                }
            }
            return Ok(ControlFlow::Continue(()));
        };
        self.control.check()?;
        for _ in 0..direction.count {
            self.work_left = self.work_left.saturating_sub(open + 16);
            if self.work_left == 0 || deeper(|| self.descend(depth + 1, values, open, spent))?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
            // What this leaves behind is a sum of later directions, all of whose multiples are tried anyway.
            for ((value, step), period) in values[..open].iter_mut().zip(&direction.values).zip(periods) {
                *value = (*value + step).min((*value + step).wrapping_sub(*period));
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}
