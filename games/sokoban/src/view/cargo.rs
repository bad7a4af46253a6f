//! The crates and mirrors. A crate on a goal is repainted, wears a star and flies a pennant.

use coinop::math::{IVec2, Quat, Vec2, Vec3, vec2, vec3};
use coinop::{Colour, World, ease};

use super::art::Models;
use super::heading;
use super::pacer::Pacer;
use super::shapes::Shapes;
use crate::{Board, Mirror, Rules};

/// Where the delivered crate is in the texture.
pub(super) const DELIVERED_PAINT: Vec2 = vec2(0.0, 0.5);
const PENNANT_FOOT: Vec3 = vec3(-0.31, 0.78, -0.31);
/// A sunk crate lies this far down, in cells, and spreads by this share to fill its cell.
const SUNK_DEPTH: f32 = 0.78;
const SUNK_SPREAD: f32 = 0.24;
const POP_SECONDS: f32 = 0.45;
const FLASH_SECONDS: f32 = 0.25;
/// After a win the crates hop in turn: the length of a hop, and of a round.
const HOP_SECONDS: f32 = 0.4;
const HOP_ROUND_SECONDS: f32 = 1.65;

pub(super) struct Cargo {
    crates: Vec<Crate>,
}

struct Crate {
    mirror: Option<Mirror>,
    delivered: bool,
    /// Since `delivered` last changed.
    seconds: f32,
}

/// A crate that has just come to rest on a goal, or left one.
pub(super) struct Change {
    pub(super) place: Vec3,
    pub(super) delivered: bool,
}

impl Cargo {
    pub(super) fn new(board: &Board, pacer: &Pacer) -> Self {
        let settled = |([cell, _], index): ([_; 2], u16)| Crate {
            mirror: board.mirror(index),
            delivered: is_berth(board, cell),
            seconds: POP_SECONDS,
        };
        Self { crates: pacer.crates().zip(0..=u16::MAX).map(settled).collect() }
    }

    /// Returns the last change, since one answer is enough when a restart makes many.
    pub(super) fn update(&mut self, board: &Board, pacer: &Pacer, dt: f32) -> Option<Change> {
        let mut change = None;
        for (state, cells) in self.crates.iter_mut().zip(pacer.crates()) {
            state.seconds += dt;
            let delivered = cells.iter().all(|&cell| is_berth(board, cell));
            if delivered != state.delivered {
                *state = Crate { delivered, seconds: 0.0, ..*state };
                change = Some(Change { place: pacer.between(cells), delivered });
            }
        }
        change
    }

    pub(super) fn delivered(&self) -> usize {
        self.crates.iter().filter(|state| state.delivered).count()
    }

    /// `cheering` is the seconds since the level was won.
    pub(super) fn draw(
        &self,
        world: &mut World,
        (models, shapes): (&Models, &Shapes),
        pacer: &Pacer,
        cheering: Option<f32>,
        time: f32,
    ) {
        for (index, (state, cells)) in self.crates.iter().zip(pacer.crates()).enumerate() {
            if let Some(Mirror([first, second])) = state.mirror {
                let front = heading(first) + heading(second);
                world
                    .model(shapes.mirror, pacer.between(cells))
                    .rotate(Quat::from_rotation_y(front.x.atan2(front.z)));
                continue;
            }
            let sunk = pacer.sunk(index);
            let turn = index as f32 / self.crates.len() as f32;
            let hop = cheering.map_or(0.0, |seconds| {
                ease::arch((seconds - POP_SECONDS - turn * 0.6) % HOP_ROUND_SECONDS / HOP_SECONDS)
            }) * (1.0 - sunk);
            let pop = state.seconds / POP_SECONDS;
            let stretch = 0.22 * ease::wobble(pop, 2.0) * f32::from(state.delivered) + 0.08 * hop;
            let flash = (1.0 - state.seconds / FLASH_SECONDS) * f32::from(state.delivered);
            let body = world
                .model(
                    models.cargo,
                    pacer.between(cells) + Vec3::Y * (0.3 * hop - SUNK_DEPTH * sunk),
                )
                .stretch(
                    1.0 + vec3(-0.5, 1.0, -0.5) * stretch
                        + vec3(1.0, 0.0, 1.0) * SUNK_SPREAD * sunk,
                )
                .glow(Colour::WHITE.faded(0.6 * flash));
            if state.delivered {
                let body = body.uv_offset(DELIVERED_PAINT).transform;
                let flutter = Quat::from_rotation_y(0.3 + 0.3 * (time * 4.0 + turn * 5.0).sin());
                let size = ease::overshoot(pop).max(0.01);
                world.model(models.pennant, PENNANT_FOOT).rotate(flutter).scale(size).within(body);
            }
        }
    }
}

/// Under the mirror rules the goals are for the player, not for crates.
fn is_berth(board: &Board, cell: IVec2) -> bool {
    board.rules() == Rules::Classic && board.is_goal(cell)
}
