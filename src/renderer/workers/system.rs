//! What is asked of a Unix system before a worker starts.
#![allow(unsafe_code)]

use std::{mem, ptr};

/// Raised by a thread's own instructions. Blocked, they would kill the process before a crash reporter saw them.
const FAULTS: [libc::c_int; 6] = [libc::SIGBUS, libc::SIGFPE, libc::SIGILL, libc::SIGSEGV, libc::SIGSYS, libc::SIGTRAP];

/// Runs `spawn` with every asynchronous signal blocked. A new thread inherits that, so at no moment can it take one.
pub fn with_signals_blocked<T>(spawn: impl FnOnce() -> T) -> T {
    struct Mask(libc::sigset_t);

    impl Drop for Mask {
        fn drop(&mut self) {
            // SAFETY: the set is one that `pthread_sigmask` wrote.
            unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, &self.0, ptr::null_mut()) };
        }
    }

    // SAFETY: a set is plain bits, for which zeros are valid.
    let _hosts = unsafe {
        let (mut blocked, mut hosts) = (mem::zeroed(), mem::zeroed());
        libc::sigfillset(&mut blocked);
        for fault in FAULTS {
            libc::sigdelset(&mut blocked, fault);
        }
        libc::pthread_sigmask(libc::SIG_BLOCK, &blocked, &mut hosts);
        Mask(hosts)
    };
    spawn()
}

/// Whether the process's limits leave room to map this much more memory. None of it is touched, so it costs no pages.
pub fn has_room_for(bytes: usize) -> bool {
    let (access, kind) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANON);
    // SAFETY: the system chooses an unused address, and only that mapping is removed.
    unsafe {
        let mapping = libc::mmap(ptr::null_mut(), bytes, access, kind, -1, 0);
        mapping != libc::MAP_FAILED && libc::munmap(mapping, bytes) == 0
    }
}
