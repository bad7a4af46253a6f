//! The game's view. The player is drawn as a firefly, dots as sparks, energizers (power pellets)
//! as moonflowers, ghosts as garden creatures and walls as hedges.
//!
//! `view_3d` draws it in 3D and `view_2d` draws it in 2D. The other modules serve both.

mod animation;
mod audio;
pub(crate) mod brush_icons;
mod coordinates;
mod hud;
mod icons;
pub(crate) mod palette;
mod popups;
mod scenery;
mod targets;
mod view_2d;
mod view_3d;

use coinop::math::{Rect, Vec2};
use coinop::{
    Assets, Bloom, Colour, Ghost, Handle, Image, Phase, Request, Result, Scene, Shake, Sim,
    SoundBank, Sounds, View, ease,
};

use crate::rules::{Event, MazeChase, RoundState};
pub(crate) use animation::position_of;
use animation::{Frame, Poses, seconds_in_state, state_seconds_left};
use audio::Audio;
use coordinates::{to_pixels, to_world};
use hud::Hud;
pub(crate) use hud::{SHOW_TARGETS, TOGGLE_2D_VIEW};
use icons::{Icon, Icons};
use palette::LevelColours;
use popups::Popups;
use view_3d::View3d;

const RIVAL_TILES: f32 = 1.4;
const MAX_SHAKE_TILES: f32 = 0.45;
/// How long the screen takes to fade out or in between lives and levels.
const FADE_SECONDS: f32 = 0.25;
const IS_2D_KEY: &str = "2d-view";

pub(crate) struct MazeView {
    view_3d: View3d,
    atlas_2d: Handle<Image>,
    poses: Poses,
    popups: Popups,
    hud: Hud,
    audio: SoundBank<Audio>,
    shake: Shake,
    /// It is `None` until the stored preference has been read.
    prefers_2d: Option<bool>,
    request: Option<Request>,
    shows_targets: bool,
    icons: Icons,
    /// The run of a shared level's author.
    rival: Option<Ghost<MazeChase>>,
}

impl View<MazeChase> for MazeView {
    fn new(sim: &Sim<MazeChase>, assets: &mut Assets) -> Result<Self> {
        let state = sim.state();
        Ok(Self {
            view_3d: View3d::new(&sim.setup().content, state.level, assets)?,
            atlas_2d: assets.load("atlas.png")?,
            poses: Poses::new(state),
            popups: Popups::default(),
            hud: Hud::new(state, assets)?,
            audio: SoundBank::load(assets)?,
            shake: Shake::default(),
            prefers_2d: None,
            request: None,
            shows_targets: false,
            icons: Icons::load(assets)?,
            rival: None,
        })
    }

    fn reload(&mut self, sim: &Sim<MazeChase>, assets: &mut Assets) -> Result<()> {
        let Self { prefers_2d, shows_targets, .. } = *self;
        let new = Self::new(sim, assets)?;
        *self = Self { prefers_2d, shows_targets, rival: self.rival.take(), ..new };
        Ok(())
    }

    fn race(&mut self, ghost: Ghost<MazeChase>) {
        self.rival = Some(ghost);
    }

    fn resync(&mut self, sim: &Sim<MazeChase>) {
        self.poses = Poses::new(sim.state());
        self.popups = Popups::default();
        self.hud.displayed_score = sim.state().score as f32;
        self.view_3d.particles.clear();
    }

    fn update(&mut self, frame: &Frame<'_>, assets: &mut Assets, sounds: &mut Sounds) {
        // The first level loaded every file that a later level needs, so this cannot fail.
        if frame.state.level != self.view_3d.level
            && let Ok(view_3d) = View3d::new(&frame.setup.content, frame.state.level, assets)
        {
            self.view_3d = view_3d;
        }
        let prefers_2d = self.prefers_2d.get_or_insert(frame.progress.get(IS_2D_KEY).is_some());
        if frame.phase == Phase::Playing {
            self.shows_targets ^= frame.devices.is_pressed(SHOW_TARGETS);
            if frame.devices.is_pressed(TOGGLE_2D_VIEW) {
                *prefers_2d ^= true;
                let value = if *prefers_2d { "1" } else { "" }.into();
                self.request = Some(Request::StorePreference { key: IS_2D_KEY.into(), value });
            }
        }
        for event in frame.events {
            match event {
                Event::Caught => self.shake.add(0.9),
                Event::AteEnergizer(_) | Event::AteGhost { .. } => self.shake.add(0.55),
                _ => {}
            }
        }
        if let Some(rival) = &mut self.rival {
            rival.keep_up(frame.ticks);
        }
        self.shake.update(frame);
        self.poses.update(frame);
        self.view_3d.update(frame, &self.poses);
        self.popups.update(frame);
        self.hud.update(frame);
        audio::play(&mut self.audio, frame, sounds);
    }

    fn draw(&self, frame: &Frame<'_>, scene: &mut Scene) {
        scene.backdrop = LevelColours::for_level(frame.state.level).backdrop;
        let shake = self.shake.offset() * MAX_SHAKE_TILES;
        if self.is_2d(frame) {
            scene.canvas.camera = view_2d::camera(frame, self.poses.player.position, shake);
            view_2d::draw(frame, self.atlas_2d, &self.popups, &mut scene.canvas);
        } else {
            scene.bloom = Some(Bloom::new(0.6));
            self.view_3d.draw(frame, &self.poses, shake, &mut scene.world);
        }
        if frame.phase == Phase::Title {
            return;
        }
        let to_hud = self.hud_projection(frame, scene);
        if self.shows_targets {
            targets::draw(frame, &self.poses, &to_hud, &mut scene.hud);
        }
        if let Some(rival) = &self.rival {
            let position = position_of(rival.state().player.pixel);
            let size = to_hud(position).distance(to_hud(position + Vec2::X * RIVAL_TILES));
            self.icons.draw(&mut scene.hud, Icon::Player, to_hud(position), size).opacity(0.5);
        }
        self.popups.draw(&to_hud, &mut scene.hud);
        let fade = fade_opacity(frame);
        if fade > 0.0 {
            let screen = Rect { min: Vec2::ZERO, max: frame.screen.size() };
            scene.hud.rect(screen.grown(2.0), palette::NAVY.faded(fade));
        }
        self.hud.draw(frame, self.is_2d(frame), &mut scene.hud);
    }

    /// Outlines each actor's tile, because actors collide by sharing a tile.
    fn draw_colliders(&self, frame: &Frame<'_>, scene: &mut Scene) {
        let to_hud = self.hud_projection(frame, scene);
        let ghosts = frame.state.ghosts.iter().map(|ghost| (ghost.tile(), Colour::hex(0xff4060)));
        for (tile, colour) in ghosts.chain([(frame.state.player.tile(), Colour::hex(0x40ff90))]) {
            let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y, Vec2::ZERO];
            let points = corners.map(|corner| to_hud(tile.as_vec2() + corner - 0.5));
            for ends in points.windows(2) {
                scene.hud.line(ends[0], ends[1], 2.0, colour);
            }
        }
    }

    fn request(&mut self) -> Option<Request> {
        self.request.take()
    }

    fn summary(&self, sim: &Sim<MazeChase>) -> String {
        format!("Score {}\nLevel {}", sim.state().score, sim.state().level)
    }
}

impl MazeView {
    fn is_2d(&self, frame: &Frame<'_>) -> bool {
        self.prefers_2d == Some(true) && frame.phase != Phase::Title
    }

    fn hud_projection(&self, frame: &Frame<'_>, scene: &Scene) -> impl Fn(Vec2) -> Vec2 + use<> {
        let screen = frame.screen;
        let camera_2d = self.is_2d(frame).then_some(scene.canvas.camera);
        let camera_3d = scene.world.camera;
        move |at| match camera_2d {
            Some(camera) => camera.to_hud(screen, to_pixels(at)),
            // Only a point far below the screen can be behind the camera.
            None => camera_3d.to_hud(screen, to_world(at, 0.35)).unwrap_or(screen.size() * 2.0),
        }
    }
}

/// The opacity of the fade that hides the actors being reset for the next life or level.
fn fade_opacity(frame: &Frame<'_>) -> f32 {
    let state = frame.state;
    let seconds_from_reset = match state.round {
        RoundState::Ready if frame.ticks > state.round_state_ticks => seconds_in_state(frame),
        RoundState::Dying if state.lives > 0 => state_seconds_left(frame),
        RoundState::Cleared if !state.is_last_level(frame.setup) => state_seconds_left(frame),
        _ => FADE_SECONDS,
    };
    1.0 - ease::smoothstep(seconds_from_reset / FADE_SECONDS)
}
