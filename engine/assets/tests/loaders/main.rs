//! Tests of the loaders, on generated files and on a corpus of third-party ones.

mod animation;
mod aseprite;
mod aseprite_builder;
mod corpus;
mod corrupt_files;
mod environment;
mod gltf;
mod gltf_compression;
mod gltf_lights;
mod gltf_materials;
mod gltf_schema;
mod image;
mod map;
mod map_features;
mod mtl;
mod obj;
mod png;
mod serialisation;
mod sound;

use coinop_assets::{Asset, File, Mesh, Result, Vertex};
use glam::Vec3;

fn decode<T: Asset>(name: &str, bytes: impl Into<Vec<u8>>) -> Result<T> {
    T::decode(&File::from_bytes(name, bytes))
}

fn fixture(path: &str) -> File {
    File::open(format!("{}/tests/fixtures/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn triangles(mesh: &Mesh) -> impl Iterator<Item = [Vertex; 3]> {
    let (triangles, _) = mesh.indices.as_chunks::<3>();
    triangles.iter().map(|corners| corners.map(|index| mesh.vertices[index as usize]))
}

/// A triangle's normal by its winding, scaled to its area.
fn area_vector([a, b, c]: [Vertex; 3]) -> Vec3 {
    (b.position - a.position).cross(c.position - a.position) / 2.0
}
