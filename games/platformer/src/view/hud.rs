//! Draws the HUD: counters, boss health, level title, results, controls and the wipe transition.

use std::fmt::Display;

use coinop::math::{Rect, Vec2, vec2};
use coinop::{
    Anchor, Canvas, Colour, Control, Filter, Frame, Label, Phase, TICKS_PER_SECOND, ease, printable,
};

use super::art::Art;
use super::text::{self, RaceTime};
use crate::rules::{
    BOSS_HEALTH, CLEARED_TICKS, DYING_TICKS, JUMP, Kind, Level, Platformer, PlayState, Power, RUN,
    WARNING_SECONDS, boss,
};

pub(crate) const PLUM: Colour = Colour::hex(0x33204a);
pub(crate) const GOLD: Colour = Colour::hex(0xffd23f);
pub(super) const OUTLINE: Colour = Colour::hex(0x2a1a2e);
const CREAM: Colour = Colour::hex(0xfff4dc);
const WARNING_RED: Colour = Colour::hex(0xff7a6a);

/// The distance of the counters from the top of the screen, in HUD units.
const COUNTERS_Y: f32 = 40.0;
const ICON_ZOOM: f32 = 3.0;
const LEVEL_TITLE_SECONDS: f32 = 4.0;
const CONTROLS_SECONDS: f32 = 10.0;
const WIPE_TICKS: f32 = 24.0;

/// `best` is the level's best time before this attempt, in ticks.
pub(super) fn draw(frame: &Frame<Platformer>, art: &Art, best: Option<u32>, hud: &mut Canvas) {
    let level = frame.state.current_level(&frame.setup.content);
    let Platformer { progress, hero, .. } = frame.state;
    let seconds = progress.level_ticks as f32 / TICKS_PER_SECOND as f32;
    hud.filter = Filter::Nearest;
    draw_counters(frame, art, level, hud);
    draw_boss_health(frame, hud);
    match progress.state {
        PlayState::Playing if frame.phase == Phase::Playing => {
            hud.opacity = ((LEVEL_TITLE_SECONDS - seconds) * 3.0).clamp(0.0, 1.0);
            if hud.opacity > 0.0 {
                draw_title(frame, level, best, hud);
            }
            // The controls show again near the start, and when the hero stands still and can throw.
            let is_at_start = hero.body.feet.distance(level.start) < 48.0;
            let is_idle_thrower = hero.power == Power::CanThrow && hero.body.velocity == Vec2::ZERO;
            let min_opacity = f32::from(is_at_start || is_idle_thrower);
            hud.opacity = ((CONTROLS_SECONDS - seconds) * 3.0).clamp(min_opacity, 1.0);
            if hud.opacity > 0.0 {
                draw_controls(frame, hud);
            }
            hud.opacity = 1.0;
        }
        PlayState::Cleared(ticks) => draw_result(frame, best, ticks, hud),
        PlayState::Dying(_) if progress.seconds_left(level) == 0 => {
            label(hud, text::TIME_UP, frame.screen.at(Anchor::CENTRE), 56.0);
        }
        _ => {}
    }
    draw_wipe(frame, hud);
}

fn label(hud: &mut Canvas, text: impl Display, position: Vec2, size: f32) -> &mut Label {
    hud.text(text, position).size(size).bold(true).colour(CREAM).outline(OUTLINE)
}

fn draw_panel(hud: &mut Canvas, rect: Rect) {
    hud.rect(rect.grown(6.0), OUTLINE).rounding(12.0);
    hud.rect(rect.grown(3.0), CREAM).rounding(9.0);
    hud.rect(rect, Colour::hex(0x4c3068)).gradient(PLUM).rounding(6.0);
}

fn draw_counters(frame: &Frame<Platformer>, art: &Art, level: &Level, hud: &mut Canvas) {
    let progress = &frame.state.progress;
    let width = frame.screen.size().x;
    // The icons scale by a whole number of screen pixels.
    let zoom = (ICON_ZOOM * frame.screen.scale()).round().max(1.0) / frame.screen.scale();
    let seconds = progress.seconds_left(level);
    let counters = [
        ("heart", 44.0, progress.lives.into()),
        ("coin", 164.0, progress.coins.into()),
        ("clock", width - 128.0, seconds),
    ];
    for (icon, x, count) in counters {
        art.draw_object(hud, icon, 0.0, vec2(x, COUNTERS_Y - 2.0)).scale(zoom);
        let value = label(hud, count, vec2(x + 29.0, COUNTERS_Y), 34.0).anchor(Anchor::LEFT);
        if icon == "clock" && seconds <= WARNING_SECONDS {
            value.colour(WARNING_RED).scale(1.0 + 0.2 * ease::arch(frame.time.fract() * 3.0));
        }
    }
    label(hud, format_args!("{:06}", progress.score), vec2(width - 180.0, COUNTERS_Y), 34.0)
        .anchor(Anchor::RIGHT)
        .colour(GOLD);
}

fn draw_title(frame: &Frame<Platformer>, level: &Level, best: Option<u32>, hud: &mut Canvas) {
    let middle = frame.screen.at(Anchor::TOP) + Vec2::Y * 142.0;
    let width = frame.screen.size().x - 40.0;
    let number = format_args!("{} {}", text::LEVEL, level.number);
    let above = middle - Vec2::Y * 46.0;
    match best.map(RaceTime) {
        Some(best) => label(hud, format_args!("{number}  ·  {} {best}", text::BEST), above, 22.0),
        None => label(hud, number, above, 22.0),
    };
    label(hud, printable(&level.title), middle, 56.0).colour(GOLD).fit(width);
    label(hud, printable(&level.hint), middle + Vec2::Y * 36.0, 23.0)
        .anchor(Anchor::TOP)
        .wrap(width);
}

fn draw_controls(frame: &Frame<Platformer>, hud: &mut Canvas) {
    let can_throw = frame.state.hero.power == Power::CanThrow;
    let controls = [
        (Control::Directions, text::MOVE),
        (Control::Action(JUMP), text::JUMP),
        (Control::Action(RUN), if can_throw { text::RUN_AND_THROW } else { text::RUN }),
        (Control::Pause, text::PAUSE),
    ];
    let bottom = frame.screen.at(Anchor::BOTTOM) - Vec2::Y * 14.0;
    frame.prompts.draw(hud, bottom, Anchor::BOTTOM, &controls);
}

fn draw_boss_health(frame: &Frame<Platformer>, hud: &mut Canvas) {
    let hero_feet = frame.state.hero.body.feet;
    let mut bosses = frame.state.actors.iter().filter(|(_, actor)| actor.kind == Kind::Boss);
    let Some((_, boss)) = bosses.find(|(_, boss)| boss::sees_hero(boss, hero_feet)) else { return };
    let bar = Rect::centred(frame.screen.at(Anchor::BOTTOM) - Vec2::Y * 30.0, vec2(360.0, 16.0));
    draw_panel(hud, bar);
    let width = bar.size().x * f32::from(boss.health) / f32::from(BOSS_HEALTH);
    let health = Rect::new(bar.min.x, bar.min.y, width, 16.0);
    hud.rect(health, WARNING_RED).gradient(Colour::hex(0xc22a3f)).rounding(6.0);
    label(hud, text::BOSS, bar.centre() - Vec2::Y * 32.0, 24.0);
}

fn draw_result(frame: &Frame<Platformer>, best: Option<u32>, ticks: u16, hud: &mut Canvas) {
    let level = frame.state.current_level(&frame.setup.content);
    let time = frame.state.progress.level_ticks;
    let slide_in = ease::overshoot((f32::from(ticks) + frame.blend - 40.0) / 25.0);
    // The panel is left of centre, so that it does not hide the flag.
    let middle = vec2((frame.screen.size().x / 2.0 - 255.0).max(230.0), -130.0 + 350.0 * slide_in);
    draw_panel(hud, Rect::centred(middle, vec2(420.0, 210.0)));
    label(hud, text::CLEARED, middle - Vec2::Y * 66.0, 46.0).colour(GOLD);
    let is_new_best = best.is_none_or(|best| time < best);
    let best_label = if is_new_best { text::NEW_BEST } else { text::BEST };
    let rows: [(&str, &dyn Display); 3] = [
        (text::TIME, &RaceTime(time)),
        (best_label, &RaceTime(time.min(best.unwrap_or(time)))),
        (text::TIME_BONUS, &frame.state.progress.time_bonus(level)),
    ];
    for ((name, value), y) in rows.into_iter().zip([-8.0, 30.0, 68.0]) {
        label(hud, name, middle + vec2(-175.0, y), 26.0).anchor(Anchor::LEFT);
        label(hud, value, middle + vec2(175.0, y), 26.0).anchor(Anchor::RIGHT);
    }
}

/// Draws bars that sweep shut before a level starts or restarts, and sweep open afterwards.
fn draw_wipe(frame: &Frame<Platformer>, hud: &mut Canvas) {
    const BARS: u8 = 12;
    let progress = &frame.state.progress;
    let level_count = frame.setup.content.levels.len();
    let has_next = !frame.setup.single_level && (progress.level_index as usize) + 1 < level_count;
    let is_first_life = frame.ticks <= progress.life_ticks;
    // `ticks_away` is the time until the level starts, or since it started.
    let (ticks_away, align_right) = match progress.state {
        PlayState::Dying(ticks) if progress.lives > 0 => (f32::from(DYING_TICKS - ticks), 0.0),
        PlayState::Cleared(ticks) if has_next => (f32::from(CLEARED_TICKS - ticks), 0.0),
        PlayState::Playing if !is_first_life => (progress.life_ticks as f32, 1.0),
        _ => return,
    };
    let size = frame.screen.size();
    let coverage = 1.0 - ticks_away / WIPE_TICKS;
    for bar in (0..BARS).filter(|_| coverage > 0.0).map(|bar| f32::from(bar) / f32::from(BARS)) {
        let width = size.x * ease::smoothstep(coverage * 1.5 - bar * 0.5);
        let x = (size.x - width) * align_right;
        hud.rect(Rect::new(x, size.y * bar, width, size.y / f32::from(BARS)).grown(1.0), OUTLINE);
    }
}
