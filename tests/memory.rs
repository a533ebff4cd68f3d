//! What is allocated, when, and what happens if it cannot be.
#![allow(unsafe_code, clippy::undocumented_unsafe_blocks)]

mod support;

use std::ptr;

use support::allocator::{Counting, failing_after, usage_of};
use support::*;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

const NEBULA_BYTES: isize = 4 << 20;

/// 24 members, placed and grouped differently at each step.
fn moving(step: u32) -> Scene {
    let member = |index: u32| {
        let (sin, cos) = f64::from(index * step).sin_cos();
        (90.0 * cos * sin, 50.0 * sin, f64::from(1 + (index * 7 + step) % 40), index)
    };
    let members: Vec<Member> = (0..24).map(member).collect();
    let groups: Vec<_> = members.chunks([24, 1, 3, 12][step as usize % 4]).collect();
    let (time, warp_t) = (f64::from(step) / 7.0, f64::from(step % 5) / 4.0);
    Scene { time, active: 0, vignette: 0.5, ..Scene::of(&groups).warped(warp_t) }
}

#[test]
fn a_steady_frame_allocates_nothing() {
    for flags in [0, PV_PUDDLE_MERGE_RIMS] {
        let (renderer, mut picture) = (Renderer::new(), Picture::noise([200, 120]));
        renderer.style_puddles(|style| style.flags = flags).puddles(&picture.target(), &moving(0).frame());
        for step in 1..200 {
            let (frame, target) = (moving(step).frame(), PvTarget { alpha: step % 4, ..picture.target() });
            let usage = usage_of(|| {
                renderer.puddles(&target, &frame);
                renderer.vignette(&target);
            });
            assert_eq!(usage.allocations, 0, "step {step}");
        }
    }
}

#[test]
fn the_nebula_is_built_only_when_needed_and_dispose_frees_everything() {
    let (renderer, mut picture) = (Renderer::new(), Picture::noise([200, 120]));
    let (target, empty, frame) = (picture.target(), Scene::default().frame(), Scene::sample().frame());
    let usage = usage_of(|| {
        renderer.vignette(&target);
        renderer.puddles(&target, &empty);
        renderer.dispose();
    });
    assert!(usage.peak_bytes < NEBULA_BYTES / 8 && usage.bytes == 0, "{usage:?}");
    let usage = usage_of(|| {
        renderer.prepare();
        renderer.puddles(&target, &frame);
        renderer.dispose();
    });
    assert!((NEBULA_BYTES..10 << 20).contains(&usage.peak_bytes) && usage.bytes == 0, "{usage:?}");
}

#[test]
fn only_the_nebulas_palette_or_seed_rebuilds_it() {
    let renderer = Renderer::new();
    let rebuilds =
        |change: fn(&mut PvPuddleStyle)| usage_of(|| renderer.style_puddles(change).prepare()).allocations > 0;
    assert!(rebuilds(|_| {}) && !rebuilds(|_| {}));
    assert!(
        !rebuilds(undecorated)
            && !rebuilds(|style| (style.flags, style.ripple_alpha, style.nebula_base.a) = (1, 0.9, 0.0))
    );
    assert!(rebuilds(|style| style.nebula_seed += 1) && rebuilds(|style| style.nebula_accent.g = 1.0));
}

#[test]
fn each_failed_allocation_is_an_error_that_the_renderer_survives() {
    let (scene, merged) = (Scene::sample().warped(0.5), |style: &mut PvPuddleStyle| style.flags = PV_PUDDLE_MERGE_RIMS);
    let (expected, frame) = (Renderer::new().style_puddles(merged).draw(&scene), scene.frame());
    let failures = (0..).take_while(|&allowed| {
        let (renderer, mut picture) = (Renderer::new(), Picture::noise(scene.size));
        let (raw, target) = (renderer.style_puddles(merged).0, PvTarget { flags: PV_TARGET_CLEAR, ..picture.target() });
        let status =
            failing_after(allowed, || unsafe { pv_render_warp_puddles(raw, &target, &frame.raw, ptr::null_mut()) });
        if status != PV_OK {
            assert_eq!((status, &*last_error()), (PV_ERROR_MEMORY, "out of memory"));
            assert!(picture == Picture::noise(scene.size));
        }
        assert!(renderer.draw(&scene) == expected);
        status != PV_OK
    });
    assert!(failures.count() > 20);

    let mut out = ptr::null_mut();
    assert_eq!((failing_after(0, || unsafe { pv_renderer_create(&mut out) }), out), (PV_ERROR_MEMORY, ptr::null_mut()));
}

#[test]
fn input_past_a_limit_is_refused_before_any_allocation() {
    let (renderer, mut picture) = (Renderer::new(), Picture::noise([8, 8]));
    let mut frame = Scene::of(&[&vec![(0.0, 0.0, 5.0, 0); 1 << 19], &[], &[]]).frame();
    let first = frame.groups[0];
    frame.groups.fill(first);
    let huge = PvTarget { width: 1 << 30, size: usize::MAX, ..picture.target() };
    let statuses = failing_after(0, || unsafe {
        [
            pv_render_warp_puddles(renderer.0, &picture.target(), &frame.raw, ptr::null_mut()),
            pv_draw_vignette(renderer.0, &huge),
        ]
    });
    assert_eq!(statuses, [PV_ERROR_LIMIT; 2]);
}
