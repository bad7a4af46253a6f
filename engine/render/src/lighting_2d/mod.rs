//! Draws the 2D lights to a light map, which later multiplies the canvas.
//!
//! The map holds half of each factor, so that 8 bits can also brighten the picture.

mod shadow_map;

use std::collections::HashMap;
use std::f32::consts::PI;

use bytemuck::{Pod, Zeroable};
use coinop_core::math::Rect;
use coinop_scene::{Light2d, Lighting2d, Scene, backend};
use glam::{UVec2, Vec2, Vec3, vec2};
use wgpu::{
    BindGroup, BindGroupLayout, BindingResource, CommandEncoder, RenderPipeline, ShaderModule,
    TextureFormat, TextureView,
};

use crate::buffer::DynamicBuffer;
use crate::frame_plan::FramePlan;
use crate::gpu::Gpu;
use crate::pipeline::{ADDITIVE, DATA_TEXTURE, Pass, PipelineSpec, VertexLayout, per_instance};
use crate::quads::Atlas;
use crate::targets::{Target, begin_flat_pass};
use crate::texture::{self, TextureSpec};
use shadow_map::{ANGLES, ShadowMap};

pub(crate) const NORMALS_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
pub(crate) const FLAT_NORMAL: wgpu::Color = wgpu::Color { r: 0.5, g: 0.5, b: 1.0, a: 1.0 };
/// The fraction of a cone's spread that is at full strength.
const CONE_CORE: f32 = 0.6;

/// A light as `shaders/lighting_2d.wgsl` reads it. Lengths are fractions of its radius.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct LightInstance {
    /// The centre and the radius are in clip space.
    centre: Vec2,
    radius: Vec2,
    colour: Vec3,
    /// It is negative for a light that nothing blocks.
    shadow_row: f32,
    direction: Vec2,
    /// The cosines of the angles at which the cone ends, and at which it is at full strength.
    cone: Vec2,
    softness: f32,
    height: f32,
}

const LAYOUT: VertexLayout = per_instance::<LightInstance>(&wgpu::vertex_attr_array![
    0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x2,
]);

pub(crate) struct LightMap {
    shader: ShaderModule,
    /// The layouts of the shadow map and of the normals.
    layouts: [BindGroupLayout; 2],
    /// Keyed by whether there are normals.
    pipelines: HashMap<bool, RenderPipeline>,
    instances: Vec<LightInstance>,
    instance_buffer: DynamicBuffer,
    shadows: ShadowMap,
    shadow_texture: TextureView,
    shadow_group: BindGroup,
    /// This is bound, and never read, when there are no normals.
    no_normals: BindGroup,
}

impl LightMap {
    pub(crate) fn new(gpu: &Gpu, atlas: &Atlas) -> Self {
        let label = "2D lights";
        let size = UVec2::new(ANGLES as u32, Lighting2d::MAX_LIGHTS as u32);
        let shadow_texture =
            TextureSpec::sampled(label, size, TextureFormat::Rg32Float).create(gpu);
        let shadow_layout = gpu.group_layout(label, &[DATA_TEXTURE]);
        let blank = TextureSpec::sampled(label, UVec2::ONE, NORMALS_FORMAT).create(gpu);
        Self {
            shader: gpu.compile_shader(label, include_str!("../shaders/lighting_2d.wgsl")),
            shadow_group: gpu.bind_group(
                label,
                &shadow_layout,
                &[BindingResource::TextureView(&shadow_texture)],
            ),
            no_normals: atlas.create_bind_group(gpu, &blank),
            layouts: [shadow_layout, atlas.layout.clone()],
            pipelines: HashMap::new(),
            instances: Vec::new(),
            instance_buffer: DynamicBuffer::new(gpu, label),
            shadows: ShadowMap::default(),
            shadow_texture,
        }
    }

    /// Light is smooth, so the map is smaller than the screen unless normal maps add detail.
    pub(crate) fn size(gpu: &Gpu, plan: &FramePlan) -> UVec2 {
        let max_pixels = match (gpu.is_low_quality(), plan.has_normal_maps) {
            (true, false) => 180,
            (true, true) | (false, false) => 540,
            (false, true) => 1080,
        };
        let divisor = plan.size.min_element().div_ceil(max_pixels);
        plan.size.map(|side| side.div_ceil(divisor))
    }

    pub(crate) fn format(gpu: &Gpu) -> TextureFormat {
        if gpu.is_low_quality() { TextureFormat::Rgba8Unorm } else { gpu.hdr_format }
    }

    /// Returns the lights' pipeline, first creating it if it is new.
    pub(crate) fn pipeline(&mut self, gpu: &Gpu, has_normals: bool) -> &RenderPipeline {
        self.pipelines.entry(has_normals).or_insert_with(|| {
            let pass = Pass::Flat(Self::format(gpu));
            let groups = self.layouts.each_ref();
            let entries = ("light_vertex", "light_fragment");
            let mut spec = PipelineSpec::new("2D lights", pass, &self.shader, entries, &groups);
            spec.primitive.topology = wgpu::PrimitiveTopology::TriangleStrip;
            let constants = &[("has_normals", f64::from(has_normals))];
            PipelineSpec { buffers: &[Some(LAYOUT)], constants, blend: Some(ADDITIVE), ..spec }
                .create(gpu)
        })
    }

    /// Returns the number of draw calls.
    pub(crate) fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut CommandEncoder,
        scene: &Scene,
        target: &TextureView,
        normals: Option<&Target>,
    ) -> usize {
        self.upload(gpu, scene);
        let [r, g, b, _] = (scene.lighting.ambient.to_vec4() / 2.0).to_array().map(f64::from);
        let mut pass =
            begin_flat_pass(encoder, "light map", target, Some(wgpu::Color { r, g, b, a: 1.0 }));
        pass.set_pipeline(self.pipeline(gpu, normals.is_some()));
        pass.set_bind_group(0, &self.shadow_group, &[]);
        pass.set_bind_group(1, normals.map_or(&self.no_normals, |normals| &normals.group), &[]);
        pass.set_vertex_buffer(0, self.instance_buffer.slice());
        pass.draw(0..4, 0..self.instances.len() as u32);
        1
    }

    fn upload(&mut self, gpu: &Gpu, scene: &Scene) {
        let placement = scene.canvas.camera.placement(scene.screen());
        let clip_per_pixel = vec2(2.0, -2.0) / scene.screen().pixels().as_vec2();
        let is_visible = |light: &&Light2d| {
            let area = Rect::centred(light.position, Vec2::splat(light.radius * 2.0));
            light.radius > 0.0 && light.strength > 0.0 && area.overlaps(placement.visible)
        };
        self.instances.clear();
        self.shadows.clear();
        for light in scene.lighting.lights().iter().filter(is_visible).take(Lighting2d::MAX_LIGHTS)
        {
            let edges = if light.shadows { backend::shadow_edges(&scene.lighting) } else { &[] };
            let pixel = light.position * placement.scale + placement.offset;
            let colour = light.colour.to_vec4();
            let spread = light.spread.max(0.01);
            self.instances.push(LightInstance {
                centre: pixel * clip_per_pixel + vec2(-1.0, 1.0),
                radius: light.radius * placement.scale * clip_per_pixel,
                colour: colour.truncate() * colour.w * light.strength / 2.0,
                shadow_row: self.shadows.add_row(light, edges).map_or(-1.0, |row| row as f32),
                direction: Vec2::from_angle(light.direction),
                // No cosine is below -1, so the second pair lights every direction.
                cone: if spread < PI {
                    vec2(spread.cos(), (spread * CONE_CORE).cos())
                } else {
                    vec2(-3.0, -2.0)
                },
                softness: light.softness.max(0.0) / light.radius,
                height: (light.height / light.radius).max(0.01),
            });
        }
        self.instance_buffer.write(gpu, &self.instances);
        let texels = self.shadows.texels();
        if !texels.is_empty() {
            let size = UVec2::new(ANGLES as u32, (texels.len() / ANGLES) as u32);
            texture::write(
                gpu,
                &self.shadow_texture,
                0,
                UVec2::ZERO,
                size,
                bytemuck::cast_slice(texels),
            );
        }
    }
}
