//! `solve --batch`: many states at once, answered in order.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Mutex, PoisonError, mpsc};

use permlog::{Host, Note, Outcome, Result};

use crate::args::Options;
use crate::console::{Console, Status};
use crate::files;
use crate::puzzles::outcome_line;

type Solved = Result<(Outcome, Vec<Note>)>;

fn is_blank(line: &str) -> bool {
    let line = line.trim_start();
    line.is_empty()
        || line.starts_with("//")
        || line.starts_with('%')
        || (line.starts_with('#') && line.contains(char::is_alphabetic))
}

pub fn run(
    path: &Path,
    console: &Console,
    options: &Options,
    solve: impl Fn(&str) -> Solved + Sync,
) -> Result<Status> {
    let lines = files::lines(path)?.zip(1usize..).filter(|(line, _)| !line.as_deref().is_ok_and(is_blank));
    let solve = |line: Result<String>| solve(&line?);
    let workers = options
        .threads
        .map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from);
    if workers == 1 {
        return Ok(lines
            .map(|(line, number)| print(console, options, number, solve(line)))
            .max()
            .unwrap_or(Status::Answered));
    }
    // These are not rayon's threads: one of them may hold a table's lock while rayon's build that table.
    let queue = Mutex::new(lines.enumerate());
    let (sender, results) = mpsc::sync_channel(1024);
    std::thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, workers) {
            let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
            let solve = &solve;
            scope.spawn(move || {
                std::iter::from_fn(next)
                    .try_for_each(|(turn, (line, number))| sender.send((turn, (number, solve(line)))).ok())
            });
        }
        let (mut early, mut printed, mut worst) = (BTreeMap::new(), 0, Status::Answered);
        for (turn, result) in results {
            early.insert(turn, result);
            while let Some((number, solved)) = early.remove(&printed) {
                worst = worst.max(print(console, options, number, solved));
                printed += 1;
            }
        }
        Ok(worst)
    })
}

fn print(console: &Console, options: &Options, number: usize, solved: Solved) -> Status {
    let (line, status) = match solved {
        Ok((outcome, notes)) => {
            notes.iter().for_each(|note| console.note(note));
            if matches!(&outcome, Outcome::Solved(solution) if !solution.is_optimal() && !options.json) {
                console.aside(&format!("note: line {number} is not proved to be the shortest"));
            }
            match (outcome_line(&outcome, options.json), outcome) {
                (line, Outcome::Solved(_)) => (line, Status::Answered),
                (line, _) if options.json => (line, Status::No),
                (line, _) => (format!("error: line {number}: {line}"), Status::No),
            }
        }
        Err(error) if options.json => (
            serde_json::json!({ "error": error.to_string(), "line": number }).to_string(),
            Status::of(&error),
        ),
        Err(error) => (
            format!("error: line {number}: {}", error.to_string().replace(char::is_control, "\u{fffd}")),
            Status::of(&error),
        ),
    };
    console.line(&line);
    status
}
