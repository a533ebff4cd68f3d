//! Blends a wash straight into the target's rows. Pixels that mirror each other about its centre share one shade.

use std::ops::Range;

use fearless_simd::{f32x16, i16x32, prelude::*, u32x16};

use super::arch::{self, mul_q15};
use super::codec::{self, Vector};
use super::dither::{Thresholds, thresholds};
use super::grid::LANES;
use super::lanes::{self, FULL, Pixels, Weights, Wide};
use crate::geometry::Point;
use crate::raster::{Color, Wash};
use crate::target::{Alpha, ChannelOrder, Format, Pixel, Target};

/// The ramp of a hard edge, in pixels.
const SHARPEST: f64 = 1e-3;

// What a kernel may take for granted about the format and the dither.
const PLAIN: u8 = 0;
const DITHERED: u8 = 1;
const CLEARED: u8 = 2;
const ANY: u8 = 3;

#[derive(Clone, Copy)]
pub struct WashPainter {
    center: Point,
    /// From an offset in pixels to one in lengths of the ramp.
    scale: Point,
    /// Where the ramp starts, in lengths of itself.
    start: f32,
    smoothness: f32,
    weight: f32,
    /// In the target's channel order.
    color: u32,
    /// A mask of green, and of alpha unless that is to be kept.
    odd_channels: u32,
    dither: bool,
    /// The x of each row's first pixel.
    left: usize,
    row_step: isize,
    format: Format,
}

/// A row's y, and its pixels within the clip.
type Row<'a> = (usize, &'a mut [Pixel]);

impl WashPainter {
    /// None if it reaches no pixel of the clip.
    pub fn new(wash: &Wash, target: &Target) -> Option<Self> {
        let (clip, format) = (target.clip(), target.format());
        let farthest = |from: usize, to: usize, center: f64| (center - from as f64).max(to as f64 - center) - 0.5;
        let (x, y) = (farthest(clip.left, clip.right, wash.center.x), farthest(clip.top, clip.bottom, wash.center.y));
        // The margin is more than the kernel's rounding, so the clip changes no byte.
        let reach = Point { x: x * wash.stretch.x, y: y * wash.stretch.y }.length() * (1.0 + 1e-6) + 0.02;
        let (ramp, Color { r, g, b, a }) = ((wash.outer - wash.inner).max(SHARPEST), wash.color);
        let (r, b) = if format.order == ChannelOrder::Bgra { (b, r) } else { (r, b) };
        (reach > wash.inner && !clip.is_empty()).then(|| Self {
            center: wash.center,
            scale: wash.stretch * (1.0 / ramp),
            start: (wash.inner / ramp) as f32,
            smoothness: wash.smoothness,
            weight: a * FULL,
            color: lanes::pack(Color { r, g, b, a: 1.0 }),
            odd_channels: if format.alpha == Alpha::Ignored { 0xffff } else { !0 },
            dither: wash.dither,
            left: clip.left,
            row_step: target.row_step(),
            format,
        })
    }

    /// With `clear`, the rows are not read.
    pub fn draw<'a, S: Simd>(self, simd: S, mut rows: impl DoubleEndedIterator<Item = Row<'a>>, clear: bool) {
        let wash = Self { format: Format { clear, ..self.format }, ..self };
        while let Some(top) = rows.next() {
            match rows.next_back() {
                Some(bottom) if (top.0 + bottom.0 + 1) as f64 == 2.0 * self.center.y => {
                    wash.draw_rows(simd, [top, bottom])
                }
                bottom => [Some(top), bottom].into_iter().flatten().for_each(|row| wash.draw_rows(simd, [row])),
            }
        }
    }

    /// The rows are equally far from the centre.
    fn draw_rows<S: Simd, const N: usize>(&self, simd: S, mut rows: [Row; N]) {
        let width = rows[0].1.len();
        let is_centered = (2 * self.left + width) as f64 == 2.0 * self.center.x;
        let mirrored = if is_centered { width / (2 * LANES) * LANES } else { 0 };
        // Each common case gets a loop with no branch in it.
        match (self.format.clear, self.format.alpha == Alpha::Straight, self.dither) {
            (false, false, false) => self.draw_ends::<S, N, PLAIN>(simd, &mut rows, mirrored),
            (false, false, true) => self.draw_ends::<S, N, DITHERED>(simd, &mut rows, mirrored),
            (true, _, false) => self.draw_ends::<S, N, CLEARED>(simd, &mut rows, mirrored),
            _ => self.draw_ends::<S, N, ANY>(simd, &mut rows, mirrored),
        }
        if 2 * mirrored < width {
            rows.into_iter().for_each(|row| self.draw_middle(simd, row, mirrored..width - mirrored));
        }
    }

    /// Shades whole vectors at both ends of some rows, inwards.
    fn draw_ends<S: Simd, const N: usize, const CASE: u8>(&self, simd: S, rows: &mut [Row; N], length: usize) {
        let (square_dy, width, count) = (self.square_dy(rows[0].0), rows[0].1.len(), length / LANES);
        let ends = rows.each_mut().map(|(y, row)| {
            let (left, right) = row.split_at_mut(width - length);
            (left.as_chunks_mut().0, right.as_chunks_mut().0, [self.left, self.left + width].map(|x| thresholds(x, *y)))
        });
        lanes::outlined(
            simd,
            #[inline(always)]
            move || {
                let (wash, mut ends, mut x) = (*self, ends, columns(simd, self.left));
                for index in 0..count {
                    let weights = wash.weights(x, square_dy);
                    let mirror = weights.bitcast::<u32x16<S>>().reverse().bitcast();
                    // With nothing under them, mirrored pixels are the same.
                    let cleared = (CASE == CLEARED).then(
                        #[inline(always)]
                        || wash.blend::<S, CASE>(&[[0; 4]; LANES], weights, ends[0].2[0]),
                    );
                    // The first row moves down the picture, and its mirror up.
                    for (row, next_row) in (0..N).zip([wash.row_step, wash.row_step.wrapping_neg()]) {
                        let (left, right, dither) = &mut ends[row];
                        let (left, right) = (&mut left[index], &mut right[count - 1 - index]);
                        arch::prefetch(left, next_row);
                        arch::prefetch(right, next_row);
                        if let Some(pixels) = cleared {
                            codec::write(pixels, left);
                            codec::write(pixels.reverse(), right);
                        } else {
                            codec::write(wash.blend::<S, CASE>(left, weights, dither[0]), left);
                            codec::write(wash.blend::<S, CASE>(right, mirror, dither[1]), right);
                        }
                    }
                    x += LANES as f32;
                }
            },
        );
    }

    fn draw_middle<S: Simd>(&self, simd: S, (y, row): Row, range: Range<usize>) {
        let start = self.left + range.start;
        let (vectors, rest) = row[range].as_chunks_mut();
        self.draw_vectors(simd, vectors, start, y);
        if !rest.is_empty() {
            let mut spare = [[[255; 4]; LANES]];
            if !self.format.clear {
                spare[0][..rest.len()].copy_from_slice(rest);
            }
            self.draw_vectors(simd, &mut spare, start + vectors.len() * LANES, y);
            rest.copy_from_slice(&spare[0][..rest.len()]);
        }
    }

    fn draw_vectors<S: Simd>(&self, simd: S, vectors: &mut [Vector], start: usize, y: usize) {
        lanes::outlined(
            simd,
            #[inline(always)]
            || {
                let (wash, square_dy, mut x) = (*self, self.square_dy(y), columns(simd, start));
                for pixels in vectors {
                    codec::write(
                        wash.blend::<S, ANY>(pixels, wash.weights(x, square_dy), thresholds(start, y)),
                        pixels,
                    );
                    x += LANES as f32;
                }
            },
        );
    }

    #[inline(always)]
    fn square_dy(&self, y: usize) -> f32 {
        let dy = ((y as f64 + 0.5 - self.center.y) * self.scale.y) as f32;
        dy * dy
    }

    #[inline(always)]
    fn weights<S: Simd>(&self, x: f32x16<S>, square_dy: f32) -> Weights<S> {
        let dx = (x + (0.5 - self.center.x) as f32) * self.scale.x as f32;
        let mut t = ((dx * dx + square_dy).sqrt() - self.start).max(0.0).min(1.0);
        if self.smoothness > 0.0 {
            // Smoothstep is t + t (1 - t) (2t - 1).
            t += (t - t * t) * (t + t - 1.0) * self.smoothness;
        }
        lanes::weights(t * self.weight)
    }

    /// The new bytes of some pixels.
    #[inline(always)]
    fn blend<S: Simd, const CASE: u8>(&self, pixels: &Vector, weights: Weights<S>, dither: &Thresholds) -> Pixels<S> {
        let (simd, clear) = (weights.simd, CASE == CLEARED || (CASE == ANY && self.format.clear));
        let (format, is_dithered) = (Format { clear, ..self.format }, CASE == DITHERED || (CASE == ANY && self.dither));
        let old = if clear { codec::blank(simd, format) } else { codec::read(simd, pixels) };
        let converts = matches!(CASE, CLEARED | ANY) && format.alpha == Alpha::Straight && !codec::are_opaque(old);
        let under = if converts && !clear { codec::premultiply(old) } else { old };
        let new = self.shade(under, weights, is_dithered.then_some(dither));
        if converts { codec::encode(format, new, old) } else { new }
    }

    #[inline(always)]
    fn shade<S: Simd>(&self, under: Pixels<S>, weights: Weights<S>, dither: Option<&Thresholds>) -> Pixels<S> {
        let simd = weights.simd;
        let odd_weights = weights & u32x16::splat(simd, self.odd_channels).bitcast::<i16x32<S>>();
        let color = Pixels::splat(simd, self.color);
        let Some(thresholds) = dither else {
            let Wide { even, odd } = Wide::new(color).minus(under);
            return Wide { even: mul_q15(even, weights), odd: mul_q15(odd, odd_weights) }.added_to(under);
        };
        // The same blend from the colour's side, in 128ths of a level. With the sign bit set, a weight is less by one.
        let (color, under) = (Wide::in_128ths(color), Wide::in_128ths(under));
        let thresholds: i16x32<S> = u32x16::load_array_ref(simd, thresholds).bitcast();
        let even = color.even + thresholds + mul_q15(color.even - under.even, weights | i16::MIN);
        let odd = color.odd + thresholds + mul_q15(color.odd - under.odd, odd_weights | i16::MIN);
        ((even >> 7) | ((odd + odd) & !0xff)).bitcast()
    }
}

/// The x of sixteen pixels.
#[inline(always)]
fn columns<S: Simd>(simd: S, start: usize) -> f32x16<S> {
    lanes::numbers(simd).cast_signed().to_float::<f32x16<S>>() + start as f32
}
