//! The water around the quay, and what stands and floats in it. The backdrop is its surface.

use coinop::math::{Quat, Rect, Vec2, Vec3, vec2, vec3};
use coinop::{Assets, Backdrop, Colour, Rng, World, ease};

use super::art::Models;
use super::quay::Quay;
use super::shore::Shore;

pub(super) const BACKDROP: Backdrop =
    Backdrop::gradient(Colour::hex(0x4cc8f0), Colour::hex(0x1c7fd2)).with_vignette(0.16);

/// The water's height, which is half way up the cliffs' beach.
const LEVEL: f32 = -0.72;
const WAVES: usize = 70;
/// The life of a wave, of a ripple and of the surf, in seconds.
const WAVE_SECONDS: f32 = 5.0;
const RIPPLE_SECONDS: f32 = 2.6;
const SURF_SECONDS: f32 = 3.4;

pub(super) struct Sea {
    shore: Shore,
    bounds: Rect,
    /// Each wave's place, and how far through its life it starts.
    waves: Vec<(Vec2, f32)>,
    wave_size: f32,
}

impl Sea {
    pub(super) fn new(quay: &Quay, assets: &mut Assets) -> Self {
        let bounds = quay.bounds;
        let reach = bounds.size().max_element() + 3.0;
        let mut rng = Rng::new(7);
        let mut wave = || {
            let offset = vec2(rng.float(-1.2..1.2), rng.float(-1.1..1.1)) * reach;
            (bounds.centre() + offset, rng.fraction())
        };
        let waves = (0..WAVES).map(|_| wave()).filter(|wave| !bounds.grown(1.4).contains(wave.0));
        let (waves, wave_size) = (waves.collect(), 0.5 + reach / 30.0);
        Self { shore: Shore::new(quay, assets), bounds, waves, wave_size }
    }

    pub(super) fn draw(&self, world: &mut World, models: &Models, camera_yaw: f32, time: f32) {
        let swell = ease::arch((time / SURF_SECONDS + 0.4).fract());
        world.model(self.shore.shallows, Vec3::Y * LEVEL).shadow(false);
        let surf = Colour::WHITE.faded(0.15 + 0.65 * swell);
        world.model(self.shore.surf, Vec3::Y * (LEVEL + 0.02)).tint(surf).shadow(false);
        // A squiggle reads as a wave only when it lies across the screen.
        let across = Quat::from_rotation_y(camera_yaw);
        for &(place, start) in &self.waves {
            let age = (time / WAVE_SECONDS + start).fract();
            world
                .model(models.wave, afloat(place + Vec2::X * (age - 0.5) * 0.6))
                .rotate(across)
                .scale(self.wave_size * (0.7 + 0.4 * age))
                .tint(Colour::WHITE.faded(0.5 * ease::arch(age)));
        }
        self.draw_harbour(world, models, time);
    }

    /// It keeps to the left and right, where a wide screen has room and nothing is hidden.
    fn draw_harbour(&self, world: &mut World, models: &Models, time: f32) {
        let Rect { min, max } = self.bounds;
        let (beacon, reef) = (vec2(max.x + 1.7, min.y + 2.2), vec2(min.x - 1.4, max.y - 0.4));
        let (mooring, buoy) = (vec2(min.x - 1.7, min.y + 0.4), vec2(max.x + 1.4, max.y - 0.2));
        world.model(models.rocks, afloat(beacon)).scale(1.15);
        world.model(models.lighthouse, afloat(beacon));
        world.model(models.rocks, afloat(reef)).rotate(Quat::from_rotation_y(2.0)).scale(0.55);
        let rocking = |pace: f32, angle: f32| {
            Quat::from_rotation_z(angle * (time * pace).sin())
                * Quat::from_rotation_x(angle * 0.6 * (time * pace * 0.7).cos())
        };
        let course = Quat::from_rotation_y(1.25 + 0.1 * (time * 0.4).sin());
        world.model(models.boat, afloat(mooring)).rotate(course * rocking(1.3, 0.07)).scale(1.15);
        world.model(models.buoy, afloat(buoy)).rotate(rocking(1.9, 0.16));

        for (place, radius) in [(beacon, 0.8), (reef, 0.4), (mooring, 0.55), (buoy, 0.25)] {
            for start in [0.0, 0.5] {
                let age = (time / RIPPLE_SECONDS + start + radius).fract();
                let fading = Colour::WHITE.faded(0.6 * ease::arch(age.sqrt()));
                world.model(models.ripple, afloat(place)).scale(radius + 0.45 * age).tint(fading);
            }
        }
    }
}

/// Just above the sheets of the shore.
fn afloat(place: Vec2) -> Vec3 {
    vec3(place.x, LEVEL + 0.04, place.y)
}
