//! Pieces and words against plain colourings and products.

use itertools::Itertools;

use super::samples::{after, cube, distance, random_word, scrambled, small};
use super::{StateHash, logarithm, shorten};
use crate::control::{Control, seeded};
use crate::perm::Dense;
use crate::search::{Metric, Verdict, meet_in_the_middle};

#[test]
fn pieces_are_at_home_exactly_when_the_colours_are() {
    let mut random = seeded(1);
    for pieces in small(1) {
        let (colours, hash) =
            (scrambled(&pieces, &mut random), StateHash::new(&pieces, 0..pieces.slots.len(), &pieces.goal));
        let places = pieces.places(&colours).unwrap();
        let states = (0..60).map(|length| {
            let word = random_word(&pieces, length % 7, &mut random);
            let places = places.iter().map(|&place| pieces.image(place, &word)).collect_vec();
            (after(&pieces, &colours, &word), hash.of(&places))
        });
        for [(ours, own), (theirs, other)] in states.collect_vec().iter().array_combinations() {
            assert_eq!(ours == theirs, own == other);
            assert_eq!(*ours == pieces.colours, StateHash::misplaced(*own) == 0);
        }
    }
}

#[test]
fn a_cube_falls_into_its_pieces() {
    let pieces = cube(5, Metric::HalfTurn);
    let orbits = pieces.orbits.iter().map(|orbit| (orbit.slots.len(), orbit.sides, orbit.is_distinct));
    let expected = [(8, 3, true), (12, 2, true), (24, 1, false), (24, 1, false), (24, 1, true)];
    assert_eq!(orbits.sorted().collect_vec(), expected);
    // Its words grow by a known factor.
    let faces = cube(3, Metric::HalfTurn).alphabet;
    assert!((faces.nats_per_move(&faces.letters().collect_vec()).exp() - 13.348).abs() < 0.01);
    assert!([1e-20, 0.3, 1.0, 7e15].iter().all(|&number| (logarithm(number) - number.ln()).abs() < 0.01));
}

#[test]
fn cancelling_keeps_the_product_and_never_costs_more() {
    let mut random = seeded(2);
    for pieces in small(2).chain([cube(4, Metric::QuarterTurn)]) {
        let (alphabet, word) = (&pieces.alphabet, random_word(&pieces, 40, &mut random));
        let product = |word: &[u16]| {
            alphabet.moves.after(
                &Dense::identity(pieces.colours.len()),
                &word.iter().map(|&by| by.into()).collect_vec(),
            )
        };
        let joined = alphabet.joined(&[&word]);
        assert!(product(&joined) == product(&word) && alphabet.cost(&joined) <= alphabet.cost(&word));
        assert!(product(&alphabet.joined(&[&word, &alphabet.inverse_word(&word)])).is_identity());
    }
}

#[test]
fn windows_that_cover_the_group_give_a_shortest_word() {
    let mut random = seeded(3);
    for pieces in small(3) {
        let (alphabet, scramble) = (&pieces.alphabet, random_word(&pieces, 12, &mut random));
        let (colours, undone) =
            (after(&pieces, &pieces.colours, &scramble), alphabet.inverse_word(&scramble));
        for work in [3e4, 1e8] {
            let word =
                shorten(&pieces, &pieces.places(&colours).unwrap(), &undone, work, &Control::new()).unwrap();
            assert_eq!(after(&pieces, &colours, &word), pieces.colours);
            let most = if work < 1e8 { alphabet.cost(&undone) } else { distance(&pieces, &colours) };
            assert!(alphabet.cost(&word) <= most);
        }
    }
}

#[test]
fn meeting_in_the_middle_finds_the_distance_or_stays_below_it() {
    let mut random = seeded(4);
    for pieces in small(4).filter(|pieces| pieces.alphabet.costs.iter().all(|&cost| cost == 1)) {
        let (colours, goals) = (scrambled(&pieces, &mut random), [pieces.colours.clone()]);
        for bytes in [300, 1 << 30] {
            match meet_in_the_middle(&pieces.alphabet.moves, &colours, &goals, bytes, &Control::new())
                .unwrap()
            {
                Verdict::Shortest(word) => {
                    assert_eq!(word.len(), distance(&pieces, &colours));
                    assert_eq!(
                        after(&pieces, &colours, &word.iter().map(|&by| by as u16).collect_vec()),
                        goals[0]
                    );
                }
                Verdict::NoneWithin(length) => assert!(bytes == 300 && length < distance(&pieces, &colours)),
            }
        }
    }
}
