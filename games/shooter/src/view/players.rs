//! Draws the players' planes, with their shots, shields, hitboxes and bomb blasts.

use std::f32::consts::{FRAC_PI_2, TAU};

use coinop::math::{Rect, Vec2, vec2};
use coinop::{Canvas, Colour, Sprite, TICKS_PER_SECOND, ease};

use super::art::{Art, SheetFrame};
use super::frame::{Frame, interpolate};
use super::layer;
use super::palette::{GOLD, NAVY, PLAYER_COLOURS, RED};
use crate::content::FIELD;
use crate::rules::{Player, PlayerState, Shooter};

const BANK_HALF_LIFE_SECONDS: f32 = 0.05;
const FOCUS_HALF_LIFE_SECONDS: f32 = 0.04;
/// A respawning plane flies in from below during the last ticks of its wait.
const ARRIVAL_TICKS: f32 = 30.0;
/// A shield flickers in its last ticks, or fades if the player has reduced flashing.
const SHIELD_WARNING_TICKS: u32 = 45;

/// A plane banks as it moves sideways, and shows its hitbox while the focus button is held.
#[derive(Default)]
pub(super) struct PlayersView {
    banks: [f32; 2],
    focus_fades: [f32; 2],
}

impl PlayersView {
    pub(super) fn update(&mut self, frame: &Frame<'_>) {
        for (index, player) in frame.state.players.iter().enumerate() {
            let bank = player.velocity.x / frame.setup.content.tuning.speed * 1.2;
            self.banks[index] =
                ease::follow(self.banks[index], bank, BANK_HALF_LIFE_SECONDS, frame.dt);
            let focus = f32::from(player.is_focused);
            self.focus_fades[index] =
                ease::follow(self.focus_fades[index], focus, FOCUS_HALF_LIFE_SECONDS, frame.dt);
        }
    }

    pub(super) fn draw(&self, frame: &Frame<'_>, art: &Art, canvas: &mut Canvas) {
        canvas.layer(layer::PLAYER_SHOTS);
        for shot in &frame.state.shots {
            let position = interpolate(frame, shot.position, shot.velocity);
            let sprite = art.shot(shot.player_index, shot.is_focused).draw(canvas, position);
            sprite.rotation(shot.velocity.to_angle() + FRAC_PI_2);
        }
        for (index, player) in frame.state.players.iter().enumerate() {
            draw_blast(player, PLAYER_COLOURS[index], frame, canvas.layer(layer::PLAYER_SHOTS));
            let position = match player.state {
                PlayerState::NoLives => continue,
                PlayerState::Respawning(ticks) => {
                    let eased = ease::out(1.0 - f32::from(ticks) / ARRIVAL_TICKS);
                    vec2(player.spawn_point.x, FIELD.max.y + 60.0).lerp(player.spawn_point, eased)
                }
                _ => interpolate(frame, player.position, player.velocity),
            };
            let is_hit = matches!(player.state, PlayerState::Hit(_));
            let bank = self.banks[index];
            let plane = draw_plane(art.player(index, bank, frame.time), bank, position, canvas);
            plane.flash(if is_hit { 0.8 } else { 0.0 });
            if player.is_on_field() {
                self.draw_overlay(index, position, frame, canvas);
            }
        }
    }

    /// Draws a player's shield, number and hitbox.
    fn draw_overlay(&self, index: usize, position: Vec2, frame: &Frame<'_>, canvas: &mut Canvas) {
        let player = &frame.state.players[index];
        let player_colour = PLAYER_COLOURS[index];
        let focus = self.focus_fades[index];
        let tuning = &frame.setup.content.tuning;
        let shield = match player.shield.ticks_left() {
            ticks if ticks > SHIELD_WARNING_TICKS => 1.0,
            ticks if frame.reduce_flashing => ticks as f32 / SHIELD_WARNING_TICKS as f32,
            ticks => f32::from(ticks % 10 > 4),
        };
        if shield > 0.0 {
            canvas.circle(position, 31.0, player_colour.faded(0.18 * shield)).additive(true);
            canvas.circle(position, 31.0, player_colour.faded(shield)).stroke(2.0);
        }
        if frame.setup.players > 1 {
            let number_label = canvas.text(index + 1, position + vec2(22.0, 22.0));
            number_label.size(15.0).bold(true).colour(player_colour).outline(NAVY);
        }
        canvas.layer(layer::HITBOXES);
        if let PlayerState::Hit(ticks) = player.state {
            canvas.circle(position, 8.0 + f32::from(ticks) * 7.0, RED).stroke(4.0);
        }
        if focus < 0.02 {
            return;
        }
        canvas.opacity = focus;
        for mark in 0..4 {
            let direction = Vec2::from_angle(frame.time * 2.0 + mark as f32 * TAU / 4.0);
            let offset = direction * tuning.graze_radius * (2.0 - focus);
            canvas.line(position + offset, position + offset + direction * 5.0, 2.0, player_colour);
        }
        // This is exactly the polygon that the rules test.
        draw_hitbox(&tuning.hitbox, position, 6.0, NAVY, canvas);
        canvas.circle(position, 4.0, Colour::WHITE).gradient(GOLD);
        draw_hitbox(&tuning.hitbox, position, 2.0, GOLD, canvas);
        canvas.opacity = 1.0;
    }
}

/// Draws a plane with its shadow and vapour trails, and returns the plane's sprite.
pub(super) fn draw_plane<'c>(
    image: SheetFrame<'_>,
    bank: f32,
    position: Vec2,
    canvas: &'c mut Canvas,
) -> &'c mut Sprite {
    image.draw_shadow(canvas, position);
    canvas.layer(layer::PLAYERS);
    for side in [-1.0, 1.0] {
        let tip = position + vec2(side * (21.0 - 5.0 * bank.abs()), 32.0);
        let vapour = Colour::WHITE.faded(0.3 + 0.3 * bank.abs());
        canvas.rect(Rect::centred(tip, vec2(1.6, 52.0)), vapour).gradient(vapour.faded(0.0));
    }
    image.draw(canvas, position)
}

pub(super) fn draw_hitbox(
    hitbox: &[Vec2],
    origin: Vec2,
    width: f32,
    colour: Colour,
    canvas: &mut Canvas,
) {
    for (&from, &to) in hitbox.iter().zip(hitbox.iter().cycle().skip(1)) {
        canvas.line(origin + from, origin + to, width, colour);
    }
}

/// Draws expanding rings of short segments while a bomb lasts. The first ring is the blast's edge.
fn draw_blast(player: &Player, player_colour: Colour, frame: &Frame<'_>, canvas: &mut Canvas) {
    const TICKS_PER_RING: u16 = 18;
    const SEGMENTS: u8 = 48;
    let Some(blast) = player.blast else { return };
    let tuning = &frame.setup.content.tuning;
    let last_ring_tick = tuning.bomb_ticks.saturating_sub(TICKS_PER_SECOND as u16 / 2);
    let newest_first = (0..=blast.age_ticks.min(last_ring_tick)).rev();
    for start_tick in newest_first.filter(|tick| tick % TICKS_PER_RING == 0).take(3) {
        let radius = (f32::from(blast.age_ticks - start_tick) + frame.blend) * tuning.bomb_speed;
        let fade = 1.0 - radius / FIELD.size().length();
        for index in 0..SEGMENTS {
            let direction = Vec2::from_angle(f32::from(index) * TAU / f32::from(SEGMENTS));
            let size = vec2(radius * TAU / f32::from(SEGMENTS), radius.min(60.0));
            let position = blast.centre + direction * (radius - size.y / 2.0);
            let segment = canvas.rect(Rect::centred(position, size), player_colour.faded(0.0));
            let colour = player_colour.mix(Colour::WHITE, 0.5).faded(fade.max(0.0));
            segment.gradient(colour).rotation(direction.to_angle() - FRAC_PI_2).additive(true);
        }
    }
}

/// Draws the plane of another run faintly, with that run's score so far.
pub(super) fn draw_rival(state: &Shooter, art: &Art, time: f32, canvas: &mut Canvas) {
    let player = &state.players[0];
    if player.is_on_field() {
        art.player(0, 0.0, time)
            .draw(canvas.layer(layer::PLAYERS), player.position)
            .flash(0.4)
            .opacity(0.4);
        canvas.text(state.progress.score, player.position + Vec2::Y * 32.0).size(13.0).opacity(0.7);
    }
}
