//! Checking a definition, and making the puzzle from it.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::control::Control;
use crate::error::{Error, Result};
use crate::group::DenseGroup;
use crate::perm::{Dense, Domain, Point};
use crate::puzzle::import::Imported;
use crate::puzzle::states::cubies::Cubies;
use crate::puzzle::{Artwork, Body, Layout, NamedMoves, Net, Puzzle, PuzzleBuilder, Rules};
use crate::search::{Bandages, Turn};

/// Each orientation is a goal of its own, so their number is bounded.
const MOST_ORIENTATIONS: u32 = 10_000;

impl PuzzleBuilder {
    /// Makes the puzzle, which will print as `title`.
    pub(crate) fn build_titled(self, title: String, control: &Control) -> Result<Puzzle> {
        if self.generators.is_empty() {
            return Err(Error::input("the puzzle has no generators")
                .with_help("a puzzle file needs facts like `generator(s, (1 2 3)).`"));
        }
        let moves = || self.generators.iter().chain(&self.aliases).chain(&self.rotations);
        check_names(moves().map(|(name, _)| name.as_str()))?;
        let coloured = self.colours.iter().map(|(point, _)| point);
        let domain: Domain = moves().flat_map(|(_, perm)| perm.support()).chain(coloured).copied().collect();
        let indices = |points: &[Point]| -> Result<Vec<usize>> {
            let stranger = |point: Point| {
                Error::input(format!("{point} is not a point of this puzzle: nothing moves or colours it"))
            };
            points.iter().map(|&point| domain.index(point).ok_or_else(|| stranger(point))).collect()
        };
        let mut named_moves = NamedMoves::default();
        for (name, perm) in moves() {
            named_moves
                .push(name, perm.cycles().iter().map(|cycle| indices(cycle)).collect::<Result<Vec<_>>>()?);
        }
        let rotations = domain.all_dense(self.rotations.iter().map(|(_, perm)| perm));
        check_orientations(domain.len(), &rotations, control)?;
        let index = |point: Point| Ok(indices(&[point])?[0]);
        let layout = match &self.net {
            Some(net) => {
                let face = |face: &Vec<Option<Point>>| {
                    face.iter().map(|point| point.map(index).transpose()).collect()
                };
                let net: Net<usize> =
                    net.iter().map(|row| row.iter().map(face).collect()).collect::<Result<_>>()?;
                if !net.iter().flatten().flatten().flatten().copied().sorted().eq(0..domain.len()) {
                    return Err(Error::input("the net must show every point of the puzzle exactly once"));
                }
                Layout::Net(net)
            }
            None => Layout::None,
        };
        let pieces = self.pieces.iter().map(|(name, points)| Ok((name.clone(), indices(points)?)));
        let cubies = Cubies::new(pieces.collect::<Result<_>>()?, self.twist_names.clone(), &domain)?;
        let (goal, colour_names) = colouring(&domain, &self.colours)?;
        let generators: Arc<[Turn]> = (0..self.generators.len()).map(|index| Turn::new(index, 1)).collect();
        let solving = match &self.solving_moves {
            Some(text) => named_moves.read(text, &mut Vec::new())?.into(),
            None => Arc::clone(&generators),
        };
        let outlines = self.outlines.iter().map(|(point, outline)| Ok((index(*point)?, outline.clone())));
        let artwork =
            Artwork::new(outlines.collect::<Result<_>>()?, &self.paints, domain.len(), &colour_names)?;
        let bandages = self.bandages(&colour_names, index)?;
        let Imported { sets, rotations: spare_rotations, pivots, forbidden_pairs } = self.imported;
        let rotation_names = self.rotations.iter().map(|(name, _)| name).chain(&spare_rotations);
        let pair = |names: &[String; 2]| {
            let turns = named_moves.power_of(&named_moves.read(&names.join(" "), &mut Vec::new())?, 1);
            <[Turn; 2]>::try_from(turns)
                .map_err(|_| Error::input(format!("`{}` is not a pair of moves", names.join(" "))))
        };
        let mut forbidden_pairs: Vec<_> = forbidden_pairs.iter().map(pair).collect::<Result<_>>()?;
        // Powers of one move never stand together anyway.
        forbidden_pairs.retain(|[first, second]| first.index != second.index);
        let body = Body {
            degree: domain.len(),
            layout,
            artwork,
            cubies,
            sets,
            all_generators: generators,
            all_rotations: rotation_names.filter_map(|name| named_moves.turn(name)).collect(),
            stages: read_stages(&self.stages, &named_moves, &solving, domain.len(), control)?,
            named_goals: self.named_goals,
            bandages,
            pivots: pivots
                .iter()
                .filter_map(|(name, point)| Some((named_moves.turn(name)?.index, *point)))
                .collect(),
            forbidden_pairs,
            domain: domain.into(),
            ..Body::default()
        };
        let (any_scheme, metric) = (self.any_scheme, self.metric);
        let rules = Rules::new(title, body, named_moves, goal, colour_names);
        let puzzle = Puzzle::new(Rules { solving, rotations, any_scheme, metric, ..rules });
        match puzzle.illegality(&puzzle.rules().home) {
            Some(cause) => Err(Error::input(format!("the solved state is illegal: {cause}"))),
            None => Ok(puzzle),
        }
    }

    fn bandages(&self, colour_names: &[String], index: impl Fn(Point) -> Result<usize>) -> Result<Bandages> {
        if self.blocks.len() > Bandages::MOST_BLOCKS {
            return Err(Error::limit(format!("a puzzle may have at most {} blocks", Bandages::MOST_BLOCKS)));
        }
        let number = |name: &String| {
            let stranger =
                || Error::input(format!("a bandage names `{name}`, which is not a colour of this puzzle"));
            colour_names
                .iter()
                .position(|known| known == name)
                .map(|colour| colour as u32)
                .ok_or_else(stranger)
        };
        let pairs = self.illegal.iter().map(|(point, name)| Ok((index(*point)?, number(name)?)));
        Ok(Bandages {
            illegal: pairs
                .collect::<Result<Vec<_>>>()?
                .into_iter()
                .into_group_map()
                .into_iter()
                .sorted()
                .collect(),
            blocks: self
                .blocks
                .iter()
                .map(|block| block.iter().map(number).collect())
                .collect::<Result<_>>()?,
        })
    }
}

pub(super) fn check_orientations(degree: usize, rotations: &[Dense], control: &Control) -> Result<()> {
    match DenseGroup::new(degree, rotations.to_vec()).order(control)? > MOST_ORIENTATIONS.into() {
        true => Err(Error::limit(format!("the rotations give more than {MOST_ORIENTATIONS} orientations"))),
        false => Ok(()),
    }
}

/// The moves of each stage. They must be powers of solving moves, and lie in the group of the stage before.
fn read_stages(
    texts: &[String],
    named_moves: &NamedMoves,
    solving: &[Turn],
    degree: usize,
    control: &Control,
) -> Result<Vec<Vec<Turn>>> {
    let perms = |turns: &[Turn]| {
        turns.iter().map(|&turn| named_moves.perm(turn).to_dense(degree, turn.power.into())).collect_vec()
    };
    let mut stages: Vec<Vec<Turn>> = Vec::new();
    for text in texts {
        let turns = named_moves.read(text, &mut Vec::new())?;
        let refusal = |cause: String| Err(Error::input(format!("the stage \"{text}\" {cause}")));
        if let Some(&turn) = turns.iter().find(|turn| {
            !solving.iter().any(|own| own.index == turn.index && turn.power % own.power.max(1) == 0)
        }) {
            return refusal(format!(
                "has the move {}, which solutions do not use",
                named_moves.spell(&[turn])
            ));
        }
        if let Some(above) = stages.last()
            && !DenseGroup::new(degree, perms(above)).contains_all(perms(&turns), control)?
        {
            return refusal(format!(
                "does not lie in the group of the one before, \"{}\"",
                named_moves.spell(above)
            ));
        }
        stages.push(turns);
    }
    Ok(stages)
}

fn check_names<'a>(mut names: impl Iterator<Item = &'a str> + Clone) -> Result<()> {
    if let Some(name) = names.clone().duplicates().next() {
        return Err(Error::input(format!("two moves are named `{name}`")));
    }
    let is_readable =
        |name: &&str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_-+".contains(c));
    match names.find(|name| !is_readable(name)) {
        Some(name) => {
            Err(Error::input(format!("`{name}` cannot name a move: use letters, digits, `_`, `-` and `+`")))
        }
        None => Ok(()),
    }
}

/// Each point's colour, numbered in order of first use, and the colours' names.
fn colouring(domain: &Domain, given: &[(Point, String)]) -> Result<(Vec<u32>, Vec<String>)> {
    if let Some((_, name)) = given.iter().find(|(_, name)| name.contains(char::is_control)) {
        return Err(Error::input(format!(
            "`{}` cannot name a colour: it holds a control character",
            name.escape_debug()
        )));
    }
    let mut colour_of: FxHashMap<Point, &str> = FxHashMap::default();
    for (point, colour) in given {
        if let Some(other) = colour_of.insert(*point, colour).filter(|other| other != colour) {
            return Err(Error::input(format!("the point {point} has two colours, {other} and {colour}")));
        }
    }
    let (mut numbers, mut names) = (FxHashMap::default(), Vec::new());
    let mut number = |point: &Point| {
        let mut add = |name: String| {
            names.push(name);
            names.len() as u32 - 1
        };
        match colour_of.get(point) {
            Some(&colour) => *numbers.entry(colour).or_insert_with(|| add(colour.to_owned())),
            None => add(point.to_string()),
        }
    };
    let goal = domain.points().iter().map(&mut number).collect();
    match names.iter().duplicates().next() {
        Some(name) => {
            Err(Error::input(format!("`{name}` names both a colour and a point that has no colour")))
        }
        None => Ok((goal, names)),
    }
}
