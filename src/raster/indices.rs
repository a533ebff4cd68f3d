//! A run of items in a display list.

use std::ops::Range;

/// Indices into one of a display list's vectors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Indices {
    pub start: u32,
    pub end: u32,
}

impl Indices {
    #[inline(always)]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        (self.end - self.start) as usize
    }
}
