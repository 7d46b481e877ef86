//! What the user has defined: clauses and names, and where in the text each goal stands.

pub(crate) mod clause;
pub(in crate::logic) mod code;
pub(crate) mod database;
pub(in crate::logic) mod functors;
mod hash_index;
pub(in crate::logic) mod index;
mod liveness;
pub(crate) mod memory;
pub(crate) mod modules;

use std::path::PathBuf;

use database::{Database, PredicateId};
use modules::{ModuleId, Modules, USER};
use rustc_hash::{FxHashMap, FxHashSet};

use super::records::Registry;
use super::toplevel::hints::Assignments;
use super::toplevel::loading::files::Files;
use super::{Scope, Term};
use crate::error::Place;
use crate::perm::ProductOrder;
use crate::symbol::Symbol;

pub(crate) type SiteId = u32;

/// A goal in the user's text, and the product order and module in force there.
struct Site {
    place: Option<Place>,
    order: ProductOrder,
    module: ModuleId,
}

pub(crate) struct Program {
    pub database: Database,
    pub modules: Modules,
    pub files: Files,
    /// The flags that `set_prolog_flag/2` only stores.
    pub flags: std::collections::BTreeMap<Symbol, Term>,
    /// What `:=` has named.
    pub definitions: FxHashMap<Symbol, Term>,
    /// How the values of those names are shown.
    pub shapes: FxHashMap<Symbol, crate::logic::records::Shape>,
    /// Which system each of those names came from, if another one.
    pub foreign: crate::syntax::Memory,
    /// The functors that stand in the heads of clauses, and so are the program's own data.
    pub(in crate::logic) data_functors: FxHashSet<(Symbol, usize)>,
    /// The values of `nb_setval/2`.
    pub globals: FxHashMap<Symbol, Term>,
    pub memory: memory::Memory,
    pub tables: super::tabling::Tables,
    /// Groups and puzzles that are built in, kept so that their tables are built once.
    pub remembered: FxHashMap<String, Term>,
    /// The files being loaded, outermost first.
    pub open_files: Vec<PathBuf>,
    pub(in crate::logic) loaded_library_files: FxHashSet<&'static str>,
    /// The predicate that a rule typed at the prompt last defined.
    pub(in crate::logic) last_typed: Option<(Symbol, usize)>,
    pub(in crate::logic) assignments: Assignments,
    pub(in crate::logic) codes: code::Codes,
    pub(in crate::logic) functors: functors::Functors,
    /// Counts the statements and calls that may have changed any of this.
    pub(in crate::logic) changes: u64,
    sites: Vec<Site>,
    /// How many of them a clause or a module may refer to.
    kept_sites: usize,
}

impl Program {
    pub fn new(registry: &'static Registry) -> Program {
        Program {
            database: Database::new(registry),
            modules: Modules::default(),
            files: Files::default(),
            flags: Default::default(),
            definitions: FxHashMap::default(),
            shapes: FxHashMap::default(),
            foreign: Default::default(),
            data_functors: FxHashSet::default(),
            globals: FxHashMap::default(),
            memory: Default::default(),
            tables: Default::default(),
            remembered: FxHashMap::default(),
            open_files: Vec::new(),
            loaded_library_files: FxHashSet::default(),
            last_typed: None,
            assignments: Assignments::default(),
            codes: code::Codes::default(),
            functors: functors::Functors::new(registry),
            changes: 0,
            sites: vec![Site { place: None, order: ProductOrder::LeftToRight, module: USER }],
            kept_sites: 1,
        }
    }

    /// The predicate that a goal means where it stands.
    #[inline]
    pub fn predicate_id(&mut self, name: Symbol, arity: usize, scope: Scope) -> PredicateId {
        match scope.is_library || self.modules.all.len() == 1 {
            true => self.database.id(name, arity, scope.is_library),
            false => self.database.callee(self.module_at(scope.site), name, arity),
        }
    }

    #[inline]
    pub fn module_at(&self, site: SiteId) -> ModuleId {
        self.sites[site as usize].module
    }

    pub fn add_site(&mut self, place: Place, order: ProductOrder) -> SiteId {
        self.sites.push(Site { place: Some(place), order, module: self.modules.current });
        self.sites.len() as SiteId - 1
    }

    pub(in crate::logic) fn keep_sites(&mut self) {
        self.kept_sites = self.sites.len();
    }

    pub(in crate::logic) fn drop_unkept_sites(&mut self) {
        self.sites.truncate(self.kept_sites);
    }

    pub fn place_of(&self, site: SiteId) -> Option<Place> {
        self.sites[site as usize].place.clone()
    }

    pub fn order_at(&self, site: SiteId) -> ProductOrder {
        self.sites[site as usize].order
    }
}
