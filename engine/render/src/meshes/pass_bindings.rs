//! The textures that the shadow pass and the world's pass read, as the bind group at index 1.

use std::collections::HashMap;

use glam::UVec2;
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::{BindGroup, BindGroupLayout, BindingType, TextureUsages};

use crate::gpu::Gpu;
use crate::pipeline::{DATA_TEXTURE, SAMPLER, TEXTURE, texture_binding};
use crate::texture::{DEPTH_FORMAT, TextureSpec};

pub(super) struct PassBindings {
    pub(super) shadow_layout: BindGroupLayout,
    pub(super) world_layout: BindGroupLayout,
    /// Keyed by size.
    shadow_maps: HashMap<u32, wgpu::TextureView>,
    shadow_sampler: wgpu::Sampler,
    pub(super) current: Option<Bound>,
}

pub(super) struct Bound {
    /// The skinning texture, the shadow map and the environment.
    pub(super) textures: [wgpu::TextureView; 3],
    pub(super) shadow_group: BindGroup,
    pub(super) world_group: BindGroup,
}

impl PassBindings {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let shadow_sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            label: Some("shadow map"),
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::LessEqual),
            ..Default::default()
        });
        let depth = texture_binding(wgpu::TextureSampleType::Depth);
        let comparison = BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
        Self {
            shadow_layout: gpu.group_layout("shadow pass", &[DATA_TEXTURE]),
            world_layout: gpu
                .group_layout("world pass", &[DATA_TEXTURE, depth, comparison, TEXTURE, SAMPLER]),
            shadow_maps: HashMap::new(),
            shadow_sampler,
            current: None,
        }
    }

    /// Makes new bind groups if any texture has changed.
    pub(super) fn update(
        &mut self,
        gpu: &Gpu,
        skinning: &wgpu::TextureView,
        shadow_map_size: u32,
        (environment, environment_sampler): (&wgpu::TextureView, &wgpu::Sampler),
    ) {
        let shadow_map = &*self.shadow_maps.entry(shadow_map_size).or_insert_with(|| {
            let spec =
                TextureSpec::target("shadow map", UVec2::splat(shadow_map_size), DEPTH_FORMAT);
            spec.with_usage(TextureUsages::TEXTURE_BINDING).create(gpu)
        });
        let textures = [skinning, shadow_map, environment];
        if self.current.as_ref().is_some_and(|bound| bound.textures.each_ref() == textures) {
            return;
        }
        let resources = [
            TextureView(skinning),
            TextureView(shadow_map),
            Sampler(&self.shadow_sampler),
            TextureView(environment),
            Sampler(environment_sampler),
        ];
        self.current = Some(Bound {
            textures: textures.map(Clone::clone),
            shadow_group: gpu.bind_group("shadow pass", &self.shadow_layout, &resources[..1]),
            world_group: gpu.bind_group("world pass", &self.world_layout, &resources),
        });
    }
}
