//! The notations of the World Cube Association and of SiGN, for puzzles that have the moves but not the names.
//!
//! A file may define `R`, `2R` and a rotation, and leave `Rw`, `3Rw` and `x` to the reader. They are worked out from
//! the layers of each face's axis. A name in capitals is a face, and its rotation is the one that agrees with it
//! wherever it moves anything. Each such name stands for moves that commute, so its powers are theirs.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::named_moves::NamedMoves;
use crate::perm::Dense;
use crate::search::Turn;

type Word = Vec<Turn>;

/// The layers that turn about one face's axis, each in the direction of that face.
pub(in crate::puzzle) struct Axis {
    pub face: String,
    /// From the face inwards. They reach right through the puzzle if there is a rotation and an opposite face.
    pub layers: Vec<Word>,
    /// If there is no rotation: the layers from the opposite face inwards. No move turns what lies between.
    pub far_layers: Vec<Word>,
    pub rotation: Option<Word>,
    has_opposite: bool,
}

#[derive(Default)]
pub(super) struct CubingNotation {
    pub axes: Vec<Axis>,
    /// The names that follow no pattern of layers, like `x`, `M`, `R++` and `UR2+`.
    others: FxHashMap<String, Word>,
    /// The top, the bottom and the slash of a Square-1.
    square: Option<[u32; 3]>,
}

/// twsearch's rule: `x`, `y` or `z`, perhaps with `2`, or capitals and then `v`.
pub(in crate::puzzle) fn is_rotation_name(name: &str) -> bool {
    let is_grip = |grip: &str| !grip.is_empty() && grip.chars().all(|c| c.is_ascii_uppercase() || c == '_');
    matches!(name.strip_suffix('2').unwrap_or(name), "x" | "y" | "z")
        || name.strip_suffix('v').is_some_and(is_grip)
}

/// Whether `whole` does what `part` does, wherever that moves anything.
fn agrees(whole: &Dense, part: &Dense) -> bool {
    part.images().enumerate().all(|(point, image)| image == point || whole.image(point) == image)
}

fn are_disjoint(first: &Dense, second: &Dense) -> bool {
    first.images().enumerate().all(|(point, image)| image == point || second.image(point) == point)
}

struct Survey<'a> {
    names: &'a NamedMoves,
    degree: usize,
    /// Each named move and its inverse, by what it does.
    singles: FxHashMap<Dense, Turn>,
    faces: Vec<(&'a str, Dense)>,
    rotations: Vec<(Turn, Dense)>,
}

impl<'a> Survey<'a> {
    fn new(names: &'a NamedMoves) -> Survey<'a> {
        let all = (0..names.len()).map(|index| (names.name(index), Turn::new(index, 1)));
        let degree = all
            .clone()
            .flat_map(|(_, turn)| names.perm(turn).pairs(1))
            .map(|(point, _)| point + 1)
            .max()
            .unwrap_or(0);
        let with_perm = |turn: Turn| (turn, names.product(&[turn], degree));
        let is_face = |(name, perm): &(&str, Dense)| {
            let is_slice = ["M", "E", "S"].contains(name) && perm.order() == 4u8.into();
            !is_slice && !perm.is_identity()
        };
        let capitals = all
            .clone()
            .filter(|(name, _)| name.len() <= 3 && name.bytes().all(|byte| byte.is_ascii_uppercase()));
        let rotations = all.clone().filter(|(name, _)| is_rotation_name(name));
        let powers = [1, -1, 2, -2].into_iter().cartesian_product(rotations);
        let singles = [-1, 1]
            .into_iter()
            .cartesian_product(all.rev())
            .map(|(power, (_, turn))| with_perm(Turn { power, ..turn }));
        Survey {
            names,
            degree,
            singles: singles.map(|(turn, perm)| (perm, turn)).collect(),
            faces: capitals.map(|(name, turn)| (name, with_perm(turn).1)).filter(is_face).collect(),
            rotations: powers.map(|(power, (_, turn))| with_perm(Turn { power, ..turn })).collect(),
        }
    }

    fn perm(&self, word: &[Turn]) -> Dense {
        self.names.product(word, self.degree)
    }

    /// What is left of `whole` without `layers`: one named move, if any does that.
    fn without(&self, whole: &[Turn], layers: &[Word]) -> Word {
        let word = self.names.merged(whole.iter().copied().chain(self.names.power_of(&layers.concat(), -1)));
        self.singles.get(&self.perm(&word)).map_or(word, |&turn| vec![turn])
    }

    /// The layers from a face inwards, as far as slices or wide moves name them.
    fn layers_from(&self, face: &str) -> Vec<Word> {
        let mut layers: Vec<Word> = self.names.turn(face).into_iter().map(|turn| vec![turn]).collect();
        loop {
            let (depth, outer) = (layers.len() + 1, self.perm(&layers.concat()));
            let short = [format!("{face}w"), face.to_lowercase()].into_iter().filter(|_| depth == 2);
            let wide = short.chain([format!("{depth}{face}w")]).filter_map(|name| self.names.turn(&name));
            let slice = self.names.turn(&format!("{depth}{face}")).map(|turn| vec![turn]);
            let is_next =
                |word: &Word| !self.perm(word).is_identity() && are_disjoint(&self.perm(word), &outer);
            match slice.into_iter().chain(wide.map(|wide| self.without(&[wide], &layers))).find(is_next) {
                Some(layer) => layers.push(layer),
                None => return layers,
            }
        }
    }

    fn axis(&self, face: &str, perm: &Dense) -> Axis {
        let mut layers = self.layers_from(face);
        let named =
            self.rotations.iter().find(|(_, rotation)| agrees(rotation, &self.perm(&layers.concat())));
        let is_opposite = |(other, its_perm): &&(&str, Dense)| match named {
            _ if !are_disjoint(perm, its_perm) => false,
            Some((_, rotation)) => agrees(rotation, &its_perm.inverse()),
            None => {
                ["UD", "DU", "RL", "LR", "FB", "BF"].contains(&&*format!("{face}{other}"))
                    && perm.order() == 4u8.into()
            }
        };
        let opposite = self.faces.iter().find(is_opposite).map(|(other, _)| self.layers_from(other));
        let near = self.perm(&layers.concat());
        let far = opposite.iter().flatten().map(|layer| self.names.power_of(layer, -1));
        let mut far_layers = far.filter(|layer| are_disjoint(&self.perm(layer), &near)).collect_vec();
        let known = [&layers[..], &far_layers].concat();
        // With no middle layer between them, the layers together turn the puzzle, and so take faces to faces.
        let turns_whole = |word: &Word| {
            let whole = self.perm(word);
            !far_layers.is_empty()
                && self.faces.iter().all(|(_, other)| self.singles.contains_key(&other.conjugate(&whole)))
                && self.faces.iter().any(|(_, other)| !other.commutes_with(&whole))
        };
        let rotation = named
            .map(|&(turn, _)| vec![turn])
            .or(Some(self.names.merged(known.concat())).filter(turns_whole));
        // With no opposite face, as on a pyraminx, what the layers leave is no layer of the same kind.
        if let Some(rotation) = rotation.as_ref().filter(|_| opposite.is_some()) {
            layers.extend(
                Some(self.without(rotation, &known)).filter(|middle| !self.perm(middle).is_identity()),
            );
            layers.extend(far_layers.drain(..).rev());
        }
        Axis { face: face.to_owned(), layers, far_layers, rotation, has_opposite: opposite.is_some() }
    }

    fn order(&self, name: &str) -> Option<u32> {
        self.perm(&[self.names.turn(name)?]).order().try_into().ok()
    }

    fn other_names(&self, axes: &[Axis]) -> FxHashMap<String, Word> {
        let (names, mut others) = (self.names, FxHashMap::default());
        let axis = |face: &str, orders: &[u32]| {
            axes.iter().find(|axis| {
                axis.face == face
                    && axis.rotation.is_some()
                    && orders.contains(&self.order(face).unwrap_or(0))
            })
        };
        for (name, face, orders) in [("x", "R", &[4][..]), ("y", "U", &[4, 5]), ("z", "F", &[4])] {
            others
                .extend(axis(face, orders).and_then(|axis| Some((name.to_owned(), axis.rotation.clone()?))));
        }
        for (name, face) in [("M", "L"), ("E", "D"), ("S", "F")] {
            let odd = axis(face, &[4])
                .filter(|axis| axis.has_opposite)
                .map(|axis| &axis.layers)
                .filter(|layers| layers.len() % 2 == 1);
            others.extend(odd.map(|layers| (name.to_owned(), layers[layers.len() / 2].clone())));
        }
        // A megaminx scramble holds one face still, and turns all the rest by two fifths.
        for (name, held) in [("R", "L"), ("D", "U")] {
            let rest = axis(held, &[5])
                .map(|axis| [axis.rotation.clone().unwrap_or_default(), names.power_of(&axis.layers[0], -1)]);
            let named = names.turn(&format!("{name}_PLUSPLUS_")).map(|turn| vec![turn]);
            if let Some(word) = named.or(rest.map(|rest| names.power_of(&rest.concat(), -2))) {
                others
                    .extend([(format!("{name}--"), names.power_of(&word, -1)), (format!("{name}++"), word)]);
            }
        }
        for (name, turn) in (0..names.len()).map(|index| (names.name(index), Turn::new(index, 1))) {
            // A clock's `UR2+` and `UR2-` are powers of `UR_PLUS_`.
            for (pins, hours) in name.strip_suffix("_PLUS_").into_iter().cartesian_product(0..=12) {
                let signs = [('+', hours), ('-', -hours)];
                others.extend(
                    signs.map(|(sign, power)| {
                        (format!("{pins}{hours}{sign}"), names.power_of(&[turn], power))
                    }),
                );
            }
            // A pyraminx's `R` is its tip `r` and the layer under that.
            if name.len() == 1
                && let Some(under) = names.turn(&format!("2{name}"))
            {
                others.insert(name.to_uppercase(), vec![turn, under]);
                others.extend(
                    names
                        .turn(&format!("{name}v"))
                        .map(|whole| (format!("{}v", name.to_uppercase()), vec![whole])),
                );
            }
        }
        others
    }
}

/// The number at the start of `text`, and the rest.
fn number(text: &str) -> (Option<usize>, &str) {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    digits.parse().map_or((None, text), |number| (Some(number), rest))
}

impl CubingNotation {
    pub fn of(names: &NamedMoves) -> CubingNotation {
        /// A puzzle with more moves is a board, or the like.
        const MOST_MOVES: usize = 2000;
        let has_capital = |index: usize| names.name(index).contains(|c: char| c.is_ascii_uppercase());
        if names.len() > MOST_MOVES || !(0..names.len()).any(has_capital) {
            return CubingNotation::default();
        }
        let survey = Survey::new(names);
        let axes = survey.faces.iter().map(|(face, perm)| survey.axis(face, perm)).collect_vec();
        let has_twelfths = ["U", "D", "S"].map(|name| survey.order(name)) == [12, 12, 2].map(Some);
        let square = if has_twelfths { ["U", "D", "S"] } else { ["U_SQ_", "D_SQ_", "_SLASH_"] };
        let square = square.into_iter().filter_map(|name| Some(names.turn(name)?.index)).collect_array();
        CubingNotation { others: survey.other_names(&axes), axes, square }
    }

    /// The moves for the longest name that `text` starts with, and the length of that name.
    pub fn longest_prefix(&self, text: &str) -> Option<(Word, usize)> {
        let other = (1..=text.len().min(16))
            .filter_map(|length| Some((self.others.get(text.get(..length)?)?.clone(), length)));
        let layers = self.axes.iter().filter_map(|axis| axis.read(text));
        other.chain(layers).max_by_key(|&(_, length)| length)
    }

    /// Reads Square-1 notation, like `(1,0) / (3,-3) /`.
    pub fn read_slashes(&self, text: &str) -> Option<Word> {
        let [top, bottom, slash] = self.square?;
        let twists = |part: &str| {
            let pairs = part.split(['(', ')']).filter(|pair| !pair.trim().is_empty());
            let twist = |pair: &str| {
                let (above, below) = pair.split_once(',')?;
                let turn = |index, twelfths: &str| {
                    Some(Turn { index, power: twelfths.trim().replace('−', "-").parse().ok()? })
                };
                Some([turn(top, above)?, turn(bottom, below)?])
            };
            pairs.map(twist).collect::<Option<Vec<_>>>().map(|pairs| pairs.concat())
        };
        let moves = text.lines().map(|line| line.split("//").next().unwrap_or(line)).join(" ");
        let parts = moves.split('/').map(twists).collect::<Option<Vec<_>>>()?;
        Some(
            parts.join(&Turn { index: slash, power: 1 }).into_iter().filter(|turn| turn.power != 0).collect(),
        )
    }
}

impl Axis {
    /// Reads a name like `Rv`, `2R`, `Rw`, `r`, `3Rw` or `2-3Rw` from the start of `text`.
    fn read(&self, text: &str) -> Option<(Word, usize)> {
        let (first, rest) = number(text);
        let (last, rest) = rest.strip_prefix('-').filter(|_| first.is_some()).map_or((None, rest), number);
        let (suffix, rest) = match rest.strip_prefix(&self.face) {
            Some(rest) => rest.split_at(usize::from(rest.starts_with(['w', 'v']))),
            None => ("lower case", rest.strip_prefix(&self.face.to_lowercase())?),
        };
        let (from, to) = match (first, last, suffix) {
            (None, _, "v") => return Some((self.rotation.clone()?, text.len() - rest.len())),
            (_, _, "v") => return None,
            (Some(first), Some(last), _) => (first, last),
            (depth, _, "") => (depth?, depth?),
            (depth, ..) => (1, depth.unwrap_or(2)),
        };
        // Where `r` would turn the whole puzzle, it is more likely a slip for `R`.
        let is_slip = self.has_opposite
            && suffix == "lower case"
            && self.rotation.is_some()
            && (from, to) == (1, self.layers.len());
        let layers =
            self.layers.get(from.checked_sub(1)?..to).filter(|layers| !layers.is_empty() && !is_slip)?;
        Some((layers.concat(), text.len() - rest.len()))
    }
}
