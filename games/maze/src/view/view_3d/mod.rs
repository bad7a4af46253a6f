//! The 3D view. One tile is one unit; columns run along X and rows along Z.

mod actors;
mod camera;
mod hedges;
mod lanterns;
mod static_scene;

use coinop::math::{Vec2, Vec3, vec3};
use coinop::{Ambient, Assets, Colour, Effect, Particles, Result, Speck, Sun, World};

use super::animation::{
    Frame, Poses, death_progress, fruit_kind, level_of, maze_flash, shows_fruit,
};
use super::coordinates::to_world;
use super::icons::{Icon, Icons};
use super::palette::{LevelColours, MOONLIGHT, YELLOW};
use super::scenery::fireflies;
use crate::rules::{Campaign, Event, RoundState, Symbol};
use actors::Actors;
use lanterns::Lanterns;
use static_scene::StaticScene;

const MOON_LIGHT: Sun = Sun::new(vec3(0.55, -1.0, 0.3), Colour::hex(0xdde4ff), 0.62);
const AMBIENT_LIGHT: Ambient = Ambient::new(Colour::hex(0xb4c0ff), Colour::hex(0x8a80b8), 0.5);
/// The height of a dot, in tiles. Any lower, and the floor would cut off its glow.
const DOT_HEIGHT: f32 = 0.36;

const SPARKS: Effect = Effect { additive: true, ..Effect::SPARKLE.coloured(Colour::WHITE, YELLOW) };
const FIREWORKS: Effect = Effect::FIREWORKS.coloured(Colour::WHITE, YELLOW);
const PLAYER_TRAIL: Effect = Effect {
    speck: Speck::Glow,
    count: 34.0,
    spread: (0.0, 3.1),
    speed: (0.1, 0.7),
    gravity: 0.0,
    size: (0.42, 0.0),
    ..SPARKS.coloured(YELLOW, Colour::hex(0x7dd83a))
};
const SHOCKWAVE: Effect = Effect {
    speck: Speck::Ring,
    count: 1.0,
    life: (0.45, 0.45),
    speed: (0.0, 0.0),
    gravity: 0.0,
    size: (1.0, 8.0),
    ..SPARKS.coloured(MOONLIGHT, Colour::rgba(90, 120, 255, 0))
};

pub(super) struct View3d {
    pub(super) level: u32,
    static_scene: StaticScene,
    lanterns: Lanterns,
    actors: Actors,
    pub(super) particles: Particles,
    icons: Icons,
}

impl View3d {
    pub(super) fn new(campaign: &Campaign, level: u32, assets: &mut Assets) -> Result<Self> {
        let maze = campaign.level(level).maze;
        Ok(Self {
            level,
            static_scene: StaticScene::new(maze, LevelColours::for_level(level), assets)?,
            lanterns: Lanterns::new(maze, assets),
            actors: Actors::load(assets)?,
            particles: Particles::new(assets, 1.0),
            icons: Icons::load(assets)?,
        })
    }

    pub(super) fn update(&mut self, frame: &Frame<'_>, poses: &Poses) {
        let particles = &mut self.particles;
        let player = to_world(poses.player.position, 0.8);
        let player_tile = frame.state.player.tile();
        particles.update(frame.dt);
        for event in frame.events {
            let (effect, tile) = match *event {
                Event::AteDot(tile) => (SPARKS.counted(2.0).scaled(0.8), tile),
                Event::AteEnergizer(tile) => {
                    particles.burst(&SHOCKWAVE, player + Vec3::Y);
                    (SPARKS.counted(24.0).scaled(2.0), tile)
                }
                Event::AteGhost { tile, .. } => (SPARKS.counted(28.0).scaled(2.2), tile),
                Event::FruitAppeared(tile) | Event::AteFruit { tile, .. } => {
                    (SPARKS.scaled(1.6), tile)
                }
                Event::Caught => (Effect::EXPLOSION.counted(14.0), player_tile),
                Event::Cleared | Event::ExtraLife => (FIREWORKS.scaled(2.0), player_tile),
                Event::Ready => continue,
            };
            particles.burst(&effect, to_world(tile.as_vec2(), 0.8));
        }
        match frame.state.round {
            RoundState::Playing => particles.stream(&PLAYER_TRAIL, player.with_y(0.5), frame.dt),
            RoundState::Dying if (0.01..1.0).contains(&death_progress(frame)) => {
                particles.stream(&SPARKS.counted(60.0).scaled(1.6), player, frame.dt);
            }
            _ => {}
        }
    }

    pub(super) fn draw(&self, frame: &Frame<'_>, poses: &Poses, shake: Vec2, world: &mut World) {
        world.sun = MOON_LIGHT;
        world.ambient = AMBIENT_LIGHT;
        world.camera = camera::camera(frame, poses.player.position, shake);
        self.static_scene.draw(world, maze_flash(frame));
        let blossom = LevelColours::for_level(frame.state.level).blossom;
        for (index, &position) in self.static_scene.blossoms.iter().enumerate() {
            let size = 0.3 + 0.06 * (index % 3) as f32;
            let sprite = self.icons.draw_3d(world, Icon::Blossom, position, size);
            sprite.tint(blossom).rotation(index as f32);
        }
        for (position, brightness) in fireflies(level_of(frame).maze, frame.time) {
            let sprite = self.icons.draw_3d(world, Icon::Dot, to_world(position, 1.6), 0.42);
            sprite.tint(YELLOW.faded(brightness));
        }
        self.draw_pickups(frame, world);
        self.actors.draw(frame, poses, world);
        self.lanterns.draw(world, frame.time);
        self.particles.draw(world);
    }

    /// Draws the dots and fruit together, because consecutive billboards of one image are batched.
    fn draw_pickups(&self, frame: &Frame<'_>, world: &mut World) {
        let maze = level_of(frame).maze;
        for tile in frame.state.dots.tiles() {
            let pulse = (frame.time * 4.0 - tile.element_sum() as f32 * 0.5).sin();
            if maze.symbols[tile] == Symbol::Energizer {
                let at = to_world(tile.as_vec2(), 0.8);
                let sprite = self.icons.draw_3d(world, Icon::Energizer, at, 1.6 + 0.16 * pulse);
                sprite.rotation(frame.time * 0.8);
            } else {
                let at = to_world(tile.as_vec2(), DOT_HEIGHT);
                self.icons.draw_3d(world, Icon::Dot, at, 0.65 + 0.05 * pulse);
            }
        }
        if shows_fruit(frame.state) {
            let position =
                to_world(maze.fruit_tile.as_vec2(), 0.9 + 0.1 * (frame.time * 5.0).sin());
            self.icons.draw_3d(world, Icon::Fruit(fruit_kind(frame)), position, 1.5);
        }
    }
}
