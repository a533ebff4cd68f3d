//! Many threads on one renderer.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use crate::support::*;

fn scene() -> Scene {
    Scene {
        size: [501, 303],
        vignette: 0.6,
        camera: Camera { zoom: 2.5, ..Camera::default() },
        ..Scene::sample().warped(0.4)
    }
}

#[test]
fn disjoint_clips_drawn_at_once_make_the_whole() {
    let (renderer, scene) = (Renderer::new(), scene());
    let expected = renderer.draw(&scene);
    let mut picture = Picture::filled(scene.size, BACKDROP);
    let address = picture.target().pixels.expose_provenance();
    thread::scope(|scope| {
        for (x, y) in (-11..501).step_by(173).flat_map(|x| (-5..303).step_by(61).map(move |y| (x, y))) {
            let (renderer, scene) = (&renderer, &scene);
            scope.spawn(move || {
                let (pixels, clip) =
                    (std::ptr::with_exposed_provenance_mut(address), PvRect { x, y, width: 173, height: 61 });
                let target = PvTarget { pixels, flags: PV_TARGET_CLIP, clip, ..Picture::noise(scene.size).target() };
                renderer.puddles(&target, &scene.frame());
            });
        }
    });
    assert!(picture == expected);
}

#[test]
fn a_draw_keeps_the_settings_that_it_found_through_any_other_call() {
    let (renderer, scene) = (Renderer::new(), scene());
    let restyle = |look: u32| {
        renderer.style_puddles(|style| {
            (style.nebula_seed, style.flags, style.glow_width) = (look, look, look as f32 * 20.0)
        })
    };
    let looks = [0, 1].map(|look| restyle(look).draw(&scene));
    let is_done = AtomicBool::new(false);
    thread::scope(|scope| {
        let meddle = |step: &dyn Fn(u32)| {
            (0..).take_while(|_| !is_done.load(Ordering::Relaxed)).for_each(|turn| {
                step(turn);
                thread::sleep(std::time::Duration::from_millis(2));
            })
        };
        scope.spawn(move || meddle(&|turn| _ = restyle(turn % 2)));
        let renderer = &renderer;
        scope.spawn(move || {
            meddle(&|turn| if turn % 3 == 0 { renderer.dispose() } else { renderer.set_threads(turn % 5) })
        });
        let drawers = [(); 3].map(|()| scope.spawn(|| (0..60).all(|_| looks.contains(&renderer.draw(&scene)))));
        let outcomes = drawers.map(|drawer| drawer.join());
        is_done.store(true, Ordering::Relaxed);
        assert!(outcomes.into_iter().all(|outcome| outcome.unwrap()));
    });
}
