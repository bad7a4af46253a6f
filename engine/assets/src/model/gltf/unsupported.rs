//! Lists the features of a glTF file that are not supported, as warnings.

use std::collections::BTreeSet;

use super::document::is_supported;
use super::schema::{ChannelPath, Root};

pub(super) fn features(root: &Root) -> Vec<String> {
    let extensions = root.extensions_used.iter().filter(|name| !is_supported(name));
    let mut found: Vec<_> =
        extensions.map(|name| format!("the extension {name} is ignored")).collect();

    if !root.cameras.is_empty() {
        found.push("cameras are ignored".to_owned());
    }
    let mut channels = root.animations.iter().flat_map(|animation| &animation.channels);
    if channels.any(|channel| channel.target.path == ChannelPath::Other) {
        found.push("only the transforms and morph weights of nodes are animated".to_owned());
    }

    let mut attributes = BTreeSet::new();
    let mut morphed = BTreeSet::new();
    for primitive in root.meshes.iter().flat_map(|mesh| &mesh.primitives) {
        attributes.extend(primitive.attributes.keys());
        morphed.extend(primitive.targets.iter().flatten().flat_map(|target| target.keys()));
    }
    for name in attributes {
        match name.split_once('_').unwrap_or((name, "")) {
            ("POSITION" | "NORMAL" | "TANGENT", "")
            | ("TEXCOORD" | "WEIGHTS", _)
            | ("COLOR" | "JOINTS", "0") => {}
            ("JOINTS", _) => found.push("only the first four joints of each vertex move it".into()),
            _ => found.push(format!("the vertex attribute {name} is ignored")),
        }
    }
    // A tangent is kept perpendicular to the morphed normal, so it needs no target of its own.
    morphed.retain(|name| !["POSITION", "NORMAL", "TANGENT"].contains(&name.as_str()));
    found.extend(morphed.iter().map(|name| format!("morph targets do not change {name}")));
    found
}
