//! Turns pools into the library's frames.
//!
//! A frame has circles and one `y_scale`, which makes upright ellipses of them all. So each run of pools with the same
//! proportions is a frame, and in most games there is one.

use std::ops::RangeInclusive;

use godot::prelude::*;
use puddle_vignette::ffi::{PvGroupState, PvMember};

use super::pools::{Ellipse, Pool};
use crate::drawing::{View, mean_scale, row_lengths};
use crate::find;
use crate::library::Frame;
use crate::problems::Problems;

pub const Y_SCALES: RangeInclusive<f64> = 0.125..=8.0;
/// In pixels. An edge that is nearer than this to the true one is not worth a warning.
const TOLERANCE: f32 = 0.5;

pub fn build<'a>(
    pools: impl Iterator<Item = (&'a Pool, PvGroupState)>,
    view: &View,
    (warp, time): (f64, f64),
    problems: &mut Problems,
) -> Vec<Frame> {
    let mut frames = Vec::<Frame>::new();
    let center = view.size.to_vector2() / 2.0;
    for (id, (pool, state)) in (0..).zip(pools) {
        let Some(y_scale) = pool.ellipses.first().map(y_scale_of) else { continue };
        if frames.last().is_none_or(|frame| frame.y_scale != y_scale) {
            frames.push(Frame { warp, time, ..with_camera(view, y_scale) });
        }
        let frame = frames.last_mut().expect("one was just added");
        let members = pool.ellipses.iter().map(|ellipse| {
            let [x, y] = to_world(frame, ellipse.transform.origin - center);
            let radius = f64::from(fit(ellipse, y_scale as f32, problems)) / (frame.zoom * frame.pixel_ratio);
            PvMember { x: frame.camera[0] + x, y: frame.camera[1] + y, radius, color_seed: ellipse.seed, reserved: 0 }
        });
        let members: Vec<_> = members.collect();
        frame.add_group(id, state, members);
    }
    frames
}

/// Rounded, so that rounding errors do not part the pools that are scaled alike.
fn y_scale_of(ellipse: &Ellipse) -> f64 {
    let reach = row_lengths(ellipse.transform);
    let ratio = (f64::from(reach.y / reach.x) * 65536.0).round() / 65536.0;
    ratio.clamp(*Y_SCALES.start(), *Y_SCALES.end())
}

/// An empty frame whose camera is Godot's, as parallax needs.
fn with_camera(view: &View, y_scale: f64) -> Frame {
    let (canvas, pixel_ratio) = (view.canvas_to_picture, f64::from(view.pixel_ratio));
    let zoom = (f64::from(row_lengths(canvas).x) / pixel_ratio).clamp(1e-9, 1e9);
    let rotation = f64::from(canvas.b.x).atan2(canvas.a.x.into());
    let frame = Frame { zoom, rotation, y_scale, pixel_ratio, ..Default::default() };
    Frame { camera: to_world(&frame, view.size.to_vector2() / 2.0 - canvas.origin), ..frame }
}

/// From an offset in pixels to one in the frame's world.
fn to_world(frame: &Frame, offset: Vector2) -> [f64; 2] {
    let (scale, (sin, cos)) = (frame.zoom * frame.pixel_ratio, frame.rotation.sin_cos());
    let (x, y) = (f64::from(offset.x) / scale, f64::from(offset.y) / scale / frame.y_scale);
    [x * cos - y * sin, x * sin + y * cos]
}

/// The half-width in pixels of the upright ellipse that has these proportions and the puddle's area. Says why if that is
/// not the puddle's true shape.
fn fit(ellipse: &Ellipse, y_scale: f32, problems: &mut Problems) -> f32 {
    let Ellipse { transform, radius, .. } = *ellipse;
    let (half_width, reach) = (radius * mean_scale(transform) / y_scale.sqrt(), row_lengths(transform));
    // The cosine of the angle between the rows, which is 0 for an upright ellipse.
    let tilt = (transform.a.x * transform.a.y + transform.b.x * transform.b.y) / (reach.x * reach.y);
    let miss = (reach * radius - Vector2::new(half_width, half_width * y_scale)).abs();

    let reason = if tilt.abs() > 1e-4 && tilt.abs() * radius * reach.x.max(reach.y) / 2.0 > TOLERANCE {
        "a skew, or a turn of the node or the camera, tilts its ellipse, and only upright ones can be drawn"
    } else if miss.x.max(miss.y) <= TOLERANCE.max(half_width * 1e-4) {
        return half_width;
    } else if Y_SCALES.contains(&f64::from(reach.y / reach.x)) {
        "the puddles of a group are drawn with the proportions of its first one"
    } else {
        "an ellipse can be at most 8 times as long as it is wide"
    };
    let name = || find::<Node>(ellipse.puddle).map(|puddle| puddle.get_name()).unwrap_or_default();
    problems.limit(|| format!("the edge of the puddle \"{}\" is not that of its collision shape", name()), reason);
    half_width
}
