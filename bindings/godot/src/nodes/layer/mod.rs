//! The node that draws puddles. For each frame it gathers its `pools`, which the `painter` draws as `frames`.

mod frames;
mod painter;
mod pools;
mod warp;

use godot::classes::Engine;
use godot::classes::notify::CanvasItemNotification;
use godot::prelude::*;

use self::frames::Y_SCALES;
use self::painter::{Painter, Settings};
use self::warp::{DEFAULT_SECONDS, Transition, Warp};
use super::group::WarpPuddleGroup2D;
use super::puddle::WarpPuddle2D;
use super::{RESOLUTION_SCALES, draws_on_demand};
use crate::drawing::{Motion, Overlay, View};
use crate::find;
use crate::library::Result;
use crate::problems::{Problems, title};
use crate::styles::WarpPuddleStyle;

/// Draws every puddle below it.
///
/// Each [WarpPuddle2D] below this node, at any depth, is drawn in tree order. The picture takes this node's place in
/// the drawing order: over what comes before it, and under its children.
///
/// A pool is a [WarpPuddleGroup2D], or a puddle that has no group. [method enter] fades all else to
/// [member void_color], and [method exit] or [method exit_from] brings it back.
#[derive(GodotClass)]
#[class(tool, init, base = Node2D)]
pub struct WarpPuddleLayer2D {
    /// The look of the pools that have none of their own, or `null` for the default look.
    #[export]
    style: Option<Gd<WarpPuddleStyle>>,
    /// The group that stays as [member warp] rises. [method enter] sets it, and so may a game that tweens [member warp]
    /// itself. It is `null` in a puddle that has no group: see [method get_active_pool].
    #[export]
    #[var(get, set)]
    active_group: PhantomVar<Option<Gd<WarpPuddleGroup2D>>>,
    /// From 0, outside, to 1, inside, where all but the active pool is [member void_color]. Setting this or
    /// [member active_group] stops what [method enter] or [method exit] began.
    #[export(range = (0.0, 1.0, 0.001))]
    #[var(get, set)]
    warp: PhantomVar<f64>,
    /// What the world fades to.
    #[export(color_no_alpha)]
    #[init(val = Color::BLACK)]
    void_color: Color,
    /// Squashes each puddle about its centre, on top of its own scale, and moves none. Use 0.5 in an isometric game.
    /// [member WarpPuddle2D.collision_shape] and `has_point` follow it.
    #[export(range = (0.125, 8.0, 0.001))]
    #[init(val = 1.0)]
    y_scale: f64,
    /// For a split screen: a layer in another viewport, whose puddles this one draws in place of its own, with that
    /// layer's [member style] and [member y_scale].
    #[export]
    #[var(get, set)]
    source: PhantomVar<Option<Gd<WarpPuddleLayer2D>>>,

    /// The clock of the animation. It stands still in the editor, and while this node is paused.
    #[export_group(name = "Time")]
    #[export(range = (0.0, 60.0, 0.001, or_greater, or_less, suffix = "s"))]
    time: f64,
    /// How fast [member time] runs. Set it to 0 to drive the clock yourself.
    #[export(range = (0.0, 4.0, 0.01, or_greater, or_less))]
    #[init(val = 1.0)]
    speed_scale: f64,

    /// The size of the picture as a share of the viewport's. At 0.5 there is a quarter as much to draw and upload.
    #[export_group(name = "Performance")]
    #[export(range = (0.1, 1.0, 0.01))]
    #[init(val = 1.0)]
    resolution_scale: f64,
    /// How many threads draw. 1 is the main thread alone, and 0 is one for each core.
    #[export(range = (0.0, 256.0, 1.0))]
    #[init(val = 1)]
    thread_count: i64,

    source_id: Option<InstanceId>,
    state: Warp,
    painter: Painter,
    overlay: Option<Overlay>,
    motion: Motion,
    problems: Problems,
    base: Base<Node2D>,
}

#[godot_api]
impl INode2D for WarpPuddleLayer2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        if Motion::heeds(what) {
            self.motion.notice(&self.to_gd().upcast(), what);
        }
        match what {
            CanvasItemNotification::ENTER_TREE => {
                self.overlay = Some(Overlay::attach(&self.to_gd().upcast()));
                self.base_mut().set_process_internal(true);
                self.base_mut().set_notify_transform(true);
            }
            CanvasItemNotification::EXIT_TREE => {
                self.overlay = None;
                self.painter.forget();
            }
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
    /// Emitted when a transition ends inside `pool`, with all else gone.
    #[signal]
    fn entered(pool: Gd<Node2D>);

    /// Emitted when a transition ends outside, with the world back.
    #[signal]
    fn exited();

    /// Goes into a pool, from the world or straight from another pool. A puddle in a group stands for that group.
    /// `seconds` is for the whole way, and a part of it takes less. If the pool is freed or hidden, the layer leaves it
    /// as [method exit_from] would.
    #[func]
    fn enter(&mut self, pool: Gd<Node2D>, #[opt(default = DEFAULT_SECONDS)] seconds: f64) {
        let outcome =
            self.pool_of(pool).and_then(|pool| duration(seconds).map(|seconds| self.state.enter(pool, seconds)));
        self.log("enter", outcome);
    }

    /// Comes back to the world, whichever pools were entered.
    #[func]
    fn exit(&mut self, #[opt(default = DEFAULT_SECONDS)] seconds: f64) {
        let outcome = duration(seconds).map(|seconds| self.state.exit(seconds));
        self.log("exit", outcome);
    }

    /// Leaves one pool: for the latest that was entered and not yet left, or else for the world. Call this from an
    /// area's `body_exited`, since the player stands in two areas where pools touch.
    #[func]
    fn exit_from(&mut self, pool: Gd<Node2D>, #[opt(default = DEFAULT_SECONDS)] seconds: f64) {
        let outcome = duration(seconds).map(|seconds| self.state.exit_from(pool_id(pool), seconds));
        self.log("exit_from", outcome);
    }

    /// Returns the group or the lone puddle that the player is in, is heading for, or is still coming out of.
    #[func]
    fn get_active_pool(&self) -> Option<Gd<Node2D>> {
        find(self.state.active())
    }

    /// Returns in how many frames something was sent to the GPU since this node entered the tree. Nothing is sent while
    /// no puddle is in view, or while nothing changes.
    #[func]
    fn get_upload_count(&self) -> i64 {
        self.painter.sheets.upload_count
    }

    /// Returns how many pixels were sent in all those frames.
    #[func]
    fn get_uploaded_pixel_count(&self) -> i64 {
        self.painter.sheets.uploaded_pixels
    }

    #[func(rename = _refresh)]
    fn refresh(&mut self) {
        let node = self.to_gd().upcast::<Node2D>();
        if node.is_visible_in_tree() {
            let problems = self.draw_puddles(&node);
            if self.problems.replace(problems, &node) {
                self.base_mut().update_configuration_warnings();
            }
        }
    }

    #[func]
    fn get_active_group(&self) -> Option<Gd<WarpPuddleGroup2D>> {
        find(self.state.active())
    }

    #[func]
    fn set_active_group(&mut self, group: Option<Gd<WarpPuddleGroup2D>>) {
        self.state.set(self.state.amount(), group.map(|group| group.instance_id()));
    }

    #[func]
    fn get_warp(&self) -> f64 {
        self.state.amount()
    }

    #[func]
    fn set_warp(&mut self, warp: f64) {
        self.state.set(warp, self.state.active());
    }

    #[func]
    fn get_source(&self) -> Option<Gd<WarpPuddleLayer2D>> {
        find(self.source_id)
    }

    #[func]
    fn set_source(&mut self, source: Option<Gd<WarpPuddleLayer2D>>) {
        self.source_id = source.map(|source| source.instance_id()).filter(|&id| id != self.base().instance_id());
    }
}

impl WarpPuddleLayer2D {
    /// Drawing reports a value that is out of range.
    pub fn usable_y_scale(&self) -> f32 {
        Problems::default().within("y_scale", self.y_scale, Y_SCALES) as f32
    }

    /// The layer whose puddles this one draws.
    fn owner_of_puddles(&self) -> Gd<Node2D> {
        self.get_source().unwrap_or_else(|| self.to_gd()).upcast()
    }

    fn pool_of(&self, node: Gd<Node2D>) -> Result<InstanceId> {
        let id = node.instance_id();
        if find::<WarpPuddleGroup2D>(id).is_none() && find::<WarpPuddle2D>(id).is_none() {
            return Err(format!("{} is no WarpPuddleGroup2D or WarpPuddle2D", title(&node)));
        }
        if !self.owner_of_puddles().is_ancestor_of(&node) {
            return Err(format!("{} is not below this layer", title(&node)));
        }
        Ok(pool_id(node))
    }

    fn log(&self, method: &str, outcome: Result) {
        if let Err(message) = outcome {
            godot_error!("{}: {method}: {message}", title(&self.base()));
        }
    }

    fn tick(&mut self) {
        let delta = self.base().get_process_delta_time();
        if !Engine::singleton().is_editor_hint() {
            let step = delta * self.speed_scale;
            self.time += if step.is_finite() { step } else { 0.0 };
            // Hiding the whole layer, as under a menu, loses no pool.
            let layer = self.owner_of_puddles();
            let is_present = |pool: Gd<Node2D>| {
                layer.is_ancestor_of(&pool) && (pool.is_visible_in_tree() || !layer.is_visible_in_tree())
            };
            self.state.exit_if_lost(|pool| find(pool).is_some_and(is_present));
        }
        if let Some(ended) = self.state.advance(delta) {
            let signal = match ended {
                Transition::Into(pool) => vec!["entered".to_variant(), find::<Node2D>(pool).to_variant()],
                Transition::Out => vec!["exited".to_variant()],
            };
            // Once this call is over, since a handler may free the layer.
            self.base_mut().call_deferred("emit_signal", &signal);
        }
        if draws_on_demand() {
            self.refresh();
        }
    }

    fn draw_puddles(&mut self, node: &Gd<Node2D>) -> Problems {
        let mut problems = Problems::default();
        problems.finite("speed_scale", self.speed_scale, 0.0);
        problems.within("y_scale", self.y_scale, Y_SCALES);
        let look = |layer: &Self| (layer.style.clone(), layer.usable_y_scale());
        let source = self.get_source();
        let (style, y_scale) = source.as_ref().map_or_else(|| look(self), |source| look(&source.bind()));
        let source = source.map_or_else(|| node.clone(), Gd::upcast);
        let settings = Settings {
            style,
            warp: &self.state,
            warp_amount: problems.finite("warp", self.state.amount(), 0.0),
            void_color: self.void_color,
            time: problems.finite("time", self.time, 0.0),
            threads: problems.within("thread_count", self.thread_count as f64, 0.0..=256.0) as u32,
        };
        let resolution_scale = problems.within("resolution_scale", self.resolution_scale, RESOLUTION_SCALES);

        let Some(overlay) = &mut self.overlay else { return problems };
        let Some(view) = View::of_world(node, resolution_scale as f32) else {
            overlay.hide();
            return problems;
        };
        let pools = pools::gather(&source, &view, y_scale, &mut problems);
        if pools.is_empty() {
            problems.advise("This layer has nothing to draw. Add a WarpPuddle2D below it.");
        }
        let is_active = |pool: &pools::Pool| Some(pool.id) == self.state.active() && !pool.ellipses.is_empty();
        if settings.warp_amount > 0.0 && !pools.iter().any(is_active) {
            problems.advise("Warp fades everything out, unless Active Group is a visible group of this layer.");
        }
        let content = self.painter.paint(&pools, &view, &settings, &mut problems);
        overlay.show(node, &mut self.motion, &view, content);
        problems
    }
}

/// A puddle in a group stands for the group.
fn pool_id(node: Gd<Node2D>) -> InstanceId {
    node.try_cast::<WarpPuddle2D>().map_or_else(|node| node.instance_id(), |puddle| puddle.bind().pool())
}

fn duration(seconds: f64) -> Result<f64> {
    if seconds.is_finite() { Ok(seconds) } else { Err(format!("seconds is {seconds}, but must be a finite number")) }
}
