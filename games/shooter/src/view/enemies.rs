//! Draws the enemies, their bullets and the pickups.

use std::f32::consts::FRAC_PI_2;

use coinop::math::{Rect, Vec2, vec2};
use coinop::{Canvas, Colour};

use super::art::{Art, ROTOR_FRAME};
use super::frame::{Frame, interpolate};
use super::layer;
use super::palette::{GOLD, RED};
use crate::content::{Behaviour, EnemyKind, PickupKind};
use crate::rules::Enemy;

const FLASH_TICKS: u8 = 3;
/// With reduced flashing, a hit makes a faint glow that outlasts the gap between shots.
const GLOW_TICKS: u8 = 20;
const GLOW_STRENGTH: f32 = 0.4;
const ROTOR_RADIANS_PER_SECOND: f32 = 21.0;
const MINE_RADIANS_PER_SECOND: f32 = 1.2;

pub(super) fn draw(frame: &Frame<'_>, art: &Art, canvas: &mut Canvas) {
    let game = frame.state;
    for enemy in game.enemies() {
        draw_enemy(enemy, frame, art, canvas);
    }
    canvas.layer(layer::PICKUPS);
    for pickup in &game.pickups {
        let position = interpolate(frame, pickup.position, pickup.velocity);
        let swing = (frame.time * 6.0 + pickup.position.x).sin();
        if pickup.kind == PickupKind::Medal {
            art.pickup(pickup.kind).draw(canvas, position).scale(0.85).rotation(swing * 0.25);
        } else {
            canvas.circle(position, 19.0 + 2.0 * swing, Colour::WHITE.faded(0.7)).stroke(1.5);
            art.pickup(pickup.kind).draw(canvas, position);
        }
    }
    // Bullets are drawn above the other sprites, so that none can be hidden.
    canvas.layer(layer::ENEMY_BULLETS);
    for bullet in game.bullets.iter() {
        let position = interpolate(frame, bullet.position, bullet.velocity);
        let sprite = art.small_sprite(bullet.style.sprite_frame()).draw(canvas, position);
        if bullet.style.faces_velocity() {
            sprite.rotation(bullet.velocity.to_angle() + FRAC_PI_2);
        }
    }
}

fn draw_enemy(enemy: &Enemy, frame: &Frame<'_>, art: &Art, canvas: &mut Canvas) {
    let wave = enemy.wave(frame.state.stage(frame.setup));
    let position = interpolate(frame, enemy.position, enemy.velocity);
    let facing = enemy.movement.facing.to_angle() - FRAC_PI_2;
    let rotation = rotation_of(enemy, wave.kind, frame.time);
    let image = art.enemy(wave.kind, frame.time);
    image.draw_shadow(canvas, position).rotation(rotation);

    canvas.layer(if wave.kind.is_any_boss() { layer::BOSSES } else { layer::ENEMIES });
    if wave.behaviour == Behaviour::Dive && enemy.movement.is_holding() {
        let aim_line = Rect::centred(position + enemy.movement.facing * 80.0, vec2(2.0, 120.0));
        canvas.rect(aim_line, GOLD.faded(0.7)).gradient(GOLD.faded(0.0)).rotation(facing);
    }
    // A boss is hit all the time, so its flash is faint.
    let max_flash = if wave.kind.is_any_boss() { 0.12 } else { 0.8 };
    let (ticks, strength) =
        if frame.reduce_flashing { (GLOW_TICKS, GLOW_STRENGTH) } else { (FLASH_TICKS, 1.0) };
    let flash = if enemy.ticks_since_damage < ticks { max_flash * strength } else { 0.0 };
    image.draw(canvas, position).rotation(rotation).flash(flash);
    if wave.kind.is_any_boss() {
        draw_boss_parts(enemy, frame, art, canvas);
    }
}

pub(super) fn rotation_of(enemy: &Enemy, kind: EnemyKind, time: f32) -> f32 {
    match kind {
        EnemyKind::Mine => time * MINE_RADIANS_PER_SECOND,
        EnemyKind::Drone | EnemyKind::Gunship => -enemy.velocity.x * 0.06,
        _ if kind.is_any_boss() => 0.0,
        _ => enemy.movement.facing.to_angle() - FRAC_PI_2,
    }
}

/// Draws a boss's rotors and jet flames, and a core that pulses faster when its health is low.
fn draw_boss_parts(enemy: &Enemy, frame: &Frame<'_>, art: &Art, canvas: &mut Canvas) {
    let stage = frame.state.stage(frame.setup);
    let position = interpolate(frame, enemy.position, enemy.velocity);
    let time = frame.time;
    let flicker = f32::from(!frame.reduce_flashing);
    let (rotors, jets): (&[Vec2], &[Vec2]) = match enemy.wave(stage).kind {
        EnemyKind::Midboss2 => (&[vec2(54.0, -28.0), vec2(54.0, 26.0)], &[]),
        EnemyKind::Midboss3 => (&[], &[vec2(21.0, -53.0), vec2(37.5, -47.0)]),
        EnemyKind::Boss2 => (&[vec2(106.0, -32.0), vec2(106.0, 28.0)], &[]),
        EnemyKind::Boss3 => (&[vec2(86.0, -10.0)], &[vec2(28.0, -84.0), vec2(48.5, -76.0)]),
        _ => (&[], &[]),
    };
    for side in [Vec2::ONE, vec2(-1.0, 1.0)] {
        for &rotor in rotors {
            let sprite = art.small_sprite(ROTOR_FRAME).draw(canvas, position + rotor * side);
            sprite.rotation(time * ROTOR_RADIANS_PER_SECOND * side.x);
        }
        for &jet in jets {
            let length = 26.0 + 5.0 * flicker * (time * 40.0 + jet.x).sin();
            let centre = position + jet * side - Vec2::Y * length / 2.0;
            let flame = canvas.rect(Rect::centred(centre, vec2(9.0, length)), Colour::CLEAR);
            flame.gradient(Colour::hex(0x8fe8ff)).rounding(4.5).additive(true);
        }
    }
    let has_low_hp = enemy.hp * 3 < enemy.attack(stage).hp;
    let (colour, rate) = if has_low_hp { (RED, 16.0) } else { (GOLD, 5.0) };
    let radius = 6.5 + flicker * (time * rate).sin();
    canvas.circle(position, radius * 2.2, colour.faded(0.55)).blur(18.0).additive(true);
    canvas.circle(position, radius, Colour::WHITE).gradient(colour);
}
