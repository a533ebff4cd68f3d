//! The node that draws the vignette.

use godot::classes::notify::CanvasItemNotification;
use godot::prelude::*;
use puddle_vignette::ffi::PV_VIGNETTE_DEFAULT_OPACITY;

use super::{RESOLUTION_SCALES, draws_on_demand};
use crate::library::{Plain, Renderer, Target};
use crate::overlay::Overlay;
use crate::problems::Problems;
use crate::styles::VignetteStyle;
use crate::view::View;

/// Darkens the viewport towards its corners.
///
/// It covers the whole viewport, wherever the camera and the node itself are, and shades all that is drawn before it.
/// Put it last in the scene, or in a [CanvasLayer] under that of the HUD. It is drawn again only when it changes.
#[derive(GodotClass)]
#[class(tool, init, base = Node2D)]
pub struct Vignette2D {
    /// How dark the shade gets, from 0 to 1.
    #[export(range = (0.0, 1.0, 0.001))]
    #[init(val = PV_VIGNETTE_DEFAULT_OPACITY)]
    opacity: f64,
    /// The colour and shape, or `null` for black circles about the centre.
    #[export]
    style: Option<Gd<VignetteStyle>>,
    /// The size of the image as a share of the viewport's. Lower it if the vignette changes on every frame.
    #[export(range = (0.1, 1.0, 0.01))]
    #[init(val = 1.0)]
    resolution_scale: f64,

    renderer: Renderer,
    overlay: Option<Overlay>,
    problems: Problems,
    base: Base<Node2D>,
}

#[godot_api]
impl INode2D for Vignette2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::ENTER_TREE => {
                self.base_mut().set_process_internal(true);
                self.overlay = Some(Overlay::attach(&self.to_gd().upcast()));
            }
            CanvasItemNotification::INTERNAL_PROCESS if draws_on_demand() => self.refresh(),
            CanvasItemNotification::EXIT_TREE => self.overlay = None,
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.problems.warnings()
    }
}

#[godot_api]
impl Vignette2D {
    /// Returns how many images have been sent to the GPU since this node entered the tree. One is sent for each change
    /// of size, [member opacity] or [member style].
    #[func]
    fn get_upload_count(&self) -> i64 {
        self.overlay.as_ref().map_or(0, |overlay| overlay.upload_count)
    }

    #[func(rename = _refresh)]
    fn refresh(&mut self) {
        let node = self.to_gd().upcast::<Node2D>();
        if node.is_visible_in_tree() {
            let problems = self.draw_vignette(&node);
            if self.problems.replace(problems, &node) {
                self.base_mut().update_configuration_warnings();
            }
        }
    }
}

impl Vignette2D {
    fn draw_vignette(&mut self, node: &Gd<Node2D>) -> Problems {
        let mut problems = Problems::default();
        problems.check("style", self.renderer.set_vignette_style(self.style.as_ref().map(|style| style.bind().raw())));
        let opacity = problems.finite("opacity", self.opacity, 0.0);
        let resolution_scale = problems.within("resolution_scale", self.resolution_scale, RESOLUTION_SCALES) as f32;

        // Over the editor's own view, it would darken the work and not show what the player sees.
        let edited_viewport = node.get_tree().get_edited_scene_root().and_then(|root| root.get_viewport());
        let view = if edited_viewport == node.get_viewport() {
            View::of_game_window(node, resolution_scale)
        } else {
            View::of_screen(node, resolution_scale)
        };

        match (&mut self.overlay, view) {
            (Some(overlay), Some(view)) if opacity > 0.0 => {
                let fingerprint = [self.renderer.vignette_style().bytes(), &opacity.to_ne_bytes()].concat();
                let everything = Rect2i::new(Vector2i::ZERO, view.size);
                let draw = |target: Target| self.renderer.draw_vignette(target, opacity).map(|()| everything);
                problems.check("frame", overlay.show(node, &view, fingerprint, draw));
            }
            (Some(overlay), _) => overlay.hide(),
            (None, _) => {}
        }
        problems
    }
}
