//! The opaque, repeating texture that patterns show.

use crate::memory::{OutOfMemory, TryGrow};
use crate::target::{Alpha, Pixel, Target};

/// Each with its overhang.
pub type ImageRows = [[Pixel; Image::STRIDE]; Image::SIZE];

pub struct Image {
    texels: Vec<Pixel>,
}

impl Image {
    pub const SIZE: usize = 1024;
    /// Each row ends with a copy of its first texels, so that a vector can be read from any column.
    pub const OVERHANG: usize = 16;
    const STRIDE: usize = Self::SIZE + Self::OVERHANG;

    /// With no texels, until it is painted.
    pub const fn new() -> Self {
        Self { texels: Vec::new() }
    }

    /// Replaces the picture, in the same memory if there was one.
    pub fn paint(&mut self, painter: impl FnOnce(Target) -> Result<(), OutOfMemory>) -> Result<(), OutOfMemory> {
        self.texels.try_extend_to(Self::STRIDE * Self::SIZE, Pixel::default)?;
        painter(Target::over(&mut self.texels, Self::SIZE, Self::SIZE, Alpha::Layer))?;
        for row in self.texels.chunks_exact_mut(Self::STRIDE) {
            row.copy_within(..Self::OVERHANG, Self::SIZE);
        }
        Ok(())
    }

    /// It must have been painted.
    #[inline(always)]
    pub fn rows(&self) -> &ImageRows {
        self.texels.as_chunks().0.first_chunk().expect("the image is painted")
    }
}
