//! Blends a wash straight into the target's rows. Pixels that mirror each other about its centre share one shade.

use fearless_simd::{f32x16, prelude::*, u16x32, u32x16};

use super::codec;
use super::grid::LANES;
use super::lanes::{self, FULL, HALF, Pixels, Wide, WideColor};
use crate::geometry::{Point, Rect};
use crate::raster::{Color, Wash};
use crate::target::{Alpha, ChannelOrder, Format, Pixel};

/// The ramp of a hard edge, in pixels.
const SHARPEST: f64 = 1e-3;

pub struct WashPainter {
    center: Point,
    /// From an offset in pixels to one in lengths of the ramp.
    scale: Point,
    /// Where the ramp starts, in lengths of itself.
    start: f32,
    smoothness: f32,
    weight: f32,
    /// In the target's channel order.
    color: WideColor,
    dither: bool,
    /// The x of each row's first pixel.
    left: usize,
    format: Format,
}

/// What a wash does to sixteen pixels: it keeps a part of each, and adds to it.
#[derive(Clone, Copy)]
struct Shade<S: Simd> {
    keep_even: u16x32<S>,
    keep_odd: u16x32<S>,
    add: Wide<S>,
}

impl<S: Simd> Shade<S> {
    #[inline(always)]
    fn over(self, under: Pixels<S>) -> Pixels<S> {
        (Wide::new(under).scaled_apart(self.keep_even, self.keep_odd) + self.add).floor()
    }
}

/// A row's y, and its pixels within the clip.
type Row<'a> = (usize, &'a mut [Pixel]);

impl WashPainter {
    /// None if it reaches no pixel of the clip.
    pub fn new(wash: &Wash, clip: Rect, format: Format) -> Option<Self> {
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
            color: WideColor::new(Color { r, g, b, a: if format.alpha == Alpha::Ignored { 0.0 } else { 1.0 } }),
            dither: wash.dither,
            left: clip.left,
            format,
        })
    }

    /// With `clear`, the rows are not read.
    #[inline(always)]
    pub fn draw<'a, S: Simd>(&self, simd: S, mut rows: impl DoubleEndedIterator<Item = Row<'a>>, clear: bool) {
        while let Some(top) = rows.next() {
            match rows.next_back() {
                Some(bottom) if (top.0 + bottom.0 + 1) as f64 == 2.0 * self.center.y => {
                    self.draw_rows(simd, [top, bottom], clear);
                }
                bottom => {
                    for row in [Some(top), bottom].into_iter().flatten() {
                        self.draw_rows(simd, [row], clear);
                    }
                }
            }
        }
    }

    /// The rows are equally far from the centre.
    #[inline(always)]
    fn draw_rows<S: Simd, const N: usize>(&self, simd: S, mut rows: [Row; N], clear: bool) {
        let (y, width) = (rows[0].0, rows[0].1.len());
        let dy = ((y as f64 + 0.5 - self.center.y) * self.scale.y) as f32;
        let is_centered = (2 * self.left + width) as f64 == 2.0 * self.center.x;
        let mirrored = if is_centered { width / (2 * LANES) * LANES } else { 0 };

        let mut x = f32x16::from_fn(simd, |lane| (self.left + lane) as f32);
        for start in (0..mirrored).step_by(LANES) {
            let weights = self.weights(x, dy * dy);
            let mirror = weights.bitcast::<u32x16<S>>().reverse().bitcast();
            for (start, shade) in [(start, self.shade(weights)), (width - LANES - start, self.shade(mirror))] {
                for (y, row) in &mut rows {
                    let pixels = row[start..].first_chunk_mut().expect("it is in the mirrored part");
                    self.blend(pixels, shade, (self.left + start, *y), clear);
                }
            }
            x += LANES as f32;
        }
        for start in (mirrored..width - mirrored).step_by(LANES) {
            let shade = self.shade(self.weights(x, dy * dy));
            for (y, row) in &mut rows {
                let (rest, mut spare) = (&mut row[start..width - mirrored], [[255; 4]; LANES]);
                if let Some(pixels) = rest.first_chunk_mut() {
                    self.blend(pixels, shade, (self.left + start, *y), clear);
                } else {
                    if !clear {
                        spare[..rest.len()].copy_from_slice(rest);
                    }
                    self.blend(&mut spare, shade, (self.left + start, *y), clear);
                    rest.copy_from_slice(&spare[..rest.len()]);
                }
            }
            x += LANES as f32;
        }
    }

    #[inline(always)]
    fn weights<S: Simd>(&self, x: f32x16<S>, square_dy: f32) -> u16x32<S> {
        let dx = (x + (0.5 - self.center.x) as f32) * self.scale.x as f32;
        let mut t = ((dx * dx + square_dy).sqrt() - self.start).max(0.0).min(1.0);
        if self.smoothness > 0.0 {
            // Smoothstep is t + t (1 - t) (2t - 1).
            t += (t - t * t) * (t + t - 1.0) * self.smoothness;
        }
        lanes::weights(t * self.weight)
    }

    #[inline(always)]
    fn shade<S: Simd>(&self, weights: u16x32<S>) -> Shade<S> {
        let kept_alpha = u32x16::splat(weights.simd, if self.format.alpha == Alpha::Ignored { 0xffff_0000 } else { 0 });
        let add = Wide::splat(weights.simd, self.color).scaled(weights).offset(if self.dither { 0 } else { HALF });
        Shade { keep_even: !weights, keep_odd: !weights | kept_alpha.bitcast::<u16x32<S>>(), add }
    }

    #[inline(always)]
    fn blend<S: Simd>(&self, pixels: &mut [Pixel; LANES], shade: Shade<S>, (x, y): (usize, usize), clear: bool) {
        let simd = shade.keep_even.simd;
        let old = if clear {
            Pixels::splat(simd, u32::from_le_bytes(self.format.blank()))
        } else {
            codec::read(simd, pixels)
        };
        let add = if self.dither { shade.add.offset(thresholds(simd, x, y)) } else { shade.add };
        let shade = Shade { add, ..shade };
        let new = if self.format.alpha != Alpha::Straight || codec::are_opaque(old) {
            shade.over(old)
        } else {
            let before = codec::premultiply(old);
            let after = shade.over(before);
            codec::where_changed(before, after, old, codec::unpremultiply(after))
        };
        codec::write(new, pixels);
    }
}

/// What takes the place of one half in rounding: an 8 x 8 Bayer matrix. It stays 2 away from 0 and 256, since the
/// products are up to 2 short, and a channel that the wash leaves alone must not move.
#[inline(always)]
fn thresholds<S: Simd>(simd: S, x: usize, y: usize) -> u16x32<S> {
    static MATRIX: [[u32; 8 + LANES]; 8] = {
        let (mut matrix, mut index) = ([[0; 8 + LANES]; 8], 0);
        while index < 8 * (8 + LANES) {
            let (y, x) = (index % 8, index / 8);
            let (mut rank, mut bit) = (0, 0);
            while bit < 3 {
                rank = rank << 2 | ((x ^ y) >> bit & 1) << 1 | y >> bit & 1;
                bit += 1;
            }
            matrix[y][x] = (4 * rank as u32 + 2) * 0x0001_0001;
            index += 1;
        }
        matrix
    };
    u32x16::from_slice(simd, &MATRIX[y % 8][x % 8..][..LANES]).bitcast()
}
