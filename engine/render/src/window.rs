//! Renders to a window, and recovers when its surface is resized, outdated or lost.

use std::rc::Rc;
use std::time::Duration;

use coinop_assets::{Assets, Error, Result};
use coinop_scene::Scene;
use coinop_scene::backend::{Graphics, game_scene};
use glam::UVec2;
use web_time::Instant;
use wgpu::CurrentSurfaceTexture as Acquired;

use crate::dynamic_resolution::DynamicResolution;
use crate::gpu::{Gpu, is_software};
use crate::renderer::Renderer;

/// Whether a frame reached the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presented {
    /// The frame was presented.
    Yes,
    /// The surface was out of date or lost, and the next frame replaces it.
    Retry,
    /// The window is hidden or the display is busy, so there is no hurry to try again.
    Skipped,
}

/// Draws scenes in a window. It caches by handle, so always give it the same [`Assets`].
pub struct WindowRenderer {
    create: Box<dyn Fn(UVec2, Graphics) -> Result<SurfaceRenderer>>,
    graphics: Graphics,
    /// `None` after the surface or the device is lost, until the next frame.
    current: Option<SurfaceRenderer>,
    is_device_lost: bool,
    resolution: DynamicResolution,
    last_frame: Instant,
}

/// A window's surface, with the device and renderer that draw on it.
pub(crate) struct SurfaceRenderer {
    surface: Rc<wgpu::Surface<'static>>,
    configuration: wgpu::SurfaceConfiguration,
    needs_configuring: bool,
    is_software_gl: bool,
    submit_time: Duration,
    renderer: Renderer,
}

/// The action that a surface needs before the next frame can be acquired from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Recovery {
    None,
    Reconfigure,
    Recreate,
}

#[cfg(not(target_arch = "wasm32"))]
impl WindowRenderer {
    /// Opens the first adapter that can draw in `window`.
    pub fn new<W>(window: std::sync::Arc<W>, size: UVec2, graphics: Graphics) -> Result<Self>
    where
        W: wgpu::WindowHandle + wgpu::rwh::HasDisplayHandle + std::fmt::Debug + 'static,
    {
        Self::with_factory(size, graphics, move |size, graphics| {
            let display =
                || wgpu::InstanceDescriptor::new_with_display_handle(Box::new(window.clone()));
            crate::adapter::open_adapter(graphics.backend, display, |instance, adapter| {
                let surface = instance.create_surface(window.clone()).map_err(Error::new)?;
                let gpu = pollster::block_on(Gpu::open(adapter, graphics.quality))?;
                SurfaceRenderer::new(Rc::new(surface), gpu, size, graphics.no_vsync)
            })
        })
    }

    /// Draws a scene to an image.
    pub fn screenshot(&mut self, scene: &Scene, assets: &Assets) -> Result<coinop_assets::Image> {
        let closed = || Error::new("the window cannot be drawn just now");
        self.current.as_mut().ok_or_else(closed)?.renderer.paint(scene, assets)
    }
}

impl WindowRenderer {
    /// `create` is called again whenever the surface, the device or the settings change.
    pub(crate) fn with_factory(
        size: UVec2,
        graphics: Graphics,
        create: impl Fn(UVec2, Graphics) -> Result<SurfaceRenderer> + 'static,
    ) -> Result<Self> {
        let current = Some(create(size, graphics)?);
        Ok(Self {
            create: Box::new(create),
            graphics,
            current,
            is_device_lost: false,
            resolution: DynamicResolution::default(),
            last_frame: Instant::now(),
        })
    }

    /// Whether the last frame found the device lost. In a browser, the renderer must be replaced.
    pub fn is_device_lost(&self) -> bool {
        self.is_device_lost
    }

    /// Applies new settings from the next frame. Changing the back end needs a new window.
    pub fn set_graphics(&mut self, graphics: Graphics) {
        if std::mem::replace(&mut self.graphics, graphics) != graphics {
            self.current = None;
        }
    }

    /// The time that the last frame took to submit, and its number of draw calls.
    pub fn last_frame_cost(&self) -> (Duration, usize) {
        let Some(current) = &self.current else { return Default::default() };
        (current.submit_time, current.renderer.draw_calls)
    }

    /// The maximum width and height of a frame, in pixels.
    pub fn max_texture_size(&self) -> u32 {
        self.current.as_ref().map_or(2048, |current| current.renderer.gpu.max_texture_size())
    }

    /// Draws a scene, calls `before_present`, and presents the frame if that returns true.
    pub fn draw(
        &mut self,
        scene: &Scene,
        assets: &Assets,
        before_present: impl FnOnce() -> bool,
    ) -> Result<Presented> {
        let size = scene.screen().pixels();
        let mut current = match self.current.take() {
            Some(current) => current,
            None => (self.create)(size, self.graphics)?,
        };
        let now = Instant::now();
        let interval = now - std::mem::replace(&mut self.last_frame, now);
        // Only a software adapter gets low quality without asking for it.
        let is_adaptive = self.graphics.quality.is_none() && current.renderer.gpu.is_low_quality();
        if is_adaptive && !game_scene(scene).0.world.instances().is_empty() {
            self.resolution.record(interval);
        }
        let world_scale = if is_adaptive { self.resolution.scale() } else { 1.0 };
        let (frame, recovery) = acquire(|is_outdated| {
            current.needs_configuring |= is_outdated;
            current.configure(size);
            current.surface.get_current_texture()
        });
        let presented = match (&frame, recovery) {
            (Some(_), _) => Presented::Yes,
            (None, Recovery::None) => Presented::Skipped,
            (None, _) => Presented::Retry,
        };
        let result = frame.map_or(Ok(()), |frame| {
            current.present(frame, scene, assets, world_scale, before_present)
        });
        self.is_device_lost = current.renderer.gpu.is_lost();
        if recovery == Recovery::Recreate || self.is_device_lost {
            return Ok(Presented::Retry);
        }
        current.needs_configuring = recovery == Recovery::Reconfigure;
        self.current = Some(current);
        result.map(|()| presented)
    }
}

impl SurfaceRenderer {
    pub(crate) fn new(
        surface: Rc<wgpu::Surface<'static>>,
        gpu: Gpu,
        size: UVec2,
        no_vsync: bool,
    ) -> Result<Self> {
        use wgpu::PresentMode::{AutoNoVsync, Fifo};
        use wgpu::TextureFormat::{Bgra8Unorm, Rgba8Unorm};
        let unsupported = || Error::new("it cannot draw in this window");
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        let format = formats.into_iter().find(|format| matches!(format, Bgra8Unorm | Rgba8Unorm));
        let format = format.ok_or_else(unsupported)?;
        let defaults = surface.get_default_config(&gpu.adapter, 1, 1).ok_or_else(unsupported)?;
        let present_mode = if no_vsync { AutoNoVsync } else { Fifo };
        let configuration = wgpu::SurfaceConfiguration { format, present_mode, ..defaults };
        let info = gpu.adapter.get_info();
        let is_gl = info.backend == wgpu::Backend::Gl;
        let size = size.clamp(UVec2::ONE, UVec2::splat(gpu.max_texture_size()));
        let mut created = Self {
            surface,
            configuration,
            needs_configuring: true,
            is_software_gl: cfg!(target_os = "linux") && is_gl && is_software(&info),
            submit_time: Duration::ZERO,
            renderer: Renderer::new(gpu, format)?,
        };
        created.configure(size);
        created.renderer.gpu.check_errors()?;
        Ok(created)
    }

    /// Configures the surface if it is outdated or its size has changed.
    fn configure(&mut self, size: UVec2) {
        let configured_size = UVec2::new(self.configuration.width, self.configuration.height);
        if self.needs_configuring || size != configured_size {
            self.configuration.width = size.x;
            self.configuration.height = size.y;
            self.needs_configuring = false;
            self.surface.configure(&self.renderer.gpu.device, &self.configuration);
        }
    }

    fn present(
        &mut self,
        frame: wgpu::SurfaceTexture,
        scene: &Scene,
        assets: &Assets,
        world_scale: f32,
        before_present: impl FnOnce() -> bool,
    ) -> Result<()> {
        let descriptor =
            wgpu::TextureViewDescriptor { label: Some("window"), ..Default::default() };
        let started = Instant::now();
        self.renderer.draw(scene, assets, &frame.texture.create_view(&descriptor), world_scale)?;
        self.submit_time = started.elapsed();
        let gpu = &self.renderer.gpu;
        // Mesa's software OpenGL rasterises while it presents, and never returns if the X server
        // exits meanwhile. So the frame is finished before `before_present` checks the server.
        if self.is_software_gl {
            gpu.device.poll(wgpu::PollType::wait_indefinitely()).map_err(Error::new)?;
        }
        if before_present() {
            gpu.queue.present(frame);
        }
        Ok(())
    }
}

/// Gets the next surface texture from `next`. If the surface is outdated, as during a resize, calls
/// `next(true)` to reconfigure it and try again, so that the frame is not skipped.
fn acquire(mut next: impl FnMut(bool) -> Acquired) -> (Option<wgpu::SurfaceTexture>, Recovery) {
    frame_and_recovery(match next(false) {
        Acquired::Outdated => next(true),
        other => other,
    })
}

fn frame_and_recovery(acquired: Acquired) -> (Option<wgpu::SurfaceTexture>, Recovery) {
    match acquired {
        Acquired::Success(frame) => (Some(frame), Recovery::None),
        Acquired::Suboptimal(frame) => (Some(frame), Recovery::Reconfigure),
        Acquired::Timeout | Acquired::Occluded => (None, Recovery::None),
        Acquired::Outdated => (None, Recovery::Reconfigure),
        Acquired::Lost | Acquired::Validation => (None, Recovery::Recreate),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outdated_surface_is_configured_and_acquired_again_in_the_same_frame() {
        let mut calls = Vec::new();
        let (_, recovery) = acquire(|is_outdated| {
            calls.push(is_outdated);
            Acquired::Outdated
        });
        assert_eq!((calls, recovery), (vec![false, true], Recovery::Reconfigure));
    }

    #[test]
    fn every_surface_error_skips_one_frame_and_has_a_recovery() {
        for (acquired, expected) in [
            (Acquired::Timeout, Recovery::None),
            (Acquired::Occluded, Recovery::None),
            (Acquired::Outdated, Recovery::Reconfigure),
            (Acquired::Lost, Recovery::Recreate),
        ] {
            let (frame, recovery) = frame_and_recovery(acquired);
            assert_eq!((frame.is_some(), recovery), (false, expected));
        }
    }
}
