//! Explosions, sparks, shake and floating words: the answer to every event.

use std::f32::consts::{PI, TAU};

use coinop::math::{Vec2, vec2};
use coinop::{Assets, Canvas, Colour, Effect, Fleeting, Particles, Rng, Shake, Speck, ease};

use super::art::{Art, BLAST_SECONDS};
use super::palette::{GOLD, INK, TEAMS};
use super::{Frame, cast_shadow, layer, words};
use crate::rules::{Event, Kind, Prize, What};

/// The field's pixels to one unit of an [`Effect`].
const PARTICLE_SCALE: f32 = 28.0;
/// How far a full shake moves the picture, in pixels.
const SHAKE_REACH: f32 = 9.0;
const POPUP_SECONDS: f32 = 1.0;
/// How long a boss burns and sinks before it blows apart.
pub(super) const WRECK_SECONDS: f32 = 1.5;
/// In pixels a second.
const SINKING_SPEED: f32 = 26.0;
const WRECK_BLASTS_PER_SECOND: f32 = 22.0;
/// An explosion is as wide as what it destroys at this size.
const BLAST_WIDTH: f32 = 40.0;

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
const CANCELLED: Effect =
    Effect { count: 1.0, life: (0.35, 0.7), speed: (0.3, 1.5), size: (0.8, 0.0), ..SPARKS };

struct Blast {
    place: Vec2,
    size: f32,
    rotation: f32,
}

/// Words, points, or both.
struct Popup {
    word: &'static str,
    points: u32,
    place: Vec2,
}

pub(super) struct Effects {
    particles: Particles,
    blasts: Fleeting<Blast>,
    /// Each with the place where it began to sink.
    wrecks: Fleeting<(Kind, Vec2)>,
    popups: Fleeting<Popup>,
    shake: Shake,
    rng: Rng,
}

impl Effects {
    pub(super) fn new(assets: &mut Assets) -> Self {
        Self {
            particles: Particles::new(assets, PARTICLE_SCALE),
            blasts: Fleeting::default(),
            wrecks: Fleeting::default(),
            popups: Fleeting::default(),
            shake: Shake::default(),
            rng: Rng::new(0),
        }
    }

    pub(super) fn clear(&mut self) {
        self.particles.clear();
        self.blasts.clear();
        self.wrecks.clear();
        self.popups.clear();
    }

    /// Where to move the camera, in pixels.
    pub(super) fn jolt(&self) -> Vec2 {
        self.shake.offset() * SHAKE_REACH
    }

    /// Says whether a wreck blew apart.
    pub(super) fn update(&mut self, frame: &Frame<'_>) -> bool {
        self.shake.update(frame);
        self.particles.update(frame.dt);
        self.blasts.update(frame.dt);
        self.popups.update(frame.dt);
        frame.events.iter().for_each(|event| self.answer(event));
        self.burn_wrecks(frame.dt)
    }

    fn answer(&mut self, &Event { what, place }: &Event) {
        match what {
            What::ShotLanded => self.particles.burst_2d(&SPARKS, place),
            What::BulletCancelled => self.particles.burst_2d(&CANCELLED, place),
            What::Grazed => {
                self.particles
                    .burst_2d(&SPARKS.coloured(Colour::WHITE, TEAMS[0]).counted(4.0), place);
            }
            What::Destroyed(kind) if kind.has_phases() => {
                self.wrecks.add((kind, place), WRECK_SECONDS);
            }
            What::Destroyed(kind) => self.explode(place, kind.traits().size.x / BLAST_WIDTH),
            What::PhaseEnded { bonus } => {
                self.explode(place, 2.2);
                self.say(words::BONUS, bonus, place + Vec2::Y * 100.0, bonus > 0);
            }
            What::Collected { prize, points } => {
                self.particles.burst_2d(&Effect::SPARKLE.counted(5.0), place);
                let word = match prize {
                    Prize::Power if points == 0 => words::POWER_UP,
                    Prize::Bomb if points == 0 => words::EXTRA_BOMB,
                    Prize::Plane if points == 0 => words::EXTRA_PLANE,
                    _ => "",
                };
                self.say(word, points, place, true);
            }
            What::ExtraPlane => self.say(words::EXTRA_PLANE, 0, place - Vec2::Y * 30.0, true),
            What::Bombed => self.shake.add(0.9),
            What::PlaneLost => {
                self.explode(place, 2.0);
                self.particles
                    .burst_2d(&Effect::FIREWORKS.coloured(Colour::WHITE, TEAMS[0]), place);
                self.shake.add(0.6);
            }
            _ => {}
        }
    }

    fn explode(&mut self, place: Vec2, size: f32) {
        self.flare(place, size);
        self.particles.burst_2d(&DEBRIS.counted(DEBRIS.count * size).scaled(size.sqrt()), place);
        self.particles.burst_2d(&SHOCKWAVE.scaled(size), place);
        self.shake.add(0.12 * size * size);
    }

    fn flare(&mut self, place: Vec2, size: f32) {
        self.blasts.add(Blast { place, size, rotation: self.rng.float(0.0..TAU) }, BLAST_SECONDS);
    }

    /// Medals come in handfuls, so a new figure replaces any close by.
    fn say(&mut self, word: &'static str, points: u32, place: Vec2, is_worth_saying: bool) {
        if is_worth_saying {
            self.popups.retain(|old| !old.word.is_empty() || old.place.distance(place) > 40.0);
            self.popups.add(Popup { word, points, place }, POPUP_SECONDS);
        }
    }

    fn burn_wrecks(&mut self, dt: f32) -> bool {
        let mut has_burst = false;
        for index in 0.. {
            let Some((kind, place, seconds)) = self.sinking().nth(index) else { break };
            let size = kind.traits().size;
            if seconds + dt >= WRECK_SECONDS {
                has_burst = true;
                self.explode(place, size.x / BLAST_WIDTH * 0.8);
                [-0.4, 0.4]
                    .into_iter()
                    .for_each(|side| self.flare(place + Vec2::X * size.x * side, 1.8));
            } else if self.rng.chance(WRECK_BLASTS_PER_SECOND * dt) {
                let spot = vec2(self.rng.float(-0.55..0.55), self.rng.float(-0.55..0.55));
                self.explode(place + spot * size, 0.9);
            }
        }
        self.wrecks.update(dt);
        has_burst
    }

    /// Each wreck, where it now is, and its age.
    fn sinking(&self) -> impl Iterator<Item = (Kind, Vec2, f32)> {
        let wrecks = self.wrecks.iter();
        wrecks.map(|(&(kind, from), age)| (kind, from + Vec2::Y * SINKING_SPEED * age, age))
    }

    pub(super) fn draw(&self, art: &Art, canvas: &mut Canvas) {
        for (kind, place, seconds) in self.sinking() {
            let sunk = seconds / WRECK_SECONDS;
            cast_shadow(art.enemy(canvas.layer(layer::SHADOWS), kind, 0.0, place));
            let wreck = art.enemy(canvas.layer(layer::BOSSES), kind, 0.0, place);
            wreck.rotation(sunk * sunk * 0.3).scale(1.0 - 0.15 * sunk);
            wreck.tint(Colour::WHITE.mix(Colour::hex(0x8a4a3a), sunk));
        }
        canvas.layer(layer::EFFECTS);
        for (blast, seconds) in self.blasts.iter() {
            art.blast(canvas, seconds, blast.place).scale(blast.size).rotation(blast.rotation);
        }
        self.particles.draw_2d(canvas);
        for (&Popup { word, points, place }, seconds) in self.popups.iter() {
            let place = place - Vec2::Y * (14.0 + 26.0 * ease::out(seconds * 2.0));
            let place = vec2(place.x.clamp(60.0, 420.0), place.y);
            let label = match (word, points) {
                (word, 0) => canvas.text(word, place).size(20.0),
                ("", points) => canvas.text(points, place).size(16.0),
                (word, points) => canvas.text(format_args!("{word} {points}"), place).size(30.0),
            };
            label.bold(true).colour(GOLD).outline(INK).scale(ease::overshoot(seconds * 6.0));
            label.opacity(ease::out((POPUP_SECONDS - seconds) * 4.0));
        }
    }
}
