//! Masks, free moves, slack, bandages and linear algebra on random puzzles, against searches that only apply moves.

use std::collections::{BTreeSet, HashSet};
use std::ops::ControlFlow;

use itertools::Itertools;
use permlog::{
    Control, Metric, Outcome, Perm, Point, Puzzle, PuzzleBuilder, ReadAs, Session, SolveOptions, State,
};
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

const METRICS: [Metric; 3] = [Metric::HalfTurn, Metric::QuarterTurn, Metric::Forward];

/// The text of each move of a metric.
fn moves_in(puzzle: &Puzzle, metric: Metric) -> Vec<String> {
    let powers = |generator: permlog::MoveSequence| {
        let order = i64::try_from(generator.perm().order()).unwrap();
        let powers = (1..order).filter(|&power| {
            power == 1 || metric == Metric::HalfTurn || (metric == Metric::QuarterTurn && power == order - 1)
        });
        powers.map(|power| format!("{generator}^{power}")).collect_vec()
    };
    puzzle.generators().flat_map(powers).collect()
}

/// The states at each distance from `starts`.
fn layers(starts: Vec<State>, moves: &[String]) -> impl Iterator<Item = Vec<State>> {
    let mut seen: HashSet<String> = starts.iter().map(State::to_string).collect();
    std::iter::successors(Some(starts), move |layer| {
        let next = layer.iter().cartesian_product(moves).filter_map(|(state, by)| state.after(by).ok());
        Some(next.filter(|state| seen.insert(state.to_string())).collect_vec())
            .filter(|next| !next.is_empty())
    })
}

fn plain_distance(starts: Vec<State>, moves: &[String], is_goal: impl Fn(&State) -> bool) -> Option<usize> {
    layers(starts, moves).position(|layer| layer.iter().any(&is_goal))
}

fn distance(state: &State, metric: Metric) -> Option<usize> {
    let (options, control) =
        (SolveOptions::new().with_metric(Some(metric)).with_optimal(true), Control::new());
    let length = match state.solve(&options, &control).unwrap() {
        Outcome::Solved(solution) => Some(solution.len()),
        Outcome::Unsolvable(_) => None,
    };
    if metric == Metric::HalfTurn {
        assert_eq!(
            state.obstacle(&control).unwrap().is_none(),
            length.is_some(),
            "{state} of {}",
            state.puzzle()
        );
    }
    length
}

fn listed(state: &State, options: &SolveOptions) -> Vec<String> {
    let mut words = Vec::new();
    let keep = |solution: permlog::Solution| {
        words.push(solution.to_string());
        ControlFlow::Continue(())
    };
    assert!(state.solve_all(options, &Control::new(), keep).unwrap().is_none());
    words
}

/// Three cycles of `pieces` pieces that have `sides` sides each, and one of three colours on every point.
fn random_builder(pieces: usize, sides: usize, random: &mut Random) -> PuzzleBuilder {
    let mut builder = Puzzle::builder();
    for name in ["a", "b", "c"] {
        let mut slots = (0..pieces).collect_vec();
        slots.shuffle(random);
        let slots = slots[..random.random_range(2..=pieces.min(4))]
            .iter()
            .map(|&slot| (slot, random.random_range(0..sides)))
            .collect_vec();
        let cycle = |side: usize| {
            format!("({})", slots.iter().map(|(slot, twist)| slot * sides + (side + twist) % sides).join(" "))
        };
        builder = builder.generator(name, (0..sides).map(cycle).join("").parse::<Perm>().unwrap());
    }
    let colour = |builder: PuzzleBuilder, point: usize| {
        builder.colour(
            ["red", "green", "blue"][if point < 3 { point } else { random.random_range(0..3) }],
            [Point::from(point as u64)],
        )
    };
    (0..pieces * sides).fold(builder, colour)
}

fn scrambled(puzzle: &Puzzle, random: &mut Random) -> State {
    let moves = moves_in(puzzle, Metric::HalfTurn);
    (0..12).fold(puzzle.solved(), |state, _| state.after(moves.choose(random).unwrap()).unwrap_or(state))
}

fn partly_hidden(state: &State, random: &mut Random) -> String {
    state.to_string().split(' ').map(|colour| if random.random_bool(0.5) { "?" } else { colour }).join(" ")
}

fn matches(mask: &str, colours: &str) -> bool {
    mask.split(' ').zip(colours.split(' ')).all(|(wanted, shown)| wanted == "?" || wanted == shown)
}

#[test]
fn masks_and_free_moves_give_the_distance() {
    let mut random = Random::seed_from_u64(1);
    for round in 0..90 {
        let ((pieces, sides), metric) = ([(7, 1), (4, 2), (4, 3)][round % 3], METRICS[round / 3 % 3]);
        let puzzle = random_builder(pieces, sides, &mut random).build(&Control::new()).unwrap();
        let (state, moves) = (scrambled(&puzzle, &mut random), moves_in(&puzzle, metric));
        let mask = partly_hidden(&scrambled(&puzzle, &mut random), &mut random);
        let read = |puzzle: &Puzzle, text: &str| puzzle.state(text, ReadAs::State).unwrap();
        let aimed = puzzle.with_goal(&mask).unwrap();
        let fits = |end: &State| matches(&mask, &end.to_string());
        assert_eq!(
            distance(&read(&aimed, &state.to_string()), metric),
            plain_distance(vec![state.clone()], &moves, fits)
        );

        let setups =
            |state: &State| (0..4).map(|power| state.after(&format!("a^{power}")).unwrap()).collect_vec();
        let free = read(&aimed.with_free("a").unwrap(), &state.to_string());
        assert_eq!(
            distance(&free, metric),
            plain_distance(setups(&state), &moves, |end| setups(end).iter().any(fits))
        );

        let (unknown, goal) =
            (read(&puzzle, &partly_hidden(&state, &mut random)), puzzle.solved().to_string());
        let is_right = |end: &State| matches(&end.to_string(), &goal);
        assert_eq!(
            distance(&unknown, metric),
            plain_distance(vec![unknown.clone()], &moves, is_right),
            "{unknown} of {puzzle}"
        );
    }
}

#[test]
fn bandaged_puzzles_give_the_distance_and_the_table() {
    let (mut random, mut blocked) = (Random::seed_from_u64(2), 0);
    for round in 0..120 {
        let (builder, metric) = (random_builder(7, 1, &mut random), METRICS[round % 3]);
        let loose = builder.clone().build(&Control::new()).unwrap();
        let bandaged = match round % 4 {
            0 => builder.bandaged_block(["red"]),
            _ => builder.illegal_colour(Point::from(0), "green").illegal_colour(Point::from(1), "blue"),
        };
        let puzzle = bandaged.build(&Control::new()).unwrap();
        let moves = moves_in(&puzzle, metric);
        let sizes = layers(vec![puzzle.solved()], &moves).map(|layer| layer.len().into()).collect_vec();
        assert_eq!(puzzle.distances(Some(metric), &Control::new()).unwrap(), sizes, "{puzzle}");
        let mask = partly_hidden(&loose.solved(), &mut random);
        for puzzle in [puzzle.with_goal(&mask).unwrap(), puzzle] {
            let Ok(state) = puzzle.state(&scrambled(&loose, &mut random).to_string(), ReadAs::State) else {
                continue;
            };
            let expected = plain_distance(vec![state.clone()], &moves, State::is_solved);
            assert_eq!(distance(&state, metric), expected, "{state} of {puzzle}");
            blocked += usize::from(expected.is_none());
        }
    }
    assert!(blocked > 5);
}

#[test]
fn slack_lists_every_word_that_does_not_pass_through_the_goal() {
    let cube = Session::new().puzzle("cube2").unwrap().restrict("R U").unwrap();
    let tray = Session::new().puzzle("sliding2x3").unwrap();
    let turns = ["R", "R2", "R'", "U", "U2", "U'"];
    for (puzzle, scramble, moves, slack) in
        [(&cube, "R2 U2 R2 U", &turns[..], 4), (&tray, "U L L D", &["U", "D", "L", "R"], 12)]
    {
        let state = puzzle.state(scramble, ReadAs::Scramble).unwrap();
        let (mut expected, mut open) = (BTreeSet::new(), vec![(String::new(), state.clone())]);
        for length in 1..=4 + slack {
            let next = open.iter().cartesian_product(moves).filter_map(|((word, state), by)| {
                let word = puzzle
                    .sequence(&format!("{word} {by}"))
                    .unwrap()
                    .simplify(None, &Control::new())
                    .unwrap();
                Some((word.to_string(), state.after(by).ok()?)).filter(|_| word.len() == length)
            });
            let (solved, rest): (Vec<_>, _) = next.partition(|(_, state)| state.is_solved());
            expected.extend(solved.into_iter().map(|(word, _)| word));
            open = rest;
        }
        let shortest = distance(&state, Metric::HalfTurn).unwrap();
        let found = listed(&state, &SolveOptions::new().with_slack(Some(4 + slack - shortest)));
        assert!(expected.len() > 1 && found.is_sorted_by_key(|word| word.split(' ').count()));
        assert_eq!(found.into_iter().sorted().collect_vec(), expected.into_iter().collect_vec());
    }
}

#[test]
fn boards_of_any_colours_give_the_distance() {
    let mut random = Random::seed_from_u64(3);
    let boards = [
        ("lights2x3x3", 3, 6),
        ("lights2x2x6", 6, 4),
        ("lights1x5x4", 4, 5),
        ("lights_torus2x2x3", 3, 4),
        ("lights2x3", 2, 6),
    ];
    for ((name, colours, cells), round) in boards.into_iter().cartesian_product(0..6) {
        let (board, metric) = (Session::new().puzzle(name).unwrap(), METRICS[round % 3]);
        let light = |cell: usize| {
            if cell + 3 < round { "?".to_owned() } else { random.random_range(0..colours).to_string() }
        };
        let state = board.state(&(0..cells).map(light).join(""), ReadAs::State).unwrap();
        let moves = moves_in(&board, metric);
        assert_eq!(
            distance(&state, metric),
            plain_distance(vec![state.clone()], &moves, State::is_solved),
            "{state} of {name}"
        );
    }
}

/// Each move shifts a 2 x 4 torus, a ring of six and a ring of three, whose colours repeat.
#[test]
fn any_moves_that_commute_give_the_distance() {
    let mut random = Random::seed_from_u64(4);
    for round in 0..12 {
        let mut builder = Puzzle::builder()
            .colour("odd", [9, 11, 13].map(Point::from))
            .colour("even", [8, 10, 12].map(Point::from));
        for number in 0..10 {
            let [a, b, c, d] = [2, 4, 6, 3].map(|size| random.random_range(0..size));
            let image = |point: usize| match point {
                0..8 => (point / 4 + a) % 2 * 4 + (point + b) % 4,
                8..14 => 8 + (point - 8 + c) % 6,
                _ => 14 + (point - 14 + d.max(1)) % 3,
            };
            let perm = Session::new()
                .query(&format!("from_images([{}])", (0..17).map(image).join(", ")))
                .unwrap()
                .next()
                .unwrap()
                .unwrap();
            builder = builder.generator(format!("m{number}"), perm.to_string().parse().unwrap());
        }
        let (puzzle, metric) = (builder.build(&Control::new()).unwrap(), METRICS[round % 3]);
        let state = scrambled(&puzzle, &mut random);
        let Outcome::Solved(solution) =
            state.solve(&SolveOptions::new().with_metric(Some(metric)), &Control::new()).unwrap()
        else {
            panic!()
        };
        assert_eq!(solution.method(), "linear");
        assert_eq!(
            Some(solution.len()),
            plain_distance(vec![state], &moves_in(&puzzle, metric), State::is_solved)
        );
    }
}

#[test]
fn the_slice_turn_metric_agrees_with_searching_the_slices() {
    let (cube, mut random) = (Session::new().puzzle("cube3").unwrap(), Random::seed_from_u64(5));
    let layers = cube.restrict("U R F D L B M E S").unwrap();
    let moves = moves_in(&layers, Metric::HalfTurn);
    for length in (0..7).flat_map(|length| [length; 3]) {
        let scramble = (0..length).map(|_| moves.choose(&mut random).unwrap()).join(" ");
        let read = |puzzle: &Puzzle| puzzle.state(&scramble, ReadAs::Scramble).unwrap();
        assert_eq!(
            distance(&read(&cube), Metric::SliceTurn),
            distance(&read(&layers), Metric::HalfTurn),
            "{scramble}"
        );
    }
}

#[test]
fn an_algorithm_is_its_form_and_disturbs_the_pieces_that_it_names() {
    for (name, pieces) in [("cube3", 4), ("pyraminx", 3), ("corner-twisty", 3)] {
        let puzzle = Session::new().puzzle(name).unwrap();
        let found =
            puzzle.algorithms(pieces, Some(10), None, &Control::new()).unwrap().take(60).collect_vec();
        assert!(found.len() > 20 && found.iter().any(|algorithm| algorithm.form().is_some()));
        for algorithm in found {
            let perm = algorithm.moves().perm();
            assert!(
                algorithm.form().is_none_or(|form| puzzle.sequence(form).unwrap().perm() == perm),
                "{algorithm}"
            );
            let names = algorithm
                .effect()
                .split(['(', ')', ' '])
                .filter_map(|place| place.split('+').next())
                .filter(|name| !name.is_empty());
            let points = |name: &str| {
                puzzle
                    .piece_points(name)
                    .map_or(vec![name.to_owned()], |points| points.iter().map(Point::to_string).collect())
            };
            assert!(names.clone().count() == algorithm.pieces() && algorithm.pieces() <= pieces);
            assert!(
                names.flat_map(points).sorted().eq(perm.support().iter().map(Point::to_string).sorted()),
                "{algorithm}"
            );
        }
    }
}
