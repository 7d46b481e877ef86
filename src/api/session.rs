//! A running program.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use itertools::Itertools;

use super::{Answers, Value};
use crate::builtins::puzzles::definition;
use crate::control::Control;
use crate::error::{Error, Result};
use crate::library::REGISTRY;
use crate::logic::events::{Event, Events};
use crate::logic::records::Type;
use crate::logic::{Engine, Host, LineReader, Statement, Term};
use crate::notation::{Format, ListReading};
use crate::perm::{Perm, ProductOrder};
use crate::puzzle::Puzzle;
use crate::render::reference;
use crate::search::Metric;
use crate::symbol::Symbol;
use crate::text::did_you_mean;

/// The clauses and names defined so far. An error or an interrupt leaves them all in place.
///
/// ```
/// use permlog::Session;
///
/// let mut session = Session::new();
/// session.load("roots.plg", "root(X, P) :- X in S4, X^2 = P.")?;
/// let roots: Vec<String> =
///     session.query("root(X, (1 2)(3 4))")?.map(|answer| Ok(answer?.to_string())).collect::<permlog::Result<_>>()?;
/// assert_eq!(roots, ["X = (1 3 2 4)", "X = (1 4 2 3)"]);
/// # Ok::<(), permlog::Error>(())
/// ```
pub struct Session {
    pub(crate) engine: Engine,
    reader: LineReader,
}

struct Silent;

impl Host for Silent {}

impl Default for Session {
    fn default() -> Session {
        Session::with_host(Rc::new(Silent))
    }
}

impl Session {
    /// A session that prints nothing and reads no files.
    pub fn new() -> Session {
        Session::default()
    }

    /// A session that reaches the world through `host`.
    pub fn with_host(host: Rc<dyn Host>) -> Session {
        Session { engine: Engine::new(&REGISTRY, host, Control::new()), reader: LineReader::default() }
    }

    /// Sets the limits for what follows. Random answers start afresh if the seed is another.
    pub fn set_control(&mut self, control: Control) {
        if control.random() != self.engine.control.random() {
            self.engine.machine.random = control.random();
        }
        self.engine.control = control;
    }

    /// Picks the order of products for the statements that follow.
    pub fn set_product_order(&mut self, order: ProductOrder) {
        self.engine.settings.order = Some(order);
    }

    /// Makes `solve`, `word`, `scramble` and `distances` count in `metric`, whatever the puzzle's own.
    pub fn set_metric(&mut self, metric: Metric) {
        self.engine.settings.metric = Some(metric);
    }

    /// Picks how later answers and worked steps are written.
    pub fn set_format(&mut self, format: Format) {
        self.engine.settings.format = format;
    }

    /// Picks how a flat list of points is read as a permutation, in later statements and in the states of the
    /// puzzles that [`puzzle`](Session::puzzle) gives from now on.
    ///
    /// ```
    /// let mut session = permlog::Session::new();
    /// session.set_list_reading(permlog::ListReading::OneLine);
    /// assert_eq!(session.query("order([2, 1, 4, 3])")?.next().unwrap()?.to_string(), "2");
    /// # Ok::<(), permlog::Error>(())
    /// ```
    pub fn set_list_reading(&mut self, lists: ListReading) {
        self.engine.settings.lists = lists;
    }

    /// Has later statements keep their worked steps for [`Answers::steps`].
    pub fn set_explaining(&mut self, is_explaining: bool) {
        self.engine.machine.events = is_explaining.then(Default::default);
    }

    /// Has later calls of the user's own predicates show their ports, through [`Host::print_error`].
    pub fn set_tracing(&mut self, is_tracing: bool) {
        self.engine.machine.tracer.is_on = is_tracing;
    }

    /// Loads a script, without running its `?-` queries. Paths in it are relative to `name`.
    ///
    /// # Errors
    /// At the first statement that is in error; those before it stay loaded. A host can have the rest loaded
    /// too, with [`Host::load_error`].
    pub fn load(&mut self, name: &str, text: &str) -> Result<()> {
        self.engine.quietly(|engine| engine.load(Path::new(name), text))
    }

    /// Carries out statements as the prompt would, and gives the answers of the last.
    ///
    /// # Errors
    /// When a statement is malformed, or an expression has no value. Errors that a goal meets come as items.
    pub fn query(&mut self, text: &str) -> Result<Answers<'_>> {
        Answers::of_text(&mut self.engine, &mut self.reader, text)
    }

    /// Cuts a script into statements for [`execute`](Session::execute).
    pub fn read_script(&mut self, name: &str, text: &str) -> Vec<Statement> {
        self.engine.read_script(name, text)
    }

    /// Takes one typed line, and gives the statements that it completes.
    pub fn read_line(&mut self, line: &str) -> Vec<Statement> {
        self.engine.output.streams.begin_typed_line();
        self.reader.push(line, &self.engine)
    }

    /// Whether the lines so far end inside a statement, or after `[user].`
    pub fn is_waiting(&self) -> bool {
        self.reader.is_waiting()
    }

    /// Ends typed input, and gives the statement that was left unfinished, if any.
    pub fn end_input(&mut self) -> Vec<Statement> {
        self.reader.finish(&self.engine)
    }

    /// Carries out one statement.
    ///
    /// # Errors
    /// As for [`query`](Session::query).
    pub fn execute(&mut self, statement: Statement) -> Result<Answers<'_>> {
        let query = self.engine.execute(statement)?;
        Ok(Answers::new(&mut self.engine, query))
    }

    /// Names a value, as `:=` does.
    pub fn define(&mut self, name: &str, value: &Value) {
        self.engine.program.foreign.forget(Symbol::new(name));
        // Goals bind the variables of a definition, which must not be the value's own.
        let copy =
            crate::logic::traverse::copy(&value.term, &Control::new()).unwrap_or_else(|_| value.term.clone());
        self.engine.program.definitions.insert(Symbol::new(name), copy);
        self.engine.program.shapes.insert(Symbol::new(name), value.shape);
    }

    /// The words that name a predicate or a value, sorted.
    pub fn names(&self) -> Vec<String> {
        let predicates = self.engine.program.database.callable().map(|(name, _)| name);
        let all =
            predicates.filter(|name| name.is_word()).chain(self.engine.program.definitions.keys().copied());
        all.map(|name| name.to_string()).sorted().dedup().collect()
    }

    /// The names, clauses and settings so far, as a script that makes the same session again.
    ///
    /// # Errors
    /// When one is too large to print.
    pub fn listing(&mut self) -> Result<String> {
        self.listing_with_paths(Path::to_owned)
    }

    /// The same, for a script that will be kept elsewhere. A puzzle that came from a file is written as that
    /// file's path, and `relocate` says what the path is from the script's folder.
    ///
    /// # Errors
    /// As for [`listing`](Session::listing).
    pub fn listing_with_paths(&mut self, relocate: impl Fn(&Path) -> PathBuf) -> Result<String> {
        Ok(self.engine.listing(&relocate)?)
    }

    /// The factors of the last product that an expression works out, as they are written; or else its value.
    ///
    /// # Errors
    /// When the expression does not give a permutation.
    pub fn factors(&mut self, expression: &str) -> Result<Vec<Perm>> {
        let outer = self.engine.machine.events.replace(Events::default());
        let answer = self.query(expression).and_then(|mut answers| answers.next().transpose());
        let events = std::mem::replace(&mut self.engine.machine.events, outer).unwrap_or_default();
        let value = answer?.and_then(|answer| answer.last_value()?.as_perm().cloned());
        let value =
            value.ok_or_else(|| Error::input("expected a product of permutations, like (1 2)(2 3)"))?;
        Ok(match events.kept.last() {
            Some(Event::Product(factors, order)) if order.product(factors) == value => {
                let is_as_active = *order == self.engine.settings.order.unwrap_or_default();
                if is_as_active { factors.clone() } else { factors.iter().rev().cloned().collect() }
            }
            _ => vec![value],
        })
    }

    /// A built-in puzzle by name, like `cube2`, `corner-twisty` or `lights5x5`, or else a puzzle file.
    ///
    /// # Errors
    /// When there is no such puzzle, or its file is in error.
    pub fn puzzle(&mut self, name: &str) -> Result<Puzzle> {
        Ok(self.find_puzzle(name)?.with_list_reading(self.engine.settings.lists))
    }

    fn find_puzzle(&mut self, name: &str) -> Result<Puzzle> {
        let spelt = name.to_lowercase().replace(['-', ' '], "_").replace('×', "x");
        let (family, sizes) = spelt.split_at(spelt.find(|c: char| c.is_ascii_digit()).unwrap_or(spelt.len()));
        let sizes: Option<Vec<Term>> =
            sizes.split('x').map(|size| size.parse().ok().map(Term::int)).collect();
        let makes_puzzle = |(name, args): &(&str, Vec<Term>)| {
            let parameters = REGISTRY
                .get(Symbol::new(name), args.len() + 1)
                .map_or(&[][..], |record| &record.signature.parameters);
            parameters.split_last().is_some_and(|(last, sizes)| {
                last.takes == Type::PUZZLE && sizes.iter().all(|size| size.takes == Type::EXPRESSION)
            })
        };
        let calls =
            [Some((spelt.as_str(), Vec::new())), sizes.map(|sizes| (family.trim_end_matches('_'), sizes))];
        let Some((builtin, args)) = calls.into_iter().flatten().find(makes_puzzle) else {
            return definition::from_file(&self.engine, Path::new(name))
                .map_err(|fault| Session::suggest_puzzles(name, fault.into()));
        };
        let caller = std::mem::replace(&mut self.engine.machine.scope.is_library, true);
        let puzzle = self.engine.puzzle(&Term::compound(builtin, args));
        self.engine.machine.scope.is_library = caller;
        Ok(puzzle?)
    }

    fn suggest_puzzles(name: &str, error: Error) -> Error {
        if name.contains(['.', '/', '\\']) || error.remark().place.is_some() {
            return error;
        }
        let named = REGISTRY.puzzles.iter().filter(|(name, _)| REGISTRY.get(Symbol::new(name), 1).is_some());
        let names = named.map(|(name, _)| name.replace('_', "-")).join(", ");
        error.with_help(format!(
            "the built-in puzzles are {names}, and cube4, sliding4x4 and lights5x5 in any size"
        ))
    }

    /// What the built-ins called `name` do, with examples. If none has that name, it lists those whose names
    /// or summaries hold the words of `name`.
    ///
    /// # Errors
    /// When that finds none either; the error suggests near names.
    pub fn help(name: &str) -> Result<String> {
        reference::help(&REGISTRY, name).or_else(|| reference::search(&REGISTRY, name)).ok_or_else(|| {
            let near = did_you_mean(name, REGISTRY.public().map(|record| record.signature.name.as_str()));
            Error::input(format!("nothing built in is called `{name}`")).with_help_if(
                near.or_else(|| name.contains(' ').then(|| "try one word at a time".to_owned())),
            )
        })
    }

    /// Every built-in with an example, in Markdown.
    pub fn reference() -> String {
        reference::markdown(&REGISTRY)
    }
}
