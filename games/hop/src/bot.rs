//! A bot that computes the exact charge for every jump.

use coinop::{Bot, Input, Sim};

use crate::rules::{Hop, JUMP, PlayerState};

/// Aims every jump at the centre. Except in a race, it waits for each bonus platform's points.
#[derive(Clone, Copy, Debug, Default)]
pub struct HopBot {
    last_input: Input,
}

impl Bot<Hop> for HopBot {
    fn input(&mut self, sim: &Sim<Hop>, player: usize) -> Option<Input> {
        let hop = sim.state().racer(player);
        let tuning = &sim.setup().content;
        let holds_jump = match hop.player {
            PlayerState::Standing { bonus_due, .. } => !bonus_due || sim.state().is_race(),
            PlayerState::Charging { ticks, .. } => {
                let to_next = hop.course.next().top - hop.position;
                ticks < tuning.best_charge_ticks(to_next.with_y(0.0).length(), to_next.y)
            }
            PlayerState::Flying(_) | PlayerState::Falling { .. } => false,
        };
        self.last_input =
            self.last_input.then_holding(holds_jump.then_some(JUMP).into_iter().collect());
        Some(self.last_input)
    }
}
