//! Discs and rings.

use std::f64::consts::PI;

use fearless_simd::{f32x4, f32x16, prelude::*};

use super::{Coverage, FRINGE, Reach};
use crate::geometry::{Circle, Point, greatest, least};
use crate::raster::span::grid::{self, CELL_HEIGHT, CELL_WIDTH, Place, TILE_RADIUS};

/// A centre farther than this from a cell is pulled in along the line between them, and the radii shrink to match.
/// Across a cell the two circles part by under 0.02 px, and f32 still resolves 0.004 px here, so one kernel serves
/// every radius.
const FAR: f64 = 32768.0;
/// Past any pixel of the cell.
const BEYOND: f64 = FAR + 128.0;

#[derive(Clone, Copy)]
pub struct Ring {
    pub center: Point,
    /// Far below zero for a disc.
    inner: f64,
    outer: f64,
    /// Under 1 if the shape is thinner or smaller than a pixel.
    peak: f32,
}

impl Ring {
    #[inline]
    pub fn fill(Circle { center, radius: outer }: Circle, hole: f64) -> Self {
        let (inner, thickness) = if hole > 0.0 { (hole, outer - hole) } else { (-BEYOND, 1.0) };
        let area = PI * outer * outer;
        Self { center, inner, outer, peak: greatest(least(least(thickness, area), 1.0), 0.0) as f32 }
    }

    #[inline]
    pub fn stroke(circle: Circle, width: f32) -> Self {
        let half = f64::from(width) / 2.0;
        Self::fill(Circle { radius: circle.radius + half, ..circle }, circle.radius - half)
    }

    #[inline(always)]
    pub fn at(&self, place: Place) -> LocalRing {
        let polar = Polar::new(self.center, place);
        let local = |radius: f64| greatest(least(radius - polar.pulled_in, BEYOND), -BEYOND) as f32;
        LocalRing { polar, start: local(self.inner) - FRINGE, end: local(self.outer) + FRINGE, peak: self.peak }
    }
}

/// Distances from a centre, within one cell.
#[derive(Clone, Copy)]
pub struct Polar {
    /// From the centre to the cell's origin.
    x: f32,
    y: f32,
    /// What the distances are short of the true ones.
    pub pulled_in: f64,
}

impl Polar {
    #[inline(always)]
    pub fn new(center: Point, place: Place) -> Self {
        const MIDDLE: Point = Point { x: CELL_WIDTH as f64 / 2.0, y: CELL_HEIGHT as f64 / 2.0 };
        let (mut offset, mut pulled_in) = (place.origin() - center, 0.0);
        if offset.dot(offset) > FAR * FAR {
            let distance = (offset + MIDDLE).length();
            (offset, pulled_in) = ((offset + MIDDLE) * (FAR / distance) - MIDDLE, distance - FAR);
        }
        Self { x: offset.x as f32, y: offset.y as f32, pulled_in }
    }

    #[inline(always)]
    pub fn distance<S: Simd>(&self, simd: S, tile: usize) -> f32x16<S> {
        let (x, y) = grid::pixels(simd, tile);
        let (x, y) = (x + self.x, y + self.y);
        (x * x + y * y).sqrt()
    }
}

/// A ring as one cell sees it.
#[derive(Clone, Copy)]
pub struct LocalRing {
    pub polar: Polar,
    /// The distances between which coverage is not zero.
    start: f32,
    end: f32,
    peak: f32,
}

impl LocalRing {
    /// Goes by the squares of the distances of the tiles' centres.
    #[inline(always)]
    pub fn reach<S: Simd>(&self, simd: S) -> Reach {
        let (x, y) = (grid::tile_centers(simd) + self.polar.x, self.polar.y);
        let radii = f32x4::simd_from(simd, [self.start, self.end, self.start, self.end])
            + f32x4::simd_from(simd, [-TILE_RADIUS, TILE_RADIUS, 1.0 + TILE_RADIUS, -1.0 - TILE_RADIUS]);
        let squares = radii * radii.abs();
        let (mut touched, mut solid) = (0, 0);
        for row in 0..4 {
            let y = f32x16::splat(simd, y) + grid::row_center(row);
            let square = x * x + y * y;
            touched |= (square.simd_gt(squares[0]) & square.simd_lt(squares[1])).to_bitmask() << (16 * row);
            solid |= (square.simd_gt(squares[2]) & square.simd_lt(squares[3])).to_bitmask() << (16 * row);
        }
        Reach { touched, solid }
    }

    #[inline(always)]
    pub fn coverage_at<S: Simd>(&self, distance: f32x16<S>) -> f32x16<S> {
        (f32x16::splat(distance.simd, self.end) - distance).min(distance - self.start).max(0.0).min(self.peak)
    }
}

impl Coverage for LocalRing {
    #[inline(always)]
    fn of<S: Simd>(&self, simd: S, tile: usize) -> f32x16<S> {
        self.coverage_at(self.polar.distance(simd, tile))
    }
}
