//! How a canvas keeps what is on it. Sprites come in far the greatest numbers, so they lie end to
//! end with nothing between them.

use super::{Item, Label, Panel, Polygon, Shape, Sprite};

/// Anything but a sprite.
#[derive(Clone, Debug)]
pub(super) enum Other {
    Shape(Shape),
    Label(Label),
    Polygon(Polygon),
    Panel(Panel),
    Shading(Option<usize>),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Layer {
    number: i8,
    pub(super) sprites: Vec<Sprite>,
    /// Each with the count of sprites that came before it.
    others: Vec<(usize, Other)>,
}

impl Layer {
    pub(super) fn push(&mut self, other: Other) -> &mut Other {
        &mut self.others.push_mut((self.sprites.len(), other)).1
    }
}

#[derive(Clone, Debug)]
pub(super) struct Layers {
    /// In rising order. Emptied ones stay, for their memory.
    layers: Vec<Layer>,
    /// Where each number's layer is, if it has one.
    places: [u8; 256],
    current: usize,
}

impl Layers {
    #[inline]
    pub(super) fn choose(&mut self, number: i8) {
        self.current = self.places[usize::from(number.cast_unsigned())].into();
        if self.layers[self.current].number != number {
            self.add(number);
        }
    }

    #[inline]
    pub(super) fn current(&mut self) -> &mut Layer {
        &mut self.layers[self.current]
    }

    pub(super) fn clear(&mut self) {
        for layer in &mut self.layers {
            layer.sprites.clear();
            layer.others.clear();
        }
    }

    pub(super) fn runs(&self) -> impl Iterator<Item = (&[Sprite], Option<Item<'_>>)> {
        self.layers.iter().flat_map(|Layer { sprites, others, .. }| {
            let ends = others.iter().map(|(end, other)| (*end, Some(other.as_item())));
            let mut start = 0;
            ends.chain([(sprites.len(), None)])
                .map(move |(end, other)| (&sprites[std::mem::replace(&mut start, end)..end], other))
        })
    }

    #[cold]
    fn add(&mut self, number: i8) {
        self.current = self.layers.partition_point(|lower| lower.number < number);
        self.layers.insert(self.current, Layer { number, ..Layer::default() });
        for (place, layer) in self.layers.iter().enumerate() {
            self.places[usize::from(layer.number.cast_unsigned())] = place as u8;
        }
    }
}

impl Default for Layers {
    fn default() -> Self {
        Self { layers: vec![Layer::default()], places: [0; 256], current: 0 }
    }
}

impl Other {
    fn as_item(&self) -> Item<'_> {
        match self {
            Self::Shape(shape) => Item::Shape(shape),
            Self::Label(label) => Item::Label(label),
            Self::Polygon(polygon) => Item::Polygon(polygon),
            Self::Panel(panel) => Item::Panel(panel),
            Self::Shading(index) => Item::Shading(*index),
        }
    }
}
