//! What the host says about one frame, and how that has each group shown.

use crate::color::Color;
use crate::geometry::{Bounds, Circle, Point};
use crate::memory::OutOfMemory;

#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub active_group: i64,
    /// From 0, outside, to 1, inside the active group.
    pub warp_t: f64,
    pub warp: Warp,
    /// Opaque.
    pub void_color: Color,
    pub host_draws_void: bool,
    pub time: f64,
    pub camera: Camera,
    pub pixel_ratio: f64,
    pub vignette: bool,
}

impl Frame {
    /// Its colour, unless the host draws it.
    pub fn void(&self) -> Option<Color> {
        (!self.host_draws_void).then_some(self.void_color)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Warp {
    /// The world and its puddles are cross-faded with an interior.
    Classic,
    /// The world fades into the void, and the puddles that the player is in stay.
    Smooth,
}

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    pub position: Point,
    pub zoom: f64,
    pub rotation: f64,
    pub y_up: bool,
    pub y_scale: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Group {
    pub id: i64,
    pub bounds: Option<Bounds>,
    pub state: GroupState,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct GroupState {
    /// An index into the styles, and into the images that their windows show.
    pub slot: usize,
    pub fade: f64,
    pub inside: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Member {
    pub circle: Circle,
    pub seed: u32,
}

/// How a group is shown.
#[derive(Clone, Copy)]
pub struct Showing {
    pub slot: usize,
    /// Of the window and the rim.
    pub alpha: f32,
    pub halo_alpha: f32,
    /// The classic warp's interior, which comes last, and is drawn even with no member in view.
    pub is_interior: bool,
    /// The greatest radius of its members, in view or not.
    pub size: f64,
}

/// The host's groups. Members are asked for only when their group may be in view, and reading one may fail.
pub trait World {
    type Error: From<OutOfMemory>;

    fn groups(&self) -> impl Iterator<Item = Group>;

    /// The members of the group at an index of `groups`.
    fn members(&self, group: usize) -> impl Iterator<Item = Result<Member, Self::Error>>;
}
