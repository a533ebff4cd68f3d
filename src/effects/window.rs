//! What is seen through a puddle: two drifting layers of its nebula or picture.

use super::Frame;
use super::view::View;
use crate::canvas::{Blend, Canvas, CanvasPattern, Path2D, Side, Transform};
use crate::geometry::Point;
use crate::style::PuddleStyle;

/// Texels a second.
const DRIFT: Point = Point { x: 9.0, y: 5.0 };
const RIPPLE_DRIFT: Point = Point { x: -14.0, y: -8.0 };
const RIPPLE_PHASE: Point = Point { x: 389.0, y: 611.0 };

/// The two layers at one moment.
pub struct Window {
    pixel_ratio: f64,
    base: CanvasPattern,
    ripple: CanvasPattern,
    ripple_alpha: f32,
    /// Added to a pale nebula, the ripple would clip to white.
    mixes_ripple: bool,
    is_smooth: bool,
}

impl Window {
    pub fn new(ctx: &Canvas, image: usize, style: &PuddleStyle, frame: &Frame, view: &View) -> Self {
        let (camera, parallax, time) = (frame.camera, f64::from(style.parallax), frame.time * style.drift_speed);
        let (growth, center) = (libm::pow(camera.zoom, parallax), ctx.size() * (0.5 / frame.pixel_ratio));
        // The ground is squashed and the picture is not, so it has to travel less far to keep up.
        let travel = view.turn(camera.position).scaled(Point { x: parallax, y: parallax * camera.y_scale });
        let layer = |drift: Point| {
            let mut pattern = ctx.create_pattern(image);
            pattern.set_transform(Transform {
                scale: Point::both(style.nebula_scale * growth),
                translation: center * (1.0 - growth) - (travel + drift * style.nebula_scale) * growth,
            });
            pattern
        };
        Self {
            pixel_ratio: frame.pixel_ratio,
            base: layer(DRIFT * time),
            ripple: layer(RIPPLE_PHASE + RIPPLE_DRIFT * time),
            ripple_alpha: style.ripple_alpha,
            mixes_ripple: style.nebula_detail > 0.0,
            is_smooth: !style.pixelated,
        }
    }

    /// Fills the inside of a path, or with none the whole canvas. It leaves the transform unsquashed.
    pub fn fill(&self, ctx: &mut Canvas, clip: Option<Path2D>, alpha: f32) {
        let (base_alpha, ripple_alpha, ripple_blend) = if self.mixes_ripple {
            // Together the two cover `alpha` of the ground, in the proportion 1 to `ripple_alpha`.
            let share = self.ripple_alpha / (1.0 + self.ripple_alpha);
            ((alpha * (1.0 - share) / (1.0 - alpha * share)).min(1.0), alpha * share, Blend::SourceOver)
        } else {
            (alpha, alpha * self.ripple_alpha, Blend::Lighter)
        };
        ctx.set_transform(Transform::scale(self.pixel_ratio, self.pixel_ratio));
        ctx.set_image_smoothing_enabled(self.is_smooth);
        let everywhere = ctx.everywhere();
        for (pattern, blend, alpha) in
            [(self.base, Blend::SourceOver, base_alpha), (self.ripple, ripple_blend, ripple_alpha)]
        {
            ctx.set_global_composite_operation(blend);
            ctx.set_global_alpha(alpha);
            ctx.set_fill_style(pattern);
            match clip {
                Some(path) => ctx.clip(path, Side::Inside).fill_rect(everywhere),
                None => ctx.fill_rect(everywhere),
            }
        }
    }
}
