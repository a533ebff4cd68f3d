//! What a region is filled with.

pub use crate::color::Color;
use crate::geometry::Point;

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
