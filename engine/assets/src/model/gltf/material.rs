//! Reads glTF materials, decoding each image once.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Affine2, Vec2, Vec3, Vec4};

use super::document::{Document, look_up};
use super::schema::{self, AlphaMode, Integer, TextureInfo};
use crate::model::budget::ImageUse;
use crate::model::uv_layout::{UvLayout, UvMapping};
use crate::{Colour, Error, Image, Material, Result, Texture, TextureMap, Wrap};

const DEFAULT_ALPHA_CUTOFF: f32 = 0.5;
const NEAREST: Integer = Integer(9728);
const CLAMP_TO_EDGE: Integer = Integer(33071);
const MIRRORED_REPEAT: Integer = Integer(33648);

pub(super) struct Materials<'a> {
    document: &'a Document<'a>,
    /// Caches images by index. `None` is an image that could not be read.
    images: HashMap<Integer, Option<Arc<Image>>>,
    pub(super) warnings: Vec<Error>,
}

impl<'a> Materials<'a> {
    pub(super) fn new(document: &'a Document<'a>) -> Self {
        Self { document, images: HashMap::new(), warnings: Vec::new() }
    }

    pub(super) fn read(&mut self, index: Option<Integer>) -> Result<(Material, UvLayout)> {
        let Some(index) = index else { return Ok(Default::default()) };
        let source = look_up(&self.document.root.materials, index, "material")?;
        let pbr = &source.pbr_metallic_roughness;
        let extensions = source.extensions.unwrap_or_default();
        let alpha_mode = source.alpha_mode.unwrap_or(AlphaMode::Opaque);
        let mut colour = Colour::from_linear(pbr.base_color_factor.map_or(Vec4::ONE, Vec4::from));
        if alpha_mode == AlphaMode::Opaque {
            colour.a = u8::MAX;
        }
        // A specular-glossiness material leaves out the metalness because it does not use it.
        let default_metalness = if extensions.specular_glossiness.is_some() { 0.0 } else { 1.0 };
        let strength = extensions.emissive_strength.and_then(|ext| ext.emissive_strength);
        let cutoff = source.alpha_cutoff.unwrap_or(DEFAULT_ALPHA_CUTOFF);
        let base = pbr.base_color_texture.as_ref();
        let texture = base.map(|info| self.texture(info, ImageUse::BaseColour));
        let mut material = Material {
            texture: texture.transpose()?.flatten(),
            metalness: pbr.metallic_factor.unwrap_or(default_metalness).clamp(0.0, 1.0),
            roughness: pbr.roughness_factor.unwrap_or(1.0).clamp(0.0, 1.0),
            emissive: Colour::from_linear(Vec3::from(source.emissive_factor).extend(1.0)),
            emissive_strength: strength.unwrap_or(1.0).clamp(0.0, Material::MAX_FACTOR),
            translucent: alpha_mode == AlphaMode::Blend,
            alpha_cutoff: (alpha_mode == AlphaMode::Mask).then_some(cutoff),
            double_sided: source.double_sided,
            unlit: extensions.unlit.is_some(),
            ..Material::new(colour)
        };
        let mut layout = UvLayout::new(base.map(uv_mapping).unwrap_or_default());
        if !material.unlit {
            self.read_maps(source, &mut material, &mut layout);
        }
        // Using the emissive factor without its map would make the whole surface glow.
        if source.emissive_texture.is_some() && material.emissive_map.is_none() {
            material.emissive = Colour::BLACK;
        }
        Ok((material, layout))
    }

    fn read_maps(&mut self, source: &schema::Material, out: &mut Material, layout: &mut UvLayout) {
        let mut read = |info: &Option<TextureInfo>| {
            let map = self.map(info.as_ref()?, layout);
            map.map_err(|error| self.warn(error)).ok().flatten()
        };
        out.normal_map = read(&source.normal_texture);
        out.metallic_roughness_map =
            read(&source.pbr_metallic_roughness.metallic_roughness_texture);
        out.emissive_map = read(&source.emissive_texture);
        out.occlusion_map = read(&source.occlusion_texture);
        let scale = source.normal_texture.as_ref().and_then(|info| info.scale);
        out.normal_scale = scale.unwrap_or(1.0).clamp(-Material::MAX_FACTOR, Material::MAX_FACTOR);
        let strength = source.occlusion_texture.as_ref().and_then(|info| info.strength);
        out.occlusion_strength = strength.unwrap_or(1.0).clamp(0.0, 1.0);
    }

    fn map(&mut self, info: &TextureInfo, layout: &mut UvLayout) -> Result<Option<TextureMap>> {
        let Some(texture) = self.texture(info, ImageUse::Map)? else { return Ok(None) };
        let map = layout.add(texture, uv_mapping(info)).ok_or_else(|| {
            Error::new(format!("texture {} is ignored; a material may use two UV sets", info.index))
        })?;
        Ok(Some(map))
    }

    fn texture(&mut self, info: &TextureInfo, usage: ImageUse) -> Result<Option<Texture>> {
        let root = &self.document.root;
        let source = look_up(&root.textures, info.index, "texture")?;
        let ktx2 = || source.extensions.as_ref()?.ktx2.as_ref()?.source;
        let Some(image) = source.source.or_else(ktx2) else {
            self.warn(Error::new(format!("texture {} has no PNG or JPEG image", info.index)));
            return Ok(None);
        };
        let Some(image) = self.image(image, usage)? else { return Ok(None) };
        let mut texture = Texture::new(image);
        if let Some(sampler) = source.sampler {
            let sampler = look_up(&root.samplers, sampler, "sampler")?;
            texture.wrap = [sampler.wrap_s, sampler.wrap_t].map(|mode| match mode {
                Some(CLAMP_TO_EDGE) => Wrap::Clamp,
                Some(MIRRORED_REPEAT) => Wrap::Mirror,
                _ => Wrap::Repeat,
            });
            texture.pixelated = sampler.mag_filter == Some(NEAREST);
        }
        Ok(Some(texture))
    }

    fn image(&mut self, index: Integer, usage: ImageUse) -> Result<Option<Arc<Image>>> {
        if let Some(image) = self.images.get(&index) {
            return Ok(image.clone());
        }
        let document = self.document;
        let image = document.budget.decode_texture(usage, || document.image_file(index))?;
        let image = image.map_err(|error| self.warn(error)).ok();
        Ok(self.images.entry(index).or_insert(image).clone())
    }

    fn warn(&mut self, warning: Error) {
        self.warnings.push(warning.in_file(self.document.file.name()));
    }
}

fn uv_mapping(info: &TextureInfo) -> UvMapping {
    let Some(transform) = info.extensions.as_ref().and_then(|ext| ext.transform.as_ref()) else {
        return UvMapping { set: info.tex_coord.0, ..UvMapping::default() };
    };
    // glTF's angle is anticlockwise, but the V axis points down, so it is negated.
    let angle = -transform.rotation;
    let scale = transform.scale.map_or(Vec2::ONE, Vec2::from);
    UvMapping {
        set: transform.tex_coord.unwrap_or(info.tex_coord).0,
        transform: Affine2::from_scale_angle_translation(scale, angle, transform.offset.into()),
    }
}
