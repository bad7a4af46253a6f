//! Drawing to a window, through whatever happens to its surface.

use std::fmt::Debug;
use std::sync::Arc;
use std::time::{Duration, Instant};

use coinop_assets::{Assets, Error, Image, Result};
use coinop_scene::{Graphics, Scene};
use glam::UVec2;
use wgpu::CurrentSurfaceTexture as Acquired;
use wgpu::rwh::{HasDisplayHandle, HasWindowHandle};

use crate::adapter::open_first;
use crate::gpu::{Gpu, Listed, list_adapters};
use crate::renderer::Renderer;

/// Whether a frame reached the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presented {
    /// It did.
    Yes,
    /// The surface could not take it. Later frames will put that right by themselves.
    NotNow,
}

/// Draws scenes in a window. Use each one with a single [`Assets`].
pub struct WindowRenderer<W> {
    window: Arc<W>,
    graphics: Graphics,
    /// `None` after the surface or the device is lost, until the next frame.
    connection: Option<Connection>,
}

struct Connection {
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    is_stale: bool,
    drawing_time: Duration,
    renderer: Renderer,
}

/// What a surface needs before it gives another frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Remedy {
    None,
    Reconfigure,
    Reconnect,
}

impl<W: HasWindowHandle + HasDisplayHandle + Debug + Send + Sync + 'static> WindowRenderer<W> {
    /// Opens the first adapter that can draw in `window`.
    pub fn new(window: Arc<W>, size: UVec2, graphics: Graphics) -> Result<Self> {
        let connection = Some(Self::connect(&window, size, graphics)?);
        Ok(Self { window, graphics, connection })
    }

    /// Changes how it draws, from the next frame.
    pub fn set_graphics(&mut self, graphics: Graphics) {
        if std::mem::replace(&mut self.graphics, graphics) != graphics {
            self.connection = None;
        }
    }

    /// How long the last frame took to submit, and how many draw calls.
    pub fn last_frame(&self) -> (Duration, usize) {
        self.connection.as_ref().map_or_else(Default::default, |connection| {
            (connection.drawing_time, connection.renderer.draw_calls)
        })
    }

    /// Draws a scene to an image.
    pub fn screenshot(&mut self, scene: &Scene, assets: &Assets) -> Result<Image> {
        self.connection
            .as_mut()
            .ok_or_else(|| Error::new("the window cannot be drawn just now"))?
            .renderer
            .paint(scene, assets)
    }

    /// The longest side of a screen that it can draw.
    pub fn largest_side(&self) -> u32 {
        self.connection
            .as_ref()
            .map_or(2048, |connection| connection.renderer.gpu.largest_texture_side())
    }

    /// Draws a scene, calls `before_present`, and shows it.
    pub fn draw(
        &mut self,
        scene: &Scene,
        assets: &Assets,
        before_present: impl FnOnce(),
    ) -> Result<Presented> {
        let size = scene.screen().pixels();
        let mut connection = match self.connection.take() {
            Some(connection) => connection,
            None => Self::connect(&self.window, size, self.graphics)?,
        };
        connection.fit(size);
        let (frame, remedy) = triage(connection.surface.get_current_texture());
        let presented = if frame.is_some() { Presented::Yes } else { Presented::NotNow };
        let drawn =
            frame.map_or(Ok(()), |frame| connection.present(frame, scene, assets, before_present));
        if remedy == Remedy::Reconnect || connection.renderer.gpu.is_lost() {
            return Ok(Presented::NotNow);
        }
        connection.is_stale = remedy == Remedy::Reconfigure;
        self.connection = Some(connection);
        drawn.map(|()| presented)
    }

    fn connect(window: &Arc<W>, size: UVec2, graphics: Graphics) -> Result<Connection> {
        let list = |backend| {
            list_adapters(
                backend,
                wgpu::InstanceDescriptor::new_with_display_handle(Box::new(window.clone())),
            )
        };
        open_first(graphics.backend, list, |listed: Listed| {
            let surface = listed.0.create_surface(window.clone()).map_err(Error::new)?;
            Connection::new(surface, Gpu::open(listed, graphics.quality)?, size, graphics.no_vsync)
        })
    }
}

impl Connection {
    fn new(surface: wgpu::Surface<'static>, gpu: Gpu, size: UVec2, no_vsync: bool) -> Result<Self> {
        use wgpu::TextureFormat::{Bgra8Unorm, Rgba8Unorm};
        let unfit = || Error::new("it cannot draw in this window");
        let offered = surface.get_capabilities(&gpu.adapter).formats;
        let format = offered
            .into_iter()
            .find(|format| [Bgra8Unorm, Rgba8Unorm].contains(format))
            .ok_or_else(unfit)?;
        let defaults = surface.get_default_config(&gpu.adapter, 1, 1).ok_or_else(unfit)?;
        let configuration = wgpu::SurfaceConfiguration {
            format,
            present_mode: if no_vsync {
                wgpu::PresentMode::AutoNoVsync
            } else {
                wgpu::PresentMode::Fifo
            },
            ..defaults
        };
        let mut connection = Self {
            surface,
            configuration,
            is_stale: true,
            drawing_time: Duration::ZERO,
            renderer: Renderer::new(gpu, format)?,
        };
        connection.fit(
            size.clamp(UVec2::ONE, UVec2::splat(connection.renderer.gpu.largest_texture_side())),
        );
        connection.renderer.gpu.check()?;
        Ok(connection)
    }

    fn fit(&mut self, size: UVec2) {
        if self.is_stale || size != UVec2::new(self.configuration.width, self.configuration.height)
        {
            (self.configuration.width, self.configuration.height, self.is_stale) =
                (size.x, size.y, false);
            self.surface.configure(&self.renderer.gpu.device, &self.configuration);
        }
    }

    fn present(
        &mut self,
        frame: wgpu::SurfaceTexture,
        scene: &Scene,
        assets: &Assets,
        before: impl FnOnce(),
    ) -> Result<()> {
        let descriptor =
            wgpu::TextureViewDescriptor { label: Some("window"), ..Default::default() };
        let started = Instant::now();
        self.renderer.draw(scene, assets, &frame.texture.create_view(&descriptor))?;
        self.drawing_time = started.elapsed();
        before();
        self.renderer.gpu.queue.present(frame);
        Ok(())
    }
}

fn triage(acquired: Acquired) -> (Option<wgpu::SurfaceTexture>, Remedy) {
    match acquired {
        Acquired::Success(frame) => (Some(frame), Remedy::None),
        Acquired::Suboptimal(frame) => (Some(frame), Remedy::Reconfigure),
        Acquired::Timeout | Acquired::Occluded => (None, Remedy::None),
        Acquired::Outdated => (None, Remedy::Reconfigure),
        Acquired::Lost | Acquired::Validation => (None, Remedy::Reconnect),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_failure_of_the_surface_skips_one_frame_and_has_a_remedy() {
        for (acquired, expected) in [
            (Acquired::Timeout, Remedy::None),
            (Acquired::Occluded, Remedy::None),
            (Acquired::Outdated, Remedy::Reconfigure),
            (Acquired::Lost, Remedy::Reconnect),
        ] {
            let (frame, remedy) = triage(acquired);
            assert_eq!((frame.is_some(), remedy), (false, expected));
        }
    }
}
