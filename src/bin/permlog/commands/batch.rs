//! `solve --batch`: many states, answered in order.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Mutex, PoisonError, mpsc};

use itertools::Itertools;
use permlog::{ErrorKind, Result, State};

use super::reply::{Reply, unsolvable_json};
use crate::args::Options;
use crate::output::{Console, Status};
use crate::{files, interrupt};

struct Line {
    text: String,
    may_be_title: bool,
}

/// Gives `None` for a title: a line that looks like one, and is neither a scramble nor a state.
fn answer(line: Result<Line>, solve: impl FnOnce(&str) -> Result<Reply>) -> Option<Result<Reply>> {
    match line.map(|line| (solve(&line.text), line.may_be_title)) {
        Ok((Err(error), true)) if error.kind() == ErrorKind::Input => None,
        Ok((reply, _)) => Some(reply),
        Err(error) => Some(Err(error)),
    }
}

/// A line of `#` and `.` alone is a board, not a comment.
fn is_blank(line: &str) -> bool {
    let line = line.trim_start();
    line.is_empty()
        || line.starts_with("//")
        || line.starts_with('%')
        || (line.starts_with('#') && line.contains(|c: char| c.is_alphanumeric()))
}

/// A heading ends in a colon. The first line may also be a title: words that are too varied to be a state.
fn is_title(line: &str, is_first: bool) -> bool {
    const HEADERS: [&str; 6] = ["scramble", "scrambles", "state", "states", "moves", "board"];
    let line = line.trim().trim_matches('"');
    if line.ends_with(':') || !is_first {
        return line.ends_with(':');
    }
    let has_word =
        line.split(|c: char| !c.is_lowercase()).any(|word| word.len() >= 4 && word.contains(['a', 'e', 'i']));
    let is_varied = line.to_lowercase().chars().filter(|c| c.is_alphabetic()).unique().count() > 7;
    !line.contains(['(', '[']) && ((has_word && is_varied) || HEADERS.contains(&&*line.to_lowercase()))
}

/// The line without the number that a timer puts before it, or the quotes of a spreadsheet's cell.
fn entry(line: &str) -> &str {
    let line = line.trim();
    let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_numbered = after_number.len() < line.len() && after_number.contains(char::is_alphabetic);
    let line = after_number
        .strip_prefix(". ")
        .or(after_number.strip_prefix(") "))
        .filter(|_| is_numbered)
        .unwrap_or(line);
    line.strip_prefix('"').and_then(|line| line.strip_suffix('"')).unwrap_or(line)
}

/// Whether a line opens a block of a scramble file, which runs until a line `End`. A block's name may have spaces,
/// so only the `next` line, the name of a set, tells `Scramble all short algs` from a title.
fn opens_block(line: &str, next: impl FnOnce() -> Option<String>) -> bool {
    match line.split_whitespace().collect_vec()[..] {
        ["MoveLimits"] => true,
        ["Scramble"] | ["Scramble", _, _, ..] => {
            next().is_some_and(|next| {
                next.trim().len() > 2 && next.trim().chars().all(|c| c.is_alphanumeric() || c == '_')
            }) && !line.ends_with(':')
        }
        _ => State::is_scramble_block(line),
    }
}

/// Each line with its number. A block of a scramble file counts as one, and has the file's settings put before it.
fn numbered_lines(path: &Path) -> Result<impl Iterator<Item = (Result<Line>, usize)> + Send> {
    let (mut is_first, mut settings) = (true, Vec::<String>::new());
    let mut lines =
        files::lines(path)?.zip(1usize..).filter(|(line, _)| !line.as_deref().is_ok_and(is_blank)).peekable();
    Ok(std::iter::from_fn(move || {
        loop {
            let (mut text, number) = lines.next().filter(|_| !interrupt::is_pressed())?;
            let is_block = text.as_ref().is_ok_and(|line| opens_block(line, || lines.peek()?.0.clone().ok()));
            while let Ok(block) = &text
                && is_block
                && !block.ends_with("\nEnd")
                && let Some((line, _)) = lines.next()
            {
                text = line.map(|line| format!("{block}\n{}", line.trim()));
            }
            let may_be_title = !is_block && text.as_ref().is_ok_and(|text| is_title(text, is_first));
            match text {
                Ok(setting)
                    if State::is_scramble_setting(&setting)
                        && (is_block || setting.split_whitespace().count() <= 2) =>
                {
                    settings.retain(|earlier| {
                        earlier.split_whitespace().next() != setting.split_whitespace().next()
                    });
                    settings.push(setting);
                }
                text => {
                    is_first = false;
                    let with_settings =
                        |text: String| settings.iter().map(String::as_str).chain([entry(&text)]).join("\n");
                    return Some((text.map(|text| Line { text: with_settings(text), may_be_title }), number));
                }
            }
        }
    }))
}

/// The status of the whole batch, from the worst of its lines.
fn final_status(worst: Option<Status>, console: &Console) -> Status {
    match worst {
        // Lines were left unread, even if every one that was read got an answer.
        _ if interrupt::is_pressed() => Status::Halted(interrupt::STATUS),
        Some(status) => status,
        None => {
            console.aside("note: the batch holds no scramble or state");
            Status::Answered
        }
    }
}

pub fn run_serially(
    path: &Path,
    console: &Console,
    options: &Options,
    mut solve: impl FnMut(&str) -> Result<Reply>,
) -> Result<Status> {
    let statuses =
        numbered_lines(path)?.map(|(line, number)| print(console, options, number, answer(line, &mut solve)));
    Ok(final_status(statuses.max(), console))
}

pub fn run_in_parallel(
    path: &Path,
    console: &Console,
    options: &Options,
    solve: impl Fn(&str) -> Result<Reply> + Sync,
) -> Result<Status> {
    let workers = options
        .threads
        .map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from);
    if workers == 1 {
        return run_serially(path, console, options, solve);
    }
    // The workers are plain threads. A worker holds a table's lock while rayon builds that table, so a worker
    // that ran on rayon's pool could deadlock.
    let queue = Mutex::new(numbered_lines(path)?.enumerate());
    let (sender, results) = mpsc::sync_channel(1024);
    std::thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, workers) {
            let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
            let solve = |line| answer(line, &solve);
            scope.spawn(move || {
                std::iter::from_fn(next)
                    .try_for_each(|(index, (line, number))| sender.send((index, (number, solve(line)))).ok())
            });
        }
        let (mut finished, mut printed, mut worst) = (BTreeMap::new(), 0, None);
        for (index, result) in results {
            finished.insert(index, result);
            while let Some((number, reply)) = finished.remove(&printed) {
                worst = worst.max(Some(print(console, options, number, reply)));
                printed += 1;
            }
        }
        Ok(final_status(worst, console))
    })
}

fn print(console: &Console, options: &Options, number: usize, reply: Option<Result<Reply>>) -> Status {
    let Some(reply) = reply else {
        console.aside(&format!("line {number}: note: this was taken for a title, and skipped"));
        return Status::Answered;
    };
    reply
        .iter()
        .flat_map(|reply| &reply.notes)
        .for_each(|note| console.aside(&format!("line {number}: {note}")));
    let (is_list, stop) = reply.as_ref().map_or((false, None), |reply| (reply.is_list, reply.stop.clone()));
    let (line, status) = match reply.map(|reply| reply.lines) {
        // The solutions of several states follow one another, so each says which it belongs to.
        Ok(Ok(lines)) if is_list && options.json => {
            let numbered =
                |object: &str| format!("{},\"line\":{number}}}", object.strip_suffix('}').unwrap_or(object));
            (lines.lines().map(numbered).join("\n"), Status::Answered)
        }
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
    stop.map_or(status, |error| print(console, options, number, Some(Err(error))))
}
