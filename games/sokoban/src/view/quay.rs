//! The island that a board stands on. None of it moves, so it is laid out once.

use std::f32::consts::{FRAC_PI_2, TAU};

use coinop::math::{IVec2, Quat, Rect, Vec2, ivec2, vec2};
use coinop::{Colour, Direction, Rng, World};

use super::art::Models;
use super::cargo::DELIVERED_PAINT;
use super::{facing, ground};
use coinop_sokoban_board::{Board, Square};

/// Every other flagstone is darker, which makes cells easy to count.
const CHEQUER: Colour = Colour::hex(0xf5eee6);
/// Crates that the player cannot reach are dimmed.
const SCENERY: Colour = Colour::hex(0xb4b8c4);
/// On a board with a side longer than this a life ring is a few pixels, so its flagstone is red too.
const VAST_CELLS: i32 = 28;
const VAST_GOAL: Colour = Colour::hex(0xff5560);
/// The shares of walls that grow flowers and grass.
const FLOWERY: f32 = 0.16;
const GRASSY: f32 = 0.3;
/// The share of the coast that has mooring posts.
const MOORED: f32 = 0.28;

pub(super) struct Quay {
    pieces: World,
    /// The cells that touch the sea.
    pub(super) coast: Vec<IVec2>,
    /// The outer edges of all its cells, in X and Z.
    pub(super) bounds: Rect,
}

impl Quay {
    pub(super) fn new(board: &Board, models: &Models) -> Self {
        let is_land = |cell| board.square(cell) != Square::EMPTY;
        let is_coast = |cell: IVec2| !(0..9).all(|n| is_land(cell + ivec2(n % 3, n / 3) - 1));
        let mut pieces = World::default();
        let mut rng = Rng::new(board.size().element_product() as u64);
        for cell in board.cells().filter(|&cell| is_land(cell)) {
            match board.square(cell) {
                Square::Wall => lay_wall(&mut pieces, models, cell, &mut rng),
                _ => lay_floor(&mut pieces, models, board, cell, &mut rng),
            }
        }
        let coast: Vec<_> = board.cells().filter(|&cell| is_land(cell) && is_coast(cell)).collect();
        for &cell in &coast {
            pieces.model(models.cliff, ground(cell)).shadow(false);
            for way in Direction::ALL.into_iter().filter(|way| !is_land(cell + way.offset())) {
                // Under the mirror rules the water is in play, and posts would look like obstacles.
                if rng.chance(MOORED) && board.rules() == crate::Rules::Classic {
                    let seawards = Quat::from_rotation_y(facing(way));
                    pieces.model(models.piles, ground(cell)).rotate(seawards);
                }
            }
        }
        let corners = || coast.iter().map(|cell| cell.as_vec2());
        let (min, max) =
            (corners().fold(Vec2::MAX, Vec2::min), corners().fold(Vec2::MIN, Vec2::max));
        Self { pieces, bounds: Rect { min, max }.grown(0.5), coast }
    }

    pub(super) fn draw(&self, world: &mut World) {
        world.extend(self.pieces.instances());
    }
}

/// Whether things on the board are too small to tell by their shapes alone.
pub(super) fn is_vast(board: &Board) -> bool {
    board.size().max_element() > VAST_CELLS
}

fn lay_wall(pieces: &mut World, models: &Models, cell: IVec2, rng: &mut Rng) {
    let quarters = Quat::from_rotation_y(rng.below(4) as f32 * FRAC_PI_2);
    let weathering = Colour::WHITE.mix(Colour::hex(0xe4eee6), rng.fraction());
    pieces.model(models.wall, ground(cell)).rotate(quarters).tint(weathering);
    let turn = Quat::from_rotation_y(rng.float(0.0..TAU));
    for (plant, share) in [(models.flowers, FLOWERY), (models.grass, GRASSY)] {
        if rng.chance(share) {
            pieces.model(plant, ground(cell)).rotate(turn).shadow(false);
        }
    }
}

fn lay_floor(pieces: &mut World, models: &Models, board: &Board, cell: IVec2, rng: &mut Rng) {
    let stone = vec2(rng.below(2) as f32, rng.below(2) as f32) / 2.0;
    let square = board.square(cell);
    let tint = match square {
        Square::Goal if is_vast(board) => VAST_GOAL,
        _ if cell.element_sum() % 2 == 0 => Colour::WHITE,
        _ => CHEQUER,
    };
    pieces.model(models.floor, ground(cell)).uv_offset(stone).tint(tint).shadow(false);
    match square {
        Square::Goal => {
            pieces.model(models.goal, ground(cell)).shadow(false);
        }
        Square::Outside { goal, laden: true } => {
            let paint = if goal { DELIVERED_PAINT } else { Vec2::ZERO };
            pieces.model(models.cargo, ground(cell)).uv_offset(paint).tint(SCENERY);
        }
        Square::Outside { .. } => {
            pieces.model(models.goal, ground(cell)).tint(SCENERY).shadow(false);
        }
        Square::Wall | Square::Floor => {}
    }
}
