//! permlog beside whichever peers are installed: `cargo bench --bench peers [-- SECTION...]`.

mod boards;
mod groups;
#[allow(unused, reason = "its own tests are compiled here, but not run")]
#[path = "../../src/perm/kernel.rs"]
mod kernel;
mod kernels;
mod logic;
mod measure;
mod puzzles;

fn main() {
    let sections: [(&str, fn()); 8] = [
        ("kernels", kernels::run),
        ("logic", logic::run),
        ("puzzles", puzzles::run),
        ("deep", puzzles::run_deep),
        ("short", puzzles::run_short),
        ("boards", boards::run),
        ("groups", groups::run),
        ("unknowns", groups::run_unknowns),
    ];
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    for (name, run) in sections {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("\n## {name}\n");
            run();
        }
    }
}
