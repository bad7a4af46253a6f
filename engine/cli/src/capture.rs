//! Runs the view of a headless run, to export a screenshot, a GIF or a WAV file.

use std::fs;
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use coinop_app::LaunchOptions;
use coinop_app::storage::{backend, output};
use coinop_assets::{Assets, Error, Image, Result};
use coinop_audio::WavRecorder;
use coinop_core::{Outcome, TICKS_PER_SECOND};
use coinop_runtime::{GameDef, Run, headless_surroundings};
use coinop_scene::backend::{Painter, Translations, translate};
use coinop_scene::{OwnScreen, Phase, Scene, Screen, Sounds, Surroundings};
use glam::{UVec2, uvec2};
use indicatif::{ProgressBar, ProgressFinish};

use crate::args::ExportArgs;
use crate::host::Host;
use crate::outputs::{self, OutputKind};

const GIF_SIZE: UVec2 = uvec2(640, 360);
/// At 20 frames a second, a frame lasts a whole number both of ticks and of hundredths of a second.
const GIF_TICKS_PER_FRAME: u32 = 3;
const GIF_DELAY_HUNDREDTHS: u16 = 5;
/// The speed of colour quantisation, from 1 (best) to 30 (fastest).
const GIF_QUANTISER_SPEED: i32 = 10;
/// Capture continues this long after a win or a loss, to include the last animation and sound.
const OUTRO_TICKS: u32 = TICKS_PER_SECOND;
/// The longest GIF or WAV. An hour of sound is 691 MB.
const MAX_EXPORT_TICKS: u32 = 60 * 60 * TICKS_PER_SECOND;

/// The files that a command reads and writes, and how long it will play.
pub(crate) struct OutputPlan<'a> {
    pub(crate) exports: &'a ExportArgs,
    pub(crate) record: Option<&'a Path>,
    /// The files that the command has read, which no output may replace.
    pub(crate) inputs: Vec<PathBuf>,
    /// The upper limit on the length of the run, if one is known.
    pub(crate) ticks: Option<u32>,
}

/// An unnamed temporary file that a GIF or WAV is written to, so that it takes no memory and
/// an interrupted export leaves nothing behind.
struct TempOutput {
    path: PathBuf,
    file: fs::File,
}

/// The exports in progress.
pub(crate) struct Capture {
    assets: Assets,
    surroundings: Surroundings,
    end_screen: Option<OwnScreen>,
    scene: Scene,
    sounds: Sounds,
    translations: Translations,
    ticks: u32,
    progress: ProgressBar,
    painter: Option<Box<dyn Painter>>,
    screenshot: Option<(PathBuf, Screen)>,
    gif: Option<(TempOutput, gif::Encoder<BufWriter<fs::File>>)>,
    wav: Option<(TempOutput, WavRecorder<BufWriter<fs::File>>)>,
}

impl Capture {
    /// Checks the plan's outputs and length, and starts the exports if there are any.
    pub(crate) fn new(
        OutputPlan { exports, record, mut inputs, ticks }: OutputPlan<'_>,
        game: &GameDef,
        run: &mut dyn Run,
        host: &mut dyn Host,
        defaults: &LaunchOptions,
    ) -> Result<Option<Self>> {
        let has_gif_or_wav = exports.has_gif_or_wav();
        if let Some(ticks) = ticks.filter(|&ticks| has_gif_or_wav && ticks > MAX_EXPORT_TICKS) {
            return Err(Error::new(format!(
                "GIF and WAV exports are limited to an hour, which is {MAX_EXPORT_TICKS} ticks; \
                 this would be {ticks}"
            )));
        }
        let mut assets = Assets::new(game.assets.clone());
        if !exports.is_empty() {
            run.create_view(&mut assets)?;
            inputs.extend(assets.paths());
        }
        let replay_output = record.map(|path| (path, OutputKind::Replay));
        outputs::check(exports.outputs().chain(replay_output), &inputs)?;
        if exports.is_empty() {
            return Ok(None);
        }
        let needs_pictures = exports.screenshot.is_some() || exports.gif.is_some();
        let painter = if needs_pictures { Some(host.painter(defaults.graphics)?) } else { None };

        let translations =
            defaults.language.unwrap_or_default().load_translations([&game.assets])?;
        let screenshot_screen = exports.size.map_or(Screen::default(), Screen::new);
        let gif_screen = Screen::new(exports.size.unwrap_or(GIF_SIZE));
        let mut surroundings =
            headless_surroundings(game, run.players(), &assets, translations.clone());
        surroundings.screen = if exports.gif.is_some() { gif_screen } else { screenshot_screen };

        let new_encoder = |out| start_gif(out, gif_screen);
        let gif = exports.gif.as_deref().map(|path| TempOutput::new(path, new_encoder));
        let wav = exports.wav.as_deref().map(|path| TempOutput::new(path, WavRecorder::new));
        let progress = match ticks {
            _ if !has_gif_or_wav => ProgressBar::hidden(),
            Some(ticks) => ProgressBar::new(ticks.into()),
            None => ProgressBar::no_length(),
        };
        let mut capture = Self {
            assets,
            surroundings,
            end_screen: game.has_own_end_screen.then_some(OwnScreen::End),
            scene: Scene::default(),
            sounds: Sounds::default(),
            translations,
            ticks: 0,
            progress: progress.with_finish(ProgressFinish::AndClear),
            painter,
            screenshot: exports.screenshot.clone().map(|path| (path, screenshot_screen)),
            gif: gif.transpose()?,
            wav: wav.transpose()?,
        };
        run.update(&capture.surroundings, &mut capture.assets, &mut capture.sounds);
        capture.write_gif_frame(run)?;
        capture.surroundings.dt = 1.0 / TICKS_PER_SECOND as f32;
        Ok(Some(capture))
    }

    /// Records the tick that has just been played.
    pub(crate) fn tick(&mut self, run: &mut dyn Run) -> Result<()> {
        self.ticks += 1;
        self.progress.inc(1);
        self.surroundings.time = self.ticks as f32 * self.surroundings.dt;
        if run.status().outcome != Outcome::Playing {
            self.surroundings.phase = Phase::Over;
            self.surroundings.menu.own_screen = self.end_screen;
        }
        run.update(&self.surroundings, &mut self.assets, &mut self.sounds);
        if let Some((temp, wav)) = &mut self.wav {
            wav.tick(&self.sounds, &self.assets).map_err(|error| temp.error(&error))?;
        }
        self.sounds.clear();
        self.write_gif_frame(run)
    }

    pub(crate) fn finish(mut self, run: &mut dyn Run) -> Result<()> {
        if run.status().outcome != Outcome::Playing {
            for _ in 0..OUTRO_TICKS {
                self.tick(run)?;
            }
        }
        run.check_for_error()?;
        if let Some((path, screen)) = self.screenshot.take() {
            self.surroundings.screen = screen;
            run.settle_widgets(&self.surroundings, &self.assets);
            output::write(&path, &self.paint(run)?.to_png())?;
        }
        if let Some((temp, encoder)) = self.gif {
            let writer = encoder.into_inner().map_err(io::Error::other);
            temp.finish(writer.and_then(|mut writer| io::Write::flush(&mut writer)))?;
        }
        self.wav.map_or(Ok(()), |(temp, wav)| temp.finish(wav.finish()))
    }

    fn write_gif_frame(&mut self, run: &dyn Run) -> Result<()> {
        if self.gif.is_none() || !self.ticks.is_multiple_of(GIF_TICKS_PER_FRAME) {
            return Ok(());
        }
        let image = self.paint(run)?;
        let [width, height] = image.size().to_array().map(|side| side as u16);
        let mut rgba = image.rgba().to_vec();
        let mut frame = gif::Frame::from_rgba_speed(width, height, &mut rgba, GIF_QUANTISER_SPEED);
        frame.delay = GIF_DELAY_HUNDREDTHS;
        let Some((temp, encoder)) = &mut self.gif else { return Ok(()) };
        encoder.write_frame(&frame).map_err(|error| temp.error(&io::Error::other(error)))
    }

    fn paint(&mut self, run: &dyn Run) -> Result<Image> {
        self.scene.reset(self.surroundings.screen);
        run.draw(&self.surroundings, &mut self.scene);
        run.check_for_error()?;
        translate(&mut self.scene, &self.translations);
        self.painter.as_mut().expect("images have a painter").paint(&self.scene, &self.assets)
    }
}

impl TempOutput {
    /// Opens a temporary file for `path`, and an encoder that writes to it.
    fn new<E>(
        path: &Path,
        encoder: impl FnOnce(BufWriter<fs::File>) -> io::Result<E>,
    ) -> Result<(Self, E)> {
        let open = || {
            // The system's temporary folder is often in memory, so the output's folder is used.
            let file = match std::path::absolute(path)?.parent() {
                Some(folder) if !backend::is_stream(path) => tempfile::tempfile_in(folder)?,
                _ => tempfile::tempfile()?,
            };
            let encoder = encoder(BufWriter::new(file.try_clone()?))?;
            Ok((Self { path: path.to_owned(), file }, encoder))
        };
        open().map_err(|error| output::write_error(path, &error))
    }

    /// Copies the temporary file to the output path, unless the encoder failed.
    fn finish(mut self, encoded: io::Result<()>) -> Result<()> {
        let written = encoded.and_then(|()| backend::write_from(&self.path, &mut self.file));
        written.map_err(|error| self.error(&error))
    }

    fn error(&self, error: &io::Error) -> Error {
        output::write_error(&self.path, error)
    }
}

fn start_gif<W: io::Write>(out: W, screen: Screen) -> io::Result<gif::Encoder<W>> {
    let size = screen.pixels();
    let mut encoder =
        gif::Encoder::new(out, size.x as u16, size.y as u16, &[]).map_err(io::Error::other)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
    Ok(encoder)
}
