//! A small synthesiser: a [`Voice`] plays a note list onto a [`Tape`], and tapes are mixed with `+`.

mod filter;
pub mod instruments;
mod notes;
mod reverb;
mod tape;
mod voice;
mod wave;

pub use filter::Filter;
pub use notes::Tempo;
pub use tape::Tape;
pub use voice::Voice;
pub use wave::Wave;

/// Frames a second. It keeps all that these voices make, in three quarters of the usual bytes.
pub const RATE: u32 = 32_000;

const SECONDS_PER_FRAME: f32 = 1.0 / RATE as f32;

fn frames_in(seconds: f32) -> usize {
    (f64::from(seconds) * f64::from(RATE)).round() as usize
}

fn amplitude(decibels: f32) -> f32 {
    10f32.powf(decibels / 20.0)
}

/// Falls from 1 to a hundredth as `time` reaches `seconds`.
fn dying(time: f32, seconds: f32) -> f32 {
    0.01f32.powf(time / seconds)
}
