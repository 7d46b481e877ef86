//! Cutting files into statements, and loading the clauses among them.

use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::loading::files::Files;
use super::loading::operators_declared_by;
use crate::error::{Error, Note, Place, Source};
use crate::logic::compile::lower::Spans;
use crate::logic::print::{self, Style};
use crate::logic::program::clause::keys_of;
use crate::logic::program::database::PredicateId;
use crate::logic::program::modules::ModuleId;
use crate::logic::records::LibraryFile;
use crate::logic::toplevel::statement::{Form, Parsed, Script, Setting, functor};
use crate::logic::{Engine, Fault, Res, Statement, Term, traverse};
use crate::perm::ProductOrder;
use crate::symbol::{Symbol, names};
use crate::syntax::{self, Ast, Dialect, Ending, Kind, NodeId, Outline};

type NamedVariable = (Symbol, Term, usize);

fn statements_of(source: &Arc<Source>) -> impl Iterator<Item = Place> {
    let outline = Outline::of(&source.text, 0);
    let last = (outline.ending != Ending::Blank).then_some(outline.rest);
    outline.statements.into_iter().chain(last).map(|span| source.place(span))
}

/// The predicate that a clause defines, and the module if the clause names one.
fn defined_by(ast: &Ast) -> Option<(Option<Symbol>, Symbol, usize)> {
    let (mut id, mut module, mut hidden) = (ast.root(), None, 0);
    loop {
        id = match ast.kind(id) {
            Kind::Bracket(inside) => *inside,
            Kind::Compound(name, args) => match (name.as_str(), &args[..]) {
                (":-" | "=>" | ",", &[head, _]) => head,
                ("-->", &[head, _]) => {
                    hidden = 2;
                    head
                }
                (":", &[name, inner]) if let Kind::Atom(name) = ast.kind(name) => {
                    module = Some(*name);
                    inner
                }
                _ => break,
            },
            _ => break,
        };
    }
    functor(ast, id).map(|(name, arity)| (module, name, arity + hidden))
}

/// The module that the statements after a directive go into, if it changes that.
fn module_begun_by(ast: &Ast, goal: NodeId) -> Option<Symbol> {
    let name = ast
        .operands(goal, "module")
        .map(|[name, _]| name)
        .or(ast.operands(goal, "$set_source_module").map(|[name]| name))?;
    if let Kind::Atom(name) = ast.kind(name) { Some(*name) } else { None }
}

impl Term {
    /// The head and body of a clause.
    pub(crate) fn clause_parts(&self) -> (Term, Term) {
        match self.dereference().operands(names::NECK) {
            Some([head, body]) => (head.dereference(), body.dereference()),
            None => (self.dereference(), names::TRUE.into()),
        }
    }
}

impl Engine {
    /// The statements of a script, with its queries.
    pub(crate) fn read_script(&mut self, name: &str, text: &str) -> Vec<Statement> {
        self.read_file(name, text, Script::default())
    }

    pub(super) fn read_file(&mut self, name: &str, text: &str, script: Script) -> Vec<Statement> {
        let text = text.strip_prefix("#!").map_or_else(|| text.to_owned(), |rest| format!("% {rest}"));
        let source = Source::new(Some(name), &text);
        self.program.files.open(&source, script.importer);
        self.read_source(source, script)
    }

    pub(super) fn read_source(&mut self, source: Arc<Source>, script: Script) -> Vec<Statement> {
        let (parsed, lone) = self.read_ahead(&source, script.importer);
        script.module.set(script.importer);
        let setting = Setting::Script(Rc::new(Script { lone, file: Some(source), ..script }));
        let all = parsed.into_iter().map(Some).chain([None]);
        all.map(|parsed| Statement { parsed, setting: setting.clone() }).collect()
    }

    /// Parses a file and announces its predicates, so that a call may come before the clauses that hide a built-in.
    /// It also gives the predicates that have just one clause.
    pub(super) fn read_ahead(
        &mut self,
        source: &Arc<Source>,
        mut module: ModuleId,
    ) -> (Vec<Parsed>, FxHashSet<(Symbol, usize)>) {
        let mut dialect = Rc::clone(&self.program.modules.all[module].dialect);
        let (setting, mut defined) = (Setting::Script(Rc::default()), Vec::new());
        let parsed = statements_of(source).map(|place| {
            let parsed = Parsed::new(place, &dialect);
            match parsed.ast.as_ref().map(|ast| (ast, self.form(ast, &setting))) {
                Ok((ast, Form::Clause)) if let Some((named, name, arity)) = defined_by(ast) => {
                    let home = named.map_or(module, |name| self.program.module_named(name));
                    let id = self.program.database.id_in(home, name, arity);
                    self.program.database.predicates[id].is_announced = true;
                    defined.push((name, arity));
                }
                Ok((ast, Form::Directive(goal) | Form::Query(goal))) => {
                    module =
                        module_begun_by(ast, goal).map_or(module, |name| self.program.module_named(name));
                    for operator in operators_declared_by(ast) {
                        Rc::make_mut(&mut dialect).operators.declare(operator);
                    }
                }
                _ => {}
            }
            parsed
        });
        let parsed = parsed.collect();
        let counts = defined.into_iter().counts();
        (
            parsed,
            counts.into_iter().filter(|(_, count)| *count == 1).map(|(predicate, _)| predicate).collect(),
        )
    }

    pub(in crate::logic) fn load_library_file(&mut self, file: &'static LibraryFile) -> Res<()> {
        if !self.program.loaded_library_files.insert(file.name) {
            return Ok(());
        }
        // Neither the user's names nor an interrupt may leave the library half loaded or misread.
        let outside = (std::mem::take(&mut self.program.definitions), std::mem::take(&mut self.control));
        let module = std::mem::take(&mut self.program.modules.current);
        let loaded = statements_of(&Source::new(Some(file.name), file.text)).try_for_each(|place| {
            let ast = syntax::parse(place)?;
            let (head, body) =
                self.lower(&ast, ProductOrder::LeftToRight, None, false)?.terms[ast.root()].clause_parts();
            let (_, name, arity) = defined_by(&ast).ok_or_else(|| Fault::expected("callable", &head))?;
            let (clause, id) =
                (self.compile_clause(head, body, true, None)?, self.program.database.id(name, arity, true));
            self.program.database.predicates[id].clauses.get_or_insert_default().add(clause, false);
            Ok(())
        });
        (self.program.definitions, self.control) = outside;
        self.program.modules.current = module;
        loaded
    }

    pub(in crate::logic) fn add_written_clause(&mut self, ast: &Ast, setting: &Setting) -> Res<()> {
        let lowered = self.lower(ast, self.product_order(), None, false)?;
        self.output.tell(&lowered.notes);
        let singletons = lowered
            .variables
            .iter()
            .filter(|(name, _, uses)| *uses == 1 && !name.as_str().starts_with('_'))
            .map(|(name, ..)| *name)
            .collect_vec();
        if let Some((None, name, arity)) = defined_by(ast) {
            let is_fact = functor(ast, ast.root()) == Some((name, arity));
            self.advise(ast, (name, arity), is_fact, &singletons, setting);
        }
        let rule = lowered.terms[ast.root()].clone();
        let Some(expansions) = self.expanded(&rule)? else {
            return self.add_rule(&rule, &lowered.spans, ast, setting);
        };
        let spans = Spans::all_at(ast.place.clone(), lowered.spans.order);
        expansions.iter().try_for_each(|rule| match rule.operands(names::NECK) {
            Some([goal]) => self.solve_once(goal.clone()).map(drop),
            None => self.add_rule(&traverse::copy(rule, &self.control)?, &spans, ast, setting),
        })
    }

    fn add_rule(&mut self, rule: &Term, spans: &Spans, ast: &Ast, setting: &Setting) -> Res<()> {
        let (module, rule) = self.program.unqualified(self.program.modules.current, rule);
        let (clause, pattern) = self.translated(rule)?;
        let commits = pattern.is_some();
        let (head, body) = clause.clause_parts();
        let (home, head) = self.program.unqualified(module, &head);
        let (name, arity) = head
            .functor()
            .map(|(name, args)| (name, args.len()))
            .ok_or_else(|| Fault::expected("callable", &head))?;
        for arg in head.functor().map_or(&[][..], |(_, args)| args) {
            traverse::each_subterm(arg, &self.control, |part| {
                let functor = part.functor().filter(|_| part.is_compound());
                self.program.data_functors.extend(functor.map(|(name, args)| (name, args.len())));
                true
            })?;
        }
        let own = self.program.database.id_in(home, name, arity);
        self.program.database.predicates[own].is_announced = true;
        let mut compiled = self.compile_in(module, head.clone(), body.clone(), Some(spans))?;
        compiled.pattern = pattern
            .filter(|pattern| pattern.functor().is_some_and(|(own, _)| own == name))
            .map(|pattern| Box::new(keys_of(&pattern)));
        let imported = self.program.database.predicates[own].linkage.import;
        if imported.is_some_and(|target| !self.program.files.multifile.contains_key(&target)) {
            self.program.database.predicates[own].stop_standing_in();
            self.output.note_once(&format!("this {name}/{arity} hides the one that was imported"));
        }
        let id = self.program.database.define(home, name, arity)?;
        let written = &ast.place.source.original.as_ref().unwrap_or(&ast.place).source;
        let source = match setting {
            Setting::Script(script) => script.file.as_ref().unwrap_or(written),
            Setting::Typed => written,
        };
        self.program.tables.abolish();
        self.reopen_rules(id);
        match self.program.files.multifile.contains_key(&id) {
            true => self.share_between_files(id, source, Term::pair(names::NECK, head, body))?,
            false => self.replace_older_file(id, source, ast),
        }
        self.program.database.predicates[id].clauses.get_or_insert_default().add(compiled, false);
        if commits { self.close_rules(id) } else { Ok(()) }
    }

    /// Warns of a clause that was probably meant as a query, or that has an effect the user may not expect.
    fn advise(
        &mut self,
        ast: &Ast,
        (name, arity): (Symbol, usize),
        is_fact: bool,
        singletons: &[Symbol],
        setting: &Setting,
    ) {
        let registry = self.program.database.registry;
        let replaces_builtin = registry.get(name, arity).is_some_and(|record| {
            !record.is_control() && !record.yields(name) && !record.traits.is_only_goal
        });
        let forgotten =
            |message: String| Note::warning(message, "to ask it, write `?-` before it", ast.place.clone());
        let is_plain_name = |&arg: &NodeId| matches!(ast.kind(arg), Kind::Atom(name) if !self.program.definitions.contains_key(name) && self.names().named_builtin(*name).is_none());
        let is_plainly_data =
            matches!(ast.kind(ast.root()), Kind::Compound(_, args) if args.iter().all(is_plain_name));
        let is_fact = is_fact && !is_plainly_data;
        let yields = (arity..=arity + 1)
            .any(|arity| registry.get(name, arity).is_some_and(|record| record.yields(name)));
        let is_of_algebra = || {
            ast.nodes.iter().any(|node| match &node.kind {
                Kind::Cycle(_) => true,
                Kind::Variable(name) => {
                    crate::logic::inference::is_group_name(name.as_str()) && singletons.contains(name)
                }
                _ => false,
            })
        };
        let id = self.program.database.id_in(self.program.modules.current, name, arity);
        let is_first = self.program.database.predicates[id].clauses.is_none();
        let note = match setting {
            Setting::Typed => {
                self.program.last_typed = Some((name, arity));
                (replaces_builtin && is_first).then(|| {
                    Note::new(format!("this rule replaces the library's {name}/{arity} in your code"))
                })
            }
            Setting::Script(_)
                if is_fact
                    && is_first
                    && registry
                        .get(name, arity + 1)
                        .is_some_and(|record| record.is_function() && record.is_algebra)
                    && (!yields || is_of_algebra())
                    && !replaces_builtin =>
            {
                Some(forgotten(format!("this is stored as a fact, and does not call the built-in `{name}`")))
            }
            Setting::Script(script)
                if is_fact
                    && replaces_builtin
                    && script.lone.contains(&(name, arity))
                    && (!singletons.is_empty()
                        || ast.nodes.iter().any(
                            |node| matches!(&node.kind, Kind::Variable(name) if name.as_str() == "_"),
                        )) =>
            {
                Some(forgotten(format!(
                    "this is stored as a fact, and replaces the library's {name}/{arity}"
                )))
            }
            Setting::Script(_) => None,
        };
        let hidden = singletons.iter().find(|name| self.program.definitions.contains_key(name)).map(|name| {
            let help = "give the value a lower-case name, or pass it as an argument";
            Note::warning(
                format!("in a clause, `{name}` is a variable, and not the value that `:=` named"),
                help,
                ast.place.clone(),
            )
        });
        self.output.tell(note.iter().chain(&hidden));
    }

    /// As in SWI-Prolog, a file's definition of a predicate replaces that of a file loaded before, or typed.
    fn replace_older_file(&mut self, id: PredicateId, source: &Arc<Source>, ast: &Ast) {
        let predicate = &mut self.program.database.predicates[id];
        let (name, arity) = (predicate.name, predicate.arity);
        if source.name.is_none() {
            predicate.origin.get_or_insert_with(|| Arc::clone(source));
            return;
        }
        let Some(older) =
            predicate.origin.replace(Arc::clone(source)).filter(|older| !Arc::ptr_eq(older, source))
        else {
            return;
        };
        predicate.clauses.iter_mut().for_each(|clauses| clauses.clear());
        if !Files::are_same(&older, source) {
            let message = format!(
                "this replaces the {name}/{arity} of {}",
                older.name.as_deref().unwrap_or("the prompt")
            );
            self.output.tell([&Note::warning(
                message,
                "keep all the clauses of a predicate in one file, or declare it `multifile`",
                ast.place.clone(),
            )]);
        }
    }

    /// A file that is loaded again replaces only its own clauses of a `multifile` predicate.
    fn share_between_files(&mut self, id: PredicateId, source: &Arc<Source>, clause: Term) -> Res<()> {
        let shares = self.program.files.multifile.entry(id).or_default();
        let is_older = |(older, _): &mut (Arc<Source>, _)| {
            source.name.is_some() && !Arc::ptr_eq(older, source) && Files::are_same(older, source)
        };
        let stale = shares.extract_if(.., is_older).flat_map(|(_, clauses)| clauses).collect_vec();
        match shares.iter_mut().find(|(known, _)| Arc::ptr_eq(known, source)) {
            Some((_, clauses)) => clauses.push(clause),
            None => shares.push((Arc::clone(source), vec![clause])),
        }
        for stale in stale {
            let clauses = self.program.database.predicates[id].clauses.get_or_insert_default();
            // Variables are numbered as they are printed, so the same clause gives the same text.
            let text = |term: &Term| print::text(term, Style::Saved, &self.control).ok();
            let sought = text(&stale);
            let is_it = |(head, body): (Term, Term)| text(&Term::pair(names::NECK, head, body)) == sought;
            let found = clauses.current().find(|clause| is_it(clause.source.clone())).cloned();
            found.iter().for_each(|clause| clauses.remove(clause));
        }
        Ok(())
    }

    /// The term that `text` spells.
    pub(crate) fn read_term(&mut self, text: &str) -> Res<Term> {
        self.read_term_with_names(text).map(|(term, _)| term)
    }

    /// The same, with each named variable and how often it appears.
    pub(crate) fn read_term_with_names(&mut self, text: &str) -> Res<(Term, Vec<NamedVariable>)> {
        self.read_term_as(text, &Rc::clone(self.program.dialect()))
    }

    pub(super) fn read_term_as(&mut self, text: &str, dialect: &Dialect) -> Res<(Term, Vec<NamedVariable>)> {
        /// About what the reader takes for each byte of a list of digits, its worst case.
        const BYTES_EACH: usize = 100;
        self.control.reserve(text.len() * BYTES_EACH, "reading a term so long")?;
        let Ok(place) = statements_of(&Source::new(None, text)).exactly_one() else {
            return Err(Error::input("expected exactly one term").into());
        };
        let ast = syntax::parse_as(place, dialect)?;
        let lowered = self.lower(&ast, self.product_order(), None, false)?;
        Ok((lowered.terms[ast.root()].clone(), lowered.variables))
    }
}
