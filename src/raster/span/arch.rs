//! The few operations that processors have and the portable SIMD crate does not offer.
//!
//! Each has a portable definition, and gives the same result from any instruction. `simd.level()` is a constant in a
//! kernel, so the choice costs nothing.

use fearless_simd::{i16x32, prelude::*, u8x16, u8x64, u32x16};

use super::lanes::{Wide, four};

/// In bytes, on every processor that [`prefetch`] does anything on.
pub const CACHE_LINE: isize = 64;

/// `a * b / 32768`, rounded to nearest. They must not both be `i16::MIN`.
#[inline(always)]
pub fn mul_q15<S: Simd>(a: i16x32<S>, b: i16x32<S>) -> i16x32<S> {
    if let Some(product) = native::mul_q15(a.to_bytes(), b.to_bytes()) {
        return product.bitcast();
    }
    let (first, second) = a.widening_mul(b);
    ((first + 0x4000) >> 15).saturating_narrow((second + 0x4000) >> 15)
}

/// Multiplies unsigned bytes by signed ones, and adds each pair of products. The sums must fit.
#[inline(always)]
pub fn dot<S: Simd>(unsigned: u8x64<S>, signed: u8x64<S>) -> i16x32<S> {
    #[cfg(target_arch = "x86_64")]
    if let Some(sums) = native::dot(unsigned, signed) {
        return sums.bitcast();
    }
    let (Wide { even, odd }, signed) = (Wide::new(unsigned.bitcast()), signed.bitcast::<i16x32<S>>());
    even * ((signed << 8) >> 8) + odd * (signed >> 8)
}

/// Interleaves the bytes of each quarter: first those of its low half, then those of its high half.
#[inline(always)]
pub fn zip<S: Simd>(a: u8x64<S>, b: u8x64<S>) -> [u8x64<S>; 2] {
    #[cfg(target_arch = "x86_64")]
    if let (Some(low), Some(high)) = (native::zip_low(a, b), native::zip_high(a, b)) {
        return [low, high];
    }
    let ([a, b, c, d], [e, f, g, h]) = (quarters(a), quarters(b));
    let (a, b, c, d) = (a.interleave(e), b.interleave(f), c.interleave(g), d.interleave(h));
    [join([a.0, b.0, c.0, d.0]), join([a.1, b.1, c.1, d.1])]
}

/// Quarter `i` of vector `j` becomes quarter `j` of vector `i`. So the rows of a block become its tiles, and back.
#[inline(always)]
pub fn transpose<S: Simd>([a, b, c, d]: [u32x16<S>; 4]) -> [u32x16<S>; 4] {
    #[cfg(target_arch = "x86_64")]
    if let Some(token) = a.simd.level().as_avx512() {
        let [e, f, g, h] = native::transpose(token, [a.into(), b.into(), c.into(), d.into()]);
        return [e.simd_into(a.simd), f.simd_into(a.simd), g.simd_into(a.simd), h.simd_into(a.simd)];
    }
    let (a, b, c, d) = (quarters(a.to_bytes()), quarters(b.to_bytes()), quarters(c.to_bytes()), quarters(d.to_bytes()));
    four!(|index| join([a[index], b[index], c[index], d[index]]).bitcast())
}

#[inline(always)]
fn quarters<S: Simd>(bytes: u8x64<S>) -> [u8x16<S>; 4] {
    let (low, high) = bytes.split();
    let ((a, b), (c, d)) = (low.split(), high.split());
    [a, b, c, d]
}

#[inline(always)]
pub fn join<S: Simd>([a, b, c, d]: [u8x16<S>; 4]) -> u8x64<S> {
    a.combine(b).combine(c.combine(d))
}

/// Asks for the cache line at `offset` bytes from `data`, wherever that is. A band reads more rows at once than the
/// processor's own prefetcher follows.
#[inline(always)]
pub fn prefetch<T: ?Sized>(data: *const T, offset: isize) {
    hint::<true>(data.cast::<i8>().wrapping_offset(offset));
}

/// The same, but no nearer than the L2 cache.
#[inline(always)]
pub fn prefetch_for_later<T: ?Sized>(data: *const T, offset: isize) {
    hint::<false>(data.cast::<i8>().wrapping_offset(offset));
}

/// Whether the processor goes on with its work during a hundred prefetches in a row. AMD's do, and Intel's wait.
pub fn absorbs_prefetches() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("sse4a"); // Intel's have never had it.
    #[cfg(not(target_arch = "x86_64"))]
    false
}

#[inline(always)]
#[allow(unsafe_code, unused_unsafe)]
fn hint<const SOON: bool>(_address: *const i8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: it is a hint, which reads nothing and cannot fault.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _MM_HINT_T1, _mm_prefetch};
        if SOON { _mm_prefetch::<_MM_HINT_T0>(_address) } else { _mm_prefetch::<_MM_HINT_T1>(_address) }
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
        ($name:ident: $avx512:ident, $avx2:ident, $as_sse:ident $Sse:ident $sse:ident) => {
            instruction!($name:
                as_avx512 Avx512 [__m512i; 1] $avx512,
                as_avx2 Avx2 [__m256i; 2] $avx2,
                $as_sse $Sse [__m128i; 4] $sse
            );
        };
    }

    x86!(mul_q15: _mm512_mulhrs_epi16, _mm256_mulhrs_epi16, as_sse4_2 Sse4_2 _mm_mulhrs_epi16);
    x86!(dot: _mm512_maddubs_epi16, _mm256_maddubs_epi16, as_sse4_2 Sse4_2 _mm_maddubs_epi16);
    x86!(zip_low: _mm512_unpacklo_epi8, _mm256_unpacklo_epi8, as_sse2 Sse2 _mm_unpacklo_epi8);
    x86!(zip_high: _mm512_unpackhi_epi8, _mm256_unpackhi_epi8, as_sse2 Sse2 _mm_unpackhi_epi8);

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn transpose(_token: Avx512, vectors: [[u32; 16]; 4]) -> [[u32; 16]; 4] {
            let unzip = |a, b| (_mm512_shuffle_i32x4::<0x88>(a, b), _mm512_shuffle_i32x4::<0xdd>(a, b));
            let [a, b, c, d]: [__m512i; 4] = bytemuck::cast(vectors);
            let (ab, cd) = (unzip(a, b), unzip(c, d));
            let (even, odd) = (unzip(ab.0, cd.0), unzip(ab.1, cd.1));
            bytemuck::cast([even.0, odd.0, even.1, odd.1])
        }
    );
}

#[cfg(not(target_arch = "x86_64"))]
mod native {
    #[cfg(target_arch = "aarch64")]
    use std::arch::aarch64::{int16x8_t, vqrdmulhq_s16};
    #[cfg(target_feature = "simd128")]
    use std::arch::wasm32::{i16x8_q15mulr_sat, v128};

    use fearless_simd::{prelude::*, u8x64};

    #[cfg(target_arch = "aarch64")]
    instruction!(mul_q15: as_neon Neon [int16x8_t; 4] vqrdmulhq_s16);

    #[cfg(target_feature = "simd128")]
    instruction!(mul_q15: as_wasm_simd128 WasmSimd128 [v128; 4] i16x8_q15mulr_sat);

    #[cfg(not(any(target_arch = "aarch64", target_feature = "simd128")))]
    pub fn mul_q15<S: Simd>(_: u8x64<S>, _: u8x64<S>) -> Option<u8x64<S>> {
        None
    }
}
