//! The scenes that every engine draws in the benchmarks, and the timer that they share.
//!
//! A program takes a [`Case`] as its argument and opens a window. It moves and draws the [`movers`]
//! once per frame, until the [`Stopwatch`] has printed its line. Then it draws them at rest until
//! it is killed, so that its picture can be compared with the others'.

use std::time::{Duration, Instant};

/// The window's width and height, in pixels.
pub const SCREEN: [f32; 2] = [1280.0, 720.0];
/// The side of a sprite, in pixels.
pub const SPRITE_SIZE: u32 = 16;
/// The number of images in [`Case::Mixed`].
pub const IMAGES: usize = 16;
/// The number of layers in [`Case::Mixed`].
const LAYERS: usize = 8;
/// The position of the 3D camera, which looks at the origin.
pub const CAMERA_POSITION: [f32; 3] = [0.0, 90.0, 110.0];
/// The vertical field of view, in radians.
pub const FIELD_OF_VIEW: f32 = 0.7;
/// The direction of the sun's light.
pub const SUN_DIRECTION: [f32; 3] = [-0.4, -1.0, -0.6];
/// The cubes' metalness, which makes every engine use its physically based shader.
pub const METALNESS: f32 = 0.2;
/// The cubes' roughness.
pub const ROUGHNESS: f32 = 0.5;

const WARM_UP_FRAMES: usize = 10;
const TIMED_FRAMES: usize = 15;

/// A scene to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Case {
    /// 100,000 translucent sprites of one image.
    Sprites,
    /// The same, with images interleaved on layers, and turned and tinted.
    Mixed,
    /// 10,000 cubes that the sun lights and that cast shadows.
    Meshes,
    /// 100,000 particles.
    Particles,
}

impl Case {
    /// The case that the program's last argument names.
    pub fn from_arguments() -> Self {
        match std::env::args().next_back().as_deref() {
            Some("sprites") => Self::Sprites,
            Some("mixed") => Self::Mixed,
            Some("meshes") => Self::Meshes,
            Some("particles") => Self::Particles,
            other => panic!("{other:?} is no case"),
        }
    }

    fn count(self) -> usize {
        if self == Self::Meshes { 10_000 } else { 100_000 }
    }
}

/// One moving sprite or cube.
#[derive(Clone, Copy, Debug)]
pub struct Mover {
    /// The object's centre in pixels from the top left.
    pub position: [f32; 2],
    velocity: [f32; 2],
}

impl Mover {
    /// Moves the object by one frame, bouncing off the screen's edges.
    #[inline]
    pub fn advance(&mut self) {
        for (axis, side) in SCREEN.into_iter().enumerate() {
            let position = self.position[axis] + self.velocity[axis];
            let speed = self.velocity[axis];
            self.position[axis] = position;
            self.velocity[axis] = if (position < 0.0) | (position > side) { -speed } else { speed };
        }
    }

    /// The object's rotation in [`Case::Mixed`], in radians clockwise.
    #[inline]
    pub fn angle(self) -> f32 {
        self.position[0] * 0.02
    }

    /// The object's position in [`Case::Meshes`], where it is a cube with sides of 1.
    #[inline]
    pub fn in_3d(self) -> [f32; 3] {
        let [x, y] = self.position;
        [(x - SCREEN[0] / 2.0) / 8.0, self.velocity[0].abs() * 2.0, (y - SCREEN[1] / 2.0) / 8.0]
    }
}

/// Creates the moving objects, which are the same in every program.
pub fn movers(case: Case) -> Vec<Mover> {
    some_movers(case.count())
}

/// Creates any number of moving objects.
pub fn some_movers(count: usize) -> Vec<Mover> {
    let mut state = 1u64;
    let mut fraction = || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 40) as f32 / (1 << 24) as f32
    };
    let mover = |_| Mover {
        position: SCREEN.map(|side| side * fraction()),
        velocity: [(); 2].map(|()| fraction() * 6.0 - 3.0),
    };
    (0..count).map(mover).collect()
}

/// The image, layer and sRGB tint of the sprite with this number, in [`Case::Mixed`].
#[inline]
pub fn sprite_style(number: usize) -> (usize, usize, [u8; 3]) {
    let tint = [number * 5, number * 11, number * 23].map(|level| level as u8 | 0x80);
    (number % IMAGES, number / 3 % LAYERS, tint)
}

/// The RGBA pixels of one of the images: a shaded, translucent disc.
pub fn image(number: usize) -> Vec<u8> {
    let pixel = |index: u32| {
        let (x, y) = (index % SPRITE_SIZE, index / SPRITE_SIZE);
        let is_inside = (x as f32 - 7.5).hypot(y as f32 - 7.5) < 7.0;
        [(x * 16) as u8, (y * 16) as u8, (255 - number * 16) as u8, if is_inside { 220 } else { 0 }]
    };
    (0..SPRITE_SIZE * SPRITE_SIZE).flat_map(pixel).collect()
}

/// Gathers each frame's times, and prints their medians in milliseconds as a line of JSON.
#[derive(Debug, Default)]
pub struct Stopwatch {
    last_lap: Option<Instant>,
    /// The engine's CPU time and the total time of each frame.
    laps: Vec<[Duration; 2]>,
}

impl Stopwatch {
    /// Records the last frame's figures, and returns whether the objects should still move. Call it
    /// once per frame.
    pub fn lap(&mut self, cpu: Duration, draw_calls: Option<usize>) -> bool {
        let now = Instant::now();
        self.laps.push([cpu, now - self.last_lap.replace(now).unwrap_or(now)]);
        // Printing waits a few frames, so that the objects at rest have reached the screen.
        if self.laps.len() == WARM_UP_FRAMES + TIMED_FRAMES + 4 {
            let [cpu, frame] = [0, 1].map(|kind| {
                let timed = &self.laps[WARM_UP_FRAMES..][..TIMED_FRAMES];
                let mut times: Vec<_> = timed.iter().map(|lap| lap[kind]).collect();
                times.sort_unstable();
                times[TIMED_FRAMES / 2].as_secs_f64() * 1000.0
            });
            let draws = draw_calls.map_or("null".into(), |count| count.to_string());
            println!(r#"{{"cpu": {cpu}, "frame": {frame}, "draws": {draws}}}"#);
        }
        self.laps.len() < WARM_UP_FRAMES + TIMED_FRAMES
    }
}
