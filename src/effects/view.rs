//! From the world to the view, and what can be seen there.
//!
//! Puddles are drawn *on the ground*: in view units before `y_scale` squashes them, where they are still circles.

use super::reach::Reach;
use super::{Camera, Frame};
use crate::canvas::Transform;
use crate::geometry::{Bounds, Circle, Point, Rect, greatest, least};

/// Of a coordinate: more than its rounding can come to, here and in the host's bounds.
const ROUNDING: f64 = 16.0 * f64::EPSILON;

pub struct View {
    camera: Camera,
    heading: Point,
    /// Pixels for each unit of the ground.
    scale: Point,
    /// On the ground: half the view's size, and the most that a pixel measures, which anti-aliasing may add to a shape.
    pub half_size: Point,
    pub pixel: f64,
    /// Around the view, in the world.
    in_world: Bounds,
    world_per_unit: f64,
}

impl View {
    pub fn new(picture: Rect, frame: &Frame) -> Self {
        let (camera, heading) = (frame.camera, Point::heading(frame.camera.rotation));
        let scale = Point { x: frame.pixel_ratio, y: frame.pixel_ratio * camera.y_scale };
        let half_size = picture.bounds().max.unscaled(scale) * 0.5;

        let (Point { x, y }, cos, sin) = (half_size, heading.x.abs(), heading.y.abs());
        let reach = Point { x: x * cos + y * sin, y: x * sin + y * cos } * (1.0 / camera.zoom);
        let in_world = Bounds { min: camera.position - reach, max: camera.position + reach };
        let in_world = in_world.grown(ROUNDING * (camera.position.length() + reach.length()));
        let (pixel, world_per_unit) = (1.0 / scale.x.min(scale.y), (1.0 + ROUNDING) / camera.zoom);
        Self { camera, heading, scale, half_size, pixel, in_world, world_per_unit }
    }

    /// From the ground to pixels.
    pub fn ground(&self) -> Transform {
        Transform::scale(self.scale.x, self.scale.y)
    }

    /// Some pixels, on the ground.
    pub fn on_ground(&self, pixels: Rect) -> Bounds {
        let Bounds { min, max } = pixels.bounds();
        Bounds { min: min.unscaled(self.scale), max: max.unscaled(self.scale) }
    }

    /// A vector of the world, along the ground's axes and before the zoom.
    #[inline]
    pub fn turn(&self, vector: Point) -> Point {
        let Point { x, y } = vector.unturned(self.heading);
        Point { x, y: if self.camera.y_up { -y } else { y } }
    }

    /// A world circle on the ground, unless it has no part in what is seen.
    #[inline]
    pub fn project(&self, circle: Circle, reach: &Reach) -> Option<Circle> {
        let offset = self.turn(circle.center - self.camera.position) * self.camera.zoom;
        let circle = Circle { center: self.half_size + offset, radius: circle.radius * self.camera.zoom };
        let whole = Bounds { min: Point::ORIGIN, max: self.half_size * 2.0 }.grown(reach.influence);
        (circle.radius > 0.0 && self.draws_in(circle, reach, whole)).then_some(circle)
    }

    /// Whether a member may draw within some bounds, all on the ground.
    #[inline]
    pub fn draws_in(&self, circle: Circle, reach: &Reach, bounds: Bounds) -> bool {
        gap(circle.center, bounds).length() <= circle.radius + reach.past(circle.radius) + self.pixel
    }

    /// The pixels of a picture that a member may draw.
    pub fn pixels_of(&self, Circle { center, radius }: Circle, reach: &Reach, picture: Rect) -> Rect {
        let (gap, radius) = (gap(center, self.on_ground(picture)), radius + reach.past(radius) + self.pixel);
        // A circle whose centre is outside the picture is at its widest along the nearest border.
        let half_chord = |gap: f64| greatest((radius - gap) * (radius + gap), 0.0).sqrt() + ROUNDING * radius;
        let half = Point { x: half_chord(gap.y), y: half_chord(gap.x) };
        let Bounds { min, max } = Bounds { min: center - half, max: center + half }.scaled(self.scale);
        let [left, top, right, bottom] = [min.x, min.y, max.x + 1.0, max.y + 1.0].map(|edge| edge as usize);
        picture.intersection(Rect { left, top, right, bottom })
    }

    /// False only if `project` would drop every circle within these world bounds.
    #[inline]
    pub fn may_show(&self, bounds: Bounds, reach: &Reach) -> bool {
        let size = bounds.max - bounds.min;
        let largest_radius = least(size.x, size.y) * 0.5;
        // Turned, the margin of `influence` around the view reaches out by up to its diagonal.
        let margin = reach.past(largest_radius * self.camera.zoom) + 1.5 * reach.influence + self.pixel;
        bounds.grown(margin * self.world_per_unit + largest_radius * ROUNDING).meets(self.in_world)
    }
}

/// How far outside some bounds a point is, along each axis.
#[inline]
fn gap(point: Point, Bounds { min, max }: Bounds) -> Point {
    let outside = |at: f64, min: f64, max: f64| greatest(greatest(min - at, at - max), 0.0);
    Point { x: outside(point.x, min.x, max.x), y: outside(point.y, min.y, max.y) }
}
