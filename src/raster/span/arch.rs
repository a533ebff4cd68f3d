//! The few operations that processors have and the portable SIMD crate does not offer.
//!
//! Each has a portable definition, and gives the same result from any instruction. `simd.level()` is a constant in a
//! kernel, so the choice costs nothing.

use fearless_simd::{i16x32, prelude::*, u8x64, u16x32};

/// `a * b / 32768`, rounded to nearest. They must not both be `i16::MIN`.
#[inline(always)]
pub fn mul_q15<S: Simd>(a: i16x32<S>, b: i16x32<S>) -> i16x32<S> {
    if let Some(product) = native::mul_q15(a.to_bytes(), b.to_bytes()) {
        return product.bitcast();
    }
    let (first, second) = a.widening_mul(b);
    ((first + 0x4000) >> 15).narrow((second + 0x4000) >> 15)
}

/// `a * a_weights + b * b_weights` for each byte, with weights that add up to under 128. The sums are in an order that
/// only [`narrow`] knows.
#[inline(always)]
pub fn mix<S: Simd>(a: u8x64<S>, b: u8x64<S>, a_weights: u8x64<S>, b_weights: u8x64<S>) -> [i16x32<S>; 2] {
    #[cfg(target_arch = "x86_64")]
    if let Some([first, second]) = native::mix(a, b, a_weights, b_weights) {
        return [first.bitcast(), second.bitcast()];
    }
    let (a, b) = (a.widening_mul(a_weights), b.widening_mul(b_weights));
    [(a.0 + b.0).bitcast(), (a.1 + b.1).bitcast()]
}

/// Values from 0 up, in the order of [`mix`], as saturated bytes.
#[inline(always)]
pub fn narrow<S: Simd>([first, second]: [i16x32<S>; 2]) -> u8x64<S> {
    #[cfg(target_arch = "x86_64")]
    if let Some(bytes) = native::narrow(first.to_bytes(), second.to_bytes()) {
        return bytes;
    }
    first.bitcast::<u16x32<S>>().saturating_narrow(second.bitcast::<u16x32<S>>())
}

/// Asks for the cache line at `offset` bytes from `data`, wherever that is. A band reads more rows at once than the
/// processor's own prefetcher follows.
#[inline(always)]
#[allow(unsafe_code, unused_unsafe)]
pub fn prefetch<T>(data: &[T], offset: isize) {
    let _address = data.as_ptr().cast::<i8>().wrapping_offset(offset);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: it is a hint, which reads nothing and cannot fault.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address);
    }
}

/// Defines `$name`, which runs an instruction over 64 bytes with the first of some levels that the processor has.
#[allow(unused_macros)]
macro_rules! instruction {
    ($name:ident: $($as_level:ident $Level:ident [$Vector:ty; $count:literal] $intrinsic:ident),+) => {
        #[inline(always)]
        pub fn $name<S: Simd>(a: u8x64<S>, b: u8x64<S>) -> Option<u8x64<S>> {
            $(if let Some(token) = a.simd.level().$as_level() {
                fearless_simd::kernel!(
                    #[inline(always)]
                    fn run(_token: $Level, a: [u8; 64], b: [u8; 64]) -> [u8; 64] {
                        let [mut a, b]: [[$Vector; $count]; 2] = [bytemuck::cast(a), bytemuck::cast(b)];
                        for part in 0..$count {
                            a[part] = $intrinsic(a[part], b[part]);
                        }
                        bytemuck::cast(a)
                    }
                );
                return Some(run(token, a.into(), b.into()).simd_into(a.simd));
            })+
            None
        }
    };
}

#[cfg(target_arch = "x86_64")]
mod native {
    use std::arch::x86_64::*;

    use fearless_simd::{prelude::*, u8x64};

    macro_rules! x86 {
        ($name:ident: $avx512:ident, $avx2:ident, $sse:ident) => {
            instruction!($name:
                as_avx512 Avx512 [__m512i; 1] $avx512,
                as_avx2 Avx2 [__m256i; 2] $avx2,
                as_sse4_2 Sse4_2 [__m128i; 4] $sse
            );
        };
    }

    x86!(mul_q15: _mm512_mulhrs_epi16, _mm256_mulhrs_epi16, _mm_mulhrs_epi16);
    x86!(narrow: _mm512_packus_epi16, _mm256_packus_epi16, _mm_packus_epi16);
    x86!(zip_low: _mm512_unpacklo_epi8, _mm256_unpacklo_epi8, _mm_unpacklo_epi8);
    x86!(zip_high: _mm512_unpackhi_epi8, _mm256_unpackhi_epi8, _mm_unpackhi_epi8);
    x86!(dot: _mm512_maddubs_epi16, _mm256_maddubs_epi16, _mm_maddubs_epi16);

    #[inline(always)]
    pub fn mix<S: Simd>(a: u8x64<S>, b: u8x64<S>, a_weights: u8x64<S>, b_weights: u8x64<S>) -> Option<[u8x64<S>; 2]> {
        Some([
            dot(zip_low(a, b)?, zip_low(a_weights, b_weights)?)?,
            dot(zip_high(a, b)?, zip_high(a_weights, b_weights)?)?,
        ])
    }
}

#[cfg(not(target_arch = "x86_64"))]
mod native {
    #[cfg(target_arch = "aarch64")]
    use std::arch::aarch64::{int16x8_t, vqrdmulhq_s16};

    use fearless_simd::{prelude::*, u8x64};

    #[cfg(target_arch = "aarch64")]
    instruction!(mul_q15: as_neon Neon [int16x8_t; 4] vqrdmulhq_s16);

    #[cfg(not(target_arch = "aarch64"))]
    pub fn mul_q15<S: Simd>(_: u8x64<S>, _: u8x64<S>) -> Option<u8x64<S>> {
        None
    }
}
