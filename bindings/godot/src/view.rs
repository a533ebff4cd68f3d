//! Where an effect's image lies, and how many pixels it has.

use godot::classes::window::ContentScaleMode;
use godot::classes::{ProjectSettings, SubViewport, Viewport, Window};
use godot::prelude::*;

pub struct View {
    /// Of the image, in pixels.
    pub size: Vector2i,
    /// From the viewport's coordinates, which `get_global_transform_with_canvas` gives, to the image's pixels.
    pub to_image: Transform2D,
    /// Image pixels for each pixel of the size that the game was designed at.
    pub pixel_ratio: f32,
    /// How many pixels to show beyond those drawn. Past the image's border they repeat it, so that no gap opens when
    /// pixel snapping shifts the image.
    pub bleed: i32,
}

impl View {
    /// All that the node's viewport shows, if it shows anything.
    pub fn of_screen(node: &Node2D, resolution_scale: f32) -> Option<Self> {
        let (size, to_pixels) = render_target(&node.get_viewport()?)?;
        Self::new(size, to_pixels, Vector2::splat(resolution_scale))
    }

    /// The same, in an image where the circles of the node's canvas are round. If the stretch or the zoom makes
    /// ellipses of them, which the library cannot draw, the image is squeezed and Godot stretches it back.
    pub fn of_world(node: &Node2D, resolution_scale: f32) -> Option<Self> {
        let (size, to_pixels) = render_target(&node.get_viewport()?)?;
        let zoom = row_lengths(to_pixels * node.get_canvas_transform());
        Self::new(size, to_pixels, Vector2::splat(zoom.x.min(zoom.y)) / zoom * resolution_scale)
    }

    /// The rectangle that the 2D editor outlines as the game's window.
    pub fn of_game_window(node: &Node2D, resolution_scale: f32) -> Option<Self> {
        let setting = |name: &str| ProjectSettings::singleton().get_setting(name).try_to_relaxed::<f32>().ok();
        let size = Vector2::new(
            setting("display/window/size/viewport_width")?,
            setting("display/window/size/viewport_height")?,
        );
        let view = Self::new(size, inverse(node.get_canvas_transform())?, Vector2::splat(resolution_scale))?;
        Some(Self { bleed: 0, ..view })
    }

    fn new(size: Vector2, to_pixels: Transform2D, scale: Vector2) -> Option<Self> {
        let to_image = to_pixels.scaled(scale);
        // A part of a pixel counts as one, but a rounding error does not.
        let size = (size * scale - Vector2::splat(0.01)).ceil().to_vector2i();
        let pixel_ratio = mean_scale(to_image).clamp(1.0 / 16.0, 16.0);
        (size.x > 0 && size.y > 0 && to_image.is_finite()).then_some(Self { size, to_image, pixel_ratio, bleed: 16 })
    }

    /// From the image's pixels to the node's own coordinates.
    pub fn to_local(&self, node: &Node2D) -> Option<Transform2D> {
        inverse(self.to_image * node.get_global_transform_with_canvas())
    }
}

/// The size in pixels of what the viewport renders into, and the way from its own coordinates to those pixels.
fn render_target(viewport: &Gd<Viewport>) -> Option<(Vector2, Transform2D)> {
    let global = viewport.get_global_canvas_transform();
    let stretch = match viewport.clone().try_cast::<Window>() {
        // In this mode a window is stretched only after it has been rendered.
        Ok(window) if window.get_content_scale_mode() == ContentScaleMode::VIEWPORT => Vector2::ONE,
        _ => row_lengths(viewport.get_final_transform() * inverse(global)?),
    };
    let size = match viewport.clone().try_cast::<SubViewport>() {
        Ok(sub_viewport) => sub_viewport.get_size().to_vector2(),
        Err(window) => (window.get_visible_rect().size * stretch).round(),
    };
    Some((size, global.scaled(stretch)))
}

/// How much a transform scales along the axes that it maps onto.
fn row_lengths(transform: Transform2D) -> Vector2 {
    Vector2::new(transform.a.x.hypot(transform.b.x), transform.a.y.hypot(transform.b.y))
}

/// The factor by which a transform changes a circle's radius.
pub fn mean_scale(transform: Transform2D) -> f32 {
    transform.determinant().abs().sqrt()
}

fn inverse(transform: Transform2D) -> Option<Transform2D> {
    transform.determinant().is_normal().then(|| transform.affine_inverse())
}
