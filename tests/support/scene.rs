//! Scenes, in the form that `tests/browser/effects.js` takes.

use puddle_vignette::ffi::*;
use serde::{Deserialize, Serialize};

/// x, y, radius and seed.
pub type Member = (f64, f64, f64, u32);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Group {
    pub id: i64,
    pub members: Vec<Member>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Camera {
    pub x: f64,
    pub y: f64,
    pub zoom: f64,
    pub rotation: f64,
}

impl Default for Camera {
    fn default() -> Self {
        Self { x: 0.0, y: 0.0, zoom: 1.0, rotation: 0.0 }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Scene {
    pub name: String,
    pub size: [usize; 2],
    pub groups: Vec<Group>,
    pub active: i64,
    pub warp_t: f64,
    pub time: f64,
    pub camera: Camera,
    pub pixel_ratio: f64,
    pub y_up: bool,
    /// The opacity.
    pub vignette: f64,
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            name: String::new(),
            size: [200, 120],
            groups: Vec::new(),
            active: PV_NO_GROUP,
            warp_t: 0.0,
            time: 0.0,
            camera: Camera::default(),
            pixel_ratio: 1.0,
            y_up: false,
            vignette: 0.0,
        }
    }
}

impl Scene {
    /// The groups' ids count from 0.
    pub fn of(groups: &[&[Member]]) -> Self {
        let groups = (0..).zip(groups).map(|(id, members)| Group { id, members: members.to_vec() }).collect();
        Self { groups, ..Self::default() }
    }

    /// A lone puddle, and one of three members that is active.
    pub fn sample() -> Self {
        let chain = [(20.0, 5.0, 34.0, 2), (58.0, -17.0, 24.0, 3), (54.0, 31.0, 18.0, 4)];
        Self { active: 1, time: 1.9, ..Self::of(&[&[(-60.0, -20.0, 26.0, 1)], &chain]) }
    }

    pub fn warped(self, warp_t: f64) -> Self {
        Self { warp_t, ..self }
    }

    /// With true bounds.
    pub fn frame(&self) -> Frame {
        let (mut groups, mut members) = (Vec::new(), Vec::new());
        for Group { id, members: own } in &self.groups {
            let edge = |pick: fn(f64, f64) -> f64, side: fn(&Member) -> f64| {
                own.iter().filter(|member| member.2 > 0.0).map(side).reduce(pick).unwrap_or(0.0).clamp(-1e12, 1e12)
            };
            groups.push(PvGroup {
                id: *id,
                first_member: members.len() as u32,
                member_count: own.len() as u32,
                min_x: edge(f64::min, |member| member.0 - member.2),
                min_y: edge(f64::min, |member| member.1 - member.2),
                max_x: edge(f64::max, |member| member.0 + member.2),
                max_y: edge(f64::max, |member| member.1 + member.2),
                reserved: 0,
            });
            members.extend(own.iter().map(|&(x, y, radius, color_seed)| PvMember {
                x,
                y,
                radius,
                color_seed,
                reserved: 0,
            }));
        }
        let raw = PvFrame {
            struct_size: size_of::<PvFrame>() as u32,
            flags: if self.y_up { PV_FRAME_Y_UP } else { 0 } | if self.vignette > 0.0 { PV_FRAME_VIGNETTE } else { 0 },
            groups: groups.as_ptr(),
            members: members.as_ptr(),
            group_count: groups.len() as u32,
            member_count: members.len() as u32,
            active_group_id: self.active,
            warp_t: self.warp_t,
            time: self.time,
            camera_x: self.camera.x,
            camera_y: self.camera.y,
            zoom: self.camera.zoom,
            rotation: self.camera.rotation,
            pixel_ratio: self.pixel_ratio,
            ..PvFrame::default()
        };
        Frame { raw, groups, members }
    }
}

/// A frame, with the arrays that it points to.
pub struct Frame {
    pub raw: PvFrame,
    pub groups: Vec<PvGroup>,
    pub members: Vec<PvMember>,
}

impl Frame {
    pub fn without_bounds(mut self) -> Self {
        for group in &mut self.groups {
            [group.min_x, group.min_y, group.max_x, group.max_y] = [0.0; 4];
        }
        self
    }
}
