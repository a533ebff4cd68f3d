//! A stroke's coverage, from each pixel's distance to its path.

use fearless_simd::{f32x16, prelude::*};

use super::FRINGE;
use crate::geometry::{greatest, least};
use crate::raster::Pen;
use crate::raster::tiled::grid::PerPixel;

/// For a round aspect. A stroke thinner than a pixel is fainter.
pub struct CrispStroke<'a, D> {
    distance: &'a D,
    /// Where coverage ends.
    reach: f32,
    peak: f32,
}

impl<'a, D> CrispStroke<'a, D> {
    #[inline(always)]
    pub fn new(distance: &'a D, width: f32) -> Self {
        Self { distance, reach: width / 2.0 + FRINGE, peak: least(width, 1.0) }
    }
}

impl<D: PerPixel> PerPixel for CrispStroke<'_, D> {
    #[inline(always)]
    fn of<S: Simd>(&self, simd: S, tile: usize) -> f32x16<S> {
        (f32x16::splat(simd, self.reach) - self.distance.of(simd, tile)).max(0.0).min(self.peak)
    }
}

/// Softness widens the crisp stroke's ramp until it reaches the path, and bends it into a parabola.
pub struct SoftStroke<'a, D> {
    crisp: CrispStroke<'a, D>,
    /// Coverage is `depth * (linear + depth * square)`, at a depth into the ramp.
    linear: f32,
    square: f32,
}

impl<'a, D> SoftStroke<'a, D> {
    #[inline(always)]
    pub fn new(distance: &'a D, Pen { width, softness }: Pen) -> Self {
        let CrispStroke { reach, peak, .. } = CrispStroke::new(distance, width);
        let ramp = 1.0 + greatest(reach - 1.0, 0.0) * softness;
        let slope = 1.0 / ramp;
        let crisp = CrispStroke { distance, reach, peak: peak * ramp };
        Self { crisp, linear: (1.0 - softness) * slope, square: softness * slope * slope }
    }
}

impl<D: PerPixel> PerPixel for SoftStroke<'_, D> {
    #[inline(always)]
    fn of<S: Simd>(&self, simd: S, tile: usize) -> f32x16<S> {
        let depth = self.crisp.of(simd, tile);
        depth * (depth * self.square + self.linear)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::raster::tiled::simd::on_every_level;

    #[test]
    fn softness_goes_from_the_crisp_stroke_to_a_parabola() {
        on_every_level!(simd => for distance in [0.0f32, 2.0, 6.0, 7.25, 7.5, 8.0, 99.0] {
            let soft = |softness| SoftStroke::new(&distance, Pen { width: 15.0, softness }).of(simd, 0)[0];
            assert_eq!(soft(0.0), CrispStroke::new(&distance, 15.0).of(simd, 0)[0]);
            assert_eq!(soft(1.0), (1.0 - distance / 8.0).max(0.0).powi(2));
        });
    }
}
