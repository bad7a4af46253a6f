//! Shows creatures, power-ups, checkpoints and the flag.

use coinop::math::{Rect, Vec2, vec2};
use coinop::{Anchor, Canvas, Colour, Frame, Sprite, TICKS_PER_SECOND, ease};

use super::art::{Art, crop};
use crate::rules::{
    Actor, Body, Cell, Kind, Level, Platformer, Stage, TILE, Terrain, boss, tile_at,
};

/// The boss crouches, and a shell shivers, for this long before it moves.
const WARNING_TICKS: u16 = 24;
const EEL_PIXELS: f32 = 28.0;

/// A box rests on a slope by its corner. This is how far below that its middle meets the ground.
pub(super) fn sunk(terrain: Terrain<'_>, body: Body, size: Vec2) -> f32 {
    let under =
        |side: f32| terrain.cell(tile_at(body.feet + vec2(side * (size.x / 2.0 - 1.0), 1.0)));
    let is_on_slope =
        [-1.0, 1.0].map(under).iter().any(|it| matches!(it, Cell::SlopeUp | Cell::SlopeDown));
    let drop = || terrain.drop_to_floor(body.feet, Vec2::splat(0.5), size.x);
    (body.grounded && is_on_slope).then(drop).flatten().unwrap_or(0.0)
}

/// Draws an actor standing at `feet`.
pub(super) fn draw_actor<'c>(
    art: &Art,
    canvas: &'c mut Canvas,
    actor: &Actor,
    feet: Vec2,
    time: f32,
) -> &'c mut Sprite {
    let (sheet, clip) = match actor.kind {
        Kind::Walker => (&art.creatures, "beetle"),
        Kind::Snail => (&art.creatures, "snail"),
        Kind::Shell => (&art.creatures, if actor.is_sliding() { "rolling" } else { "shell" }),
        Kind::Burr => (&art.creatures, "burr"),
        Kind::Flier => (&art.creatures, "wasp"),
        Kind::Lurker => (&art.creatures, "eel"),
        Kind::Wave => (&art.creatures, "tremor"),
        Kind::Berry => (&art.things, "berry"),
        Kind::Acorn => (&art.things, "acorn"),
        Kind::Shot => (&art.things, "shot"),
        Kind::Boss if actor.daze > 0 || actor.health == 0 => (&art.baron, "reel"),
        Kind::Boss if !actor.body.grounded => (&art.baron, "leap"),
        Kind::Boss if actor.age + WARNING_TICKS > boss::patience(actor) => (&art.baron, "crouch"),
        Kind::Boss => (&art.baron, "sit"),
    };
    // Neighbours fall out of step.
    let frame = sheet.frame(clip, time + actor.route.from.x * 0.013);
    sheet.draw(canvas, frame, feet + Vec2::Y).anchor(Anchor::BOTTOM).flip_x(actor.facing < 0.0)
}

pub(super) fn draw_actors(frame: &Frame<'_, Platformer>, art: &Art, canvas: &mut Canvas) {
    let (content, is_continuous) = (&frame.setup.content, super::is_continuous(frame));
    for (id, actor) in frame.state.actors.iter().filter(|(_, actor)| actor.rect().is_some()) {
        let before = frame.previous.actors.get(id).filter(|_| is_continuous).unwrap_or(actor);
        let mut feet = before.body.feet.lerp(actor.body.feet, frame.blend);
        feet.y += sunk(frame.state.terrain(content), actor.body, actor.kind.size());
        let is_waking =
            actor.age.saturating_add(3 * WARNING_TICKS) > content.tuning.shell_rest_ticks;
        if actor.kind == Kind::Shell && !actor.is_sliding() && is_waking {
            feet.x += (frame.time * 50.0).sin();
        }
        let sprite = draw_actor(art, canvas, actor, feet, frame.time);
        match actor.kind {
            Kind::Lurker => {
                sprite.position.y = actor.route.from.y;
                crop(
                    sprite,
                    (EEL_PIXELS * (1.0 - (feet.y - actor.route.from.y) / actor.kind.size().y))
                        .round(),
                );
            }
            Kind::Shot => {
                sprite.position.y -= 4.0;
                sprite.anchor(Anchor::CENTRE).rotation(frame.time * 18.0 * actor.facing);
            }
            Kind::Boss => {
                _ = sprite.flash(
                    0.5 * f32::from(if frame.reduce_flashing {
                        actor.daze.min(1)
                    } else {
                        actor.daze / 5 % 2
                    }),
                )
            }
            _ => {}
        }
    }
}

pub(super) fn draw_flags(
    frame: &Frame<'_, Platformer>,
    art: &Art,
    canvas: &mut Canvas,
    sight: Rect,
) {
    let (level, progress) = (frame.state.current(&frame.setup.content), &frame.state.progress);
    let pole = |canvas: &mut Canvas, foot: Vec2, tiles: u8, top: &str| {
        for (up, clip) in (0..=tiles).map(|up| (up, if up < tiles { "pole" } else { top })) {
            art.thing(canvas, clip, 0.0, foot - Vec2::Y * (TILE * (f32::from(up) + 0.5) - 1.0));
        }
    };
    for (index, &foot) in
        (0..).zip(&level.checkpoints).filter(|it| sight.grown(4.0 * TILE).contains(*it.1))
    {
        let is_lit = progress.checkpoint == Some(index);
        pole(canvas, foot, 2, if is_lit { "lit lantern" } else { "lantern" });
        if is_lit {
            canvas
                .circle(foot - Vec2::Y * 38.0, 13.0, Colour::hex(0x604810))
                .blur(16.0)
                .additive(true);
        }
    }
    let raised = match progress.stage {
        Stage::Cleared(ticks) => {
            ease::out((f32::from(ticks) + frame.blend) / TICKS_PER_SECOND as f32)
        }
        Stage::Won => 1.0,
        _ => 0.0,
    };
    let height = 2.0 * TILE + raised * (Level::POLE - 2.5 * TILE);
    art.thing(canvas, "flag", frame.time, level.goal + vec2(9.0, -height));
    pole(canvas, level.goal, (Level::POLE / TILE) as u8, "finial");
}
