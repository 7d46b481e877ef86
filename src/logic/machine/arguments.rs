//! The emulator's work on the arguments of calls and of compound terms.

use rustc_hash::FxHashMap;

use super::call::Cells;
use crate::logic::Written;
use crate::logic::heap::{Cell, Heap, Tag};
use crate::logic::program::clause::Clause;
use crate::logic::program::code::{Call, CodeId, Codes, FewSlots, Operand};
use crate::logic::program::database::{Predicate, PredicateId};
use crate::symbol::{Symbol, names};

/// The cell that an operand of a call stands for.
#[inline(always)]
fn argument(operand: Operand, slots: &mut [Cell], base: usize, heap: &mut Heap) -> Cell {
    if let Operand::Value(slot) = operand {
        return slots[base + slot as usize];
    }
    if let Operand::Atomic(value) = operand {
        return value;
    }
    let variable = heap.new_variable();
    if let Operand::Variable(slot) = operand {
        slots[base + slot as usize] = variable;
    }
    variable
}

/// Half of the most that [`FewSlots`] holds, which is enough for most calls.
const HALF: usize = FewSlots::MOST / 2;

/// The caller's frame, with the call's new variable in it.
#[inline(always)]
fn frame_for<'a>(few: &FewSlots, frame: &'a mut [Cell], heap: &mut Heap) -> &'a [Cell; FewSlots::REACH] {
    let frame = frame.first_chunk_mut().expect("every frame has this much room");
    if let Some(slot) = few.fresh {
        frame[usize::from(slot)] = heap.new_variable();
    }
    frame
}

/// The first `N` arguments of a call. Those beyond its arity are stale cells.
#[inline(always)]
pub(super) fn first_of<const N: usize>(few: &FewSlots, frame: &mut [Cell], heap: &mut Heap) -> [Cell; N] {
    let frame = frame_for(few, frame, heap);
    std::array::from_fn(|at| frame[usize::from(few.slots[at])])
}

/// Copies a call's arguments from the frame at `base` to that at `callee`, which may be the same.
#[inline(always)]
pub(super) fn pass(
    few: &FewSlots,
    arity: u32,
    slots: &mut [Cell],
    base: usize,
    callee: usize,
    heap: &mut Heap,
) {
    if arity as usize <= HALF {
        let args: [Cell; HALF] = first_of(few, &mut slots[base..], heap);
        slots[callee..callee + HALF].copy_from_slice(&args);
    } else {
        let args: [Cell; FewSlots::MOST] = first_of(few, &mut slots[base..], heap);
        slots[callee..callee + FewSlots::MOST].copy_from_slice(&args);
    }
}

/// The same for any operands. They go by way of the slots above the frame, so that none is lost.
#[inline(never)]
pub(super) fn pass_any(
    operands: &[Operand],
    slots: &mut [Cell],
    base: usize,
    size: u32,
    callee: usize,
    heap: &mut Heap,
) {
    let above = callee.max(base + size as usize);
    for (at, &operand) in operands.iter().enumerate() {
        slots[above + at] = argument(operand, slots, base, heap);
    }
    if above != callee {
        slots.copy_within(above..above + operands.len(), callee);
    }
}

/// The cell that an operand stands for at `address`, in a term that is being built.
#[inline(always)]
fn part(operand: &Operand, address: usize, frame: &mut [Cell]) -> Cell {
    if let Operand::Value(slot) = *operand {
        return frame[slot as usize];
    }
    if let Operand::Atomic(value) = *operand {
        return value;
    }
    if let Operand::Variable(slot) = *operand {
        frame[slot as usize] = Cell::variable(address);
    }
    Cell::variable(address)
}

#[inline(always)]
pub(super) fn build(header: Cell, operands: &[Operand], frame: &mut [Cell], heap: &mut Heap) -> Cell {
    let address = heap.cells.len();
    if let [first, second] = operands {
        let parts = [header, part(first, address + 1, frame), part(second, address + 2, frame)];
        heap.cells.extend_from_slice(&parts);
    } else {
        heap.cells.push(header);
        for operand in operands {
            heap.cells.push(part(operand, heap.cells.len(), frame));
        }
    }
    Cell::compound(address)
}

/// Unifies a call's arguments with those of a fact that has no code.
#[inline(never)]
pub(super) fn matches_fact(fact: &Clause, args: &[Cell], heap: &mut Heap) -> bool {
    fact.arguments()
        .iter()
        .filter_map(Cell::immediate)
        .zip(args)
        .all(|(value, &arg)| heap.unify_atomic(arg, value))
}

/// The predicates that the engine has found for the user's terms, by functor.
#[derive(Default)]
pub(crate) struct Goals {
    pub(super) called: FxHashMap<Cell, PredicateId>,
    retracted: FxHashMap<Cell, PredicateId>,
    /// How often the emulator has tried to retract a fact by itself.
    pub(in crate::logic) retractions: std::cell::Cell<u64>,
}

impl Goals {
    pub(super) fn clear(&mut self) {
        self.called.clear();
        self.retracted.clear();
    }

    /// Notes which predicate holds the clauses that `retract` removes for a functor.
    pub fn note_retracted(&mut self, name: Symbol, arity: usize, id: PredicateId) {
        if name != names::COLON && name != names::NECK {
            self.retracted.insert(Cell::header(name.index(), arity, Written::NONE), id);
        }
    }

    /// `retract`, where at most one clause could match, and that is a fact of atoms and small integers.
    #[inline(never)]
    pub(super) fn retract(&self, fact: Cell, heap: &mut Heap, predicates: &mut [Predicate]) -> Option<bool> {
        let fact = Some(heap.dereference(fact)).filter(|fact| fact.is(Tag::Compound))?;
        let predicate = &mut predicates[*self.retracted.get(&heap.header(fact).functor())?];
        let clauses = predicate.clauses.as_mut().filter(|_| predicate.worker.is_none())?;
        let args = Cells::from_slice(heap.arguments(fact));
        let Some((clause, others)) = clauses.open(|at| heap.key(args[at])) else { return Some(false) };
        if others.is_some() || !Clause::is_flat(&clause.source.0, &clause.source.1) {
            return None;
        }
        self.retractions.update(|count| count + 1);
        Some(matches_fact(&clause, &args, heap).then(|| clauses.remove(&clause)).is_some())
    }

    /// Turns the `count` arguments of `call/N` into those of its goal, and gives the goal's code. Where the engine
    /// must do that, it changes nothing and gives none.
    #[inline(never)]
    pub(super) fn spread(
        &self,
        frame: &mut [Cell],
        count: usize,
        heap: &Heap,
        predicates: &[Predicate],
    ) -> CodeId {
        let goal = heap.dereference(frame[0]);
        let (name, own) = match goal.tag() {
            Tag::Atom => (goal.atom_index(), &[][..]),
            Tag::Compound if heap.header(goal).written() == Written::NONE => {
                (heap.header(goal).name_index(), heap.arguments(goal))
            }
            _ => return Codes::NONE,
        };
        let arity = own.len() + count - 1;
        let known = (arity <= Call::WIDEST_SPREAD)
            .then(|| self.called.get(&Cell::header(name, arity, Written::NONE)));
        let entry = known.flatten().map_or(Codes::NONE, |&id| predicates[id].entry());
        if entry != Codes::NONE {
            if count > 1 && own.len() != 1 {
                frame.copy_within(1..count, own.len());
            }
            frame.iter_mut().zip(own).for_each(|(slot, &arg)| *slot = arg);
        }
        entry
    }
}
