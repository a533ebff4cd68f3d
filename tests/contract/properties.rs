//! Seeded random scenes and styles: what must change no byte, and what must be left alone.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use puddle_vignette::Backend;

use crate::support::*;

#[derive(Debug)]
struct Case {
    scene: Scene,
    alpha: u32,
    clear: bool,
    merge_rims: bool,
    halo_reach: f32,
    glow_width: f32,
    vignette: PvVignetteStyle,
}

prop_compose! {
    fn scene(most: usize)(
        size in [1..most, 1..most],
        groups in vec(vec((-150.0..150.0, -150.0..150.0, prop_oneof![4 => -2.0..60.0, 1 => 0.0..400.0], any::<u32>()), 0..5), 0..5),
        (active, warp_t) in (-1..4i64, prop_oneof![Just(0.0), Just(1.0), 0.0..1.0]),
        (time, y_up) in (-1e4..1e4, any::<bool>()),
        (x, y, zoom, rotation) in (-90.0..90.0, -90.0..90.0, 0.3..3.0, -7.0..7.0),
        pixel_ratio in prop_oneof![Just(1.0), 0.3..3.0],
        vignette in prop_oneof![Just(0.0), 0.0..1.0],
    ) -> Scene {
        let groups = (0..).zip(groups).map(|(id, members)| Group { id, members }).collect();
        let camera = Camera { x, y, zoom, rotation };
        Scene { size, groups, active, warp_t, time, camera, pixel_ratio, y_up, vignette, ..Scene::default() }
    }
}

prop_compose! {
    fn case(most: usize)(
        scene in scene(most),
        (alpha, clear, merge_rims) in (0..4u32, any::<bool>(), any::<bool>()),
        (halo_reach, glow_width) in (1.0..2.5f32, 0.0..30.0f32),
        [center_x, center_y] in [prop_oneof![Just(0.5), -1.0..2.0f32], prop_oneof![Just(0.5), -1.0..2.0f32]],
        [red, inner_radius, outer_radius, roundness, smoothness] in prop::array::uniform5(0.0..1.0f32),
        flags in 0..2u32,
    ) -> Case {
        let (struct_size, color) = (size_of::<PvVignetteStyle>() as u32, color(red, 0.0, 0.3, 1.0));
        let vignette = PvVignetteStyle { struct_size, flags, color, center_x, center_y, inner_radius, outer_radius, roundness, smoothness };
        Case { scene, alpha, clear, merge_rims, halo_reach, glow_width, vignette }
    }
}

fn clip() -> impl Strategy<Value = PvRect> {
    (-20..150, -20..150, -3..200, -3..200).prop_map(|(x, y, width, height)| PvRect { x, y, width, height })
}

thread_local! {
    /// One for all the cases of a test, so that earlier calls have a chance to leave a mark.
    static RENDERER: Renderer = Renderer::new();
}

impl Case {
    /// Hands a renderer with the case's style, and a target over noise, to `draw`.
    fn draw_with(&self, draw: impl FnOnce(&Renderer, PvTarget)) -> Picture {
        let mut picture = Picture::noise(self.scene.size);
        let flags = if self.clear { PV_TARGET_CLEAR } else { 0 };
        RENDERER.with(|renderer| {
            renderer.style_vignette(|style| *style = self.vignette).set_opacity(self.scene.vignette);
            renderer.style_puddles(|style| {
                (style.flags, style.halo_reach, style.glow_width) =
                    (self.merge_rims.into(), self.halo_reach, self.glow_width);
            });
            draw(renderer, PvTarget { alpha: self.alpha, flags, ..picture.target() });
        });
        picture
    }

    fn draw(&self) -> Picture {
        self.draw_with(|renderer, target| _ = renderer.puddles(&target, &self.scene.frame()))
    }
}

fn holds(rect: PvRect, x: usize, y: usize) -> bool {
    (rect.x..rect.x + rect.width).contains(&(x as i32)) && (rect.y..rect.y + rect.height).contains(&(y as i32))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_layout_changes_no_byte_and_padding_is_untouched(
        case in case(200), offset in 0..64usize, padding in 0..70usize, bgra in any::<bool>(), bottom_up in any::<bool>(),
    ) {
        let [width, height] = case.scene.size;
        let stride = width * 4 + padding;
        let lay_out = |picture: &Picture| {
            let mut memory = vec![0xa5; offset + stride * height + 64];
            for (x, y, [r, g, b, a]) in picture.enumerate() {
                let at = offset + stride * if bottom_up { height - 1 - y } else { y } + 4 * x;
                memory[at..at + 4].copy_from_slice(&if bgra { [b, g, r, a] } else { [r, g, b, a] });
            }
            memory
        };
        let mut memory = lay_out(&Picture::noise(case.scene.size));
        case.draw_with(|renderer, target| {
            let (pixels, size) = (memory[offset..].as_mut_ptr(), stride * height - padding);
            let flags = target.flags | u32::from(bottom_up);
            renderer.puddles(&PvTarget { pixels, size, stride, flags, format: bgra.into(), ..target }, &case.scene.frame());
        });
        prop_assert!(memory == lay_out(&case.draw()));
    }

    #[test]
    fn a_clip_changes_no_byte_and_drawn_holds_every_change(case in case(200), clip in clip()) {
        let mut drawn = PvRect::default();
        let clipped = case.draw_with(|renderer, target| {
            drawn = renderer.puddles(&PvTarget { flags: target.flags | PV_TARGET_CLIP, clip, ..target }, &case.scene.frame());
        });
        let (whole, before) = (case.draw(), Picture::noise(case.scene.size));
        let blank = [0, 0, 0, if case.alpha == PV_ALPHA_IGNORED { 255 } else { 0 }];
        for (x, y, pixel) in clipped.enumerate() {
            let undrawn = if case.clear && holds(clip, x, y) { blank } else { before.at(x, y) };
            assert_eq!(pixel, if holds(clip, x, y) { whole.at(x, y) } else { undrawn }, "at {x}, {y}");
            assert!(if holds(drawn, x, y) { holds(clip, x, y) } else { pixel == undrawn }, "{drawn:?} at {x}, {y}");
        }
    }

    #[test]
    fn the_thread_count_changes_no_byte(mut case in case(200), threads in prop_oneof![Just(0), 2..5u32]) {
        // A draw wakes a thread for each 65,536 pixels, so this has work for three or more.
        case.scene.size = case.scene.size.map(|side| side + 400);
        let shared = case.draw_with(|renderer, target| {
            renderer.set_threads(threads);
            renderer.puddles(&target, &case.scene.frame());
            renderer.set_threads(1);
        });
        prop_assert!(shared == case.draw());
    }

    #[test]
    #[cfg_attr(not(target_arch = "x86_64"), ignore = "one instruction set: tests/golden holds it to the others' bytes")]
    fn the_instruction_set_changes_no_byte(case in case(200)) {
        let pictures: Vec<_> = Backend::instruction_sets().into_iter().map(|(_, backend)| case.draw_with(|renderer, target| {
            renderer.set_backend(backend);
            renderer.puddles(&target, &case.scene.frame());
        })).collect();
        prop_assert!(pictures.len() > 1, "this processor has only one instruction set, so nothing was compared");
        prop_assert!(pictures[1..].iter().all(|picture| *picture == pictures[0]));
    }

    #[test]
    fn true_bounds_change_no_byte(case in case(200)) {
        let unculled = case.draw_with(|renderer, target| _ = renderer.puddles(&target, &case.scene.frame().without_bounds()));
        prop_assert!(unculled == case.draw());
    }

    #[test]
    fn the_fused_vignette_is_a_second_call(case in case(200)) {
        let apart = case.draw_with(|renderer, target| {
            renderer.puddles(&target, &Scene { vignette: 0.0, ..case.scene.clone() }.frame());
            renderer.vignette(&PvTarget { flags: 0, ..target });
        });
        prop_assert!(apart == case.draw());
    }

    #[test]
    fn pixels_out_of_reach_keep_their_bytes(mut case in case(200)) {
        (case.clear, case.scene.vignette, case.scene.active) = (false, 0.0, PV_NO_GROUP);
        let (Scene { size, camera, pixel_ratio, y_up, .. }, before) = (&case.scene, Picture::noise(case.scene.size));
        let ((sin, cos), scale) = (camera.rotation.sin_cos(), camera.zoom * pixel_ratio);
        let margin = (f64::from(case.glow_width.max(2.0)) / 2.0 * pixel_ratio + 0.51) / scale;
        for (x, y, _) in case.draw().enumerate().filter(|&(x, y, pixel)| pixel != before.at(x, y)) {
            let across = (x as f64 + 0.5 - size[0] as f64 / 2.0) / scale;
            let down = (y as f64 + 0.5 - size[1] as f64 / 2.0) / if *y_up { -scale } else { scale };
            let world = (camera.x + across * cos - down * sin, camera.y + across * sin + down * cos);
            let reaches = |member: &Member| {
                (world.0 - member.0).hypot(world.1 - member.1) < member.2 * f64::from(case.halo_reach.max(1.03)) + margin
            };
            assert!(case.scene.groups.iter().flat_map(|group| &group.members).any(reaches), "at {x}, {y}");
        }
    }

    #[test]
    fn a_refused_call_writes_nothing(case in case(200), fault in any::<prop::sample::Index>()) {
        let mut scene = Scene { warp_t: 0.5, ..case.scene.clone() };
        scene.groups.extend(Scene::sample().groups);
        let mut frame = scene.frame().without_bounds();
        fault.get_mut(&mut frame.members).y = f64::NAN;
        let after = case.draw_with(|renderer, target| {
            let status = unsafe { pv_render_warp_puddles(renderer.0, &target, &frame.raw, std::ptr::null_mut()) };
            assert_eq!(status, PV_ERROR_INVALID);
        });
        prop_assert!(after == Picture::noise(scene.size));
    }
}
