//! The screen that plays a replay, with controls to pause, seek and change speed.

use std::time::Duration;

use coinop_assets::{Assets, Colour, Result};
use coinop_core::math::Rect;
use coinop_core::{Replay, TICKS_PER_SECOND};
use coinop_runtime::{InputDevice, Run};
use coinop_scene::backend::Target;
use coinop_scene::{Anchor, Button, Control, Phase, Scene, Screen};
use glam::vec2;

use super::session::{MinutesSeconds, Session};
use crate::context::Context;
use crate::input::Controls;

const LAYER: i8 = 100;
const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const DEFAULT_SPEED_INDEX: usize = 2;
const SKIP_TICKS: u32 = 5 * TICKS_PER_SECOND;
const BUTTON_SIZE: f32 = 44.0;
const PROMPTS_HEIGHT: f32 = 44.0;
const TIME_WIDTH: f32 = 166.0;

pub(crate) struct ReplayViewer {
    pub(crate) session: Session,
    /// After a hot reload, the run as it was played on the levels from before the change.
    pub(crate) replay_before_reload: Option<Replay>,
    is_paused: bool,
    speed_index: usize,
    is_scrubbing: bool,
}

struct Layout {
    play_button: Rect,
    speed_button: Rect,
    seek_area: Rect,
}

impl Layout {
    fn new(window: Screen) -> Self {
        let size = window.size();
        let side = BUTTON_SIZE.max(window.min_target_size());
        let top = size.y - ReplayViewer::bar_height(window) + 4.0;
        let play_button = Rect::new(8.0, top, side, side);
        let speed_button = Rect::new(play_button.max.x, top, side.max(62.0), side);
        let left = speed_button.max.x + 6.0;
        Self {
            play_button,
            speed_button,
            seek_area: Rect::new(left, top, size.x - TIME_WIDTH - left, side),
        }
    }

    /// The line that the knob moves along.
    fn track(&self) -> Rect {
        Rect::centred(self.seek_area.centre(), vec2(self.seek_area.size().x - 28.0, 8.0))
    }
}

impl ReplayViewer {
    /// The height of the controls at the bottom of the window. A finger needs no row of prompts.
    pub(crate) fn bar_height(window: Screen) -> f32 {
        let prompts = if window.is_touch() { 0.0 } else { PROMPTS_HEIGHT };
        BUTTON_SIZE.max(window.min_target_size()) + 8.0 + prompts
    }

    pub(crate) fn targets(&self) -> [Target; 3] {
        let Layout { play_button, speed_button, seek_area } =
            Layout::new(self.session.viewport.window);
        [("Play", play_button), ("Speed", speed_button), ("Seek", seek_area)]
            .map(|(label, area)| Target::new(label, area))
    }

    /// Rewinds a recorded run to its start, and shows it.
    pub(crate) fn new(mut run: Box<dyn Run>, assets: &mut Assets) -> Result<Self> {
        run.seek(0);
        let mut session = Session::new(run, Phase::Playing, assets)?;
        session.frame.is_watching = true;
        Ok(Self {
            session,
            replay_before_reload: None,
            is_paused: false,
            speed_index: DEFAULT_SPEED_INDEX,
            is_scrubbing: false,
        })
    }

    /// Takes the tick and speed of the viewer that this one replaces. An ended replay restarts.
    pub(crate) fn resume_from(&mut self, old: &Self) {
        self.is_paused = old.is_paused;
        self.speed_index = old.speed_index;
        if old.session.phase() != Phase::Over {
            self.session.seek(old.session.run.status().ticks);
        }
    }

    pub(crate) fn full_replay(&mut self) -> Replay {
        let run = &mut self.session.run;
        let tick = run.status().ticks;
        run.seek(u32::MAX);
        let replay = run.replay();
        run.seek(tick);
        replay
    }

    pub(super) fn advance(&mut self, elapsed: Duration, controls: &Controls) {
        self.scrub(controls);
        if self.session.take_single_step() {
            self.tick();
        }
        let is_stopped = self.is_paused || self.is_scrubbing;
        let speed = if is_stopped { 0.0 } else { SPEEDS[self.speed_index] };
        if let Some(time) = self.session.advance_clock(elapsed, speed) {
            for _ in 0..time.ticks {
                self.tick();
            }
            self.session.finish_ticks(time);
        }
    }

    fn tick(&mut self) {
        if self.session.phase() == Phase::Playing {
            self.session.run.redo();
            self.session.update_phase();
        }
    }

    fn scrub(&mut self, controls: &Controls) {
        self.is_scrubbing &= controls.is_clicking();
        let screen = self.session.viewport.window;
        if let Some(pointer) = controls.pointer(screen).filter(|_| self.is_scrubbing) {
            let bar = Layout::new(screen).track();
            let fraction = ((pointer.x - bar.min.x) / bar.size().x).clamp(0.0, 1.0);
            let first = self.session.run.first_tick();
            let tick = first + (fraction * (self.session.run.length() - first) as f32) as u32;
            if tick != self.session.run.status().ticks {
                self.session.seek(tick);
            }
        }
    }

    /// Handles a button, and returns whether the viewer used it.
    pub(crate) fn press(&mut self, button: Button, controls: &Controls) -> bool {
        use Button::*;
        let tick = self.session.run.status().ticks;
        let layout = Layout::new(self.session.viewport.window);
        let click = controls.pointer(self.session.viewport.window).filter(|_| button == MouseLeft);
        let clicks = |area: Rect| click.is_some_and(|pointer| area.contains(pointer));
        match button {
            _ if clicks(layout.seek_area) => self.is_scrubbing = true,
            _ if clicks(layout.speed_button) => {
                self.speed_index = (self.speed_index + 1) % SPEEDS.len();
            }
            _ if clicks(layout.play_button) => self.is_paused = !self.is_paused,
            Space | PadSouth => self.is_paused = !self.is_paused,
            Up | PadUp => self.speed_index = (self.speed_index + 1).min(SPEEDS.len() - 1),
            Down | PadDown => self.speed_index = self.speed_index.saturating_sub(1),
            Left | PadLeft => self.session.seek(tick.saturating_sub(SKIP_TICKS)),
            Right | PadRight => self.session.seek(tick + SKIP_TICKS),
            Home => self.session.seek(0),
            Comma | PadLeftBumper => {
                self.is_paused = true;
                self.session.seek(tick.saturating_sub(1));
            }
            Period | PadRightBumper => {
                self.is_paused = true;
                self.tick();
            }
            _ => return false,
        }
        true
    }

    pub(super) fn draw_controls(&self, context: &Context, scene: &mut Scene) {
        let game = context.game();
        let theme = game.theme;
        let size = scene.screen().size();
        let layout @ Layout { play_button, speed_button, .. } = Layout::new(scene.screen());
        let bar = layout.track();
        let height = Self::bar_height(scene.screen());
        let tick = self.session.run.status().ticks;
        let length = self.session.run.length();
        let hud = scene.hud.layer(LAYER);
        let panel = Rect::new(-2.0, size.y - height, size.x + 4.0, height + 2.0);
        hud.rect(panel, theme.panel);

        let first = self.session.run.first_tick();
        let fraction = (tick - first) as f32 / (length - first).max(1) as f32;
        let knob_x = bar.min.x + bar.size().x * fraction;
        hud.rect(bar, Colour::WHITE.faded(0.25)).rounding(4.0);
        hud.rect(Rect { max: vec2(knob_x, bar.max.y), ..bar }, theme.accent).rounding(4.0);
        hud.circle(vec2(knob_x, bar.centre().y), 10.0, Colour::WHITE);

        let icon_lines = if self.is_paused {
            [(vec2(-5.0, -9.0), vec2(7.0, 0.0)), (vec2(-5.0, 9.0), vec2(7.0, 0.0))]
        } else {
            [(vec2(-5.0, -8.0), vec2(-5.0, 8.0)), (vec2(5.0, -8.0), vec2(5.0, 8.0))]
        };
        for (from, to) in icon_lines {
            hud.line(play_button.centre() + from, play_button.centre() + to, 5.5, theme.accent);
        }
        let speed = SPEEDS[self.speed_index];
        hud.text(format_args!("{speed}×"), speed_button.centre()).size(23.0).bold(true);
        let time = format_args!("{} / {}", MinutesSeconds(tick), MinutesSeconds(length));
        hud.text(time, vec2(size.x - 24.0, bar.centre().y))
            .anchor(Anchor::RIGHT)
            .size(22.0)
            .fit(TIME_WIDTH - 24.0);
        if context.controls.uses_touch() {
            return;
        }

        let uses_pad = context.controls.device() == InputDevice::Pad;
        let prompts = [
            ("Space", "A", "Pause"),
            ("← →", "← →", "Seek"),
            ("↑ ↓", "↑ ↓", "Speed"),
            (", .", "LB RB", "Step"),
            ("Enter", "X", "Take over"),
        ];
        let row = prompts
            .map(|(key, pad, label)| (Control::Named(if uses_pad { pad } else { key }), label));
        let row = if game.has_rewind { &row[..] } else { &row[..row.len() - 1] };
        let bottom = vec2(size.x / 2.0, size.y - 10.0);
        context.prompts.draw(hud, bottom, Anchor::BOTTOM, row);
    }
}
