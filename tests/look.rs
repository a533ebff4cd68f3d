//! The default look, against a real browser.

mod support;

use support::*;

#[test]
#[ignore = "needs Chromium: scripts/test core runs it"]
fn pictures_are_those_of_chromium() {
    let scenes: Vec<Scene> = serde_json::from_str(include_str!("browser/scenes.json")).unwrap();
    for (scene, expected) in scenes.iter().zip(browser::pictures(&scenes)) {
        let renderer = Renderer::new();
        for (slot, text) in (0..).zip(&scene.styles) {
            renderer.set_style(slot, text);
        }
        renderer.draw(scene).assert_close_to(&expected, &scene.name, 1.0, 32.0);
    }
}
