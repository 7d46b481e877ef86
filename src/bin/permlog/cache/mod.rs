//! Search tables that are slow to build, kept in the user's cache folder. Failures here are ignored, since
//! a table can always be built again.

mod table_file;

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use etcetera::BaseStrategy;
use permlog::TableStore;
use table_file::Header;

/// The size of the whole cache above which the least recently used tables are removed.
const MOST_BYTES: u64 = 8 << 30;
const WHOLE: &str = "table";
const UNFINISHED: &str = "part";

#[derive(Debug)]
pub struct Cache;

/// A file in the cache folder.
pub struct Entry {
    pub path: PathBuf,
    pub bytes: u64,
    used: SystemTime,
}

impl Entry {
    /// What the table is for, unless the file is damaged, unfinished or from another version.
    pub fn label(&self) -> Option<String> {
        let header = Header::read(&mut File::open(&self.path).ok()?)?;
        (header.file_bytes() == Some(self.bytes)).then_some(header.label)
    }
}

pub fn folder() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("permlog"))
}

fn path_of(key: u128) -> Option<PathBuf> {
    Some(folder()?.join(format!("{key:032x}.{WHOLE}")))
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own == extension)
}

/// The tables in the folder, the most recently used first.
pub fn entries() -> Vec<Entry> {
    let listing = folder().and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten().flatten();
    let entry = |found: fs::DirEntry| {
        let (path, metadata) = (found.path(), found.metadata().ok()?);
        let is_ours = metadata.is_file() && (has_extension(&path, WHOLE) || has_extension(&path, UNFINISHED));
        is_ours.then_some(Entry { path, bytes: metadata.len(), used: metadata.modified().ok()? })
    };
    let mut entries: Vec<Entry> = listing.filter_map(entry).collect();
    entries.sort_by_key(|entry| std::cmp::Reverse(entry.used));
    entries
}

/// Removes abandoned partial files, and old tables while the cache is too large. The newest always stays.
fn evict() {
    const ABANDONED_AFTER: Duration = Duration::from_secs(3600);
    let mut total = 0;
    for (place, Entry { path, bytes, used }) in entries().into_iter().enumerate() {
        total += bytes;
        let is_abandoned =
            has_extension(&path, UNFINISHED) && used.elapsed().is_ok_and(|age| age > ABANDONED_AFTER);
        if is_abandoned || (place > 0 && total > MOST_BYTES) {
            let _ = fs::remove_file(path);
        }
    }
}

impl TableStore for Cache {
    fn load(&self, key: u128, length: usize) -> Option<Vec<u64>> {
        let mut file = File::open(path_of(key)?).ok()?;
        let words = table_file::read(&mut file, key, length)?;
        let _ = file.set_modified(SystemTime::now());
        Some(words)
    }

    fn length(&self, key: u128) -> Option<usize> {
        let mut file = File::open(path_of(key)?).ok()?;
        let header = Header::read(&mut file)?;
        (header.file_bytes()? == file.metadata().ok()?.len()).then_some(header.length as usize)
    }

    /// The file gets its name only once it is whole, so that other processes see all of it or none.
    fn save(&self, key: u128, label: &str, words: &[u64]) {
        let Some(path) = path_of(key) else { return };
        let unfinished = path.with_extension(format!("{}.{UNFINISHED}", std::process::id()));
        let write = || {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            let mut file = BufWriter::new(File::create(&unfinished)?);
            table_file::write(&mut file, key, label, words)?;
            file.flush()?;
            drop(file);
            fs::rename(&unfinished, &path)
        };
        if write().is_err() {
            let _ = fs::remove_file(&unfinished);
        }
        evict();
    }
}
