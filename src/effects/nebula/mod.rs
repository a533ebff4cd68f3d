//! The nebula: a seamless texture that is painted once.

mod classic;
mod field;
mod filaments;
mod fractal;
mod noise;
mod palette;
mod stars;

use rayon_core::ThreadPool;

use self::filaments::SIZE;
use crate::canvas::{Canvas, Color};
use crate::memory::{OutOfMemory, TryGrow};
use crate::raster::{Backend, DisplayList, Image, Rasterizer};
use crate::style::PuddleStyle;
use crate::target::{Alpha, Bitmap, Pixel, Target};

/// All that the texture depends on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NebulaStyle {
    pub base: Color,
    pub primary: Color,
    pub secondary: Color,
    pub accent: Color,
    pub seed: u32,
    pub detail: f32,
    pub pixelated: bool,
}

impl NebulaStyle {
    /// Without what makes no difference, so that styles with the same nebula compare equal.
    pub fn of(style: &PuddleStyle) -> Self {
        let [base, primary, secondary, accent] =
            [style.nebula_base, style.nebula_primary, style.nebula_secondary, style.nebula_accent]
                .map(|color| color.with_alpha(1.0));
        let (seed, detail) = (style.nebula_seed, style.nebula_detail);
        Self { base, primary, secondary, accent, seed, detail, pixelated: style.pixelated && detail > 0.0 }
    }

    pub fn paint(&self, backend: Backend, workers: Option<&ThreadPool>) -> Result<Image, OutOfMemory> {
        let mut pixels = Vec::new();
        pixels.try_extend_to(SIZE * SIZE, Pixel::default)?;
        if self.detail > 0.0 {
            fractal::paint(self, &mut pixels)?;
            return Image::new(&Bitmap::over(&pixels, SIZE))?.with_dots(stars::stars(self));
        }
        let mut list = DisplayList::default();
        let mut ctx = Canvas::new(&mut list, SIZE, SIZE);
        classic::paint(&mut ctx, self);
        ctx.finish()?;
        Rasterizer::default().draw(backend, &list, &[], Target::over(&mut pixels, SIZE, Alpha::Layer), workers)?;
        Image::new(&Bitmap::over(&pixels, SIZE))
    }
}
