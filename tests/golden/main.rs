//! The bytes that this version draws, as committed in this folder. `PV_BLESS=1` renews them.

#[path = "../support/c.rs"]
mod c;
#[path = "../support/mod.rs"]
mod support;

use std::process::Command;
use std::{env, fs};

use puddle_vignette::style::{PuddleStyle, Style};
use support::*;

const HASHES: &str = "tests/golden/hashes.txt";
const ADVICE: &str = "If the change is meant, run `PV_BLESS=1 cargo test --test golden`.";

fn blessing() -> bool {
    env::var_os("PV_BLESS").is_some()
}

#[test]
fn the_cross_platform_scenes_have_their_hashes() {
    let program = c::compile("scenes", "c11", &["tests/cross/main.c", "tests/cross/scenes.c"]);
    let hashes = |threads| c::run(Command::new(&program).arg(threads)).replace('\r', "");
    if blessing() {
        fs::write(HASHES, hashes("1")).unwrap();
    }
    let expected = fs::read_to_string(HASHES).unwrap();
    for threads in ["1", "3"] {
        let actual = hashes(threads);
        let changed: Vec<_> = actual.lines().filter(|line| !expected.lines().any(|known| known == *line)).collect();
        assert!(
            actual == expected,
            "With {threads} thread(s), {} of {} scenes are not among the {} of {HASHES}: {:#?}\n{ADVICE}",
            changed.len(),
            actual.lines().count(),
            expected.lines().count(),
            &changed[..changed.len().min(10)],
        );
    }
}

/// A hash says that something has changed, and these show what.
#[test]
fn the_classic_look_has_its_pictures() {
    let scene = Scene::sample();
    let lone_vignette = Scene { vignette: 0.6, ..Scene::default() };
    assert_golden("vignette", &Renderer::new().draw(&lone_vignette));
    assert_golden("exterior", &Renderer::new().draw(&scene));
    assert_golden("transition", &Renderer::new().draw(&scene.clone().warped(0.4)));
    assert_golden("interior", &Renderer::new().draw(&scene.clone().warped(1.0)));
    assert_golden("merged", &Renderer::new().style_puddles(|style| style.flags |= PV_PUDDLE_MERGE_RIMS).draw(&scene));
}

#[test]
fn every_other_preset_has_its_picture() {
    let scene = Scene { size: [240, 144], camera: Camera { zoom: 1.25, ..Camera::default() }, ..Scene::sample() };
    for preset in &PuddleStyle::PRESETS[1..] {
        assert_golden(preset.name, &Renderer::styled(preset.name).draw(&scene));
    }
}

/// Requires the very bytes of `tests/golden/NAME.png`.
#[track_caller]
fn assert_golden(name: &str, actual: &Picture) {
    let path = format!("tests/golden/{name}.png");
    if blessing() {
        actual.save(&path);
    }
    let expected = Picture::decode(&fs::read(&path).unwrap_or_else(|error| panic!("{path}: {error}. {ADVICE}")));
    if *actual != expected {
        let failure = format!("target/failures/{name}-actual.png");
        actual.save(&failure);
        panic!("{failure} differs from {path} by up to {} levels. {ADVICE}", actual.worst_difference(&expected));
    }
}
