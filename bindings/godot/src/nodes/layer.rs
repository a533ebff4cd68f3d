//! The node that draws puddles.

use std::collections::HashMap;

use godot::classes::Engine;
use godot::classes::notify::CanvasItemNotification;
use godot::prelude::*;
use puddle_vignette::ffi::{PV_NO_GROUP, PvGroup, PvMember};

use super::group::WarpPuddleGroup2D;
use super::puddle::WarpPuddle2D;
use super::{RESOLUTION_SCALES, draws_on_demand};
use crate::library::{self, Frame, Plain, Renderer};
use crate::overlay::Overlay;
use crate::problems::Problems;
use crate::styles::WarpPuddleStyle;
use crate::view::View;

/// Draws every puddle below it.
///
/// Each [WarpPuddle2D] below this node, at any depth, is drawn in tree order into one image that covers the viewport.
/// The image takes this node's place in the drawing order: over what comes before it, and under its children.
///
/// To go into a pool, set [member active_group] and tween [member warp] to 1. To come out, tween it back to 0.
#[derive(GodotClass)]
#[class(tool, init, base = Node2D)]
pub struct WarpPuddleLayer2D {
    /// The look of the puddles, or `null` for the default look.
    #[export]
    style: Option<Gd<WarpPuddleStyle>>,
    /// The group that [member warp] leads into. Leave it set until [member warp] is back at 0.
    #[export]
    #[var(get, set)]
    active_group: PhantomVar<Option<Gd<WarpPuddleGroup2D>>>,
    /// From 0, outside, to 1, inside [member active_group], where the nebula fills that group and all else is black.
    #[export(range = (0.0, 1.0, 0.001))]
    warp: f64,

    /// The clock of the animation. It stands still in the editor, and while this node is paused.
    #[export_group(name = "Time")]
    #[export(range = (0.0, 60.0, 0.001, or_greater, or_less, suffix = "s"))]
    time: f64,
    /// How fast [member time] runs. Set it to 0 to drive the clock yourself.
    #[export(range = (0.0, 4.0, 0.01, or_greater, or_less))]
    #[init(val = 1.0)]
    speed_scale: f64,

    /// The size of the image as a share of the viewport's. At 0.5 there is a quarter as much to draw and upload.
    #[export_group(name = "Performance")]
    #[export(range = (0.1, 1.0, 0.01))]
    #[init(val = 1.0)]
    resolution_scale: f64,
    /// How many threads draw. 1 is the main thread alone, and 0 is one for each core.
    #[export(range = (0.0, 256.0, 1.0))]
    #[init(val = 1)]
    thread_count: i64,

    /// An id and not a reference, because the group may be freed at any time.
    active_group_id: Option<InstanceId>,
    #[init(val = 1)]
    threads_in_use: u32,
    is_prepared: bool,
    renderer: Renderer,
    overlay: Option<Overlay>,
    problems: Problems,
    base: Base<Node2D>,
}

#[godot_api]
impl INode2D for WarpPuddleLayer2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::ENTER_TREE => {
                self.overlay = Some(Overlay::attach(&self.to_gd().upcast()));
                self.base_mut().set_process_internal(true);
            }
            CanvasItemNotification::EXIT_TREE => self.overlay = None,
            CanvasItemNotification::INTERNAL_PROCESS => self.tick(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.problems.warnings()
    }
}

#[godot_api]
impl WarpPuddleLayer2D {
    /// Returns how many images have been sent to the GPU since this node entered the tree. None is sent while no puddle
    /// is in view, or while nothing changes.
    #[func]
    fn get_upload_count(&self) -> i64 {
        self.overlay.as_ref().map_or(0, |overlay| overlay.upload_count)
    }

    #[func(rename = _refresh)]
    fn refresh(&mut self) {
        let node = self.to_gd().upcast::<Node2D>();
        if !node.is_visible_in_tree() {
            return;
        }
        let mut problems = Problems::default();
        self.configure(&mut problems);
        self.draw_puddles(&node, &mut problems);
        if self.problems.replace(problems, &node) {
            self.base_mut().update_configuration_warnings();
        }
    }

    #[func]
    fn get_active_group(&self) -> Option<Gd<WarpPuddleGroup2D>> {
        Gd::try_from_instance_id(self.active_group_id?).ok()
    }

    #[func]
    fn set_active_group(&mut self, group: Option<Gd<WarpPuddleGroup2D>>) {
        self.active_group_id = group.map(|group| group.instance_id());
    }
}

impl WarpPuddleLayer2D {
    fn tick(&mut self) {
        let step = self.base().get_process_delta_time() * self.speed_scale;
        if step.is_finite() && !Engine::singleton().is_editor_hint() {
            self.time += step;
        }
        if draws_on_demand() {
            self.refresh();
        }
    }

    fn configure(&mut self, problems: &mut Problems) {
        problems.finite("speed_scale", self.speed_scale, 0.0);
        problems.check("style", self.renderer.set_puddle_style(self.style.as_ref().map(|style| style.bind().raw())));

        let threads = problems.within("thread_count", self.thread_count as f64, 0.0..=256.0) as u32;
        if std::mem::replace(&mut self.threads_in_use, threads) != threads {
            problems.check("threads", self.renderer.set_threads(threads));
        }
        // On the scene's first frame, and not on the one where a puddle first comes into view.
        if !std::mem::replace(&mut self.is_prepared, true) {
            problems.check("nebula", self.renderer.prepare());
        }
    }

    fn draw_puddles(&mut self, node: &Gd<Node2D>, problems: &mut Problems) {
        let resolution_scale = problems.within("resolution_scale", self.resolution_scale, RESOLUTION_SCALES);
        let view = View::of_world(node, resolution_scale as f32);
        let (groups, members) = view.as_ref().map(|view| gather(node, view, problems)).unwrap_or_default();

        let warp = problems.finite("warp", self.warp, 0.0);
        let time = problems.finite("time", self.time, 0.0);
        let active_group_id = self.active_group_id.map_or(PV_NO_GROUP, InstanceId::to_i64);
        if warp > 0.0 && !groups.iter().any(|group| group.id == active_group_id) {
            problems.advise("Warp only fades the puddles out, unless Active Group is a visible group of this layer.");
        }

        let Some(overlay) = &mut self.overlay else { return };
        let Some(view) = view.filter(|_| !groups.is_empty()) else { return overlay.hide() };
        let pixel_ratio = view.pixel_ratio.into();
        let frame = Frame { groups: &groups, members: &members, active_group_id, warp, time, pixel_ratio };
        let mut fingerprint = frame.fingerprint();
        fingerprint.extend(self.renderer.puddle_style().bytes());
        let shown = overlay.show(node, &view, fingerprint, |target| self.renderer.draw_puddles(target, &frame));
        problems.check("frame", shown);
    }
}

/// The layer's visible puddles, with each group in the place of its first one.
fn gather(layer: &Gd<Node2D>, view: &View, problems: &mut Problems) -> (Vec<PvGroup>, Vec<PvMember>) {
    let mut places = HashMap::new();
    let mut placed = Vec::new();
    let mut has_puddles = false;
    for node in WarpPuddle2D::all(layer) {
        let puddle = node.bind();
        if puddle.layer() != Some(layer.instance_id()) {
            continue;
        }
        has_puddles = true;
        if node.is_visible_in_tree() {
            let (group, next_place) = (puddle.group(), places.len());
            let place = *places.entry(group).or_insert(next_place);
            problems.check("puddle", puddle.member(view).map(|member| placed.push((place, group, member))));
        }
    }
    if !has_puddles {
        problems.advise("This layer has nothing to draw. Add a WarpPuddle2D below it.");
    }

    placed.sort_by_key(|&(place, ..)| place);
    let (mut groups, mut members) = (Vec::new(), Vec::new());
    for group in placed.chunk_by(|a, b| a.0 == b.0) {
        groups.push(library::group(group[0].1.to_i64(), members.len(), group.len()));
        members.extend(group.iter().map(|&(.., member)| member));
    }
    (groups, members)
}
