//! What lies about on the cloth. All of it is low, so that none is taken for a platform.

use std::f32::consts::TAU;

use coinop_assets::{Colour, Material, Mesh, Model};
use glam::{Quat, Vec3, vec2, vec3};
use kit::shapes::{blob, joined, turned};

const LEAF: Colour = Colour::hex(0x58b04c);
const CHINA: Colour = Colour::hex(0xfffaf2);

pub(super) fn model() -> Model {
    let glazed = || Material::default().with_roughness(0.55);
    Model::default()
        .with_part("blossom", blossom(), glazed())
        .with_part("strawberry", strawberry(), glazed())
        .with_part("tea", tea(), glazed())
        .with_part("cherries", cherries(), glazed())
}

/// Copies of a mesh all the way round the Y axis.
fn around(count: u8, mesh: &Mesh) -> Mesh {
    let turn = |step| Quat::from_rotation_y(f32::from(step) / f32::from(count) * TAU);
    joined((0..count).map(|step| turned(mesh.clone(), turn(step))))
}

fn leaf(length: f32) -> Mesh {
    blob(vec3(length, 0.12, length * 0.42), 6, LEAF).moved(vec3(length, 0.14, 0.0))
}

fn blossom() -> Mesh {
    let petal = blob(vec3(0.85, 0.14, 0.6), 6, CHINA).moved(Vec3::X * 0.95);
    let petal = turned(petal, Quat::from_rotation_z(0.22)).moved(Vec3::Y * 0.25);
    let heart = blob(vec3(0.5, 0.3, 0.5), 6, Colour::hex(0xffc233)).moved(Vec3::Y * 0.45);
    joined([around(5, &petal), heart, turned(leaf(1.45), Quat::from_rotation_y(0.6))])
}

/// It lies on its side.
fn strawberry() -> Mesh {
    let outline = [(0.0, -1.5), (0.55, -1.25), (1.1, -0.2), (1.25, 0.6), (0.85, 1.15), (0.0, 1.25)];
    let flesh = Mesh::lathe(&outline.map(|(out, up)| vec2(out, up)), 10);
    let seeds =
        |count, at| around(count, &blob(Vec3::splat(0.1), 3, Colour::hex(0xffe9a0)).moved(at));
    let berry = joined([
        flesh.painted(Colour::hex(0xf0384e)),
        seeds(7, vec3(1.17, 0.3, 0.0)),
        seeds(5, vec3(0.86, -0.6, 0.0)),
        around(5, &leaf(0.6)).moved(Vec3::Y * 1.15),
    ]);
    turned(berry, Quat::from_rotation_z(1.15)).moved(Vec3::Y * 1.1)
}

fn tea() -> Mesh {
    let turned_from = |outline: &[(f32, f32)], colour| {
        Mesh::lathe(&Vec::from_iter(outline.iter().map(|&(out, up)| vec2(out, up))), 16)
            .painted(colour)
    };
    let handle = turned(Mesh::torus(0.5, 0.16, 8), Quat::from_rotation_x(TAU / 4.0));
    joined([
        turned_from(&[(1.6, 0.0), (2.7, 0.4), (2.45, 0.42)], Colour::hex(0x5f9ee8)),
        turned_from(&[(2.45, 0.42), (1.4, 0.2), (0.0, 0.2)], CHINA),
        turned_from(&[(0.8, 0.2), (1.45, 0.9), (1.65, 2.0), (1.48, 2.0), (1.4, 1.6)], CHINA),
        turned_from(&[(1.42, 1.7), (0.0, 1.7)], Colour::hex(0x8fbf4a)),
        handle.painted(CHINA).moved(vec3(1.9, 1.25, 0.0)),
    ])
}

fn cherries() -> Mesh {
    let cherry = |angle| {
        let fruit =
            blob(vec3(0.8, 0.72, 0.8), 9, Colour::hex(0xc41e4a)).moved(vec3(-2.4, 0.7, 0.0));
        let stalk = blob(vec3(1.1, 0.08, 0.08), 4, LEAF).moved(Vec3::X * -1.05);
        let stalk = turned(stalk, Quat::from_rotation_z(-0.45)).moved(Vec3::Y * 0.2);
        turned(joined([fruit, stalk]), Quat::from_rotation_y(angle))
    };
    joined([cherry(0.36), cherry(-0.36), turned(leaf(0.8), Quat::from_rotation_y(0.9))])
}
