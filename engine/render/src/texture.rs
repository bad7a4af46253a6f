//! Making textures and filling them.

use glam::UVec2;

use crate::gpu::Gpu;

pub(crate) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// What tells one of our 2D textures from another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TextureSpec<'a> {
    pub(crate) label: &'a str,
    pub(crate) size: UVec2,
    pub(crate) format: wgpu::TextureFormat,
    pub(crate) usage: wgpu::TextureUsages,
    pub(crate) samples: u32,
    pub(crate) levels: u32,
}

impl<'a> TextureSpec<'a> {
    /// A texture that is filled from memory and read by shaders.
    pub(crate) fn sampled(label: &'a str, size: UVec2, format: wgpu::TextureFormat) -> Self {
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        Self { label, size, format, usage, samples: 1, levels: 1 }
    }

    /// A texture that is drawn to.
    pub(crate) fn target(label: &'a str, size: UVec2, format: wgpu::TextureFormat) -> Self {
        Self { usage: wgpu::TextureUsages::RENDER_ATTACHMENT, ..Self::sampled(label, size, format) }
    }

    pub(crate) fn also(self, usage: wgpu::TextureUsages) -> Self {
        Self { usage: self.usage | usage, ..self }
    }

    pub(crate) fn create(self, gpu: &Gpu) -> wgpu::TextureView {
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(self.label),
            size: extent(self.size),
            mip_level_count: self.levels,
            sample_count: self.samples,
            dimension: wgpu::TextureDimension::D2,
            format: self.format,
            usage: self.usage,
            view_formats: &[],
        });
        texture.create_view(&wgpu::TextureViewDescriptor {
            label: Some(self.label),
            ..Default::default()
        })
    }
}

/// Textures kept for each of the last few sizes drawn at, with the latest last.
pub(crate) struct BySize<T>(Vec<(UVec2, T)>);

impl<T: Clone> BySize<T> {
    /// The window's and a few textures'. A window being resized would otherwise leave one per size.
    const MOST: usize = 4;

    pub(crate) fn new() -> Self {
        Self(Vec::new())
    }

    pub(crate) fn get(&mut self, size: UVec2, create: impl FnOnce() -> T) -> T {
        let kept = self.0.iter().position(|kept| kept.0 == size);
        let found = kept.map_or_else(|| (size, create()), |index| self.0.remove(index));
        if self.0.len() == Self::MOST {
            self.0.remove(0);
        }
        self.0.push_mut(found).1.clone()
    }
}

pub(crate) fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}

pub(crate) fn size_of_view(view: &wgpu::TextureView) -> UVec2 {
    UVec2::new(view.texture().width(), view.texture().height())
}

/// Copies four bytes a pixel into a part of one mip level.
pub(crate) fn write(
    gpu: &Gpu,
    view: &wgpu::TextureView,
    level: u32,
    corner: UVec2,
    size: UVec2,
    rgba: &[u8],
) {
    let origin = wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 };
    gpu.queue.write_texture(
        wgpu::TexelCopyTextureInfo { mip_level: level, origin, ..view.texture().as_image_copy() },
        rgba,
        wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(size.x * 4),
            rows_per_image: None,
        },
        extent(size),
    );
}
