//! Animates and draws the hero, with squash and stretch, and his fall off the screen when he dies.

use coinop::math::{Rect, Vec2, vec2};
use coinop::{Anchor, Animator, Canvas, Frame, Scene, TICKS_PER_SECOND, ease};

use super::actors::{can_interpolate, slope_offset};
use super::art::{Art, HERO_FRAMES_PER_ROW};
use crate::rules::{Event, Platformer, PlayState};

const SQUASH_HALF_LIFE_SECONDS: f32 = 0.05;
const GLOW_SECONDS: f32 = 0.5;
/// When the hero dies, he pauses, hops and falls. The units are pixels and seconds.
const DEATH_PAUSE_SECONDS: f32 = 0.4;
const DEATH_HOP_SPEED: f32 = 260.0;
const DEATH_GRAVITY: f32 = 700.0;

#[derive(Default)]
pub(super) struct HeroSprite {
    animator: Animator,
    /// How much wider and shorter than usual he is, as a fraction. A negative value stretches him.
    squash: f32,
    /// He glows white for a moment after gaining or losing a power-up.
    glow_seconds_left: f32,
}

impl HeroSprite {
    pub(super) fn update(&mut self, frame: &Frame<Platformer>, art: &Art) {
        self.squash = ease::follow(self.squash, 0.0, SQUASH_HALF_LIFE_SECONDS, frame.dt);
        self.glow_seconds_left = (self.glow_seconds_left - frame.dt).max(0.0);
        for event in frame.events {
            match event {
                Event::Jumped | Event::Stomped(..) => self.squash = -0.25,
                Event::HitSpring(_) => self.squash = -0.4,
                Event::Landed => self.squash = 0.3,
                Event::PoweredUp(_) | Event::Hurt => {
                    self.squash = 0.45;
                    self.glow_seconds_left = GLOW_SECONDS;
                }
                _ => {}
            }
        }
        let speed = frame.state.hero.body.velocity.x.abs();
        let clip = clip_for(frame.state);
        // The run animation plays faster as he speeds up.
        let playback_rate = if clip == "run" { 0.6 + speed * 0.55 } else { 1.0 };
        self.animator.update(&art.hero, clip, frame.dt * playback_rate);
    }

    pub(super) fn draw(&self, frame: &Frame<Platformer>, art: &Art, scene: &mut Scene, feet: Vec2) {
        let hero = &frame.state.hero;
        let offset_y = match frame.state.progress.state {
            PlayState::Lost => return,
            PlayState::Dying(ticks) => {
                let since_death = (f32::from(ticks) + frame.blend) / TICKS_PER_SECOND as f32;
                let seconds = (since_death - DEATH_PAUSE_SECONDS).max(0.0);
                (DEATH_GRAVITY * seconds / 2.0 - DEATH_HOP_SPEED) * seconds
            }
            _ => slope_offset(frame.state.terrain(&frame.setup.content), hero.body, hero.size()),
        };
        let sheet_frame = self.animator.frame(&art.hero) + HERO_FRAMES_PER_ROW * hero.power as u32;
        let ticks = hero.invincibility.ticks_left();
        let blinks = if frame.reduce_flashing { ticks > 0 } else { ticks / 4 % 2 == 1 };
        let is_faint = blinks && frame.state.progress.state == PlayState::Playing;
        art.hero
            .draw(&mut scene.canvas, sheet_frame, vec2(feet.x, feet.y + offset_y) + Vec2::Y)
            .anchor(Anchor::BOTTOM)
            .flip_x(hero.facing < 0.0)
            .stretch(vec2(1.0 + self.squash, 1.0 - self.squash))
            .flash(self.glow_seconds_left / GLOW_SECONDS)
            .opacity(if is_faint { 0.4 } else { 1.0 });
    }
}

fn clip_for(state: &Platformer) -> &'static str {
    let hero = &state.hero;
    let body = hero.body;
    let speed = body.velocity.x.abs();
    match state.progress.state {
        PlayState::Dying(_) | PlayState::Lost => "hurt",
        PlayState::Cleared(_) | PlayState::Won if body.grounded => "cheer",
        _ if hero.is_crouching() && speed > 0.1 => "crawl",
        _ if hero.is_crouching() => "crouch",
        _ if !body.grounded && body.velocity.y < 0.0 => "rise",
        _ if !body.grounded => "fall",
        _ if hero.skidding => "skid",
        _ if speed > 0.0 => "run",
        _ => "idle",
    }
}

/// Draws the hero of another run, faintly.
pub(super) fn draw_rival(state: &Platformer, art: &Art, canvas: &mut Canvas, time: f32) {
    let hero = &state.hero;
    let sheet_frame =
        art.hero.frame(clip_for(state), time) + HERO_FRAMES_PER_ROW * hero.power as u32;
    let sprite = art.hero.draw(canvas, sheet_frame, hero.body.feet + Vec2::Y);
    sprite.anchor(Anchor::BOTTOM).flip_x(hero.facing < 0.0).flash(0.3).opacity(0.5);
}

pub(super) fn hero_feet(frame: &Frame<Platformer>) -> Vec2 {
    let feet = |state: &Platformer| state.hero.body.feet;
    if can_interpolate(frame) { frame.lerp(feet) } else { feet(frame.state) }
}

/// The title menu hides the level's start, so the hero stands on a floor to the right of the menu.
pub(super) fn title_screen_feet(frame: &Frame<Platformer>, visible: Rect) -> Vec2 {
    let terrain = frame.state.terrain(&frame.setup.content);
    let hero = &frame.state.hero;
    let above = (visible.min + visible.size() * vec2(0.68, 0.45)).round();
    let drop = terrain.distance_to_floor(above, hero.size(), visible.size().y / 2.0);
    drop.filter(|_| terrain.has_room(above, hero.size()))
        .map_or(hero.body.feet, |drop| above + Vec2::Y * drop)
}
