//! Draws one band, cell by cell.

use fearless_simd::Simd;

use super::cell::CellPainter;
use super::grid::{CELL_HEIGHT, CELL_WIDTH, Place};
use super::lookahead::Lookahead;
use super::plan::Plan;
use super::sight::Sight;
use super::{Scene, transfer};
use crate::geometry::Rect;
use crate::memory::OutOfMemory;
use crate::target::Target;

/// The memory of one thread.
#[derive(Default)]
pub struct BandPainter {
    sight: Sight,
    cell: CellPainter,
}

impl BandPainter {
    /// Makes all the room that drawing a plan can need.
    pub fn prepare(&mut self, plan: &Plan) -> Result<(), OutOfMemory> {
        self.sight.prepare(plan)?;
        self.cell.prepare()
    }

    /// `next` is the band that this thread will draw after it. Returns a rectangle around the pixels drawn.
    #[inline(always)]
    pub fn draw<S: Simd>(&mut self, simd: S, scene: &Scene, band: &mut Target, next: &Target) -> Rect {
        let (clip, format) = (band.clip(), band.format());
        let (left, y) = (clip.left / CELL_WIDTH * CELL_WIDTH, clip.top / CELL_HEIGHT * CELL_HEIGHT);
        let mut drawn = Rect::default();
        if !self.sight.start_band(simd, scene, y) {
            if format.clear {
                band.rows().for_each(|(_, row)| row.fill(format.blank()));
            }
            return drawn;
        }

        self.cell.start_band();
        let lookahead = Lookahead::at(next);
        // Cells that show the same part of a pattern are drawn one after another, so that it is filtered once.
        let period = scene.plan.samplers.first().map_or(CELL_WIDTH, |sampler| sampler.period());
        for first in (left..clip.right.min(left + period)).step_by(CELL_WIDTH) {
            let (mut place, mut is_used) = (Place { x: first, y }, false);
            while place.x < clip.right {
                let seen = self.sight.look(simd, scene, place, place.tiles_in(clip));
                if seen.touched != 0 {
                    is_used = true;
                    drawn = drawn.union(place.rect_around(seen.touched));
                }
                if seen.touched != 0 || format.clear {
                    transfer::edit_cell(
                        band,
                        place,
                        #[inline(always)]
                        |window| self.cell.draw(simd, scene, place, seen, window),
                    );
                }
                if let Some(lookahead) = &lookahead {
                    lookahead.pixels(place.x, seen.touched);
                }
                place.x += period;
            }
            if is_used && let Some(lookahead) = &lookahead {
                lookahead.texels(scene, first);
            }
        }
        drawn.intersection(clip)
    }
}
