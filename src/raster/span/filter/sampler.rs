//! From places in the picture to places in the image.

use crate::raster::span::grid::{CELL_WIDTH, Place};
use crate::raster::{Image, Pattern};

/// One texel, in the 16.16 fixed point of positions in the image.
pub const ONE: u32 = 1 << 16;
/// Wider than any picture.
const NEVER: u32 = 1 << 20;

pub struct Sampler {
    /// Where the picture's first pixel is in the image.
    u: u32,
    v: u32,
    /// From one pixel to the next, with 16 more bits for the long way to a cell.
    fine_step: u64,
    /// The pixels after which cells show the same again.
    period: u32,
}

/// A pattern as one cell sees it.
#[derive(Clone, Copy)]
pub struct View {
    /// Where its first pixel is in the image, and the distance to the next.
    pub u: u32,
    pub v: u32,
    pub step: u32,
}

impl Sampler {
    pub fn new(pattern: &Pattern) -> Self {
        let (step, period) = (1.0 / pattern.scale, Image::SIZE as f64 * pattern.scale);
        // Centres are at halves. A whole image is added to stay above zero.
        let fixed = |offset: f64| ((offset + (step - 1.0) / 2.0 + Image::SIZE as f64) * f64::from(ONE)) as u32;
        let period = if period % CELL_WIDTH as f64 == 0.0 { period as u32 } else { NEVER };
        Self {
            u: fixed(pattern.offset.x),
            v: fixed(pattern.offset.y),
            fine_step: (step * f64::from(ONE) * f64::from(ONE)) as u64,
            period,
        }
    }

    pub fn period(&self) -> usize {
        self.period as usize
    }

    /// The leftmost x that shows the same as this one.
    #[inline(always)]
    pub fn first_repeat(&self, x: usize) -> usize {
        (x as u32 % self.period) as usize
    }

    #[inline(always)]
    pub fn at(&self, Place { x, y }: Place) -> View {
        let moved = |start: u32, pixels: usize| {
            start.wrapping_add(((pixels as u64 * self.fine_step) >> 16) as u32) % (Image::SIZE as u32 * ONE)
        };
        let step = ((self.fine_step + u64::from(ONE / 2)) >> 16) as u32;
        View { u: moved(self.u, self.first_repeat(x)), v: moved(self.v, y), step }
    }
}
