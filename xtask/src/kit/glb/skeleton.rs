//! Bones, the vertices that follow them, and their movements.

use anyhow::{Context, Result};
use coinop_assets::Part;
use glam::{Mat4, Quat, Vec3};
use serde_json::{Value, json};

use super::{Document, FLOAT, UNSIGNED_SHORT, VERTEX_BUFFER};

/// Key frames in each movement, not counting the last, which closes the loop.
const KEYS: u32 = 24;

/// What animates a model.
pub struct Skeleton {
    /// The first is the root.
    pub bones: &'static [Bone],
    /// From a part's name and a vertex's position: two bones, and the second one's share.
    pub weigh: fn(&str, Vec3) -> ([&'static str; 2], f32),
    /// Its animations.
    pub movements: &'static [Movement],
}

/// A bone's name, its parent's, and where it pivots in the model's space.
pub type Bone = (&'static str, &'static str, Vec3);

/// One looping animation.
pub struct Movement {
    /// What it is played by.
    pub name: &'static str,
    /// The length of one loop.
    pub seconds: f32,
    /// How a named bone is shifted and turned at a phase from 0 to 1.
    pub place: fn(&str, f32) -> (Vec3, Quat),
}

impl Skeleton {
    fn find(&self, name: &str) -> Option<usize> {
        self.bones.iter().position(|bone| bone.0 == name)
    }

    fn place_in_parent(&self, &(_, parent, pivot): &Bone) -> Vec3 {
        pivot - self.find(parent).map_or(Vec3::ZERO, |parent| self.bones[parent].2)
    }
}

impl Document {
    pub(super) fn weigh(
        &mut self,
        part: &Part,
        by: &Skeleton,
        attributes: &mut Value,
    ) -> Result<()> {
        let (mut joints, mut weights) = (Vec::new(), Vec::new());
        for vertex in &part.mesh.vertices {
            let (bones, share) = (by.weigh)(&part.name, vertex.position);
            let shares = [1.0 - share, share, 0.0, 0.0];
            let mut numbers = [0; 4];
            // glTF asks for 0 in the places that have no weight.
            for (lane, name) in bones.into_iter().enumerate().filter(|it| shares[it.0] > 0.0) {
                numbers[lane] =
                    by.find(name).with_context(|| format!("no bone is `{name}`"))? as u16;
            }
            joints.push(numbers);
            weights.push(shares);
        }
        let fours = |component: u32| json!({ "componentType": component, "type": "VEC4" });
        let target = Some(VERTEX_BUFFER);
        attributes["JOINTS_0"] = self.accessor(&joints, target, fours(UNSIGNED_SHORT)).into();
        attributes["WEIGHTS_0"] = self.accessor(&weights, target, fours(FLOAT)).into();
        Ok(())
    }

    /// Adds the bones as nodes, from number `first` on, with their skin and animations.
    pub(super) fn skeleton(&mut self, skeleton: &Skeleton, first: usize) {
        let numbered = || (first..).zip(skeleton.bones);
        for bone in skeleton.bones {
            let translation = skeleton.place_in_parent(bone).to_array();
            let mut node = json!({ "name": bone.0, "translation": translation });
            let children = numbered().filter(|(_, child)| child.1 == bone.0);
            let children: Vec<_> = children.map(|(number, _)| number).collect();
            if !children.is_empty() {
                node["children"] = children.into();
            }
            self.push("nodes", node);
        }
        let unbind = skeleton.bones.iter().map(|bone| Mat4::from_translation(-bone.2));
        let matrices = self.floats(&unbind.collect::<Vec<_>>(), "MAT4");
        let joints: Vec<_> = numbered().map(|(number, _)| number).collect();
        self.push("skins", json!({ "joints": joints, "inverseBindMatrices": matrices }));
        skeleton.movements.iter().for_each(|movement| self.movement(movement, skeleton, first));
    }

    fn movement(&mut self, movement: &Movement, skeleton: &Skeleton, first: usize) {
        let phases = || (0..=KEYS).map(|key| key as f32 / KEYS as f32);
        let times: Vec<_> = phases().map(|phase| phase * movement.seconds).collect();
        let input = self.floats(&times, "SCALAR");
        self.json["accessors"][input]["min"] = json!([0]);
        self.json["accessors"][input]["max"] = json!([movement.seconds]);

        let (mut samplers, mut channels) = (Vec::new(), Vec::new());
        for (node, bone) in (first..).zip(skeleton.bones) {
            let places = phases().map(|phase| (movement.place)(bone.0, phase));
            let (shifts, turns): (Vec<_>, Vec<_>) =
                places.map(|(shift, turn)| (skeleton.place_in_parent(bone) + shift, turn)).unzip();
            let outputs = [self.floats(&shifts, "VEC3"), self.floats(&turns, "VEC4")];
            for (path, output) in ["translation", "rotation"].into_iter().zip(outputs) {
                let target = json!({ "node": node, "path": path });
                channels.push(json!({ "sampler": samplers.len(), "target": target }));
                samplers.push(json!({ "input": input, "output": output }));
            }
        }
        let name = movement.name;
        self.push(
            "animations",
            json!({ "name": name, "samplers": samplers, "channels": channels }),
        );
    }

    fn floats<T: bytemuck::Pod>(&mut self, items: &[T], shape: &str) -> usize {
        self.accessor(items, None, json!({ "componentType": FLOAT, "type": shape }))
    }
}
