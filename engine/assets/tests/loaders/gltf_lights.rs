//! Tests of `KHR_lights_punctual`.

use coinop_assets::{Colour, LightKind, Model};
use glam::{Vec3, vec3};
use serde_json::json;

use crate::decode;
use crate::gltf::{glb, square, square_bytes};

#[test]
fn lights_take_their_nodes_transforms_and_a_bad_one_is_only_a_warning() {
    let mut document = square();
    document["extensionsUsed"] = json!(["KHR_lights_punctual"]);
    document["extensions"] = json!({ "KHR_lights_punctual": { "lights": [
        { "type": "spot", "color": [1, 0, 0], "intensity": 20, "range": 5, "spot": { "innerConeAngle": 0.25, "outerConeAngle": 0.5 } },
        { "type": "directional" },
    ] } });
    let light = |index: u32| json!({ "KHR_lights_punctual": { "light": index } });
    document["nodes"] = json!([
        { "translation": [1, 0, 0], "children": [1, 2, 3], "mesh": 0 },
        { "translation": [0, 2, 0], "rotation": [-0.5, 0, 0, 0.5], "extensions": light(0) },
        { "extensions": light(1) },
        { "extensions": light(7) },
    ]);
    let model = decode::<Model>("a.glb", glb(&document, &square_bytes())).unwrap();
    let [spot, sun] = model.lights[..] else { panic!("{:?}", model.lights) };
    assert_eq!(
        (spot.kind, spot.position, spot.range),
        (LightKind::Spot(0.25, 0.5), vec3(1.0, 2.0, 0.0), 5.0)
    );
    assert_eq!((spot.colour, spot.intensity), (Colour::hex(0xff0000), 20.0));
    assert!(spot.direction.distance(Vec3::NEG_Y) < 1e-5);
    assert_eq!(
        (sun.kind, sun.direction, sun.intensity),
        (LightKind::Directional, Vec3::NEG_Z, 1.0)
    );
    let warnings = Vec::from_iter(model.warnings.iter().map(|warning| warning.cause()));
    assert_eq!(warnings, ["light 7 is left out: light 7 is used, but the file has only 2"]);
}
