//! Everything that is drawn in one frame, as plain data.

use coinop_assets::{Colour, Handle, Image};
use glam::UVec2;

use crate::backend::Viewport;
use crate::{Bloom, Camera2d, Canvas, Lighting2d, Screen, Shading, ToneMapping, World};

/// The background: a vertical gradient behind everything else.
#[doc(alias("background", "clear colour"))]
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
    /// A single colour.
    pub const fn plain(colour: Colour) -> Self {
        Self::gradient(colour, colour)
    }

    /// A gradient from top to bottom.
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

/// Everything to draw in one frame: the background, 3D world, 2D canvas and HUD, in that order.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Scene {
    /// The background.
    pub backdrop: Backdrop,
    /// Lit models, in 3D.
    pub world: World,
    /// Sprites, shapes and text, in the game's own 2D units.
    pub canvas: Canvas,
    /// Sprites, shapes and text in HUD units from the top left. The engine uses layers from 100 up.
    pub hud: Canvas,
    /// Lights and shadows on the canvas.
    pub lighting: Lighting2d,
    /// Without tone mapping, light that is brighter than white is clipped.
    pub tone_mapping: Option<ToneMapping>,
    /// A glow around bright things.
    pub bloom: Option<Bloom>,
    /// The value of `pixel.time` in shaders, in seconds. The engine sets it to the frame's time.
    pub time: f32,
    screen: Screen,
    /// If this is set, the first of `offscreen` is the game's scene.
    pub(crate) viewport: Option<Viewport>,
    pub(crate) screen_effects: Vec<Shading>,
    /// The first `offscreen_count` are in use; the rest keep their memory for later frames.
    pub(crate) offscreen: Vec<(Handle<Image>, Scene)>,
    pub(crate) offscreen_count: usize,
}

impl Scene {
    /// An empty scene for a screen.
    pub fn new(screen: Screen) -> Self {
        let mut scene = Self::default();
        scene.reset(screen);
        scene
    }

    /// Empties the scene for another frame, keeping its memory.
    pub fn reset(&mut self, screen: Screen) {
        self.screen = screen;
        self.viewport = None;
        self.backdrop = Backdrop::default();
        self.world.reset();
        self.canvas.reset(Camera2d::default());
        self.hud.reset(Camera2d::new(screen.size() / 2.0, screen.size()));
        self.lighting.reset();
        self.tone_mapping = None;
        self.bloom = None;
        self.screen_effects.clear();
        self.offscreen_count = 0;
    }

    /// The size of the target that the scene is drawn to.
    pub fn screen(&self) -> Screen {
        self.screen
    }

    /// Adds a post-processing shader over everything but the HUD. Effects apply in the order added.
    #[doc(alias = "post-processing")]
    pub fn screen_effect(&mut self, shading: impl Into<Shading>) {
        self.screen_effects.push(shading.into());
    }

    /// Renders to a texture: the returned scene is drawn first, at a size of `pixels`, and replaces
    /// `image` from then on.
    ///
    /// It starts transparent, with its canvas in pixels from the top left. Any image will do:
    /// `assets.insert("radar", Image::default())` makes one.
    #[doc(alias = "render target")]
    pub fn draw_to(&mut self, image: Handle<Image>, pixels: UVec2) -> &mut Scene {
        if self.offscreen_count == self.offscreen.len() {
            self.offscreen.push((image, Scene::default()));
        }
        let (target, scene) = &mut self.offscreen[self.offscreen_count];
        self.offscreen_count += 1;
        *target = image;
        scene.reset(Screen::new(pixels));
        let size = scene.screen.pixels().as_vec2();
        scene.canvas.camera = Camera2d::new(size / 2.0, size);
        scene.backdrop = Backdrop::plain(Colour::CLEAR);
        scene.time = self.time;
        scene
    }
}
