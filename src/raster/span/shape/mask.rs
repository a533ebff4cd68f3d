//! The union of several shapes in one cell.

use std::hint;

use fearless_simd::{f32x16, prelude::*};

use super::Coverage;
use crate::raster::span::grid::{Bits, CellOf, LANES, Tiles};

#[derive(Default)]
pub struct Mask {
    coverage: CellOf<f32>,
    /// The rest count as zero, and must be raised before they are read.
    written: Tiles,
}

impl Mask {
    pub fn clear(&mut self) {
        self.written = 0;
    }

    #[inline(always)]
    pub fn raise<S: Simd>(&mut self, simd: S, tiles: Tiles, shape: &impl Coverage) {
        for tile in Bits(tiles) {
            let old = hint::select_unpredictable(self.written >> tile & 1 == 1, &self.coverage[tile], &[0.0; LANES]);
            self.coverage[tile] = shape.of(simd, tile).max(f32x16::load_array_ref(simd, old)).into();
        }
        self.written |= tiles;
    }

    #[inline(always)]
    pub fn invert<S: Simd>(&mut self, simd: S) {
        for tile in Bits(self.written) {
            self.coverage[tile] = (f32x16::splat(simd, 1.0) - self.of(simd, tile)).into();
        }
    }

    #[inline(always)]
    pub fn multiply<S: Simd>(&mut self, simd: S, factor: &impl Coverage) {
        for tile in Bits(self.written) {
            self.coverage[tile] = (self.of(simd, tile) * factor.of(simd, tile)).into();
        }
    }
}

impl Coverage for Mask {
    #[inline(always)]
    fn of<S: Simd>(&self, simd: S, tile: usize) -> f32x16<S> {
        f32x16::load_array_ref(simd, &self.coverage[tile])
    }
}
