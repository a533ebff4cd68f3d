//! Blends a layer's colour or texture into the tiles of a cell.

use fearless_simd::{f32x16, prelude::*};

use super::grid::{Bits, CellOf, LANES, Tiles};
use super::lanes::{self, ALPHA, Pixels, Weights, Wide};
use super::shape::Coverage;
use crate::raster::Blend;

#[derive(Clone, Copy)]
pub enum Ink<'a> {
    /// Opaque, or with no alpha for `lighter`.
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
            Ink::Color(color) => Bits(tiles).for_each(|tile| pixels[tile] = [color; LANES]),
            Ink::Texels(texels) => Bits(tiles).for_each(|tile| pixels[tile] = texels[tile]),
        }
    }

    #[inline(always)]
    pub fn paint<S: Simd>(self, simd: S, pixels: &mut CellOf<u32>, tiles: Tiles, coverage: &impl Coverage) {
        // One loop for each case, so that none branches.
        macro_rules! each_tile {
            ($blend:ident, |$tile:ident| $ink:expr) => {
                for $tile in Bits(tiles) {
                    let weights = lanes::weights(coverage.of(simd, $tile) * self.weight);
                    pixels[$tile] = $blend(Pixels::load_array_ref(simd, &pixels[$tile]), $ink, weights).into();
                }
            };
        }
        match (self.ink, self.blend) {
            (Ink::Color(color), Blend::SourceOver) => each_tile!(over, |tile| Wide::new(Pixels::splat(simd, color))),
            (Ink::Color(color), Blend::Lighter) => each_tile!(lighter, |tile| Wide::new(Pixels::splat(simd, color))),
            (Ink::Texels(texels), Blend::SourceOver) => {
                each_tile!(over, |tile| Wide::new(Pixels::load_array_ref(simd, &texels[tile])));
            }
            (Ink::Texels(texels), Blend::Lighter) => {
                each_tile!(lighter, |tile| Wide::new(Pixels::load_array_ref(simd, &texels[tile]) & !ALPHA));
            }
        }
    }
}

#[inline(always)]
fn over<S: Simd>(under: Pixels<S>, ink: Wide<S>, weights: Weights<S>) -> Pixels<S> {
    ink.minus(under).scaled(weights).added_to(under)
}

#[inline(always)]
fn lighter<S: Simd>(under: Pixels<S>, ink: Wide<S>, weights: Weights<S>) -> Pixels<S> {
    under.to_bytes().saturating_add(ink.scaled(weights).narrow().to_bytes()).bitcast()
}
