//! Shapes, and what is asked of them: which tiles they reach, how much of each pixel they cover, and how far it is.
//!
//! Coverage is a ramp one pixel wide across the exact edge, so it is one half where a pixel's centre is on that edge.
//! Shapes are measured in round space. Only that ramp needs to know how an aspect squashes them, which `squashed` does.

mod arc;
mod line;
mod mask;
mod polar;
mod rect;
mod ring;
mod spans;
mod squashed;
mod stroke;

use fearless_simd::Simd;

pub use self::arc::LocalArc;
pub use self::line::Line;
pub use self::mask::{DistanceField, Mask};
pub use self::polar::Polar;
use self::rect::Rectangle;
pub use self::ring::Ring;
pub use self::spans::Spans;
use self::squashed::{SquashedRing, SquashedStroke};
pub use self::stroke::{CrispStroke, SoftStroke};
use super::grid::{ALL_TILES, Cell, Tiles};
use crate::geometry::{Bounds, Point, greatest};
use crate::raster::{DisplayList, Subpath};

/// How far past a shape's edge its coverage reaches, in pixels.
pub const FRINGE: f32 = 0.5;

#[derive(Clone, Copy)]
pub struct Shape {
    pub kind: Kind,
    pub aspect: Aspect,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Rect(Rectangle),
    /// A filled circle, or a crisp stroke of one.
    Ring(Ring),
    /// A stroke of one of the list's arcs or circles, by the distance from it.
    Arc {
        subpath: u32,
        width: f32,
    },
    Line(Line),
}

/// Pixels down for each unit of round space.
#[derive(Clone, Copy, PartialEq)]
pub struct Aspect(pub f64);

impl Aspect {
    #[inline(always)]
    pub fn is_round(self) -> bool {
        self.0 == 1.0
    }

    /// Units of round space for each pixel down. Most shapes are round, and are spared the division.
    #[inline(always)]
    pub fn y_step(self) -> f64 {
        if self.is_round() { 1.0 } else { 1.0 / self.0 }
    }

    /// The most that a pixel measures in round space, in any direction.
    #[inline(always)]
    pub fn pixel(self) -> f32 {
        greatest(self.y_step() as f32, 1.0)
    }

    /// The centre of a cell's first pixel, in round space.
    #[inline(always)]
    pub fn origin(self, cell: Cell) -> Point {
        cell.origin().scaled(Point { x: 1.0, y: self.y_step() })
    }

    /// Bounds in pixels that hold the centre of each pixel that a pen covers, as it follows a path within `bounds`.
    #[inline(always)]
    pub fn stroke_bounds(self, bounds: Bounds, width: f32) -> Bounds {
        bounds.grown((width / 2.0 + FRINGE * self.pixel()).into()).scaled(Point { x: 1.0, y: self.0 })
    }
}

/// How a shape lies in its spans.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    /// It covers the core.
    Solid,
    /// It leaves out the core.
    Hollow,
    /// It leaves out the core, and much of the rest.
    Loose,
}

impl Shape {
    /// Hands `add` the shapes of one of a list's subpaths, each with its bounds in pixels.
    ///
    /// `width` is the pen's, for a stroke. With `by_distance`, every shape is one that can be added to a distance field.
    #[inline(always)]
    pub fn split<E>(
        list: &DisplayList,
        subpath: usize,
        aspect: Aspect,
        (width, by_distance): (Option<f32>, bool),
        picture: Bounds,
        mut add: impl FnMut(Self, Bounds) -> Result<(), E>,
    ) -> Result<(), E> {
        let arc = |width| Kind::Arc { subpath: subpath as u32, width };
        let (kind, bounds) = match (&list.subpaths[subpath], width) {
            (&Subpath::Circle { circle, hole }, None) => (Kind::Ring(Ring::fill(circle, hole)), circle.bounds()),
            (&Subpath::Circle { circle, .. }, Some(width)) => {
                (if by_distance { arc(width) } else { Kind::Ring(Ring::stroke(circle, width)) }, circle.bounds())
            }
            (&Subpath::Rect(bounds), None) => (Kind::Rect(Rectangle::new(bounds, aspect, picture)), bounds),
            (&Subpath::Arc { circle, sweep }, Some(width)) => (arc(width), arc::bounds(circle, sweep)),
            (&Subpath::Polyline(points), Some(width)) => {
                return Line::split(list, points, width, aspect)
                    .try_for_each(|(line, bounds)| add(Self { kind: Kind::Line(line), aspect }, bounds));
            }
            (subpath, _) => unreachable!("the canvas does not draw {subpath:?} with the width {width:?}"),
        };
        add(Self { kind, aspect }, aspect.stroke_bounds(bounds, width.unwrap_or(0.0)))
    }

    /// In the band at `y`.
    #[inline(always)]
    pub fn spans<S: Simd>(&self, simd: S, list: &DisplayList, y: usize) -> (Spans, Fit) {
        match self.kind {
            Kind::Rect(ref rect) => (rect.spans(simd, y), Fit::Solid),
            Kind::Ring(ref ring) => {
                (ring.spans(simd, self.aspect, y, true), if ring.has_hole() { Fit::Hollow } else { Fit::Solid })
            }
            Kind::Arc { subpath, width } => {
                let (circle, sweep) = arc::find(list, subpath);
                let spans = Ring::stroke(circle, width).spans(simd, self.aspect, y, false);
                (spans, if sweep.is_some() { Fit::Loose } else { Fit::Hollow })
            }
            Kind::Line(ref line) => (line.spans(simd, list, y), Fit::Loose),
        }
    }

    /// Tiles of a cell that hold all of a shape whose fit is loose.
    #[inline(always)]
    pub fn near<S: Simd>(&self, simd: S, list: &DisplayList, cell: Cell) -> Tiles {
        match self.kind {
            Kind::Arc { subpath, width } => {
                LocalArc::new(list, subpath, self.aspect, cell).near(simd, width, self.aspect)
            }
            Kind::Line(ref line) => line.at(simd, list, self.aspect, cell).near(simd, line.width, self.aspect),
            _ => ALL_TILES,
        }
    }

    /// Raises the mask to the shape's crisp coverage in some tiles.
    pub fn cover<S: Simd>(&self, simd: S, list: &DisplayList, cell: Cell, tiles: Tiles, mask: &mut Mask) {
        simd.vectorize(
            #[inline(always)]
            || self.cover_inline(simd, list, cell, tiles, mask),
        );
    }

    #[inline(always)]
    fn cover_inline<S: Simd>(&self, simd: S, list: &DisplayList, cell: Cell, tiles: Tiles, mask: &mut Mask) {
        let aspect = self.aspect;
        match (&self.kind, aspect.is_round()) {
            (Kind::Rect(rect), _) => mask.raise(simd, tiles, &rect.at(cell)),
            (Kind::Ring(ring), true) => mask.raise(simd, tiles, &ring.at(cell)),
            (Kind::Ring(ring), false) => mask.raise(simd, tiles, &SquashedRing::new(ring, aspect, cell)),
            (&Kind::Arc { subpath, width }, _) => {
                mask.raise(
                    simd,
                    tiles,
                    &SquashedStroke::new(arc::squashed(list, subpath, aspect, cell), width, aspect),
                );
            }
            (Kind::Line(line), true) => {
                mask.raise(simd, tiles, &CrispStroke::new(&line.at(simd, list, aspect, cell), line.width));
            }
            (Kind::Line(line), false) => {
                mask.raise(simd, tiles, &SquashedStroke::new(line.at(simd, list, aspect, cell), line.width, aspect));
            }
        }
    }

    /// Lowers the field to the distance from a stroke's path in some tiles.
    #[inline(always)]
    pub fn measure<S: Simd>(&self, simd: S, list: &DisplayList, cell: Cell, tiles: Tiles, field: &mut DistanceField) {
        match self.kind {
            Kind::Arc { subpath, .. } => match LocalArc::new(list, subpath, self.aspect, cell) {
                LocalArc::Circle(circle) => field.lower(simd, tiles, &circle),
                LocalArc::Wedge(wedge) => field.lower(simd, tiles, &wedge),
            },
            Kind::Line(ref line) => field.lower(simd, tiles, &line.at(simd, list, self.aspect, cell)),
            Kind::Rect(_) | Kind::Ring(_) => unreachable!("the plan asked for shapes with a distance"),
        }
    }
}
