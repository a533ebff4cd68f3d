//! Times this library and vello_cpu on the classic scenes, and prints a Markdown table. Usage: `scripts/bench vello`.
//!
//! Both run on one thread with the widest vectors there are. They take turns of a few frames, each on a freshly written
//! buffer, and a scene counts only if their pictures agree.

mod effects;
mod nebula;

/// The tests' scenes, pictures and renderer.
#[allow(dead_code)]
#[path = "../../../tests/support"]
mod support {
    mod picture;
    mod renderer;
    mod scene;

    pub use self::{picture::*, renderer::*, scene::*};
}

use std::time::Instant;

use effects::Peer;
use support::{BACKDROP, Picture, Renderer, Scene};

const TURNS: usize = 11;
const FRAMES_A_TURN: usize = 5;

fn main() {
    let scenes: Vec<Scene> = serde_json::from_str(include_str!("../../scenes.json")).unwrap();
    println!("| scene | this library, ms | vello_cpu, ms | times as fast |\n| --- | --- | --- | --- |");
    for scene in &scenes {
        let (renderer, mut peer) = (Renderer::new(), Peer::new(scene.size));
        let mut picture = Picture::filled(scene.size, BACKDROP);

        // The tests allow a browser the same worst block, and half the mean error: vello rounds each step to 8 bits.
        peer.draw(&mut picture, scene, scene.time);
        picture.assert_close_to(&renderer.draw(scene), &format!("vello-{}", scene.name), 2.0, 32.0);

        let mut frame = scene.frame();
        let turns: [_; TURNS] = std::array::from_fn(|turn| {
            let start = scene.time + (turn * FRAMES_A_TURN) as f64 / 60.0;
            let ours = time_turn(&mut picture, start, |picture, time| {
                frame.raw.time = time;
                renderer.puddles(&picture.target(), &frame);
            });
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
