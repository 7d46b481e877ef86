//! Pieces, slots and frames.
//!
//! A *slot* is a place for a piece. A *frame* is a slot with one of its orientations, so moves permute frames,
//! and the image of one frame tells where the whole piece goes and how it turns. A *look* is what a frame
//! shows: the colours of all the slot's points, in the order that the frame gives them. Pieces that have a
//! look in common are interchangeable.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::alphabet::{Alphabet, Letter};
use super::layout::lay_out;
use crate::control::Control;
use crate::error::Result;
use crate::perm::Dense;

pub(crate) type Frame = u16;
pub(crate) type Look = u16;

/// The slots that one piece can reach. Each has `sides` frames, numbered together.
pub(crate) struct Orbit {
    pub frames: Range<usize>,
    pub slots: Range<usize>,
    pub sides: usize,
    /// The ways to turn every piece in its slot that commute with the moves, as maps of the orbit's frames.
    twists: Vec<Vec<Frame>>,
    /// Whether no two of its pieces are interchangeable.
    pub is_distinct: bool,
    /// The logarithm of the number of its arrangements.
    pub entropy: f64,
}

impl Orbit {
    /// The frames of the slot of `frame`, itself first. Moves keep this order.
    #[inline]
    pub fn twisted(&self, frame: Frame) -> impl Iterator<Item = Frame> {
        self.twists.iter().map(move |twist| twist[frame as usize - self.frames.start])
    }
}

pub(crate) struct Pieces {
    pub alphabet: Alphabet,
    pub orbits: Vec<Orbit>,
    /// Each slot's first frame.
    pub slots: Vec<Frame>,
    /// Each frame's slot.
    pub slot_of: Vec<u16>,
    /// Each slot's orbit.
    pub orbit_of: Vec<usize>,
    /// For each letter, the image of each frame.
    pub images: Vec<Vec<Frame>>,
    /// Each frame's look when the puzzle is solved.
    pub goal: Vec<Look>,
    /// The colour of each point then.
    pub colours: Vec<u32>,
    /// Each frame's points.
    points: Vec<Vec<usize>>,
    /// The looks, by their orbit and colours.
    looks: FxHashMap<(usize, Vec<u32>), Look>,
}

impl Pieces {
    /// The degree must fit in a [`Frame`].
    pub fn new(alphabet: Alphabet, generators: &[Dense], goal: &[u32], control: &Control) -> Result<Pieces> {
        let (mut orbits, mut slots, mut points) = (Vec::new(), Vec::new(), Vec::<Vec<usize>>::new());
        let mut frame_of = vec![0; goal.len()];
        for layout in lay_out(generators, goal, control)? {
            let (frames, sides) = (points.len()..points.len() + layout.frames.len(), layout.twists.len());
            let numbered = |frame: &usize| (frames.start + frame) as Frame;
            layout.frame_of.iter().for_each(|(point, frame)| frame_of[*point] = numbered(frame));
            orbits.push(Orbit {
                frames: frames.clone(),
                slots: slots.len()..slots.len() + frames.len() / sides,
                sides,
                twists: layout.twists.iter().map(|twist| twist.iter().map(numbered).collect()).collect(),
                is_distinct: false,
                entropy: layout.entropy(goal),
            });
            slots.extend(frames.step_by(sides).map(|frame| frame as Frame));
            points.extend(layout.frames);
        }
        let on_frames = |by: &Dense| points.iter().map(|points| frame_of[by.image(points[0])]).collect();
        let slot_frames = |orbit: &Orbit| orbit.slots.clone().cartesian_product(0..orbit.sides);
        let mut pieces = Pieces {
            images: alphabet.moves.perms.iter().map(on_frames).collect(),
            slot_of: orbits.iter().flat_map(slot_frames).map(|(slot, _)| slot as u16).collect(),
            orbit_of: orbits.iter().zip(0..).flat_map(|(orbit, at)| vec![at; orbit.slots.len()]).collect(),
            goal: Vec::new(),
            colours: goal.to_vec(),
            looks: FxHashMap::default(),
            alphabet,
            orbits,
            slots,
            points,
        };
        pieces.name_looks(goal);
        Ok(pieces)
    }

    fn name_looks(&mut self, goal: &[u32]) {
        for frame in 0..self.points.len() {
            let (shown, count) = (self.shown(frame, goal), self.looks.len());
            self.goal.push(*self.looks.entry(shown).or_insert(count as Look));
        }
        for orbit in &mut self.orbits {
            let least_looks =
                self.goal[orbit.frames.clone()].chunks(orbit.sides).map(|looks| looks.iter().min());
            orbit.is_distinct = least_looks.into_iter().all_unique();
        }
    }

    fn shown(&self, frame: usize, colours: &[u32]) -> (usize, Vec<u32>) {
        let orbit = self.orbit_of[self.slot_of[frame] as usize];
        (orbit, self.points[frame].iter().map(|&point| colours[point]).collect())
    }

    /// A frame's points. Moves keep their order.
    pub fn points(&self, frame: Frame) -> &[usize] {
        &self.points[frame as usize]
    }

    pub fn orbit(&self, slot: usize) -> &Orbit {
        &self.orbits[self.orbit_of[slot]]
    }

    /// Where `word` takes a frame.
    #[inline]
    pub fn image(&self, frame: Frame, word: &[Letter]) -> Frame {
        word.iter().fold(frame, |frame, &letter| self.images[letter as usize][frame as usize])
    }

    /// Whether the letter moves or turns the piece in `slot`.
    #[inline]
    pub fn disturbs(&self, letter: Letter, slot: usize) -> bool {
        self.image(self.slots[slot], &[letter]) != self.slots[slot]
    }

    /// For each piece, named by its slot in the goal, the frame where its first frame stands in the state
    /// `colours`. Interchangeable pieces are matched in any way. Nothing if the state has other pieces.
    pub fn places(&self, colours: &[u32]) -> Option<Vec<Frame>> {
        let looks = (0..self.points.len()).map(|frame| self.looks.get(&self.shown(frame, colours)).copied());
        let (looks, mut is_taken) = (looks.collect::<Option<Vec<Look>>>()?, vec![false; self.slots.len()]);
        let place = |slot: usize| {
            let wanted = self.goal[self.slots[slot] as usize];
            let fits = |&frame: &usize| looks[frame] == wanted && !is_taken[self.slot_of[frame] as usize];
            let frame = self.orbit(slot).frames.clone().find(fits)?;
            is_taken[self.slot_of[frame] as usize] = true;
            Some(frame as Frame)
        };
        (0..self.slots.len()).map(place).collect()
    }

    /// Each frame's look when the pieces stand at `places`.
    pub fn looks_at(&self, places: &[Frame]) -> Vec<Look> {
        let mut looks = self.goal.clone();
        for (slot, (&home, &place)) in self.slots.iter().zip(places).enumerate() {
            for (home, place) in self.orbit(slot).twisted(home).zip(self.orbit(slot).twisted(place)) {
                looks[place as usize] = self.goal[home as usize];
            }
        }
        looks
    }

    /// Whether the piece of `slot` looks right at `place`.
    #[inline]
    pub fn is_home(&self, slot: usize, place: Frame) -> bool {
        self.goal[place as usize] == self.goal[self.slots[slot] as usize]
    }

    /// The letters that disturb any of `slots`.
    pub fn letters_on(&self, slots: &[usize]) -> Vec<Letter> {
        self.alphabet
            .letters()
            .filter(|&letter| slots.iter().any(|&slot| self.disturbs(letter, slot)))
            .collect()
    }
}
