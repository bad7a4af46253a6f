//! Corrals: parts of the floor that crates fence off from the player.
//!
//! A corral is searched with only its own crates on the board. Fewer crates never make a position
//! harder, so if those cannot be put right, the whole position is lost. Each answer is kept, and
//! is a pattern that later positions meet again.

use super::freeze::Freeze;
use crate::course::Course;
use crate::floor::{ByCell, Cell, Floor, NEVER, Sense, opposite};
use crate::layout::{HERE, Layout, crates_of};
use crate::table::Table;

/// A corral that takes more than this to settle is given the benefit of the doubt.
const MOST_PUSHES_TRIED: u32 = 40;

pub(crate) struct Corrals {
    patterns: Table,
    is_lost: Vec<bool>,
    /// The corral being looked at: its floor, then its crates.
    cells: Vec<Cell>,
    is_inside: ByCell<bool>,
    trial: Layout,
    next: Layout,
    seen: Table,
    waiting: Vec<u32>,
    freeze: Freeze,
    key: Vec<Cell>,
}

impl Corrals {
    pub(crate) fn new(floor: &Floor) -> Self {
        Self {
            patterns: Table::default(),
            is_lost: Vec::new(),
            cells: Vec::new(),
            is_inside: floor.each(false),
            trial: Layout::new(floor),
            next: Layout::new(floor),
            seen: Table::default(),
            waiting: Vec::new(),
            freeze: Freeze::new(floor),
            key: Vec::new(),
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.patterns.bytes()
    }

    /// Whether a corral beside the crate that has just `moved` is lost.
    pub(crate) fn is_dead(
        &mut self,
        puzzle: (&Floor, &Course),
        layout: &Layout,
        moved: Cell,
        work: &mut u64,
    ) -> bool {
        let near = puzzle.0.near[moved];
        let seeds = near.into_iter().filter(|&cell| cell != 0 && !layout.can_reach(cell));
        let mut seeds = seeds.peekable();
        if seeds.peek().is_none() {
            return false;
        }
        for cell in seeds.filter(|&cell| !layout.blocked[cell]) {
            self.gather(puzzle.0, layout, cell, false);
            if self.is_pattern_lost(puzzle, layout, work) {
                return true;
            }
        }
        self.gather(puzzle.0, layout, moved, true);
        self.is_pattern_lost(puzzle, layout, work)
    }

    /// Marks the floor around `seed` and the crates beside it. With `spreads`, it goes on through
    /// those crates to all else that the player cannot reach.
    fn gather(&mut self, floor: &Floor, layout: &Layout, seed: Cell, spreads: bool) {
        self.cells.drain(..).for_each(|cell| self.is_inside[cell] = false);
        self.cells.push(seed);
        self.is_inside[seed] = true;
        let mut next = 0;
        while let Some(&cell) = self.cells.get(next) {
            next += 1;
            for near in floor.near[cell].into_iter().filter(|_| spreads || !layout.blocked[cell]) {
                if near != 0 && !self.is_inside[near] && !layout.can_reach(near) {
                    self.is_inside[near] = true;
                    self.cells.push(near);
                }
            }
        }
    }

    fn is_pattern_lost(
        &mut self,
        puzzle: (&Floor, &Course),
        layout: &Layout,
        work: &mut u64,
    ) -> bool {
        if self.cells.iter().all(|&cell| layout.blocked[cell]) {
            return false;
        }
        let crates = self.cells.iter().copied().filter(|&cell| layout.blocked[cell]);
        self.trial.load(puzzle.0, crates, layout.player());
        *work += self.trial.room as u64;
        if let Some(number) = self.patterns.find(self.trial.key()) {
            return self.is_lost[number as usize];
        }
        self.patterns.add(self.trial.key());
        let is_lost = self.search(puzzle, work);
        self.is_lost.push(is_lost);
        is_lost
    }

    /// Whether every way of pushing the trial's crates fails. One that is pushed out of the corral
    /// is taken away.
    fn search(&mut self, (floor, course): (&Floor, &Course), work: &mut u64) -> bool {
        let Self { trial, next, seen, waiting, freeze, key, cells, is_inside, .. } = self;
        let is_settled = |layout: &Layout| {
            layout.crates().iter().all(|&cell| floor.is_goal[cell])
                && cells.iter().all(|&cell| {
                    !floor.is_goal[cell] || layout.blocked[cell] || layout.can_reach(cell)
                })
        };
        if is_settled(trial) {
            return false;
        }
        seen.clear();
        waiting.clear();
        waiting.push(seen.add(trial.key()));
        let mut budget = MOST_PUSHES_TRIED;
        let mut at = 0;
        while let Some(&node) = waiting.get(at) {
            at += 1;
            trial.load_key(floor, seen.key(node));
            for &from in crates_of(trial.key()) {
                for side in (0..4).filter(|&side| trial.can_reach(floor.near[from][side])) {
                    let to = floor.moved(&trial.blocked, Sense::Push, from, side);
                    let Some(to) = to.filter(|&to| course.distances[to] != NEVER) else { continue };
                    key.clear();
                    key.extend(
                        trial.crates().iter().map(|&cell| if cell == from { to } else { cell }),
                    );
                    if freeze
                        .frozen(floor, &course.distances, key)
                        .iter()
                        .any(|&it| !floor.is_goal[it])
                    {
                        continue;
                    }
                    next.load(floor, key.iter().copied().filter(|&cell| is_inside[cell]), from);
                    *work += next.room as u64;
                    budget -= 1;
                    if budget == 0 || is_settled(next) {
                        return false;
                    }
                    if seen.find(next.key()).is_none() {
                        waiting.push(seen.add(next.key()));
                    }
                }
            }
        }
        true
    }

    /// The crates of the corral that must be dealt with first, if there is one: its fence can only
    /// be pushed inwards, and the player can make every such push now. No other push can help it,
    /// so the others can wait. `layout` must know its regions.
    pub(crate) fn urgent(
        &mut self,
        (floor, course): (&Floor, &Course),
        layout: &Layout,
        best: &mut Vec<Cell>,
    ) -> bool {
        let (mut fewest, mut last) = (usize::MAX, HERE);
        for &seed in &layout.flooded[layout.room..] {
            if std::mem::replace(&mut last, layout.region[seed]) == last {
                continue;
            }
            self.gather(floor, layout, seed, false);
            if let Some(pushes) =
                self.inward_pushes((floor, course), layout).filter(|&it| it < fewest)
            {
                fewest = pushes;
                best.clear();
                best.extend(self.cells.iter().filter(|&&cell| layout.blocked[cell]));
            }
        }
        fewest != usize::MAX
    }

    /// Grows the corral over whatever else is shut off and could free a crate of it.
    fn inward_pushes(
        &mut self,
        (floor, course): (&Floor, &Course),
        layout: &Layout,
    ) -> Option<usize> {
        let (mut pushes, mut is_unfinished, mut next) = (0, false, 0);
        while let Some(&cell) = self.cells.get(next) {
            next += 1;
            is_unfinished |= layout.blocked[cell] != floor.is_goal[cell];
            for side in 0..4 {
                let (behind, ahead) = (floor.near[cell][side], floor.near[cell][opposite(side)]);
                let is_fence = |cell: Cell| self.is_inside[cell] && layout.blocked[cell];
                let joins = match layout.blocked[cell] {
                    false => behind,
                    // The first of the corral's crates to move cannot make such a push.
                    true if behind == 0 || self.is_inside[behind] => continue,
                    true if course.distances[ahead] == NEVER || is_fence(ahead) => continue,
                    true if !layout.can_reach(behind) => behind,
                    true if self.is_inside[ahead] => {
                        pushes += 1;
                        continue;
                    }
                    true if layout.can_reach(ahead) => return None,
                    true => {
                        pushes += usize::from(!layout.blocked[ahead]);
                        ahead
                    }
                };
                if joins != 0 && !self.is_inside[joins] {
                    self.is_inside[joins] = true;
                    self.cells.push(joins);
                }
            }
        }
        is_unfinished.then_some(pushes)
    }
}
