//! The span back end against tiny-skia, on seeded random display lists.

#[allow(dead_code)]
#[path = "../../tests/support/picture.rs"]
mod picture;

use std::f64::consts::{PI, TAU};
use std::sync::LazyLock;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use self::picture::Picture;
use super::*;
use crate::geometry::{Circle, Point};
use crate::target::Alpha;

const SIZE: [usize; 2] = [150, 70];
const STOPS: [&[Stop]; 3] = [
    &[stop(0.0, 0.0), stop(1.0, 1.0)],
    &[stop(0.0, 1.0), stop(0.4, 0.3), stop(1.0, 0.0)],
    &[stop(0.1, 0.2), stop(0.3, 1.0), stop(0.6, 0.1), stop(0.9, 0.7)],
];

const fn stop(at: f32, strength: f32) -> Stop {
    Stop { at, strength }
}

/// Every texel differs from its neighbours, and two of them never add up to white.
static IMAGE: LazyLock<Image> = LazyLock::new(|| {
    let (mut image, noise) = (Image::new(), Picture::noise([Image::SIZE; 2]).map(|texel| texel.map(|byte| byte / 2)));
    let noise = noise.with_alpha(255);
    let paint = |mut target: Target| {
        target.rows().zip(noise.pixels.chunks(Image::SIZE)).for_each(|((_, row), texels)| row.copy_from_slice(texels));
        Ok(())
    };
    image.paint(paint).unwrap();
    image
});

#[derive(Clone, Debug)]
enum Figure {
    Circle(Circle),
    Arc(Circle, f64, f64),
    Line(Vec<Point>),
}

#[derive(Clone, Debug)]
enum Ink {
    Solid(Color),
    Gradient(Gradient),
    /// With the strength of an overlay.
    Patterns(Pattern, Pattern, Option<f32>),
}

fn point() -> impl Strategy<Value = Point> {
    (-20.0..170.0, -20.0..90.0).prop_map(|(x, y)| Point { x, y })
}

fn circle() -> impl Strategy<Value = Circle> {
    (point(), 8.0..90.0).prop_map(|(center, radius)| Circle { center, radius })
}

fn color() -> impl Strategy<Value = Color> {
    (any::<[u8; 3]>(), alpha()).prop_map(|([r, g, b], alpha)| Color::rgb(r, g, b).with_alpha(alpha))
}

fn alpha() -> impl Strategy<Value = f32> {
    prop_oneof![Just(1.0), 0.05..1.0f32]
}

fn figure() -> impl Strategy<Value = Figure> {
    prop_oneof![
        2 => circle().prop_map(Figure::Circle),
        1 => (circle(), 0.0..TAU, 0.1..6.0).prop_map(|(circle, from, sweep)| Figure::Arc(circle, from, sweep)),
        1 => vec(point(), 2..=Subpath::MAX_POINTS).prop_map(Figure::Line),
    ]
}

fn ink() -> impl Strategy<Value = Ink> {
    let pattern = || {
        let scale = prop_oneof![Just(1.0), 1.0..4.0, 0.2..1.0];
        (0.0..1024.0, 0.0..1024.0, scale).prop_map(|(x, y, scale)| Pattern { offset: Point { x, y }, scale })
    };
    let gradient =
        (circle(), 0.0..0.7, color(), 0..STOPS.len()).prop_map(|(Circle { center, radius }, inner, color, stops)| {
            Ink::Gradient(Gradient { center, inner: radius * inner, outer: radius, color, stops: STOPS[stops] })
        });
    let patterns =
        (pattern(), pattern(), prop::option::of(0.0..1.0f32)).prop_map(|(a, b, overlay)| Ink::Patterns(a, b, overlay));
    prop_oneof![color().prop_map(Ink::Solid), gradient, patterns]
}

fn wash() -> impl Strategy<Value = Wash> {
    (circle(), 0.0..0.8, 0.5..2.0, color(), 0.0..1.0f32, any::<bool>()).prop_map(
        |(Circle { center, radius }, inner, x, color, smoothness, dither)| Wash {
            center,
            stretch: Point { x, y: 1.0 },
            inner: radius * inner,
            outer: radius,
            color,
            smoothness,
            dither,
        },
    )
}

fn add_figure(list: &mut DisplayList, figure: Figure) {
    list.subpaths.push(match figure {
        Figure::Circle(circle) => Subpath::Circle { circle, hole: 0.0 },
        Figure::Arc(circle, from, sweep) => Subpath::Arc(Arc {
            circle,
            start: Point::heading(from),
            end: Point::heading(from + sweep),
            major: sweep > PI,
        }),
        Figure::Line(points) => {
            let start = list.points.len() as u32;
            list.points.extend(points);
            Subpath::Polyline(Indices { start, end: list.points.len() as u32 })
        }
    });
}

fn display_list() -> impl Strategy<Value = DisplayList> {
    let extent = prop_oneof![Just(Extent::Inside), Just(Extent::Outside), (1.5..12.0f32).prop_map(Extent::Stroke)];
    let blend = prop_oneof![Just(Blend::SourceOver), Just(Blend::Lighter)];
    (vec((vec(figure(), 0..4), extent, ink(), blend, alpha()), 0..5), prop::option::of(wash())).prop_map(
        |(fills, wash)| {
            let mut list = DisplayList { wash, ..DisplayList::default() };
            for (figures, extent, ink, blend, alpha) in fills {
                let start = list.subpaths.len() as u32;
                match (&ink, figures.is_empty()) {
                    // A ring about the gradient's own centre, which has a kernel of its own.
                    (Ink::Gradient(gradient), true) => list.subpaths.push(Subpath::Circle {
                        circle: Circle { center: gradient.center, radius: gradient.outer },
                        hole: gradient.inner,
                    }),
                    _ => figures.into_iter().for_each(|figure| add_figure(&mut list, figure)),
                }
                let region = Region { path: Indices { start, end: list.subpaths.len() as u32 }, extent };
                let fill = |paint| Fill { region, paint, blend, alpha };
                match ink {
                    Ink::Solid(color) => list.fills.push(fill(Paint::Solid(color))),
                    Ink::Gradient(gradient) => {
                        list.fills.push(fill(Paint::Gradient(list.gradients.len() as u32)));
                        list.gradients.push(gradient);
                    }
                    Ink::Patterns(base, overlay, strength) => {
                        let index = list.patterns.len() as u32;
                        list.patterns.extend([base, overlay]);
                        list.fills.push(fill(Paint::Pattern(index)));
                        let overlay = |k: f32| Fill {
                            blend: Blend::Lighter,
                            alpha: alpha * k,
                            ..fill(Paint::Pattern(index + 1))
                        };
                        list.fills.extend(strength.map(overlay));
                    }
                }
            }
            list
        },
    )
}

fn draw(backend: Backend, list: &DisplayList) -> Picture {
    let mut picture = Picture::filled(SIZE, picture::BACKDROP);
    let target = Target::over(&mut picture.pixels, SIZE[0], SIZE[1], Alpha::Premultiplied);
    Rasterizer::default().draw(backend, list, &IMAGE, target, None).unwrap();
    picture
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_span_back_end_draws_what_tiny_skia_does(list in display_list()) {
        // tiny-skia samples four lines a pixel and is 0.15 px off a circle, which adds up in a list full of edges.
        draw(Backend::Fastest, &list).assert_close_to(&draw(Backend::TinySkia, &list), "display-list", 1.5, 24.0);
    }

    #[test]
    fn every_instruction_set_gives_the_same_bytes(list in display_list()) {
        let fastest = draw(Backend::Fastest, &list);
        for (name, backend) in Backend::instruction_sets() {
            prop_assert!(draw(backend, &list) == fastest, "{name} differs");
        }
    }
}
