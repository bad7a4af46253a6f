//! Sorts the translucent parts of all instances from back to front.
//!
//! Parts are sorted by the depth of their centres. That fails for a large horizontal plane, such as
//! water or a decal, whose centre says little about what lies on it. So each such plane first
//! splits the list: what is wholly on its far side is drawn before it, and the rest after it.

use std::cmp::Reverse;
use std::ops::Range;

use coinop_scene::Camera3d;

use super::batch::{Batch, MeshInstance};
use super::models::Models;
use super::variant::SurfaceKind;

/// A part is a horizontal plane if its height is under this fraction of its width.
const FLATNESS: f32 = 1e-3;

/// Consecutive instances of one part, in drawing order.
pub(super) struct TranslucentDraw {
    pub(super) batch: usize,
    pub(super) part: usize,
    pub(super) instances: Range<u32>,
}

/// One instance of one part.
struct Item {
    draw: TranslucentDraw,
    is_plane: bool,
    /// Planes at one height have no order, and so all have a depth of 0.
    depth: f32,
    /// The height within the part that is nearest to the camera's.
    height: f32,
    planes_in_front: usize,
}

#[derive(Default)]
pub(super) struct Translucency {
    items: Vec<Item>,
    plane_heights: Vec<f32>,
    pub(super) draws: Vec<TranslucentDraw>,
}

impl Translucency {
    /// Appends the instances to `instances` again in drawing order, so that neighbours can share a draw call.
    pub(super) fn sort(
        &mut self,
        camera: Camera3d,
        batches: &[Batch],
        models: &Models,
        instances: &mut Vec<MeshInstance>,
    ) {
        self.collect_items(camera, batches, models, instances);
        self.count_planes_in_front(camera.eye.y);
        self.items.sort_unstable_by(|a, b| {
            let side = |item: &Item| Reverse((item.planes_in_front, item.is_plane));
            let tie = |item: &Item| (item.draw.batch, item.draw.part, item.draw.instances.start);
            side(a).cmp(&side(b)).then(b.depth.total_cmp(&a.depth)).then(tie(a).cmp(&tie(b)))
        });
        self.draws.clear();
        for Item { draw, .. } in self.items.drain(..) {
            let next = instances.len() as u32;
            instances.push(instances[draw.instances.start as usize]);
            // A part's back faces and front faces are two draw calls, which no other instance may split.
            let can_merge =
                !models.parts(batches[draw.batch].model)[draw.part].kind.can_hide_itself;
            match self.draws.last_mut() {
                Some(last) if can_merge && (last.batch, last.part) == (draw.batch, draw.part) => {
                    last.instances.end += 1
                }
                _ => self.draws.push(TranslucentDraw { instances: next..next + 1, ..draw }),
            }
        }
    }

    fn collect_items(
        &mut self,
        camera: Camera3d,
        batches: &[Batch],
        models: &Models,
        instances: &[MeshInstance],
    ) {
        let forward = camera.forward();
        for (batch_index, batch) in batches.iter().enumerate() {
            let parts = models.parts(batch.model).iter().enumerate();
            for (part_index, part) in
                parts.filter(|(_, part)| batch.surface(part.kind) == SurfaceKind::Blended)
            {
                self.items.extend(batch.instances.clone().map(|index| {
                    let transform = instances[index as usize].transform();
                    let centre = transform.transform_point3(part.centre);
                    let reach = transform.matrix3.abs() * part.half_size;
                    let is_plane = reach.y < reach.max_element() * FLATNESS;
                    let reach = if is_plane { 0.0 } else { reach.y };
                    Item {
                        draw: TranslucentDraw {
                            batch: batch_index,
                            part: part_index,
                            instances: index..index + 1,
                        },
                        is_plane,
                        depth: if is_plane { 0.0 } else { centre.dot(forward) },
                        height: camera.eye.y.max(centre.y - reach).min(centre.y + reach),
                        planes_in_front: 0,
                    }
                }));
            }
        }
    }

    fn count_planes_in_front(&mut self, eye: f32) {
        let heights = &mut self.plane_heights;
        heights.clear();
        heights.extend(self.items.iter().filter(|item| item.is_plane).map(|item| item.height));
        heights.sort_unstable_by(f32::total_cmp);
        for item in &mut self.items {
            let below_top = heights.partition_point(|&height| height < item.height.max(eye));
            item.planes_in_front = below_top
                .saturating_sub(heights.partition_point(|&height| height <= item.height.min(eye)));
        }
    }
}
