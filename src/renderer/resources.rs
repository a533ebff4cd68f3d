//! What a renderer builds on demand and `dispose` frees: the nebula, scratch memory and the workers.

use std::sync::{Mutex, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use super::workers::Workers;
use super::{Settings, lock};
use crate::canvas::Canvas;
use crate::effects::{self, NebulaStyle, PuddleScratch};
use crate::memory::{OutOfMemory, TryGrow};
use crate::raster::{Backend, DisplayList, Image, Rasterizer};

/// The memory of one draw under way.
#[derive(Default)]
pub struct Scratch {
    pub list: DisplayList,
    pub puddles: PuddleScratch,
    pub rasterizer: Rasterizer,
}

/// What a draw asks for.
#[derive(Clone, Copy)]
pub struct Needs {
    nebula: Option<NebulaStyle>,
    threads: usize,
    backend: Backend,
}

impl Needs {
    pub fn of(settings: &Settings, nebula: bool) -> Self {
        let nebula = nebula.then(|| NebulaStyle::of(&settings.puddles[0]));
        Self { nebula, threads: settings.threads, backend: settings.backend }
    }
}

pub struct Resources {
    nebula: Image,
    painted_with: Option<NebulaStyle>,
    workers: Workers,
    idle_scratch: Mutex<Vec<Scratch>>,
}

impl Resources {
    const fn new() -> Self {
        Self { nebula: Image::new(), painted_with: None, workers: Workers::NONE, idle_scratch: Mutex::new(Vec::new()) }
    }

    pub fn nebula(&self) -> &Image {
        &self.nebula
    }

    pub fn workers(&self) -> Option<&rayon_core::ThreadPool> {
        self.workers.pool()
    }

    pub fn take_scratch(&self) -> Scratch {
        lock(&self.idle_scratch).pop().unwrap_or_default()
    }

    pub fn give_back(&self, scratch: Scratch) {
        // With no room to keep it, it is freed, and the next draw makes another.
        let _ = lock(&self.idle_scratch).try_push(scratch);
    }

    fn stale_nebula(&self, needs: Needs) -> Option<NebulaStyle> {
        needs.nebula.filter(|&style| self.painted_with != Some(style))
    }

    fn update(&mut self, needs: Needs) -> Result<(), OutOfMemory> {
        if !self.workers.serve(needs.threads) {
            self.workers = Workers::start(needs.threads);
        }
        if let Some(style) = self.stale_nebula(needs) {
            let mut list = DisplayList::default();
            let mut ctx = Canvas::new(&mut list, Image::SIZE, Image::SIZE);
            effects::paint_nebula(&mut ctx, &style);
            ctx.finish()?;
            self.painted_with = None;
            let workers = self.workers.pool();
            self.nebula.paint(|target| {
                Rasterizer::default().draw(needs.backend, &list, &Image::new(), target, workers).map(drop)
            })?;
            self.painted_with = Some(style);
        }
        Ok(())
    }
}

/// Draws read the resources side by side. Whatever changes them waits for those draws to end.
pub struct SharedResources(RwLock<Resources>);

pub type Borrowed<'a> = RwLockReadGuard<'a, Resources>;

impl SharedResources {
    pub const fn new() -> Self {
        Self(RwLock::new(Resources::new()))
    }

    pub fn borrow(&self) -> Borrowed<'_> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// Trades a borrow for one that meets the needs.
    pub fn provide<'a>(&'a self, borrowed: Borrowed<'a>, needs: Needs) -> Result<Borrowed<'a>, OutOfMemory> {
        if borrowed.workers.serve(needs.threads) && borrowed.stale_nebula(needs).is_none() {
            return Ok(borrowed);
        }
        drop(borrowed);
        let mut resources = self.own();
        resources.update(needs)?;
        Ok(RwLockWriteGuard::downgrade(resources))
    }

    pub fn stop_workers(&self) {
        self.own().workers = Workers::NONE;
    }

    pub fn free(&self) {
        *self.own() = Resources::new();
    }

    fn own(&self) -> RwLockWriteGuard<'_, Resources> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }
}
