//! The display list: what a canvas records and a back end draws.
//!
//! Geometry is in *round space*: pixels, with y divided by the path's `aspect`. So a circle that a transform squashes
//! into an ellipse is still recorded as a circle, and so is the pen that strokes it.

use std::ops::{Add, Mul};

use super::indices::Indices;
use super::paint::{Blend, ColorStop, Gradient, Paint, Pattern};
use crate::geometry::{Bounds, Circle, Point, Sweep};
use crate::memory::{OutOfMemory, TryGrow};

/// Circles can be filled or stroked, rectangles only filled, and the others only stroked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subpath {
    /// Filled, it leaves out the concentric circle of radius `hole`.
    Circle {
        circle: Circle,
        hole: f64,
    },
    Rect(Bounds),
    Arc {
        circle: Circle,
        sweep: Sweep,
    },
    /// Indices of its points. With only one, it draws nothing.
    Polyline(Indices),
}

/// Subpaths that make a true union: a pixel takes the greatest of their coverages.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Path {
    pub subpaths: Indices,
    /// Pixels down for each unit of round space.
    pub aspect: f64,
}

/// A round pen, so caps and joins are round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub width: f32,
    /// From 0 for a crisp edge, to 1 for coverage that falls as a parabola from the path to the edge.
    pub softness: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Inside,
    Outside,
}

/// Keeps one side of a path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clip {
    pub path: Path,
    pub side: Side,
}

/// One call of `fill`, `stroke` or `fillRect`.
#[derive(Clone, Copy, Debug)]
pub struct Fill {
    pub path: Path,
    /// With a pen, what is filled is the path's stroke.
    pub pen: Option<Pen>,
    /// An index into the list's clips.
    pub clip: Option<u32>,
    pub paint: Paint,
    pub blend: Blend,
    pub alpha: f32,
    /// Without it, a crisp edge covers a pixel wholly or not at all. So does the clip's.
    pub antialias: bool,
}

/// The most that a display list will hold.
#[derive(Clone, Copy, Debug, Default)]
pub struct Capacity {
    pub fills: usize,
    /// Counted for each fill or clip that uses them, and a polyline once for every seven segments.
    pub subpaths: usize,
    pub points: usize,
    pub clips: usize,
    pub gradients: usize,
    pub stops: usize,
    pub patterns: usize,
}

impl Capacity {
    /// The greater of each count.
    pub fn max(self, other: Self) -> Self {
        self.combine(other, usize::max)
    }

    #[inline]
    fn combine(self, other: Self, count: impl Fn(usize, usize) -> usize) -> Self {
        Self {
            fills: count(self.fills, other.fills),
            subpaths: count(self.subpaths, other.subpaths),
            points: count(self.points, other.points),
            clips: count(self.clips, other.clips),
            gradients: count(self.gradients, other.gradients),
            stops: count(self.stops, other.stops),
            patterns: count(self.patterns, other.patterns),
        }
    }
}

// Counts saturate, so that too many is a failure to allocate on any size of word.
impl Add for Capacity {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.combine(other, usize::saturating_add)
    }
}

impl Mul<usize> for Capacity {
    type Output = Self;

    fn mul(self, times: usize) -> Self {
        self.combine(self, |count, _| count.saturating_mul(times))
    }
}

#[derive(Debug, Default)]
pub struct DisplayList {
    /// From the bottom up.
    pub fills: Vec<Fill>,
    pub subpaths: Vec<Subpath>,
    pub points: Vec<Point>,
    pub clips: Vec<Clip>,
    pub gradients: Vec<Gradient>,
    pub stops: Vec<ColorStop>,
    pub patterns: Vec<Pattern>,
}

impl DisplayList {
    pub fn clear(&mut self) {
        self.fills.clear();
        self.subpaths.clear();
        self.points.clear();
        self.clips.clear();
        self.gradients.clear();
        self.stops.clear();
        self.patterns.clear();
    }

    /// Makes room, so that recording allocates nothing.
    pub fn reserve(&mut self, capacity: Capacity) -> Result<(), OutOfMemory> {
        self.fills.try_make_room(capacity.fills)?;
        self.subpaths.try_make_room(capacity.subpaths)?;
        self.points.try_make_room(capacity.points)?;
        self.clips.try_make_room(capacity.clips)?;
        self.gradients.try_make_room(capacity.gradients)?;
        self.stops.try_make_room(capacity.stops)?;
        self.patterns.try_make_room(capacity.patterns)
    }

    #[inline(always)]
    pub fn clip_of(&self, fill: &Fill) -> Option<Clip> {
        fill.clip.map(|index| self.clips[index as usize])
    }
}
