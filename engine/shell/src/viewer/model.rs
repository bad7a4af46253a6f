//! Looking at a model.

use coinop_assets::{Assets, Colour, Handle, Model, Result};
use coinop_core::Sim;
use coinop_scene::{Backdrop, Frame, Orbit, Scene, Sounds, View};
use glam::{Vec2, Vec3};

use super::flat::draw_prompts;
use super::{Viewing, caption};

/// Every model is scaled to this across, so that one camera and one sun suit them all.
const SPAN: f32 = 4.0;

pub(super) struct ModelLook {
    model: Handle<Model>,
    triangles: usize,
    centre: Vec3,
    scale: f32,
    orbit: Orbit,
}

impl View<Viewing> for ModelLook {
    fn new(sim: &Sim<Viewing>, assets: &mut Assets) -> Result<Self> {
        let model = assets.load::<Model>(&sim.setup().content)?;
        let (least, greatest) = assets.get(model).bounds();
        let mut orbit = Orbit::new(0.5, 0.35);
        orbit.pitch_limits = (-1.5, 1.5);
        let scale = SPAN / least.distance(greatest).max(1e-9);
        Ok(Self {
            model,
            triangles: assets.get(model).stored_triangles,
            centre: least.midpoint(greatest),
            scale,
            orbit,
        })
    }

    fn update(&mut self, frame: &Frame<'_, Viewing>, _: &mut Assets, _: &mut Sounds) {
        self.orbit.steer(frame);
    }

    fn draw(&self, frame: &Frame<'_, Viewing>, scene: &mut Scene) {
        scene.backdrop =
            Backdrop::gradient(Colour::hex(0x6c7793), Colour::hex(0x2c3144)).with_vignette(0.3);
        let slope = (self.orbit.field_of_view / 2.0).tan()
            * Vec2::new(frame.screen.aspect(), 1.0).min_element();
        scene.world.camera = self.orbit.camera(Vec3::ZERO, SPAN * 0.55 / slope);
        scene.world.sun.direction = Vec3::new(0.2, -1.0, -0.9);
        scene.world.sun.shadow_area = Some((Vec3::ZERO, SPAN * 0.6));
        scene.world.model(self.model, -self.centre * self.scale).scale(self.scale);
        if frame.setup.mode.is_empty() {
            caption(scene, format_args!("{}, {} triangles", frame.setup.content, self.triangles));
            draw_prompts(frame, scene, &[]);
        }
    }
}
