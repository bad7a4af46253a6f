//! A* over single pushes. With no greed, its solutions have the fewest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::assignment::Assignment;
use crate::floor::{Cell, Floor, NEVER, Sense};
use crate::layout::crates_of;
use crate::table::Tree;
use crate::workshop::{Step, Workshop};

/// A push that is yet to be made. Its position is not stored, or even worked out, until its turn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Push {
    /// A lower bound on the whole solution, with what is to come multiplied by the greed.
    estimate: u32,
    /// Those made, this one included. Of two that look alike, the one further on goes first.
    pushes: Reverse<u32>,
    parent: u32,
    from: Cell,
    side: u8,
}

pub(crate) struct PushSearch {
    pub(crate) tree: Tree,
    waiting: BinaryHeap<Reverse<Push>>,
    assignment: Option<Assignment>,
    greed: u32,
    crates: Vec<Cell>,
}

impl PushSearch {
    /// `greed` is how much more the pushes to come weigh than those made.
    pub(crate) fn new(floor: &Floor, shop: &mut Workshop, root: &[Cell], greed: u32) -> Self {
        let (tree, waiting, crates) = Default::default();
        let mut search = Self { tree, waiting, assignment: Assignment::new(floor), greed, crates };
        shop.layout.load_key(floor, root);
        search.expand(floor, shop, None, 0);
        search
    }

    pub(crate) fn bytes(&self) -> usize {
        self.tree.bytes() + self.waiting.len() * size_of::<Push>()
    }

    pub(crate) fn step(&mut self, floor: &Floor, shop: &mut Workshop) -> Step {
        let Some(Reverse(Push { pushes, parent, from, side, .. })) = self.waiting.pop() else {
            return Step::Exhausted;
        };
        let to = floor.near[from][crate::floor::opposite(side.into())];
        shop.next.load_moved(floor, self.tree.table.key(parent), (from, to), side.into());
        shop.work += 100 + (shop.next.room + shop.next.key().len()) as u64;
        if shop.is_next_won() {
            return Step::Won(
                [vec![shop.next.key().to_vec()], self.tree.ancestry(parent)].concat(),
            );
        }
        // The bound falls by at most one a push, so the first way to a position is a shortest.
        if self.tree.table.find(shop.next.key()).is_some() || shop.is_next_dead(floor, to) {
            return Step::Nothing;
        }
        std::mem::swap(&mut shop.layout, &mut shop.next);
        Step::Reached(self.expand(floor, shop, Some(parent), pushes.0))
    }

    fn expand(
        &mut self,
        floor: &Floor,
        shop: &mut Workshop,
        parent: Option<u32>,
        made: u32,
    ) -> u32 {
        let parent = self.tree.add(shop.layout.key(), parent);
        shop.find_movable(floor);
        let Workshop { layout, movable, course, work, .. } = shop;
        let distance = |cell: Cell| u32::from(course.distances[cell]);
        let nearest: u32 = layout.crates().iter().copied().map(distance).sum();
        for (from, side) in movable.iter().flat_map(|&from| (0..4).map(move |side| (from, side))) {
            let to = floor.moved(&layout.blocked, Sense::Push, from, side);
            let to = to.filter(|&to| {
                layout.can_reach(floor.near[from][side]) && course.distances[to] != NEVER
            });
            let Some(to) = to else { continue };
            let left = self.assignment.as_ref().map_or(
                Some(nearest + distance(to) - distance(from)),
                |assignment| {
                    self.crates.clear();
                    self.crates.extend(
                        crates_of(layout.key()).iter().map(|&it| if it == from { to } else { it }),
                    );
                    *work += self.crates.len().pow(2) as u64;
                    assignment.least_pushes(&self.crates)
                },
            );
            let (pushes, side) = (Reverse(made + 1), side as u8);
            let push = |left: u32| Push {
                estimate: (made + 1).saturating_add(left.saturating_mul(self.greed)),
                pushes,
                parent,
                from,
                side,
            };
            self.waiting.extend(left.map(push).map(Reverse));
        }
        parent
    }
}
