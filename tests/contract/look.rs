//! What each field that goes beyond the classic look does, and what the presets promise.

use crate::support::*;

const PRESETS: [&str; 5] = ["deep", "ember", "frost", "calm", "pixel"];
const GREY: [u8; 4] = [128, 128, 128, 255];

fn one(radius: f64) -> Scene {
    Scene { size: [320, 240], time: 2.3, ..Scene::of(&[&[(0.0, 0.5, radius, 1)]]) }
}

/// With a plain grey window, and no decoration but those that `text` gives a colour.
fn only(text: &str) -> Renderer {
    let off = BARE.split('&').filter(|pair| !text.contains(&pair[..=pair.find('=').unwrap()]));
    let renderer = Renderer::styled(&off.chain([text, "ripple_alpha=0&pulse_depth=0"]).collect::<Vec<_>>().join("&"));
    renderer.show(0, &Picture::filled([1, 1], GREY));
    renderer
}

/// One channel along a row, from the centre of `one` outwards.
fn profile(picture: &Picture, channel: usize) -> Vec<u8> {
    (160..320).map(|x| picture.at(x, 120)[channel]).collect()
}

fn differences<'a>(a: &'a Picture, b: &'a Picture) -> impl Iterator<Item = (usize, usize)> + 'a {
    a.enumerate().filter(|&(x, y, pixel)| pixel != b.at(x, y)).map(|(x, y, _)| (x, y))
}

#[test]
fn a_soft_glow_falls_off_from_the_outline_without_a_step() {
    let glow =
        |softness| profile(&only(&format!("glow=f00&glow_width=60&glow_softness={softness}")).layer(&one(60.0)), 0);
    let steepest = |light: &[u8]| light[62..].windows(2).map(|pair| pair[0].abs_diff(pair[1])).max().unwrap();
    let (flat, half, soft) = (glow(0.0), glow(0.5), glow(1.0));
    assert!(flat[62..89].iter().all(|&light| light == 255) && flat[91] == 0);
    assert!(soft[62] > 128 && soft[62..].is_sorted_by(|a, b| a >= b) && soft[159] == 0, "{soft:?}");
    assert!(steepest(&soft) <= 24 && steepest(&half) < steepest(&flat) && half != soft);
}

#[test]
fn a_tinting_halo_shows_on_snow() {
    let halo = |tint: f32| {
        let renderer = only(&format!("halo=00f&halo_tint={tint}"));
        renderer.draw_over(&one(60.0), &Picture::filled([320, 240], [255; 4]), PV_ALPHA_IGNORED, 0)
    };
    let [added, half, laid] = [0.0, 0.5, 1.0].map(|tint| halo(tint).at(222, 120));
    assert!(
        added == [255; 4] && laid[0] < 90 && laid[2] == 255 && half[0].abs_diff(laid[0].midpoint(255)) <= 2,
        "{laid:?}"
    );
}

#[test]
fn halo_limit_narrows_only_a_halo_that_would_be_wider() {
    let (limited, free) = (only("halo=f00&halo_reach=2&halo_limit=20"), only("halo=f00&halo_reach=2"));
    assert!(limited.layer(&one(15.0)) == free.layer(&one(15.0)));
    let zoomed = Scene { pixel_ratio: 2.0, camera: Camera { zoom: 0.25, ..Camera::default() }, ..one(160.0) };
    for (scene, end) in [(one(80.0), 100), (zoomed, 120)] {
        let light = profile(&limited.layer(&scene), 0);
        assert!(light[81] > 200 && light[end - 4] > 0 && light[end..].iter().all(|&light| light == 0), "{light:?}");
    }
}

#[test]
fn limited_arcs_hug_the_rim_and_are_as_dense_on_a_lake_as_on_a_pond() {
    let (with_arcs, without) = (only("arc=fff&arc_limit=40"), only(""));
    let densities = [100.0, 4e3, 1e6].map(|radius: f64| {
        let sparks = (0..60).map(|tick| {
            let scene = Scene {
                size: [600, 260],
                time: f64::from(tick) / 20.0,
                ..Scene::of(&[&[(0.0, radius - 100.0, radius, 1)]])
            };
            let (lit, plain) = (with_arcs.draw(&scene), without.draw(&scene));
            let outside = |(x, y)| {
                let (x, y) = scene.in_world(x, y);
                x.hypot(y + 100.0 - radius) - radius
            };
            differences(&lit, &plain)
                .map(outside)
                .inspect(|outside| assert!(outside.abs() < 12.0, "{radius}: {outside}"))
                .count()
        });
        sparks.sum::<usize>() as f64 / 600.0
    });
    assert!(densities.iter().all(|density| (0.6..1.6).contains(&(density / densities[0]))), "{densities:?}");
}

#[test]
fn a_shadow_darkens_the_window_inside_its_outline_only() {
    let (shaded, plain) = (only("shadow=000c&shadow_width=20").draw(&one(100.0)), only("").draw(&one(100.0)));
    let grey = profile(&shaded, 0);
    assert!(grey[98] < 64 && grey[78..99].is_sorted_by(|a, b| a >= b), "{grey:?}");
    for (x, y) in differences(&shaded, &plain) {
        assert!((79.0..100.6).contains(&(x as f64 - 159.5).hypot(y as f64 - 120.0)), "at {x}, {y}");
    }
    for text in ["shadow=000c", "shadow_width=20"] {
        assert!(only(text).draw(&one(100.0)) == plain);
    }
}

/// A lake of tiles that is larger than the view.
fn tiles(tile: fn(f64, f64) -> Member) -> Scene {
    let members: Vec<_> =
        (-14..=14).flat_map(|row| (-18..=18).map(move |column| tile(column.into(), row.into()))).collect();
    Scene::of(&[&members])
}

#[test]
fn merged_tiles_that_meet_in_points_look_like_one_puddle() {
    let hexagons = tiles(|column, row| ((column + row / 2.0) * 20.0 * 3f64.sqrt(), row * 30.0, 20.0, 1));
    let squares = tiles(|column, row| (column * 32.0, row * 32.0, 16.0 * 2f64.sqrt(), 1));
    for renderer in ["merge_rims=1", "deep", "pixel"].map(Renderer::styled) {
        for (tiles, step) in
            [&hexagons, &squares].into_iter().flat_map(|tiles| (0..8).map(move |step| (tiles, f64::from(step))))
        {
            let camera = Camera { x: step / 10.0, y: 0.0, zoom: 1.0 + step / 7.0, rotation: step };
            let y_scale = if step < 5.0 { 1.0 } else { 0.5 };
            let [lake, expected] = [tiles.clone(), Scene::of(&[WHOLE_VIEW])]
                .map(|scene| renderer.draw(&Scene { camera, y_scale, ..scene }));
            assert_eq!(lake.worst_difference(&expected), 0, "step {step} of {}", renderer.puddle_style().text());
        }
    }
}

#[test]
fn a_merged_shadow_and_glow_follow_the_distance_to_the_outline() {
    // The two cross at (0, 30) and (0, -30). Between those, either circle's own rim is much nearer than the outline is.
    let scene = Scene::of(&[&[(-39.5, 0.5, 50.0, 0), (40.5, 0.5, 50.0, 0)]]);
    for text in ["shadow=000&shadow_width=12", "glow=f00&glow_width=24&glow_softness=1"] {
        let picture = only(&format!("merge_rims=1&{text}")).draw(&scene);
        for depth in 2..30 {
            let (below_the_crease, within_the_side) = (picture.at(100, 30 + depth)[0], picture.at(10 + depth, 60)[0]);
            assert!(below_the_crease.abs_diff(within_the_side) <= 2, "{text}, {depth} deep");
        }
        assert!(picture.at(100, 32) != GREY && picture.at(100, 60) == GREY);
    }
}

#[test]
fn each_speed_scales_its_own_clock() {
    let at = |time, speeds: [f64; 3]| {
        let [drift, flicker, pulse] = speeds;
        Renderer::styled(&format!("drift_speed={drift}&flicker_speed={flicker}&pulse_speed={pulse}"))
            .draw(&Scene { time, ..one(60.0) })
    };
    let start = at(0.0, [1.0; 3]);
    assert!(at(77.7, [0.0; 3]) == start);
    for only in [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]] {
        let moved = at(0.625, only);
        assert!(moved != start && moved == at(0.625 / 4.0, only.map(|speed| speed * 4.0)), "{only:?}");
    }
}

#[test]
fn pixel_art_has_no_blended_edges() {
    let renderer = only("pixelated=1&edge=f00&edge_width=1&arc=0f0&arc_width=1&glow=00f&glow_width=5");
    for y_scale in [1.0, 0.5] {
        let picture = renderer.draw(&Scene { y_scale, ..Scene::sample() });
        let is_whole = |pixel: &[u8; 4]| {
            (0..3).all(|channel| [0, 255, GREY[channel], BACKDROP[channel]].contains(&pixel[channel]))
        };
        assert!(picture.pixels.iter().all(is_whole) && picture.pixels.contains(&[255, 0, 0, 255]));
    }
}

#[test]
fn detail_adds_fine_structure_and_keeps_a_pale_palette_from_clipping() {
    let view = Scene { size: [512, 512], time: 2.3, ..Scene::of(&[WHOLE_VIEW]) };
    let roughness = [0.0, 0.3, 1.0].map(|detail| {
        let picture = Renderer::styled(&format!("nebula_detail={detail}")).draw(&view);
        picture
            .pixels
            .windows(9)
            .map(|row| (i32::from(row[0][2]) - 2 * i32::from(row[4][2]) + i32::from(row[8][2])).abs().min(20))
            .sum::<i32>()
    });
    assert!(roughness[0] < roughness[1] && 2 * roughness[0] < roughness[2], "{roughness:?}");
    for detail in [0.05, 1.0] {
        let pale =
            format!("nebula_base=ccd&nebula_primary=dce&nebula_secondary=cde&nebula_accent=edd&nebula_detail={detail}");
        let picture = Renderer::styled(&pale).draw(&view);
        assert!(
            picture.pixels.iter().filter(|&&pixel| pixel == [255; 4]).count() < picture.pixels.len() / 100,
            "{detail}"
        );
    }
}

#[test]
fn a_puddle_that_grows_from_nothing_appears_gradually() {
    for preset in PRESETS {
        let (renderer, ground) = (Renderer::styled(preset), Picture::filled([320, 240], BACKDROP));
        let [speck, seed, puddle] =
            [1e-3, 0.1, 12.0].map(|radius| renderer.draw(&one(radius)).worst_difference(&ground));
        assert!(speck <= 2 && seed <= 32 && puddle > 128, "{preset}: {speck}, {seed}, {puddle}");
    }
}

#[test]
fn members_that_share_a_seed_spark_in_step_only_in_the_classic_look() {
    let twins =
        |time| Scene { size: [640, 240], time, ..Scene::of(&[&[(-160.0, 0.0, 60.0, 7)], &[(160.0, 0.0, 60.0, 7)]]) };
    for preset in ["classic"].into_iter().chain(PRESETS) {
        let renderer = Renderer::styled(preset);
        renderer.show(0, &Picture::filled([1, 1], [0, 0, 0, 255]));
        let in_step = [0.0, 1.7, 5.2].map(|time| renderer.draw(&twins(time))).iter().all(|picture| {
            let [left, right] = [0, 320].map(|x| picture.part(PvRect { x, y: 0, width: 320, height: 240 }));
            left.worst_difference(&right) <= 2
        });
        assert_eq!(in_step, preset == "classic", "{preset}");
    }
}

#[test]
fn a_members_arcs_stay_the_same_as_the_camera_pans_and_others_leave_the_view() {
    let renderer = only("arc=fff&arc_limit=40&merge_rims=1");
    let scene = Scene {
        time: 1.0,
        ..Scene::of(&[&[(-120.0, 0.0, 30.0, 7)], &[(-130.0, 40.0, 40.0, 7), (0.0, 900.0, 900.0, 7)]])
    };
    let [here, there] =
        [0.0, 64.0].map(|x| renderer.draw(&Scene { camera: Camera { x, ..Camera::default() }, ..scene.clone() }));
    let columns = |x| PvRect { x, y: 0, width: 136, height: 120 };
    assert!(here.part(columns(64)).worst_difference(&there.part(columns(0))) <= 1 && here != only("").draw(&scene));
}

#[test]
fn calm_has_no_more_than_three_sudden_changes_a_second() {
    let renderer = Renderer::styled("calm");
    let frames: Vec<_> =
        (0..=120).map(|frame| renderer.draw(&Scene { time: f64::from(frame) / 60.0, ..one(80.0) })).collect();
    assert!(frames.windows(2).filter(|pair| pair[0].worst_difference(&pair[1]) > 24).count() <= 6);
}
