//! Which part of the plane a canvas shows.

use coinop_core::math::Rect;
use glam::Vec2;

use crate::Screen;

/// Fits an area of the plane to the screen without stretching it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera2d {
    /// The point in the middle of the screen.
    pub centre: Vec2,
    /// The area that is always in sight. A screen of another shape shows more on two sides.
    pub size: Vec2,
    /// Whether everything outside that area is cut off, leaving the backdrop.
    #[doc(hidden)]
    pub clip: bool,
    /// Whether a unit is a whole number of screen pixels, wherever the screen has room for one.
    pub(crate) whole_pixels: bool,
}

/// Where a camera puts the plane on one screen: `pixel = point * scale + offset`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Placement {
    /// Device pixels to one unit.
    pub scale: f32,
    /// The device pixel of the plane's origin.
    #[doc(hidden)]
    pub offset: Vec2,
    /// The part of the plane that can be seen.
    pub visible: Rect,
}

impl Camera2d {
    /// A camera that shows at least `size` around `centre`.
    pub const fn new(centre: Vec2, size: Vec2) -> Self {
        Self { centre, size, clip: false, whole_pixels: false }
    }

    /// The camera showing nothing beyond its `size`.
    pub const fn clipped(self) -> Self {
        Self { clip: true, ..self }
    }

    /// The camera scaling by whole numbers only.
    pub const fn pixel_exact(self) -> Self {
        Self { whole_pixels: true, ..self }
    }

    /// How the plane lands on a screen.
    pub fn placement(self, screen: Screen) -> Placement {
        let pixels = screen.pixels().as_vec2();
        let fitted = (pixels / self.size).min_element();
        let scale = if self.whole_pixels && fitted >= 1.0 { fitted.floor() } else { fitted };
        let exact = pixels / 2.0 - self.centre * scale;
        let offset = if self.whole_pixels { (exact + 0.5).floor() } else { exact };
        let size = if self.clip { self.size } else { pixels / scale };
        Placement { scale, offset, visible: Rect::centred(self.centre, size) }
    }

    /// `point` moved onto a whole screen pixel, such that one keeping pace with the camera stays on
    /// the same pixel. Left to round separately, the two would shiver against each other.
    pub fn steadied(self, screen: Screen, point: Vec2) -> Vec2 {
        let Placement { scale, offset, .. } = self.placement(screen);
        let pixel = (point - self.centre) * scale + screen.pixels().as_vec2() / 2.0;
        ((pixel + 0.5).floor() - offset) / scale
    }

    /// The point of the plane under a place given in HUD units, such as the pointer.
    pub fn from_hud(self, screen: Screen, place: Vec2) -> Vec2 {
        let Placement { scale, offset, .. } = self.placement(screen);
        (place * screen.scale() - offset) / scale
    }

    /// Where a point of the plane is, in HUD units.
    pub fn to_hud(self, screen: Screen, point: Vec2) -> Vec2 {
        let Placement { scale, offset, .. } = self.placement(screen);
        (point * scale + offset) / screen.scale()
    }
}

impl Default for Camera2d {
    /// The origin in the middle, at the HUD's scale.
    fn default() -> Self {
        Self::new(Vec2::ZERO, Screen::MIN_SIZE)
    }
}

#[cfg(test)]
mod tests {
    use glam::{uvec2, vec2};

    use super::*;

    #[test]
    fn a_pixel_exact_camera_lands_on_whole_pixels() {
        let camera = Camera2d::new(vec2(100.3, 7.77), vec2(320.0, 180.0)).pixel_exact();
        let placement = camera.placement(Screen::new(uvec2(1111, 777)));
        assert_eq!((placement.scale, placement.offset.fract()), (3.0, Vec2::ZERO));
    }

    #[test]
    fn the_pointer_finds_the_point_drawn_under_it() {
        let (camera, point) =
            (Camera2d::new(vec2(50.0, 9.0), vec2(480.0, 640.0)), vec2(-20.0, 33.0));
        let screen = Screen::new(uvec2(1707, 960));
        assert!(camera.from_hud(screen, camera.to_hud(screen, point)).distance(point) < 1e-3);
        assert!(camera.to_hud(screen, camera.centre).distance(screen.size() / 2.0) < 1e-3);
    }
}
