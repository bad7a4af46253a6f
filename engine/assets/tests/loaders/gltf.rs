//! Tests of the glTF and GLB reader.

use std::sync::Arc;

use base64::prelude::*;
use coinop_assets::{Asset, Colour, Image, Model, Result, Source, Wrap};
use glam::{UVec2, Vec3, vec2, vec3};
use serde_json::{Value, json};

use crate::{area_vector, decode, triangles};

/// A unit square facing +Z: four positions in strip order, six indices and four colours.
pub(crate) fn square_bytes() -> Vec<u8> {
    let positions = [0f32, 0., 0., 1., 0., 0., 0., 1., 0., 1., 1., 0.];
    let mut bytes: Vec<u8> = positions.iter().flat_map(|number| number.to_le_bytes()).collect();
    bytes.extend([0, 1, 2, 2, 1, 3, 0, 0]);
    bytes.extend([255, 0, 0, 255].repeat(4));
    bytes
}

pub(crate) fn square() -> Value {
    json!({
        "asset": { "version": "2.0" },
        "buffers": [{ "byteLength": 72 }],
        "bufferViews": [
            { "buffer": 0, "byteLength": 48, "byteStride": 12 },
            { "buffer": 0, "byteOffset": 48, "byteLength": 24 },
        ],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3" },
            { "bufferView": 1, "componentType": 5121, "count": 6, "type": "SCALAR" },
            { "bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC2" },
            { "bufferView": 1, "byteOffset": 8, "componentType": 5121, "normalized": true,
              "count": 4, "type": "VEC4" },
        ],
        "materials": [{}],
        "meshes": [{ "primitives": [{
            "attributes": { "POSITION": 0, "TEXCOORD_0": 2, "COLOR_0": 3 },
            "indices": 1,
            "material": 0,
        }] }],
        "nodes": [{ "children": [1] }, { "name": "square", "mesh": 0 }],
        "scenes": [{ "nodes": [0] }],
    })
}

pub(crate) fn glb(document: &Value, binary: &[u8]) -> Vec<u8> {
    let word = |number: usize| (number as u32).to_le_bytes();
    let mut json = document.to_string();
    json += &" ".repeat(json.len().next_multiple_of(4) - json.len());
    let header = [*b"glTF", word(2), word(28 + json.len() + binary.len()), word(json.len())];
    [header.as_flattened(), b"JSON", json.as_bytes(), &word(binary.len()), b"BIN\0", binary]
        .concat()
}

/// The square's JSON with some values replaced, each given by its path.
pub(crate) fn edited(edits: &[(&str, Value)]) -> Value {
    let mut document = square();
    for (path, value) in edits {
        let node = path.split('/').fold(&mut document, |node, key| match key.parse::<usize>() {
            Ok(index) => &mut node[index],
            Err(_) => &mut node[key],
        });
        *node = value.clone();
    }
    document
}

pub(crate) fn load(edits: &[(&str, Value)]) -> Result<Model> {
    decode::<Model>("a.glb", glb(&edited(edits), &square_bytes()))
}

fn area(model: &Model) -> Vec3 {
    model.parts.iter().flat_map(|part| triangles(&part.mesh)).map(area_vector).sum()
}

#[test]
fn transforms_are_baked_into_named_parts() {
    let model = load(&[
        ("nodes/0/translation", json!([10, 0, 0])),
        ("nodes/0/mesh", json!(0)),
        ("nodes/1/rotation", json!([0, 0, 1, 1])),
        ("nodes/1/scale", json!([2, 3, 1])),
    ]);
    let model = model.unwrap();
    assert_eq!((model.parts.len(), model.stored_triangles), (2, 2));
    let (low, high) = model.piece("square").unwrap().bounds();
    assert!(low.abs_diff_eq(vec3(7.0, 0.0, 0.0), 1e-5), "{low}");
    assert!(high.abs_diff_eq(vec3(10.0, 2.0, 0.0), 1e-5), "{high}");
    assert_eq!(model.parts[0].mesh.vertices[0].colour, Colour::hex(0xff0000));
}

#[test]
fn a_mirrored_node_with_no_normals_still_faces_outwards() {
    for (scale, facing) in [([-1, 1, 1], Vec3::Z), ([1, 1, -1], Vec3::NEG_Z)] {
        let model = load(&[("nodes/0/scale", json!(scale))]).unwrap();
        assert_eq!(area(&model), facing);
        assert!(model.parts[0].mesh.vertices.iter().all(|vertex| vertex.normal == facing));
    }
}

#[test]
fn strips_and_fans_keep_their_winding_and_lines_are_a_warning() {
    let mode = "meshes/0/primitives/0/mode";
    let indices = "meshes/0/primitives/0/indices";
    assert_eq!(area(&load(&[(mode, json!(5)), (indices, Value::Null)]).unwrap()), Vec3::Z);
    let fan = load(&[
        (mode, json!(6)),
        ("accessors/1/byteOffset", json!(3)),
        ("accessors/1/count", json!(4)),
    ]);
    assert_eq!(fan.unwrap().stored_triangles, 2);
    assert!(load(&[(mode, json!(1))]).unwrap().warnings[0].cause().contains("lines"));
}

#[test]
fn a_file_with_no_scene_or_no_nodes_shows_its_meshes() {
    assert_eq!(area(&load(&[("scenes", json!([]))]).unwrap()), Vec3::Z);
    assert_eq!(area(&load(&[("scenes", json!([])), ("nodes", json!([]))]).unwrap()), Vec3::Z);
}

#[test]
fn a_sparse_accessor_replaces_some_elements() {
    let last_becomes_first = json!({
        "count": 1,
        "indices": { "bufferView": 1, "byteOffset": 5, "componentType": 5121 },
        "values": { "bufferView": 0 },
    });
    let model = load(&[("accessors/0/sparse", last_becomes_first)]).unwrap();
    assert_eq!(model.parts[0].mesh.vertices[5].position, Vec3::ZERO);
    assert_eq!(model.bounds().1, vec3(1.0, 1.0, 0.0));
}

#[test]
fn materials_keep_their_texture_wrap_and_alpha() {
    let image = Image::from_fn(UVec2::ONE, |_, _| Colour::hex(0x123456));
    let buffer =
        format!("data:application/gltf-buffer;base64,{}", BASE64_STANDARD.encode(square_bytes()));
    let transform = json!({ "KHR_texture_transform": { "offset": [0.5, 0], "scale": [2, 2] } });
    let document = edited(&[
        ("buffers/0/uri", json!(buffer)),
        ("images", json!([{ "uri": "oak%20wood.png" }])),
        ("samplers", json!([{ "wrapS": 33071, "wrapT": 33648, "magFilter": 9728 }])),
        ("textures", json!([{ "source": 0, "sampler": 0 }])),
        ("nodes/0/mesh", json!(0)),
        ("materials/0", json!({ "alphaMode": "MASK", "doubleSided": true })),
        ("materials/0/pbrMetallicRoughness/baseColorFactor", json!([0.5, 0.5, 0.5, 1])),
        (
            "materials/0/pbrMetallicRoughness/baseColorTexture",
            json!({ "index": 0, "extensions": transform }),
        ),
    ]);
    let saved = format!("\u{feff}{document:#}").replace('\n', "\r\n").into_bytes();
    let source =
        Source::memory([("art/a.gltf", saved.clone()), ("art/oak wood.png", image.to_png())]);
    let model = Model::decode(&source.read("art/a.gltf").unwrap()).unwrap();

    let [first, second] = [0, 1].map(|part| model.parts[part].material.clone());
    assert_eq!(first.colour, Colour::hex(0xbcbcbc));
    assert_eq!((first.alpha_cutoff, first.double_sided), (Some(0.5), true));
    let texture = first.texture.unwrap();
    assert_eq!(*texture.image, image);
    assert_eq!((texture.wrap, texture.pixelated), ([Wrap::Clamp, Wrap::Mirror], true));
    assert!(Arc::ptr_eq(&texture.image, &second.texture.unwrap().image));
    assert_eq!(model.parts[0].mesh.vertices[1].uv, vec2(2.5, 0.0));

    let without_image = decode::<Model>("a.gltf", saved).unwrap();
    assert_eq!(without_image.warnings[0].to_string(), "oak wood.png: there is no such file");
}

#[test]
fn each_error_names_its_cause() {
    let huge_accessor = json!({ "componentType": 5125, "count": 1u64 << 60, "type": "SCALAR" });
    for (path, value, cause) in [
        ("asset/version", json!("1.0"), "this is glTF 1.0"),
        ("extensionsRequired", json!(["EXT_texture_webp"]), "export the model with PNG or JPEG"),
        ("nodes/1/children", json!([0]), "node 0 is inside itself"),
        ("nodes/1/mesh", json!(7), "mesh 7 is used, but the file has only 1"),
        ("nodes/0/matrix", json!(vec![3e38; 16]), "too large"),
        ("meshes/0/primitives/0/attributes/POSITION", json!(9), "accessor 9 is used"),
        ("meshes/0/primitives/0/attributes/NORMAL", json!(1), "wrong `type`"),
        ("accessors/0/count", json!(3), "vertex 3 is used, but there are only 3"),
        ("accessors/0/count", json!(u64::MAX), "runs past the end"),
        ("accessors/2/count", json!(0), "fewer values"),
        ("accessors/1", huge_accessor, "limited to 2000000 triangles"),
        ("bufferViews/0/byteOffset", json!(u64::MAX), "runs past its buffer's end"),
        ("buffers/0/byteLength", json!(100), "cut short"),
        ("buffers/0/uri", json!("data:;base64,!"), "not base64"),
    ] {
        let error = load(&[(path, value)]).unwrap_err().to_string();
        assert!(error.starts_with("a.glb: ") && error.contains(cause), "{path}: {error}");
    }
}

#[test]
fn a_position_that_is_not_a_number_is_refused() {
    let bytes = [&f32::NAN.to_le_bytes(), &square_bytes()[4..]].concat();
    let error = decode::<Model>("a.glb", glb(&square(), &bytes)).unwrap_err();
    assert_eq!(error.cause(), "mesh 0: vertex 0 holds a value that is not a number");
}

#[test]
fn bad_json_names_its_line_and_a_truncated_file_never_loads() {
    let error = decode::<Model>("a.gltf", "{\n \"asset\": oops\n}").unwrap_err();
    assert_eq!(error.headline(), "a.gltf:2:11: this is not valid glTF: expected value");
    let whole = glb(&square(), &square_bytes());
    for length in 0..whole.len() {
        assert!(decode::<Model>("a.glb", &whole[..length]).is_err());
    }
}

#[test]
fn a_very_deep_hierarchy_does_not_overflow_the_stack() {
    let mut nodes: Vec<_> = (1..30_000).map(|child| json!({ "children": [child] })).collect();
    nodes.push(json!({ "mesh": 0 }));
    assert_eq!(area(&load(&[("nodes", json!(nodes))]).unwrap()), Vec3::Z);
}
