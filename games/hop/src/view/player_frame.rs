//! A frame as one player sees it, so that most of the view need not know about races.

use coinop::Frame;

use crate::rules::{Event, Hop};

/// It derefs to the whole frame, but its `state` and events are those of one player.
pub(super) struct PlayerFrame<'a> {
    pub(super) whole: &'a Frame<'a, Hop>,
    pub(super) state: &'a Hop,
    pub(super) player: usize,
}

impl<'a> PlayerFrame<'a> {
    pub(super) fn new(whole: &'a Frame<'a, Hop>, player: usize) -> Self {
        Self { whole, state: whole.state.racer(player), player }
    }

    pub(super) fn events(&self) -> impl Iterator<Item = Event> {
        let own = self.whole.events.iter().filter(|(player, _)| *player == self.player);
        own.map(|&(_, event)| event)
    }

    pub(super) fn is_race(&self) -> bool {
        self.whole.state.is_race()
    }
}

impl<'a> std::ops::Deref for PlayerFrame<'a> {
    type Target = Frame<'a, Hop>;

    fn deref(&self) -> &Self::Target {
        self.whole
    }
}
