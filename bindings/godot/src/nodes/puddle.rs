//! One circle of a puddle.

use godot::classes::image::Format;
use godot::classes::notify::CanvasItemNotification;
use godot::classes::{Engine, Image, ImageTexture};
use godot::prelude::*;
use puddle_vignette::ffi::{PV_ALPHA_STRAIGHT, PV_NO_GROUP, PvMember};

use super::ancestors;
use super::group::WarpPuddleGroup2D;
use super::layer::WarpPuddleLayer2D;
use crate::library::{self, Frame, Renderer, Result, Target};
use crate::view::{View, mean_scale};

/// The scene tree keeps this group in tree order, which spares a layer the walk through all that is below it.
const TREE_GROUP: &str = "_warp_puddles";
const NO_LAYER: &str = "A game draws this puddle only if a WarpPuddleLayer2D is among its ancestors.";

/// A round window onto a drifting nebula.
///
/// The nearest [WarpPuddleLayer2D] above it draws it, and a [WarpPuddleGroup2D] between the two joins it to its
/// neighbours. Its edge is that of a [CircleShape2D] with the same radius and transform.
#[derive(GodotClass)]
#[class(tool, init, base = Node2D)]
pub struct WarpPuddle2D {
    /// The radius, before the node's scale. At 0 or less nothing is drawn.
    #[export(range = (0.0, 1024.0, 0.1, or_greater, suffix = "px"))]
    #[var(set)]
    #[init(val = 64.0)]
    radius: f32,
    /// Picks the pattern of sparks on the rim, so that neighbours need not flicker alike. Only the lowest 32 bits count.
    #[export]
    color_seed: i64,

    layer: Option<InstanceId>,
    group: Option<InstanceId>,
    preview: Option<Gd<ImageTexture>>,
    base: Base<Node2D>,
}

#[godot_api]
impl INode2D for WarpPuddle2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::ENTER_TREE => self.enlist(),
            _ if !Engine::singleton().is_editor_hint() => {}
            CanvasItemNotification::EXIT_TREE => self.update_group_warnings(),
            CanvasItemNotification::TRANSFORM_CHANGED => self.base_mut().update_configuration_warnings(),
            CanvasItemNotification::DRAW => self.preview = self.draw_preview(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let Transform2D { a, b, .. } = self.base().get_global_transform();
        let is_round = (a.length() - b.length()).abs() <= 1e-3 * a.length() && a.dot(b).abs() <= 1e-3 * a.dot(a);
        let warnings = [
            (self.layer.is_none(), NO_LAYER),
            (self.radius <= 0.0, "Nothing is drawn until the radius is above 0."),
            (!is_round, "A puddle is always a circle, so it cannot follow a skew or an uneven scale."),
        ];
        warnings.into_iter().filter(|(applies, _)| *applies).map(|(_, warning)| warning.into()).collect()
    }
}

#[godot_api]
impl WarpPuddle2D {
    #[func]
    fn set_radius(&mut self, radius: f32) {
        self.radius = radius;
        if Engine::singleton().is_editor_hint() {
            self.base_mut().queue_redraw();
            self.base_mut().update_configuration_warnings();
        }
    }
}

impl WarpPuddle2D {
    /// Every puddle in the node's tree, in tree order.
    pub fn all(node: &Node) -> Vec<Gd<Self>> {
        let nodes = node.is_inside_tree().then(|| node.get_tree().get_nodes_in_group(TREE_GROUP));
        nodes.unwrap_or_default().iter_shared().filter_map(|node| node.try_cast().ok()).collect()
    }

    pub fn layer(&self) -> Option<InstanceId> {
        self.layer
    }

    /// A puddle without a group is a group of its own.
    pub fn group(&self) -> InstanceId {
        self.group.unwrap_or_else(|| self.base().instance_id())
    }

    /// The circle, in the pixels of the view's image.
    pub fn member(&self, view: &View) -> Result<PvMember> {
        let transform = view.to_image * self.base().get_global_transform_with_canvas();
        // Godot stores a scale of 0 as 0.00001, which would leave a dot of glow.
        let scale = mean_scale(transform);
        let radius = if scale < 2e-4 { 0.0 } else { self.radius * scale };
        let fault = match (transform.is_finite(), radius.is_finite()) {
            (true, true) => return Ok(library::member(transform.origin, radius, self.color_seed as u32)),
            (true, false) => "radius",
            (false, _) => "transform",
        };
        Err(format!("the {fault} of the puddle \"{}\" is not finite", self.base().get_name()))
    }

    fn enlist(&mut self) {
        (self.layer, self.group) = (None, None);
        for ancestor in ancestors(&self.to_gd().upcast::<Node>()) {
            let id = Some(ancestor.instance_id());
            let Err(ancestor) = ancestor.try_cast::<WarpPuddleLayer2D>() else {
                self.layer = id;
                break;
            };
            if ancestor.try_cast::<WarpPuddleGroup2D>().is_ok() {
                self.group = self.group.or(id);
            }
        }
        self.base_mut().add_to_group(TREE_GROUP);

        if Engine::singleton().is_editor_hint() {
            self.base_mut().set_notify_transform(true);
            self.update_group_warnings();
        } else if self.layer.is_none() {
            godot_warn!("WarpPuddle2D \"{}\": {NO_LAYER}", self.base().get_name());
        }
    }

    fn update_group_warnings(&self) {
        if let Some(mut group) = self.group.and_then(|id| Gd::<Node>::try_from_instance_id(id).ok()) {
            group.update_configuration_warnings();
        }
    }

    /// A puddle that has just been added, or whose scene is meant to be placed in another, has no layer to show it in
    /// the editor. Returns the texture, which must outlive the drawing.
    fn draw_preview(&mut self) -> Option<Gd<ImageTexture>> {
        if self.layer.is_some() || !(self.radius > 0.0 && self.radius.is_finite()) {
            return None;
        }
        let radius = self.radius.min(256.0);
        let reach = (radius * Renderer::shared().puddle_style().halo_reach).ceil() + 8.0;
        let mut image = Image::create_empty(2 * reach as i32, 2 * reach as i32, false, Format::RGBA8)?;
        let frame = Frame {
            groups: &[library::group(0, 0, 1)],
            members: &[library::member(Vector2::splat(reach), radius, self.color_seed as u32)],
            active_group_id: PV_NO_GROUP,
            warp: 0.0,
            time: 0.0,
            pixel_ratio: 1.0,
        };
        let target = Target { image: &mut image, alpha: PV_ALPHA_STRAIGHT, clear: false };
        Renderer::shared().draw_puddles(target, &frame).ok()?;

        let texture = ImageTexture::create_from_image(&image)?;
        let corner = Vector2::splat(reach * self.radius / radius);
        self.base_mut().draw_texture_rect(&texture, Rect2::new(-corner, corner * 2.0), false);
        Some(texture)
    }
}
