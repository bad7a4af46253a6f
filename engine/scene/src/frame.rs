//! Everything a view may read.

use std::ops::{Add, Mul, Sub};
use std::time::Duration;

use coinop_core::{Action, Actions, Game, Setup, Sim, TICKS_PER_SECOND};
use glam::Vec2;

use crate::{Progress, Prompts, Screen};

/// What the shell is showing over the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// The logo and title menu, down the left side, with the view behind. Leave out the HUD.
    Title,
    /// Nothing.
    #[default]
    Playing,
    /// The pause menu. No time passes.
    Paused,
    /// The run has ended. Time passes for the view, and a menu follows after a moment.
    Over,
}

/// What the players' devices did in this frame, for things the rules never hear of.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Devices {
    /// Where the pointer is, in HUD units, if it is over the window.
    pub pointer: Option<Vec2>,
    /// Whose it is: the last of the players at this machine, counted from 0.
    pub pointer_player: usize,
    /// How far the pointer moved, in HUD units.
    pub pointer_motion: Vec2,
    /// How far it moved with a button down.
    pub drag: Vec2,
    /// Notches the wheel turned away from the player.
    pub wheel: f32,
    /// The right stick, at most 1 long, with y downwards.
    pub look: Vec2,
    /// The actions that any player holds.
    pub held: Actions,
    /// The actions that any player pressed.
    pub pressed: Actions,
}

impl Devices {
    /// Whether any player pressed `action` in this frame.
    pub fn is_pressed(&self, action: Action) -> bool {
        self.pressed.contains(action)
    }

    /// Whether any player holds `action`.
    pub fn is_held(&self, action: Action) -> bool {
        self.held.contains(action)
    }
}

/// What a frame cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameCost {
    /// The time of the rules, the view, the shell and the renderer, until the GPU had its commands.
    pub cpu: Duration,
    /// Over all passes.
    pub draw_calls: usize,
}

/// The part of a [`Frame`] that is the same for every game. The shell keeps it up to date.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Surroundings {
    /// Seconds since the last frame; 0 while paused.
    pub dt: f32,
    /// Seconds that the view has been running, pauses left out.
    pub time: f32,
    /// How far the picture is from the previous state to the current one, from 0 to 1.
    pub blend: f32,
    /// What the shell is showing.
    pub phase: Phase,
    /// What is being drawn to.
    pub screen: Screen,
    /// The pointer, the wheel and the view's own actions.
    pub devices: Devices,
    /// The names of the controls, and a way to show them.
    pub prompts: Prompts,
    /// What the game has stored for this player.
    pub progress: Progress,
    /// Whether this is a replay or a demo, and nobody is playing.
    pub is_watching: bool,
    /// Whether the player has asked for less camera shake. [`Shake`](crate::Shake) obeys by itself.
    pub reduce_shake: bool,
    /// Whether the player has asked for less flashing: hold steady what would blink.
    pub reduce_flashing: bool,
    /// What the frame before this one cost, in a window.
    #[doc(hidden)]
    pub last_frame: FrameCost,
}

/// One frame's sight of a game. The fields of [`Surroundings`] read as its own: `frame.dt`.
pub struct Frame<'a, G: Game> {
    /// What the run was started with.
    pub setup: &'a Setup<G::Content>,
    /// The state after the latest tick.
    pub state: &'a G,
    /// The state one tick earlier.
    pub previous: &'a G,
    /// How many ticks have been played.
    pub ticks: u32,
    /// What happened since the last frame, in order.
    pub events: &'a [G::Event],
    surroundings: &'a Surroundings,
}

impl<'a, G: Game> Frame<'a, G> {
    /// A frame of `sim`.
    #[doc(hidden)]
    pub fn new(
        sim: &'a Sim<G>,
        previous: &'a G,
        events: &'a [G::Event],
        surroundings: &'a Surroundings,
    ) -> Self {
        let (setup, state, ticks) = (sim.setup(), sim.state(), sim.ticks());
        Self { setup, state, previous, ticks, events, surroundings }
    }

    /// A figure of the state, between its last two values, so motion is smooth on any display.
    pub fn lerp<T>(&self, read: impl Fn(&G) -> T) -> T
    where
        T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>,
    {
        let before = read(self.previous);
        before + (read(self.state) - before) * self.blend
    }

    /// Seconds from the tick `then` to the moment being shown; negative if it is still to come.
    pub fn seconds_since(&self, then: u32) -> f32 {
        let ticks = (i64::from(self.ticks) - i64::from(then)) as f32;
        (ticks - 1.0 + self.blend) / TICKS_PER_SECOND as f32
    }
}

impl<G: Game> std::ops::Deref for Frame<'_, G> {
    type Target = Surroundings;

    fn deref(&self) -> &Surroundings {
        self.surroundings
    }
}
