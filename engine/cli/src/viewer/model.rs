//! Shows a 3D model in the file viewer, with an orbit camera.

use coinop_assets::{Assets, Colour, Error, Handle, Model, Part, Pose, Result};
use coinop_core::Sim;
use coinop_scene::{Backdrop, Frame, ModelAnimator, Orbit, Scene, Sounds, View};
use glam::{Vec2, Vec3};

use super::animation_list::AnimationList;
use super::game::{Viewer, is_screenshot};
use super::hud::{draw_caption, draw_prompts, draw_warnings};
use super::model_lighting::ModelLighting;

/// Every model's bounding box is scaled to this diagonal, so that one camera suits all models.
const MODEL_DIAGONAL: f32 = 4.0;
const CROSSFADE_SECONDS: f32 = 0.3;
/// The bounding box is measured at this many poses of each animation, within a triangle budget.
const SAMPLES_PER_ANIMATION: usize = 8;
const MAX_SAMPLED_TRIANGLES: usize = 1_000_000;

pub(super) struct ModelView {
    model: Handle<Model>,
    triangles: usize,
    warnings: Vec<Error>,
    centre: Vec3,
    scale: f32,
    orbit: Orbit,
    lighting: ModelLighting,
    animations: AnimationList,
    animator: ModelAnimator,
}

impl View<Viewer> for ModelView {
    fn new(sim: &Sim<Viewer>, assets: &mut Assets) -> Result<Self> {
        let handle = assets.load::<Model>(&sim.setup().content)?;
        let lighting = ModelLighting::new(handle, assets)?;
        let model = assets.get(handle);
        let (min, max) = animated_bounds(model);
        let mut orbit = Orbit::new(front_yaw(model) + 0.5, 0.35);
        orbit.pitch_limits = (-1.5, 1.5);
        orbit.zoom_limits = (0.1, 3.0);
        let clips = model.animations.iter().map(|clip| (&*clip.name, clip.seconds));
        Ok(Self {
            model: handle,
            triangles: model.stored_triangles,
            warnings: model.warnings.clone(),
            centre: min.midpoint(max),
            scale: MODEL_DIAGONAL / min.distance(max).max(1e-9),
            orbit,
            lighting,
            animations: AnimationList::new(clips),
            animator: ModelAnimator::default(),
        })
    }

    fn update(&mut self, frame: &Frame<'_, Viewer>, _: &mut Assets, _: &mut Sounds) {
        self.orbit.steer(frame);
        let dt = self.animations.update(frame);
        if let Some(animation) = self.animations.current() {
            self.animator.play(animation, CROSSFADE_SECONDS);
            self.animator.update(dt);
        }
    }

    fn draw(&self, frame: &Frame<'_, Viewer>, scene: &mut Scene) {
        scene.backdrop =
            Backdrop::gradient(Colour::hex(0x77819b), Colour::hex(0x44485a)).with_vignette(0.3);
        let tan_half_fov = (self.orbit.field_of_view / 2.0).tan()
            * Vec2::new(frame.screen.aspect(), 1.0).min_element();
        let world = &mut scene.world;
        world.camera = self.orbit.camera(Vec3::ZERO, MODEL_DIAGONAL * 0.55 / tan_half_fov);
        let instance = world.posed(self.model, self.animator.pose(), -self.centre * self.scale);
        let transform = instance.scale(self.scale).transform;
        self.lighting.apply(scene, transform, self.orbit.yaw);
        if !is_screenshot(frame.setup) {
            let path = &frame.setup.content;
            draw_caption(scene, format_args!("{path}, {} triangles", self.triangles));
            self.animations.draw(scene);
            draw_warnings(scene, &self.warnings);
            draw_prompts(frame, scene, "Turn", &self.animations.prompts());
        }
    }
}

/// The yaw from which most of an open mesh, such as a sign or a room, faces the camera. A closed
/// mesh has no such side, and gets 0.
fn front_yaw(model: &Model) -> f32 {
    let normals = model.parts.iter().flat_map(|Part { mesh, .. }| {
        mesh.indices.as_chunks::<3>().0.iter().map(|triangle| {
            let [a, b, c] = triangle.map(|index| mesh.vertices[index as usize].position);
            (b - a).cross(c - a)
        })
    });
    let (sum, area) = normals
        .fold((Vec3::ZERO, 0.0), |(sum, area), normal| (sum + normal, area + normal.length()));
    if sum.with_y(0.0).length() > 0.1 * area { sum.x.atan2(sum.z) } else { 0.0 }
}

/// The bounding box of the model over all its animations, as its minimum and maximum corners.
fn animated_bounds(model: &Model) -> (Vec3, Vec3) {
    let poses = model.animations.iter().enumerate().flat_map(|(number, animation)| {
        let step = animation.seconds / SAMPLES_PER_ANIMATION as f32;
        (0..=SAMPLES_PER_ANIMATION).map(move |sample| Pose::once(number, step * sample as f32))
    });
    let triangles: usize = model.parts.iter().map(|part| part.mesh.triangle_count()).sum();
    let max_poses = MAX_SAMPLED_TRIANGLES / (triangles + model.node_names().len()).max(1);
    let boxes = poses.take(max_poses).map(|pose| model.frozen(pose).bounds());
    let boxes = boxes.filter(|(min, max)| min.distance(*max).is_finite());
    boxes.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_else(|| model.bounds())
}
