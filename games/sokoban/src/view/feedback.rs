//! The sounds, particles and shake that answer each event.

use coinop::math::{Vec3, vec3};
use coinop::{Assets, Colour, Effect, Particles, Result, Rng, Shake, Sounds, Speck, World};

use super::art::Noises;
use super::cargo::Change;
use super::{ground, heading};
use crate::{Event, Move};

/// Deliveries climb a pentatonic scale, in semitones, as the level fills up.
const CLIMB: [f32; 5] = [-5.0, -3.0, 0.0, 2.0, 4.0];
/// Confetti falls this long after a win, and the theme stays down for the fanfare as long.
const PARTY_SECONDS: f32 = 2.6;

const DUST: Effect = Effect::DUST.coloured(Colour::WHITE, Colour::rgba(255, 250, 240, 120));
const CONFETTI: Effect = Effect {
    speck: Speck::Chip,
    count: 16.0,
    life: (1.2, 2.0),
    spread: (0.0, 0.8),
    speed: (5.0, 10.0),
    gravity: 7.0,
    drag: 2.2,
    spin: 9.0,
    size: (0.2, 0.1),
    ..Effect::DUST
};
const SPRAY: Effect = Effect {
    count: 28.0,
    life: (0.5, 0.8),
    spread: (0.3, 0.8),
    speed: (3.0, 5.5),
    gravity: 12.0,
    drag: 0.5,
    ..DUST
};
const CONFETTI_COLOURS: [u32; 5] = [0xffd23f, 0xf0433f, 0xffffff, 0x3f95f0, 0xff8fc0];

pub(super) struct Feedback {
    noises: Noises,
    particles: Particles,
    rng: Rng,
}

impl Feedback {
    pub(super) fn new(assets: &mut Assets) -> Result<Self> {
        let particles = Particles::new(assets, 1.0);
        Ok(Self { noises: Noises::load(assets)?, particles, rng: Rng::new(1) })
    }

    /// Answers an event as it begins to show.
    pub(super) fn answer(
        &mut self,
        event: &Event,
        player: Vec3,
        shake: &mut Shake,
        sounds: &mut Sounds,
    ) {
        // The same sample at the same pitch soon sounds like a machine.
        let pitch = self.rng.float(0.92..1.08);
        let feet = player + Vec3::Y * 0.08;
        match *event {
            Event::Moved(Move { leap: Some(leap), .. }) => {
                sounds.play(self.noises.restart).pitch(1.5);
                for end in [feet, feet + ground(leap)] {
                    self.particles.burst(&Effect::SPARKLE.counted(12.0), end + Vec3::Y * 0.4);
                }
            }
            Event::Moved(step) => {
                sounds.play(self.noises.step).pitch(pitch);
                self.particles.burst(&DUST.counted(3.0).scaled(0.7), feet);
                if step.pushed > 0 {
                    sounds.play(self.noises.push).pitch(pitch);
                    let (ahead, aside) = (heading(step.way), heading(step.way.turned(1)));
                    for side in [-0.42, 0.42] {
                        self.particles.burst(&DUST.counted(5.0), feet + ahead + aside * side);
                    }
                    shake.add(0.16);
                    if step.sinks.is_some() {
                        self.splash(player + ahead * f32::from(step.pushed + 1), shake, sounds);
                    }
                }
            }
            Event::Blocked(way) => {
                sounds.play(self.noises.bump).pitch(pitch);
                let beak = player + heading(way) * 0.45 + Vec3::Y * 0.8;
                self.particles.burst(&Effect::SPARKLE.counted(4.0).scaled(0.6), beak);
                shake.add(0.36);
            }
            Event::Undid(_) => {
                sounds.play(self.noises.undo).pitch(pitch);
            }
            Event::Fell => self.splash(player, shake, sounds),
            Event::Reset(_) => {
                sounds.play(self.noises.restart);
                self.particles.burst(&DUST.counted(14.0).scaled(1.4), feet);
            }
            Event::Won => {
                sounds.play(self.noises.win);
                for colour in CONFETTI_COLOURS.map(Colour::hex) {
                    self.particles.burst(&CONFETTI.coloured(colour, colour), player + Vec3::Y);
                }
                shake.add(0.4);
            }
        }
    }

    fn splash(&mut self, place: Vec3, shake: &mut Shake, sounds: &mut Sounds) {
        sounds.play(self.noises.bump).pitch(0.55);
        self.particles.burst(&SPRAY, place.with_y(-0.2));
        shake.add(0.3);
    }

    /// Answers a click that cannot be obeyed.
    pub(super) fn refuse(&self, sounds: &mut Sounds) {
        sounds.play(self.noises.bump).pitch(1.3);
    }

    /// `share` is how much of the level is now delivered, from 0 to 1.
    pub(super) fn mark(&mut self, change: &Change, share: f32, sounds: &mut Sounds) {
        if change.delivered {
            let semitones = CLIMB[(share * (CLIMB.len() - 1) as f32) as usize];
            sounds.play(self.noises.deliver).pitch((semitones / 12.0).exp2());
            self.particles.burst(&Effect::SPARKLE.counted(16.0), change.place + Vec3::Y * 0.8);
        } else {
            sounds.play(self.noises.withdraw);
        }
    }

    /// `cheering` is the seconds since the level was won.
    pub(super) fn update(
        &mut self,
        cheering: Option<f32>,
        player: Vec3,
        dt: f32,
        sounds: &mut Sounds,
    ) {
        self.particles.update(dt);
        let party = cheering.filter(|&seconds| seconds < PARTY_SECONDS);
        let volume = cheering.map_or(1.0, |seconds| (seconds - PARTY_SECONDS).clamp(0.1, 1.0));
        sounds.play_music(self.noises.theme).volume(volume);
        if party.is_some() {
            for colour in CONFETTI_COLOURS.map(Colour::hex) {
                let around = vec3(self.rng.float(-3.0..3.0), 0.5, self.rng.float(-2.0..2.0));
                self.particles.stream(&CONFETTI.coloured(colour, colour), player + around, dt);
            }
        }
    }

    pub(super) fn draw(&self, world: &mut World) {
        self.particles.draw(world);
    }
}
