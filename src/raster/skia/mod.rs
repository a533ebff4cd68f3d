//! The tiny-skia back end: a plain, independent reading of a display list.
//!
//! It is slow, it is 0.15 px off a true circle, it panics on a distant one, and its allocations abort on failure.
//! So it checks and times the tiled back end, and draws nothing for a host. It rounds where that one would dither.

mod shader;

use std::f64::consts::TAU;

use tiny_skia as sk;

use self::shader::Shaders;
use super::{Blend, DisplayList, Fill, Images, Path, Pen, Side, Subpath};
use crate::geometry::{Point, Rect};
use crate::target::Target;

/// A soft stroke is this many crisp ones, each narrower and stronger than the last.
const SOFT_STEPS: u8 = 48;

pub fn draw(list: &DisplayList, images: &Images, mut target: Target) -> Rect {
    let (picture, clip) = (target.picture(), target.clip());
    let mut pixmap = blank(picture);
    let within_clip = |y: usize| (y * picture.width() + clip.left) * 4..(y * picture.width() + clip.right) * 4;
    for (y, row) in target.rows() {
        pixmap.data_mut()[within_clip(y)].copy_from_slice(row);
    }
    let shaders = Shaders::new(list, images, picture);
    for fill in &list.fills {
        draw_fill(&mut pixmap, list, fill, shaders.of(fill));
    }
    for (y, row) in target.rows() {
        row.copy_from_slice(&pixmap.data()[within_clip(y)]);
    }
    clip
}

fn draw_fill(pixmap: &mut sk::Pixmap, list: &DisplayList, fill: &Fill, shader: sk::Shader) {
    let blend_mode = if fill.blend == Blend::Lighter { sk::BlendMode::Plus } else { sk::BlendMode::SourceOver };
    // As an oracle it works in floats. As a baseline it takes its fastest way.
    let paint = sk::Paint { shader, blend_mode, force_hq_pipeline: cfg!(test), ..sk::Paint::default() };
    let (identity, clip) = (sk::Transform::identity(), list.clip_of(fill));
    let Some(area) = outline(list, fill.path, fill.pen.map(|pen| pen.width)) else { return };
    let soft_pen = fill.pen.filter(|pen| pen.softness > 0.0);
    // On an anti-aliased edge tiny-skia forgets a pattern's opacity, but not through a mask.
    if clip.is_none() && soft_pen.is_none() && fill.antialias && !matches!(paint.shader, sk::Shader::Pattern(_)) {
        return pixmap.fill_path(&area, &paint, sk::FillRule::Winding, identity, None);
    }

    let mut mask = match soft_pen {
        Some(pen) => soft_mask(pixmap, list, fill.path, pen),
        None => crisp_mask(pixmap, Some(&area), fill.antialias),
    };
    let mut bounds = area.bounds().outset(2.0, 2.0);
    if let Some(clip) = clip {
        let area = outline(list, clip.path, None);
        let mut kept = crisp_mask(pixmap, area.as_ref(), fill.antialias);
        match clip.side {
            Side::Inside => bounds = area.and_then(|area| area.bounds().outset(2.0, 2.0)),
            Side::Outside => kept.invert(),
        }
        for (coverage, &kept) in mask.data_mut().iter_mut().zip(kept.data()) {
            *coverage = ((u16::from(*coverage) * u16::from(kept) + 127) / 255) as u8;
        }
    }
    if let Some(bounds) = bounds.and_then(|bounds| bounds.intersect(&whole(pixmap))?.round_out()) {
        pixmap.fill_rect(bounds.to_rect(), &paint, identity, Some(&mask));
    }
}

fn crisp_mask(pixmap: &sk::Pixmap, area: Option<&sk::Path>, antialias: bool) -> sk::Mask {
    let mut mask = sk::Mask::new(pixmap.width(), pixmap.height()).expect("the picture is not empty");
    area.inspect(|area| mask.fill_path(area, sk::FillRule::Winding, antialias, sk::Transform::identity()));
    mask
}

fn soft_mask(pixmap: &sk::Pixmap, list: &DisplayList, path: Path, Pen { width, softness }: Pen) -> sk::Mask {
    let mut steps = blank(Rect::sized(pixmap.width() as usize, pixmap.height() as usize));
    let reach = width / 2.0 + 0.5;
    for step in 0..SOFT_STEPS {
        let [edge, middle] = [0.0, 0.5].map(|part| (f32::from(step) + part) / f32::from(SOFT_STEPS));
        let width = 2.0 * (reach - edge * (1.0 + (reach - 1.0) * softness));
        let mut paint = sk::Paint { blend_mode: sk::BlendMode::Source, anti_alias: false, ..sk::Paint::default() };
        paint.set_color_rgba8(0, 0, 0, (middle * (1.0 - softness + middle * softness) * 255.0).round() as u8);
        if let Some(area) = outline(list, path, Some(width)) {
            steps.fill_path(&area, &paint, sk::FillRule::Winding, sk::Transform::identity(), None);
        }
    }
    sk::Mask::from_pixmap(steps.as_ref(), sk::MaskType::Alpha)
}

/// The area of a path, or of its stroke, in pixels.
fn outline(list: &DisplayList, path: Path, width: Option<f32>) -> Option<sk::Path> {
    let mut builder = sk::PathBuilder::new();
    for subpath in &list.subpaths[path.subpaths.range()] {
        match *subpath {
            Subpath::Circle { circle, hole } => {
                let sk::Point { x, y } = point(circle.center);
                builder.push_circle(x, y, circle.radius as f32);
                // Mirrored, so that it winds the other way.
                let mirror = sk::Transform::from_row(-1.0, 0.0, 0.0, 1.0, x, y);
                let hole = sk::PathBuilder::from_circle(0.0, 0.0, hole as f32).filter(|_| hole > 0.0);
                hole.and_then(|hole| hole.transform(mirror)).inspect(|hole| builder.push_path(hole));
            }
            Subpath::Rect(rect) => builder.push_rect(sk::Rect::from_points(&[point(rect.min), point(rect.max)])?),
            Subpath::Arc { circle, sweep } => {
                let angle = sweep.start.cross(sweep.end).atan2(sweep.start.dot(sweep.end)).rem_euclid(TAU);
                let at = |step| circle.at(sweep.start.turned(Point::heading(angle * f64::from(step) / 128.0)));
                polyline(&mut builder, (0..=128).map(at));
            }
            Subpath::Polyline(points) => polyline(&mut builder, list.points[points.range()].iter().copied()),
        }
    }
    let (line_cap, line_join) = (sk::LineCap::Round, sk::LineJoin::Round);
    let area = match width {
        Some(width) => {
            builder.finish()?.stroke(&sk::Stroke { width, line_cap, line_join, ..sk::Stroke::default() }, 4.0)
        }
        None => builder.finish(),
    };
    area?.transform(sk::Transform::from_scale(1.0, path.aspect as f32))
}

fn polyline(builder: &mut sk::PathBuilder, points: impl Iterator<Item = Point>) {
    for (index, sk::Point { x, y }) in points.map(point).enumerate() {
        if index == 0 { builder.move_to(x, y) } else { builder.line_to(x, y) }
    }
}

fn blank(size: Rect) -> sk::Pixmap {
    sk::Pixmap::new(size.width() as u32, size.height() as u32).expect("the picture is not empty")
}

fn whole(pixmap: &sk::Pixmap) -> sk::Rect {
    sk::Rect::from_xywh(0.0, 0.0, pixmap.width() as f32, pixmap.height() as f32).expect("the picture is not empty")
}

fn point(Point { x, y }: Point) -> sk::Point {
    sk::Point::from_xy(x as f32, y as f32)
}
