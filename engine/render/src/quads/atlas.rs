//! Packs every sprite and glyph into a few large textures, called pages, so that draws batch.

use coinop_assets::{Assets, Handle, Image};
use etagere::{AllocId, AtlasAllocator, size2};
use glam::UVec2;
use wgpu::{
    AddressMode, BindGroup, BindGroupLayout, BindingResource, TextureFormat, TextureUsages,
    TextureView,
};

use crate::gpu::Gpu;
use crate::pipeline::{SAMPLER, TEXTURE};
use crate::texture::{self, TextureSpec, size_of_view};

/// The largest texture size that WebGL2 guarantees.
const PAGE_SIZE: u32 = 2048;
pub(super) const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

#[derive(Clone, Copy, Debug)]
pub(super) struct AtlasRegion {
    pub(super) page: usize,
    pub(super) corner: UVec2,
    pub(super) size: UVec2,
    /// `None` if the image has a page to itself.
    allocation: Option<AllocId>,
}

impl AtlasRegion {
    /// The region of an image that could not be uploaded. Sprites that use it are not drawn.
    pub(super) const MISSING: Self =
        Self { page: usize::MAX, corner: UVec2::ZERO, size: UVec2::ONE, allocation: None };
}

struct Page {
    view: TextureView,
    group: BindGroup,
    allocator: Option<AtlasAllocator>,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    /// The asset version of the image that was uploaded.
    version: Option<u32>,
    /// `None` for an image too large for this device.
    region: Option<AtlasRegion>,
    is_render_target: bool,
}

pub(crate) struct Atlas {
    pub(crate) layout: BindGroupLayout,
    sampler: wgpu::Sampler,
    /// The shader keeps within each image, and a software rasteriser repeats faster than it clamps.
    shared_page_sampler: wgpu::Sampler,
    /// Page 0 always exists, because a draw call of untextured shapes must still bind a page.
    pages: Vec<Option<Page>>,
    /// Indexed by the image's handle.
    images: Vec<Entry>,
}

impl Atlas {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let [sampler, shared_page_sampler] =
            [AddressMode::ClampToEdge, AddressMode::Repeat].map(|mode| {
                gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                    label: Some("atlas"),
                    address_mode_u: mode,
                    address_mode_v: mode,
                    mag_filter: wgpu::FilterMode::Linear,
                    min_filter: wgpu::FilterMode::Linear,
                    ..Default::default()
                })
            });
        let layout = gpu.group_layout("atlas page", &[TEXTURE, SAMPLER]);
        let mut atlas =
            Self { layout, sampler, shared_page_sampler, pages: Vec::new(), images: Vec::new() };
        atlas.add_shared_page(gpu);
        atlas
    }

    pub(super) fn page_bind_group(&self, page: usize) -> Option<&BindGroup> {
        self.pages[page].as_ref().map(|page| &page.group)
    }

    pub(super) fn page_size(&self, page: usize) -> UVec2 {
        self.pages[page].as_ref().map_or(UVec2::ONE, |page| size_of_view(&page.view))
    }

    /// Creates a bind group that lets the quad shader read any texture as if it were a page.
    pub(crate) fn create_bind_group(&self, gpu: &Gpu, view: &TextureView) -> BindGroup {
        self.bind_group_with(gpu, view, &self.sampler)
    }

    fn bind_group_with(&self, gpu: &Gpu, view: &TextureView, sampler: &wgpu::Sampler) -> BindGroup {
        let resources = [BindingResource::TextureView(view), BindingResource::Sampler(sampler)];
        gpu.bind_group("atlas page", &self.layout, &resources)
    }

    /// Returns an image's region, first uploading it if it is new or has been reloaded.
    #[inline]
    pub(super) fn region_of(
        &mut self,
        gpu: &Gpu,
        assets: &Assets,
        handle: Handle<Image>,
    ) -> Option<AtlasRegion> {
        match self.images.get(handle.index()) {
            Some(entry) if entry.version == Some(assets.version(handle)) => entry.region,
            _ => self.upload(gpu, assets, handle),
        }
    }

    /// Returns the texture that replaces an image, if a scene has been rendered to that image.
    pub(crate) fn render_target(
        &self,
        assets: &Assets,
        image: Handle<Image>,
    ) -> Option<&TextureView> {
        let entry = self.images.get(image.index())?;
        let is_current = entry.is_render_target && entry.version == Some(assets.version(image));
        Some(&self.pages[entry.region.filter(|_| is_current)?.page].as_ref()?.view)
    }

    /// Removes an image's texture from the atlas so that it can be rendered to. A pass may not read
    /// the texture that it writes.
    pub(crate) fn take_render_target(
        &mut self,
        gpu: &Gpu,
        handle: Handle<Image>,
        spec: TextureSpec<'_>,
    ) -> TextureView {
        let entry = *self.entry(handle);
        let page = entry.region.filter(|region| entry.is_render_target && region.size == spec.size);
        let reused =
            page.and_then(|region| self.pages[region.page].as_ref()).map(|page| page.view.clone());
        self.set_entry(handle, Entry::default());
        reused.unwrap_or_else(|| spec.with_usage(TextureUsages::TEXTURE_BINDING).create(gpu))
    }

    /// Replaces an image with a texture that a scene has been rendered to.
    pub(crate) fn put_render_target(
        &mut self,
        gpu: &Gpu,
        assets: &Assets,
        handle: Handle<Image>,
        view: TextureView,
    ) {
        let region = Some(self.add_dedicated_page(gpu, view));
        let version = Some(assets.version(handle));
        self.set_entry(handle, Entry { version, region, is_render_target: true });
    }

    pub(super) fn add(&mut self, gpu: &Gpu, label: &str, image: &Image) -> Option<AtlasRegion> {
        let size = image.size();
        if size.max_element() > gpu.max_texture_size() {
            tracing::warn!("{label} is too large for this graphics adapter and is left out");
            return None;
        }
        let region = if size.max_element() > PAGE_SIZE * 3 / 4 {
            self.add_dedicated_page(gpu, TextureSpec::sampled(label, size, FORMAT).create(gpu))
        } else {
            self.allocate(size).or_else(|| {
                self.add_shared_page(gpu);
                self.allocate(size)
            })?
        };
        let page = self.pages[region.page].as_ref()?;
        texture::write(gpu, &page.view, 0, region.corner, size, &premultiplied(image));
        Some(region)
    }

    pub(super) fn remove(&mut self, region: AtlasRegion) {
        let page = &mut self.pages[region.page];
        match (page.as_mut().and_then(|page| page.allocator.as_mut()), region.allocation) {
            (Some(allocator), Some(id)) => allocator.deallocate(id),
            _ => *page = None,
        }
    }

    #[cold]
    fn upload(&mut self, gpu: &Gpu, assets: &Assets, handle: Handle<Image>) -> Option<AtlasRegion> {
        let region = self.add(gpu, assets.name(handle), assets.get(handle));
        let version = Some(assets.version(handle));
        self.set_entry(handle, Entry { version, region, is_render_target: false });
        region
    }

    fn entry(&mut self, handle: Handle<Image>) -> &mut Entry {
        self.images.resize(self.images.len().max(handle.index() + 1), Entry::default());
        &mut self.images[handle.index()]
    }

    fn set_entry(&mut self, handle: Handle<Image>, entry: Entry) {
        if let Some(old) = std::mem::replace(self.entry(handle), entry).region {
            self.remove(old);
        }
    }

    fn allocate(&mut self, size: UVec2) -> Option<AtlasRegion> {
        self.pages.iter_mut().enumerate().find_map(|(page, slot)| {
            let allocator = slot.as_mut()?.allocator.as_mut()?;
            let allocation = allocator.allocate(size2(size.x as i32, size.y as i32))?;
            let corner = UVec2::from(allocation.rectangle.min.to_u32().to_array());
            Some(AtlasRegion { page, corner, size, allocation: Some(allocation.id) })
        })
    }

    fn add_shared_page(&mut self, gpu: &Gpu) {
        let view = TextureSpec::sampled("atlas page", UVec2::splat(PAGE_SIZE), FORMAT).create(gpu);
        let allocator = AtlasAllocator::new(size2(PAGE_SIZE as i32, PAGE_SIZE as i32));
        self.add_page(gpu, view, Some(allocator));
    }

    fn add_dedicated_page(&mut self, gpu: &Gpu, view: TextureView) -> AtlasRegion {
        let size = size_of_view(&view);
        let page = self.add_page(gpu, view, None);
        AtlasRegion { page, corner: UVec2::ZERO, size, allocation: None }
    }

    fn add_page(
        &mut self,
        gpu: &Gpu,
        view: TextureView,
        allocator: Option<AtlasAllocator>,
    ) -> usize {
        let sampler = if allocator.is_some() { &self.shared_page_sampler } else { &self.sampler };
        let group = self.bind_group_with(gpu, &view, sampler);
        let index = self.pages.iter().take_while(|page| page.is_some()).count();
        self.pages.resize_with(self.pages.len().max(index + 1), || None);
        self.pages[index] = Some(Page { view, group, allocator });
        index
    }
}

/// Premultiplies alpha. Filtering straight alpha would bleed invisible pixels' colours into edges.
pub(super) fn premultiplied(image: &Image) -> Vec<u8> {
    let mut rgba = image.rgba().to_vec();
    for [red, green, blue, alpha] in rgba.as_chunks_mut().0 {
        for channel in [red, green, blue] {
            *channel = ((u16::from(*channel) * u16::from(*alpha) + 127) / 255) as u8;
        }
    }
    rgba
}
