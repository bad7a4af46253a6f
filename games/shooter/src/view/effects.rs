//! Responds to events with explosions, sparks, screen shake and floating text.

use std::f32::consts::{PI, TAU};

use coinop::math::{Vec2, vec2};
use coinop::{
    Assets, Canvas, Colour, Effect, Fleeting, Lighting2d, Particles, Rng, Shake, Speck, ease,
};

use super::art::{Art, EXPLOSION_SECONDS};
use super::frame::Frame;
use super::palette::{GOLD, NAVY, PLAYER_COLOURS};
use super::{layer, strings};
use crate::content::{EnemyKind, PickupKind};
use crate::rules::{Event, EventKind};

const FIRELIGHT: Colour = Colour::hex(0xff9a40);
/// One unit of an [`Effect`] is this many pixels of the field.
const PARTICLE_SCALE: f32 = 28.0;
const MAX_SHAKE_PIXELS: f32 = 9.0;
const POPUP_SECONDS: f32 = 1.0;
/// How long a destroyed boss, called a wreck, burns and sinks before it blows apart.
pub(super) const BOSS_DEATH_SECONDS: f32 = 1.5;
const SINK_PIXELS_PER_SECOND: f32 = 26.0;
const WRECK_EXPLOSIONS_PER_SECOND: f32 = 22.0;

const SPARKS: Effect = Effect {
    count: 2.0,
    life: (0.1, 0.22),
    radius: 0.0,
    spread: (1.2, PI),
    speed: (3.0, 8.0),
    size: (0.5, 0.1),
    gravity: 0.0,
    additive: true,
    ..Effect::SPARKLE
};
const DEBRIS: Effect = Effect {
    speck: Speck::Chip,
    count: 9.0,
    life: (0.4, 0.9),
    spread: (0.0, PI),
    speed: (3.0, 9.0),
    gravity: 5.0,
    drag: 3.0,
    spin: 12.0,
    size: (0.32, 0.08),
    colour: (Colour::hex(0xffc46b), Colour::hex(0x2a2130)),
    ..Effect::DUST
};
const SHOCKWAVE: Effect = Effect {
    speck: Speck::Ring,
    count: 1.0,
    life: (0.28, 0.28),
    speed: (0.0, 0.0),
    size: (0.8, 3.6),
    colour: (Colour::rgba(255, 240, 200, 200), Colour::rgba(255, 160, 60, 0)),
    ..SPARKS
};
const BULLET_CLEARED_SPARK: Effect =
    Effect { count: 1.0, life: (0.35, 0.7), speed: (0.3, 1.5), size: (0.8, 0.0), ..SPARKS };

struct Explosion {
    position: Vec2,
    size: f32,
    rotation: f32,
}

/// Floating text that shows a word, a number of points, or both.
struct Popup {
    word: &'static str,
    points: u32,
    position: Vec2,
}

/// A `Fleeting` is a list whose items expire after a given time.
pub(super) struct Effects {
    particles: Particles,
    explosions: Fleeting<Explosion>,
    /// Each destroyed boss, with the position at which it began to sink.
    wrecks: Fleeting<(EnemyKind, Vec2)>,
    popups: Fleeting<Popup>,
    shake: Shake,
    rng: Rng,
}

impl Effects {
    pub(super) fn new(assets: &mut Assets) -> Self {
        Self {
            particles: Particles::new(assets, PARTICLE_SCALE),
            explosions: Fleeting::default(),
            wrecks: Fleeting::default(),
            popups: Fleeting::default(),
            shake: Shake::default(),
            rng: Rng::new(0),
        }
    }

    pub(super) fn clear(&mut self) {
        self.particles.clear();
        self.explosions.clear();
        self.wrecks.clear();
        self.popups.clear();
    }

    /// The camera's offset, in pixels.
    pub(super) fn shake_offset(&self) -> Vec2 {
        self.shake.offset() * MAX_SHAKE_PIXELS
    }

    /// Advances every effect, and returns whether a boss's wreck blew apart in this frame.
    pub(super) fn update(&mut self, frame: &Frame<'_>) -> bool {
        self.shake.update(frame);
        self.particles.update(frame.dt);
        self.explosions.update(frame.dt);
        self.popups.update(frame.dt);
        for event in frame.events {
            self.handle_event(event);
        }
        self.update_wrecks(frame.dt)
    }

    fn handle_event(&mut self, &Event { kind, position }: &Event) {
        match kind {
            EventKind::ShotHitEnemy => self.particles.burst_2d(&SPARKS, position),
            EventKind::BulletCancelled => self.particles.burst_2d(&BULLET_CLEARED_SPARK, position),
            EventKind::Grazed => {
                let sparks = SPARKS.coloured(Colour::WHITE, PLAYER_COLOURS[0]).counted(4.0);
                self.particles.burst_2d(&sparks, position);
            }
            EventKind::Destroyed(kind) if kind.is_any_boss() => {
                self.wrecks.add((kind, position), BOSS_DEATH_SECONDS);
            }
            EventKind::Destroyed(kind) => self.explode(position, explosion_scale(kind)),
            EventKind::PhaseEnded { bonus } => {
                self.explode(position, 2.2);
                if bonus > 0 {
                    self.add_popup(strings::BONUS, bonus, position + Vec2::Y * 100.0);
                }
            }
            EventKind::Collected { pickup, points } => {
                self.particles.burst_2d(&Effect::SPARKLE.counted(5.0), position);
                let word = match pickup {
                    PickupKind::Power if points == 0 => strings::POWER_UP,
                    PickupKind::Bomb if points == 0 => strings::EXTRA_BOMB,
                    PickupKind::Life if points == 0 => strings::EXTRA_LIFE,
                    _ => "",
                };
                self.add_popup(word, points, position);
            }
            EventKind::ExtraLife => {
                self.add_popup(strings::EXTRA_LIFE, 0, position - Vec2::Y * 30.0)
            }
            EventKind::BombUsed => self.shake.add(0.9),
            EventKind::LifeLost => {
                self.explode(position, 2.0);
                let fireworks = Effect::FIREWORKS.coloured(Colour::WHITE, PLAYER_COLOURS[0]);
                self.particles.burst_2d(&fireworks, position);
                self.shake.add(0.6);
            }
            _ => {}
        }
    }

    fn explode(&mut self, position: Vec2, size: f32) {
        self.add_fireball(position, size);
        let debris = DEBRIS.counted(DEBRIS.count * size).scaled(size.sqrt());
        self.particles.burst_2d(&debris, position);
        self.particles.burst_2d(&SHOCKWAVE.scaled(size), position);
        self.shake.add(0.12 * size * size);
    }

    fn add_fireball(&mut self, position: Vec2, size: f32) {
        let rotation = self.rng.float(0.0..TAU);
        self.explosions.add(Explosion { position, size, rotation }, EXPLOSION_SECONDS);
    }

    /// Pickups often come several at a time, so a new popup replaces nearby points-only popups.
    fn add_popup(&mut self, word: &'static str, points: u32, position: Vec2) {
        self.popups.retain(|old| !old.word.is_empty() || old.position.distance(position) > 40.0);
        self.popups.add(Popup { word, points, position }, POPUP_SECONDS);
    }

    fn update_wrecks(&mut self, dt: f32) -> bool {
        let mut has_exploded = false;
        for index in 0.. {
            let Some((kind, position, seconds)) = self.sinking_wrecks().nth(index) else { break };
            let size = kind.defaults().size;
            if seconds + dt >= BOSS_DEATH_SECONDS {
                has_exploded = true;
                self.explode(position, explosion_scale(kind) * 0.8);
                for side in [-0.4, 0.4] {
                    self.add_fireball(position + Vec2::X * size.x * side, 1.8);
                }
            } else if self.rng.chance(WRECK_EXPLOSIONS_PER_SECOND * dt) {
                let offset = vec2(self.rng.float(-0.55..0.55), self.rng.float(-0.55..0.55));
                self.explode(position + offset * size, 0.9);
            }
        }
        self.wrecks.update(dt);
        has_exploded
    }

    /// Each wreck's kind, current position and age in seconds.
    fn sinking_wrecks(&self) -> impl Iterator<Item = (EnemyKind, Vec2, f32)> {
        let sink = |start: Vec2, age: f32| start + Vec2::Y * SINK_PIXELS_PER_SECOND * age;
        self.wrecks.iter().map(move |(&(kind, start), age)| (kind, sink(start, age), age))
    }

    /// Each explosion lights up what is around it, unless the player wants less flashing.
    pub(super) fn add_lights(&self, frame: &Frame<'_>, lighting: &mut Lighting2d) {
        for (explosion, seconds) in self.explosions.iter().filter(|_| !frame.reduce_flashing) {
            let fading = 1.0 - seconds / EXPLOSION_SECONDS;
            lighting
                .light(explosion.position, 90.0 * explosion.size, FIRELIGHT)
                .strength(1.2 * fading);
        }
    }

    pub(super) fn draw(&self, art: &Art, canvas: &mut Canvas) {
        for (kind, position, seconds) in self.sinking_wrecks() {
            let progress = seconds / BOSS_DEATH_SECONDS;
            art.enemy(kind, 0.0).draw_shadow(canvas, position);
            let wreck = art.enemy(kind, 0.0).draw(canvas.layer(layer::BOSSES), position);
            wreck.rotation(progress * progress * 0.3).scale(1.0 - 0.15 * progress);
            wreck.tint(Colour::WHITE.mix(Colour::hex(0x8a4a3a), progress));
        }
        canvas.layer(layer::EFFECTS);
        for (&Explosion { position, size, rotation }, seconds) in self.explosions.iter() {
            art.explosion(seconds).draw(canvas, position).scale(size).rotation(rotation);
        }
        self.particles.draw_2d(canvas);
        for (&Popup { word, points, position }, seconds) in self.popups.iter() {
            let position = position - Vec2::Y * (14.0 + 26.0 * ease::out(seconds * 2.0));
            let position = vec2(position.x.clamp(60.0, 420.0), position.y);
            let label = match (word, points) {
                (word, 0) => canvas.text(word, position).size(20.0),
                ("", points) => canvas.text(points, position).size(16.0),
                (word, points) => canvas.text(format_args!("{word} {points}"), position).size(30.0),
            };
            label.bold(true).colour(GOLD).outline(NAVY).scale(ease::overshoot(seconds * 6.0));
            label.opacity(ease::out((POPUP_SECONDS - seconds) * 4.0));
        }
    }
}

/// The scale at which an explosion is as wide as the enemy.
fn explosion_scale(kind: EnemyKind) -> f32 {
    kind.defaults().size.x / 40.0
}
