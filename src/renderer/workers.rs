//! The opt-in thread pool: joined when it is dropped, and abandoned in a forked child.

use std::mem;
use std::thread::{self, JoinHandle};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use crate::panics;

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
        // Rayon's own threads are detached, and could still be running our code when the library is unloaded.
        let mut handles = Vec::new();
        let pool = ThreadPoolBuilder::new()
            .num_threads(threads - 1)
            .start_handler(|_| panics::adopt_thread())
            .spawn_handler(|worker| {
                handles.push(thread::Builder::new().name("puddle-vignette".into()).spawn(|| worker.run())?);
                Ok(())
            })
            .build();
        Self { threads, pool: pool.ok(), handles, process: process_id() }
    }

    /// Whether these are the workers for a thread count.
    pub fn serve(&self, threads: usize) -> bool {
        self.threads == threads && !self.were_left_behind()
    }

    pub fn pool(&self) -> Option<&ThreadPool> {
        self.pool.as_ref()
    }

    /// A forked child inherits the pool's memory, and none of its threads.
    fn were_left_behind(&self) -> bool {
        self.threads > 1 && self.process != process_id()
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        let (pool, handles) = (self.pool.take(), mem::take(&mut self.handles));
        if self.were_left_behind() {
            // Their locks may be held for ever, by threads that do not exist here.
            mem::forget((pool, handles));
            return;
        }
        drop(pool);
        for handle in handles {
            // A worker's panics went to the draws that they happened in.
            let _ = handle.join();
        }
    }
}

/// Only Unix forks, and on the web asking would panic.
fn process_id() -> u32 {
    if cfg!(unix) { std::process::id() } else { 0 }
}
