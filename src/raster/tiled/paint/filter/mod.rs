//! Filters a texture's taps into a cell. Two taps are summed before either is rounded.
//!
//! A row of a cell is one vector for each channel. Its even and its odd pixels are filtered apart, because two
//! neighbouring bytes are then the two texels of one pixel, which one instruction weighs and adds.

mod columns;
mod nearest;
mod scaled;
mod unscaled;

use std::ops::Range;

use fearless_simd::{i16x32, prelude::*, u8x64, u16x32};

use self::scaled::Lines;
use super::sampler::{Q7_ONE, Q16_ONE, Tap, Walk};
use super::texture::Part;
use crate::memory::{OutOfMemory, TryGrow};
use crate::raster::tiled::grid::{CELL_HEIGHT, CELL_WIDTH, Cell, CellBuffer, TILE};
use crate::raster::tiled::simd::{self, Pixels, four};
use crate::target::ChannelOrder;

/// One channel of the even and of the odd pixels of a row, in Q7 and negated.
type Filtered<S> = [i16x32<S>; 2];
/// The red, green and blue of a cell, row by row.
type Planes = [[[u8; CELL_WIDTH]; CELL_HEIGHT]; 3];

#[derive(Default)]
pub struct Filter {
    /// For each pair of taps, once it is prepared. Within the struct they would be made on the host's small stack.
    planes: Vec<Aligned>,
    lines: Vec<Lines>,
}

#[repr(align(64))]
struct Aligned(Planes);

impl Filter {
    pub fn prepare(&mut self) -> Result<(), OutOfMemory> {
        self.planes.try_extend_to(2, || Aligned([[[0; _]; _]; _]))?;
        self.lines.try_extend_to(4, || Lines::EMPTY)
    }

    /// Writes the sum of a texture's parts into some rows of a cell's tiles.
    #[inline(always)]
    pub fn run<S: Simd>(
        &mut self,
        simd: S,
        parts: &[Part; 2],
        order: ChannelOrder,
        cell: Cell,
        tile_rows: Range<usize>,
        texels: &mut CellBuffer<u32>,
    ) {
        let unused = Tap { level: parts[0].image.level(0), x: Walk::default(), y: Walk::default(), weight: 0 };
        let (mut taps, mut count) = ([unused; 4], 0);
        for part in parts {
            part.sampler.taps(part.image, cell, part.weight, |tap| (taps[count], count) = (tap, count + 1));
        }

        let (rows, smooth) = (tile_rows.start * TILE..tile_rows.end * TILE, parts[0].sampler.smooth);
        let ([Aligned(planes), Aligned(more)], [lines, more_lines]) =
            (&mut self.planes[..], self.lines.as_chunks_mut().0)
        else {
            unreachable!("the filter is prepared")
        };
        let (first, rest) = taps.split_at_mut(2);
        filter(simd, &mut first[..count.min(2)], smooth, rows.clone(), lines, planes);
        if count > 2 {
            filter(simd, &mut rest[..count - 2], smooth, rows, more_lines, more);
            add(simd, planes, more);
        }
        to_tiles(simd, order.arrange(planes.each_ref()), tile_rows, texels);
    }
}

/// Of one tap or two.
fn filter<S: Simd>(
    simd: S,
    taps: &mut [Tap],
    smooth: bool,
    rows: Range<usize>,
    lines: &mut [Lines; 2],
    planes: &mut Planes,
) {
    let is_unscaled = taps.iter().all(|tap| tap.x.step == Q16_ONE && tap.y.step == Q16_ONE);
    if !smooth {
        if !is_unscaled {
            return nearest::filter(taps, rows, planes);
        }
        // On a texel's centre, the filter gives that texel alone.
        for walk in taps.iter_mut().flat_map(|tap| [&mut tap.x, &mut tap.y]) {
            walk.start = (walk.start + Q16_ONE / 2) / Q16_ONE * Q16_ONE;
        }
    }
    match (&*taps, is_unscaled) {
        (&[tap], true) => unscaled::filter(simd, [tap], rows, planes),
        (&[first, second], true) => unscaled::filter(simd, [first, second], rows, planes),
        (&[tap], false) => scaled::filter(simd, [tap], rows, lines, planes),
        (&[first, second], false) => scaled::filter(simd, [first, second], rows, lines, planes),
        _ => unreachable!("a texture has some weight, and taps come in twos"),
    }
}

/// The bytes of a row from the sum of its taps, rounded and saturated.
#[inline(always)]
fn sum<S: Simd, const N: usize>(taps: [Filtered<S>; N]) -> [u8; CELL_WIDTH] {
    // The values are negated. Inverting the bits at the end negates them back, but also takes one away.
    let half = (Q7_ONE / 2 + 1) as i16;
    let [mut even, mut odd] = [taps[0][0] - half, taps[0][1] - half];
    if N == 2 {
        (even, odd) = (even.saturating_add(taps[N - 1][0]), odd.saturating_add(taps[N - 1][1]));
    }
    let (even, odd): (u16x32<S>, u16x32<S>) = (even.bitcast(), odd.bitcast());
    (!(((even >> 7) & 0xff) | ((odd + odd) & 0xff00))).to_bytes().into()
}

#[inline(always)]
fn add<S: Simd>(simd: S, planes: &mut Planes, more: &Planes) {
    for (row, more) in planes.as_flattened_mut().iter_mut().zip(more.as_flattened()) {
        *row = u8x64::load_array_ref(simd, row).saturating_add(u8x64::load_array_ref(simd, more)).into();
    }
}

/// Interleaves planes into opaque pixels, and turns rows into tiles.
#[inline(always)]
fn to_tiles<S: Simd>(
    simd: S,
    [a, b, c]: [&[[u8; CELL_WIDTH]; CELL_HEIGHT]; 3],
    tile_rows: Range<usize>,
    texels: &mut CellBuffer<u32>,
) {
    simd::outlined(
        simd,
        #[inline(always)]
        || {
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

/// One channel of each block in a row of tiles.
#[inline(always)]
fn blocks<S: Simd>(simd: S, plane: &[[u8; CELL_WIDTH]; CELL_HEIGHT], tile_row: usize) -> [u8x64<S>; 4] {
    let rows = &plane[tile_row % 4 * TILE..];
    let blocks = simd::transpose(four!(|row| u8x64::load_array_ref(simd, &rows[row]).bitcast()));
    four!(|block| blocks[block].to_bytes())
}

/// The tiles of a block, from its channels.
#[inline(always)]
fn interleave<S: Simd>(first: u8x64<S>, second: u8x64<S>, third: u8x64<S>) -> [Pixels<S>; TILE] {
    let (even, odd) = (simd::zip(first, third), simd::zip(second, u8x64::splat(first.simd, 255)));
    let ([a, b], [c, d]) = (simd::zip(even[0], odd[0]), simd::zip(even[1], odd[1]));
    [a.bitcast(), b.bitcast(), c.bitcast(), d.bitcast()]
}
