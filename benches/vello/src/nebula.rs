//! The classic nebula, painted once before any timing.

use vello_cpu::kurbo::{BezPath, Circle, Rect, Shape, flatten};
use vello_cpu::{Pixmap, RenderContext, Resources};

use crate::effects::{LIGHTER, OVER, color, radial};

pub const SIZE: f64 = 1024.0;
const PALETTE: [[u8; 3]; 3] = [[78, 52, 190], [16, 38, 122], [132, 26, 88]];

pub fn paint() -> Pixmap {
    let mut state = 0x5eed_u32;
    let mut between = |low: f64, high: f64| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        low + (high - low) * f64::from(state) / 2f64.powi(32)
    };
    let mut context = RenderContext::new(SIZE as u16, SIZE as u16);
    context.set_paint(color([5, 4, 16], 1.0));
    context.fill_rect(&Rect::new(0.0, 0.0, SIZE, SIZE));

    let clouds = (0..21).map(|index| (OVER, [170.0, 380.0], 0.3, PALETTE[index % 3]));
    let cores = (0..7).map(|index| (LIGHTER, [45.0, 120.0], 0.35, PALETTE[index % 2 * 2]));
    for (blend, [smallest, largest], faintest, rgb) in clouds.chain(cores) {
        let cloud = Circle::new((between(0.0, SIZE), between(0.0, SIZE)), between(smallest, largest));
        let alpha = between(faintest, 0.6);
        let stops = [(0.0, alpha), (0.25, alpha * 0.75), (0.65, alpha * 0.18), (1.0, 0.0)];
        context.set_blend_mode(blend);
        for copy in wrapped(cloud) {
            context.set_paint(radial(copy, rgb, &stops));
            context.fill_path(&copy.to_path(0.01));
        }
    }

    context.set_blend_mode(OVER);
    for _ in 0..380 {
        let star = Circle::new((between(0.0, SIZE), between(0.0, SIZE)), 0.7 + 1.2 * between(0.0, 1.0).powi(3));
        let alpha = between(0.4, 1.0);
        context.set_paint(color(if between(0.0, 1.0) < 0.12 { [255, 196, 120] } else { [236, 238, 255] }, alpha));
        // Vello flattens curves to a quarter of a pixel, which would dim so small a disc.
        for copy in wrapped(star) {
            let mut polygon = BezPath::new();
            flatten(copy.path_elements(0.01), 0.01, |element| polygon.push(element));
            context.fill_path(&polygon);
        }
    }

    let mut pixmap = Pixmap::new(SIZE as u16, SIZE as u16);
    context.render(&mut pixmap, &mut Resources::new());
    // Vello skips what lies under an image that it knows to be opaque.
    pixmap.set_may_have_transparency(false);
    pixmap
}

/// The circle and its copies across each border, so that the texture repeats without a seam.
fn wrapped(circle: Circle) -> impl Iterator<Item = Circle> {
    let shifts = [-SIZE, 0.0, SIZE];
    shifts.into_iter().flat_map(move |y| shifts.map(|x| Circle::new(circle.center + (x, y), circle.radius)))
}
