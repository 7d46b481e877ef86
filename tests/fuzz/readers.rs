//! Each reader of outside text, as a function that no input may make panic, hang or run out of memory.
//! The fuzzer and the seeded tests share them.

#[path = "../../src/bin/permlog/cache/table_file.rs"]
mod table_file;

use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use permlog::{Control, Format, Host, Puzzle, ReadAs, Session};

pub struct Reader {
    pub name: &'static str,
    pub read: fn(&[u8]),
    pub seeds: fn() -> Vec<Vec<u8>>,
}

pub static ALL: [Reader; 5] = [
    Reader { name: "language", read: language, seeds: || lines(include_str!("seeds/language.txt")) },
    Reader { name: "moves", read: moves, seeds: || lines(include_str!("seeds/moves.txt")) },
    Reader { name: "states", read: states, seeds: || lines(include_str!("seeds/states.txt")) },
    Reader { name: "imports", read: imports, seeds: || lines(include_str!("seeds/imports.txt")) },
    Reader { name: "cache", read: cache, seeds: || vec![table(&[]), table(&[1, 2, 3])] },
];

/// A seed is a line, with `⏎` for its own line ends.
fn lines(text: &str) -> Vec<Vec<u8>> {
    text.lines().map(|line| line.replace('⏎', "\n").into_bytes()).collect()
}

fn limits() -> Control {
    Control::new().with_timeout(Duration::from_millis(30)).with_memory(16)
}

fn language(bytes: &[u8]) {
    let (text, mut session) = (String::from_utf8_lossy(bytes), Session::new());
    session.set_explaining(bytes.len().is_multiple_of(3));
    session.set_format([Format::Cycles, Format::Latex, Format::Gap, Format::TwoLine][bytes.len() % 4]);
    let mut statements: Vec<_> = text.lines().flat_map(|line| session.read_line(line)).collect();
    statements.extend(session.end_input());
    statements.extend(session.read_script("script", &text));
    session.set_control(limits());
    for statement in statements {
        let shown = session
            .execute(statement)
            .and_then(|mut answers| Ok((answers.next().transpose()?, answers.steps()?)));
        match shown {
            Ok((answer, _)) => drop(answer.map(|answer| (answer.to_string(), answer.to_json()))),
            Err(error) => assert!(!error.report(false).contains('\x1b')),
        }
    }
    if let Ok(perm) = text.parse::<permlog::Perm>() {
        assert_eq!(perm.to_string().parse::<permlog::Perm>().unwrap(), perm);
    }
}

/// A state that is read prints as text that reads back the same.
fn read_back(puzzle: &Puzzle, text: &str, read_as: ReadAs) {
    match puzzle.state(text, read_as) {
        Ok(state) => {
            drop((state.picture(), state.obstacle(&limits())));
            // A state with an impossible piece has no colour scheme to keep.
            if state.obstacle(&limits()).is_ok_and(|obstacle| obstacle.is_none()) {
                let again = puzzle.state(&state.to_string(), ReadAs::State).unwrap();
                assert_eq!(again.to_string(), state.to_string());
            }
        }
        Err(error) => drop(error.report(false)),
    }
}

thread_local! {
    static PUZZLES: [Puzzle; 7] = ["cube2", "cube3", "corner-twisty", "lights3x2", "lights2x2x3", "sliding2x3", "cube4"].map(|name| Session::new().puzzle(name).unwrap());
}

fn moves(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    PUZZLES.with(|puzzles| {
        drop(puzzles[bytes.len() % puzzles.len()].start().after(&text).map_err(|error| error.report(false)))
    });
}

fn states(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    PUZZLES.with(|puzzles| {
        puzzles
            .iter()
            .for_each(|puzzle| read_back(puzzle, &text, [ReadAs::State, ReadAs::Either][bytes.len() % 2]))
    });
}

struct OneFile(String);

impl Host for OneFile {
    fn read_file(&self, _: &Path) -> permlog::Result<String> {
        Ok(self.0.clone())
    }
}

/// A definition, and after any `===` a scramble for it.
fn imports(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let (definition, scramble) = text.split_once("===").unwrap_or((&text, ""));
    let mut session = Session::with_host(Rc::new(OneFile(definition.to_owned())));
    session.set_control(limits());
    match session.puzzle(if definition.starts_with('{') { "puzzle.json" } else { "puzzle.tws" }) {
        Ok(puzzle) => drop(puzzle.state(scramble, ReadAs::Either).map(|state| state.to_string())),
        Err(error) => drop(error.report(false)),
    }
}

fn table(words: &[u64]) -> Vec<u8> {
    let mut file = Vec::new();
    table_file::write(&mut file, 7, "a label", words).unwrap();
    file
}

fn cache(bytes: &[u8]) {
    let header = table_file::Header::read(&mut &*bytes);
    assert!(header.is_none_or(|header| header.file_bytes() != Some(0) && !header.label.contains('\x1b')));
    for length in 0..5 {
        if let Some(words) = table_file::read(&mut &*bytes, 7, length) {
            assert!(words.is_empty() || words == [1, 2, 3]);
        }
    }
}
