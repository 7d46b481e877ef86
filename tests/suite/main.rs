//! The integration tests, in one binary so that they link once.

#[cfg(unix)]
mod benchmark;
#[cfg(unix)]
mod cases;
mod cells;
#[cfg(unix)]
mod clock;
#[cfg(unix)]
mod docs;
mod elements;
mod foreign;
mod fuzz;
#[path = "../fuzz/readers.rs"]
mod fuzz_readers;
mod latex;
mod laws;
mod layers;
mod marking;
mod prolog;
#[cfg(unix)]
mod prompt;
mod puzzle_api;
mod puzzle_searches;
mod puzzles;
mod saving;
#[cfg(unix)]
mod shell;

mod values;

use permlog::Session;

/// Every answer of a query, as printed.
fn answers(session: &mut Session, query: &str) -> Vec<String> {
    let all =
        session.query(query).and_then(|answers| answers.map(|answer| Ok(answer?.to_string())).collect());
    all.unwrap_or_else(|error| panic!("{query}\n{}", error.report(false)))
}

fn project_file(path: &str) -> String {
    std::fs::read_to_string(std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}
