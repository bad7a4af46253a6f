//! Helpers that create textures and upload pixels to them.

use glam::UVec2;
use wgpu::{TextureFormat, TextureUsages, TextureView};

use crate::gpu::Gpu;

pub(crate) const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

#[derive(Clone, Copy, Debug)]
pub(crate) struct TextureSpec<'a> {
    pub(crate) label: &'a str,
    pub(crate) size: UVec2,
    pub(crate) format: TextureFormat,
    pub(crate) usage: TextureUsages,
    pub(crate) samples: u32,
    pub(crate) mip_levels: u32,
}

impl<'a> TextureSpec<'a> {
    /// A texture that is filled from memory and read by shaders.
    pub(crate) fn sampled(label: &'a str, size: UVec2, format: TextureFormat) -> Self {
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
        Self { label, size, format, usage, samples: 1, mip_levels: 1 }
    }

    pub(crate) fn target(label: &'a str, size: UVec2, format: TextureFormat) -> Self {
        Self { usage: TextureUsages::RENDER_ATTACHMENT, ..Self::sampled(label, size, format) }
    }

    pub(crate) fn with_usage(self, usage: TextureUsages) -> Self {
        Self { usage: self.usage | usage, ..self }
    }

    pub(crate) fn create(self, gpu: &Gpu) -> TextureView {
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(self.label),
            size: extent(self.size),
            mip_level_count: self.mip_levels,
            sample_count: self.samples,
            dimension: wgpu::TextureDimension::D2,
            format: self.format,
            usage: self.usage,
            view_formats: &[],
        });
        let label = Some(self.label);
        texture.create_view(&wgpu::TextureViewDescriptor { label, ..Default::default() })
    }
}

pub(crate) fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}

pub(crate) fn size_of_view(view: &TextureView) -> UVec2 {
    UVec2::new(view.texture().width(), view.texture().height())
}

/// Uploads tightly packed texels to a rectangle of one mip level.
pub(crate) fn write(
    gpu: &Gpu,
    view: &TextureView,
    level: u32,
    corner: UVec2,
    size: UVec2,
    texels: &[u8],
) {
    let origin = wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 };
    let texture = view.texture();
    let bytes_per_row = texture.format().block_copy_size(None).map(|bytes| bytes * size.x);
    let destination =
        wgpu::TexelCopyTextureInfo { mip_level: level, origin, ..texture.as_image_copy() };
    let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: None };
    gpu.queue.write_texture(destination, texels, layout, extent(size));
}
