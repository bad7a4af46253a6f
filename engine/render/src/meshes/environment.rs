//! Blurs an environment once for each mip level, so that one sample gives a rough surface's reflection.

use std::collections::HashMap;
use std::f32::consts::{PI, TAU};

use coinop_assets::backend::environment_pixels;
use coinop_assets::{Assets, Environment, Handle};
use glam::{UVec2, Vec3A};
use half::f16;
use wgpu::{TextureFormat, TextureView};

use crate::gpu::Gpu;
use crate::texture::{self, TextureSpec};

/// The last level has a roughness of 1, which is also the diffuse light. `world.wgsl` has the inverse of [`roughness_of`].
const LEVELS: u32 = 6;
const FORMAT: TextureFormat = TextureFormat::Rgba16Float;
/// Directions with less than this fraction of the greatest weight are left out of a blur.
const MIN_WEIGHT: f32 = 0.001;

pub(super) struct Environments {
    pub(super) sampler: wgpu::Sampler,
    /// This is bound when a world has no panorama.
    blank: TextureView,
    /// Each texture is stored with the asset version of its environment.
    textures: HashMap<Handle<Environment>, (u32, TextureView)>,
}

impl Environments {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            label: Some("environment"),
            address_mode_u: wgpu::AddressMode::Repeat,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..Default::default()
        });
        let blank = TextureSpec::sampled("no environment", UVec2::ONE, FORMAT).create(gpu);
        Self { sampler, blank, textures: HashMap::new() }
    }

    /// Returns a panorama's texture, first making it if the panorama is new or has been reloaded.
    pub(super) fn texture(
        &mut self,
        gpu: &Gpu,
        assets: &Assets,
        map: Option<Handle<Environment>>,
    ) -> &TextureView {
        let Some(map) = map else { return &self.blank };
        let version = assets.version(map);
        self.textures.retain(|&other, (uploaded, _)| other != map || *uploaded == version);
        &self
            .textures
            .entry(map)
            .or_insert_with(|| (version, upload(gpu, assets.name(map), assets.get(map))))
            .1
    }
}

fn upload(gpu: &Gpu, label: &str, environment: &Environment) -> TextureView {
    let spec = TextureSpec::sampled(label, Environment::SIZE, FORMAT);
    let view = TextureSpec { mip_levels: LEVELS, ..spec }.create(gpu);
    let pixels = environment_pixels(environment).iter().map(|&light| light.into()).collect();
    let mut sharp = Panorama { width: Environment::SIZE.x as usize, pixels };
    for level in 0..LEVELS {
        let blurred = (level > 0).then(|| sharp.blurred(roughness_of(level)));
        let pixels = blurred.as_ref().unwrap_or(&sharp.pixels).iter();
        let texels =
            Vec::from_iter(pixels.map(|light| {
                light.extend(1.0).to_array().map(|lane| f16::from_f32(lane).to_bits())
            }));
        texture::write(
            gpu,
            &view,
            level,
            UVec2::ZERO,
            Environment::SIZE >> level,
            bytemuck::cast_slice(&texels),
        );
        sharp = sharp.halved();
    }
    view
}

/// Smooth surfaces get more of the levels, because a small change of blur shows more on them.
fn roughness_of(level: u32) -> f32 {
    (level as f32 / (LEVELS - 1) as f32).powf(1.5)
}

/// An equirectangular image, half as high as it is wide.
struct Panorama {
    width: usize,
    pixels: Vec<Vec3A>,
}

impl Panorama {
    fn halved(&self) -> Self {
        let pairs_of_rows =
            self.pixels.chunks_exact(self.width * 2).map(|rows| rows.split_at(self.width));
        let blocks = pairs_of_rows
            .flat_map(|(upper, lower)| upper.chunks_exact(2).zip(lower.chunks_exact(2)));
        let pixels = blocks.map(|(upper, lower)| upper.iter().chain(lower).sum::<Vec3A>() / 4.0);
        Self { width: self.width / 2, pixels: pixels.collect() }
    }

    /// Convolves with the GGX lobe, as seen head on. Every pixel of a row has the same weights, so
    /// each weight is worked out once and applied to the whole row.
    fn blurred(&self, roughness: f32) -> Vec<Vec3A> {
        let width = self.width;
        let alpha_squared = roughness.powi(4);
        let lobe = |cosine: f32| {
            cosine / ((1.0 - cosine) / 2.0 * (alpha_squared.recip() - 1.0) + 1.0).powi(2)
        };
        let polar = |row: usize| ((row as f32 + 0.5) * PI / (width / 2) as f32).sin_cos();
        let mut blurred = vec![Vec3A::ZERO; self.pixels.len()];
        for (row, sums) in blurred.chunks_exact_mut(width).enumerate() {
            let (sine, cosine) = polar(row);
            let mut total = 0.0;
            for (source_row, source) in self.pixels.chunks_exact(width).enumerate() {
                let (source_sine, source_cosine) = polar(source_row);
                let weight_at = |shift: usize| {
                    lobe(
                        sine * source_sine * (shift as f32 * TAU / width as f32).cos()
                            + cosine * source_cosine,
                    )
                };
                let reach =
                    (0..=width / 2).take_while(|&shift| weight_at(shift) > MIN_WEIGHT).count();
                for shift in (0..reach).chain(width + 1 - reach.min(width / 2)..width) {
                    // A row nearer to a pole has smaller pixels.
                    let weight = weight_at(shift) * source_sine;
                    total += weight;
                    let (left, right) = source.split_at(shift);
                    let (start, end) = sums.split_at_mut(width - shift);
                    for (sums, source) in [(start, right), (end, left)] {
                        for (sum, &light) in sums.iter_mut().zip(source) {
                            *sum += light * weight;
                        }
                    }
                }
            }
            for sum in sums {
                *sum /= total;
            }
        }
        blurred
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_roughest_level_of_a_white_sky_is_its_diffuse_light() {
        let pixels = (0..32 * 16).map(|index| Vec3A::splat(f32::from(index < 32 * 8))).collect();
        let blurred = Panorama { width: 32, pixels }.blurred(1.0);
        for (index, light) in blurred.iter().enumerate() {
            let up = (((index / 32) as f32 + 0.5) * PI / 16.0).cos();
            assert!((light.x - (0.5 + up / 2.0)).abs() < 0.01, "{index}: {light}");
        }
    }
}
