//! Draws the gallery of docs/styles.md: `cargo run --example gallery`.

#[path = "../tests/support/mod.rs"]
mod support;

use support::*;

type Look = (&'static str, fn(&mut PvPuddleStyle, &mut PvVignetteStyle));

const LOOKS: [Look; 6] = [
    ("default", |_, _| {}),
    ("merged", |puddles, _| puddles.flags = PV_PUDDLE_MERGE_RIMS),
    ("ember", |puddles, vignette| {
        (puddles.halo, puddles.glow) = (color(1.0, 0.3, 0.0, 0.6), color(1.0, 0.4, 0.0, 0.6));
        (puddles.edge, puddles.arc) = (color(1.0, 0.9, 0.6, 1.0), color(1.0, 0.8, 0.3, 0.9));
        (puddles.nebula_primary, puddles.nebula_secondary) = (color(0.8, 0.25, 0.0, 1.0), color(0.4, 0.05, 0.0, 1.0));
        (puddles.flags, puddles.nebula_seed, vignette.color) = (PV_PUDDLE_MERGE_RIMS, 7, color(0.3, 0.0, 0.0, 1.0));
    }),
    ("storm", |puddles, _| {
        (puddles.halo, puddles.glow) = (color(0.0, 0.6, 1.0, 0.5), color(0.0, 0.7, 1.0, 0.3));
        (puddles.nebula_primary, puddles.nebula_accent) = (color(0.0, 0.45, 0.6, 1.0), color(0.0, 0.3, 0.3, 1.0));
        (puddles.arcs_per_member, puddles.halo_reach, puddles.edge.a) = (40, 1.8, 0.0);
    }),
    ("bare", |puddles, vignette| {
        undecorated(puddles);
        (vignette.roundness, vignette.smoothness, vignette.inner_radius) = (0.0, 1.0, 0.55);
    }),
    ("spotlight", |_, vignette| {
        (vignette.center_x, vignette.center_y, vignette.inner_radius, vignette.outer_radius) = (0.2, 0.35, 0.3, 0.0);
    }),
];

fn main() {
    let scene =
        Scene { size: [360, 216], vignette: 0.7, camera: Camera { zoom: 1.8, ..Camera::default() }, ..Scene::sample() };
    for (name, change) in LOOKS {
        let renderer = Renderer::new();
        renderer.style_puddles(|puddles| _ = renderer.style_vignette(|vignette| change(puddles, vignette)));
        renderer.draw(&scene).save(format!("docs/images/style-{name}.png"));
    }
}
