//! A run with its clock and its view, which is what every screen shows.

use std::time::Duration;

use coinop_assets::{Assets, Result};
use coinop_core::{Outcome, Replay, SaveData, TICKS_PER_SECOND};
use coinop_runtime::{Clock, FrameTime, Run};
use coinop_scene::backend::{Viewport, duck_for_pause, set_viewport, slow_for_rewind};
use coinop_scene::{Notice, Phase, Progress, Request, Scene, Sounds, Surroundings};

use crate::context::Context;
use crate::requests::PlatformRequest;
use crate::settings::Setting;
use crate::storage::save_data;

/// Further requests wait for the next frame, so that a faulty view cannot hang the program.
const MAX_REQUESTS_PER_FRAME: usize = 16;

pub(crate) struct Session {
    pub(crate) run: Box<dyn Run>,
    /// The timing, input and settings that the view reads in the current frame.
    pub(crate) frame: Surroundings,
    pub(crate) viewport: Viewport,
    pub(crate) seconds_since_end: f32,
    /// How long the rewind button has been held, or `None` if the run is not rewinding.
    pub(crate) seconds_rewinding: Option<f32>,
    /// Whether the debug overlay has stopped time.
    pub(crate) is_frozen: bool,
    /// The phase, and whether a menu was open, when the facts in `frame.menu` were read.
    pub(crate) menu_info_situation: Option<(Phase, bool)>,
    wants_single_step: bool,
    clock: Clock,
}

impl Session {
    pub(crate) fn new(mut run: Box<dyn Run>, phase: Phase, assets: &mut Assets) -> Result<Self> {
        run.create_view(assets)?;
        let mut session = Self::without_view(run);
        session.frame.phase = phase;
        Ok(session)
    }

    pub(crate) fn without_view(run: Box<dyn Run>) -> Self {
        let mut frame = Surroundings::default();
        frame.phase = Phase::Title;
        frame.blend = 1.0;
        Self {
            run,
            frame,
            viewport: Viewport::default(),
            seconds_since_end: 0.0,
            seconds_rewinding: None,
            is_frozen: false,
            menu_info_situation: None,
            wants_single_step: false,
            clock: Clock::default(),
        }
    }

    pub(crate) fn phase(&self) -> Phase {
        self.frame.phase
    }

    /// Sets the phase to `Over` if the run has ended, and otherwise to `Playing`. This also ends a pause.
    pub(crate) fn update_phase(&mut self) {
        let status = self.run.status();
        let has_ended = status.outcome != Outcome::Playing || status.ticks >= Replay::MAX_TICKS;
        self.frame.phase = if has_ended { Phase::Over } else { Phase::Playing };
        self.frame.blend = 1.0;
    }

    pub(crate) fn seek(&mut self, tick: u32) {
        self.run.seek(tick);
        self.update_phase();
    }

    /// Stops time, and asks for exactly one tick in the next frame.
    pub(crate) fn request_single_step(&mut self) {
        self.is_frozen = true;
        self.wants_single_step = true;
    }

    pub(super) fn take_single_step(&mut self) -> bool {
        std::mem::take(&mut self.wants_single_step)
    }

    /// Copies this frame's input, prompts and settings to where the view reads them.
    pub(crate) fn begin_frame(&mut self, context: &mut Context, viewport: Viewport) {
        let settings = &context.settings;
        self.viewport = viewport;
        self.frame.prompts = context.prompts.clone();
        set_viewport(&mut self.frame, viewport);
        self.frame.theme = context.game().theme;
        self.frame.devices = context.controls.take_devices(viewport);
        // The mouse belongs to the last player, whose keys are on its side of the keyboard.
        self.frame.devices.pointer_player = self.run.players() - 1;
        self.frame.reduce_shake = settings.is_on(Setting::ReduceShake);
        self.frame.reduce_flashing = settings.is_on(Setting::ReduceFlashing);
    }

    /// Lets time pass at `speed` times the normal rate. Returns `None` while time is stopped.
    pub(super) fn advance_clock(&mut self, elapsed: Duration, speed: f32) -> Option<FrameTime> {
        if self.phase() == Phase::Paused || self.is_frozen || speed == 0.0 {
            self.frame.dt = 0.0;
            self.seconds_rewinding = None;
            return None;
        }
        let time = self.clock.advance(elapsed.mul_f32(speed));
        self.frame.dt = time.seconds;
        self.frame.time += time.seconds;
        Some(time)
    }

    /// Sets the interpolation and the time since the end, once the frame's ticks have been played.
    pub(super) fn finish_ticks(&mut self, time: FrameTime) {
        self.seconds_since_end =
            if self.phase() == Phase::Over { self.seconds_since_end + time.seconds } else { 0.0 };
        self.frame.blend = if self.phase() == Phase::Playing { time.blend } else { 1.0 };
    }

    /// The game's saved values. Assisted (rewound, slowed or modded) runs have a separate copy.
    pub(super) fn progress<'a>(&self, context: &'a Context) -> &'a Progress {
        match self.phase() {
            Phase::Title => &context.profile.menu_progress,
            _ if context.uses_assisted_progress(&*self.run) => &context.profile.assisted_progress,
            _ => &context.profile.unassisted_progress,
        }
    }

    pub(crate) fn update_view(&mut self, assets: &mut Assets, sounds: &mut Sounds) {
        self.run.update(&self.frame, assets, sounds);
        if self.seconds_rewinding.is_some() {
            slow_for_rewind(sounds);
        } else if self.frame.dt == 0.0 {
            duck_for_pause(sounds);
        }
    }

    pub(crate) fn draw(&self, scene: &mut Scene) {
        self.run.draw(&self.frame, scene);
        scene.hud.opacity = 1.0;
        scene.canvas.opacity = 1.0;
    }

    pub(crate) fn notify(&mut self, notice: Notice) {
        self.run.notify(&self.frame, notice);
    }

    /// Carries out the view's requests. The first that changes the screen is returned instead.
    pub(super) fn handle_requests(
        &mut self,
        context: &mut Context,
        may_save_progress: bool,
    ) -> Option<Request> {
        let mut screen_request = None;
        for _ in 0..MAX_REQUESTS_PER_FRAME {
            let Some(request) = self.run.take_request() else { break };
            match request {
                Request::Copy(text) => context.requests.push(PlatformRequest::Copy(text)),
                Request::Say(text) => context.toasts.show(text),
                Request::Store { key, value } if may_save_progress => {
                    let is_assisted = context.uses_assisted_progress(&*self.run);
                    context.profile.store_value(key, value, is_assisted);
                }
                Request::StorePreference { key, value } => {
                    context.profile.store_value(key, value, false)
                }
                Request::Save(new) if self.phase() == Phase::Title => {
                    let result = self.save_on_title(context, &new);
                    context.report(result);
                }
                Request::Store { .. } | Request::Save(_) => {}
                request => screen_request = screen_request.or(Some(request)),
            }
        }
        screen_request
    }

    /// Stores the keys that the view changed, and shows it the run that Play would now start.
    fn save_on_title(&mut self, context: &mut Context, new: &SaveData) -> Result<()> {
        let changes = save_data::changes(self.run.initial_save_data(), new, self.run.is_assisted());
        if changes.is_empty() {
            return Ok(());
        }
        context.profile.change_save(changes);
        self.run.replace_simulation(context.start_run()?)
    }
}

/// Displays a number of ticks as `M:SS`.
pub(crate) struct MinutesSeconds(pub(crate) u32);

impl std::fmt::Display for MinutesSeconds {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let seconds = self.0 / TICKS_PER_SECOND;
        write!(f, "{}:{:02}", seconds / 60, seconds % 60)
    }
}
