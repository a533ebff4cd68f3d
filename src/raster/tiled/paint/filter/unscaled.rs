//! At one texel a pixel, the texels lie side by side, and every pixel has the same four weights.

use std::ops::Range;

use fearless_simd::{prelude::*, u8x64, u16x32};

use super::{Filtered, Planes, sum};
use crate::raster::image::Texels;
use crate::raster::tiled::grid::{CELL_HEIGHT, CELL_WIDTH};
use crate::raster::tiled::paint::sampler::{Q16_ONE, Tap};
use crate::raster::tiled::simd::{self, dot};

pub fn filter<S: Simd, const N: usize>(simd: S, taps: [Tap; N], rows: Range<usize>, planes: &mut Planes) {
    simd::outlined(
        simd,
        #[inline(always)]
        move || {
            let (first, last) = (Kernel::new(simd, taps[0]), Kernel::new(simd, taps[N - 1]));
            let rows = rows.start % CELL_HEIGHT..rows.end.min(CELL_HEIGHT);
            for (channel, plane) in planes.iter_mut().enumerate() {
                let mut upper = [first.texels(channel, rows.start), last.texels(channel, rows.start)];
                for y in rows.clone() {
                    let lower = [first.texels(channel, y + 1), last.texels(channel, y + 1)];
                    let mut mixed = [first.mix(upper[0], lower[0]); N];
                    mixed[N - 1] = last.mix(upper[1], lower[1]);
                    (plane[y], upper) = (sum(mixed), lower);
                }
            }
        },
    );
}

/// A tap's place and its four weights.
struct Kernel<'a, S: Simd> {
    texels: Texels<'a>,
    /// From the cell's first texel to the next cell's cache lines. That is one new line, or two where the image wraps.
    ahead: [isize; 2],
    /// For the pair of texels above a pixel, and the pair below.
    weights: [u8x64<S>; 2],
}

impl<'a, S: Simd> Kernel<'a, S> {
    #[inline(always)]
    fn new(simd: S, Tap { level, x, y, weight }: Tap<'a>) -> Self {
        let part = |weight: u32, place: u32| (weight * (place % Q16_ONE) + Q16_ONE / 2) / Q16_ONE;
        let below = part(weight, y.start);
        let pair = |weight: u32| {
            let right = part(weight, x.start);
            u16::from_le_bytes([((weight - right) as u8).wrapping_neg(), (right as u8).wrapping_neg()])
        };
        // Rounded to a texel's centre, a place may be one past the last row.
        let top = (y.start / Q16_ONE) as usize;
        let (left, cell) = ((x.start / Q16_ONE) as usize, CELL_WIDTH as isize);
        let wrapped = cell - level.width() as isize;
        Self {
            ahead: if left + CELL_WIDTH < level.width() { [2 * cell; 2] } else { [wrapped, wrapped + cell] },
            texels: level.from(left, if top == level.height() { 0 } else { top }),
            weights: [
                u16x32::splat(simd, pair(weight - below)).to_bytes(),
                u16x32::splat(simd, pair(below)).to_bytes(),
            ],
        }
    }

    /// The pairs of the even pixels and of the odd ones.
    #[inline(always)]
    fn texels(&self, channel: usize, y: usize) -> [u8x64<S>; 2] {
        let (simd, row) = (self.weights[0].simd, self.texels.run::<{ CELL_WIDTH + 1 }>(y, channel));
        self.ahead.iter().for_each(|&ahead| simd::prefetch(row, ahead));
        [u8x64::from_slice(simd, &row[..CELL_WIDTH]), u8x64::from_slice(simd, &row[1..])]
    }

    #[inline(always)]
    fn mix(&self, upper: [u8x64<S>; 2], lower: [u8x64<S>; 2]) -> Filtered<S> {
        let [above, below] = self.weights;
        [dot(upper[0], above) + dot(lower[0], below), dot(upper[1], above) + dot(lower[1], below)]
    }
}
