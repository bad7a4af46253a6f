//! Draws the score, the lives, the banners and the control prompts.

use coinop::math::{Rect, Vec2, vec2};
use coinop::{Action, Anchor, Assets, Canvas, Colour, Control, Phase, Result, ease, printable};

use super::animation::{Frame, fruit_kind, level_of, seconds_in_state, state_seconds_left};
use super::icons::{Icon, Icons};
use super::palette::{MOONLIGHT, NAVY, YELLOW};
use crate::rules::{MazeChase, RoundState};

pub(crate) const TOGGLE_2D_VIEW: Action = Action::new(0, "view");
pub(crate) const SHOW_TARGETS: Action = Action::new(1, "targets");

/// The heights of the top and bottom strips that are kept clear of the maze, in HUD units.
pub(super) const TOP_MARGIN: f32 = 62.0;
pub(super) const BOTTOM_MARGIN: f32 = 46.0;
const TOP_BAR_SIZE: Vec2 = vec2(900.0, 48.0);
/// The score and the lives each take this fraction of the bar, and the meter is between them.
const SIDE_FRACTION: f32 = 0.29;
const MAX_METER_WIDTH: f32 = 280.0;
/// The displayed score closes half its gap to the real score in this many seconds.
const SCORE_HALF_LIFE: f32 = 0.06;

pub(super) struct Hud {
    icons: Icons,
    pub(super) displayed_score: f32,
}

impl Hud {
    pub(super) fn new(state: &MazeChase, assets: &mut Assets) -> Result<Self> {
        Ok(Self { icons: Icons::load(assets)?, displayed_score: state.score as f32 })
    }

    pub(super) fn update(&mut self, frame: &Frame<'_>) {
        let score = frame.state.score as f32;
        self.displayed_score = ease::follow(self.displayed_score, score, SCORE_HALF_LIFE, frame.dt);
    }

    pub(super) fn draw(&self, frame: &Frame<'_>, is_2d: bool, hud: &mut Canvas) {
        let centre = frame.screen.at(Anchor::TOP) + Vec2::Y * (TOP_MARGIN / 2.0 + 1.0);
        let bar = Rect::centred(centre, TOP_BAR_SIZE.min(frame.screen.size() - 12.0));
        let side_width = bar.size().x * SIDE_FRACTION;
        hud.rect(bar, Colour::hex(0x262a5e)).gradient(NAVY).rounding(24.0);
        hud.rect(bar, MOONLIGHT.faded(0.5)).rounding(24.0).stroke(2.0);
        self.draw_score(frame, vec2(bar.min.x + 26.0, bar.centre().y), side_width - 26.0, hud);
        draw_level_name_and_meter(frame, bar.centre(), bar.size().x - 2.0 * side_width, hud);
        self.draw_lives_and_fruit(
            frame,
            vec2(bar.max.x - 34.0, bar.centre().y),
            side_width - 70.0,
            hud,
        );
        if frame.phase == Phase::Playing {
            draw_banner(frame, hud);
            let controls = [
                (Control::Directions, "Fly"),
                (Control::Action(TOGGLE_2D_VIEW), if is_2d { "3D" } else { "2D" }),
                (Control::Action(SHOW_TARGETS), "Targets"),
                (Control::Pause, "Pause"),
            ];
            let position = frame.screen.at(Anchor::BOTTOM) - Vec2::Y * BOTTOM_MARGIN / 2.0;
            frame.prompts.draw(hud, position, Anchor::CENTRE, &controls);
        }
    }

    fn draw_score(&self, frame: &Frame<'_>, left: Vec2, width: f32, hud: &mut Canvas) {
        hud.text("Score", left).anchor(Anchor::LEFT).size(19.0).colour(MOONLIGHT);
        let pulse = ((frame.state.score as f32 - self.displayed_score) / 400.0).clamp(0.0, 0.3);
        // The displayed score is rounded to tens, because every real score is a multiple of ten.
        let label =
            hud.text((self.displayed_score / 10.0).round() as u32 * 10, left + Vec2::X * 54.0);
        label
            .anchor(Anchor::LEFT)
            .size(32.0)
            .bold(true)
            .colour(YELLOW)
            .fit(width - 54.0)
            .scale(1.0 + pulse);
    }

    fn draw_lives_and_fruit(&self, frame: &Frame<'_>, right: Vec2, width: f32, hud: &mut Canvas) {
        self.icons.draw(hud, Icon::Fruit(fruit_kind(frame)), right, 38.0);
        let spacing = (width / f32::from(frame.state.lives)).min(38.0);
        for life in 0..frame.state.lives {
            let position = right - Vec2::X * (56.0 + spacing * f32::from(life));
            self.icons.draw(hud, Icon::Player, position, 42.0);
        }
    }
}

/// Draws the maze's name above a meter, which shows the power-up time left or the dots eaten.
fn draw_level_name_and_meter(frame: &Frame<'_>, middle: Vec2, width: f32, hud: &mut Canvas) {
    let state = frame.state;
    let level = level_of(frame);
    let title = printable(&level.maze.layout.title);
    let separator = if title.is_empty() { "" } else { "  ·  " };
    let name = format_args!("Level {}{separator}{title}", state.level);
    hud.text(name, middle - Vec2::Y * 6.0).size(22.0).bold(true).fit(width - 12.0);
    let meter_width = MAX_METER_WIDTH.min(width - 24.0);
    let (fraction, colour, height) = match state.ghost_timers.fright.ticks_left() {
        0 => (state.dots.fraction_eaten(), YELLOW, 5.0),
        left => (left as f32 / f32::from(level.tuning.fright_ticks), Colour::hex(0x7f9cff), 9.0),
    };
    let meter = Rect::centred(middle + Vec2::Y * 14.0, vec2(meter_width, height));
    hud.rect(meter, MOONLIGHT.faded(0.2)).rounding(height / 2.0);
    let filled = Rect::new(meter.min.x, meter.min.y, (meter_width * fraction).max(height), height);
    hud.rect(filled, colour).rounding(height / 2.0);
}

fn draw_banner(frame: &Frame<'_>, hud: &mut Canvas) {
    let text = match frame.state.round {
        RoundState::Ready => "Ready!",
        RoundState::Cleared => "Garden cleared!",
        _ => return,
    };
    let position = frame.screen.size() * vec2(0.5, 0.25);
    let label = hud.text(text, position).size(76.0).bold(true).colour(YELLOW).outline(NAVY);
    label.fit(frame.screen.size().x - 40.0);
    label.scale(ease::overshoot(seconds_in_state(frame) * 3.0));
    label.opacity(ease::out(state_seconds_left(frame) * 4.0));
}
