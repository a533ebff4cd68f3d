//! Moves blocks between the target's rows and a cell.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::arch;
use super::codec::{self, Vector};
use super::grid::{Bits, CELL_HEIGHT, CELL_WIDTH, CellOf, LANES, Place, TILE, Tiles};
use super::lanes::{self, Pixels};
use crate::target::{Alpha, ChannelOrder, Format, Pixel, Target};

/// To the end of the same block in the next cell, which is likely to be needed too.
const NEXT_CELL: isize = ((CELL_WIDTH + LANES) * size_of::<Pixel>()) as isize - 1;

/// Some cells of a band, side by side.
pub struct Window<'a> {
    rows: [&'a mut [Vector]; CELL_HEIGHT],
    /// The x of the first cell.
    left: usize,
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

/// Hands `edit` the cells of a band between two multiples of their width. They are either all whole within the clip, or
/// just one that it cuts, which goes through a copy.
#[inline(always)]
pub fn edit_cells(band: &mut Target, xs: Range<usize>, edit: impl FnOnce(&mut Window)) {
    let (clip, format) = (band.clip(), band.format());
    let within = xs.start.max(clip.left)..xs.end.min(clip.right);
    let in_row = within.start - clip.left..within.end - clip.left;
    let in_copy = within.start - xs.start..within.end - xs.start;
    let is_cut = within != xs || clip.height() < CELL_HEIGHT;
    // Opaque, so that what is outside the clip does not force the slow conversions.
    let mut copy = if is_cut { Some([[[255; 4]; CELL_WIDTH]; CELL_HEIGHT]) } else { None };
    let mut window = Window { rows: Default::default(), left: xs.start, format };
    if let Some(copy) = &mut copy {
        for (y, row) in band.rows().filter(|_| !format.clear) {
            copy[y % CELL_HEIGHT][in_copy.clone()].copy_from_slice(&row[in_row.clone()]);
        }
        window.rows = copy.each_mut().map(|row| row.as_chunks_mut().0);
    } else {
        for (y, row) in band.rows() {
            window.rows[y % CELL_HEIGHT] = row[in_row.clone()].as_chunks_mut().0;
        }
    }
    edit(&mut window);
    if let Some(copy) = &copy {
        for (y, row) in band.rows() {
            row[in_row.clone()].copy_from_slice(&copy[y % CELL_HEIGHT][in_copy.clone()]);
        }
    }
}

impl Window<'_> {
    pub fn clears(&self) -> bool {
        self.format.clear
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, place: Place, blocks: Tiles, cell: &mut CellOf<u32>) {
        lanes::outlined(
            simd,
            #[inline(always)]
            || {
                let (format, first) = (self.format, (place.x - self.left) / LANES);
                for block in Bits(blocks) {
                    let mut rows = self.old(simd, format, first, block);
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
    pub fn store<S: Simd>(&mut self, simd: S, place: Place, blocks: Tiles, unused: Tiles, cell: &CellOf<u32>) {
        lanes::outlined(
            simd,
            #[inline(always)]
            || {
                let (format, first) = (self.format, (place.x - self.left) / LANES);
                for block in Bits(blocks) {
                    let mut new = reorder(
                        format,
                        lanes::transpose(four!(|index| Pixels::load_array_ref(simd, &cell[block + index]))),
                    );
                    if format.alpha == Alpha::Ignored {
                        let old = self.old(simd, format, first, block);
                        new = four!(|row| codec::with_alpha_of(new[row], old[row]));
                    } else if format.alpha != Alpha::Layer && !are_opaque(new) {
                        let old = self.old(simd, format, first, block);
                        for row in 0..TILE {
                            new[row] = codec::encode(format, new[row], old[row]);
                        }
                    }
                    self.write(first, block, new);
                }
                for block in Bits(if format.clear { unused } else { 0 }) {
                    self.write(first, block, self.old(simd, format, first, block));
                }
            },
        );
    }

    /// The bytes that drawing starts from, in a block of the cell whose rows begin at vector `first`.
    #[inline(always)]
    fn old<S: Simd>(&self, simd: S, format: Format, first: usize, block: usize) -> Block<S> {
        if format.clear {
            return [codec::blank(simd, format); TILE];
        }
        four!(|row| {
            let pixels = &self.rows[block / 16 % 4 * TILE + row][first + block / TILE % 4];
            arch::prefetch(pixels, NEXT_CELL);
            codec::read(simd, pixels)
        })
    }

    #[inline(always)]
    fn write<S: Simd>(&mut self, first: usize, block: usize, rows: Block<S>) {
        four!(|row| {
            let pixels = &mut self.rows[block / 16 % 4 * TILE + row][first + block / TILE % 4];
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
