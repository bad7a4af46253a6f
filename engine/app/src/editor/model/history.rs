//! The level with its undo and redo stacks, which have no limit.

use std::mem::swap;

use coinop_core::Grid;
use coinop_runtime::editing::{Draft, Object, Properties};
use glam::IVec2;

pub(crate) struct History {
    level: Draft,
    /// The level without the change that is under way.
    committed: Draft,
    undo_stack: Vec<Patch>,
    redo_stack: Vec<Patch>,
    /// It goes up whenever the level may have changed, even in the middle of a drag.
    pub(crate) revision: u64,
    /// It goes up with each finished change, undo and redo.
    pub(crate) commit_count: u64,
}

/// The parts that one change altered, so that a step on a large level takes little memory.
/// Applying a patch swaps them with the level's, which turns it into its own inverse.
struct Patch {
    resized_tiles: Option<Grid<char>>,
    tiles: Vec<(IVec2, char)>,
    objects: Option<Vec<Object>>,
    properties: Option<Properties>,
}

impl History {
    pub(crate) fn new(level: Draft) -> Self {
        Self {
            committed: level.clone(),
            level,
            undo_stack: Vec::new(),
            redo_stack: Vec::new(),
            revision: 0,
            commit_count: 0,
        }
    }

    pub(crate) fn level(&self) -> &Draft {
        &self.level
    }

    pub(crate) fn committed(&self) -> &Draft {
        &self.committed
    }

    pub(crate) fn can_undo(&self) -> bool {
        !self.undo_stack.is_empty()
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.redo_stack.is_empty()
    }

    pub(super) fn level_mut(&mut self) -> &mut Draft {
        self.revision += 1;
        &mut self.level
    }

    /// Drops the change that is under way.
    pub(super) fn revert(&mut self) {
        if self.level != self.committed {
            self.revision += 1;
            self.level.clone_from(&self.committed);
        }
    }

    /// Ends a change, which becomes one step to undo.
    pub(super) fn commit(&mut self) {
        if self.level != self.committed {
            let old = std::mem::replace(&mut self.committed, self.level.clone());
            self.undo_stack.push(Patch::back_to(old, &self.level));
            self.redo_stack.clear();
            self.commit_count += 1;
        }
    }

    pub(super) fn undo(&mut self) {
        if let Some(patch) = self.undo_stack.pop() {
            let inverse = self.apply(patch);
            self.redo_stack.push(inverse);
        }
    }

    pub(super) fn redo(&mut self) {
        if let Some(patch) = self.redo_stack.pop() {
            let inverse = self.apply(patch);
            self.undo_stack.push(inverse);
        }
    }

    fn apply(&mut self, mut patch: Patch) -> Patch {
        let level = &mut self.committed;
        if let Some(tiles) = &mut patch.resized_tiles {
            swap(tiles, &mut level.tiles);
        }
        for (tile, symbol) in &mut patch.tiles {
            swap(symbol, &mut level.tiles[*tile]);
        }
        if let Some(objects) = &mut patch.objects {
            swap(objects, &mut level.objects);
        }
        if let Some(properties) = &mut patch.properties {
            swap(properties, &mut level.properties);
        }
        self.commit_count += 1;
        self.revert();
        patch
    }
}

impl Patch {
    fn back_to(old: Draft, new: &Draft) -> Self {
        let is_resized = old.tiles.size() != new.tiles.size();
        let changed =
            old.tiles.tiles().filter(|&tile| !is_resized && old.tiles[tile] != new.tiles[tile]);
        Self {
            tiles: changed.map(|tile| (tile, old.tiles[tile])).collect(),
            resized_tiles: is_resized.then_some(old.tiles),
            objects: Some(old.objects).filter(|objects| *objects != new.objects),
            properties: Some(old.properties).filter(|properties| *properties != new.properties),
        }
    }
}
