//! The description of one frame of puddles.

use std::mem::offset_of;
use std::slice;

use super::check::{self, MAX_MAGNITUDE, PvColor};
use super::pointer::{self, Growable};
use super::status::{Checked, Refusal, ensure};
use crate::effects::{Camera, Frame, Group, Member, World};
use crate::geometry::{Bounds, Circle, Point};

/// `PvFrame.active_group_id` when the player is in no puddle.
pub const PV_NO_GROUP: i64 = -1;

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

const MAX_COUNT: u64 = 1 << 20;

/// One circle of a puddle, in world units; the limit of each is 1e12 either way.
///
/// The silhouette is this circle: coverage passes one half where a pixel's centre enters it (to 0.05 px, for projected
/// radii from 2 to 1,000,000 px), and no decoration moves it. So collide with the same numbers.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PvMember {
    /// The centre's x.
    pub x: f64,
    /// The centre's y.
    pub y: f64,
    /// 0 or less draws nothing, as tweens overshoot.
    pub radius: f64,
    /// Any value. It gives the member's electric arcs a flicker of their own.
    pub color_seed: u32,
    /// Must be 0.
    pub reserved: u32,
}

/// One puddle: the union of `members[first_member .. first_member + member_count]`.
///
/// The bounds enclose the members' circles, in world units; all four 0 means "work them out". They serve only to skip
/// an exterior that is out of view without reading its members, so true bounds never change a pixel.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PvGroup {
    /// Any value but `PV_NO_GROUP`.
    pub id: i64,
    /// An index into `PvFrame.members`.
    pub first_member: u32,
    /// The limit is 1,048,576, summed over the groups.
    pub member_count: u32,
    /// The bounds' least x.
    pub min_x: f64,
    /// The bounds' least y.
    pub min_y: f64,
    /// The bounds' greatest x.
    pub max_x: f64,
    /// The bounds' greatest y.
    pub max_y: f64,
    /// Must be 0.
    pub reserved: u64,
}

/// How one group is drawn. All zeros is a plain group in the style of slot 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PvGroupState {
    /// A style slot, below `PV_STYLE_SLOTS`.
    pub style: u32,
    /// Clamped to [0, 1]. At 1 the group draws nothing.
    pub fade: f32,
    /// For the smooth warp: how far the group stays when the world goes, clamped to [0, 1]. The active group counts as 1.
    pub inside: f32,
    /// Must be 0.
    pub reserved: u32,
}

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

/// Groups that are checked, and members that are checked as they are read: those of a culled group never are.
pub(super) struct CheckedWorld<'a> {
    groups: &'a [PvGroup],
    members: *const PvMember,
}

impl PvFrame {
    pub(super) unsafe fn check<'a>(frame: *const Self) -> Checked<(Frame, CheckedWorld<'a>)> {
        // SAFETY: the caller vouches for the struct.
        let raw = unsafe { pointer::read_growable("frame", frame) }?;
        check::flags("frame", raw.flags, PV_FRAME_Y_UP | PV_FRAME_VIGNETTE | PV_FRAME_SMOOTH_WARP | PV_FRAME_NO_VOID)?;
        let frame = Frame {
            // No group has the id PV_NO_GROUP, so it needs no case of its own.
            active_group: raw.active_group_id,
            warp_t: check::clamped("frame.warp_t", raw.warp_t)?,
            time: check::magnitude("frame.time", raw.time)?,
            camera: Camera {
                position: Point {
                    x: check::magnitude("frame.camera_x", raw.camera_x)?,
                    y: check::magnitude("frame.camera_y", raw.camera_y)?,
                },
                zoom: check::scale("frame.zoom", raw.zoom, 1e-9..=1e9)?,
                rotation: check::finite("frame.rotation", raw.rotation)?,
                y_up: raw.flags & PV_FRAME_Y_UP != 0,
            },
            pixel_ratio: check::scale("frame.pixel_ratio", raw.pixel_ratio, 1.0 / 16.0..=16.0)?,
            vignette: raw.flags & PV_FRAME_VIGNETTE != 0,
        };
        // SAFETY: the caller vouches for the arrays.
        Ok((frame, unsafe { raw.world() }?))
    }

    unsafe fn world<'a>(&self) -> Checked<CheckedWorld<'a>> {
        let count = self.group_count;
        ensure!(u64::from(count) <= MAX_COUNT, PV_ERROR_LIMIT, "frame.group_count is {count}, over {MAX_COUNT}");
        let mut groups: &[PvGroup] = &[];
        if count > 0 {
            pointer::usable("frame.groups", self.groups)?;
            // SAFETY: the caller vouches for the length.
            groups = unsafe { slice::from_raw_parts(self.groups, count as usize) };
        }
        if self.member_count > 0 {
            pointer::usable("frame.members", self.members)?;
        }
        let mut total = 0;
        for (index, group) in groups.iter().enumerate() {
            group.check(index, self.member_count)?;
            total += u64::from(group.member_count);
        }
        ensure!(total <= MAX_COUNT, PV_ERROR_LIMIT, "the groups' member_count adds up to {total}, over {MAX_COUNT}");
        Ok(CheckedWorld { groups, members: self.members })
    }
}

impl PvGroup {
    fn check(&self, index: usize, members: u32) -> Checked<()> {
        let end = u64::from(self.first_member) + u64::from(self.member_count);
        let ordered = |min: f64, max: f64| (-MAX_MAGNITUDE <= min) & (min <= max) & (max <= MAX_MAGNITUDE);
        let sound = ordered(self.min_x, self.max_x) & ordered(self.min_y, self.max_y);
        // One branch for a good group: a world may hold a million.
        if sound & (self.id != PV_NO_GROUP) & (self.reserved == 0) & (end <= members.into()) {
            return Ok(());
        }
        self.find_fault(index, end, members)
    }

    #[cold]
    fn find_fault(&self, index: usize, end: u64, members: u32) -> Checked<()> {
        ensure!(self.id != PV_NO_GROUP, PV_ERROR_INVALID, "groups[{index}].id is PV_NO_GROUP");
        ensure!(self.reserved == 0, PV_ERROR_INVALID, "groups[{index}].reserved is not 0");
        ensure!(
            end <= members.into(),
            PV_ERROR_INVALID,
            "groups[{index}].first_member + member_count is {end}, over frame.member_count, {members}"
        );
        for (axis, min, max) in [('x', self.min_x, self.max_x), ('y', self.min_y, self.max_y)] {
            check::magnitude(format_args!("groups[{index}].min_{axis}"), min)?;
            check::magnitude(format_args!("groups[{index}].max_{axis}"), max)?;
            ensure!(min <= max, PV_ERROR_INVALID, "groups[{index}].min_{axis} is {min:?}, over max_{axis}, {max:?}");
        }
        Ok(())
    }
}

impl PvMember {
    fn check(&self, index: usize) -> Checked<Member> {
        ensure!(self.reserved == 0, PV_ERROR_INVALID, "members[{index}].reserved is not 0");
        let center = Point {
            x: check::magnitude(format_args!("members[{index}].x"), self.x)?,
            y: check::magnitude(format_args!("members[{index}].y"), self.y)?,
        };
        let radius = check::magnitude(format_args!("members[{index}].radius"), self.radius)?;
        Ok(Member { circle: Circle { center, radius }, seed: self.color_seed })
    }
}

impl World for CheckedWorld<'_> {
    type Error = Refusal;

    fn groups(&self) -> impl Iterator<Item = Group> {
        self.groups.iter().map(|group| {
            let (min, max) = (Point { x: group.min_x, y: group.min_y }, Point { x: group.max_x, y: group.max_y });
            let given = min != Point::ORIGIN || max != Point::ORIGIN;
            Group { id: group.id, bounds: given.then_some(Bounds { min, max }) }
        })
    }

    fn members(&self, group: usize) -> impl Iterator<Item = Checked<Member>> {
        let PvGroup { first_member, member_count, .. } = self.groups[group];
        let indices = first_member as usize..(first_member + member_count) as usize;
        // SAFETY: every group's range was checked against the length that the caller vouches for.
        indices.map(|index| unsafe { self.members.add(index).read() }.check(index))
    }
}
