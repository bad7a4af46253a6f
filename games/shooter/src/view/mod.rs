//! Squall Line's look and sound: seaplanes against a brass air fleet.

mod art;
mod audio;
mod banners;
mod effects;
mod fleet;
pub(crate) mod palette;
mod panels;
mod planes;
mod scenery;
pub(crate) mod words;

use coinop::math::{Rect, Vec2, vec2};
use coinop::{
    Assets, Backdrop, Camera2d, Canvas, Colour, Input, Phase, Result, Scene, Screen, Sim, Sounds,
    Sprite, TICKS_PER_SECOND, View, ease,
};

use crate::bulletml::Fault;
use crate::rules::{Act, FIELD, Land, Shooter, What};
use art::Art;
use audio::Audio;
use effects::Effects;
use palette::{ALARM, GOLD, INK};
use planes::Planes;
use scenery::Scenery;

type Frame<'a> = coinop::Frame<'a, Shooter>;

/// The canvas's layers, from the back.
mod layer {
    pub(super) const GROUND: i8 = 0;
    pub(super) const SHADOWS: i8 = 1;
    pub(super) const BOSSES: i8 = 2;
    pub(super) const ENEMIES: i8 = 3;
    pub(super) const SHOTS: i8 = 4;
    pub(super) const EFFECTS: i8 = 5;
    pub(super) const PICKUPS: i8 = 6;
    pub(super) const PLANES: i8 = 7;
    pub(super) const BULLETS: i8 = 8;
    pub(super) const MARKS: i8 = 9;
}

/// How much of the ground the title screen shows, at the least.
const TITLE_SIGHT: Vec2 = vec2(560.0, 420.0);
const SHADOW_OFFSET: Vec2 = vec2(20.0, 38.0);
const FADE_SECONDS: f32 = 0.4;
const SCORE_HALF_LIFE: f32 = 0.06;
/// The ground darkens under a boss, so that its bullets stand out.
const BOSS_LIGHT: Colour = Colour::hex(0xb0b0c8);
const GLOOM_HALF_LIFE: f32 = 0.5;

pub(crate) struct SquallLine {
    art: Art,
    scenery: Scenery,
    planes: Planes,
    effects: Effects,
    audio: Audio,
    /// How far the shown score is behind the real one.
    score_owed: f32,
    score: u64,
    gloom: f32,
    /// From when the mouse moves until a key or a stick steers.
    mouse_steers: bool,
    fault: Option<Fault>,
}

impl View<Shooter> for SquallLine {
    fn new(sim: &Sim<Shooter>, assets: &mut Assets) -> Result<Self> {
        Ok(Self {
            scenery: Scenery::load(assets)?,
            art: Art::load(assets)?,
            planes: Planes::default(),
            effects: Effects::new(assets),
            audio: Audio::load(assets)?,
            score_owed: 0.0,
            score: sim.state().progress.score,
            gloom: 0.0,
            mouse_steers: false,
            fault: None,
        })
    }

    fn resync(&mut self, sim: &Sim<Shooter>) {
        self.effects.clear();
        (self.score, self.score_owed) = (sim.state().progress.score, 0.0);
    }

    /// The mouse belongs to the last player, who sits nearest to it.
    fn translate(&mut self, frame: &Frame<'_>, player: usize, input: &mut Input) {
        if player != frame.devices.pointer_player {
            return;
        }
        self.mouse_steers &= input.movement() == Vec2::ZERO;
        if let Some(pointer) = frame.devices.pointer.filter(|_| self.mouse_steers) {
            let place = camera(frame).from_hud(frame.screen, pointer).round();
            input.pointer = Some([place.x as i16, place.y as i16]);
        }
    }

    fn update(&mut self, frame: &Frame<'_>, _assets: &mut Assets, sounds: &mut Sounds) {
        let progress = &frame.state.progress;
        self.mouse_steers |=
            frame.phase == Phase::Playing && frame.devices.pointer_motion != Vec2::ZERO;
        let owed = self.score_owed + progress.score.saturating_sub(self.score) as f32;
        self.score_owed = ease::follow(owed, 0.0, SCORE_HALF_LIFE, frame.dt);
        self.score = progress.score;
        for event in frame.events {
            if let What::PatternStopped(fault) = event.what {
                self.fault = Some(fault);
            }
        }

        let is_boss_battle = banners::is_boss_battle(frame);
        self.gloom = ease::follow(self.gloom, f32::from(is_boss_battle), GLOOM_HALF_LIFE, frame.dt);
        let pace = match progress.act {
            Act::Tally => 4.0,
            _ if is_boss_battle => 2.2,
            _ => 1.0,
        };
        self.scenery.update(pace, frame.dt);
        self.planes.update(frame);
        let wreck_burst = self.effects.update(frame);
        self.audio.update(frame, wreck_burst, sounds);
    }

    fn draw(&self, frame: &Frame<'_>, scene: &mut Scene) {
        let canvas = &mut scene.canvas;
        if frame.phase == Phase::Title {
            return self.draw_title(frame, canvas);
        }
        scene.backdrop = Backdrop::gradient(INK, INK.mix(Colour::BLACK, 0.4));
        canvas.camera = camera(frame);
        let field = field_on_hud(frame);
        canvas.camera.centre += self.effects.jolt();
        let visible = canvas.camera.placement(frame.screen).visible;
        let light = Colour::WHITE.mix(BOSS_LIGHT, self.gloom);
        self.scenery.draw(land(frame), light, visible, canvas);
        fleet::draw(frame, &self.art, canvas);
        self.planes.draw(frame, &self.art, canvas);
        self.effects.draw(&self.art, canvas);

        let hud = &mut scene.hud;
        if field.min.y > 1.0 {
            let cover = Rect::new(field.min.x, 0.0, field.size().x, field.min.y);
            hud.rect(cover, INK);
            hud.rect(cover.moved(Vec2::Y * field.max.y), INK);
        }
        banners::draw(frame, field, hud);
        let darkness = darkness(frame);
        if darkness > 0.0 {
            hud.rect(field, INK.faded(darkness));
        }
        let score = self.score.saturating_sub(self.score_owed as u64);
        panels::draw(frame, field, score, &self.art, hud);
        if let Some(Fault { pattern, line, limit }) = self.fault {
            let name = frame.setup.content.patterns[usize::from(pattern)].name();
            let message = format_args!("{}: {name}:{line}: {limit}", words::PATTERN_STOPPED);
            let label = hud.text(message, vec2(field.centre().x, field.max.y - 110.0));
            label.size(20.0).colour(ALARM).outline(INK).wrap(field.size().x - 40.0);
        }
    }

    fn draw_colliders(&self, frame: &Frame<'_>, scene: &mut Scene) {
        let (game, tuning) = (frame.state, &frame.setup.content.tuning);
        let canvas = scene.canvas.layer(layer::MARKS);
        for (_, enemy) in game.enemies.iter() {
            canvas.collider(enemy.body(game.stage(frame.setup)), ALARM);
        }
        for pilot in game.pilots.iter().filter(|pilot| pilot.is_in_play()) {
            canvas.collider(Rect::centred(pilot.position, tuning.body), GOLD);
            planes::outline(&tuning.hull, pilot.position, 1.0, INK, canvas);
        }
        // Only a bullet's centre can hit.
        for bullet in game.swarm.iter() {
            canvas.collider(Rect::centred(bullet.position, Vec2::splat(2.0)), INK);
        }
    }

    fn summary(&self, sim: &Sim<Shooter>) -> String {
        let progress = &sim.state().progress;
        format!("{} {}\n{} {}", words::SCORE, progress.score, words::STAGE, progress.level)
    }
}

impl SquallLine {
    /// The planes cruise over the chosen stage, clear of the shell's menu.
    fn draw_title(&self, frame: &Frame<'_>, canvas: &mut Canvas) {
        canvas.camera = Camera2d::new(FIELD.centre(), TITLE_SIGHT);
        let visible = canvas.camera.placement(frame.screen).visible;
        self.scenery.draw(land(frame), Colour::WHITE, visible, canvas);
        for (seat, anchor) in [vec2(0.66, 0.5), vec2(0.78, 0.66)].into_iter().enumerate() {
            let swing = frame.time * 0.9 + seat as f32 * 0.7;
            let place = visible.min
                + visible.size() * anchor
                + vec2(44.0 * swing.sin(), 10.0 * (swing * 1.7).cos());
            planes::draw_plane(&self.art, seat, swing.cos(), frame.time, place, false, canvas);
        }
    }
}

/// Leaves room for the instruments. On a tall screen it sees past the field, and the HUD covers that.
fn camera(frame: &Frame<'_>) -> Camera2d {
    let spare_height = frame.screen.size().y / Screen::MIN_SIZE.y;
    Camera2d::new(FIELD.centre(), FIELD.size() * vec2(1.0, spare_height)).clipped()
}

fn field_on_hud(frame: &Frame<'_>) -> Rect {
    let [min, max] =
        [FIELD.min, FIELD.max].map(|corner| camera(frame).to_hud(frame.screen, corner));
    Rect { min, max }
}

/// The ending flies home over the first stage's sea.
fn land(frame: &Frame<'_>) -> Land {
    let (act, setup) = (frame.state.progress.act, frame.setup);
    let is_home = act == Act::Ending || (act == Act::Won && Shooter::has_ending(setup));
    if is_home { Land::Sea } else { frame.state.stage(frame.setup).land }
}

/// Where to draw a thing that has just moved by `velocity`, so that it glides on any display.
fn shown(frame: &Frame<'_>, position: Vec2, velocity: Vec2) -> Vec2 {
    position - velocity * (1.0 - frame.blend)
}

/// Makes a sprite into its own shadow on the ground.
fn cast_shadow(sprite: &mut Sprite) -> &mut Sprite {
    sprite.position += SHADOW_OFFSET;
    sprite.scale(0.62).tint(Colour::BLACK).opacity(0.26)
}

fn act_seconds(frame: &Frame<'_>) -> f32 {
    (frame.state.progress.clock as f32 + frame.blend) / TICKS_PER_SECOND as f32
}

/// A fade hides the change of ground after a tally.
fn darkness(frame: &Frame<'_>) -> f32 {
    let (progress, seconds) = (&frame.state.progress, act_seconds(frame));
    let from_cut = match (progress.act, progress.act.ticks()) {
        (Act::Tally, Some(ticks)) => ticks as f32 / TICKS_PER_SECOND as f32 - seconds,
        (Act::Battle | Act::Ending, _) if frame.ticks > progress.clock => seconds,
        _ => FADE_SECONDS,
    };
    1.0 - ease::smoothstep(from_cut / FADE_SECONDS)
}
