//! A ring that fades to nothing from its hole outwards, steeply and then gently.
//!
//! Its coverage times its gradient is three straight lines in the distance, which is half the work of the two apart.

use fearless_simd::{f32x16, prelude::*};

use super::ring::{Polar, Ring};
use super::{Coverage, FRINGE};
use crate::geometry::greatest;
use crate::raster::span::grid::Place;
use crate::raster::{Gradient, Stop};

/// What the lines gain for each pixel outwards, and what the steep one has lost by the outer radius.
#[derive(Clone, Copy)]
pub struct Taper {
    rise: f32,
    steep: f32,
    gentle: f32,
    overshoot: f32,
}

impl Taper {
    /// None unless the gradient has that form, and runs from one edge of the ring to the other.
    #[inline]
    pub fn new(ring: &Ring, gradient: &Gradient, weight: f32) -> Option<Self> {
        let &[Stop { at: 0.0, strength: first }, knee, Stop { at: 1.0, strength: 0.0 }] = gradient.stops else {
            return None;
        };
        let (steep, gentle) = ((knee.strength - first) / knee.at, knee.strength / (knee.at - 1.0));
        let fits = (ring.center, ring.inner, ring.outer) == (gradient.center, gradient.inner, gradient.outer);
        (fits && ring.has_hole() && steep <= gentle).then(|| {
            let peak = ring.peak * weight;
            let scale = peak / greatest(ring.outer - ring.inner, 1e-3) as f32;
            Self { rise: first * peak, steep: steep * scale, gentle: gentle * scale, overshoot: (first + steep) * peak }
        })
    }

    #[inline(always)]
    pub fn at(&self, ring: &Ring, place: Place) -> LocalTaper {
        let polar = Polar::new(ring.center, place);
        let line = |slope: f32, radius: f64, value: f32| Straight {
            slope,
            base: (f64::from(value) - f64::from(slope) * (radius - polar.pulled_in)) as f32,
        };
        LocalTaper {
            polar,
            rise: line(self.rise, ring.inner - f64::from(FRINGE), 0.0),
            steep: line(self.steep, ring.outer, self.overshoot),
            gentle: line(self.gentle, ring.outer, 0.0),
        }
    }
}

/// A taper as one cell sees it.
pub struct LocalTaper {
    polar: Polar,
    rise: Straight,
    steep: Straight,
    gentle: Straight,
}

struct Straight {
    slope: f32,
    base: f32,
}

impl Straight {
    #[inline(always)]
    fn at<S: Simd>(&self, distance: f32x16<S>) -> f32x16<S> {
        distance * self.slope + self.base
    }
}

impl Coverage for LocalTaper {
    #[inline(always)]
    fn of<S: Simd>(&self, simd: S, tile: usize) -> f32x16<S> {
        let distance = self.polar.distance(simd, tile);
        self.steep.at(distance).max(self.gentle.at(distance)).min(self.rise.at(distance)).max(0.0)
    }
}
