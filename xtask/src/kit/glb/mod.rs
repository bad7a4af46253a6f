//! Writes a model as binary glTF 2.0.

mod skeleton;

use std::sync::Arc;

use anyhow::{Result, ensure};
use coinop_assets::{Colour, Image, Material, Mesh, Model, Texture, Vertex, Wrap};
use glam::Vec3;
use serde_json::{Value, json};

use crate::encode;
pub use skeleton::{Bone, Movement, Skeleton};

// glTF names these by their OpenGL numbers.
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const NEAREST: u32 = 9728;
const LINEAR: u32 = 9729;
const VERTEX_BUFFER: u32 = 34962;
const INDEX_BUFFER: u32 = 34963;

const UNLIT: &str = "KHR_materials_unlit";

pub(crate) fn encode(model: &Model, skeleton: Option<&Skeleton>) -> Result<Vec<u8>> {
    ensure!(!model.parts.is_empty(), "the model has no parts");
    let nodes: Vec<_> = (0..model.parts.len() + usize::from(skeleton.is_some())).collect();
    let json = json!({
        "asset": { "version": "2.0", "generator": "Coinop" },
        "scene": 0,
        "scenes": [{ "nodes": nodes }],
    });
    let mut document = Document { json, binary: Vec::new(), images: Vec::new() };
    for part in &model.parts {
        ensure!(part.mesh.triangle_count() > 0, "the part `{}` has no triangles", part.name);
        let mut primitive = document.primitive(&part.mesh, part.material.texture.is_some());
        primitive["material"] = document.material(&part.material)?.into();
        let mut node = json!({ "name": part.name });
        if let Some(skeleton) = skeleton {
            document.weigh(part, skeleton, &mut primitive["attributes"])?;
            node["skin"] = 0.into();
        }
        node["mesh"] = document.push("meshes", json!({ "primitives": [primitive] })).into();
        document.push("nodes", node);
    }
    if let Some(skeleton) = skeleton {
        document.skeleton(skeleton, model.parts.len());
    }
    Ok(document.finish())
}

struct Document {
    json: Value,
    binary: Vec<u8>,
    images: Vec<Arc<Image>>,
}

impl Document {
    /// Adds to a top-level list, which glTF forbids to be empty, and returns the item's index.
    fn push(&mut self, list: &str, item: Value) -> usize {
        let mut items = self.json[list].as_array().cloned().unwrap_or_default();
        let index = items.len();
        items.push(item);
        self.json[list] = items.into();
        index
    }

    fn view(&mut self, bytes: &[u8], target: Option<u32>) -> usize {
        let (offset, length) = (self.binary.len(), bytes.len());
        let mut view = json!({ "buffer": 0, "byteOffset": offset, "byteLength": length });
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.binary.extend(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    fn accessor<T: bytemuck::Pod>(
        &mut self,
        items: &[T],
        target: Option<u32>,
        mut kind: Value,
    ) -> usize {
        kind["bufferView"] = self.view(bytemuck::cast_slice(items), target).into();
        kind["count"] = items.len().into();
        self.push("accessors", kind)
    }

    fn attribute<T: bytemuck::Pod>(
        &mut self,
        mesh: &Mesh,
        field: impl Fn(&Vertex) -> T,
        kind: Value,
    ) -> usize {
        self.accessor(
            &mesh.vertices.iter().map(field).collect::<Vec<_>>(),
            Some(VERTEX_BUFFER),
            kind,
        )
    }

    fn primitive(&mut self, mesh: &Mesh, textured: bool) -> Value {
        let floats = |shape: &str| json!({ "componentType": FLOAT, "type": shape });
        let place = |vertex: &Vertex| snapped(vertex.position);
        let positions = || mesh.vertices.iter().map(place);
        let mut bounded = floats("VEC3");
        bounded["min"] = json!(positions().fold(Vec3::MAX, Vec3::min).to_array());
        bounded["max"] = json!(positions().fold(Vec3::MIN, Vec3::max).to_array());
        let mut attributes = json!({
            "POSITION": self.attribute(mesh, place, bounded),
            "NORMAL": self.attribute(mesh, |vertex| snapped(vertex.normal), floats("VEC3")),
        });
        if textured {
            attributes["TEXCOORD_0"] = self.attribute(mesh, |v| v.uv, floats("VEC2")).into();
        }
        if mesh.vertices.iter().any(|vertex| vertex.colour != Colour::WHITE) {
            // Linear light needs more than eight bits to keep dark colours apart.
            let wide = |v: &Vertex| v.colour.to_linear().to_array().map(|c| (c * 65535.0) as u16);
            let kind =
                json!({ "componentType": UNSIGNED_SHORT, "normalized": true, "type": "VEC4" });
            attributes["COLOR_0"] = self.attribute(mesh, wide, kind).into();
        }
        let scalars = |component: u32| json!({ "componentType": component, "type": "SCALAR" });
        let indices = if mesh.vertices.len() < usize::from(u16::MAX) {
            let short: Vec<_> = mesh.indices.iter().map(|&index| index as u16).collect();
            self.accessor(&short, Some(INDEX_BUFFER), scalars(UNSIGNED_SHORT))
        } else {
            self.accessor(&mesh.indices, Some(INDEX_BUFFER), scalars(UNSIGNED_INT))
        };
        json!({ "attributes": attributes, "indices": indices })
    }

    fn material(&mut self, material: &Material) -> Result<usize> {
        let mut surface = json!({
            "baseColorFactor": material.colour.to_linear().to_array(),
            "metallicFactor": 0,
            "roughnessFactor": material.roughness,
        });
        if let Some(texture) = &material.texture {
            surface["baseColorTexture"] = json!({ "index": self.texture(texture)? });
        }
        let mut json = json!({
            "pbrMetallicRoughness": surface,
            "emissiveFactor": material.emissive.to_linear().truncate().to_array(),
            "doubleSided": material.double_sided,
        });
        if let Some(cutoff) = material.alpha_cutoff {
            json["alphaMode"] = "MASK".into();
            json["alphaCutoff"] = cutoff.into();
        } else if material.translucent {
            json["alphaMode"] = "BLEND".into();
        }
        if material.unlit {
            json["extensions"] = json!({ UNLIT: {} });
            self.json["extensionsUsed"] = json!([UNLIT]);
        }
        Ok(self.push("materials", json))
    }

    fn texture(&mut self, texture: &Texture) -> Result<usize> {
        let source = match self.images.iter().position(|image| *image == texture.image) {
            Some(index) => index,
            None => {
                self.images.push(texture.image.clone());
                let view = self.view(&encode::png(&texture.image)?, None);
                self.push("images", json!({ "bufferView": view, "mimeType": "image/png" }))
            }
        };
        let [across, down] = texture.wrap.map(|wrap| match wrap {
            Wrap::Repeat => 10497,
            Wrap::Mirror => 33648,
            Wrap::Clamp => 33071,
        });
        let filter = if texture.pixelated { NEAREST } else { LINEAR };
        let sampler = json!({ "magFilter": filter, "wrapS": across, "wrapT": down });
        let sampler = self.push("samplers", sampler);
        Ok(self.push("textures", json!({ "source": source, "sampler": sampler })))
    }

    fn finish(mut self) -> Vec<u8> {
        self.push("buffers", json!({ "byteLength": self.binary.len() }));
        let mut text = self.json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |value: usize| (value as u32).to_le_bytes();
        let chunk = |kind: &[u8], bytes: &[u8]| [&word(bytes.len()), kind, bytes].concat();
        let chunks = [chunk(b"JSON", &text), chunk(b"BIN\0", &self.binary)].concat();
        [b"glTF", &word(2), &word(12 + chunks.len()), &chunks[..]].concat()
    }
}

/// A grid too fine to see, whose numbers compress far better. Normals stay within glTF's tolerance.
fn snapped(vector: Vec3) -> Vec3 {
    (vector * 2048.0).round() / 2048.0 + 0.0
}

#[cfg(test)]
mod tests {
    use coinop_assets::{Asset, File};
    use glam::{uvec2, vec3};

    use super::*;

    #[test]
    fn a_model_reads_back_as_written() {
        let mut mesh = Mesh::default();
        let corners = [Vec3::ZERO, Vec3::X, vec3(1.0, 1.0, 0.0), Vec3::Y];
        mesh.add_quad(corners, Colour::hex(0x0380ff));
        let image = Image::from_fn(uvec2(2, 1), |x, _| Colour::hex(x * 0xff));
        let mut glass = Material::new(Colour::rgba(9, 99, 199, 128)).with_roughness(0.25);
        glass.texture = Some(Texture::new(image.clone()));
        glass.unlit = true;
        let model = Model::new(mesh.clone(), Material::default());
        let model = model.with_part("pane", mesh.clone(), glass.clone());

        let read =
            Model::decode(&File::from_bytes("a.glb", encode(&model, None).unwrap())).unwrap();
        let pane = read.parts.iter().find(|part| part.name == "pane").unwrap();
        assert_eq!((read.parts.len(), &pane.mesh), (2, &mesh));
        assert_eq!((pane.material.colour, pane.material.roughness), (glass.colour, 0.25));
        assert!(pane.material.translucent && pane.material.unlit);
        assert_eq!(*pane.material.texture.as_ref().unwrap().image, image);
    }
}
