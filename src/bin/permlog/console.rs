//! Standard output for answers, standard error for everything else, and the exit status.

use std::cell::Cell;
use std::io::{ErrorKind as IoErrorKind, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;
use std::rc::Rc;

use permlog::{Error, ErrorKind, Host, Note, Result};

/// How a command ended. Of several, the greatest is reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Answered,
    No,
    Stopped,
    BadInput,
    /// The program asked for this exit status.
    Halted(u8),
}

impl Status {
    pub fn of(error: &Error) -> Status {
        match error.kind() {
            ErrorKind::Input => Status::BadInput,
            ErrorKind::Halted(status) => Status::Halted(status),
            _ => Status::Stopped,
        }
    }
}

pub struct Console {
    pub is_coloured: bool,
    /// Whether a program's own output has left a line unfinished.
    is_mid_line: Cell<bool>,
}

impl Console {
    pub fn new() -> Rc<Console> {
        let is_coloured = std::io::stderr().is_terminal()
            && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        Rc::new(Console { is_coloured, is_mid_line: Cell::new(false) })
    }

    /// Nothing more can be said once standard output is gone, so that ends the process.
    fn write(&self, write: impl FnOnce(&mut dyn Write) -> std::io::Result<()>) {
        match write(&mut std::io::stdout().lock()) {
            Ok(()) => {}
            Err(error) if error.kind() == IoErrorKind::BrokenPipe => std::process::exit(0),
            Err(error) => {
                self.aside(&format!("error: cannot write the answers: {error}"));
                std::process::exit(3);
            }
        }
    }

    pub fn end_line(&self) {
        if self.is_mid_line.take() {
            self.write(|out| out.write_all(b"\n"));
        }
    }

    /// Prints one answer on a line of its own.
    pub fn line(&self, text: &str) {
        self.end_line();
        self.write(|out| out.write_all(format!("{text}\n").as_bytes()));
    }

    pub fn flush(&self) {
        self.write(|out| out.flush());
    }

    /// Says something that is not an answer.
    pub fn aside(&self, text: &str) {
        let _ = writeln!(std::io::stderr(), "{text}");
    }

    pub fn report(&self, error: &Error) -> Status {
        if !matches!(error.kind(), ErrorKind::Halted(_)) {
            self.end_line();
            self.aside(&error.report(self.is_coloured));
        }
        Status::of(error)
    }

    pub fn finish(&self, status: Status) -> ExitCode {
        self.flush();
        ExitCode::from(match status {
            Status::Answered => 0,
            Status::No => 1,
            Status::BadInput => 2,
            Status::Stopped => 3,
            Status::Halted(status) => status,
        })
    }
}

impl Host for Console {
    fn print(&self, text: &str) -> Result<()> {
        self.write(|out| out.write_all(text.as_bytes()));
        if !text.is_empty() {
            self.is_mid_line.set(!text.ends_with('\n'));
        }
        Ok(())
    }

    fn note(&self, note: &Note) {
        self.aside(&note.report(self.is_coloured));
    }

    fn read_file(&self, path: &Path) -> Result<String> {
        crate::files::read(path)
    }
}
