//! Plays the particles, rings, sounds and camera shake for each event.

use std::f32::consts::PI;

use coinop::math::{Vec3, vec3};
use coinop::{
    Assets, Colour, Effect, Particles, Phase, Result, Shake, SoundBank, Sounds, Speck, World, ease,
};

use super::art::{Models, PINK, Sfx};
use super::player_frame::PlayerFrame;
use super::pose::{Pose, WAIST_HEIGHT, charge_squash, seconds_flown};
use crate::rules::{Event, Hop, Landing, PlayerState};

/// The world units per unit of a particle effect.
const PARTICLE_SCALE: f32 = 5.0;
const GOLD: Colour = Colour::hex(0xffb52e);

const CHARGE_SPARKS: Effect = Effect {
    count: 60.0,
    life: (0.3, 0.36),
    radius: 1.25,
    spread: (0.0, 1.9),
    speed: (-3.0, -3.3),
    gravity: 0.0,
    drag: 0.0,
    size: (0.05, 0.17),
    colour: (Colour::rgba(255, 255, 255, 60), Colour::hex(0xff5c9a)),
    ..Effect::DUST
};
const TRAIL: Effect = Effect {
    count: 1.0,
    life: (0.26, 0.26),
    radius: 0.0,
    speed: (0.0, 0.0),
    gravity: 0.0,
    size: (0.3, 0.0),
    colour: (Colour::rgba(255, 255, 255, 150), Colour::rgba(255, 110, 165, 110)),
    ..Effect::DUST
};
/// The time between two particles of the trail that follows a jump.
const TRAIL_INTERVAL: f32 = 0.003;
const CONFETTI: Effect = Effect {
    speck: Speck::Chip,
    size: (0.22, 0.12),
    speed: (3.0, 6.5),
    gravity: 7.0,
    ..Effect::SPARKLE
};
const PETALS: Effect = Effect {
    speck: Speck::Chip,
    count: 4.0,
    life: (4.0, 6.0),
    radius: 7.0,
    spread: (0.0, PI),
    speed: (0.1, 0.4),
    gravity: 0.5,
    drag: 0.9,
    spin: 2.5,
    size: (0.15, 0.1),
    colour: (Colour::rgba(255, 150, 185, 230), Colour::rgba(255, 255, 255, 0)),
    ..Effect::DUST
};

/// Each centre landing in a row plays the next note of this pentatonic scale, in semitones.
const STREAK_NOTES: [f32; 8] = [0.0, 2.0, 4.0, 7.0, 9.0, 12.0, 14.0, 16.0];
/// A race's winner gets the confetti of a bonus of this many points.
const WIN_CONFETTI_POINTS: u32 = 60;
const MAX_RINGS: u32 = 4;
const RING_SECONDS: f32 = 0.7;
const RING_DELAY_SECONDS: f32 = 0.11;

/// The rings that spread from a centre landing.
#[derive(Clone, Copy, Default)]
struct Rings {
    centre: Vec3,
    count: u32,
    age_seconds: f32,
}

pub(super) struct Effects {
    bank: SoundBank<Sfx>,
    particles: Particles,
    rings: Rings,
    was_on_ground: bool,
    has_played_game_over: bool,
}

impl Effects {
    pub(super) fn new(assets: &mut Assets) -> Result<Self> {
        Ok(Self {
            bank: SoundBank::load(assets)?,
            particles: Particles::new(assets, PARTICLE_SCALE),
            rings: Rings::default(),
            was_on_ground: false,
            has_played_game_over: false,
        })
    }

    pub(super) fn clear(&mut self) {
        self.particles.clear();
        self.rings.count = 0;
        self.has_played_game_over = false;
    }

    pub(super) fn update(
        &mut self,
        frame: &PlayerFrame,
        pose: Pose,
        shake: &mut Shake,
        sounds: &mut Sounds,
    ) {
        self.particles.update(frame.dt);
        self.rings.age_seconds += frame.dt;
        for event in frame.events() {
            self.play_event(event, frame.state, shake, sounds);
        }
        self.particles.stream(&PETALS, pose.foot + Vec3::Y * 12.0, frame.dt);
        self.emit_trail(frame);

        if let PlayerState::Charging { ticks, .. } = frame.state.player {
            self.particles.stream(&CHARGE_SPARKS, pose.waist(), frame.dt);
            let pitch = 1.0 + 1.4 * charge_squash(ticks as f32 / 1.6);
            sounds.sustain(self.bank[Sfx::Charge]).pitch(pitch).volume(0.8);
        }
        if pose.has_hit_ground && !self.was_on_ground {
            self.particles.burst(&Effect::DUST.counted(18.0).scaled(1.5), pose.waist());
            self.bank.play(Sfx::Thud, sounds);
            shake.add(0.55);
        }
        self.was_on_ground = pose.has_hit_ground;
        if frame.phase != Phase::Over {
            sounds.play_music(self.bank[Sfx::Music]).volume(0.85);
        } else if !self.has_played_game_over {
            self.has_played_game_over = true;
            if frame.whole.state.winner() == Some(frame.player) {
                self.play_event(Event::Bonus(WIN_CONFETTI_POINTS), frame.state, shake, sounds);
            } else {
                self.bank.play(Sfx::GameOver, sounds);
            }
        }
    }

    pub(super) fn draw(&self, world: &mut World, models: &Models) {
        let Rings { centre, count, age_seconds } = self.rings;
        for ring in 0..count {
            let progress = (age_seconds - ring as f32 * RING_DELAY_SECONDS) / RING_SECONDS;
            if (0.0..1.0).contains(&progress) {
                let radius = 1.4 + 6.5 * ease::out(progress);
                let tint = [Colour::WHITE, GOLD][ring as usize % 2]
                    .faded(0.95 * (1.0 - progress * progress));
                let instance = world.model(models.ring, centre + Vec3::Y * 0.3);
                instance.stretch(vec3(radius, 1.0, radius)).tint(tint);
            }
        }
        self.particles.draw(world);
    }

    fn play_event(&mut self, event: Event, hop: &Hop, shake: &mut Shake, sounds: &mut Sounds) {
        let foot = hop.position;
        let sparkle = |colour| Effect::SPARKLE.coloured(Colour::WHITE, colour);
        match event {
            Event::Recentred(shift) => self.particles.shift(-shift),
            Event::Jumped(_, ticks) => {
                self.bank.play(Sfx::Jump, sounds).pitch(0.85 + 0.4 * charge_squash(ticks as f32));
            }
            Event::Landed(earned) => {
                self.bank.play(Sfx::Land, sounds).pitch(if earned > 0 { 1.0 } else { 0.8 });
                self.particles.burst(&Effect::DUST.counted(14.0), foot);
                if earned > 0 && hop.score.streak > 0 {
                    let note = STREAK_NOTES[(hop.score.streak as usize - 1) % STREAK_NOTES.len()];
                    self.bank.play(Sfx::StreakNote, sounds).transpose(note).volume(0.6);
                    self.particles.burst(&sparkle(GOLD), foot + Vec3::Y);
                    let count = hop.score.streak.min(MAX_RINGS);
                    self.rings = Rings { centre: foot, count, age_seconds: 0.0 };
                    shake.add(0.25);
                }
            }
            Event::Bonus(points) => {
                self.bank.play(Sfx::Bonus, sounds);
                for colour in [GOLD, PINK, Colour::hex(0x4fc8b4)] {
                    let effect =
                        CONFETTI.coloured(colour, colour).counted(8.0 + points as f32 / 2.0);
                    self.particles.burst(&effect, foot + Vec3::Y * 4.0);
                }
            }
            Event::Failed(Landing::Miss) => {
                self.bank.play(Sfx::Land, sounds).pitch(0.6);
                self.particles.burst(&Effect::DUST.counted(14.0), foot);
            }
            Event::Failed(landing) => {
                self.bank.play(Sfx::Teeter, sounds);
                shake.add(if matches!(landing, Landing::Side(_)) { 0.6 } else { 0.2 });
            }
            Event::Respawned => {
                self.bank.play(Sfx::Respawn, sounds);
                self.particles.burst(&sparkle(PINK), foot + Vec3::Y * 3.0);
            }
        }
    }

    /// Emits particles along the arc since the last frame, so the trail curves at any frame rate.
    fn emit_trail(&mut self, frame: &PlayerFrame) {
        let PlayerState::Flying(flight) = frame.state.player else { return };
        let now = seconds_flown(&flight, frame.blend);
        let first = ((now - frame.dt).max(0.0) / TRAIL_INTERVAL) as u32;
        for index in first..(now / TRAIL_INTERVAL) as u32 {
            let foot = flight.position_at(index as f32 * TRAIL_INTERVAL, &frame.setup.content);
            self.particles.burst(&TRAIL, foot + Vec3::Y * WAIST_HEIGHT);
        }
    }
}
