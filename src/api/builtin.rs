//! What the reference says of each built-in, for an editor's completion and help.

use std::fmt;

use super::Session;
use crate::library::REGISTRY;
use crate::logic::records::Record;

/// One entry of the reference. It prints as its signature.
///
/// ```
/// let sign = permlog::Session::builtins().find(|builtin| builtin.name() == "sign").unwrap();
/// assert_eq!((sign.to_string().as_str(), sign.topic()), ("sign(+Perm, -Sign)", "Permutations"));
/// assert!(sign.example().starts_with("sign("));
/// ```
#[derive(Clone, Copy)]
pub struct Builtin(&'static Record);

impl Builtin {
    /// Its name. Built-ins with different numbers of arguments may share one.
    pub fn name(&self) -> &'static str {
        self.0.signature.name.as_str()
    }

    /// What it does, in a sentence or two, with code in backquotes.
    pub fn summary(&self) -> &'static str {
        self.0.summary
    }

    /// The heading that it stands under.
    pub fn topic(&self) -> &'static str {
        self.0.topic
    }

    /// A query that uses it.
    pub fn example(&self) -> &'static str {
        self.0.example().first().copied().unwrap_or_default()
    }

    /// Other names that people look for it under.
    pub fn synonyms(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.0.traits.also_spelt.iter().chain(self.0.traits.sought_as).copied()
    }
}

impl fmt::Display for Builtin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.signature.fmt(f)
    }
}

impl Session {
    /// Every built-in of the [reference](Session::reference).
    pub fn builtins() -> impl Iterator<Item = Builtin> {
        REGISTRY.public().map(Builtin)
    }
}
