//! Draws a stage that is being edited, with its enemies where they are at the timeline's position.

use coinop::editor::Preview;
use coinop::math::{Rect, Vec2, vec2};
use coinop::{Assets, Backdrop, Canvas, Colour, Result, TICKS_PER_SECOND};

use super::art::Art;
use super::enemies::rotation_of;
use super::layer;
use super::palette::NAVY;
use super::players::draw_plane;
use super::scenery::Scenery;
use crate::content::{EnemyKind, FIELD, Stage};
use crate::rules::Enemy;

const PLAYER_POSITION: Vec2 = vec2(240.0, 560.0);
/// An enemy that stays, such as a boss, is shown for this long.
const MAX_AGE_TICKS: u32 = 30 * TICKS_PER_SECOND;
/// Placing the enemies takes at most about this many steps, so that a huge stage cannot stall a frame.
const MAX_STEPS: u32 = 200_000;
/// A wave's path is drawn as it is flown, in dots at this spacing.
const DOT_SPACING_PIXELS: f32 = 12.0;
const MAX_DOTS: u32 = 300;
/// An icon is this many texels wide for each pixel of the enemy's body.
const ICON_TEXELS_PER_PIXEL: f32 = 2.2;
const SKY: Colour = Colour::hex(0xa8d8f0);

type Icon = Box<dyn Fn(&mut Canvas, Rect)>;

pub(crate) fn preview(stage: Stage, assets: &mut Assets) -> Result<Preview> {
    let art = Art::load(assets)?;
    let scenery = Scenery::load(assets)?;
    let mut placed = (None, Vec::new());
    Ok(Box::new(move |scene, seconds| {
        let tick = (seconds * TICKS_PER_SECOND as f32).round() as u32;
        if placed.0 != Some(tick) {
            placed = (Some(tick), enemies_at(&stage, tick));
        }
        let time = scene.time;
        let visible = scene.canvas.camera.placement(scene.screen()).visible;
        scene.backdrop = Backdrop::plain(NAVY);
        let canvas = &mut scene.canvas;
        scenery.draw(stage.terrain, Colour::WHITE, visible, canvas);
        dim_outside_field(visible, canvas);
        for enemy in &placed.1 {
            let wave = enemy.wave(&stage);
            if enemy.movement.member == 0 {
                let dots = ((wave.path.length() / DOT_SPACING_PIXELS) as u32).min(MAX_DOTS);
                for dot in 0..dots {
                    let (position, _) = wave.path.sample(dot as f32 * DOT_SPACING_PIXELS);
                    canvas.layer(layer::SHADOWS).circle(position, 1.8, Colour::WHITE.faded(0.8));
                }
            }
            let rotation = rotation_of(enemy, wave.kind, time);
            let image = art.enemy(wave.kind, time);
            image.draw_shadow(canvas, enemy.position).rotation(rotation);
            image.draw(canvas.layer(layer::ENEMIES), enemy.position).rotation(rotation);
        }
        draw_plane(art.player(0, 0.0, time), 0.0, PLAYER_POSITION, canvas);
    }))
}

/// Makes each kind's icon: the enemy on a patch of sky, as its dark hull would be lost on a panel.
pub(crate) fn enemy_icons(assets: &mut Assets) -> Result<impl Fn(EnemyKind) -> Icon + use<>> {
    let art = Art::load(assets)?;
    Ok(move |kind: EnemyKind| -> Icon {
        let (image, frame) = art.enemy(kind, 0.0).region();
        let body_texels = kind.defaults().size.max_element() * ICON_TEXELS_PER_PIXEL;
        Box::new(move |canvas, area| {
            canvas.rect(area, SKY).rounding(area.size().x * 0.3);
            canvas.sprite(image, area.centre()).region(frame).scale(area.size().x / body_texels);
        })
    })
}

/// Where the enemies would be if the player neither moved nor fired. The latest waves come first.
fn enemies_at(stage: &Stage, tick: u32) -> Vec<Enemy> {
    let mut enemies = Vec::new();
    let mut steps = 0;
    for (index, wave) in stage.waves.iter().enumerate().rev() {
        for member in 0..wave.count {
            let age = tick.checked_sub(wave.start + u32::from(member) * wave.spawn_interval);
            let Some(age) = age.filter(|&age| age < MAX_AGE_TICKS && steps < MAX_STEPS) else {
                continue;
            };
            let mut enemy = Enemy::new(index as u16, wave, member);
            let has_left = (0..age).any(|_| {
                steps += 1;
                enemy.advance(stage, [PLAYER_POSITION; 2]);
                enemy.has_left_field(wave)
            });
            enemies.extend((!has_left).then_some(enemy));
        }
    }
    enemies
}

fn dim_outside_field(visible: Rect, canvas: &mut Canvas) {
    let outer = Rect { min: visible.min.min(FIELD.min), max: visible.max.max(FIELD.max) };
    let sides = [
        Rect { max: outer.max.with_y(FIELD.min.y), ..outer },
        Rect { min: outer.min.with_y(FIELD.max.y), ..outer },
        Rect { min: outer.min.with_y(FIELD.min.y), max: FIELD.max.with_x(FIELD.min.x) },
        Rect { min: FIELD.min.with_x(FIELD.max.x), max: outer.max.with_y(FIELD.max.y) },
    ];
    for side in sides {
        canvas.rect(side, NAVY.faded(0.72));
    }
}
