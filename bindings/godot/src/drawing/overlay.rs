//! A canvas item that shows a picture as a part of a node.

use godot::classes::canvas_item::TextureFilter;
use godot::classes::canvas_item_material::{BlendMode, LightMode};
use godot::classes::rendering_server::{CanvasItemTextureFilter, CanvasItemTextureRepeat};
use godot::classes::{CanvasItemMaterial, Material, RenderingServer};
use godot::obj::EngineEnum;
use godot::prelude::*;

use super::{Motion, View, lineage};
use crate::library::Blending;

const BEFORE_DRAW: &str = "frame_pre_draw";

/// A node has one while it is in the tree.
pub struct Overlay {
    /// A child of the node's canvas item, so that it has the node's order and visibility, but its own material.
    item: Rid,
    premultiplied: Gd<Material>,
    before_draw: Callable,
    shown: Option<(Content, Placement)>,
}

/// What an overlay shows. Colours are premultiplied.
#[derive(PartialEq)]
pub struct Content {
    /// Filled first.
    pub fills: Vec<(Color, Rect2i)>,
    /// Each holds its rectangle of the picture at its top left.
    pub textures: Vec<(Rid, Rect2i)>,
    /// For how many pixels the textures' borders repeat.
    pub bleed: i32,
    pub opacity: f32,
    /// In place of the plain premultiplied one.
    pub material: Option<Gd<Material>>,
}

#[derive(PartialEq)]
struct Placement {
    to_local: Transform2D,
    tint: Color,
    filter: CanvasItemTextureFilter,
}

impl Overlay {
    /// The node's `_refresh` is called just before each frame is drawn. Any earlier, and a camera could still move.
    pub fn attach(node: &Gd<Node2D>) -> Self {
        let mut material = CanvasItemMaterial::new_gd();
        material.set_blend_mode(BlendMode::PREMULT_ALPHA);
        material.set_light_mode(LightMode::UNSHADED);

        let mut server = RenderingServer::singleton();
        let item = server.canvas_item_create();
        server.canvas_item_set_parent(item, node.get_canvas_item());
        server.canvas_item_set_draw_index(item, i32::MIN); // Under the node's children.
        server.canvas_item_set_default_texture_repeat(item, CanvasItemTextureRepeat::DISABLED);
        // By name: if given a closure, the `godot` crate warns whenever the editor quits.
        let before_draw = node.callable("_refresh");
        server.connect(BEFORE_DRAW, &before_draw);
        Self { item, premultiplied: material.upcast(), before_draw, shown: None }
    }

    pub fn show(&mut self, node: &Gd<Node2D>, motion: &mut Motion, view: &View, content: Content) {
        if content.fills.is_empty() && content.textures.is_empty() {
            return self.hide();
        }
        let placement = view.to_overlay(node, motion).map(|to_local| Placement {
            to_local,
            tint: tint(node, content.opacity, view.blending),
            filter: filter(node),
        });
        self.replace(placement.map(|placement| (content, placement)));
    }

    pub fn hide(&mut self) {
        self.replace(None);
    }

    /// Any call to the server asks for another frame, so none is made without need: an idle editor stays idle.
    fn replace(&mut self, shown: Option<(Content, Placement)>) {
        if shown == self.shown {
            return;
        }
        let (mut server, item) = (RenderingServer::singleton(), self.item);
        server.canvas_item_clear(item);
        if let Some((content, Placement { to_local, tint, filter })) = &shown {
            server.canvas_item_set_material(item, content.material.as_ref().unwrap_or(&self.premultiplied).get_rid());
            server.canvas_item_set_default_texture_filter(item, *filter);
            server.canvas_item_add_set_transform(item, *to_local);
            for &(color, rect) in &content.fills {
                server.canvas_item_add_rect(item, rect.to_rect2(), color * *tint);
            }
            for &(texture, window) in &content.textures {
                let [to, from] = [window, Rect2i::new(Vector2i::ZERO, window.size)].map(|it| it.grow(content.bleed));
                server
                    .canvas_item_add_texture_rect_region_ex(item, to.to_rect2(), texture, from.to_rect2())
                    .modulate(*tint)
                    .done();
            }
        }
        self.shown = shown;
    }
}

impl Drop for Overlay {
    fn drop(&mut self) {
        let mut server = RenderingServer::singleton();
        server.disconnect(BEFORE_DRAW, &self.before_draw);
        server.free_rid(self.item);
    }
}

/// Godot fades an item by its alpha alone, which would leave premultiplied colour at full strength.
fn tint(node: &Gd<Node2D>, opacity: f32, blending: Blending) -> Color {
    let own = node.get_self_modulate();
    let fade = own.a * opacity * lineage(node).map(|item| item.get_modulate().a).product::<f32>();
    let fade = Color::from_rgba(fade, fade, fade, opacity);
    // Godot decodes a tint's colour for linear light, but not its alpha.
    own * if blending == Blending::LinearLayer { fade.linear_to_srgb() } else { fade }
}

fn filter(node: &Gd<Node2D>) -> CanvasItemTextureFilter {
    let chosen = lineage(node).map(|item| item.get_texture_filter()).find(|&it| it != TextureFilter::PARENT_NODE);
    chosen.map_or(CanvasItemTextureFilter::DEFAULT, |filter| CanvasItemTextureFilter::from_ord(filter.ord()))
}
