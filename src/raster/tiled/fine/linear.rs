//! Layers for a host that blends in linear light.
//!
//! A working pixel means `colour + ground * (1 - alpha)` on sRGB values. Such a host computes the same on decoded
//! values, and no bytes make the two agree on every ground. So alpha is chosen to darken greys by the right amount, and
//! the colour is the light that is then missing over the one grey that the ground is taken to be.
//!
//! This works a pixel at a time, through tables. Polynomials on whole tiles win with AVX-512, but a layer then takes up
//! to 1.5 times as long with 128-bit vectors, which is what phones have.

use crate::raster::tiled::grid::LANES;
use crate::target::{Alpha, Format};

/// Light is in 65,535ths. It is looked up by its top 12 bits, which still tell all the dark levels apart.
const COARSE: u32 = 4;

/// The light of each sRGB level.
static LIGHT: [u16; 256] = {
    let (mut table, mut level) = ([0; 256], 0);
    while level < 256 {
        table[level] = (decode_srgb(level as f64 / 255.0) * 65535.0 + 0.5) as u16;
        level += 1;
    }
    table
};

/// The nearest sRGB level to each coarse amount of light.
static LEVEL: [u8; 1 << (16 - COARSE)] = {
    let (mut table, mut index, mut level) = ([0; 1 << (16 - COARSE)], 0, 0);
    while index < table.len() {
        while level < 255 && (index << COARSE) + (1 << COARSE) / 2 > LIGHT[level].midpoint(LIGHT[level + 1]) as usize {
            level += 1;
        }
        table[index] = level as u8;
        index += 1;
    }
    table
};

/// For each alpha, the one that darkens a middle grey as much in linear light; or more, where white would otherwise
/// come out over seven levels too bright.
static LINEAR_ALPHA: [u8; 256] = {
    let (mut table, mut alpha) = ([0; 256], 0);
    while alpha < 256 {
        let grey = LIGHT[Format::MIDDLE_GREY as usize] as usize;
        let mut kept = (LIGHT[shaded(Format::MIDDLE_GREY, alpha as u8)] as usize * 255 + grey / 2) / grey;
        while LEVEL[(kept * 257) >> COARSE] as usize > 255 - alpha + 7 {
            kept -= 1;
        }
        table[alpha] = 255 - kept as u8;
        alpha += 1;
    }
    table
};

/// The way back: the alpha whose linear one is nearest.
static SRGB_ALPHA: [u8; 256] = {
    let (mut table, mut linear, mut alpha) = ([255; 256], 0, 0);
    while linear < 255 {
        while LINEAR_ALPHA[alpha] as usize + LINEAR_ALPHA[alpha + 1] as usize <= 2 * linear
            && LINEAR_ALPHA[alpha + 1] < 255
        {
            alpha += 1;
        }
        table[linear] = if linear == 0 { 0 } else { alpha as u8 };
        linear += 1;
    }
    table
};

const fn decode_srgb(value: f64) -> f64 {
    if value <= 0.04045 {
        return value / 12.92;
    }
    // The power 2.4 is a square times its own fifth root, which Newton's method finds where `powf` is not allowed.
    let base = (value + 0.055) / 1.055;
    let (square, mut root, mut step) = (base * base, 1.0, 0);
    while step < 16 {
        root = (4.0 * root + square / (root * root * root * root)) / 5.0;
        step += 1;
    }
    square * root
}

/// The level of a grey under black at an alpha.
#[inline(always)]
const fn shaded(grey: u8, alpha: u8) -> usize {
    (grey as usize * (256 - alpha as usize)) >> 8
}

#[inline(always)]
fn level(light: u32) -> u8 {
    LEVEL[(light.min(0xffff) >> COARSE) as usize]
}

/// The bytes of working pixels.
#[inline(never)]
pub fn encode(mode: Alpha, grey: u8, pixels: [u32; LANES]) -> [u32; LANES] {
    pixels.map(|pixel| {
        let [r, g, b, alpha] = pixel.to_le_bytes();
        let (ground, mut linear_alpha) = (shaded(grey, alpha), u32::from(LINEAR_ALPHA[usize::from(alpha)]));
        if alpha == 255 || [r, g, b] == [0; 3] {
            return pixel & 0xff_ffff | linear_alpha << 24;
        }
        let mut lights =
            [r, g, b].map(|color| u32::from(LIGHT[(ground + usize::from(color)).min(255)] - LIGHT[ground]));
        if mode == Alpha::Straight {
            // Straight colour cannot outshine its alpha. So alpha is raised, and the colour makes up for the grey it hides.
            let (grey, brightest) = (u32::from(LIGHT[usize::from(grey)]) >> 8, lights[0].max(lights[1]).max(lights[2]));
            let raise = brightest.saturating_sub(linear_alpha * 257).div_ceil(257 - grey).min(255 - linear_alpha);
            linear_alpha += raise;
            let factor = (255 << 8) / linear_alpha.max(1);
            lights = lights.map(|light| ((light + raise * grey).min(0xffff) * factor) >> 8);
        }
        let [r, g, b] = lights.map(level);
        u32::from_le_bytes([r, g, b, linear_alpha as u8])
    })
}

/// Working pixels that look as some bytes do.
#[inline(never)]
pub fn decode(mode: Alpha, grey: u8, bytes: [u32; LANES]) -> [u32; LANES] {
    bytes.map(|pixel| {
        let [r, g, b, linear_alpha] = pixel.to_le_bytes();
        let alpha = SRGB_ALPHA[usize::from(linear_alpha)];
        if alpha == 255 || [r, g, b] == [0; 3] {
            return pixel & 0xff_ffff | u32::from(alpha) << 24;
        }
        let (ground, share) = (shaded(grey, alpha), if mode == Alpha::Straight { linear_alpha.into() } else { 255 });
        let [r, g, b] = [r, g, b].map(|color| {
            level(u32::from(LIGHT[usize::from(color)]) * share / 255 + u32::from(LIGHT[ground]))
                .saturating_sub(ground as u8)
        });
        u32::from_le_bytes([r, g, b, alpha])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What a host makes of a pixel's red over a grey, as an sRGB level.
    fn blended(mode: Alpha, pixel: u32, grey: u32) -> f64 {
        let [red, .., alpha] = pixel.to_le_bytes().map(|byte| f64::from(byte) / 255.0);
        let own = decode_srgb(red) * if mode == Alpha::Straight { alpha } else { 1.0 };
        let light = (own + decode_srgb(f64::from(grey) / 255.0) * (1.0 - alpha)).min(1.0);
        255.0 * if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 }
    }

    #[test]
    fn every_level_comes_back_from_its_light() {
        assert!((0..=255).all(|each| level(LIGHT[usize::from(each)].into()) == each));
    }

    #[test]
    fn a_black_shade_is_within_eight_levels_on_any_light_grey() {
        for (alpha, grey) in (0..=255).flat_map(|alpha| (64..=255).map(move |grey| (alpha, grey))) {
            let result =
                blended(Alpha::Layer, encode(Alpha::Layer, Format::MIDDLE_GREY, [alpha << 24; LANES])[0], grey);
            assert!((result - (f64::from(grey * (255 - alpha)) / 255.0).round()).abs() <= 8.0, "{alpha} over {grey}");
        }
    }

    #[test]
    fn light_is_right_over_the_expected_grey_and_survives_decoding() {
        for (mode, grey) in [(Alpha::Layer, 128), (Alpha::Straight, 128), (Alpha::Layer, 0), (Alpha::Straight, 0)] {
            for (alpha, red) in (0..=255).flat_map(|alpha| (0..=255).map(move |red| (alpha, red))) {
                let bytes = encode(mode, grey, [alpha << 24 | red; LANES]);
                let expected = (f64::from(red) + f64::from(u32::from(grey) * (255 - alpha)) / 255.0).min(255.0);
                let [result, again] = [bytes, encode(mode, grey, decode(mode, grey, bytes))]
                    .map(|bytes| blended(mode, bytes[0], grey.into()));
                assert!(
                    (result - expected).abs() <= 6.0 && (again - result).abs() <= 6.0,
                    "{red} at {alpha}: {result}, {again}"
                );
            }
        }
    }
}
