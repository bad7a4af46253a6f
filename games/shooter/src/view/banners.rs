//! Draws the text over the field: the stage's title, the boss's warning and health bar, the control
//! prompts, the stage's results and the ending.

use coinop::math::{Rect, Vec2, vec2};
use coinop::{Anchor, Canvas, Colour, Control, Phase, TICKS_PER_SECOND, ease};

use super::effects::BOSS_DEATH_SECONDS;
use super::frame::{BOSS_WARNING_TICKS, Frame, seconds_in_state, upcoming_boss};
use super::layout::Shape;
use super::palette::{GOLD, NAVY, PALE_BLUE, RED};
use super::panels::draw_card;
use super::strings;
use crate::content::{Stage, Wave};
use crate::rules::{BOMB, Enemy, FIRE, FOCUS, RunState};

const TITLE_SECONDS: f32 = 3.0;
const PROMPT_SECONDS: f32 = 9.0;
/// A phase's timer turns red with this many seconds left.
const LOW_TIME_SECONDS: u32 = 5;
const SECONDS_PER_RESULTS_ROW: f32 = 0.45;
const SECONDS_PER_ENDING_LINE: f32 = 2.0;

pub(super) fn draw(frame: &Frame<'_>, field: Rect, hud: &mut Canvas) {
    let stage = frame.state.stage(frame.setup);
    let seconds = seconds_in_state(frame);
    match frame.state.progress.state {
        RunState::Battle if frame.setup.content.tuning.is_preview => {}
        RunState::Battle => {
            match upcoming_boss(frame) {
                Some((boss, left)) => draw_warning(frame, boss, left, field, hud),
                None if seconds < TITLE_SECONDS => draw_stage_title(frame, seconds, field, hud),
                None => {}
            }
            let boss = frame.state.enemies().find(|enemy| enemy.wave(stage).kind.is_any_boss());
            if let Some(boss) = boss.filter(|boss| boss.movement.is_holding()) {
                draw_health_bar(boss, stage, field, hud);
            }
            draw_prompts(frame, field, hud);
        }
        RunState::Results => draw_results(frame, seconds - BOSS_DEATH_SECONDS, field, hud),
        RunState::Ending => draw_ending(seconds, field, hud),
        RunState::Won | RunState::Lost => {}
    }
    hud.opacity = 1.0;
}

fn draw_band(field: Rect, height: f32, colour: Colour, hud: &mut Canvas) -> Rect {
    let band = Rect::centred(field.centre() - Vec2::Y * 110.0, vec2(field.size().x, height));
    hud.rect(band, NAVY.faded(0.72));
    for y in [band.min.y, band.max.y] {
        hud.rect(Rect::new(band.min.x, y - 1.5, band.size().x, 3.0), colour);
    }
    band
}

fn draw_stage_title(frame: &Frame<'_>, seconds: f32, field: Rect, hud: &mut Canvas) {
    hud.opacity = ease::out(seconds * 3.0).min(ease::out((TITLE_SECONDS - seconds) * 2.0));
    let middle = draw_band(field, 116.0 * hud.opacity, GOLD, hud).centre();
    let slide = Vec2::X * 60.0 * (1.0 - ease::out(seconds * 1.5));
    let number = format_args!("{} {}", strings::STAGE, frame.state.progress.level);
    hud.text(number, middle - Vec2::Y * 32.0 - slide).size(24.0).colour(GOLD);
    let title = hud.text(&frame.state.stage(frame.setup).title, middle + Vec2::Y * 14.0 + slide);
    title.size(56.0).bold(true).fit(field.size().x - 130.0);
}

fn draw_warning(frame: &Frame<'_>, boss: &Wave, seconds_left: f32, field: Rect, hud: &mut Canvas) {
    let seconds = (BOSS_WARNING_TICKS / TICKS_PER_SECOND) as f32 - seconds_left;
    hud.opacity = ease::out(seconds * 4.0).min(ease::out(seconds_left * 4.0));
    let band = draw_band(field, 150.0, RED, hud);
    for (y, direction) in [(band.min.y + 13.0, 1.0), (band.max.y - 13.0, -1.0)] {
        for stripe in 0..(band.size().x / 30.0) as u32 - 1 {
            let scroll = (seconds * 2.0 * direction).rem_euclid(1.0);
            let x = band.min.x + 14.0 + (stripe as f32 + scroll) * 30.0;
            hud.line(vec2(x - 4.0, y + 4.0), vec2(x + 4.0, y - 4.0), 6.0, RED);
        }
    }
    let pulse = if frame.reduce_flashing { 0.5 } else { ease::arch((seconds / 0.8).fract()) };
    let glow = RED.mix(Colour::WHITE, pulse * 0.6);
    hud.text(strings::WARNING, band.centre() - Vec2::Y * 14.0).size(64.0).bold(true).colour(glow);
    hud.text(&boss.name, band.centre() + Vec2::Y * 34.0).size(26.0).fit(field.size().x - 40.0);
}

fn draw_health_bar(boss: &Enemy, stage: &Stage, field: Rect, hud: &mut Canvas) {
    hud.opacity = 1.0;
    let wave = boss.wave(stage);
    let attack = boss.attack(stage);
    let bar = Rect::new(field.min.x + 16.0, field.min.y + 14.0, field.size().x - 84.0, 10.0);
    hud.rect(bar.grown(3.0), NAVY.faded(0.9)).rounding(8.0);
    let health = vec2(bar.size().x * boss.hp as f32 / attack.hp as f32, bar.size().y);
    hud.rect(Rect { min: bar.min, max: bar.min + health }, GOLD).gradient(RED).rounding(5.0);

    let text_y = bar.max.y + 18.0;
    let half_width = bar.size().x / 2.0 - 10.0;
    let phase = format_args!("{} · {}/{}", wave.name, boss.phase + 1, wave.attacks.len());
    let name = hud.text(phase, vec2(bar.min.x, text_y)).anchor(Anchor::LEFT);
    name.size(21.0).bold(true).outline(NAVY).fit(half_width);
    // The attack's name dims once a bomb or a lost life has forfeited the phase's bonus.
    let right = vec2(bar.max.x, text_y);
    let label = hud.text(&attack.name, right).anchor(Anchor::RIGHT).size(21.0).outline(NAVY);
    label.colour(GOLD).fit(half_width).opacity(if boss.can_earn_bonus { 1.0 } else { 0.5 });

    let seconds = boss.phase_ticks_left(stage).div_ceil(TICKS_PER_SECOND);
    let timer = hud.text(seconds, vec2(field.max.x - 34.0, bar.max.y + 4.0)).size(38.0).fit(56.0);
    let colour = if seconds <= LOW_TIME_SECONDS { RED } else { Colour::WHITE };
    timer.bold(true).outline(NAVY).colour(colour);
}

fn draw_prompts(frame: &Frame<'_>, field: Rect, hud: &mut Canvas) {
    hud.opacity = ease::out(PROMPT_SECONDS - frame.seconds_since(0));
    if hud.opacity > 0.0 && frame.phase == Phase::Playing {
        let bottom = vec2(field.centre().x, field.max.y - 14.0);
        let row = [
            (Control::Directions, strings::FLY),
            (Control::Action(FIRE), strings::FIRE),
            (Control::Action(FOCUS), strings::FOCUS),
            (Control::Action(BOMB), strings::BOMB),
        ];
        let (steering, buttons) = row.split_at(1);
        frame.prompts.draw(hud, bottom, Anchor::BOTTOM, steering);
        // In a one-player run on a wide screen, a side panel shows the buttons.
        if frame.setup.players > 1 || Shape::of(frame.screen) != Shape::Wide {
            frame.prompts.draw(hud, field.centre() + Vec2::Y * 90.0, Anchor::CENTRE, buttons);
        }
    }
}

fn draw_results(frame: &Frame<'_>, seconds: f32, field: Rect, hud: &mut Canvas) {
    let stats = frame.state.progress.stats;
    let fade = ease::out(seconds * 3.0);
    hud.opacity = fade;
    let card = Rect::centred(field.centre() - Vec2::Y * (40.0 + 30.0 * fade), vec2(440.0, 350.0));
    draw_card(card, hud);
    let heading = hud.text(strings::STAGE_CLEAR, vec2(card.centre().x, card.min.y + 48.0));
    heading.size(52.0).bold(true).colour(GOLD).scale(ease::overshoot(seconds * 2.5));

    let rows = strings::RESULTS_ROWS.iter().zip(stats.results_table());
    let rows = rows.map(|(&(name, unit), (value, bonus))| (name, Some((value, unit)), bonus));
    let total = (strings::BONUS, None, stats.bonus());
    for (index, (name, value, bonus)) in rows.chain([total]).enumerate() {
        let age = seconds - SECONDS_PER_RESULTS_ROW * (index + 1) as f32;
        let (y_offset, size) = if value.is_some() { (0.0, 27.0) } else { (20.0, 36.0) };
        let at = |x: f32| card.min + vec2(x, 112.0 + 43.0 * index as f32 + y_offset);
        hud.opacity = ease::out(age * 5.0);
        hud.text(name, at(30.0)).anchor(Anchor::LEFT).size(size).colour(PALE_BLUE);
        if let Some((value, unit)) = value {
            hud.text(format_args!("{value}{unit}"), at(260.0)).anchor(Anchor::RIGHT).size(size);
        } else {
            hud.line(at(30.0) - Vec2::Y * 33.0, at(410.0) - Vec2::Y * 33.0, 2.0, GOLD);
        }
        let counted_up = (bonus as f32 * ease::out(age * 2.0)).round();
        hud.text(counted_up, at(410.0)).anchor(Anchor::RIGHT).size(size).bold(true).colour(GOLD);
    }
}

fn draw_ending(seconds: f32, field: Rect, hud: &mut Canvas) {
    hud.opacity = ease::out(seconds);
    let band = draw_band(field, 290.0, GOLD, hud);
    let at = |y: f32| vec2(band.centre().x, band.min.y + y);
    hud.text(strings::ENDING_TITLE, at(52.0))
        .size(58.0)
        .bold(true)
        .colour(GOLD)
        .fit(band.size().x - 30.0);
    for (index, line) in strings::ENDING_LINES.iter().enumerate() {
        hud.opacity = ease::out(seconds - 1.0 - SECONDS_PER_ENDING_LINE * index as f32);
        hud.text(line, at(122.0 + 42.0 * index as f32)).size(28.0).fit(band.size().x - 30.0);
    }
}
