//! Holds cells of filtered patterns, made a row of tiles at a time as they are needed.
//!
//! Each serves every layer that shows the texture, and the cells to the right where the texture repeats.

use fearless_simd::Simd;

use super::Scene;
use super::filter::{Filter, WHOLE};
use super::grid::{self, CELL_WIDTH, CellOf, Place, Tiles};
use crate::memory::{OutOfMemory, TryGrow};

/// The cells that can wait for their repeats: a whole period, up to a scale of 2.
const KEPT_CELLS: usize = 32;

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
pub struct Swatches {
    filter: Filter,
    /// The kept ones, and then one for all the cells that nothing repeats, which stays in the L1 cache.
    cells: Vec<Swatch>,
}

#[derive(Default)]
struct Swatch {
    texels: CellOf<u32>,
    /// The texture, the band's y, and the x at which each pattern first looks like this.
    shows: Option<(Texture, usize, [usize; 2])>,
    done: Tiles,
}

impl Swatches {
    /// Also forgets the last draw.
    pub fn prepare(&mut self) -> Result<(), OutOfMemory> {
        self.cells.iter_mut().for_each(|swatch| swatch.shows = None);
        self.cells.try_extend_to(KEPT_CELLS + 1, Swatch::default)?;
        self.filter.prepare()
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
        let firsts = samplers.map(|sampler| sampler.first_repeat(place.x));
        let is_repeated = firsts[0] + samplers[0].period() < scene.width;
        let swatch = &mut self.cells[if is_repeated { firsts[0] / CELL_WIDTH % KEPT_CELLS } else { KEPT_CELLS }];
        let wanted = Some((texture, place.y, firsts));
        if swatch.shows != wanted {
            (swatch.shows, swatch.done) = (wanted, 0);
        }
        let missing = tiles & !swatch.done;
        if missing != 0 {
            let rows = grid::rows(missing);
            swatch.done |= grid::in_rows(rows.clone());
            let views = samplers.map(|sampler| sampler.at(place));
            self.filter.run(simd, scene, views, texture.strength, rows, &mut swatch.texels);
        }
        &swatch.texels
    }
}
