//! Prefetches what a thread's next band will read while this one is drawn, so that waiting and arithmetic overlap.
//!
//! A host's own frame pushes the texels and the target out of the nearer caches, and a band reads more rows at once
//! than the processor's own prefetcher follows.

use super::job::Job;
use crate::raster::tiled::grid::{self, ALL_TILES, Bits, CELL_HEIGHT, CELL_WIDTH, Cell, LANES, TILE, Tiles};
use crate::raster::tiled::paint::{Q16_ONE, Sampler, Tap};
use crate::raster::tiled::simd::{self, CACHE_LINE};
use crate::target::Target;

/// With more patterns than this, most are not in the next band.
const MAX_PATTERNS: usize = 2;

/// The rows of the first two patterns that a band will read, which lie side by side in memory.
#[derive(Clone, Copy, Default)]
pub struct TexelStreams {
    /// Addresses, which are never read.
    starts: [usize; MAX_PATTERNS],
    offset: usize,
    length: usize,
}

impl TexelStreams {
    /// For the band at `y`.
    pub fn of(job: &Job, y: usize) -> Self {
        let (mut streams, mut count) = (Self::default(), 0);
        for sampler in job.plan.samplers.iter().take(MAX_PATTERNS).flatten().filter(|sampler| sampler.smooth) {
            let Some(image) = job.patterns.images[sampler.image] else { continue };
            sampler.taps(image, Cell { x: 0, y }, 1, |Tap { level, y, .. }| {
                let [top, bottom] =
                    [y.start, y.start + CELL_HEIGHT as u32 * y.step].map(|place| (place / Q16_ONE) as usize);
                let rows = level.rows(top + 1..bottom + 2);
                streams.starts[count..].fill(rows.as_ptr().addr());
                (streams.length, count) = (streams.length.max(rows.len()), count + 1);
            });
        }
        streams
    }

    /// Prefetches one more cache line of each.
    #[inline(always)]
    pub fn advance(&mut self) {
        for start in self.starts {
            simd::prefetch_for_later(std::ptr::without_provenance::<u8>(start), self.offset as isize);
        }
        self.offset = self.length.min(self.offset + CACHE_LINE as usize);
    }
}

/// Prefetches, in a burst after each cell, the pixels and texels below what it drew.
///
/// It is for AMD's processors alone. It saves 5 to 16% on Zen 4, but Intel's stall on such bursts: Ice Lake would lose
/// about as much, and Skylake up to 31%.
pub struct Prefetcher {
    /// The next band's first row: where it is in the picture, and in memory.
    y: usize,
    row: *const u8,
    row_step: isize,
    pixel_size: usize,
    /// The tiles that are written whatever is drawn.
    always: Tiles,
    /// The columns of cells whose texels have been prefetched, so that their repeats need not be.
    done: u64,
}

impl Prefetcher {
    /// None where it would not pay.
    pub fn at(next: &Target) -> Option<Self> {
        let y = next.clip().top;
        (simd::absorbs_prefetches() && !next.clip().is_empty()).then(|| Self {
            y,
            row: next.address(0, y),
            row_step: next.row_step(),
            pixel_size: next.format().pixel_size(),
            always: if next.format().clear { ALL_TILES } else { 0 },
            done: 0,
        })
    }

    /// Prefetches what lies below the tiles that were drawn in the cell at `x`.
    pub fn below(&mut self, job: &Job, x: usize, drawn: Tiles) {
        self.pixels(x, drawn);
        let samplers = &job.plan.samplers;
        let Some(Some(first)) = samplers.first().filter(|_| samplers.len() <= MAX_PATTERNS) else { return };
        let column = 1 << (first.first_repeat(x) / CELL_WIDTH % 64);
        if drawn != 0 && self.done & column == 0 {
            self.done |= column;
            samplers.iter().flatten().filter(|sampler| sampler.smooth).for_each(|sampler| self.texels(job, sampler, x));
        }
    }

    fn pixels(&self, x: usize, tiles: Tiles) {
        for block in Bits(grid::blocks(tiles | self.always)) {
            let (left, top) = grid::corner(block);
            // Its last pixel, since a block may straddle two cache lines and the first is its neighbour's last.
            let end = self.row.wrapping_add((x + left + LANES - 1) * self.pixel_size);
            for row in top..top + TILE {
                simd::prefetch_for_later(end, self.row_step.wrapping_mul(row as isize));
            }
        }
    }

    fn texels(&self, job: &Job, sampler: &Sampler, x: usize) {
        let Some(image) = job.patterns.images[sampler.image] else { return };
        sampler.taps(image, Cell { x, y: self.y }, 1, |tap| {
            let (left, width) = (tap.x.start / Q16_ONE, (CELL_WIDTH as u32 * tap.x.step).div_ceil(Q16_ONE));
            for row in tap.y.start / Q16_ONE..=(tap.y.start + CELL_HEIGHT as u32 * tap.y.step) / Q16_ONE {
                for plane in [0, 1, 2].map(|channel| tap.level.plane((row as usize).min(tap.level.height()), channel)) {
                    simd::prefetch_for_later(plane, (left + width) as isize);
                    if width as isize > CACHE_LINE {
                        simd::prefetch_for_later(plane, (left + width) as isize - CACHE_LINE);
                    }
                }
            }
        });
    }
}
