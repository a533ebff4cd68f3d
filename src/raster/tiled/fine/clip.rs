//! A clip's coverage in one cell, which the layers that have the clip share.

use fearless_simd::prelude::*;

use super::job::Job;
use crate::raster::Side;
use crate::raster::tiled::coarse::{Command, LayerClip};
use crate::raster::tiled::grid::{Cell, PerPixel, Tiles};
use crate::raster::tiled::shape::Mask;

#[derive(Default)]
pub struct ClipMask {
    /// Of the inside of the clip with this id.
    inside: Mask,
    id: Option<u32>,
}

impl ClipMask {
    /// Forgets the last cell.
    #[inline(always)]
    pub fn reset(&mut self) {
        self.id = None;
    }

    /// Multiplies some tiles of a layer's mask, all on the clip's edge, by the coverage of the side that is kept.
    #[inline(always)]
    pub fn apply<S: Simd>(&mut self, simd: S, job: &Job, cell: Cell, clip: &CellClip, tiles: Tiles, mask: &mut Mask) {
        if self.id.replace(clip.id) != Some(clip.id) {
            self.inside.written = 0;
        }
        let missing = tiles & !self.inside.written;
        for command in clip.commands.iter().filter(|command| command.footprint.touched & missing != 0) {
            job.shape(command).cover(simd, job.list, cell, command.footprint.touched & missing, &mut self.inside);
        }
        if !clip.antialias {
            self.inside.alias(simd, missing);
        }
        let (base, sign) = if clip.side == Side::Inside { (0.0, 1.0) } else { (1.0, -1.0) };
        mask.map(
            simd,
            tiles,
            #[inline(always)]
            |coverage, tile| coverage * (self.inside.of(simd, tile) * sign + base),
        );
    }
}

/// A layer's clip, as one cell sees it.
pub struct CellClip<'a> {
    id: u32,
    side: Side,
    antialias: bool,
    commands: &'a [Command],
    /// Elsewhere the clip keeps all of a tile or none, which the layer's footprint already shows.
    pub edge: Tiles,
}

impl<'a> CellClip<'a> {
    /// `all` is the commands of all the cell's clips.
    #[inline(always)]
    pub fn new(LayerClip { id, side }: LayerClip, antialias: bool, all: &'a [Command]) -> Self {
        let from = &all[all.partition_point(|command| command.owner < id)..];
        let commands = &from[..from.iter().take_while(|command| command.owner == id).count()];
        Self { id, side, antialias, commands, edge: Command::footprint_of(commands).edge() }
    }
}
