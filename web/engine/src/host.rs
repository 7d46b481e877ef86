//! What a session gets from the browser: a clock, a memory limit, and somewhere to send its output.

use std::alloc::System;
use std::cell::RefCell;
use std::path::Path;
use std::time::Duration;

use cap::Cap;
use permlog::{Control, Error, Host, Note, Result};
use serde_json::{Value as Json, json};
use wasm_bindgen::prelude::*;

use crate::remarks;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;
    #[wasm_bindgen(js_namespace = Date, js_name = now)]
    fn milliseconds_since_epoch() -> f64;
    /// The worker's own, which reaches the page even while the engine is busy.
    #[wasm_bindgen(js_name = postMessage)]
    fn post(event: &str);
}

#[global_allocator]
static ALLOCATOR: Cap<System> = Cap::new(System, usize::MAX);

/// A vector that doubles near the limit must still fit in WebAssembly's 4 GiB.
const MEMORY_MIB: usize = 1024;

/// More than this from one cell would only make the page slow.
const LONGEST_OUTPUT: usize = 200_000;
const MOST_NOTES: usize = 100;

pub fn control(seed: u32) -> Control {
    Control::new()
        .with_clock(|| Duration::from_secs_f64(milliseconds() / 1000.0))
        .with_memory(MEMORY_MIB)
        .with_memory_meter(|| ALLOCATOR.allocated())
        .with_seed(seed.into())
}

/// Sends events to the page while a cell is shown, and drops them at other times.
#[derive(Default)]
pub struct Page(RefCell<Option<Showing>>);

#[derive(Default)]
struct Showing {
    cell: String,
    unsent: String,
    /// Whether that was written to `user_error`, as a trace is.
    is_aside: bool,
    printed: usize,
    notes: usize,
    posts: usize,
    posted_at: f64,
}

impl Page {
    pub fn showing<T>(&self, cell: &str, work: impl FnOnce() -> T) -> T {
        self.0.replace(Some(Showing { cell: cell.to_owned(), ..Showing::default() }));
        let outcome = work();
        self.flush();
        self.0.take();
        outcome
    }

    pub fn send(&self, event: &Json) {
        self.flush();
        post(&event.to_string());
    }

    /// The first writes go at once. After that a message for each would swamp the page.
    fn write(&self, text: &str, is_aside: bool) {
        const UNBUFFERED_WRITES: usize = 500;
        const INTERVAL_MS: f64 = 50.0;
        let showing = &mut *self.0.borrow_mut();
        let Some(shown) = showing.as_mut().filter(|shown| shown.printed <= LONGEST_OUTPUT) else { return };
        if shown.is_aside != is_aside {
            shown.flush();
            shown.is_aside = is_aside;
        }
        shown.unsent += &text[..text.floor_char_boundary(LONGEST_OUTPUT - shown.printed)];
        shown.printed += text.len();
        let is_cut = shown.printed > LONGEST_OUTPUT;
        if is_cut {
            shown.unsent += "\n... the rest of the output is left out\n";
        }
        if is_cut || shown.posts < UNBUFFERED_WRITES || milliseconds() > shown.posted_at + INTERVAL_MS {
            shown.flush();
        }
    }
}

impl Showing {
    fn flush(&mut self) {
        if !self.unsent.is_empty() {
            (self.posts, self.posted_at) = (self.posts + 1, milliseconds());
            let text = std::mem::take(&mut self.unsent);
            post(&json!({ "type": "output", "text": text, "isAside": self.is_aside }).to_string());
        }
    }
}

impl Host for Page {
    fn print(&self, text: &str) -> Result<()> {
        self.write(text, false);
        Ok(())
    }

    fn print_error(&self, text: &str) {
        self.write(text, true);
    }

    fn flush(&self) {
        self.0.borrow_mut().iter_mut().for_each(Showing::flush);
    }

    fn note(&self, note: &Note) {
        let remark = self.0.borrow_mut().as_mut().and_then(|shown| {
            shown.notes += 1;
            (shown.notes <= MOST_NOTES).then(|| remarks::of_note(note, &shown.cell))
        });
        remark.into_iter().for_each(|remark| self.send(&json!({ "type": "remark", "remark": remark })));
    }

    fn read_file(&self, path: &Path) -> Result<String> {
        Err(Error::input(format!("cannot read {}: a web page has no access to files", path.display()))
            .with_help("use Open, or paste the file into a program cell"))
    }

    fn time_since_epoch(&self) -> Option<Duration> {
        Some(Duration::from_secs_f64(milliseconds_since_epoch() / 1000.0))
    }
}
