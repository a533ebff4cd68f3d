//! The textures that hold rectangles of a picture. Godot uploads only whole images, so each rectangle has its own.

use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture};
use godot::prelude::*;

use super::View;
use crate::library::{Blending, Result, Target};

/// The largest texture that Godot's renderers take.
const MAX_SIDE: i32 = 16384;
/// A sheet's sides are rounded up to a multiple of this, so that it outlasts a rectangle that moves or pulses.
const STEP: i32 = 16;

#[derive(Default)]
pub struct Sheets {
    sheets: Vec<Sheet>,
    /// How many calls of `paint` have uploaded something.
    pub upload_count: i64,
    pub uploaded_pixels: i64,
}

struct Sheet {
    image: Gd<Image>,
    texture: Gd<ImageTexture>,
    size: Vector2i,
    /// The part of the picture that lies at the image's top left.
    window: Rect2i,
}

impl Sheets {
    /// Replaces all that the sheets hold. `draw` is called for each window, with the value that came with it.
    pub fn paint<T>(
        &mut self,
        view: &View,
        blending: Blending,
        windows: impl IntoIterator<Item = (Rect2i, T)>,
        mut draw: impl FnMut(Target, T) -> Result,
    ) -> Result {
        let mut spare = std::mem::take(&mut self.sheets);
        if view.size.x.max(view.size.y) > MAX_SIDE {
            return Err(format!("a picture of {} is too large; lower resolution_scale", view.size));
        }
        for (window, value) in windows {
            let size = ((window.size + Vector2i::splat(STEP - 1)) / STEP * STEP).coord_min(view.size);
            let largest = (size + Vector2i::splat(STEP)).coord_min(view.size);
            let (mut image, texture, size) = match spare.iter().position(|sheet| sheet.is_between(window.size, largest))
            {
                Some(index) => spare.swap_remove(index).into_parts(),
                None => (blank_image(size)?, None, size),
            };
            draw(Target { image: &mut image, picture_size: view.size, window, blending }, value)?;
            let texture = upload(&image, texture)?;
            self.uploaded_pixels += i64::from(size.x * size.y);
            self.sheets.push(Sheet { image, texture, size, window });
        }
        self.upload_count += i64::from(!self.sheets.is_empty());
        Ok(())
    }

    /// Each texture and its window, in the order in which they were painted.
    pub fn textures(&self) -> Vec<(Rid, Rect2i)> {
        self.sheets.iter().map(|sheet| (sheet.texture.get_rid(), sheet.window)).collect()
    }
}

impl Sheet {
    fn is_between(&self, least: Vector2i, most: Vector2i) -> bool {
        self.size.clamp(least, most) == self.size
    }

    fn into_parts(self) -> (Gd<Image>, Option<Gd<ImageTexture>>, Vector2i) {
        (self.image, Some(self.texture), self.size)
    }
}

fn blank_image(size: Vector2i) -> Result<Gd<Image>> {
    Image::create_empty(size.x, size.y, false, Format::RGBA8).ok_or_else(|| format!("no image of {size} could be made"))
}

fn upload(image: &Gd<Image>, texture: Option<Gd<ImageTexture>>) -> Result<Gd<ImageTexture>> {
    let Some(mut texture) = texture else {
        return ImageTexture::create_from_image(image).ok_or_else(|| "no texture could be made".to_owned());
    };
    texture.update(image);
    Ok(texture)
}
