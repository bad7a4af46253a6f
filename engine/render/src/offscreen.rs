//! Renders a scene to an image, with no window or display.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use coinop_assets::{Assets, Error, Image, Result};
use coinop_scene::Scene;
use coinop_scene::backend::{Graphics, Painter, Quality};
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use crate::adapter::open_adapter;
use crate::gpu::Gpu;
use crate::renderer::Renderer;
use crate::texture::{TextureSpec, extent, size_of_view};

const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

/// A headless renderer, which draws to images. It caches by handle, so give it one [`Assets`].
pub struct Offscreen {
    renderer: Renderer,
    /// The target of `draw`, and the last frame that was submitted to it.
    in_flight: Option<(wgpu::TextureView, wgpu::SubmissionIndex)>,
}

impl Offscreen {
    /// Opens the first adapter that works.
    pub fn new(graphics: Graphics) -> Result<Self> {
        Ok(Self {
            renderer: open_headless(graphics, |gpu| Renderer::new(gpu, FORMAT))?,
            in_flight: None,
        })
    }

    /// The number of draw calls in the last image.
    pub fn draw_calls(&self) -> usize {
        self.renderer.draw_calls
    }

    /// The number of pipelines that have been compiled.
    pub fn pipeline_count(&self) -> usize {
        self.renderer.gpu.pipeline_count.load(Ordering::Relaxed)
    }

    /// The adapter's name and its back end.
    pub fn adapter_name(&self) -> String {
        let info = self.renderer.gpu.adapter.get_info();
        format!("{} ({})", info.name, info.backend)
    }

    /// Draws a frame that is never read back, and then waits for the frame before it, as a window
    /// would. Returns the time that submitting took.
    pub fn draw(&mut self, scene: &Scene, assets: &Assets) -> Result<Duration> {
        let started = Instant::now();
        let size = scene.screen().pixels();
        self.renderer.check_size(size)?;
        let (target, submission_index) = self.in_flight.take().unzip();
        let create = || TextureSpec::target("picture", size, FORMAT).create(&self.renderer.gpu);
        let target = target.filter(|target| size_of_view(target) == size).unwrap_or_else(create);
        let submission = self.renderer.draw(scene, assets, &target, 1.0)?;
        self.in_flight = Some((target, submission));
        let gpu = &self.renderer.gpu;
        let submit_time = started.elapsed();
        gpu.device
            .poll(wgpu::PollType::Wait { submission_index, timeout: None })
            .map_err(Error::new)?;
        Ok(submit_time)
    }
}

/// Opens a device that needs no display, and passes it to `create`. Quality is high by default.
pub(crate) fn open_headless<T>(graphics: Graphics, create: impl Fn(Gpu) -> Result<T>) -> Result<T> {
    let quality = graphics.quality.or(Some(Quality::High));
    let descriptor = wgpu::InstanceDescriptor::new_without_display_handle;
    open_adapter(graphics.backend, descriptor, |_, adapter| {
        create(pollster::block_on(Gpu::open(adapter, quality))?)
    })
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
            TextureSpec::target("picture", size, self.format).with_usage(TextureUsages::COPY_SRC);
        let target = spec.create(&self.gpu);
        self.draw(scene, assets, &target, 1.0)?;

        let gpu = &self.gpu;
        let stride = (size.x * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let bytes = stride as usize * size.y as usize;
        let buffer = gpu.create_buffer("picture read back", bytes, BufferUsages::MAP_READ);
        let descriptor = wgpu::CommandEncoderDescriptor { label: Some("read back") };
        let mut encoder = gpu.device.create_command_encoder(&descriptor);
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(target.texture().as_image_copy(), destination, extent(size));
        gpu.queue.submit([encoder.finish()]);

        // The callback's result is dropped, because `get_mapped_range` fails too if mapping does.
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        gpu.device.poll(wgpu::PollType::wait_indefinitely()).map_err(Error::new)?;
        gpu.check_errors()?;
        let padded = buffer.get_mapped_range(..).map_err(Error::new)?;
        let rows: Vec<_> =
            padded.chunks(stride as usize).map(|row| &row[..size.x as usize * 4]).collect();
        let mut rgba = rows.concat();
        for [red, green, blue, alpha] in rgba.as_chunks_mut().0 {
            if self.format == TextureFormat::Bgra8Unorm {
                std::mem::swap(red, blue);
            }
            // The target is premultiplied, but an `Image` has straight alpha.
            if (1..255).contains(alpha) {
                for channel in [red, green, blue] {
                    *channel = (f32::from(*channel) * 255.0 / f32::from(*alpha)).round() as u8;
                }
            }
        }
        Ok(Image::new(size, rgba))
    }
}
