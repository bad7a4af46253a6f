//! Draws the waves, and the boats and rocks around the island. The water itself is the backdrop.

use coinop::math::{Quat, Rect, Vec2, Vec3, vec2, vec3};
use coinop::{Assets, Backdrop, Colour, Handle, Model, Rng, World, ease};

use super::assets::Models;
use super::island::Island;
use super::shore;

pub(super) const BACKDROP: Backdrop =
    Backdrop::gradient(Colour::hex(0x4cc8f0), Colour::hex(0x1c7fd2)).with_vignette(0.16);

/// The water's height, which is half way up the beach at the foot of the cliff model.
const SEA_LEVEL: f32 = -0.72;
const WAVE_COUNT: usize = 70;
/// A wave, a ripple and the surf each loop in this many seconds.
const WAVE_SECONDS: f32 = 5.0;
const RIPPLE_SECONDS: f32 = 2.6;
const SURF_SECONDS: f32 = 3.4;

pub(super) struct Sea {
    shallows: Handle<Model>,
    surf: Handle<Model>,
    bounds: Rect,
    /// Each wave's position, and the phase that its loop starts at.
    waves: Vec<(Vec2, f32)>,
    wave_size: f32,
}

impl Sea {
    pub(super) fn new(island: &Island, max_texture_side: u32, assets: &mut Assets) -> Self {
        let bounds = island.bounds;
        let scatter_radius = bounds.size().max_element() + 3.0;
        let mut rng = Rng::new(7);
        let mut wave = || {
            let offset = vec2(rng.float(-1.2..1.2), rng.float(-1.1..1.1)) * scatter_radius;
            (bounds.centre() + offset, rng.fraction())
        };
        let waves =
            (0..WAVE_COUNT).map(|_| wave()).filter(|wave| !bounds.grown(1.4).contains(wave.0));
        let waves = waves.collect();
        let [shallows, surf] = shore::shallows_and_surf(island, max_texture_side, assets);
        Self { shallows, surf, bounds, waves, wave_size: 0.5 + scatter_radius / 30.0 }
    }

    pub(super) fn draw_water(
        &self,
        world: &mut World,
        models: &Models,
        camera_yaw: f32,
        time: f32,
    ) {
        let swell = ease::arch((time / SURF_SECONDS + 0.4).fract());
        world.model(self.shallows, Vec3::Y * SEA_LEVEL).shadow(false);
        let surf = Colour::WHITE.faded(0.15 + 0.65 * swell);
        world.model(self.surf, Vec3::Y * (SEA_LEVEL + 0.02)).tint(surf).shadow(false);
        // The wave model only looks like a wave when it lies across the screen.
        let facing_camera = Quat::from_rotation_y(camera_yaw);
        for &(position, phase) in &self.waves {
            let age = (time / WAVE_SECONDS + phase).fract();
            let wave = world.model(models.wave, on_water(position + Vec2::X * (age - 0.5) * 0.6));
            wave.rotate(facing_camera).scale(self.wave_size * (0.7 + 0.4 * age));
            wave.tint(Colour::WHITE.faded(0.5 * ease::arch(age)));
        }
    }

    /// The scenery stays to the left and right, where it cannot hide the board.
    pub(super) fn draw_harbour(&self, world: &mut World, models: &Models, time: f32) {
        let Rect { min, max } = self.bounds;
        let lighthouse = vec2(max.x + 1.7, min.y + 2.2);
        let reef = vec2(min.x - 1.4, max.y - 0.4);
        let boat = vec2(min.x - 1.7, min.y + 0.4);
        let buoy = vec2(max.x + 1.4, max.y - 0.2);
        world.model(models.rocks, on_water(lighthouse)).scale(1.15);
        world.model(models.lighthouse, on_water(lighthouse));
        world.model(models.rocks, on_water(reef)).rotate(Quat::from_rotation_y(2.0)).scale(0.55);
        let rocking = |speed: f32, angle: f32| {
            Quat::from_rotation_z(angle * (time * speed).sin())
                * Quat::from_rotation_x(angle * 0.6 * (time * speed * 0.7).cos())
        };
        let boat_yaw = Quat::from_rotation_y(1.25 + 0.1 * (time * 0.4).sin());
        world.model(models.boat, on_water(boat)).rotate(boat_yaw * rocking(1.3, 0.07)).scale(1.15);
        world.model(models.buoy, on_water(buoy)).rotate(rocking(1.9, 0.16));

        for (position, radius) in [(lighthouse, 0.8), (reef, 0.4), (boat, 0.55), (buoy, 0.25)] {
            for phase in [0.0, 0.5] {
                let age = (time / RIPPLE_SECONDS + phase + radius).fract();
                let fading = Colour::WHITE.faded(0.6 * ease::arch(age.sqrt()));
                let ripple = world.model(models.ripple, on_water(position));
                ripple.scale(radius + 0.45 * age).tint(fading);
            }
        }
    }
}

/// Returns a point just above the flat meshes of the shallows and the surf.
fn on_water(position: Vec2) -> Vec3 {
    vec3(position.x, SEA_LEVEL + 0.04, position.y)
}
