//! Stores a canvas's items by layer.

use super::Sprite;
use super::depth_sort::DepthSort;
use super::items::{Item, ItemList};

#[derive(Clone, Debug, Default)]
pub(super) struct Layer {
    pub(super) number: i8,
    pub(super) items: ItemList,
    pub(super) sort: DepthSort,
}

impl Layer {
    fn sprite_runs(&self) -> impl Iterator<Item = (&[Sprite], Option<Item<'_>>)> {
        let ItemList { sprites, non_sprites } = &self.items;
        let ends = non_sprites.iter().map(|(end, other)| (*end, Some(other.as_item())));
        let mut start = 0;
        ends.chain([(sprites.len(), None)]).map(move |(end, other)| {
            let run = &sprites[start..end];
            start = end;
            (run, other)
        })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Layers {
    /// Sorted by number. Empty layers are kept so that their memory is reused.
    layers: Vec<Layer>,
    /// Maps a layer number to its index in `layers`. The entry is 0 for a number not yet used.
    index_by_number: [u8; 256],
    current: usize,
}

impl Layers {
    #[inline]
    pub(super) fn select(&mut self, number: i8) {
        self.current = self.index_by_number[usize::from(number.cast_unsigned())].into();
        if self.layers[self.current].number != number {
            self.insert_layer(number);
        }
    }

    #[inline]
    pub(super) fn current(&mut self) -> &mut Layer {
        &mut self.layers[self.current]
    }

    /// The layer with this number, which must have been selected before.
    pub(super) fn numbered(&mut self, number: i8) -> &mut Layer {
        &mut self.layers[usize::from(self.index_by_number[usize::from(number.cast_unsigned())])]
    }

    pub(super) fn clear(&mut self) {
        for layer in &mut self.layers {
            layer.items.sprites.clear();
            layer.items.non_sprites.clear();
        }
    }

    /// Returns slices of sprites in drawing order, each with the non-sprite item after it, if any.
    pub(crate) fn sprite_runs(&self) -> impl Iterator<Item = (&[Sprite], Option<Item<'_>>)> {
        self.layers.iter().flat_map(Layer::sprite_runs)
    }

    pub(crate) fn sprite_runs_split(
        &self,
        number: i8,
    ) -> [impl Iterator<Item = (&[Sprite], Option<Item<'_>>)>; 2] {
        let (lower, higher) =
            self.layers.split_at(self.layers.partition_point(|layer| layer.number <= number));
        [lower, higher].map(|layers| layers.iter().flat_map(Layer::sprite_runs))
    }

    #[cold]
    fn insert_layer(&mut self, number: i8) {
        self.current = self.layers.partition_point(|lower| lower.number < number);
        self.layers.insert(self.current, Layer { number, ..Layer::default() });
        for (index, layer) in self.layers.iter().enumerate() {
            self.index_by_number[usize::from(layer.number.cast_unsigned())] = index as u8;
        }
    }
}

impl Default for Layers {
    fn default() -> Self {
        Self { layers: vec![Layer::default()], index_by_number: [0; 256], current: 0 }
    }
}
