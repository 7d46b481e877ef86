//! The same puzzle with another goal: a state, a mask, or one that its file names.

use std::sync::{Arc, PoisonError};

use itertools::Itertools;

use crate::control::Control;
use crate::error::{Error, Result};
use crate::group::cached;
use crate::puzzle::import::kpattern;
use crate::puzzle::states::masks::{Slots, Wildcards};
use crate::puzzle::{Layout, Puzzle, ReadAs, Rules, State};
use crate::search::Turn;
use crate::symbol::quoted;
use crate::text::{did_you_mean, listed};

impl Puzzle {
    /// The names of the goals that its file defines, for [`with_goal`](Puzzle::with_goal).
    pub fn goal_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.body().named_goals.iter().map(|(name, _)| name.as_str())
    }

    /// A named goal's own name and its text. `x-cross` and `XCross` are both `xcross`.
    pub(crate) fn named_goal(&self, wanted: &str) -> Option<&(String, String)> {
        let plain = |name: &str| name.trim().to_lowercase().replace(['-', '_'], "");
        self.body().named_goals.iter().find(|(name, _)| plain(name) == plain(wanted))
    }

    /// The puzzle with another goal: one of its [named goals](Puzzle::goal_names), a scramble, or a state, in
    /// which `?` stands for anything.
    ///
    /// ```
    /// use permlog::{ReadAs, Session};
    ///
    /// let cross = Session::new().puzzle("cube3")?.with_goal("cross")?;
    /// assert!(cross.state("R U R'", ReadAs::Scramble)?.is_solved());
    /// assert!(!cross.state("R U", ReadAs::Scramble)?.is_solved());
    /// # Ok::<(), permlog::Error>(())
    /// ```
    ///
    /// # Errors
    /// When `state` cannot be read, or has a `?` and asks for a piece that the puzzle lacks.
    pub fn with_goal(&self, state: &str) -> Result<Puzzle> {
        let title = format!("with_goal({self}, {})", quoted(state, '"'));
        let named = self.named_goal(state);
        let goal = match named {
            Some((name, text)) => {
                self.read_goal(text).map_err(|error| error.within(&format!("the goal {name}")))?
            }
            None => self.read_goal(state).map_err(|error| self.suggesting_goals(state, error))?,
        };
        let mut rules = Rules { title, listed_goals: Arc::default(), ..goal.puzzle.rules().clone() };
        match named {
            Some(_) => rules.listed_goals = self.in_every_colour(&goal.colours, &mut rules.wildcards).into(),
            None => (rules.colour_names, rules.any_scheme) = (goal.plain_colour_names(), false),
        }
        Ok(Puzzle::new(Rules { goal: goal.colours.into(), ..rules }))
    }

    fn read_goal(&self, text: &str) -> Result<State> {
        let goal = match kpattern::resembles(text) {
            true => kpattern::read_goal(self, text)?,
            false => self.read_as_written(text, ReadAs::Either)?,
        };
        let has_pieces = !matches!(self.body().layout, Layout::Board(_) | Layout::Tray(_));
        let wildcards = &goal.puzzle.rules().wildcards;
        if has_pieces
            && goal.is_masked()
            && self.slots()?.views(&self.rules().home, &goal.colours, wildcards)?.is_empty()
        {
            return Err(no_such_pieces("goal"));
        }
        Ok(goal)
    }

    fn suggesting_goals(&self, text: &str, error: Error) -> Error {
        if text.len() > 20
            || !text.chars().all(|c| c.is_alphanumeric() || c == '-')
            || !text.contains(char::is_alphabetic)
        {
            return error;
        }
        if self.goal_names().len() == 0 {
            let is_word = text.len() > 1 && !text.contains(char::is_uppercase);
            return if is_word {
                error.with_help(format!("{self} names no goals, so give a state, with `?` for anything"))
            } else {
                error
            };
        }
        let near = did_you_mean(text, self.goal_names()).map_or(String::new(), |near| near + " ");
        Error::input(format!("`{text}` is no goal, state or scramble of this puzzle"))
            .with_help(format!("{near}its goals are {}", listed(self.goal_names(), "and")))
    }

    /// A named goal stays where it is when the puzzle is held another way, and takes the colours that are then
    /// there: a cross on D is on the face that is down. Empty unless the rotations just rename the colours.
    fn in_every_colour(&self, goal: &[u32], wildcards: &mut Wildcards) -> Vec<Vec<u32>> {
        let (home, names) = (&self.rules().home, &self.rules().colour_names);
        let recoloured = |turned: Vec<u32>| {
            let pairs = home.iter().copied().zip(turned).sorted().dedup().collect_vec();
            (pairs.len() == names.len()).then(|| {
                let mut renamed = |&colour: &u32| {
                    let members =
                        wildcards.members(colour).iter().map(|&member| pairs[member as usize].1).collect();
                    wildcards.any_of(members)
                };
                let colours = goal.iter().unique().map(|colour| (colour, renamed(colour))).collect_vec();
                goal.iter()
                    .filter_map(|own| Some(colours.iter().find(|(old, _)| *old == own)?.1))
                    .collect_vec()
            })
        };
        let all: Option<Vec<_>> = self.orientations(home).into_iter().map(recoloured).collect();
        all.unwrap_or_default().into_iter().unique().collect()
    }

    /// The copy that aims at any of `goals`, which must not be empty.
    pub(in crate::puzzle) fn aiming_at(&self, goals: Vec<Vec<u32>>, wildcards: &Wildcards) -> Puzzle {
        const KEPT: usize = 8;
        let mut aimed = self.0.aimed.lock().unwrap_or_else(PoisonError::into_inner);
        let is_it =
            |known: &&Puzzle| *known.rules().listed_goals == goals && known.rules().wildcards == *wildcards;
        if let Some(known) = aimed.iter().find(is_it) {
            return known.clone();
        }
        let (goal, wildcards) = (goals[0][..].into(), wildcards.clone());
        let puzzle =
            Puzzle::new(Rules { goal, listed_goals: goals.into(), wildcards, ..self.rules().clone() });
        aimed.truncate(KEPT - 1);
        aimed.insert(0, puzzle.clone());
        puzzle
    }

    /// The goals for a state with unknown parts. Unless the goal is a mask already, what is known must be solved,
    /// and the places of the rest may hold anything.
    pub(in crate::puzzle) fn goals_for(
        &self,
        colours: &[u32],
        wildcards: &Wildcards,
    ) -> Result<Vec<Vec<u32>>> {
        let Some(&unknown) =
            colours.iter().find(|&&colour| wildcards.is_wild(colour)).filter(|_| !self.is_masked())
        else {
            return Ok(self.goals().to_vec());
        };
        let hidden = |is_known: &dyn Fn(usize, u32) -> bool| {
            let shown =
                |(point, &colour): (usize, &u32)| if is_known(point, colour) { colour } else { unknown };
            vec![self.rules().goal.iter().enumerate().map(shown).collect()]
        };
        let goals = match self.body().layout {
            Layout::Board(_) => hidden(&|point, _| colours[point] != unknown),
            Layout::Tray(_) => {
                let known: rustc_hash::FxHashSet<u32> = colours.iter().copied().collect();
                hidden(&|_, tile| known.contains(&tile))
            }
            _ => {
                let slots = self.slots()?;
                let fitting =
                    self.goals().iter().filter(|goal| slots.fixed_points_fit(goal, colours, wildcards));
                let views = fitting.map(|goal| slots.views(goal, colours, wildcards));
                views.collect::<Result<Vec<_>>>()?.into_iter().flatten().unique().collect()
            }
        };
        if goals.is_empty() { Err(no_such_pieces("state")) } else { Ok(goals) }
    }

    pub(in crate::puzzle) fn slots(&self) -> Result<&Slots> {
        let (body, control) = (self.body(), &Control::new());
        let cut = || Slots::new(&self.all_dense(&body.all_generators, control)?, body.degree, control);
        cached(&body.slots, cut)
    }

    /// Whether its goal leaves some points open.
    pub(in crate::puzzle) fn is_masked(&self) -> bool {
        self.rules().wildcards.are_in(&self.rules().goal)
    }

    /// Whether solving it is just taking one colouring to another, in some orientation.
    pub(in crate::puzzle) fn has_plain_goal(&self) -> bool {
        !self.is_masked() && self.rules().free.is_empty()
    }

    pub(in crate::puzzle) fn is_free(&self, turn: Turn) -> bool {
        self.rules().free.iter().any(|word| word[..] == [turn])
    }

    /// The words that are free, the empty one first.
    pub(in crate::puzzle) fn free_words(&self) -> impl Iterator<Item = &[Turn]> + Clone {
        std::iter::once(&[][..]).chain(self.rules().free.iter().map(Vec::as_slice))
    }

    /// The colourings that some free moves take to a goal, the goals first.
    pub(in crate::puzzle) fn finishes(&self) -> Vec<Vec<u32>> {
        let undone = |(word, goal): (&[_], &Vec<u32>)| {
            let mut colours = goal.clone();
            self.named_moves().apply(&self.inverse_word(word), &mut colours);
            colours
        };
        self.free_words().cartesian_product(self.goals()).map(undone).unique().collect()
    }
}

impl State {
    /// Its colours, renamed so that solving it for the goal solves it for the orientation of the goal that it is
    /// most like. Nothing if that is no mere renaming of the goal.
    pub(in crate::puzzle) fn held_as_goal(&self) -> Option<Vec<u32>> {
        let (puzzle, rules) = (&self.puzzle, self.puzzle.rules());
        let mut is_fixed = vec![true; self.colours.len()];
        let moved = rules.solving.iter().flat_map(|&turn| puzzle.named_moves().perm(turn).pairs(1));
        moved.for_each(|(point, _)| is_fixed[point] = false);
        let likeness = |goal: &&Vec<u32>| {
            let same = || (0..goal.len()).filter(|&point| goal[point] == self.colours[point]);
            (same().filter(|&point| is_fixed[point]).count(), same().count())
        };
        let nearest = puzzle.goals().iter().rev().max_by_key(likeness)?;
        let pairs = nearest.iter().zip(&*rules.goal).sorted().dedup().collect_vec();
        (pairs.len() == rules.colour_names.len())
            .then(|| self.colours.iter().map(|&colour| *pairs[colour as usize].1).collect())
    }
}

fn no_such_pieces(what: &str) -> Error {
    Error::input(format!("the {what} asks for a piece that the puzzle lacks, or for one piece twice"))
        .with_help("check the colours that stand together on one piece, and their order")
}
