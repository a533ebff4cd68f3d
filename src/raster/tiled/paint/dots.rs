//! Adds an image's dots to its filtered texels.

use fearless_simd::{f32x16, prelude::*};

use super::sampler::{Q7_ONE, Q16_ONE};
use super::texture::Part;
use crate::geometry::{Rect, greatest};
use crate::raster::image::Dots;
use crate::raster::tiled::grid::{self, Bits, CELL_HEIGHT, CELL_WIDTH, Cell, CellBuffer, LANES, Tiles};
use crate::raster::tiled::simd::{self, Pixels, Q15_ONE};
use crate::target::ChannelOrder;

#[inline(always)]
pub fn add<S: Simd>(simd: S, part: &Part, order: ChannelOrder, cell: Cell, tiles: Tiles, texels: &mut CellBuffer<u32>) {
    simd::outlined(
        simd,
        #[inline(always)]
        move || {
            let (dots, step_x, step_y) = (part.image.dots(), part.sampler.step.x as f32, part.sampler.step.y as f32);
            // A dot smaller than a pixel would flicker as it moved, so its light is spread over a radius of one.
            let smallest = greatest(step_x, step_y);
            let strength = Dots::strength(smallest) * part.weight as f32 * (Q15_ONE / Q7_ONE as f32);
            if strength == 0.0 {
                return;
            }
            let [left, top] = part.sampler.walks(cell).map(|walk| walk.start as f32 / Q16_ONE as f32 + 0.5);
            let (half_width, half_height) = (step_x * (CELL_WIDTH / 2) as f32, step_y * (CELL_HEIGHT / 2) as f32);
            for first in dots.between(top, top + 2.0 * half_height).step_by(LANES) {
                let load = |values: &[f32]| f32x16::from_slice(simd, &values[first..first + LANES]);
                let (x, y, radii) = (load(&dots.x) - left, load(&dots.y) - top, load(&dots.radius).max(smallest));
                let is_near = (x - half_width).abs().simd_lt(radii + half_width)
                    & (y - half_height).abs().simd_lt(radii + half_height);
                for index in Bits(is_near.to_bitmask()).map(|lane| first + lane) {
                    let (x, y, radius) =
                        (dots.x[index] - left, dots.y[index] - top, greatest(dots.radius[index], smallest));
                    let (color, spread) = (dots.color[index], dots.radius[index] / radius);
                    let (source, peak) =
                        (Pixels::splat(simd, simd::pack(color, order)), color.a * strength * spread * spread);
                    let pixels = |center: f32, step: f32| {
                        (((center - radius) / step + 1.0) as usize, ((center + radius) / step + 1.0) as u16 as usize)
                    };
                    let ((left, right), (top, bottom)) = (pixels(x, step_x), pixels(y, step_y));
                    for tile in Bits(tiles & Cell { x: 0, y: 0 }.tiles_in(Rect { left, top, right, bottom })) {
                        let (dx, dy) = grid::pixels(simd, tile);
                        let (dx, dy) = (dx * (step_x / radius) - x / radius, dy * (step_y / radius) - y / radius);
                        let falloff = (-(dx * dx + dy * dy) + 1.0).max(0.0);
                        let under = Pixels::load_array_ref(simd, &texels[tile]);
                        texels[tile] = simd::lighter(under, source, simd::weights(falloff * falloff * peak)).into();
                    }
                }
            }
        },
    );
}
