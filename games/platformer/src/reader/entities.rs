//! The start, the goal, creatures and lifts.

use coinop::math::{IVec2, Rect, Vec2, ivec2, vec2};
use coinop::{Entity, MapLayer, MapLevel, Result};

use super::names::{self, Role};
use super::{Fit, Reading};
use crate::rules::{
    Cell, Hero, Kind, Level, Lift, Route, Spawn, TILE, Terrain, tile_at, tile_rect,
};

/// Something that is sunk in the ground is raised by at most this many pixels.
const MOST_RAISING: u8 = 48;
/// Where a lift or a flier goes if its designer has not said, in pixels.
const LIFT_TRAVEL: Vec2 = vec2(4.0 * TILE, 0.0);
const FLIER_TRAVEL: Vec2 = vec2(0.0, 3.0 * TILE);

impl Fit {
    /// An entity's box, in the game's pixels.
    pub(super) fn area(self, entity: &Entity, layer: &MapLayer) -> Rect {
        let corner = entity.corner() + layer.offset;
        Rect { min: self.apply(corner), max: self.apply(corner + entity.size) }
    }

    /// How far it is from an entity's middle to what its `To` field points at.
    fn travel(self, entity: &Entity, source: &MapLevel) -> Option<Vec2> {
        let middle = |entity: &Entity| entity.corner() + entity.size / 2.0;
        let target =
            entity.fields.text("To").and_then(|id| source.entities().find(|it| it.id == id));
        let travel = (entity.fields.points("To").pop().or(target.map(middle))? - middle(entity))
            * self.scale;
        // LDtk's points are the middles of cells, so half a tile off is as straight as they come.
        Some(travel.map(|pixels| if pixels.abs() <= TILE / 2.0 { 0.0 } else { pixels.round() }))
    }
}

impl Reading<'_> {
    pub(super) fn place_entities(
        &mut self,
        source: &MapLevel,
        fit: Fit,
        level: &mut Level,
    ) -> Result<()> {
        let (mut starts, mut goals) = (Vec::new(), Vec::new());
        let mut misplaced_start = None;
        let (terrain, reach) =
            (Terrain::with_gates_shut(&level.grid), level.grid.bounds().grown(Level::POLE - 1.0));
        let placed =
            source.layers.iter().flat_map(|it| it.entities.iter().map(move |entity| (it, entity)));
        for (layer, entity) in placed {
            let (area, role) = (fit.area(entity, layer), names::role(entity, layer));
            let name = Level::shortened(if entity.class.is_empty() {
                &entity.name
            } else {
                &entity.class
            });
            let Some(role) = role else {
                // A nameless object is scenery, or the end of another's route.
                if !name.is_empty() {
                    let known = names::listed(&names::ROLES);
                    self.warn_once(
                        source,
                        entity.line,
                        format!("`{name}` is left out, as it is none of {known}"),
                    );
                }
                continue;
            };
            let size = match role {
                Role::Creature(kind) if kind.is_earthbound() => Some(kind.size()),
                Role::Start | Role::Checkpoint => Some(Hero::SMALL),
                Role::Tiles(_) => continue,
                _ => None,
            };
            let foot =
                vec2(area.centre().x, if role == Role::Lift { area.min.y } else { area.max.y })
                    .round();
            let mut heights = (0..=MOST_RAISING).map(|up| foot - Vec2::Y * f32::from(up));
            let has_room = |&feet: &Vec2| {
                reach.contains(feet) && size.is_none_or(|it| terrain.has_room(feet, it))
            };
            let Some(from) = heights.find(has_room) else {
                let (at, cause) =
                    (tile_at(foot - Vec2::Y), "is in solid tiles or outside the level");
                let cause = format!("`{name}` at column {}, row {} {cause}", at.x, at.y);
                if role == Role::Start && misplaced_start.is_none() {
                    misplaced_start = Some((entity.line, cause));
                } else {
                    self.warn(source, entity.line, cause);
                }
                continue;
            };
            let route = |usual| {
                let to = from + fit.travel(entity, source).unwrap_or(usual);
                Route { from, to: to.max(reach.min).min(reach.max) }
            };
            match role {
                Role::Start => starts.push(from),
                Role::Goal => goals.push(from),
                Role::Checkpoint => level.checkpoints.push(from),
                Role::Lift => level.lifts.push(Lift {
                    route: route(LIFT_TRAVEL),
                    width: (area.size().x / TILE).round().max(1.0) * TILE,
                }),
                Role::Creature(kind) => level.spawns.push(Spawn {
                    kind,
                    route: match kind {
                        Kind::Flier => route(FLIER_TRAVEL),
                        Kind::Lurker => Route::still(pipe_mouth(terrain, from)),
                        _ => Route::still(from),
                    },
                }),
                Role::Tiles(_) => {}
            }
            // Going on would only make a level that is over its limits slow to refuse.
            if level.check_counts().is_err() {
                break;
            }
        }
        level.check_counts().map_err(|cause| self.error(source, 0, cause))?;
        level.spawns.sort_by(|a, b| a.route.from.x.total_cmp(&b.route.from.x));

        for (count, name) in [(starts.len(), "Start"), (goals.len(), "Goal")] {
            if count > 1 {
                self.warn(
                    source,
                    0,
                    format!("it has {count} of `{name}`, and only the first counts"),
                );
            }
        }
        if let Some((line, cause)) = misplaced_start {
            if starts.is_empty() {
                return Err(self.error(source, line, format!("{cause}; move it into the open")));
            }
            self.warn(source, line, cause);
        }
        let cause =
            "it has no start; add an entity (in Tiled, an object) named `Start`, in the open";
        level.start = *starts.first().ok_or_else(|| self.error(source, 0, cause))?;
        if goals.is_empty() {
            self.warn(
                source,
                0,
                "it has no entity named `Goal`, so the flag is on the floor furthest right",
            );
        }
        level.goal =
            goals.first().copied().or_else(|| last_floor(terrain, fit.size)).unwrap_or(level.start);
        Ok(())
    }
}

/// The middle of the top of the pipe that `near` is in or on.
fn pipe_mouth(terrain: Terrain<'_>, near: Vec2) -> Vec2 {
    let is_pipe = |at: &IVec2| terrain.cell(*at) == Cell::Pipe;
    let Some(at) = [near, near - Vec2::Y].map(tile_at).into_iter().find(is_pipe) else {
        return near;
    };
    let run = |way: IVec2| (1..).map(|far| at + way * far).take_while(is_pipe).count() as i32;
    tile_rect(at + ivec2(1 - run(IVec2::NEG_X) % 2, -run(IVec2::NEG_Y))).min
}

fn last_floor(terrain: Terrain<'_>, size: IVec2) -> Option<Vec2> {
    let mut tiles = (0..size.x).rev().flat_map(|x| (1..size.y).rev().map(move |y| ivec2(x, y)));
    let floor = tiles
        .find(|&at| terrain.cell(at).is_solid() && terrain.cell(at - IVec2::Y) == Cell::Empty)?;
    Some(tile_rect(floor).min + Vec2::X * TILE / 2.0)
}
