//! How strong a wash is at each pixel.

use std::cmp::Ordering;

use fearless_simd::{f32x16, prelude::*};

use super::grid::LANES;
use super::lanes::{self, FULL, Weights};
use crate::geometry::{Point, Rect};
use crate::raster::Wash;

/// The ramp of a hard edge, in pixels.
const SHARPEST: f64 = 1e-3;
/// The centre is rounded to this part of a pixel, which makes a pixel's offset from it exact in f32.
const CENTER_STEP: f64 = 1.0 / 64.0;

/// Distances are in pixels along x.
#[derive(Clone, Copy)]
pub struct Falloff {
    /// As a pixel's index, not its place.
    center: Point,
    aspect: f64,
    /// Up to this distance the weight is zero, with more to spare than the kernel's rounding.
    clear_radius: f64,
    /// The weight is `distance * slope - start`, from zero to `peak`.
    slope: f32,
    start: f32,
    peak: f32,
    smoothness: f32,
}

impl Falloff {
    pub fn new(wash: &Wash) -> Self {
        let index = |place: f64| (place / CENTER_STEP).round() * CENTER_STEP - 0.5;
        let peak = wash.color.a * FULL;
        let slope = f64::from(peak) / (wash.outer - wash.inner).max(SHARPEST);
        Self {
            center: Point { x: index(wash.center.x), y: index(wash.center.y) },
            aspect: wash.stretch.y / wash.stretch.x,
            clear_radius: wash.inner / wash.stretch.x * (1.0 - 1e-6),
            slope: (slope * wash.stretch.x) as f32,
            start: (slope * wash.inner) as f32,
            peak,
            smoothness: wash.smoothness,
        }
    }

    pub fn reaches(&self, rect: Rect) -> bool {
        let farthest = |from: usize, to: usize, center: f64| (center - from as f64).max(to as f64 - 1.0 - center);
        let (x, y) = (farthest(rect.left, rect.right, self.center.x), farthest(rect.top, rect.bottom, self.center.y));
        Point { x, y: y * self.aspect }.length() >= self.clear_radius
    }

    pub fn mirrors_columns(&self, left: usize, right: usize) -> bool {
        (left + right) as f64 == 2.0 * self.center.x
    }

    /// How the middle of two rows compares with the centre. If they are equal, the rows mirror each other.
    pub fn balance(&self, top: usize, bottom: usize) -> Ordering {
        ((top + bottom) as f64).total_cmp(&(2.0 * self.center.y))
    }

    /// For how many pixels on either side of the centre a row's weights are zero.
    pub fn clear_columns(&self, y: usize) -> usize {
        (self.clear_radius * self.clear_radius - self.square_dy(y)).max(0.0).sqrt() as usize
    }

    #[inline(always)]
    pub fn along<S: Simd>(self, simd: S, x: usize, y: usize) -> RowOfWeights<S> {
        let dx = lanes::numbers(simd).cast_signed().to_float::<f32x16<S>>() + (x as f64 - self.center.x) as f32;
        RowOfWeights { falloff: self, dx, square_dy: self.square_dy(y) as f32 }
    }

    #[inline(always)]
    fn square_dy(&self, y: usize) -> f64 {
        let dy = (y as f64 - self.center.y) * self.aspect;
        dy * dy
    }
}

/// Walks to the right, a vector at a time.
pub struct RowOfWeights<S: Simd> {
    falloff: Falloff,
    dx: f32x16<S>,
    square_dy: f32,
}

impl<S: Simd> RowOfWeights<S> {
    #[inline(always)]
    pub fn next(&mut self) -> Weights<S> {
        let Falloff { slope, start, peak, smoothness, .. } = self.falloff;
        let mut weight = ((self.dx * self.dx + self.square_dy).sqrt() * slope - start).max(0.0).min(peak);
        if smoothness > 0.0 {
            // Smoothstep is t + t (1 - t) (2t - 1).
            let t = weight * (1.0 / peak.max(1.0));
            weight += (t - t * t) * (t + t - 1.0) * (smoothness * peak);
        }
        self.dx += LANES as f32;
        lanes::weights(weight)
    }
}
