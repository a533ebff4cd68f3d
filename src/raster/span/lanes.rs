//! Fixed-point arithmetic on sixteen pixels at once.

use std::ops::Add;

use fearless_simd::{f32x16, prelude::*, u8x16, u8x64, u16x32, u32x8, u32x16};

use crate::raster::Color;

/// A pixel a lane, with alpha in the top byte.
pub type Pixels<S> = u32x16<S>;

pub const ALPHA: u32 = 0xff00_0000;

/// The weight that stands for one.
pub const FULL: f32 = 65535.0;
/// Half a level of 8.8 fixed point.
pub const HALF: u16 = 128;

/// Rounds each lane, from 0 to [`FULL`], to a 16-bit weight for both halves of its pixel.
#[inline(always)]
pub fn weights<S: Simd>(value: f32x16<S>) -> u16x32<S> {
    // Floats of this size are whole numbers, so the add leaves the rounded value in the low bits.
    const ROUNDER: f32 = 12_582_912.0;
    both_halves((value + ROUNDER).bitcast())
}

/// Copies the low half of each lane to its high half.
#[inline(always)]
pub fn both_halves<S: Simd>(lanes: u32x16<S>) -> u16x32<S> {
    shuffle(lanes, [0, 1, 0, 1]).bitcast()
}

/// Picks the bytes of each lane.
#[inline(always)]
pub fn shuffle<S: Simd>(lanes: u32x16<S>, order: [u8; 4]) -> u32x16<S> {
    let block = u8x16::from_fn(lanes.simd, |byte| (byte as u8 & !3) + order[byte % 4]);
    lanes.swizzle_dyn_within_blocks(u8x64::block_splat(block))
}

/// Pixels with 16 bits a channel: the even bytes, red and blue, apart from the odd ones, green and alpha.
/// Splitting them so takes no shuffle, and leaves each pixel in its lane.
#[derive(Clone, Copy)]
pub struct Wide<S: Simd> {
    pub even: u16x32<S>,
    pub odd: u16x32<S>,
}

impl<S: Simd> Wide<S> {
    /// In 8.8 fixed point.
    #[inline(always)]
    pub fn new(pixels: Pixels<S>) -> Self {
        let halves: u16x32<S> = pixels.bitcast();
        Self { even: halves << 8, odd: halves & 0xff00 }
    }

    /// The bytes times a factor of at most 256: so in 8.8 fixed point, times `factor / 256`.
    #[inline(always)]
    pub fn product(pixels: Pixels<S>, factor: u16x32<S>) -> Self {
        let halves: u16x32<S> = pixels.bitcast();
        Self { even: (halves & 0xff) * factor, odd: (halves >> 8) * factor }
    }

    #[inline(always)]
    pub fn splat(simd: S, WideColor([even, odd]): WideColor) -> Self {
        Self { even: u32x16::splat(simd, even).bitcast(), odd: u32x16::splat(simd, odd).bitcast() }
    }

    /// Times `weights / 65536`, rounded down.
    #[inline(always)]
    pub fn scaled(self, weights: u16x32<S>) -> Self {
        self.scaled_apart(weights, weights)
    }

    #[inline(always)]
    pub fn scaled_apart(self, even: u16x32<S>, odd: u16x32<S>) -> Self {
        Self { even: mul_high(self.even, even), odd: mul_high(self.odd, odd) }
    }

    #[inline(always)]
    pub fn offset(self, by: impl SimdInto<u16x32<S>, S>) -> Self {
        let by = by.simd_into(self.even.simd);
        self + Self { even: by, odd: by }
    }

    #[inline(always)]
    pub fn saturating_add(self, other: Self) -> Self {
        Self { even: self.even.saturating_add(other.even), odd: self.odd.saturating_add(other.odd) }
    }

    #[inline(always)]
    pub fn floor(self) -> Pixels<S> {
        ((self.even >> 8) | (self.odd & 0xff00)).bitcast()
    }

    #[inline(always)]
    pub fn round(self) -> Pixels<S> {
        self.offset(HALF).floor()
    }
}

impl<S: Simd> Add for Wide<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { even: self.even + other.even, odd: self.odd + other.odd }
    }
}

/// One lane of [`Wide`], in 8.8 fixed point.
#[derive(Clone, Copy)]
pub struct WideColor([u32; 2]);

impl WideColor {
    /// The channels as they are, with no premultiplying.
    #[inline]
    pub fn new(Color { r, g, b, a }: Color) -> Self {
        let [r, g, b, a] = [r, g, b, a].map(|channel| (channel * 65280.0 + 0.5) as u32);
        Self([r | b << 16, g | a << 16])
    }
}

/// Four rows of a block become its four tiles, and the other way round.
#[inline(always)]
pub fn transpose<S: Simd>([a, b, c, d]: [Pixels<S>; 4]) -> [Pixels<S>; 4] {
    let ((ab_left, ab_right), (cd_left, cd_right)) = (pair_halves(a, b), pair_halves(c, d));
    let ((first, second), (third, fourth)) = (unzip_quarters(ab_left, cd_left), unzip_quarters(ab_right, cd_right));
    [first, second, third, fourth]
}

#[inline(always)]
fn pair_halves<S: Simd>(a: Pixels<S>, b: Pixels<S>) -> ([u32x8<S>; 2], [u32x8<S>; 2]) {
    let (a, b) = (a.split(), b.split());
    ([a.0, b.0], [a.1, b.1])
}

#[inline(always)]
fn unzip_quarters<S: Simd>([a, b]: [u32x8<S>; 2], [c, d]: [u32x8<S>; 2]) -> (Pixels<S>, Pixels<S>) {
    let (a, b, c, d) = (a.split(), b.split(), c.split(), d.split());
    (a.0.combine(b.0).combine(c.0.combine(d.0)), a.1.combine(b.1).combine(c.1.combine(d.1)))
}

/// The high half of each product. x86 has it as one instruction, which the portable crate does not offer.
#[inline(always)]
fn mul_high<S: Simd>(a: u16x32<S>, b: u16x32<S>) -> u16x32<S> {
    #[cfg(target_arch = "x86_64")]
    if let Some(product) = x86::mul_high(a.simd.level(), a.into(), b.into()) {
        return product.simd_into(a.simd);
    }
    let (first, second) = a.widening_mul(b);
    first.bitcast::<u16x32<S>>().unzip_high(second.bitcast::<u16x32<S>>())
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{__m128i, __m256i, _mm_mulhi_epu16, _mm256_mulhi_epu16, _mm512_mulhi_epu16};

    use bytemuck::cast;
    use fearless_simd::{Level, kernel};

    type Lanes = [u16; 32];

    /// The level is a constant in each kernel, so this folds to one arm.
    #[inline(always)]
    pub fn mul_high(level: Level, a: Lanes, b: Lanes) -> Option<Lanes> {
        Some(match (level.as_avx512(), level.as_avx2()) {
            (Some(token), _) => avx512(token, a, b),
            (_, Some(token)) => avx2(token, a, b),
            _ => sse2(level.as_sse2()?, a, b),
        })
    }

    kernel!(
        #[inline(always)]
        fn avx512(_token: Avx512, a: Lanes, b: Lanes) -> Lanes {
            cast(_mm512_mulhi_epu16(cast(a), cast(b)))
        }
    );

    kernel!(
        #[inline(always)]
        fn avx2(_token: Avx2, a: Lanes, b: Lanes) -> Lanes {
            let [a, b]: [[__m256i; 2]; 2] = [cast(a), cast(b)];
            cast([_mm256_mulhi_epu16(a[0], b[0]), _mm256_mulhi_epu16(a[1], b[1])])
        }
    );

    kernel!(
        #[inline(always)]
        fn sse2(_token: Sse2, a: Lanes, b: Lanes) -> Lanes {
            let [a, b]: [[__m128i; 4]; 2] = [cast(a), cast(b)];
            let part = |index: usize| _mm_mulhi_epu16(a[index], b[index]);
            cast([part(0), part(1), part(2), part(3)])
        }
    );
}
