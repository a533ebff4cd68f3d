//! An allocator that counts the calling thread's allocations, and can fail them.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Usage {
    pub allocations: usize,
    /// Allocated and not freed.
    pub bytes: isize,
    pub peak_bytes: isize,
}

thread_local! {
    static USAGE: Cell<Usage> = const { Cell::new(Usage { allocations: 0, bytes: 0, peak_bytes: 0 }) };
    static ALLOWED: Cell<usize> = const { Cell::new(usize::MAX) };
}

pub struct Counting;

unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let Usage { allocations, bytes, peak_bytes } = USAGE.get();
        if allocations >= ALLOWED.get() {
            return std::ptr::null_mut();
        }
        let bytes = bytes + layout.size() as isize;
        USAGE.set(Usage { allocations: allocations + 1, bytes, peak_bytes: peak_bytes.max(bytes) });
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        USAGE.set(Usage { bytes: USAGE.get().bytes - layout.size() as isize, ..USAGE.get() });
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// [`Counting`] must be the global allocator.
pub fn usage_of(run: impl FnOnce()) -> Usage {
    USAGE.take();
    run();
    USAGE.get()
}

/// Runs with every allocation after the first `allowed` failing.
pub fn failing_after<T>(allowed: usize, run: impl FnOnce() -> T) -> T {
    USAGE.take();
    ALLOWED.set(allowed);
    let result = run();
    ALLOWED.set(usize::MAX);
    result
}
