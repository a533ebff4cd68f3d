//! Filters rows of the image across, at any scale.

use fearless_simd::{i16x32, prelude::*, u8x16, u8x64, u16x32};

use super::{ONE, View, WHOLE};
use crate::raster::Image;
use crate::raster::image::ImageRows;
use crate::raster::span::arch::{self, dot};
use crate::raster::span::grid::{CELL_WIDTH, LANES};
use crate::raster::span::lanes::four;

/// The bytes that one shuffle can choose from on every processor.
const CHUNK: usize = 16;
/// Enough for a block at the smallest scale.
const MAX_CHUNKS: usize = 16;

/// Each channel of a row of the image, at the even and at the odd columns of a cell, times `-WHOLE`.
pub type Line = [[[i16; 32]; 2]; 3];

/// Where the columns of a cell are in the image.
#[repr(C, align(64))]
pub struct Columns {
    /// Where each texel is in its chunk.
    indices: Taps,
    /// For each chunk. A texel that is in another has none.
    weights: [Taps; MAX_CHUNKS],
    /// The first texel of each block, and the chunks from there that hold all of its texels.
    starts: [usize; 4],
    chunks: usize,
}

/// For the even pixels and for the odd ones, two bytes each: one for its left texel and one for its right.
type Taps = [[u8; CELL_WIDTH]; 2];

impl Columns {
    pub const EMPTY: Self = Self { indices: [[0; _]; _], weights: [[[0; _]; _]; _], starts: [0; _], chunks: 0 };

    #[inline(always)]
    pub fn place<S: Simd>(&mut self, simd: S, View { u, step, .. }: View) {
        let starts = [0, 1, 2, 3].map(|block| u + ONE / WHOLE / 2 + block * LANES as u32 * step);
        let farthest = ((LANES as u32 - 1) * step).div_ceil(ONE) + 1;
        self.starts = starts.map(|start| (start / ONE) as usize % Image::SIZE);
        self.chunks = farthest as usize / CHUNK + 1;
        for parity in 0..2 {
            let mut positions = [0; 32];
            for (pixel, position) in positions.iter_mut().enumerate() {
                let steps = (pixel % 8 * 2 + parity) as u32;
                *position = ((starts[pixel / 8] % ONE + steps * step) / (ONE / WHOLE)) as u16;
            }
            let positions = u16x32::load_array(simd, positions);
            let (left, fraction) = (positions >> WHOLE.ilog2(), positions & (WHOLE as u16 - 1));
            let (texels, zero) = ((left | ((left + 1) << 8)).to_bytes(), u8x64::splat(simd, 0));
            let weights = zero - ((u16x32::splat(simd, WHOLE as u16) - fraction) | (fraction << 8)).to_bytes();
            self.indices[parity] = (texels & (CHUNK as u8 - 1)).into();
            for (chunk, taps) in self.weights[..self.chunks].iter_mut().enumerate() {
                taps[parity] =
                    (texels & !(CHUNK as u8 - 1)).simd_eq((chunk * CHUNK) as u8).select(weights, zero).into();
            }
        }
    }

    /// Makes a line of each of some rows of the image.
    #[inline(always)]
    pub fn filter<S: Simd>(&self, simd: S, image: &ImageRows, rows: &[u16], lines: &mut [Line]) {
        self.filter_chunk::<S, false>(simd, image, rows, 0, lines);
        for chunk in 1..self.chunks {
            self.filter_chunk::<S, true>(simd, image, rows, chunk, lines);
        }
    }

    /// What one chunk of each block's texels gives to the lines.
    #[inline(always)]
    fn filter_chunk<S: Simd, const ADD: bool>(
        &self,
        simd: S,
        image: &ImageRows,
        rows: &[u16],
        chunk: usize,
        lines: &mut [Line],
    ) {
        let starts = four!(|block| (self.starts[block] + chunk * CHUNK) % Image::SIZE);
        let taps =
            four!(|index| u8x64::load_array_ref(simd, &[&self.indices, &self.weights[chunk]][index % 2][index / 2]));
        // A cell spans up to one cache line for each chunk, so these are the lines of the next cell.
        let ahead = self.starts[0] + (self.chunks + 1 + chunk) * CELL_WIDTH;
        for (&row, line) in rows.iter().zip(lines) {
            for (plane, filtered) in image[usize::from(row) % Image::SIZE].iter().zip(line) {
                arch::prefetch(plane, ahead as isize);
                let texels = arch::join(four!(|block| u8x16::from_slice(simd, &plane[starts[block]..][..CHUNK])));
                for (parity, filtered) in filtered.iter_mut().enumerate() {
                    let part = dot(texels.swizzle_dyn_within_blocks(taps[2 * parity]), taps[2 * parity + 1]);
                    *filtered = if ADD { part + i16x32::load_array_ref(simd, filtered) } else { part }.into();
                }
            }
        }
    }
}
