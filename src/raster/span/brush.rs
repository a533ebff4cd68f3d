//! Blends a layer's colour or texture into the tiles of a cell.

use fearless_simd::{f32x16, prelude::*};

use super::grid::{ALL, Bits, CellOf, LANES, Tiles};
use super::lanes::{self, ALPHA, Pixels, Weights, Wide};
use super::shape::Coverage;
use crate::raster::Blend;

#[derive(Clone, Copy)]
pub enum Ink<'a> {
    Color(u32),
    Texels(&'a CellOf<u32>),
}

#[derive(Clone, Copy)]
pub struct Brush<'a> {
    pub ink: Ink<'a>,
    pub blend: Blend,
    pub weight: f32,
}

/// Coverage of 1 everywhere.
pub struct Whole;

impl Coverage for Whole {
    #[inline(always)]
    fn of<S: Simd>(&self, simd: S, _: usize) -> f32x16<S> {
        f32x16::splat(simd, 1.0)
    }
}

impl Brush<'_> {
    /// Paints with no regard for what was there.
    #[inline(always)]
    pub fn replace(self, pixels: &mut CellOf<u32>, tiles: Tiles) {
        match self.ink {
            Ink::Color(color) if tiles == ALL => (0..64).for_each(|tile| pixels[tile] = [color; LANES]),
            Ink::Color(color) => Bits(tiles).for_each(|tile| pixels[tile] = [color; LANES]),
            Ink::Texels(texels) => Bits(tiles).for_each(|tile| pixels[tile] = texels[tile]),
        }
    }

    #[inline(always)]
    pub fn paint<S: Simd>(self, simd: S, pixels: &mut CellOf<u32>, tiles: Tiles, coverage: &impl Coverage) {
        match self.ink {
            Ink::Color(color) => self.paint_with(simd, &color, pixels, tiles, coverage),
            Ink::Texels(texels) => self.paint_with(simd, texels, pixels, tiles, coverage),
        }
    }

    /// For a caller that knows the kind of ink, and so needs no kernels for the other.
    #[inline(always)]
    pub fn paint_with<S: Simd>(
        self,
        simd: S,
        ink: &impl Tint,
        pixels: &mut CellOf<u32>,
        tiles: Tiles,
        coverage: &impl Coverage,
    ) {
        // One loop for each blend, so that neither branches.
        macro_rules! each_tile {
            ($blend:ident) => {
                for tile in Bits(tiles) {
                    let weights = lanes::weights(coverage.of(simd, tile) * self.weight);
                    pixels[tile] =
                        $blend(Pixels::load_array_ref(simd, &pixels[tile]), ink.of(simd, tile), weights).into();
                }
            };
        }
        match self.blend {
            Blend::SourceOver => each_tile!(over),
            Blend::Lighter => each_tile!(lighter),
        }
    }
}

/// An opaque colour for each pixel of a tile.
pub trait Tint {
    fn of<S: Simd>(&self, simd: S, tile: usize) -> Pixels<S>;
}

impl Tint for u32 {
    #[inline(always)]
    fn of<S: Simd>(&self, simd: S, _: usize) -> Pixels<S> {
        Pixels::splat(simd, *self)
    }
}

impl Tint for CellOf<u32> {
    #[inline(always)]
    fn of<S: Simd>(&self, simd: S, tile: usize) -> Pixels<S> {
        Pixels::load_array_ref(simd, &self[tile])
    }
}

#[inline(always)]
fn over<S: Simd>(under: Pixels<S>, ink: Pixels<S>, weights: Weights<S>) -> Pixels<S> {
    Wide::new(ink).minus(under).scaled(weights).added_to(under)
}

#[inline(always)]
fn lighter<S: Simd>(under: Pixels<S>, ink: Pixels<S>, weights: Weights<S>) -> Pixels<S> {
    under.to_bytes().saturating_add(Wide::new(ink & !ALPHA).scaled(weights).narrow().to_bytes()).bitcast()
}
