//! Fixed-point arithmetic on sixteen pixels at once.

use fearless_simd::{f32x16, i16x32, prelude::*, u16x32, u32x16};

use super::arch::{dot, mul_q15};
use crate::raster::Color;
use crate::target::ChannelOrder;

/// A pixel a lane, with alpha in the top byte.
pub type Pixels<S> = u32x16<S>;
/// From 0 to [`FULL`], twice for each pixel.
pub type Weights<S> = i16x32<S>;

pub const ALPHA: u32 = 0xff00_0000;
/// The weight that stands for one.
pub const FULL: f32 = 32767.0;

/// `array::from_fn`, which is not reliably inlined into a function with SIMD features.
macro_rules! four {
    (|$index:ident| $value:expr) => {
        four!(|$index| $value, 0 1 2 3)
    };
    (|$index:ident| $value:expr, $($number:literal)*) => {
        [$({ let $index: usize = $number; $value }),*]
    };
}
pub(super) use four;

/// Runs a kernel as a function of its own, which keeps both it and its caller small enough to stay in registers.
#[inline(never)]
pub fn outlined<S: Simd, T>(simd: S, kernel: impl FnOnce() -> T) -> T {
    simd.vectorize(kernel)
}

/// An opaque pixel of a colour.
#[inline]
pub fn pack(Color { r, g, b, .. }: Color, order: ChannelOrder) -> u32 {
    let [first, second, third] = order.arrange([r, g, b].map(|channel| (channel * 255.0 + 0.5) as u8));
    u32::from_le_bytes([first, second, third, 255])
}

/// Rounds each lane to 16 bits, for both halves of its pixel.
#[inline(always)]
pub fn weights<S: Simd>(value: f32x16<S>) -> Weights<S> {
    // Floats of this size are whole numbers, so the add leaves the rounded value in the low bits.
    const ROUNDER: f32 = 12_582_912.0;
    both_halves((value + ROUNDER).bitcast()).bitcast()
}

/// Copies the low half of each lane to its high half.
#[inline(always)]
pub fn both_halves<S: Simd>(lanes: u32x16<S>) -> u32x16<S> {
    (lanes & 0xffff) | (lanes << 16)
}

/// From 0 to 15.
#[inline(always)]
pub fn numbers<S: Simd>(simd: S) -> u32x16<S> {
    u32x16::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15])
}

/// Pixels with 16 bits a channel: the even bytes, red and blue, apart from the odd ones, green and alpha.
/// Splitting them so takes no shuffle, and leaves each pixel in its lane.
#[derive(Clone, Copy)]
pub struct Wide<S: Simd> {
    pub even: i16x32<S>,
    pub odd: i16x32<S>,
}

impl<S: Simd> Wide<S> {
    #[inline(always)]
    pub fn new(pixels: Pixels<S>) -> Self {
        let halves: u16x32<S> = pixels.bitcast();
        Self { even: (halves & 0xff).bitcast(), odd: (halves >> 8).bitcast() }
    }

    /// Each channel times -128, which takes one instruction.
    #[inline(always)]
    pub fn negated_128ths(pixels: Pixels<S>) -> Self {
        let times = |factors: u16| dot(pixels.to_bytes(), u16x32::splat(pixels.simd, factors).to_bytes());
        Self { even: times(0x0080), odd: times(0x8000) }
    }

    #[inline(always)]
    pub fn minus(self, pixels: Pixels<S>) -> Self {
        let other = Self::new(pixels);
        Self { even: self.even - other.even, odd: self.odd - other.odd }
    }

    /// Rounded to nearest.
    #[inline(always)]
    pub fn scaled(self, weights: Weights<S>) -> Self {
        Self { even: mul_q15(self.even, weights), odd: mul_q15(self.odd, weights) }
    }

    /// Each sum must be from 0 to 255. A channel may be negative, since the borrow comes back in the add.
    #[inline(always)]
    pub fn added_to(self, pixels: Pixels<S>) -> Pixels<S> {
        (pixels.bitcast::<i16x32<S>>() + self.even + (self.odd << 8)).bitcast()
    }

    /// Each channel must be from 0 to 255.
    #[inline(always)]
    pub fn narrow(self) -> Pixels<S> {
        (self.even | (self.odd << 8)).bitcast()
    }
}
