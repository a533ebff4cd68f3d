//! The halo: light that is added to the ground, colour that is laid over it, or some of each.

use super::{Member, rim};
use crate::canvas::{Blend, Canvas, Capacity, Path2D, Side};
use crate::geometry::{Circle, least};
use crate::style::PuddleStyle;

pub fn draw(ctx: &mut Canvas, style: &PuddleStyle, alpha: f32, members: &[Member], union: Path2D) {
    let (width, limit) = reach(style);
    if width == 0.0 || alpha == 0.0 {
        return;
    }
    let outer = |radius: f64| least(radius * f64::from(style.halo_reach), radius + limit);
    let strength = |member: &Member| style.halo.a * alpha * rim::presence(style, member);
    let color = style.halo.with_alpha(1.0);

    if style.halo_tint > 0.0 {
        // The outer half of a soft stroke. The clip also keeps it from showing through a window that is fading.
        ctx.set_global_composite_operation(Blend::SourceOver);
        ctx.set_stroke_style(color);
        ctx.set_line_softness(rim::shade_softness(style));
        for member @ &Member { circle, .. } in members {
            ctx.set_global_alpha(strength(member) * style.halo_tint);
            ctx.set_line_width((2.0 * (outer(circle.radius) - circle.radius)) as f32);
            ctx.begin_path();
            ctx.circle(circle);
            ctx.clip(union, Side::Outside).stroke();
        }
    }
    if style.halo_tint < 1.0 {
        ctx.set_global_composite_operation(Blend::Lighter);
        for member @ &Member { circle: Circle { center, radius }, .. } in members {
            let fade = ctx
                .create_radial_gradient(center, radius, outer(radius))
                .add_color_stop(0.0, color)
                .add_color_stop(0.4, color.with_alpha(0.3))
                .add_color_stop(1.0, color.with_alpha(0.0))
                .finish();
            ctx.set_fill_style(fade);
            ctx.set_global_alpha(strength(member) * (1.0 - style.halo_tint));
            ctx.begin_path();
            ctx.ring(Circle { center, radius: outer(radius) }, radius);
            ctx.fill();
        }
    }
}

/// Its width in radii, and its limit in view units.
pub fn reach(style: &PuddleStyle) -> (f64, f64) {
    let width = if style.halo.a > 0.0 { f64::from(style.halo_reach) - 1.0 } else { 0.0 };
    (width, if style.halo_limit > 0.0 { style.halo_limit.into() } else { f64::INFINITY })
}

pub fn capacity_per_member(style: &PuddleStyle) -> Capacity {
    let tint = Capacity { fills: 1, subpaths: 2, clips: 1, ..Capacity::default() };
    tint * usize::from(style.halo_tint > 0.0)
        + Capacity { fills: 1, subpaths: 1, gradients: 1, stops: 3, ..Capacity::default() }
}
