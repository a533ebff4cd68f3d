//! Asks for the next band's pixels while this band is blended, so that waiting for memory and arithmetic overlap.
//!
//! It serves a target that is cleared, of which every pixel will be written. They can then be asked for in the order
//! of their addresses, which memory delivers fastest.

use std::ptr;

use super::arch::{self, CACHE_LINE};
use super::grid::CELL_HEIGHT;
use crate::target::{Pixel, Target};

/// About as many cache lines as arrive while one layer of a cell is blended.
const LINES: isize = 24;

pub struct Lookahead {
    /// A row of this band, to count from. It is never read.
    row: *const [Pixel],
    /// In bytes: from there to the row that is being asked for, on to the next, and along it.
    down: isize,
    row_step: isize,
    across: isize,
    rows_left: usize,
}

impl Lookahead {
    /// With more threads than one it does nothing, since the next band is likely to be another's.
    pub fn below(band: &mut Target, threads: usize) -> Self {
        let (row_step, rows_left) =
            (band.row_step(), if band.format().clear && threads == 1 { CELL_HEIGHT } else { 0 });
        let row = band.rows().next_back().map_or(ptr::from_ref(&[][..]), |(_, row)| row);
        Self { row, down: row_step, row_step, across: 0, rows_left }
    }

    /// Asks for a little more.
    #[inline(always)]
    pub fn step(&mut self) {
        if self.rows_left == 0 {
            return;
        }
        for line in 0..LINES {
            arch::prefetch(self.row, self.down.wrapping_add(self.across + line * CACHE_LINE));
        }
        self.across += LINES * CACHE_LINE;
        if self.across as usize >= self.row.len() * size_of::<Pixel>() {
            (self.down, self.across, self.rows_left) = (self.down.wrapping_add(self.row_step), 0, self.rows_left - 1);
        }
    }
}
