//! At any other scale, each row of the image is filtered across, and pixels are mixed from the two rows around them.

use std::ops::Range;

use fearless_simd::{i16x32, prelude::*, u8x16, u8x64, u16x32};

use super::{Channel, Filtered, ONE, View, WHOLE, sum};
use crate::raster::Image;
use crate::raster::image::{ImageRows, Plane};
use crate::raster::span::arch::{self, dot, mul_q15};
use crate::raster::span::grid::{CELL_HEIGHT, CELL_WIDTH, LANES};
use crate::raster::span::lanes::{self, four};

/// The bytes that one shuffle can choose from on every processor.
const CHUNK: usize = 16;
/// Enough for a block at the smallest scale.
const MAX_CHUNKS: usize = 16;

pub fn filter<S: Simd>(
    simd: S,
    image: &ImageRows,
    views: [View; 2],
    strength: u32,
    rows: Range<usize>,
    cursors: &mut [Cursor; 2],
    channels: &mut [Channel; 3],
) {
    lanes::outlined(
        simd,
        #[inline(always)]
        move || {
            for (cursor, view) in cursors.iter_mut().zip(views) {
                cursor.start(simd, view);
            }
            for y in rows.start..rows.end.min(CELL_HEIGHT) {
                for ((cursor, view), strength) in cursors.iter_mut().zip(&views).zip([WHOLE, strength]) {
                    cursor.move_to(simd, image, view.v + y as u32 * view.step, strength);
                }
                for (plane, channel) in channels.iter_mut().enumerate() {
                    channel[y] = sum(cursors[0].mix(simd, plane), cursors[1].mix(simd, plane));
                }
            }
        },
    );
}

/// Walks down one pattern.
#[repr(C, align(64))]
pub struct Cursor {
    /// Each channel of the two rows around the pixels, filtered across: the even row and the odd one.
    lines: [[[[i16; 32]; 2]; 3]; 2],
    columns: Columns,
    /// Of those rows, in Q15.
    weights: [i16; 2],
    /// The first row of the image that has not been filtered.
    next_line: u32,
}

impl Cursor {
    pub const EMPTY: Self = Self {
        lines: [[[[0; _]; _]; _]; _],
        columns: Columns { indices: [[0; _]; _], weights: [[[0; _]; _]; _], starts: [0; _], chunks: 0 },
        weights: [0; _],
        next_line: 0,
    };

    #[inline(always)]
    fn start<S: Simd>(&mut self, simd: S, view: View) {
        self.columns.place(simd, view);
        self.next_line = 0;
    }

    /// Moves down to a position in the image.
    #[inline(always)]
    fn move_to<S: Simd>(&mut self, simd: S, image: &ImageRows, v: u32, strength: u32) {
        let (upper, down) = (v / ONE, v % ONE / 2);
        for line in self.next_line.max(upper) as usize..upper as usize + 2 {
            for (plane, filtered) in image[line % Image::SIZE].iter().zip(&mut self.lines[line % 2]) {
                let [even, odd] = self.columns.filter(simd, plane);
                *filtered = [even.into(), odd.into()];
            }
        }
        self.next_line = upper + 2;
        let of_odd_line = if upper % 2 == 0 { down } else { 32767 - down };
        self.weights = [32767 - of_odd_line, of_odd_line].map(|weight| (weight * strength / WHOLE) as i16);
    }

    #[inline(always)]
    fn mix<S: Simd>(&self, simd: S, plane: usize) -> Filtered<S> {
        let [a, b, c, d] = four!(|index| mul_q15(
            i16x32::load_array_ref(simd, &self.lines[index / 2][plane][index % 2]),
            i16x32::splat(simd, self.weights[index / 2])
        ));
        [a + c, b + d]
    }
}

/// Where the columns of a cell are in the image.
#[repr(C)]
struct Columns {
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
    #[inline(always)]
    fn place<S: Simd>(&mut self, simd: S, View { u, step, .. }: View) {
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

    #[inline(always)]
    fn filter<S: Simd>(&self, simd: S, row: &Plane) -> Filtered<S> {
        let [mut even, mut odd] = self.filter_chunk(simd, row, 0);
        for chunk in 1..self.chunks.min(MAX_CHUNKS) {
            let more = self.filter_chunk(simd, row, chunk);
            (even, odd) = (even + more[0], odd + more[1]);
        }
        [even, odd]
    }

    /// What one chunk of each block's texels adds to the pixels.
    #[inline(always)]
    fn filter_chunk<S: Simd>(&self, simd: S, row: &Plane, chunk: usize) -> Filtered<S> {
        // A cell spans up to one cache line for each chunk, so these are the lines of the next cell.
        arch::prefetch(row, (self.starts[0] + (self.chunks + 1 + chunk) * CELL_WIDTH) as isize);
        let row = &row[chunk * CHUNK..];
        let texels =
            arch::join(four!(|block| u8x16::from_slice(simd, &row[self.starts[block] % Image::SIZE..][..CHUNK])));
        [self.weigh(texels, chunk, 0), self.weigh(texels, chunk, 1)]
    }

    #[inline(always)]
    fn weigh<S: Simd>(&self, texels: u8x64<S>, chunk: usize, parity: usize) -> i16x32<S> {
        let pairs = texels.swizzle_dyn_within_blocks(u8x64::load_array_ref(texels.simd, &self.indices[parity]));
        dot(pairs, u8x64::load_array_ref(texels.simd, &self.weights[chunk][parity]))
    }
}
