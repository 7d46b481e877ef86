//! The built-in puzzles against their geometry, and the solvers on seeded random states.

use itertools::Itertools;
use permlog::{Control, Metric, Outcome, ReadAs, Session, SolveOptions};

use crate::answers;

type Vector = [i32; 3];

const POSITIONS: [&str; 8] = ["UBL", "UBR", "UFR", "UFL", "DBL", "DBR", "DFR", "DFL"];

fn normal(face: char) -> Vector {
    let axis = |positive: char, negative: char| i32::from(face == positive) - i32::from(face == negative);
    [axis('R', 'L'), axis('U', 'D'), axis('F', 'B')]
}

fn dot(a: Vector, b: Vector) -> i32 {
    (0..3).map(|i| a[i] * b[i]).sum()
}

/// `vector` after a turn about `axis` by a `parts`-th of a circle, clockwise as seen from outside.
fn turned(vector: Vector, axis: Vector, parts: f64) -> Vector {
    let (sin, cos) = (-std::f64::consts::TAU / parts).sin_cos();
    let length = f64::from(dot(axis, axis));
    std::array::from_fn(|i| {
        let cross = axis[(i + 1) % 3] * vector[(i + 2) % 3] - axis[(i + 2) % 3] * vector[(i + 1) % 3];
        let along = f64::from(axis[i] * dot(axis, vector)) / length;
        (f64::from(vector[i]) * cos + f64::from(cross) / length.sqrt() * sin + along * (1.0 - cos)).round()
            as i32
    })
}

fn corner(name: &str) -> Vector {
    name.chars().map(normal).fold([0; 3], |sum, face| std::array::from_fn(|i| sum[i] + face[i]))
}

#[test]
fn the_nine_turns_move_and_twist_corners_as_a_real_cube_does() {
    let mut session = Session::new();
    for (face, (quarters, suffix)) in "RUF".chars().cartesian_product([(1, ""), (2, "2"), (3, "'")]) {
        let cubie = |position: &str| {
            let is_in_layer = dot(corner(position), normal(face)) > 0;
            let spin = |vector| {
                (0..quarters * usize::from(is_in_layer))
                    .fold(vector, |vector, _| turned(vector, normal(face), 4.0))
            };
            let piece = POSITIONS.into_iter().find(|piece| spin(corner(piece)) == corner(position)).unwrap();
            let up_or_down = |name: &str| normal(name.chars().next().unwrap());
            let mut sides = std::iter::successors(Some(up_or_down(position)), |&side| {
                Some(turned(side, corner(position), 3.0))
            });
            let twist = sides.position(|side| side == spin(up_or_down(piece))).unwrap();
            format!("({position},({piece},{}))", ["O", "CW", "CCW"][twist])
        };
        let expected = format!("\"[{}]\"", POSITIONS.map(cubie).join("; "));
        assert_eq!(answers(&mut session, &format!("apply_scramble(\"{face}{suffix}\")")), [expected]);
    }
}

#[test]
fn every_face_turn_and_rotation_moves_stickers_as_a_real_cube_does() {
    // Each face with the faces above it and to its right on the net.
    let frames =
        ["UBR", "RUB", "FUR", "DFR", "LUF", "BUL"].map(|frame| frame.chars().map(normal).collect_vec());
    let mut session = Session::new();
    // Each move with the face that it turns like, and how far towards that face the stickers that it moves lie.
    let faces = "RUFLDB".chars().map(|face| (face.to_string(), face, 1..=2));
    let rotations = "xyz".chars().zip("RUF".chars()).map(|(name, face)| (name.to_string(), face, -2..=2));
    let slices = "MES".chars().zip("LDF".chars()).map(|(name, face)| (name.to_string(), face, 0..=0));
    let wide = "RUFLDB".chars().map(|face| (format!("{face}w"), face, 0..=2));
    let common = faces.chain(rotations).collect_vec();
    for (side, moves) in [(2, common.clone()), (3, common.into_iter().chain(slices).chain(wide).collect())] {
        let place = |sticker: usize| -> Vector {
            let offset = |index: usize| (2 * index / (side - 1)) as i32 - 1;
            let (frame, up, right) =
                (&frames[sticker / (side * side)], -offset(sticker / side % side), offset(sticker % side));
            std::array::from_fn(|i| 2 * frame[0][i] + up * frame[1][i] + right * frame[2][i])
        };
        for ((name, face, depths), sticker) in moves.into_iter().cartesian_product(0..6 * side * side) {
            let is_moved = depths.contains(&dot(place(sticker), normal(face)));
            let to = if is_moved { turned(place(sticker), normal(face), 4.0) } else { place(sticker) };
            let expected = (0..6 * side * side).find(|&other| place(other) == to).unwrap().to_string();
            assert_eq!(
                answers(&mut session, &format!("image(moves(cube{side}, \"{name}\"), {sticker})")),
                [expected]
            );
        }
    }
}

#[test]
fn any_colour_scheme_and_grip_is_solved_as_shortly() {
    let (cube, control) = (Session::new().puzzle("cube2").unwrap(), Control::new().with_seed(1));
    let length = |text: &str| match cube
        .state(text, ReadAs::State)
        .unwrap()
        .solve(&SolveOptions::new(), &control)
        .unwrap()
    {
        Outcome::Solved(solution) => solution.len(),
        Outcome::Unsolvable(obstacle) => panic!("{text}: {obstacle}"),
    };
    let schemes = "WRGYOBP".chars().permutations(6).step_by(97);
    for ((scramble, scheme), grip) in
        cube.scrambles(None, None, &control).zip(schemes).zip(["x", "y z'", "x2 y", ""].iter().cycle())
    {
        let scramble = scramble.unwrap();
        let state = cube.state(&format!("({scramble}) {grip}"), ReadAs::Scramble).unwrap().to_string();
        let recoloured: String =
            state.chars().map(|letter| "WRGYOB".find(letter).map_or(' ', |colour| scheme[colour])).collect();
        assert_eq!(length(&recoloured), scramble.split_whitespace().count());
    }
}

#[test]
fn both_course_methods_solve_random_states() {
    let mut session = Session::new();
    session.set_control(Control::new().with_seed(2));
    let check = "forall(between(1, 40, _), (scramble(cube2, S), apply_scramble(S, C), state_checker(C), cubies(C, L), cubies(D, L), D == C, \
        orient_cube_alg(C, O), apply(cube2, C, O, Oriented), cubies(Oriented, Cubies), forall(member(cubie(_, _, T), Cubies), T == \"O\"), \
        permute_cube_alg(C, P), apply(cube2, C, P, Placed), cubies(Placed, Homes), forall(member(cubie(X, Y, _), Homes), X == Y), \
        solve_cube_alg(C, A), is_solved(cube2, apply(cube2, C, A)), \
        semiopt_alg(C, B), move_count(B, 11), simplify(cube2, B, B), is_solved(cube2, apply(cube2, C, B))))";
    assert_eq!(answers(&mut session, check), ["true"]);
}

#[test]
fn scrambles_are_undone_in_every_metric() {
    let (mut session, control) = (Session::new(), Control::new().with_seed(3));
    for name in ["cube2", "corner-twisty", "lights4x6", "lights-torus5x5"] {
        let puzzle = session.puzzle(name).unwrap();
        for metric in [Metric::HalfTurn, Metric::QuarterTurn, Metric::Forward] {
            for scramble in puzzle.scrambles(Some(5), Some(metric), &control).take(5) {
                let state = puzzle.state(&scramble.unwrap(), ReadAs::Scramble).unwrap();
                let Outcome::Solved(solution) =
                    state.solve(&SolveOptions::new().with_metric(Some(metric)), &control).unwrap()
                else {
                    panic!()
                };
                assert!(solution.is_optimal() && state.after(&solution.to_string()).unwrap().is_solved());
                assert!(solution.len() <= if metric == Metric::Forward { 15 } else { 5 });
            }
        }
    }
}

#[test]
fn linear_algebra_finds_the_first_rows_that_trying_each_does() {
    let mut session = Session::new();
    let check = "forall((between(1, 6, R), between(1, 6, C)), (numlist(1, C, Row), \
        setof(F, All^(sublist(F, Row), allFlips(F, [], R, C, All)), Tried), setof(F, solution(R, C, F), Tried)))";
    assert_eq!(answers(&mut session, check), ["true"]);
    let nullities = answers(&mut session, "findall(K, (between(1, 20, N), nullity(lights(N, N), K)))");
    assert_eq!(nullities, ["[0, 0, 0, 4, 2, 0, 0, 0, 8, 0, 6, 0, 0, 4, 0, 8, 2, 0, 16, 0]"]);
}
