//! Schroeder's reverberator: parallel echoes that dull as they fade, smeared by all-pass filters.

use glam::{Vec2, vec2};

use super::{SECONDS_PER_FRAME, frames_in};

/// Delays in frames. They are primes, so that their repeats seldom coincide.
const ECHOES: [usize; 8] = [809, 863, 929, 983, 1031, 1087, 1129, 1181];
const SMEARS: [usize; 4] = [401, 317, 241, 163];
/// The right side's delays are this many frames longer, which makes the room wide.
const SPREAD: usize = 18;
/// The share of each repeat that is smoothed away.
const DULLING: f32 = 0.35;

/// The room's answer alone, which falls by 60 dB in `seconds`.
pub(super) fn ringing(frames: &[Vec2], seconds: f32) -> Vec<Vec2> {
    let mut input: Vec<f32> = frames.iter().map(|frame| frame.element_sum()).collect();
    input.resize(input.len() + frames_in(seconds), 0.0);
    let [left, right] = [0, SPREAD].map(|spread| {
        let mut side = vec![0.0; input.len()];
        ECHOES.iter().for_each(|delay| add_echoes(&mut side, &input, delay + spread, seconds));
        SMEARS.iter().for_each(|delay| smear(&mut side, delay + spread));
        side
    });
    left.into_iter().zip(right).map(|(left, right)| vec2(left, right)).collect()
}

fn add_echoes(output: &mut [f32], input: &[f32], delay: usize, seconds: f32) {
    let feedback = 0.001f32.powf(delay as f32 * SECONDS_PER_FRAME / seconds);
    let (mut ring, mut dulled) = (vec![0.0; delay], 0.0);
    for (index, (output, input)) in output.iter_mut().zip(input).enumerate() {
        let slot = &mut ring[index % delay];
        *output += *slot;
        dulled = *slot + (dulled - *slot) * DULLING;
        *slot = input + dulled * feedback;
    }
}

fn smear(samples: &mut [f32], delay: usize) {
    let mut ring = vec![0.0; delay];
    for (index, sample) in samples.iter_mut().enumerate() {
        let slot = &mut ring[index % delay];
        let stored = *sample + *slot * 0.5;
        (*sample, *slot) = (*slot - stored * 0.5, stored);
    }
}
