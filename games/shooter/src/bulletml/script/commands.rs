//! What each command does.

use coinop::math::Vec2;

use super::{Frame, Script};
use crate::bulletml::context::{Context, Limit};
use crate::bulletml::expression::Expression;
use crate::bulletml::motion::shortest;
use crate::bulletml::pattern::{Basis, Command, Figure, Launch, Quantity, Reference};
use crate::bulletml::{MOST_BULLETS, MOST_PARAMETERS, Motion, STEPS_PER_TICK, Swarm};

const DEFAULT_SPEED: f32 = 1.0;

/// Evaluated parameters, and how many there are.
type Parameters = ([f32; MOST_PARAMETERS], usize);

/// A script and everything that one of its commands can touch.
pub(super) struct Turn<'a, 'c> {
    pub(super) script: &'a mut Script,
    pub(super) position: Vec2,
    pub(super) motion: &'a mut Motion,
    pub(super) swarm: &'a mut Swarm,
    pub(super) context: &'a mut Context<'c>,
}

impl Turn<'_, '_> {
    /// Casts to whole numbers truncate and make 0 of a negative, just as BulletML wants.
    pub(super) fn obey(&mut self, command: &Command, is_last: bool) -> Result<(), Limit> {
        if self.context.steps > STEPS_PER_TICK {
            return Err(Limit::Steps);
        }
        match command {
            Command::Fire { launch, bullet } => self.fire(launch, bullet)?,
            Command::Call(reference) => self.call(reference, is_last)?,
            Command::Repeat(times) => {
                let turns_left = self.evaluate(times) as u32;
                self.script.push(Frame::Loop { turns_left })?;
            }
            Command::Again(body) => {
                if let Some(Frame::Loop { turns_left: turns @ 2.. }) = self.script.pop() {
                    self.script.push(Frame::Loop { turns_left: turns - 1 })?;
                    self.script.place.command = *body;
                }
            }
            Command::Wait(ticks) => self.script.asleep = self.evaluate(ticks) as u32,
            Command::Vanish => self.motion.has_vanished = true,
            Command::Change { quantity, goal, term } => self.change(*quantity, goal, term),
        }
        Ok(())
    }

    /// A routine's last call takes its place, so an action can loop for ever by naming itself.
    fn call(&mut self, reference: &Reference, is_last: bool) -> Result<(), Limit> {
        let ((values, count), caller) = (self.parameters(reference), self.script.place);
        let first = if is_last { caller.first_parameter } else { caller.parameter_end };
        if usize::from(first) + count > MOST_PARAMETERS {
            return Err(Limit::Depth);
        }
        if !is_last {
            self.script.push(Frame::Caller(caller))?;
        }
        self.script.enter(reference.routine, first, &values[..count]);
        Ok(())
    }

    fn fire(&mut self, launch: &Launch, bullet: &Reference) -> Result<(), Limit> {
        if self.swarm.len() >= MOST_BULLETS {
            return Err(Limit::Bullets);
        }
        let pattern = self.script.pattern;
        let routine =
            &self.context.patterns[usize::from(pattern)].routines[usize::from(bullet.routine)];
        let (outer, count) = self.parameters_in_sight();
        let fire_sets = self.take_aim(launch, &outer[..count]);
        let (inner, count) = self.parameters(bullet);
        let bullet_sets = self.take_aim(&routine.launch, &inner[..count]);

        let direction =
            bullet_sets.0.or(fire_sets.0).unwrap_or_else(|| self.context.aim(self.position));
        let speed = bullet_sets.1.or(fire_sets.1).unwrap_or(DEFAULT_SPEED);
        (self.script.last_direction, self.script.last_speed) = (Some(direction), Some(speed));
        let script = (!routine.commands.is_empty())
            .then(|| Script::new(pattern, bullet.routine, &inner[..count]));
        self.swarm.add(self.position, Motion::new(direction, speed), routine.look, script);
        self.context.shots += 1;
        Ok(())
    }

    /// The direction and speed that a fire or a bullet gives, which the next in sequence adds to.
    fn take_aim(&mut self, launch: &Launch, parameters: &[f32]) -> (Option<f32>, Option<f32>) {
        let Self { script, position, motion, context, .. } = self;
        let direction = launch.direction.as_ref().map(|Figure { basis, value }| {
            let value = context.evaluate(value, parameters) as f32;
            let direction = match (basis, script.last_direction) {
                (Basis::Absolute, _) => value,
                (Basis::Relative, _) => motion.get(Quantity::Direction) + value,
                (Basis::Sequence, Some(last)) => last + value,
                (Basis::Sequence, None) => context.aim(*position),
                (Basis::Aim, _) => context.aim(*position) + value,
            };
            *script.last_direction.insert(shortest(direction))
        });
        let speed = launch.speed.as_ref().map(|Figure { basis, value }| {
            let value = context.evaluate(value, parameters) as f32;
            let speed = match basis {
                Basis::Absolute | Basis::Aim => value,
                Basis::Relative => motion.get(Quantity::Speed) + value,
                Basis::Sequence => script.last_speed.map_or(DEFAULT_SPEED, |last| last + value),
            };
            *script.last_speed.insert(speed)
        });
        (direction, speed)
    }

    fn change(&mut self, quantity: Quantity, goal: &Figure, term: &Expression) {
        let ticks = (self.evaluate(term) as u32).max(1);
        let (now, value) = (self.motion.get(quantity), self.evaluate(&goal.value) as f32);
        let mut by = match goal.basis {
            Basis::Aim => self.context.aim(self.position) + value - now,
            Basis::Absolute => value - now,
            Basis::Relative => value,
            Basis::Sequence => value * ticks as f32,
        };
        if quantity == Quantity::Direction && goal.basis != Basis::Sequence {
            by = shortest(by);
        }
        self.motion.change(quantity, now + by, ticks);
    }

    fn evaluate(&mut self, expression: &Expression) -> f64 {
        self.context.evaluate(expression, self.script.parameters())
    }

    fn parameters(&mut self, reference: &Reference) -> Parameters {
        let Some(expressions) = &reference.parameters else { return self.parameters_in_sight() };
        let mut values = [0.0; MOST_PARAMETERS];
        for (value, expression) in values.iter_mut().zip(expressions) {
            *value = self.evaluate(expression) as f32;
        }
        (values, expressions.len())
    }

    fn parameters_in_sight(&self) -> Parameters {
        let (mut values, seen) = ([0.0; MOST_PARAMETERS], self.script.parameters());
        values[..seen.len()].copy_from_slice(seen);
        (values, seen.len())
    }
}
