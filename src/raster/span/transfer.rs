//! Moves blocks between the target's rows and a cell.

use fearless_simd::prelude::*;

use super::grid::{self, Bits, CELL_HEIGHT, CELL_WIDTH, CellOf, LANES, Place, TILE, Tiles};
use super::lanes::{self, Pixels};
use super::{arch, codec};
use crate::target::{Alpha, ChannelOrder, Format, Pixel, Target};

/// What one cell needs, the next is likely to need too.
const NEXT_CELL: isize = ((CELL_WIDTH + LANES) * size_of::<Pixel>()) as isize - 1;

/// The rows of one band, within the clip.
pub struct Rows<'a> {
    /// Those outside the clip are empty.
    rows: [&'a mut [Pixel]; CELL_HEIGHT],
    /// The x of each row's first pixel.
    left: usize,
    format: Format,
}

/// Four rows of a block.
type Block<S> = [Pixels<S>; TILE];

/// `[T; 4]::map`, which is not reliably inlined into a function with SIMD features.
macro_rules! each_row {
    (|$row:ident| $value:expr) => {
        each_row!(|$row| $value, 0 1 2 3)
    };
    (|$row:ident| $value:expr, $($index:literal)*) => {
        [$({ let $row: usize = $index; $value }),*]
    };
}

impl<'a> Rows<'a> {
    pub fn new(band: &'a mut Target) -> Self {
        let mut rows = Self { rows: Default::default(), left: band.clip().left, format: band.format() };
        for (y, row) in band.rows() {
            rows.rows[y % CELL_HEIGHT] = row;
        }
        rows
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, place: Place, blocks: Tiles, cell: &mut CellOf<u32>) {
        for block in Bits(blocks) {
            let mut rows = self.old(simd, place, block);
            if self.format.alpha == Alpha::Straight && !are_opaque(rows) && !self.format.clear {
                rows = each_row!(|row| codec::premultiply(rows[row]));
            }
            let tiles = lanes::transpose(self.reorder(rows));
            for index in 0..TILE {
                cell[block + index] = tiles[index].into();
            }
        }
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, simd: S, place: Place, blocks: Tiles, cell: &CellOf<u32>) {
        for block in Bits(blocks) {
            let new =
                self.reorder(lanes::transpose(each_row!(|index| Pixels::load_array_ref(simd, &cell[block + index]))));
            let encoded = match self.format.alpha {
                Alpha::Layer => new,
                Alpha::Ignored => {
                    let old = self.old(simd, place, block);
                    each_row!(|row| codec::with_alpha_of(new[row], old[row]))
                }
                _ if are_opaque(new) => new,
                Alpha::Premultiplied => {
                    let old = self.old(simd, place, block);
                    each_row!(|row| codec::where_changed(old[row], new[row], old[row], codec::raise_alpha(new[row])))
                }
                Alpha::Straight => {
                    let straight = each_row!(|row| codec::unpremultiply(codec::raise_alpha(new[row])));
                    if self.format.clear {
                        straight
                    } else {
                        let old = self.old(simd, place, block);
                        each_row!(|row| codec::where_changed(
                            codec::premultiply(old[row]),
                            new[row],
                            old[row],
                            straight[row]
                        ))
                    }
                }
            };
            self.write(place, block, encoded);
        }
    }

    /// Clears blocks that nothing was drawn in, if the target asks for it.
    #[inline(always)]
    pub fn clear<S: Simd>(&mut self, simd: S, place: Place, blocks: Tiles) {
        if self.format.clear {
            for block in Bits(blocks) {
                self.write(place, block, self.blank(simd));
            }
        }
    }

    #[inline(always)]
    fn blank<S: Simd>(&self, simd: S) -> Block<S> {
        [Pixels::splat(simd, u32::from_le_bytes(self.format.blank())); TILE]
    }

    #[inline(always)]
    fn reorder<S: Simd>(&self, rows: Block<S>) -> Block<S> {
        if self.format.order == ChannelOrder::Bgra {
            each_row!(|row| codec::swap_red_and_blue(rows[row]))
        } else {
            rows
        }
    }

    /// The bytes that drawing starts from.
    #[inline(always)]
    fn old<S: Simd>(&self, simd: S, place: Place, block: usize) -> Block<S> {
        if self.format.clear {
            return self.blank(simd);
        }
        let (start, y) = self.locate(place, block);
        each_row!(|row| match self.rows[y + row].get(start as usize..).and_then(<[_]>::first_chunk) {
            Some(pixels) => {
                arch::prefetch(pixels, NEXT_CELL);
                codec::read(simd, pixels)
            }
            None => codec::read(simd, &read_part(self.rows[y + row], start)),
        })
    }

    #[inline(always)]
    fn write<S: Simd>(&mut self, place: Place, block: usize, rows: Block<S>) {
        let (start, y) = self.locate(place, block);
        for (row, value) in self.rows[y..y + TILE].iter_mut().zip(rows) {
            match row.get_mut(start as usize..).and_then(<[_]>::first_chunk_mut) {
                Some(pixels) => {
                    arch::prefetch(pixels, NEXT_CELL);
                    codec::write(value, pixels);
                }
                None => write_part(value.into(), row, start),
            }
        }
    }

    /// Where in the rows a block starts, which may be before they do, and its first row.
    #[inline(always)]
    fn locate(&self, place: Place, block: usize) -> (isize, usize) {
        let (x, y) = grid::corner(block);
        ((place.x + x) as isize - self.left as isize, y)
    }
}

#[inline(always)]
fn are_opaque<S: Simd>([a, b, c, d]: Block<S>) -> bool {
    codec::are_opaque(a & b & c & d)
}

/// The lanes of a vector at `start` that fall within a row.
fn overlap(row: &[Pixel], start: isize) -> impl Iterator<Item = (usize, usize)> + use<> {
    let columns = start.max(0)..(start + LANES as isize).min(row.len() as isize);
    columns.map(move |column| ((column - start) as usize, column as usize))
}

#[cold]
fn read_part(row: &[Pixel], start: isize) -> [Pixel; LANES] {
    // Opaque, so that what is outside the clip does not force the slow conversions.
    let mut pixels = [[255; 4]; LANES];
    overlap(row, start).for_each(|(lane, column)| pixels[lane] = row[column]);
    pixels
}

#[cold]
fn write_part(pixels: [u32; LANES], row: &mut [Pixel], start: isize) {
    overlap(row, start).for_each(|(lane, column)| row[column] = pixels[lane].to_le_bytes());
}
