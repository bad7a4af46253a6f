//! The path that a player or a bot took through a level.

use coinop_runtime::Run;
use coinop_runtime::editing::{Draft, EditorDef};
use glam::Vec2;

/// Each position that differs from the one before, with its tick.
#[derive(Default)]
pub(super) struct Trail(Vec<(u32, Vec2)>);

impl Trail {
    /// Adds the player's position, and forgets whatever a rewind has undone.
    pub(super) fn record(&mut self, editor: EditorDef, run: &dyn Run, level: &Draft) {
        let now = run.status().ticks;
        self.0.truncate(self.0.partition_point(|&(tick, _)| tick <= now));
        let position = (editor.player_position)(run, level).filter(|&at| Some(at) != self.end());
        self.0.extend(position.map(|position| (now, position)));
    }

    pub(super) fn end(&self) -> Option<Vec2> {
        self.0.last().map(|&(_, position)| position)
    }

    /// The stretches between leaps of more than `max_step`, such as a new life or a tunnel.
    pub(super) fn stretches(
        &self,
        max_step: f32,
    ) -> impl Iterator<Item = impl Iterator<Item = Vec2>> {
        let stretches = self.0.chunk_by(move |a, b| a.1.distance(b.1) <= max_step);
        stretches.map(|stretch| stretch.iter().map(|&(_, position)| position))
    }
}
