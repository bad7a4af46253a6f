//! Describes bindings, vertex layouts and render pipelines more briefly than wgpu does.

use std::sync::atomic::Ordering;

use wgpu::{BindGroupLayout, BindingType, RenderPipeline, ShaderModule, TextureFormat};

use crate::gpu::Gpu;
use crate::texture::DEPTH_FORMAT;

pub(crate) const UNIFORM: BindingType = BindingType::Buffer {
    ty: wgpu::BufferBindingType::Uniform,
    has_dynamic_offset: false,
    min_binding_size: None,
};
pub(crate) const TEXTURE: BindingType =
    texture_binding(wgpu::TextureSampleType::Float { filterable: true });
/// A texture of 32-bit floats, which WebGL2 cannot filter.
pub(crate) const DATA_TEXTURE: BindingType =
    texture_binding(wgpu::TextureSampleType::Float { filterable: false });
pub(crate) const SAMPLER: BindingType = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);

const ADD: wgpu::BlendComponent =
    wgpu::BlendComponent { dst_factor: wgpu::BlendFactor::One, ..wgpu::BlendComponent::OVER };
pub(crate) const ADDITIVE: wgpu::BlendState = wgpu::BlendState { color: ADD, alpha: ADD };

pub(crate) const fn texture_binding(sample_type: wgpu::TextureSampleType) -> BindingType {
    BindingType::Texture {
        sample_type,
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    }
}

pub(crate) type VertexLayout = wgpu::VertexBufferLayout<'static>;

/// The layout of a vertex buffer that has one `T` for each vertex.
pub(crate) const fn per_vertex<T>(attributes: &'static [wgpu::VertexAttribute]) -> VertexLayout {
    let array_stride = size_of::<T>() as u64;
    VertexLayout { array_stride, step_mode: wgpu::VertexStepMode::Vertex, attributes }
}

pub(crate) const fn per_instance<T>(attributes: &'static [wgpu::VertexAttribute]) -> VertexLayout {
    VertexLayout { step_mode: wgpu::VertexStepMode::Instance, ..per_vertex::<T>(attributes) }
}

/// The pass that a pipeline draws in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Pass {
    /// Depth only, seen from the sun.
    Shadow,
    /// The 3D pass, which is multisampled and has depth.
    World(TextureFormat),
    /// A 2D pass, which has colour only and no multisampling.
    Flat(TextureFormat),
}

pub(crate) struct PipelineSpec<'a> {
    pub(crate) label: &'a str,
    pub(crate) pass: Pass,
    pub(crate) shader: &'a ShaderModule,
    /// The names of the vertex and fragment shaders' entry points.
    pub(crate) entries: (&'a str, &'a str),
    pub(crate) groups: &'a [&'a BindGroupLayout],
    pub(crate) buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub(crate) primitive: wgpu::PrimitiveState,
    /// Values for the shader's `override` constants.
    pub(crate) constants: &'a [(&'a str, f64)],
    /// A pipeline that blends does not write depth.
    pub(crate) blend: Option<wgpu::BlendState>,
}

impl<'a> PipelineSpec<'a> {
    /// An opaque triangle list with no vertex buffers, culling or constants.
    pub(crate) fn new(
        label: &'a str,
        pass: Pass,
        shader: &'a ShaderModule,
        entries: (&'a str, &'a str),
        groups: &'a [&'a BindGroupLayout],
    ) -> Self {
        let (buffers, primitive, constants, blend) = Default::default();
        Self { label, pass, shader, entries, groups, buffers, primitive, constants, blend }
    }

    pub(crate) fn create(self, gpu: &Gpu) -> RenderPipeline {
        gpu.pipeline_count.fetch_add(1, Ordering::Relaxed);
        let label = Some(self.label);
        let groups: Vec<_> = self.groups.iter().copied().map(Some).collect();
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts: &groups,
            immediate_size: 0,
        });
        let depth = |slope_scale| wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(self.blend.is_none()),
            depth_compare: Some(wgpu::CompareFunction::LessEqual),
            stencil: Default::default(),
            bias: wgpu::DepthBiasState { slope_scale, ..Default::default() },
        };
        let (format, depth_stencil, samples) = match self.pass {
            Pass::Shadow => (None, Some(depth(1.5)), 1),
            Pass::World(format) => (Some(format), Some(depth(0.0)), gpu.msaa_samples()),
            Pass::Flat(format) => (Some(format), None, 1),
        };
        let blend = self.blend;
        let targets = [format.map(|format| wgpu::ColorTargetState { blend, ..format.into() })];
        let compilation_options =
            wgpu::PipelineCompilationOptions { constants: self.constants, ..Default::default() };
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: self.shader,
                entry_point: Some(self.entries.0),
                compilation_options: compilation_options.clone(),
                buffers: self.buffers,
            },
            fragment: format.map(|_| wgpu::FragmentState {
                module: self.shader,
                entry_point: Some(self.entries.1),
                compilation_options,
                targets: &targets,
            }),
            primitive: self.primitive,
            depth_stencil,
            multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}
