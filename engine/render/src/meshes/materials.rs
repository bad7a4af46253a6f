//! Uploads materials and their textures to the GPU.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use bytemuck::{Pod, Zeroable};
use coinop_assets::{Assets, Colour, Handle, Image, Material, Texture, Wrap};
use coinop_scene::backend::Quality;
use glam::{UVec2, Vec3, Vec4};
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::{BindGroup, BindGroupLayout, BufferUsages, TextureFormat};

use super::mipmaps::{self, Encoding};
use super::pbr::{self, PbrUniform};
use crate::gpu::Gpu;
use crate::pipeline::{SAMPLER, TEXTURE, UNIFORM};
use crate::texture::{self, TextureSpec};

/// A material as `shaders/world.wgsl` reads it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct MaterialUniform {
    colour: Vec4,
    emissive: Vec3,
    alpha_cutoff: f32,
    roughness: f32,
    uses_alpha: f32,
    padding: [f32; 2],
}

/// The light that all of a surface emits. What an emissive map emits is added by `pbr.wgsl`.
pub(super) fn uniform_emissive(material: &Material) -> Vec3 {
    match material.emissive_map {
        Some(_) => Vec3::ZERO,
        None => material.emissive.to_linear().truncate() * material.emissive_strength,
    }
}

/// A material's bindings, apart from its base colour texture, which an instance may override.
struct Bindings {
    layout: BindGroupLayout,
    uniform: wgpu::Buffer,
    sampler: wgpu::Sampler,
    /// The [`PbrUniform`], and the textures in the order of [`pbr::maps`].
    pbr: Option<(wgpu::Buffer, [(wgpu::TextureView, wgpu::Sampler); pbr::MAP_COUNT])>,
}

impl Bindings {
    fn group(&self, gpu: &Gpu, label: &str, base_colour: &wgpu::TextureView) -> BindGroup {
        let mut resources = vec![
            self.uniform.as_entire_binding(),
            TextureView(base_colour),
            Sampler(&self.sampler),
        ];
        if let Some((uniform, maps)) = &self.pbr {
            resources.push(uniform.as_entire_binding());
            for (view, sampler) in maps {
                resources.extend([TextureView(view), Sampler(sampler)]);
            }
        }
        gpu.bind_group(label, &self.layout, &resources)
    }
}

pub(super) struct GpuMaterial {
    bindings: Bindings,
    encoding: Encoding,
    default_group: BindGroup,
    /// A texture and bind group for each image that has overridden this material's own texture.
    overrides: HashMap<Handle<Image>, (wgpu::TextureView, BindGroup)>,
}

impl GpuMaterial {
    pub(super) fn bind_group(&self, texture: Option<Handle<Image>>) -> &BindGroup {
        texture.map_or(&self.default_group, |image| &self.overrides[&image].1)
    }
}

pub(super) struct Materials {
    layout: BindGroupLayout,
    pbr_layout: BindGroupLayout,
    white_texture: Texture,
    /// Keyed by the image's address and encoding. The `Weak` stops the address from being reused.
    model_textures: HashMap<(usize, Encoding), (Weak<Image>, wgpu::TextureView)>,
    /// Keyed by the image's handle and encoding, with its asset version.
    override_textures: HashMap<(Handle<Image>, Encoding), (u32, wgpu::TextureView)>,
}

impl Materials {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let bindings = [UNIFORM, TEXTURE, SAMPLER];
        let map_bindings = [[TEXTURE, SAMPLER]; pbr::MAP_COUNT];
        let pbr_bindings = [&bindings[..], &[UNIFORM], map_bindings.as_flattened()].concat();
        Self {
            layout: gpu.group_layout("material", &bindings),
            pbr_layout: gpu.group_layout("PBR material", &pbr_bindings),
            white_texture: Texture::new(Image::from_fn(UVec2::ONE, |_, _| Colour::WHITE)),
            model_textures: HashMap::new(),
            override_textures: HashMap::new(),
        }
    }

    pub(super) fn layout(&self, is_pbr: bool) -> &BindGroupLayout {
        if is_pbr { &self.pbr_layout } else { &self.layout }
    }

    pub(super) fn upload(
        &mut self,
        gpu: &Gpu,
        name: &str,
        material: &Material,
        is_pbr: bool,
    ) -> GpuMaterial {
        let uses_alpha = material.translucent || material.alpha_cutoff.is_some();
        let uniform = MaterialUniform {
            colour: material.colour.to_linear(),
            emissive: uniform_emissive(material),
            alpha_cutoff: material.alpha_cutoff.unwrap_or(0.0),
            roughness: material.roughness,
            padding: [0.0; 2],
            uses_alpha: f32::from(uses_alpha),
        };
        let bytes = bytemuck::bytes_of(&uniform);
        let uniform = gpu.upload_buffer(name, bytes, BufferUsages::UNIFORM);
        self.model_textures.retain(|_, (image, _)| image.strong_count() > 0);
        let encoding = if uses_alpha { Encoding::PremultipliedSrgb } else { Encoding::Srgb };
        let (view, sampler) = self.texture(gpu, name, material.texture.as_ref(), encoding);
        let pbr = is_pbr.then(|| {
            let uniform = PbrUniform::new(material);
            let maps = pbr::maps(material).map(|(map, encoding)| {
                self.texture(gpu, name, map.map(|map| &map.texture), encoding)
            });
            (gpu.upload_buffer(name, bytemuck::bytes_of(&uniform), BufferUsages::UNIFORM), maps)
        });
        let bindings =
            Bindings { layout: self.layout(pbr.is_some()).clone(), uniform, sampler, pbr };
        let default_group = bindings.group(gpu, name, &view);
        GpuMaterial { bindings, encoding, default_group, overrides: HashMap::new() }
    }

    /// Uploads a model's texture unless it is cached. A missing one is white.
    fn texture(
        &mut self,
        gpu: &Gpu,
        label: &str,
        texture: Option<&Texture>,
        encoding: Encoding,
    ) -> (wgpu::TextureView, wgpu::Sampler) {
        let texture = texture.unwrap_or(&self.white_texture);
        let key = (Arc::as_ptr(&texture.image) as usize, encoding);
        let (_, view) = self.model_textures.entry(key).or_insert_with(|| {
            (Arc::downgrade(&texture.image), upload_texture(gpu, label, &texture.image, encoding))
        });
        (view.clone(), create_sampler(gpu, label, texture))
    }

    /// Prepares a material to use `image` as its texture, or the `render_target` that replaces it.
    pub(super) fn override_texture(
        &mut self,
        gpu: &Gpu,
        assets: &Assets,
        material: &mut GpuMaterial,
        image: Handle<Image>,
        render_target: Option<&wgpu::TextureView>,
    ) {
        let label = assets.name(image);
        let version = assets.version(image);
        let view = render_target.unwrap_or_else(|| {
            let encoding = material.encoding;
            let upload = || (version, upload_texture(gpu, label, assets.get(image), encoding));
            let cached = self.override_textures.entry((image, encoding)).or_insert_with(upload);
            if cached.0 != version {
                *cached = upload();
            }
            &cached.1
        });
        if material.overrides.get(&image).is_none_or(|(bound, _)| bound != view) {
            let group = material.bindings.group(gpu, label, view);
            material.overrides.insert(image, (view.clone(), group));
        }
    }
}

fn upload_texture(gpu: &Gpu, label: &str, image: &Image, encoding: Encoding) -> wgpu::TextureView {
    let mut levels = mipmaps::levels(image, encoding);
    levels.retain(|(size, _)| size.max_element() <= gpu.max_texture_size());
    let is_srgb = encoding != Encoding::Linear && gpu.quality != Quality::Low;
    let format = if is_srgb { TextureFormat::Rgba8UnormSrgb } else { TextureFormat::Rgba8Unorm };
    let spec = TextureSpec::sampled(label, levels[0].0, format);
    let view = TextureSpec { mip_levels: levels.len() as u32, ..spec }.create(gpu);
    for (level, (size, rgba)) in (0..).zip(&levels) {
        texture::write(gpu, &view, level, UVec2::ZERO, *size, rgba);
    }
    view
}

fn create_sampler(gpu: &Gpu, label: &str, texture: &Texture) -> wgpu::Sampler {
    let [address_mode_u, address_mode_v] = texture.wrap.map(|wrap| match wrap {
        Wrap::Repeat => wgpu::AddressMode::Repeat,
        Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
        Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
    });
    use wgpu::FilterMode::{Linear, Nearest};
    gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        label: Some(label),
        address_mode_u,
        address_mode_v,
        mag_filter: if texture.pixelated { Nearest } else { Linear },
        min_filter: Linear,
        mipmap_filter: match gpu.quality {
            Quality::Low => wgpu::MipmapFilterMode::Nearest,
            _ => wgpu::MipmapFilterMode::Linear,
        },
        ..Default::default()
    })
}
