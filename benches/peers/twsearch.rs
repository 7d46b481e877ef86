//! Calling twsearch, and reading what it prints.

use std::path::PathBuf;

use super::process::{Job, Verdict};

/// One of twsearch's puzzle definitions, which the folder `TWSEARCH_PUZZLES` holds.
pub fn definition(file: &str) -> Option<String> {
    let path = PathBuf::from(std::env::var_os("TWSEARCH_PUZZLES")?).join(file);
    path.exists().then(|| path.display().to_string())
}

/// twsearch on one of its own definitions.
pub fn twsearch(flags: &[&str], file: &str) -> Option<Job> {
    Some(twsearch_on(flags, &definition(file)?))
}

/// twsearch on one thread, with no tables kept between runs.
pub fn twsearch_on(flags: &[&str], path: &str) -> Job {
    let program = std::env::var("TWSEARCH").unwrap_or_else(|_| "twsearch".to_owned());
    Job::new(&program, &[&["--nowrite", "-t", "1"], flags, &[path]].concat())
}

/// Only a solution's line starts with a space.
pub fn solutions(output: &str) -> Vec<&str> {
    output.lines().filter(|line| line.starts_with(' ')).map(str::trim).collect()
}

/// The number of states at each depth, from lines like `Dist 2 cnt 54 tot 64 in 0.01`.
pub fn distances(output: &str) -> Vec<&str> {
    let counts = output.lines().filter_map(|line| line.strip_prefix("Dist ")?.split(' ').nth(2));
    counts.filter(|&count| count != "0").collect()
}

/// twsearch multiplies an order out in floating point, so only its first 15 digits are compared.
pub fn check_order(output: &str, order: &str) -> Verdict {
    let (_, last) = output.rsplit_once("extends size to ").ok_or("it printed no order")?;
    let found = last.lines().next().unwrap_or_default();
    let ratio = found.parse::<f64>().unwrap_or(0.0) / order.parse::<f64>().unwrap();
    if (ratio - 1.0).abs() < 1e-15 { Ok(()) } else { Err(format!("the order {found:.60} is wrong")) }
}
