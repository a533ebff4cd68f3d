//! From the world to the view, and what can be seen there.

use super::rim::ARC_JITTER;
use super::{Camera, Frame, PuddleStyle};
use crate::geometry::{Bounds, Circle, Point, greatest, least};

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
    /// Around the view and its margin, in the world.
    in_world: Bounds,
}

impl View {
    pub fn new(pixels: Point, frame: &Frame, style: &PuddleStyle) -> Self {
        let (camera, heading) = (frame.camera, Point::heading(frame.camera.rotation));
        let half_size = Point { x: pixels.x / frame.pixel_ratio, y: pixels.y / frame.pixel_ratio } * 0.5;
        let widest_stroke = style.glow_width.max(style.edge_width).max(style.arc_width);
        // And a pixel for anti-aliasing.
        let margin = f64::from(widest_stroke) / 2.0 + 1.0 / frame.pixel_ratio;

        let (Point { x, y }, cos, sin) = (half_size, heading.x.abs(), heading.y.abs());
        let reach = (Point { x: x * cos + y * sin, y: x * sin + y * cos } + Point::both(margin)) * (1.0 / camera.zoom);
        let in_world = Bounds { min: camera.position - reach, max: camera.position + reach };
        let in_world = in_world.grown(ROUNDING * (camera.position.length() + reach.length()));
        let overhang = f64::from(style.halo_reach - 1.0).max(ARC_JITTER);
        Self { camera, heading, half_size, overhang, margin, in_world }
    }

    /// A world circle in view units, unless nothing of it can be seen.
    pub fn project(&self, circle: Circle) -> Option<Circle> {
        let Point { x, y } = (circle.center - self.camera.position).unturned(self.heading) * self.camera.zoom;
        let (offset, radius) =
            (Point { x, y: if self.camera.y_up { -y } else { y } }, circle.radius * self.camera.zoom);
        let outside = |along: f64, half: f64| greatest(along.abs() - half, 0.0);
        let gap = Point { x: outside(x, self.half_size.x), y: outside(y, self.half_size.y) };
        let is_seen = radius > 0.0 && gap.length() <= radius * (1.0 + self.overhang) + self.margin;
        is_seen.then_some(Circle { center: self.half_size + offset, radius })
    }

    /// False only if `project` would drop every circle within these world bounds.
    #[inline]
    pub fn may_show(&self, bounds: Bounds) -> bool {
        let size = bounds.max - bounds.min;
        let largest_radius = least(size.x, size.y) * 0.5;
        bounds.grown(largest_radius * (self.overhang + ROUNDING)).meets(self.in_world)
    }
}
