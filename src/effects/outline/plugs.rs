//! Small discs that make a merged window opaque where its members only just cover the ground.
//!
//! A union covers a pixel as much as the member that covers it most. Where tiles meet in a point, each covers half, and
//! a dot of ground would show through. Such a place is a hole among the members once each has shrunk by half a pixel.
//! So the corners of those holes are plugged, unless the outline is near: a plug never changes the silhouette.

use std::ops::ControlFlow::{Break, Continue};

use super::piece::Cap;
use super::{Member, Outline, Query, holds};
use crate::geometry::{Circle, greatest};

/// Hexagons and squares need no more.
pub const MAX_PLUGS_PER_MEMBER: usize = 4;
/// In pixels: how deep within a circle its coverage is whole, and a radius that takes in a hole from any of its corners.
const FRINGE: f64 = 0.5;
const PLUG_RADIUS: f64 = 3.0;
/// With more neighbours than this, a member is in a crowd that overlaps deeply, and is not worth the search.
const CROWD: usize = 24;

impl Outline {
    /// The plugs of the group that was last traced, for pixels of a size.
    pub fn plugs(&self, members: &[Member], pixel: f64, mut plug: impl FnMut(Circle)) {
        // It takes three to close a hole.
        if members.len() < 3 {
            return;
        }
        let shrunk = |circle: Circle| Circle { radius: greatest(circle.radius - FRINGE * pixel, 0.0), ..circle };
        let (radius, mut room) = (PLUG_RADIUS * pixel, [0; CROWD]);
        for &Member { circle, .. } in members {
            let near = self.members_near(circle, radius, &mut room);
            let others = near.iter().map(|&index| members[index].circle).filter(|&other| other != circle).map(shrunk);
            let own = shrunk(circle);
            let corners = others.clone().filter_map(|other| {
                let [_, heading] = Cap::of(own, other).ends()?;
                // A hole has sides that face every way, and one plug is enough for it.
                let corner = (heading.y >= 0.0).then(|| own.at(heading))?;
                others.clone().all(|third| third == other || !holds(third, corner)).then_some(corner)
            });
            let plugs = corners.map(|center| Circle { center, radius });
            let inside = plugs.filter(|&plug| !near.iter().any(|&index| self.outline_enters(index, members, plug)));
            inside.take(MAX_PLUGS_PER_MEMBER).for_each(&mut plug);
        }
    }

    /// The members within a distance of a circle, its own among them. In a crowd, none.
    fn members_near<'a>(&self, circle: Circle, distance: f64, room: &'a mut [usize; CROWD]) -> &'a [usize] {
        let zone = Circle { radius: circle.radius + distance, ..circle };
        let reaches = |disc: Circle| holds(Circle { radius: zone.radius + disc.radius, ..zone }, disc.center);
        let mut count = 0;
        let outcome = self.neighbours.search(Query { near: circle, area: zone.bounds(), reaches }, |index, _| {
            *room.get_mut(count).map_or(Break(()), Continue)? = index;
            count += 1;
            Continue(())
        });
        &room[..if outcome.is_break() { 0 } else { count }]
    }

    /// Whether one member's part of the outline enters a disc.
    fn outline_enters(&self, member: usize, members: &[Member], disc: Circle) -> bool {
        let cap = Cap::of(members[member].circle, disc);
        cap.exists() && {
            let from_first = self.arcs[self.arcs.partition_point(|arc| arc.member < member)..].iter();
            from_first.take_while(|arc| arc.member == member).any(|arc| arc.sweep.is_none_or(|sweep| cap.meets(sweep)))
        }
    }
}
