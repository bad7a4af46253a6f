//! Checks that translucent meshes are drawn from back to front.

use coinop::prelude::*;

use crate::renderer::{BLUE, GREEN, RED, Renderer, assert_near};

const SIDE: u32 = 32;

fn glass(colour: Colour) -> Material {
    let mut material = Material::new(colour.faded(0.5));
    material.unlit = true;
    material
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_nearest_mesh_is_on_top_whatever_the_order_of_models_and_instances() {
    for mut renderer in Renderer::on_each_back_end(SIDE, SIDE) {
        let [red, green] =
            [RED, GREEN].map(|colour| renderer.add_model(Mesh::cuboid(Vec3::ONE), glass(colour)));
        let layers = [(red, -4.0), (green, -2.0), (red, 0.0)];
        for order in [[0, 1, 2], [2, 1, 0], [1, 2, 0]] {
            renderer.clear(UVec2::splat(SIDE));
            let world = &mut renderer.scene.world;
            world.camera = Camera3d::new(Vec3::Z * 6.0, Vec3::ZERO, Lens::Perspective(0.5));
            for (model, z) in order.map(|index| layers[index]) {
                world.model(model, Vec3::Z * z);
            }
            assert_near(renderer.paint().pixel(SIDE / 2, SIDE / 2), Colour::hex(0x9f4000));
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_large_sheet_of_water_covers_what_is_under_it_and_not_what_floats_on_it() {
    let mut renderer = Renderer::new(SIDE, SIDE);
    let cube = renderer.add_model(Mesh::cuboid(Vec3::splat(0.5)), glass(RED));
    let water = renderer.add_model(Mesh::plane(Vec2::splat(100.0)), glass(BLUE));
    // The water's centre is first nearer to the camera than the cube is, and then farther.
    for z in [-20.0, 20.0] {
        for (y, expected) in [(1.0, 0x800040), (-1.0, 0x400080)] {
            renderer.clear(UVec2::splat(SIDE));
            let world = &mut renderer.scene.world;
            let position = vec3(0.0, y, z);
            world.camera =
                Camera3d::new(position + vec3(0.0, 4.0, 4.0), position, Lens::Perspective(0.5));
            world.model(cube, position);
            world.model(water, Vec3::ZERO);
            assert_near(renderer.paint().pixel(SIDE / 2, SIDE / 2), Colour::hex(expected));
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_double_sided_mesh_shows_its_front_over_its_back_even_when_mirrored() {
    let mut renderer = Renderer::new(SIDE, SIDE);
    let mut mesh = Mesh::cuboid(Vec3::ONE);
    for vertex in &mut mesh.vertices {
        vertex.colour = if vertex.normal.z > 0.5 { RED } else { BLUE };
    }
    let mut material = glass(Colour::WHITE);
    material.double_sided = true;
    let model = renderer.add_model(mesh, material);
    for (side, mirror, expected) in
        [(1.0, 1.0, 0x800040), (-1.0, 1.0, 0x400080), (1.0, -1.0, 0x800040)]
    {
        renderer.clear(UVec2::splat(SIDE));
        let world = &mut renderer.scene.world;
        world.camera = Camera3d::new(Vec3::Z * 6.0 * side, Vec3::ZERO, Lens::Perspective(0.5));
        world.model(model, Vec3::ZERO).stretch(vec3(mirror, 1.0, 1.0));
        assert_near(renderer.paint().pixel(SIDE / 2, SIDE / 2), Colour::hex(expected));
    }
}
