//! The distance distribution: how many states lie at each distance from the goals. Its last layer holds the
//! antipodes, and that layer's distance is the diameter, or "God's number".
//!
//! It is a complete breadth-first search: over bitmaps if the states can be indexed, and otherwise in a hash
//! table.

use std::ops::ControlFlow;

use super::distance_table::DistanceTable;
use super::perimeter::{Perimeter, VisitLayer};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::group::DenseGroup;
use crate::perm::Dense;
use crate::search::moves::MoveSet;
use crate::search::state::grid::Grid;
use crate::search::state::indexing::Indexing;
use crate::search::state::space::StateSpace;

/// Here a distance is the fewest moves that make a state from a goal, and not the other way round.
pub(crate) struct DistanceDistribution {
    /// Its moves are the inverses of those given, since the tables count moves towards the goal.
    states: StateSpace,
    /// Elements that take the first goal to each.
    goals: Vec<Dense>,
}

impl DistanceDistribution {
    pub fn new(
        group: DenseGroup,
        moves: MoveSet,
        stabilizer: &DenseGroup,
        goals: Vec<Dense>,
        control: &Control,
    ) -> Result<DistanceDistribution> {
        let inverses = MoveSet { perms: moves.inverses(), ..moves };
        Ok(DistanceDistribution { states: StateSpace::new(group, inverses, stabilizer, control)?, goals })
    }

    fn too_many(&self, control: &Control) -> Error {
        control.out_of_memory(&format!("a table of {} states", self.states.count))
    }

    fn indexing(&self, bitmaps: usize, control: &Control) -> Result<Option<Indexing>> {
        match Indexing::choose(&self.states, control)? {
            Some(indexing) if indexing.bytes(self.states.moves.len(), bitmaps) > control.spare_memory() => {
                Err(self.too_many(control))
            }
            chosen => Ok(chosen),
        }
    }

    /// Gives `visit` the number of states that are first made in 0, 1, 2, ... moves, until it breaks. It must
    /// break by the distance `deepest`, if that is given. Where the states are too many, it counts as many layers
    /// as fit if `takes_part`, and otherwise none.
    pub fn each_size(
        &self,
        deepest: Option<usize>,
        takes_part: bool,
        control: &Control,
        visit: &mut VisitLayer,
    ) -> Result<()> {
        /// A grid covers about so many cells in the time that a hash table takes for one state.
        const CELLS_PER_STATE: f64 = 200.0;
        let states = &self.states;
        let words = |depth: usize| self.goals.len() as f64 * states.canonical.word_count(depth.min(64));
        let is_near = deepest.is_some_and(|depth| CELLS_PER_STATE * words(depth) < states.rough_count());
        let fits =
            |indexing: &Indexing| indexing.bytes(states.moves.len(), Grid::BITMAPS) <= control.spare_memory();
        if !is_near && let Some(indexing) = Indexing::choose(states, control)?.filter(fits) {
            let goals: Vec<_> = self.goals.iter().map(|goal| indexing.cell(goal)).collect();
            let grid = indexing.grid(&states.moves.perms, control)?;
            return grid.layers(&goals, states.rough_count() as u64, control, |_, size, _| visit(size));
        }
        if !takes_part {
            self.check_room(control)?;
        }
        self.goals_alone().each_layer(&states.backward, control, visit)
    }

    fn check_room(&self, control: &Control) -> Result<()> {
        let bytes = &self.states.count * self.states.packing.width;
        if bytes > control.spare_memory().into() { Err(self.too_many(control)) } else { Ok(()) }
    }

    fn goals_alone(&self) -> Perimeter {
        Perimeter::new(self.states.packing.width, self.goals.iter().map(|goal| self.states.pack(goal)))
    }

    pub(in crate::search) fn whole_perimeter(&self, control: &Control) -> Result<Perimeter> {
        let StateSpace { count, backward, .. } = &self.states;
        self.check_room(control)?;
        let activity = control.announce(format!("tabulating {count} states"));
        let mut perimeter = self.goals_alone();
        while !perimeter.is_whole {
            perimeter.grow(backward, control)?;
            activity.reach(perimeter.len(), self.states.rough_count() as usize);
        }
        Ok(perimeter)
    }

    /// Gives `visit` each of the furthest states, until it breaks. A state is given by listing, for each
    /// point, a point where the first goal has the same colour.
    pub fn each_antipode(
        &self,
        control: &Control,
        visit: &mut dyn FnMut(&[usize]) -> ControlFlow<()>,
    ) -> Result<()> {
        let moves = &self.states.moves;
        let indexing =
            if moves.is_closed_under_inverses() { self.indexing(Grid::BITMAPS + 3, control)? } else { None };
        let mut visit_all = |antipodes: &mut dyn Iterator<Item = Vec<u8>>| {
            for (step, packed) in antipodes.enumerate() {
                control.check_at(step)?;
                if visit(&self.states.origins(&packed)).is_break() {
                    break;
                }
            }
            Ok(())
        };
        let Some(indexing) = indexing else {
            return visit_all(&mut self.whole_perimeter(control)?.outermost_states().map(<[u8]>::to_vec));
        };
        let (table, furthest) = DistanceTable::with_antipodes(indexing, &self.states, &self.goals, control)?;
        let goal_at: rustc_hash::FxHashMap<_, _> =
            self.goals.iter().map(|goal| (table.cell(goal), goal)).collect();
        visit_all(&mut furthest.map(|cell| {
            let (word, goal) = table.solve(cell);
            let undone = moves.after(&Dense::identity(self.states.degree()), &word).inverse();
            self.states.pack(&goal_at[&goal].then(&undone))
        }))
    }
}
