//! A best-first search over pushes, for the classic rules.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::rc::Rc;

use coinop_core::Direction;
use coinop_sokoban_board::{Board, Play, Position};

use crate::grid::{Cell, Grid};
use crate::{MEMORY_LIMIT, Verdict};

/// What keeping a position costs besides its crates, with the slack of growing tables.
const BYTES_PER_NODE: usize = 96;
/// How much more the pushes still to come weigh than those made. Above 1, speed beats brevity.
const GREED: u32 = 3;

/// The crates in order, then the least cell that the player can walk to.
type Key = Rc<[Cell]>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Push {
    /// The node it is made in.
    parent: u32,
    from: Cell,
    way: Direction,
}

struct Node {
    key: Key,
    reached_by: Option<Push>,
    pushes: u32,
}

pub(crate) struct Search {
    grid: Grid,
    player: Cell,
    nodes: Vec<Node>,
    seen: HashSet<Key>,
    /// Pushes not yet tried, the most promising first.
    waiting: BinaryHeap<Reverse<(u32, Push)>>,
}

impl Search {
    pub(crate) fn new(board: &Board, position: &Position) -> Self {
        let cell = |at| board.index(at) as Cell;
        let (grid, player) = (Grid::new(board), cell(position.player));
        let (nodes, seen, waiting) = Default::default();
        let mut search = Self { grid, player, nodes, seen, waiting };
        let crates: Vec<Cell> = position.crates.iter().copied().map(cell).collect();
        if crates.iter().all(|&at| search.grid.pushes_to_goal(at).is_some()) {
            search.visit(crates, player, None);
        }
        search
    }

    /// Tries up to `tries` more pushes.
    pub(crate) fn resume(&mut self, tries: u32) -> Option<Verdict> {
        for _ in 0..tries {
            let Some(Reverse((_, push))) = self.waiting.pop() else {
                return Some(Verdict::Unsolvable);
            };
            let to = self.grid.step(push.from, push.way);
            let moved = |&at: &Cell| if at == push.from { to } else { at };
            let crates: Vec<Cell> = self.crates(push.parent).iter().map(moved).collect();
            if crates.iter().all(|&at| self.grid.pushes_to_goal(at) == Some(0)) {
                return Some(Verdict::Solved(self.moves_ending_with(push)));
            }
            let bytes = self.nodes.len() * (BYTES_PER_NODE + size_of_val(&crates[..]));
            if bytes + self.waiting.capacity() * size_of::<(u32, Push)>() > MEMORY_LIMIT {
                return Some(Verdict::GaveUp);
            }
            self.visit(crates, push.from, Some(push));
        }
        None
    }

    fn crates(&self, node: u32) -> &[Cell] {
        let key = &self.nodes[node as usize].key;
        &key[..key.len() - 1]
    }

    /// Keeps a position, unless it was seen before, and queues the pushes that it allows.
    fn visit(&mut self, mut crates: Vec<Cell>, player: Cell, reached_by: Option<Push>) {
        crates.sort_unstable();
        let grid = &self.grid;
        if reached_by.is_some_and(|push| grid.is_frozen(grid.step(push.from, push.way), &crates)) {
            return;
        }
        let walks = grid.walks(player, &crates);
        let corner = walks.iter().position(Option::is_some).unwrap_or_default() as Cell;
        let key: Key = crates.iter().copied().chain([corner]).collect();
        if !self.seen.insert(key.clone()) {
            return;
        }
        let parent = self.nodes.len() as u32;
        let pushes = reached_by.map_or(0, |push| self.nodes[push.parent as usize].pushes + 1);
        self.nodes.push(Node { key, reached_by, pushes });

        let distance = |at| grid.pushes_to_goal(at).map_or(0, u32::from);
        let remaining: u32 = crates.iter().copied().map(distance).sum();
        for (from, way) in crates.iter().flat_map(|&from| Direction::ALL.map(|way| (from, way))) {
            let (behind, to) = (grid.step(from, way.opposite()), grid.step(from, way));
            let is_live = grid.pushes_to_goal(to).is_some() && crates.binary_search(&to).is_err();
            if is_live && walks[usize::from(behind)].is_some() {
                let cost = pushes + GREED * (remaining + distance(to) - distance(from));
                self.waiting.push(Reverse((cost, Push { parent, from, way })));
            }
        }
    }

    /// Every step of the solution, with the walks between pushes filled in.
    fn moves_ending_with(&self, last: Push) -> Vec<Play> {
        let earlier = |push: &Push| self.nodes[push.parent as usize].reached_by;
        let mut backwards = Vec::new();
        for push in std::iter::successors(Some(last), earlier) {
            let player = earlier(&push).map_or(self.player, |before| before.from);
            let walks = self.grid.walks(player, self.crates(push.parent));
            backwards.push(push.way);
            let mut at = self.grid.step(push.from, push.way.opposite());
            while let Some(way) = walks[usize::from(at)].filter(|_| at != player) {
                backwards.push(way);
                at = self.grid.step(at, way.opposite());
            }
        }
        backwards.into_iter().rev().map(Play::Step).collect()
    }
}
