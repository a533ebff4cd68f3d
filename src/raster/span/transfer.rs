//! Moves blocks between the target's rows and a cell.

use fearless_simd::prelude::*;

use super::grid::{Bits, CELL_HEIGHT, CELL_WIDTH, CellOf, LANES, Place, TILE, Tiles};
use super::lanes::{self, Pixels};
use super::{arch, codec};
use crate::target::{Alpha, ChannelOrder, Format, Pixel, Target};

/// To the end of the same block in the next cell, which is likely to be needed too.
const NEXT_CELL: isize = ((CELL_WIDTH + LANES) * size_of::<Pixel>()) as isize - 1;

/// The rows of one band, within the clip.
pub struct Rows<'a> {
    /// Those outside the clip are empty.
    rows: [&'a mut [Pixel]; CELL_HEIGHT],
    /// The x of each row's first pixel.
    left: usize,
    format: Format,
    /// Stands in for a row where the clip cuts a cell. It starts opaque, so as not to force the slow conversions.
    spare: [[Pixel; CELL_WIDTH]; CELL_HEIGHT],
}

/// The rows of one cell.
pub struct Window<'a> {
    rows: [&'a mut [Pixel; CELL_WIDTH]; CELL_HEIGHT],
    format: Format,
}

/// Four rows of a block.
type Block<S> = [Pixels<S>; TILE];

/// `array::from_fn`, which is not reliably inlined into a function with SIMD features.
macro_rules! four {
    (|$index:ident| $value:expr) => {
        four!(|$index| $value, 0 1 2 3)
    };
    (|$index:ident| $value:expr, $($number:literal)*) => {
        [$({ let $index: usize = $number; $value }),*]
    };
}

impl<'a> Rows<'a> {
    pub fn new(band: &'a mut Target) -> Self {
        let (left, format) = (band.clip().left, band.format());
        let mut rows = Self { rows: Default::default(), left, format, spare: [[[255; 4]; _]; _] };
        for (y, row) in band.rows() {
            rows.rows[y % CELL_HEIGHT] = row;
        }
        rows
    }

    pub fn clears(&self) -> bool {
        self.format.clear
    }

    #[inline(always)]
    pub fn edit(&mut self, place: Place, edit: impl FnOnce(&mut Window)) {
        let (start, skipped) = (place.x.saturating_sub(self.left), self.left.saturating_sub(place.x));
        let (mut window, mut is_cut) = (Window { rows: self.spare.each_mut(), format: self.format }, false);
        for (row, slot) in self.rows.iter_mut().zip(&mut window.rows) {
            let Some(rest) = row.get_mut(start..).filter(|rest| !rest.is_empty()) else { continue };
            if skipped == 0 && rest.len() >= CELL_WIDTH {
                *slot = rest.first_chunk_mut().expect("it is long enough");
            } else {
                is_cut = true;
                if !self.format.clear {
                    copy_common(rest, &mut slot[skipped..]);
                }
            }
        }
        edit(&mut window);
        if is_cut {
            for (row, spare) in self.rows.iter_mut().zip(&self.spare).filter(|(row, _)| !row.is_empty()) {
                copy_common(&spare[skipped..], &mut row[start..]);
            }
        }
    }
}

#[cold]
fn copy_common(from: &[Pixel], to: &mut [Pixel]) {
    let length = from.len().min(to.len());
    to[..length].copy_from_slice(&from[..length]);
}

impl Window<'_> {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, blocks: Tiles, cell: &mut CellOf<u32>) {
        lanes::outlined(
            simd,
            #[inline(always)]
            || {
                let format = self.format;
                for block in Bits(blocks) {
                    let mut rows = self.old(simd, format, block);
                    if format.alpha == Alpha::Straight && !format.clear && !are_opaque(rows) {
                        rows = four!(|row| codec::premultiply(rows[row]));
                    }
                    let tiles = lanes::transpose(reorder(format, rows));
                    four!(|index| cell[block + index] = tiles[index].into());
                }
            },
        );
    }

    /// The `unused` blocks are cleared, if the target asks for it.
    #[inline(always)]
    pub fn store<S: Simd>(&mut self, simd: S, blocks: Tiles, unused: Tiles, cell: &CellOf<u32>) {
        lanes::outlined(
            simd,
            #[inline(always)]
            || {
                let format = self.format;
                for block in Bits(blocks) {
                    let mut new = reorder(
                        format,
                        lanes::transpose(four!(|index| Pixels::load_array_ref(simd, &cell[block + index]))),
                    );
                    if format.alpha == Alpha::Ignored {
                        let old = self.old(simd, format, block);
                        new = four!(|row| codec::with_alpha_of(new[row], old[row]));
                    } else if format.alpha != Alpha::Layer && !are_opaque(new) {
                        let old = self.old(simd, format, block);
                        for row in 0..TILE {
                            new[row] = codec::encode(format, new[row], old[row]);
                        }
                    }
                    self.write(block, new);
                }
                for block in Bits(if format.clear { unused } else { 0 }) {
                    self.write(block, self.old(simd, format, block));
                }
            },
        );
    }

    /// The bytes that drawing starts from.
    #[inline(always)]
    fn old<S: Simd>(&self, simd: S, format: Format, block: usize) -> Block<S> {
        if format.clear {
            return [codec::blank(simd, format); TILE];
        }
        four!(|row| {
            let pixels = &self.rows[block / 16 % 4 * TILE + row].as_chunks().0[block / TILE % 4];
            arch::prefetch(pixels, NEXT_CELL);
            codec::read(simd, pixels)
        })
    }

    #[inline(always)]
    fn write<S: Simd>(&mut self, block: usize, rows: Block<S>) {
        four!(|row| {
            let pixels = &mut self.rows[block / 16 % 4 * TILE + row].as_chunks_mut().0[block / TILE % 4];
            arch::prefetch(pixels, NEXT_CELL);
            codec::write(rows[row], pixels);
        });
    }
}

#[inline(always)]
fn reorder<S: Simd>(format: Format, rows: Block<S>) -> Block<S> {
    if format.order == ChannelOrder::Bgra { four!(|row| codec::swap_red_and_blue(rows[row])) } else { rows }
}

#[inline(always)]
fn are_opaque<S: Simd>([a, b, c, d]: Block<S>) -> bool {
    codec::are_opaque(a & b & c & d)
}
