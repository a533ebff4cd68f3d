//! The nebula: a seamless texture that is painted once, and the two drifting layers that show it.

use std::ops::Range;

use super::NebulaStyle;
use crate::canvas::{Blend, Canvas, Color, Gradient, IMAGE_SIZE, Paint, Region, Stop};
use crate::geometry::{Bounds, Circle, Point};

const STAR_NEUTRAL: Color = Color::rgb(236, 238, 255);
const STAR_AMBER: Color = Color::rgb(255, 196, 120);
const CLOUD: &[Stop] = &[
    Stop { at: 0.0, strength: 1.0 },
    Stop { at: 0.25, strength: 0.75 },
    Stop { at: 0.65, strength: 0.18 },
    Stop { at: 1.0, strength: 0.0 },
];

/// Texels a second.
const DRIFT: Point = Point { x: 9.0, y: 5.0 };
const RIPPLE_DRIFT: Point = Point { x: -14.0, y: -8.0 };
const RIPPLE_PHASE: Point = Point { x: 389.0, y: 611.0 };

/// The two layers at one moment.
pub struct Nebula {
    base: Paint,
    ripple: Paint,
    ripple_alpha: f32,
}

impl Nebula {
    pub fn at(ctx: &mut Canvas, time: f64, ripple_alpha: f32) -> Self {
        let base = ctx.create_pattern(DRIFT * time);
        Self { base, ripple: ctx.create_pattern(RIPPLE_PHASE + RIPPLE_DRIFT * time), ripple_alpha }
    }

    pub fn fill(&self, ctx: &mut Canvas, clip: Region, alpha: f32) {
        ctx.saved(|ctx| {
            ctx.set_blend(Blend::SourceOver);
            ctx.set_global_alpha(alpha);
            ctx.fill_region(clip, self.base);
            ctx.set_blend(Blend::Lighter);
            ctx.set_global_alpha(alpha * self.ripple_alpha);
            ctx.fill_region(clip, self.ripple);
        });
    }
}

/// Paints the texture, on a canvas of `IMAGE_SIZE`.
pub fn paint_nebula(ctx: &mut Canvas, style: &NebulaStyle) {
    let mut random = Random(style.seed);
    ctx.fill_region(Region::EVERYWHERE, Paint::Solid(style.base.with_alpha(1.0)));
    for &color in [style.primary, style.secondary, style.accent].iter().cycle().take(21) {
        cloud(ctx, &mut random, 170.0..380.0, 0.3..0.6, color);
    }
    ctx.set_blend(Blend::Lighter);
    for &color in [style.primary, style.accent].iter().cycle().take(7) {
        cloud(ctx, &mut random, 45.0..120.0, 0.35..0.6, color);
    }
    ctx.set_blend(Blend::SourceOver);
    for _ in 0..380 {
        star(ctx, &mut random);
    }
}

fn cloud(ctx: &mut Canvas, random: &mut Random, radii: Range<f64>, alphas: Range<f64>, color: Color) {
    let cloud = Circle { center: random.place(), radius: random.between(radii) };
    let color = color.with_alpha(random.between(alphas) as f32);
    for copy in wrapped(cloud) {
        let fade = Gradient { center: copy.center, inner: 0.0, outer: copy.radius, color, stops: CLOUD };
        let fade = ctx.create_gradient(fade);
        ctx.begin_path();
        ctx.circle(copy);
        ctx.fill(fade);
    }
}

fn star(ctx: &mut Canvas, random: &mut Random) {
    let (center, size, alpha) = (random.place(), random.unit(), random.between(0.4..1.0));
    let color = if random.unit() < 0.12 { STAR_AMBER } else { STAR_NEUTRAL };
    ctx.begin_path();
    wrapped(Circle { center, radius: 0.7 + 1.2 * size * size * size }).for_each(|copy| ctx.circle(copy));
    ctx.fill(Paint::Solid(color.with_alpha(alpha as f32)));
}

/// A circle, and again across each border that it crosses, so that the texture tiles without a seam.
fn wrapped(circle: Circle) -> impl Iterator<Item = Circle> {
    const SHIFTS: [f64; 3] = [-IMAGE_SIZE, 0.0, IMAGE_SIZE];
    let texture = Bounds { min: Point::ORIGIN, max: Point::both(IMAGE_SIZE) }.grown(1.0);
    let shifts = SHIFTS.into_iter().flat_map(|y| SHIFTS.map(|x| Point { x, y }));
    let copies = shifts.map(move |shift| Circle { center: circle.center + shift, ..circle });
    copies.filter(move |copy| copy.bounds().meets(texture))
}

/// The linear congruential generator of Numerical Recipes. The look depends on its exact sequence.
struct Random(u32);

impl Random {
    fn unit(&mut self) -> f64 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        f64::from(self.0) / (1u64 << 32) as f64
    }

    fn between(&mut self, range: Range<f64>) -> f64 {
        range.start + (range.end - range.start) * self.unit()
    }

    fn place(&mut self) -> Point {
        Point { x: self.unit() * IMAGE_SIZE, y: self.unit() * IMAGE_SIZE }
    }
}
