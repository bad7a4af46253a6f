//! Draws the actors, the checkpoints and the flag.

use coinop::math::{Rect, Vec2, vec2};
use coinop::{Anchor, Canvas, Colour, Frame, Sprite, ease};

use super::art::Art;
use crate::rules::boss::leap_delay;
use crate::rules::poles::{self, WALLS_BLOCK_POLES_VERSION};
use crate::rules::{
    Actor, Body, Kind, Level, Platformer, PlayState, TILE, Terrain, TileType, tile_at,
};

/// The boss crouches for this long before he leaps.
const CROUCH_TICKS: u16 = 24;
/// A shell shakes for this long before its snail comes out.
const SHAKE_TICKS: u16 = 72;
const FLAG_RISE_TICKS: f32 = 60.0;
const PIPE_ENEMY_SPRITE_HEIGHT: f32 = 28.0;

pub(super) fn draw_actor<'c>(
    art: &Art,
    canvas: &'c mut Canvas,
    actor: &Actor,
    feet: Vec2,
    time: f32,
) -> &'c mut Sprite {
    let (sheet, clip) = match actor.kind {
        Kind::Walker => (&art.enemies, "beetle"),
        Kind::Snail => (&art.enemies, "snail"),
        Kind::Shell => (&art.enemies, if actor.is_sliding() { "rolling" } else { "shell" }),
        Kind::SpikyWalker => (&art.enemies, "burr"),
        Kind::Flier => (&art.enemies, "wasp"),
        Kind::PipeEnemy => (&art.enemies, "eel"),
        Kind::Shockwave => (&art.enemies, "shockwave"),
        Kind::GrowItem => (&art.objects, "berry"),
        Kind::ThrowItem => (&art.objects, "acorn"),
        Kind::Shot => (&art.objects, "shot"),
        Kind::Boss if actor.stun.is_running() || actor.health == 0 => (&art.boss, "stunned"),
        Kind::Boss if !actor.body.grounded => (&art.boss, "leap"),
        Kind::Boss if actor.age_ticks + CROUCH_TICKS > leap_delay(actor) => (&art.boss, "crouch"),
        Kind::Boss => (&art.boss, "sit"),
    };
    // The offset keeps neighbouring actors from animating in step.
    let frame = sheet.frame(clip, time + actor.route.from.x * 0.013);
    sheet.draw(canvas, frame, feet + Vec2::Y).anchor(Anchor::BOTTOM).flip_x(actor.facing < 0.0)
}

pub(super) fn draw_actors(frame: &Frame<Platformer>, art: &Art, canvas: &mut Canvas) {
    let terrain = frame.state.terrain(&frame.setup.content);
    let tuning = &frame.setup.content.tuning;
    for (id, actor) in frame.state.actors.iter().filter(|(_, actor)| actor.hitbox().is_some()) {
        let previous = frame.previous.actors.get(id).filter(|_| can_interpolate(frame));
        let mut feet = previous.unwrap_or(actor).body.feet.lerp(actor.body.feet, frame.blend);
        feet.y += slope_offset(terrain, actor.body, actor.kind.size());
        let is_emerging = actor.age_ticks.saturating_add(SHAKE_TICKS) > tuning.shell_rest_ticks;
        if actor.kind == Kind::Shell && !actor.is_sliding() && is_emerging {
            feet.x += (frame.time * 50.0).sin();
        }
        let sprite = draw_actor(art, canvas, actor, feet, frame.time);
        match actor.kind {
            Kind::PipeEnemy => {
                // The sprite is cropped to the rows that are above the pipe.
                let exposed = 1.0 - (feet.y - actor.route.from.y) / actor.kind.size().y;
                let [x, y, width, height] = sprite.region.map(f32::from);
                let rows = (PIPE_ENEMY_SPRITE_HEIGHT * exposed).round().clamp(1.0, height);
                sprite.region(Rect::new(x, y, width, rows)).position.y = actor.route.from.y;
            }
            Kind::Shot => {
                sprite.position.y -= 4.0;
                sprite.anchor(Anchor::CENTRE).rotation(frame.time * 18.0 * actor.facing);
            }
            Kind::Boss => {
                let ticks = actor.stun.ticks_left();
                let is_lit = if frame.reduce_flashing { ticks > 0 } else { ticks / 5 % 2 == 1 };
                sprite.flash(if is_lit { 0.5 } else { 0.0 });
            }
            _ => {}
        }
    }
}

/// Draws the checkpoints and the goal, which are all poles.
pub(super) fn draw_poles(frame: &Frame<Platformer>, art: &Art, canvas: &mut Canvas, visible: Rect) {
    let level = frame.state.current_level(&frame.setup.content);
    let progress = &frame.state.progress;
    // A pole under a low ceiling is shortened, so that it does not show where it cannot be touched.
    let terrain = frame.state.terrain(&frame.setup.content);
    let pole_tiles = |base: Vec2, full: u8| {
        let room = (poles::trigger_area(base, terrain).size().y / TILE) as u8;
        let walls_block = frame.setup.rules_version >= WALLS_BLOCK_POLES_VERSION;
        if walls_block { room.saturating_sub(1).min(full) } else { full }
    };
    let checkpoints = (0..).zip(level.checkpoints.iter().copied());
    for (index, base) in checkpoints.filter(|&(_, base)| visible.grown(4.0 * TILE).contains(base)) {
        let is_lit = progress.checkpoint == Some(index);
        let tiles = pole_tiles(base, 2);
        draw_pole(art, canvas, base, tiles, if is_lit { "lit checkpoint" } else { "checkpoint" });
        if is_lit {
            let lantern = base - Vec2::Y * (f32::from(tiles) * TILE + 6.0);
            canvas.circle(lantern, 13.0, Colour::hex(0x604810)).blur(16.0).additive(true);
        }
    }
    let flag_rise = match progress.state {
        PlayState::Cleared(ticks) => ease::out((f32::from(ticks) + frame.blend) / FLAG_RISE_TICKS),
        PlayState::Won => 1.0,
        _ => 0.0,
    };
    let tiles = pole_tiles(level.goal, (Level::FLAGPOLE_PIXELS / TILE) as u8);
    draw_flag(art, canvas, level.goal, tiles, flag_rise, frame.time);
}

/// Draws the goal, with its flag `rise` of the way up a pole of this many `tiles`.
pub(super) fn draw_flag(
    art: &Art,
    canvas: &mut Canvas,
    base: Vec2,
    tiles: u8,
    rise: f32,
    time: f32,
) {
    let raised = (f32::from(tiles) - 0.5).max(0.5) * TILE;
    let lowered = raised.min(2.0 * TILE);
    let height = lowered + rise * (raised - lowered);
    art.draw_object(canvas, "flag", time, base + vec2(9.0, -height));
    draw_pole(art, canvas, base, tiles, "pole top");
}

pub(super) fn draw_pole(art: &Art, canvas: &mut Canvas, base: Vec2, tiles: u8, top_clip: &str) {
    for up in 0..=tiles {
        let centre = base - Vec2::Y * (TILE * (f32::from(up) + 0.5) - 1.0);
        art.draw_object(canvas, if up < tiles { "pole" } else { top_clip }, 0.0, centre);
    }
}

/// Whether the previous state is from the same life, so that positions may be interpolated.
pub(super) fn can_interpolate(frame: &Frame<Platformer>) -> bool {
    frame.previous.progress.life_ticks < frame.state.progress.life_ticks
}

/// A hitbox rests on a slope by its corner, so this lowers the sprite onto the slope.
pub(super) fn slope_offset(terrain: Terrain, body: Body, size: Vec2) -> f32 {
    let is_slope_under = |side: f32| {
        let below = terrain.type_at(tile_at(body.feet + vec2(side * (size.x / 2.0 - 1.0), 1.0)));
        matches!(below, TileType::SlopeUp | TileType::SlopeDown)
    };
    if !body.grounded || !(is_slope_under(-1.0) || is_slope_under(1.0)) {
        return 0.0;
    }
    terrain.distance_to_floor(body.feet, Vec2::splat(0.5), size.x).unwrap_or(0.0)
}
