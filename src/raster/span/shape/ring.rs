//! Discs and rings.

use std::f64::consts::PI;

use fearless_simd::{f32x16, f64x4, f64x8, prelude::*};

use super::{Coverage, FRINGE, Spans};
use crate::geometry::{Circle, Point, greatest, least};
use crate::raster::span::grid::{self, CELL_HEIGHT, CELL_WIDTH, Place};

/// A centre farther than this from a cell is pulled in along the line between them, and the radii shrink to match.
/// Across a cell the two circles part by under 0.02 px, and f32 still resolves 0.004 px here, so one kernel serves
/// every radius.
const FAR: f64 = 32768.0;
/// More than that error.
const SLACK: f64 = 0.03;
/// Past any pixel of the cell.
const BEYOND: f64 = FAR + 128.0;

#[derive(Clone, Copy)]
pub struct Ring {
    pub center: Point,
    /// Far below zero for a disc.
    pub inner: f64,
    pub outer: f64,
    /// Under 1 if the shape is thinner or smaller than a pixel.
    pub peak: f32,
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
    pub fn has_hole(&self) -> bool {
        self.inner > 0.0
    }

    /// In the band at `y`. The core is the hole, or if there is none, where coverage is whole.
    #[inline(always)]
    pub fn spans<S: Simd>(&self, simd: S, y: usize) -> Spans {
        let both = |outline: f64, core: f64| f64x4::splat(simd, outline).combine(f64x4::splat(simd, core));
        let (core, margin) = (if self.has_hole() { self.inner } else { self.outer }, f64::from(FRINGE) + SLACK);
        // A tile's nearest pixel decides for the outline, and its farthest for the core.
        let (radius, reach) = (both(self.outer + margin, core - margin), both(-1.5, 1.5));
        let rows = f64x8::load_array(simd, [2.0, 6.0, 10.0, 14.0, 2.0, 6.0, 10.0, 14.0]);
        let dy = ((rows + (y as i32 as f64 - self.center.y)).abs() + reach).max(0.0);
        let half = radius.simd_gt(dy).select(((radius - dy) * (radius + dy)).abs().sqrt() - reach, both(-1.0, -1.0));
        let (starts, ends) = (-half + self.center.x).narrow(half + self.center.x).split();
        Spans::between(starts, ends)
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
    polar: Polar,
    /// The distances between which coverage is not zero.
    start: f32,
    end: f32,
    peak: f32,
}

impl Coverage for LocalRing {
    #[inline(always)]
    fn of<S: Simd>(&self, simd: S, tile: usize) -> f32x16<S> {
        let distance = self.polar.distance(simd, tile);
        (f32x16::splat(simd, self.end) - distance).min(distance - self.start).max(0.0).min(self.peak)
    }
}
