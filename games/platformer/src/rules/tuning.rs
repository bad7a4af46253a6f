//! Every figure of feel. `assets/tuning.toml` holds the values, and each replay keeps a copy.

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

    /// Refuses figures that cannot be played, and names the key at fault.
    pub(crate) fn check(&self) -> Result<(), String> {
        macro_rules! named {
            ($($key:ident),*) => { [$((stringify!($key), self.$key)),*] };
        }
        let ground = named![walk_speed, run_speed, crawl_speed, skid_stop_speed, skid_factor];
        let grip = named![walk_acceleration, run_acceleration, walk_drag, run_drag, fall_speed];
        let thrown = named![stomp_bounce, spring_launch, shell_speed, shot_speed];
        let creatures = named![creature_speed, creature_gravity];
        let jumps =
            self.jumps.iter().flat_map(|jump| [jump.launch, jump.held_gravity, jump.gravity]);
        let figures = [&ground[..], &grip, &thrown, &creatures].concat().into_iter();
        match figures.chain(jumps.map(|it| ("jumps", it))).find(|it| !(0.01..=64.0).contains(&it.1))
        {
            Some((key, figure)) => Err(format!("`{key}` has {figure}, and takes 0.01 to 64")),
            None if self.lives == 0 => Err("`lives` must be at least 1".into()),
            None => Ok(()),
        }
    }
}
