//! Checks lamps, a model's own lights, environments and shadow cascades.

use std::f32::consts::FRAC_PI_2;

use coinop::internal::backend::Quality;
use coinop::prelude::*;

use crate::renderer::{BLUE, GREEN, RED, Renderer, assert_near};

const SIDE: u32 = 64;

/// Shows a matt white floor, on which a unit is a pixel and the origin is in the middle.
fn show_floor(renderer: &mut Renderer) -> &mut World {
    renderer.clear(UVec2::splat(SIDE));
    let floor =
        renderer.add_model(Mesh::plane(Vec2::splat(99.0)), Material::default().with_roughness(1.0));
    let world = renderer.look_down(SIDE as f32);
    world.model(floor, Vec3::ZERO);
    world
}

#[test]
#[ignore = "needs a graphics adapter"]
fn thirty_two_lamps_shine_at_once_however_many_are_off_the_screen() {
    for mut renderer in Renderer::at_each_quality(SIDE) {
        let world = show_floor(&mut renderer);
        world.lamps.extend([Lamp::new(Vec3::X * 200.0, RED, 1.0, 5.0); 40]);
        let lamps = (0..32).map(|index| {
            (uvec2(index % 8 * 8 + 4, index / 8 * 16 + 8), [RED, GREEN, BLUE][index as usize % 3])
        });
        for (pixel, colour) in lamps.clone() {
            let Vec2 { x, y } = pixel.as_vec2() - 31.5;
            world.lamps.push(Lamp::new(vec3(x, 2.0, y), colour, 4.0, 4.0));
        }
        let picture = renderer.paint();
        for (pixel, colour) in lamps {
            assert_near(picture.pixel(pixel.x, pixel.y), colour);
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_spot_lights_only_its_cone_and_fades_with_the_square_of_the_distance() {
    for mut renderer in Renderer::at_each_quality(SIDE) {
        let lamp = Lamp::new(vec3(0.5, 20.0, 0.5), Colour::WHITE, 200.0, f32::INFINITY);
        show_floor(&mut renderer).lamps.push(lamp.inverse_square().spot(Vec3::NEG_Y, 0.3, 0.4));
        let picture = renderer.paint();
        // Half the light is 188 in sRGB, and 180 on low quality's curve.
        assert!((179..=189).contains(&picture.pixel(32, 32).r));
        assert!(picture.pixel(37, 32).r > 160);
        assert_eq!(picture.pixel(42, 32), Colour::BLACK);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn low_quality_leaves_out_decorative_lamps() {
    for (quality, is_lit) in [(Quality::High, true), (Quality::Low, false)] {
        let mut renderer = Renderer::with_settings(None, quality, SIDE);
        show_floor(&mut renderer).lamps.push(Lamp::new(Vec3::Y, RED, 1.0, 9.0).decorative());
        assert_eq!(renderer.paint().pixel(32, 32).r > 100, is_lit);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_models_lights_keep_their_brightness_when_it_is_scaled() {
    let gltf = r#"{"asset": {"version": "2.0"},
        "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point", "intensity": 6.2832, "color": [1, 0, 0]}]}},
        "nodes": [{"translation": [0, 2, 0], "extensions": {"KHR_lights_punctual": {"light": 0}}}]}"#;
    let lights = Model::decode(&File::from_bytes("a.gltf", gltf)).unwrap().lights;
    let mut renderer = Renderer::new(SIDE, SIDE);
    for scale in [1.0, 4.0] {
        let transform = Affine3A::from_translation(vec3(0.5, 0.0, 0.5))
            * Affine3A::from_scale(Vec3::splat(scale));
        show_floor(&mut renderer).model_lights(&lights, transform, 1.0);
        assert_near(renderer.paint().pixel(32, 32), Colour::hex(0xbc0000));
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn in_even_light_a_white_ball_of_any_material_vanishes() {
    for mut renderer in Renderer::on_each_back_end(SIDE, SIDE) {
        let grey = renderer.assets.insert("grey", Environment::from_fn(|_| Vec3::splat(0.5)));
        for (metalness, roughness) in [(0.0, 0.1), (0.0, 1.0), (1.0, 0.1), (1.0, 0.5), (1.0, 1.0)] {
            let material = Material::default().with_metalness(metalness).with_roughness(roughness);
            let ball = renderer.add_model(Mesh::sphere(1.0, 32), material);
            renderer.clear(UVec2::splat(SIDE));
            let world = renderer.look_down(2.5);
            world.environment = Some(EnvironmentLight::new(grey).visible());
            world.model(ball, Vec3::ZERO);
            let picture = renderer.paint();
            for x in 0..SIDE {
                assert_near(picture.pixel(x, SIDE / 2), Colour::hex(0xbcbcbc));
            }
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_mirror_and_the_sky_show_each_direction_of_a_panorama_as_it_turns() {
    let mut renderer = Renderer::new(SIDE, SIDE);
    let axes = Environment::from_fn(|direction| Vec3::from(direction.cmpgt(Vec3::splat(0.8))));
    let mut light = EnvironmentLight::new(renderer.assets.insert("axes", axes)).visible();
    let mirror = Material::default().with_metalness(1.0).with_roughness(0.0);
    let ball = renderer.add_model(Mesh::sphere(1.0, 32), mirror);
    // A quarter turn takes +Z to +X.
    for (rotation, eye, expected) in [
        (0.0, Vec3::X, RED),
        (0.0, Vec3::Y, GREEN),
        (0.0, Vec3::Z, BLUE),
        (FRAC_PI_2, Vec3::X, BLUE),
    ] {
        light.rotation = rotation;
        for (side, x) in [(9.0, SIDE / 2), (-9.0, 2)] {
            renderer.clear(UVec2::splat(SIDE));
            let world = renderer.look_down(1.0);
            world.camera = Camera3d::new(eye * side, Vec3::ZERO, Lens::Perspective(0.5));
            world.environment = Some(light);
            world.model(ball, Vec3::ZERO);
            let found = renderer.paint().pixel(x, SIDE / 2);
            assert!(found.to_vec4().distance(expected.to_vec4()) < 0.06, "{eye}: {found:?}");
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_backdrop_can_be_the_environment() {
    let mut renderer = Renderer::new(SIDE, SIDE);
    show_floor(&mut renderer).environment = Some(EnvironmentLight::from_backdrop(1.0));
    renderer.scene.backdrop = Backdrop::gradient(GREEN, RED);
    assert_near(renderer.paint().pixel(32, 32), GREEN);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn cascades_show_a_thin_shadow_nearby_and_a_large_one_far_away() {
    const PIXELS: u32 = 256;
    for mut renderer in Renderer::at_each_quality(PIXELS) {
        let ground = renderer
            .add_model(Mesh::plane(Vec2::splat(900.0)), Material::default().with_roughness(1.0));
        let cube = renderer.add_model(Mesh::cuboid(Vec3::ONE), Material::default());
        let world = renderer.look_down(1.0);
        let camera =
            Camera3d::new(vec3(0.0, 2.0, 0.0), vec3(0.0, 0.0, -6.0), Lens::Perspective(0.9));
        world.camera = camera;
        world.sun = Sun::new(Vec3::NEG_Y, Colour::WHITE, 1.0);
        world.sun.shadow_distance = Some(150.0);
        world.model(ground, Vec3::ZERO).shadow(false);
        world.model(cube, vec3(0.0, 30.0, -3.0)).stretch(vec3(0.08, 0.1, 1.0));
        world.model(cube, vec3(0.0, 90.0, -100.0)).stretch(vec3(9.0, 0.1, 80.0));
        let picture = renderer.paint();
        let brightness = |x: f32, z: f32| {
            let screen = renderer.scene.screen();
            let pixel =
                (camera.to_hud(screen, vec3(x, 0.0, z)).unwrap() * screen.scale()).as_uvec2();
            picture.pixel(pixel.x, pixel.y).r
        };
        let found =
            [(0.0, -3.0), (0.1, -3.0), (0.0, -90.0), (12.0, -90.0)].map(|(x, z)| brightness(x, z));
        assert!(found[0] < 20 && found[1] > 240 && found[2] < 20 && found[3] > 240, "{found:?}");
    }
}
