//! The pieces that a board is built from, each one cell wide, with the floor at height 0.

use anyhow::Result;
use coinop_assets::{Colour, Material, Mesh, Model, Texture};
use glam::{Quat, Vec3, vec2, vec3};
use kit::shapes::{blob, block, joined, shaded, turned};
use kit::svg;

/// Half a crate's height, so that a wall never hides one.
const WALL_HEIGHT: f32 = 0.4;

pub(super) fn model() -> Result<Model> {
    let matt = || Material::default().with_roughness(0.95);
    let painted = |source| anyhow::Ok(matt().with_texture(Texture::new(svg(source)?)));
    Ok(Model::default()
        .with_part("floor", flagstone(), painted(include_str!("flagstone.svg"))?)
        .with_part("wall", masonry(), painted(include_str!("masonry.svg"))?)
        .with_part("wall", turf(), painted(include_str!("turf.svg"))?)
        .with_part("cliff", cliff(), matt())
        .with_part("flowers", flowers(), matt())
        .with_part("grass", grass(), matt()))
}

/// A square with a bevel. It shows the top left quarter of its texture.
fn flagstone() -> Mesh {
    let corners = |half: f32, height| {
        [(-1.0, 1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)]
            .map(|(x, z)| vec3(x * half, height, z * half))
    };
    let (rim, top) = (corners(0.5, -0.025), corners(0.465, 0.0));
    let mut mesh = Mesh::default();
    mesh.add_quad(top, Colour::WHITE);
    for (a, b) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
        mesh.add_quad([rim[a], rim[b], top[b], top[a]], Colour::WHITE);
    }
    for vertex in &mut mesh.vertices {
        vertex.uv = (vec2(vertex.position.x, vertex.position.z) + 0.5) / 2.0;
    }
    mesh
}

fn masonry() -> Mesh {
    let (bottom, top) = (-0.12, WALL_HEIGHT - 0.1);
    let mut side = Mesh::default();
    let corners = [(-0.5, bottom), (0.5, bottom), (0.5, top), (-0.5, top)];
    side.add_quad(corners.map(|(x, y)| vec3(x, y, 0.5)), Colour::WHITE);
    let quarter = |turns: u8| Quat::from_rotation_y(f32::from(turns) * std::f32::consts::FRAC_PI_2);
    joined((0..4).map(|turns| turned(side.clone(), quarter(turns))))
}

/// It overhangs the masonry, and so runs into its neighbours with only a crease between.
fn turf() -> Mesh {
    let rings = [
        (0.52, WALL_HEIGHT - 0.14, Colour::hex(0x8fb59a)),
        (0.535, WALL_HEIGHT - 0.08, Colour::hex(0xc4d8c0)),
        (0.505, WALL_HEIGHT - 0.02, Colour::WHITE),
        (0.44, WALL_HEIGHT, Colour::WHITE),
    ];
    block(&rings, 0.06)
}

/// Wider than its cell. Its colours depend on height alone, so neighbours overlap with no seam.
fn cliff() -> Mesh {
    let rings = [
        (0.86, -0.78, Colour::hex(0xd9c08a)),
        (0.8, -0.68, Colour::hex(0xf7e2ac)),
        (0.62, -0.62, Colour::hex(0xf2d9a0)),
        (0.62, -0.62, Colour::hex(0x80605a)),
        (0.6, -0.38, Colour::hex(0xa67c68)),
        (0.6, -0.38, Colour::hex(0x96705f)),
        (0.66, -0.33, Colour::hex(0xbd9172)),
        (0.67, -0.16, Colour::hex(0xd6ad84)),
        (0.61, -0.1, Colour::hex(0xe8c99a)),
    ];
    block(&rings, 0.4)
}

fn flowers() -> Mesh {
    let flower = |place: Vec3, colour: u32| {
        let petal = blob(vec3(0.034, 0.014, 0.04), 5, Colour::hex(colour)).moved(Vec3::Z * 0.045);
        let fifth = |turns: u8| Quat::from_rotation_y(f32::from(turns) * 1.257);
        let petals = (0..5).map(|turns| turned(petal.clone(), fifth(turns)));
        let heart = blob(Vec3::splat(0.026), 5, Colour::hex(0xffc933));
        joined(petals.chain([heart])).moved(place + Vec3::Y * (WALL_HEIGHT + 0.04))
    };
    joined([flower(vec3(0.2, 0.0, 0.12), 0xffffff), flower(vec3(0.04, 0.0, 0.26), 0xffb0cd)])
}

fn grass() -> Mesh {
    let blade = Mesh::lathe(&[vec2(0.035, 0.0), vec2(0.028, 0.08), vec2(0.0, 0.17)], 4);
    let blade = shaded(blade, |at| Colour::hex(0x55a845).mix(Colour::hex(0xb9e86f), at.y / 0.17));
    let lean = |(around, out)| Quat::from_rotation_y(around) * Quat::from_rotation_x(out);
    let blades = [(0.0, 0.1), (0.6, 0.7), (2.7, 0.6), (4.6, 0.75)];
    let tuft = joined(blades.map(|angles| turned(blade.clone(), lean(angles))));
    tuft.moved(vec3(-0.18, WALL_HEIGHT - 0.01, 0.14))
}
