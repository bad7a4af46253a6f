//! Draws the score, the lives, the power bar (the jump's charge) and the points that pop up.

use coinop::math::{Rect, Vec2, Vec3, vec2};
use coinop::{Action, Anchor, Camera3d, Canvas, Colour, Control, Phase, Request, ease};

use super::art::{PINK, PLUM};
use super::player_frame::PlayerFrame;
use super::strings;
use crate::rules::{Event, JUMP, PlayerState};

pub(crate) const TOGGLE_POWER_BAR: Action = Action::new(1, "power bar");

const MARGIN: f32 = 30.0;
pub(super) const NARROW_WIDTH: f32 = 720.0;
pub(super) const GOLD: Colour = Colour::hex(0xffd44d);
const NO_BAR_KEY: &str = "no-power-bar";
const POPUP_SECONDS: f32 = 1.0;
const BAR_SIZE: Vec2 = vec2(120.0, 14.0);
/// The ticks of charge that fill the bar, and the number of sections that it is divided into.
const FULL_BAR_TICKS: f32 = 100.0;
const BAR_SECTIONS: u8 = 5;
/// The controls are shown until this many platforms have been passed.
const TUTORIAL_PLATFORMS: u32 = 4;

/// Points that rise from where they were earned.
#[derive(Clone, Copy, Default)]
struct Popup {
    points: u32,
    streak: u32,
    start: Vec3,
    elapsed: f32,
}

pub(super) struct Hud {
    popup: Popup,
    /// It is `None` until the stored preference has been read.
    shows_power_bar: Option<bool>,
    pub(super) request: Option<Request>,
}

impl Hud {
    pub(super) fn new() -> Self {
        Self {
            popup: Popup { elapsed: POPUP_SECONDS, ..Popup::default() },
            shows_power_bar: None,
            request: None,
        }
    }

    pub(super) fn update(&mut self, frame: &PlayerFrame) {
        let shows_bar =
            self.shows_power_bar.get_or_insert(frame.progress.get(NO_BAR_KEY).is_none());
        if frame.devices.is_pressed(TOGGLE_POWER_BAR) {
            *shows_bar ^= true;
            let value = if *shows_bar { "" } else { "1" }.into();
            self.request = Some(Request::StorePreference { key: NO_BAR_KEY.into(), value });
        }
        self.popup.elapsed += frame.dt;
        let start = frame.state.position;
        let streak = frame.state.score.streak;
        for event in frame.events() {
            match event {
                Event::Landed(points @ 1..) => {
                    self.popup = Popup { points, streak, start, elapsed: 0.0 }
                }
                Event::Bonus(points) => {
                    self.popup = Popup { points, streak: 0, start, elapsed: 0.0 }
                }
                _ => {}
            }
        }
    }

    pub(super) fn draw(
        &self,
        frame: &PlayerFrame,
        best_score: Option<i64>,
        camera: Camera3d,
        hud: &mut Canvas,
    ) {
        let hop = frame.state;
        let scale = 1.25 - 0.25 * ease::out(self.popup.elapsed / 0.3);
        let score =
            hud.text(hop.score.points, vec2(MARGIN + 6.0, MARGIN + 34.0)).anchor(Anchor::LEFT);
        score.size(88.0).bold(true).outline(PLUM).scale(scale);
        if let Some(best_score) = best_score {
            let position = vec2(MARGIN + 8.0, MARGIN + 98.0);
            let label = hud.text(format_args!("{} {best_score}", strings::BEST), position);
            label.anchor(Anchor::LEFT).size(26.0).bold(true).colour(PLUM);
        }
        let width = frame.screen.size().x;
        // On a narrow screen the count moves to the right, and the lives go under it.
        let (count_x, lives_y) =
            if width < NARROW_WIDTH { (width - 130.0, 104.0) } else { (width / 2.0, 56.0) };
        if !frame.is_race() {
            draw_platform_count(hud, hop.course.current_number(), vec2(count_x, 44.0));
        }
        if hop.course.is_wild() && !frame.is_race() {
            draw_lives(hud, hop.lives, vec2(width - MARGIN - 16.0, lives_y));
        }

        let above = |point: Vec3, height: f32| {
            camera.to_hud(frame.screen, point + Vec3::Y * height).unwrap_or_default()
        };
        self.draw_popup(hud, above(self.popup.start, 9.0));
        match hop.player {
            PlayerState::Charging { ticks, .. } if self.shows_power_bar != Some(false) => {
                draw_bar(hud, above(hop.position, 7.5), ticks as f32 / FULL_BAR_TICKS)
            }
            PlayerState::Standing { landed_at: Some(landed_at), bonus_due: true }
                if self.popup.elapsed > POPUP_SECONDS * 0.6 && !frame.is_race() =>
            {
                let position = above(hop.position, 9.0);
                let waited = frame.seconds_since(landed_at) / frame.setup.content.stay_seconds;
                draw_bar(hud, position, waited);
                let label = hud.text(strings::WAIT, position - Vec2::Y * 28.0);
                label.size(24.0).bold(true).outline(PLUM);
            }
            _ => {}
        }
        let is_spectator = frame.is_race() && frame.local_player.is_none();
        let is_new = hop.course.current_number() < TUTORIAL_PLATFORMS;
        if frame.phase == Phase::Playing && is_new && !is_spectator {
            let controls = [
                (Control::Action(JUMP), strings::JUMP),
                (Control::Action(TOGGLE_POWER_BAR), strings::POWER_BAR),
                (Control::Pause, if frame.is_race() { strings::MENU } else { strings::PAUSE }),
            ];
            // In a race, the engine shows the ping in the corner.
            let margin = if frame.is_race() { 46.0 } else { 18.0 };
            let position = frame.screen.at(Anchor::BOTTOM) - Vec2::Y * margin;
            frame.prompts.draw(hud, position, Anchor::BOTTOM, &controls);
        }
    }

    fn draw_popup(&self, hud: &mut Canvas, from: Vec2) {
        let Popup { points, streak, elapsed, .. } = self.popup;
        let progress = elapsed / POPUP_SECONDS;
        if progress >= 1.0 {
            return;
        }
        let position = from - Vec2::Y * 50.0 * ease::out(progress);
        let scale = ease::overshoot(progress * 5.0);
        hud.opacity = 1.0 - ease::smoothstep(progress * 3.0 - 2.0);
        let colour = if points > 1 { GOLD } else { Colour::WHITE };
        let label = hud.text(format_args!("+{points}"), position);
        label.size(54.0).bold(true).colour(colour).outline(PLUM).scale(scale);
        if streak > 0 {
            let position = position - Vec2::Y * 44.0;
            let label = hud.text(format_args!("{} ×{streak}", strings::CENTRE), position);
            label.size(26.0).bold(true).outline(PLUM).scale(scale);
        }
        hud.opacity = 1.0;
    }
}

fn draw_platform_count(hud: &mut Canvas, platforms: u32, centre: Vec2) {
    let badge = Rect::centred(centre, vec2(210.0, 44.0));
    hud.rect(badge.grown(3.0), Colour::WHITE).rounding(25.0);
    hud.rect(badge, PLUM.mix(PINK, 0.2)).gradient(PLUM).rounding(22.0);
    let label = hud.text(format_args!("{} {platforms}", strings::PLATFORMS), centre);
    label.size(26.0).bold(true).fit(186.0);
}

fn draw_bar(hud: &mut Canvas, centre: Vec2, fill: f32) {
    let bar = Rect::centred(centre, BAR_SIZE);
    hud.rect(bar.grown(5.0), Colour::WHITE).rounding(12.0);
    hud.rect(bar.grown(2.5), PLUM).rounding(10.0);
    let filled =
        Rect { max: vec2(bar.min.x + BAR_SIZE.x * fill.clamp(0.04, 1.0), bar.max.y), ..bar };
    hud.rect(filled, GOLD).gradient(PINK).rounding(7.0);
    for mark in 1..BAR_SECTIONS {
        let x = bar.min.x + BAR_SIZE.x * f32::from(mark) / f32::from(BAR_SECTIONS);
        hud.line(vec2(x, bar.min.y + 3.0), vec2(x, bar.max.y - 3.0), 2.0, Colour::WHITE.faded(0.6));
    }
}

/// Draws the lives as dumplings on a skewer.
fn draw_lives(hud: &mut Canvas, lives: u8, right: Vec2) {
    let (from, to) = (right + Vec2::X * 26.0, right - Vec2::X * 126.0);
    hud.line(from, to, 11.0, PLUM);
    hud.line(from, to, 5.0, Colour::hex(0xf0cf96));
    for (life, colour) in (0..lives).zip([0x9fd873, 0xfffaf0, 0xff9fbe].map(Colour::hex)) {
        let centre = right - Vec2::X * (8.0 + 38.0 * f32::from(life));
        hud.circle(centre, 21.0, PLUM);
        hud.circle(centre, 17.5, colour.mix(Colour::WHITE, 0.4)).gradient(colour.mix(PLUM, 0.12));
    }
}
