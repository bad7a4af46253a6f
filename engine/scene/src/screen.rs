//! The size of the screen in pixels and in resolution-independent HUD units, and anchor points.

use glam::{UVec2, Vec2, uvec2, vec2};

/// A pivot point in a box, from (0, 0) at its top left to (1, 1) at its bottom right.
#[doc(alias = "pivot")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Anchor(pub Vec2);

#[expect(missing_docs, reason = "the names say it all")]
impl Anchor {
    pub const TOP_LEFT: Self = Self(vec2(0.0, 0.0));
    pub const TOP: Self = Self(vec2(0.5, 0.0));
    pub const TOP_RIGHT: Self = Self(vec2(1.0, 0.0));
    pub const LEFT: Self = Self(vec2(0.0, 0.5));
    pub const CENTRE: Self = Self(vec2(0.5, 0.5));
    pub const RIGHT: Self = Self(vec2(1.0, 0.5));
    pub const BOTTOM_LEFT: Self = Self(vec2(0.0, 1.0));
    pub const BOTTOM: Self = Self(vec2(0.5, 1.0));
    pub const BOTTOM_RIGHT: Self = Self(vec2(1.0, 1.0));
}

/// A compact HUD keeps a unit at least this many logical pixels wide, so that its text is legible.
const LEGIBLE_SCALE: f32 = 0.7;
/// The least width and height of something that is pressed, in logical pixels.
const FINGER_TARGET_SIZE: f32 = 44.0;
const MOUSE_TARGET_SIZE: f32 = 24.0;

/// The size of the render target: the window, the game's part of it, or an image that is drawn to.
#[doc(alias = "viewport")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Screen {
    pixels: UVec2,
    /// Device pixels per logical pixel. An image has none, since nobody knows how large it is shown.
    pixel_ratio: Option<f32>,
    has_compact_hud: bool,
    is_touch: bool,
}

// The pixel ratio is never NaN.
impl Eq for Screen {}

impl Screen {
    /// Every screen is at least this large in HUD units, unless the game has asked for a compact
    /// HUD. A 16:9 screen is 1280 x 720.
    pub const MIN_SIZE: Vec2 = vec2(960.0, 720.0);
    /// A compact HUD is at least this large.
    pub const MIN_COMPACT_SIZE: Vec2 = vec2(540.0, 480.0);

    /// Creates a screen of this size in device pixels, raised to at least 1 x 1.
    pub fn new(pixels: UVec2) -> Self {
        let pixels = pixels.max(UVec2::ONE);
        Self { pixels, pixel_ratio: None, has_compact_hud: false, is_touch: false }
    }

    /// Says how many device pixels make a logical pixel, which a browser calls a CSS pixel.
    #[doc(alias("scale_factor", "dpi"))]
    pub fn with_pixel_ratio(self, ratio: f32) -> Self {
        Self { pixel_ratio: (ratio > 0.0).then_some(ratio), ..self }
    }

    pub(crate) fn with_touch(self, is_touch: bool) -> Self {
        Self { is_touch, ..self }
    }

    /// A part of the same display.
    pub(crate) fn part(self, pixels: UVec2, has_compact_hud: bool) -> Self {
        let part = Self { pixels: pixels.max(UVec2::ONE), ..self };
        Self { has_compact_hud: has_compact_hud && part.is_small(), ..part }
    }

    /// Width and height in device pixels.
    pub fn pixels(self) -> UVec2 {
        self.pixels
    }

    /// Device pixels per HUD unit.
    pub fn scale(self) -> f32 {
        match self.pixel_ratio.filter(|_| self.has_compact_hud) {
            Some(ratio) => self.scale_to_fit(Self::MIN_COMPACT_SIZE).min(LEGIBLE_SCALE * ratio),
            None => self.scale_to_fit(Self::MIN_SIZE),
        }
    }

    fn scale_to_fit(self, size: Vec2) -> f32 {
        (self.pixels.as_vec2() / size).min_element()
    }

    /// Whether it is as small as a phone's, so that a HUD of [`MIN_SIZE`](Self::MIN_SIZE) is hard to read.
    pub fn is_small(self) -> bool {
        let scale = self.scale_to_fit(Self::MIN_SIZE);
        self.pixel_ratio.is_some_and(|ratio| scale < LEGIBLE_SCALE * ratio)
    }

    pub(crate) fn has_small_units(self) -> bool {
        self.is_small() && !self.has_compact_hud
    }

    /// Whether the player is using a finger, and not keys, a mouse or a pad.
    pub fn is_touch(self) -> bool {
        self.is_touch
    }

    /// The least width and height that a button should have, in HUD units. It is 44 logical pixels
    /// for a finger or on a small screen, and otherwise 24. Widgets keep to it by themselves.
    pub fn min_target_size(self) -> f32 {
        let size =
            if self.is_touch || self.is_small() { FINGER_TARGET_SIZE } else { MOUSE_TARGET_SIZE };
        self.pixel_ratio.map_or(size, |ratio| size * ratio / self.scale())
    }

    /// Width and height in HUD units.
    pub fn size(self) -> Vec2 {
        self.pixels.as_vec2() / self.scale()
    }

    /// Width divided by height.
    pub fn aspect(self) -> f32 {
        self.pixels.x as f32 / self.pixels.y as f32
    }

    /// The position of an anchor, such as a corner or the centre, in HUD units.
    pub fn at(self, anchor: Anchor) -> Vec2 {
        self.size() * anchor.0
    }
}

impl Default for Screen {
    fn default() -> Self {
        Self::new(uvec2(1280, 720))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hud_is_never_stretched_and_is_at_least_the_minimum_size() {
        for pixels in [(1280, 720), (800, 600), (2560, 1080), (1707, 960), (400, 900), (0, 0)] {
            let screen = Screen::new(pixels.into());
            let size = screen.size();
            assert!(size.cmpge(Screen::MIN_SIZE - 0.01).all(), "{size}");
            assert!((size.x / size.y - screen.aspect()).abs() < 1e-4);
        }
    }

    #[test]
    fn only_a_compact_hud_on_a_small_display_has_larger_units() {
        let hud_width = |pixels: UVec2, ratio, is_compact| {
            Screen::new(pixels).with_pixel_ratio(ratio).part(pixels, is_compact).size().x.round()
        };
        assert_eq!(hud_width(uvec2(1170, 1992), 3.0, false), 960.0);
        assert_eq!(hud_width(uvec2(1170, 1992), 3.0, true), 557.0);
        assert_eq!(hud_width(uvec2(1170, 1992), 1.0, true), 960.0);
        assert_eq!(hud_width(uvec2(200, 400), 1.0, true), Screen::MIN_COMPACT_SIZE.x);
        assert_eq!(hud_width(uvec2(200, 400), f32::NAN, true), 960.0);
    }
}
