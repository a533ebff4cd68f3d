//! Gathers many rectangles into a few that are disjoint.

use crate::geometry::Rect;
use crate::memory::{OutOfMemory, TryGrow};

/// When there are too many, one of the newest this many is merged. Trying every pair would be slow at a large capacity.
const CANDIDATES: usize = 32;

#[derive(Default)]
pub struct Regions {
    rects: Vec<Rect>,
    capacity: usize,
}

impl Regions {
    /// The capacity is at least 1.
    pub fn reset(&mut self, capacity: usize) -> Result<(), OutOfMemory> {
        self.rects.clear();
        self.capacity = capacity;
        self.rects.try_make_room(capacity + 1)
    }

    pub fn add(&mut self, rect: Rect) {
        if rect.is_empty() || self.rects.iter().any(|known| known.holds(rect)) {
            return;
        }
        self.insert(rect);
        if self.rects.len() > self.capacity {
            let (rects, count) = (&self.rects, self.rects.len());
            let pairs = (count.saturating_sub(CANDIDATES)..count).flat_map(|a| (0..a).map(move |b| (a, b)));
            let waste = |&(a, b): &(usize, usize)| rects[a].union(rects[b]).area() - rects[a].area() - rects[b].area();
            let (a, b) = pairs.min_by_key(waste).expect("there are at least two");
            let merged = self.rects.remove(a).union(self.rects.remove(b));
            self.insert(merged);
        }
    }

    /// The rectangle takes in each that it overlaps, and may then overlap more.
    fn insert(&mut self, mut rect: Rect) {
        while let Some(index) = self.rects.iter().position(|known| !known.intersection(rect).is_empty()) {
            rect = rect.union(self.rects.remove(index));
        }
        self.rects.push(rect);
    }

    pub fn rects(&self) -> &[Rect] {
        &self.rects
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_are_merged_first() {
        let square = |left, top| Rect { left, top, right: left + 10, bottom: top + 10 };
        let mut regions = Regions::default();
        regions.reset(2).unwrap();
        [square(0, 0), square(20, 0), square(5, 5), square(900, 900)].into_iter().for_each(|rect| regions.add(rect));
        assert_eq!(regions.rects(), [square(900, 900), Rect::sized(30, 15)]);
    }
}
