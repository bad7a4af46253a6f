//! The score, lives, power bar and the figures that pop up.

use coinop::math::{Rect, Vec2, Vec3, vec2};
use coinop::{Anchor, Camera3d, Canvas, Colour, Control, Frame, Phase, ease};

use super::{BLOSSOM, PLUM, POWER_BAR, words};
use crate::rules::{Event, Hop, JUMP, Piece};

const MARGIN: f32 = 30.0;
const GOLD: Colour = Colour::hex(0xffd44d);
const POP_SECONDS: f32 = 1.0;
const BAR_SIZE: Vec2 = vec2(120.0, 14.0);
/// The charge that fills the bar, and the marks along it.
const BAR_TICKS: f32 = 100.0;
const BAR_MARKS: u8 = 5;
/// The controls are shown until so many platforms are passed.
const TAUGHT_BY: u32 = 4;

/// Points rising from where they were earned.
#[derive(Clone, Copy, Default)]
struct Pop {
    points: u32,
    streak: u32,
    at: Vec3,
    seconds: f32,
}

pub(super) struct Hud {
    pop: Pop,
    has_bar: bool,
}

impl Hud {
    pub(super) fn new() -> Self {
        Self { pop: Pop { seconds: POP_SECONDS, ..Pop::default() }, has_bar: true }
    }

    pub(super) fn update(&mut self, frame: &Frame<'_, Hop>) {
        self.has_bar ^= frame.devices.is_pressed(POWER_BAR);
        self.pop.seconds += frame.dt;
        let at = frame.state.position;
        for event in frame.events {
            match *event {
                Event::Landed(points @ 1..) => {
                    self.pop = Pop { points, streak: frame.state.score.streak, at, seconds: 0.0 }
                }
                Event::Bonus(points) => self.pop = Pop { points, streak: 0, at, seconds: 0.0 },
                _ => {}
            }
        }
    }

    pub(super) fn draw(
        &self,
        frame: &Frame<'_, Hop>,
        best: Option<i64>,
        camera: Camera3d,
        hud: &mut Canvas,
    ) {
        let hop = frame.state;
        let swell = 1.25 - 0.25 * ease::out(self.pop.seconds / 0.3);
        let score =
            hud.text(hop.score.points, vec2(MARGIN + 6.0, MARGIN + 34.0)).anchor(Anchor::LEFT);
        score.size(88.0).bold(true).outline(PLUM).scale(swell);
        if let Some(best) = best {
            let place = vec2(MARGIN + 8.0, MARGIN + 98.0);
            hud.text(format_args!("{} {best}", words::BEST), place)
                .anchor(Anchor::LEFT)
                .size(26.0)
                .bold(true)
                .colour(PLUM);
        }
        draw_distance(hud, hop.course.number(), frame.screen.at(Anchor::TOP) + Vec2::Y * 44.0);
        if hop.course.is_wild() {
            draw_lives(hud, hop.lives, vec2(frame.screen.size().x - MARGIN - 16.0, MARGIN + 26.0));
        }

        let above = |point: Vec3, height: f32| {
            camera.to_hud(frame.screen, point + Vec3::Y * height).unwrap_or_default()
        };
        self.draw_pop(hud, above(self.pop.at, 9.0));
        match hop.piece {
            Piece::Charging { ticks, .. } if self.has_bar => {
                draw_bar(hud, above(hop.position, 7.5), ticks as f32 / BAR_TICKS)
            }
            Piece::Standing { landed: Some(landed), bonus_due: true }
                if self.pop.seconds > POP_SECONDS * 0.6 =>
            {
                let place = above(hop.position, 9.0);
                draw_bar(
                    hud,
                    place,
                    frame.seconds_since(landed) / frame.setup.content.stay_seconds,
                );
                hud.text(words::WAIT, place - Vec2::Y * 28.0).size(24.0).bold(true).outline(PLUM);
            }
            _ => {}
        }
        if frame.phase == Phase::Playing && hop.course.number() < TAUGHT_BY {
            let row = [
                (Control::Action(JUMP), words::JUMP),
                (Control::Action(POWER_BAR), words::POWER_BAR),
                (Control::Pause, words::PAUSE),
            ];
            frame.prompts.draw(
                hud,
                frame.screen.at(Anchor::BOTTOM) - Vec2::Y * 18.0,
                Anchor::BOTTOM,
                &row,
            );
        }
    }

    fn draw_pop(&self, hud: &mut Canvas, from: Vec2) {
        let Pop { points, streak, seconds, .. } = self.pop;
        let progress = seconds / POP_SECONDS;
        if progress >= 1.0 {
            return;
        }
        let (place, scale) =
            (from - Vec2::Y * 50.0 * ease::out(progress), ease::overshoot(progress * 5.0));
        hud.opacity = 1.0 - ease::smoothstep(progress * 3.0 - 2.0);
        let colour = if points > 1 { GOLD } else { Colour::WHITE };
        hud.text(format_args!("+{points}"), place)
            .size(54.0)
            .bold(true)
            .colour(colour)
            .outline(PLUM)
            .scale(scale);
        if streak > 0 {
            let place = place - Vec2::Y * 44.0;
            hud.text(format_args!("{} ×{streak}", words::CENTRE), place)
                .size(26.0)
                .bold(true)
                .outline(PLUM)
                .scale(scale);
        }
        hud.opacity = 1.0;
    }
}

fn draw_distance(hud: &mut Canvas, platforms: u32, centre: Vec2) {
    let tag = Rect::centred(centre, vec2(210.0, 44.0));
    hud.rect(tag.grown(3.0), Colour::WHITE).rounding(25.0);
    hud.rect(tag, PLUM.mix(BLOSSOM, 0.2)).gradient(PLUM).rounding(22.0);
    hud.text(format_args!("{} {platforms}", words::PLATFORMS), centre)
        .size(26.0)
        .bold(true)
        .fit(186.0);
}

fn draw_bar(hud: &mut Canvas, centre: Vec2, fill: f32) {
    let bar = Rect::centred(centre, BAR_SIZE);
    hud.rect(bar.grown(5.0), Colour::WHITE).rounding(12.0);
    hud.rect(bar.grown(2.5), PLUM).rounding(10.0);
    let filled =
        Rect { max: vec2(bar.min.x + BAR_SIZE.x * fill.clamp(0.04, 1.0), bar.max.y), ..bar };
    hud.rect(filled, GOLD).gradient(BLOSSOM).rounding(7.0);
    for mark in 1..BAR_MARKS {
        let x = bar.min.x + BAR_SIZE.x * f32::from(mark) / f32::from(BAR_MARKS);
        hud.line(vec2(x, bar.min.y + 3.0), vec2(x, bar.max.y - 3.0), 2.0, Colour::WHITE.faded(0.6));
    }
}

/// One dumpling on a skewer for each life.
fn draw_lives(hud: &mut Canvas, lives: u8, right: Vec2) {
    let ends = (right + Vec2::X * 26.0, right - Vec2::X * 126.0);
    hud.line(ends.0, ends.1, 11.0, PLUM);
    hud.line(ends.0, ends.1, 5.0, Colour::hex(0xf0cf96));
    for (life, colour) in (0..lives).zip([0x9fd873, 0xfffaf0, 0xff9fbe].map(Colour::hex)) {
        let centre = right - Vec2::X * (8.0 + 38.0 * f32::from(life));
        hud.circle(centre, 21.0, PLUM);
        hud.circle(centre, 17.5, colour.mix(Colour::WHITE, 0.4)).gradient(colour.mix(PLUM, 0.12));
    }
}
