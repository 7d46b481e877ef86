//! Writing a permutation as a word in a puzzle's moves, by solving a recoloured copy of the puzzle.

use std::sync::Arc;

use itertools::Itertools;

use crate::control::Control;
use crate::error::{Error, Result};
use crate::perm::{Perm, Point};
use crate::puzzle::{Puzzle, Rules, Solution, SolveOptions, Wildcards};

impl Puzzle {
    /// Its rules with other colours, and with just one colouring for a goal.
    fn recoloured(&self, goal: Vec<u32>, names: Vec<String>) -> Rules {
        let goal: Arc<[u32]> = goal.into();
        Rules {
            home: Arc::clone(&goal),
            goal,
            listed_goals: Arc::default(),
            wildcards: Wildcards::after(names.len()),
            colour_names: names.into(),
            free: Arc::default(),
            rotations: Vec::new(),
            any_scheme: false,
            ..self.rules().clone()
        }
    }

    /// A word whose product is `perm`, or nothing if `perm` is not in the puzzle's group. It uses only the
    /// solving moves if they can make `perm`, and otherwise all the generators. Colours and rotations play no
    /// part. As with [`State::solve`](crate::State::solve), the result says whether it is proved shortest.
    ///
    /// ```
    /// use permlog::{Control, Puzzle, SolveOptions};
    ///
    /// let (options, control) = (SolveOptions::new(), Control::new());
    /// let ring = Puzzle::builder().generator("s", "(1 2 3 4)".parse()?).build(&control)?;
    /// assert_eq!(ring.word_for(&"(1 3)(2 4)".parse()?, &options, &control)?.unwrap().to_string(), "s2");
    /// assert!(ring.word_for(&"(1 2)".parse()?, &options, &control)?.is_none());
    /// # Ok::<(), permlog::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`State::solve`](crate::State::solve).
    pub fn word_for(
        &self,
        perm: &Perm,
        options: &SolveOptions,
        control: &Control,
    ) -> Result<Option<Solution>> {
        self.needs_group()?;
        let Some(dense) = self.domain().dense(perm) else { return Ok(None) };
        let rules = self.rules();
        for (exact, solving) in self.0.exact.iter().zip([&rules.solving, &rules.generators]) {
            let exact = exact.get_or_init(|| {
                let names = self.domain().points().iter().map(ToString::to_string).collect();
                Puzzle::new(Rules {
                    solving: Arc::clone(solving),
                    ..self.recoloured((0..rules.body.degree as u32).collect(), names)
                })
            });
            if let Some(solution) =
                exact.state_of(dense.inverse().carry(&exact.rules().goal)).solve(options, control)?.solution()
            {
                return Ok(Some(solution));
            }
        }
        Ok(None)
    }

    /// A word in the solving moves that takes each of `points` to the point at the same place in `images`,
    /// whatever it does to the rest. Nothing if there is none. The result says whether it is proved shortest.
    ///
    /// ```
    /// use permlog::{Control, Point, Session, SolveOptions};
    ///
    /// let cube = Session::new().puzzle("cube2")?;
    /// let (points, images) = ([0, 1].map(Point::from), [3, 2].map(Point::from));
    /// let setup = cube.word_taking(&points, &images, &SolveOptions::new(), &Control::new())?;
    /// assert_eq!(setup.unwrap().to_string(), "U2");
    /// # Ok::<(), permlog::Error>(())
    /// ```
    ///
    /// # Errors
    /// When the lists differ in length or hold a point that the puzzle lacks, and as for
    /// [`State::solve`](crate::State::solve).
    pub fn word_taking(
        &self,
        points: &[Point],
        images: &[Point],
        options: &SolveOptions,
        control: &Control,
    ) -> Result<Option<Solution>> {
        self.needs_group()?;
        if points.len() != images.len() {
            return Err(Error::input(format!(
                "there are {} points, but {} images",
                points.len(),
                images.len()
            )));
        }
        let marked = |points: &[Point]| {
            let mut colours = vec![0; self.body().degree];
            for (&point, colour) in points.iter().zip(1..) {
                colours[self
                    .domain()
                    .index(point)
                    .ok_or_else(|| Error::input(format!("the puzzle has no point {point}")))?] = colour;
            }
            Ok::<_, Error>(colours)
        };
        let (start, goal) = (marked(points)?, marked(images)?);
        if start.iter().counts() != goal.iter().counts() {
            return Ok(None);
        }
        let rules = self.recoloured(goal, (0..=points.len()).map(|colour| colour.to_string()).collect());
        Ok(Puzzle::new(rules).state_of(start).solve(options, control)?.solution())
    }
}
