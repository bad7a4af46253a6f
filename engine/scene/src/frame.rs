//! The data that a view reads each frame: the game's state, time, input and settings.

use std::ops::{Add, Mul, Sub};
use std::time::Duration;

use coinop_core::math::Rect;
use coinop_core::{Action, Actions, Game, GameTime, Setup, TICKS_PER_SECOND};
use glam::Vec2;

use crate::backend::Viewport;
use crate::canvas::{LabelLayout, typeset};
use crate::{Canvas, Label, MenuInfo, Progress, Prompts, Screen, Theme};

/// Which of the engine's menus is over the game, if any.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// The title screen. The view should leave out its HUD. The engine's logo and menu cover the
    /// left side, unless the game has its own title screen.
    Title,
    /// No menu is open.
    #[default]
    Playing,
    /// The pause menu is open, and no time passes.
    Paused,
    /// The game is over. Time passes for the view, and a menu follows after a moment.
    Over,
}

/// This frame's raw input for the view, such as camera control. The simulation never sees it.
#[doc(alias = "raw input")]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Devices {
    /// Where the pointer is, in HUD units, if it is over the window.
    pub pointer: Option<Vec2>,
    /// The index of the player who owns the pointer, which is the last local player.
    pub pointer_player: usize,
    /// How far the pointer moved, in HUD units.
    pub pointer_motion: Vec2,
    /// How far the pointer moved with a button down, in HUD units.
    pub drag: Vec2,
    /// How many notches the mouse wheel turned. Away from the player is positive.
    pub wheel: f32,
    /// The sum of every pad's right stick, with a length of at most 1 and y downwards. The rules
    /// read each player's own from [`Input::aim`](coinop_core::Input::aim).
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

/// The performance figures of one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameCost {
    /// The time spent in the simulation, view, app and renderer, before the GPU starts.
    pub cpu: Duration,
    /// The number of draw calls in all passes.
    pub draw_calls: usize,
}

/// The frame context: the part of a [`Frame`] that is the same for every game.
#[doc(alias = "context")]
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Surroundings {
    /// Seconds since the last frame; 0 while paused.
    pub dt: f32,
    /// Seconds that the view has been running, not counting pauses.
    pub time: f32,
    /// The interpolation factor, from 0 at the previous state to 1 at the current one.
    pub blend: f32,
    /// Which menu is open, if any.
    pub phase: Phase,
    /// What a game's own title and end screens need to know.
    pub menu: MenuInfo,
    /// The size of the screen, or of the part of it that the touch controls leave.
    pub screen: Screen,
    /// This frame's raw input: the pointer, the wheel, the right stick and the actions.
    pub devices: Devices,
    /// The names of the bound buttons, and a way to draw them.
    pub prompts: Prompts,
    /// The colours of the game's menus and widgets.
    pub theme: Theme,
    /// The game's save data for this player.
    pub progress: Progress,
    /// Whether this is a replay or a demo, and nobody is playing.
    pub is_watching: bool,
    /// In an online match, the index of the player at this machine. A spectator has none.
    pub local_player: Option<usize>,
    /// In an online match, each player's name. Draw it with [`Label::verbatim`].
    pub player_names: Vec<String>,
    /// Whether the player has asked for less camera shake. [`Shake`](crate::Shake) checks this.
    pub reduce_shake: bool,
    /// Whether the player has asked for less flashing. If so, the view should not blink anything.
    pub reduce_flashing: bool,
    /// The cost of the previous frame. It is measured only in a window.
    pub last_frame: FrameCost,
    /// This is set if `screen` is not the window's.
    pub(crate) viewport: Option<Viewport>,
}

impl Surroundings {
    /// Returns the bounding box of one of a canvas's labels after translation, ignoring rotation.
    ///
    /// ```
    /// # use coinop_scene::*;
    /// # let (frame, mut hud) = (Surroundings::default(), Canvas::default());
    /// let label = *hud.layer(1).text("Mind the gap", glam::Vec2::ZERO).wrap(100.0);
    /// let area = frame.measure(&hud, &label);
    /// hud.layer(0).rect(area.grown(8.0), coinop_assets::Colour::BLACK);
    /// ```
    pub fn measure(&self, canvas: &Canvas, label: &Label) -> Rect {
        let Prompts { typesetter, translations, .. } = &self.prompts;
        let text = canvas.text_of(label);
        let text = if label.verbatim { text.into() } else { translations.translate(text) };
        let LabelLayout { font_size: em, area, .. } = typeset(label, &text, typesetter);
        let [min, max] = [area.min, area.max].map(|ems| label.position + ems * em * label.scale);
        Rect { min, max }
    }
}

/// The data that a view reads in one frame. It derefs to [`Surroundings`], so `frame.dt` works.
pub struct Frame<'a, G: Game> {
    /// The level, seed and other settings that this playthrough was started with.
    pub setup: &'a Setup<G::Content>,
    /// The state after the latest tick.
    pub state: &'a G,
    /// The state one tick earlier.
    pub previous: &'a G,
    /// How many ticks have been played.
    pub ticks: u32,
    /// The events that the game has emitted since the last frame, in order.
    pub events: &'a [G::Event],
    pub(crate) surroundings: &'a Surroundings,
}

impl<G: Game> Frame<'_, G> {
    /// Interpolates a value between the previous and current states, so that motion is smooth.
    pub fn lerp<T>(&self, read: impl Fn(&G) -> T) -> T
    where
        T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>,
    {
        let before = read(self.previous);
        before + (read(self.state) - before) * self.blend
    }

    /// Seconds from `tick` to the moment being shown; negative if it is still to come.
    pub fn seconds_since(&self, tick: u32) -> f32 {
        let ticks = (i64::from(self.ticks) - i64::from(tick)) as f32;
        (ticks - 1.0 + self.blend) / TICKS_PER_SECOND as f32
    }
}

impl<G: Game> GameTime for Frame<'_, G> {
    fn current_tick(&self) -> u32 {
        self.ticks.saturating_sub(1)
    }

    fn tick_fraction(&self) -> f32 {
        if self.ticks == 0 { 0.0 } else { self.blend }
    }
}

impl<G: Game> std::ops::Deref for Frame<'_, G> {
    type Target = Surroundings;

    fn deref(&self) -> &Surroundings {
        self.surroundings
    }
}
