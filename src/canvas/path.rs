//! The canvas's current path.

use super::Canvas;
use crate::geometry::{Circle, Point};
use crate::raster::{Arc, Extent, Indices, Region, Subpath};

impl Canvas<'_> {
    pub fn begin_path(&mut self) {
        self.path_start = self.list.subpaths.len() as u32;
    }

    pub fn circle(&mut self, circle: Circle) {
        self.ring(circle, 0.0);
    }

    /// A circle that, when filled, leaves out a concentric hole.
    pub fn ring(&mut self, circle: Circle, hole: f64) {
        self.add(Subpath::Circle { circle: self.transform(circle), hole: hole * self.state.scale });
    }

    /// The part of a circle between two unit vectors, by rising angle. A `major` one is more than half a turn.
    pub fn arc(&mut self, circle: Circle, start: Point, end: Point, major: bool) {
        self.add(Subpath::Arc(Arc { circle: self.transform(circle), start, end, major }));
    }

    /// `moveTo` the first point and `lineTo` the rest.
    pub fn polyline(&mut self, points: &[Point]) {
        debug_assert!((2..=Subpath::MAX_POINTS).contains(&points.len()));
        let (start, scale) = (self.list.points.len() as u32, self.state.scale);
        for &point in points {
            self.record(|list| &mut list.points, point * scale);
        }
        self.add(Subpath::Polyline(Indices { start, end: self.list.points.len() as u32 }));
    }

    /// The current path as a clip, for `fill_region`.
    pub fn clip(&self, extent: Extent) -> Region {
        Region { path: Indices { start: self.path_start, end: self.list.subpaths.len() as u32 }, extent }
    }

    fn add(&mut self, subpath: Subpath) {
        self.record(|list| &mut list.subpaths, subpath);
    }

    fn transform(&self, circle: Circle) -> Circle {
        Circle { center: circle.center * self.state.scale, radius: circle.radius * self.state.scale }
    }
}
