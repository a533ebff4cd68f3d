//! Between a target's bytes and working pixels, which are premultiplied but may hold more colour than alpha.

use fearless_simd::{f32x16, prelude::*, u8x64, u16x32};

use super::grid::LANES;
use super::lanes::{self, ALPHA, Pixels, Wide};
use crate::target::{Alpha, Format, Pixel};

/// Pixels side by side in the target.
pub type Vector = [Pixel; LANES];

#[inline(always)]
pub fn read<S: Simd>(simd: S, pixels: &Vector) -> Pixels<S> {
    u8x64::from_slice(simd, pixels.as_flattened()).bitcast()
}

#[inline(always)]
pub fn write<S: Simd>(value: Pixels<S>, pixels: &mut Vector) {
    value.to_bytes().store_slice(pixels.as_flattened_mut());
}

#[inline(always)]
pub fn blank<S: Simd>(simd: S, format: Format) -> Pixels<S> {
    Pixels::splat(simd, u32::from_le_bytes(format.blank()))
}

#[inline(always)]
pub fn are_opaque<S: Simd>(pixels: Pixels<S>) -> bool {
    (pixels | !ALPHA).simd_eq(u32::MAX).all_true()
}

#[inline(always)]
pub fn with_alpha_of<S: Simd>(colors: Pixels<S>, alphas: Pixels<S>) -> Pixels<S> {
    (colors & !ALPHA) | (alphas & ALPHA)
}

/// Raises alpha just enough to be at least each channel.
#[inline(always)]
fn raise_alpha<S: Simd>(pixels: Pixels<S>) -> Pixels<S> {
    let pairs: Pixels<S> = pixels.to_bytes().max((pixels << 16).to_bytes()).bitcast();
    with_alpha_of(pixels, pairs.to_bytes().max((pairs << 8).to_bytes()).bitcast())
}

#[inline(always)]
pub fn premultiply<S: Simd>(pixels: Pixels<S>) -> Pixels<S> {
    // Its bits, repeated, make a weight of it.
    let alpha = lanes::both_halves(((pixels >> 17) & 0x7f80) | (pixels >> 25));
    with_alpha_of(Wide::new(pixels).scaled(alpha.bitcast()).narrow(), pixels)
}

/// No channel may exceed alpha.
#[inline(always)]
fn unpremultiply<S: Simd>(pixels: Pixels<S>) -> Pixels<S> {
    let alpha: f32x16<S> = (pixels >> 24).cast_signed().to_float();
    let factor = lanes::weights(f32x16::splat(pixels.simd, 255.0 * 256.0) / alpha.max(1.0));
    let Wide { even, odd } = Wide::new(pixels);
    // The products are 8.8 fixed point, and unsigned.
    let [even, odd]: [u16x32<S>; 2] = [(even * factor + 128).bitcast(), (odd * factor + 128).bitcast()];
    with_alpha_of(((even >> 8) | (odd & 0xff00)).bitcast(), pixels)
}

/// The premultiplied or straight bytes of working pixels. Those that drawing left as they were keep their `old` bytes,
/// since a round trip may lose something.
#[inline(always)]
pub fn encode<S: Simd>(format: Format, pixels: Pixels<S>, old: Pixels<S>) -> Pixels<S> {
    let (mut before, mut bytes) = (old, raise_alpha(pixels));
    if format.alpha == Alpha::Straight {
        bytes = unpremultiply(bytes);
        if !format.clear {
            before = premultiply(old);
        }
    }
    before.simd_eq(pixels).select(old, bytes)
}
