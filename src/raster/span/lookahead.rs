//! Asks for what a thread's next band will read while this one is drawn, so that waiting and arithmetic overlap.
//!
//! The guess is that the next band needs what lies below the cells that this one draws. So a frame that draws little
//! asks for little.

use super::Scene;
use super::arch::{self, CACHE_LINE};
use super::filter::{ONE, View};
use super::grid::{self, ALL, Bits, CELL_HEIGHT, CELL_WIDTH, LANES, Place, TILE, Tiles};
use crate::raster::Image;
use crate::target::{Pixel, Target};

pub struct Lookahead {
    /// The next band's first row: where it is in the picture, and in memory.
    y: usize,
    row: *const Pixel,
    row_step: isize,
    /// The tiles that are written whatever is drawn.
    always: Tiles,
    /// The columns of cells whose texels have been asked for, so that their repeats need not ask.
    asked: u64,
}

impl Lookahead {
    /// None where it would not pay.
    pub fn at(next: &Target) -> Option<Self> {
        let y = next.clip().top;
        (arch::absorbs_prefetches() && !next.clip().is_empty()).then(|| Self {
            y,
            row: next.address(0, y),
            row_step: next.row_step(),
            always: if next.format().clear { ALL } else { 0 },
            asked: 0,
        })
    }

    /// Asks for what lies below the tiles that were drawn in the cell at `x`.
    #[inline(always)]
    pub fn below(&mut self, scene: &Scene, x: usize, drawn: Tiles) {
        self.pixels(x, drawn);
        let Some(sampler) = scene.plan.samplers.first() else { return };
        let column = 1 << (sampler.first_repeat(x) / CELL_WIDTH % 64);
        if drawn != 0 && self.asked & column == 0 {
            self.asked |= column;
            self.texels(scene, x);
        }
    }

    #[inline(always)]
    fn pixels(&self, x: usize, tiles: Tiles) {
        for block in Bits(grid::blocks(tiles | self.always)) {
            let (left, top) = grid::corner(block);
            // Its last pixel, since a block may straddle two cache lines and the first is its neighbour's last.
            let end = self.row.wrapping_add(x + left + LANES - 1);
            for row in top..top + TILE {
                arch::prefetch_for_later(end, self.row_step.wrapping_mul(row as isize));
            }
        }
    }

    #[inline(always)]
    fn texels(&self, scene: &Scene, x: usize) {
        for sampler in &scene.plan.samplers {
            let View { u, v, step } = sampler.at(Place { x, y: self.y });
            if step > 2 * ONE {
                continue; // The filter skips rows at such a scale.
            }
            let (image, width) = (scene.image.rows(), (CELL_WIDTH as u32 * step).div_ceil(ONE) as isize);
            for row in v / ONE..=(v + CELL_HEIGHT as u32 * step) / ONE {
                for plane in &image[row as usize % Image::SIZE] {
                    arch::prefetch_for_later(plane, (u / ONE) as isize + width);
                    if width > CACHE_LINE {
                        arch::prefetch_for_later(plane, (u / ONE) as isize + width - CACHE_LINE);
                    }
                }
            }
        }
    }
}
