//! What the eye gets in answer to each event: dust, sparks, flying bricks and rising scores.

use coinop::math::{IVec2, Rect, Vec2, Vec3, vec2};
use coinop::{
    Anchor, Assets, Canvas, Colour, Effect, Fleeting, Frame, Particles, Rng, Scene, Shake, Speck,
    ease,
};

use super::art::Art;
use super::cast::draw_actor;
use super::hud::INK;
use super::words;
use crate::rules::{Actor, Event, Kind, Platformer, Stage, TILE, tile_rect};

const BUMP_SECONDS: f32 = 0.18;
const DUST: Effect = Effect { count: 5.0, size: (0.34, 0.08), ..Effect::DUST };
const GLINT: Effect = Effect { count: 5.0, life: (0.2, 0.4), ..Effect::SPARKLE };
const RUBBLE: Effect = Effect {
    speck: Speck::Chip,
    count: 9.0,
    life: (0.6, 0.9),
    spread: (0.1, 0.9),
    speed: (8.0, 15.0),
    gravity: 48.0,
    drag: 0.0,
    spin: 9.0,
    size: (0.45, 0.3),
    colour: (Colour::hex(0xd98c54), Colour::hex(0x7a3a30)),
    ..Effect::DUST
};
const MOTES: Effect = Effect {
    count: 7.0,
    life: (1.5, 3.0),
    direction: Vec3::NEG_X,
    spread: (0.0, 0.9),
    speed: (0.3, 1.0),
    gravity: 0.0,
    drag: 0.0,
    size: (0.14, 0.04),
    ..Effect::DUST
};

/// Something that the rules are done with but that lingers for a moment.
#[derive(Clone, Copy)]
enum Echo {
    Bump(IVec2),
    Coin(Vec2),
    Flattened(Actor),
    Tumbling(Actor),
    Points(u32, Vec2),
    Words(&'static str, Vec2),
}

impl Echo {
    fn seconds(self) -> f32 {
        match self {
            Self::Bump(_) => BUMP_SECONDS,
            Self::Coin(_) | Self::Flattened(_) => 0.45,
            Self::Points(..) => 0.8,
            Self::Tumbling(_) | Self::Words(..) => 1.6,
        }
    }
}

pub(super) struct Effects {
    pub(super) shake: Shake,
    particles: Particles,
    echoes: Fleeting<Echo>,
    rng: Rng,
}

impl Effects {
    pub(super) fn new(assets: &mut Assets) -> Self {
        let particles = Particles::new(assets, TILE);
        Self { shake: Shake::default(), particles, echoes: Fleeting::default(), rng: Rng::new(0) }
    }

    pub(super) fn clear(&mut self) {
        self.particles.clear();
        self.echoes.clear();
    }

    /// How far through a bump a tile is, from 0 to 1.
    pub(super) fn bump_at(&self, at: IVec2) -> Option<f32> {
        let bump =
            self.echoes.iter().find(|(echo, _)| matches!(echo, Echo::Bump(tile) if *tile == at));
        bump.map(|(_, age)| age / BUMP_SECONDS)
    }

    pub(super) fn update(&mut self, frame: &Frame<'_, Platformer>, sight: Rect, motes: Colour) {
        let (hero, dt) = (&frame.state.hero, frame.dt);
        self.shake.update(frame);
        self.particles.update(dt);
        self.echoes.update(dt);
        frame.events.iter().for_each(|&event| self.answer(event, hero.rect()));

        let anywhere = sight.min + sight.size() * vec2(self.rng.fraction(), self.rng.fraction());
        self.particles.stream_2d(&MOTES.coloured(motes.faded(0.8), motes.faded(0.2)), anywhere, dt);
        let is_fast = hero.body.grounded
            && hero.body.velocity.x.abs() > frame.setup.content.tuning.walk_speed;
        match frame.state.progress.stage {
            Stage::Playing if hero.skidding => {
                self.particles.stream_2d(&DUST.counted(45.0), hero.body.feet, dt)
            }
            Stage::Playing if is_fast => {
                self.particles.stream_2d(&DUST.counted(14.0), hero.body.feet, dt)
            }
            Stage::Cleared(_) | Stage::Won if self.rng.chance(2.5 * dt) => {
                let hue = self
                    .rng
                    .pick(&[0xff5aaa, 0xffc030, 0x30e0c0])
                    .map_or(Colour::WHITE, |&it| Colour::hex(it));
                let shell = Effect {
                    speck: Speck::Star,
                    additive: false,
                    ..Effect::FIREWORKS.coloured(Colour::WHITE.mix(hue, 0.6), hue)
                };
                self.particles.burst_2d(&shell, vec2(anywhere.x, anywhere.y.midpoint(sight.min.y)));
            }
            _ => {}
        }
    }

    fn answer(&mut self, event: Event, hero: Rect) {
        let (feet, middle) = (vec2(hero.centre().x, hero.max.y), |at| tile_rect(at).centre());
        let mut echo = |echo: Echo| self.echoes.add(echo, echo.seconds());
        match event {
            Event::Bumped(at) | Event::Sprouted(at) | Event::Sprang(at) => echo(Echo::Bump(at)),
            Event::Paid(at) => [Echo::Bump(at), Echo::Coin(middle(at))].into_iter().for_each(echo),
            Event::Stomped(actor, _) if actor.kind == Kind::Walker => echo(Echo::Flattened(actor)),
            Event::Stomped(actor, _) if actor.kind == Kind::Flier => echo(Echo::Tumbling(actor)),
            Event::Knocked(actor) => echo(Echo::Tumbling(actor)),
            Event::Scored(points, place) => echo(Echo::Points(points, place - Vec2::Y * TILE)),
            Event::Checkpoint(foot) => {
                echo(Echo::Words(words::CHECKPOINT, foot - Vec2::Y * 3.0 * TILE))
            }
            Event::ExtraLife => echo(Echo::Words(words::EXTRA_LIFE, hero.min)),
            _ => {}
        }
        let (effect, place, jolt) = match event {
            Event::Jumped | Event::Landed | Event::Sprang(_) => (DUST, feet, 0.0),
            Event::Coin(at) => (GLINT, middle(at), 0.0),
            Event::Sprouted(at) => (Effect::SPARKLE, middle(at - IVec2::Y), 0.0),
            Event::Broke(at) => (RUBBLE, middle(at), 0.4),
            Event::Stomped(..) => (GLINT.scaled(1.4), feet, 0.3),
            Event::Kicked(place) | Event::Fizzled(place) | Event::BossLeapt(place) => {
                (DUST, place, 0.0)
            }
            Event::Knocked(actor) if actor.kind == Kind::Boss => {
                (Effect::EXPLOSION.scaled(2.2), actor.body.feet - Vec2::Y * TILE, 1.0)
            }
            Event::Knocked(actor) => (GLINT, actor.body.feet, 0.2),
            Event::Powered(_) => (Effect::SPARKLE.counted(22.0).scaled(1.5), hero.centre(), 0.0),
            Event::Checkpoint(foot) => (Effect::SPARKLE, foot - Vec2::Y * 2.5 * TILE, 0.0),
            Event::Hurt | Event::Died => (GLINT.scaled(1.6), hero.centre(), 0.6),
            Event::BossLanded(place) => (DUST.counted(22.0).scaled(2.4), place, 0.8),
            Event::BossHurt(place) => {
                (Effect::SPARKLE.scaled(1.5), place - Vec2::Y * 2.0 * TILE, 0.4)
            }
            _ => return,
        };
        self.particles.burst_2d(&effect, place);
        self.shake.add(jolt);
    }

    pub(super) fn draw(&self, art: &Art, scene: &mut Scene) {
        let (screen, camera) = (scene.screen(), scene.canvas.camera);
        for (&echo, age) in self.echoes.iter() {
            let (canvas, share) = (&mut scene.canvas, age / echo.seconds());
            let risen =
                |place: Vec2| camera.to_hud(screen, place - Vec2::Y * TILE * ease::out(share));
            match echo {
                Echo::Bump(_) => {}
                Echo::Coin(from) => {
                    _ = art.thing(
                        canvas,
                        "coin",
                        0.3 + age * 3.0,
                        from - Vec2::Y * (12.0 + 30.0 * ease::arch(share * 0.8)),
                    )
                }
                Echo::Flattened(actor) => {
                    _ = draw_actor(art, canvas, &actor, actor.body.feet, 0.0)
                        .stretch(vec2(1.25, 0.4))
                }
                Echo::Tumbling(actor) => {
                    let flight = vec2(-actor.facing * 40.0, 380.0 * age - 170.0) * age
                        - Vec2::Y * actor.kind.size().y;
                    draw_actor(art, canvas, &actor, actor.body.feet + flight, 0.0)
                        .anchor(Anchor::TOP)
                        .flip_y(true);
                }
                Echo::Points(points, place) => float(&mut scene.hud, points, risen(place), share),
                Echo::Words(text, place) => float(&mut scene.hud, text, risen(place), share),
            }
        }
        self.particles.draw_2d(&mut scene.canvas);
    }
}

fn float(hud: &mut Canvas, text: impl std::fmt::Display, place: Vec2, share: f32) {
    hud.text(text, place).size(22.0).bold(true).outline(INK).opacity((4.0 - 4.0 * share).min(1.0));
}
