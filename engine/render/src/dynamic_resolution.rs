//! Lowers the 3D world's resolution while a software adapter cannot reach 60 frames a second.

use std::time::Duration;

const SCALES: [f32; 5] = [1.0, 0.84, 0.71, 0.6, 0.5];
/// Frames are judged by their mean over this long.
const WINDOW_SECONDS: f32 = 0.4;
/// A longer frame is a pause or a load, which says nothing about the resolution.
const MAX_FRAME_SECONDS: f32 = 0.25;
const SLOW_FRAME_SECONDS: f32 = 1.0 / 59.0;
/// Each step changes a frame's time by up to about this factor.
const STEP_COST: f32 = 1.25;
const MIN_RETRY_SECONDS: f32 = 2.0;
const MAX_RETRY_SECONDS: f32 = 64.0;

pub(crate) struct DynamicResolution {
    step: usize,
    seconds: f32,
    frames: u32,
    seconds_at_step: f32,
    /// Vertical sync hides any spare time, so a higher step is tried again after this long.
    retry_seconds: f32,
    has_just_risen: bool,
}

impl Default for DynamicResolution {
    fn default() -> Self {
        Self {
            step: 0,
            seconds: 0.0,
            frames: 0,
            seconds_at_step: 0.0,
            retry_seconds: MIN_RETRY_SECONDS,
            has_just_risen: false,
        }
    }
}

impl DynamicResolution {
    pub(crate) fn scale(&self) -> f32 {
        SCALES[self.step]
    }

    /// Takes the time from the last frame to this one.
    pub(crate) fn record(&mut self, frame: Duration) {
        if frame.as_secs_f32() > MAX_FRAME_SECONDS {
            return;
        }
        self.seconds += frame.as_secs_f32();
        self.frames += 1;
        if self.seconds < WINDOW_SECONDS {
            return;
        }
        self.seconds_at_step += self.seconds;
        let load = std::mem::take(&mut self.seconds)
            / std::mem::take(&mut self.frames) as f32
            / SLOW_FRAME_SECONDS;
        let had_just_risen = std::mem::take(&mut self.has_just_risen);
        if load > 1.0 {
            if had_just_risen {
                self.retry_seconds = (self.retry_seconds * 2.0).min(MAX_RETRY_SECONDS);
            }
            self.step = (self.step + load.log(STEP_COST).ceil() as usize).min(SCALES.len() - 1);
            self.seconds_at_step = 0.0;
        } else if self.step > 0
            && (load * STEP_COST < 1.0 || load > 0.96 && self.seconds_at_step > self.retry_seconds)
        {
            self.step -= 1;
            self.seconds_at_step = 0.0;
            self.has_just_risen = true;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Plays a minute in which a frame's work at full size takes this long, and returns each frame's scale.
    fn play(resolution: &mut DynamicResolution, milliseconds: f32, has_vsync: bool) -> Vec<f32> {
        let frame = |_| {
            let work = milliseconds * (0.3 + 0.7 * resolution.scale().powi(2));
            let shown = if has_vsync { work.max(1000.0 / 60.0) } else { work };
            resolution.record(Duration::from_secs_f32(shown / 1000.0));
            resolution.scale()
        };
        (0..3600).map(frame).collect()
    }

    #[test]
    fn a_fast_machine_keeps_the_full_resolution() {
        assert!(
            play(&mut DynamicResolution::default(), 15.0, true).iter().all(|&scale| scale == 1.0)
        );
    }

    #[test]
    fn a_slow_machine_settles_on_the_highest_scale_that_it_can_hold() {
        for has_vsync in [false, true] {
            let scales = play(&mut DynamicResolution::default(), 24.0, has_vsync);
            assert!(scales.iter().filter(|&&scale| scale == 0.71).count() > 3400, "{has_vsync}");
        }
    }

    #[test]
    fn the_full_resolution_returns_when_the_work_gets_lighter() {
        let mut resolution = DynamicResolution::default();
        assert_eq!(play(&mut resolution, 80.0, true).last(), Some(&0.5));
        assert_eq!(play(&mut resolution, 10.0, true).last(), Some(&1.0));
    }
}
