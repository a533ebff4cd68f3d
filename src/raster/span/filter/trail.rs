//! Filtering a cell asks for the texels of the next. This asks for those of a cell that follows no other.

use std::ops::Range;

use super::{ONE, View};
use crate::raster::Image;
use crate::raster::image::ImageRows;
use crate::raster::span::arch;
use crate::raster::span::grid::CELL_WIDTH;

/// The part of a pattern that was filtered last.
#[derive(Default)]
pub struct Trail {
    u: u32,
    v: u32,
    rows: Range<usize>,
}

impl Trail {
    /// Moves on to some rows of a cell. Asked for all at once, their texels arrive side by side rather than in turn.
    #[inline]
    pub fn follow(&mut self, image: &ImageRows, View { u, v, step }: View, rows: Range<usize>) {
        let is_next = v == self.v && u.wrapping_sub(self.u) <= (CELL_WIDTH as u32 + 1) * step;
        if !(is_next && self.rows.start <= rows.start && rows.end <= self.rows.end) {
            let line = |y: usize| ((v + y as u32 * step) / ONE) as usize;
            for line in (line(rows.start)..line(rows.end) + 1).step_by((step / ONE).max(1) as usize) {
                for plane in &image[line % Image::SIZE] {
                    arch::prefetch(plane, (u / ONE) as isize);
                    arch::prefetch(plane, (u / ONE) as isize + arch::CACHE_LINE);
                }
            }
        }
        *self = Self { u, v, rows };
    }
}
