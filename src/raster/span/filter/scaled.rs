//! At any other scale, rows of the image are filtered across into lines, and pixels are mixed from the two around them.

use std::ops::Range;

use fearless_simd::{i16x32, prelude::*};

use super::columns::{Columns, Line};
use super::{Channel, Filtered, ONE, View, WHOLE, sum};
use crate::raster::image::ImageRows;
use crate::raster::span::arch::mul_q15;
use crate::raster::span::grid::CELL_HEIGHT;
use crate::raster::span::lanes::{self, four};

const MAX_LINES: usize = 2 * CELL_HEIGHT;

pub fn filter<S: Simd>(
    simd: S,
    image: &ImageRows,
    views: [View; 2],
    strength: u32,
    rows: Range<usize>,
    patches: &mut [Patch; 2],
    channels: &mut [Channel; 3],
) {
    for ((patch, view), strength) in patches.iter_mut().zip(views).zip([WHOLE, strength]) {
        patch.filter_across(simd, image, view, strength, rows.clone());
    }
    lanes::outlined(
        simd,
        #[inline(always)]
        move || {
            for y in rows.start..rows.end.min(CELL_HEIGHT) {
                let (base, overlay) = (patches[0].around(simd, y), patches[1].around(simd, y));
                for (plane, channel) in channels.iter_mut().enumerate() {
                    channel[y] = sum(base.mix(plane), overlay.mix(plane));
                }
            }
        },
    );
}

/// The part of one pattern that a cell shows.
#[repr(C)]
pub struct Patch {
    columns: Columns,
    lines: [Line; MAX_LINES],
    rows: Rows,
}

impl Patch {
    pub const EMPTY: Self = Self { columns: Columns::EMPTY, lines: [[[[0; _]; _]; _]; _], rows: Rows::EMPTY };

    /// Makes the lines that some rows of the cell need.
    #[inline(always)]
    fn filter_across<S: Simd>(&mut self, simd: S, image: &ImageRows, view: View, strength: u32, rows: Range<usize>) {
        self.rows.place(view, strength);
        let needed = self.rows.upper_line(rows.start)..self.rows.upper_line(rows.end - 1) + 2;
        lanes::outlined(
            simd,
            #[inline(always)]
            move || {
                self.columns.place(simd, view);
                self.columns.filter(simd, image, &self.rows.sources[needed.clone()], &mut self.lines[needed]);
            },
        );
    }

    #[inline(always)]
    fn around<S: Simd>(&self, simd: S, y: usize) -> Pair<'_, S> {
        let ([above, below], upper) = (self.rows.weights[y], self.rows.upper_line(y));
        let weights = [i16x32::splat(simd, above), i16x32::splat(simd, below)];
        Pair { lines: [&self.lines[upper], &self.lines[upper + 1]], weights }
    }
}

/// The lines above and below a row of pixels.
struct Pair<'a, S: Simd> {
    lines: [&'a Line; 2],
    weights: [i16x32<S>; 2],
}

impl<S: Simd> Pair<'_, S> {
    #[inline(always)]
    fn mix(&self, plane: usize) -> Filtered<S> {
        let [a, b, c, d] = four!(|index| {
            let (line, weight) = (self.lines[index / 2], self.weights[index / 2]);
            mul_q15(i16x32::load_array_ref(weight.simd, &line[plane][index % 2]), weight)
        });
        [a + c, b + d]
    }
}

/// Where the rows of a cell are in the image, which is the same for all the cells of a band.
struct Rows {
    made_from: [u32; 3],
    /// For each line, its row of the image. Rows that no pixel is next to have no line.
    sources: [u16; MAX_LINES],
    /// For each row of the cell: the line above it, and the weights of that line and the next, in Q15.
    upper_lines: [u8; CELL_HEIGHT],
    weights: [[i16; 2]; CELL_HEIGHT],
}

impl Rows {
    const EMPTY: Self = Self { made_from: [0; _], sources: [0; _], upper_lines: [0; _], weights: [[0; _]; _] };

    #[inline]
    fn place(&mut self, View { v, step, .. }: View, strength: u32) {
        if std::mem::replace(&mut self.made_from, [v, step, strength]) == [v, step, strength] {
            return;
        }
        let (mut line, mut last) = (0, v / ONE);
        for y in 0..CELL_HEIGHT {
            let position = v + y as u32 * step;
            let (upper, down) = (position / ONE, position % ONE / 2);
            (line, last) = (line + (upper - last).min(2) as usize, upper);
            (self.sources[line], self.sources[line + 1]) = (upper as u16, upper as u16 + 1);
            self.upper_lines[y] = line as u8;
            self.weights[y] = [32767 - down, down].map(|weight| (weight * strength / WHOLE) as i16);
        }
    }

    #[inline(always)]
    fn upper_line(&self, y: usize) -> usize {
        usize::from(self.upper_lines[y % CELL_HEIGHT]).min(MAX_LINES - 2)
    }
}
