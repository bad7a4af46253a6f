//! Materials and their textures on the GPU.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use bytemuck::{Pod, Zeroable};
use coinop_assets::{Assets, Colour, Handle, Image, Material, Texture, Wrap};
use coinop_scene::Quality;
use glam::{UVec2, Vec3, Vec4};
use wgpu::util::{BufferInitDescriptor, DeviceExt};

use super::mipmaps;
use crate::gpu::Gpu;
use crate::pipeline::{PICTURE, SAMPLER, UNIFORM, group_layout};
use crate::texture::{self, TextureSpec};

/// A material as `shaders/world.wgsl` reads it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Figures {
    colour: Vec4,
    emissive: Vec3,
    alpha_cutoff: f32,
    roughness: f32,
    uses_alpha: f32,
    padding: [f32; 2],
}

pub(super) struct UploadedMaterial {
    figures: wgpu::Buffer,
    sampler: wgpu::Sampler,
    uses_alpha: bool,
    own: wgpu::BindGroup,
    /// With each image that copies have asked for in place of its texture.
    retextured: HashMap<Handle<Image>, (wgpu::TextureView, wgpu::BindGroup)>,
}

impl UploadedMaterial {
    pub(super) fn group(&self, texture: Option<Handle<Image>>) -> &wgpu::BindGroup {
        texture.map_or(&self.own, |image| &self.retextured[&image].1)
    }
}

pub(super) struct Materials {
    pub(super) layout: wgpu::BindGroupLayout,
    white: Texture,
    /// By the image's address and whether it is premultiplied. The `Weak` keeps the address taken.
    uploaded: HashMap<(usize, bool), (Weak<Image>, wgpu::TextureView)>,
    /// The same for images in the cache, with their versions.
    images: HashMap<(Handle<Image>, bool), (u32, wgpu::TextureView)>,
}

impl Materials {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self {
            layout: group_layout(gpu, "material", &[UNIFORM, PICTURE, SAMPLER]),
            white: Texture::new(Image::from_fn(UVec2::ONE, |_, _| Colour::WHITE)),
            uploaded: HashMap::new(),
            images: HashMap::new(),
        }
    }

    pub(super) fn upload(
        &mut self,
        gpu: &Gpu,
        label: &str,
        material: &Material,
    ) -> UploadedMaterial {
        let uses_alpha = material.translucent || material.alpha_cutoff.is_some();
        let figures = Figures {
            colour: material.colour.to_linear(),
            emissive: material.emissive.to_linear().truncate(),
            alpha_cutoff: material.alpha_cutoff.unwrap_or(0.0),
            roughness: material.roughness,
            padding: [0.0; 2],
            uses_alpha: f32::from(uses_alpha),
        };
        let buffer = gpu.device.create_buffer_init(&BufferInitDescriptor {
            label: Some(label),
            contents: bytemuck::bytes_of(&figures),
            usage: wgpu::BufferUsages::UNIFORM,
        });
        let texture = material.texture.as_ref().unwrap_or(&self.white);
        self.uploaded.retain(|_, (image, _)| image.strong_count() > 0);
        let key = (Arc::as_ptr(&texture.image) as usize, uses_alpha);
        let (_, view) = self.uploaded.entry(key).or_insert_with(|| {
            (Arc::downgrade(&texture.image), upload_texture(gpu, label, &texture.image, uses_alpha))
        });
        let sampler = sampler(gpu, label, texture);
        let own = bind(gpu, label, &self.layout, (&buffer, view, &sampler));
        UploadedMaterial { figures: buffer, sampler, uses_alpha, own, retextured: HashMap::new() }
    }

    /// Readies a material to be drawn with `image`, or what was `drawn` to it, as its texture.
    pub(super) fn retexture(
        &mut self,
        (gpu, assets): (&Gpu, &Assets),
        material: &mut UploadedMaterial,
        image: Handle<Image>,
        drawn: Option<&wgpu::TextureView>,
    ) {
        let (label, version) = (assets.name(image), assets.version(image));
        let view = drawn.unwrap_or_else(|| {
            let upload =
                || (version, upload_texture(gpu, label, assets.get(image), material.uses_alpha));
            let kept = self.images.entry((image, material.uses_alpha)).or_insert_with(upload);
            if kept.0 != version {
                *kept = upload();
            }
            &kept.1
        });
        if material.retextured.get(&image).is_none_or(|(bound, _)| bound != view) {
            let group =
                bind(gpu, label, &self.layout, (&material.figures, view, &material.sampler));
            material.retextured.insert(image, (view.clone(), group));
        }
    }
}

fn bind(
    gpu: &Gpu,
    label: &str,
    layout: &wgpu::BindGroupLayout,
    (figures, view, sampler): (&wgpu::Buffer, &wgpu::TextureView, &wgpu::Sampler),
) -> wgpu::BindGroup {
    let resources = [
        figures.as_entire_binding(),
        wgpu::BindingResource::TextureView(view),
        wgpu::BindingResource::Sampler(sampler),
    ];
    gpu.bind_group(label, layout, &resources)
}

fn upload_texture(gpu: &Gpu, label: &str, image: &Image, premultiply: bool) -> wgpu::TextureView {
    let mut levels = mipmaps::levels(image, premultiply);
    levels.retain(|(size, _)| size.max_element() <= gpu.largest_texture_side());
    let format = match gpu.quality {
        Quality::Low => wgpu::TextureFormat::Rgba8Unorm,
        _ => wgpu::TextureFormat::Rgba8UnormSrgb,
    };
    let spec = TextureSpec::sampled(label, levels[0].0, format);
    let view = TextureSpec { levels: levels.len() as u32, ..spec }.create(gpu);
    for (level, (size, rgba)) in (0..).zip(&levels) {
        texture::write(gpu, &view, level, UVec2::ZERO, *size, rgba);
    }
    view
}

fn sampler(gpu: &Gpu, label: &str, texture: &Texture) -> wgpu::Sampler {
    let [address_mode_u, address_mode_v] = texture.wrap.map(|wrap| match wrap {
        Wrap::Repeat => wgpu::AddressMode::Repeat,
        Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
        Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
    });
    gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        label: Some(label),
        address_mode_u,
        address_mode_v,
        mag_filter: if texture.pixelated {
            wgpu::FilterMode::Nearest
        } else {
            wgpu::FilterMode::Linear
        },
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: match gpu.quality {
            Quality::Low => wgpu::MipmapFilterMode::Nearest,
            _ => wgpu::MipmapFilterMode::Linear,
        },
        ..Default::default()
    })
}
