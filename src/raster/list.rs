//! The display list: what a canvas records and a back end draws, in pixels.

use std::ops::Range;

use super::paint::{Blend, Gradient, Paint, Pattern, Wash};
use crate::geometry::{Circle, Point};
use crate::memory::{OutOfMemory, TryGrow};

/// Indices into one of a display list's vectors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Indices {
    pub start: u32,
    pub end: u32,
}

impl Indices {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Part of a circle, from `start` to `end` by rising angle. Both are unit vectors.
#[derive(Clone, Copy, Debug)]
pub struct Arc {
    pub circle: Circle,
    pub start: Point,
    pub end: Point,
    /// It is longer than half the circle.
    pub major: bool,
}

/// Arcs and polylines are open: they can be stroked, and enclose nothing.
#[derive(Clone, Copy, Debug)]
pub enum Subpath {
    /// Filled, it leaves out the concentric circle of radius `hole`.
    Circle {
        circle: Circle,
        hole: f64,
    },
    Arc(Arc),
    /// Two to [`Self::MAX_POINTS`] points.
    Polyline(Indices),
}

impl Subpath {
    pub const MAX_POINTS: usize = 8;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Extent {
    Inside,
    Outside,
    /// Within half this width of the path: caps and joins are round.
    Stroke(f32),
}

/// An area that a path gives. Its subpaths make a true union: a pixel takes the greatest of their coverages.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Region {
    pub path: Indices,
    pub extent: Extent,
}

impl Region {
    pub const EVERYWHERE: Self = Self { path: Indices { start: 0, end: 0 }, extent: Extent::Outside };
}

#[derive(Clone, Copy, Debug)]
pub struct Fill {
    pub region: Region,
    pub paint: Paint,
    pub blend: Blend,
    pub alpha: f32,
}

/// The most that a display list will hold.
#[derive(Clone, Copy, Debug)]
pub struct Capacity {
    pub fills: usize,
    /// Counted for each fill that uses them, with one more for each fill outside a path.
    pub subpaths: usize,
    pub points: usize,
    pub gradients: usize,
    pub patterns: usize,
}

#[derive(Debug, Default)]
pub struct DisplayList {
    pub fills: Vec<Fill>,
    pub subpaths: Vec<Subpath>,
    pub points: Vec<Point>,
    pub gradients: Vec<Gradient>,
    pub patterns: Vec<Pattern>,
    /// Drawn over all the fills, as if by a call of its own.
    pub wash: Option<Wash>,
}

impl DisplayList {
    pub fn clear(&mut self) {
        self.fills.clear();
        self.subpaths.clear();
        self.points.clear();
        self.gradients.clear();
        self.patterns.clear();
        self.wash = None;
    }

    /// Makes room, so that recording allocates nothing.
    pub fn reserve(&mut self, capacity: Capacity) -> Result<(), OutOfMemory> {
        self.fills.try_make_room(capacity.fills)?;
        self.subpaths.try_make_room(capacity.subpaths)?;
        self.points.try_make_room(capacity.points)?;
        self.gradients.try_make_room(capacity.gradients)?;
        self.patterns.try_make_room(capacity.patterns)
    }
}
