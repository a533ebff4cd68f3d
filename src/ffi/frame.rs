//! The description of one frame of puddles.

use std::mem::offset_of;

use super::check::{self, PvColor};
use super::pointer::{self, Growable};
use super::status::{Checked, ensure};
use super::world::{CheckedWorld, PvGroup, PvGroupState, PvMember};
use crate::effects::{Camera, Frame, Warp};
use crate::geometry::Point;

/// `PvFrame.flags`: the world's y points up the screen (Unity).
pub const PV_FRAME_Y_UP: u32 = 1;
/// `PvFrame.flags`: draw the vignette last, in the same pass over memory. The bytes are those of a second call.
pub const PV_FRAME_VIGNETTE: u32 = 2;
/// `PvFrame.flags`: the warp with no pop, whose picture is continuous in every input. There is no interior pass:
///
/// 1. The void covers the target at alpha `warp_t`, whether or not a group is active.
/// 2. Every group is drawn in order: window and rim at alpha `(1 - fade) * (1 - warp_t * (1 - inside))`, and halo at
///    `(1 - fade) * (1 - warp_t)`.
///
/// So the puddle that the player is in never changes. To go straight from one to another, leave `active_group_id` at
/// `PV_NO_GROUP` and tween the two groups' `inside`.
pub const PV_FRAME_SMOOTH_WARP: u32 = 4;
/// `PvFrame.flags`: leave the void to the host, whose GPU fills a rectangle under the puddles for nothing.
pub const PV_FRAME_NO_VOID: u32 = 8;

/// The puddles, the camera and the clock. The limit of a coordinate or a time is 1e12 either way.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PvFrame {
    /// `sizeof(PvFrame)`.
    pub struct_size: u32,
    /// Any of `PV_FRAME_*`.
    pub flags: u32,
    /// Drawn in order. May be null when there are none.
    pub groups: *const PvGroup,
    /// What the groups index. May be null when there are none.
    pub members: *const PvMember,
    /// The length of `groups`; the limit is 1,048,576.
    pub group_count: u32,
    /// The length of `members`.
    pub member_count: u32,
    /// The group that the player is in, or `PV_NO_GROUP`. Keep it until `warp_t` is back at 0. The first group with
    /// this id is the active one, and an id that matches none means none.
    pub active_group_id: i64,
    /// From 0, outside, to 1, inside; clamped. See `PV_FRAME_SMOOTH_WARP`. Without that flag it is the classic cross-fade:
    /// groups draw at alpha `1 - warp_t` (not at all below 0.01), but above 0 the active one is left out and drawn last,
    /// at alpha `warp_t * (1 - fade)`, as the interior: nebula within it, and the void around it.
    pub warp_t: f64,
    /// Seconds; may be negative.
    pub time: f64,
    /// The world x at the view's centre.
    pub camera_x: f64,
    /// The world y at the view's centre.
    pub camera_y: f64,
    /// View units a world unit, within the limits 1e-9 to 1e9. 0 means 1.
    pub zoom: f64,
    /// Of the camera, in radians, from world +x towards world +y.
    pub rotation: f64,
    /// Pixels a view unit, within the limits 1/16 to 16. 0 means 1. The view is the target's size over this.
    pub pixel_ratio: f64,
    /// What the world fades to; black when zero. Its alpha is ignored.
    pub void_color: PvColor,
    /// Multiplies the view's y after the rotation, for isometric games, within the limits 1/8 to 8. 0 means 1. Circles
    /// become ellipses, whose silhouette is as exact. Rims and halos are squashed too; what the window shows is not.
    pub y_scale: f64,
    /// Null, or one for each group.
    pub states: *const PvGroupState,
    /// Must be 0.
    pub reserved: usize,
}

// SAFETY: it is made of numbers and pointers, with no gaps.
unsafe impl Growable for PvFrame {
    const FIRST_SIZE: usize = offset_of!(Self, pixel_ratio) + size_of::<f64>();
}

impl PvFrame {
    pub(super) unsafe fn check<'a>(frame: *const Self) -> Checked<(Frame, CheckedWorld<'a>)> {
        // SAFETY: the caller vouches for the struct.
        let raw = unsafe { pointer::read_growable("frame", frame) }?;
        check::flags("frame", raw.flags, PV_FRAME_Y_UP | PV_FRAME_VIGNETTE | PV_FRAME_SMOOTH_WARP | PV_FRAME_NO_VOID)?;
        ensure!(raw.reserved == 0, PV_ERROR_INVALID, "frame.reserved is not 0");
        let PvColor { r, g, b, .. } = raw.void_color;
        let void_color = check::color("frame.void_color", [r, g, b, 1.0])?;
        let frame = Frame {
            // No group has the id PV_NO_GROUP, so it needs no case of its own.
            active_group: raw.active_group_id,
            warp_t: check::clamped("frame.warp_t", raw.warp_t)?,
            warp: if raw.flags & PV_FRAME_SMOOTH_WARP != 0 { Warp::Smooth } else { Warp::Classic },
            void_color,
            host_draws_void: raw.flags & PV_FRAME_NO_VOID != 0,
            time: check::magnitude("frame.time", raw.time)?,
            camera: Camera {
                position: Point {
                    x: check::magnitude("frame.camera_x", raw.camera_x)?,
                    y: check::magnitude("frame.camera_y", raw.camera_y)?,
                },
                zoom: check::scale("frame.zoom", raw.zoom, 1e-9..=1e9)?,
                rotation: check::finite("frame.rotation", raw.rotation)?,
                y_up: raw.flags & PV_FRAME_Y_UP != 0,
                y_scale: check::scale("frame.y_scale", raw.y_scale, 0.125..=8.0)?,
            },
            pixel_ratio: check::scale("frame.pixel_ratio", raw.pixel_ratio, 1.0 / 16.0..=16.0)?,
            vignette: raw.flags & PV_FRAME_VIGNETTE != 0,
        };
        let (groups, members) = ((raw.groups, raw.group_count), (raw.members, raw.member_count));
        // SAFETY: the caller vouches for the arrays.
        Ok((frame, unsafe { CheckedWorld::new(groups, members, raw.states) }?))
    }
}
