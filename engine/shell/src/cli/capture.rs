//! Watching a run that has no window, to save its pictures and sound.

use std::path::PathBuf;

use coinop_assets::{Assets, Error, Image, Result};
use coinop_audio::WavRecorder;
use coinop_core::{Outcome, TICKS_PER_SECOND};
use coinop_scene::{Painter, Phase, Scene, Screen, Sounds, Surroundings, Words};
use glam::{UVec2, uvec2};
use indicatif::{ProgressBar, ProgressFinish};

use super::Host;
use super::args::Exports;
use crate::cabinet::Run;
use crate::driver::unattended;
use crate::{Cabinet, Launch, output};

const GIF_SIZE: UVec2 = uvec2(640, 360);
/// 20 frames a second: GIF delays are whole hundredths, and this one divides the tick rate too.
const GIF_TICKS_A_FRAME: u32 = 3;
const GIF_DELAY_HUNDREDTHS: u16 = 5;
/// The quantiser's trade of quality for time, from 1 to 30.
const GIF_QUANTISER_SPEED: i32 = 10;
/// After a win or a loss the view runs on, so that its last animation and sound are kept.
const OUTRO_TICKS: u32 = TICKS_PER_SECOND;
/// A film is built in memory.
const LONGEST_FILM_TICKS: u32 = 60 * 60 * TICKS_PER_SECOND;

pub(super) struct Capture {
    assets: Assets,
    around: Surroundings,
    scene: Scene,
    sounds: Sounds,
    words: Words,
    ticks: u32,
    /// Drawn only on a terminal.
    progress: ProgressBar,
    painter: Option<Box<dyn Painter>>,
    screenshot: Option<(PathBuf, Screen)>,
    gif: Option<(PathBuf, gif::Encoder<Vec<u8>>)>,
    wav: Option<(PathBuf, WavRecorder)>,
}

impl Capture {
    /// Starts watching `run`, unless nothing is to be saved.
    pub(super) fn new(
        exports: &Exports,
        cabinet: &Cabinet,
        run: &mut dyn Run,
        host: &mut dyn Host,
        usual: &Launch,
    ) -> Result<Option<Self>> {
        if exports.paths().next().is_none() {
            return Ok(None);
        }
        let needs_pictures = exports.screenshot.is_some() || exports.gif.is_some();
        let painter = needs_pictures.then(|| host.painter(usual.graphics)).transpose()?;
        let mut assets = Assets::new(cabinet.assets.clone());
        run.watch(&mut assets)?;

        let words = usual.language.unwrap_or_default().words([&cabinet.assets])?;
        let still = exports.size.map_or(Screen::default(), Screen::new);
        let film = Screen::new(exports.size.unwrap_or(GIF_SIZE));
        let mut around = unattended(cabinet, run.players(), &assets, words.clone());
        around.screen = if exports.gif.is_some() { film } else { still };

        let gif = exports.gif.clone().map(|path| Ok::<_, Error>((path, start_gif(film.pixels())?)));
        let mut capture = Self {
            assets,
            around,
            scene: Scene::default(),
            sounds: Sounds::default(),
            words,
            ticks: 0,
            progress: ProgressBar::hidden(),
            painter,
            screenshot: exports.screenshot.clone().map(|path| (path, still)),
            gif: gif.transpose()?,
            wav: exports.wav.clone().map(|path| (path, WavRecorder::new())),
        };
        run.update(&capture.around, &mut capture.assets, &mut capture.sounds);
        capture.film(run)?;
        capture.around.dt = 1.0 / TICKS_PER_SECOND as f32;
        Ok(Some(capture))
    }

    /// Shows a film's progress, towards so many ticks if that is known.
    pub(super) fn expect(&mut self, ticks: Option<u32>) {
        if self.gif.is_some() || self.wav.is_some() {
            let bar =
                ticks.map_or_else(ProgressBar::no_length, |ticks| ProgressBar::new(ticks.into()));
            self.progress = bar.with_finish(ProgressFinish::AndClear);
        }
    }

    /// Watches the tick that has just been played.
    pub(super) fn tick(&mut self, run: &mut dyn Run) -> Result<()> {
        self.ticks += 1;
        self.progress.inc(1);
        if self.ticks > LONGEST_FILM_TICKS + OUTRO_TICKS
            && (self.gif.is_some() || self.wav.is_some())
        {
            return Err(Error::new("GIF and WAV exports are limited to an hour"));
        }
        self.around.time = self.ticks as f32 * self.around.dt;
        if run.status().outcome != Outcome::Playing {
            self.around.phase = Phase::Over;
        }
        run.update(&self.around, &mut self.assets, &mut self.sounds);
        if let Some((_, wav)) = &mut self.wav {
            wav.tick(&self.sounds, &self.assets);
        }
        self.sounds.clear();
        self.film(run)
    }

    pub(super) fn finish(mut self, run: &mut dyn Run) -> Result<()> {
        if run.status().outcome != Outcome::Playing {
            (0..OUTRO_TICKS).try_for_each(|_| self.tick(run))?;
        }
        if let Some((path, screen)) = self.screenshot.take() {
            self.around.screen = screen;
            output::write(&path, &self.paint(run)?.to_png())?;
        }
        if let Some((path, encoder)) = self.gif {
            output::write(&path, &encoder.into_inner().map_err(Error::new)?)?;
        }
        self.wav.map_or(Ok(()), |(path, wav)| output::write(&path, &wav.finish()))
    }

    fn film(&mut self, run: &dyn Run) -> Result<()> {
        if self.gif.is_none() || !self.ticks.is_multiple_of(GIF_TICKS_A_FRAME) {
            return Ok(());
        }
        let image = self.paint(run)?;
        let (size, mut rgba) = (image.size(), image.rgba().to_vec());
        let mut frame = gif::Frame::from_rgba_speed(
            size.x as u16,
            size.y as u16,
            &mut rgba,
            GIF_QUANTISER_SPEED,
        );
        frame.delay = GIF_DELAY_HUNDREDTHS;
        self.gif
            .iter_mut()
            .try_for_each(|(_, encoder)| encoder.write_frame(&frame))
            .map_err(Error::new)
    }

    fn paint(&mut self, run: &dyn Run) -> Result<Image> {
        self.scene.reset(self.around.screen);
        run.draw(&self.around, &mut self.scene);
        self.scene.translate(&self.words);
        self.painter.as_mut().expect("pictures were asked for").paint(&self.scene, &self.assets)
    }
}

fn start_gif(size: UVec2) -> Result<gif::Encoder<Vec<u8>>> {
    let mut encoder =
        gif::Encoder::new(Vec::new(), size.x as u16, size.y as u16, &[]).map_err(Error::new)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(Error::new)?;
    Ok(encoder)
}
