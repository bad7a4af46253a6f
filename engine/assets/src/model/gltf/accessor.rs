//! Typed arrays inside buffers. Ranges are checked once, so that reading cannot fail.

use glam::{Affine3A, Mat4, Vec4};
use gltf::json::accessor::ComponentType;
use gltf::json::{self, Index};

use super::document::{Document, follow, known, size};
use crate::{Error, Result};

/// An array of numbers, vectors or matrices, read in place.
pub(super) struct Accessor<'a> {
    pub(super) count: usize,
    width: usize,
    normalised: bool,
    /// Without these, every element is zero.
    dense: Option<Elements<'a>>,
    /// Rising element numbers, and the values that replace those elements.
    sparse: Option<(Elements<'a>, Elements<'a>)>,
}

struct Elements<'a> {
    bytes: &'a [u8],
    count: usize,
    stride: usize,
    component: ComponentType,
}

impl<'a> Accessor<'a> {
    /// `widths` lists how many numbers an element may have for the use it is put to.
    pub(super) fn new(
        document: &'a Document<'_>,
        index: Index<json::Accessor>,
        widths: &[usize],
    ) -> Result<Self> {
        let accessor = follow(&document.root.accessors, index, "accessor")?;
        let fault = |cause: &str| Error::new(format!("accessor {index} {cause}"));
        let component = known(accessor.component_type, "componentType")?.0;
        let width = known(accessor.type_, "type")?.multiplicity();
        if !widths.contains(&width) {
            return Err(fault("has the wrong `type` for its use"));
        }
        let elements = |view, offset: usize, count: usize, component: ComponentType, width| {
            let (bytes, stride) = document.view(view)?;
            let length = component.size() * width;
            let stride = stride.filter(|&stride| stride > 0).unwrap_or(length);
            let needed = count
                .checked_sub(1)
                .map_or(0, |last| last.saturating_mul(stride).saturating_add(length));
            match bytes.get(offset..).filter(|bytes| bytes.len() >= needed) {
                Some(bytes) => Ok(Elements { bytes, count, stride, component }),
                None => Err(fault("runs past the end of its buffer view")),
            }
        };

        let (count, offset) = (size(accessor.count), accessor.byte_offset.map_or(0, size));
        let dense =
            accessor.buffer_view.map(|view| elements(view, offset, count, component, width));
        let sparse = accessor.sparse.as_ref().map(|sparse| {
            let (count, indices, values) = (size(sparse.count), &sparse.indices, &sparse.values);
            let index_type = known(indices.component_type, "componentType")?.0;
            Ok::<_, Error>((
                elements(indices.buffer_view, size(indices.byte_offset), count, index_type, 1)?,
                elements(values.buffer_view, size(values.byte_offset), count, component, width)?,
            ))
        });
        let normalised = accessor.normalized;
        Ok(Self {
            count,
            width,
            normalised,
            dense: dense.transpose()?,
            sparse: sparse.transpose()?,
        })
    }

    /// An element below `count`. Numbers that it lacks are 1, which is right for alpha.
    pub(super) fn vector(&self, element: usize) -> Vec4 {
        let mut vector = Vec4::ONE;
        let place = self.locate(element);
        for lane in 0..self.width {
            vector[lane] = place.map_or(0.0, |(elements, at)| match self.normalised {
                true => elements.fraction(at, lane),
                false => elements.number(at, lane),
            }) as f32;
        }
        vector
    }

    /// An element below `count`, of an array of 4 x 4 matrices.
    pub(super) fn matrix(&self, element: usize) -> Affine3A {
        let place = self.locate(element);
        let number = |lane| place.map_or(0.0, |(elements, at)| elements.number(at, lane) as f32);
        Affine3A::from_mat4(Mat4::from_cols_array(&std::array::from_fn(number)))
    }

    /// An element below `count`, as a whole number.
    pub(super) fn index(&self, element: usize) -> usize {
        self.locate(element).map_or(0, |(elements, at)| elements.number(at, 0) as usize)
    }

    fn locate(&self, element: usize) -> Option<(&Elements<'a>, usize)> {
        let replaced =
            self.sparse.as_ref().and_then(|(at, values)| Some((values, at.find(element)?)));
        replaced.or(self.dense.as_ref().map(|dense| (dense, element)))
    }
}

impl Elements<'_> {
    fn number(&self, element: usize, lane: usize) -> f64 {
        let b = &self.bytes[element * self.stride + lane * self.component.size()..];
        match self.component {
            ComponentType::I8 => b[0].cast_signed().into(),
            ComponentType::U8 => b[0].into(),
            ComponentType::I16 => i16::from_le_bytes([b[0], b[1]]).into(),
            ComponentType::U16 => u16::from_le_bytes([b[0], b[1]]).into(),
            ComponentType::U32 => u32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(),
            ComponentType::F32 => f32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(),
        }
    }

    /// The number as a share of the largest that its type holds.
    fn fraction(&self, element: usize, lane: usize) -> f64 {
        let largest: f64 = match self.component {
            ComponentType::I8 => i8::MAX.into(),
            ComponentType::U8 => u8::MAX.into(),
            ComponentType::I16 => i16::MAX.into(),
            ComponentType::U16 => u16::MAX.into(),
            ComponentType::U32 => u32::MAX.into(),
            ComponentType::F32 => return self.number(element, lane),
        };
        (self.number(element, lane) / largest).max(-1.0)
    }

    /// Where `wanted` is among rising whole numbers.
    fn find(&self, wanted: usize) -> Option<usize> {
        let (mut low, mut high) = (0, self.count);
        while low < high {
            let middle = low.midpoint(high);
            match (self.number(middle, 0) as usize).cmp(&wanted) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Equal => return Some(middle),
                std::cmp::Ordering::Greater => high = middle,
            }
        }
        None
    }
}
