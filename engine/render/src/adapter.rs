//! Chooses a graphics adapter, falling back to other back ends and then to software rendering.

use coinop_assets::{Error, Result};
use coinop_scene::backend::Backend;
use pollster::block_on;
use wgpu::{Adapter, DeviceType, Instance, InstanceDescriptor};

use crate::gpu::is_software;

/// The back ends (graphics APIs) of this platform, best first.
const BACKENDS: &[Backend] = cfg_select! {
    windows => &[Backend::Dx12, Backend::Vulkan, Backend::Gl],
    target_vendor = "apple" => &[Backend::Metal],
    _ => &[Backend::Vulkan, Backend::Gl],
};

const DRIVER_HINT: &str = "install or update your graphics driver \
    (on Debian or Ubuntu: apt install mesa-vulkan-drivers libvulkan1)";

/// An adapter that a back end lists. It is generic so that tests can use fake adapters.
struct Candidate<A> {
    name: String,
    software: bool,
    adapter: A,
}

/// Calls `open` on this machine's adapters, in the order of [`open_first`], until it succeeds.
pub(crate) fn open_adapter<T>(
    preferred: Option<Backend>,
    descriptor: impl Fn() -> InstanceDescriptor,
    open: impl Fn(Instance, Adapter) -> Result<T>,
) -> Result<T> {
    let list = |backend| {
        let backends = match backend {
            Backend::Dx12 => wgpu::Backends::DX12,
            Backend::Metal => wgpu::Backends::METAL,
            Backend::Vulkan => wgpu::Backends::VULKAN,
            Backend::Gl => wgpu::Backends::GL,
            _ => return Vec::new(),
        };
        let instance = Instance::new(InstanceDescriptor { backends, ..descriptor() });
        let mut adapters = block_on(instance.enumerate_adapters(backends));
        // Discrete GPUs go first.
        adapters.sort_by_key(|adapter| adapter.get_info().device_type != DeviceType::DiscreteGpu);
        let candidate = |adapter: Adapter| {
            let info = adapter.get_info();
            let software = is_software(&info);
            Candidate { name: info.name, software, adapter: (instance.clone(), adapter) }
        };
        adapters.into_iter().map(candidate).collect()
    };
    open_first(preferred, list, |(instance, adapter)| {
        check_opengl_version(&adapter)?;
        open(instance, adapter)
    })
}

/// wgpu assumes that an OpenGL with compute shaders has explicit bindings, which came in 4.2. In an
/// earlier one, such as NVIDIA's driver gives it on Linux, every shader reads the wrong resources.
fn check_opengl_version(adapter: &Adapter) -> Result<()> {
    let info = adapter.get_info();
    let is_early = ["3.", "4.0", "4.1"].iter().any(|version| info.driver_info.starts_with(version));
    let flags = adapter.get_downlevel_capabilities().flags;
    if info.backend == wgpu::Backend::Gl
        && is_early
        && flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS)
    {
        return Err(Error::new(format!("it draws wrongly in version {}", info.driver_info)));
    }
    Ok(())
}

/// Opens the first adapter that works. It tries all adapters of the preferred back end, then GPUs
/// on the other back ends, then software adapters. A back end is loaded only when it is reached.
fn open_first<A, T>(
    preferred: Option<Backend>,
    mut list: impl FnMut(Backend) -> Vec<Candidate<A>>,
    mut open: impl FnMut(A) -> Result<T>,
) -> Result<T> {
    let mut attempt = |backend: Backend, candidate: Candidate<A>| {
        let Candidate { name, software, adapter } = candidate;
        let opened = open(adapter);
        match &opened {
            Ok(_) if software => tracing::info!("drawing with {backend} on {name}, in software"),
            Ok(_) => tracing::info!("drawing with {backend} on {name}"),
            Err(error) => tracing::warn!("{backend} failed on {name}: {error}"),
        }
        opened.ok()
    };
    let others = BACKENDS.iter().copied().filter(|&backend| Some(backend) != preferred);
    let mut software_fallbacks = Vec::new();
    for backend in preferred.into_iter().chain(others) {
        let is_preferred = Some(backend) == preferred;
        let mut candidates = list(backend);
        if is_preferred && candidates.is_empty() {
            tracing::warn!("{backend} has no adapter here; trying the other back ends");
        }
        candidates.sort_by_key(|candidate| candidate.software);
        for candidate in candidates {
            if candidate.software && !is_preferred {
                software_fallbacks.push((backend, candidate));
            } else if let Some(opened) = attempt(backend, candidate) {
                return Ok(opened);
            }
        }
    }
    let opened =
        software_fallbacks.into_iter().find_map(|(backend, candidate)| attempt(backend, candidate));
    opened.ok_or_else(|| Error::new(format!("no graphics adapter works; {DRIVER_HINT}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every back end lists a software adapter and then a GPU. Returns the attempts, in order.
    fn attempts(
        preferred: Option<Backend>,
        works: impl Fn(Backend, bool) -> bool,
    ) -> Vec<(Backend, bool)> {
        let mut tried = Vec::new();
        let fake = |adapter @ (_, software)| Candidate { name: "fake".into(), software, adapter };
        let list = |backend| vec![fake((backend, true)), fake((backend, false))];
        let opened = open_first(preferred, list, |(backend, software)| {
            tried.push((backend, software));
            works(backend, software).then_some(()).ok_or(Error::new("no device"))
        });
        assert_eq!(opened.is_ok(), tried.last().is_some_and(|last| works(last.0, last.1)));
        tried
    }

    #[test]
    fn a_failing_gpu_falls_back_to_the_next_back_end_and_then_to_software() {
        let gpus = BACKENDS.iter().map(|&backend| (backend, false));
        let expected: Vec<_> = gpus.chain([(BACKENDS[0], true)]).collect();
        assert_eq!(attempts(None, |_, software| software), expected);
    }

    #[test]
    fn every_adapter_of_the_preferred_back_end_is_tried_first() {
        let order = attempts(Some(Backend::Gl), |backend, _| backend != Backend::Gl);
        assert_eq!(order, [(Backend::Gl, false), (Backend::Gl, true), (BACKENDS[0], false)]);
    }

    #[test]
    fn with_no_adapter_the_error_says_what_to_install() {
        let error = open_first(None, |_| Vec::<Candidate<()>>::new(), Ok).unwrap_err();
        assert!(error.cause().contains("graphics driver"));
    }
}
