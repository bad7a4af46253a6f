//! Reads the node hierarchy of one scene of a glTF file.

use glam::{Affine3A, Mat4, Vec3, Vec4};

use super::document::look_up;
use super::schema::{self, Integer, Root, Scene};
use crate::model::animation::to_rotation;
use crate::model::rig::Node;
use crate::{Error, Result};

/// The file's nodes, renumbered so that parents come first.
pub(super) struct NodeTree<'a> {
    root: &'a Root,
    pub(super) nodes: Vec<Node>,
    /// Every use of a mesh in the scene, in file order.
    pub(super) instances: Vec<MeshInstance<'a>>,
    /// Each light in the scene, after its node's index in `nodes`.
    pub(super) lights: Vec<(usize, Integer)>,
    /// For each of the file's nodes, its index in `nodes`.
    new_indices: Vec<Option<usize>>,
}

pub(super) struct MeshInstance<'a> {
    pub(super) name: &'a str,
    pub(super) node: usize,
    pub(super) mesh: usize,
    pub(super) skin: Option<Integer>,
    /// The weights of the morph targets in the rest pose.
    pub(super) weights: &'a [f32],
}

impl<'a> NodeTree<'a> {
    /// With no `scene`, all of the file's nodes are drawn.
    pub(super) fn read(root: &'a Root, scene: Option<&Scene>) -> Result<Self> {
        let new_indices = vec![None; root.nodes.len()];
        let mut tree = Self {
            root,
            nodes: Vec::new(),
            instances: Vec::new(),
            lights: Vec::new(),
            new_indices,
        };
        if root.nodes.is_empty() {
            // In a file with no nodes, every mesh is drawn once with no transform.
            tree.nodes.push(read_node(&schema::Node::default(), None));
            for mesh in 0..root.meshes.len() {
                tree.add_mesh(None, Integer(mesh))?;
            }
            return Ok(tree);
        }
        let root_nodes = root_nodes(root)?;
        if let Some(scene) = scene {
            tree.add_subtrees(&scene.nodes, true)?;
            // Some exporters leave a skeleton out of the scene.
            tree.add_subtrees(&root_nodes, false)?;
        } else {
            tree.add_subtrees(&root_nodes, true)?;
            for node in 0..root.nodes.len() {
                tree.index_of(Integer(node))?;
            }
        }
        Ok(tree)
    }

    /// The index in `nodes` of a node that the file refers to.
    pub(super) fn index_of(&self, index: Integer) -> Result<usize> {
        look_up(&self.new_indices, index, "node")?.ok_or_else(|| {
            Error::new(format!("node {index} is in a loop of nodes that hold each other"))
        })
    }

    /// Adds the subtrees under `roots`, without recursion. Meshes are drawn only if `in_scene`.
    fn add_subtrees(&mut self, roots: &[Integer], in_scene: bool) -> Result<()> {
        let mut pending: Vec<_> = roots.iter().rev().map(|&index| (index, None)).collect();
        while let Some((index, parent)) = pending.pop() {
            let source = look_up(&self.root.nodes, index, "node")?;
            if self.new_indices[index.0].is_some() {
                let cause = format!("node {index} is inside itself, or has two parents");
                if in_scene { return Err(Error::new(cause)) } else { continue }
            }
            let new_index = Some(self.nodes.len());
            self.new_indices[index.0] = new_index;
            self.nodes.push(read_node(source, parent));
            if let Some(mesh) = source.mesh.filter(|_| in_scene) {
                self.add_mesh(Some(source), mesh)?;
            }
            let light = source.extensions.as_ref().and_then(|all| all.punctual.as_ref());
            if let Some(reference) = light.filter(|_| in_scene) {
                self.lights.push((self.nodes.len() - 1, reference.light));
            }
            pending.extend(source.children.iter().flatten().rev().map(|&child| (child, new_index)));
        }
        Ok(())
    }

    /// Adds an instance of a mesh to the node that was added last.
    fn add_mesh(&mut self, node: Option<&'a schema::Node>, index: Integer) -> Result<()> {
        let mesh = look_up(&self.root.meshes, index, "mesh")?;
        let name = node.and_then(|node| node.name.as_deref()).or(mesh.name.as_deref());
        let weights = node.and_then(|node| node.weights.as_deref()).or(mesh.weights.as_deref());
        self.instances.push(MeshInstance {
            name: name.unwrap_or_default(),
            node: self.nodes.len() - 1,
            mesh: index.0,
            skin: node.and_then(|node| node.skin),
            weights: weights.unwrap_or_default(),
        });
        Ok(())
    }
}

fn root_nodes(root: &Root) -> Result<Vec<Integer>> {
    let mut roots: Vec<_> = (0..root.nodes.len()).map(|node| Some(Integer(node))).collect();
    for &child in root.nodes.iter().flat_map(|node| node.children.iter().flatten()) {
        look_up(&root.nodes, child, "node")?;
        roots[child.0] = None;
    }
    Ok(roots.into_iter().flatten().collect())
}

fn read_node(source: &schema::Node, parent: Option<usize>) -> Node {
    let matrix = source.matrix.map(|matrix| Affine3A::from_mat4(Mat4::from_cols_array(&matrix)));
    let (scale, rotation, translation) = match matrix {
        Some(matrix) => matrix.to_scale_rotation_translation(),
        None => (
            source.scale.map_or(Vec3::ONE, Vec3::from),
            to_rotation(source.rotation.map_or(Vec4::W, Vec4::from)),
            source.translation.map_or(Vec3::ZERO, Vec3::from),
        ),
    };
    let from_parts = Affine3A::from_scale_rotation_translation(scale, rotation, translation);
    Node {
        name: source.name.clone().unwrap_or_default(),
        parent,
        rest: matrix.unwrap_or(from_parts),
        rest_trs: [translation.extend(0.0), rotation.into(), scale.extend(0.0)],
        animated: false,
    }
}
