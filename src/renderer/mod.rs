//! A renderer: its settings, and the way of a draw from the effects to the target.

mod resources;
mod workers;

use std::sync::{Mutex, MutexGuard, PoisonError};

use self::resources::{Needs, Scratch, SharedResources};
use crate::canvas::Canvas;
use crate::effects::{self, Frame, PuddleScratch, PuddleStyle, VignetteStyle, World};
use crate::geometry::Rect;
use crate::memory::OutOfMemory;
use crate::raster::Backend;
use crate::style::Style;
use crate::target::Target;

#[derive(Clone, Copy)]
pub struct Settings {
    pub vignette: VignetteStyle,
    pub puddles: [PuddleStyle; 64],
    pub backend: Backend,
    vignette_opacity: f64,
    threads: usize,
}

pub struct Renderer {
    settings: Mutex<Settings>,
    resources: SharedResources,
}

impl Renderer {
    pub const fn new(vignette_opacity: f64) -> Self {
        let (vignette, puddles) = (VignetteStyle::DEFAULT, [PuddleStyle::DEFAULT; 64]);
        let settings = Settings { vignette, puddles, backend: Backend::Fastest, vignette_opacity, threads: 1 };
        Self { settings: Mutex::new(settings), resources: SharedResources::new() }
    }

    pub fn settings(&self) -> Settings {
        *lock(&self.settings)
    }

    pub fn configure(&self, change: impl FnOnce(&mut Settings)) {
        change(&mut lock(&self.settings));
    }

    pub fn puddle_style(&self, slot: usize) -> PuddleStyle {
        lock(&self.settings).puddles[slot]
    }

    pub fn set_puddle_style(&self, slot: usize, style: PuddleStyle) {
        lock(&self.settings).puddles[slot] = style;
    }

    pub fn set_puddle_picture(&self, _: usize, _: Option<Target>) -> Result<(), OutOfMemory> {
        Ok(())
    }

    pub fn find_puddles<W: World>(
        &self,
        picture: Rect,
        _: &Frame,
        _: &W,
        _: usize,
        found: impl FnOnce(&[Rect]),
    ) -> Result<(), W::Error> {
        found(&[picture]);
        Ok(())
    }

    /// Returns the opacity now in force. NaN changes nothing.
    pub fn set_vignette_opacity(&self, opacity: f64) -> f64 {
        let mut settings = lock(&self.settings);
        if !opacity.is_nan() {
            // Adding zero makes 0 of -0.
            settings.vignette_opacity = opacity.clamp(0.0, 1.0) + 0.0;
        }
        settings.vignette_opacity
    }

    /// Workers that are no longer wanted are joined now. New ones start when they are needed.
    pub fn set_threads(&self, threads: usize) {
        if std::mem::replace(&mut lock(&self.settings).threads, threads) != threads {
            self.resources.stop_workers();
        }
    }

    pub fn prepare(&self) -> Result<(), OutOfMemory> {
        self.resources.provide(self.resources.borrow(), Needs::of(&self.settings(), true)).map(drop)
    }

    pub fn dispose(&self) {
        self.resources.free();
    }

    pub fn draw_vignette(&self, target: Target) -> Result<(), OutOfMemory> {
        self.draw(target, true, |_, _, _| Ok(())).map(drop)
    }

    /// Returns a rectangle around the pixels drawn.
    pub fn draw_puddles<W: World>(&self, target: Target, frame: &Frame, world: &W) -> Result<Rect, W::Error> {
        self.draw(target, frame.vignette, |ctx, style, scratch| {
            effects::draw_puddles(ctx, world, frame, style, scratch)
        })
    }

    /// All that can fail comes before the first pixel is written.
    fn draw<E: From<OutOfMemory>>(
        &self,
        target: Target,
        vignette: bool,
        puddles: impl FnOnce(&mut Canvas, &PuddleStyle, &mut PuddleScratch) -> Result<(), E>,
    ) -> Result<Rect, E> {
        let (settings, picture) = (self.settings(), target.picture());
        if picture.is_empty() {
            return Ok(Rect::default());
        }
        let resources = self.resources.borrow();
        let mut scratch = resources.take_scratch();

        let mut ctx = Canvas::new(&mut scratch.list, picture.width(), picture.height());
        if let Err(error) = puddles(&mut ctx, &settings.puddles[0], &mut scratch.puddles) {
            resources.give_back(scratch);
            return Err(error);
        }
        if vignette {
            effects::draw_vignette(&mut ctx, settings.vignette_opacity, &settings.vignette);
        }
        ctx.finish()?;

        let Scratch { list, rasterizer, .. } = &mut scratch;
        let resources = self.resources.provide(resources, Needs::of(&settings, !list.fills.is_empty()))?;
        let drawn = rasterizer.draw(settings.backend, list, resources.nebula(), target, resources.workers());
        resources.give_back(scratch);
        Ok(drawn?)
    }
}

/// A caught panic must not disable the renderer, so poisoning is ignored.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
