//! Computes the smoothed poses and the animation progress that the 2D and 3D views share.

use std::f32::consts::{PI, TAU};

use coinop::math::{IVec2, Vec2};
use coinop::{Direction, TICKS_PER_SECOND, ease};

use crate::rules::{
    EMERGING_TICKS, Ghost, GhostState, Level, MazeChase, RoundState, TILE_PIXELS, centre_of,
};

pub(super) type Frame<'a> = coinop::Frame<'a, MazeChase>;

/// A pose closes half its gap to the real position in this many seconds. Unsmoothed steps of whole
/// pixels would judder when magnified.
const POSITION_HALF_LIFE: f32 = 0.016;
const TURN_HALF_LIFE: f32 = 0.03;
/// A move of more tiles than this, as through a tunnel, is a teleport and is not smoothed.
const TELEPORT_TILES: f32 = 1.5;
/// When the player is caught, everything freezes for this long, and then the player spins.
const FREEZE_SECONDS: f32 = 0.5;
const SPIN_SECONDS: f32 = 1.1;
/// A cleared maze flashes with this period. Three flashes per second could trigger seizures.
const MAZE_FLASH_SECONDS: f32 = 0.46;
const FRUIT_BLINK_TICKS: u32 = 2 * TICKS_PER_SECOND;

#[derive(Clone, Copy)]
pub(super) struct Pose {
    /// The position in tiles. Whole numbers are the centres of tiles.
    pub(super) position: Vec2,
    /// The rotation in radians, anticlockwise from facing down the screen.
    pub(super) rotation: f32,
    /// The tiles travelled so far, which drive the walk animation.
    pub(super) travelled: f32,
}

impl Pose {
    fn new(pixel: IVec2, heading: Direction) -> Self {
        let offset = heading.offset().as_vec2();
        Self { position: position_of(pixel), rotation: offset.x.atan2(offset.y), travelled: 0.0 }
    }

    fn follow(&mut self, previous: IVec2, goal: Self, frame: &Frame<'_>) {
        let previous = position_of(previous);
        let distance = goal.position.distance(self.position).max(goal.position.distance(previous));
        if distance > TELEPORT_TILES {
            *self = goal;
            return;
        }
        let blended = previous.lerp(goal.position, frame.blend);
        let position = ease::follow(self.position, blended, POSITION_HALF_LIFE, frame.dt);
        let difference = (goal.rotation - self.rotation + PI).rem_euclid(TAU) - PI;
        self.rotation =
            ease::follow(self.rotation, self.rotation + difference, TURN_HALF_LIFE, frame.dt);
        self.travelled += position.distance(self.position);
        self.position = position;
    }
}

pub(super) struct Poses {
    pub(super) player: Pose,
    pub(super) ghosts: [Pose; 4],
}

impl Poses {
    pub(super) fn new(state: &MazeChase) -> Self {
        let ghosts = state.ghosts.map(|ghost| Pose::new(ghost.pixel, ghost.heading));
        Self { player: Pose::new(state.player.pixel, state.player.facing), ghosts }
    }

    pub(super) fn update(&mut self, frame: &Frame<'_>) {
        let goal = Self::new(frame.state);
        self.player.follow(frame.previous.player.pixel, goal.player, frame);
        for (index, pose) in self.ghosts.iter_mut().enumerate() {
            pose.follow(frame.previous.ghosts[index].pixel, goal.ghosts[index], frame);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum GhostStyle {
    Normal,
    Frightened,
    /// The ghost is frightened and about to recover.
    Flashing,
    EyesOnly,
}

/// Returns a ghost's style and how far it is out of its spawn hole (0 to 1), or `None` if hidden.
pub(super) fn ghost_style(ghost: &Ghost, frame: &Frame<'_>) -> Option<(GhostStyle, f32)> {
    let state = frame.state;
    let level = level_of(frame);
    let emergence = match ghost.state {
        GhostState::Absent => return None,
        GhostState::Waiting if level.maze.spawns.uses_burrows => return None,
        GhostState::Emerging => f32::from(ghost.emerging_ticks) / f32::from(EMERGING_TICKS),
        _ => 1.0,
    };
    let is_flashing = state.ghost_timers.is_flashing(level.tuning)
        || (frame.reduce_flashing && state.ghost_timers.is_fright_ending(level.tuning));
    let style = match ghost.state {
        _ if ghost.frightened && is_flashing => GhostStyle::Flashing,
        _ if ghost.frightened => GhostStyle::Frightened,
        GhostState::Eaten => GhostStyle::EyesOnly,
        _ => GhostStyle::Normal,
    };
    let is_cleared = matches!(state.round, RoundState::Cleared | RoundState::Won);
    (death_progress(frame) == 0.0 && !is_cleared).then_some((style, emergence))
}

/// The progress of the player's death animation, from 0 to 1.
pub(super) fn death_progress(frame: &Frame<'_>) -> f32 {
    let spin_seconds = seconds_in_state(frame) - FREEZE_SECONDS;
    match frame.state.round {
        RoundState::Dying => (spin_seconds / SPIN_SECONDS).clamp(0.0, 1.0),
        RoundState::Lost => 1.0,
        _ => 0.0,
    }
}

/// How white the walls of a cleared maze are, from 0 to 1.
pub(super) fn maze_flash(frame: &Frame<'_>) -> f32 {
    let flash_count = seconds_in_state(frame) / MAZE_FLASH_SECONDS;
    match frame.state.round {
        RoundState::Cleared if frame.reduce_flashing => 0.5 * ease::out(flash_count),
        RoundState::Cleared => ease::arch(flash_count.fract()),
        _ => 0.0,
    }
}

/// Whether to draw the fruit, which blinks before it disappears.
pub(super) fn shows_fruit(state: &MazeChase) -> bool {
    let ticks_left = state.fruit_timer.ticks_left();
    ticks_left > FRUIT_BLINK_TICKS || ticks_left % 24 > 8
}

/// Returns which of the eight fruits the level uses, judged by the points that it is worth.
pub(super) fn fruit_kind(frame: &Frame<'_>) -> usize {
    [100, 300, 500, 700, 1000, 2000, 3000]
        .partition_point(|&points| points < level_of(frame).tuning.fruit_points)
}

pub(super) fn seconds_in_state(frame: &Frame<'_>) -> f32 {
    (frame.state.round_state_ticks as f32 + frame.blend) / TICKS_PER_SECOND as f32
}

/// Returns the seconds until a timed round state, such as `Ready`, ends.
pub(super) fn state_seconds_left(frame: &Frame<'_>) -> f32 {
    frame.state.round.ticks().unwrap_or(0) as f32 / TICKS_PER_SECOND as f32
        - seconds_in_state(frame)
}

pub(super) fn level_of<'a>(frame: &Frame<'a>) -> Level<'a> {
    frame.setup.content.level(frame.state.level)
}

pub(crate) fn position_of(pixel: IVec2) -> Vec2 {
    (pixel - centre_of(IVec2::ZERO)).as_vec2() / TILE_PIXELS as f32
}
