//! Cutting the points into pieces.
//!
//! Points with the same stabilizer always travel together, even in different orbits, and make one piece. They
//! are related by the maps that commute with the moves. Twists that the goal's colours cannot show are left
//! out, and so are orbits in which nothing shows.

use itertools::Itertools;

use super::logarithm;
use crate::control::Control;
use crate::error::Result;
use crate::group::orbits::moved_orbits;
use crate::group::pieces::commuting_map;
use crate::perm::Dense;

/// One orbit of pieces.
pub(super) struct OrbitLayout {
    /// For each frame, its piece's points. Moves keep their order. The frames of a slot stand together.
    pub frames: Vec<Vec<usize>>,
    /// The ways to turn every piece in its slot that commute with the moves, as maps of the frames. The
    /// identity is first.
    pub twists: Vec<Vec<usize>>,
    /// Each point of the orbit that the frames' first points lie in, with its frame.
    pub frame_of: Vec<(usize, usize)>,
}

fn shown(points: &[usize], goal: &[u32]) -> Vec<u32> {
    points.iter().map(|&point| goal[point]).collect()
}

pub(super) fn lay_out(generators: &[Dense], goal: &[u32], control: &Control) -> Result<Vec<OrbitLayout>> {
    let degree = goal.len();
    let movers = |point: usize| generators.iter().map(|by| by.image(point) != point).collect_vec();
    let alike = (0..degree).into_group_map_by(|&point| movers(point));
    let (mut is_covered, mut layouts) = (vec![false; degree], Vec::new());
    for orbit in moved_orbits(degree, generators) {
        if is_covered[orbit[0]] {
            continue;
        }
        let mut maps = Vec::new();
        for &target in &alike[&movers(orbit[0])] {
            control.check()?;
            let map = commuting_map(degree, generators, orbit[0], target);
            // A map back to the first point alone is one to one.
            maps.extend(map.filter(|map| orbit.iter().filter(|&&point| map[point] == target).count() == 1));
        }
        maps.iter().cartesian_product(&orbit).for_each(|(map, &point)| is_covered[map[point]] = true);
        let layout = cut_orbit(&orbit, &maps, goal);
        if !layout.frames.iter().map(|points| shown(points, goal)).all_equal() {
            layouts.push(layout);
        }
    }
    Ok(layouts)
}

/// `maps` take each point of the orbit to every point of its piece, the identity first.
fn cut_orbit(orbit: &[usize], maps: &[Vec<usize>], goal: &[u32]) -> OrbitLayout {
    let points = |point: usize| maps.iter().map(|map| map[point]).collect_vec();
    let twists = maps.iter().filter(|map| orbit.binary_search(&map[orbit[0]]).is_ok()).collect_vec();
    let is_unseen = |twist: &&&Vec<usize>| {
        orbit.iter().all(|&point| maps.iter().all(|map| goal[map[point]] == goal[map[twist[point]]]))
    };
    let unseen = twists.iter().filter(is_unseen).collect_vec();
    let (mut frames, mut frame_of) = (Vec::new(), vec![usize::MAX; goal.len()]);
    for side in orbit.iter().flat_map(|&point| twists.iter().map(move |twist| twist[point])) {
        if frame_of[side] == usize::MAX {
            unseen.iter().for_each(|twist| frame_of[twist[side]] = frames.len());
            frames.push(points(side));
        }
    }
    let on_frames =
        |twist: &&Vec<usize>| frames.iter().map(|points| frame_of[twist[points[0]]]).collect_vec();
    OrbitLayout {
        twists: twists.iter().map(on_frames).unique_by(|twist| twist[0]).collect(),
        frame_of: orbit.iter().map(|&point| (point, frame_of[point])).collect(),
        frames,
    }
}

impl OrbitLayout {
    /// The logarithm of the number of ways to place and turn its pieces that look different.
    pub fn entropy(&self, goal: &[u32]) -> f64 {
        let looks = |slot: &[Vec<usize>]| {
            slot.iter().map(|points| shown(points, goal)).sorted().dedup().collect_vec()
        };
        let kinds = self.frames.chunks(self.twists.len()).map(looks).sorted().dedup_with_count();
        let pieces =
            kinds.flat_map(|(count, looks)| (1..=count).map(move |nth| looks.len() as f32 / nth as f32));
        pieces.zip(1u32..).map(|(ways, slots)| f64::from(logarithm(ways * slots as f32))).sum()
    }
}

/// An estimate of the logarithm of the number of states that `generators` make, which takes every arrangement
/// of each orbit's pieces to be possible.
pub(in crate::search) fn entropy(generators: &[Dense], goal: &[u32], control: &Control) -> Result<f64> {
    Ok(lay_out(generators, goal, control)?.iter().map(|orbit| orbit.entropy(goal)).sum())
}

/// The pieces of the moved points, whatever their colours: for each orbit its slots, for each slot its frames, and
/// for each frame its points.
pub(crate) fn slots_by_orbit(
    generators: &[Dense],
    degree: usize,
    control: &Control,
) -> Result<Vec<Vec<Vec<Vec<usize>>>>> {
    let slots = |orbit: OrbitLayout| orbit.frames.chunks(orbit.twists.len()).map(<[_]>::to_vec).collect();
    Ok(lay_out(generators, &(0..degree as u32).collect_vec(), control)?.into_iter().map(slots).collect())
}
