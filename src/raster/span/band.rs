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

        let mut lookahead = Lookahead::at(next);
        for x in (left..clip.right).step_by(CELL_WIDTH) {
            let place = Place { x, y };
            let seen = self.sight.look(simd, scene, place, place.tiles_in(clip));
            if seen.touched != 0 {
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
            if let Some(lookahead) = &mut lookahead {
                lookahead.below(scene, x, seen.touched);
            }
        }
        drawn.intersection(clip)
    }
}
