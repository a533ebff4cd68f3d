//! The Canvas 2D model. It records a display list into reused storage, in f64, and a circle stays a circle.
//!
//! It is narrower than a browser's, so that all it can record can be drawn fast: a transform is a uniform scale, caps
//! and joins are round, subpaths make a union, and a clip is a value that is filled, not a state.

mod path;

pub use crate::raster::{Blend, Capacity, Color, Extent, Gradient, Paint, Region, Stop, Wash};

use crate::geometry::Point;
use crate::memory::{OutOfMemory, TryGrow};
use crate::raster::{DisplayList, Fill, Image, Pattern};

/// The width and height of the image that patterns repeat.
pub const IMAGE_SIZE: f64 = Image::SIZE as f64;

#[derive(Clone, Copy)]
struct State {
    scale: f64,
    alpha: f32,
    blend: Blend,
}

pub struct Canvas<'a> {
    list: &'a mut DisplayList,
    size: Point,
    state: State,
    /// The first subpath of the current path.
    path_start: u32,
    /// Set by the first failure, so that drawing code need not check each call.
    failure: Option<OutOfMemory>,
}

impl<'a> Canvas<'a> {
    pub fn new(list: &'a mut DisplayList, width: usize, height: usize) -> Self {
        list.clear();
        let state = State { scale: 1.0, alpha: 1.0, blend: Blend::SourceOver };
        Self { list, size: Point { x: width as f64, y: height as f64 }, state, path_start: 0, failure: None }
    }

    /// Makes room, before anything is drawn.
    pub fn reserve(&mut self, capacity: Capacity) -> Result<(), OutOfMemory> {
        self.list.reserve(capacity)
    }

    /// Whether the list holds all that was drawn.
    pub fn finish(self) -> Result<(), OutOfMemory> {
        self.failure.map_or(Ok(()), Err)
    }

    /// In pixels.
    pub fn size(&self) -> Point {
        self.size
    }

    /// `save()`, `draw`, `restore()`.
    pub fn saved(&mut self, draw: impl FnOnce(&mut Self)) {
        let state = self.state;
        draw(self);
        self.state = state;
    }

    /// `setTransform(scale, 0, 0, scale, 0, 0)`.
    pub fn set_scale(&mut self, scale: f64) {
        self.state.scale = scale;
    }

    pub fn set_global_alpha(&mut self, alpha: f32) {
        self.state.alpha = alpha;
    }

    pub fn set_blend(&mut self, blend: Blend) {
        self.state.blend = blend;
    }

    pub fn create_gradient(&mut self, gradient: Gradient) -> Paint {
        debug_assert!((2..=Gradient::MAX_STOPS).contains(&gradient.stops.len()));
        let (Gradient { center, inner, outer, .. }, scale) = (gradient, self.state.scale);
        let gradient = Gradient { center: center * scale, inner: inner * scale, outer: outer * scale, ..gradient };
        Paint::Gradient(self.record(|list| &mut list.gradients, gradient))
    }

    /// The image, repeated so that point `p` shows texel `p + offset`.
    pub fn create_pattern(&mut self, offset: Point) -> Paint {
        let offset = Point { x: offset.x.rem_euclid(IMAGE_SIZE), y: offset.y.rem_euclid(IMAGE_SIZE) };
        let pattern = Pattern { offset, scale: self.state.scale };
        Paint::Pattern(self.record(|list| &mut list.patterns, pattern))
    }

    /// Fills the current path.
    pub fn fill(&mut self, paint: Paint) {
        self.fill_region(self.clip(Extent::Inside), paint);
    }

    /// Strokes the current path.
    pub fn stroke(&mut self, color: Color, width: f32) {
        if width > 0.0 {
            self.fill_region(self.clip(Extent::Stroke(width * self.state.scale as f32)), Paint::Solid(color));
        }
    }

    /// Fills the whole canvas, through a clip.
    pub fn fill_region(&mut self, region: Region, paint: Paint) {
        let State { alpha, blend, .. } = self.state;
        let is_empty = region.path.range().is_empty() && region.extent != Extent::Outside;
        let is_invisible = alpha == 0.0 || matches!(paint, Paint::Solid(color) if color.a == 0.0);
        if !is_empty && !is_invisible {
            self.record(|list| &mut list.fills, Fill { region, paint, blend, alpha });
        }
    }

    /// Shades the whole canvas. It is the last thing drawn, and always source-over.
    pub fn wash(&mut self, wash: Wash) {
        let (Wash { center, inner, outer, color, .. }, State { scale, alpha, .. }) = (wash, self.state);
        let color = color.with_alpha(color.a * alpha);
        let wash = Wash { center: center * scale, inner: inner * scale, outer: outer * scale, color, ..wash };
        self.list.wash = (color.a > 0.0).then_some(wash);
    }

    /// Appends to one of the list's vectors, and returns the index.
    #[inline]
    fn record<T>(&mut self, vector: impl FnOnce(&mut DisplayList) -> &mut Vec<T>, item: T) -> u32 {
        let vector = vector(self.list);
        let index = vector.len() as u32;
        if let Err(failure) = vector.try_push(item) {
            self.failure = Some(failure);
        }
        index
    }
}
