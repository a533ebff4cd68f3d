//! Stroked polylines.

use fearless_simd::{f32x16, prelude::*};

use super::{Coverage, FRINGE, stroke_coverage};
use crate::geometry::{Bounds, Point, greatest, least};
use crate::raster::Subpath;
use crate::raster::span::grid::{self, Place, TILE_RADIUS, TILE_REACH, Tiles};

/// Past any stroke's width. Lengths are cut to it, which keeps those near the cell exact in f32.
const BEYOND: f64 = 16384.0;
/// Up to this many tiles, drawing all of a line's bounds is cheaper than finding which of them it crosses.
const FEW_TILES: u32 = 10;

#[inline(always)]
pub fn touched<S: Simd>(simd: S, points: &[Point], width: f32, place: Place) -> Tiles {
    let bounds = Bounds::around(points.iter().copied()).grown((width / 2.0 + FRINGE + TILE_REACH).into());
    let (min, max) = (bounds.min - place.origin(), bounds.max - place.origin());
    let x = grid::tile_centers(simd);
    let columns = (x.simd_gt(min.x as f32) & x.simd_lt(max.x as f32)).to_bitmask();
    let boxed = grid::tiles_where(|y| columns * u64::from((y > min.y as f32) & (y < max.y as f32)));
    if boxed.count_ones() <= FEW_TILES {
        return boxed;
    }
    let (line, reach) = (LocalLine::new(points, width, place), width / 2.0 + FRINGE + TILE_RADIUS);
    grid::tiles_where(
        #[inline(always)]
        |y| line.square_distance(x, f32x16::splat(simd, y)).simd_lt(reach * reach).to_bitmask(),
    )
}

/// The segments of a polyline that come near one cell.
pub struct LocalLine {
    segments: [Segment; Subpath::MAX_POINTS - 1],
    count: usize,
    width: f32,
}

/// In a frame with the cell's origin and the segment's direction.
#[derive(Clone, Copy, Default)]
struct Segment {
    cos: f32,
    sin: f32,
    across: f32,
    from: f32,
    to: f32,
}

impl LocalLine {
    #[inline(always)]
    pub fn new(points: &[Point], width: f32, place: Place) -> Self {
        let mut line = Self { segments: Default::default(), count: 0, width };
        let nearby = place.bounds().grown((width / 2.0 + FRINGE).into());
        let local = |length: f64| greatest(least(length, BEYOND), -BEYOND) as f32;
        for ends in points.windows(2) {
            let (step, length) = (ends[1] - ends[0], (ends[1] - ends[0]).length());
            let direction = if length > 1e-9 { step * (1.0 / length) } else { Point { x: 1.0, y: 0.0 } };
            let start = (ends[0] - place.origin()).unturned(direction);
            let (cos, sin) = (direction.x as f32, direction.y as f32);
            line.segments[line.count] =
                Segment { cos, sin, across: local(start.y), from: local(start.x), to: local(start.x + length) };
            line.count += usize::from(Bounds::at(ends[0]).union(Bounds::at(ends[1])).meets(nearby));
        }
        line
    }

    #[inline(always)]
    fn square_distance<S: Simd>(&self, x: f32x16<S>, y: f32x16<S>) -> f32x16<S> {
        let mut nearest = f32x16::splat(x.simd, f32::MAX);
        for segment in &self.segments[..self.count] {
            let along = x * segment.cos + y * segment.sin;
            let across = y * segment.cos - x * segment.sin - segment.across;
            let past = along - along.max(segment.from).min(segment.to);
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
