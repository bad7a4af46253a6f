//! Draws the HUD panels on either side of the field: score, lives, controls and stage progress.

use coinop::math::{Rect, Vec2, vec2};
use coinop::{Anchor, Canvas, Colour, Control, Label};

use super::art::Art;
use super::frame::Frame;
use super::palette::{BRONZE, GOLD, NAVY, PALE_BLUE, PANEL_BLUE, PLAYER_COLOURS, RED};
use super::strings;
use crate::content::{MAX_POWER, PickupKind};
use crate::rules::{BOMB, FIRE, FOCUS, PlayerState, RunState};

// These lengths are in HUD units.
const MAX_PANEL_WIDTH: f32 = 250.0;
const MARGIN: f32 = 16.0;
const PADDING: f32 = 14.0;
const PLAYER_CARD_HEIGHT: f32 = 204.0;

/// Lays out cards from top to bottom on one side of the field.
struct CardColumn {
    top_left: Vec2,
    width: f32,
}

impl CardColumn {
    /// Draws the next card, and returns the space inside it.
    fn add_card(&mut self, height: f32, hud: &mut Canvas) -> Rect {
        let card = Rect::new(self.top_left.x, self.top_left.y, self.width, height);
        self.top_left.y += height + MARGIN;
        draw_card(card, hud);
        card.grown(-PADDING)
    }
}

/// Draws a card's background. Only the top has a border, because a full one doubles the overdraw.
pub(super) fn draw_card(rect: Rect, hud: &mut Canvas) {
    hud.rect(Rect::new(rect.min.x, rect.min.y - 3.0, rect.size().x, 24.0), BRONZE).rounding(10.0);
    hud.rect(rect, PANEL_BLUE).gradient(PANEL_BLUE.mix(NAVY, 0.55)).rounding(10.0);
}

pub(super) fn draw_border(field: Rect, hud: &mut Canvas) {
    for x in [field.min.x - 3.0, field.max.x + 3.0] {
        let border = |width| Rect::centred(vec2(x, field.centre().y), vec2(width, field.size().y));
        hud.rect(border(6.0), NAVY);
        hud.rect(border(2.5), GOLD).gradient(BRONZE);
    }
}

/// `field` is the field's rectangle on the HUD, and `score` is the score to display.
pub(super) fn draw(frame: &Frame<'_>, field: Rect, score: u64, art: &Art, hud: &mut Canvas) {
    let width = (field.min.x - 2.0 * MARGIN - 6.0).min(MAX_PANEL_WIDTH);
    let inset = (field.min.x - 6.0 - width) / 2.0;
    let top = field.min.y + MARGIN + 4.0;
    let mut left = CardColumn { top_left: vec2(inset, top), width };
    let mut right = CardColumn { top_left: vec2(field.max.x + 6.0 + inset, top), width };

    let logo = vec2(width, width * 0.575);
    hud.sprite(art.logo, right.top_left).anchor(Anchor::TOP_LEFT).size(logo);
    right.top_left.y += logo.y + MARGIN;
    if frame.setup.content.tuning.is_preview {
        return draw_pattern_preview(frame, left.add_card(196.0, hud), hud);
    }
    draw_score(frame, score, left.add_card(158.0, hud), hud);
    for index in 0..frame.setup.players.into() {
        draw_player(frame, index, left.add_card(PLAYER_CARD_HEIGHT, hud), art, hud);
    }
    if frame.setup.players == 1 && !frame.screen.is_touch() && !frame.is_watching {
        draw_controls(frame, left.add_card(field.max.y - MARGIN - 4.0 - left.top_left.y, hud), hud);
    }
    let height = field.max.y - MARGIN - 4.0 - right.top_left.y;
    draw_progress(frame, right.add_card(height, hud), art, hud);
}

fn draw_caption(text: impl std::fmt::Display, position: Vec2, hud: &mut Canvas) -> &mut Label {
    hud.text(text, position).anchor(Anchor::LEFT).size(18.0).colour(PALE_BLUE)
}

/// Draws a caption on the left and its value on the right, at `y` below the top of `inside`.
fn draw_row(name: &str, value: impl std::fmt::Display, inside: Rect, y: f32, hud: &mut Canvas) {
    draw_caption(name, inside.min + Vec2::Y * y, hud);
    let position = vec2(inside.max.x, inside.min.y + y);
    hud.text(value, position).anchor(Anchor::RIGHT).size(25.0).bold(true);
}

fn draw_score(frame: &Frame<'_>, score: u64, inside: Rect, hud: &mut Canvas) {
    let progress = &frame.state.progress;
    draw_caption(strings::SCORE, inside.min + Vec2::Y * 8.0, hud);
    let value = hud.text(format_args!("{score:07}"), inside.min + Vec2::Y * 44.0);
    value.anchor(Anchor::LEFT).size(44.0).bold(true).colour(GOLD).fit(inside.size().x);
    draw_row(strings::GRAZE, progress.stats.grazes, inside, 88.0, hud);
    draw_row(strings::MEDAL, progress.medal_points(), inside, 118.0, hud);
}

fn draw_pattern_preview(frame: &Frame<'_>, inside: Rect, hud: &mut Canvas) {
    draw_caption(strings::PATTERN, inside.min + Vec2::Y * 8.0, hud);
    let name = hud.text(&frame.state.stage(frame.setup).title, inside.min + Vec2::Y * 44.0);
    name.anchor(Anchor::LEFT).size(30.0).bold(true).colour(GOLD).fit(inside.size().x);
    draw_row(strings::DIFFICULTY, frame.setup.content.tuning.rank, inside, 108.0, hud);
    draw_row(strings::BULLETS, frame.state.bullets.len(), inside, 148.0, hud);
}

fn draw_player(frame: &Frame<'_>, index: usize, inside: Rect, art: &Art, hud: &mut Canvas) {
    let player = &frame.state.players[index];
    let player_colour = PLAYER_COLOURS[index];
    let at = |y: f32| inside.min + Vec2::Y * y;
    let heading = draw_caption(format_args!("{} {}", strings::PLAYER, index + 1), at(10.0), hud);
    heading.size(24.0).bold(true).colour(player_colour);
    if player.state == PlayerState::NoLives {
        hud.text(strings::NO_LIVES_LEFT, inside.centre())
            .size(28.0)
            .colour(RED)
            .fit(inside.size().x);
        return;
    }
    // Icons are laid out from the right, and overlap when there are many.
    let icons_width = inside.size().x - 84.0;
    let icons = |count: u8, y: f32| {
        let step = (icons_width / f32::from(count.max(2) - 1)).min(32.0);
        (0..count).map(move |n| vec2(inside.max.x - 14.0 - step * f32::from(n), inside.min.y + y))
    };
    draw_caption(strings::SPARE_LIVES, at(52.0), hud);
    for position in icons(player.spare_lives, 52.0) {
        art.player(index, 0.0, 0.0).draw(hud, position).scale(0.65);
    }
    draw_caption(strings::BOMBS, at(94.0), hud);
    for position in icons(player.bombs, 94.0) {
        art.pickup(PickupKind::Bomb).draw(hud, position);
    }
    draw_row(strings::POWER, format_args!("{} / {MAX_POWER}", player.power), inside, 134.0, hud);
    let step = (inside.size().x + 4.0) / f32::from(MAX_POWER);
    for level in 0..MAX_POWER {
        let cell = Rect::new(inside.min.x + step * f32::from(level), at(156.0).y, step - 4.0, 16.0);
        if level < player.power {
            let top = player_colour.mix(Colour::WHITE, 0.5);
            hud.rect(cell, top).gradient(player_colour.mix(NAVY, 0.25)).rounding(4.0);
        } else {
            hud.rect(cell, PALE_BLUE.faded(0.3)).stroke(1.5).rounding(4.0);
        }
    }
}

fn draw_controls(frame: &Frame<'_>, inside: Rect, hud: &mut Canvas) {
    let controls = [(FIRE, strings::FIRE), (FOCUS, strings::FOCUS), (BOMB, strings::BOMB)];
    for (row, (action, name)) in controls.into_iter().enumerate() {
        let at = inside.min + vec2(8.0, 8.0 + inside.size().y / 3.0 * row as f32);
        frame.prompts.draw(hud, at, Anchor::TOP_LEFT, &[(Control::Action(action), name)]);
        draw_caption(strings::CONTROL_HINTS[row], at + vec2(-6.0, 52.0), hud).fit(inside.size().x);
    }
}

/// Draws the stage's progress bar from the bottom up, with a marker for each boss.
fn draw_progress(frame: &Frame<'_>, inside: Rect, art: &Art, hud: &mut Canvas) {
    let progress = &frame.state.progress;
    let stage = frame.state.stage(frame.setup);
    let heading = format_args!("{} {}", strings::STAGE, progress.level);
    draw_caption(heading, inside.min + Vec2::Y * 8.0, hud);
    let title = hud.text(&stage.title, inside.min + Vec2::Y * 40.0);
    title.anchor(Anchor::LEFT).size(30.0).bold(true).fit(inside.size().x);

    let last_tick = stage.waves.last().map_or(1, |wave| wave.start.max(1));
    let start = vec2(inside.centre().x, inside.max.y - 22.0);
    let finish = vec2(start.x, inside.min.y + 122.0);
    let position_at = |tick: u32| start.lerp(finish, (tick as f32 / last_tick as f32).min(1.0));
    let is_won = !matches!(progress.state, RunState::Battle | RunState::Lost);
    let current = if is_won { finish } else { position_at(progress.state_ticks) };
    for dot in 0..=24 {
        hud.circle(start.lerp(finish, dot as f32 / 24.0), 2.0, PALE_BLUE.faded(0.45));
    }
    hud.line(start, current, 4.0, GOLD);
    let bosses = stage.waves.iter().filter(|wave| wave.kind.is_any_boss());
    for wave in bosses.take(6) {
        let is_reached = is_won || progress.state_ticks > wave.start;
        let marker = art.enemy(wave.kind, 0.0).draw(hud, position_at(wave.start)).scale(0.5);
        if !is_reached {
            marker.flash(1.0).tint(PANEL_BLUE.mix(PALE_BLUE, 0.3));
        }
    }
    hud.circle(current, 21.0, NAVY);
    hud.circle(current, 21.0, GOLD).stroke(2.0);
    art.player(0, 0.0, frame.time).draw(hud, current).scale(0.62);
}
