//! The 3D view. One tile is one unit; columns run along X and rows along Z.

mod camera;
mod creatures;
mod garden;
mod hedges;

use coinop::math::{Vec2, Vec3, vec3};
use coinop::{Ambient, Assets, Colour, Effect, Frame, Particles, Result, Speck, Sun, World};

use super::cast::{Cast, death, fruit_kind, maze_flash, shows_fruit};
use super::icons::{Icon, Icons};
use super::level_of;
use super::palette::{GLOW, MOONLIGHT, Season};
use super::scenery::motes;
use crate::rules::{Event, Mark, Maze, MazeChase, Stage};
use creatures::Creatures;
use garden::Garden;

const MOON: Sun = Sun::new(vec3(0.55, -1.0, 0.3), Colour::hex(0xdde4ff), 0.62);
const NIGHT_SKY: Ambient = Ambient::new(Colour::hex(0xb4c0ff), Colour::hex(0x8a80b8), 0.5);
/// In tiles. Lower down, the floor would cut off a dot's glow.
const DOT_HEIGHT: f32 = 0.36;

const SPARKS: Effect = Effect { additive: true, ..Effect::SPARKLE.coloured(Colour::WHITE, GLOW) };
const TRAIL: Effect = Effect {
    speck: Speck::Glow,
    count: 34.0,
    spread: (0.0, 3.1),
    speed: (0.1, 0.7),
    gravity: 0.0,
    size: (0.42, 0.0),
    ..SPARKS.coloured(GLOW, Colour::hex(0x7dd83a))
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

pub(super) struct Solid {
    garden: Garden,
    creatures: Creatures,
    particles: Particles,
    icons: Icons,
}

impl Solid {
    pub(super) fn new(maze: &Maze, season: Season, assets: &mut Assets) -> Result<Self> {
        Ok(Self {
            garden: Garden::new(maze, season, assets)?,
            creatures: Creatures::load(assets)?,
            particles: Particles::new(assets, 1.0),
            icons: Icons::load(assets)?,
        })
    }

    pub(super) fn forget(&mut self) {
        self.particles.clear();
    }

    pub(super) fn update(&mut self, frame: &Frame<'_, MazeChase>, cast: &Cast) {
        let (particles, player) = (&mut self.particles, above(cast.player.place, 0.8));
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
                Event::Caught => (Effect::EXPLOSION.counted(14.0), frame.state.player.tile()),
                Event::Cleared | Event::ExtraLife => (
                    Effect::FIREWORKS.coloured(Colour::WHITE, GLOW).scaled(2.0),
                    frame.state.player.tile(),
                ),
                Event::Ready => continue,
            };
            particles.burst(&effect, above(tile.as_vec2(), 0.8));
        }
        match frame.state.stage {
            Stage::Playing => particles.stream(&TRAIL, player.with_y(0.5), frame.dt),
            Stage::Dying if (0.01..1.0).contains(&death(frame)) => {
                particles.stream(&SPARKS.counted(60.0).scaled(1.6), player, frame.dt);
            }
            _ => {}
        }
    }

    pub(super) fn draw(
        &self,
        frame: &Frame<'_, MazeChase>,
        cast: &Cast,
        jolt: Vec2,
        world: &mut World,
    ) {
        (world.sun, world.ambient) = (MOON, NIGHT_SKY);
        world.camera = camera::camera(frame, cast.player.place, jolt);
        self.garden.draw(world, maze_flash(frame));
        let blossom = Season::of(frame.state.level).blossom;
        for (index, &place) in self.garden.blossoms.iter().enumerate() {
            let size = 0.3 + 0.06 * (index % 3) as f32;
            self.icons
                .place(world, Icon::Blossom, place, size)
                .tint(blossom)
                .rotation(index as f32);
        }
        for (place, brightness) in motes(level_of(frame).maze, frame.time) {
            self.icons
                .place(world, Icon::Dot, above(place, 1.6), 0.42)
                .tint(GLOW.faded(brightness));
        }
        self.draw_food(frame, world);
        self.creatures.draw(frame, cast, self.icons, world);
        self.particles.draw(world);
    }

    /// Billboards of one image that follow each other are one draw call.
    fn draw_food(&self, frame: &Frame<'_, MazeChase>, world: &mut World) {
        let maze = level_of(frame).maze;
        for tile in frame.state.dots.tiles() {
            let (place, pulse) =
                (tile.as_vec2(), (frame.time * 4.0 - tile.element_sum() as f32 * 0.5).sin());
            if maze.marks[tile] == Mark::Energizer {
                self.icons
                    .place(world, Icon::Moonflower, above(place, 0.8), 1.6 + 0.16 * pulse)
                    .rotation(frame.time * 0.8);
            } else {
                self.icons.place(world, Icon::Dot, above(place, DOT_HEIGHT), 0.65 + 0.05 * pulse);
            }
        }
        if shows_fruit(frame.state) {
            let place = above(maze.fruit.as_vec2(), 0.9 + 0.1 * (frame.time * 5.0).sin());
            self.icons.place(world, Icon::Fruit(fruit_kind(frame)), place, 1.5);
        }
    }
}

/// The point at a height over a place in the maze.
pub(super) fn above(place: Vec2, height: f32) -> Vec3 {
    vec3(place.x, height, place.y)
}
