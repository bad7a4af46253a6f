//! Declares models of simple shapes.

use coinop::math::{vec2, vec3};
use coinop::{Colour, Material, Mesh, Model};

use super::assets::{AssetKind, ModelRef, declare};
use crate::binding::Module;
use crate::host::Phase;
use crate::vm::{Lua, LuaResult, fail};

const MESH_SEGMENTS: u32 = 32;

options! {
    struct MaterialOptions {
        colour: Colour,
        /// From 0, a mirror, to 1.
        roughness: f32,
        metalness: f32,
        /// The light that it gives off.
        emissive: Colour,
    }
}

type MaybeMaterial = Option<MaterialOptions>;

pub(super) fn module() -> Module {
    Module::new("mesh", "Makes models of simple shapes, centred on their origin.")
        .only_in(&[Phase::Load])
        .with(
            "box(width, height, depth, rounding, material)",
            "A box whose edges are rounded by this radius.",
            |lua: &mut Lua,
             width,
             height,
             depth,
             rounding: Option<f32>,
             material: MaybeMaterial| {
                let size = vec3(width, height, depth).abs();
                let rounding = rounding.filter(|&radius| radius > 0.0);
                let mesh = rounding
                    .map_or_else(|| Mesh::cuboid(size), |radius| Mesh::rounded_box(size, radius));
                add_mesh(lua, mesh, material)
            },
        )
        .with("sphere(radius, material)", "", |lua: &mut Lua, radius, material| {
            add_mesh(lua, Mesh::sphere(radius, MESH_SEGMENTS), material)
        })
        .with(
            "cylinder(radius, height, material)",
            "It stands upright.",
            |lua: &mut Lua, radius: f32, height: f32, material| {
                add_mesh(
                    lua,
                    Mesh::cylinder(radius, height, 0.1 * radius.min(height), MESH_SEGMENTS),
                    material,
                )
            },
        )
        .with(
            "torus(radius, tube_radius, material)",
            "It lies flat.",
            |lua: &mut Lua, radius, tube, material| {
                add_mesh(lua, Mesh::torus(radius, tube, MESH_SEGMENTS), material)
            },
        )
        .with(
            "plane(width, depth, material)",
            "It faces up.",
            |lua: &mut Lua, width, depth, material| {
                add_mesh(lua, Mesh::plane(vec2(width, depth)), material)
            },
        )
        .with(
            "lathe(profile, material)",
            "Turns a list of {radius, y} round the y axis.",
            |lua: &mut Lua, profile: Vec<_>, material| {
                if profile.len() < 2 {
                    return Err(fail("a profile needs at least two points"));
                }
                add_mesh(lua, Mesh::lathe(&profile, MESH_SEGMENTS), material)
            },
        )
}

fn add_mesh(lua: &mut Lua, mesh: Mesh, options: MaybeMaterial) -> LuaResult<ModelRef> {
    lua.charge(30 * mesh.vertices.len())?;
    let mut material = Material::new(Colour::WHITE);
    let options = options.unwrap_or_default();
    assign!(material, options, colour, roughness, metalness, emissive);
    declare(lua, AssetKind::Mesh(Model::new(mesh, material).into())).map(ModelRef)
}
