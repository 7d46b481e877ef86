//! The library against what its words really do, and insertions on random states.

use std::sync::LazyLock;

use itertools::Itertools;

use super::scan::{LetterTables, MOVE, Scanner};
use super::stored::Stored;
use super::{Library, insert};
use crate::control::{Control, seeded};
use crate::search::Metric;
use crate::search::pieces::samples::{after, cube, scrambled};
use crate::search::pieces::{Frame, Letter, Pieces};

/// It has twisting, distinct and interchangeable pieces, and a parity that only a slice can change.
static CUBE: LazyLock<(Pieces, Library)> = LazyLock::new(|| {
    let pieces = cube(4, Metric::QuarterTurn);
    let library = Library::new(&pieces, &Control::new()).unwrap();
    (pieces, library)
});

fn disturbed(pieces: &Pieces, word: &[Letter]) -> Vec<usize> {
    pieces.slots.iter().positions(|&frame| pieces.image(frame, word) != frame).collect()
}

#[test]
fn every_algorithm_does_what_its_entry_says_and_spares_the_earlier_orbits() {
    let (pieces, library) = &*CUBE;
    let order = library.order().collect_vec();
    assert_eq!((order.len(), library.awkward()), (3, 0));
    for (rank, shelf) in library.shelves.iter().enumerate() {
        assert!(shelf.entries.len() > 1000);
        for (entry, word) in shelf.entries.iter().zip(&shelf.words) {
            let (effect, disturbed) =
                (&shelf.effects[entry.start as usize..entry.end as usize], disturbed(pieces, word));
            assert!(
                effect.iter().all(|&[from, to]| pieces.image(from, word) == to)
                    && effect.len() == disturbed.len()
            );
            assert!(disturbed.iter().all(|&slot| order[rank..].contains(&pieces.orbit_of[slot])));
            assert_eq!(usize::from(entry.cost), pieces.alphabet.cost(word));
        }
    }
}

#[test]
fn every_tabulated_word_is_its_three_cycle() {
    let (pieces, library) = &*CUBE;
    for shelf in &library.shelves {
        let (cycles, frames) = (shelf.cycles.as_ref().unwrap(), pieces.orbits[shelf.orbit].frames.clone());
        let triples =
            frames.map(|frame| frame as Frame).permutations(3).map(|three| [three[0], three[1], three[2]]);
        for cycle in
            triples.filter(|cycle| cycle.iter().map(|&frame| pieces.slot_of[frame as usize]).all_unique())
        {
            let word = cycles.word(pieces, cycle);
            assert_eq!(cycle.map(|frame| pieces.image(frame, &word)), [cycle[1], cycle[2], cycle[0]]);
            let (own, others): (Vec<_>, Vec<_>) = disturbed(pieces, &word)
                .into_iter()
                .map(|slot| pieces.orbit_of[slot])
                .partition(|&orbit| orbit == shelf.orbit);
            assert!(own.len() == 3 && others.iter().all(|orbit| cycles.disturbs.contains(orbit)));
            assert!(pieces.alphabet.cost(&word) <= cycles.entry(cycle).cost.into());
        }
    }
}

#[test]
fn the_scan_says_what_making_each_insertion_would_do() {
    let ((pieces, library), mut random) = (&*CUBE, seeded(3));
    let (alphabet, frames) = (&pieces.alphabet, 0..pieces.goal.len() as Frame);
    let letters = LetterTables::new(pieces);
    let have = pieces.looks_at(&pieces.places(&scrambled(pieces, &mut random)).unwrap());
    let word = alphabet.joined(&[&alphabet.letters().step_by(5).cycle().take(30).collect_vec()]);
    let want = frames.clone().map(|frame| pieces.goal[pieces.image(frame, &word) as usize]).collect_vec();
    let prices = vec![0; have.len()];
    for shelf in &library.shelves {
        let scanner = Scanner { pieces, shelf, have: &have, prices: &prices, letters: &letters, kept: 4 };
        let (insertions, _) = scanner.best_insertions(&word, &want, 0);
        assert!(insertions.len() >= 4);
        for insertion in insertions {
            let (left, right) = word.split_at(insertion.position);
            let made = alphabet.joined(&[left, &insertion.word, right]);
            assert_eq!(insertion.value, MOVE * (alphabet.cost(&made) as i32 - alphabet.cost(&word) as i32));
            for [from, to] in insertion.effect {
                assert_eq!(pieces.image(from, &made), pieces.image(to, &word));
            }
        }
    }
}

#[test]
fn insertions_alone_solve_random_states_in_about_two_moves_a_piece() {
    let ((pieces, library), mut random) = (&*CUBE, seeded(1));
    for _ in 0..8 {
        let colours = scrambled(pieces, &mut random);
        let found =
            insert(pieces, library, &pieces.places(&colours).unwrap(), vec![Vec::new()], 4, &Control::new());
        let word = found.unwrap().0.unwrap();
        assert_eq!(after(pieces, &colours, &word), pieces.colours);
        assert!(pieces.alphabet.cost(&word) < 2 * pieces.slots.len() + 10, "{}", pieces.alphabet.cost(&word));
    }
}

#[test]
fn a_stored_library_gives_the_same_solution() {
    let ((pieces, library), mut stored) = (&*CUBE, Vec::new());
    library.write(&mut stored);
    let places = pieces.places(&scrambled(pieces, &mut seeded(2))).unwrap();
    let solution =
        |library: &Library| insert(pieces, library, &places, vec![Vec::new()], 2, &Control::new()).unwrap();
    assert!(solution(library).0.is_some());
    assert_eq!(solution(&Library::read(&mut stored.iter().copied()).unwrap()), solution(library));
    assert!(Library::read(&mut stored.iter().copied().take(stored.len() - 1)).is_none());
}
