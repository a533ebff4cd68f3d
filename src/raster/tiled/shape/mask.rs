//! The union of several shapes in one cell: the greatest of their coverages, or the least of their distances.

use std::hint;

use fearless_simd::{f32x16, prelude::*};

use crate::raster::tiled::grid::{Bits, CellBuffer, LANES, PerPixel, Tiles};

#[derive(Default)]
pub struct Mask {
    pub coverage: CellBuffer<f32>,
    /// The rest count as zero, and must be raised before they are read.
    pub written: Tiles,
}

impl Mask {
    #[inline(always)]
    pub fn raise<S: Simd>(&mut self, simd: S, tiles: Tiles, coverage: &impl PerPixel) {
        for tile in Bits(tiles) {
            let old = hint::select_unpredictable(self.written >> tile & 1 == 1, &self.coverage[tile], &[0.0; LANES]);
            self.coverage[tile] = coverage.of(simd, tile).max(f32x16::load_array_ref(simd, old)).into();
        }
        self.written |= tiles;
    }

    /// Replaces the coverage of some tiles with a function of itself and the tile.
    #[inline(always)]
    pub fn map<S: Simd>(&mut self, simd: S, tiles: Tiles, mut change: impl FnMut(f32x16<S>, usize) -> f32x16<S>) {
        for tile in Bits(tiles) {
            self.coverage[tile] = change(self.of(simd, tile), tile).into();
        }
    }

    /// Takes the anti-aliasing out of some tiles.
    #[inline(always)]
    pub fn alias<S: Simd>(&mut self, simd: S, tiles: Tiles) {
        self.map(
            simd,
            tiles,
            #[inline(always)]
            |coverage, _| coverage.simd_ge(0.5).select(f32x16::splat(simd, 1.0), f32x16::splat(simd, 0.0)),
        );
    }
}

impl PerPixel for Mask {
    #[inline(always)]
    fn of<S: Simd>(&self, simd: S, tile: usize) -> f32x16<S> {
        f32x16::load_array_ref(simd, &self.coverage[tile])
    }
}

#[derive(Default)]
pub struct DistanceField {
    distance: CellBuffer<f32>,
    /// The rest count as infinitely far, and must be lowered before they are read.
    pub written: Tiles,
}

impl DistanceField {
    #[inline(always)]
    pub fn lower<S: Simd>(&mut self, simd: S, tiles: Tiles, distance: &impl PerPixel) {
        for tile in Bits(tiles) {
            let is_written = self.written >> tile & 1 == 1;
            let old = hint::select_unpredictable(is_written, &self.distance[tile], &[f32::MAX; LANES]);
            self.distance[tile] = distance.of(simd, tile).min(f32x16::load_array_ref(simd, old)).into();
        }
        self.written |= tiles;
    }
}

impl PerPixel for DistanceField {
    #[inline(always)]
    fn of<S: Simd>(&self, simd: S, tile: usize) -> f32x16<S> {
        f32x16::load_array_ref(simd, &self.distance[tile])
    }
}
