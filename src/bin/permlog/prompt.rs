//! The interactive prompt.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use crossterm::event::{Event, KeyCode, KeyModifiers};
use etcetera::BaseStrategy;
use permlog::{Error, Host, Result, Session, Statement};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::args::{BASE_CONTROL, Order};
use crate::console::Status;
use crate::language::{Conversation, shown};

const HELP: &str = "\
Type an expression, a query, `name := Expression` or a rule. For example:
  (1 2 3)(3 4)
  X in S4, X^2 = (1 2)(3 4)
  solve(cube2, \"R U' R'\", Moves)
After an answer, `;` asks for the next, `a` for all, and Enter stops. Ctrl-C cancels a query.
  :help NAME     describe a built-in
  :load FILE     load a script
  :order ORDER   multiply left-to-right or right-to-left
  :quit          leave, as Ctrl-D does";

/// Carries out a line that starts with a colon, or gives nothing for any other line.
pub fn command(talk: &mut Conversation, line: &str) -> Option<Result<()>> {
    let line = line
        .trim()
        .strip_prefix(':')
        .filter(|rest| rest.starts_with(char::is_alphabetic) && !talk.session.is_waiting())?;
    let (name, argument) =
        line.split_once(' ').map_or((line, ""), |(name, argument)| (name, argument.trim()));
    Some(match (name.trim_end_matches('.'), argument) {
        ("help" | "h", "") => talk.console.print(&format!("{HELP}\n")),
        ("help" | "h", name) => Session::help(name).map(|help| talk.console.line(&help)),
        ("load" | "l", path) => {
            let path = path.trim_matches(['"', '\'']);
            talk.session.set_control(talk.options.control());
            crate::files::read(Path::new(path)).and_then(|text| talk.session.load(path, &text))
        }
        ("order", order) => Order::from_str(order.trim_end_matches('.'), true)
            .map(|order| talk.session.set_product_order(order.into()))
            .map_err(|_| Error::input("write `:order left-to-right` or `:order right-to-left`")),
        ("quit" | "q", _) => {
            talk.session.query("halt").and_then(|mut halting| halting.next().transpose()).map(drop)
        }
        _ => Err(Error::input(format!("`:{name}` is not a command")).with_help("`:help` lists them")),
    })
}

fn history_path() -> Option<PathBuf> {
    let folders = etcetera::choose_base_strategy().ok()?;
    let folder = folders.state_dir().unwrap_or_else(|| folders.data_dir()).join("permlog");
    std::fs::create_dir_all(&folder).ok().map(|()| folder.join("history"))
}

pub fn run(talk: &mut Conversation) -> Result<Status> {
    let broken = |error: &dyn std::fmt::Display| Error::input(format!("cannot use the terminal: {error}"));
    ctrlc::set_handler(|| BASE_CONTROL.interrupt()).map_err(|error| broken(&error))?;
    let config = rustyline::Config::builder()
        .auto_add_history(true)
        .max_history_size(10_000)
        .map_err(|error| broken(&error))?;
    let mut editor = DefaultEditor::with_config(config.build()).map_err(|error| broken(&error))?;
    // The prompt works without a history file, so failures to read or write it pass in silence.
    let history = history_path();
    history.iter().for_each(|path| _ = editor.load_history(path));
    talk.console.aside(&format!("permlog {}. Type :help for help.", env!("CARGO_PKG_VERSION")));
    loop {
        talk.console.end_line();
        talk.console.flush();
        let typed = editor.readline(if talk.session.is_waiting() { "|  " } else { "?- " });
        history.iter().for_each(|path| _ = editor.append_history(path));
        BASE_CONTROL.resume();
        let done = match typed {
            Ok(text) => text.lines().try_for_each(|line| {
                command(talk, line).unwrap_or_else(|| {
                    talk.session.read_line(line).into_iter().try_for_each(|statement| ask(talk, statement))
                })
            }),
            Err(ReadlineError::Interrupted) => {
                talk.session.end_input();
                Ok(())
            }
            Err(ReadlineError::Eof) if talk.session.is_waiting() => {
                talk.session.end_input().into_iter().try_for_each(|statement| ask(talk, statement))
            }
            Err(ReadlineError::Eof) => return Ok(Status::Answered),
            Err(error) => return Err(broken(&error)),
        };
        if let Err(halted @ Status::Halted(_)) = done.map_err(|error| talk.console.report(&error)) {
            return Ok(halted);
        }
    }
}

/// Shows the first answer, and the others on demand.
fn ask(talk: &mut Conversation, statement: Statement) -> Result<()> {
    let (console, options) = (talk.console, talk.options);
    talk.session.set_control(options.control());
    let mut answers = talk.session.execute(statement)?;
    let mut wants_all = false;
    for count in 1.. {
        if !answers.is_query() {
            break;
        }
        let answer = answers.next().transpose()?;
        console.end_line();
        if answer.is_none() && wants_all {
            break;
        }
        console.print(&shown(answer.as_ref(), &mut answers, options)?)?;
        if !answers.may_have_more() || count >= options.most_answers() {
            break;
        }
        if !wants_all {
            console.print(" ")?;
            console.flush();
            let Some(all) = wish() else { return console.print(".\n") };
            wants_all = all;
            console.print(";")?;
            answers.set_control(options.control());
        }
        console.end_line();
    }
    console.end_line();
    Ok(())
}

/// Waits for a key: false for the next answer, true for all, and nothing to stop.
fn wish() -> Option<bool> {
    crossterm::terminal::enable_raw_mode().ok()?;
    let mut presses = std::iter::from_fn(|| crossterm::event::read().ok()).filter_map(|event| match event {
        Event::Key(key) if key.is_press() => Some(key),
        _ => None,
    });
    let key = presses.next();
    let _ = crossterm::terminal::disable_raw_mode();
    match key.filter(|key| !key.modifiers.contains(KeyModifiers::CONTROL))?.code {
        KeyCode::Char(';' | ' ' | 'n') | KeyCode::Tab => Some(false),
        KeyCode::Char('a') => Some(true),
        _ => None,
    }
}
