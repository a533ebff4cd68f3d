//! Holds filtered patterns, made block by block as they are needed.
//!
//! A filtered block serves every layer that shows it, and at scale 1 also the cells a whole image to its right.
//! Nothing is kept from one band to the next.

use fearless_simd::Simd;

use super::Scene;
use super::filter::filter;
use super::grid::{self, CELL_WIDTH, CellOf, Place, Tiles};
use crate::memory::{OutOfMemory, TryGrow};
use crate::raster::Image;

const SLOTS: usize = Image::SIZE / CELL_WIDTH;

/// A pattern with another added to it. Both are indices into the list's patterns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Texture {
    base: u32,
    overlay: u32,
    /// Of the overlay, in 256ths.
    strength: u32,
}

impl Texture {
    pub fn new(base: u32, overlay: u32, strength: f32) -> Self {
        Self { base, overlay, strength: (strength * 256.0 + 0.5) as u32 }
    }
}

#[derive(Default)]
pub struct Swatches {
    texels: Vec<CellOf<u32>>,
    /// For each slot: its texture and x, and the blocks that are done.
    contents: [(Option<(Texture, usize)>, Tiles); SLOTS],
}

impl Swatches {
    pub fn prepare(&mut self) -> Result<(), OutOfMemory> {
        self.texels.try_extend_to(SLOTS, CellOf::default)
    }

    pub fn start_band(&mut self) {
        self.contents = Default::default();
    }

    /// The texture as a cell shows it, valid in at least these tiles.
    #[inline(always)]
    pub fn get<S: Simd>(
        &mut self,
        simd: S,
        scene: &Scene,
        texture: Texture,
        place: Place,
        tiles: Tiles,
    ) -> &CellOf<u32> {
        let [base, overlay] = [texture.base, texture.overlay].map(|index| &scene.list.patterns[index as usize]);
        let is_unscaled = base.scale == 1.0 && overlay.scale == 1.0;
        let x = if is_unscaled { place.x % Image::SIZE } else { place.x };
        let slot = if is_unscaled { x / CELL_WIDTH } else { 0 };
        let (texels, (key, done)) = (&mut self.texels[slot], &mut self.contents[slot]);
        if key.replace((texture, x)) != Some((texture, x)) {
            *done = 0;
        }
        let missing = grid::blocks(tiles) & !*done;
        if missing != 0 {
            *done |= missing;
            filter(simd, scene.image, [base, overlay], texture.strength, Place { x, ..place }, missing, texels);
        }
        texels
    }
}
