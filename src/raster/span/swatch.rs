//! Holds one cell of filtered patterns, made a row of tiles at a time as they are needed.
//!
//! It serves every layer that shows the texture, and the cells to the right where the texture repeats.

use fearless_simd::Simd;

use super::Scene;
use super::filter::{Filter, WHOLE};
use super::grid::{self, CellOf, Place, Tiles};
use crate::memory::OutOfMemory;

/// A pattern with another added to it. Both are indices into the list's patterns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Texture {
    base: u32,
    overlay: u32,
    /// Of the overlay, out of [`WHOLE`].
    strength: u32,
}

impl Texture {
    pub fn new(base: u32, overlay: u32, strength: f32) -> Self {
        Self { base, overlay, strength: (strength * WHOLE as f32 + 0.5) as u32 }
    }
}

#[derive(Default)]
pub struct Swatch {
    filter: Filter,
    texels: CellOf<u32>,
    shows: Option<(Texture, [usize; 2])>,
    done: Tiles,
}

impl Swatch {
    pub fn prepare(&mut self) -> Result<(), OutOfMemory> {
        self.filter.prepare()
    }

    pub fn start_band(&mut self) {
        self.shows = None;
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
        let samplers = [texture.base, texture.overlay].map(|index| &scene.plan.samplers[index as usize]);
        let wanted = Some((texture, samplers.map(|sampler| sampler.first_repeat(place.x))));
        if self.shows != wanted {
            (self.shows, self.done) = (wanted, 0);
        }
        let missing = tiles & !self.done;
        if missing != 0 {
            let rows = grid::rows(missing);
            self.done |= grid::in_rows(rows.clone());
            let views = samplers.map(|sampler| sampler.at(place));
            self.filter.run(simd, scene, views, texture.strength, rows, &mut self.texels);
        }
        &self.texels
    }
}
