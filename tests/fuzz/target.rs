//! The coverage-guided fuzzer. `READER` names which reader it feeds; `docs/architecture.md` has the command.
#![no_main]

mod readers;

use std::sync::LazyLock;

static READER: LazyLock<&readers::Reader> = LazyLock::new(|| {
    let name = std::env::var("READER").unwrap_or_default();
    readers::ALL
        .iter()
        .find(|reader| reader.name == name)
        .expect("READER is language, moves, states, imports or cache")
});

libfuzzer_sys::fuzz_target!(
    init: {
        if let Some(corpus) = std::env::var_os("SEED_INTO").map(std::path::PathBuf::from) {
            for (number, seed) in (READER.seeds)().iter().enumerate() {
                std::fs::write(corpus.join(format!("seed-{number}")), seed).unwrap();
            }
        }
    },
    |bytes: &[u8]| (READER.read)(bytes)
);
