//! Counting frames for the title bar.

use std::time::Duration;

const REPORT_EVERY: Duration = Duration::from_millis(500);

#[derive(Debug, Default)]
pub(crate) struct FrameRate {
    frames: u32,
    elapsed: Duration,
}

impl FrameRate {
    /// Counts a frame, and now and then gives the frames a second since the last report.
    pub(crate) fn count(&mut self, elapsed: Duration) -> Option<u32> {
        self.frames += 1;
        self.elapsed += elapsed;
        let Self { frames, elapsed } =
            (self.elapsed >= REPORT_EVERY).then(|| std::mem::take(self))?;
        Some((f64::from(frames) / elapsed.as_secs_f64()).round() as u32)
    }
}
