//! Blends a wash straight into the target's rows. Pixels that mirror each other about its centre share one shade.

use std::cmp::Ordering;
use std::mem;
use std::ops::Range;

use fearless_simd::{i16x32, prelude::*, u32x16};

use super::arch::{self, mul_q15};
use super::codec::{self, Vector};
use super::dither::{Thresholds, thresholds};
use super::falloff::Falloff;
use super::grid::LANES;
use super::lanes::{self, Pixels, Weights, Wide};
use crate::raster::Wash;
use crate::target::{Alpha, Format, Pixel, Target};

// What a kernel may take for granted about the format and the dither.
const PLAIN: u8 = 0;
const DITHERED: u8 = 1;
const CLEARED: u8 = 2;
const ANY: u8 = 3;

#[derive(Clone, Copy)]
pub struct WashPainter {
    falloff: Falloff,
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
        let falloff = Falloff::new(wash);
        (!clip.is_empty() && falloff.reaches(clip)).then(|| Self {
            falloff,
            color: lanes::pack(wash.color, format.order),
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
        let (mut top, mut bottom) = (rows.next(), rows.next_back());
        while let (Some(upper), Some(lower)) = (top.as_mut(), bottom.as_mut()) {
            // Of two rows that do not mirror each other, the one nearer to the centre may yet be mirrored.
            match self.falloff.balance(upper.0, lower.0) {
                Ordering::Equal => {
                    wash.draw_rows(simd, [(upper.0, upper.1), (lower.0, lower.1)]);
                    (top, bottom) = (rows.next(), rows.next_back());
                }
                Ordering::Less => wash.draw_alone(simd, mem::replace(&mut top, rows.next())),
                Ordering::Greater => wash.draw_alone(simd, mem::replace(&mut bottom, rows.next_back())),
            }
        }
        wash.draw_alone(simd, top.or(bottom));
    }

    fn draw_alone<S: Simd>(&self, simd: S, row: Option<Row>) {
        row.into_iter().for_each(|row| self.draw_rows(simd, [row]));
    }

    /// The rows are equally far from the centre.
    fn draw_rows<S: Simd, const N: usize>(&self, simd: S, mut rows: [Row; N]) {
        let width = rows[0].1.len();
        let is_centered = self.falloff.mirrors_columns(self.left, self.left + width - 1);
        let (mut mirrored, mut middle) = (if is_centered { width / (2 * LANES) * LANES } else { 0 }, true);
        let shaded = (width / 2).saturating_sub(self.falloff.clear_columns(rows[0].0)).next_multiple_of(LANES);
        if shaded < mirrored && !self.format.clear {
            (mirrored, middle) = (shaded, false);
        }
        let Format { clear, alpha, .. } = self.format;
        // Opaque pixels are the same straight or premultiplied.
        let converts = !clear && alpha == Alpha::Straight && !ends_are_opaque(simd, &rows, mirrored);
        // Each common case gets a loop with no branch in it.
        match (clear, converts, self.dither) {
            (false, false, false) => self.draw_ends::<S, N, PLAIN>(simd, &mut rows, mirrored),
            (false, false, true) => self.draw_ends::<S, N, DITHERED>(simd, &mut rows, mirrored),
            (true, _, false) => self.draw_ends::<S, N, CLEARED>(simd, &mut rows, mirrored),
            _ => self.draw_ends::<S, N, ANY>(simd, &mut rows, mirrored),
        }
        if middle && 2 * mirrored < width {
            rows.into_iter().for_each(|row| self.draw_middle(simd, row, mirrored..width - mirrored));
        }
    }

    /// Shades whole vectors at both ends of some rows, inwards.
    fn draw_ends<S: Simd, const N: usize, const CASE: u8>(&self, simd: S, rows: &mut [Row; N], length: usize) {
        let (y, width, count) = (rows[0].0, rows[0].1.len(), length / LANES);
        let ends = rows.each_mut().map(|(y, row)| {
            let (left, right) = row.split_at_mut(width - length);
            (left.as_chunks_mut().0, right.as_chunks_mut().0, [self.left, self.left + width].map(|x| thresholds(x, *y)))
        });
        lanes::outlined(
            simd,
            #[inline(always)]
            move || {
                let (wash, mut falloff) = (*self, self.falloff.along(simd, self.left, y));
                // Cut to size here, so that the loop checks no bounds.
                let mut ends = ends.map(|(left, right, dither)| (&mut left[..count], &mut right[..count], dither));
                let mut biases = [[wash.bias(simd, ends[0].2[0]); 2]; N];
                for (biases, (.., thresholds)) in biases.iter_mut().zip(&ends) {
                    *biases = [wash.bias(simd, thresholds[0]), wash.bias(simd, thresholds[1])];
                }
                // A square root takes long to arrive, so each is begun a step before it is needed.
                let mut next = falloff.next();
                for index in 0..count {
                    let weights = mem::replace(&mut next, falloff.next());
                    let mirror = weights.bitcast::<u32x16<S>>().reverse().bitcast();
                    // With nothing under them, mirrored pixels are the same.
                    let cleared = (CASE == CLEARED).then(
                        #[inline(always)]
                        || wash.blend::<S, CASE>(&[[0; 4]; LANES], weights, biases[0][0]),
                    );
                    // The first row moves down the picture, and its mirror up.
                    for (row, next_row) in (0..N).zip([wash.row_step, wash.row_step.wrapping_neg()]) {
                        let (left, right, _) = &mut ends[row];
                        let (left, right) = (&mut left[index], &mut right[count - 1 - index]);
                        arch::prefetch(left, next_row);
                        arch::prefetch(right, next_row);
                        if let Some(pixels) = cleared {
                            codec::write(pixels, left);
                            codec::write(pixels.reverse(), right);
                        } else {
                            codec::write(wash.blend::<S, CASE>(left, weights, biases[row][0]), left);
                            codec::write(wash.blend::<S, CASE>(right, mirror, biases[row][1]), right);
                        }
                    }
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
                let (wash, mut falloff) = (*self, self.falloff.along(simd, start, y));
                let bias = wash.bias(simd, thresholds(start, y));
                for pixels in vectors {
                    codec::write(wash.blend::<S, ANY>(pixels, falloff.next(), bias), pixels);
                }
            },
        );
    }

    /// What a dithered blend starts from: the colour plus the thresholds, in 128ths of a level.
    #[inline(always)]
    fn bias<S: Simd>(&self, simd: S, thresholds: &Thresholds) -> Wide<S> {
        let thresholds: i16x32<S> = u32x16::load_array_ref(simd, thresholds).bitcast();
        let color = Wide::negated_128ths(Pixels::splat(simd, self.color));
        Wide { even: thresholds - color.even, odd: thresholds - color.odd }
    }

    /// The new bytes of some pixels.
    #[inline(always)]
    fn blend<S: Simd, const CASE: u8>(&self, pixels: &Vector, weights: Weights<S>, bias: Wide<S>) -> Pixels<S> {
        let (simd, clear) = (weights.simd, CASE == CLEARED || (CASE == ANY && self.format.clear));
        let (format, is_dithered) = (Format { clear, ..self.format }, CASE == DITHERED || (CASE == ANY && self.dither));
        let old = if clear { codec::blank(simd, format) } else { codec::read(simd, pixels) };
        let converts = matches!(CASE, CLEARED | ANY) && format.alpha == Alpha::Straight && !codec::are_opaque(old);
        let under = if converts && !clear { codec::premultiply(old) } else { old };
        let new = self.shade(under, weights, is_dithered.then_some(bias));
        if converts { codec::encode(format, new, old) } else { new }
    }

    #[inline(always)]
    fn shade<S: Simd>(&self, under: Pixels<S>, weights: Weights<S>, bias: Option<Wide<S>>) -> Pixels<S> {
        let simd = weights.simd;
        let odd_weights = weights & u32x16::splat(simd, self.odd_channels).bitcast::<i16x32<S>>();
        let color = Pixels::splat(simd, self.color);
        let Some(bias) = bias else {
            let Wide { even, odd } = Wide::new(color).minus(under);
            return Wide { even: mul_q15(even, weights), odd: mul_q15(odd, odd_weights) }.added_to(under);
        };
        // The same blend from the colour's side, in 128ths of a level. With the sign bit set, a weight is less by one.
        let (color, under) = (Wide::negated_128ths(color), Wide::negated_128ths(under));
        let even = bias.even + mul_q15(under.even - color.even, weights | i16::MIN);
        let odd = bias.odd + mul_q15(under.odd - color.odd, odd_weights | i16::MIN);
        ((even >> 7) | ((odd + odd) & !0xff)).bitcast()
    }
}

fn ends_are_opaque<S: Simd>(simd: S, rows: &[Row], length: usize) -> bool {
    lanes::outlined(
        simd,
        #[inline(always)]
        || {
            let mut all = Pixels::splat(simd, u32::MAX);
            for (_, row) in rows {
                for (left, right) in row[..length].as_chunks().0.iter().zip(row[row.len() - length..].as_chunks().0) {
                    all &= codec::read(simd, left) & codec::read(simd, right);
                }
            }
            codec::are_opaque(all)
        },
    )
}
