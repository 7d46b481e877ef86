//! Additive pattern databases (Korf and Felner, "Disjoint pattern database heuristics", 2002).
//!
//! The tiles are split into groups, and a group's table holds the fewest moves of its own tiles that bring them
//! home. Each move moves one tile, so the sum over the groups is never more than a state's distance. With one tile
//! in each group, the sum is the Manhattan distance.
//!
//! A square tray whose blank belongs on a diagonal looks the same when it is reflected in that diagonal. So the
//! same tables give a second bound, for the reflected state.

use itertools::Itertools;
use num_traits::PrimInt;

use super::tray::Tray;
use crate::control::Control;
use crate::error::Result;
use crate::search::state::grid::each_bit;

/// What a tile adds to its group's place in the tables: `weight` times the number of its cell.
#[derive(Clone, Copy)]
pub(super) struct Digit {
    pub group: u32,
    pub weight: u32,
}

/// One way of looking states up: as they are, or reflected.
pub(super) struct View {
    /// For each tile, and last for those without a number.
    pub digits: Vec<Digit>,
    /// The number that each cell counts as.
    pub cells: Vec<u32>,
}

pub(super) struct Databases {
    /// The tables, end to end. The last has a single 0, for the tiles that do not matter.
    pub distances: Vec<u8>,
    starts: Vec<u32>,
    pub views: Vec<View>,
}

/// The cells in an order that keeps neighbours together: up and down strips two cells wide, and last the outer
/// row that is nearest the blank. On the 4 x 4 tray, groups of six give the usual 6-6-3 split.
fn cells_in_strips(tray: Tray, blank: usize) -> Vec<usize> {
    let Tray { rows, columns } = tray;
    let from_blank =
        |place: usize, at: usize, size: usize| if 2 * at < size { place } else { size - 1 - place };
    let cell = |row, column| {
        from_blank(row, blank / columns, rows) * columns + from_blank(column, blank % columns, columns)
    };
    let strip = |first: usize| {
        let row = move |step: usize| if first.is_multiple_of(4) { step } else { rows - step };
        (1..rows)
            .cartesian_product(first..columns.min(first + 2))
            .map(move |(step, column)| cell(row(step), column))
    };
    (0..columns).step_by(2).flat_map(strip).chain((0..columns).rev().map(|column| cell(0, column))).collect()
}

/// Each cell's image in a diagonal that keeps the blank's cell, if the goal is full and there is one.
fn reflection(tray: Tray, homes: &[Option<usize>]) -> Option<Vec<usize>> {
    let (side, cells) = (tray.rows, 0..tray.cells());
    let blank = homes[0].filter(|_| side == tray.columns && homes.iter().all(Option::is_some))?;
    let transposed = cells.clone().map(|cell| cell % side * side + cell / side).collect_vec();
    let other = transposed.iter().map(|cell| cells.end - 1 - cell).collect_vec();
    [transposed, other].into_iter().find(|images| images[blank] == blank)
}

impl Databases {
    /// Groups of more than one tile need a tray of two rows and two columns or more, and at most 64 cells.
    pub fn new(tray: Tray, goal: &[u32], group_size: usize, control: &Control) -> Result<Databases> {
        let (cells, homes) = (tray.cells(), tray.homes(goal));
        let mut wanted = cells_in_strips(tray, homes[0].unwrap_or(cells - 1));
        wanted.retain(|&cell| (1..cells).contains(&(goal[cell] as usize)));
        let groups = wanted.chunks(group_size).collect_vec();
        let (mut distances, mut starts) = (Vec::new(), Vec::new());
        let mut digits = vec![Digit { group: groups.len() as u32, weight: 0 }; cells + 1];
        for (&group, number) in groups.iter().zip(0..) {
            for (&cell, place) in group.iter().zip(0..) {
                digits[goal[cell] as usize] = Digit { group: number, weight: (cells as u32).pow(place) };
            }
            starts.push(distances.len() as u32);
            distances.extend(match (group, cells) {
                (&[home], _) => (0..cells).map(|cell| tray.distance(cell, home).min(255) as u8).collect(),
                (_, ..=16) => tabulate::<u16>(tray, group, homes[0], control)?,
                (_, ..=32) => tabulate::<u32>(tray, group, homes[0], control)?,
                _ => tabulate::<u64>(tray, group, homes[0], control)?,
            });
        }
        starts.push(distances.len() as u32);
        distances.push(0);
        let reflected = reflection(tray, &homes).map(|images| {
            let partner = |tile: usize| homes.get(tile).and_then(|&home| Some(goal[images[home?]] as usize));
            View {
                digits: (0..=cells).map(|tile| digits[partner(tile).unwrap_or(tile)]).collect(),
                cells: images.iter().map(|&cell| cell as u32).collect(),
            }
        });
        let views =
            [View { digits, cells: (0..cells as u32).collect() }].into_iter().chain(reflected).collect();
        Ok(Databases { distances, starts, views })
    }

    /// Makes `places` each group's place in the tables, and returns the sum of the distances there.
    pub fn look_up(&self, view: &View, tiles: impl Iterator<Item = usize>, places: &mut Vec<u32>) -> u32 {
        self.starts.clone_into(places);
        for (tile, cell) in tiles.zip(&view.cells) {
            let Digit { group, weight } = view.digits[tile];
            places[group as usize] += weight * cell;
        }
        places.iter().map(|&place| u32::from(self.distances[place as usize])).sum()
    }
}

/// The table of the tiles that belong in `homes`, by breadth-first search from there.
///
/// The blank moves freely among the cells that the group leaves, so each pattern keeps the set of cells where the
/// blank has been seen, and the set that it has just reached. A pattern is reached only in every second layer, so
/// one such set serves for both the present layer and the next.
fn tabulate<Cells: PrimInt>(
    tray: Tray,
    homes: &[usize],
    blank: Option<usize>,
    control: &Control,
) -> Result<Vec<u8>> {
    let (count, columns, none) = (tray.cells(), tray.columns, Cells::zero());
    let size = count.pow(homes.len() as u32);
    control.reserve(size * (3 + 2 * size_of::<Cells>()), "a pattern database")?;
    let activity = control.announce(format!("tabulating the patterns of {} tiles", homes.len()));
    let bit = |cell: usize| Cells::one() << cell;
    let set_of = |has: &dyn Fn(usize) -> bool| {
        (0..count).filter(|&cell| has(cell)).fold(none, |set, cell| set | bit(cell))
    };
    let [all, lefts, rights] =
        [set_of(&|_| true), set_of(&|cell| cell % columns < columns - 1), set_of(&|cell| cell % columns > 0)];
    let around = |set: Cells| (set & lefts) << 1 | (set & rights) >> 1 | set << columns | set >> columns;
    let adjacent = (0..count).map(|cell| around(bit(cell)) & all).collect_vec();
    let weights = (0..homes.len() as u32).map(|place| count.pow(place)).collect_vec();
    let (mut distances, mut blanks) = (vec![0u8; size], vec![[none; 2]; size]);
    let (mut layer, mut next) = (vec![0u64; size.div_ceil(64)], vec![0u64; size.div_ceil(64)]);
    let goal: usize = homes.iter().zip(&weights).map(|(home, weight)| home * weight).sum();
    blanks[goal][1] = blank.map_or(all, bit);
    layer[goal / 64] = 1 << (goal % 64);
    let patterns: usize = (0..homes.len()).map(|placed| count - placed).product();
    let (mut found, mut distance, mut cells) = (0, 0usize, vec![0; homes.len()]);
    while found < patterns && layer.iter().any(|&word| word != 0) {
        control.check()?;
        activity.reach(found, patterns);
        for (at, word) in layer.iter_mut().enumerate() {
            each_bit(std::mem::take(word), |place| {
                let pattern = 64 * at + place;
                let (mut rest, mut free) = (pattern as u32, all);
                for cell in &mut cells {
                    (*cell, rest) = ((rest % count as u32) as usize, rest / count as u32);
                    free = free & !bit(*cell);
                }
                let [seen, mut region] = blanks[pattern];
                region = region & free;
                while (around(region) & free & !region) != none {
                    region = (region | around(region)) & free;
                }
                blanks[pattern] = [seen | region, none];
                if seen == none {
                    distances[pattern] = distance.min(255) as u8;
                    found += 1;
                }
                for (&cell, &weight) in cells.iter().zip(&weights) {
                    each_bit((adjacent[cell] & region).to_u64().unwrap_or(0), |to| {
                        let child = pattern - cell * weight + to * weight;
                        let [seen, reached] = &mut blanks[child];
                        let new = bit(cell) & !*seen;
                        *reached = *reached | new;
                        next[child / 64] |= u64::from(new != none) << (child % 64);
                    });
                }
            });
        }
        std::mem::swap(&mut layer, &mut next);
        distance += 1;
    }
    Ok(distances)
}
