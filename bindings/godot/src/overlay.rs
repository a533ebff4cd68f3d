//! An image that the library draws into, shown as a part of a node.

use godot::classes::canvas_item::TextureFilter;
use godot::classes::canvas_item_material::{BlendMode, LightMode};
use godot::classes::image::Format;
use godot::classes::rendering_server::{CanvasItemTextureFilter, CanvasItemTextureRepeat};
use godot::classes::{CanvasItem, CanvasItemMaterial, Image, ImageTexture, RenderingServer};
use godot::obj::EngineEnum;
use godot::prelude::*;
use puddle_vignette::ffi::PV_ALPHA_LAYER;

use crate::library::{Result, Target};
use crate::view::View;

const BEFORE_DRAW: &str = "frame_pre_draw";

/// A node has one while it is in the tree.
pub struct Overlay {
    /// A child of the node's canvas item, so that it has the node's order and visibility, but its own material.
    item: Rid,
    _material: Gd<CanvasItemMaterial>,
    before_draw: Callable,
    picture: Option<Picture>,
    placement: Option<Placement>,
    pub upload_count: i64,
}

struct Picture {
    image: Gd<Image>,
    texture: Gd<ImageTexture>,
    is_blank: bool,
    /// What the last draw was given, and what came of it.
    last: Option<(Vec<u8>, Result<Rect2i>)>,
}

#[derive(PartialEq)]
struct Placement {
    texture: Rid,
    region: Rect2,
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
        server.canvas_item_set_material(item, material.get_rid());
        server.canvas_item_set_draw_index(item, i32::MIN); // Under the node's children.
        server.canvas_item_set_default_texture_repeat(item, CanvasItemTextureRepeat::DISABLED);
        // By name: if given a closure, the `godot` crate warns whenever the editor quits.
        let before_draw = node.callable("_refresh");
        server.connect(BEFORE_DRAW, &before_draw);
        Self { item, _material: material, before_draw, picture: None, placement: None, upload_count: 0 }
    }

    /// Shows what `draw` draws, given the rectangle that it returns. While `fingerprint` stays the same, it is not
    /// called again.
    pub fn show(
        &mut self,
        node: &Gd<Node2D>,
        view: &View,
        fingerprint: Vec<u8>,
        draw: impl FnOnce(Target) -> Result<Rect2i>,
    ) -> Result {
        let drawn = self.paint(view.size, fingerprint, draw).inspect_err(|_| self.hide())?;
        let placement = match (&self.picture, view.to_local(node)) {
            (Some(picture), Some(to_local)) if drawn.has_area() => Some(Placement {
                texture: picture.texture.get_rid(),
                region: drawn.grow(view.bleed).to_rect2(),
                to_local,
                tint: tint(node),
                filter: filter(node),
            }),
            _ => None,
        };
        self.place(placement);
        Ok(())
    }

    pub fn hide(&mut self) {
        self.place(None);
    }

    fn paint(
        &mut self,
        size: Vector2i,
        fingerprint: Vec<u8>,
        draw: impl FnOnce(Target) -> Result<Rect2i>,
    ) -> Result<Rect2i> {
        let picture = match self.picture.take() {
            Some(picture) if picture.image.get_size() == size => self.picture.insert(picture),
            _ => self.picture.insert(Picture::new(size)?),
        };
        if let Some((_, outcome)) = picture.last.as_ref().filter(|(last, _)| *last == fingerprint) {
            return outcome.clone();
        }

        let outcome = draw(Target { image: &mut picture.image, alpha: PV_ALPHA_LAYER, clear: !picture.is_blank });
        picture.is_blank = outcome.as_ref().is_ok_and(|drawn| !drawn.has_area());
        if outcome.is_ok() && !picture.is_blank {
            picture.upload();
            self.upload_count += 1;
        }
        picture.last = Some((fingerprint, outcome.clone()));
        outcome
    }

    /// Any call to the server asks for another frame, so none is made without need: an idle editor stays idle.
    fn place(&mut self, placement: Option<Placement>) {
        if placement == self.placement {
            return;
        }
        let mut server = RenderingServer::singleton();
        server.canvas_item_clear(self.item);
        if let Some(Placement { texture, region, to_local, tint, filter }) = placement {
            server.canvas_item_set_default_texture_filter(self.item, filter);
            server.canvas_item_add_set_transform(self.item, to_local);
            server.canvas_item_add_texture_rect_region_ex(self.item, region, texture, region).modulate(tint).done();
        }
        self.placement = placement;
    }
}

impl Drop for Overlay {
    fn drop(&mut self) {
        let mut server = RenderingServer::singleton();
        server.disconnect(BEFORE_DRAW, &self.before_draw);
        server.free_rid(self.item);
    }
}

impl Picture {
    /// The largest texture that Godot's renderers take.
    const MAX_SIDE: i32 = 16384;

    fn new(size: Vector2i) -> Result<Self> {
        let fits = size.x.max(size.y) <= Self::MAX_SIDE;
        let image = fits.then(|| Image::create_empty(size.x, size.y, false, Format::RGBA8)).flatten();
        let image = image.ok_or_else(|| format!("an image of {size} is too large; lower resolution_scale"))?;
        Ok(Self { image, texture: ImageTexture::new_gd(), is_blank: true, last: None })
    }

    fn upload(&mut self) {
        if self.texture.get_width() == 0 {
            self.texture.set_image(&self.image);
        } else {
            self.texture.update(&self.image);
        }
    }
}

/// The node, then each canvas item whose modulation and filter it inherits.
fn lineage(node: &Gd<Node2D>) -> impl Iterator<Item = Gd<CanvasItem>> {
    std::iter::successors(Some(node.clone().upcast::<CanvasItem>()), |item| {
        item.get_parent().filter(|_| !item.is_set_as_top_level())?.try_cast().ok()
    })
}

/// Godot fades an item by its alpha alone, which would leave premultiplied colour at full strength.
fn tint(node: &Gd<Node2D>) -> Color {
    let own = node.get_self_modulate();
    let fade = own.a * lineage(node).map(|item| item.get_modulate().a).product::<f32>();
    Color::from_rgba(own.r * fade, own.g * fade, own.b * fade, own.a)
}

fn filter(node: &Gd<Node2D>) -> CanvasItemTextureFilter {
    let chosen = lineage(node).map(|item| item.get_texture_filter()).find(|&it| it != TextureFilter::PARENT_NODE);
    chosen.map_or(CanvasItemTextureFilter::DEFAULT, |filter| CanvasItemTextureFilter::from_ord(filter.ord()))
}
