//! Upright rectangles.

use fearless_simd::{f32x16, prelude::*};

use super::{Aspect, FRINGE, Spans};
use crate::geometry::{Bounds, Point};
use crate::raster::tiled::grid::{self, CELL_HEIGHT, CELL_WIDTH, Cell, PerPixel, TILE_REACH};

/// Left, top, right and bottom, in pixels.
#[derive(Clone, Copy)]
pub struct Rectangle([f32; 4]);

impl Rectangle {
    pub fn new(bounds: Bounds, aspect: Aspect, picture: Bounds) -> Self {
        let (Bounds { min, max }, far) =
            (bounds.scaled(Point { x: 1.0, y: aspect.0 }), picture.grown(CELL_WIDTH as f64));
        // A side that reaches the picture's border moves well past it, so that the tiles along the border are solid.
        let low = |edge: f64, border: f64, far: f64| (if edge <= border { far } else { edge }) as f32;
        let high = |edge: f64, border: f64, far: f64| (if edge >= border { far } else { edge }) as f32;
        Self([
            low(min.x, picture.min.x, far.min.x),
            low(min.y, picture.min.y, far.min.y),
            high(max.x, picture.max.x, far.max.x),
            high(max.y, picture.max.y, far.max.y),
        ])
    }

    /// In the band at `y`. The core is where coverage is whole.
    #[inline(always)]
    pub fn spans<S: Simd>(&self, simd: S, y: usize) -> Spans {
        let [left, top, right, bottom] = self.0;
        let grown = |by: f32| [left - by, top - by, right + by, bottom + by];
        Spans::of_boxes(simd, [grown(TILE_REACH + FRINGE), grown(-TILE_REACH - FRINGE)], y)
    }

    #[inline(always)]
    pub fn covers(&self, Cell { x, y }: Cell) -> bool {
        let [left, top, right, bottom] = self.0;
        left <= x as f32 && top <= y as f32 && (x + CELL_WIDTH) as f32 <= right && (y + CELL_HEIGHT) as f32 <= bottom
    }

    /// Its coverage in a cell.
    #[inline(always)]
    pub fn at(&self, cell: Cell) -> impl PerPixel {
        let ([left, top, right, bottom], x, y) = (self.0, cell.x as f32, cell.y as f32);
        LocalRectangle([left - x, top - y, right - x, bottom - y])
    }
}

/// From the corner of the cell's first pixel.
struct LocalRectangle([f32; 4]);

impl PerPixel for LocalRectangle {
    #[inline(always)]
    fn of<S: Simd>(&self, simd: S, tile: usize) -> f32x16<S> {
        let ([left, top, right, bottom], (x, y)) = (self.0, grid::pixels(simd, tile));
        ((x + 1.0).min(right) - x.max(left)).max(0.0) * ((y + 1.0).min(bottom) - y.max(top)).max(0.0)
    }
}
