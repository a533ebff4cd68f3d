//! A subset of Canvas 2D, under its names and with its meanings. `docs/canvas.md` lists it, and where it departs.
//!
//! It records a display list into reused storage, in f64, and a circle stays a circle.

mod path;
mod style;
#[cfg(test)]
pub mod tests;

use self::path::CurrentPath;
pub use self::path::Path2D;
pub use self::style::{CanvasPattern, DrawStyle};
pub use crate::color::Color;
use crate::geometry::{Bounds, Point};
use crate::memory::{OutOfMemory, TryGrow};
pub use crate::raster::{Blend, Capacity, Dot, Side};
use crate::raster::{Clip, DisplayList, Fill, Indices, Path, Pen, Subpath};

/// `setTransform(scale.x, 0, 0, scale.y, translation.x, translation.y)`.
#[derive(Clone, Copy, Debug)]
pub struct Transform {
    pub scale: Point,
    pub translation: Point,
}

impl Transform {
    pub const IDENTITY: Self = Self::scale(1.0, 1.0);

    pub const fn scale(x: f64, y: f64) -> Self {
        Self { scale: Point { x, y }, translation: Point::ORIGIN }
    }
}

/// The current transform, in the terms of the display list's round space.
#[derive(Clone, Copy)]
struct Placement {
    transform: Transform,
    aspect: f64,
    origin: Point,
}

impl Placement {
    fn new(transform: Transform) -> Self {
        let Transform { scale, translation } = transform;
        assert!(scale.x > 0.0 && scale.y > 0.0, "a transform cannot flip or collapse");
        let aspect = scale.y / scale.x;
        Self { transform, aspect, origin: Point { x: translation.x, y: translation.y / aspect } }
    }

    #[inline]
    fn point(&self, point: Point) -> Point {
        point * self.transform.scale.x + self.origin
    }

    #[inline]
    fn length(&self, length: f64) -> f64 {
        length * self.transform.scale.x
    }
}

/// What `save` and `restore` keep.
#[derive(Clone, Copy)]
struct State {
    placement: Placement,
    global_alpha: f32,
    blend: Blend,
    fill_style: DrawStyle,
    stroke_style: DrawStyle,
    pen: Pen,
    image_smoothing: bool,
    antialias: bool,
}

pub struct Canvas<'a> {
    list: &'a mut DisplayList,
    size: Point,
    state: State,
    path: CurrentPath,
    /// Set by the first failure, so that drawing code need not check each call.
    failure: Option<OutOfMemory>,
}

impl<'a> Canvas<'a> {
    pub fn new(list: &'a mut DisplayList, width: usize, height: usize) -> Self {
        list.clear();
        let state = State {
            placement: Placement::new(Transform::IDENTITY),
            global_alpha: 1.0,
            blend: Blend::SourceOver,
            fill_style: Color::BLACK.into(),
            stroke_style: Color::BLACK.into(),
            pen: Pen { width: 1.0, softness: 0.0 },
            image_smoothing: true,
            antialias: true,
        };
        Self { list, size: Point { x: width as f64, y: height as f64 }, state, path: CurrentPath::EMPTY, failure: None }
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

    /// A rectangle that covers the canvas under the current transform.
    pub fn everywhere(&self) -> Bounds {
        let Transform { scale, translation } = self.state.placement.transform;
        // A pixel to spare, for rounding.
        let Bounds { min, max } = Bounds { min: Point::ORIGIN, max: self.size }.grown(1.0);
        Bounds { min: (min - translation).unscaled(scale), max: (max - translation).unscaled(scale) }
    }

    /// `save()`, `draw`, `restore()`.
    pub fn saved(&mut self, draw: impl FnOnce(&mut Self)) {
        let state = self.state;
        draw(self);
        self.state = state;
    }

    pub fn set_transform(&mut self, transform: Transform) {
        self.state.placement = Placement::new(transform);
    }

    pub fn set_global_alpha(&mut self, alpha: f32) {
        debug_assert!((0.0..=1.0).contains(&alpha));
        self.state.global_alpha = alpha;
    }

    pub fn set_global_composite_operation(&mut self, blend: Blend) {
        self.state.blend = blend;
    }

    pub fn set_fill_style(&mut self, style: impl Into<DrawStyle>) {
        self.state.fill_style = style.into();
    }

    pub fn set_stroke_style(&mut self, style: impl Into<DrawStyle>) {
        self.state.stroke_style = style.into();
    }

    /// A width of 0 draws nothing.
    pub fn set_line_width(&mut self, width: f32) {
        self.state.pen.width = width;
    }

    /// From 0, a crisp stroke, to 1, one that fades from the path to its edges.
    pub fn set_line_softness(&mut self, softness: f32) {
        self.state.pen.softness = softness;
    }

    pub fn set_image_smoothing_enabled(&mut self, enabled: bool) {
        self.state.image_smoothing = enabled;
    }

    pub fn set_antialias(&mut self, enabled: bool) {
        self.state.antialias = enabled;
    }

    /// Keeps one side of a path, for the one call that is made on the result.
    #[inline]
    pub fn clip(&mut self, Path2D(path): Path2D, side: Side) -> Clipped<'_, 'a> {
        Clipped { canvas: self, clip: Some(Clip { path, side }) }
    }

    #[inline]
    pub fn fill(&mut self) {
        Clipped { canvas: self, clip: None }.fill();
    }

    #[inline]
    pub fn stroke(&mut self) {
        Clipped { canvas: self, clip: None }.stroke();
    }

    pub fn fill_rect(&mut self, rect: Bounds) {
        Clipped { canvas: self, clip: None }.fill_rect(rect);
    }

    /// Appends to one of the list's vectors, and returns the index.
    #[inline(always)]
    fn record<T>(&mut self, vector: impl FnOnce(&mut DisplayList) -> &mut Vec<T>, item: T) -> u32 {
        let vector = vector(self.list);
        let index = vector.len() as u32;
        if let Err(failure) = vector.try_push(item) {
            self.failure = Some(failure);
        }
        index
    }
}

/// A canvas with a clip. It can only draw, so clips cannot be nested.
pub struct Clipped<'c, 'a> {
    canvas: &'c mut Canvas<'a>,
    clip: Option<Clip>,
}

impl Clipped<'_, '_> {
    #[inline(always)]
    pub fn fill(self) {
        let Path2D(path) = self.canvas.path_2d();
        self.draw(path, None);
    }

    #[inline(always)]
    pub fn stroke(self) {
        let (path, State { pen, placement, .. }) = (self.canvas.strokable_path(), &self.canvas.state);
        let pen = Pen { width: pen.width * placement.transform.scale.x as f32, ..*pen };
        if pen.width > 0.0 {
            self.draw(path, Some(pen));
        }
    }

    pub fn fill_rect(self, Bounds { min, max }: Bounds) {
        let placement = self.canvas.state.placement;
        let rect = Bounds::around([placement.point(min), placement.point(max)]);
        let start = self.canvas.record(|list| &mut list.subpaths, Subpath::Rect(rect));
        self.draw(Path { subpaths: Indices { start, end: start + 1 }, aspect: placement.aspect }, None);
    }

    #[inline(always)]
    fn draw(self, path: Path, pen: Option<Pen>) {
        let (canvas, state) = (&*self.canvas, &self.canvas.state);
        let style = if pen.is_some() { &state.stroke_style } else { &state.fill_style };
        if path.subpaths.len() == 0 || state.global_alpha == 0.0 || style.is_clear() || canvas.failure.is_some() {
            return;
        }
        let (blend, alpha, antialias) = (state.blend, state.global_alpha, state.antialias);
        let paint = match *style {
            DrawStyle::Color(color) => color.into(),
            style => self.canvas.place(&style),
        };
        let clip = self.clip.map(|clip| self.canvas.record(|list| &mut list.clips, clip));
        self.canvas.record(|list| &mut list.fills, Fill { path, pen, clip, paint, blend, alpha, antialias });
    }
}
