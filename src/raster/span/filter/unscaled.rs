//! At one texel a pixel, the texels lie side by side, and every pixel has the same four weights.

use std::ops::Range;

use fearless_simd::{prelude::*, u8x64, u16x32};

use super::{Channel, Filtered, ONE, View, WHOLE, sum};
use crate::raster::Image;
use crate::raster::image::{ImageRows, Plane};
use crate::raster::span::arch::{self, dot};
use crate::raster::span::grid::{CELL_HEIGHT, CELL_WIDTH};
use crate::raster::span::lanes;

/// From a cell's first texel to the last that the next cell needs, in bytes.
const LOOKAHEAD: isize = 2 * CELL_WIDTH as isize;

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
            let (base, overlay) = (Patch::new(simd, image, base, WHOLE), Patch::new(simd, image, overlay, strength));
            let rows = rows.start % CELL_HEIGHT..rows.end.min(CELL_HEIGHT);
            for (plane, channel) in channels.iter_mut().enumerate() {
                let mut upper = [base.texels(plane, rows.start), overlay.texels(plane, rows.start)];
                for y in rows.clone() {
                    let lower = [base.texels(plane, y + 1), overlay.texels(plane, y + 1)];
                    channel[y] = sum(base.mix(upper[0], lower[0]), overlay.mix(upper[1], lower[1]));
                    upper = lower;
                }
            }
        },
    );
}

/// The part of the image that a cell shows.
struct Patch<'a, S: Simd> {
    rows: &'a [[Plane; 3]; CELL_HEIGHT + 1],
    left: usize,
    /// For the pair of texels above a pixel, and the pair below.
    weights: [u8x64<S>; 2],
}

impl<'a, S: Simd> Patch<'a, S> {
    #[inline(always)]
    fn new(simd: S, image: &'a ImageRows, View { u, v, .. }: View, strength: u32) -> Self {
        let part = |weight: u32, position: u32| (weight * (position % ONE) + ONE / 2) / ONE;
        let below = part(strength, v);
        let pair = |weight: u32| {
            let right = part(weight, u);
            u16::from_le_bytes([((weight - right) as u8).wrapping_neg(), (right as u8).wrapping_neg()])
        };
        Self {
            rows: image[(v / ONE) as usize % Image::SIZE..].first_chunk().expect("there are extra rows"),
            left: (u / ONE) as usize % Image::SIZE,
            weights: [
                u16x32::splat(simd, pair(strength - below)).to_bytes(),
                u16x32::splat(simd, pair(below)).to_bytes(),
            ],
        }
    }

    /// The pairs of the even pixels and of the odd ones.
    #[inline(always)]
    fn texels(&self, plane: usize, y: usize) -> [u8x64<S>; 2] {
        let (simd, row) = (self.weights[0].simd, &self.rows[y][plane][self.left..]);
        arch::prefetch(row, LOOKAHEAD);
        [u8x64::from_slice(simd, &row[..CELL_WIDTH]), u8x64::from_slice(simd, &row[1..=CELL_WIDTH])]
    }

    #[inline(always)]
    fn mix(&self, upper: [u8x64<S>; 2], lower: [u8x64<S>; 2]) -> Filtered<S> {
        let [above, below] = self.weights;
        [dot(upper[0], above) + dot(lower[0], below), dot(upper[1], above) + dot(lower[1], below)]
    }
}
