//! How the hero runs and jumps.

use coinop::math::{IVec2, Rect, Vec2, approach, vec2};
use coinop::{Action, Input};
use serde::{Deserialize, Serialize};

use super::terrain::{Body, Terrain, standing};
use super::{Cell, Event, JUMP, Lift, RUN, Scope};

/// What the hero has picked up. Each hurt takes one away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Power {
    /// The next hurt costs a life.
    #[default]
    Small,
    /// He breaks bricks.
    Grown,
    /// He also throws acorns.
    Acorn,
}

/// Fen, the fox.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hero {
    /// Where he is.
    pub body: Body,
    /// What he has picked up.
    pub power: Power,
    /// 1 to the right or -1 to the left.
    pub facing: f32,
    /// Whether he stands at his grown height. He crouches until there is room for that.
    pub tall: bool,
    /// Whether he is on the ground and pushing against his motion.
    pub skidding: bool,
    /// Ticks for which he cannot be hurt.
    pub mercy: u8,
    /// The row of the tuning's jumps that he is on.
    pub(super) arc: u8,
    /// Whether he rises as if jump were held, as off a spring.
    pub(super) sprung: bool,
    /// The lift he stands on.
    pub(super) lift: Option<u16>,
    // Each of these counts down the ticks for which something still holds.
    pub(super) coyote: u8,
    pub(super) buffer: u8,
    pub(super) running: u8,
    pub(super) stomping: u8,
}

impl Hero {
    pub(crate) const SMALL: Vec2 = vec2(10.0, 14.0);
    const TALL: Vec2 = vec2(10.0, 24.0);

    pub(super) fn new(feet: Vec2, power: Power) -> Self {
        Self {
            body: Body { feet, velocity: Vec2::ZERO, grounded: true },
            power,
            facing: 1.0,
            tall: false,
            skidding: false,
            mercy: 0,
            arc: 0,
            sprung: false,
            lift: None,
            coyote: 0,
            buffer: 0,
            running: 0,
            stomping: 0,
        }
    }

    /// The width and height of his box.
    pub fn size(&self) -> Vec2 {
        if self.tall { Self::TALL } else { Self::SMALL }
    }

    /// His box.
    pub fn rect(&self) -> Rect {
        standing(self.body.feet, self.size())
    }

    /// Whether he is grown but keeping low.
    pub fn is_crouching(&self) -> bool {
        self.power > Power::Small && !self.tall
    }

    /// Plays one tick, and names the tile that his head struck.
    pub(super) fn advance(
        &mut self,
        input: Input,
        terrain: Terrain<'_>,
        scope: &mut Scope<'_, '_>,
    ) -> Option<IVec2> {
        for timer in [
            &mut self.mercy,
            &mut self.coyote,
            &mut self.buffer,
            &mut self.running,
            &mut self.stomping,
        ] {
            *timer = timer.saturating_sub(1);
        }
        let before = self.body;
        let wants_height = self.power > Power::Small && !input.is_held(Action::DOWN);
        self.tall = wants_height && (self.tall || terrain.has_room(before.feet, Self::TALL));
        self.steer(input, scope);
        self.jump(input, terrain, scope);
        if let Some(lift) = self.lift.and_then(|index| scope.level.lifts.get(usize::from(index))) {
            let carried = lift.route.at(scope.clock) - lift.route.at(scope.clock - 1);
            let size = self.size();
            terrain.walk(&mut self.body.feet, size, carried.x);
        }
        self.round_corner(terrain, scope);

        let size = self.size();
        let bumps = terrain.travel(&mut self.body, size);
        if bumps.wall {
            self.body.velocity.x = 0.0;
        }
        self.board_lift(before.feet.y, terrain, scope);
        if bumps.floor.is_some_and(|tile| terrain.cell(tile) == Cell::Spring) {
            self.launch(scope.tuning.spring_launch, 0);
            self.sprung = true;
            bumps.floor.into_iter().for_each(|tile| scope.emit(Event::Sprang(tile)));
        } else if self.body.grounded && !before.grounded {
            scope.emit(Event::Landed);
        } else {
            self.fall(input, scope);
        }
        bumps.ceiling
    }

    /// Leaves the ground at `speed` on one of the tuning's arcs.
    pub(super) fn launch(&mut self, speed: f32, arc: u8) {
        (self.body.velocity.y, self.body.grounded, self.arc) = (-speed, false, arc);
        (self.coyote, self.buffer, self.lift, self.sprung) = (0, 0, None, false);
    }

    fn steer(&mut self, input: Input, scope: &Scope<'_, '_>) {
        let (tuning, grounded, speed) = (scope.tuning, self.body.grounded, self.body.velocity.x);
        if input.is_held(RUN) {
            self.running = tuning.run_linger_ticks.saturating_add(1);
        }
        let way = f32::from(input.is_held(Action::RIGHT)) - f32::from(input.is_held(Action::LEFT));
        let (top_speed, acceleration) = match self.running {
            _ if grounded && self.is_crouching() => (tuning.crawl_speed, tuning.walk_acceleration),
            0 => (tuning.walk_speed, tuning.walk_acceleration),
            _ => (tuning.run_speed, tuning.run_acceleration),
        };
        let drag = match speed.abs() > tuning.walk_speed {
            _ if !grounded => 0.0,
            true => tuning.run_drag,
            false => tuning.walk_drag,
        };
        let opposed = way * speed < 0.0;
        self.skidding = grounded && opposed;
        self.facing = if way == 0.0 { self.facing } else { way };
        self.body.velocity.x = match opposed {
            true if grounded && speed.abs() < tuning.skid_stop_speed => 0.0,
            true => speed + way * acceleration * tuning.skid_factor,
            false if way == 0.0 || speed.abs() > top_speed => {
                approach(speed, way * top_speed, drag)
            }
            false => approach(speed, way * top_speed, acceleration),
        };
    }

    fn jump(&mut self, input: Input, terrain: Terrain<'_>, scope: &mut Scope<'_, '_>) {
        let tuning = scope.tuning;
        if input.is_pressed(JUMP) {
            self.buffer = tuning.buffer_ticks.saturating_add(1);
        }
        if self.body.grounded {
            self.coyote = tuning.coyote_ticks.saturating_add(1);
            self.arc = tuning.jump_for(self.body.velocity.x);
        }
        if self.buffer == 0 || self.coyote == 0 {
            return;
        }
        // A ledge does not count as solid here, so this is true on a ledge and nowhere else.
        let below = self.body.feet + Vec2::Y;
        let on_ledge =
            self.body.grounded && self.lift.is_none() && terrain.has_room(below, self.size());
        if on_ledge && input.is_held(Action::DOWN) {
            self.body.feet = below;
            return self.launch(0.0, self.arc);
        }
        self.launch(tuning.jumps[usize::from(self.arc)].launch, self.arc);
        scope.emit(Event::Jumped);
    }

    fn fall(&mut self, input: Input, scope: &Scope<'_, '_>) {
        let (arc, speed) = (scope.tuning.jumps[usize::from(self.arc)], self.body.velocity.y);
        self.sprung &= speed < 0.0;
        let floats = speed < 0.0 && (self.sprung || input.is_held(JUMP));
        let gravity = if floats { arc.held_gravity } else { arc.gravity };
        if !self.body.grounded {
            self.body.velocity.y = (speed + gravity).min(scope.tuning.fall_speed);
        }
    }

    /// Nudges a head that would only just clip a ceiling round it, never against his motion.
    fn round_corner(&mut self, terrain: Terrain<'_>, scope: &Scope<'_, '_>) {
        let (Body { feet, velocity, .. }, size) = (self.body, self.size());
        let passes = |nudge: f32| {
            let mut feet = feet;
            !terrain.walk(&mut feet, size, velocity.x + nudge)
                && terrain.shift(&mut feet, size, velocity.y).is_none()
        };
        let mut ahead = feet;
        if velocity.y >= 0.0
            || terrain.walk(&mut ahead, size, velocity.x)
            || terrain.shift(&mut ahead, size, velocity.y).is_none()
        {
            return;
        }
        let nudges = (1..=scope.tuning.corner_pixels)
            .flat_map(|far| [1.0, -1.0].map(|way| way * f32::from(far)));
        if let Some(nudge) =
            nudges.filter(|nudge| nudge * velocity.x >= 0.0).find(|&nudge| passes(nudge))
        {
            terrain.walk(&mut self.body.feet, size, nudge);
        }
    }

    /// Lands on a lift, or keeps to the one he rides. Tiles win wherever the two disagree.
    fn board_lift(&mut self, height_before: f32, terrain: Terrain<'_>, scope: &Scope<'_, '_>) {
        let (ridden, size, feet) = (self.lift.take(), self.size(), self.body.feet);
        let is_near = |(_, lift): &(u16, &Lift)| lift.passes(feet.x, size.x);
        for (index, lift) in (0..).zip(&scope.level.lifts).filter(is_near) {
            let (before, deck) = (lift.route.at(scope.clock - 1), lift.route.at(scope.clock));
            let is_over = (feet.x - deck.x).abs() < (lift.width + size.x) / 2.0;
            let meets = ridden == Some(index) || (height_before <= before.y && feet.y >= deck.y);
            if is_over && meets && self.body.velocity.y >= 0.0 {
                let mut aboard = feet;
                if terrain.shift(&mut aboard, size, deck.y - feet.y).is_none() {
                    self.body = Body {
                        feet: aboard,
                        velocity: self.body.velocity * Vec2::X,
                        grounded: true,
                    };
                    self.lift = Some(index);
                    return;
                }
            }
        }
    }
}
