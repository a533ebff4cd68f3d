//! The members that a frame shows, gathered from the world before anything is drawn.

use super::view::View;
use super::{Frame, Member, World};
use crate::memory::TryGrow;

/// Fainter exteriors are not drawn.
const FAINTEST: f64 = 0.01;

/// Members in view units.
#[derive(Default)]
pub struct Stage {
    /// The exteriors, then the interior.
    members: Vec<Member>,
    /// Where each exterior ends.
    ends: Vec<usize>,
    has_interior: bool,
}

impl Stage {
    pub fn gather<W: World>(&mut self, world: &W, frame: &Frame, view: &View) -> Result<(), W::Error> {
        self.members.clear();
        self.ends.clear();
        let interior =
            if frame.warp_t > 0.0 { world.groups().position(|group| group.id == frame.active_group) } else { None };
        self.has_interior = interior.is_some();

        if 1.0 - frame.warp_t >= FAINTEST {
            for (index, group) in world.groups().enumerate() {
                if group.bounds.is_none_or(|bounds| view.may_show(bounds)) && Some(index) != interior {
                    self.add_members(world, index, view)?;
                    if self.members.len() > self.exteriors_end() {
                        self.ends.try_push(self.members.len())?;
                    }
                }
            }
        }
        if let Some(index) = interior {
            self.add_members(world, index, view)?;
        }
        // So that the same members in more groups need no more memory.
        Ok(self.ends.try_make_room(self.members.len())?)
    }

    pub fn member_count(&self) -> usize {
        self.members.len()
    }

    /// Those with a member in view.
    pub fn exteriors(&self) -> impl Iterator<Item = &[Member]> {
        self.ends.iter().scan(0, |start, &end| Some(&self.members[std::mem::replace(start, end)..end]))
    }

    pub fn interior(&self) -> Option<&[Member]> {
        self.has_interior.then(|| &self.members[self.exteriors_end()..])
    }

    fn exteriors_end(&self) -> usize {
        self.ends.last().copied().unwrap_or(0)
    }

    fn add_members<W: World>(&mut self, world: &W, group: usize, view: &View) -> Result<(), W::Error> {
        for member in world.members(group) {
            let member = member?;
            if let Some(circle) = view.project(member.circle) {
                self.members.try_push(Member { circle, ..member })?;
            }
        }
        Ok(())
    }
}
