//! `solve --batch`: many states, answered in order.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Mutex, PoisonError, mpsc};

use permlog::{Obstacle, Result};

use crate::args::Options;
use crate::console::{Console, Status};
use crate::puzzles::unsolvable_json;
use crate::{files, interrupt};

/// What there is to say about one state.
pub struct Reply {
    pub lines: Result<String, Obstacle>,
    pub notes: Vec<String>,
}

/// A line of `#` and `.` alone is a board, not a comment.
fn is_blank(line: &str) -> bool {
    let line = line.trim_start();
    line.is_empty()
        || line.starts_with("//")
        || line.starts_with('%')
        || (line.starts_with('#') && line.contains(char::is_alphabetic))
}

/// Each line with its number. A block of a `.tws` scramble file counts as one.
fn numbered_lines(path: &Path) -> Result<impl Iterator<Item = (Result<String>, usize)> + Send> {
    let mut lines =
        files::lines(path)?.zip(1usize..).filter(|(line, _)| !line.as_deref().is_ok_and(is_blank));
    Ok(std::iter::from_fn(move || {
        let (mut text, number) = lines.next().filter(|_| !interrupt::is_pressed())?;
        while let Ok(block) = &text
            && block.trim_start().starts_with("Scramble")
            && !block.trim_end().ends_with("\nEnd")
            && let Some((line, _)) = lines.next()
        {
            text = line.map(|line| format!("{block}\n{}", line.trim()));
        }
        Some((text, number))
    }))
}

/// Lines were left unread, even if every one that was read got an answer.
fn unless_interrupted(status: Status) -> Status {
    if interrupt::is_pressed() { Status::Halted(interrupt::STATUS) } else { status }
}

pub fn in_turn(
    path: &Path,
    console: &Console,
    options: &Options,
    mut solve: impl FnMut(&str) -> Result<Reply>,
) -> Result<Status> {
    let statuses = numbered_lines(path)?
        .map(|(line, number)| print(console, options, number, line.and_then(|line| solve(&line))));
    Ok(unless_interrupted(statuses.max().unwrap_or(Status::Answered)))
}

pub fn at_once(
    path: &Path,
    console: &Console,
    options: &Options,
    solve: impl Fn(&str) -> Result<Reply> + Sync,
) -> Result<Status> {
    let workers = options
        .threads
        .map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from);
    if workers == 1 {
        return in_turn(path, console, options, solve);
    }
    // These are not rayon's threads: one of them may hold a table's lock while rayon's build that table.
    let queue = Mutex::new(numbered_lines(path)?.enumerate());
    let (sender, results) = mpsc::sync_channel(1024);
    std::thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, workers) {
            let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
            let solve = |line: Result<String>| solve(&line?);
            scope.spawn(move || {
                std::iter::from_fn(next)
                    .try_for_each(|(turn, (line, number))| sender.send((turn, (number, solve(line)))).ok())
            });
        }
        let (mut early, mut printed, mut worst) = (BTreeMap::new(), 0, Status::Answered);
        for (turn, result) in results {
            early.insert(turn, result);
            while let Some((number, reply)) = early.remove(&printed) {
                worst = worst.max(print(console, options, number, reply));
                printed += 1;
            }
        }
        Ok(unless_interrupted(worst))
    })
}

fn print(console: &Console, options: &Options, number: usize, reply: Result<Reply>) -> Status {
    reply
        .iter()
        .flat_map(|reply| &reply.notes)
        .for_each(|note| console.aside(&format!("line {number}: {note}")));
    let (line, status) = match reply.map(|reply| reply.lines) {
        Ok(Ok(lines)) => (lines, Status::Answered),
        Ok(Err(obstacle)) if options.json => (unsolvable_json(&obstacle).to_string(), Status::No),
        Ok(Err(obstacle)) => (format!("error: line {number}: unsolvable: {obstacle}"), Status::No),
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
