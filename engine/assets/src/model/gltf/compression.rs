//! Decodes meshopt's buffer views and Draco's primitives into ordinary buffers, so that the rest of
//! the reader sees an uncompressed file.

use draco_core::{DecodeLimits, DecoderBuffer, MeshDecoder};
use meshoptimizer_rs::{Workspace, codec};
use serde::Deserialize;

use super::document::{Document, look_up, undefined_value};
use super::schema::{Accessor, Attributes, BufferView, Integer, Primitive};
use super::with_context;
use crate::model::budget::{Budget, MAX_BYTES, MAX_TRIANGLES};
use crate::{Error, File, Result};

const UNSIGNED_INT: Integer = Integer(5125);
const FLOAT: Integer = Integer(5126);

#[derive(Deserialize)]
pub(super) struct ViewExtensions {
    #[serde(rename = "EXT_meshopt_compression", alias = "KHR_meshopt_compression")]
    meshopt: Option<Box<Meshopt>>,
}

#[derive(Deserialize)]
struct Meshopt {
    #[serde(flatten)]
    source: BufferView,
    count: Integer,
    mode: String,
    filter: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct PrimitiveExtensions {
    #[serde(rename = "KHR_draco_mesh_compression")]
    draco: Option<Draco>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Draco {
    buffer_view: Integer,
    /// The id of each attribute in the compressed data.
    attributes: Attributes,
}

pub(super) fn decompress(mut document: Document<'_>) -> Result<Document<'_>> {
    for index in 0..document.root.buffer_views.len() {
        let extensions = document.root.buffer_views[index].extensions.take();
        let Some(meshopt) = extensions.and_then(|all| all.meshopt) else { continue };
        let bytes = decode_meshopt(&document, &meshopt, Integer(index));
        let bytes = bytes.map_err(with_context("buffer view", index))?;
        let byte_stride = document.root.buffer_views[index].byte_stride;
        document.root.buffer_views[index] =
            BufferView { byte_stride, ..add_buffer(&mut document, bytes) };
    }
    let draco_budget = Budget::new();
    let mut meshes = std::mem::take(&mut document.root.meshes);
    for (index, mesh) in meshes.iter_mut().enumerate() {
        for primitive in &mut mesh.primitives {
            decode_draco(&mut document, primitive, &draco_budget)
                .map_err(with_context("mesh", index))?;
        }
    }
    document.root.meshes = meshes;
    Ok(document)
}

fn decode_meshopt(document: &Document<'_>, meshopt: &Meshopt, index: Integer) -> Result<Vec<u8>> {
    let source = document.bytes_of(&meshopt.source, index)?;
    let count = meshopt.count.0;
    let stride = meshopt.source.byte_stride.unwrap_or_default().0;
    document.budget.bytes.spend(count.saturating_mul(stride))?;
    let decode = match meshopt.mode.as_str() {
        "ATTRIBUTES" => codec::decode_vertex_buffer,
        "TRIANGLES" => codec::decode_index_buffer,
        "INDICES" => codec::decode_index_sequence,
        _ => return Err(undefined_value("mode")),
    };
    let damaged = |_| Error::new("its meshopt data is damaged");
    let workspace = &mut Workspace::default();
    let mut bytes = decode(count, stride, source, workspace).map_err(damaged)?;
    let filter = match meshopt.filter.as_deref() {
        None | Some("NONE") => return Ok(bytes),
        Some("OCTAHEDRAL") => codec::decode_filter_oct,
        Some("QUATERNION") => codec::decode_filter_quat,
        Some("EXPONENTIAL") => codec::decode_filter_exp,
        Some("COLOR") => codec::decode_filter_color,
        Some(_) => return Err(undefined_value("filter")),
    };
    filter(&mut bytes, count, stride, workspace).map_err(damaged)?;
    Ok(bytes)
}

/// Points a compressed primitive at new accessors that hold its decoded data.
fn decode_draco(
    document: &mut Document<'_>,
    primitive: &mut Primitive,
    budget: &Budget,
) -> Result<()> {
    let Some(draco) = primitive.extensions.take().and_then(|all| all.draco) else { return Ok(()) };
    budget.parts.spend(1)?;
    let (source, _) = document.view(draco.buffer_view)?;
    budget.bytes.spend(source.len())?;
    let limits = DecodeLimits::default()
        .with_max_faces(MAX_TRIANGLES as u64)
        .with_max_decoded_bytes(MAX_BYTES as u64);
    let mut mesh = draco_core::Mesh::new();
    let decoded =
        MeshDecoder::new().decode(&mut DecoderBuffer::new(source).with_limits(limits), &mut mesh);
    decoded.map_err(|error| Error::new(format!("its Draco data cannot be read: {error}")))?;
    budget.triangles.spend(mesh.num_faces())?;

    let indices = mesh.faces().iter().flatten().flat_map(|point| point.0.to_le_bytes()).collect();
    primitive.indices = Some(add_accessor(document, indices, UNSIGNED_INT, 1));
    // Draco always gives a list of triangles, even for a strip.
    primitive.mode = None;
    for (semantic, index) in &mut primitive.attributes {
        let Some(id) = draco.attributes.get(semantic) else { continue };
        let attribute = u32::try_from(id.0).ok().and_then(|id| mesh.attribute_by_unique_id(id));
        let attribute =
            attribute.ok_or_else(|| Error::new(format!("its Draco data has no {semantic}")))?;
        let width = usize::from(attribute.num_components()).clamp(1, 4);
        document.budget.bytes.spend(mesh.num_points().saturating_mul(width * size_of::<f32>()))?;
        let unit = unit_of(look_up(&document.root.accessors, *index, "accessor")?);
        let values = attribute.read_f32s(mesh.num_points(), width).into_iter();
        let bytes = values.flat_map(|value| (value / unit).to_le_bytes()).collect();
        *index = add_accessor(document, bytes, FLOAT, width);
    }
    Ok(())
}

/// The stored number that stands for 1.
fn unit_of(accessor: &Accessor) -> f32 {
    match accessor.component_type.0 {
        _ if !accessor.normalized => 1.0,
        5120 => i8::MAX.into(),
        5121 => u8::MAX.into(),
        5122 => i16::MAX.into(),
        5123 => u16::MAX.into(),
        _ => 1.0,
    }
}

/// Returns a view of the whole buffer.
fn add_buffer(document: &mut Document<'_>, bytes: Vec<u8>) -> BufferView {
    let byte_length = Integer(bytes.len());
    let buffer = Integer(document.buffers.len());
    document.buffers.push(Some(File::from_bytes(document.file.name(), bytes)));
    BufferView { buffer, byte_length, byte_offset: None, byte_stride: None, extensions: None }
}

/// Each component is four bytes, and an element has `width` of them.
fn add_accessor(
    document: &mut Document<'_>,
    bytes: Vec<u8>,
    component_type: Integer,
    width: usize,
) -> Integer {
    let count = Integer(bytes.len() / (4 * width));
    let view = add_buffer(document, bytes);
    let root = &mut document.root;
    root.accessors.push(Accessor {
        buffer_view: Some(Integer(root.buffer_views.len())),
        byte_offset: None,
        component_type,
        count,
        normalized: false,
        sparse: None,
        element_type: if width == 1 { "SCALAR".into() } else { format!("VEC{width}") },
    });
    root.buffer_views.push(view);
    Integer(root.accessors.len() - 1)
}
