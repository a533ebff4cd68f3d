//! Stroked polylines.

use fearless_simd::{f32x8, f32x16, f64x8, prelude::*};

use super::{Coverage, FRINGE, Spans, stroke_coverage};
use crate::geometry::{Bounds, Point};
use crate::raster::span::grid::{self, Place, TILE_RADIUS, TILE_REACH, Tiles};
use crate::raster::span::{arch, lanes};
use crate::raster::{DisplayList, Indices, Subpath};

/// Past any picture and stroke. Lengths are cut to it, so that their squares fit in f32.
const BEYOND: f64 = 1e6;

/// A number for each segment.
type Each = [f32; Subpath::MAX_POINTS];

#[derive(Clone, Copy)]
pub struct Line {
    points: Indices,
    width: f32,
    /// Of the centres of the tiles that it may touch: left, top, right and bottom.
    tile_bounds: [f32; 4],
}

impl Line {
    /// Returns the bounds of the points too.
    #[inline]
    pub fn new(list: &DisplayList, points: Indices, width: f32) -> (Self, Bounds) {
        let bounds = Bounds::around(list.points[points.range()].iter().copied());
        let Bounds { min, max } = bounds.grown((width / 2.0 + FRINGE + TILE_REACH).into());
        (Self { points, width, tile_bounds: [min.x, min.y, max.x, max.y].map(|edge| edge as f32) }, bounds)
    }

    /// Measures all the segments at once. Doing so for each cell, rather than in the plan, lets threads share the work.
    #[inline(always)]
    pub fn at<S: Simd>(&self, simd: S, list: &DisplayList, place: Place) -> LocalLine {
        lanes::outlined(
            simd,
            #[inline(always)]
            move || {
                let (points, origin) = (&list.points[self.points.range()], place.origin());
                let (mut x, mut y) = ([0.0; Subpath::MAX_POINTS], [0.0; Subpath::MAX_POINTS]);
                for lane in 0..Subpath::MAX_POINTS {
                    Point { x: x[lane], y: y[lane] } = points[lane.min(points.len() - 1)];
                }
                let (x, y) = (f64x8::load_array(simd, x), f64x8::load_array(simd, y));
                // The nudge gives a segment of no length a direction.
                let (dx, dy) = (x.slide::<1>(x) - x + 1e-30, y.slide::<1>(y) - y);
                let length = (dx * dx + dy * dy).sqrt();
                let scale = f64x8::splat(simd, 1.0) / length.max(1e-60);
                let (x, y, cos, sin) = (x - origin.x, y - origin.y, dx * scale, dy * scale);
                let (from, across) = (x * cos + y * sin, y * cos - x * sin);
                let (count, width, to) = (points.len() - 1, self.width, cut(from + length));
                LocalLine { cos: cut(cos), sin: cut(sin), across: cut(across), from: cut(from), to, count, width }
            },
        )
    }

    /// Its bounds, in the band at `y`.
    #[inline(always)]
    pub fn spans<S: Simd>(&self, simd: S, list: &DisplayList, y: usize) -> Spans {
        // The band's cells will soon measure the points.
        for point in [self.points.start, self.points.start.midpoint(self.points.end), self.points.end - 1] {
            arch::prefetch(list.points.as_ptr().wrapping_add(point as usize), 0);
        }
        let [left, top, right, bottom] = self.tile_bounds;
        // A line has no core. NaN fails both comparisons, which leaves those runs empty.
        let rows =
            f32x8::load_array(simd, [2.0, 6.0, 10.0, 14.0, f32::NAN, f32::NAN, f32::NAN, f32::NAN]) + y as i32 as f32;
        let ends =
            (rows.simd_gt(top) & rows.simd_lt(bottom)).select(f32x8::splat(simd, right), f32x8::splat(simd, left));
        Spans::between(f32x8::splat(simd, left), ends)
    }
}

#[inline(always)]
fn cut<S: Simd>(lengths: f64x8<S>) -> Each {
    let (low, high) = lengths.min(BEYOND).max(-BEYOND).split();
    low.narrow(high).into()
}

/// A line as one cell sees it. Each segment has a frame with the cell's origin and its own direction.
pub struct LocalLine {
    cos: Each,
    sin: Each,
    across: Each,
    from: Each,
    to: Each,
    count: usize,
    width: f32,
}

impl LocalLine {
    #[inline(always)]
    pub fn near<S: Simd>(&self, simd: S) -> Tiles {
        let (x, reach) = (grid::tile_centers(simd), self.width / 2.0 + FRINGE + TILE_RADIUS);
        grid::tiles_where(
            #[inline(always)]
            |y| self.square_distance(x, f32x16::splat(simd, y)).simd_lt(reach * reach).to_bitmask(),
        )
    }

    #[inline(always)]
    fn square_distance<S: Simd>(&self, x: f32x16<S>, y: f32x16<S>) -> f32x16<S> {
        let mut nearest = f32x16::splat(x.simd, f32::MAX);
        for segment in (0..self.count).map(|segment| segment % Subpath::MAX_POINTS) {
            let (cos, sin) = (self.cos[segment], self.sin[segment]);
            let (along, across) = (x * cos + y * sin, y * cos - x * sin - self.across[segment]);
            let past = along - along.max(self.from[segment]).min(self.to[segment]);
            nearest = nearest.min(past * past + across * across);
        }
        nearest
    }
}

impl Coverage for LocalLine {
    #[inline(always)]
    fn of<S: Simd>(&self, simd: S, tile: usize) -> f32x16<S> {
        let (x, y) = grid::pixels(simd, tile);
        stroke_coverage(self.square_distance(x, y).sqrt(), self.width)
    }
}
