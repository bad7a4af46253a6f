//! The bot's repertoire. It plans in whole jumps and dashes, which keeps its search small.

use coinop::{Action, Actions, Input};

use crate::rules::{JUMP, RUN};

/// A way of holding the controls until the hero next lands or bounces.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Manoeuvre {
    /// The direction held at first.
    way: Option<Action>,
    /// The tick from which another is held, and which.
    turn: Option<(u32, Option<Action>)>,
    /// The ticks for which jump is held.
    jump_ticks: u32,
    ducks: bool,
    /// The least it lasts while the hero stays on the ground.
    pub(super) ground_ticks: u32,
}

impl Manoeuvre {
    pub(super) fn all() -> Vec<Self> {
        let wait = Self { ground_ticks: 16, ..Self::default() };
        let jump = |jump_ticks| Self { jump_ticks, ground_ticks: 2, ..wait };
        let mut all = vec![wait, jump(40), Self { ducks: true, ..jump(1) }];
        // Long enough for a lift to come.
        all.extend([64, 192].map(|ground_ticks| Self { ground_ticks, ..wait }));
        for (way, back) in [(Action::RIGHT, Action::LEFT), (Action::LEFT, Action::RIGHT)] {
            let (way, back) = (Some(way), Some(back));
            let dash = Self { way, ground_ticks: 10, ..wait };
            all.extend([dash, Self { ground_ticks: 30, ducks: true, ..dash }]);
            all.push(Self { turn: Some((12, back)), ..dash });
            all.extend([2, 12, 40].map(|ticks| Self { way, ..jump(ticks) }));
            all.extend([(12, 8), (40, 12), (40, 32)].map(|(ticks, turn)| Self {
                way,
                turn: Some((turn, back)),
                ..jump(ticks)
            }));
            // Straight up and then across, to get round an overhang.
            all.push(Self { turn: Some((14, way)), ..jump(40) });
        }
        all
    }

    /// The input for its `tick`th tick, from 0.
    pub(super) fn input(self, tick: u32) -> Input {
        let held = |tick: u32| {
            let way = self.turn.filter(|&(from, _)| tick >= from).map_or(self.way, |(_, way)| way);
            let (jump, duck) =
                ((tick < self.jump_ticks).then_some(JUMP), self.ducks.then_some(Action::DOWN));
            [way, jump, duck, Some(RUN)].into_iter().flatten().collect::<Actions>()
        };
        let before = tick.checked_sub(1).map_or(Actions::from(RUN), held);
        Input::default().then_holding(before).then_holding(held(tick))
    }
}
