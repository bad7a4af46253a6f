//! Where the decoration goes. Both views use the same places, in tiles.

use coinop::Rng;
use coinop::math::{IVec2, Rect, Vec2, ivec2, vec2};

use crate::rules::{Mark, Maze};

/// How deep the wood is, and how far apart its plants stand, in tiles.
const WOOD_DEPTH: i32 = 8;
const WOOD_SPACING: usize = 2;
const MOTES: u64 = 28;

/// Flowers on the hedges that are thick enough to bear them.
pub(super) fn blossoms(maze: &Maze) -> impl Iterator<Item = Vec2> {
    let mut rng = Rng::new(1);
    maze.marks.tiles().filter_map(move |tile| {
        let block =
            [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|side| maze.marks.get(tile + side));
        let place = tile.as_vec2() + vec2(rng.fraction(), rng.fraction());
        (block == [Some(Mark::Wall); 4] && rng.chance(0.4)).then_some(place)
    })
}

/// Plants around the maze, from back to front, each with its distance from the maze.
pub(super) fn wood(maze: &Maze) -> impl Iterator<Item = (Vec2, f32)> {
    let (size, mut rng) = (maze.size(), Rng::new(2));
    let spread = |side: i32| (-WOOD_DEPTH..side + WOOD_DEPTH).step_by(WOOD_SPACING);
    spread(size.y).flat_map(move |y| spread(size.x).map(move |x| ivec2(x, y))).filter_map(
        move |tile| {
            let place = tile.as_vec2() + vec2(rng.float(-0.7..0.7), rng.float(-0.7..0.7));
            let distance = place.distance(place.clamp(Vec2::ZERO, (size - 1).as_vec2()));
            (distance > 1.45 && distance < WOOD_DEPTH as f32 && rng.chance(0.8))
                .then_some((place, distance))
        },
    )
}

/// Wild fireflies that drift outside the maze, each with its brightness from 0 to 1.
pub(super) fn motes(maze: &Maze, time: f32) -> impl Iterator<Item = (Vec2, f32)> {
    let bounds = Rect { min: Vec2::ZERO, max: (maze.size() - 1).as_vec2() };
    (0..MOTES).map(move |seed| {
        let mut rng = Rng::new(seed);
        let way = Vec2::from_angle(rng.float(0.0..std::f32::consts::TAU));
        let reach = bounds.size() / 2.0 + rng.float(1.8..4.5);
        let beat = time * rng.float(0.4..0.9) + rng.float(0.0..99.0);
        let drift = vec2(beat.sin(), (beat * 0.7).cos()) * 0.8;
        (
            bounds.centre() + way / way.abs().max_element() * reach + drift,
            0.5 + 0.5 * (beat * 3.0).sin(),
        )
    })
}
