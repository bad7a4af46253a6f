//! Where a running action has got to. `commands` says what each command does.

mod commands;

use coinop::math::Vec2;
use serde::{Deserialize, Serialize};

use super::context::{Context, Fault, Limit};
use super::{DEEPEST, MOST_PARAMETERS, Motion, Swarm};
use commands::Turn;

/// One running action. It owns no heap memory, so copying it is cheap.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Script {
    pattern: u16,
    place: Place,
    /// Ticks until it runs again.
    asleep: u32,
    is_done: bool,
    stack: [Frame; DEEPEST],
    depth: u8,
    /// The parameters of every open reference, end to end.
    parameters: [f32; MOST_PARAMETERS],
    last_direction: Option<f32>,
    last_speed: Option<f32>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Place {
    routine: u16,
    command: u16,
    /// The part of [`Script::parameters`] that is `$1`, `$2` and so on here.
    first_parameter: u8,
    parameter_end: u8,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Frame {
    Loop { turns_left: u32 },
    Caller(Place),
}

impl Script {
    pub(super) fn new(pattern: u16, routine: u16, parameters: &[f32]) -> Self {
        let mut script = Self {
            pattern,
            place: Place { routine, command: 0, first_parameter: 0, parameter_end: 0 },
            asleep: 0,
            is_done: false,
            stack: [Frame::Loop { turns_left: 0 }; DEEPEST],
            depth: 0,
            parameters: [0.0; MOST_PARAMETERS],
            last_direction: None,
            last_speed: None,
        };
        script.enter(routine, 0, parameters);
        script
    }

    pub(crate) fn is_done(&self) -> bool {
        self.is_done
    }

    /// Lets a tick pass, and says whether to [`run`](Self::run) in it.
    pub(crate) fn is_due(&mut self) -> bool {
        self.asleep = self.asleep.saturating_sub(1);
        self.asleep == 0 && !self.is_done
    }

    /// Carries out commands up to the next wait, for an owner at `position`.
    pub(crate) fn run(
        &mut self,
        position: Vec2,
        motion: &mut Motion,
        swarm: &mut Swarm,
        context: &mut Context<'_>,
    ) {
        let routines = &context.patterns[usize::from(self.pattern)].routines;
        while self.asleep == 0 && !self.is_done {
            let commands = &routines[usize::from(self.place.routine)].commands;
            let Some((command, line)) = commands.get(usize::from(self.place.command)) else {
                self.leave();
                continue;
            };
            self.place.command += 1;
            context.steps += 1;
            let is_last = usize::from(self.place.command) == commands.len();
            let mut turn = Turn { script: self, position, motion, swarm, context };
            if let Err(limit) = turn.obey(command, is_last) {
                context.fault.get_or_insert(Fault { pattern: self.pattern, line: *line, limit });
                self.is_done = true;
            }
        }
    }

    fn parameters(&self) -> &[f32] {
        &self.parameters[self.place.first_parameter.into()..self.place.parameter_end.into()]
    }

    fn enter(&mut self, routine: u16, first_parameter: u8, parameters: &[f32]) {
        let parameter_end = first_parameter + parameters.len() as u8;
        self.parameters[first_parameter.into()..parameter_end.into()].copy_from_slice(parameters);
        self.place = Place { routine, command: 0, first_parameter, parameter_end };
    }

    fn leave(&mut self) {
        match self.pop() {
            Some(Frame::Caller(place)) => self.place = place,
            _ => self.is_done = true,
        }
    }

    fn push(&mut self, frame: Frame) -> Result<(), Limit> {
        *self.stack.get_mut(usize::from(self.depth)).ok_or(Limit::Depth)? = frame;
        self.depth += 1;
        Ok(())
    }

    fn pop(&mut self) -> Option<Frame> {
        self.depth = self.depth.checked_sub(1)?;
        Some(self.stack[usize::from(self.depth)])
    }
}
