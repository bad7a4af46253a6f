//! Keeps a second texture for each atlas page, with each image's normal map where the image is.

use std::collections::HashMap;

use coinop_assets::{Assets, Handle, Image};
use glam::UVec2;
use wgpu::{BindGroup, TextureView};

use super::atlas::{Atlas, FORMAT, premultiplied};
use crate::gpu::Gpu;
use crate::texture::{self, TextureSpec};

/// A normal map at its image's place in the atlas.
#[derive(Clone, Copy, PartialEq)]
struct Placed {
    page: usize,
    page_size: UVec2,
    corner: UVec2,
    size: UVec2,
    normals: Handle<Image>,
    version: u32,
}

pub(super) struct NormalMaps {
    /// Keyed by the atlas page's index and size. A page that is replaced may change its size.
    pages: HashMap<(usize, UVec2), (TextureView, BindGroup)>,
    /// This stands in for a page that has no normal maps.
    blank: BindGroup,
    uploaded: Vec<Placed>,
    wanted: Vec<Placed>,
}

impl NormalMaps {
    pub(super) fn new(gpu: &Gpu, atlas: &Atlas) -> Self {
        let blank = TextureSpec::sampled("no normal maps", UVec2::ONE, FORMAT).create(gpu);
        let blank = atlas.create_bind_group(gpu, &blank);
        Self { pages: HashMap::new(), blank, uploaded: Vec::new(), wanted: Vec::new() }
    }

    pub(super) fn bind_group(&self, atlas: &Atlas, page: usize) -> &BindGroup {
        self.pages.get(&(page, atlas.page_size(page))).map_or(&self.blank, |(_, group)| group)
    }

    /// Makes the pages hold the normal maps of these pairs, and no others.
    pub(super) fn prepare(
        &mut self,
        gpu: &Gpu,
        assets: &Assets,
        atlas: &mut Atlas,
        pairs: &[[Handle<Image>; 2]],
    ) {
        self.wanted.clear();
        for &[image, normals] in pairs {
            let Some(region) = atlas.region_of(gpu, assets, image) else { continue };
            self.wanted.push(Placed {
                page: region.page,
                page_size: atlas.page_size(region.page),
                corner: region.corner,
                size: region.size,
                normals,
                version: assets.version(normals),
            });
        }
        let mut write = |placed: &Placed, texels: &[u8]| {
            let (view, _) =
                self.pages.entry((placed.page, placed.page_size)).or_insert_with(|| {
                    let view =
                        TextureSpec::sampled("normal maps", placed.page_size, FORMAT).create(gpu);
                    let group = atlas.create_bind_group(gpu, &view);
                    (view, group)
                });
            texture::write(gpu, view, 0, placed.corner, placed.size, texels);
        };
        for old in self.uploaded.iter().filter(|old| !self.wanted.contains(old)) {
            write(old, &vec![0; old.size.element_product() as usize * 4]);
        }
        for new in self.wanted.iter().filter(|new| !self.uploaded.contains(new)) {
            let normals = assets.get(new.normals);
            if normals.size() == new.size {
                write(new, &premultiplied(normals));
            } else {
                tracing::warn!(
                    "{} is left out, as it is not the size of its image",
                    assets.name(new.normals)
                );
            }
        }
        std::mem::swap(&mut self.uploaded, &mut self.wanted);
    }
}
