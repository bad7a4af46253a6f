//! Every figure of feel. `assets/tuning.json` holds the values, and each replay keeps a copy.

use serde::{Deserialize, Serialize};

/// How things move. Speeds are in pixels a tick, and accelerations in pixels a tick each tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tuning {
    /// The top speed without the run button.
    pub walk_speed: f32,
    /// The top speed with it.
    pub run_speed: f32,
    /// The top speed while crouching.
    pub crawl_speed: f32,
    /// How long running lasts after its button is let go, so that a throw costs no speed.
    pub run_linger_ticks: u8,
    /// Speeding up at a walk.
    pub walk_acceleration: f32,
    /// Speeding up at a run.
    pub run_acceleration: f32,
    /// Coasting from a walk. There is no drag in the air.
    pub walk_drag: f32,
    /// Coasting from a run.
    pub run_drag: f32,
    /// Multiplies the acceleration when pushing against the motion.
    pub skid_factor: f32,
    /// The speed below which a skid snaps to a stop.
    pub skid_stop_speed: f32,
    /// The jumps, from slowest to fastest. The speed at take-off chooses one.
    pub jumps: [Jump; 3],
    /// The fastest fall.
    pub fall_speed: f32,
    /// How long after walking off an edge a jump still works.
    pub coyote_ticks: u8,
    /// How long before landing a press of jump is remembered.
    pub buffer_ticks: u8,
    /// How far a head that clips a corner is nudged round it.
    pub corner_pixels: u8,
    /// The speed off a creature's back.
    pub stomp_bounce: f32,
    /// How long after a stomp any further touch is a stomp too.
    pub stomp_ticks: u8,
    /// The speed off a spring.
    pub spring_launch: f32,
    /// How long the hero cannot be hurt again.
    pub mercy_ticks: u8,
    /// The pace of whatever walks.
    pub creature_speed: f32,
    /// The pull on everything but the hero.
    pub creature_gravity: f32,
    /// The speed of a kicked shell.
    pub shell_speed: f32,
    /// How long a snail stays in its shell.
    pub shell_rest_ticks: u16,
    /// The speed of a thrown acorn.
    pub shot_speed: f32,
    /// Lives at the start of a run.
    pub lives: u8,
}

/// One arc.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Jump {
    /// The least speed along the ground that gives this jump.
    pub from_speed: f32,
    /// The speed upwards at take-off.
    pub launch: f32,
    /// The pull while rising with the button held.
    pub held_gravity: f32,
    /// The pull otherwise.
    pub gravity: f32,
}

impl Tuning {
    /// The row of [`jumps`](Self::jumps) for a take-off at `speed`.
    pub(super) fn jump_for(&self, speed: f32) -> u8 {
        self.jumps[1..].iter().filter(|jump| speed.abs() >= jump.from_speed).count() as u8
    }

    pub(super) fn check(&self) -> Result<(), String> {
        let pace = [self.walk_speed, self.run_speed, self.crawl_speed, self.skid_stop_speed];
        let grip = [self.walk_acceleration, self.run_acceleration, self.walk_drag, self.run_drag];
        let air = [self.skid_factor, self.fall_speed, self.stomp_bounce, self.spring_launch];
        let others =
            [self.creature_speed, self.creature_gravity, self.shell_speed, self.shot_speed];
        let jumps = self.jumps.map(|jump| [jump.launch, jump.held_gravity, jump.gravity]);
        let mut figures = [pace, grip, air, others].into_iter().flatten().chain(jumps.concat());
        match figures.all(|figure| (0.01..=64.0).contains(&figure)) && self.lives > 0 {
            true => Ok(()),
            false => Err("speeds and accelerations are from 0.01 to 64, and lives from 1".into()),
        }
    }
}
