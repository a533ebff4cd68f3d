//! Stroked parts of circles.

use fearless_simd::{f32x16, prelude::*};

use super::ring::{LocalRing, Ring};
use super::{Coverage, FRINGE, stroke_coverage};
use crate::geometry::{Bounds, Point, greatest, least};
use crate::raster::span::grid::{self, Place, TILE_RADIUS, Tiles};
use crate::raster::{Arc, DisplayList, Subpath};

/// Past any stroke's width. Lengths are cut to it, so that their squares fit in f32.
const BEYOND: f64 = 1e6;

/// Around the ends, and those of the circle's four extremes that lie between them.
pub fn bounds(arc: &Arc) -> Bounds {
    let extremes = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)].map(|(x, y)| Point { x, y });
    let passed = extremes.into_iter().filter(|&heading| {
        let (after_start, before_end) = (arc.start.cross(heading) >= 0.0, heading.cross(arc.end) >= 0.0);
        if arc.major { after_start | before_end } else { after_start & before_end }
    });
    Bounds::around(passed.chain([arc.start, arc.end]).map(|heading| arc.circle.at(heading)))
}

/// The whole ring that an arc is part of.
#[inline(always)]
pub fn ring(list: &DisplayList, subpath: u32, width: f32) -> Ring {
    Ring::stroke(find(list, subpath).circle, width)
}

#[inline(always)]
fn find(list: &DisplayList, subpath: u32) -> &Arc {
    let Subpath::Arc(arc) = &list.subpaths[subpath as usize] else { unreachable!("the shape was made from an arc") };
    arc
}

/// An arc as one cell sees it: a ring between two ends, and a round cap at each.
pub struct LocalArc {
    ring: LocalRing,
    ends: [End; 2],
    major: bool,
    width: f32,
}

/// In a frame with the cell's origin, whose first axis is the tangent that leads into the arc.
struct End {
    cos: f32,
    sin: f32,
    along: f32,
    across: f32,
}

impl End {
    #[inline(always)]
    fn new(point: Point, tangent: Point, place: Place) -> Self {
        let local = |length: f64| greatest(least(length, BEYOND), -BEYOND) as f32;
        let offset = (point - place.origin()).unturned(tangent);
        Self { cos: tangent.x as f32, sin: tangent.y as f32, along: local(offset.x), across: local(offset.y) }
    }

    /// How far past the end, into the arc, points are; and the square of their distance from it.
    #[inline(always)]
    fn measure<S: Simd>(&self, x: f32x16<S>, y: f32x16<S>) -> (f32x16<S>, f32x16<S>) {
        let (along, across) = (x * self.cos + y * self.sin - self.along, y * self.cos - x * self.sin - self.across);
        (along, along * along + across * across)
    }
}

impl LocalArc {
    #[inline(always)]
    pub fn new(list: &DisplayList, subpath: u32, width: f32, place: Place) -> Self {
        let &Arc { circle, start, end, major } = find(list, subpath);
        let ends = [
            End::new(circle.at(start), Point { x: -start.y, y: start.x }, place),
            End::new(circle.at(end), Point { x: end.y, y: -end.x }, place),
        ];
        Self { ring: Ring::stroke(circle, width).at(place), ends, major, width }
    }

    /// How far within the arc's wedge points are, and the square of their distance from the nearer end.
    #[inline(always)]
    fn measure<S: Simd>(&self, x: f32x16<S>, y: f32x16<S>) -> (f32x16<S>, f32x16<S>) {
        let (start, end) = (self.ends[0].measure(x, y), self.ends[1].measure(x, y));
        (if self.major { start.0.max(end.0) } else { start.0.min(end.0) }, start.1.min(end.1))
    }

    #[inline(always)]
    pub fn near_wedge<S: Simd>(&self, simd: S) -> Tiles {
        let cap = self.width / 2.0 + FRINGE + TILE_RADIUS;
        grid::tiles_where(
            #[inline(always)]
            |y| {
                let (depth, square_distance) = self.measure(grid::tile_centers(simd), f32x16::splat(simd, y));
                (depth.simd_gt(-TILE_RADIUS) | square_distance.simd_lt(cap * cap)).to_bitmask()
            },
        )
    }
}

impl Coverage for LocalArc {
    #[inline(always)]
    fn of<S: Simd>(&self, simd: S, tile: usize) -> f32x16<S> {
        let (x, y) = grid::pixels(simd, tile);
        let (depth, square_distance) = self.measure(x, y);
        depth.simd_ge(0.0).select(self.ring.of(simd, tile), stroke_coverage(square_distance.sqrt(), self.width))
    }
}
