//! permlog beside whichever peers are installed: `cargo bench --bench peers [-- SECTION...]`.
//!
//! It prints the tables of `docs/performance.md`, and fails if permlog or a peer does.

mod boards;
mod classics;
mod everyday;
mod families;
mod gap;
mod groups;
#[allow(unused, reason = "its own tests are compiled here, but not run")]
#[path = "../../src/perm/kernel.rs"]
mod kernel;
mod kernels;
mod lengths;
mod logic;
mod manhattan;
mod process;
mod puzzles;
mod race;
mod solutions;
mod specialists;
mod twsearch;
mod unknowns;

use std::process::{Command, ExitCode};

use itertools::Itertools;

/// A section's name, its heading on the page, and its races.
type Section = (&'static str, &'static str, fn());

const SECTIONS: [Section; 13] = [
    ("kernels", "Composing permutations", kernels::run),
    ("logic", "Logic", logic::run),
    ("classics", "Classic Prolog programs", classics::run),
    ("puzzles", "Shortest solutions and distance tables", puzzles::run),
    ("deep", "Deep solves", puzzles::run_deep),
    ("short", "Short solutions", puzzles::run_short),
    ("lengths", "Large puzzles", lengths::run),
    ("specialists", "Specialist solvers", specialists::run),
    ("everyday", "Lists, steps, sliding tiles and Square-1", everyday::run),
    ("boards", "Lights Out", boards::run),
    ("groups", "Groups", groups::run),
    ("families", "Families of groups", families::run),
    ("unknowns", "Unknowns", unknowns::run),
];

fn main() -> ExitCode {
    let names = SECTIONS.map(|(name, ..)| name);
    let wanted = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect_vec();
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("`{unknown}` is no section; they are {}", names.join(", "));
        return ExitCode::FAILURE;
    }
    let is_wanted = |(name, ..): &Section| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name);
    let has_passed = match SECTIONS.into_iter().filter(is_wanted).exactly_one() {
        Ok((_, heading, run)) => {
            println!("\n## {heading}\n");
            run();
            !race::has_peer_failed()
        }
        // A process for each section keeps its memory, and its failure, from the next.
        Err(sections) => {
            let program = std::env::current_exe().unwrap();
            let fails = |(name, ..): &Section| !Command::new(&program).arg(name).status().unwrap().success();
            sections.filter(fails).count() == 0
        }
    };
    if has_passed { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
