//! The groups that a frame shows, and how strongly, gathered from the world before anything is drawn.

use super::frame::Showing;
use super::reach::Reach;
use super::view::View;
use super::{Frame, Group, Member, Warp, World, group, sparks};
use crate::geometry::greatest;
use crate::memory::TryGrow;
use crate::style::PuddleStyle;

/// In the classic warp, fainter exteriors are not drawn.
const FAINTEST: f64 = 0.01;

#[derive(Default)]
pub struct Stage {
    /// On the ground, group after group.
    members: Vec<Member>,
    /// In the order of drawing, each with the end of its members.
    groups: Vec<(Showing, usize)>,
    /// For each style.
    reaches: Vec<Reach>,
}

impl Stage {
    pub fn gather<W: World>(
        &mut self,
        world: &W,
        frame: &Frame,
        view: &View,
        styles: &[PuddleStyle],
    ) -> Result<(), W::Error> {
        self.members.clear();
        self.groups.clear();
        self.reaches.clear();
        self.reaches.try_make_room(styles.len())?;
        self.reaches.extend(styles.iter().map(group::reach));

        let Frame { warp, warp_t, .. } = *frame;
        let is_active = |(_, group): &(usize, Group)| group.id == frame.active_group;
        let active = if warp_t > 0.0 { world.groups().enumerate().find(is_active) } else { None };
        let mut add = |(index, group): (usize, Group), [alpha, halo_alpha]: [f64; 2], is_interior: bool| {
            let [alpha, halo_alpha] = [alpha, halo_alpha].map(|alpha| ((1.0 - group.state.fade) * alpha) as f32);
            let (slot, reach) = (group.state.slot, self.reaches[group.state.slot]);
            if alpha == 0.0 || !(is_interior || group.bounds.is_none_or(|bounds| view.may_show(bounds, &reach))) {
                return Ok(());
            }
            let (start, mut size) = (self.members.len(), 0.0);
            for (place, member) in world.members(index).enumerate() {
                let member = member?;
                size = greatest(size, member.circle.radius * frame.camera.zoom);
                if let Some(circle) = view.project(member.circle, &reach) {
                    self.members
                        .try_push(Member { circle, seed: sparks::seed(&styles[slot], member.seed, group.id, place) })?;
                }
            }
            if is_interior || self.members.len() > start {
                self.groups.try_push((Showing { slot, alpha, halo_alpha, is_interior, size }, self.members.len()))?;
            }
            Ok::<(), W::Error>(())
        };

        if warp == Warp::Smooth || 1.0 - warp_t >= FAINTEST {
            for (index, group) in world.groups().enumerate() {
                let alpha = match (warp, active.is_some_and(|active| active.0 == index)) {
                    (Warp::Smooth, true) => 1.0,
                    (Warp::Smooth, false) => 1.0 - warp_t * (1.0 - group.state.inside),
                    (Warp::Classic, true) => 0.0,
                    (Warp::Classic, false) => 1.0 - warp_t,
                };
                add((index, group), [alpha, 1.0 - warp_t], false)?;
            }
        }
        if let (Warp::Classic, Some(active)) = (warp, active) {
            add(active, [warp_t, 0.0], true)?;
        }
        // So that the same members in more groups need no more memory.
        Ok(self.groups.try_make_room(self.members.len() + 1)?)
    }

    pub fn member_count(&self) -> usize {
        self.members.len()
    }

    pub fn groups(&self) -> impl Iterator<Item = (&Showing, &[Member])> {
        self.groups
            .iter()
            .scan(0, |start, (showing, end)| Some((showing, &self.members[std::mem::replace(start, *end)..*end])))
    }

    pub fn reach(&self, showing: &Showing) -> &Reach {
        &self.reaches[showing.slot]
    }
}
