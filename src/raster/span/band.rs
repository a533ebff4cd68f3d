//! Draws one band, cell by cell.

use fearless_simd::Simd;

use super::Scene;
use super::bins::Intervals;
use super::cell::{CellPainter, Slice};
use super::grid::{CELL_HEIGHT, CELL_WIDTH, Place};
use super::lookahead::Lookahead;
use super::plan::Plan;
use crate::geometry::Rect;
use crate::memory::{OutOfMemory, TryGrow};
use crate::target::Target;

/// The memory of one thread.
#[derive(Default)]
pub struct BandPainter {
    /// Of the plan's pieces that reach the band, and their columns.
    slices: Vec<Slice>,
    columns: Intervals,
    cell: CellPainter,
}

impl BandPainter {
    /// Makes all the room that drawing a plan can need.
    pub fn prepare(&mut self, plan: &Plan) -> Result<(), OutOfMemory> {
        self.slices.try_make_room(plan.pieces.capacity())?;
        self.columns.reserve(plan.pieces.capacity())?;
        self.cell.prepare(plan)
    }

    /// Returns a rectangle around the pixels drawn.
    #[inline(always)]
    pub fn draw<S: Simd>(&mut self, simd: S, scene: &Scene, band: &mut Target) -> Rect {
        let clip = band.clip();
        let (left, y) = (clip.left / CELL_WIDTH * CELL_WIDTH, clip.top / CELL_HEIGHT * CELL_HEIGHT);
        self.slices.clear();
        self.columns.clear();
        scene.plan.bands.for_each_at(
            simd,
            y / CELL_HEIGHT,
            #[inline(always)]
            |piece| {
                self.slices.push(Slice::new(simd, scene, piece, y));
                self.columns.push(scene.plan.pieces[piece].columns);
            },
        );
        let mut drawn = Rect::default();
        if self.slices.is_empty() && !band.format().clear {
            return drawn;
        }

        self.cell.start_band();
        let mut lookahead = Lookahead::below(band, scene.threads);
        // Cells that show the same part of a pattern are drawn one after another, so that it is filtered once.
        let period = scene.plan.samplers.first().map_or(CELL_WIDTH, |sampler| sampler.period());
        for first in (left..clip.right.min(left + period)).step_by(CELL_WIDTH) {
            let mut place = Place { x: first, y };
            while place.x < clip.right {
                self.columns.for_each_at(
                    simd,
                    place.x / CELL_WIDTH,
                    #[inline(always)]
                    |index| self.cell.add(simd, scene, place, &self.slices[index]),
                );
                let touched = self.cell.draw(simd, scene, place, band, &mut lookahead);
                if touched != 0 {
                    drawn = drawn.union(place.rect_around(touched));
                }
                place.x += period;
            }
        }
        drawn.intersection(clip)
    }
}
