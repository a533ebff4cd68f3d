//! The opt-in thread pool: joined when it is dropped, and abandoned in a forked child.

#[cfg(all(unix, not(target_family = "wasm")))]
mod system;

/// Elsewhere no signal comes to a thread of its own accord, and there is no `ulimit`.
#[cfg(not(all(unix, not(target_family = "wasm"))))]
mod system {
    pub fn with_signals_blocked<T>(spawn: impl FnOnce() -> T) -> T {
        spawn()
    }

    pub fn has_room_for(_bytes: usize) -> bool {
        true
    }
}

use std::sync::{Arc, Barrier};
use std::thread::{self, JoinHandle};
use std::{io, mem};

use rayon_core::{ThreadBuilder, ThreadPool, ThreadPoolBuilder};

use crate::{float_mode, panics};

const STACK_BYTES: usize = 2 << 20;
/// The memory that must be free, beyond its stack, for a worker to start. Its small allocations abort if they fail, and
/// glibc sets 64 MiB aside at the first of them. The rest is left for the host and for the draw.
const SPARE_BYTES: usize = 128 << 20;

pub struct Workers {
    /// As asked for, with the caller's.
    threads: usize,
    /// None also when threads could not be started: the caller then draws alone.
    pool: Option<ThreadPool>,
    handles: Vec<JoinHandle<()>>,
    process: u32,
}

impl Workers {
    pub const NONE: Self = Self { threads: 1, pool: None, handles: Vec::new(), process: 0 };

    pub fn start(threads: usize) -> Self {
        if threads == 1 {
            return Self::NONE;
        }
        let mut workers = Self { threads, pool: None, handles: Vec::new(), process: process_id() };
        if system::has_room_for((threads - 1) * STACK_BYTES + SPARE_BYTES) {
            workers.pool = build_pool(threads - 1, &mut workers.handles);
        }
        if workers.pool.is_none() {
            // Those that did start have been told to end, and their stacks are better given back.
            workers.join();
        }
        workers
    }

    /// Whether these are the workers for a thread count.
    pub fn serve(&self, threads: usize) -> bool {
        self.threads == threads && !self.were_left_behind()
    }

    pub fn pool(&self) -> Option<&ThreadPool> {
        self.pool.as_ref()
    }

    fn join(&mut self) {
        for handle in self.handles.drain(..) {
            // A worker's panics went to the draws that they happened in.
            let _ = handle.join();
        }
    }

    /// A forked child inherits the pool's memory, and none of its threads.
    fn were_left_behind(&self) -> bool {
        self.threads > 1 && self.process != process_id()
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        if self.were_left_behind() {
            // Their locks may be held for ever, by threads that do not exist here.
            mem::forget((self.pool.take(), mem::take(&mut self.handles)));
        }
        self.pool = None;
        self.join();
    }
}

/// Rayon's own threads are detached, and could still be running our code when the library is unloaded. These are not.
fn build_pool(workers: usize, handles: &mut Vec<JoinHandle<()>>) -> Option<ThreadPool> {
    // Each worker has taken its memory before the room for the next is measured.
    let started = Arc::new(Barrier::new(2));
    let announce = Arc::clone(&started);
    ThreadPoolBuilder::new()
        .num_threads(workers)
        .start_handler(move |_| _ = announce.wait())
        .spawn_handler(|worker| {
            handles.push(spawn(worker)?);
            started.wait();
            Ok(())
        })
        .build()
        .ok()
}

fn spawn(worker: ThreadBuilder) -> io::Result<JoinHandle<()>> {
    if !system::has_room_for(STACK_BYTES + SPARE_BYTES) {
        return Err(io::ErrorKind::OutOfMemory.into());
    }
    system::with_signals_blocked(|| {
        thread::Builder::new().name("puddle-vignette".into()).stack_size(STACK_BYTES).spawn(|| {
            panics::adopt_thread();
            float_mode::with_default(|| worker.run());
        })
    })
}

/// Only Unix forks, and on the web asking would panic.
fn process_id() -> u32 {
    if cfg!(unix) { std::process::id() } else { 0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_workers_panic_reaches_the_caller_with_its_place() {
        let workers = Workers::start(3);
        let (line, fail) = (line!(), || panic!("band {} is missing", STACK_BYTES >> 20));
        for _ in 0..2 {
            let report = panics::catch(|| workers.pool().unwrap().install(fail), str::to_owned);
            assert_eq!(report, format!("{}:{line}: band 2 is missing", file!()));
        }
    }
}
