//! Playing a model's animations, with a crossfade from each to the next.

use coinop_assets::{AnimationId, Pose};

/// Which animation one model is in, and what it is fading from.
///
/// In a view's `update`, call [`play`](Self::play) with what should be showing and then
/// [`update`](Self::update). In its `draw`, give the [`pose`](Self::pose) to
/// [`World::posed`](super::World::posed).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ModelAnimator {
    /// Both poses are as they were at the last change.
    from: Pose,
    to: Pose,
    fade: f32,
    seconds: f32,
}

impl ModelAnimator {
    /// Fades into a looping animation over `fade` seconds, unless it is already the one playing.
    pub fn play(&mut self, animation: impl Into<AnimationId>, fade: f32) {
        self.change_to(Pose::looping(animation, 0.0), fade);
    }

    /// Like [`play`](Self::play), for an animation that stops at its end.
    pub fn play_once(&mut self, animation: impl Into<AnimationId>, fade: f32) {
        self.change_to(Pose::once(animation, 0.0), fade);
    }

    /// Lets `dt` seconds pass.
    pub fn update(&mut self, dt: f32) {
        self.seconds += dt;
    }

    /// The pose to draw.
    pub fn pose(&self) -> Pose {
        let done = if self.seconds < self.fade { self.seconds.max(0.0) / self.fade } else { 1.0 };
        self.from.blend(self.to, done * done * (3.0 - 2.0 * done)).later(self.seconds)
    }

    fn change_to(&mut self, to: Pose, fade: f32) {
        if to != self.to {
            // A character that has only just appeared has nothing to fade from.
            let fade = if self.to == Pose::REST { 0.0 } else { fade };
            *self = Self { from: self.pose(), to, fade, seconds: 0.0 };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_fades_and_a_change_of_mind_does_not_jump() {
        let mut animator = ModelAnimator::default();
        for _ in 0..2 {
            animator.play("walk", 1.0);
            animator.update(0.25);
        }
        assert_eq!(animator.pose(), Pose::looping("walk", 0.5));

        animator.play("run", 1.0);
        animator.update(0.5);
        let halfway = Pose::looping("walk", 1.0).blend(Pose::looping("run", 0.5), 0.5);
        assert_eq!(animator.pose(), halfway);

        animator.play_once("jump", 1.0);
        assert_eq!(animator.pose(), halfway);
        animator.update(1.0);
        assert_eq!(animator.pose(), Pose::once("jump", 1.0));
    }
}
