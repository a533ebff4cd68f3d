//! The puddles: silhouette, order, cross-fade, culling and the nebula.

use crate::support::*;

fn backdrop() -> Picture {
    Picture::filled(Scene::default().size, BACKDROP)
}

/// A layer whose alpha is the silhouette's coverage.
fn silhouette(renderer: &Renderer, scene: &Scene) -> Picture {
    renderer.style_puddles(undecorated).draw_over(scene, &Picture::noise(scene.size), PV_ALPHA_LAYER, PV_TARGET_CLEAR)
}

#[test]
fn the_silhouette_is_the_collision_circle() {
    let renderer = Renderer::new();
    for radius in [2.0, 7.3, 100.0, 4321.5, 32_700.0, 32_800.0, 2e5, 1e6] {
        for (heading, pixel_ratio) in [(0.0, 1.0), (0.35, 1.0), (1.571, 2.0), (2.4, 0.5), (4.9, 1.25)] {
            let (cx, cy) = (0.3 - radius * f64::cos(heading), 0.2 - radius * f64::sin(heading));
            let member = (cx / pixel_ratio, cy / pixel_ratio, radius / pixel_ratio, 0);
            for (x, y, pixel) in silhouette(&renderer, &Scene { pixel_ratio, ..Scene::of(&[&[member]]) }).enumerate() {
                let outside = (x as f64 + 0.5 - 100.0 - cx).hypot(y as f64 + 0.5 - 60.0 - cy) - radius;
                assert!((pixel[3] >= 128) == (outside < 0.0) || outside.abs() <= 0.05, "radius {radius}: {outside}");
            }
        }
    }
}

#[test]
fn a_groups_coverage_is_the_greatest_of_its_members() {
    let (renderer, members) = (Renderer::new(), [(-10.2, 0.3, 30.0, 0), (14.0, 5.0, 25.5, 0), (-10.2, 0.3, 30.0, 0)]);
    let alone = members.map(|member| silhouette(&renderer, &Scene::of(&[&[member]])));
    for (x, y, pixel) in silhouette(&renderer, &Scene::of(&[&members])).enumerate() {
        assert_eq!(Some(pixel[3]), alone.iter().map(|picture| picture.at(x, y)[3]).max());
    }
}

#[test]
fn only_the_glow_pulses_and_the_edge_is_on_the_circle() {
    let renderer = Renderer::new();
    renderer.style_puddles(|style| (style.arc.a, style.halo.a, style.edge.a) = (0.0, 0.0, 1.0));
    let layer = |time| {
        let scene = Scene { time, ..Scene::of(&[&[(0.0, 0.5, 40.0, 0)]]) };
        renderer.draw_over(&scene, &backdrop(), PV_ALPHA_LAYER, PV_TARGET_CLEAR)
    };
    let (wide, narrow) = (layer(0.654), layer(1.963));
    assert!(wide.map(|[.., alpha]| [alpha; 4]) == narrow.map(|[.., alpha]| [alpha; 4]));
    assert!(wide.at(143, 60)[2] > 90 && narrow.at(143, 60)[2] == 0);
    assert_eq!([wide.at(139, 60), wide.at(140, 60)], [[222, 196, 255, 255]; 2]);
}

#[test]
fn some_frames_draw_nothing() {
    let far_away = Camera { x: 1e6, ..Camera::default() };
    for scene in [
        Scene::default(),
        Scene { active: 2, ..Scene::default().warped(1.0) },
        Scene { active: PV_NO_GROUP, ..Scene::sample().warped(0.995) },
        Scene { camera: far_away, ..Scene::sample() },
        Scene::of(&[&[(0.0, 0.0, 0.0, 1), (9.0, 9.0, -5.0, 2)], &[]]),
    ] {
        let mut picture = backdrop();
        assert_eq!(Renderer::new().puddles(&picture.target(), &scene.frame()), PvRect::default());
        assert!(picture == backdrop(), "{scene:?}");
    }
}

#[test]
fn the_interior_is_the_first_group_with_the_active_id() {
    let (renderer, mut scene) = (Renderer::new(), Scene::sample().warped(f64::INFINITY));
    let inside = renderer.draw(&scene);
    assert_eq!([inside.at(0, 0), inside.at(40, 40)], [[0, 0, 0, 255]; 2]);
    // Where two members overlap.
    assert!(inside.at(143, 52)[2] >= 16);
    scene.groups.push(Group { id: 1, members: WHOLE_VIEW.to_vec() });
    assert!(renderer.draw(&scene) == inside);
    assert!(renderer.draw(&Scene::sample().warped(-3.0)) == renderer.draw(&Scene { active: 9, ..Scene::sample() }));
}

#[test]
fn an_interior_with_no_member_in_view_is_black() {
    for members in [&[(1e6, 0.0, 5.0, 0)][..], &[]] {
        let picture = Renderer::new().draw(&Scene { active: 0, ..Scene::of(&[members]).warped(1.0) });
        assert!(picture.pixels.iter().all(|&pixel| pixel == [0, 0, 0, 255]));
    }
}

#[test]
fn exteriors_fade_with_warp_t_and_later_groups_cover_earlier_ones() {
    let renderer = Renderer::new();
    assert!(
        renderer.draw(&Scene::of(&[&[(0.0, 0.0, 20.0, 0)], WHOLE_VIEW])) == renderer.draw(&Scene::of(&[WHOLE_VIEW]))
    );
    for (warp_t, alpha) in [(0.25, 191), (0.989, 3), (0.991, 0)] {
        assert_eq!(silhouette(&renderer, &Scene::of(&[WHOLE_VIEW]).warped(warp_t)).at(9, 9)[3], alpha);
    }
}

#[test]
fn zero_zoom_and_ratio_mean_one() {
    let zeros = Scene { pixel_ratio: 0.0, camera: Camera { zoom: 0.0, ..Camera::default() }, ..Scene::sample() };
    assert!(Renderer::new().draw(&zeros) == Renderer::new().draw(&Scene::sample()));
}

#[test]
fn a_culled_groups_members_are_not_read() {
    let mut frame = Scene::of(&[&[(5000.0, 0.0, 10.0, 0)]]).frame();
    frame.members[0].radius = f64::NAN;
    assert_eq!(Renderer::new().puddles(&backdrop().target(), &frame), PvRect::default());
}

#[test]
fn the_nebula_scrolls_by_fractions_of_a_pixel_at_any_time() {
    let renderer = Renderer::new();
    for start in [3.0, -500.0, 3e8, 9e11] {
        let frame = |index| {
            renderer.draw(&Scene {
                size: [400, 300],
                time: start + f64::from(index) / 120.0,
                ..Scene::of(&[WHOLE_VIEW])
            })
        };
        let frames: Vec<_> = (0..16).map(frame).collect();
        assert!(frames.windows(2).all(|pair| (1..=48).contains(&pair[0].worst_difference(&pair[1]))), "from {start}");
    }
}

#[test]
fn the_nebula_repeats_without_a_seam() {
    let renderer = Renderer::new();
    let picture = renderer
        .style_puddles(|style| style.ripple_alpha = 0.0)
        .draw(&Scene { size: [1100; 2], ..Scene::of(&[WHOLE_VIEW]) });
    assert!((0..76).all(|near| (0..1100).all(|far| picture.at(near, far) == picture.at(near + 1024, far))));
    assert!((0..76).all(|near| (0..1100).all(|far| picture.at(far, near) == picture.at(far, near + 1024))));
    let step_across = (0..1024).filter(|&y| picture.at(1023, y)[2].abs_diff(picture.at(1024, y)[2]) > 3).count();
    let step_down = (0..1024).filter(|&x| picture.at(x, 1023)[2].abs_diff(picture.at(x, 1024)[2]) > 3).count();
    assert!(step_across + step_down < 20, "only stars make steps: {step_across} + {step_down}");
}

#[test]
fn a_wide_nebula_is_the_same_in_strips_that_hold_no_repeat() {
    let renderer = Renderer::new();
    // One band, and then two. At a ratio of 3, more cells repeat than are kept.
    for (pixel_ratio, height) in [(1.0, 9), (1.25, 9), (3.0, 9), (1.5, 30)] {
        for time in [0.0, 7.0] {
            let scene = Scene { size: [6400, height], pixel_ratio, time, ..Scene::of(&[WHOLE_VIEW]) };
            let (whole, mut strips) = (renderer.draw(&scene), Picture::filled(scene.size, BACKDROP));
            for x in (0..6400).step_by(640) {
                let clip = PvRect { x, y: 0, width: 640, height: height as i32 };
                renderer.puddles(&PvTarget { flags: PV_TARGET_CLIP, clip, ..strips.target() }, &scene.frame());
            }
            assert!(whole == strips && whole == Renderer::new().draw(&scene), "ratio {pixel_ratio}, time {time}");
        }
    }
}

#[test]
fn prepare_dispose_and_resize_change_no_pixel_and_no_setting() {
    let (renderer, scene) = (Renderer::new(), Scene::sample());
    let first = renderer.style_puddles(|style| style.nebula_seed = 7).draw(&scene);
    renderer.dispose();
    renderer.dispose();
    ok(unsafe { pv_resize_warp_puddles(renderer.0, 10, 10) });
    assert!(renderer.draw(&scene) == first);
    renderer.dispose();
    renderer.prepare();
    assert!(renderer.draw(&scene) == first && renderer.puddle_style().nebula_seed == 7);
}

#[test]
fn the_default_renderer_survives_being_destroyed() {
    let expected = Renderer::new().draw(&Scene::sample());
    for _ in 0..2 {
        assert!(Renderer(pv_default_renderer()).draw(&Scene::sample()) == expected);
    }
}
