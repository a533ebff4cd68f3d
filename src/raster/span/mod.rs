//! The span back end: it crosses the target once, a band at a time, and composes each cell of a band in the L1 cache.
//!
//! `grid` names the units. Every value is a function of a pixel's place in the picture, never of the clip, the thread
//! or the instruction set: blending is on integers, and floats see only IEEE add, multiply, divide and square root.

mod arch;
mod band;
mod bins;
mod brush;
mod cell;
mod codec;
mod dither;
mod falloff;
mod filter;
mod grid;
mod lanes;
mod lookahead;
mod plan;
mod shape;
mod sight;
mod swatch;
mod transfer;
mod wash;

use std::mem;
use std::sync::Mutex;

use fearless_simd::{Level, dispatch};
use rayon_core::ThreadPool;

use self::band::BandPainter;
use self::grid::CELL_HEIGHT;
use self::plan::Plan;
use self::wash::WashPainter;
use super::{DisplayList, Image};
use crate::geometry::Rect;
use crate::memory::{OutOfMemory, TryGrow};
use crate::target::{ChannelOrder, Target};

/// Waking a worker costs about as much as drawing this many pixels.
const PIXELS_PER_THREAD: usize = 1 << 16;

#[derive(Default)]
pub struct SpanRasterizer {
    plan: Plan,
    /// One for each thread.
    painters: Vec<BandPainter>,
}

/// What all the threads of a draw read.
struct Scene<'a> {
    list: &'a DisplayList,
    plan: &'a Plan,
    image: &'a Image,
    /// Of the picture.
    width: usize,
    /// Inks are put in the target's order, so that its pixels need no swapping.
    order: ChannelOrder,
}

/// What is left of a draw, and what it has covered.
struct Progress<'a> {
    rest: Target<'a>,
    drawn: Rect,
}

impl SpanRasterizer {
    pub fn draw(
        &mut self,
        level: Level,
        list: &DisplayList,
        image: &Image,
        target: Target,
        workers: Option<&ThreadPool>,
    ) -> Result<Rect, OutOfMemory> {
        let (clip, threads) = (target.clip(), 1 + workers.map_or(0, ThreadPool::current_num_threads));
        let threads = threads.min(1 + clip.width() * clip.height() / PIXELS_PER_THREAD);
        let order = target.format().order;
        self.plan.build(list, target.picture(), order)?;
        self.painters.try_extend_to(threads, BandPainter::default)?;
        self.painters[..threads].iter_mut().try_for_each(|painter| painter.prepare(&self.plan))?;

        let scene = Scene { list, plan: &self.plan, image, width: target.picture().width(), order };
        let wash = list.wash.and_then(|wash| WashPainter::new(&wash, &target));
        let progress =
            Mutex::new(Progress { rest: target, drawn: if wash.is_some() { clip } else { Rect::default() } });
        let work = |painter: &mut BandPainter| draw_bands(level, &scene, wash.as_ref(), painter, &progress);
        let (own, others) = self.painters[..threads].split_at_mut(1);
        match workers.filter(|_| threads > 1) {
            Some(pool) => pool.in_place_scope(|scope| {
                others.iter_mut().for_each(|painter| scope.spawn(|_| work(painter)));
                work(&mut own[0]);
            }),
            None => work(&mut own[0]),
        }
        Ok(progress.into_inner().expect("no thread panicked").drawn)
    }
}

/// Takes bands until none is left.
fn draw_bands(
    level: Level,
    scene: &Scene,
    wash: Option<&WashPainter>,
    painter: &mut BandPainter,
    progress: &Mutex<Progress>,
) {
    // With nothing at all to draw, it is still the layers' painter that clears.
    let has_layers = !scene.plan.pieces.is_empty() || wash.is_none();
    let lock = || progress.lock().expect("no thread panicked");
    let take = || take_bands(&mut lock().rest, wash.is_some(), has_layers);
    // A thread takes its next bands early, to ask for their memory meanwhile.
    let (mut next, mut drawn) = (take(), Rect::default());
    while !next[0].clip().is_empty() {
        let mut bands = mem::replace(&mut next, take());
        for (band, next) in bands.iter_mut().zip(&next) {
            if has_layers && !band.clip().is_empty() {
                drawn = drawn.union(dispatch!(level, simd => painter.draw(simd, scene, band, next)));
            }
        }
        if let (Some(wash), [band, mirror]) = (wash, &mut bands) {
            let clear = !has_layers && band.format().clear;
            dispatch!(level, simd => wash.draw(simd, band.rows().chain(mirror.rows()), clear));
        }
    }
    let mut progress = lock();
    progress.drawn = progress.drawn.union(drawn);
}

/// The first band, and for a wash the last rows too, which may mirror it. Under layers, they must be a band as well.
fn take_bands<'a>(rest: &mut Target<'a>, has_wash: bool, has_layers: bool) -> [Target<'a>; 2] {
    let Rect { top, bottom, .. } = rest.clip();
    let band = rest.take_above((top + 1).next_multiple_of(CELL_HEIGHT));
    let mirror = rest.take_below(match (has_wash, has_layers) {
        (false, _) => bottom,
        (true, true) => bottom.saturating_sub(1) / CELL_HEIGHT * CELL_HEIGHT,
        (true, false) => bottom - band.clip().height(),
    });
    [band, mirror]
}
