//! The tiny-skia back end: a plain, independent reading of a display list.
//!
//! It is slow, it is 0.15 px off a true circle, it panics on a distant one, and its allocations abort on failure.
//! So it checks and times the span back end, and draws nothing for a host.

use std::f64::consts::TAU;

use tiny_skia as sk;

use super::image::Plane;
use super::{Blend, Color, DisplayList, Extent, Fill, Image, Paint, Subpath, Wash};
use crate::geometry::{Point, Rect};
use crate::target::Target;

pub fn draw(list: &DisplayList, image: &Image, mut target: Target) -> Rect {
    let (picture, clip) = (target.picture(), target.clip());
    let mut pixmap =
        sk::Pixmap::new(picture.width() as u32, picture.height() as u32).expect("the picture is not empty");
    let within_clip = |y: usize| (y * picture.width() + clip.left) * 4..(y * picture.width() + clip.right) * 4;
    for (y, row) in target.rows() {
        pixmap.data_mut()[within_clip(y)].copy_from_slice(row.as_flattened());
    }

    let texture = (!list.patterns.is_empty() && !list.fills.is_empty()).then(|| texture(image));
    let mut mask = sk::Mask::new(pixmap.width(), pixmap.height()).expect("the picture is not empty");
    for fill in &list.fills {
        draw_fill(&mut pixmap, &mut mask, list, fill, texture.as_ref());
    }
    if let Some(wash) = &list.wash {
        let everywhere = whole(&pixmap);
        pixmap.fill_rect(everywhere, &paint(wash_shader(wash)), sk::Transform::identity(), None);
    }

    for (y, row) in target.rows() {
        row.as_flattened_mut().copy_from_slice(&pixmap.data()[within_clip(y)]);
    }
    clip
}

/// The mask is all zero before and after.
fn draw_fill(
    pixmap: &mut sk::Pixmap,
    mask: &mut sk::Mask,
    list: &DisplayList,
    fill: &Fill,
    texture: Option<&sk::Pixmap>,
) {
    let blend_mode = if fill.blend == Blend::Lighter { sk::BlendMode::Plus } else { sk::BlendMode::SourceOver };
    let paint = sk::Paint { blend_mode, ..paint(shader(list, fill, texture)) };
    let (identity, rule) = (sk::Transform::identity(), sk::FillRule::Winding);
    let (line_cap, line_join) = (sk::LineCap::Round, sk::LineJoin::Round);
    let area = path(list, fill).and_then(|path| match fill.region.extent {
        Extent::Stroke(width) => path.stroke(&sk::Stroke { width, line_cap, line_join, ..sk::Stroke::default() }, 1.0),
        _ => Some(path),
    });
    match (area, fill.region.extent == Extent::Outside) {
        (None, true) => pixmap.fill_rect(whole(pixmap), &paint, identity, None),
        (None, false) => {}
        (Some(area), true) => {
            mask.fill_path(&area, rule, true, identity);
            mask.invert();
            pixmap.fill_rect(whole(pixmap), &paint, identity, Some(mask));
            mask.clear();
        }
        // On an anti-aliased edge tiny-skia forgets a pattern's opacity, but not through a mask.
        (Some(area), false) if matches!(fill.paint, Paint::Pattern(_)) => {
            let Some(bounds) = area.bounds().intersect(&whole(pixmap)).and_then(|bounds| bounds.round_out()) else {
                return;
            };
            mask.fill_path(&area, rule, true, identity);
            pixmap.fill_rect(bounds.to_rect(), &paint, identity, Some(mask));
            let width = mask.width() as usize;
            mask.data_mut()[bounds.top() as usize * width..bounds.bottom() as usize * width].fill(0);
        }
        (Some(area), false) => pixmap.fill_path(&area, &paint, rule, identity, None),
    }
}

/// As an oracle it works in floats. As a baseline it takes its fastest way.
fn paint(shader: sk::Shader) -> sk::Paint {
    sk::Paint { shader, force_hq_pipeline: cfg!(test), ..sk::Paint::default() }
}

fn path(list: &DisplayList, fill: &Fill) -> Option<sk::Path> {
    let (mut path, is_stroke) = (sk::PathBuilder::new(), matches!(fill.region.extent, Extent::Stroke(_)));
    for subpath in &list.subpaths[fill.region.path.range()] {
        match *subpath {
            Subpath::Circle { circle, hole } => {
                let sk::Point { x, y } = point(circle.center);
                path.push_circle(x, y, circle.radius as f32);
                // Mirrored, so that it winds the other way.
                let mirror = sk::Transform::from_row(-1.0, 0.0, 0.0, 1.0, x, y);
                let hole = sk::PathBuilder::from_circle(0.0, 0.0, hole as f32).filter(|_| hole > 0.0 && !is_stroke);
                hole.and_then(|hole| hole.transform(mirror)).inspect(|hole| path.push_path(hole));
            }
            Subpath::Arc(arc) if is_stroke => {
                let sweep = arc.start.cross(arc.end).atan2(arc.start.dot(arc.end)).rem_euclid(TAU);
                let at = |step| arc.circle.at(arc.start.turned(Point::heading(sweep * f64::from(step) / 128.0)));
                polyline(&mut path, (0..=128).map(at));
            }
            Subpath::Polyline(points) if is_stroke => polyline(&mut path, list.points[points.range()].iter().copied()),
            _ => {}
        }
    }
    path.finish()
}

fn polyline(path: &mut sk::PathBuilder, points: impl Iterator<Item = Point>) {
    for (index, sk::Point { x, y }) in points.map(point).enumerate() {
        if index == 0 { path.move_to(x, y) } else { path.line_to(x, y) }
    }
}

fn shader<'a>(list: &DisplayList, fill: &Fill, texture: Option<&'a sk::Pixmap>) -> sk::Shader<'a> {
    match fill.paint {
        Paint::Solid(solid) => sk::Shader::SolidColor(color(solid, fill.alpha)),
        Paint::Gradient(index) => {
            let gradient = list.gradients[index as usize];
            let stops = gradient.stops.iter().map(|stop| (stop.at, color(gradient.color, stop.strength * fill.alpha)));
            radial(gradient.center, Point::both(1.0), gradient.inner, gradient.outer, stops)
        }
        Paint::Pattern(index) => {
            let pattern = list.patterns[index as usize];
            // tiny-skia does not filter a pattern that is only translated, so the scale is a hair off.
            let (scale, shift) = (pattern.scale as f32 * 1.000_000_2, point(pattern.offset * -pattern.scale));
            let transform = sk::Transform::from_row(scale, 0.0, 0.0, scale, shift.x, shift.y);
            let texture = texture.expect("the list has patterns").as_ref();
            sk::Pattern::new(texture, sk::SpreadMode::Repeat, sk::FilterQuality::Bilinear, fill.alpha, transform)
        }
    }
}

fn wash_shader(wash: &Wash) -> sk::Shader<'static> {
    let steps: u8 = if wash.smoothness > 0.0 { 32 } else { 1 };
    let stops = (0..=steps).map(|step| {
        let t = f32::from(step) / f32::from(steps);
        (t, color(wash.color, t + (t * t * (3.0 - 2.0 * t) - t) * wash.smoothness))
    });
    radial(wash.center, wash.stretch, wash.inner, wash.outer.max(wash.inner + 1e-3), stops)
}

fn radial(
    center: Point,
    stretch: Point,
    inner: f64,
    outer: f64,
    stops: impl Iterator<Item = (f32, sk::Color)>,
) -> sk::Shader<'static> {
    let stop = |(at, color)| sk::GradientStop::new(((inner + (outer - inner) * f64::from(at)) / outer) as f32, color);
    let (center, stretch, origin) = (point(center), point(stretch), sk::Point::zero());
    let transform = sk::Transform::from_row(1.0 / stretch.x, 0.0, 0.0, 1.0 / stretch.y, center.x, center.y);
    sk::RadialGradient::new(
        origin,
        0.0,
        origin,
        outer as f32,
        stops.map(stop).collect(),
        sk::SpreadMode::Pad,
        transform,
    )
    .expect("the gradient has a radius")
}

fn texture(image: &Image) -> sk::Pixmap {
    let pixels = |[r, g, b]: &[Plane; 3]| (0..Image::SIZE).flat_map(|x| [r[x], g[x], b[x], 255]).collect::<Vec<_>>();
    let bytes = image.rows()[..Image::SIZE].iter().flat_map(pixels).collect();
    let size = sk::IntSize::from_wh(Image::SIZE as u32, Image::SIZE as u32);
    size.and_then(|size| sk::Pixmap::from_vec(bytes, size)).expect("the image is square")
}

fn whole(pixmap: &sk::Pixmap) -> sk::Rect {
    sk::Rect::from_xywh(0.0, 0.0, pixmap.width() as f32, pixmap.height() as f32).expect("the picture is not empty")
}

fn color(Color { r, g, b, a }: Color, strength: f32) -> sk::Color {
    sk::Color::from_rgba(r, g, b, (a * strength).clamp(0.0, 1.0)).expect("channels are from 0 to 1")
}

fn point(Point { x, y }: Point) -> sk::Point {
    sk::Point::from_xy(x as f32, y as f32)
}
