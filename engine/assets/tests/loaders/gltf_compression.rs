//! Tests of compressed glTF files. Each is `ball.glb`, compressed by gltfpack 1.3, glTF Transform 4.5
//! or the Basis Universal encoder.

use coinop_assets::{Asset, Model};

use crate::fixture;

const COMPRESSED: [&str; 5] = ["draco", "meshopt", "meshopt-khr", "etc1s", "uastc"];

#[test]
#[cfg(feature = "compressed-models")]
fn a_compressed_model_has_the_triangles_and_the_texture_of_the_original() {
    let original = Model::decode(&fixture("models/ball.glb")).unwrap().parts.remove(0);
    for name in COMPRESSED {
        let model = Model::decode(&fixture(&format!("models/ball-{name}.glb"))).unwrap();
        assert_eq!(model.warnings, [], "{name}");
        let part = &model.parts[0];
        assert_eq!(part.mesh.triangle_count(), original.mesh.triangle_count(), "{name}");
        for triangle in crate::triangles(&part.mesh) {
            assert!(crate::area_vector(triangle).dot(triangle[0].position) > 0.0, "{name}");
        }
        for vertex in &part.mesh.vertices {
            let is_same = |other: &coinop_assets::Vertex| {
                let normal = vertex.normal.distance(other.normal);
                vertex
                    .position
                    .distance(other.position)
                    .max(vertex.uv.distance(other.uv))
                    .max(normal)
                    < 0.02
            };
            assert!(original.mesh.vertices.iter().any(is_same), "{name}: {vertex:?}");
        }
        let image = &part.material.texture.as_ref().unwrap().image;
        assert!(
            image.pixel(3, 1).r > 240 && image.pixel(3, 1).b < 15 && image.pixel(3, 6).b > 240,
            "{name}"
        );
    }
}

#[test]
#[cfg(feature = "compressed-models")]
fn no_damaged_byte_of_compressed_data_causes_a_panic() {
    for name in COMPRESSED {
        let file = fixture(&format!("models/ball-{name}.glb"));
        let data_start = file.bytes().windows(4).position(|bytes| bytes == b"BIN\0").unwrap() + 4;
        let mut noticed = 0;
        for (index, mask) in
            (data_start..file.bytes().len()).flat_map(|index| [(index, 0x01), (index, 0xff)])
        {
            let mut bytes = file.bytes().to_vec();
            bytes[index] ^= mask;
            let model = crate::decode::<Model>("ball.glb", bytes);
            noticed += usize::from(!model.is_ok_and(|model| model.warnings.is_empty()));
        }
        assert!(noticed > 0, "{name}");
    }
}

#[test]
#[cfg(not(feature = "compressed-models"))]
fn without_the_feature_the_error_says_how_to_read_the_model() {
    for name in COMPRESSED {
        let error = Model::decode(&fixture(&format!("models/ball-{name}.glb"))).unwrap_err();
        assert!(
            error.cause().contains("`compressed-models`, or export the model with no compression")
        );
    }
}

#[test]
#[cfg(feature = "compressed-models")]
fn a_ktx2_level_that_claims_more_bytes_than_memory_holds_is_refused() {
    const UNCOMPRESSED_LENGTH_OFFSET: usize = 96;
    let mut bytes = fixture("models/ball-uastc.glb").bytes().to_vec();
    let start = bytes.windows(7).position(|bytes| bytes == b"\xabKTX 20").unwrap();
    bytes[start + UNCOMPRESSED_LENGTH_OFFSET..][..8].copy_from_slice(&(1u64 << 60).to_le_bytes());
    let warnings = crate::decode::<Model>("ball.glb", bytes).unwrap().warnings;
    assert!(format!("{warnings:?}").contains("KTX2 texture is damaged"), "{warnings:?}");
}
