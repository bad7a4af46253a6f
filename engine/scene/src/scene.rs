//! One frame as plain data.

use coinop_assets::{Colour, Handle, Image};
use glam::{UVec2, Vec2, uvec2, vec2};

use crate::{Anchor, Camera2d, Canvas, Shading, Words, World};

/// The size of what is drawn to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Screen {
    pixels: UVec2,
}

impl Screen {
    /// The HUD units that every screen has room for. A 16:9 screen is 1280 x 720.
    pub const MIN_SIZE: Vec2 = vec2(960.0, 720.0);

    /// A screen of so many device pixels; at least one each way.
    pub fn new(pixels: UVec2) -> Self {
        Self { pixels: pixels.max(UVec2::ONE) }
    }

    /// Width and height in device pixels.
    pub fn pixels(self) -> UVec2 {
        self.pixels
    }

    /// Device pixels to one HUD unit.
    pub fn scale(self) -> f32 {
        (self.pixels.as_vec2() / Self::MIN_SIZE).min_element()
    }

    /// Width and height in HUD units.
    pub fn size(self) -> Vec2 {
        self.pixels.as_vec2() / self.scale()
    }

    /// Width over height.
    pub fn aspect(self) -> f32 {
        self.pixels.x as f32 / self.pixels.y as f32
    }

    /// A corner, the middle of a side or the centre, in HUD units.
    pub fn at(self, anchor: Anchor) -> Vec2 {
        self.size() * anchor.0
    }
}

impl Default for Screen {
    fn default() -> Self {
        Self::new(uvec2(1280, 720))
    }
}

/// What lies behind everything.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Backdrop {
    /// The colour along the top.
    pub top: Colour,
    /// The colour along the bottom.
    pub bottom: Colour,
    /// How much the corners darken, from 0 to 1.
    pub vignette: f32,
}

impl Backdrop {
    /// One colour all over.
    pub const fn plain(colour: Colour) -> Self {
        Self::gradient(colour, colour)
    }

    /// A fade from top to bottom.
    pub const fn gradient(top: Colour, bottom: Colour) -> Self {
        Self { top, bottom, vignette: 0.0 }
    }

    /// Sets how much the corners darken.
    pub const fn with_vignette(self, vignette: f32) -> Self {
        Self { vignette, ..self }
    }
}

impl Default for Backdrop {
    fn default() -> Self {
        Self::gradient(Colour::hex(0x2b3560), Colour::hex(0x141826))
    }
}

/// The picture of one frame, drawn in the order of its fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Scene {
    /// Behind everything.
    pub backdrop: Backdrop,
    /// Lit models, in 3D.
    pub world: World,
    /// Sprites, shapes and text, in the game's own 2D units.
    pub canvas: Canvas,
    /// Sprites, shapes and text in HUD units from the top left. Layers from 100 are the shell's.
    pub hud: Canvas,
    /// The seconds that shaders are told. The shell sets it to the frame's time.
    #[doc(hidden)]
    pub time: f32,
    screen: Screen,
    screen_effects: Vec<Shading>,
    /// The first `offscreen_count` are in use; the rest keep their memory for later frames.
    offscreen: Vec<(Handle<Image>, Scene)>,
    offscreen_count: usize,
}

impl Scene {
    /// An empty scene for a screen.
    pub fn new(screen: Screen) -> Self {
        let mut scene = Self::default();
        scene.reset(screen);
        scene
    }

    /// Empties the scene for another frame, keeping its memory.
    #[doc(hidden)]
    pub fn reset(&mut self, screen: Screen) {
        self.screen = screen;
        self.backdrop = Backdrop::default();
        self.world.reset();
        self.canvas.reset(Camera2d::default());
        self.hud.reset(Camera2d::new(screen.size() / 2.0, screen.size()));
        self.screen_effects.clear();
        self.offscreen_count = 0;
    }

    /// What the scene is drawn to.
    pub fn screen(&self) -> Screen {
        self.screen
    }

    /// Passes the whole picture but the HUD through a shader. Several apply in the order given.
    pub fn screen_effect(&mut self, shading: impl Into<Shading>) {
        self.screen_effects.push(shading.into());
    }

    /// The effects asked for with [`screen_effect`](Self::screen_effect).
    #[doc(hidden)]
    pub fn screen_effects(&self) -> &[Shading] {
        &self.screen_effects
    }

    /// A scene that is drawn first, `pixels` large, and stands in for `image` from then on.
    ///
    /// It starts clear, with its canvas in pixels from the top left. Any image will do:
    /// `assets.insert("radar", Image::default())` makes one.
    pub fn draw_to(&mut self, image: Handle<Image>, pixels: UVec2) -> &mut Scene {
        if self.offscreen_count == self.offscreen.len() {
            self.offscreen.push((image, Scene::default()));
        }
        let (target, scene) = &mut self.offscreen[self.offscreen_count];
        self.offscreen_count += 1;
        *target = image;
        scene.reset(Screen::new(pixels));
        let size = scene.screen.pixels.as_vec2();
        scene.canvas.camera = Camera2d::new(size / 2.0, size);
        (scene.backdrop, scene.time) = (Backdrop::plain(Colour::CLEAR), self.time);
        scene
    }

    /// Puts the text of every canvas into another language.
    #[doc(hidden)]
    pub fn translate(&mut self, words: &Words) {
        if !words.is_empty() {
            self.canvas.translate(words);
            self.hud.translate(words);
            for (_, inner) in &mut self.offscreen[..self.offscreen_count] {
                inner.translate(words);
            }
        }
    }

    /// The scenes asked for with [`draw_to`](Self::draw_to).
    #[doc(hidden)]
    pub fn offscreen(&self) -> &[(Handle<Image>, Scene)] {
        &self.offscreen[..self.offscreen_count]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hud_is_never_stretched_and_always_has_its_least_room() {
        for (width, height) in
            [(1280, 720), (800, 600), (2560, 1080), (1707, 960), (400, 900), (0, 0)]
        {
            let screen = Screen::new(uvec2(width, height));
            let size = screen.size();
            assert!(size.cmpge(Screen::MIN_SIZE - 0.01).all(), "{size}");
            assert!((size.x / size.y - screen.aspect()).abs() < 1e-4);
        }
    }
}
