//! A display list's paints, as tiny-skia's shaders.

use tiny_skia as sk;

use super::{blank, point, whole};
use crate::color::Color;
use crate::geometry::{Point, Rect};
use crate::raster::image::{Dots, Level};
use crate::raster::{ColorStop, DisplayList, Fill, Gradient, Image, Images, Paint, Pattern};

/// Curves are drawn as this many straight pieces.
const CURVE_STEPS: u8 = 32;

pub struct Shaders<'a> {
    list: &'a DisplayList,
    /// Each pattern, drawn over the whole picture.
    patterns: Vec<sk::Pixmap>,
}

impl<'a> Shaders<'a> {
    pub fn new(list: &'a DisplayList, images: &Images, picture: Rect) -> Self {
        let draw =
            |pattern: &Pattern| draw_pattern(pattern, images[pattern.image].expect("the image is there"), picture);
        Self { list, patterns: list.patterns.iter().map(draw).collect() }
    }

    pub fn of(&self, fill: &Fill) -> sk::Shader<'_> {
        match fill.paint {
            Paint::Solid(solid) => sk::Shader::SolidColor(color(solid, fill.alpha)),
            Paint::Gradient(index) => {
                let gradient = &self.list.gradients[index as usize];
                radial(gradient, &self.list.stops[gradient.stops.range()], fill.alpha)
            }
            Paint::Pattern(index) => {
                let (pixmap, identity) = (self.patterns[index as usize].as_ref(), sk::Transform::identity());
                sk::Pattern::new(pixmap, sk::SpreadMode::Pad, sk::FilterQuality::Nearest, fill.alpha, identity)
            }
        }
    }
}

fn radial(gradient: &Gradient, stops: &[ColorStop], alpha: f32) -> sk::Shader<'static> {
    let eased = |t: f32| t + (t * t * (3.0 - 2.0 * t) - t) * gradient.easing;
    let sampled = || curve().map(|offset| ColorStop { offset, color: color_at(stops, eased(offset)) }).collect();
    let (stops, outer): (Vec<_>, _) =
        (if gradient.easing > 0.0 { sampled() } else { stops.to_vec() }, gradient.inner + gradient.width());
    let stops = stops.iter().map(|stop| {
        let offset = (gradient.inner + gradient.width() * f64::from(stop.offset)) / outer;
        sk::GradientStop::new(offset as f32, color(stop.color, alpha))
    });
    let (center, aspect) = (point(gradient.center), gradient.aspect as f32);
    sk::RadialGradient::new(
        center,
        0.0,
        center,
        outer as f32,
        stops.collect(),
        sk::SpreadMode::Pad,
        sk::Transform::from_scale(1.0, aspect),
    )
    .expect("the gradient has a radius")
}

fn color_at(stops: &[ColorStop], offset: f32) -> Color {
    let after = stops.partition_point(|stop| stop.offset <= offset);
    let (from, to) = (stops[after.saturating_sub(1)], stops[after.min(stops.len() - 1)]);
    let share = if to.offset > from.offset { (offset - from.offset) / (to.offset - from.offset) } else { 0.0 };
    let (from, to) = (from.color.channels(), to.color.channels());
    std::array::from_fn(|channel| from[channel] + (to[channel] - from[channel]) * share).into()
}

fn curve() -> impl Iterator<Item = f32> {
    (0..=CURVE_STEPS).map(|step| f32::from(step) / f32::from(CURVE_STEPS))
}

fn draw_pattern(pattern: &Pattern, image: &Image, picture: Rect) -> sk::Pixmap {
    let mut pixmap = blank(picture);
    let offset =
        Point { x: pattern.offset.x.rem_euclid(image.size().x), y: pattern.offset.y.rem_euclid(image.size().y) };
    let (shift, everywhere) = (point(Point::ORIGIN - offset.scaled(pattern.scale)), whole(&pixmap));
    let quality = if pattern.smooth { sk::FilterQuality::Bilinear } else { sk::FilterQuality::Nearest };
    let mips = image.mips(if pattern.smooth { pattern.scale } else { Point::both(1.0) });
    // The finer level is drawn whole, and the coarser one over it.
    for (mip, opacity) in mips.iter().zip([1.0, mips[1].weight as f32]).filter(|&(_, opacity)| opacity > 0.0) {
        // tiny-skia does not filter a pattern that is only translated, so the scale is a hair off.
        let (texels, scale) = (texels(image.level(mip.level)), point(pattern.scale.unscaled(mip.size) * 1.000_000_2));
        let transform = sk::Transform::from_row(scale.x, 0.0, 0.0, scale.y, shift.x, shift.y);
        let shader = sk::Pattern::new(texels.as_ref(), sk::SpreadMode::Repeat, quality, opacity, transform);
        pixmap.fill_rect(everywhere, &sk::Paint { shader, ..sk::Paint::default() }, sk::Transform::identity(), None);
    }
    let repeats = |axis: fn(Point) -> f64| {
        0..=((axis(picture.bounds().max.unscaled(pattern.scale) + offset) / axis(image.size())) as u32)
    };
    for (x, y) in repeats(|point| point.x).flat_map(|x| repeats(|point| point.y).map(move |y| (x, y))) {
        let corner = point((image.size().scaled(Point { x: x.into(), y: y.into() }) - offset).scaled(pattern.scale));
        let scale = point(pattern.scale);
        draw_dots(&mut pixmap, image, sk::Transform::from_row(scale.x, 0.0, 0.0, scale.y, corner.x, corner.y));
    }
    pixmap
}

/// Of one repeat of the image, which `transform` places.
fn draw_dots(pixmap: &mut sk::Pixmap, image: &Image, transform: sk::Transform) {
    let (dots, size, step) = (image.dots(), point(image.size()), 1.0 / transform.sx.min(transform.sy));
    let Some(repeat) = sk::Rect::from_xywh(0.0, 0.0, size.x, size.y) else { return };
    for index in 0..dots.x.len() {
        let (center, radius) = (sk::Point::from_xy(dots.x[index], dots.y[index]), dots.radius[index].max(step));
        let peak = Dots::strength(step) * (dots.radius[index] / radius).powi(2);
        let stops = curve().map(|t| sk::GradientStop::new(t, color(dots.color[index], peak * (1.0 - t * t).powi(2))));
        let square = sk::Rect::from_xywh(center.x - 2.0 * radius, center.y - 2.0 * radius, 4.0 * radius, 4.0 * radius);
        let shader = sk::RadialGradient::new(
            center,
            0.0,
            center,
            radius,
            stops.collect(),
            sk::SpreadMode::Pad,
            sk::Transform::identity(),
        );
        if let (Some(area), Some(shader)) = (square.and_then(|square| square.intersect(&repeat)), shader) {
            let paint =
                sk::Paint { shader, blend_mode: sk::BlendMode::Plus, anti_alias: false, ..sk::Paint::default() };
            pixmap.fill_rect(area, &paint, transform, None);
        }
    }
}

fn texels(level: &Level) -> sk::Pixmap {
    let mut pixmap = blank(Rect::sized(level.width(), level.height()));
    for (y, row) in pixmap.data_mut().chunks_mut(4 * level.width()).enumerate() {
        let [r, g, b] = [0, 1, 2].map(|channel| level.plane(y, channel));
        row.as_chunks_mut().0.iter_mut().enumerate().for_each(|(x, pixel)| *pixel = [r[x], g[x], b[x], 255]);
    }
    pixmap
}

fn color(Color { r, g, b, a }: Color, strength: f32) -> sk::Color {
    sk::Color::from_rgba(r, g, b, (a * strength).clamp(0.0, 1.0)).expect("channels are from 0 to 1")
}
