//! Shows the hero: his clip, his squash and his fall off the screen.

use coinop::math::{Vec2, vec2};
use coinop::{Anchor, Animator, Canvas, Frame, TICKS_PER_SECOND, ease};

use super::art::{Art, POSES};
use super::cast::sunk;
use crate::rules::{Event, Platformer, Stage};

const SQUASH_HALF_LIFE: f32 = 0.05;
const GLOW_SECONDS: f32 = 0.5;
/// After a pause, a beaten hero hops at this speed and falls, in pixels and seconds.
const DEATH_PAUSE: f32 = 0.4;
const DEATH_HOP: f32 = 260.0;
const DEATH_GRAVITY: f32 = 700.0;

#[derive(Default)]
pub(super) struct Fox {
    animator: Animator,
    /// How much wider and shorter than usual he is, as a share; negative when stretched.
    squash: f32,
    /// Seconds for which he still shines with a new power.
    glow: f32,
}

impl Fox {
    pub(super) fn update(&mut self, frame: &Frame<'_, Platformer>, art: &Art) {
        self.squash = ease::follow(self.squash, 0.0, SQUASH_HALF_LIFE, frame.dt);
        self.glow = (self.glow - frame.dt).max(0.0);
        for event in frame.events {
            match event {
                Event::Jumped | Event::Stomped(..) => self.squash = -0.25,
                Event::Sprang(_) => self.squash = -0.4,
                Event::Landed => self.squash = 0.3,
                Event::Powered(_) | Event::Hurt => (self.squash, self.glow) = (0.45, GLOW_SECONDS),
                _ => {}
            }
        }
        let (hero, body) = (&frame.state.hero, frame.state.hero.body);
        let speed = body.velocity.x.abs();
        let clip = match frame.state.progress.stage {
            Stage::Dying(_) | Stage::Lost => "hurt",
            Stage::Cleared(_) | Stage::Won if body.grounded => "cheer",
            _ if hero.is_crouching() => {
                if speed > 0.1 {
                    "crawl"
                } else {
                    "crouch"
                }
            }
            _ if !body.grounded => {
                if body.velocity.y < 0.0 {
                    "rise"
                } else {
                    "fall"
                }
            }
            _ if hero.skidding => "skid",
            _ if speed > 0.0 => "run",
            _ => "idle",
        };
        // His legs keep pace with the ground.
        let rate = if clip == "run" { 0.6 + speed * 0.55 } else { 1.0 };
        self.animator.update(&art.fox, clip, frame.dt * rate);
    }

    pub(super) fn draw(
        &self,
        frame: &Frame<'_, Platformer>,
        art: &Art,
        canvas: &mut Canvas,
        mut feet: Vec2,
    ) {
        let hero = &frame.state.hero;
        match frame.state.progress.stage {
            Stage::Lost => return,
            Stage::Dying(ticks) => {
                let seconds = ((f32::from(ticks) + frame.blend) / TICKS_PER_SECOND as f32
                    - DEATH_PAUSE)
                    .max(0.0);
                feet.y += (DEATH_GRAVITY * seconds / 2.0 - DEATH_HOP) * seconds;
            }
            _ => feet.y += sunk(frame.state.terrain(&frame.setup.content), hero.body, hero.size()),
        }
        let picture = self.animator.frame(&art.fox) + POSES * hero.power as u32;
        let is_faint = if frame.reduce_flashing { hero.mercy > 0 } else { hero.mercy / 4 % 2 == 1 };
        let flickers = is_faint && frame.state.progress.stage == Stage::Playing;
        art.fox
            .draw(canvas, picture, feet + Vec2::Y)
            .anchor(Anchor::BOTTOM)
            .flip_x(hero.facing < 0.0)
            .stretch(vec2(1.0 + self.squash, 1.0 - self.squash))
            .flash(self.glow / GLOW_SECONDS)
            .opacity(if flickers { 0.4 } else { 1.0 });
    }
}
