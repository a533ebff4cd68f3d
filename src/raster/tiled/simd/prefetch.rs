//! Hints to the cache.

/// In bytes, on every processor that [`prefetch`] does anything on.
pub const CACHE_LINE: isize = 64;

/// Asks for the cache line at `offset` bytes from `data`, wherever that is. A band reads more rows at once than the
/// processor's own prefetcher follows.
#[inline(always)]
pub fn prefetch<T: ?Sized>(data: *const T, offset: isize) {
    hint::<true>(data.cast::<i8>().wrapping_offset(offset));
}

/// The same, but no nearer than the L2 cache.
#[inline(always)]
pub fn prefetch_for_later<T: ?Sized>(data: *const T, offset: isize) {
    hint::<false>(data.cast::<i8>().wrapping_offset(offset));
}

/// Whether the processor goes on with its work during a hundred prefetches in a row. AMD's do, and Intel's wait.
pub fn absorbs_prefetches() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("sse4a"); // Intel's have never had it.
    #[cfg(not(target_arch = "x86_64"))]
    false
}

#[inline(always)]
#[allow(unsafe_code, unused_unsafe)]
fn hint<const SOON: bool>(_address: *const i8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: it is a hint, which reads nothing and cannot fault.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _MM_HINT_T1, _mm_prefetch};
        if SOON { _mm_prefetch::<_MM_HINT_T0>(_address) } else { _mm_prefetch::<_MM_HINT_T1>(_address) }
    }
}
