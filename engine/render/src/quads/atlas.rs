//! Packs every sprite and glyph into a few large textures, so that they draw together.

use coinop_assets::{Assets, Handle, Image};
use etagere::{AllocId, AtlasAllocator, size2};
use glam::{UVec2, uvec2};

use crate::gpu::Gpu;
use crate::pipeline::{PICTURE, SAMPLER, group_layout};
use crate::texture::{self, TextureSpec, size_of_view};

/// The largest texture that WebGL2 promises.
const PAGE_SIDE: u32 = 2048;

/// Where a picture is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub(super) page: usize,
    pub(super) corner: UVec2,
    pub(super) size: UVec2,
    /// `None` if the picture has the page to itself.
    allocation: Option<AllocId>,
}

impl Spot {
    /// Stands in for a picture that could not be uploaded. What is on no page is not drawn.
    pub(super) const NOWHERE: Self =
        Self { page: usize::MAX, corner: UVec2::ZERO, size: UVec2::ONE, allocation: None };
}

struct Page {
    view: wgpu::TextureView,
    group: wgpu::BindGroup,
    allocator: Option<AtlasAllocator>,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    /// The version of the image that `spot` is for.
    version: Option<u32>,
    /// `None` for an image too large for this device.
    spot: Option<Spot>,
    is_drawn_to: bool,
}

pub(crate) struct Atlas {
    pub(super) layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    /// The first is always there, for shapes to be drawn with.
    pages: Vec<Option<Page>>,
    /// By the index of the image's handle.
    images: Vec<Entry>,
}

impl Atlas {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            label: Some("atlas"),
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        let layout = group_layout(gpu, "atlas page", &[PICTURE, SAMPLER]);
        let mut atlas = Self { layout, sampler, pages: Vec::new(), images: Vec::new() };
        atlas.add_shared_page(gpu);
        atlas
    }

    pub(super) fn group(&self, page: usize) -> Option<&wgpu::BindGroup> {
        self.pages[page].as_ref().map(|page| &page.group)
    }

    /// Binds any texture as quads read a page.
    pub(crate) fn bind(&self, gpu: &Gpu, view: &wgpu::TextureView) -> wgpu::BindGroup {
        let resources = [
            wgpu::BindingResource::TextureView(view),
            wgpu::BindingResource::Sampler(&self.sampler),
        ];
        gpu.bind_group("atlas page", &self.layout, &resources)
    }

    /// Where an image is, after uploading it if it is new or has been replaced.
    #[inline]
    pub(super) fn image(
        &mut self,
        gpu: &Gpu,
        assets: &Assets,
        handle: Handle<Image>,
    ) -> Option<Spot> {
        match self.images.get(handle.index()) {
            Some(entry) if entry.version == Some(assets.version(handle)) => entry.spot,
            _ => self.upload(gpu, assets, handle),
        }
    }

    /// The texture that stands for an image, if that has been drawn to.
    pub(crate) fn drawn(
        &self,
        assets: &Assets,
        handle: Handle<Image>,
    ) -> Option<&wgpu::TextureView> {
        let entry = self.images.get(handle.index())?;
        let is_current = entry.is_drawn_to && entry.version == Some(assets.version(handle));
        Some(&self.pages[entry.spot.filter(|_| is_current)?.page].as_ref()?.view)
    }

    /// Takes an image's texture out to be drawn to, so that no draw can also read it.
    pub(crate) fn take_target(
        &mut self,
        gpu: &Gpu,
        handle: Handle<Image>,
        spec: TextureSpec<'_>,
    ) -> wgpu::TextureView {
        let entry = *self.entry(handle);
        let page = entry.spot.filter(|spot| entry.is_drawn_to && spot.size == spec.size);
        let kept =
            page.and_then(|spot| self.pages[spot.page].as_ref()).map(|page| page.view.clone());
        self.replace(handle, Entry::default());
        kept.unwrap_or_else(|| spec.also(wgpu::TextureUsages::TEXTURE_BINDING).create(gpu))
    }

    /// Makes a texture that has been drawn to stand for an image.
    pub(crate) fn put_target(
        &mut self,
        gpu: &Gpu,
        assets: &Assets,
        handle: Handle<Image>,
        view: wgpu::TextureView,
    ) {
        let spot = Some(self.add_whole_page(gpu, view));
        self.replace(
            handle,
            Entry { version: Some(assets.version(handle)), spot, is_drawn_to: true },
        );
    }

    pub(super) fn add(&mut self, gpu: &Gpu, label: &str, image: &Image) -> Option<Spot> {
        let size = image.size();
        if size.max_element() > gpu.largest_texture_side() {
            tracing::warn!("{label} is too large for this graphics adapter and is left out");
            return None;
        }
        let spot = if size.max_element() > PAGE_SIDE * 3 / 4 {
            self.add_whole_page(
                gpu,
                TextureSpec::sampled(label, size, wgpu::TextureFormat::Rgba8Unorm).create(gpu),
            )
        } else {
            self.find_room(size).or_else(|| {
                self.add_shared_page(gpu);
                self.find_room(size)
            })?
        };
        let page = self.pages[spot.page].as_ref()?;
        texture::write(gpu, &page.view, 0, spot.corner, size, &premultiplied(image));
        Some(spot)
    }

    pub(super) fn remove(&mut self, spot: Spot) {
        let page = &mut self.pages[spot.page];
        match (page.as_mut().and_then(|page| page.allocator.as_mut()), spot.allocation) {
            (Some(allocator), Some(id)) => allocator.deallocate(id),
            _ => *page = None,
        }
    }

    #[cold]
    fn upload(&mut self, gpu: &Gpu, assets: &Assets, handle: Handle<Image>) -> Option<Spot> {
        let spot = self.add(gpu, assets.name(handle), assets.get(handle));
        self.replace(
            handle,
            Entry { version: Some(assets.version(handle)), spot, is_drawn_to: false },
        );
        spot
    }

    fn entry(&mut self, handle: Handle<Image>) -> &mut Entry {
        self.images.resize(self.images.len().max(handle.index() + 1), Entry::default());
        &mut self.images[handle.index()]
    }

    fn replace(&mut self, handle: Handle<Image>, entry: Entry) {
        if let Some(old) = std::mem::replace(self.entry(handle), entry).spot {
            self.remove(old);
        }
    }

    fn find_room(&mut self, size: UVec2) -> Option<Spot> {
        self.pages.iter_mut().enumerate().find_map(|(page, slot)| {
            let room =
                slot.as_mut()?.allocator.as_mut()?.allocate(size2(size.x as i32, size.y as i32))?;
            let corner = uvec2(room.rectangle.min.x as u32, room.rectangle.min.y as u32);
            Some(Spot { page, corner, size, allocation: Some(room.id) })
        })
    }

    fn add_shared_page(&mut self, gpu: &Gpu) {
        let spec = TextureSpec::sampled(
            "atlas page",
            UVec2::splat(PAGE_SIDE),
            wgpu::TextureFormat::Rgba8Unorm,
        );
        self.add_page(
            gpu,
            spec.create(gpu),
            Some(AtlasAllocator::new(size2(PAGE_SIDE as i32, PAGE_SIDE as i32))),
        );
    }

    fn add_whole_page(&mut self, gpu: &Gpu, view: wgpu::TextureView) -> Spot {
        let size = size_of_view(&view);
        Spot { page: self.add_page(gpu, view, None), corner: UVec2::ZERO, size, allocation: None }
    }

    fn add_page(
        &mut self,
        gpu: &Gpu,
        view: wgpu::TextureView,
        allocator: Option<AtlasAllocator>,
    ) -> usize {
        let group = self.bind(gpu, &view);
        let index = self.pages.iter().take_while(|page| page.is_some()).count();
        self.pages.resize_with(self.pages.len().max(index + 1), || None);
        self.pages[index] = Some(Page { view, group, allocator });
        index
    }
}

/// Filtering straight alpha would mix in the colour of invisible pixels, as a fringe.
fn premultiplied(image: &Image) -> Vec<u8> {
    let mut rgba = image.rgba().to_vec();
    for [red, green, blue, alpha] in rgba.as_chunks_mut().0 {
        for channel in [red, green, blue] {
            *channel = ((u16::from(*channel) * u16::from(*alpha) + 127) / 255) as u8;
        }
    }
    rgba
}
