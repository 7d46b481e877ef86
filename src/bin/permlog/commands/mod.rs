//! The subcommands.

mod batch;
mod cache;
mod cube;
mod cube_methods;
mod draw;
mod manual;
mod puzzle_args;
mod puzzles;
mod reply;
mod scripts;
mod solve;
mod surveys;

use permlog::Result;

use crate::args::Command;
use crate::interpreter::Interpreter;
use crate::output::Status;

pub fn run(command: Command, interpreter: &mut Interpreter) -> Result<Status> {
    let console = interpreter.console;
    match command {
        Command::Eval { query, expect: None } => interpreter.eval(&query.join(" ")),
        Command::Eval { query, expect: Some(answer) } => {
            scripts::mark(&query.join(" "), &answer, interpreter)
        }
        Command::Run { files } => scripts::run(&files, interpreter),
        Command::Puzzle(command) => puzzles::run(command, interpreter),
        Command::Cube(command) => cube::run(command, interpreter),
        Command::Draw(request) => draw::run(request, interpreter),
        Command::Cache(command) => cache::run(command, console),
        Command::Reference { name } => manual::reference(name.as_deref(), console),
        Command::Completions { shell } => Ok(manual::completions(shell, console)),
        Command::Man => Ok(manual::man_page(console)),
    }
}
