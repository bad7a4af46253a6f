//! Drawing to an image, with no window or display.

use coinop_assets::{Assets, Error, Image, Result};
use coinop_scene::{Graphics, Painter, Quality, Scene};

use crate::adapter::{list_adapters, open_first};
use crate::gpu::Gpu;
use crate::renderer::Renderer;
use crate::texture::{TextureSpec, extent};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// The window's renderer, drawing to images. Use each one with a single [`Assets`].
pub struct Offscreen {
    renderer: Renderer,
}

impl Offscreen {
    /// Opens the first adapter that works.
    pub fn new(graphics: Graphics) -> Result<Self> {
        let list = |backend| {
            list_adapters(backend, wgpu::InstanceDescriptor::new_without_display_handle())
        };
        Ok(Self {
            renderer: open_first(graphics.backend, list, |listed| {
                let gpu = Gpu::open(listed.1, graphics.quality.or(Some(Quality::High)));
                Renderer::new(pollster::block_on(gpu)?, FORMAT)
            })?,
        })
    }

    /// How many draw calls the last picture took.
    pub fn draw_calls(&self) -> usize {
        self.renderer.draw_calls
    }
}

impl Painter for Offscreen {
    fn paint(&mut self, scene: &Scene, assets: &Assets) -> Result<Image> {
        self.renderer.paint(scene, assets)
    }
}

impl Renderer {
    /// Draws a scene and reads it back.
    pub(crate) fn paint(&mut self, scene: &Scene, assets: &Assets) -> Result<Image> {
        let size = scene.screen().pixels();
        self.check_size(size)?;
        let spec =
            TextureSpec::target("picture", size, self.format).also(wgpu::TextureUsages::COPY_SRC);
        let target = spec.create(&self.gpu);
        self.draw(scene, assets, &target)?;

        let gpu = &self.gpu;
        let stride = (size.x * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("picture read back"),
            size: u64::from(stride) * u64::from(size.y),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let mut encoder = gpu
            .device
            .create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("read back") });
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(stride),
            rows_per_image: None,
        };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(target.texture().as_image_copy(), destination, extent(size));
        gpu.queue.submit([encoder.finish()]);

        // If mapping fails, so does asking for the mapped bytes.
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        gpu.device.poll(wgpu::PollType::wait_indefinitely()).map_err(Error::new)?;
        gpu.check()?;
        let padded = buffer.get_mapped_range(..).map_err(Error::new)?;
        let rows: Vec<_> =
            padded.chunks(stride as usize).map(|row| &row[..size.x as usize * 4]).collect();
        let mut rgba = rows.concat();
        if self.format == wgpu::TextureFormat::Bgra8Unorm {
            rgba.chunks_exact_mut(4).for_each(|pixel| pixel.swap(0, 2));
        }
        Ok(Image::new(size, unpremultiplied(rgba)))
    }
}

/// An image has straight alpha, which matters where the backdrop is clear.
fn unpremultiplied(mut rgba: Vec<u8>) -> Vec<u8> {
    for [red, green, blue, alpha] in rgba.as_chunks_mut().0 {
        if (1..255).contains(alpha) {
            for channel in [red, green, blue] {
                *channel = (f32::from(*channel) * 255.0 / f32::from(*alpha)).round() as u8;
            }
        }
    }
    rgba
}
