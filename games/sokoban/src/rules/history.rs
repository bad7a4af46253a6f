//! Undo and redo.

use coinop_sokoban_board::{Board, Move, Position};
use serde::{Deserialize, Serialize};

use super::Event;

/// Something that undo can take back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Deed {
    Move(Move),
    Restart,
}

#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct History {
    pub(super) done: Vec<Deed>,
    /// What redo would do, the next last.
    undone: Vec<Deed>,
}

coinop::clone_in_place!(History { done, undone });

impl History {
    /// Does something new. Doing just what was undone keeps the rest for redo.
    pub(super) fn perform(&mut self, deed: Deed, board: &Board, position: &mut Position) -> Event {
        if self.undone.pop() != Some(deed) {
            self.undone.clear();
        }
        self.done.push(deed);
        match deed {
            Deed::Move(step) => {
                position.apply(step);
                Event::Moved(step)
            }
            Deed::Restart => {
                position.clone_from(board.start());
                Event::Reset(position.clone())
            }
        }
    }

    pub(super) fn redo(&mut self, board: &Board, position: &mut Position) -> Option<Event> {
        self.undone.last().copied().map(|deed| self.perform(deed, board, position))
    }

    pub(super) fn undo(&mut self, board: &Board, position: &mut Position) -> Option<Event> {
        let deed = self.done.pop()?;
        self.undone.push(deed);
        if let Deed::Move(step) = deed {
            position.revert(step);
            return Some(Event::Undid(step));
        }
        // Playing the abandoned attempt again saves keeping a copy of the crates for each restart.
        position.clone_from(board.start());
        self.attempt().for_each(|step| position.apply(step));
        Some(Event::Reset(position.clone()))
    }

    /// The moves since the last restart.
    pub(super) fn attempt(&self) -> impl Iterator<Item = Move> {
        let deeds = self.done.rsplit(|&deed| deed == Deed::Restart).next().unwrap_or_default();
        deeds.iter().filter_map(|&deed| if let Deed::Move(step) = deed { Some(step) } else { None })
    }
}
