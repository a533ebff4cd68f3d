//! Filters patterns into cells of texels, block by block as they are needed.
//!
//! A filtered block serves every layer that shows it, and at scale 1 also the cells a whole image to its right.
//! Nothing is kept from one band to the next.

use fearless_simd::{prelude::*, u16x32, u32x16};

use super::Scene;
use super::grid::{self, Bits, CELL_WIDTH, CellOf, LANES, Place, TILE, Tiles};
use super::lanes::{self, ALPHA, HALF, Pixels, Wide};
use crate::memory::{OutOfMemory, TryGrow};
use crate::raster::{Image, Pattern};

const SLOTS: usize = Image::SIZE / CELL_WIDTH;
/// One texel, in the 16.16 fixed point of positions in the image.
const ONE: u32 = 1 << 16;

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
            let place = Place { x, ..place };
            let samplers = [Sampler::new(base, place, 256), Sampler::new(overlay, place, texture.strength)];
            simd.vectorize(
                #[inline(always)]
                || {
                    if is_unscaled {
                        filter::<S, Unscaled>(simd, scene.image, &samplers, missing, texels);
                    } else if base.scale >= 1.0 && overlay.scale >= 1.0 {
                        filter::<S, Magnified>(simd, scene.image, &samplers, missing, texels);
                    } else {
                        filter::<S, Minified>(simd, scene.image, &samplers, missing, texels);
                    }
                },
            );
        }
        texels
    }
}

#[inline(always)]
fn filter<S: Simd, F: Fetch>(simd: S, image: &Image, samplers: &[Sampler; 2], blocks: Tiles, texels: &mut CellOf<u32>) {
    for block in Bits(blocks) {
        let base = samplers[0].block::<S, F>(simd, image, block);
        let overlay = samplers[1].block::<S, F>(simd, image, block);
        let mut rows = [Pixels::splat(simd, 0); TILE];
        for row in 0..TILE {
            rows[row] = base[row].offset(HALF).saturating_add(overlay[row]).floor() | ALPHA;
        }
        for (tile, pixels) in (block..).zip(lanes::transpose(rows)) {
            texels[tile] = pixels.into();
        }
    }
}

/// A pattern as one cell sees it.
struct Sampler {
    /// Where the cell's first pixel is in the image, and the distance to the next.
    u: u32,
    v: u32,
    step: u32,
    /// Out of 65535.
    weight: u32,
}

impl Sampler {
    #[inline(always)]
    fn new(pattern: &Pattern, place: Place, strength: u32) -> Self {
        let step = 1.0 / pattern.scale;
        // Texel centres are at halves. A whole image is added to stay above zero.
        let fixed = |texels: f64| ((texels - 0.5 + Image::SIZE as f64) * f64::from(ONE)) as i64 as u32;
        let start = place.origin() * step + pattern.offset;
        let step = (step * f64::from(ONE) + 0.5) as u32;
        Self { u: fixed(start.x), v: fixed(start.y), step, weight: (strength << 8).min(65535) }
    }

    /// The four rows of a block. It filters across first, since neighbouring rows share a row of the image.
    #[inline(always)]
    fn block<S: Simd, F: Fetch>(&self, simd: S, image: &Image, block: usize) -> [Wide<S>; TILE] {
        let ((x, y), step) = (grid::corner(block), F::STEP.unwrap_or(self.step));
        let columns = Columns::new(simd, self.u.wrapping_add(x as u32 * step), step);
        let v = self.v.wrapping_add(y as u32 * step) % (Image::SIZE as u32 * ONE);
        let (mut line, fraction) = (v / ONE, v % ONE);
        let (mut upper, mut lower) = (columns.filter::<F>(image, line), columns.filter::<F>(image, line + 1));
        let mut rows = [upper; TILE];
        for (row, filtered) in (0..).zip(&mut rows) {
            let down = fraction + row * step;
            let next = v / ONE + down / ONE;
            if next != line {
                upper = if next == line + 1 { lower } else { columns.filter::<F>(image, next) };
                (line, lower) = (next, columns.filter::<F>(image, next + 1));
            }
            let weight = down % ONE * self.weight / ONE;
            let weights = [self.weight - weight, weight].map(|weight| weight as u16);
            *filtered = upper.scaled(u16x32::splat(simd, weights[0])) + lower.scaled(u16x32::splat(simd, weights[1]));
        }
        rows
    }
}

/// Where the sixteen columns of a block are in the image.
struct Columns<S: Simd> {
    first: usize,
    /// From `first` to each column's left texel.
    offsets: u32x16<S>,
    /// Of the right texel, in 256ths.
    weights: u16x32<S>,
}

impl<S: Simd> Columns<S> {
    #[inline(always)]
    fn new(simd: S, u: u32, step: u32) -> Self {
        let positions = u32x16::from_fn(simd, |lane| lane as u32) * step + u % ONE;
        let weights =
            if step == ONE { u16x32::splat(simd, (u >> 8 & 255) as u16) } else { lanes::both_halves(positions) >> 8 };
        Self { first: (u / ONE) as usize % Image::SIZE, offsets: positions >> 16, weights }
    }

    #[inline(always)]
    fn filter<F: Fetch>(&self, image: &Image, line: u32) -> Wide<S> {
        let row = image.row(line as usize).as_flattened();
        let left_weights = u16x32::splat(self.weights.simd, 256) - self.weights;
        Wide::product(F::fetch(self, row, 0), left_weights) + Wide::product(F::fetch(self, row, 1), self.weights)
    }
}

/// A way to get each column's left (0) or right (1) texel from the bytes of a row.
trait Fetch {
    const STEP: Option<u32> = None;

    fn fetch<S: Simd>(columns: &Columns<S>, row: &[u8], side: usize) -> Pixels<S>;
}

/// The texels are side by side.
struct Unscaled;

impl Fetch for Unscaled {
    const STEP: Option<u32> = Some(ONE);

    #[inline(always)]
    fn fetch<S: Simd>(columns: &Columns<S>, row: &[u8], side: usize) -> Pixels<S> {
        let bytes = &row[(columns.first + side) * 4..][..LANES * 4];
        fearless_simd::u8x64::from_slice(columns.offsets.simd, bytes).bitcast()
    }
}

/// The texels are all within one vector.
struct Magnified;

impl Fetch for Magnified {
    #[inline(always)]
    fn fetch<S: Simd>(columns: &Columns<S>, row: &[u8], side: usize) -> Pixels<S> {
        let bytes = lanes::shuffle(columns.offsets << 2, [0; 4]) + 0x0302_0100;
        Unscaled::fetch(columns, row, side).swizzle_dyn(bytes.to_bytes())
    }
}

/// The texels are gathered one by one.
struct Minified;

impl Fetch for Minified {
    #[inline(always)]
    fn fetch<S: Simd>(columns: &Columns<S>, row: &[u8], side: usize) -> Pixels<S> {
        let places = (columns.offsets + columns.first as u32) & (Image::SIZE as u32 - 1);
        Pixels::from_fn(places.simd, |lane| u32::from_le_bytes(row.as_chunks().0[places[lane] as usize + side]))
    }
}
