//! Coordinates and their move tables, as in Kociemba's two-phase algorithm, but found from the moves alone.
//!
//! A coordinate is a small number for one part of a state, such as the twists of the corners or the places of
//! four edges. Each is made by merging colours on one orbit until the arrangements are few enough to list. A
//! move permutes the points whatever their colours, so the coordinate after a move depends only on the
//! coordinate before it, and can be tabulated.

use itertools::Itertools;

use super::grid::{Grid, Step};
use super::packed::Packing;
use super::packed_set::PackedSet;
use crate::control::Control;
use crate::error::Result;
use crate::group::pieces::{PieceOrbit, distinct_piece_orbits};
use crate::perm::Dense;

/// A coordinate's values fit in sixteen bits.
pub(crate) const LARGEST: usize = u16::MAX as usize;

/// A coarser colouring of one orbit. Listing its arrangements makes it a [`Coordinate`].
pub(crate) struct Projection {
    /// The points of one orbit, in order, each with its colour.
    colouring: Vec<(usize, u32)>,
    /// An upper bound on the number of its arrangements.
    pub size: usize,
}

/// Projections of a colouring, with at most `largest` arrangements each, and whether together they determine
/// the state. The points of one colour must lie in one orbit of a subgroup.
pub(crate) fn projections(colours: &[u32], moves: &[Dense], largest: usize) -> (Vec<Projection>, bool) {
    let (mut projections, mut determine_state) = (Vec::new(), true);
    for orbit in distinct_piece_orbits(colours.len(), moves) {
        determine_state &= add_projections(&orbit, colours, largest, &mut projections);
    }
    projections.retain(|projection| projection.size > 1);
    (projections, determine_state)
}

/// Pieces that look alike.
struct Kind {
    pieces: Vec<usize>,
    /// How many of its orientations look different.
    twists: usize,
}

/// Adds the projections of one orbit of pieces, and says whether together they determine that orbit's
/// colouring.
fn add_projections(
    orbit: &PieceOrbit,
    colours: &[u32],
    largest: usize,
    projections: &mut Vec<Projection>,
) -> bool {
    let pieces = &orbit.pieces;
    let least = |piece: usize| pieces[piece].iter().map(|&point| colours[point]).min();
    let by_look = (0..pieces.len()).sorted_by_key(|&piece| least(piece)).chunk_by(|&piece| least(piece));
    let kind = |pieces: Vec<usize>| Kind {
        twists: orbit.pieces[pieces[0]].iter().map(|&point| colours[point]).unique().count(),
        pieces,
    };
    let kinds = by_look.into_iter().map(|(_, alike)| kind(alike.collect())).collect_vec();
    let mut add = |size: f64, colour: &dyn Fn(usize, usize) -> Option<u32>| {
        let points = pieces
            .iter()
            .enumerate()
            .flat_map(|(piece, points)| points.iter().map(move |&point| (piece, point)));
        let colouring =
            points.map(|(piece, point)| (point, colour(piece, point).map_or(0, |colour| colour + 1)));
        projections.push(Projection { colouring: colouring.sorted().collect(), size: size.round() as usize });
    };
    let size = |kinds: &[&Kind], with_twists: bool| {
        let counted = kinds.iter().flat_map(|kind| (1..=kind.pieces.len()).map(|nth| (nth, kind.twists)));
        let ways = |(placed, (nth, twists)): (usize, (usize, usize))| {
            ((pieces.len() - placed) * if with_twists { twists } else { 1 }) as f64 / nth as f64
        };
        counted.enumerate().map(ways).product::<f64>()
    };
    let fits = |size: f64| size.round() <= largest as f64;
    // The twists get a coordinate of their own if they fit in one and the whole orbit does not.
    let twists_size = (orbit.piece_size() as f64).powi(pieces.len() as i32);
    let twists_apart = orbit.twists
        && kinds.iter().all(|kind| kind.twists == orbit.piece_size())
        && fits(twists_size)
        && !fits(size(&kinds.iter().collect_vec(), true));
    if twists_apart {
        add(twists_size, &|piece, point| (Some(colours[point]) == least(piece)).then_some(0));
    }
    let (mut listable, too_common): (Vec<&Kind>, Vec<&Kind>) =
        kinds.iter().partition(|&kind| fits(size(&[kind], !twists_apart)));
    // Pieces that show nothing, as under a mask, go last, where they need no coordinate.
    listable.sort_by_key(|kind| orbit.piece_size() > 1 && kind.twists == 1);
    let mut left = &listable[..];
    // The last kind takes the places that the others leave, so it needs no coordinate but for its twists.
    let is_implied = |kinds: &[&Kind]| matches!(kinds, [kind] if twists_apart || kind.twists == 1);
    while !(left.is_empty() || (too_common.is_empty() && is_implied(left))) {
        let needed = left.len() - usize::from(too_common.is_empty() && is_implied(&left[left.len() - 1..]));
        let most = (1..=needed).take_while(|&count| fits(size(&left[..count], !twists_apart))).count();
        let (tracked, rest) = left.split_at(most);
        add(size(tracked, !twists_apart), &|piece, point| {
            let colour = if twists_apart { least(piece) } else { Some(colours[point]) };
            colour.filter(|_| tracked.iter().any(|kind| kind.pieces.contains(&piece)))
        });
        left = rest;
    }
    too_common.is_empty() || is_implied(&too_common)
}

/// The arrangements of a projection, numbered from 0 for the goal, with their move table.
pub(crate) struct Coordinate {
    /// The points that are not of the commonest colour, each with its colour.
    marked: Vec<(usize, u8)>,
    /// Each point's place in a packed arrangement.
    places: Vec<u32>,
    arrangements: PackedSet,
    pub moves: usize,
    /// For each value and then each move, the value after that move.
    pub move_table: Vec<u16>,
}

impl Coordinate {
    /// Nothing if the projection has more colours than fit in a byte.
    pub fn new(projection: &Projection, moves: &[Dense], control: &Control) -> Result<Option<Coordinate>> {
        let counts = projection.colouring.iter().map(|&(_, colour)| colour).counts();
        let ranked =
            counts.keys().sorted_by_key(|&colour| (std::cmp::Reverse(counts[colour]), colour)).collect_vec();
        if ranked.len() > 256 {
            return Ok(None);
        }
        let mut colours = vec![0; moves[0].degree()];
        let mut places = vec![0; colours.len()];
        for (&(point, colour), place) in projection.colouring.iter().zip(0..) {
            colours[point] = ranked.iter().take_while(|&&&other| other != colour).count() as u32;
            places[point] = place;
        }
        let packing = Packing::new(projection.colouring.iter().map(|&(point, _)| point).collect(), 256);
        control.reserve(projection.size * (2 * packing.width + 4 * moves.len()), "a table of moves")?;
        let (shuffles, mut arrangements) = (packing.shuffles(moves), PackedSet::new(packing.width));
        arrangements.insert(&packing.pack(&colours));
        let (mut move_table, mut children, mut done) = (Vec::new(), vec![0; shuffles.output_len()], 0);
        while done < arrangements.len() {
            control.check_at(done)?;
            shuffles.apply(arrangements.slice(done..done + 1), &mut children);
            move_table
                .extend(children.chunks_exact(packing.width).map(|child| arrangements.insert(child) as u16));
            done += 1;
        }
        let marked = colours.iter().enumerate().filter(|&(_, &colour)| colour > 0);
        let marked = marked.map(|(point, &colour)| (point, colour as u8)).collect();
        Ok(Some(Coordinate { marked, places, arrangements, moves: moves.len(), move_table }))
    }

    pub fn size(&self) -> usize {
        self.arrangements.len()
    }

    /// Its value for the state that `element` makes, unless the moves cannot make that arrangement.
    pub fn value(&self, element: &Dense) -> Option<u16> {
        let mut packed = smallvec::SmallVec::<[u8; 64]>::from_elem(0, self.arrangements.width);
        for &(point, colour) in &self.marked {
            *packed.get_mut(self.places[element.image(point)] as usize)? = colour;
        }
        self.arrangements.position(&packed).map(|value| value as u16)
    }

    /// The value after each move.
    #[inline]
    pub fn after_each_move(&self, value: u16) -> &[u16] {
        &self.move_table[value as usize * self.moves..][..self.moves]
    }

    /// The grid whose column is this coordinate, and whose row has the coordinates `others` as its digits.
    pub fn grid(&self, others: &[&Coordinate]) -> Grid {
        let (columns, moves) = (self.size(), self.moves);
        let mut maps = vec![0; 2 * moves * columns];
        for (from, by) in (0..columns).cartesian_product(0..moves) {
            let to = self.move_table[from * moves + by];
            maps[by * columns + from] = to;
            maps[(moves + by) * columns + to as usize] = from as u16;
        }
        let mut steps = (0..moves).map(|by| Step { row: 0, map: by as u16 }).collect_vec();
        for other in others {
            let longer = steps.chunks(moves).cartesian_product(other.move_table.chunks(moves));
            let digit = |(step, &to): (&Step, &u16)| Step {
                row: step.row * other.size() as u32 + u32::from(to),
                ..*step
            };
            steps = longer.flat_map(|(steps, next)| steps.iter().zip(next).map(digit)).collect();
        }
        let inverse_maps = (moves..2 * moves).map(|map| map as u16).collect();
        Grid { rows: steps.len() / moves, columns, moves, steps, maps, inverse_maps, is_product: true }
    }
}

/// The coordinates of the projections, leaving out any that cannot be tabulated.
pub(crate) fn tabulate_all(
    projections: &[Projection],
    moves: &[Dense],
    control: &Control,
) -> Result<Vec<Coordinate>> {
    use rayon::prelude::*;
    // A grid numbers the moves and their inverses in sixteen bits.
    let listable = if 2 * moves.len() <= LARGEST { projections } else { &[] };
    listable
        .par_iter()
        .filter_map(|projection| Coordinate::new(projection, moves, control).transpose())
        .collect()
}
