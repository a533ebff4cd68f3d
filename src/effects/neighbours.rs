//! Finds the members near a place, so that merging the rims of a large group does not compare every pair.

use std::ops::ControlFlow;

use super::Member;
use crate::geometry::{Bounds, Circle, Point};
use crate::memory::{OutOfMemory, TryGrow};

/// A k-d tree in one array: the middle node of a slice is the root of that slice.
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
    pub fn visit(&self, area: Bounds, mut visitor: impl FnMut(usize, Circle) -> ControlFlow<()>) -> ControlFlow<()> {
        search(&self.nodes, area, &mut visitor)
    }
}

fn arrange(nodes: &mut [Node]) {
    if nodes.len() < 2 {
        return;
    }
    let bounds = nodes.iter().fold(nodes[0].bounds, |bounds, node| bounds.union(node.bounds));
    let centers = Bounds::around(nodes.iter().map(|node| node.circle.center));
    let spread = centers.max - centers.min;
    let axis = if spread.x > spread.y { Point { x: 1.0, y: 0.0 } } else { Point { x: 0.0, y: 1.0 } };
    let (before, root, after) = nodes.select_nth_unstable_by(nodes.len() / 2, |a, b| {
        a.circle.center.dot(axis).total_cmp(&b.circle.center.dot(axis)).then(b.index.cmp(&a.index))
    });
    root.bounds = bounds;
    arrange(before);
    arrange(after);
}

fn search(nodes: &[Node], area: Bounds, visitor: &mut impl FnMut(usize, Circle) -> ControlFlow<()>) -> ControlFlow<()> {
    let middle = nodes.len() / 2;
    if let Some(root) = nodes.get(middle).filter(|root| root.bounds.meets(area)) {
        if root.circle.bounds().meets(area) {
            visitor(root.index, root.circle)?;
        }
        // The nearer half first: it is likelier to end the visit.
        let (before, after) = (&nodes[..middle], &nodes[middle + 1..]);
        let center = (area.min + area.max) * 0.5;
        let distance = |half: &[Node]| {
            let offset = half.get(half.len() / 2).map_or(Point::ORIGIN, |node| node.circle.center - center);
            offset.dot(offset)
        };
        let (nearer, farther) = if distance(before) < distance(after) { (before, after) } else { (after, before) };
        search(nearer, area, visitor)?;
        search(farther, area, visitor)?;
    }
    ControlFlow::Continue(())
}
