//! Moves blocks between the target's rows and a cell.

use fearless_simd::prelude::*;

use super::grid::{Bits, CELL_HEIGHT, CELL_WIDTH, CellOf, LANES, Place, TILE, Tiles};
use super::lanes::{self, Pixels, four};
use super::{arch, codec};
use crate::geometry::Rect;
use crate::target::{Alpha, Format, Patch, Pixel, Target};

/// To the end of the same block in the next cell, which is likely to be needed too.
const NEXT_CELL: isize = ((CELL_WIDTH + LANES) * size_of::<Pixel>()) as isize - 1;

/// The target's pixels in one cell.
pub struct Window<'a> {
    pixels: Patch<'a, CELL_WIDTH, CELL_HEIGHT>,
    format: Format,
}

/// Four rows of a block.
type Block<S> = [Pixels<S>; TILE];

type CellRows = [[Pixel; CELL_WIDTH]; CELL_HEIGHT];

/// Hands `edit` a cell of a band. One that the clip cuts goes through a copy.
#[inline(always)]
pub fn edit_cell(band: &mut Target, place: Place, edit: impl FnOnce(&mut Window)) {
    let (format, mut copy) = (band.format(), None);
    let pixels = match band.patch(place.x, place.y) {
        Some(pixels) => pixels,
        None => Patch::over(read_cut(band, place, &mut copy)),
    };
    edit(&mut Window { pixels, format });
    if let Some(copy) = &mut copy {
        pair_rows(band, place, copy, |row, copy| row.copy_from_slice(copy));
    }
}

fn read_cut<'a>(band: &mut Target, place: Place, copy: &'a mut Option<CellRows>) -> &'a mut CellRows {
    // Opaque, so that what is outside the clip does not force the slow conversions.
    let copy = copy.insert([[[255; 4]; _]; _]);
    if !band.format().clear {
        pair_rows(band, place, copy, |row, copy| copy.copy_from_slice(row));
    }
    copy
}

/// Visits the part of each row of a cell that is within the clip, and the same part of a copy.
fn pair_rows(band: &mut Target, place: Place, copy: &mut CellRows, visit: fn(&mut [Pixel], &mut [Pixel])) {
    let Rect { left, right, .. } = band.clip();
    let (from, to) = (place.x.max(left), right.min(place.x + CELL_WIDTH));
    for (y, row) in band.rows() {
        visit(&mut row[from - left..to - left], &mut copy[y % CELL_HEIGHT][from - place.x..to - place.x]);
    }
}

impl Window<'_> {
    #[inline(always)]
    pub fn load<S: Simd>(&mut self, simd: S, blocks: Tiles, cell: &mut CellOf<u32>) {
        lanes::outlined(
            simd,
            #[inline(always)]
            move || {
                let mut window = self.reborrow();
                let is_straight = window.format.alpha == Alpha::Straight && !window.format.clear;
                for block in Bits(blocks) {
                    let mut rows = window.old(simd, block);
                    if is_straight && !are_opaque(rows) {
                        rows = four!(|row| codec::premultiply(rows[row]));
                    }
                    let tiles = arch::transpose(rows);
                    *cell.block_mut(block) = four!(|index| tiles[index].into());
                }
            },
        );
    }

    /// Promises that every pixel to be stored is opaque, which needs no conversion.
    #[inline(always)]
    pub fn assume_opaque(&mut self) {
        if self.format.alpha != Alpha::Ignored {
            self.format.alpha = Alpha::Layer;
        }
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, simd: S, blocks: Tiles, cell: &CellOf<u32>) {
        lanes::outlined(
            simd,
            #[inline(always)]
            move || {
                let (format, mut window) = (self.format, self.reborrow());
                for block in Bits(blocks) {
                    let mut new =
                        arch::transpose(four!(|index| Pixels::load_array_ref(simd, &cell.block(block)[index])));
                    if format.alpha == Alpha::Ignored {
                        let old = window.old(simd, block);
                        new = four!(|row| codec::with_alpha_of(new[row], old[row]));
                    } else if format.alpha != Alpha::Layer && !are_opaque(new) {
                        // Into a block of its own, so that `new` is never indexed and stays in registers.
                        let mut bytes = window.old(simd, block);
                        for (bytes, new) in bytes.iter_mut().zip(new) {
                            *bytes = codec::encode(format, new, *bytes);
                        }
                        new = bytes;
                    }
                    window.write(block, new);
                }
            },
        );
    }

    /// Stores one pixel, which needs no conversion, all over some blocks.
    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, simd: S, blocks: Tiles, pixel: u32) {
        lanes::outlined(
            simd,
            #[inline(always)]
            move || {
                let mut window = self.reborrow();
                for block in Bits(blocks) {
                    let mut new = [Pixels::splat(simd, pixel); TILE];
                    if window.format.alpha == Alpha::Ignored {
                        let old = window.old(simd, block);
                        new = four!(|row| codec::with_alpha_of(new[row], old[row]));
                    }
                    window.write(block, new);
                }
            },
        );
    }

    /// Does nothing unless the target asks for it.
    #[inline(always)]
    pub fn clear<S: Simd>(&mut self, simd: S, blocks: Tiles) {
        if self.format.clear && blocks != 0 {
            self.fill(simd, blocks, u32::from_le_bytes(self.format.blank()));
        }
    }

    /// A copy that a kernel can keep in registers.
    #[inline(always)]
    fn reborrow(&mut self) -> Window<'_> {
        Window { pixels: self.pixels.reborrow(), format: self.format }
    }

    /// The bytes that drawing starts from.
    #[inline(always)]
    fn old<S: Simd>(&mut self, simd: S, block: usize) -> Block<S> {
        if self.format.clear {
            return [codec::blank(simd, self.format); TILE];
        }
        let mut pixels = self.block(block);
        four!(|row| codec::read(simd, prefetched(pixels.row(row))))
    }

    #[inline(always)]
    fn write<S: Simd>(&mut self, block: usize, rows: Block<S>) {
        let mut pixels = self.block(block);
        four!(|row| codec::write(rows[row], prefetched(pixels.row(row))));
    }

    #[inline(always)]
    fn block(&mut self, block: usize) -> Patch<'_, LANES, TILE> {
        self.pixels.part(block / TILE % 4 * LANES, block / 16 % 4 * TILE)
    }
}

/// Asks for the same row of the next cell, on the way.
#[inline(always)]
fn prefetched(vector: &mut codec::Vector) -> &mut codec::Vector {
    arch::prefetch(vector, NEXT_CELL);
    vector
}

#[inline(always)]
fn are_opaque<S: Simd>([a, b, c, d]: Block<S>) -> bool {
    codec::are_opaque(a & b & c & d)
}
