//! Finding an order in which the targets can be filled, by emptying them.
//!
//! It starts from the end and runs time backwards. A crate that can be taken back to where some
//! crate starts is taken off the board. When none can, crates are moved aside until one can: those
//! are the places where crates have to be parked.

use std::cmp::Reverse;

use coinop_core::Rng;

use crate::course::Course;
use crate::floor::{ByCell, Cell, Floor, NEVER};
use crate::layout::{Layout, crates_of};
use crate::routes::Routes;
use crate::table::Tree;
use crate::turns::Turns;
/// It settles for the best order so far after this many positions.
const MOST_NODES: u32 = 5000;
/// What parking one more crate costs. Any rank among parking places is less.
const PARKING: u32 = 1 << 16;
/// In parkings: to park while a crate could be taken off, and to take two crates to one source.
const NEEDLESS_PARKING: u32 = 4;
const SHARED_SOURCE: u32 = 3;
/// In moves.
const WHIM: u32 = 6;

/// A move that is yet to be tried. The least is tried first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    cost: u32,
    node: u32,
    from: Cell,
    to: Cell,
    side: u8,
    is_removal: bool,
}

type Group = [u16; 3];

struct Node {
    group: Group,
    parkings: u32,
    /// The source that the crate which was last taken off came from.
    source: Option<Cell>,
}

pub(crate) struct Planner {
    tree: Tree,
    nodes: Vec<Node>,
    /// Grouped by the crates that are left, those still on targets, and the regions.
    waiting: Turns<Group, Waiting>,
    /// The node with the fewest crates.
    best: u32,
    /// To the nearest source, with time running backwards.
    distances: ByCell<u16>,
    /// For each source, how many targets a lone crate can get to from it.
    choices: ByCell<u16>,
    layout: Layout,
    routes: Routes,
    /// How much chance there is in the order, in moves.
    whim: u32,
    rng: Rng,
}

impl Planner {
    pub(crate) fn new(floor: &Floor, course: &Course, seed: u32) -> Self {
        let mut planner = Self {
            tree: Tree::default(),
            nodes: Vec::new(),
            waiting: Turns::default(),
            best: 0,
            distances: floor.distances(
                &floor.blocked_by(&[]),
                course.sense.reversed(),
                &course.sources,
            ),
            choices: floor.each(0),
            layout: Layout::new(floor),
            routes: Routes::new(floor),
            whim: if seed == 0 { 0 } else { WHIM },
            rng: Rng::new(seed.into()),
        };
        let walls = floor.blocked_by(&[]);
        planner.routes.sides.analyse(floor, &walls, floor.cells());
        for &source in &course.sources {
            planner.routes.spread(floor, &walls, course.sense, (source, 0b1111), |_| true);
            let mut reached: Vec<_> = planner
                .routes
                .stops
                .iter()
                .map(|stop| stop.cell)
                .filter(|&cell| course.distances[cell] == 0)
                .collect();
            reached.sort_unstable();
            reached.dedup();
            planner.choices[source] = reached.len() as u16;
        }
        for key in crate::layout::every_region(floor, &course.targets) {
            planner.layout.load_key(floor, &key);
            planner.visit(
                floor,
                course,
                None,
                Node { group: [u16::MAX; 3], parkings: 0, source: None },
                &mut 0,
            );
        }
        planner
    }

    /// Tries one more move. At the end it gives the crates after each step, from none to all.
    pub(crate) fn step(
        &mut self,
        floor: &Floor,
        course: &Course,
        work: &mut u64,
    ) -> Option<Vec<Vec<Cell>>> {
        let is_done = self.tree.table.len() == 0
            || self.tree.table.key(self.best).len() == 1
            || self.tree.table.len() > MOST_NODES;
        let Some(next) = self.waiting.pop().filter(|_| !is_done) else {
            return Some(self.stages(course));
        };
        let crates = crates_of(self.tree.table.key(next.node)).iter().copied();
        let crates =
            crates.filter(|&cell| cell != next.from).chain((!next.is_removal).then_some(next.to));
        self.layout.load(floor, crates, floor.near[next.to][usize::from(next.side)]);
        *work += self.layout.room as u64;
        if self.tree.table.find(self.layout.key()).is_none() {
            let parkings = if next.is_removal { 0 } else { next.cost / PARKING };
            let node = Node {
                group: self.nodes[next.node as usize].group,
                parkings,
                source: next.is_removal.then_some(next.to),
            };
            self.visit(floor, course, Some(next.node), node, work);
        }
        None
    }

    fn visit(
        &mut self,
        floor: &Floor,
        course: &Course,
        parent: Option<u32>,
        node: Node,
        work: &mut u64,
    ) {
        let (number, parkings) = (self.tree.add(self.layout.key(), parent), node.parkings);
        self.nodes.push(node);
        if self.layout.key().len() < self.tree.table.key(self.best).len() {
            self.best = number;
        }
        let mut is_spare = floor.each(false);
        course.sources.iter().for_each(|&cell| is_spare[cell] = true);
        let line = std::iter::successors(Some(number), |&node| self.tree.parents[node as usize]);
        line.filter_map(|node| self.nodes[node as usize].source)
            .for_each(|cell| is_spare[cell] = false);

        let crates = self.layout.crates().to_vec();
        let (mut removals, mut reuses, mut asides) = (Vec::new(), Vec::new(), Vec::new());
        self.layout.find_regions(floor);
        let on_targets = crates.iter().filter(|&&cell| course.distances[cell] == 0).count();
        let group = &mut self.nodes[number as usize].group;
        *group = [crates.len() as u16, on_targets as u16, self.layout.regions].min(*group);
        let group = *group;
        for &from in &crates {
            let start =
                Waiting { cost: 0, node: number, from, to: from, side: 0, is_removal: true };
            let open = self.layout.open_sides(floor, from);
            if is_spare[from] && open != 0 {
                let side = open.trailing_zeros() as u8;
                removals.push((
                    (self.choices[from], Reverse(0), NEVER.into()),
                    Waiting { side, ..start },
                ));
            }
            if !self.routes.of_crate(
                floor,
                &mut self.layout,
                (course.sense.reversed(), &self.distances),
                from,
            ) {
                continue;
            }
            *work += 4 * self.routes.sides.len() as u64;
            let whim = self.rng.below(self.whim + 1);
            let others = self.layout.regions - self.routes.sides.split(floor, from, 0).0;
            for stop in &self.routes.stops[1..] {
                let next = Waiting { to: stop.cell, side: stop.side, ..start };
                if is_spare[stop.cell] {
                    // The last crate to be packed comes from the farthest.
                    removals.push((
                        (
                            self.choices[stop.cell],
                            Reverse(course.distances[stop.cell]),
                            stop.moves + whim,
                        ),
                        next,
                    ));
                } else if self.distances[stop.cell] == 0 && course.distances[stop.cell] != 0 {
                    reuses.push((Reverse(course.distances[stop.cell]), stop.moves, next));
                }
                let (pieces, room) = self.routes.sides.split(floor, stop.cell, stop.side.into());
                let stays = u32::from(course.distances[stop.cell] == 0)
                    + u32::from(course.distances[from] != 0);
                let (regions, shut_off) =
                    (u32::from(others + pieces), floor.len() as u32 - u32::from(room));
                // Best is off the targets, then out of the player's way, then near.
                let rank = stays * 2000
                    + regions.min(20) * 1000
                    + shut_off.min(99) * 8
                    + stop.moves.min(60)
                    + whim;
                asides.push(Waiting {
                    cost: (parkings + 1) * PARKING + rank,
                    is_removal: false,
                    ..next
                });
            }
        }
        if let Some(&(_, removal)) = removals.iter().min() {
            self.waiting.push(group, Waiting { cost: 0, ..removal });
            // In case that leads nowhere.
            asides.iter_mut().for_each(|aside| aside.cost += NEEDLESS_PARKING * PARKING);
        } else if let Some(best) = asides.iter_mut().min() {
            best.cost -= PARKING;
        }
        // The sources may have been shared out badly, and then only this helps.
        if let Some(&(.., reuse)) = reuses.iter().min().filter(|_| removals.is_empty()) {
            self.waiting
                .push(group, Waiting { cost: (parkings + SHARED_SOURCE) * PARKING, ..reuse });
        }
        asides.into_iter().for_each(|aside| self.waiting.push(group, aside));
    }

    /// If the board was never emptied, what is left is filled from the deepest cell outwards.
    fn stages(&self, course: &Course) -> Vec<Vec<Cell>> {
        let found = (self.tree.table.len() > 0).then(|| self.tree.ancestry(self.best));
        let found = found.map_or(vec![course.targets.clone()], |keys| {
            keys.iter().map(|key| crates_of(key).to_vec()).collect()
        });
        let mut left = found[0].clone();
        left.sort_by_key(|&cell| Reverse(self.distances[cell]));
        (0..left.len()).map(|count| left[..count].to_vec()).chain(found).collect()
    }
}
