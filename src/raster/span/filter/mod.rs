//! Bilinear filtering of the image: two patterns summed before either is rounded.
//!
//! A row of a cell is one vector for each channel. Its even and its odd pixels are filtered apart, because two
//! neighbouring bytes are then the two texels of one pixel.

mod columns;
mod sampler;
mod scaled;
mod unscaled;

use std::ops::Range;

use fearless_simd::{i16x32, prelude::*, u8x64, u16x32};

pub use self::sampler::{ONE, Sampler, View};
use self::scaled::Patch;
use super::grid::{CELL_HEIGHT, CELL_WIDTH, CellOf, TILE};
use super::lanes::{self, Pixels, four};
use super::{Scene, arch};
use crate::memory::{OutOfMemory, TryGrow};

/// The sum of a pixel's weights. They are used negated, since a signed byte can hold -128 but not 128.
pub const WHOLE: u32 = 128;

/// One channel of the even and of the odd pixels of a row, times `-WHOLE`.
type Filtered<S> = [i16x32<S>; 2];
/// One channel of a cell.
type Channel = [[u8; CELL_WIDTH]; CELL_HEIGHT];

#[repr(C, align(64))]
pub struct Filter {
    /// Between filtering and interleaving them.
    channels: [Channel; 3],
    /// Two, once it is prepared. Within the struct they would be made on the host's stack, which may be only 64 KiB.
    patches: Vec<Patch>,
}

impl Default for Filter {
    fn default() -> Self {
        Self { channels: [[[0; _]; _]; _], patches: Vec::new() }
    }
}

impl Filter {
    pub fn prepare(&mut self) -> Result<(), OutOfMemory> {
        self.patches.try_extend_to(2, || Patch::EMPTY)
    }

    /// Writes the sum of two patterns, the second at a strength out of [`WHOLE`], into some rows of a cell's tiles.
    #[inline(always)]
    pub fn run<S: Simd>(
        &mut self,
        simd: S,
        scene: &Scene,
        views: [View; 2],
        strength: u32,
        tile_rows: Range<usize>,
        texels: &mut CellOf<u32>,
    ) {
        let (image, rows) = (scene.image.rows(), tile_rows.start * TILE..tile_rows.end * TILE);
        if views[0].step == ONE && views[1].step == ONE {
            unscaled::filter(simd, image, views, strength, rows, &mut self.channels);
        } else {
            let patches = self.patches.first_chunk_mut().expect("the filter is prepared");
            scaled::filter(simd, image, views, strength, rows, patches, &mut self.channels);
        }
        lanes::outlined(
            simd,
            #[inline(always)]
            || {
                let [a, b, c] = scene.order.arrange(self.channels.each_ref());
                for row in tile_rows {
                    let (a, b, c) = (blocks(simd, a, row), blocks(simd, b, row), blocks(simd, c, row));
                    for block in 0..4 {
                        let tiles = interleave(a[block], b[block], c[block]);
                        *texels.block_mut(row * 16 + block * TILE) = four!(|index| tiles[index].into());
                    }
                }
            },
        );
    }
}

/// The sum of two layers, rounded and saturated.
#[inline(always)]
fn sum<S: Simd>([even, odd]: Filtered<S>, overlay: Filtered<S>) -> [u8; CELL_WIDTH] {
    // Inverting the bits negates, and takes one away.
    let half = (WHOLE / 2 + 1) as i16;
    let even: u16x32<S> = (even - half).saturating_add(overlay[0]).bitcast();
    let odd: u16x32<S> = (odd - half).saturating_add(overlay[1]).bitcast();
    (!(((even >> 7) & 0xff) | ((odd + odd) & 0xff00))).to_bytes().into()
}

/// One channel of each block in a row of tiles.
#[inline(always)]
fn blocks<S: Simd>(simd: S, channel: &Channel, tile_row: usize) -> [u8x64<S>; 4] {
    let rows = &channel[tile_row % 4 * TILE..];
    let blocks = arch::transpose(four!(|row| u8x64::load_array_ref(simd, &rows[row]).bitcast()));
    four!(|block| blocks[block].to_bytes())
}

/// The tiles of a block, from its channels.
#[inline(always)]
fn interleave<S: Simd>(first: u8x64<S>, second: u8x64<S>, third: u8x64<S>) -> [Pixels<S>; TILE] {
    let (even, odd) = (arch::zip(first, third), arch::zip(second, u8x64::splat(first.simd, 255)));
    let ([a, b], [c, d]) = (arch::zip(even[0], odd[0]), arch::zip(even[1], odd[1]));
    [a.bitcast(), b.bitcast(), c.bitcast(), d.bitcast()]
}
