//! Opens a wgpu device and queue, records the device's errors, and creates labelled objects on it.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use coinop_assets::{Error, Result};
use coinop_scene::backend::Quality;
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{
    BindGroup, BindGroupLayout, BindingResource, BindingType, Buffer, BufferUsages, ShaderModule,
    TextureFormat,
};

#[derive(Clone)]
pub(crate) struct Gpu {
    pub(crate) adapter: wgpu::Adapter,
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) quality: Quality,
    /// The format of high-range targets. It has 8 bits on an adapter that cannot draw to floats.
    pub(crate) hdr_format: TextureFormat,
    /// Only the first error is kept, because later ones usually follow from it.
    first_error: Arc<OnceLock<String>>,
    lost: Arc<AtomicBool>,
    /// The number of pipelines that have been created.
    pub(crate) pipeline_count: Arc<AtomicUsize>,
}

/// Whether an adapter draws on the CPU.
///
/// wgpu's device type is not enough. Windows can list WARP, its software rasteriser, as hardware,
/// so its documented ids are checked. Under OpenGL, WebGL2 and ANGLE, only the name identifies it.
pub(crate) fn is_software(info: &wgpu::AdapterInfo) -> bool {
    const WARP_VENDOR_AND_DEVICE: (u32, u32) = (0x1414, 0x8c);
    const SOFTWARE_NAMES: [&str; 4] =
        ["Microsoft Basic Render Driver", "GDI Generic", "softpipe", "Apple Software Renderer"];
    info.device_type == wgpu::DeviceType::Cpu
        || (info.vendor, info.device) == WARP_VENDOR_AND_DEVICE
        || SOFTWARE_NAMES.iter().any(|name| info.name.contains(name))
}

/// Returns the requested quality, or by default low on a software adapter and high otherwise.
pub(crate) fn quality_for(adapter: &wgpu::Adapter, requested: Option<Quality>) -> Quality {
    requested.unwrap_or(if is_software(&adapter.get_info()) { Quality::Low } else { Quality::High })
}

/// Mesa's software rasteriser frees megabytes after each frame, which glibc returns to the kernel
/// and then faults in again. Freeing one larger block raises glibc's threshold for that; see mallopt(3).
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(31 << 20)));
}

/// WebGL2 can draw to floats only with an extension.
fn hdr_format(adapter: &wgpu::Adapter) -> TextureFormat {
    use wgpu::TextureFormatFeatureFlags as Flags;
    let features = adapter.get_texture_format_features(TextureFormat::Rgba16Float);
    let is_usable = features.allowed_usages.contains(wgpu::TextureUsages::RENDER_ATTACHMENT)
        && features
            .flags
            .contains(Flags::BLENDABLE | Flags::MULTISAMPLE_X4 | Flags::MULTISAMPLE_RESOLVE);
    if is_usable { TextureFormat::Rgba16Float } else { TextureFormat::Rgba8Unorm }
}

impl Gpu {
    pub(crate) async fn open(adapter: wgpu::Adapter, quality: Option<Quality>) -> Result<Self> {
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("coinop"),
            required_limits: wgpu::Limits::downlevel_webgl2_defaults()
                .using_resolution(adapter.limits()),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = adapter.request_device(&descriptor).await.map_err(Error::new)?;
        let quality = quality_for(&adapter, quality);
        let first_error = Arc::<OnceLock<String>>::default();
        let lost = Arc::<AtomicBool>::default();
        let error_slot = first_error.clone();
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            error_slot.get_or_init(|| error.to_string());
        }));
        let lost_flag = lost.clone();
        device.set_device_lost_callback(move |_, _| lost_flag.store(true, Ordering::Relaxed));
        let hdr_format = hdr_format(&adapter);
        if cfg!(target_env = "gnu") && is_software(&adapter.get_info()) {
            keep_freed_memory();
        }
        Ok(Self {
            adapter,
            device,
            queue,
            quality,
            hdr_format,
            first_error,
            lost,
            pipeline_count: Arc::default(),
        })
    }

    /// Returns the first error that the device has reported, if any.
    pub(crate) fn check_errors(&self) -> Result<()> {
        let Some(error) = self.first_error.get() else { return Ok(()) };
        Err(Error::new(format!("graphics error: {error}")))
    }

    pub(crate) fn is_lost(&self) -> bool {
        self.lost.load(Ordering::Relaxed)
    }

    /// The MSAA sample count of the world's pass. Every back end supports 4.
    pub(crate) fn msaa_samples(&self) -> u32 {
        if self.is_low_quality() { 1 } else { 4 }
    }

    pub(crate) fn is_low_quality(&self) -> bool {
        self.quality == Quality::Low
    }

    pub(crate) fn max_texture_size(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    pub(crate) fn bind_group(
        &self,
        label: &str,
        layout: &BindGroupLayout,
        resources: &[BindingResource<'_>],
    ) -> BindGroup {
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        let entries: Vec<_> = (0..).zip(resources.iter().cloned()).map(entry).collect();
        let descriptor =
            wgpu::BindGroupDescriptor { label: Some(label), layout, entries: &entries };
        self.device.create_bind_group(&descriptor)
    }

    pub(crate) fn group_layout(&self, label: &str, types: &[BindingType]) -> BindGroupLayout {
        let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
        let entry =
            |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
        let entries: Vec<_> = (0..).zip(types).map(entry).collect();
        let descriptor = wgpu::BindGroupLayoutDescriptor { label: Some(label), entries: &entries };
        self.device.create_bind_group_layout(&descriptor)
    }

    pub(crate) fn compile_shader(&self, label: &str, source: &str) -> ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(source.into());
        self.device
            .create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(label), source })
    }

    pub(crate) fn create_buffer(&self, label: &str, size: usize, usage: BufferUsages) -> Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size: size as u64,
            usage: usage | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }

    pub(crate) fn upload_buffer(&self, label: &str, bytes: &[u8], usage: BufferUsages) -> Buffer {
        let descriptor = BufferInitDescriptor { label: Some(label), contents: bytes, usage };
        self.device.create_buffer_init(&descriptor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::offscreen::open_headless;

    #[test]
    fn warp_is_software_under_every_name_and_device_type() {
        use wgpu::DeviceType::{DiscreteGpu, IntegratedGpu, Other};
        let angle = "ANGLE (Microsoft, Microsoft Basic Render Driver Direct3D11 vs_5_0 ps_5_0)";
        for (name, vendor, device, device_type, expected) in [
            ("Microsoft Basic Display Adapter", 0x1414, 0x8c, IntegratedGpu, true),
            ("D3D12 (Microsoft Basic Render Driver)", 0, 0, Other, true),
            (angle, 0, 0, Other, true),
            ("Microsoft Direct3D12 (NVIDIA GeForce RTX 3060)", 0x10de, 0x2503, DiscreteGpu, false),
        ] {
            let blank = wgpu::AdapterInfo::new(device_type, wgpu::Backend::Dx12);
            let info = wgpu::AdapterInfo { name: name.into(), vendor, device, ..blank };
            assert_eq!(is_software(&info), expected, "{name}");
        }
    }

    #[test]
    #[ignore = "needs a graphics adapter"]
    fn a_validation_error_is_caught_and_names_the_object() {
        let gpu = open_headless(Default::default(), Ok).unwrap();
        assert_eq!(gpu.check_errors(), Ok(()));
        gpu.upload_buffer("useless buffer", &[], BufferUsages::empty());
        assert!(gpu.check_errors().unwrap_err().cause().contains("useless buffer"));
    }
}
