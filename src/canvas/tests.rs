//! Seeded random scripts of Canvas calls, on both back ends.

#[allow(dead_code)]
#[path = "../../tests/support/picture.rs"]
mod picture;

use std::f64::consts::{PI, TAU};
use std::sync::LazyLock;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub use self::picture::Picture;
use super::*;
use crate::geometry::{Circle, Sweep};
use crate::raster::{Backend, Image, Rasterizer};
use crate::target::{Alpha, Bitmap, Target};

const SIZE: [usize; 2] = [150, 70];

/// Every texel differs from its neighbours, and two of them never add up to white. The last has dots, on black.
static IMAGES: LazyLock<[Image; 4]> = LazyLock::new(|| {
    let noise = |size: [usize; 2], divisor: u8| {
        let texels = Picture::noise(size).map(|texel| texel.map(|byte| byte / divisor));
        Image::new(&Bitmap::over(&texels.pixels, size[0])).unwrap()
    };
    let dots = (0..400u32).map(|n| Dot {
        center: Point { x: f64::from(n * 37 % 256), y: f64::from(n) * 0.64 },
        radius: 0.5 + (n % 16) as f32 / 2.0,
        color: Color::rgb(60, 40, 20).with_alpha(0.8),
    });
    [noise([256, 256], 2), noise([37, 53], 2), noise([1, 5], 2), noise([256, 256], 255).with_dots(dots).unwrap()]
});

/// Draws a script over the tests' backdrop.
pub fn draw(backend: Backend, script: impl FnOnce(&mut Canvas)) -> Picture {
    let (mut picture, mut list) = (Picture::filled(SIZE, picture::BACKDROP), DisplayList::default());
    let mut ctx = Canvas::new(&mut list, SIZE[0], SIZE[1]);
    script(&mut ctx);
    ctx.finish().unwrap();
    let target = Target::over(&mut picture.pixels, SIZE[0], Alpha::Premultiplied);
    Rasterizer::default().draw(backend, &list, &IMAGES.each_ref().map(Some), target, None).unwrap();
    picture
}

#[derive(Clone, Debug)]
enum Figure {
    Circle(Circle),
    Arc(Circle, f64, f64),
    Line(Vec<Point>),
}

#[derive(Clone, Debug)]
enum Shape {
    Circles(Vec<Circle>),
    /// Between the circles of the paint, if that is a gradient.
    Ring(Circle, f64),
    Rect(Point, Point),
    Everywhere,
    /// Stroked with each width and softness in turn.
    Stroke(Vec<Figure>, Vec<(f32, f32)>),
}

#[derive(Clone, Debug)]
enum Paint {
    Solid(Color),
    Gradient {
        circle: Circle,
        inner: f64,
        stops: Vec<(f32, Color)>,
        easing: f32,
        dither: bool,
    },
    /// An image, where it is, and whether it is smooth; and how a second copy is drawn over it.
    Pattern(usize, Transform, bool, Option<(Blend, f32)>),
}

#[derive(Clone, Debug)]
struct Step {
    transform: Transform,
    shape: Shape,
    paint: Paint,
    clip: Option<(Vec<Circle>, Side)>,
    blend: Blend,
    alpha: f32,
    antialias: bool,
}

fn point() -> impl Strategy<Value = Point> {
    (-20.0..170.0, -20.0..90.0).prop_map(|(x, y)| Point { x, y })
}

fn circle() -> impl Strategy<Value = Circle> {
    (point(), 12.0..90.0).prop_map(|(center, radius)| Circle { center, radius })
}

fn color() -> impl Strategy<Value = Color> {
    (any::<[u8; 3]>(), alpha()).prop_map(|([r, g, b], alpha)| Color::rgb(r, g, b).with_alpha(alpha))
}

fn alpha() -> impl Strategy<Value = f32> {
    prop_oneof![Just(1.0), 0.05..1.0f32]
}

fn blend() -> impl Strategy<Value = Blend> {
    prop_oneof![Just(Blend::SourceOver), Just(Blend::Lighter)]
}

fn transform(scales: impl Strategy<Value = f64> + Clone) -> impl Strategy<Value = Transform> {
    (scales.clone(), prop::option::of(scales), point())
        .prop_map(|(x, y, shift)| Transform { scale: Point { x, y: y.unwrap_or(x) }, translation: shift * 0.2 })
}

fn shape() -> impl Strategy<Value = Shape> {
    let figure = prop_oneof![
        circle().prop_map(Figure::Circle),
        (circle(), 0.0..TAU, 0.1..6.0).prop_map(|(circle, from, angle)| Figure::Arc(circle, from, angle)),
        vec(point(), 2..12).prop_map(Figure::Line),
    ];
    let pen = (3.0..20.0f32, prop_oneof![2 => Just(0.0), 1 => Just(1.0), 1 => 0.0..1.0f32]);
    prop_oneof![
        2 => vec(circle(), 0..4).prop_map(Shape::Circles),
        1 => (circle(), 0.1..0.7).prop_map(|(circle, hole)| Shape::Ring(circle, hole)),
        1 => (point(), point()).prop_map(|(min, max)| Shape::Rect(min, max)),
        2 => Just(Shape::Everywhere),
        4 => (vec(figure, 1..4), vec(pen, 1..3)).prop_map(|(figures, pens)| Shape::Stroke(figures, pens)),
    ]
}

fn paint() -> impl Strategy<Value = Paint> {
    let alphas = |stops: &'static [(f32, f32)]| {
        color()
            .prop_map(move |color| stops.iter().map(|&(at, alpha)| (at, color.with_alpha(color.a * alpha))).collect())
    };
    let stops = prop_oneof![
        alphas(&[(0.0, 0.0), (1.0, 1.0)]),
        alphas(&[(0.0, 1.0), (0.4, 0.3), (1.0, 0.0)]),
        vec((0.0..1.0f32, color()), 1..8)
    ];
    let easing = prop_oneof![2 => Just(0.0), 1 => 0.0..1.0f32];
    let scales = prop_oneof![Just(1.0), 1.0..4.0, 0.1..1.0];
    prop_oneof![
        color().prop_map(Paint::Solid),
        (circle(), 0.0..0.7, stops, easing, prop::bool::weighted(0.2)).prop_map(
            |(circle, inner, stops, easing, dither)| Paint::Gradient { circle, inner, stops, easing, dither }
        ),
        (0..4usize, transform(scales), prop::bool::weighted(0.8), prop::option::of((blend(), 0.0..0.5f32)))
            .prop_map(|(image, place, smooth, overlay)| Paint::Pattern(image, place, smooth, overlay)),
    ]
}

fn script() -> impl Strategy<Value = Vec<Step>> {
    let transform = prop_oneof![Just(Transform::IDENTITY), transform(0.5..2.0)];
    let clip = prop::option::weighted(0.3, (vec(circle(), 0..3), prop_oneof![Just(Side::Inside), Just(Side::Outside)]));
    let step = (transform, shape(), paint(), clip, blend(), alpha(), prop::bool::weighted(0.85));
    vec(
        step.prop_map(|(transform, shape, paint, clip, blend, alpha, antialias)| Step {
            transform,
            shape,
            paint,
            clip,
            blend,
            alpha,
            antialias,
        }),
        0..4,
    )
}

impl Step {
    fn play(&self, ctx: &mut Canvas) {
        ctx.set_transform(self.transform);
        ctx.set_antialias(self.antialias);
        let clip = self.clip.as_ref().map(|(circles, side)| {
            ctx.begin_path();
            circles.iter().for_each(|&circle| ctx.circle(circle));
            (ctx.path_2d(), *side)
        });
        self.trace(ctx);
        for (style, blend, alpha) in self.layers(ctx) {
            ctx.set_fill_style(style);
            ctx.set_stroke_style(style);
            ctx.set_global_composite_operation(blend);
            ctx.set_global_alpha(alpha);
            let (everywhere, clip) = (ctx.everywhere(), clip.map(|(Path2D(path), side)| Clip { path, side }));
            match self.shape {
                Shape::Circles(_) | Shape::Ring(..) => Clipped { canvas: ctx, clip }.fill(),
                Shape::Rect(min, max) => Clipped { canvas: ctx, clip }.fill_rect(Bounds { min, max }),
                Shape::Everywhere => Clipped { canvas: ctx, clip }.fill_rect(everywhere),
                Shape::Stroke(_, ref pens) => pens.iter().for_each(|&(width, softness)| {
                    ctx.set_line_width(width);
                    ctx.set_line_softness(softness);
                    Clipped { canvas: ctx, clip }.stroke();
                }),
            }
        }
    }

    fn trace(&self, ctx: &mut Canvas) {
        ctx.begin_path();
        match (&self.shape, &self.paint) {
            (Shape::Circles(circles), _) => circles.iter().for_each(|&circle| ctx.circle(circle)),
            (Shape::Ring(..), &Paint::Gradient { circle, inner: hole, .. }) | (&Shape::Ring(circle, hole), _) => {
                ctx.ring(circle, circle.radius * hole);
            }
            (Shape::Stroke(figures, _), _) => figures.iter().for_each(|figure| match *figure {
                Figure::Circle(circle) => ctx.circle(circle),
                Figure::Arc(circle, from, angle) => {
                    ctx.arc(
                        circle,
                        Sweep { start: Point::heading(from), end: Point::heading(from + angle), major: angle > PI },
                    );
                }
                Figure::Line(ref points) => {
                    ctx.move_to(points[0]);
                    points[1..].iter().for_each(|&point| ctx.line_to(point));
                }
            }),
            _ => {}
        }
    }

    fn layers(&self, ctx: &mut Canvas) -> Vec<(DrawStyle, Blend, f32)> {
        let only = |style: DrawStyle| vec![(style, self.blend, self.alpha)];
        match self.paint {
            Paint::Solid(color) => only(color.into()),
            Paint::Gradient { circle, inner, ref stops, easing, dither } => {
                let gradient = ctx.create_radial_gradient(circle.center, circle.radius * inner, circle.radius);
                let gradient =
                    stops.iter().fold(gradient, |gradient, &(offset, color)| gradient.add_color_stop(offset, color));
                only(gradient.set_easing(easing).set_dither(dither).finish())
            }
            Paint::Pattern(image, place, smooth, overlay) => {
                let [mut base, mut shifted] = [ctx.create_pattern(image); 2];
                base.set_transform(place);
                shifted.set_transform(Transform { translation: place.translation * -7.3, ..place });
                ctx.set_image_smoothing_enabled(smooth);
                let overlay = overlay.map(|(blend, share)| (shifted.into(), blend, self.alpha * share));
                only(base.into()).into_iter().chain(overlay).collect()
            }
        }
    }
}

fn play(backend: Backend, script: &[Step]) -> Picture {
    draw(backend, |ctx| script.iter().for_each(|step| step.play(ctx)))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 200, ..ProptestConfig::default() })]

    #[test]
    fn the_tiled_back_end_draws_what_tiny_skia_does(script in script()) {
        // tiny-skia samples four lines a pixel and is 0.15 px off a circle, which adds up in a list full of edges.
        // Without anti-aliasing, that flips whole pixels.
        let block_limit = if script.iter().all(|step| step.antialias) { 24.0 } else { 80.0 };
        play(Backend::Fastest, &script).assert_close_to(&play(Backend::TinySkia, &script), "script", 1.5, block_limit);
    }

    #[test]
    fn each_rule_gives_the_picture_of_the_general_path(script in script()) {
        let with_all = play(Backend::Fastest, &script);
        for (rule, &name) in Backend::RULES.iter().enumerate() {
            let without = play(Backend::WithoutRule(rule), &script);
            // These two treat an edge's coverage differently, as they say.
            let (mean_limit, block_limit) = if matches!(name, "two_patterns" | "ring_gradient") { (1.0, 12.0) } else { (0.05, 1.0) };
            with_all.assert_close_to(&without, name, mean_limit, block_limit);
        }
    }

    #[cfg(all(target_arch = "x86_64", not(disable_dispatch_sse4_2)))]
    #[test]
    fn every_instruction_set_gives_the_same_bytes(script in script()) {
        let pictures: Vec<_> = Backend::instruction_sets().into_iter().map(|(name, set)| (name, play(set, &script))).collect();
        prop_assert!(pictures.len() > 1, "there is nothing to compare");
        for (name, picture) in &pictures[1..] {
            prop_assert!(*picture == pictures[0].1, "{name} differs");
        }
    }
}

#[test]
fn a_path_goes_on_after_it_is_drawn() {
    let points = [(10.0, 10.0), (70.0, 50.0), (130.0, 20.0)].map(|(x, y)| Point { x, y });
    let script = |is_interrupted: bool| {
        draw(Backend::Fastest, |ctx| {
            ctx.move_to(points[0]);
            ctx.line_to(points[1]);
            if is_interrupted {
                ctx.saved(|ctx| {
                    ctx.set_global_alpha(0.0);
                    ctx.stroke();
                    ctx.fill_rect(ctx.everywhere());
                });
            }
            ctx.line_to(points[2]);
            ctx.stroke();
        })
    };
    assert!(script(true) == script(false) && script(true).at(100, 34) != picture::BACKDROP);
}

#[test]
#[should_panic(expected = "only circles can be filled")]
fn what_cannot_be_drawn_is_not_dropped_in_silence() {
    draw(Backend::Fastest, |ctx| {
        ctx.move_to(Point::ORIGIN);
        ctx.line_to(Point::both(9.0));
        ctx.fill();
    });
}
