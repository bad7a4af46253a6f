//! Draws what a race adds: the countdown, everyone's progress, their names and the winner.

use coinop::math::{Rect, Vec2, Vec3, vec2};
use coinop::{Anchor, Camera3d, Canvas, Colour, Label, TICKS_PER_SECOND, ease};

use super::art::PLUM;
use super::hud::{GOLD, NARROW_WIDTH};
use super::player_frame::PlayerFrame;
use super::strings;
use crate::rules::race::{COUNTDOWN_TICKS, FINISH_PLATFORM};

/// Each marker also shows its player's number, so nothing depends on these alone.
pub(super) const PLAYER_COLOURS: [Colour; 4] =
    [Colour::hex(0xc39bff), Colour::hex(0x7fc8ff), Colour::hex(0x9fe06a), Colour::hex(0xffc94d)];
const TRACK_WIDTH: f32 = 380.0;
const LANE_HEIGHT: f32 = 19.0;
const TOP_MARGIN: f32 = 22.0;
const NAME_SIZE: f32 = 21.0;
const MAX_NAME_WIDTH: f32 = 170.0;

pub(super) fn draw(frame: &PlayerFrame, camera: Camera3d, hud: &mut Canvas) {
    let finish = frame.state.course.platforms().find(|&(number, _)| number == FINISH_PLATFORM);
    let above_finish = finish.map(|(_, platform)| platform.top + Vec3::Y * 3.0);
    let winner = frame.whole.state.winner();
    if let Some(position) = above_finish.and_then(|point| camera.to_hud(frame.screen, point))
        && winner.is_none()
    {
        hud.text(strings::FINISH, position).size(34.0).bold(true).colour(GOLD).outline(PLUM);
    }
    draw_lanes(frame, hud);
    if let Some(winner) = winner {
        let bottom = frame.screen.at(Anchor::BOTTOM);
        hud.text(strings::WINNER, bottom - Vec2::Y * 112.0).size(28.0).bold(true).outline(PLUM);
        name(frame, winner, hud, bottom - Vec2::Y * 62.0).size(60.0).fit(TRACK_WIDTH);
    }
    draw_countdown(frame, hud);
}

/// Draws a rival's name over their head. Those on one platform each get a line of their own.
pub(super) fn draw_name_tag(frame: &PlayerFrame, player: usize, head: Vec2, hud: &mut Canvas) {
    let racers = frame.whole.state;
    let platform = racers.racer(player).course.current_number();
    let is_below = |other: &usize| {
        *other != frame.player && racers.racer(*other).course.current_number() == platform
    };
    let line = (0..player).filter(is_below).count();
    let size = frame.screen.size();
    if !(Rect { min: Vec2::ZERO, max: size }).contains(head) {
        return;
    }
    let margin = vec2(MAX_NAME_WIDTH / 2.0, NAME_SIZE);
    let position = (head - Vec2::Y * line as f32 * (NAME_SIZE + 3.0)).clamp(margin, size - margin);
    name(frame, player, hud, position).size(NAME_SIZE).fit(MAX_NAME_WIDTH);
}

fn name<'a>(frame: &PlayerFrame, player: usize, hud: &'a mut Canvas, at: Vec2) -> &'a mut Label {
    let label = match frame.player_names.get(player).filter(|name| !name.is_empty()) {
        Some(name) => hud.text(name, at).verbatim(true),
        None => hud.text(format_args!("{} {}", strings::PLAYER, player + 1), at),
    };
    label.bold(true).colour(PLAYER_COLOURS[player]).outline(PLUM)
}

fn draw_lanes(frame: &PlayerFrame, hud: &mut Canvas) {
    let racers = frame.whole.state;
    let size = vec2(TRACK_WIDTH, LANE_HEIGHT * racers.racers().count() as f32 + 12.0);
    let width = frame.screen.size().x;
    // On a narrow screen the lanes make room for the score.
    let x = if width < NARROW_WIDTH { width - size.x / 2.0 - 12.0 } else { width / 2.0 };
    let centre = vec2(x, TOP_MARGIN + size.y / 2.0);
    let panel = Rect::centred(centre, size);
    hud.rect(panel.grown(3.0), Colour::WHITE).rounding(19.0);
    hud.rect(panel, PLUM).rounding(16.0);
    let (start_x, finish_x) = (panel.min.x + 112.0, panel.max.x - 22.0);
    hud.line(vec2(finish_x, panel.min.y + 7.0), vec2(finish_x, panel.max.y - 7.0), 4.0, GOLD);
    for (player, racer) in racers.racers().enumerate() {
        let y = panel.min.y + 6.0 + LANE_HEIGHT * (player as f32 + 0.5);
        let fraction = (racer.course.current_number() as f32 / FINISH_PLATFORM as f32).min(1.0);
        let marker = vec2(start_x + (finish_x - start_x) * fraction, y);
        let colour = PLAYER_COLOURS[player];
        let label = name(frame, player, hud, vec2(panel.min.x + 14.0, y));
        label.anchor(Anchor::LEFT).size(17.0).fit(84.0);
        hud.line(marker, vec2(finish_x, y), 2.0, Colour::WHITE.faded(0.25));
        hud.line(vec2(start_x, y), marker, 5.0, colour);
        if player == frame.player {
            hud.circle(marker, 10.5, Colour::WHITE);
        }
        hud.circle(marker, 8.0, colour);
        hud.text(player + 1, marker).size(13.0).bold(true).colour(PLUM);
    }
}

fn draw_countdown(frame: &PlayerFrame, hud: &mut Canvas) {
    let seconds_left = -frame.seconds_since(COUNTDOWN_TICKS);
    if seconds_left <= -1.0 {
        return;
    }
    let position = frame.screen.size() * vec2(0.5, 0.36);
    let elapsed = seconds_left.ceil() - seconds_left;
    let count = (seconds_left.ceil() as u32).min(COUNTDOWN_TICKS / TICKS_PER_SECOND);
    let label = match count {
        0 => hud.text(strings::GO, position).colour(GOLD),
        _ => hud.text(count, position),
    };
    let opacity = 1.0 - ease::smoothstep(elapsed * 4.0 - 3.0);
    label.size(110.0).bold(true).outline(PLUM).opacity(opacity);
    label.scale(ease::overshoot(elapsed * 4.0).max(0.01));
}
