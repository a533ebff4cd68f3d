//! The vignette.

use std::f64::consts::SQRT_2;

use super::VignetteStyle;
use crate::canvas::{Canvas, Wash};
use crate::geometry::Point;

pub fn draw_vignette(ctx: &mut Canvas, opacity: f64, style: &VignetteStyle) {
    let size = ctx.size();
    ctx.saved(|ctx| {
        ctx.set_scale(1.0);
        ctx.set_global_alpha(1.0);
        ctx.wash(Wash {
            center: Point { x: size.x * f64::from(style.center_x), y: size.y * f64::from(style.center_y) },
            stretch: stretch(size, style.roundness.into()),
            inner: size.x.min(size.y) * f64::from(style.inner_radius),
            outer: size.length() / 2.0 * f64::from(style.outer_radius),
            color: style.color.with_alpha(opacity as f32),
            smoothness: style.smoothness,
            dither: style.dither,
        });
    });
}

/// At roundness 0 this makes a square of the canvas. At any roundness the diagonal keeps its length.
fn stretch(size: Point, roundness: f64) -> Point {
    let square = size.length() / SQRT_2;
    let along = |side: f64| (roundness + (1.0 - roundness) * (square * square) / (side * side)).sqrt();
    Point { x: along(size.x), y: along(size.y) }
}
