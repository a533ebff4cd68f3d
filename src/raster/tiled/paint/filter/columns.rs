//! Filters rows of a level across, at any step up to [`Image::MAX_STEP`](crate::raster::Image::MAX_STEP).

use fearless_simd::{i16x32, prelude::*, u8x16, u8x64, u16x32};

use crate::raster::image::{Level, Texels};
use crate::raster::tiled::grid::{CELL_WIDTH, LANES};
use crate::raster::tiled::paint::sampler::{Q7_ONE, Q16_ONE, Walk};
use crate::raster::tiled::simd::{self, dot, four};

/// The bytes that one shuffle can choose from on every processor.
const CHUNK: usize = 16;
/// Enough for a block at the greatest step.
const MAX_CHUNKS: usize = 2;
/// Every chunk of a cell starts less than this far from its first texel.
const SPAN: usize = Level::EXTRA_COLUMNS - CHUNK;

/// Each channel of a row of a level, at the even and at the odd columns of a cell, in Q7 and negated.
pub type Line = [[[i16; 32]; 2]; 3];

/// Where the columns of a cell are in a level.
#[repr(C, align(64))]
pub struct Columns {
    /// Where each texel is in its chunk. If a shuffle can reach all of a cell's texels, they are one chunk.
    indices: PerTexel,
    /// For each chunk. A texel that is in another has none.
    weights: [PerTexel; MAX_CHUNKS],
    /// The cell's first texel, and from there that of each block.
    left: usize,
    starts: [usize; 4],
    /// How many hold all the texels of a block.
    chunks: usize,
}

/// For the even pixels and for the odd ones, two bytes each: one for its left texel and one for its right.
type PerTexel = [[u8; CELL_WIDTH]; 2];

impl Columns {
    pub const EMPTY: Self =
        Self { indices: [[0; _]; _], weights: [[[0; _]; _]; _], left: 0, starts: [0; _], chunks: 0 };

    #[inline(always)]
    pub fn place<S: Simd>(&mut self, simd: S, Walk { start, step }: Walk) {
        // Half of a Q7 step is added, so that cutting places down to Q7 rounds them.
        let starts = [0, 1, 2, 3].map(|block| start % Q16_ONE + Q16_ONE / Q7_ONE / 2 + block * LANES as u32 * step);
        let farthest = ((LANES as u32 - 1) * step).div_ceil(Q16_ONE) + 1;
        self.left = (start / Q16_ONE) as usize;
        self.starts = starts.map(|start| (start / Q16_ONE) as usize);
        self.chunks = farthest as usize / CHUNK + 1;
        for parity in 0..2 {
            let mut places = [0; 32];
            for (pixel, place) in places.iter_mut().enumerate() {
                let steps = (pixel % 8 * 2 + parity) as u32;
                *place = ((starts[pixel / 8] % Q16_ONE + steps * step) / (Q16_ONE / Q7_ONE)) as u16;
            }
            let places = u16x32::load_array(simd, places);
            let (left, fraction) = (places >> Q7_ONE.ilog2(), places & (Q7_ONE as u16 - 1));
            let (texels, zero) = ((left | ((left + 1) << 8)).to_bytes(), u8x64::splat(simd, 0));
            let weights = zero - ((u16x32::splat(simd, Q7_ONE as u16) - fraction) | (fraction << 8)).to_bytes();
            if simd::shuffles_across_quarters(simd) {
                let starts = simd::join(four!(|block| u8x16::splat(simd, self.starts[block] as u8)));
                (self.indices[parity], self.weights[0][parity]) = ((texels + starts).into(), weights.into());
                continue;
            }
            self.indices[parity] = (texels & (CHUNK as u8 - 1)).into();
            for (chunk, own) in self.weights[..self.chunks].iter_mut().enumerate() {
                own[parity] = (texels & !(CHUNK as u8 - 1)).simd_eq((chunk * CHUNK) as u8).select(weights, zero).into();
            }
        }
    }

    /// Makes a line of each of some rows of the level.
    #[inline(always)]
    pub fn filter<S: Simd>(&self, simd: S, level: &Level, rows: &[u16], lines: &mut [Line]) {
        let texels = level.from(self.left, 0);
        if !simd::shuffles_across_quarters(simd) {
            self.filter_chunk::<S, 0>(simd, texels, rows, lines);
            if self.chunks > 1 {
                self.filter_chunk::<S, 1>(simd, texels, rows, lines);
            }
        } else if self.chunks == 1 {
            self.weigh::<S, 0>(
                simd,
                texels,
                rows,
                lines,
                #[inline(always)]
                |plane, indices| u8x64::from_slice(simd, &plane[..64]).swizzle_dyn(indices),
            );
        } else {
            self.weigh::<S, 0>(
                simd,
                texels,
                rows,
                lines,
                #[inline(always)]
                |plane, indices| {
                    u8x64::from_slice(simd, &plane[..64])
                        .concat_swizzle_dyn(u8x64::from_slice(simd, &plane[64..128]), indices)
                },
            );
        }
    }

    #[inline(always)]
    fn filter_chunk<S: Simd, const NTH: usize>(&self, simd: S, texels: Texels, rows: &[u16], lines: &mut [Line]) {
        // The remainder changes nothing, and spares the loop a check of bounds.
        let starts = four!(|block| (self.starts[block] + NTH * CHUNK) % SPAN);
        self.weigh::<S, NTH>(
            simd,
            texels,
            rows,
            lines,
            #[inline(always)]
            |plane, indices| {
                simd::join(four!(|block| u8x16::from_slice(simd, &plane[starts[block]..][..CHUNK])))
                    .swizzle_dyn_within_blocks(indices)
            },
        );
    }

    /// What one chunk of texels gives to the lines. The first sets them, and the second adds to them.
    #[inline(always)]
    fn weigh<S: Simd, const NTH: usize>(
        &self,
        simd: S,
        texels: Texels,
        rows: &[u16],
        lines: &mut [Line],
        gather: impl Fn(&[u8; Level::EXTRA_COLUMNS], u8x64<S>) -> u8x64<S>,
    ) {
        let [even, odd, even_weights, odd_weights] =
            four!(|index| u8x64::load_array_ref(simd, &[&self.indices, &self.weights[NTH]][index / 2][index % 2]));
        // A cell spans up to one cache line for each chunk, so these are the lines of the next cell.
        let ahead = (self.chunks + 1 + NTH) * CELL_WIDTH;
        for (&row, line) in rows.iter().zip(lines) {
            for (channel, filtered) in line.iter_mut().enumerate() {
                let plane = texels.run(row.into(), channel);
                simd::prefetch(plane, ahead as isize);
                let parts = [dot(gather(plane, even), even_weights), dot(gather(plane, odd), odd_weights)];
                for (filtered, part) in filtered.iter_mut().zip(parts) {
                    *filtered = if NTH > 0 { part + i16x32::load_array_ref(simd, filtered) } else { part }.into();
                }
            }
        }
    }
}
