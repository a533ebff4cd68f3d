//! Times this library and vello_cpu on the classic scenes, and prints a Markdown table. Usage: `scripts/bench vello`.
//!
//! Both run on one thread with the widest vectors there are. They take turns of a few frames, each on a freshly written
//! buffer, and a scene counts only if their pictures agree.

mod effects;
mod nebula;

/// The tests' scenes and pictures.
#[allow(dead_code)]
#[path = "../../../tests/support"]
mod support {
    mod picture;
    mod scene;

    pub use self::{picture::*, scene::*};
}

use std::ptr;
use std::time::Instant;

use effects::Peer;
use puddle_vignette::ffi::{PV_OK, pv_default_renderer, pv_render_warp_puddles, pv_set_vignette_opacity};
use support::{BACKDROP, Picture, Scene};

const TURNS: usize = 11;
const FRAMES_A_TURN: usize = 5;

fn main() {
    let scenes: Vec<Scene> = serde_json::from_str(include_str!("../../scenes.json")).unwrap();
    println!("| scene | this library, ms | vello_cpu, ms | times as fast |\n| --- | --- | --- | --- |");
    for scene in &scenes {
        let mut frame = scene.frame();
        let mut draw_ours = |picture: &mut Picture, time| {
            frame.raw.time = time;
            // SAFETY: the target and the frame point into `picture` and `frame`, which outlive the call.
            let status = unsafe {
                pv_set_vignette_opacity(pv_default_renderer(), scene.vignette);
                pv_render_warp_puddles(pv_default_renderer(), &picture.target(), &frame.raw, ptr::null_mut())
            };
            assert_eq!(status, PV_OK);
        };
        let mut peer = Peer::new(scene.size);

        let [mut picture, mut expected] = [(); 2].map(|()| Picture::filled(scene.size, BACKDROP));
        draw_ours(&mut expected, scene.time);
        peer.draw(&mut picture, scene, scene.time);
        // The tests allow a browser the same worst block, and half the mean error: vello rounds each step to 8 bits.
        picture.assert_close_to(&expected, &format!("vello-{}", scene.name), 2.0, 32.0);

        let turns: [_; TURNS] = std::array::from_fn(|turn| {
            let start = scene.time + (turn * FRAMES_A_TURN) as f64 / 60.0;
            let ours = time_turn(&mut picture, start, &mut draw_ours);
            (ours, time_turn(&mut picture, start, |picture, time| peer.draw(picture, scene, time)))
        });
        let (ours, theirs) = (median(turns.map(|turn| turn.0)), median(turns.map(|turn| turn.1)));
        // Dividing within a turn cancels a change in the machine's speed.
        let ratio = median(turns.map(|(ours, theirs)| theirs / ours));
        println!("| {} | {ours:.2} | {theirs:.1} | {ratio:.1} |", scene.name);
    }
}

/// Milliseconds of the median frame, which leaves out the first, slowed by the other library's use of the cache.
fn time_turn(picture: &mut Picture, start: f64, mut draw: impl FnMut(&mut Picture, f64)) -> f64 {
    median::<FRAMES_A_TURN>(std::array::from_fn(|frame| {
        picture.pixels.fill(BACKDROP);
        let began = Instant::now();
        draw(picture, start + frame as f64 / 60.0);
        began.elapsed().as_secs_f64() * 1e3
    }))
}

fn median<const N: usize>(mut values: [f64; N]) -> f64 {
    values.sort_by(f64::total_cmp);
    values[N / 2]
}
