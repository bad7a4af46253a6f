//! Instruments: a wave, shaped in loudness, pitch and tone.

use std::f32::consts::TAU;

use anyhow::Result;

use super::wave::Oscillator;
use super::{Filter, SECONDS_PER_FRAME, Tape, Tempo, Wave, amplitude, dying, frames_in, notes};

/// Vibrato grows over this many seconds, as a player's does.
const VIBRATO_ONSET: f32 = 0.35;

/// Something that plays notes.
#[derive(Clone, Debug)]
pub struct Voice {
    wave: Wave,
    attack: f32,
    decay: f32,
    sustain: f32,
    release: f32,
    gain: f32,
    transpose: f32,
    /// Semitones off the note at its start, and seconds to reach it.
    scoop: (f32, f32),
    semitones_per_second: f32,
    /// Semitones and hertz.
    vibrato: (f32, f32),
    filter: Option<Filter>,
    layers: Vec<Voice>,
}

impl Voice {
    /// A voice that sounds evenly for as long as each note is held.
    pub fn new(wave: Wave) -> Self {
        Self {
            wave,
            attack: 0.002,
            decay: 1.0,
            sustain: 1.0,
            release: 0.02,
            gain: 1.0,
            transpose: 0.0,
            scoop: (0.0, 1.0),
            semitones_per_second: 0.0,
            vibrato: (0.0, 0.0),
            filter: None,
            layers: Vec::new(),
        }
    }

    /// Rises for `attack` seconds, falls for `decay` to the `sustain` level, and after the note
    /// fades for `release`.
    pub fn envelope(self, attack: f32, decay: f32, sustain: f32, release: f32) -> Self {
        Self { attack, decay, sustain, release, ..self }
    }

    /// Struck: each note dies away in `seconds`, however long it is held.
    pub fn fading(self, seconds: f32) -> Self {
        Self { decay: seconds, sustain: 0.0, release: seconds * 1.5, ..self }
    }

    /// Louder or softer by `decibels`, layers included.
    pub fn gain(self, decibels: f32) -> Self {
        let layers = self.layers.into_iter().map(|layer| layer.gain(decibels)).collect();
        Self { gain: self.gain * amplitude(decibels), layers, ..self }
    }

    /// Higher or lower, layers included. A fraction detunes.
    pub fn transposed(self, semitones: f32) -> Self {
        let layers = self.layers.into_iter().map(|layer| layer.transposed(semitones)).collect();
        Self { transpose: self.transpose + semitones, layers, ..self }
    }

    /// Starts `semitones` off each note and reaches it in `seconds`: the punch of a drum.
    pub fn scooped(self, semitones: f32, seconds: f32) -> Self {
        Self { scoop: (semitones, seconds), ..self }
    }

    /// Keeps rising or falling from each note: jumps, lasers and sirens.
    pub fn sliding(self, semitones_per_second: f32) -> Self {
        Self { semitones_per_second, ..self }
    }

    /// Wavers by `semitones`, `hertz` times a second.
    pub fn vibrato(self, semitones: f32, hertz: f32) -> Self {
        Self { vibrato: (semitones, hertz), ..self }
    }

    /// Passes through `filter`.
    pub fn filtered(self, filter: Filter) -> Self {
        Self { filter: Some(filter), ..self }
    }

    /// Has another voice play every note too. It keeps its own envelope, bends and filter.
    pub fn with(mut self, layer: Voice) -> Self {
        self.layers.push(layer);
        self
    }

    /// Plays a note list.
    pub fn play(&self, tempo: Tempo, list: &str) -> Result<Tape> {
        let (notes, steps) = notes::parse(list)?;
        let mut tape = Tape::silence(tempo.time_of(steps));
        for note in notes {
            let start = tempo.time_of(note.start);
            self.record(
                &mut tape,
                start,
                tempo.time_of(note.end) - start,
                note.hertz,
                note.strength,
            );
        }
        Ok(tape)
    }

    fn record(&self, tape: &mut Tape, start: f32, held: f32, written: f32, strength: f32) {
        let first = frames_in(start);
        let hertz = written * (self.transpose / 12.0).exp2();
        let mut oscillator = Oscillator::new(self.wave, hertz, first as u32 + hertz as u32);
        let mut filter_state = [0.0; 2];
        let samples = (0..frames_in(held + self.release)).map(|frame| {
            let time = frame as f32 * SECONDS_PER_FRAME;
            let raw = oscillator.next(hertz * (self.bend(time) / 12.0).exp2(), time);
            let tone = self.filter.map_or(raw, |filter| filter.next(raw, time, &mut filter_state));
            glam::Vec2::splat(tone * self.level(time, held) * self.gain * strength)
        });
        tape.add_at(first, samples);
        for layer in &self.layers {
            layer.record(tape, start, held, written, strength);
        }
    }

    /// Semitones off the note.
    fn bend(&self, time: f32) -> f32 {
        let waver = (TAU * self.vibrato.1 * time).sin() * (time / VIBRATO_ONSET).min(1.0);
        self.scoop.0 * dying(time, self.scoop.1)
            + self.semitones_per_second * time
            + self.vibrato.0 * waver
    }

    fn level(&self, time: f32, held: f32) -> f32 {
        let rise = (time / self.attack.max(SECONDS_PER_FRAME)).min(1.0);
        let fall = dying((time - self.attack).max(0.0), self.decay);
        let released = ((time - held) / self.release).clamp(0.0, 1.0);
        rise * (self.sustain + (1.0 - self.sustain) * fall) * (1.0 - released).powi(2)
    }
}
