//! The players' planes, with their shots, shields and bombs.

use std::f32::consts::{FRAC_PI_2, TAU};

use coinop::math::{Rect, Vec2, vec2};
use coinop::{Canvas, Colour, TICKS_PER_SECOND, ease};

use super::art::Art;
use super::palette::{ALARM, GOLD, INK, TEAMS};
use super::{Frame, cast_shadow, layer, shown};
use crate::rules::{FIELD, Life, Pilot};

const BANK_HALF_LIFE: f32 = 0.05;
const FOCUS_HALF_LIFE: f32 = 0.04;
/// The next plane flies in from below during the last of the wait for it, in ticks.
const ARRIVAL_TICKS: f32 = 30.0;
/// A shield flickers, or with less flashing fades, when it has fewer ticks than this left.
const SHIELD_WARNING: u16 = 45;

/// How far each seat's plane is banked, and how far its focus marks are shown.
#[derive(Default)]
pub(super) struct Planes {
    banks: [f32; 2],
    focus: [f32; 2],
}

impl Planes {
    pub(super) fn update(&mut self, frame: &Frame<'_>) {
        for (seat, pilot) in frame.state.pilots.iter().enumerate() {
            let bank = pilot.velocity.x / frame.setup.content.tuning.speed * 1.2;
            self.banks[seat] = ease::follow(self.banks[seat], bank, BANK_HALF_LIFE, frame.dt);
            let focus = f32::from(pilot.is_focused);
            self.focus[seat] = ease::follow(self.focus[seat], focus, FOCUS_HALF_LIFE, frame.dt);
        }
    }

    pub(super) fn draw(&self, frame: &Frame<'_>, art: &Art, canvas: &mut Canvas) {
        canvas.layer(layer::SHOTS);
        for shot in &frame.state.shots {
            let place = shown(frame, shot.position, shot.velocity);
            let sprite = art.shot(canvas, shot.seat, shot.is_focused, place);
            sprite.rotation(shot.velocity.to_angle() + FRAC_PI_2);
        }
        for (seat, pilot) in frame.state.pilots.iter().enumerate() {
            draw_blast(pilot, TEAMS[seat], frame, canvas.layer(layer::SHOTS));
            let place = match pilot.life {
                Life::Out => continue,
                Life::Down(ticks) => {
                    let arrived = ease::out(1.0 - f32::from(ticks) / ARRIVAL_TICKS);
                    vec2(pilot.home.x, FIELD.max.y + 60.0).lerp(pilot.home, arrived)
                }
                _ => shown(frame, pilot.position, pilot.velocity),
            };
            let is_struck = matches!(pilot.life, Life::Struck(_));
            draw_plane(art, seat, self.banks[seat], frame.time, place, is_struck, canvas);
            if pilot.is_in_play() {
                self.draw_marks(seat, place, frame, canvas);
            }
        }
    }

    fn draw_marks(&self, seat: usize, place: Vec2, frame: &Frame<'_>, canvas: &mut Canvas) {
        let (pilot, team, focus) = (&frame.state.pilots[seat], TEAMS[seat], self.focus[seat]);
        let tuning = &frame.setup.content.tuning;
        let shield = match pilot.shield {
            ticks if ticks > SHIELD_WARNING => 1.0,
            ticks if frame.reduce_flashing => f32::from(ticks) / f32::from(SHIELD_WARNING),
            ticks => f32::from(ticks % 10 > 4),
        };
        if shield > 0.0 {
            canvas.circle(place, 31.0, team.faded(0.18 * shield)).additive(true);
            canvas.circle(place, 31.0, team.faded(shield)).stroke(2.0);
        }
        if frame.setup.players > 1 {
            let tag = canvas.text(seat + 1, place + vec2(22.0, 22.0));
            tag.size(15.0).bold(true).colour(team).outline(INK);
        }
        canvas.layer(layer::MARKS);
        if let Life::Struck(ticks) = pilot.life {
            canvas.circle(place, 8.0 + f32::from(ticks) * 7.0, ALARM).stroke(4.0);
        }
        if focus < 0.02 {
            return;
        }
        canvas.opacity = focus;
        for mark in 0..4 {
            let way = Vec2::from_angle(frame.time * 2.0 + mark as f32 * TAU / 4.0);
            let reach = way * tuning.graze_radius * (2.0 - focus);
            canvas.line(place + reach, place + reach + way * 5.0, 2.0, team);
        }
        // What is drawn is the very polygon that the rules test.
        outline(&tuning.hull, place, 6.0, INK, canvas);
        canvas.circle(place, 4.0, Colour::WHITE).gradient(GOLD);
        outline(&tuning.hull, place, 2.0, GOLD, canvas);
        canvas.opacity = 1.0;
    }
}

pub(super) fn draw_plane(
    art: &Art,
    seat: usize,
    bank: f32,
    time: f32,
    place: Vec2,
    is_struck: bool,
    canvas: &mut Canvas,
) {
    cast_shadow(art.plane(canvas.layer(layer::SHADOWS), seat, bank, time, place));
    canvas.layer(layer::PLANES);
    for side in [-1.0, 1.0] {
        let tip = place + vec2(side * (21.0 - 5.0 * bank.abs()), 32.0);
        let vapour = Colour::WHITE.faded(0.3 + 0.3 * bank.abs());
        canvas.rect(Rect::centred(tip, vec2(1.6, 52.0)), vapour).gradient(vapour.faded(0.0));
    }
    art.plane(canvas, seat, bank, time, place).flash(if is_struck { 0.8 } else { 0.0 });
}

pub(super) fn outline(hull: &[Vec2], place: Vec2, width: f32, colour: Colour, canvas: &mut Canvas) {
    for (&from, &to) in hull.iter().zip(hull.iter().cycle().skip(1)) {
        canvas.line(place + from, place + to, width, colour);
    }
}

/// Rings of short strokes roll out for as long as the bomb lasts. The first is its true front.
fn draw_blast(pilot: &Pilot, team: Colour, frame: &Frame<'_>, canvas: &mut Canvas) {
    const RING_TICKS: u16 = 18;
    const STROKES: u8 = 48;
    let (Some(blast), tuning) = (pilot.blast, &frame.setup.content.tuning) else { return };
    let last_ring = tuning.bomb_ticks.saturating_sub(TICKS_PER_SECOND as u16 / 2);
    for born in (0..=blast.age.min(last_ring)).rev().filter(|born| born % RING_TICKS == 0).take(3) {
        let radius = (f32::from(blast.age - born) + frame.blend) * tuning.bomb_speed;
        let fade = 1.0 - radius / FIELD.size().length();
        for stroke in 0..STROKES {
            let way = Vec2::from_angle(f32::from(stroke) * TAU / f32::from(STROKES));
            let size = vec2(radius * TAU / f32::from(STROKES), radius.min(60.0));
            let place = blast.centre + way * (radius - size.y / 2.0);
            let wave = canvas.rect(Rect::centred(place, size), team.faded(0.0));
            let crest = team.mix(Colour::WHITE, 0.5).faded(fade.max(0.0));
            wave.gradient(crest).rotation(way.to_angle() - FRAC_PI_2).additive(true);
        }
    }
}
