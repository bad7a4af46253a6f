//! A best-first search over pushes, which can be stopped and resumed.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet, VecDeque};
use std::rc::Rc;

use coinop::Direction;

use crate::rules::{Board, Position};

/// The search gives up when its tables would pass about this many bytes.
const MEMORY_LIMIT: usize = 64 << 20;
/// What keeping a position costs besides its crates, with the slack of growing tables.
const BYTES_PER_NODE: usize = 96;
/// How much more the pushes still to come weigh than those made. Above 1, speed beats brevity.
const GREED: u32 = 3;

/// A place among the board's cells. The largest board has exactly as many as this can count.
type Cell = u16;

/// The crates in order, then the least cell that the player can walk to.
type Key = Rc<[Cell]>;

pub(crate) enum Progress {
    Searching,
    Solved(Vec<Direction>),
    /// There is no solution, or none within the memory limit.
    Failed,
}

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
    pub(crate) fn resume(&mut self, tries: u32) -> Progress {
        for _ in 0..tries {
            let Some(Reverse((_, push))) = self.waiting.pop() else { return Progress::Failed };
            let to = self.grid.step(push.from, push.way);
            let moved = |&at: &Cell| if at == push.from { to } else { at };
            let crates: Vec<Cell> = self.crates(push.parent).iter().map(moved).collect();
            if crates.iter().all(|&at| self.grid.pushes_to_goal(at) == Some(0)) {
                return Progress::Solved(self.moves_ending_with(push));
            }
            let bytes = self.nodes.len() * (BYTES_PER_NODE + size_of_val(&crates[..]));
            if bytes + self.waiting.capacity() * size_of::<(u32, Push)>() > MEMORY_LIMIT {
                return Progress::Failed;
            }
            self.visit(crates, push.from, Some(push));
        }
        Progress::Searching
    }

    fn crates(&self, node: u32) -> &[Cell] {
        let key = &self.nodes[node as usize].key;
        &key[..key.len() - 1]
    }

    /// Keeps a position, unless it was seen before, and queues the pushes that it allows.
    fn visit(&mut self, mut crates: Vec<Cell>, player: Cell, reached_by: Option<Push>) {
        crates.sort_unstable();
        let grid = &self.grid;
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
    fn moves_ending_with(&self, last: Push) -> Vec<Direction> {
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
        backwards.reverse();
        backwards
    }
}

/// The board by cell number. Open cells are never on its edge, so their neighbours all exist.
struct Grid {
    width: i32,
    open: Vec<bool>,
    /// For a crate alone on the board. A dead square, from which no goal is reached, has none.
    pushes_to_goal: Vec<Option<u16>>,
}

impl Grid {
    fn new(board: &Board) -> Self {
        let open = board.cells().map(|cell| board.is_open(cell)).collect();
        let mut pushes_to_goal: Vec<_> =
            board.cells().map(|cell| board.is_goal(cell).then_some(0)).collect();
        // Pull a crate away from every goal at once.
        let mut frontier: VecDeque<_> = board.goals().map(|goal| (goal, 0)).collect();
        while let Some((cell, pushes)) = frontier.pop_front() {
            for offset in Direction::ALL.map(Direction::offset) {
                let (from, behind) = (cell + offset, cell + offset * 2);
                let known = &mut pushes_to_goal[board.index(from)];
                if known.is_none() && board.is_open(from) && board.is_open(behind) {
                    *known = Some(pushes + 1);
                    frontier.push_back((from, pushes + 1));
                }
            }
        }
        Self { width: board.size().x, open, pushes_to_goal }
    }

    fn step(&self, cell: Cell, way: Direction) -> Cell {
        (i32::from(cell) + way.offset().y * self.width + way.offset().x) as Cell
    }

    fn pushes_to_goal(&self, cell: Cell) -> Option<u16> {
        self.pushes_to_goal[usize::from(cell)]
    }

    /// For each cell that the player can reach, the last step of a shortest walk to it.
    fn walks(&self, player: Cell, crates: &[Cell]) -> Vec<Option<Direction>> {
        let mut free = self.open.clone();
        crates.iter().chain([&player]).for_each(|&at| free[usize::from(at)] = false);
        let mut walks = vec![None; free.len()];
        walks[usize::from(player)] = Some(Direction::Down);
        let mut frontier = VecDeque::from([player]);
        while let Some(cell) = frontier.pop_front() {
            for way in Direction::ALL {
                let next = self.step(cell, way);
                if std::mem::take(&mut free[usize::from(next)]) {
                    walks[usize::from(next)] = Some(way);
                    frontier.push_back(next);
                }
            }
        }
        walks
    }
}
