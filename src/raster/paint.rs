//! What a region is filled with.

use crate::geometry::Point;

/// Straight sRGB, each channel from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color {
    pub r: f32,
    pub g: f32,
    pub b: f32,
    pub a: f32,
}

impl Color {
    pub const BLACK: Self = Self::rgb(0, 0, 0);

    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r: r as f32 / 255.0, g: g as f32 / 255.0, b: b as f32 / 255.0, a: 1.0 }
    }

    pub const fn with_alpha(self, a: f32) -> Self {
        Self { a, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blend {
    SourceOver,
    /// Adds colour. Canvas 2D adds alpha too, which on a transparent target would spoil a cross-fade.
    Lighter,
}

/// How much of a gradient's colour there is, part of the way from its inner radius to its outer.
#[derive(Clone, Copy, Debug)]
pub struct Stop {
    pub at: f32,
    pub strength: f32,
}

/// One colour whose alpha varies between two concentric circles.
#[derive(Clone, Copy, Debug)]
pub struct Gradient {
    pub center: Point,
    pub inner: f64,
    pub outer: f64,
    pub color: Color,
    /// Two to [`Self::MAX_STOPS`], in rising order.
    pub stops: &'static [Stop],
}

impl Gradient {
    pub const MAX_STOPS: usize = 4;
}

/// The display list's image, repeated and filtered bilinearly: point `p` shows texel `p / scale + offset`.
#[derive(Clone, Copy, Debug)]
pub struct Pattern {
    pub offset: Point,
    pub scale: f64,
}

/// The large paints are indices into their display list.
#[derive(Clone, Copy, Debug)]
pub enum Paint {
    Solid(Color),
    Gradient(u32),
    Pattern(u32),
}

/// An elliptical gradient over the whole picture, from nothing at `inner` to `color` at `outer`.
#[derive(Clone, Copy, Debug)]
pub struct Wash {
    pub center: Point,
    /// Multiplies the offset from the centre before its length is taken.
    pub stretch: Point,
    pub inner: f64,
    /// If it is not past `inner`, there is a hard edge there.
    pub outer: f64,
    pub color: Color,
    /// From 0 for a linear ramp to 1 for smoothstep.
    pub smoothness: f32,
    pub dither: bool,
}
