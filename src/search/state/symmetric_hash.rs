//! Symmetry reduction by hashing: a hash that a state shares with its symmetric images and, where states are
//! group elements, with its inverse.
//!
//! It starts from Zobrist hashing (Zobrist, "A new hashing method with application for game playing", 1970),
//! with addition in place of exclusive or: a state's hash is a sum of random numbers, one for each point and
//! the colour on it. The sums for all the images of a state are made side by side, in the lanes of a vector.
//! A symmetry only permutes the lanes, and they are combined in a way that ignores their order, so all the
//! images get one hash. No image is ever built, and a move costs a few vector additions for the pieces that
//! it moves.

use itertools::Itertools;

use super::lane_sums::{Changes, LANES, MOST_LANE_BLOCKS, Sums, Term, part_of};
use super::space::StateSpace;
use super::symmetry::{Symmetry, symmetries};
use crate::control::Control;
use crate::error::Result;
use crate::group::orbits::moved_orbits;
use crate::group::pieces::commuting_map;
use crate::perm::Dense;

/// A sum with a term for each piece, and a lane for each of some symmetries.
pub(crate) struct ZobristHash {
    pub sums: Sums,
    /// How each move changes the sums.
    pub forward: Changes,
    /// How each move's inverse does.
    pub backward: Changes,
}

pub(crate) struct SymmetricHash {
    pub hash: ZobristHash,
    pub symmetries: Vec<Symmetry>,
    /// The inverse of each symmetry's relabelling.
    sources: Vec<Dense>,
    /// Each moved point's place in a packed state.
    places: Vec<usize>,
    /// Whether a state shares its hash with its inverse. It does where the two are always equally far from
    /// the goal.
    pub joins_inverses: bool,
}

/// The random number for a colour on a point. Each `copy` is an independent hash.
pub(super) fn scatter(point: usize, colour: u32, copy: usize) -> u8 {
    let seed = (point as u64) << 40 ^ u64::from(colour) << 8 ^ copy as u64;
    let stir = |word: u64| (word ^ word >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (stir(stir(stir(seed.wrapping_add(0x243f_6a88_85a3_08d3)))) >> 56) as u8
}

/// One point of each piece. The colour on it determines the colours on the rest of the piece, so a sum needs
/// only one term for each piece.
struct Representatives {
    /// The points, all in one orbit.
    points: Vec<usize>,
    /// The maps that commute with the moves. They take each point to every point of its piece.
    maps: Vec<Vec<usize>>,
}

fn representatives(states: &StateSpace, control: &Control) -> Result<Vec<Representatives>> {
    let (degree, generators) = (states.degree(), states.group.generators());
    let (orbits, mut is_covered, mut found) =
        (moved_orbits(degree, generators), vec![false; degree], Vec::new());
    for orbit in &orbits {
        control.check()?;
        if is_covered[orbit[0]] {
            continue;
        }
        let targets = orbits.iter().filter(|other| other.len() == orbit.len()).flatten();
        let maps = targets.filter_map(|&to| commuting_map(degree, generators, orbit[0], to)).collect_vec();
        let mut points = Vec::new();
        for &point in orbit {
            if !is_covered[point] {
                maps.iter().for_each(|map| is_covered[map[point]] = true);
                points.push(point);
            }
        }
        found.push(Representatives { points, maps });
    }
    Ok(found)
}

fn places(states: &StateSpace) -> Vec<usize> {
    let mut places = vec![0; states.degree()];
    states.packing.points.iter().enumerate().for_each(|(place, &point)| places[point] = place);
    places
}

impl ZobristHash {
    /// Each part of the sum has a list of symmetries. `term` takes a part, a point, the home of the colour on it
    /// and a copy, and gives their random number. Nothing if the lanes or the table do not fit.
    pub(super) fn new(
        states: &StateSpace,
        parts: &[Vec<&Symmetry>],
        term: impl Fn(usize, usize, usize, usize) -> u8,
        control: &Control,
    ) -> Result<Option<ZobristHash>> {
        let owner = |lane: usize| if parts.len() == 1 { 0 } else { part_of(lane) };
        let lanes_each = (0..LANES).filter(|&lane| owner(lane) == 0).count();
        let blocks = parts.iter().map(Vec::len).max().unwrap_or(1).div_ceil(lanes_each);
        if blocks > MOST_LANE_BLOCKS {
            return Ok(None);
        }
        let (mut lanes, places) = (vec![None; blocks * LANES], &places(states));
        for (part, symmetries) in parts.iter().enumerate() {
            // With few symmetries, more hashes of each image fill the lanes.
            let images = symmetries.iter().cartesian_product(0..blocks * lanes_each / symmetries.len());
            for (lane, (&symmetry, copy)) in
                (0..blocks * LANES).filter(|&lane| owner(lane) == part).zip(images)
            {
                lanes[lane] = Some((part, symmetry, copy));
            }
        }
        let (mut table, mut terms) = (Vec::new(), Vec::new());
        for Representatives { points, maps } in representatives(states, control)? {
            let homes = states.homes(points[0]);
            if points.len() * homes.len() * blocks * LANES > control.spare_memory() / 8 {
                return Ok(None);
            }
            for point in points {
                control.check()?;
                terms.push(Term {
                    first: (table.len() / (blocks * LANES)) as u32,
                    place: places[point] as u32,
                });
                for &home in homes {
                    let lane = |(part, symmetry, copy): (usize, &Symmetry, usize)| {
                        let pair = |map: &Vec<usize>| {
                            let [at, from] = [point, home].map(|point| symmetry.points.image(map[point]));
                            term(part, at, from, copy)
                        };
                        maps.iter().map(pair).fold(0, u8::wrapping_add)
                    };
                    table.extend(lanes.iter().map(|used| used.map_or(0, lane)));
                }
            }
        }
        let sums = Sums::new(&table, blocks, parts.len(), terms);
        let changes =
            |inverses: &[Dense]| {
                sums.changes(inverses.iter().map(|undo| {
                    move |place| places[undo.image(states.packing.points[place as usize])] as u32
                }))
            };
        let (forward, backward) = (changes(&states.moves.inverses()), changes(&states.moves.perms));
        Ok(Some(ZobristHash { sums, forward, backward }))
    }
}

impl SymmetricHash {
    /// Nothing where a colour does not fit in a byte, or the points are too many to tabulate.
    pub fn new(states: &StateSpace, control: &Control) -> Result<Option<SymmetricHash>> {
        const MOST_POINTS: usize = 2048;
        if !states.packing.is_bytewise() || states.packing.points.len() > MOST_POINTS {
            return Ok(None);
        }
        let classes = states.classes();
        let symmetries = symmetries(&states.moves, &classes);
        let joins_inverses = states.are_elements && states.moves.is_closed_under_inverses();
        let term = |_, at: usize, from: usize, copy: usize| {
            let inverse = if joins_inverses { scatter(from, at as u32, copy) } else { 0 };
            scatter(at, classes[from], copy).wrapping_add(inverse)
        };
        let hash = ZobristHash::new(states, &[symmetries.iter().collect()], term, control)?;
        let sources = symmetries.iter().map(|symmetry| symmetry.points.inverse()).collect();
        Ok(hash.map(|hash| SymmetricHash {
            hash,
            symmetries,
            sources,
            places: places(states),
            joins_inverses,
        }))
    }

    /// Whether a state is the least of its symmetric images, and so stands for them. Unlike the hash, this is
    /// exact.
    pub fn is_least(&self, states: &StateSpace, packed: &[u8]) -> bool {
        self.symmetries.iter().zip(&self.sources).skip(1).all(|(symmetry, sources)| {
            let colour = |&point: &usize| {
                let source = sources.image(point);
                let home = states.homes(source)[packed[self.places[source]] as usize];
                states.colours[symmetry.points.image(home)] as u8
            };
            let points = &states.packing.points;
            points.iter().map(colour).ge(packed[..points.len()].iter().copied())
        })
    }
}
