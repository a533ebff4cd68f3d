//! From the world to the view, and what can be seen there.

use super::rim::ARC_JITTER;
use super::{Camera, Frame, PuddleStyle};
use crate::geometry::{Bounds, Circle, Point, least};

/// Of a coordinate: more than its rounding can come to, here and in the host's bounds.
const ROUNDING: f64 = 16.0 * f64::EPSILON;

pub struct View {
    camera: Camera,
    heading: Point,
    /// Half the view's size, in view units.
    half_size: Point,
    /// How far decorations reach past a circle: this many radii, and `margin` view units.
    overhang: f64,
    margin: f64,
}

impl View {
    pub fn new(pixels: Point, frame: &Frame, style: &PuddleStyle) -> Self {
        let widest_stroke = style.glow_width.max(style.edge_width).max(style.arc_width);
        Self {
            camera: frame.camera,
            heading: Point::heading(frame.camera.rotation),
            half_size: Point { x: pixels.x / frame.pixel_ratio, y: pixels.y / frame.pixel_ratio } * 0.5,
            overhang: f64::from(style.halo_reach - 1.0).max(ARC_JITTER),
            // And a pixel for anti-aliasing.
            margin: f64::from(widest_stroke) / 2.0 + 1.0 / frame.pixel_ratio,
        }
    }

    /// A world circle in view units, unless nothing of it can be seen.
    pub fn project(&self, circle: Circle) -> Option<Circle> {
        let (offset, radius) = (self.offset(circle.center), circle.radius * self.camera.zoom);
        let is_seen = radius > 0.0 && self.shows(offset, Point::both(radius * (1.0 + self.overhang)));
        is_seen.then_some(Circle { center: self.half_size + offset, radius })
    }

    /// False only if `project` would drop every circle within these world bounds.
    #[inline]
    pub fn may_show(&self, bounds: Bounds) -> bool {
        let (center, half) = ((bounds.min + bounds.max) * 0.5, (bounds.max - bounds.min) * 0.5);
        let largest_radius = least(half.x, half.y);
        let slack = largest_radius * self.overhang + ROUNDING * (center.x.abs() + center.y.abs() + half.x + half.y);
        let (cos, sin) = (self.heading.x.abs(), self.heading.y.abs());
        let turned = Point { x: half.x * cos + half.y * sin, y: half.x * sin + half.y * cos };
        self.shows(self.offset(center), (turned + Point::both(slack)) * self.camera.zoom)
    }

    /// From the view's centre, in view units.
    fn offset(&self, world: Point) -> Point {
        let Point { x, y } = (world - self.camera.position).unturned(self.heading) * self.camera.zoom;
        Point { x, y: if self.camera.y_up { -y } else { y } }
    }

    fn shows(&self, offset: Point, reach: Point) -> bool {
        let limit = self.half_size + reach + Point::both(self.margin);
        (offset.x.abs() <= limit.x) & (offset.y.abs() <= limit.y)
    }
}
