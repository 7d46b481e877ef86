//! The format of a cached table. Numbers are little-endian.
//!
//! | bytes | field |
//! |---|---|
//! | 16 | `permlog table 1\n`, where 1 is the format's version |
//! | 16 | the key |
//! | 8 | the number of words |
//! | 1 + n | the label's length, and the label |
//! | 8 each | the words |
//! | 16 | the XXH3 checksum of the key and the words |

use std::io::{self, Read, Write};

use twox_hash::XxHash3_128;

const MAGIC: &[u8; 16] = b"permlog table 1\n";
const WORDS_AT_ONCE: usize = 1 << 15;

pub struct Header {
    key: u128,
    pub length: u64,
    pub label: String,
}

fn take<const BYTES: usize>(file: &mut impl Read) -> Option<[u8; BYTES]> {
    let mut bytes = [0; BYTES];
    file.read_exact(&mut bytes).ok().map(|()| bytes)
}

impl Header {
    pub fn read(file: &mut impl Read) -> Option<Header> {
        take(file).filter(|magic| magic == MAGIC)?;
        let (key, length) = (u128::from_le_bytes(take(file)?), u64::from_le_bytes(take(file)?));
        let mut label = vec![0; u8::from_le_bytes(take(file)?).into()];
        file.read_exact(&mut label).ok()?;
        let label = String::from_utf8(label).ok().filter(|label| !label.contains(char::is_control))?;
        Some(Header { key, length, label })
    }

    /// The size of a whole file with this header.
    pub fn file_bytes(&self) -> Option<u64> {
        self.length.checked_mul(8)?.checked_add(57 + self.label.len() as u64)
    }
}

fn checksum_for(key: u128) -> XxHash3_128 {
    let mut checksum = XxHash3_128::new();
    checksum.write(&key.to_le_bytes());
    checksum
}

/// The words, if the file is whole and is the table that was asked for.
pub fn read(file: &mut impl Read, key: u128, length: usize) -> Option<Vec<u64>> {
    Header::read(file).filter(|header| header.key == key && header.length == length as u64)?;
    let (mut words, mut checksum) = (Vec::with_capacity(length), checksum_for(key));
    let mut buffer = vec![0; 8 * WORDS_AT_ONCE.min(length)];
    while words.len() < length {
        let bytes = &mut buffer[..8 * WORDS_AT_ONCE.min(length - words.len())];
        file.read_exact(bytes).ok()?;
        checksum.write(bytes);
        words.extend(bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)));
    }
    (u128::from_le_bytes(take(file)?) == checksum.finish_128()).then_some(words)
}

pub fn write(file: &mut impl Write, key: u128, label: &str, words: &[u64]) -> io::Result<()> {
    let label = &label[..label.floor_char_boundary(u8::MAX.into())];
    let length = (words.len() as u64).to_le_bytes();
    file.write_all(
        &[MAGIC, &key.to_le_bytes()[..], &length, &[label.len() as u8], label.as_bytes()].concat(),
    )?;
    let mut checksum = checksum_for(key);
    for some in words.chunks(WORDS_AT_ONCE) {
        let bytes: Vec<u8> = some.iter().flat_map(|word| word.to_le_bytes()).collect();
        checksum.write(&bytes);
        file.write_all(&bytes)?;
    }
    file.write_all(&checksum.finish_128().to_le_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_damaged_file_gives_the_true_words_or_nothing() {
        let (words, mut file): (Vec<u64>, _) = ((0..40).map(|word| word * word).collect(), Vec::new());
        write(&mut file, 7, "squares", &words).unwrap();
        assert_eq!(Header::read(&mut &file[..]).unwrap().file_bytes(), Some(file.len() as u64));
        assert_eq!(read(&mut &file[..], 7, 40).as_ref(), Some(&words));
        assert_eq!((read(&mut &file[..], 8, 40), read(&mut &file[..], 7, 39)), (None, None));
        for (at, bit) in (0..file.len()).flat_map(|at| (0..8).map(move |bit| (at, bit))) {
            assert_eq!(read(&mut &file[..at], 7, 40), None);
            let mut damaged = file.clone();
            damaged[at] ^= 1 << bit;
            assert!(read(&mut &damaged[..], 7, 40).is_none_or(|found| found == words));
        }
    }
}
