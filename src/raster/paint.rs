//! What a shape is filled with, and how that meets what is under it.

use super::indices::Indices;
use crate::color::Color;
use crate::geometry::Point;

/// Canvas 2D's `globalCompositeOperation`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blend {
    SourceOver,
    /// Adds colour. Canvas 2D adds alpha too, which on a transparent target would spoil a cross-fade.
    Lighter,
}

/// The large paints are indices into their display list.
#[derive(Clone, Copy, Debug)]
pub enum Paint {
    Solid(Color),
    Gradient(u32),
    Pattern(u32),
}

impl From<Color> for Paint {
    fn from(color: Color) -> Self {
        Self::Solid(color)
    }
}

/// A gradient's colour, part of the way from its inner circle to its outer.
#[derive(Clone, Copy, Debug)]
pub struct ColorStop {
    pub offset: f32,
    pub color: Color,
}

/// Colours that vary between two concentric circles, interpolated with straight alpha.
#[derive(Clone, Copy, Debug)]
pub struct Gradient {
    /// In round space, as a path is.
    pub center: Point,
    pub aspect: f64,
    pub inner: f64,
    /// If it is not past `inner`, there is a hard edge there.
    pub outer: f64,
    /// At least one, in rising order.
    pub stops: Indices,
    /// Bends the way between the circles: from 0 for linear to 1 for smoothstep.
    pub easing: f32,
    /// Source-over rounds by an ordered pattern, which hides banding.
    pub dither: bool,
}

impl Gradient {
    /// From the inner circle to the outer, and never zero.
    #[inline(always)]
    pub fn width(&self) -> f64 {
        crate::geometry::greatest(self.outer - self.inner, 1e-9)
    }
}

/// An image, repeated: the point `p` of the picture shows the point `p / scale + offset` of the image.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pattern {
    /// An index into the images that the list is drawn with.
    pub image: usize,
    pub offset: Point,
    pub scale: Point,
    /// It is filtered, through mipmaps where it is minified. Otherwise a pixel shows the texel under its centre.
    pub smooth: bool,
}
