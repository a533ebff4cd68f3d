//! Bilinear filtering of the image: two patterns summed before either is rounded.

use std::marker::PhantomData;

use fearless_simd::{i16x32, prelude::*, u8x64, u32x16};

use super::arch::{self, mul_q15};
use super::grid::{self, Bits, CellOf, FIRST_COLUMN, LANES, Place, TILE, Tiles};
use super::lanes::{self, Pixels};
use crate::raster::image::ImageRows;
use crate::raster::{Image, Pattern};
use crate::target::Pixel;

/// One texel, in the 16.16 fixed point of positions in the image.
const ONE: u32 = 1 << 16;
/// Filtered channels have this many bits of fraction.
const FRACTION: u32 = 6;

/// Three blocks to the right: far enough to arrive in time, and near enough to be needed.
const PREFETCH_DISTANCE: isize = (3 * LANES * size_of::<Pixel>()) as isize;

/// Sixteen filtered pixels, in the order of [`arch::mix`].
type Filtered<S> = [i16x32<S>; 2];

/// Writes the sum of two patterns, the second at a strength in 256ths, into some blocks of a cell.
#[inline(always)]
pub fn filter<S: Simd>(
    simd: S,
    image: &Image,
    patterns: [&Pattern; 2],
    strength: u32,
    place: Place,
    blocks: Tiles,
    texels: &mut CellOf<u32>,
) {
    let samplers = patterns.map(|pattern| Sampler::new(pattern, place));
    match samplers.map(|sampler| sampler.step) {
        [ONE, ONE] => filter_with::<S, Unscaled>(simd, image, &samplers, strength, blocks, texels),
        [..=ONE, ..=ONE] => filter_with::<S, Magnified>(simd, image, &samplers, strength, blocks, texels),
        _ => filter_with::<S, Minified>(simd, image, &samplers, strength, blocks, texels),
    }
}

fn filter_with<S: Simd, F: Fetch>(
    simd: S,
    image: &Image,
    samplers: &[Sampler; 2],
    strength: u32,
    blocks: Tiles,
    texels: &mut CellOf<u32>,
) {
    lanes::outlined(
        simd,
        #[inline(always)]
        move || {
            let ([base, overlay], image) = (*samplers, image.rows());
            // It goes down each column of blocks, since neighbouring rows share a row of the image.
            for column in Bits(grid::columns(blocks).into()) {
                let needed = blocks >> column & FIRST_COLUMN;
                let (top, bottom) = (needed.trailing_zeros() as usize / 16, needed.ilog2() as usize / 16);
                let mut base = Cursor::<S, F>::new(simd, image, base, column * TILE, top * TILE);
                let mut overlay = Cursor::<S, F>::new(simd, image, overlay, column * TILE, top * TILE);
                for block in (top..bottom + 1).map(|row| row * 16 + column) {
                    let mut rows = [Pixels::splat(simd, 0); TILE];
                    for row in &mut rows {
                        let ([a, b], [c, d]) = (base.next_row(), overlay.next_row_faded(strength));
                        let to_whole = i16x32::splat(simd, 1 << (15 - FRACTION));
                        *row = arch::narrow([mul_q15(a + c, to_whole), mul_q15(b + d, to_whole)]).bitcast();
                    }
                    let tiles = lanes::transpose(rows);
                    for index in 0..TILE {
                        texels[block + index] = tiles[index].into();
                    }
                }
            }
        },
    );
}

/// A pattern as one cell sees it.
#[derive(Clone, Copy)]
struct Sampler {
    /// Where the cell's first pixel is in the image, and the distance to the next.
    u: u32,
    v: u32,
    step: u32,
}

impl Sampler {
    #[inline(always)]
    fn new(pattern: &Pattern, place: Place) -> Self {
        let step = 1.0 / pattern.scale;
        // Texel centres are at halves. A whole image is added to stay above zero, and a half step of the weights to round.
        let shift = Image::SIZE as f64 - 0.5 + 0.5 / f64::from(1 << FRACTION);
        let fixed = |texels: f64| ((texels + shift) * f64::from(ONE)) as i64 as u32 % (Image::SIZE as u32 * ONE);
        let start = place.origin() * step + pattern.offset;
        Self { u: fixed(start.x), v: fixed(start.y), step: (step * f64::from(ONE) + 0.5) as u32 }
    }
}

/// Walks down sixteen columns of a pattern.
struct Cursor<'a, S: Simd, F> {
    image: &'a ImageRows,
    columns: Columns<S>,
    v: u32,
    step: u32,
    /// Row `line` of the image, filtered across, and the one before it.
    lower: Filtered<S>,
    upper: Filtered<S>,
    line: u32,
    fetch: PhantomData<F>,
}

impl<'a, S: Simd, F: Fetch> Cursor<'a, S, F> {
    /// At a pixel of the cell.
    #[inline(always)]
    fn new(simd: S, image: &'a ImageRows, Sampler { u, v, step }: Sampler, x: usize, y: usize) -> Self {
        let step = F::STEP.unwrap_or(step);
        let (columns, v) = (Columns::new::<F>(simd, u + x as u32 * step, step), v + y as u32 * step);
        let lower = columns.filter::<F>(image, v / ONE);
        Self { image, columns, v, step, lower, upper: lower, line: v / ONE, fetch: PhantomData }
    }

    /// Brings the rows around the next pixel into place, and returns how far down between them it is, in Q15.
    #[inline(always)]
    fn advance(&mut self) -> u32 {
        let fraction = self.v % ONE / 2;
        if F::STEP.is_some() {
            self.move_to(self.line + 1);
        } else {
            while self.line <= self.v / ONE {
                self.move_to((self.line + 1).max(self.v / ONE));
            }
            self.v += self.step;
        }
        fraction
    }

    #[inline(always)]
    fn move_to(&mut self, line: u32) {
        (self.line, self.upper, self.lower) = (line, self.lower, self.columns.filter::<F>(self.image, line));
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
        let above = i16x32::splat(simd, ((32767 - down) * strength / 256) as i16);
        let (below, [a, b], [c, d]) = (i16x32::splat(simd, (down * strength / 256) as i16), self.upper, self.lower);
        [mul_q15(a, above) + mul_q15(c, below), mul_q15(b, above) + mul_q15(d, below)]
    }
}

/// Where the sixteen columns of a block are in the image.
struct Columns<S: Simd> {
    first: usize,
    /// From `first` to each column's left texel.
    offsets: u32x16<S>,
    /// Of the left and of the right texel, for each byte.
    weights: [u8x64<S>; 2],
}

impl<S: Simd> Columns<S> {
    #[inline(always)]
    fn new<F: Fetch>(simd: S, u: u32, step: u32) -> Self {
        let positions = lanes::numbers(simd) * step + u % ONE;
        let right = match F::STEP {
            Some(ONE) => u8x64::splat(simd, ((u % ONE) >> (16 - FRACTION)) as u8),
            _ => lanes::all_bytes((positions & (ONE - 1)) >> (16 - FRACTION)).to_bytes(),
        };
        let weights = [u8x64::splat(simd, 1 << FRACTION) - right, right];
        Self { first: (u / ONE) as usize % Image::SIZE, offsets: positions >> 16, weights }
    }

    #[inline(always)]
    fn filter<F: Fetch>(&self, image: &ImageRows, line: u32) -> Filtered<S> {
        let row = &image[line as usize % Image::SIZE];
        arch::prefetch(&row[self.first..], PREFETCH_DISTANCE);
        let [left, right] = F::fetch(self, row);
        arch::mix(left, right, self.weights[0], self.weights[1])
    }
}

/// A way to get each column's left and right texel from a row.
trait Fetch {
    const STEP: Option<u32> = None;

    fn fetch<S: Simd>(columns: &Columns<S>, row: &[Pixel]) -> [u8x64<S>; 2];
}

/// The texels are side by side.
struct Unscaled;

impl Fetch for Unscaled {
    const STEP: Option<u32> = Some(ONE);

    #[inline(always)]
    fn fetch<S: Simd>(columns: &Columns<S>, row: &[Pixel]) -> [u8x64<S>; 2] {
        let (simd, bytes) = (columns.offsets.simd, row[columns.first..][..=LANES].as_flattened());
        [u8x64::from_slice(simd, &bytes[..64]), u8x64::from_slice(simd, &bytes[4..])]
    }
}

/// The texels are all within one vector.
struct Magnified;

impl Fetch for Magnified {
    #[inline(always)]
    fn fetch<S: Simd>(columns: &Columns<S>, row: &[Pixel]) -> [u8x64<S>; 2] {
        let order = (lanes::all_bytes(columns.offsets << 2) + 0x0302_0100).to_bytes();
        let [left, right] = Unscaled::fetch(columns, row);
        [left.swizzle_dyn(order), right.swizzle_dyn(order)]
    }
}

/// The texels are gathered a pair at a time.
struct Minified;

impl Fetch for Minified {
    #[inline(always)]
    fn fetch<S: Simd>(columns: &Columns<S>, row: &[Pixel]) -> [u8x64<S>; 2] {
        let (simd, mut pairs) = (columns.offsets.simd, [[0; 8]; LANES]);
        for (pair, offset) in pairs.iter_mut().zip(columns.offsets.as_array()) {
            pair.copy_from_slice(row[(columns.first + *offset as usize) % Image::SIZE..][..2].as_flattened());
        }
        let (first, second) = pairs.as_flattened().split_at(64);
        let first: Pixels<S> = u8x64::from_slice(simd, first).bitcast();
        let (left, right) = first.deinterleave(u8x64::from_slice(simd, second).bitcast::<Pixels<S>>());
        [left.to_bytes(), right.to_bytes()]
    }
}
