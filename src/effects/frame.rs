//! What the host says about one frame.

use crate::geometry::{Bounds, Circle, Point};
use crate::memory::OutOfMemory;

#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub active_group: i64,
    /// From 0, outside, to 1, inside the active group.
    pub warp_t: f64,
    pub time: f64,
    pub camera: Camera,
    pub pixel_ratio: f64,
    pub vignette: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    pub position: Point,
    pub zoom: f64,
    pub rotation: f64,
    pub y_up: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Group {
    pub id: i64,
    pub bounds: Option<Bounds>,
}

#[derive(Clone, Copy, Debug)]
pub struct Member {
    pub circle: Circle,
    pub seed: u32,
}

/// The host's groups. Members are asked for only when their group may be in view, and reading one may fail.
pub trait World {
    type Error: From<OutOfMemory>;

    fn groups(&self) -> impl Iterator<Item = Group>;

    /// The members of the group at an index of `groups`.
    fn members(&self, group: usize) -> impl Iterator<Item = Result<Member, Self::Error>>;
}
