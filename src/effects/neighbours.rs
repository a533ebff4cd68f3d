//! Finds the members near a place, so that merging the rims of a large group does not compare every pair.

use std::ops::{ControlFlow, Range};

use super::Member;
use crate::geometry::{Bounds, Circle, greatest, least};
use crate::memory::{OutOfMemory, TryGrow};

/// A k-d tree of centres and radii in one array: the middle node of a slice is the root of that slice.
#[derive(Default)]
pub struct Neighbours {
    nodes: Vec<Node>,
}

struct Node {
    index: usize,
    circle: Circle,
    /// Of the node and all below it.
    bounds: Bounds,
}

impl Neighbours {
    pub fn reserve(&mut self, members: usize) -> Result<(), OutOfMemory> {
        self.nodes.try_make_room(members)
    }

    pub fn index(&mut self, members: &[Member]) {
        let node = |(index, &Member { circle, .. })| Node { index, circle, bounds: circle.bounds() };
        self.nodes.clear();
        self.nodes.extend(members.iter().enumerate().map(node));
        arrange(&mut self.nodes);
    }

    /// Visits the index and circle of each member whose bounds meet `area`, until told to break.
    ///
    /// It goes a few levels of the tree at a time. So the first members that it comes to are spread over all places and
    /// sizes, and in a crowd those are soon enough to bury one.
    pub fn visit(&self, area: Bounds, mut visitor: impl FnMut(usize, Circle) -> ControlFlow<()>) -> ControlFlow<()> {
        const LEVELS: i32 = 4;
        let height = (usize::BITS - self.nodes.len().leading_zeros()) as i32;
        (0..height)
            .step_by(LEVELS as usize)
            .try_for_each(|top| search(&self.nodes, area, top..top + LEVELS, &mut visitor))
    }
}

fn arrange(nodes: &mut [Node]) {
    if nodes.len() < 2 {
        return;
    }
    let bounds = nodes.iter().fold(nodes[0].bounds, |bounds, node| bounds.union(node.bounds));
    let key = |node: &Node, axis: usize| [node.circle.center.x, node.circle.center.y, node.circle.radius][axis];
    let spreads = [0, 1, 2].map(|axis| {
        let keys = nodes.iter().map(|node| key(node, axis));
        keys.clone().fold(f64::MIN, greatest) - keys.fold(f64::MAX, least)
    });
    let axis = (1..3).fold(0, |widest, axis| if spreads[axis] > spreads[widest] { axis } else { widest });
    // With ties broken, the tree does not depend on how the standard library selects.
    let (before, root, after) = nodes.select_nth_unstable_by(nodes.len() / 2, |a, b| {
        key(a, axis).total_cmp(&key(b, axis)).then(a.index.cmp(&b.index))
    });
    root.bounds = bounds;
    arrange(before);
    arrange(after);
}

/// Visits the nodes at some depths below the root.
fn search(
    nodes: &[Node],
    area: Bounds,
    depths: Range<i32>,
    visitor: &mut impl FnMut(usize, Circle) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let middle = nodes.len() / 2;
    if let Some(root) = nodes.get(middle).filter(|root| depths.end > 0 && root.bounds.meets(area)) {
        if depths.start <= 0 && root.circle.bounds().meets(area) {
            visitor(root.index, root.circle)?;
        }
        for half in [&nodes[..middle], &nodes[middle + 1..]] {
            search(half, area, depths.start - 1..depths.end - 1, visitor)?;
        }
    }
    ControlFlow::Continue(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Point;

    fn tree(circle: impl Fn(f64) -> Circle) -> (Neighbours, Vec<Member>) {
        let members: Vec<_> = (0..5000).map(|seed| Member { circle: circle(seed.into()), seed }).collect();
        let mut tree = Neighbours::default();
        tree.index(&members);
        (tree, members)
    }

    #[test]
    fn it_visits_each_member_that_meets_the_area_once() {
        let (tree, members) = tree(|n| Circle { center: Point::heading(n) * (n / 9.0), radius: n % 31.0 });
        for area in members.iter().step_by(97).map(|member| member.circle.bounds()) {
            let mut visited = Vec::new();
            let _ = tree.visit(area, |index, _| {
                visited.push(index);
                ControlFlow::Continue(())
            });
            visited.sort_unstable();
            assert!(
                visited.into_iter().eq((0..members.len()).filter(|&index| members[index].circle.bounds().meets(area)))
            );
        }
    }

    #[test]
    fn among_nested_circles_a_larger_one_is_found_soon() {
        let (tree, members) = tree(|n| Circle { center: Point::ORIGIN, radius: 1.0 + n });
        let mut visits = 0;
        for Member { circle, .. } in &members {
            let _ = tree.visit(circle.bounds(), |_, other| {
                visits += 1;
                if other.radius > circle.radius { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
        }
        assert!(visits < 100 * members.len(), "{visits}");
    }
}
