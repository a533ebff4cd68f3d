//! At any other scale, each row of the image is filtered across, and pixels are mixed from the two rows around them.

use std::ops::Range;

use fearless_simd::{i16x32, prelude::*, u8x16, u8x64, u16x32};

use super::{Channel, Filtered, LOOKAHEAD, ONE, View, WHOLE, sum};
use crate::raster::Image;
use crate::raster::image::{ImageRows, Plane};
use crate::raster::span::arch::{self, dot, mul_q15};
use crate::raster::span::grid::LANES;
use crate::raster::span::lanes::{self, four};

/// The bytes that one shuffle can choose from on every processor.
const CHUNK: usize = 16;
/// Enough for a block at the smallest scale.
const MAX_CHUNKS: usize = 16;

pub fn filter<S: Simd>(
    simd: S,
    image: &ImageRows,
    [base, overlay]: [View; 2],
    strength: u32,
    rows: Range<usize>,
    channels: &mut [Channel; 3],
) {
    lanes::outlined(
        simd,
        #[inline(always)]
        move || {
            let columns = [Columns::new(simd, base), Columns::new(simd, overlay)];
            for (plane, channel) in channels.iter_mut().enumerate() {
                let mut base = Cursor::new(image, plane, &columns[0], base, rows.start);
                let mut overlay = Cursor::new(image, plane, &columns[1], overlay, rows.start);
                for row in &mut channel[rows.clone()] {
                    *row = sum(base.next_row(), overlay.next_row_faded(strength));
                }
            }
        },
    );
}

/// Walks down one channel of a pattern.
struct Cursor<'a, S: Simd> {
    image: &'a ImageRows,
    plane: usize,
    columns: &'a Columns<S>,
    v: u32,
    step: u32,
    /// Row `line` of the image, filtered across, and the one before it.
    lower: Filtered<S>,
    upper: Filtered<S>,
    line: u32,
}

impl<'a, S: Simd> Cursor<'a, S> {
    #[inline(always)]
    fn new(image: &'a ImageRows, plane: usize, columns: &'a Columns<S>, view: View, y: usize) -> Self {
        let (step, v) = (view.step, view.v + y as u32 * view.step);
        let lower = columns.filter(&image[(v / ONE) as usize % Image::SIZE][plane]);
        Self { image, plane, columns, v, step, lower, upper: lower, line: v / ONE }
    }

    /// Brings the rows around the next pixel into place, and returns how far down between them it is, in Q15.
    #[inline(always)]
    fn advance(&mut self) -> u32 {
        while self.line <= self.v / ONE {
            (self.line, self.upper) = ((self.line + 1).max(self.v / ONE), self.lower);
            self.lower = self.columns.filter(&self.image[self.line as usize % Image::SIZE][self.plane]);
        }
        let fraction = self.v % ONE / 2;
        self.v += self.step;
        fraction
    }

    #[inline(always)]
    fn next_row(&mut self) -> Filtered<S> {
        let down = i16x32::splat(self.lower[0].simd, self.advance() as i16);
        let ([a, b], [c, d]) = (self.upper, self.lower);
        [a + mul_q15(c - a, down), b + mul_q15(d - b, down)]
    }

    #[inline(always)]
    fn next_row_faded(&mut self, strength: u32) -> Filtered<S> {
        let (simd, down) = (self.lower[0].simd, self.advance());
        let above = i16x32::splat(simd, ((32767 - down) * strength / WHOLE) as i16);
        let (below, [a, b], [c, d]) = (i16x32::splat(simd, (down * strength / WHOLE) as i16), self.upper, self.lower);
        [mul_q15(a, above) + mul_q15(c, below), mul_q15(b, above) + mul_q15(d, below)]
    }
}

/// Where the columns of a cell are in the image.
struct Columns<S: Simd> {
    /// The first texel of each block, and the chunks from there that hold all of its texels.
    starts: [usize; 4],
    chunks: usize,
    /// Of the even pixels and of the odd ones.
    taps: [Taps<S>; 2],
}

/// Two bytes for each pixel: its left texel and its right one.
#[derive(Clone, Copy)]
struct Taps<S: Simd> {
    chunks: u8x64<S>,
    indices: u8x64<S>,
    weights: u8x64<S>,
}

impl<S: Simd> Columns<S> {
    #[inline(always)]
    fn new(simd: S, View { u, step, .. }: View) -> Self {
        let u = u + ONE / WHOLE / 2;
        let starts = [0, 1, 2, 3].map(|block| u + block * LANES as u32 * step);
        let farthest = ((LANES as u32 - 1) * step).div_ceil(ONE) + 1;
        Self {
            starts: starts.map(|start| (start / ONE) as usize % Image::SIZE),
            chunks: farthest as usize / CHUNK + 1,
            taps: [Taps::new(simd, starts, step, 0), Taps::new(simd, starts, step, 1)],
        }
    }

    #[inline(always)]
    fn filter(&self, row: &Plane) -> Filtered<S> {
        arch::prefetch(&row[self.starts[0] % Image::SIZE..], LOOKAHEAD);
        let [mut even, mut odd] = self.filter_chunk(row, 0);
        for chunk in 1..self.chunks.min(MAX_CHUNKS) {
            let more = self.filter_chunk(row, chunk);
            (even, odd) = (even + more[0], odd + more[1]);
        }
        [even, odd]
    }

    #[inline(always)]
    fn filter_chunk(&self, row: &Plane, chunk: usize) -> Filtered<S> {
        let (simd, [even, odd]) = (self.taps[0].weights.simd, self.taps);
        let row = &row[chunk * CHUNK..];
        let texels =
            arch::join(four!(|block| u8x16::from_slice(simd, &row[self.starts[block] % Image::SIZE..][..CHUNK])));
        [even.weigh(texels, chunk), odd.weigh(texels, chunk)]
    }
}

impl<S: Simd> Taps<S> {
    /// Of every other pixel, from `first`.
    #[inline(always)]
    fn new(simd: S, starts: [u32; 4], step: u32, first: u32) -> Self {
        let mut positions = [0; 32];
        for (pixel, position) in positions.iter_mut().enumerate() {
            *position = ((starts[pixel / 8] % ONE + (pixel as u32 % 8 * 2 + first) * step) / (ONE / WHOLE)) as u16;
        }
        let positions = u16x32::load_array(simd, positions);
        let (left, fraction) = (positions >> WHOLE.ilog2(), positions & (WHOLE as u16 - 1));
        let texels = (left | ((left + 1) << 8)).to_bytes();
        let weights = ((u16x32::splat(simd, WHOLE as u16) - fraction) | (fraction << 8)).to_bytes();
        Self {
            chunks: texels & !(CHUNK as u8 - 1),
            indices: texels & (CHUNK as u8 - 1),
            weights: u8x64::splat(simd, 0) - weights,
        }
    }

    /// What one chunk of each block's texels adds to the pixels.
    #[inline(always)]
    fn weigh(self, texels: u8x64<S>, chunk: usize) -> i16x32<S> {
        let weights = self.chunks.simd_eq((chunk * CHUNK) as u8).select(self.weights, u8x64::splat(texels.simd, 0));
        dot(texels.swizzle_dyn_within_blocks(self.indices), weights)
    }
}
