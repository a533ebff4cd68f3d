//! Display lists, and the two back ends that draw them.

mod image;
mod list;
mod paint;
#[cfg(any(test, feature = "tiny-skia"))]
mod skia;
mod span;
#[cfg(test)]
mod tests;

use fearless_simd::Level;
use rayon_core::ThreadPool;

pub use self::{image::Image, list::*, paint::*};
use crate::geometry::Rect;
use crate::memory::OutOfMemory;
use crate::target::Target;

/// What draws a display list.
#[derive(Clone, Copy, Debug)]
pub enum Backend {
    /// The span back end, on the best instruction set of this processor.
    Fastest,
    /// The span back end, on one of [`Self::instruction_sets`].
    Span(Level),
    /// tiny-skia, as an oracle and a baseline. It takes any target for opaque RGBA.
    #[cfg(any(test, feature = "tiny-skia"))]
    TinySkia,
}

impl Backend {
    /// The span back end on each instruction set that this processor has, best first.
    pub fn instruction_sets() -> Vec<(&'static str, Self)> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = [
            ("AVX-512", best.as_avx512().map(Level::Avx512)),
            ("AVX2", best.as_avx2().map(Level::Avx2)),
            ("SSE4.2", best.as_sse4_2().map(Level::Sse4_2)),
            ("SSE2", best.as_sse2().map(Level::Sse2)),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let levels = [("native", Some(best))];
        levels.into_iter().filter_map(|(name, level)| Some((name, Self::Span(level?)))).collect()
    }
}

/// Holds the memory that is reused from draw to draw.
#[derive(Default)]
pub struct Rasterizer(span::SpanRasterizer);

impl Rasterizer {
    /// Returns a rectangle around the pixels drawn. On failure nothing is written.
    pub fn draw(
        &mut self,
        backend: Backend,
        list: &DisplayList,
        image: &Image,
        target: Target,
        workers: Option<&ThreadPool>,
    ) -> Result<Rect, OutOfMemory> {
        match backend {
            Backend::Fastest => self.0.draw(Level::new(), list, image, target, workers),
            Backend::Span(level) => self.0.draw(level, list, image, target, workers),
            #[cfg(any(test, feature = "tiny-skia"))]
            Backend::TinySkia => Ok(skia::draw(list, image, target)),
        }
    }
}
