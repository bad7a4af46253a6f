//! The screen on which people, bots or an online match play a run.

use std::time::Duration;

use coinop_assets::Result;
use coinop_core::{Input, Outcome, REWIND, Replay, TICKS_PER_SECOND};
use coinop_net::{Lobby, MatchStatus};
use coinop_runtime::{BotStatus, FrameTime, Run};
use coinop_scene::{Phase, Sounds};

use super::rewound_inputs::RewoundInputs;
use super::run_saver::{PlayedBy, RunSaver};
use super::session::Session;
use crate::context::Context;
use crate::editor::playtest::Playtest;
use crate::input::Controls;
use crate::received_level::ReceivedLevel;
use crate::settings::Setting;
use crate::storage::RunFile;

/// After a win or a loss, the end screen waits this long so that the game's own animation shows.
const END_SCREEN_DELAY_SECONDS: f32 = 1.4;
/// If the player is still pressing the game's buttons as the end screen opens, it ignores them until
/// none has been pressed for this long, but not for longer than the limit below.
const END_SCREEN_QUIET_SECONDS: f32 = 0.6;
const END_SCREEN_MAX_IGNORE_SECONDS: f32 = 3.0;
/// The end menu's Rewind goes back this far, which is past any game's dying animation.
const MENU_REWIND_TICKS: u32 = 5 * TICKS_PER_SECOND;
/// Rewind runs at normal speed until its button has been held for this long.
const FAST_REWIND_DELAY_SECONDS: f32 = 1.0;
const FAST_REWIND_MULTIPLIER: u32 = 3;
/// How many simulated ticks a bot may search during one real tick.
const BOT_BUDGET: u32 = 5_000;
/// For a run at least this long, restarting asks before deleting it, and hot reload saves a copy first.
const LONG_RUN_TICKS: u32 = 60 * TICKS_PER_SECOND;

pub(crate) struct Play {
    pub(crate) session: Session,
    pub(crate) saver: RunSaver,
    /// This is set if the run is the latest match of the lobby.
    pub(crate) online: Option<MatchStatus>,
    /// This is set while a level from the editor is being tried, and holds that editor.
    pub(crate) playtest: Option<Box<Playtest>>,
    /// After a hot reload, the run as it was played on the levels from before the change.
    pub(crate) replay_before_reload: Option<Replay>,
    /// It is empty unless the game is a script.
    rewound_inputs: RewoundInputs,
    /// The tick that the menu's Rewind is on its way to.
    rewind_goal: Option<u32>,
    /// The time after the end until which the game's buttons are ignored.
    ignore_until_seconds: f32,
    /// Whether bots give the inputs now. It turns false if they give up.
    is_autoplay: bool,
    /// The inputs of the current tick. The buffer is reused, so that a tick allocates nothing.
    inputs: Vec<Input>,
}

impl Play {
    /// Creates the run's view, gives it the best run's replay to race as a ghost, and starts any bots.
    pub(crate) fn new(run: Box<dyn Run>, context: &mut Context) -> Result<Self> {
        let mut session = Session::new(run, Phase::Playing, context.game_assets())?;
        session.update_phase();
        if context.game().has_seeded_levels {
            let slot = context.profile.ghost_slot(&session.run.setup_ids());
            if let Some(ghost) = context.profile.replay(&slot) {
                context.profile.data_dir.ok_or_report(session.run.set_ghost(ghost));
            }
        }
        if let Some(ghost) = context.selection.received.as_ref().and_then(ReceivedLevel::ghost) {
            context.profile.data_dir.ok_or_report(session.run.set_ghost(ghost.clone()));
        }
        let is_autoplay = context.uses_bots && session.run.start_bots();
        Ok(Self::from_session(session, if is_autoplay { PlayedBy::Bot } else { PlayedBy::Human }))
    }

    pub(crate) fn playtest(session: Session, playtest: Playtest) -> Self {
        Self {
            playtest: Some(Box::new(playtest)),
            ..Self::from_session(session, PlayedBy::Designer)
        }
    }

    /// Lets the player continue from the tick that a replay viewer was showing.
    pub(super) fn taken_over(mut session: Session) -> Self {
        session.run.mark_assisted();
        Self::from_session(session, PlayedBy::TakenOver)
    }

    fn from_session(session: Session, played_by: PlayedBy) -> Self {
        Self {
            session,
            saver: RunSaver::new(played_by),
            online: None,
            playtest: None,
            replay_before_reload: None,
            rewound_inputs: RewoundInputs::default(),
            rewind_goal: None,
            ignore_until_seconds: 0.0,
            is_autoplay: played_by == PlayedBy::Bot,
            inputs: Vec::new(),
        }
    }

    /// Makes later saves update the unfinished run in `file`. A bot's run never changes that file.
    pub(crate) fn continue_from(&mut self, file: RunFile) {
        if !self.is_autoplay {
            self.saver = RunSaver::continuing(file, &*self.session.run);
        }
    }

    pub(crate) fn is_connected(&self) -> bool {
        self.online.is_some_and(|status| status.is_connected)
    }

    pub(crate) fn is_end_screen_due(&self) -> bool {
        self.session.seconds_since_end >= END_SCREEN_DELAY_SECONDS
    }

    /// Notes a press of one of the game's buttons, and returns whether to ignore it, because the player has not yet
    /// stopped playing and has not seen the result.
    pub(crate) fn ignores_press(&mut self) -> bool {
        let seconds = self.session.seconds_since_end;
        let is_due = self.is_end_screen_due();
        if self.session.phase() != Phase::Over || is_due && seconds >= self.ignore_until_seconds {
            return false;
        }
        let quiet_at = seconds.max(END_SCREEN_DELAY_SECONDS) + END_SCREEN_QUIET_SECONDS;
        self.ignore_until_seconds =
            quiet_at.min(END_SCREEN_DELAY_SECONDS + END_SCREEN_MAX_IGNORE_SECONDS);
        is_due
    }

    pub(crate) fn rewind_a_little(&mut self) {
        let run = &self.session.run;
        self.rewind_goal =
            Some(run.status().ticks.saturating_sub(MENU_REWIND_TICKS).max(run.first_tick()));
    }

    pub(crate) fn is_long(&self) -> bool {
        self.session.run.status().ticks >= LONG_RUN_TICKS
    }

    /// Plays or rewinds the ticks that are due, and saves the result if the run ends.
    pub(super) fn advance(&mut self, context: &mut Context, elapsed: Duration, is_menu_open: bool) {
        let was_playing = self.session.phase() == Phase::Playing;
        let is_connected = self.is_connected();
        let speed = if is_connected { 1.0 } else { context.settings.fraction(Setting::GameSpeed) };
        let is_rewinding = (self.session.frame.devices.is_held(REWIND)
            || self.rewind_goal.is_some())
            && !is_connected
            && !is_menu_open;
        let is_halted = context.is_halted() && !is_rewinding && !is_connected;
        let is_script = context.game().origin.is_some();
        if self.session.run.is_before_patch() && !is_rewinding && !is_halted {
            let result = self.patch(context);
            context.report(result);
        }
        let controls = &mut context.controls;
        let lobby = &mut context.online.lobby;
        let local_player = self.online.and_then(|status| status.player);
        let frame = &mut self.session.frame;
        frame.is_watching = self.is_autoplay || self.online.is_some() && local_player.is_none();
        frame.local_player = local_player;
        if let Some(player) = local_player {
            frame.devices.pointer_player = player;
            self.session.run.ui_mut().set_player(player);
        }
        let is_single_step = self.session.take_single_step();
        // Slowing, freezing or stepping time marks the run as assisted, which ranks below normal runs.
        if was_playing && (speed < 1.0 || self.session.is_frozen || is_single_step) {
            self.session.run.mark_assisted();
        }
        if is_single_step {
            self.tick(controls, lobby, is_menu_open);
        }
        if is_halted {
            controls.clear_presses();
        }
        match self.session.advance_clock(elapsed, if is_halted { 0.0 } else { speed }) {
            Some(time) if is_rewinding => self.rewind(time, controls, is_script),
            Some(time) => {
                self.session.seconds_rewinding = None;
                for _ in 0..time.ticks {
                    self.tick(controls, lobby, is_menu_open);
                }
                self.session.finish_ticks(time);
            }
            None => {}
        }
        if was_playing && self.session.phase() == Phase::Over {
            self.saver.save_finished(context, &*self.session.run);
        }
    }

    fn tick(&mut self, controls: &mut Controls, lobby: &mut Option<Lobby>, is_menu_open: bool) {
        if self.session.phase() != Phase::Playing {
            return;
        }
        if let (Some(status), Some(lobby)) = (self.online, lobby) {
            self.tick_online(controls, lobby, status.player.unwrap_or(0), is_menu_open);
        } else if self.session.run.rules_error().is_some() {
            return;
        } else if self.is_autoplay {
            self.tick_bots();
        } else {
            self.tick_players(controls);
        }
        if let Some(playtest) = &mut self.playtest {
            playtest.record(&*self.session.run);
        }
        self.session.update_phase();
    }

    fn tick_players(&mut self, controls: &mut Controls) {
        let Session { run, frame, .. } = &mut self.session;
        self.inputs.clear();
        for player in 0..run.players() {
            let input = self.inputs.push_mut(controls.take_input(player));
            run.translate_input(frame, player, input);
        }
        let has_press = self.inputs.iter().any(|input| !input.pressed.is_empty());
        if self.saver.played_by == PlayedBy::Bot && has_press {
            self.saver.played_by = PlayedBy::TakenOver;
        }
        self.rewound_inputs.apply(run.status().ticks, &mut self.inputs);
        run.step(&self.inputs);
    }

    /// No tick is played while the bots search. If they give up, the players get control.
    fn tick_bots(&mut self) {
        match self.session.run.poll_bots(BOT_BUDGET, &mut self.inputs) {
            BotStatus::Ready => self.session.run.step(&self.inputs),
            BotStatus::Thinking => {}
            // A bot that has failed plays on once its script is mended.
            BotStatus::GaveUp(_) => self.is_autoplay = self.session.run.bot_error().is_some(),
        }
    }

    fn tick_online(
        &mut self,
        controls: &mut Controls,
        lobby: &mut Lobby,
        player: usize,
        is_menu_open: bool,
    ) {
        let Self { session, inputs, is_autoplay, .. } = self;
        let local_input = |run: &mut dyn Run| {
            let mut input = controls.take_input(0);
            // An input that is dropped must not take a part of a message with it.
            if !is_menu_open {
                run.translate_input(&session.frame, player, &mut input);
            }
            if *is_autoplay && run.poll_bots(BOT_BUDGET, inputs) == BotStatus::Ready {
                inputs[player]
            } else if is_menu_open {
                Input::default()
            } else {
                input
            }
        };
        if !lobby.should_skip_tick() {
            lobby.tick(&mut *session.run, local_input);
        }
    }

    fn rewind(&mut self, time: FrameTime, controls: &mut Controls, keeps_inputs: bool) {
        let session = &mut self.session;
        let seconds = session.seconds_rewinding.unwrap_or(0.0) + time.seconds;
        session.seconds_rewinding = Some(seconds);
        session.seconds_since_end = 0.0;
        self.ignore_until_seconds = 0.0;
        if time.ticks > 0 {
            let speed =
                if seconds > FAST_REWIND_DELAY_SECONDS { FAST_REWIND_MULTIPLIER } else { 1 };
            let tick = session.run.status().ticks.saturating_sub(time.ticks * speed);
            if keeps_inputs {
                self.rewound_inputs.keep_from(tick, &*session.run);
            }
            session.seek(tick);
            self.rewind_goal.take_if(|&mut goal| tick <= goal);
            // The bots are restarted, because their plans were made for a later tick.
            self.is_autoplay = self.is_autoplay && session.run.start_bots();
        }
        controls.clear_presses();
    }

    /// Goes on under an edited script. If the last tick failed, or the player has just rewound, the
    /// same inputs are played again. Returns whether they are those of a rewind.
    pub(crate) fn apply_edited_script(&mut self, context: &mut Context) -> Result<bool> {
        let run = &mut *self.session.run;
        let failed_tick = run.rules_error().and(run.status().ticks.checked_sub(1));
        let repeated = self.rewound_inputs.repeat().or_else(|| {
            self.rewound_inputs.keep_from(failed_tick?, run);
            self.rewound_inputs.repeat()
        });
        if let Some((tick, _)) = repeated {
            run.seek(tick);
        }
        self.patch(context)?;
        if self.session.phase() != Phase::Paused {
            self.session.update_phase();
        }
        Ok(repeated.is_some_and(|(_, count)| count > 1) && !self.is_autoplay)
    }

    /// Carries the state over to the selected levels, which are the newest version of the script.
    fn patch(&mut self, context: &mut Context) -> Result<()> {
        let run = &mut *self.session.run;
        self.saver.store_save_data(context, run);
        let mut choice = run.choice(context.game().modes);
        choice.level = choice.level.min(context.selection.levels.count());
        context.selection.levels.patch(run, &choice)?;
        self.is_autoplay = self.is_autoplay && run.start_bots();
        run.reload_assets(context.game_assets())
    }

    /// Saves the run once at each pause, and during play whenever the autosave timer has elapsed.
    pub(crate) fn autosave(&mut self, context: &mut Context, has_timer_elapsed: bool) {
        let is_due = match self.session.phase() {
            Phase::Playing => has_timer_elapsed,
            // After a hot reload, the player has not yet chosen whether to keep the changed run.
            Phase::Paused => self.replay_before_reload.is_none(),
            _ => false,
        };
        if is_due && self.saver.saved_tick != Some(self.session.run.status().ticks) {
            self.save(context);
        }
    }

    /// Saves the run so that it can be continued, if it is in progress.
    pub(crate) fn save(&mut self, context: &mut Context) {
        if self.is_in_progress(context) {
            self.saver.save_unfinished(context, &*self.session.run);
        }
    }

    /// Saves the run as it was `ticks` before a panic, without calling the view. Returns whether
    /// there is now a run to continue.
    pub(crate) fn save_after_crash(&mut self, context: &mut Context, ticks: u32) -> bool {
        if self.session.phase() == Phase::Over {
            return false;
        }
        self.session.run.recover(ticks);
        self.save(context);
        self.saver.saved_tick.is_some() && !context.profile.has_pending_writes()
    }

    /// Saves the run, its `--record` file and the view's own progress.
    pub(super) fn leave(&mut self, context: &mut Context) {
        if !self.is_in_progress(context) {
            return;
        }
        // A view stores its progress when the game is paused, so it is given one paused frame.
        let phase = std::mem::replace(&mut self.session.frame.phase, Phase::Paused);
        self.session.frame.dt = 0.0;
        self.session.update_view(&mut context.assets, &mut Sounds::default());
        self.session.frame.phase = phase;
        self.session.handle_requests(context, self.saver.is_stored());
        context.recording.write(self.saver.id, &*self.session.run);
        self.save(context);
    }

    /// Leaves the run and deletes its unfinished file, because the player asked for that.
    pub(crate) fn delete_run(&mut self, context: &mut Context) {
        self.leave(context);
        self.saver.delete_run(context);
    }

    fn is_in_progress(&self, context: &Context) -> bool {
        let status = self.session.run.status();
        !context.game().is_file_viewer
            && self.session.phase() != Phase::Over
            && status.outcome == Outcome::Playing
            && status.ticks > 0
    }
}
