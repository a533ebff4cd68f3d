//! The opaque, repeating texture that patterns show.
//!
//! It is kept as planes of red, green and blue, so that filtering spends no lanes or cache on alpha.

use crate::memory::{OutOfMemory, TryGrow};
use crate::target::{Alpha, Pixel, Target};

/// One channel of one row, and then its start again.
pub type Plane = [u8; Image::SIZE + Image::EXTRA_COLUMNS];
/// The rows, and then the first of them again.
pub type ImageRows = [[Plane; 3]; Image::SIZE + Image::EXTRA_ROWS];

pub struct Image {
    /// It is painted as pixels, and then repacked in place as [`ImageRows`].
    memory: Vec<Pixel>,
}

impl Image {
    pub const SIZE: usize = 1024;
    /// The repeats let a filter start at any texel, and not wrap.
    pub const EXTRA_COLUMNS: usize = 64;
    pub const EXTRA_ROWS: usize = 16;

    /// With no texels, until it is painted.
    pub const fn new() -> Self {
        Self { memory: Vec::new() }
    }

    /// Replaces the picture, in the same memory if there was one.
    pub fn paint(&mut self, painter: impl FnOnce(Target) -> Result<(), OutOfMemory>) -> Result<(), OutOfMemory> {
        const { assert!(size_of::<ImageRows>() <= size_of::<[[Pixel; Self::SIZE]; Self::SIZE]>()) };
        self.memory.try_extend_to(Self::SIZE * Self::SIZE, Pixel::default)?;
        painter(Target::over(&mut self.memory, Self::SIZE, Self::SIZE, Alpha::Layer))?;
        // A row of planes is the shorter, so it overwrites only pixels that have been read.
        for y in 0..Self::SIZE {
            self.rows_mut()[y] = planes(&self.memory[y * Self::SIZE..][..Self::SIZE]);
        }
        self.rows_mut().copy_within(..Self::EXTRA_ROWS, Self::SIZE);
        Ok(())
    }

    /// It must have been painted.
    #[inline(always)]
    pub fn rows(&self) -> &ImageRows {
        self.memory.as_flattened().as_chunks().0.as_chunks().0.first_chunk().expect("the image is painted")
    }

    fn rows_mut(&mut self) -> &mut ImageRows {
        self.memory.as_flattened_mut().as_chunks_mut().0.as_chunks_mut().0.first_chunk_mut().expect("there is memory")
    }
}

fn planes(pixels: &[Pixel]) -> [Plane; 3] {
    let mut planes = [[0; _]; 3];
    for (channel, plane) in planes.iter_mut().enumerate() {
        for (texel, &pixel) in plane.iter_mut().zip(pixels) {
            *texel = (u32::from_le_bytes(pixel) >> (8 * channel)) as u8;
        }
        plane.copy_within(..Image::EXTRA_COLUMNS, Image::SIZE);
    }
    planes
}
