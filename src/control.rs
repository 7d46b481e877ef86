//! Budgets and cancellation, passed into every long loop.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

use rand::SeedableRng;

use crate::error::{Error, ErrorKind, Result, Setting};

/// The one random generator in use: its output is the same in every version.
pub(crate) type Random = rand::rngs::Xoshiro256PlusPlus;

pub(crate) fn seeded(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}

const MIB: usize = 1 << 20;

/// The time since some fixed moment.
type Clock = fn() -> Duration;

/// Bare WebAssembly has no clock of its own: `Instant::now` panics there.
const SYSTEM_CLOCK: Option<Clock> = if cfg!(all(target_family = "wasm", target_os = "unknown")) {
    None
} else {
    Some(|| {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    })
};

/// Somewhere to keep search tables that are slow to build, from one run to the next.
///
/// A store may forget or refuse anything, which costs only time. It must never give back other words than
/// it was given, because proofs that a solution is shortest rest on them.
pub trait TableStore: Send + Sync + std::fmt::Debug {
    /// The table saved under `key`, if it is whole and has exactly `length` words.
    fn load(&self, key: u128, length: usize) -> Option<Vec<u64>>;

    /// The number of words in the table saved under `key`. Tables whose size is not known beforehand are loaded
    /// only from a store that tells this.
    fn length(&self, _key: u128) -> Option<usize> {
        None
    }

    /// Saves a table. The key stands for the moves, the goal and the table's format; the label is for people.
    fn save(&self, key: u128, label: &str, words: &[u64]);
}

/// The limits on a piece of work, its random seed, and a way to stop it. Clones share one interrupt flag.
///
/// ```
/// use permlog::{Control, ErrorKind, Session};
/// use std::time::Duration;
///
/// let mut session = Session::new();
/// session.set_control(Control::new().with_timeout(Duration::from_millis(20)));
/// let error = session.query("repeat, fail")?.next().unwrap().unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Timeout);
/// # Ok::<(), permlog::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Control {
    interrupted: Arc<AtomicBool>,
    clock: Option<Clock>,
    timeout: Option<Duration>,
    /// What the clock read when the time limit began.
    started: Duration,
    memory: usize,
    memory_meter: Option<fn() -> usize>,
    seed: u64,
    store: Option<Arc<dyn TableStore>>,
    activity: Arc<Mutex<Option<String>>>,
}

impl Default for Control {
    fn default() -> Control {
        Control {
            interrupted: Arc::default(),
            clock: SYSTEM_CLOCK,
            timeout: None,
            started: Duration::ZERO,
            memory: 2048 * MIB,
            memory_meter: None,
            seed: 0,
            store: None,
            activity: Arc::default(),
        }
    }
}

impl Control {
    /// No time limit, 2048 MiB of memory, and seed 0.
    pub fn new() -> Control {
        Control::default()
    }

    /// Stops work once `timeout` has passed, counted from this call.
    ///
    /// On `wasm32-unknown-unknown` this needs [`with_clock`](Control::with_clock). Without a clock, work
    /// ends with an error instead of running past the limit.
    #[must_use]
    pub fn with_timeout(mut self, timeout: Duration) -> Control {
        // A time too long for the system to count, such as `Duration::MAX`, means no limit.
        self.timeout = i64::try_from(timeout.as_secs()).is_ok().then_some(timeout);
        self.started = self.now().unwrap_or_default();
        self
    }

    /// Reads the time from `clock` instead of from the system. It must give the time since some fixed
    /// moment, as JavaScript's `performance.now()` does. A time limit that is already set begins again.
    ///
    /// `wasm32-unknown-unknown` has no system clock, so time limits and `time/1` need this there.
    #[must_use]
    pub fn with_clock(mut self, clock: fn() -> Duration) -> Control {
        self.clock = Some(clock);
        self.started = clock();
        self
    }

    /// Limits tables, listings and recursion to about `mebibytes` MiB.
    #[must_use]
    pub fn with_memory(mut self, mebibytes: usize) -> Control {
        self.memory = mebibytes.saturating_mul(MIB);
        self
    }

    /// Takes a function that reports the bytes in use, as a counting allocator can. With one, the memory
    /// limit covers everything together; without, it covers each table, listing and stack on its own.
    #[must_use]
    pub fn with_memory_meter(mut self, bytes_in_use: fn() -> usize) -> Control {
        self.memory_meter = Some(bytes_in_use);
        self
    }

    /// Seeds the answers that are meant to be random, such as scrambles.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Control {
        self.seed = seed;
        self
    }

    /// Keeps slow tables in `store`, and looks for them there.
    #[must_use]
    pub fn with_store(mut self, store: Arc<dyn TableStore>) -> Control {
        self.store = Some(store);
        self
    }

    /// What long work under this control and its clones is doing now, for a progress line. The wording may
    /// change between versions. Any thread may ask.
    pub fn activity(&self) -> Option<String> {
        self.activity.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Makes work under this control and its clones stop soon. Any thread may call it.
    pub fn interrupt(&self) {
        self.interrupted.store(true, Ordering::Relaxed);
    }

    /// Clears an interrupt, so that new work can run.
    pub fn resume(&self) {
        self.interrupted.store(false, Ordering::Relaxed);
    }

    /// Polls the limits, for callers that loop themselves.
    ///
    /// # Errors
    /// When interrupted, out of time or out of memory.
    pub fn check(&self) -> Result<()> {
        if self.interrupted.load(Ordering::Relaxed) {
            return Err(Error::new(ErrorKind::Interrupted, "interrupted"));
        }
        if let Some(timeout) = self.timeout
            && self.now()?.saturating_sub(self.started) >= timeout
        {
            return Err(Error::new(ErrorKind::Timeout, "the time limit ran out"));
        }
        if self.memory_in_use() > self.memory {
            return Err(self.out_of_memory("the work"));
        }
        Ok(())
    }

    /// The same limits for work that can be done without: it gets `allowance`, and at most half of the time left.
    pub(crate) fn for_at_most(&self, allowance: Duration) -> Control {
        let Some(now) = self.clock.map(|clock| clock()) else { return self.clone() };
        let left = self.timeout.map(|timeout| timeout.saturating_sub(now.saturating_sub(self.started)));
        let timeout = left.map_or(allowance, |left| allowance.min(left / 2));
        Control { timeout: Some(timeout), started: now, ..self.clone() }
    }

    /// Polls on every 1024th step, for loops whose steps are too quick to poll each time.
    #[inline]
    pub(crate) fn check_at(&self, step: usize) -> Result<()> {
        if step % 1024 == 1023 { self.check() } else { Ok(()) }
    }

    /// The time since some fixed moment. The library reads no other clock.
    pub(crate) fn now(&self) -> Result<Duration> {
        self.clock.map(|clock| clock()).ok_or_else(|| {
            Error::limit("the time cannot be measured, because this platform has no clock")
                .with_help("`Control::with_clock` supplies one")
        })
    }

    /// The same for steps that each handle `size` points, which from some size are slow enough to poll each time.
    #[inline]
    pub(crate) fn check_work(&self, step: usize, size: usize) -> Result<()> {
        if size > 256 { self.check() } else { self.check_at(step) }
    }

    pub(crate) fn store(&self) -> Option<&dyn TableStore> {
        self.store.as_deref()
    }

    /// Makes `task` the activity until the result is dropped.
    pub(crate) fn announce(&self, task: String) -> Activity<'_> {
        let activity = Activity { control: self, task };
        activity.show(Some(activity.task.clone()));
        activity
    }

    pub(crate) fn random(&self) -> Random {
        seeded(self.seed)
    }

    pub(crate) fn has_time_limit(&self) -> bool {
        self.timeout.is_some()
    }

    pub(crate) fn memory_limit(&self) -> usize {
        self.memory
    }

    fn memory_in_use(&self) -> usize {
        self.memory_meter.map_or(0, |meter| meter())
    }

    pub(crate) fn spare_memory(&self) -> usize {
        self.memory.saturating_sub(self.memory_in_use())
    }

    /// Refuses, before it is made, an allocation that would pass the limit.
    pub(crate) fn reserve(&self, bytes: usize, what: &str) -> Result<()> {
        if bytes > self.spare_memory() { Err(self.out_of_memory(what)) } else { Ok(()) }
    }

    /// Refuses a listing that would not fit, and says how long it is.
    pub(crate) fn reserve_list(
        &self,
        count: &num_bigint::BigUint,
        bytes_each: usize,
        what: &str,
    ) -> Result<usize> {
        let fitting = usize::try_from(count)
            .ok()
            .filter(|count| count.saturating_mul(bytes_each) <= self.spare_memory());
        fitting.ok_or_else(|| self.out_of_memory(&format!("a list of {} {what}", quoted_size(count))))
    }

    pub(crate) fn out_of_memory(&self, what: &str) -> Error {
        Error::limit(format!("{what} needs more than the memory limit of {} MiB", self.memory / MIB))
            .with_advice("{} raises the limit", &[Setting::Memory])
    }
}

/// A size for a message. A huge one is rounded, since writing out its digits could outlast the time limit.
pub(crate) fn quoted_size(size: &num_bigint::BigUint) -> String {
    match size.bits() {
        bits @ 300.. => format!("about 10^{:.0}", bits as f64 * std::f64::consts::LOG10_2),
        _ => size.to_string(),
    }
}

pub(crate) struct Activity<'a> {
    control: &'a Control,
    task: String,
}

impl Activity<'_> {
    fn show(&self, text: Option<String>) {
        *self.control.activity.lock().unwrap_or_else(PoisonError::into_inner) = text;
    }

    pub fn reach(&self, done: usize, total: usize) {
        self.show(Some(format!("{}: {}%", self.task, 100 * done as u128 / total.max(1) as u128)));
    }
}

impl Drop for Activity<'_> {
    fn drop(&mut self) {
        self.show(None);
    }
}

/// How deep a term may nest other than through its last argument.
pub(crate) const DEEPEST_RECURSION: usize = 500_000;

/// Runs one level of a recursion whose depth the user controls, on a stack that grows on the heap.
pub(crate) fn deeper<T, E: From<Error>>(body: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    thread_local!(static DEPTH: Cell<usize> = const { Cell::new(0) });
    let depth = DEPTH.get();
    if depth >= DEEPEST_RECURSION {
        let message = format!("a term or expression is cyclic, or nests more than {DEEPEST_RECURSION} deep");
        return Err(Error::limit(message).into());
    }
    DEPTH.set(depth + 1);
    let result = if depth % 8 == 7 { stacker::maybe_grow(256 << 10, 8 * MIB, body) } else { body() };
    DEPTH.set(depth);
    result
}
