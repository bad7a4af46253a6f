//! A player's plane: flying, firing, bombing, and coming back after a loss.

use coinop::math::{Rect, Vec2, vec2};
use coinop::{Input, Setup, TICKS_PER_SECOND};
use serde::{Deserialize, Serialize};

use super::shots::volley;
use super::{Act, BOMB, Campaign, FIELD, FIRE, FOCUS, MOST_POWER, Shooter, Tick, Tuning, What};

/// How near the plane's middle can come to the field's edge, in pixels.
const EDGE: f32 = 14.0;
const START_HEIGHT: f32 = 550.0;
/// Between two players at the start, in pixels.
const WINGSPACE: f32 = 120.0;
/// A bomb's shield outlasts the bomb by this many ticks.
const BOMB_AFTERGLOW: u16 = 45;
/// The gun's clock counts in sixtieths of a millisecond, so any interval is kept exactly.
const GUN_CLOCK_PER_TICK: u32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Life {
    Flying,
    /// Hit, with so many ticks left in which to bomb.
    Struck(u16),
    /// Lost, with so many ticks until the next plane.
    Down(u16),
    Out,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Pilot {
    pub(crate) life: Life,
    pub(crate) position: Vec2,
    /// The step that brought it here.
    pub(crate) velocity: Vec2,
    pub(crate) is_focused: bool,
    pub(crate) spares: u8,
    pub(crate) bombs: u8,
    pub(crate) power: u8,
    /// Ticks for which nothing can hit it.
    pub(crate) shield: u16,
    pub(crate) blast: Option<Blast>,
    /// Where each of its planes starts.
    pub(crate) home: Vec2,
    /// Until the next volley, on the gun's clock.
    cooldown: u32,
}

/// A bomb that is going off.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Blast {
    pub(crate) centre: Vec2,
    pub(crate) age: u16,
}

impl Pilot {
    pub(super) fn new(seat: u8, setup: &Setup<Campaign>) -> Self {
        let tuning = &setup.content.tuning;
        let from_middle = f32::from(seat) - f32::from(setup.players - 1) / 2.0;
        let home = vec2(FIELD.centre().x + from_middle * WINGSPACE, START_HEIGHT);
        let power = u32::from(tuning.power) + setup.level - 1;
        Self {
            life: if seat < setup.players { Life::Flying } else { Life::Out },
            position: home,
            velocity: Vec2::ZERO,
            is_focused: false,
            spares: tuning.spares,
            bombs: tuning.bombs,
            power: power.clamp(1, MOST_POWER.into()) as u8,
            shield: 0,
            blast: None,
            home,
            cooldown: 0,
        }
    }

    /// Whether the plane is on the field.
    pub(crate) fn is_in_play(&self) -> bool {
        matches!(self.life, Life::Flying | Life::Struck(_))
    }

    pub(super) fn can_be_hit(&self) -> bool {
        self.life == Life::Flying && self.shield == 0
    }

    pub(super) fn body(&self, tuning: &Tuning) -> Rect {
        Rect::centred(self.position, tuning.body)
    }

    pub(super) fn respawn(&mut self, tuning: &Tuning) {
        (self.life, self.position, self.shield) = (Life::Flying, self.home, tuning.shield_ticks);
        self.bombs = self.bombs.max(tuning.bombs);
    }

    /// Keys and the stick win over the pointer, which the plane chases no faster than they fly it.
    fn steer(&mut self, input: Input, tuning: &Tuning) {
        self.is_focused = input.is_held(FOCUS);
        let speed = if self.is_focused { tuning.focus_speed } else { tuning.speed };
        let step = match (input.movement(), input.pointer) {
            (Vec2::ZERO, Some([x, y])) => {
                (vec2(x.into(), y.into()) - self.position).clamp_length_max(speed)
            }
            (way, _) => way * speed,
        };
        let next = (self.position + step).clamp(FIELD.min + EDGE, FIELD.max - EDGE);
        (self.velocity, self.position) = (next - self.position, next);
    }

    /// Says whether a volley leaves in this tick.
    fn pull_trigger(&mut self, is_held: bool, tuning: &Tuning) -> bool {
        let fires = is_held && self.cooldown < GUN_CLOCK_PER_TICK;
        if fires {
            self.cooldown += u32::from(tuning.fire_milliseconds) * TICKS_PER_SECOND;
        }
        self.cooldown = self.cooldown.saturating_sub(GUN_CLOCK_PER_TICK);
        fires
    }

    /// Says whether a bomb goes off.
    fn drop_bomb(&mut self, tuning: &Tuning) -> bool {
        if !self.is_in_play() || self.bombs == 0 || self.blast.is_some() {
            return false;
        }
        self.bombs -= 1;
        (self.life, self.blast) = (Life::Flying, Some(Blast { centre: self.position, age: 0 }));
        self.shield = self.shield.max(tuning.bomb_ticks.saturating_add(BOMB_AFTERGLOW));
        true
    }
}

impl Shooter {
    pub(super) fn fly_pilots(&mut self, tick: &mut Tick<'_>) {
        let tuning = &tick.setup.content.tuning;
        let is_battle = self.progress.act == Act::Battle;
        for seat in 0..self.pilots.len() {
            let (pilot, input) = (&mut self.pilots[seat], tick.input(seat));
            (pilot.shield, pilot.velocity) = (pilot.shield.saturating_sub(1), Vec2::ZERO);
            match pilot.life {
                Life::Flying => pilot.steer(input, tuning),
                Life::Down(..=1) => pilot.respawn(tuning),
                Life::Down(ticks) => pilot.life = Life::Down(ticks - 1),
                Life::Struck(_) | Life::Out => {}
            }
            let may_fire = is_battle && pilot.life == Life::Flying;
            if pilot.pull_trigger(may_fire && input.is_held(FIRE), tuning) {
                self.shots.extend(volley(pilot, seat as u8, tuning));
                What::Fired.at(pilot.position, tick);
            }
            if is_battle && input.is_pressed(BOMB) && pilot.drop_bomb(tuning) {
                What::Bombed.at(pilot.position, tick);
                self.forfeit_phase_bonus();
            }
        }
    }
}
