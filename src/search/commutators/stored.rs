//! Keeping a library that was slow to mine in the caller's [`TableStore`](crate::TableStore).
//!
//! It is stored whole, with the work that it took, so a solve goes the same way with the cache as without.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use twox_hash::XxHash3_128;

use super::library::Library;
use crate::control::Control;
use crate::error::Result;
use crate::search::pieces::Pieces;

/// Change it whenever a stored field, the numbering of frames, or what mining finds changes.
const FORMAT: &str = "commutators 1";

/// A library that takes less work, about a second's worth, is mined again each time.
const WORTH_STORING: f64 = 1e9;

/// What can be written as 16-bit numbers, and read back.
pub(super) trait Stored: Sized {
    fn write(&self, out: &mut Vec<u16>);
    fn read(input: &mut impl Iterator<Item = u16>) -> Option<Self>;
}

/// Stores a struct as its fields, in order.
macro_rules! stored_fields {
    ($name:ty: $($field:ident),*) => {
        impl $crate::search::commutators::stored::Stored for $name {
            fn write(&self, out: &mut Vec<u16>) {
                $($crate::search::commutators::stored::Stored::write(&self.$field, out);)*
            }

            fn read(input: &mut impl Iterator<Item = u16>) -> Option<Self> {
                Some(Self { $($field: $crate::search::commutators::stored::Stored::read(input)?),* })
            }
        }
    };
}
pub(super) use stored_fields;

macro_rules! stored_numbers {
    ($($number:ty),*) => {$(
        impl Stored for $number {
            fn write(&self, out: &mut Vec<u16>) {
                out.extend(self.to_le_bytes().as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)));
            }

            fn read(input: &mut impl Iterator<Item = u16>) -> Option<Self> {
                input.flat_map(u16::to_le_bytes).next_array().map(Self::from_le_bytes)
            }
        }
    )*};
}

stored_numbers!(u16, u32, u64, u128, f64);
stored_fields!(Range<usize>: start, end);

impl Stored for usize {
    fn write(&self, out: &mut Vec<u16>) {
        (*self as u32).write(out);
    }

    fn read(input: &mut impl Iterator<Item = u16>) -> Option<usize> {
        u32::read(input).map(|number| number as usize)
    }
}

impl Stored for [u16; 2] {
    fn write(&self, out: &mut Vec<u16>) {
        out.extend(self);
    }

    fn read(input: &mut impl Iterator<Item = u16>) -> Option<Self> {
        input.next_array()
    }
}

impl<T: Stored> Stored for Vec<T> {
    fn write(&self, out: &mut Vec<u16>) {
        self.len().write(out);
        self.iter().for_each(|item| item.write(out));
    }

    fn read(input: &mut impl Iterator<Item = u16>) -> Option<Self> {
        (0..usize::read(input)?).map(|_| T::read(input)).collect()
    }
}

impl<T: Stored> Stored for Option<T> {
    fn write(&self, out: &mut Vec<u16>) {
        out.push(self.is_some().into());
        self.iter().for_each(|item| item.write(out));
    }

    fn read(input: &mut impl Iterator<Item = u16>) -> Option<Self> {
        if input.next()? == 0 { Some(None) } else { T::read(input).map(Some) }
    }
}

impl<K: Stored + Eq + std::hash::Hash, V: Stored> Stored for FxHashMap<K, V> {
    fn write(&self, out: &mut Vec<u16>) {
        self.len().write(out);
        for (key, value) in self {
            key.write(out);
            value.write(out);
        }
    }

    fn read(input: &mut impl Iterator<Item = u16>) -> Option<Self> {
        (0..usize::read(input)?).map(|_| K::read(input).zip(V::read(input))).collect()
    }
}

/// A hash of everything that a library depends on.
fn key(pieces: &Pieces, control: &Control) -> u128 {
    let mut facts = FORMAT.encode_utf16().collect_vec();
    pieces.images.write(&mut facts);
    pieces.goal.write(&mut facts);
    pieces.slots.write(&mut facts);
    pieces.alphabet.costs.write(&mut facts);
    (control.memory_limit() as u64).write(&mut facts);
    XxHash3_128::oneshot(&facts.into_iter().flat_map(u16::to_le_bytes).collect_vec())
}

impl Library {
    pub fn load_or_mine(pieces: &Pieces, control: &Control) -> Result<Library> {
        let Some(store) = control.store() else { return Library::new(pieces, control) };
        let (key, parts) =
            (key(pieces, control), |word: u64| [0, 16, 32, 48].map(|shift| (word >> shift) as u16));
        let words = store.length(key).and_then(|length| store.load(key, length));
        if let Some(library) = words.and_then(|words| Library::read(&mut words.into_iter().flat_map(parts))) {
            return Ok(library);
        }
        let (library, mut out) = (Library::new(pieces, control)?, Vec::new());
        if library.work >= WORTH_STORING {
            library.write(&mut out);
            let word = |parts: &[u16]| parts.iter().rev().fold(0, |word, &part| word << 16 | u64::from(part));
            let label =
                format!("commutators, for {} moves on {} pieces", pieces.alphabet.len(), pieces.slots.len());
            store.save(key, &label, &out.chunks(4).map(word).collect_vec());
        }
        Ok(library)
    }
}
