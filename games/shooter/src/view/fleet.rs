//! Enemies, their bullets, and what they drop.

use std::f32::consts::FRAC_PI_2;

use coinop::math::{Rect, Vec2, vec2};
use coinop::{Canvas, Colour};

use super::art::{Art, ROTOR};
use super::palette::{ALARM, GOLD};
use super::{Frame, cast_shadow, layer, shown};
use crate::rules::{Enemy, Flight, Kind, Mind, Prize, Stage};

const FLASH_TICKS: u8 = 3;
/// With less flashing, a hit glows faintly until after the next shot, so held fire is steady.
const STEADY_TICKS: u8 = 20;
const STEADY_STRENGTH: f32 = 0.4;
/// In radians a second.
const ROTOR_SPEED: f32 = 21.0;
const MINE_SPIN: f32 = 1.2;

pub(super) fn draw(frame: &Frame<'_>, art: &Art, canvas: &mut Canvas) {
    let (game, stage) = (frame.state, frame.state.stage(frame.setup));
    for (_, enemy) in game.enemies.iter() {
        draw_enemy(enemy, stage, frame, art, canvas);
    }
    canvas.layer(layer::PICKUPS);
    for pickup in &game.pickups {
        let place = shown(frame, pickup.position, pickup.velocity);
        let swing = (frame.time * 6.0 + pickup.position.x).sin();
        if pickup.prize == Prize::Medal {
            art.prize(canvas, pickup.prize, place).scale(0.85).rotation(swing * 0.25);
        } else {
            canvas.circle(place, 19.0 + 2.0 * swing, Colour::WHITE.faded(0.7)).stroke(1.5);
            art.prize(canvas, pickup.prize, place);
        }
    }
    // Bullets are over everything, so that nothing can hide one.
    canvas.layer(layer::BULLETS);
    for bullet in game.swarm.iter() {
        let place = shown(frame, bullet.position, bullet.velocity);
        let sprite = art.bit(canvas, bullet.look.index(), place);
        if bullet.look.is_pointed() {
            sprite.rotation(bullet.velocity.to_angle() + FRAC_PI_2);
        }
    }
}

fn draw_enemy(enemy: &Enemy, stage: &Stage, frame: &Frame<'_>, art: &Art, canvas: &mut Canvas) {
    let (wave, place) = (enemy.wave(stage), shown(frame, enemy.position, enemy.velocity));
    let facing = enemy.course.facing.to_angle() - FRAC_PI_2;
    let rotation = match wave.kind {
        Kind::Mine => frame.time * MINE_SPIN,
        Kind::Drone | Kind::Gunship => -enemy.velocity.x * 0.06,
        kind if kind.has_phases() => 0.0,
        _ => facing,
    };
    cast_shadow(art.enemy(canvas.layer(layer::SHADOWS), wave.kind, frame.time, place))
        .rotation(rotation);

    canvas.layer(if wave.kind.has_phases() { layer::BOSSES } else { layer::ENEMIES });
    if wave.mind == Mind::Dive && matches!(enemy.course.flight, Flight::Holding(_)) {
        let sight = Rect::centred(place + enemy.course.facing * 80.0, vec2(2.0, 120.0));
        canvas.rect(sight, GOLD.faded(0.7)).gradient(GOLD.faded(0.0)).rotation(facing);
    }
    // A boss is hit all the time, so it only glints.
    let brightest = if wave.kind.has_phases() { 0.12 } else { 0.8 };
    let (ticks, strength) =
        if frame.reduce_flashing { (STEADY_TICKS, STEADY_STRENGTH) } else { (FLASH_TICKS, 1.0) };
    let flash = if enemy.ticks_since_hurt < ticks { brightest * strength } else { 0.0 };
    art.enemy(canvas, wave.kind, frame.time, place).rotation(rotation).flash(flash);
    if wave.kind.has_phases() {
        draw_machinery(enemy, stage, place, frame, art, canvas);
    }
}

/// A boss's moving parts: its rotors, its exhausts, and a core that beats faster as it weakens.
fn draw_machinery(
    enemy: &Enemy,
    stage: &Stage,
    place: Vec2,
    frame: &Frame<'_>,
    art: &Art,
    canvas: &mut Canvas,
) {
    let (kind, time) = (enemy.wave(stage).kind, frame.time);
    let flicker = f32::from(!frame.reduce_flashing);
    let (rotors, jets): (&[Vec2], &[Vec2]) = match kind {
        Kind::Midboss2 => (&[vec2(54.0, -28.0), vec2(54.0, 26.0)], &[]),
        Kind::Midboss3 => (&[], &[vec2(21.0, -53.0), vec2(37.5, -47.0)]),
        Kind::Boss2 => (&[vec2(106.0, -32.0), vec2(106.0, 28.0)], &[]),
        Kind::Boss3 => (&[vec2(86.0, -10.0)], &[vec2(28.0, -84.0), vec2(48.5, -76.0)]),
        _ => (&[], &[]),
    };
    for side in [Vec2::ONE, vec2(-1.0, 1.0)] {
        for &rotor in rotors {
            art.bit(canvas, ROTOR, place + rotor * side).rotation(time * ROTOR_SPEED * side.x);
        }
        for &jet in jets {
            let length = 26.0 + 5.0 * flicker * (time * 40.0 + jet.x).sin();
            let flame =
                Rect::centred(place + jet * side - Vec2::Y * length / 2.0, vec2(9.0, length));
            canvas
                .rect(flame, Colour::CLEAR)
                .gradient(Colour::hex(0x8fe8ff))
                .rounding(4.5)
                .additive(true);
        }
    }
    let is_weak = enemy.hp * 3 < enemy.attack(stage).hp;
    let (colour, rate) = if is_weak { (ALARM, 16.0) } else { (GOLD, 5.0) };
    let radius = 6.5 + flicker * (time * rate).sin();
    canvas.circle(place, radius * 2.2, colour.faded(0.55)).blur(18.0).additive(true);
    canvas.circle(place, radius, Colour::WHITE).gradient(colour);
}
