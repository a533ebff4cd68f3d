//! Composes one cell: blends what can be seen of its layers, from the bottom up.

use fearless_simd::prelude::*;

use super::blitter::{Blitter, Colors, Surface};
use super::clip::{ClipMask, Kept};
use super::job::Job;
use super::prefetch::TexelStreams;
use super::transfer::TargetCell;
use crate::memory::{OutOfMemory, TryGrow};
use crate::raster::tiled::coarse::{Command, Commands, Layer, Shading, Source};
use crate::raster::tiled::grid::{self, ALL_TILES, Cell, CellBuffer, Footprint, PerPixel, Tiles};
use crate::raster::tiled::paint::TextureCache;
use crate::raster::tiled::shape::{CrispStroke, DistanceField, Kind, LocalArc, Mask, SoftStroke};
use crate::raster::tiled::simd;
use crate::raster::{Blend, Indices, Pen};

#[derive(Default)]
pub struct CellPainter {
    textures: TextureCache,
    /// One of each, once it is prepared. Within the struct they would be made on the host's small stack.
    gradient_colors: Vec<CellBuffer<u32>>,
    clip: Vec<ClipMask>,
    compositor: Vec<Compositor>,
}

/// The cell's pixels so far, and the buffers in which a layer's coverage is worked out.
#[derive(Default)]
struct Compositor {
    surface: Surface,
    mask: Mask,
    field: DistanceField,
    /// The subpaths that the field measures, and the width of stroke that it is right for.
    field_key: (Indices, f32),
}

/// One layer in one cell.
struct Step<'a> {
    job: &'a Job<'a>,
    cell: Cell,
    layer: &'a Layer,
    commands: &'a [Command],
    blitter: Blitter<'a>,
    kept: Kept<'a>,
}

impl CellPainter {
    pub fn prepare(&mut self) -> Result<(), OutOfMemory> {
        self.gradient_colors.try_extend_to(1, CellBuffer::default)?;
        self.clip.try_extend_to(1, ClipMask::default)?;
        self.compositor.try_extend_to(1, Compositor::default)?;
        self.textures.prepare()
    }

    pub fn prefetch(&mut self, streams: TexelStreams) {
        self.compositor[0].surface.streams = streams;
    }

    #[inline(always)]
    pub fn draw<S: Simd>(&mut self, simd: S, job: &Job, cell: Cell, commands: Commands, target: &mut TargetCell) {
        let drawn = grid::blocks(commands.touched);
        target.clear(simd, grid::blocks(ALL_TILES) & !drawn);
        match drawn & grid::blocks(!commands.hidden) {
            0 => target.assume_opaque(),
            showing => target.load(simd, showing, &mut self.compositor[0].surface.pixels),
        }
        let pixels = match sole_source(job, commands.layers) {
            Some(Source::Color(color)) => return target.fill(simd, drawn, color),
            Some(Source::Texture(texture)) => self.textures.get(simd, &job.patterns, texture, cell, ALL_TILES),
            _ => {
                simd::outlined(
                    simd,
                    #[inline(always)]
                    || self.compose(simd, job, cell, commands),
                );
                &self.compositor[0].surface.pixels
            }
        };
        target.store(simd, drawn, pixels);
    }

    #[inline(always)]
    fn compose<S: Simd>(&mut self, simd: S, job: &Job, cell: Cell, all: Commands) {
        let (compositor, gradient_colors) = (&mut self.compositor[0], &mut self.gradient_colors[0]);
        let clip = &mut self.clip[0];
        clip.reset();
        compositor.field.written = 0;
        for commands in all.layers.chunk_by(|a, b| a.owner == b.owner).rev() {
            let (layer, footprint) = (&job.plan.layers[commands[0].owner as usize], Command::footprint_of(commands));
            let colors = match layer.source {
                Source::Color(color) => Colors::Uniform(color),
                Source::Texture(texture) => {
                    Colors::Varying(self.textures.get(simd, &job.patterns, texture, cell, footprint.touched))
                }
                Source::Gradient(index) => {
                    simd::outlined(
                        simd,
                        #[inline(always)]
                        || job.plan.gradients.at(index, cell).colors(simd, footprint.touched, gradient_colors),
                    );
                    Colors::Varying(gradient_colors)
                }
            };
            let blitter = Blitter { colors, blend: layer.blend, weight: layer.weight };
            let kept = clip.kept(simd, job, cell, layer, all.clips, footprint.touched);
            compositor.blend(simd, &Step { job, cell, layer, commands, blitter, kept }, footprint);
        }
    }
}

impl Compositor {
    /// Blends one layer, each tile in the cheapest way that serves it. All the ways give the same bytes.
    #[inline(always)]
    fn blend<S: Simd>(&mut self, simd: S, step: &Step, Footprint { touched, solid }: Footprint) {
        let (layer, mut rest) = (step.layer, touched);
        if let (Shading::Flat, 1..) = (layer.shading, solid) {
            if layer.is_opaque {
                step.blitter.replace(&mut self.surface.pixels, solid)
            } else {
                step.blitter.blit_solid(simd, &mut self.surface.pixels, solid)
            }
            rest &= !solid;
        }
        if rest != 0 && !self.blend_directly(simd, step, rest) {
            simd::outlined(
                simd,
                #[inline(always)]
                || self.blend_through_mask(simd, step, rest),
            );
        }
    }

    /// The commonest layers have a kernel that takes coverage straight to the pixels. Returns whether this is one.
    #[inline(always)]
    fn blend_directly<S: Simd>(&mut self, simd: S, step: &Step, tiles: Tiles) -> bool {
        let &Step { job, cell, layer, commands, blitter, kept } = step;
        let shape = job.shape(&commands[0]);
        if let Some((subpaths, pen)) = layer.by_distance {
            let (Colors::Uniform(color), Shading::Flat, true) = (blitter.colors, layer.shading, is_smooth(layer))
            else {
                return false;
            };
            if let ([_], Kind::Arc { subpath, .. }) = (commands, shape.kind)
                && let Some(circle) = LocalArc::whole_circle(job.list, subpath, shape.aspect, cell)
            {
                blitter.blit_from(simd, &color, &mut self.surface, tiles, &(SoftStroke::new(&circle, pen), kept));
            } else {
                self.measure(simd, step, subpaths, pen, tiles);
                blitter.blit_from(simd, &color, &mut self.surface, tiles, &(SoftStroke::new(&self.field, pen), kept));
            }
            return true;
        }
        if let (Kind::Rect(rect), Colors::Uniform(color), Shading::Flat) = (&shape.kind, blitter.colors, layer.shading)
            && rect.covers(cell)
        {
            blitter.blit_from(simd, &color, &mut self.surface, tiles, &kept);
            return true;
        }
        if commands.len() > 1 || kept.edge != 0 || !layer.antialias || !shape.aspect.is_round() {
            return false;
        }
        let surface = &mut self.surface;
        match (&shape.kind, blitter.colors, &layer.shading) {
            (Kind::Ring(ring), _, Shading::Flat) => blitter.blit(simd, surface, tiles, &ring.at(cell)),
            (Kind::Ring(ring), Colors::Uniform(color), Shading::Ring(gradient)) => {
                // The layer's weight is already in the gradient's lines.
                Blitter { weight: 1.0, ..blitter }.blit_from(simd, &color, surface, tiles, &gradient.at(ring, cell));
            }
            (Kind::Line(line), Colors::Uniform(color), Shading::Flat) => {
                let distance = line.at(simd, job.list, shape.aspect, cell);
                blitter.blit_from(simd, &color, surface, tiles, &CrispStroke::new(&distance, line.width));
            }
            _ => return false,
        }
        true
    }

    /// The general path: the union of the layer's shapes, times its clip, times its gradient's alpha.
    #[inline(always)]
    fn blend_through_mask<S: Simd>(&mut self, simd: S, step: &Step, tiles: Tiles) {
        let &Step { job, cell, layer, commands, blitter, kept } = step;
        self.mask.written = 0;
        if let Some((subpaths, pen)) = layer.by_distance {
            self.measure(simd, step, subpaths, pen, tiles);
            self.mask.raise(simd, tiles, &SoftStroke::new(&self.field, pen));
        } else {
            for command in commands.iter().filter(|command| command.footprint.touched & tiles != 0) {
                job.shape(command).cover(simd, job.list, cell, command.footprint.touched & tiles, &mut self.mask);
            }
        }
        if !is_smooth(layer) {
            self.mask.alias(simd, tiles);
        }
        self.mask.map(
            simd,
            tiles & kept.edge,
            #[inline(always)]
            |coverage, tile| coverage * kept.of(simd, tile),
        );
        if let Shading::Gradient(index) = layer.shading {
            let gradient = job.plan.gradients.at(index, cell);
            self.mask.map(
                simd,
                tiles,
                #[inline(always)]
                |coverage, tile| coverage * gradient.of(simd, tile),
            );
            if let (true, Colors::Varying(colors), Blend::SourceOver) = (gradient.dither, blitter.colors, layer.blend) {
                return blitter.blit_dithered(simd, colors, &mut self.surface.pixels, tiles, &self.mask);
            }
        }
        blitter.blit(simd, &mut self.surface, tiles, &self.mask);
    }

    /// Makes the distance field right for a stroke in some tiles. What a wider stroke of the same path left is kept.
    #[inline(always)]
    fn measure<S: Simd>(&mut self, simd: S, step: &Step, subpaths: Indices, pen: Pen, tiles: Tiles) {
        let (last_subpaths, last_width) = std::mem::replace(&mut self.field_key, (subpaths, pen.width));
        if last_subpaths != subpaths || last_width < pen.width {
            self.field.written = 0;
        }
        let (missing, field) = (tiles & !self.field.written, &mut self.field);
        if missing != 0 {
            step.measure(simd, missing, field);
        }
    }
}

impl Step<'_> {
    fn measure<S: Simd>(&self, simd: S, tiles: Tiles, field: &mut DistanceField) {
        simd::outlined(
            simd,
            #[inline(always)]
            || {
                for command in self.commands.iter().filter(|command| command.footprint.touched & tiles != 0) {
                    self.job.shape(command).measure(
                        simd,
                        self.job.list,
                        self.cell,
                        command.footprint.touched & tiles,
                        field,
                    );
                }
            },
        );
    }
}

/// Whether a layer keeps its partial coverage. A soft stroke has no edge to alias.
#[inline(always)]
fn is_smooth(layer: &Layer) -> bool {
    layer.antialias || layer.by_distance.is_some_and(|(_, pen)| pen.softness > 0.0)
}

/// What a cell shows, if one opaque layer covers all of it.
#[inline(always)]
fn sole_source(job: &Job, commands: &[Command]) -> Option<Source> {
    let &[Command { owner, footprint: Footprint { solid: ALL_TILES, .. }, .. }] = commands else { return None };
    let layer = &job.plan.layers[owner as usize];
    layer.is_opaque.then_some(layer.source)
}
