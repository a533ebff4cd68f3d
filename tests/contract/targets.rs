//! The four alpha modes, and clearing.

use crate::support::*;

fn scenes() -> impl Iterator<Item = Scene> {
    let both = |warp_t| [0.0, 0.6].map(|vignette| Scene { vignette, ..Scene::sample().warped(warp_t) });
    [0.0, 0.4, 0.98, 1.0].into_iter().flat_map(both)
}

fn cleared(scene: &Scene, alpha: u32) -> Picture {
    Renderer::new().draw_over(scene, &Picture::noise(scene.size), alpha, PV_TARGET_CLEAR)
}

fn premultiplied([r, g, b, a]: [u8; 4]) -> [u8; 4] {
    let times = |channel: u8| ((u32::from(channel) * u32::from(a) + 127) / 255) as u8;
    [times(r), times(g), times(b), a]
}

#[test]
fn every_mode_gives_the_same_colours_on_an_opaque_target() {
    let renderer = Renderer::new();
    for scene in scenes() {
        let under = Picture::noise(scene.size).with_alpha(255);
        let expected = renderer.draw_over(&scene, &under, PV_ALPHA_PREMULTIPLIED, 0);
        assert!(expected == expected.with_alpha(255));
        for alpha in [PV_ALPHA_STRAIGHT, PV_ALPHA_LAYER, PV_ALPHA_IGNORED] {
            assert!(renderer.draw_over(&scene, &under, alpha, 0) == expected);
        }
        assert!(renderer.draw_over(&scene, &under.with_alpha(7), PV_ALPHA_IGNORED, 0) == expected.with_alpha(7));
    }
}

#[test]
fn premultiplied_is_a_layer_with_alpha_raised_just_enough() {
    for scene in scenes().filter(|scene| scene.vignette == 0.0) {
        let raised = cleared(&scene, PV_ALPHA_LAYER).map(|[r, g, b, a]| [r, g, b, a.max(r).max(g).max(b)]);
        assert!(cleared(&scene, PV_ALPHA_PREMULTIPLIED) == raised);
    }
}

#[test]
fn straight_is_premultiplied_with_alpha_divided_out() {
    let renderer = Renderer::new();
    for scene in scenes() {
        for under in [Picture::noise(scene.size), Picture::filled(scene.size, [0; 4])] {
            let straight = renderer.draw_over(&scene, &under, PV_ALPHA_STRAIGHT, 0);
            let expected = renderer.draw_over(&scene, &under.map(premultiplied), PV_ALPHA_PREMULTIPLIED, 0);
            assert!(expected.pixels.iter().all(|&[r, g, b, a]| r.max(g).max(b) <= a));
            assert!(straight.map(premultiplied).worst_difference(&expected) <= 2);
        }
    }
}

#[test]
fn one_clear_pixel_in_an_opaque_straight_picture_takes_the_vignettes_colour() {
    let (renderer, size) = (Renderer::new(), [96, 6]);
    renderer.style_vignette(|style| (style.inner_radius, style.color.r) = (0.0, 1.0));
    for index in 0..size[0] * size[1] {
        let mut picture = Picture::filled(size, BACKDROP);
        picture.pixels[index] = [0, 200, 0, 0];
        renderer.vignette(&PvTarget { alpha: PV_ALPHA_STRAIGHT, ..picture.target() });
        let [r, g, b, a] = picture.pixels[index];
        assert!(a > 0 && [r, g, b] == [255, 0, 0], "pixel {index} is {:?}", [r, g, b, a]);
    }
}

#[test]
fn a_faint_halo_has_no_dark_or_off_colour_fringe() {
    let halo = cleared(&Scene::of(&[&[(0.0, 0.0, 40.0, 0)]]).warped(0.8), PV_ALPHA_STRAIGHT);
    let outside_the_rim =
        |&(x, y, pixel): &(usize, usize, [u8; 4])| (x as f64 - 99.5).hypot(y as f64 - 59.5) > 45.0 && pixel[3] > 0;
    let fringe: Vec<_> = halo.enumerate().filter(outside_the_rim).collect();
    assert!(fringe.len() > 1000);
    for (_, _, [r, g, b, a]) in fringe {
        let slack = 255 / a;
        assert!(b == 255 && r.abs_diff(140) <= slack && g.abs_diff(70) <= slack, "{:?}", [r, g, b, a]);
    }
}

#[test]
fn a_layer_over_a_scene_equals_drawing_into_it() {
    for scene in scenes() {
        let (layer, direct) = (cleared(&scene, PV_ALPHA_LAYER), Renderer::new().draw(&scene));
        let unsaturated = Renderer::new().draw(&Scene { vignette: 0.0, ..scene.clone().warped(0.0) });
        for (x, y, pixel) in layer.enumerate().filter(|&(x, y, _)| unsaturated.at(x, y)[2] < 200) {
            for channel in 0..3 {
                let blended =
                    f64::from(pixel[channel]) + f64::from(BACKDROP[channel]) * (1.0 - f64::from(pixel[3]) / 255.0);
                assert!((blended.min(255.0) - f64::from(direct.at(x, y)[channel])).abs() <= 3.0, "at {x}, {y}");
            }
        }
    }
}

#[test]
fn clear_starts_from_blank_even_with_nothing_to_draw() {
    let renderer = Renderer::new();
    for (alpha, blank) in [(0, [0; 4]), (1, [0; 4]), (PV_ALPHA_IGNORED, [0, 0, 0, 255]), (3, [0; 4])] {
        for scene in scenes().chain([Scene::default(), Scene { vignette: 0.5, ..Scene::default() }]) {
            let expected = renderer.draw_over(&scene, &Picture::filled(scene.size, blank), alpha, 0);
            assert!(renderer.draw_over(&scene, &Picture::noise(scene.size), alpha, PV_TARGET_CLEAR) == expected);
        }
        let mut picture = Picture::noise([37, 21]);
        renderer.set_opacity(0.0);
        renderer.vignette(&PvTarget { alpha, flags: PV_TARGET_CLEAR, ..picture.target() });
        assert!(picture == Picture::filled([37, 21], blank));
    }
}

#[test]
fn drawn_is_tight_and_leaves_out_clearing() {
    let mut picture = Picture::noise([200, 120]);
    let target = PvTarget { flags: PV_TARGET_CLEAR, ..picture.target() };
    let drawn = Renderer::new().puddles(&target, &Scene::of(&[&[(0.0, 0.0, 20.0, 0)]]).frame());
    assert_eq!(drawn, PvRect { x: 72, y: 32, width: 56, height: 56 });
}
