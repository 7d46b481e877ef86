//! Calling a built-in that is written in Rust, or a library predicate whose arguments may need evaluating.

use super::Next;
use super::call::Terms;
use super::stacks::{Alternative, Extra};
use crate::control::Random;
use crate::logic::events::Event;
use crate::logic::program::database::PredicateId;
use crate::logic::records::retry::Retry;
use crate::logic::records::{Body, Home, Record, Working};
use crate::logic::{Engine, Fault, Res, Term, Written, traverse};
use crate::symbol::Symbol;

impl Engine {
    /// The arguments have been dereferenced.
    pub(super) fn call_builtin(&mut self, id: PredicateId, mut args: Terms) -> Res<Next> {
        let predicate = &self.program.database.predicates[id];
        let (Some(record), library_id) = (predicate.record, predicate.fallback.unwrap_or(id)) else {
            return Err(self.program.database.unknown_predicate(predicate.name, predicate.arity));
        };
        let (written, after) = (self.machine.scope.written, self.machine.at);
        if !predicate.is_library && record.may_evaluate(&args, written) {
            self.evaluate_arguments(record, &mut args, written)?;
            args.iter_mut().for_each(Term::follow);
        }
        if let Some(name) = record.traits.on_sets
            && args[1..].iter().any(Term::is_set_value)
        {
            let id = self.program.database.id(Symbol::new(name), record.parameters().len(), true);
            return self.call_builtin(id, args);
        }
        let body = match record.home {
            Home::Native(body) => body,
            Home::Library(file) => {
                self.machine.scope.written = Written::NONE;
                if self.program.database.predicates[library_id].clauses.is_none() {
                    self.load_library_file(file)?;
                    self.program.database.predicates[library_id].clauses.get_or_insert_default();
                }
                return self.call_with_terms(library_id, args);
            }
        };
        // A built-in can take as long as a million other steps, so the limits are polled before each.
        self.control.check()?;
        self.program.changes += u64::from(record.traits.has_lasting_effect);
        let holds = match body {
            Body::Test(_) | Body::Function(_)
                if let Some(working) = record.traits.working.filter(|_| self.machine.is_recording()) =>
            {
                self.call_recorded(record, body, working, &args)?
            }
            Body::Test(test) => test(self, &args)?,
            Body::Function(function) => {
                let value = function(self, &args)?;
                self.give_result(record, &args, &value)?
            }
            Body::Search(search) => {
                let mut answers = search(self, &args)?;
                if let Some(working) = record.traits.working.filter(|_| self.machine.is_recording()) {
                    self.record_call(working, &args, !answers.is_finished(), self.machine.random.clone())?;
                }
                if let Some(store) =
                    self.tally_at(after).filter(|_| !self.machine.bindings.constraints.has_unknowns())
                    && let Some(count) = answers.count(self)?
                {
                    store.tally(count);
                    return Ok(None);
                }
                self.push_choice(Alternative::Builtin, after);
                return self.retry_builtin(answers);
            }
            Body::Inline(_) => {
                return self.call_term(&Term::apply(record.signature.name, args).marked(written));
            }
        };
        Ok(holds.then_some(after))
    }

    /// Compares the value of a function with its last argument.
    #[inline]
    fn give_result(&mut self, record: &Record, args: &[Term], value: &Term) -> Res<bool> {
        let (last, scope) = (args.len() - 1, self.machine.scope);
        match record.is_algebra && scope.written.has(last) {
            true => {
                let holds = self.match_result(&args[last], value, record.result(), true)?;
                if !holds && self.is_in_braces(&args[last]) && (0..last).all(|input| scope.written.has(input))
                {
                    let name = record.signature.name;
                    self.output
                        .note_once(&format!("the last argument of `{name}` is its result, and not an input"));
                }
                Ok(holds)
            }
            false => self.unify_value(&args[last], value),
        }
    }

    /// Calls a test or a function, and keeps what its worked steps need.
    #[cold]
    fn call_recorded(&mut self, record: &Record, body: Body, working: Working, args: &[Term]) -> Res<bool> {
        let random = self.machine.random.clone();
        let value = match body {
            Body::Function(function) => self.quietly(|engine| function(engine, args)),
            Body::Test(test) => {
                let has_held = self.quietly(|engine| test(engine, args))?;
                return self.record_call(working, args, has_held, random).map(|()| has_held);
            }
            Body::Search(_) | Body::Inline(_) => unreachable!("the caller has a test or a function"),
        };
        if matches!(value, Err(Fault::NoValue)) {
            return self.record_call(working, args, false, random).map(|()| false);
        }
        let value = value?;
        self.record_call(
            working,
            &[&args[..args.len() - 1], std::slice::from_ref(&value)].concat(),
            true,
            random,
        )?;
        self.give_result(record, args, &value)
    }

    fn record_call(&mut self, working: Working, args: &[Term], has_held: bool, random: Random) -> Res<()> {
        let (args, scope) =
            (traverse::copy(&Term::list(args.to_vec()), &self.control)?.items()?, self.machine.scope);
        self.machine.record(|| Event::Call { working, args, has_held, scope, random });
        Ok(())
    }

    /// Asks the built-in of the newest choice point for an answer.
    pub(super) fn retry_builtin(&mut self, mut answers: Box<dyn Retry>) -> Res<Next> {
        let found = self.control.check().map_err(Fault::from).and_then(|()| answers.retry(self));
        if matches!(found, Ok(true)) && !answers.is_finished() {
            self.machine.choices.attach(Extra::Builtin(answers, self.machine.scope));
        } else {
            self.machine.drop_choice();
        }
        Ok(found?.then_some(self.machine.at))
    }
}
