//! What is drawn over the board to help: the beam, a crate's routes, stuck crates and the hint.

use coinop::math::{IVec2, Quat, Vec3};
use coinop::{Colour, Frame, Handle, Instance, Model, World};
use coinop_sokoban_board::{Board, Position, Rules};
use coinop_sokoban_solver::StuckCrates;

use super::pilot::Pilot;
use super::shapes::Shapes;
use super::{GOLD, facing, ground, heading};
use crate::Advice;
use crate::rules::Sokoban;

const BLUE: Colour = Colour::hex(0x1f6bff);
const RED: Colour = Colour::hex(0xf0212f);
const BEAM: Colour = Colour::hex(0xff3fd2);
/// Heights, in cells.
const FLOOR: f32 = 0.07;
const BEAM_HEIGHT: f32 = 0.35;
const LID: f32 = 0.84;

/// Finds the crates that can never reach a goal.
pub(super) struct Warnings {
    finder: Option<StuckCrates>,
    pub(super) stuck: Vec<IVec2>,
}

impl Warnings {
    pub(super) fn new(board: &Board) -> Self {
        Self {
            finder: (board.rules() == Rules::Classic).then(|| StuckCrates::new(board)),
            stuck: Vec::new(),
        }
    }

    pub(super) fn look(&mut self, position: &Position) {
        self.stuck.clear();
        self.stuck.extend(self.finder.iter_mut().flat_map(|finder| finder.find(position)));
    }
}

pub(super) struct Marks<'a> {
    pub(super) world: &'a mut World,
    pub(super) shapes: &'a Shapes,
}

impl Marks<'_> {
    fn lay(&mut self, shape: Handle<Model>, place: Vec3, colour: Colour) -> &mut Instance {
        self.world.model(shape, place).tint(colour).glow(colour.faded(0.5)).shadow(false)
    }

    /// The beam and where it lands: a ring on floor, and a cross over the void.
    pub(super) fn beam(&mut self, board: &Board, position: &Position, time: f32) {
        let Some(leap) = position.trace_beam(board, |_| {}).and_then(|step| step.leap) else {
            return;
        };
        let mut from = ground(position.player);
        position.trace_beam(board, |cell| {
            let (to, shape) = (ground(cell), self.shapes.beam);
            let along = Quat::from_rotation_y((to - from).x.atan2((to - from).z));
            self.lay(shape, from.midpoint(to) + Vec3::Y * BEAM_HEIGHT, BEAM).rotate(along);
            from = to;
        });
        let is_safe = position.has_floor(board, position.player + leap);
        let (shape, colour) =
            if is_safe { (self.shapes.ring, BEAM) } else { (self.shapes.cross, RED) };
        self.lay(shape, from + Vec3::Y * FLOOR, colour).scale(0.95 + 0.05 * (time * 4.0).sin());
        self.lay(self.shapes.dot, from + Vec3::Y * BEAM_HEIGHT, BEAM);
    }

    pub(super) fn pointing(&mut self, pilot: &Pilot, frame: &Frame<'_, Sokoban>) {
        let (board, position) = (&frame.setup.content.board, frame.state.position());
        for &cell in &pilot.reachable {
            let size = if pilot.hovered == Some(cell) { 1.8 } else { 1.0 };
            self.lay(self.shapes.dot, ground(cell) + Vec3::Y * FLOOR, BLUE).scale(size);
        }
        if let Some(cell) = pilot.selected {
            self.lay(self.shapes.ring, ground(cell) + Vec3::Y * LID, BLUE);
        }
        let hovered = pilot.hovered.filter(|&cell| board.is_open(cell) && pilot.selected.is_none());
        if let Some(cell) = hovered {
            let height = if position.crate_at(cell).is_some() { LID } else { FLOOR };
            self.lay(self.shapes.ring, ground(cell) + Vec3::Y * height, Colour::WHITE).scale(0.9);
        }
    }

    /// Shows where a player who is only a speck stands.
    pub(super) fn halo(&mut self, player: Vec3) {
        self.lay(self.shapes.ring, player + Vec3::Y * LID, BLUE).scale(3.0);
    }

    pub(super) fn stuck(&mut self, cells: &[IVec2]) {
        for &cell in cells {
            self.lay(self.shapes.cross, ground(cell) + Vec3::Y * LID, RED);
        }
    }

    pub(super) fn advice(&mut self, advice: &Advice, time: f32) {
        let sway = (time * 5.0).sin();
        match *advice {
            Advice::Push(cell, way) => {
                let place =
                    ground(cell) + Vec3::Y * (LID + 0.05) + heading(way) * (0.1 + 0.08 * sway);
                self.lay(self.shapes.arrow, place, BLUE)
                    .rotate(Quat::from_rotation_y(facing(way)))
                    .scale(1.3);
            }
            Advice::Jump(cell) | Advice::Walk(cell) => {
                self.lay(self.shapes.ring, ground(cell) + Vec3::Y * (0.2 + 0.1 * sway), GOLD)
                    .scale(1.1);
            }
            _ => {}
        }
    }
}
