//! One session's program, machine and settings together, which is what a built-in is given.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use rand::Rng;

use super::host::{Host, Output};
use super::machine::Machine;
use super::program::Program;
use super::records::Registry;
use super::settings::Settings;
use super::{Res, Term, traverse};
use crate::control::Control;
use crate::error::Place;
use crate::perm::ProductOrder;
use crate::search::Metric;

pub(crate) struct Engine {
    pub program: Program,
    pub machine: Machine,
    pub settings: Settings,
    pub output: Output,
    pub control: Control,
}

impl Engine {
    pub fn new(registry: &'static Registry, host: Rc<dyn Host>, control: Control) -> Engine {
        Engine {
            program: Program::new(registry),
            machine: Machine::new(control.random()),
            settings: Settings::default(),
            output: Output::new(host),
            control,
        }
    }

    /// A number that changes with the program, the settings and the state of the random generator.
    pub fn revision(&self) -> u64 {
        let changes = self.program.changes + self.machine.goals.retractions.get();
        self.machine.random.clone().next_u64().wrapping_add(changes)
    }

    /// Where the user wrote the goal that is running.
    pub fn place(&self) -> Option<Place> {
        self.program.place_of(self.machine.scope.site)
    }

    pub fn product_order(&self) -> ProductOrder {
        if self.machine.scope.is_library {
            ProductOrder::LeftToRight
        } else {
            self.program.order_at(self.machine.scope.site)
        }
    }

    /// The metric that the user has put in place of each puzzle's own. The library keeps to the puzzle's.
    pub fn metric(&self) -> Option<Metric> {
        self.settings.metric.filter(|_| !self.machine.scope.is_library)
    }

    /// A path as the running script means it: relative to that script.
    pub fn resolve_path(&self, path: &str) -> PathBuf {
        let script = self.place().and_then(|place| place.source.name.clone());
        script
            .as_deref()
            .and_then(|script| Path::new(script).parent())
            .map_or_else(|| path.into(), |folder| folder.join(path))
    }

    /// The time since 1970 began, if the host knows it.
    pub fn wall_time(&self) -> Res<std::time::Duration> {
        Ok(self.output.host.time_since_epoch().map_or_else(|| self.control.now(), Ok)?)
    }

    pub fn remember(&mut self, key: &str, make: impl FnOnce(&mut Engine) -> Res<Term>) -> Res<Term> {
        if let Some(value) = self.program.remembered.get(key) {
            return Ok(value.clone());
        }
        let value = make(self)?;
        self.program.remembered.insert(key.to_owned(), value.clone());
        Ok(value)
    }

    pub fn is_ground(&self, term: &Term) -> Res<bool> {
        Ok(traverse::variables(term, &self.control)?.is_empty())
    }

    pub fn unify(&mut self, a: &Term, b: &Term) -> Res<bool> {
        Ok(self.machine.bindings.unify(a, b, &self.control)?)
    }

    /// Unifies, and on failure leaves nothing bound.
    pub fn try_unify(&mut self, a: &Term, b: &Term) -> Res<bool> {
        Ok(self.machine.bindings.try_unify(a, b, &self.control)?)
    }
}
