//! The opaque, repeating images that patterns show.

mod dots;
mod level;

pub use self::dots::{Dot, Dots};
pub use self::level::{Level, Texels};
use crate::geometry::Point;
use crate::memory::{OutOfMemory, TryGrow};
use crate::target::Bitmap;

/// The images that a display list's patterns index. Those that no fill shows may be missing.
pub type Images<'a> = [Option<&'a Image>];

pub struct Image {
    /// The texels, and then their mipmaps, down to one texel.
    levels: Vec<Level>,
    dots: Dots,
}

/// One of an image's levels, as a pattern uses it.
#[derive(Clone, Copy, Debug)]
pub struct Mip {
    pub level: usize,
    /// Its texels for each texel of the image.
    pub size: Point,
    /// Its share of the colour.
    pub weight: f64,
}

impl Image {
    /// A filter takes a step of fewer texels than this from one pixel to the next. At more it would shimmer.
    pub const MAX_STEP: f64 = 1.5;

    /// Copies a picture's colours.
    pub fn new(bitmap: &Bitmap) -> Result<Self, OutOfMemory> {
        let mut levels = Vec::new();
        levels.try_push(Level::copy_of(bitmap)?)?;
        while let Some(last) = levels.last().filter(|last| last.width() > 1 || last.height() > 1) {
            let next = last.halved()?;
            levels.try_push(next)?;
        }
        Ok(Self { levels, dots: Dots::default() })
    }

    /// Scatters points of light over the image.
    pub fn with_dots(self, dots: impl Iterator<Item = Dot>) -> Result<Self, OutOfMemory> {
        Ok(Self { dots: Dots::new(dots, self.size())?, ..self })
    }

    pub fn size(&self) -> Point {
        self.levels[0].size()
    }

    #[inline(always)]
    pub fn level(&self, index: usize) -> &Level {
        &self.levels[index]
    }

    #[inline(always)]
    pub fn dots(&self) -> &Dots {
        &self.dots
    }

    /// The two levels to mix at a scale, in pixels a texel. The mix changes smoothly with the scale, so a zoom does not pop.
    pub fn mips(&self, scale: Point) -> [Mip; 2] {
        let size = |level: usize| self.levels[level].size().unscaled(self.size());
        let step = |level: usize| {
            let (steps, texels) = (size(level).unscaled(scale), self.levels[level].size());
            // Along a side of one texel there is nothing to skip.
            f64::max(if texels.x > 1.0 { steps.x } else { 0.0 }, if texels.y > 1.0 { steps.y } else { 0.0 })
        };
        let last = self.levels.len() - 1;
        let fine = (0..last).find(|&level| step(level) < Self::MAX_STEP).unwrap_or(last);
        let coarseness = ((step(fine) - 1.0) / (Self::MAX_STEP - 1.0)).max(0.0);
        [(fine, 1.0 - coarseness), (last.min(fine + 1), coarseness)].map(|(level, weight)| Mip {
            level,
            size: size(level),
            weight,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mips_are_mixed_without_a_jump_and_never_skip_texels() {
        let image = Image::new(&Bitmap::over(&[[9; 4]; 100 * 8], 100)).unwrap();
        let blur = |scale: f64| {
            let mips = image.mips(Point::both(scale));
            assert!(mips[0].size.x / scale < Image::MAX_STEP || image.level(mips[0].level).width() == 1);
            mips.iter().map(|mip| mip.level as f64 * mip.weight).sum::<f64>()
        };
        let blurs: Vec<_> = (0..900).map(|step| blur(2.0 * 0.99f64.powi(step))).collect();
        assert!(blurs.windows(2).all(|pair| (0.0..0.05).contains(&(pair[1] - pair[0]))));
        assert_eq!([blur(1.0), blur(0.5), blur(1e-9)], [0.0, 1.0, 7.0]);
    }
}
