//! Bilinear filtering of the image: two patterns summed before either is rounded.

use std::ops::Range;

use fearless_simd::{i16x32, prelude::*, u8x64, u32x16};

use super::arch::{self, mul_q15};
use super::grid::{self, Bits, CELL_HEIGHT, CELL_WIDTH, CellOf, FIRST_COLUMN, LANES, Place, TILE, Tiles};
use super::lanes::{self, ALPHA, Pixels};
use crate::raster::image::ImageRows;
use crate::raster::{Image, Pattern};
use crate::target::Pixel;

/// One texel, in the 16.16 fixed point of positions in the image.
const ONE: u32 = 1 << 16;
/// Filtered channels have this many bits of fraction.
const FRACTION: u32 = 6;

/// Sixteen filtered pixels, in the order of [`arch::mix`].
type Filtered<S> = [i16x32<S>; 2];

/// Writes the sum of two patterns, each with a strength in 256ths, into some blocks of a cell.
#[inline(always)]
pub fn filter<S: Simd>(
    simd: S,
    image: &Image,
    patterns: [(&Pattern, u32); 2],
    place: Place,
    blocks: Tiles,
    texels: &mut CellOf<u32>,
) {
    let samplers = patterns.map(|(pattern, strength)| Sampler::new(pattern, place, strength));
    match samplers.map(|sampler| sampler.step) {
        [ONE, ONE] => filter_with::<S, Unscaled>(simd, image, &samplers, blocks, texels),
        [..=ONE, ..=ONE] => filter_with::<S, Magnified>(simd, image, &samplers, blocks, texels),
        _ => filter_with::<S, Minified>(simd, image, &samplers, blocks, texels),
    }
}

fn filter_with<S: Simd, F: Fetch>(
    simd: S,
    image: &Image,
    samplers: &[Sampler; 2],
    blocks: Tiles,
    texels: &mut CellOf<u32>,
) {
    lanes::outlined(
        simd,
        #[inline(always)]
        move || {
            let image = image.rows();
            let mut sums = [[i16x32::splat(simd, 0); 2]; CELL_HEIGHT];
            // It goes down each column of blocks, since neighbouring rows share a row of the image.
            for column in Bits(grid::columns(blocks).into()) {
                let needed = blocks >> column & FIRST_COLUMN;
                let (top, bottom) = (needed.trailing_zeros() as usize / 16, needed.ilog2() as usize / 16 + 1);
                let (x, rows) = (column * TILE, top * TILE..bottom * TILE);
                samplers[0].filter::<S, F>(
                    simd,
                    image,
                    x,
                    rows.clone(),
                    #[inline(always)]
                    |y, base| sums[y % CELL_HEIGHT] = base,
                );
                samplers[1].filter::<S, F>(
                    simd,
                    image,
                    x,
                    rows,
                    #[inline(always)]
                    |y, [c, d]| {
                        const HALF: i16 = 1 << (FRACTION - 1);
                        let [a, b] = &mut sums[y % CELL_HEIGHT];
                        let bytes = arch::narrow([(*a + c + HALF) >> FRACTION, (*b + d + HALF) >> FRACTION]);
                        *a = (bytes.bitcast::<Pixels<S>>() | ALPHA).bitcast();
                    },
                );
                for row in top..bottom {
                    let [a, b, c, d] = &sums.as_chunks().0[row % 4];
                    let tiles = lanes::transpose([a[0].bitcast(), b[0].bitcast(), c[0].bitcast(), d[0].bitcast()]);
                    for index in 0..TILE {
                        texels[row * 16 + column + index] = tiles[index].into();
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
    /// Out of `i16::MAX`.
    weight: u32,
}

impl Sampler {
    #[inline(always)]
    fn new(pattern: &Pattern, place: Place, strength: u32) -> Self {
        let step = 1.0 / pattern.scale;
        // Texel centres are at halves. A whole image is added to stay above zero, and a half step of the weights to round.
        let shift = Image::SIZE as f64 - 0.5 + 0.5 / f64::from(1 << FRACTION);
        let fixed = |texels: f64| ((texels + shift) * f64::from(ONE)) as i64 as u32 % (Image::SIZE as u32 * ONE);
        let start = place.origin() * step + pattern.offset;
        Self {
            u: fixed(start.x),
            v: fixed(start.y),
            step: (step * f64::from(ONE) + 0.5) as u32,
            weight: (strength << 7).min(32767),
        }
    }

    /// Gives `output` each of some rows of the cell, for the sixteen columns from `x`.
    #[inline(always)]
    fn filter<S: Simd, F: Fetch>(
        self,
        simd: S,
        image: &ImageRows,
        x: usize,
        rows: Range<usize>,
        mut output: impl FnMut(usize, Filtered<S>),
    ) {
        let step = F::STEP.unwrap_or(self.step);
        let columns = Columns::new::<F>(simd, self.u / ONE, self.u % ONE + x as u32 * step, step);
        let mut v = self.v + rows.start as u32 * step;
        // `lower` is row `line` of the image, filtered across, and `upper` is the one before it.
        let mut line = v / ONE;
        let mut lower = columns.filter::<F>(image, line);
        let mut upper = lower;
        for y in rows {
            if F::STEP.is_some() {
                line += 1;
                (upper, lower) = (lower, columns.filter::<F>(image, line));
            } else {
                while line <= v / ONE {
                    line = (line + 1).max(v / ONE);
                    (upper, lower) = (lower, columns.filter::<F>(image, line));
                }
            }
            let weight = v % ONE * self.weight / ONE;
            let (above, below) =
                (i16x32::splat(simd, (self.weight - weight) as i16), i16x32::splat(simd, weight as i16));
            output(
                y,
                [
                    mul_q15(upper[0], above) + mul_q15(lower[0], below),
                    mul_q15(upper[1], above) + mul_q15(lower[1], below),
                ],
            );
            if F::STEP.is_none() {
                v += step;
            }
        }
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
    /// The first column is at `texel`, and `u` past it.
    #[inline(always)]
    fn new<F: Fetch>(simd: S, texel: u32, u: u32, step: u32) -> Self {
        let positions = u32x16::from_fn(simd, |lane| lane as u32) * step + u % ONE;
        let right = match F::STEP {
            Some(ONE) => u8x64::splat(simd, (u % ONE >> (16 - FRACTION)) as u8),
            _ => lanes::shuffle((positions & (ONE - 1)) >> (16 - FRACTION), [0; 4]).to_bytes(),
        };
        let weights = [u8x64::splat(simd, 1 << FRACTION) - right, right];
        Self { first: (texel + u / ONE) as usize % Image::SIZE, offsets: positions >> 16, weights }
    }

    #[inline(always)]
    fn filter<F: Fetch>(&self, image: &ImageRows, line: u32) -> Filtered<S> {
        let row = &image[line as usize % Image::SIZE];
        arch::prefetch(&row[self.first..], ((CELL_WIDTH + LANES) * size_of::<Pixel>()) as isize);
        arch::mix(F::fetch(self, row, 0), F::fetch(self, row, 1), self.weights[0], self.weights[1])
    }
}

/// A way to get each column's left (0) or right (1) texel from a row.
trait Fetch {
    const STEP: Option<u32> = None;

    fn fetch<S: Simd>(columns: &Columns<S>, row: &[Pixel], side: usize) -> u8x64<S>;
}

/// The texels are side by side.
struct Unscaled;

impl Fetch for Unscaled {
    const STEP: Option<u32> = Some(ONE);

    #[inline(always)]
    fn fetch<S: Simd>(columns: &Columns<S>, row: &[Pixel], side: usize) -> u8x64<S> {
        u8x64::from_slice(columns.offsets.simd, row[columns.first + side..][..LANES].as_flattened())
    }
}

/// The texels are all within one vector.
struct Magnified;

impl Fetch for Magnified {
    #[inline(always)]
    fn fetch<S: Simd>(columns: &Columns<S>, row: &[Pixel], side: usize) -> u8x64<S> {
        let bytes = lanes::shuffle(columns.offsets << 2, [0; 4]) + 0x0302_0100;
        Unscaled::fetch(columns, row, side).swizzle_dyn(bytes.to_bytes())
    }
}

/// The texels are gathered one by one.
struct Minified;

impl Fetch for Minified {
    #[inline(always)]
    fn fetch<S: Simd>(columns: &Columns<S>, row: &[Pixel], side: usize) -> u8x64<S> {
        let places = columns.offsets + columns.first as u32;
        Pixels::from_fn(places.simd, |lane| u32::from_le_bytes(row[places[lane] as usize % Image::SIZE + side]))
            .to_bytes()
    }
}
