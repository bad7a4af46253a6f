//! Renders test scenes off screen, and compares their pixels.

use coinop::internal::Offscreen;
use coinop::internal::backend::{Backend, Graphics, Painter, Quality};
use coinop::prelude::*;

pub(crate) const RED: Colour = Colour::hex(0xff0000);
pub(crate) const GREEN: Colour = Colour::hex(0x00ff00);
pub(crate) const BLUE: Colour = Colour::hex(0x0000ff);

/// Renders a scene that starts black, with its canvas in pixels from the top left.
pub(crate) struct Renderer {
    pub(crate) assets: Assets,
    pub(crate) scene: Scene,
    pub(crate) painter: Offscreen,
}

impl Renderer {
    pub(crate) fn new(width: u32, height: u32) -> Self {
        Self::with_graphics(Graphics::default(), uvec2(width, height))
    }

    /// The platform's usual back end, and then OpenGL, which is the nearest to WebGL2.
    pub(crate) fn on_each_back_end(width: u32, height: u32) -> impl Iterator<Item = Self> {
        [None, Some(Backend::Gl)].into_iter().map(move |backend| {
            let mut graphics = Graphics::default();
            graphics.backend = backend;
            Self::with_graphics(graphics, uvec2(width, height))
        })
    }

    /// Square renderers on the usual back end and on OpenGL, each at high and then low quality.
    pub(crate) fn at_each_quality(side: u32) -> impl Iterator<Item = Self> {
        let settings =
            [None, Some(Backend::Gl)].map(|api| [(api, Quality::High), (api, Quality::Low)]);
        settings
            .into_iter()
            .flatten()
            .map(move |(backend, quality)| Self::with_settings(backend, quality, side))
    }

    pub(crate) fn with_settings(backend: Option<Backend>, quality: Quality, side: u32) -> Self {
        let mut graphics = Graphics::default();
        graphics.backend = backend;
        graphics.quality = Some(quality);
        Self::with_graphics(graphics, UVec2::splat(side))
    }

    /// Looks straight down on a square of the ground, with every light off. -Z is up the screen.
    pub(crate) fn look_down(&mut self, side: f32) -> &mut World {
        let world = &mut self.scene.world;
        world.camera = Camera3d::new(Vec3::Y * 10.0, Vec3::ZERO, Lens::Orthographic(side));
        world.sun.strength = 0.0;
        world.ambient.strength = 0.0;
        world
    }

    pub(crate) fn add_model(&mut self, mesh: Mesh, material: Material) -> Handle<Model> {
        self.assets
            .insert(&format!("{material:?} {:?}", mesh.vertices[0]), Model::new(mesh, material))
    }

    pub(crate) fn with_graphics(graphics: Graphics, size: UVec2) -> Self {
        let painter = Offscreen::new(graphics).unwrap();
        let mut renderer = Self { assets: Assets::default(), scene: Scene::default(), painter };
        renderer.clear(size);
        renderer
    }

    pub(crate) fn clear(&mut self, size: UVec2) {
        self.scene.reset(Screen::new(size));
        self.scene.backdrop = Backdrop::plain(Colour::BLACK);
        self.scene.canvas.camera = Camera2d::new(size.as_vec2() / 2.0, size.as_vec2());
    }

    /// Adds an image to the assets, from its pixels row by row.
    pub(crate) fn add_image(&mut self, width: u32, pixels: &[Colour]) -> Handle<Image> {
        let size = uvec2(width, pixels.len() as u32 / width);
        let image = Image::from_fn(size, |x, y| pixels[(y * width + x) as usize]);
        self.assets.insert(&format!("{pixels:?}"), image)
    }

    pub(crate) fn paint(&mut self) -> Image {
        self.painter.paint(&self.scene, &self.assets).unwrap()
    }
}

pub(crate) fn pixels(image: &Image) -> Vec<Colour> {
    image.rgba().chunks(4).map(|p| Colour::rgba(p[0], p[1], p[2], p[3])).collect()
}

#[track_caller]
pub(crate) fn assert_near(found: Colour, expected: Colour) {
    let mut channels = found.to_bytes().into_iter().zip(expected.to_bytes());
    assert!(channels.all(|(a, b)| a.abs_diff(b) <= 2), "{found:?} is not {expected:?}");
}

#[track_caller]
pub(crate) fn assert_all_near(found: &Image, expected: &[Colour]) {
    assert_eq!(pixels(found).len(), expected.len());
    for (found, &expected) in pixels(found).into_iter().zip(expected) {
        assert_near(found, expected);
    }
}
