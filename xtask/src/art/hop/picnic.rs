//! The cloth, the stands under raised platforms, and the marks on their tops.

use coinop_assets::{Colour, Image, Material, Mesh, Model, Texture};
use glam::{UVec2, Vec2, Vec3, vec2, vec3};
use kit::shapes::{joined, shaded};

/// One check of the cloth in world units, as the view has it, and how many the cloth is across.
const CHECK: f32 = 16.0;
const CHECKS: f32 = 40.0;
const WEAVE_PIXELS: u32 = 128;

pub(super) fn model() -> Model {
    let mut cloth = Mesh::plane(Vec2::splat(CHECK * CHECKS));
    cloth.vertices.iter_mut().for_each(|vertex| vertex.uv *= CHECKS);
    let mut unlit = Material::default();
    unlit.unlit = true;
    let disc = |radius, height, colour| Mesh::cylinder(radius, height, 0.0, 20).painted(colour);
    let dot = joined([disc(1.3, 0.05, Colour::hex(0x4a2347)), disc(1.0, 0.12, Colour::WHITE)]);
    let ring = Mesh::lathe(&[vec2(1.0, 0.0), vec2(0.9, 0.0)], 40);

    // A stand is one unit tall, and the view stretches it.
    let wood = |mesh: Mesh| {
        shaded(mesh.moved(Vec3::Y * 0.5), |at| {
            Colour::hex(0xc79a6b).mix(Colour::hex(0xf3dcb4), at.y)
        })
    };
    let square = joined([-1.0, 1.0].into_iter().flat_map(|x| {
        [-1.0, 1.0].map(|z| Mesh::cylinder(0.9, 1.0, 0.0, 10).moved(vec3(x, 0.0, z) * 3.5))
    }));
    Model::default()
        .with_part(
            "cloth",
            cloth,
            Material::default().with_roughness(1.0).with_texture(Texture::new(gingham())),
        )
        .with_part("ring", ring, unlit.clone())
        .with_part("dot", dot, unlit)
        .with_part("square stand", wood(square), Material::default())
        .with_part("round stand", wood(Mesh::cylinder(3.0, 1.0, 0.0, 20)), Material::default())
}

/// Pale, for the view to tint: two bands that cross, each edged with a running stitch.
fn gingham() -> Image {
    Image::from_fn(UVec2::splat(WEAVE_PIXELS), |x, y| {
        let in_band = |along: u32| u8::from(along < WEAVE_PIXELS / 2);
        let is_stitch = |across: u32, along: u32| (95..97).contains(&across) && along % 8 < 5;
        let level = if is_stitch(x, y) || is_stitch(y, x) {
            234
        } else {
            255 - 11 * (in_band(x) + in_band(y))
        };
        Colour::rgba(level, level, level, 255)
    })
}
