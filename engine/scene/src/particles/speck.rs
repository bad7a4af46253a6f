//! The pictures that particles come with.

use coinop_assets::{Assets, Colour, Handle, Image};
use glam::{UVec2, Vec2, vec2};

const PIXELS: u32 = 64;

/// What a particle looks like. The built-in ones are white, to be tinted.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Speck {
    /// A soft spot of light.
    Glow,
    /// A hard-edged dot.
    Disc,
    /// A thin circle.
    Ring,
    /// A four-pointed twinkle.
    Star,
    /// A slip of confetti or a splinter.
    Chip,
    /// A picture of the game's own.
    Image(Handle<Image>),
}

impl Speck {
    pub(super) const BUILT_IN: [Self; 5] =
        [Self::Glow, Self::Disc, Self::Ring, Self::Star, Self::Chip];

    /// The picture, made if this is its first use. It also serves for halos and blob shadows.
    pub fn image(self, assets: &mut Assets) -> Handle<Image> {
        if let Self::Image(image) = self {
            return image;
        }
        let name = format!("coinop/specks/{self:?}");
        assets.find(&name).unwrap_or_else(|| {
            let paint = |x, y| {
                let at = (vec2(x as f32, y as f32) + 0.5) / PIXELS as f32 * 2.0 - 1.0;
                Colour::WHITE.faded(self.opacity_at(at))
            };
            assets.insert(&name, Image::from_fn(UVec2::splat(PIXELS), paint))
        })
    }

    /// `at` runs from -1 to 1 each way.
    fn opacity_at(self, at: Vec2) -> f32 {
        let edge = |inside: f32| inside * PIXELS as f32 / 4.0;
        match self {
            Self::Glow => (1.0 - at.length_squared()).max(0.0).powi(3),
            Self::Ring => edge(0.11 - (at.length() - 0.87).abs()),
            Self::Star => edge(1.0 - at.abs().powf(0.55).element_sum()) / 2.0,
            Self::Chip => edge((vec2(0.95, 0.6) - at.abs()).min_element()),
            Self::Disc | Self::Image(_) => edge(0.98 - at.length()),
        }
    }
}
