//! The counters, the cards that open and close a level, and the controls.

use std::fmt::Display;

use coinop::math::{Rect, Vec2, vec2};
use coinop::{
    Anchor, Canvas, Colour, Control, Filter, Frame, Label, Phase, TICKS_PER_SECOND, ease, printable,
};

use super::art::Art;
use super::words::{self, Stopwatch};
use crate::rules::{
    CHEERING_TICKS, DYING_TICKS, HURRY_SECONDS, JUMP, Kind, Level, Platformer, Power, RUN, Stage,
    boss,
};

pub(crate) const PLUM: Colour = Colour::hex(0x33204a);
pub(crate) const GOLD: Colour = Colour::hex(0xffd23f);
pub(super) const INK: Colour = Colour::hex(0x2a1a2e);
const CREAM: Colour = Colour::hex(0xfff4dc);
const ALARM: Colour = Colour::hex(0xff7a6a);

/// In HUD units.
const ROW: f32 = 40.0;
const ICON_ZOOM: f32 = 3.0;
const TITLE_SECONDS: f32 = 4.0;
const CONTROLS_SECONDS: f32 = 10.0;
const CURTAIN_TICKS: f32 = 24.0;

/// `best` is the level's best time before this attempt.
pub(super) fn draw(frame: &Frame<'_, Platformer>, art: &Art, best: Option<u32>, hud: &mut Canvas) {
    let (level, progress) = (frame.state.current(&frame.setup.content), &frame.state.progress);
    let (screen, played) = (frame.screen, progress.level_ticks as f32 / TICKS_PER_SECOND as f32);
    hud.filter = Filter::Nearest;
    draw_counters(frame, art, level, hud);
    draw_boss(frame, hud);
    match progress.stage {
        Stage::Playing if frame.phase == Phase::Playing => {
            hud.opacity = ((TITLE_SECONDS - played) * 3.0).clamp(0.0, 1.0);
            if hud.opacity > 0.0 {
                draw_title(frame, level, best, hud);
            }
            // They come back whenever he stands idle at the start.
            let is_home = frame.state.hero.body.feet.distance(level.start) < 48.0;
            hud.opacity = ((CONTROLS_SECONDS - played) * 3.0).clamp(is_home.into(), 1.0);
            if frame.state.hero.power == Power::Acorn
                && frame.state.hero.body.velocity == Vec2::ZERO
            {
                hud.opacity = 1.0;
            }
            if hud.opacity > 0.0 {
                draw_controls(frame, hud);
            }
            hud.opacity = 1.0;
        }
        Stage::Cleared(ticks) => {
            draw_result(frame, level, best, f32::from(ticks) + frame.blend, hud)
        }
        Stage::Dying(_) if progress.seconds_left(level) == 0 => {
            _ = write(hud, words::TIME_UP, screen.at(Anchor::CENTRE), 56.0)
        }
        _ => {}
    }
    draw_curtain(frame, hud);
}

fn write(hud: &mut Canvas, text: impl Display, place: Vec2, size: f32) -> &mut Label {
    hud.text(text, place).size(size).bold(true).colour(CREAM).outline(INK)
}

fn card(hud: &mut Canvas, rect: Rect) {
    hud.rect(rect.grown(6.0), INK).rounding(12.0);
    hud.rect(rect.grown(3.0), CREAM).rounding(9.0);
    hud.rect(rect, Colour::hex(0x4c3068)).gradient(PLUM).rounding(6.0);
}

fn draw_counters(frame: &Frame<'_, Platformer>, art: &Art, level: &Level, hud: &mut Canvas) {
    let (progress, width) = (&frame.state.progress, frame.screen.size().x);
    let zoom = (ICON_ZOOM * frame.screen.scale()).round().max(1.0) / frame.screen.scale();
    let seconds = progress.seconds_left(level);
    let counters = [
        ("heart", 44.0, progress.lives.into()),
        ("coin", 164.0, progress.coins.into()),
        ("clock", width - 128.0, seconds),
    ];
    for (icon, x, count) in counters {
        art.thing(hud, icon, 0.0, vec2(x, ROW - 2.0)).scale(zoom);
        let figure = write(hud, count, vec2(x + 29.0, ROW), 34.0).anchor(Anchor::LEFT);
        if icon == "clock" && seconds <= HURRY_SECONDS {
            figure.colour(ALARM).scale(1.0 + 0.2 * ease::arch(frame.time.fract() * 3.0));
        }
    }
    write(hud, format_args!("{:06}", progress.score), vec2(width - 180.0, ROW), 34.0)
        .anchor(Anchor::RIGHT)
        .colour(GOLD);
}

fn draw_title(frame: &Frame<'_, Platformer>, level: &Level, best: Option<u32>, hud: &mut Canvas) {
    let middle = frame.screen.at(Anchor::TOP) + Vec2::Y * 142.0;
    let above = match best.map(Stopwatch) {
        Some(best) => write(
            hud,
            format_args!("{} {}  ·  {} {best}", words::LEVEL, level.number, words::BEST),
            middle,
            22.0,
        ),
        None => write(hud, format_args!("{} {}", words::LEVEL, level.number), middle, 22.0),
    };
    above.position.y -= 46.0;
    write(hud, printable(&level.title), middle, 56.0).colour(GOLD).fit(880.0);
    write(hud, printable(&level.hint), middle + Vec2::Y * 50.0, 23.0).fit(900.0);
}

fn draw_controls(frame: &Frame<'_, Platformer>, hud: &mut Canvas) {
    let run =
        if frame.state.hero.power == Power::Acorn { words::RUN_AND_THROW } else { words::RUN };
    let controls = [
        (Control::Directions, words::MOVE),
        (Control::Action(JUMP), words::JUMP),
        (Control::Action(RUN), run),
        (Control::Pause, words::PAUSE),
    ];
    frame.prompts.draw(
        hud,
        frame.screen.at(Anchor::BOTTOM) - Vec2::Y * 14.0,
        Anchor::BOTTOM,
        &controls,
    );
}

fn draw_boss(frame: &Frame<'_, Platformer>, hud: &mut Canvas) {
    let mut actors = frame.state.actors.iter().map(|(_, actor)| actor);
    let Some(baron) =
        actors.find(|it| it.kind == Kind::Boss && boss::is_roused(it, frame.state.hero.body.feet))
    else {
        return;
    };
    let bar = Rect::centred(frame.screen.at(Anchor::BOTTOM) - Vec2::Y * 30.0, vec2(360.0, 16.0));
    card(hud, bar);
    let left = bar.size().x * f32::from(baron.health) / f32::from(boss::HEALTH);
    hud.rect(Rect::new(bar.min.x, bar.min.y, left, 16.0), ALARM)
        .gradient(Colour::hex(0xc22a3f))
        .rounding(6.0);
    write(hud, words::BOSS, bar.centre() - Vec2::Y * 32.0, 24.0);
}

fn draw_result(
    frame: &Frame<'_, Platformer>,
    level: &Level,
    best: Option<u32>,
    ticks: f32,
    hud: &mut Canvas,
) {
    let (progress, time) = (&frame.state.progress, frame.state.progress.level_ticks);
    let arrived = ease::overshoot((ticks - 40.0) / 25.0);
    // It keeps to the left, clear of the flag.
    let middle = frame.screen.at(Anchor::TOP) + vec2(-255.0, -130.0 + 350.0 * arrived);
    card(hud, Rect::centred(middle, vec2(420.0, 210.0)));
    write(hud, words::CLEARED, middle - Vec2::Y * 66.0, 46.0).colour(GOLD);
    let is_record = best.is_none_or(|best| time < best);
    let rows: [(&str, &dyn Display); 3] = [
        (words::TIME, &Stopwatch(time)),
        (
            if is_record { words::NEW_BEST } else { words::BEST },
            &Stopwatch(time.min(best.unwrap_or(time))),
        ),
        (words::TIME_BONUS, &progress.time_bonus(level)),
    ];
    for ((name, figure), y) in rows.into_iter().zip([-8.0, 30.0, 68.0]) {
        write(hud, name, middle + vec2(-175.0, y), 26.0).anchor(Anchor::LEFT);
        write(hud, figure, middle + vec2(175.0, y), 26.0).anchor(Anchor::RIGHT);
    }
}

/// Bars that sweep shut before a level begins again or the next one does, and open after.
fn draw_curtain(frame: &Frame<'_, Platformer>, hud: &mut Canvas) {
    const BARS: u8 = 12;
    let (progress, content) = (&frame.state.progress, &frame.setup.content);
    let has_next =
        !frame.setup.single_level && (progress.level as usize) + 1 < content.levels.len();
    let (ticks_from_cut, side) = match progress.stage {
        Stage::Dying(ticks) if progress.lives > 0 => (f32::from(DYING_TICKS - ticks), 0.0),
        Stage::Cleared(ticks) if has_next => (f32::from(CHEERING_TICKS - ticks), 0.0),
        Stage::Playing if frame.ticks > progress.clock => (progress.clock as f32, 1.0),
        _ => return,
    };
    let (size, shut) = (frame.screen.size(), 1.0 - ticks_from_cut / CURTAIN_TICKS);
    for bar in (0..BARS).filter(|_| shut > 0.0).map(|bar| f32::from(bar) / f32::from(BARS)) {
        let width = size.x * ease::smoothstep(shut * 1.5 - bar * 0.5);
        hud.rect(
            Rect::new((size.x - width) * side, size.y * bar, width, size.y / f32::from(BARS))
                .grown(1.0),
            INK,
        );
    }
}
