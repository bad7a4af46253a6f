//! Fourteen platforms, each 10 wide and 5.5 tall on the origin, textured from one atlas.
//!
//! A kind's cell of the atlas has its top above and its side below. Shapes are built plain, and
//! then that cell is projected on them.

use std::collections::HashMap;
use std::f32::consts::{FRAC_PI_2, PI, TAU};

use anyhow::Result;
use coinop_assets::{Colour, Material, Mesh, Model, Texture, Vertex};
use glam::{Quat, Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use kit::shapes::{blob, joined, turned};
use kit::svg;

const HEIGHT: f32 = 5.5;
const SEGMENTS: u32 = 32;
/// In the units of `platforms.svg`.
const CELL: Vec2 = vec2(110.0, 175.0);
const TOP_CORNER: Vec2 = vec2(5.0, 5.0);
const SIDE_CORNER: Vec2 = vec2(5.0, 115.0);
const COLUMNS: usize = 5;
const ATLAS: Vec2 = vec2(550.0, 525.0);
/// The last cell is white, for trimmings that have colours of their own.
const WHITE: Vec2 = vec2(495.0, 440.0);

enum Outline {
    Square,
    Round,
}

pub(super) fn model() -> Result<Model> {
    use Outline::{Round, Square};
    let kinds = [
        ("Books", Square, books(), Mesh::default()),
        ("Die", Square, slab(10.0, 0.0, HEIGHT, 0.9), Mesh::default()),
        ("ToyBlock", Square, slab(10.0, 0.0, HEIGHT, 0.35), Mesh::default()),
        (
            "Wafer",
            Square,
            layered([(10.0, 1.2), (9.3, 0.95), (10.0, 1.2), (9.3, 0.95), (10.0, 1.2)], 0.25),
            Mesh::default(),
        ),
        (
            "Drum",
            Round,
            disc(4.8, 0.0, HEIGHT - 0.05, 0.1),
            hoops(&[0.4, HEIGHT - 0.32], 0.36, 0xffc940),
        ),
        ("Macaron", Round, macaron(), Mesh::default()),
        (
            "Tin",
            Round,
            disc(4.85, 0.0, HEIGHT - 0.05, 0.05),
            hoops(&[0.2, HEIGHT - 0.16], 0.2, 0xdfe6ee),
        ),
        (
            "Spool",
            Round,
            joined([
                disc(5.0, 0.0, 0.9, 0.3),
                disc(4.1, 0.9, 4.6, 0.0),
                disc(5.0, 4.6, HEIGHT, 0.3),
            ]),
            Mesh::default(),
        ),
        ("Gift", Square, layered([(9.4, 4.0), (10.0, 1.5)], 0.18), bow()),
        ("Cake", Round, disc(5.0, 0.3, HEIGHT, 0.5), cake_trimmings()),
        (
            "Manhole",
            Round,
            joined([disc(4.6, 0.0, 4.6, 0.0), disc(5.0, 4.6, HEIGHT, 0.15)]),
            hoops(&[0.3], 0.4, 0x7d8899),
        ),
        ("PuzzleCube", Square, puzzle_cube(), Mesh::default()),
        ("Shop", Square, layered([(8.6, 4.8), (10.0, 0.7)], 0.12), awnings()),
        ("MusicBox", Square, layered([(10.0, 0.6), (9.4, 4.2), (10.0, 0.7)], 0.22), horn()),
    ];
    let material = Material::default()
        .with_roughness(0.75)
        .with_texture(Texture::new(svg(include_str!("platforms.svg"))?));
    let mut model = Model::default();
    for (index, (name, outline, shape, mut trimmings)) in kinds.into_iter().enumerate() {
        let mut mesh = textured(
            &shape,
            &outline,
            vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32) * CELL,
        );
        trimmings.vertices.iter_mut().for_each(|vertex| vertex.uv = WHITE / ATLAS);
        mesh.append(&trimmings);
        model = model.with_part(name, mesh, material.clone());
    }
    Ok(model)
}

/// Each triangle takes the top or the side whole, so that none stretches across the atlas.
fn textured(shape: &Mesh, outline: &Outline, cell: Vec2) -> Mesh {
    let (mut mesh, mut made) = (Mesh::default(), HashMap::new());
    for triangle in shape.indices.chunks(3) {
        let corners = [0, 1, 2].map(|corner| shape.vertices[triangle[corner] as usize]);
        let facing = corners.iter().map(|corner| corner.normal).sum::<Vec3>().normalize_or(Vec3::Y);
        let is_top =
            facing.y > 0.6 && corners.iter().all(|corner| corner.position.y > HEIGHT - 0.7);
        for (&index, corner) in triangle.iter().zip(corners).filter(|_| facing.y > -0.9) {
            let at = corner.position;
            let across = match outline {
                // Back and forth, a quarter of the way round each time, so that there is no seam.
                Outline::Round => ((at.xz().to_angle() + TAU) % PI / FRAC_PI_2 - 1.0).abs(),
                Outline::Square if facing.x.abs() > facing.z.abs() => {
                    0.5 - at.z * facing.x.signum() / 10.0
                }
                Outline::Square => 0.5 + at.x * facing.z.signum() / 10.0,
            };
            let place = if is_top {
                TOP_CORNER + (at.xz() + 5.0) * 10.0
            } else {
                SIDE_CORNER + vec2(across * 100.0, (HEIGHT - at.y) * 10.0)
            };
            let mut vertex = Vertex::new(at, corner.normal, (cell + place) / ATLAS);
            // Darker near the ground, where less of the sky reaches.
            vertex.colour = Colour::hex(0xcdbfc8).mix(Colour::WHITE, at.y / 2.5);
            let new_index =
                *made.entry((index, place.to_array().map(f32::to_bits))).or_insert_with(|| {
                    mesh.vertices.push(vertex);
                    mesh.vertices.len() as u32 - 1
                });
            mesh.indices.push(new_index);
        }
    }
    mesh
}

fn slab(width: f32, bottom: f32, top: f32, bevel: f32) -> Mesh {
    Mesh::rounded_box(vec3(width, top - bottom, width), bevel).moved(Vec3::Y * bottom.midpoint(top))
}

fn disc(radius: f32, bottom: f32, top: f32, bevel: f32) -> Mesh {
    Mesh::cylinder(radius, top - bottom, bevel, SEGMENTS).moved(Vec3::Y * bottom.midpoint(top))
}

/// Slabs of these widths and heights, from the bottom up.
fn layered<const N: usize>(layers: [(f32, f32); N], bevel: f32) -> Mesh {
    joined(layers.into_iter().scan(0.0, |top, (width, height)| {
        *top += height;
        Some(slab(width, *top - height, *top, bevel))
    }))
}

fn hoops(heights: &[f32], tube: f32, colour: u32) -> Mesh {
    let section: Vec<_> = (0..=6)
        .map(|step| {
            vec2(5.0 - tube, 0.0) + Vec2::from_angle((step as f32 / 6.0 - 0.5) * TAU) * tube
        })
        .collect();
    joined(heights.iter().map(|&height| Mesh::lathe(&section, SEGMENTS).moved(Vec3::Y * height)))
        .painted(Colour::hex(colour))
}

fn around(count: u32, mesh: &Mesh) -> Mesh {
    joined(
        (0..count).map(|copy| {
            turned(mesh.clone(), Quat::from_rotation_y(TAU * copy as f32 / count as f32))
        }),
    )
}

fn books() -> Mesh {
    let book = |level: f32, angle| {
        let bottom = level * HEIGHT / 3.0;
        let cover = |from: f32| Mesh::cuboid(vec3(10.0, 0.3, 10.0)).moved(Vec3::Y * (from + 0.15));
        let pages = Mesh::cuboid(vec3(9.4, 1.3, 9.4)).moved(Vec3::Y * (bottom + HEIGHT / 6.0));
        turned(
            joined([cover(bottom), pages, cover(bottom + HEIGHT / 3.0 - 0.3)]),
            Quat::from_rotation_y(angle),
        )
    };
    joined([book(0.0, 0.1), book(1.0, -0.09), book(2.0, 0.0)])
}

fn macaron() -> Mesh {
    let profile = [
        (3.6, 0.0),
        (4.7, 0.4),
        (5.0, 1.2),
        (4.8, 1.6),
        (5.1, 1.9),
        (4.5, 2.2),
        (4.7, 2.75),
        (4.5, 3.3),
        (5.1, 3.6),
        (4.9, 3.9),
        (5.1, 4.5),
        (4.9, 5.15),
        (4.3, HEIGHT),
        (0.0, HEIGHT),
    ];
    Mesh::lathe(&profile.map(Vec2::from), SEGMENTS)
}

fn puzzle_cube() -> Mesh {
    let piece = |index: i32| {
        let place =
            vec3((index % 3 - 1) as f32 * 10.0 / 3.0, 0.0, (index / 3 - 1) as f32 * 10.0 / 3.0);
        slab(10.0 / 3.0, 0.0, HEIGHT, 0.22).moved(place)
    };
    joined((0..9).map(piece))
}

fn bow() -> Mesh {
    let petal = blob(vec3(1.0, 0.4, 0.55), 8, Colour::hex(0xffd44d)).moved(Vec3::X * 0.85);
    joined([around(5, &petal), blob(Vec3::splat(0.5), 8, Colour::hex(0xffb52e))]).moved(vec3(
        3.3,
        HEIGHT + 0.2,
        -3.3,
    ))
}

fn cake_trimmings() -> Mesh {
    let on_rim = |mesh: Mesh| mesh.moved(vec3(4.1, HEIGHT + 0.15, 0.0));
    let berries = around(6, &on_rim(blob(vec3(0.5, 0.55, 0.5), 8, Colour::hex(0xf03a56))));
    let cream = around(6, &on_rim(blob(vec3(0.5, 0.35, 0.5), 6, Colour::WHITE)));
    joined([
        berries,
        turned(cream, Quat::from_rotation_y(TAU / 12.0)),
        disc(5.5, 0.0, 0.3, 0.0).painted(Colour::hex(0xeaf4ff)),
    ])
}

fn awnings() -> Mesh {
    let stripe = |index: i32| {
        let colour = Colour::hex(if index % 2 == 0 { 0xff5f6d } else { 0xffffff });
        let flap = turned(Mesh::cuboid(vec3(1.2, 0.15, 1.25)), Quat::from_rotation_x(0.75));
        flap.painted(colour).moved(vec3(index as f32 * 1.2, 4.25, 4.75))
    };
    around(4, &joined((-3..=3).map(stripe)))
}

fn horn() -> Mesh {
    let profile = [(0.25, 0.0), (0.25, 1.0), (0.55, 1.9), (1.35, 2.6), (1.2, 2.62), (0.0, 1.7)];
    let bell = Mesh::lathe(&profile.map(Vec2::from), 12).painted(Colour::hex(0xffc940));
    turned(bell, Quat::from_axis_angle(vec3(1.0, 0.0, 1.0).normalize(), -0.35)).moved(vec3(
        4.1,
        HEIGHT - 0.1,
        -4.1,
    ))
}
