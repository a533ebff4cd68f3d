//! Ordered dither.

use super::grid::LANES;

/// For both halves of each pixel of a vector, and of every vector in line with it.
pub type Thresholds = [u32; LANES];

/// What takes the place of one half in rounding, in 128ths: an 8 x 8 Bayer matrix.
#[inline(always)]
pub fn thresholds(x: usize, y: usize) -> &'static Thresholds {
    static MATRIX: [[u32; 8 + LANES]; 8] = {
        let (mut matrix, mut index) = ([[0; 8 + LANES]; 8], 0);
        while index < 8 * (8 + LANES) {
            let (y, x) = (index % 8, index / 8);
            let (mut rank, mut bit) = (0, 0);
            while bit < 3 {
                rank = rank << 2 | ((x ^ y) >> bit & 1) << 1 | y >> bit & 1;
                bit += 1;
            }
            matrix[y][x] = (2 * rank as u32 + 1) * 0x0001_0001;
            index += 1;
        }
        matrix
    };
    MATRIX[y % 8][x % 8..].first_chunk().expect("the rows are long enough")
}
