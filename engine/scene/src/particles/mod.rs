//! Sparks, dust and confetti, in 2D and 3D.

mod effect;
mod speck;

use std::f32::consts::TAU;

use coinop_assets::{Assets, Colour, Handle, Image};
use coinop_core::Rng;
use glam::{FloatExt, Quat, Vec2, Vec3, vec2, vec3};

use crate::{Canvas, Sprite, World};
pub use effect::Effect;
pub use speck::Speck;

/// Past this many, new particles are not born.
const MOST_ALIVE: usize = 200_000;

/// Live particles. They belong to a view, so they never touch the game or its generator.
#[derive(Clone, Debug)]
pub struct Particles {
    alive: Vec<Particle>,
    /// The kinds of those, in runs of so many.
    runs: Vec<(Kind, usize)>,
    specks: [Handle<Image>; Speck::BUILT_IN.len()],
    scale: f32,
    rng: Rng,
}

#[derive(Clone, Copy, Debug)]
struct Particle {
    position: Vec3,
    velocity: Vec3,
    /// From 0 at birth to 1 at death.
    age: f32,
    ageing: f32,
    angle: f32,
    spin: f32,
}

/// What the particles of one effect have in common.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Kind {
    image: Handle<Image>,
    gravity: f32,
    drag: f32,
    size: (f32, f32),
    colour: (Colour, Colour),
    additive: bool,
}

impl Particles {
    /// No particles yet. `scale` is the game's units to one of an [`Effect`]'s: a tile's width.
    pub fn new(assets: &mut Assets, scale: f32) -> Self {
        let specks = Speck::BUILT_IN.map(|speck| speck.image(assets));
        Self { alive: Vec::new(), runs: Vec::new(), specks, scale, rng: Rng::new(0) }
    }

    /// Throws out an effect's count at once, in a world.
    pub fn burst(&mut self, effect: &Effect, position: Vec3) {
        self.emit(effect, effect.count, position, false);
    }

    /// Throws out an effect's count at once, on a canvas.
    pub fn burst_2d(&mut self, effect: &Effect, position: Vec2) {
        self.emit(effect, effect.count, vec3(position.x, -position.y, 0.0), true);
    }

    /// Throws out `dt` seconds' worth of an effect, in a world. Call it every frame.
    pub fn stream(&mut self, effect: &Effect, position: Vec3, dt: f32) {
        self.emit(effect, effect.count * dt, position, false);
    }

    /// Throws out `dt` seconds' worth of an effect, on a canvas. Call it every frame.
    pub fn stream_2d(&mut self, effect: &Effect, position: Vec2, dt: f32) {
        self.emit(effect, effect.count * dt, vec3(position.x, -position.y, 0.0), true);
    }

    /// Lets `dt` seconds pass.
    pub fn update(&mut self, dt: f32) {
        let (mut read, mut kept) = (0, 0);
        self.runs.retain_mut(|(kind, count)| {
            let (fall, slowing, first) = (kind.gravity * dt, 1.0 / (1.0 + kind.drag * dt), kept);
            for index in read..read + *count {
                let mut particle = self.alive[index];
                particle.velocity.y -= fall;
                particle.velocity *= slowing;
                particle.position += particle.velocity * dt;
                particle.angle += particle.spin * dt;
                particle.age += particle.ageing * dt;
                self.alive[kept] = particle;
                kept += usize::from(particle.age < 1.0);
            }
            (read, *count) = (read + *count, kept - first);
            *count > 0
        });
        self.alive.truncate(kept);
    }

    /// Draws them in a world.
    pub fn draw(&self, world: &mut World) {
        self.for_each(|kind, particle, colour| {
            kind.dress(particle, colour, world.billboard(kind.image, particle.position, 0.0));
        });
    }

    /// Draws them on a canvas's current layer.
    pub fn draw_2d(&self, canvas: &mut Canvas) {
        self.for_each(|kind, particle, colour| {
            let position = vec2(particle.position.x, -particle.position.y);
            kind.dress(particle, colour, canvas.sprite(kind.image, position));
        });
    }

    /// Moves them all, for a world whose origin has moved.
    pub fn shift(&mut self, offset: Vec3) {
        self.alive.iter_mut().for_each(|particle| particle.position += offset);
    }

    /// Removes them all.
    pub fn clear(&mut self) {
        self.alive.clear();
        self.runs.clear();
    }

    /// Calls `draw` with each particle, its kind and its colour.
    fn for_each(&self, mut draw: impl FnMut(&Kind, &Particle, Colour)) {
        let mut rest = &self.alive[..];
        for (kind, count) in &self.runs {
            // With the channels spread to 16 bits each, one sum mixes all four.
            let [birth, death] = [kind.colour.0, kind.colour.1]
                .map(|Colour { r, g, b, a }| u64::from_le_bytes([r, 0, g, 0, b, 0, a, 0]));
            for particle in rest.split_off(..*count).unwrap_or_default() {
                let share = u64::from((particle.age * 256.0) as u8);
                let [_, r, _, g, _, b, _, a] =
                    (birth * (256 - share) + death * share).to_le_bytes();
                draw(kind, particle, Colour::rgba(r, g, b, a));
            }
        }
    }

    fn emit(&mut self, effect: &Effect, count: f32, source: Vec3, flat: bool) {
        let effect = effect.scaled(self.scale);
        let image = match effect.speck {
            Speck::Image(image) => image,
            speck => self.specks[Speck::BUILT_IN.iter().take_while(|&&s| s != speck).count()],
        };
        let aim = Quat::from_rotation_arc(Vec3::Y, effect.direction.normalize_or(Vec3::Y));
        // A fraction of a particle is a chance of one, so a thin stream needs no counter.
        let count = ((count + self.rng.fraction()) as usize).min(MOST_ALIVE - self.alive.len());
        let Effect { gravity, drag, size, colour, additive, .. } = effect;
        let kind = Kind { image, gravity, drag, size, colour, additive };
        match self.runs.last_mut() {
            Some((last, length)) if *last == kind => *length += count,
            _ => self.runs.extend((count > 0).then_some((kind, count))),
        }
        for _ in 0..count {
            let heading = self.heading(&effect, aim, flat);
            let mut between = |(low, high): (f32, f32)| self.rng.float(low..high);
            self.alive.push(Particle {
                position: source + heading * effect.radius,
                velocity: heading * between(effect.speed),
                age: 0.0,
                ageing: 1.0 / between(effect.life).max(1e-3),
                angle: if effect.spin == 0.0 { 0.0 } else { between((0.0, TAU)) },
                spin: between((-effect.spin, effect.spin)),
            });
        }
    }

    fn heading(&mut self, effect: &Effect, aim: Quat, flat: bool) -> Vec3 {
        let (least, most) = effect.spread;
        if flat {
            let side = if self.rng.chance(0.5) { 1.0 } else { -1.0 };
            let turn = Vec2::from_angle(side * self.rng.float(least..most));
            return turn.rotate(effect.direction.truncate().normalize_or(Vec2::Y)).extend(0.0);
        }
        // Drawing the height evenly covers the sphere evenly.
        let height = self.rng.float(most.cos()..least.cos());
        let around =
            Vec2::from_angle(self.rng.float(0.0..TAU)) * (1.0 - height * height).max(0.0).sqrt();
        aim * vec3(around.x, height, around.y)
    }
}

impl Kind {
    #[inline]
    fn dress(&self, particle: &Particle, colour: Colour, sprite: &mut Sprite) {
        let size = Vec2::splat(self.size.0.lerp(self.size.1, particle.age));
        sprite.size(size).tint(colour).rotation(particle.angle).additive(self.additive);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Item;

    fn particles() -> Particles {
        Particles::new(&mut Assets::default(), 16.0)
    }

    #[test]
    fn a_burst_lives_as_long_as_its_effect_says() {
        let mut particles = particles();
        particles.burst(&Effect::FIREWORKS, Vec3::ZERO);
        particles.update(Effect::FIREWORKS.life.0 - 0.01);
        assert_eq!(particles.alive.len(), 70);
        particles.update(Effect::FIREWORKS.life.1);
        assert_eq!(particles.alive.len(), 0);
    }

    #[test]
    fn a_stream_keeps_its_rate_at_any_frame_rate() {
        for frames in [30, 240] {
            let mut particles = particles();
            for _ in 0..frames * 10 {
                particles.stream(&Effect::DUST.counted(50.0), Vec3::ZERO, 1.0 / frames as f32);
            }
            assert!((440..560).contains(&particles.alive.len()), "{}", particles.alive.len());
        }
    }

    #[test]
    fn up_is_up_the_screen_on_a_canvas() {
        let (mut particles, mut canvas) = (particles(), Canvas::default());
        particles.burst_2d(&Effect { spread: (0.0, 0.5), ..Effect::DUST }, vec2(5.0, 100.0));
        particles.update(0.1);
        particles.draw_2d(&mut canvas);
        let above = |item: &Item| matches!(item, Item::Sprite(sprite) if sprite.position.y < 100.0);
        assert_eq!(canvas.items().filter(above).count(), 8);
    }
}
