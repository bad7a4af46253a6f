//! Draws the ground, which is a picnic cloth, the lighting and the course (the row of platforms).

use coinop::math::{Quat, Vec3, vec3};
use coinop::{
    Ambient, Assets, Backdrop, Camera3d, Colour, Fog, Handle, Model, Result, Scene, Sun, World,
    ease,
};

use super::art::{self, Models};
use super::camera::{EYE_DISTANCE, is_on_screen};
use super::decorations;
use super::player_frame::PlayerFrame;
use super::pose::{PLATFORM_SQUASH, charge_squash};
use crate::rules::{Course, Event, Platform, PlayerState};

/// Pairs of sky and cloth colours, which the run fades through in turn. Neighbours are close in
/// hue, because a mix of opposites is grey.
const PALETTES: [(u32, u32); 6] = [
    (0xfff3da, 0xffc6d0),
    (0xfff6e4, 0xffd9ae),
    (0xfffbe0, 0xe2f5a4),
    (0xe6fbff, 0xaef2d8),
    (0xf0f4ff, 0xb4daff),
    (0xffeef4, 0xddc4ff),
];
const PLATFORMS_PER_PALETTE: f32 = 15.0;
/// The width of one square of the cloth's pattern.
const SQUARE_WIDTH: f32 = 16.0;
const PLATFORM_MODEL_WIDTH: f32 = 10.0;
const SHADOW_LENGTH: f32 = 10.0;
const SPRING_SECONDS: f32 = 0.6;
const GROW_SECONDS: f32 = 0.45;

/// The wobble of the platform with this `number`, as it springs back into shape.
#[derive(Clone, Copy)]
struct Spring {
    number: u32,
    squash: f32,
    elapsed: f32,
}

pub(super) struct Environment {
    models: Vec<Handle<Model>>,
    /// The position of a corner of the cloth's pattern.
    cloth_origin: Vec3,
    /// The current platform's number, smoothed so that the colours change gradually.
    smoothed_number: f32,
    /// The springs of the platform that was jumped from and of the one that was landed on.
    springs: [Spring; 2],
    seconds_since_spawn: f32,
}

impl Environment {
    pub(super) fn new(course: &Course, assets: &mut Assets) -> Result<Self> {
        Ok(Self {
            models: art::load_platforms(assets)?,
            cloth_origin: Vec3::ZERO,
            smoothed_number: course.current_number() as f32,
            springs: [Spring { number: 0, squash: 0.0, elapsed: 0.0 }; 2],
            seconds_since_spawn: GROW_SECONDS,
        })
    }

    pub(super) fn update(&mut self, frame: &PlayerFrame) {
        let number = frame.state.course.current_number();
        self.smoothed_number = ease::follow(self.smoothed_number, number as f32, 1.0, frame.dt);
        self.seconds_since_spawn += frame.dt;
        for spring in &mut self.springs {
            spring.elapsed += frame.dt;
        }
        for event in frame.events() {
            match event {
                Event::Jumped(number, ticks) => {
                    let squash = -PLATFORM_SQUASH * charge_squash(ticks as f32);
                    self.springs[0] = Spring { number, squash, elapsed: 0.0 };
                }
                Event::Landed(_) => self.springs[1] = Spring { number, squash: 0.14, elapsed: 0.0 },
                Event::Recentred(shift) => {
                    self.cloth_origin =
                        (self.cloth_origin - shift).rem_euclid(Vec3::splat(SQUARE_WIDTH));
                    self.seconds_since_spawn = 0.0;
                }
                _ => {}
            }
        }
    }

    /// The vertical offset of the current platform's top as it springs.
    pub(super) fn spring_offset(&self, course: &Course) -> f32 {
        Course::GROUND_Y * self.spring_squash(course.current_number())
    }

    pub(super) fn draw(&self, frame: &PlayerFrame, models: &Models, scene: &mut Scene) {
        let (sky, cloth) = self.colours();
        let camera = scene.world.camera;
        scene.backdrop = Backdrop::gradient(sky, sky.mix(cloth, 0.6));
        set_lighting(&mut scene.world, camera, cloth);
        let cloth_centre =
            (camera.target.with_y(0.0) / SQUARE_WIDTH).round() * SQUARE_WIDTH + self.cloth_origin;
        let cloth_centre = cloth_centre.with_y(Course::GROUND_Y);
        scene.world.model(models.cloth, cloth_centre).tint(cloth).shadow(false);

        let course = &frame.state.course;
        let spawn_progress = self.seconds_since_spawn / GROW_SECONDS;
        decorations::draw(course, spawn_progress, models, scene);
        let newest = course.platforms().last().map(|(number, _)| number);
        for (number, platform) in course.platforms() {
            let radius = platform.radius() + platform.top.y + SHADOW_LENGTH;
            if !is_on_screen(platform.top, radius, camera, frame.screen) {
                continue;
            }
            let charge = match frame.state.player {
                PlayerState::Charging { ticks, .. } if number == course.current_number() => {
                    charge_squash(ticks as f32 - 1.0 + frame.blend)
                }
                _ => 0.0,
            };
            let spawn_scale =
                if Some(number) == newest { ease::overshoot(spawn_progress) } else { 1.0 };
            let squash = PLATFORM_SQUASH * charge + self.spring_squash(number);
            self.draw_platform(&mut scene.world, models, (number, platform), squash, spawn_scale);
        }
    }

    fn draw_platform(
        &self,
        world: &mut World,
        models: &Models,
        (number, platform): (u32, &Platform),
        squash: f32,
        spawn_scale: f32,
    ) {
        let width = platform.half_width * 2.0 / PLATFORM_MODEL_WIDTH * spawn_scale.max(0.01);
        let bulge = width * (1.0 + 0.14 * squash);
        let base = platform.top + Vec3::Y * Course::GROUND_Y;
        let rotation = Quat::from_rotation_y((number % 4) as f32 * std::f32::consts::FRAC_PI_2);
        let scale = vec3(bulge, 1.0 - squash, bulge);
        world.model(self.models[platform.kind as usize], base).rotate(rotation).stretch(scale);
        // A raised platform rests on a stand that reaches the ground.
        if platform.top.y > 0.0 {
            let stand =
                if platform.kind.is_round() { models.round_stand } else { models.square_stand };
            let scale = vec3(width, platform.top.y, width);
            world.model(stand, base.with_y(Course::GROUND_Y)).stretch(scale);
        }
    }

    fn spring_squash(&self, number: u32) -> f32 {
        let own = self.springs.iter().filter(|spring| spring.number == number);
        own.map(|spring| spring.squash * ease::wobble(spring.elapsed / SPRING_SECONDS, 2.5)).sum()
    }

    fn colours(&self) -> (Colour, Colour) {
        let index = self.smoothed_number / PLATFORMS_PER_PALETTE;
        let [now, next] = [0, 1].map(|ahead| PALETTES[(index as usize + ahead) % PALETTES.len()]);
        let amount = ease::smoothstep(index.fract());
        let mix = |from, to| Colour::hex(from).mix(Colour::hex(to), amount);
        (mix(now.0, next.0), mix(now.1, next.1))
    }
}

/// The sun stays to the camera's left, so that shadows fall where they can be seen.
fn set_lighting(world: &mut World, camera: Camera3d, cloth: Colour) {
    let ahead = camera.forward().with_y(0.0).normalize();
    let direction = ahead * 0.2 + ahead.cross(Vec3::Y) * 0.62 - Vec3::Y;
    world.sun = Sun::new(direction, Colour::hex(0xfffaf2), 0.6);
    world.ambient = Ambient::new(Colour::hex(0xf8f4ff), cloth, 0.63);
    let height = camera.height_at_target();
    world.sun.shadow_area = Some((camera.target, height * 1.25));
    world.fog = Some(Fog::new(EYE_DISTANCE + height * 0.35, EYE_DISTANCE + height * 1.35));
}
