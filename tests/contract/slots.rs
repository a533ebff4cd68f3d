//! The 64 style slots.

use std::ptr;

use crate::support::*;

fn style_at(renderer: &Renderer, slot: u32) -> PvPuddleStyle {
    let mut style = PvPuddleStyle::parsed("pixel");
    ok(unsafe { pv_get_puddle_style_at(renderer.0, slot, &mut style) });
    style
}

#[test]
fn each_slot_keeps_its_own_style_and_null_resets_it() {
    let (renderer, default) = (Renderer::new(), PvPuddleStyle::parsed(""));
    for slot in 0..PV_STYLE_SLOTS {
        assert_eq!(style_at(&renderer, slot), default);
        renderer.set_style(slot, &format!("nebula_seed={slot}"));
    }
    renderer.dispose();
    ok(unsafe { pv_set_puddle_style_at(renderer.0, 9, ptr::null()) });
    for slot in 0..PV_STYLE_SLOTS {
        assert_eq!(style_at(&renderer, slot).nebula_seed, if slot == 9 { default.nebula_seed } else { slot });
    }
    assert_eq!(renderer.puddle_style(), style_at(&renderer, 0));
}

#[test]
fn a_slot_past_the_last_is_refused() {
    let (renderer, mut style) = (Renderer::new(), PvPuddleStyle::parsed("deep"));
    for slot in [PV_STYLE_SLOTS, u32::MAX] {
        unsafe {
            assert_refused(pv_set_puddle_style_at(renderer.0, slot, &style), PV_ERROR_INVALID, "slot");
            assert_refused(pv_get_puddle_style_at(renderer.0, slot, &mut style), PV_ERROR_INVALID, "slot");
            assert_refused(pv_set_puddle_picture(renderer.0, slot, ptr::null()), PV_ERROR_INVALID, "slot");
        }
    }
}

#[test]
fn groups_in_several_styles_are_each_drawn_as_if_alone() {
    let styles = [(0, "halo=f00"), (63, "ember"), (7, "nebula_seed=5&glow_width=40&pixelated=1"), (30, "classic")];
    let mixed = Renderer::new();
    // The last is never set.
    for (slot, text) in &styles[..3] {
        mixed.set_style(*slot, text);
    }
    let members = [-240.0, -80.0, 80.0, 240.0].map(|x| [(x, 0.0, 30.0, 1), (x + 15.0, 10.0, 22.0, 2)]);
    let scene = Scene { size: [640, 120], time: 3.3, ..Scene::of(&members.each_ref().map(|group| &group[..])) };
    let picture = mixed.draw(&scene.clone().with_states(&styles.map(|(slot, _)| State::styled(slot))));
    for (index, (_, text)) in styles.into_iter().enumerate() {
        let column = PvRect { x: 160 * index as i32, y: 0, width: 160, height: 120 };
        assert!(picture.part(column) == Renderer::styled(text).draw(&scene).part(column), "{text}");
    }
}

#[test]
fn the_classic_interior_has_its_groups_style() {
    let (scene, text) = (Scene::sample().warped(1.0), "nebula_seed=5&edge=f00&merge_rims=1");
    let picture =
        Renderer::new().set_style(3, text).draw(&scene.clone().with_states(&[State::styled(0), State::styled(3)]));
    assert!(picture == Renderer::styled(text).draw(&scene));
}

#[test]
fn a_group_is_culled_by_the_reach_of_its_own_style() {
    for (text, x) in [("halo_reach=4", 200.0), ("glow_width=256&pulse_depth=0", 250.0)] {
        let scene = Scene::of(&[&[(x, 0.0, 40.0, 0)]]);
        let expected = Renderer::styled(text).draw(&scene);
        assert!(expected.at(199, 60) != BACKDROP);
        assert!(Renderer::new().set_style(5, text).draw(&scene.with_states(&[State::styled(5)])) == expected);
    }
}

#[test]
fn changing_one_slot_leaves_another_that_shared_its_nebula() {
    let (renderer, scene) = (Renderer::styled("nebula_seed=1"), Scene::sample().with_states(&[State::styled(1); 2]));
    let first = renderer.set_style(1, "nebula_seed=1").draw(&scene);
    renderer.set_style(0, "nebula_seed=2").prepare();
    assert!(renderer.draw(&Scene::sample()) != first && renderer.draw(&scene) == first);
}
