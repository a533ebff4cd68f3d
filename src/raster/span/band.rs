//! Draws one band, cell by cell.

use fearless_simd::Simd;

use super::Scene;
use super::bins::Intervals;
use super::cell::CellPainter;
use super::grid::{CELL_HEIGHT, CELL_WIDTH, Place};
use super::plan::Plan;
use super::transfer::Rows;
use crate::geometry::Rect;
use crate::memory::{OutOfMemory, TryGrow};
use crate::target::Target;

/// The memory of one thread.
#[derive(Default)]
pub struct BandPainter {
    /// The plan's pieces that reach the band, and their columns.
    pieces: Vec<u32>,
    columns: Intervals,
    cell: CellPainter,
}

impl BandPainter {
    /// Makes all the room that drawing a plan can need.
    pub fn prepare(&mut self, plan: &Plan) -> Result<(), OutOfMemory> {
        self.pieces.try_make_room(plan.pieces.capacity())?;
        self.columns.reserve(plan.pieces.capacity())?;
        self.cell.prepare(plan)
    }

    /// Returns a rectangle around the pixels drawn.
    #[inline(always)]
    pub fn draw<S: Simd>(&mut self, simd: S, scene: &Scene, band: &mut Target) -> Rect {
        let (clip, clear) = (band.clip(), band.format().clear);
        self.pieces.clear();
        self.columns.clear();
        scene.plan.bands.for_each_at(simd, clip.top / CELL_HEIGHT, |piece| {
            self.pieces.push(piece as u32);
            self.columns.push(scene.plan.pieces[piece].columns);
        });
        if self.pieces.is_empty() && !clear {
            return Rect::default();
        }

        self.cell.start_band();
        let (mut rows, mut drawn) = (Rows::new(band), Rect::default());
        for column in clip.left / CELL_WIDTH..clip.right.div_ceil(CELL_WIDTH) {
            let place = Place { x: column * CELL_WIDTH, y: clip.top / CELL_HEIGHT * CELL_HEIGHT };
            let within_clip = place.tiles_in(clip);
            self.columns.for_each_at(
                simd,
                column,
                #[inline(always)]
                |index| self.cell.add(simd, scene, place, self.pieces[index]),
            );
            let touched = self.cell.draw(simd, scene, place, within_clip, &mut rows);
            if touched != 0 {
                drawn = drawn.union(place.rect_around(touched));
            }
        }
        drawn.intersection(clip)
    }
}
