//! Records the draw calls of the batches that were last prepared.

use std::ops::Range;

use coinop_assets::{Handle, Model};
use wgpu::{RenderPass, TextureView};

use super::Meshes;
use super::batch::{Batch, COLLAPSED_INSTANCE};
use super::models::GpuPart;
use super::variant::SurfaceKind;

impl Meshes {
    pub(crate) fn shadow_map(&self) -> Option<&TextureView> {
        self.bindings.current.as_ref().map(|bound| &bound.textures[1])
    }

    pub(crate) fn draw_shadows(&self, pass: &mut RenderPass) -> usize {
        pass.set_bind_group(
            1,
            self.bindings.current.as_ref().map(|bound| &bound.shadow_group),
            &[],
        );
        pass.set_vertex_buffer(1, self.instance_buffer.slice());
        let size = self.shadow_views.view_size() as f32;
        let mut draws = 0;
        for (index, globals) in self.globals[..self.shadow_views.count].iter().enumerate() {
            pass.set_viewport(
                (index % 2) as f32 * size,
                (index / 2) as f32 * size,
                size,
                size,
                0.0,
                1.0,
            );
            pass.set_bind_group(0, &globals.group, &[]);
            for (batch, part) in self.opaque_parts().filter(|(batch, _)| batch.key.casts_shadow) {
                pass.set_pipeline(&self.pipelines.shadows[&batch.is_skinned(part.kind)]);
                draws += draw_part(pass, batch, part, batch.instances.clone());
            }
            pass.set_pipeline(&self.pipelines.shadows[&false]);
            draws += self.dynamic_batch.draw(pass, true);
        }
        draws
    }

    /// Draws likely occluders first, so that the depth test skips shading what they hide: opaque
    /// shadow casters, other opaque meshes (mostly ground), the backdrop, and then blended meshes.
    pub(crate) fn draw_world(&self, pass: &mut RenderPass) -> usize {
        pass.set_bind_group(0, &self.globals[0].group, &[]);
        pass.set_bind_group(1, self.bindings.current.as_ref().map(|bound| &bound.world_group), &[]);
        pass.set_vertex_buffer(1, self.instance_buffer.slice());
        let mut draws = self.draw_opaque(pass, true);
        if let Some(pipeline) = self.pipelines.dynamic_batch.get(&self.lighting) {
            pass.set_pipeline(pipeline);
            draws += self.dynamic_batch.draw(pass, false);
        }
        draws += self.draw_opaque(pass, false) + self.draw_background(pass);
        for draw in &self.translucency.draws {
            let batch = &self.batches[draw.batch];
            draws += self.draw_surface(
                pass,
                batch,
                &self.parts(batch.model)[draw.part],
                draw.instances.clone(),
            );
        }
        draws
    }

    pub(crate) fn draw_background(&self, pass: &mut RenderPass) -> usize {
        pass.set_pipeline(&self.pipelines.backgrounds[&self.background]);
        pass.set_bind_group(0, &self.globals[0].group, &[]);
        pass.draw(0..3, 0..1);
        1
    }

    fn draw_opaque(&self, pass: &mut RenderPass, casts_shadow: bool) -> usize {
        let mut draws = 0;
        for (batch, part) in
            self.opaque_parts().filter(|(batch, _)| batch.key.casts_shadow == casts_shadow)
        {
            draws += self.draw_surface(pass, batch, part, batch.instances.clone());
        }
        draws
    }

    fn draw_surface(
        &self,
        pass: &mut RenderPass,
        batch: &Batch,
        part: &GpuPart,
        instances: Range<u32>,
    ) -> usize {
        pass.set_bind_group(2, part.material.bind_group(batch.texture), &[]);
        match &part.pbr_attributes {
            Some([_, bind_pose]) if batch.is_skinned(part.kind) => {
                pass.set_vertex_buffer(3, bind_pose.slice(..))
            }
            Some([rest_pose, _]) => pass.set_vertex_buffer(2, rest_pose.slice(..)),
            None => {}
        }
        let mut draws = 0;
        for variant in batch.variants(part.kind, self.lighting) {
            if let Some(binding) = batch.shading
                && let Some(pipeline) = self.pipelines.custom.get(binding.shader, variant)
            {
                pass.set_pipeline(pipeline);
                self.params.bind(pass, 3, binding);
            } else {
                pass.set_pipeline(&self.pipelines.variants[&variant]);
            }
            draws += draw_part(pass, batch, part, instances.clone());
        }
        draws
    }

    fn opaque_parts(&self) -> impl Iterator<Item = (&Batch, &GpuPart)> {
        let all = self
            .batches
            .iter()
            .flat_map(|batch| self.parts(batch.model).iter().map(move |part| (batch, part)));
        all.filter(|(batch, part)| batch.surface(part.kind) != SurfaceKind::Blended)
    }

    fn parts(&self, model: Handle<Model>) -> &[GpuPart] {
        self.models[usize::from(self.lighting.is_physical)].parts(model)
    }
}

/// Returns 1, or 0 for a call that only warms a pipeline up.
fn draw_part(pass: &mut RenderPass, batch: &Batch, part: &GpuPart, instances: Range<u32>) -> usize {
    match &part.skinned_buffers {
        Some([vertices, skin]) if batch.key.skinned => {
            pass.set_vertex_buffer(0, vertices.slice(..));
            pass.set_vertex_buffer(2, skin.slice(..));
        }
        _ => pass.set_vertex_buffer(0, part.vertices.slice(..)),
    }
    let indices =
        part.reversed_indices.as_ref().filter(|_| batch.key.mirrored).unwrap_or(&part.indices);
    pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
    let is_warm_up = batch.instances.start == COLLAPSED_INSTANCE;
    pass.draw_indexed(0..if is_warm_up { 3 } else { part.index_count }, 0, instances);
    usize::from(!is_warm_up)
}
