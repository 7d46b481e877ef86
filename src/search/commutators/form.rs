//! Recognising a word as a commutator or a repeat, perhaps after a setup.

use itertools::Itertools;

use crate::search::pieces::{Alphabet, Letter, Word};

/// The word `setup core setup'`.
pub(crate) struct Form {
    pub setup: Word,
    pub core: Core,
}

pub(crate) enum Core {
    Commutator(Word, Word),
    Repeat(Word, usize),
    Plain(Word),
}

impl Core {
    fn letters(&self) -> usize {
        match self {
            Core::Commutator(first, second) => first.len() + second.len(),
            Core::Repeat(word, _) | Core::Plain(word) => word.len(),
        }
    }

    fn expanded(&self, alphabet: &Alphabet) -> Word {
        match self {
            Core::Commutator(first, second) => alphabet.commutator(first, second),
            Core::Repeat(word, times) => word.repeat(*times),
            Core::Plain(word) => word.clone(),
        }
    }
}

/// Whether two reduced words are the same, but for the order of letters that commute.
fn are_same(alphabet: &Alphabet, first: &[Letter], second: &[Letter]) -> bool {
    first.len() == second.len() && alphabet.joined(&[first, &alphabet.inverse_word(second)]).is_empty()
}

impl Form {
    /// The way to write `word` with the fewest letters, unless that is to write it out.
    pub fn of(alphabet: &Alphabet, word: &[Letter]) -> Option<Form> {
        /// The search is cubic in the length, and nobody learns longer words.
        const LONGEST: usize = 60;
        let mut forms = Vec::new();
        // The last move of a setup may have merged with the first of the core.
        let prefixes = (0..word.len().min(LONGEST) / 2).map(|end| &word[..end]);
        let merged = prefixes.clone().flat_map(|prefix| {
            let others = alphabet.letters().filter(|&last| alphabet.join(last, word[prefix.len()]));
            others.map(move |last| [prefix, &[last]].concat())
        });
        for setup in prefixes.map(<[Letter]>::to_vec).chain(merged).filter(|_| word.len() <= LONGEST) {
            let core = alphabet.conjugate(&alphabet.inverse_word(&setup), word);
            let (length, half) = (core.len(), core.len() / 2);
            let commutators =
                (1..half).map(|at| Core::Commutator(core[..at].to_vec(), core[at..half].to_vec()));
            let parts = (2..=half).filter(|part| length.is_multiple_of(*part));
            let repeats = parts.map(|part| Core::Repeat(core[..part].to_vec(), length / part));
            let plain = (length + 2 * setup.len() == word.len() && !setup.is_empty())
                .then(|| Core::Plain(core.clone()));
            let fits = |candidate: &Core| are_same(alphabet, &candidate.expanded(alphabet), &core);
            let found = commutators.chain(repeats).chain(plain).filter(fits).collect_vec();
            forms.extend(found.into_iter().map(|core| Form { setup: setup.clone(), core }));
        }
        forms.into_iter().min_by_key(|form| form.setup.len() + form.core.letters())
    }
}
