//! The `permlog` command.

mod allocator;
mod args;
mod batch;
mod cache;
mod console;
mod cube;
mod files;
mod interrupt;
mod language;
mod progress;
mod prompt;
mod puzzles;
mod table_file;

use std::io::IsTerminal;
use std::process::ExitCode;

use args::{Arguments, Command};
use clap::Parser;
use console::{Console, Status};
use permlog::{Result, Session};

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let console = Console::new();
    let status = run(arguments, &console).unwrap_or_else(|error| console.report(&error));
    console.finish(status)
}

fn run(Arguments { command, options }: Arguments, console: &std::rc::Rc<Console>) -> Result<Status> {
    if let Some(threads) = options.threads {
        let built = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global();
        built.map_err(|error| permlog::Error::input(format!("cannot start {threads} threads: {error}")))?;
    }
    let is_prompt = command.is_none() && std::io::stdin().is_terminal();
    if !is_prompt {
        interrupt::ends_the_command();
    }
    progress::start();
    // Freeing a large program piece by piece would only delay the exit.
    let session = Box::leak(Box::new(Session::with_host(console.clone())));
    options.order.into_iter().for_each(|order| session.set_product_order(order.into()));
    options.metric.into_iter().for_each(|metric| session.set_metric(metric));
    session.set_format(options.format);
    session.set_explaining(options.explain);
    session.set_control(options.control());
    for path in &options.load {
        session.load(&path.to_string_lossy(), &files::read(path)?)?;
    }
    let mut talk = language::Conversation { session, console, options: &options };
    match command {
        None if is_prompt => prompt::run(&mut talk),
        None => talk.piped(),
        Some(Command::Eval { query, expect: None }) => talk.eval(&query.join(" ")),
        Some(Command::Eval { query, expect: Some(answer) }) => talk.mark(&query.join(" "), &answer),
        Some(Command::Run { files }) => talk.scripts(&files),
        Some(Command::Reference { name }) => {
            console
                .line(name.map_or_else(|| Ok(Session::reference()), |name| Session::help(&name))?.trim_end());
            Ok(Status::Answered)
        }
        Some(Command::Cache(command)) => cache::run(command, console, &options),
        Some(Command::Cube(command)) => cube::run(command, &mut talk),
        Some(Command::Puzzle(command)) => puzzles::run(command, &mut talk),
    }
}
