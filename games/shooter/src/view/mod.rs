//! The game's view, which draws the planes, the enemies and the HUD, and plays the sounds.

mod art;
mod audio;
mod banners;
mod effects;
mod enemies;
mod frame;
mod layer;
mod layout;
mod lighting;
pub(crate) mod palette;
mod panels;
mod players;
pub(crate) mod preview;
mod scenery;
mod status_bar;
pub(crate) mod strings;

use coinop::math::{Rect, Vec2, vec2};
use coinop::{
    Assets, Backdrop, Camera2d, Canvas, Colour, Ghost, Input, Phase, Result, Scene, Sim, SoundBank,
    Sounds, TICKS_PER_SECOND, View, ease,
};

use crate::bulletml::PatternFault;
use crate::content::{FIELD, Terrain};
use crate::rules::{EventKind, RunState, Shooter};
use art::Art;
use audio::Audio;
use effects::Effects;
use frame::{Frame, is_boss_battle, seconds_in_state};
use palette::{GOLD, NAVY, RED};
use players::PlayersView;
use scenery::Scenery;

/// The title screen shows at least this much of the ground, in pixels.
const TITLE_VIEW_SIZE: Vec2 = vec2(560.0, 420.0);
const FADE_SECONDS: f32 = 0.4;
const SCORE_HALF_LIFE_SECONDS: f32 = 0.06;
/// The ground darkens to this tint in a boss battle, so that the bullets stand out.
const BOSS_TINT: Colour = Colour::hex(0xb0b0c8);
const TINT_HALF_LIFE_SECONDS: f32 = 0.5;

pub(crate) struct ShooterView {
    art: Art,
    scenery: Scenery,
    players: PlayersView,
    effects: Effects,
    sound_bank: SoundBank<Audio>,
    /// How far the displayed score lags behind `score`, as it counts up.
    score_lag: f32,
    score: u64,
    boss_tint_amount: f32,
    /// This is true from when the mouse moves until a key or a stick steers.
    mouse_steers: bool,
    /// The last error in a bullet pattern, whose message stays on screen.
    fault: Option<PatternFault>,
    /// The run of a shared stage's author.
    rival: Option<Ghost<Shooter>>,
}

impl View<Shooter> for ShooterView {
    fn new(sim: &Sim<Shooter>, assets: &mut Assets) -> Result<Self> {
        Ok(Self {
            scenery: Scenery::load(assets)?,
            art: Art::load(assets)?,
            players: PlayersView::default(),
            effects: Effects::new(assets),
            sound_bank: SoundBank::load(assets)?,
            score_lag: 0.0,
            score: sim.state().progress.score,
            boss_tint_amount: 0.0,
            mouse_steers: false,
            fault: None,
            rival: None,
        })
    }

    fn race(&mut self, ghost: Ghost<Shooter>) {
        self.rival = Some(ghost);
    }

    fn resync(&mut self, sim: &Sim<Shooter>) {
        self.effects.clear();
        self.score = sim.state().progress.score;
        self.score_lag = 0.0;
    }

    /// Converts the pointer to field coordinates for the player who has the mouse.
    fn translate(&mut self, frame: &Frame<'_>, player: usize, input: &mut Input) {
        if player != frame.devices.pointer_player {
            return;
        }
        self.mouse_steers &= input.movement() == Vec2::ZERO;
        if let Some(pointer) = frame.devices.pointer.filter(|_| self.mouse_steers) {
            let position = camera(frame).from_hud(frame.screen, pointer).round();
            input.pointer = Some([position.x as i16, position.y as i16]);
        }
    }

    fn update(&mut self, frame: &Frame<'_>, _assets: &mut Assets, sounds: &mut Sounds) {
        let progress = &frame.state.progress;
        self.mouse_steers |=
            frame.phase == Phase::Playing && frame.devices.pointer_motion != Vec2::ZERO;
        let lag = self.score_lag + progress.score.saturating_sub(self.score) as f32;
        self.score_lag = ease::follow(lag, 0.0, SCORE_HALF_LIFE_SECONDS, frame.dt);
        self.score = progress.score;
        for event in frame.events {
            if let EventKind::PatternFailed(fault) = event.kind {
                self.fault = Some(fault);
            }
        }

        let has_boss = is_boss_battle(frame);
        self.boss_tint_amount =
            ease::follow(self.boss_tint_amount, has_boss.into(), TINT_HALF_LIFE_SECONDS, frame.dt);
        let scroll_speed_scale = match progress.state {
            RunState::Results => 4.0,
            _ if has_boss => 2.2,
            _ => 1.0,
        };
        self.scenery.update(scroll_speed_scale, frame.dt);
        self.players.update(frame);
        if let Some(rival) = &mut self.rival {
            rival.keep_up(frame.ticks);
        }
        let wreck_exploded = self.effects.update(frame);
        self.sound_bank.update(frame.dt);
        audio::play(&mut self.sound_bank, frame, sounds);
        if wreck_exploded {
            self.sound_bank.play(Audio::Bomb, sounds);
        }
    }

    fn draw(&self, frame: &Frame<'_>, scene: &mut Scene) {
        let canvas = &mut scene.canvas;
        if frame.phase == Phase::Title {
            return self.draw_title(frame, canvas);
        }
        scene.backdrop = Backdrop::gradient(NAVY, NAVY.mix(Colour::BLACK, 0.4));
        canvas.camera = camera(frame);
        let field = layout::field_area(frame.screen);
        canvas.camera.centre += self.effects.shake_offset();
        let visible = canvas.camera.placement(frame.screen).visible;
        let tint = Colour::WHITE.mix(BOSS_TINT, self.boss_tint_amount);
        self.scenery.draw(terrain(frame), tint, visible, canvas);
        enemies::draw(frame, &self.art, canvas);
        if let Some(rival) = &self.rival {
            players::draw_rival(rival.state(), &self.art, frame.time, canvas);
        }
        self.players.draw(frame, &self.art, canvas);
        self.effects.draw(&self.art, canvas);
        self.effects.add_lights(frame, &mut scene.lighting);
        lighting::light_shots(frame, &mut scene.lighting);

        let hud = &mut scene.hud;
        if field.min.y > 1.0 {
            let size = frame.screen.size();
            hud.rect(Rect::new(0.0, 0.0, size.x, field.min.y), NAVY);
            hud.rect(Rect::new(0.0, field.max.y, size.x, size.y - field.max.y), NAVY);
        }
        let score = self.score.saturating_sub(self.score_lag as u64);
        panels::draw_border(field, hud);
        match layout::Shape::of(frame.screen) {
            layout::Shape::Wide => panels::draw(frame, field, score, &self.art, hud),
            shape => status_bar::draw(frame, shape, field, score, &self.art, hud),
        }
        banners::draw(frame, field, hud);
        let fade_opacity = fade_opacity(frame);
        if fade_opacity > 0.0 {
            hud.rect(field, NAVY.faded(fade_opacity));
        }
        if let Some(PatternFault { pattern_index, line, limit }) = self.fault {
            let name = &frame.setup.content.patterns[usize::from(pattern_index)].name;
            let message = format_args!("{}: {name}:{line}: {limit}", strings::PATTERN_FAILED);
            let label = hud.text(message, vec2(field.centre().x, field.max.y - 110.0));
            label.size(20.0).colour(RED).outline(NAVY).wrap(field.size().x - 40.0);
        }
    }

    fn draw_colliders(&self, frame: &Frame<'_>, scene: &mut Scene) {
        let game = frame.state;
        let tuning = &frame.setup.content.tuning;
        let canvas = scene.canvas.layer(layer::HITBOXES);
        for enemy in game.enemies() {
            canvas.collider(enemy.body(game.stage(frame.setup)), RED);
        }
        for player in game.players.iter().filter(|player| player.is_on_field()) {
            canvas.collider(player.body(tuning), GOLD);
            players::draw_hitbox(&tuning.hitbox, player.position, 1.0, NAVY, canvas);
        }
        // Only a bullet's centre can hit.
        for bullet in game.bullets.iter() {
            canvas.collider(Rect::centred(bullet.position, Vec2::splat(2.0)), NAVY);
        }
    }

    fn summary(&self, sim: &Sim<Shooter>) -> String {
        let progress = &sim.state().progress;
        format!("{} {}\n{} {}", strings::SCORE, progress.score, strings::STAGE, progress.level)
    }
}

impl ShooterView {
    /// Draws two planes over the selected stage's terrain, clear of the title menu.
    fn draw_title(&self, frame: &Frame<'_>, canvas: &mut Canvas) {
        canvas.camera = Camera2d::new(FIELD.centre(), TITLE_VIEW_SIZE);
        let visible = canvas.camera.placement(frame.screen).visible;
        self.scenery.draw(terrain(frame), Colour::WHITE, visible, canvas);
        let anchors = match frame.screen.aspect() < 1.0 {
            true => [vec2(0.38, 0.32), vec2(0.62, 0.38)],
            false => [vec2(0.66, 0.5), vec2(0.78, 0.66)],
        };
        for (index, anchor) in anchors.into_iter().enumerate() {
            let swing = frame.time * 0.9 + index as f32 * 0.7;
            let drift = vec2(44.0 * swing.sin(), 10.0 * (swing * 1.7).cos());
            let position = visible.min + visible.size() * anchor + drift;
            let bank = swing.cos();
            players::draw_plane(self.art.player(index, bank, frame.time), bank, position, canvas);
        }
    }
}

/// The camera sees past the field's top and bottom if it is shorter than the screen, and `draw`
/// covers that up.
fn camera(frame: &Frame<'_>) -> Camera2d {
    let field = layout::field_area(frame.screen);
    let scale = FIELD.size().y / field.size().y;
    let centre = FIELD.centre() + (frame.screen.size() / 2.0 - field.centre()) * scale;
    Camera2d::new(centre, FIELD.size().with_y(frame.screen.size().y * scale)).clipped()
}

/// The terrain to draw, which is always the sea during the ending.
fn terrain(frame: &Frame<'_>) -> Terrain {
    let state = frame.state.progress.state;
    let is_ending =
        state == RunState::Ending || (state == RunState::Won && Shooter::has_ending(frame.setup));
    if is_ending { Terrain::Sea } else { frame.state.stage(frame.setup).terrain }
}

/// The opacity of the fade that hides the change of terrain after a stage's results.
fn fade_opacity(frame: &Frame<'_>) -> f32 {
    let progress = &frame.state.progress;
    let seconds = seconds_in_state(frame);
    let seconds_from_change = match (progress.state, progress.state.duration_ticks()) {
        (RunState::Results, Some(ticks)) => ticks as f32 / TICKS_PER_SECOND as f32 - seconds,
        (RunState::Battle | RunState::Ending, _) if frame.ticks > progress.state_ticks => seconds,
        _ => FADE_SECONDS,
    };
    1.0 - ease::smoothstep(seconds_from_change / FADE_SECONDS)
}
