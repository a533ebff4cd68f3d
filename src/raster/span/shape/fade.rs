//! A gradient has one colour, so it is drawn as a factor of coverage.

use fearless_simd::{f32x16, prelude::*};

use super::Coverage;
use super::ring::Polar;
use crate::geometry::greatest;
use crate::raster::Gradient;
use crate::raster::span::grid::Place;

/// A gradient as one cell sees it.
pub struct Fade {
    polar: Polar,
    /// From a distance to a position among the stops.
    scale: f32,
    shift: f32,
    /// The strength is `base` plus, for each ramp, its slope times the position clamped to it.
    base: f32,
    ramps: [Ramp; Gradient::MAX_STOPS - 1],
    has_last_ramp: bool,
}

#[derive(Clone, Copy, Default)]
struct Ramp {
    from: f32,
    to: f32,
    slope: f32,
}

impl Fade {
    #[inline(always)]
    pub fn new(gradient: &Gradient, place: Place) -> Self {
        let polar = Polar::new(gradient.center, place);
        let scale = 1.0 / greatest(gradient.outer - gradient.inner, 1e-3);
        let (mut base, mut ramps) = (gradient.stops[0].strength, [Ramp::default(); _]);
        for (ramp, stops) in ramps.iter_mut().zip(gradient.stops.windows(2)) {
            let (from, to) = (stops[0].at, stops[1].at);
            *ramp = Ramp { from, to, slope: (stops[1].strength - stops[0].strength) / (to - from) };
            base -= ramp.slope * from;
        }
        let shift = ((polar.pulled_in - gradient.inner) * scale) as f32;
        Self { polar, scale: scale as f32, shift, base, ramps, has_last_ramp: gradient.stops.len() > ramps.len() }
    }
}

impl Ramp {
    #[inline(always)]
    fn at<S: Simd>(&self, position: f32x16<S>) -> f32x16<S> {
        position.max(self.from).min(self.to) * self.slope
    }
}

impl Coverage for Fade {
    #[inline(always)]
    fn of<S: Simd>(&self, simd: S, tile: usize) -> f32x16<S> {
        let position = self.polar.distance(simd, tile) * self.scale + self.shift;
        let [first, second, last] = &self.ramps;
        let strength = first.at(position) + self.base + second.at(position);
        if self.has_last_ramp { strength + last.at(position) } else { strength }
    }
}
