//! Stroked polylines.

use fearless_simd::{f32x8, f32x16, prelude::*};

use super::{Coverage, FRINGE, Spans, stroke_coverage};
use crate::geometry::{Bounds, Point, greatest, least};
use crate::raster::Indices;
use crate::raster::span::grid::{self, Place, TILE_RADIUS, TILE_REACH, Tiles};

/// Past any picture and stroke. Lengths are cut to it, so that their squares fit in f32.
const BEYOND: f64 = 1e6;

/// In a frame with the picture's origin and the segment's direction.
pub struct Segment {
    cos: f32,
    sin: f32,
    across: f32,
    from: f32,
    to: f32,
}

impl Segment {
    #[inline]
    fn new(from: Point, to: Point) -> Self {
        // The nudge gives a segment of no length a direction.
        let step = to - from + Point { x: 1e-30, y: 0.0 };
        let length = step.length();
        let direction = step * (1.0 / greatest(length, 1e-60));
        let (start, cut) = (from.unturned(direction), |length| greatest(least(length, BEYOND), -BEYOND) as f32);
        let (cos, sin) = (direction.x as f32, direction.y as f32);
        Self { cos, sin, across: cut(start.y), from: cut(start.x), to: cut(start.x + length) }
    }
}

#[derive(Clone, Copy)]
pub struct Line {
    segments: Indices,
    width: f32,
    /// Of the centres of the tiles that it may touch: left, top, right and bottom.
    tile_bounds: [f32; 4],
}

impl Line {
    /// Appends its segments to `segments`, which must have room. Returns the bounds of the points too.
    #[inline]
    pub fn new(points: &[Point], width: f32, segments: &mut Vec<Segment>) -> (Self, Bounds) {
        let (start, bounds) = (segments.len() as u32, Bounds::around(points.iter().copied()));
        segments.extend(points.windows(2).map(|ends| Segment::new(ends[0], ends[1])));
        let Bounds { min, max } = bounds.grown((width / 2.0 + FRINGE + TILE_REACH).into());
        let tile_bounds = [min.x, min.y, max.x, max.y].map(|edge| edge as f32);
        (Self { segments: Indices { start, end: segments.len() as u32 }, width, tile_bounds }, bounds)
    }

    #[inline(always)]
    pub fn at<'a>(&self, segments: &'a [Segment], place: Place) -> LocalLine<'a> {
        let Point { x, y } = place.origin();
        LocalLine { segments: &segments[self.segments.range()], width: self.width, x: x as f32, y: y as f32 }
    }

    /// Its bounds, in the band at `y`.
    #[inline(always)]
    pub fn spans<S: Simd>(&self, simd: S, y: usize) -> Spans {
        let [left, top, right, bottom] = self.tile_bounds;
        // A line has no core. NaN fails both comparisons, which leaves those runs empty.
        let rows =
            f32x8::load_array(simd, [2.0, 6.0, 10.0, 14.0, f32::NAN, f32::NAN, f32::NAN, f32::NAN]) + y as i32 as f32;
        let ends =
            (rows.simd_gt(top) & rows.simd_lt(bottom)).select(f32x8::splat(simd, right), f32x8::splat(simd, left));
        Spans::between(f32x8::splat(simd, left), ends)
    }
}

/// A line as one cell sees it.
pub struct LocalLine<'a> {
    segments: &'a [Segment],
    width: f32,
    /// The cell's origin.
    x: f32,
    y: f32,
}

impl LocalLine<'_> {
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
        let (x, y) = (x + self.x, y + self.y);
        let mut nearest = f32x16::splat(x.simd, f32::MAX);
        for segment in self.segments {
            let along = x * segment.cos + y * segment.sin;
            let across = y * segment.cos - x * segment.sin - segment.across;
            let past = along - along.max(segment.from).min(segment.to);
            nearest = nearest.min(past * past + across * across);
        }
        nearest
    }
}

impl Coverage for LocalLine<'_> {
    #[inline(always)]
    fn of<S: Simd>(&self, simd: S, tile: usize) -> f32x16<S> {
        let (x, y) = grid::pixels(simd, tile);
        stroke_coverage(self.square_distance(x, y).sqrt(), self.width)
    }
}
