//! What is written over the field: the stage's name, a boss's warning and gauge, tally and ending.

use coinop::math::{Rect, Vec2, vec2};
use coinop::{Anchor, Canvas, Colour, Control, Phase, TICKS_PER_SECOND, ease};

use super::effects::WRECK_SECONDS;
use super::palette::{ALARM, GOLD, INK, PALE};
use super::panels::plate;
use super::{Frame, act_seconds, words};
use crate::rules::{Act, BOMB, Enemy, FIRE, FOCUS, Flight, Role, Stage, Wave};

const TITLE_SECONDS: f32 = 3.0;
const PROMPT_SECONDS: f32 = 9.0;
const WARNING_TICKS: u32 = 3 * TICKS_PER_SECOND;
/// A phase's clock turns red with this many seconds left.
const HURRY_SECONDS: u32 = 5;
const TALLY_ROW_SECONDS: f32 = 0.45;
const ENDING_LINE_SECONDS: f32 = 2.0;

/// The boss that is about to arrive, and the seconds until it does.
pub(super) fn coming_boss<'a>(frame: &Frame<'a>) -> Option<(&'a Wave, f32)> {
    let progress = &frame.state.progress;
    let waves = frame.state.stage(frame.setup).waves[progress.waves_begun.into()..].iter();
    let mut near = waves.take_while(|wave| wave.start < progress.clock + WARNING_TICKS);
    let boss = near.find(|wave| wave.kind.role() == Role::Boss && progress.act == Act::Battle)?;
    Some((boss, boss.start.saturating_sub(progress.clock) as f32 / TICKS_PER_SECOND as f32))
}

pub(super) fn is_boss_battle(frame: &Frame<'_>) -> bool {
    let stage = frame.state.stage(frame.setup);
    frame.state.enemies.iter().any(|(_, enemy)| enemy.wave(stage).kind.role() == Role::Boss)
}

pub(super) fn draw(frame: &Frame<'_>, field: Rect, hud: &mut Canvas) {
    let (stage, seconds) = (frame.state.stage(frame.setup), act_seconds(frame));
    match frame.state.progress.act {
        Act::Battle if frame.setup.content.tuning.is_preview => {}
        Act::Battle => {
            match coming_boss(frame) {
                Some((boss, left)) => draw_warning(frame, boss, left, field, hud),
                None if seconds < TITLE_SECONDS => draw_title(frame, seconds, field, hud),
                None => {}
            }
            if let Some(boss) = frame.state.boss(stage) {
                draw_gauge(boss, stage, field, hud);
            }
            draw_prompts(frame, field, hud);
        }
        Act::Tally => draw_tally(frame, seconds - WRECK_SECONDS, field, hud),
        Act::Ending => draw_ending(seconds, field, hud),
        Act::Won | Act::Lost => {}
    }
    hud.opacity = 1.0;
}

/// A dark band across the field.
fn band(field: Rect, height: f32, colour: Colour, hud: &mut Canvas) -> Rect {
    let band = Rect::centred(field.centre() - Vec2::Y * 110.0, vec2(field.size().x, height));
    hud.rect(band, INK.faded(0.72));
    for y in [band.min.y, band.max.y] {
        hud.rect(Rect::new(band.min.x, y - 1.5, band.size().x, 3.0), colour);
    }
    band
}

fn draw_title(frame: &Frame<'_>, seconds: f32, field: Rect, hud: &mut Canvas) {
    hud.opacity = ease::out(seconds * 3.0).min(ease::out((TITLE_SECONDS - seconds) * 2.0));
    let middle = band(field, 116.0 * hud.opacity, GOLD, hud).centre();
    let slide = Vec2::X * 60.0 * (1.0 - ease::out(seconds * 1.5));
    let number = format_args!("{} {}", words::STAGE, frame.state.progress.level);
    hud.text(number, middle - Vec2::Y * 32.0 - slide).size(24.0).colour(GOLD);
    let title = hud.text(&frame.state.stage(frame.setup).title, middle + Vec2::Y * 14.0 + slide);
    title.size(56.0).bold(true).fit(field.size().x - 130.0);
}

fn draw_warning(frame: &Frame<'_>, boss: &Wave, seconds_left: f32, field: Rect, hud: &mut Canvas) {
    let seconds = (WARNING_TICKS / TICKS_PER_SECOND) as f32 - seconds_left;
    hud.opacity = ease::out(seconds * 4.0).min(ease::out(seconds_left * 4.0));
    let band = band(field, 150.0, ALARM, hud);
    for (y, way) in [(band.min.y + 13.0, 1.0), (band.max.y - 13.0, -1.0)] {
        for stripe in 0..17 {
            let x =
                band.min.x + 14.0 + (stripe as f32 + (seconds * 2.0 * way).rem_euclid(1.0)) * 30.0;
            hud.line(vec2(x - 4.0, y + 4.0), vec2(x + 4.0, y - 4.0), 6.0, ALARM);
        }
    }
    let pulse = if frame.reduce_flashing { 0.5 } else { ease::arch((seconds / 0.8).fract()) };
    let glow = ALARM.mix(Colour::WHITE, pulse * 0.6);
    hud.text(words::WARNING, band.centre() - Vec2::Y * 14.0).size(64.0).bold(true).colour(glow);
    hud.text(&boss.name, band.centre() + Vec2::Y * 34.0).size(26.0).fit(field.size().x - 40.0);
}

fn draw_gauge(boss: &Enemy, stage: &Stage, field: Rect, hud: &mut Canvas) {
    if !matches!(boss.course.flight, Flight::Holding(_)) {
        return;
    }
    hud.opacity = 1.0;
    let (wave, attack) = (boss.wave(stage), boss.attack(stage));
    let bar = Rect::new(field.min.x + 16.0, field.min.y + 14.0, field.size().x - 84.0, 10.0);
    hud.rect(bar.grown(3.0), INK.faded(0.9)).rounding(8.0);
    let health = vec2(bar.size().x * boss.hp as f32 / attack.hp as f32, bar.size().y);
    hud.rect(Rect { min: bar.min, max: bar.min + health }, GOLD).gradient(ALARM).rounding(5.0);

    let (under, half) = (bar.max.y + 18.0, bar.size().x / 2.0 - 10.0);
    let phase = format_args!("{} · {}/{}", wave.name, boss.phase + 1, wave.attacks.len());
    let name = hud.text(phase, vec2(bar.min.x, under)).anchor(Anchor::LEFT);
    name.size(21.0).bold(true).outline(INK).fit(half);
    // The attack's name dims once its bonus is lost.
    let right = vec2(bar.max.x, under);
    let label = hud.text(&attack.name, right).anchor(Anchor::RIGHT).size(21.0).outline(INK);
    label.colour(GOLD).fit(half).opacity(if boss.is_flawless { 1.0 } else { 0.5 });

    let seconds = boss.time_left(stage).div_ceil(TICKS_PER_SECOND);
    let clock = hud.text(seconds, vec2(field.max.x - 34.0, bar.max.y + 4.0)).size(38.0).fit(56.0);
    clock.bold(true).outline(INK).colour(if seconds <= HURRY_SECONDS {
        ALARM
    } else {
        Colour::WHITE
    });
}

fn draw_prompts(frame: &Frame<'_>, field: Rect, hud: &mut Canvas) {
    hud.opacity = ease::out(PROMPT_SECONDS - frame.seconds_since(0));
    if hud.opacity > 0.0 && frame.phase == Phase::Playing {
        let bottom = vec2(field.centre().x, field.max.y - 14.0);
        let row = [
            (Control::Directions, words::FLY),
            (Control::Action(FIRE), words::FIRE),
            (Control::Action(FOCUS), words::FOCUS),
            (Control::Action(BOMB), words::BOMB),
        ];
        let (steering, buttons) = row.split_at(1);
        frame.prompts.draw(hud, bottom, Anchor::BOTTOM, steering);
        // One player has these on a card beside the field.
        if frame.setup.players > 1 {
            frame.prompts.draw(hud, field.centre() + Vec2::Y * 90.0, Anchor::CENTRE, buttons);
        }
    }
}

fn draw_tally(frame: &Frame<'_>, seconds: f32, field: Rect, hud: &mut Canvas) {
    let (tally, shown) = (frame.state.progress.tally, ease::out(seconds * 3.0));
    hud.opacity = shown;
    let card = Rect::centred(field.centre() - Vec2::Y * (40.0 + 30.0 * shown), vec2(440.0, 350.0));
    plate(card, hud);
    let heading = hud.text(words::STAGE_CLEAR, vec2(card.centre().x, card.min.y + 48.0));
    heading.size(52.0).bold(true).colour(GOLD).scale(ease::overshoot(seconds * 2.5));

    let rows = words::TALLY.iter().zip(tally.rows());
    let rows = rows.map(|(&(name, unit), (figure, bonus))| (name, Some((figure, unit)), bonus));
    for (index, (name, figure, bonus)) in
        rows.chain([(words::BONUS, None, tally.bonus())]).enumerate()
    {
        let age = seconds - TALLY_ROW_SECONDS * (index + 1) as f32;
        let (drop, size) = if figure.is_some() { (0.0, 27.0) } else { (20.0, 36.0) };
        let at = |x: f32| card.min + vec2(x, 112.0 + 43.0 * index as f32 + drop);
        hud.opacity = ease::out(age * 5.0);
        hud.text(name, at(30.0)).anchor(Anchor::LEFT).size(size).colour(PALE);
        match figure {
            Some((figure, unit)) => {
                hud.text(format_args!("{figure}{unit}"), at(260.0))
                    .anchor(Anchor::RIGHT)
                    .size(size);
            }
            None => _ = hud.line(at(30.0) - Vec2::Y * 33.0, at(410.0) - Vec2::Y * 33.0, 2.0, GOLD),
        }
        let counted = (bonus as f32 * ease::out(age * 2.0)).round();
        hud.text(counted, at(410.0)).anchor(Anchor::RIGHT).size(size).bold(true).colour(GOLD);
    }
}

fn draw_ending(seconds: f32, field: Rect, hud: &mut Canvas) {
    hud.opacity = ease::out(seconds);
    let band = band(field, 290.0, GOLD, hud);
    let at = |down: f32| vec2(band.centre().x, band.min.y + down);
    hud.text(words::ENDING_TITLE, at(52.0)).size(58.0).bold(true).colour(GOLD);
    for (index, line) in words::ENDING.iter().enumerate() {
        hud.opacity = ease::out(seconds - 1.0 - ENDING_LINE_SECONDS * index as f32);
        hud.text(line, at(122.0 + 42.0 * index as f32)).size(28.0).fit(band.size().x - 30.0);
    }
}
