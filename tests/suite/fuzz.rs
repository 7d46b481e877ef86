//! The fuzzer's readers, on seeded mutations of its seeds. An input that once made a fault is a seed.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::fuzz_readers::ALL;

#[test]
fn no_reader_panics_on_a_seed_or_a_mutation_of_one() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(7);
    for reader in &ALL {
        let seeds = (reader.seeds)();
        let mutated = |_| {
            let mut bytes = seeds.choose(&mut random).unwrap().clone();
            for _ in 0..random.random_range(1..4) {
                let donor = seeds.choose(&mut random).unwrap();
                let [cut, graft] = [bytes.len(), donor.len()].map(|length| {
                    let start = random.random_range(0..=length);
                    start..length.min(start + random.random_range(0..6))
                });
                bytes.splice(cut, donor[graft].iter().copied());
            }
            bytes
        };
        for bytes in seeds.iter().cloned().chain((0..1000).map(mutated)) {
            let outcome = std::panic::catch_unwind(|| (reader.read)(&bytes));
            assert!(outcome.is_ok(), "{}: {:?}", reader.name, String::from_utf8_lossy(&bytes));
        }
    }
}
