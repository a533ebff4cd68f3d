//! Draws one band, cell by cell.

use fearless_simd::Simd;

use super::Scene;
use super::bins::Intervals;
use super::cell::CellPainter;
use super::grid::{CELL_HEIGHT, CELL_WIDTH, Place};
use super::plan::Plan;
use super::transfer;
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
        let (mut x, y) = (clip.left / CELL_WIDTH * CELL_WIDTH, clip.top / CELL_HEIGHT * CELL_HEIGHT);
        let mut drawn = Rect::default();
        while x < clip.right {
            // A run of whole cells, or one that the clip cuts.
            let is_whole = clip.height() == CELL_HEIGHT && clip.left <= x && x + CELL_WIDTH <= clip.right;
            let xs = x..if is_whole { clip.right / CELL_WIDTH * CELL_WIDTH } else { x + CELL_WIDTH };
            let within_clip = Place { x, y }.tiles_in(clip);
            x = xs.end;
            transfer::edit_cells(
                band,
                xs.clone(),
                #[inline(always)]
                |window| {
                    for place in xs.step_by(CELL_WIDTH).map(|x| Place { x, y }) {
                        self.columns.for_each_at(
                            simd,
                            place.x / CELL_WIDTH,
                            #[inline(always)]
                            |index| self.cell.add(simd, scene, place, self.pieces[index]),
                        );
                        let touched = self.cell.draw(simd, scene, place, within_clip, window);
                        if touched != 0 {
                            drawn = drawn.union(place.rect_around(touched));
                        }
                    }
                },
            );
        }
        drawn.intersection(clip)
    }
}
