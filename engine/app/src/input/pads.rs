//! Assigns the connected gamepads to players, and tracks their sticks.

use coinop_scene::Button;
use glam::Vec2;

use super::{PadId, StickSide};

const DEAD_ZONE: f32 = 0.2;
/// A stick presses a direction above one threshold and releases it below a lower one. This
/// hysteresis stops a stick near the threshold from pressing repeatedly.
const PRESS_THRESHOLD: f32 = 0.55;
const RELEASE_THRESHOLD: f32 = 0.4;

const STICK_BUTTONS: [(Button, Vec2); 4] = [
    (Button::PadStickUp, Vec2::NEG_Y),
    (Button::PadStickLeft, Vec2::NEG_X),
    (Button::PadStickDown, Vec2::Y),
    (Button::PadStickRight, Vec2::X),
];

#[derive(Clone, Copy, Debug)]
struct Pad {
    id: PadId,
    sticks: [Vec2; 2],
}

/// The pads by slot. Unplugging a pad leaves its slot empty, so the other pads keep their players.
#[derive(Debug, Default)]
pub(crate) struct Pads {
    slots: Vec<Option<Pad>>,
}

impl Pads {
    /// Returns the pad's slot. A new pad gets the first free one.
    pub(crate) fn slot(&mut self, id: PadId) -> usize {
        self.find(id).unwrap_or_else(|| {
            let slot = self.slots.iter().take_while(|slot| slot.is_some()).count();
            self.slots.resize(self.slots.len().max(slot + 1), None);
            self.slots[slot] = Some(Pad { id, sticks: [Vec2::ZERO; 2] });
            slot
        })
    }

    pub(crate) fn unplug(&mut self, id: PadId) {
        if let Some(slot) = self.find(id) {
            self.slots[slot] = None;
        }
    }

    /// The player that a slot controls. With too few pads, they go to the last players.
    pub(crate) fn player(&self, slot: usize, players: usize) -> usize {
        (slot + players.saturating_sub(self.slots.len())) % players
    }

    pub(crate) fn move_stick(&mut self, slot: usize, side: StickSide, raw_position: Vec2) {
        if let Some(pad) = &mut self.slots[slot] {
            pad.sticks[side as usize] = without_dead_zone(raw_position);
        }
    }

    pub(crate) fn centre_sticks(&mut self) {
        for pad in self.slots.iter_mut().flatten() {
            pad.sticks = [Vec2::ZERO; 2];
        }
    }

    /// The sum of this stick on all of a player's pads.
    pub(crate) fn stick(&self, side: StickSide, player: usize, players: usize) -> Vec2 {
        let player_slots =
            self.slots.iter().enumerate().filter(|&(slot, _)| self.player(slot, players) == player);
        let sticks = player_slots.filter_map(|(_, pad)| pad.map(|pad| pad.sticks[side as usize]));
        sticks.sum::<Vec2>().clamp_length_max(1.0)
    }

    fn find(&self, id: PadId) -> Option<usize> {
        self.slots.iter().position(|slot| slot.is_some_and(|pad| pad.id == id))
    }
}

/// Rescales a stick's position, so that it is zero near the centre and rises smoothly from there.
pub(super) fn without_dead_zone(raw_position: Vec2) -> Vec2 {
    let tilt = ((raw_position.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0);
    raw_position.try_normalize().map_or(Vec2::ZERO, |direction| direction * tilt)
}

/// The direction buttons that a left stick at `raw_position` presses (true) or releases (false). A
/// direction between the two thresholds is left out, so it keeps its state.
pub(crate) fn stick_buttons(raw_position: Vec2) -> impl Iterator<Item = (Button, bool)> {
    STICK_BUTTONS.into_iter().filter_map(move |(button, direction)| {
        Some((button, is_pressed_at(raw_position.dot(direction))?))
    })
}

/// Whether a stick that is tilted this far in a direction presses it, unless it stays as it is.
pub(super) fn is_pressed_at(tilt: f32) -> Option<bool> {
    (!(RELEASE_THRESHOLD..PRESS_THRESHOLD).contains(&tilt)).then_some(tilt >= PRESS_THRESHOLD)
}
