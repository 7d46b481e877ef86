//! Runs the files in `tests/cases`. Blank lines separate cases, and `#` starts a comment.
//!
//! ```text
//! $ command   run by bash
//! ? N         its exit status (default 0)
//! ~ text      standard output contains this, in any letter case
//! ! text      standard error contains this, in any letter case
//! other       standard output, line by line; with no such line and no ~ it must be empty
//! ```

use crate::{project_file, shell};

fn fault(case: &[&str]) -> Option<String> {
    let marked = |mark: &'static str| case.iter().filter_map(move |line| line.strip_prefix(mark));
    let is_marked = |line: &&str| ["$ ", "? ", "~ ", "! "].iter().any(|mark| line.starts_with(mark));
    let exact: Vec<&str> = case.iter().copied().filter(|line| !is_marked(line)).collect();
    let ran = shell::run(marked("$ ").next().expect("a case has a command"));
    let holds = |text: &str, piece: &str| text.to_lowercase().contains(&piece.to_lowercase());
    let is_exact = ran.out.trim_end().lines().map(str::trim_end).eq(exact.iter().copied());
    let passes = ran.status == marked("? ").next().map_or(0, |status| status.parse().unwrap())
        && !ran.err.contains("panicked")
        && (is_exact || (exact.is_empty() && marked("~ ").next().is_some()))
        && marked("~ ").all(|piece| holds(&ran.out, piece))
        && marked("! ").all(|piece| holds(&ran.err, piece));
    (!passes).then(|| {
        format!("{}\n-- exit {}\n{:.2000}-- stderr\n{:.2000}", case.join("\n"), ran.status, ran.out, ran.err)
    })
}

fn check(name: &str) {
    let text = project_file(&format!("tests/cases/{name}.txt"));
    let cases = text.split("\n\n").map(|case| {
        case.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect::<Vec<_>>()
    });
    let faults: Vec<String> = cases.filter(|case| !case.is_empty()).filter_map(|case| fault(&case)).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

macro_rules! case_files {
    ($($name:ident),*) => {
        $(#[test]
        fn $name() {
            check(stringify!($name));
        })*
    };
}

case_files!(
    core, coursework, groups, examples, language, commands, imports, search, unknowns, input, product
);
