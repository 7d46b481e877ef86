//! Cargo runs this before the build. It embeds every file in `puzzles/`, and gives each the predicate that its
//! first comment describes, so that adding a puzzle touches no Rust. Those in `puzzles/sized/` take a size, and have
//! their predicates in the library.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let folder =
        PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join("src/library/puzzles");
    println!("cargo::rerun-if-changed=src/library/puzzles");
    let entries = fs::read_dir(&folder)?.chain(fs::read_dir(folder.join("sized"))?);
    let mut files = entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "plg"));
    files.sort();
    let (mut list, mut predicates) = (String::new(), String::new());
    for file in files {
        let (name, text) =
            (file.file_stem().unwrap_or_default().to_string_lossy(), fs::read_to_string(&file)?);
        list += &format!("({name:?}, {text:?}),\n");
        if file.parent() != Some(&folder) {
            continue;
        }
        let record: Vec<&str> = text
            .lines()
            .take_while(|line| ["%! ", "%: ", "%  "].iter().any(|mark| line.starts_with(mark)))
            .collect();
        assert!(
            text.starts_with(&format!("%! {name}(-Puzzle:puzzle): ")),
            "{} must start with `%! {name}(-Puzzle:puzzle): `, a summary and an example",
            file.display()
        );
        predicates +=
            &format!("\n{}\n{name}(Puzzle) :- '$embedded_puzzle'({name}, Puzzle).\n", record.join("\n"));
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(out.join("puzzles.rs"), format!("&[\n{list}]"))?;
    fs::write(out.join("puzzles.plg"), predicates)
}
