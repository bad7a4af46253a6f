//! Finds the transparent margin round a sprite, so that a batch need not shade those pixels.

use std::collections::HashMap;

use coinop_assets::{Assets, Handle, Image};
use coinop_scene::{Sprite, backend};

const MAX_MARGIN: u32 = 32;
/// A game that animates a region could otherwise fill the cache without end.
const MAX_ENTRIES: usize = 16_384;

/// Keyed by the image, its asset version and the region.
#[derive(Default)]
pub(super) struct Margins(HashMap<(Handle<Image>, u32, [u16; 4]), u8>);

impl Margins {
    /// The number of texels that are transparent on all four sides of a sprite's region.
    pub(super) fn of(&mut self, assets: &Assets, sprite: &Sprite) -> u8 {
        if self.0.len() >= MAX_ENTRIES {
            self.0.clear();
        }
        let key = (sprite.image, assets.version(sprite.image), sprite.region);
        *self.0.entry(key).or_insert_with(|| measure(assets.get(sprite.image), sprite.region))
    }
}

fn measure(image: &Image, region: [u16; 4]) -> u8 {
    let (corner, size) = backend::clip_region(region, image.size());
    let is_clear_ring = |&ring: &u32| {
        let (min, max) = (corner + ring, corner + size - 1 - ring);
        let rows = (min.x..=max.x).flat_map(|x| [(x, min.y), (x, max.y)]);
        let columns = (min.y..=max.y).flat_map(|y| [(min.x, y), (max.x, y)]);
        rows.chain(columns).all(|(x, y)| image.pixel(x, y).a == 0)
    };
    (0..MAX_MARGIN.min(size.min_element() / 2)).take_while(is_clear_ring).count() as u8
}
