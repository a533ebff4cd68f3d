//! Shapes, and the two things asked of them in a cell: which tiles they reach, and how much of each pixel they cover.
//!
//! Coverage is a ramp one pixel wide across the exact edge, so it is one half where a pixel's centre is on that edge.

mod arc;
mod fade;
mod line;
mod mask;
mod ring;
mod spans;
mod taper;

use fearless_simd::{f32x16, prelude::*};

use self::arc::LocalArc;
pub use self::fade::Fade;
use self::line::Line;
pub use self::mask::Mask;
use self::ring::Ring;
pub use self::spans::Spans;
pub use self::taper::Taper;
use super::Scene;
use super::grid::{ALL, Place, Tiles};
use crate::geometry::Bounds;
use crate::raster::{DisplayList, Extent, Subpath};

/// How far past a shape's edge its coverage reaches.
const FRINGE: f32 = 0.5;

#[derive(Clone, Copy)]
pub enum Shape {
    /// All that is outside the layer's other shapes.
    Rest,
    Ring(Ring),
    /// An index into the list's subpaths.
    Arc {
        subpath: u32,
        width: f32,
    },
    Line(Line),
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
    /// It has no spans, and covers what the rest of its layer leaves.
    Rest,
}

/// The tiles of a cell that a shape may reach, and those of them that it covers whole.
#[derive(Clone, Copy, Default)]
pub struct Reach {
    pub touched: Tiles,
    pub solid: Tiles,
}

impl Reach {
    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self { touched: self.touched | other.touched, solid: self.solid | other.solid }
    }

    #[inline(always)]
    pub fn inverse(self) -> Self {
        Self { touched: !self.solid, solid: !self.touched }
    }

    #[inline(always)]
    pub fn within(self, tiles: Tiles) -> Self {
        Self { touched: self.touched & tiles, solid: self.solid & tiles }
    }
}

impl Shape {
    /// One of a list's subpaths, with bounds that hold the centre of each pixel that it covers.
    #[inline]
    pub fn of(list: &DisplayList, index: usize, extent: Extent) -> Option<(Self, Bounds)> {
        let (shape, outline, width) = match (&list.subpaths[index], extent) {
            (&Subpath::Circle { circle, .. }, Extent::Stroke(width)) => {
                (Self::Ring(Ring::stroke(circle, width)), circle.bounds(), width)
            }
            (&Subpath::Circle { circle, hole }, _) => (Self::Ring(Ring::fill(circle, hole)), circle.bounds(), 0.0),
            (Subpath::Arc(arc), Extent::Stroke(width)) => {
                (Self::Arc { subpath: index as u32, width }, arc::bounds(arc), width)
            }
            (&Subpath::Polyline(points), Extent::Stroke(width)) => {
                let (line, bounds) = Line::new(list, points, width);
                (Self::Line(line), bounds, width)
            }
            _ => return None,
        };
        Some((shape, outline.grown((width / 2.0 + FRINGE).into())))
    }

    /// In the band at `y`.
    #[inline(always)]
    pub fn spans<S: Simd>(&self, simd: S, scene: &Scene, y: usize) -> (Spans, Fit) {
        match *self {
            Self::Rest => (Spans::default(), Fit::Rest),
            Self::Ring(ref ring) => (ring.spans(simd, y), if ring.has_hole() { Fit::Hollow } else { Fit::Solid }),
            Self::Arc { subpath, width } => (arc::ring(scene.list, subpath, width).spans(simd, y), Fit::Loose),
            Self::Line(ref line) => (line.spans(simd, scene.list, y), Fit::Loose),
        }
    }

    /// Tiles of a cell that hold all of a shape whose fit is loose.
    #[inline(always)]
    pub fn near<S: Simd>(&self, simd: S, scene: &Scene, place: Place) -> Tiles {
        match *self {
            Self::Arc { subpath, width } => LocalArc::new(scene.list, subpath, width, place).near_wedge(simd),
            Self::Line(ref line) => line.at(simd, scene.list, place).near(simd),
            _ => ALL,
        }
    }

    /// Raises the mask to the shape's coverage in some tiles.
    #[inline(always)]
    pub fn add_to<S: Simd>(&self, simd: S, mask: &mut Mask, scene: &Scene, place: Place, tiles: Tiles) {
        match *self {
            Self::Rest => {}
            Self::Ring(ref ring) => mask.raise(simd, tiles, &ring.at(place)),
            Self::Arc { subpath, width } => mask.raise(simd, tiles, &LocalArc::new(scene.list, subpath, width, place)),
            Self::Line(ref line) => mask.raise(simd, tiles, &line.at(simd, scene.list, place)),
        }
    }
}

/// From 0 to 1 for each pixel of a tile.
pub trait Coverage {
    fn of<S: Simd>(&self, simd: S, tile: usize) -> f32x16<S>;
}

/// The coverage of a stroke, at a distance from its path. A stroke thinner than a pixel is fainter.
#[inline(always)]
fn stroke_coverage<S: Simd>(distance: f32x16<S>, width: f32) -> f32x16<S> {
    (f32x16::splat(distance.simd, width / 2.0 + FRINGE) - distance).max(0.0).min(width.min(1.0))
}
