//! Directives. Most are goals; the ones here speak of the file that they stand in, and mean nothing elsewhere.

use std::rc::Rc;

use crate::error::{Note, Result};
use crate::logic::compile::lower::Lowered;
use crate::logic::program::database::Meaning;
use crate::logic::toplevel::statement::{Script, Setting, functor};
use crate::logic::{Engine, Fault, Res, Term};
use crate::symbol::Symbol;
use crate::syntax::operators::{Operator, Specifier};
use crate::syntax::{Ast, Kind, NodeId, Number};

/// Promises and hints to a compiler, which change no answer. They are not built-ins, so that a program's own
/// `mode(List, Mode)` can still be called as a function.
fn is_only_advice(name: &str, arity: usize) -> bool {
    arity == 1
        && matches!(
            name,
            "mode" | "public" | "det" | "volatile" | "noprofile" | "require" | "license" | "encoding"
        )
}

/// Whether a `?-` goal sets up the program, as older books write `?- op(...)`, and so is no question.
pub(in crate::logic) fn is_declaration(ast: &Ast, goal: NodeId) -> bool {
    matches!(ast.kind(goal), Kind::List(..)) && !ast.text_of(goal).contains('(')
        || matches!(
            functor(ast, goal).map(|(name, arity)| (name.as_str(), arity)),
            Some(
                ("op", 3)
                    | ("set_prolog_flag" | "use_module" | "module", 2)
                    | ("use_module" | "ensure_loaded" | "consult" | "include", 1)
                    | ("dynamic" | "discontiguous" | "multifile" | "table" | "initialization", 1)
            )
        )
}

/// The operators that a directive seems to declare, for reading ahead of it.
pub(in crate::logic) fn operators_declared_by(ast: &Ast) -> Vec<Operator> {
    let atom = |id: NodeId| match ast.kind(id) {
        Kind::Atom(name) => Some(name.as_str()),
        Kind::Bracket(inside) if let Kind::Atom(name) = ast.kind(*inside) => Some(name.as_str()),
        _ => None,
    };
    let declared = |[priority, specifier, names]: [NodeId; 3]| {
        let &Kind::Number(Number::Small(priority @ 0..=1200)) = ast.kind(priority) else { return None };
        let (priority, specifier) = (priority as u32, Specifier::named(atom(specifier)?)?);
        let names = if let Kind::List(names, _) = ast.kind(names) { names.clone() } else { vec![names] };
        Some(names.into_iter().filter_map(atom).map(move |name| Operator { name, specifier, priority }))
    };
    (0..ast.nodes.len()).filter_map(|id| declared(ast.operands(id, "op")?)).flatten().collect()
}

impl Engine {
    pub(in crate::logic) fn direct(&mut self, ast: Rc<Ast>, id: NodeId, setting: &Setting) -> Res<()> {
        let call = functor(&ast, id);
        let is_own =
            call.is_some_and(|(name, arity)| matches!(self.names().predicate(name, arity), Meaning::Clauses));
        let is_now =
            || ast.operands(id, "initialization").is_some_and(|[_, when]| ast.text_of(when) == "now");
        match (call.map(|(name, arity)| (name.as_str(), arity)), setting) {
            (Some((name, arity)), _) if is_only_advice(name, arity) && !is_own => Ok(()),
            (Some(("initialization", 1 | 2)), Setting::Script(script))
                if script.file.is_some() && !is_now() =>
            {
                script.deferred.borrow_mut().push((ast, id, script.module.get()));
                Ok(())
            }
            (
                Some(("product_order" | "include" | "$set_source_module", 1) | ("module", 2)),
                Setting::Script(script),
            ) => {
                let goal = self.lower_query(&ast, None)?.terms.swap_remove(id);
                self.direct_script(&goal, script)
            }
            _ => self.run_directive(&ast, id),
        }
    }

    fn direct_script(&mut self, goal: &Term, script: &Rc<Script>) -> Res<()> {
        let (name, args) = goal.functor().expect("the directive is a call");
        let module = |engine: &mut Engine| -> Res<_> {
            let name: Symbol = args[0].as_atom().ok_or_else(|| Fault::expected("atom", &args[0]))?;
            script.module.set(engine.program.module_named(name));
            Ok(script.module.get())
        };
        match name.as_str() {
            "product_order" if script.is_cell => self.settings.order = Some(args[0].product_order()?),
            "product_order" => script.order.set(Some(args[0].product_order()?)),
            "include" => self.include(&args[0], script)?,
            "module" => {
                let module = module(self)?;
                self.begin_module(module, &args[1], script)?;
            }
            _ => _ = module(self)?,
        }
        Ok(())
    }

    /// Whether the goal at `id` has an answer.
    pub(super) fn solve_written(&mut self, ast: &Ast, id: NodeId) -> Res<bool> {
        let Lowered { terms, spans, .. } = self.lower_query(ast, None)?;
        let mut run = self.open_written(terms[id].clone(), Some(spans));
        let solved = self.advance(&mut run);
        self.machine.close(&run, false);
        solved
    }

    fn run_directive(&mut self, ast: &Ast, id: NodeId) -> Res<()> {
        if !self.solve_written(ast, id)? {
            let help = "`?-` in place of `:-` shows a goal's answers";
            self.output.tell([&Note::warning("this directive failed", help, ast.place_of(id))]);
        }
        Ok(())
    }

    /// What is left to do after a file's last statement: its exports, and its `initialization` goals.
    pub(in crate::logic) fn end_script(&mut self, script: &Script) -> Result<()> {
        let closed = script.conditions.check_closed();
        self.tolerate(closed)?;
        let imported = self.end_file(script).map_err(Into::into);
        self.tolerate(imported)?;
        for (ast, goal, module) in script.deferred.take() {
            let caller = self.machine.scope;
            self.program.modules.current = module;
            self.begin_statement(
                ast.place.clone(),
                script.order.get().or(self.settings.order).unwrap_or_default(),
            );
            let ran = self.quietly(|engine| engine.run_directive(&ast, goal));
            self.machine.scope = caller;
            self.tolerate(ran.map_err(|fault| crate::error::Error::from(fault).at(ast.place.clone())))?;
        }
        Ok(())
    }
}
