//! The lanterns that stand on the hedges, and their light.

use coinop::math::{Vec2, Vec3, vec3};
use coinop::{Assets, Colour, Handle, Lamp, Material, Mesh, Model, World};

use super::hedges;
use crate::rules::Maze;
use crate::view::coordinates::to_world;
use crate::view::scenery::blossoms;

const MAX_LANTERNS: usize = 20;
const MIN_GAP_TILES: f32 = 5.5;
const FLAME: Colour = Colour::hex(0xff8c3a);
const IRON: Colour = Colour::hex(0x3a2c48);
const RANGE_TILES: f32 = 5.0;

pub(super) struct Lanterns {
    model: Handle<Model>,
    positions: Vec<Vec3>,
}

impl Lanterns {
    pub(super) fn new(maze: &Maze, assets: &mut Assets) -> Self {
        let gap = MIN_GAP_TILES
            .max((maze.size().element_product() as f32 / MAX_LANTERNS as f32).sqrt() * 0.8);
        let mut places: Vec<Vec2> = Vec::new();
        for blossom in blossoms(maze) {
            // The middle of four hedge tiles is well away from any edge.
            let place = blossom.floor() + 0.5;
            if places.len() < MAX_LANTERNS && places.iter().all(|other| other.distance(place) > gap)
            {
                places.push(place);
            }
        }
        let positions = places.into_iter().map(|place| to_world(place, hedges::HEIGHT)).collect();
        Self { model: assets.insert("hedge lantern", model()), positions }
    }

    pub(super) fn draw(&self, world: &mut World, time: f32) {
        for &position in &self.positions {
            let flicker = 1.0 + 0.1 * (time * 6.0 + position.x * 3.0).sin();
            world.model(self.model, position).shadow(false);
            world.lamps.push(
                Lamp::new(position + Vec3::Y * 1.2, FLAME, 3.0 * flicker, RANGE_TILES).decorative(),
            );
        }
    }
}

fn model() -> Model {
    let slab = |width: f32, height: f32, y: f32| {
        Mesh::cuboid(vec3(width, height, width)).moved(Vec3::Y * y)
    };
    let mut frame = slab(0.42, 0.16, 0.06);
    frame.append(&slab(0.3, 0.08, 0.66));
    frame.append(&slab(0.1, 0.14, 0.76));
    let mut glass = Material::new(Colour::BLACK).with_emissive(FLAME);
    glass.emissive_strength = 2.2;
    Model::new(frame, Material::new(IRON)).with_part("glass", slab(0.36, 0.48, 0.38), glass)
}
