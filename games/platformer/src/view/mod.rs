//! The game's view: its camera, picture and sound. One unit is one pixel of the art.

mod actors;
mod art;
mod audio;
mod best_times;
mod custom_art;
mod effects;
mod hero;
mod hud;
mod lighting;
pub(crate) mod preview;
mod text;
mod theme_art;
mod tiles;

use std::collections::VecDeque;

use coinop::math::{Rect, Vec2, vec2};
use coinop::{
    Anchor, Assets, Camera2d, Colour, Filter, FollowCamera, Frame, Ghost, Phase, Request, Result,
    Scene, Sim, SoundBank, Sounds, View,
};

use crate::rules::{Event, Hero, Level, Platformer, PlayState, Theme, tile_rect, tiles_in};
use art::Art;
use audio::Sfx;
use custom_art::CustomArt;
use effects::Effects;
use hero::{HeroSprite, hero_feet, title_screen_feet};
pub(crate) use hud::{GOLD, PLUM};
pub(crate) use text::TITLE;
use theme_art::ThemeArt;
use tiles::TileRenderer;

/// The smallest area that the camera shows. It is scaled by the largest whole number that fits.
const BASE_CAMERA: Camera2d = Camera2d::new(Vec2::ZERO, vec2(320.0, 208.0)).pixel_exact();
/// A phone shows a little less, so that the hero is not tiny.
const SMALL_SCREEN_VIEW: Vec2 = vec2(256.0, 176.0);
/// On an upright title screen the ground is raised above the menu, by this fraction of the height.
const UPRIGHT_TITLE_LIFT: f32 = 0.46;
const DEAD_ZONE: Vec2 = vec2(10.0, 34.0);
const LOOK_AHEAD: Vec2 = vec2(52.0, 0.0);
/// The camera looks this far above the hero's feet.
const CAMERA_OFFSET: Vec2 = vec2(0.0, 20.0);
const SHAKE_PIXELS: f32 = 5.0;

pub(crate) struct PlatformerView {
    art: Art,
    sound_bank: SoundBank<Sfx>,
    was_skidding: bool,
    themes: Vec<ThemeArt>,
    /// The index of the level that `custom_art` and `best_ticks` were loaded for.
    loaded_level: Option<u32>,
    custom_art: Option<CustomArt>,
    best_ticks: Option<u32>,
    /// The index of the last level that was checked for a best time stored by the first release.
    migrated_level: Option<u32>,
    requests: VecDeque<Request>,
    camera: FollowCamera,
    effects: Effects,
    hero_sprite: HeroSprite,
    /// The run of a shared level's author.
    rival: Option<Ghost<Platformer>>,
}

impl View<Platformer> for PlatformerView {
    fn new(sim: &Sim<Platformer>, assets: &mut Assets) -> Result<Self> {
        let mut themes: Vec<ThemeArt> = Vec::new();
        for level in &sim.setup().content.levels {
            if themes.iter().all(|art| art.theme != level.theme) {
                themes.push(ThemeArt::load(level.theme, assets)?);
            }
        }
        let mut camera = FollowCamera::new(BASE_CAMERA);
        camera.dead_zone = DEAD_ZONE;
        camera.look_ahead = LOOK_AHEAD;
        camera.rest = Anchor::BOTTOM; // This aligns a level that is smaller than the screen.
        let mut view = Self {
            art: Art::load(assets)?,
            sound_bank: SoundBank::load(assets)?,
            was_skidding: false,
            themes,
            loaded_level: None,
            custom_art: None,
            best_ticks: None,
            migrated_level: None,
            requests: VecDeque::new(),
            camera,
            effects: Effects::new(assets),
            hero_sprite: HeroSprite::default(),
            rival: None,
        };
        view.resync(sim);
        Ok(view)
    }

    fn race(&mut self, ghost: Ghost<Platformer>) {
        self.rival = Some(ghost);
    }

    fn resync(&mut self, sim: &Sim<Platformer>) {
        self.reset(sim.state().current_level(&sim.setup().content), &sim.state().hero);
    }

    fn update(&mut self, frame: &Frame<Platformer>, assets: &mut Assets, sounds: &mut Sounds) {
        let content = &frame.setup.content;
        let level = frame.state.current_level(content);
        let Platformer { progress, hero, .. } = frame.state;
        let index = progress.level_index;
        if self.loaded_level.replace(index) != Some(index) {
            self.custom_art = Some(CustomArt::new(&content.art, index as usize, assets));
            self.best_ticks = best_times::best_ticks(level, &frame.progress);
        }
        // Migrate only in play: on the title screen, `progress` includes runs that used rewind.
        let is_live = frame.phase == Phase::Playing && !frame.is_watching;
        if is_live && self.migrated_level.replace(index) != Some(index) {
            self.requests.extend(best_times::migrate(level, &frame.progress));
        }
        if frame.events.contains(&Event::Cleared) && !frame.is_watching {
            self.requests.extend(best_times::store(level, progress.level_ticks, &frame.progress));
        }
        if frame.events.contains(&Event::LevelStarted) {
            self.reset(level, hero);
        }
        let speed = if progress.state == PlayState::Playing { hero.body.velocity.x } else { 0.0 };
        let look_ahead = Vec2::X * speed / content.tuning.run_speed;
        self.camera.framing.size =
            if frame.screen.is_small() { SMALL_SCREEN_VIEW } else { BASE_CAMERA.size };
        self.camera.follow(hero_feet(frame) - CAMERA_OFFSET, look_ahead, frame.dt);

        let visible = self.camera.camera(frame.screen).placement(frame.screen).visible;
        self.effects.update(frame, visible, self.theme_art(level).dust_colour);
        if let Some(rival) = &mut self.rival {
            rival.keep_up(frame.ticks);
        }
        self.hero_sprite.update(frame, &self.art);
        audio::play_events(&mut self.sound_bank, frame.events, sounds);
        if hero.skidding && !self.was_skidding {
            self.sound_bank.play(Sfx::Skid, sounds);
        }
        self.was_skidding = hero.skidding;
        audio::play_music(frame, self.theme_art(level).music, sounds);
    }

    fn draw(&self, frame: &Frame<Platformer>, scene: &mut Scene) {
        let Some(custom_art) = &self.custom_art else { return };
        let Self { art, effects, .. } = self;
        let time = frame.time;
        let level = frame.state.current_level(&frame.setup.content);
        let terrain = frame.state.terrain(&frame.setup.content);
        let theme = self.theme_art(level);
        let mut camera = self.camera.camera(frame.screen);
        // The camera only shakes upwards, so that nothing under the level is shown.
        camera.centre.y -= effects.shake.offset().y.abs() * SHAKE_PIXELS;
        let is_title = frame.phase == Phase::Title;
        if is_title && frame.screen.is_small() && frame.screen.aspect() < 1.0 {
            camera.centre.y += camera.placement(frame.screen).visible.size().y * UPRIGHT_TITLE_LIFT;
            let ground = camera.to_hud(frame.screen, level.grid.bounds().max).y;
            scene
                .hud
                .rect(Rect { min: vec2(0.0, ground), max: frame.screen.size() }.grown(1.0), PLUM);
        }
        scene.canvas.camera = camera;
        scene.canvas.filter = Filter::Nearest;
        let visible = camera.placement(frame.screen).visible;

        theme.draw_background(scene, level.grid.bounds().max.y, time);
        custom_art.draw(scene, time, false);
        let canvas = &mut scene.canvas;
        let tiles = TileRenderer { level, terrain, theme, art, custom_art, effects, time };
        tiles.draw_scenery(canvas, visible);
        if level.theme == Theme::Cavern {
            tiles.draw_roof_crystals(canvas, visible);
        }
        actors::draw_poles(frame, art, canvas, visible);
        tiles.draw_lifts(canvas, visible, frame.state.progress.life_ticks, frame.blend);
        tiles.draw(canvas, visible);
        actors::draw_actors(frame, art, canvas.layer(lighting::ACTOR_LAYER));
        if let Some(rival) = &self.rival {
            hero::draw_rival(rival.state(), art, canvas, time);
        }
        effects.draw(art, scene);
        let feet = if is_title { title_screen_feet(frame, visible) } else { hero_feet(frame) };
        // `steadied` snaps the hero to a screen pixel, so that he does not jitter.
        self.hero_sprite.draw(frame, art, scene, camera.steadied(frame.screen, feet));
        custom_art.draw(scene, time, true);
        lighting::light_level(&tiles, feet, visible, &mut scene.lighting);
        if !is_title {
            hud::draw(frame, art, self.best_ticks, &mut scene.hud);
        }
    }

    fn draw_colliders(&self, frame: &Frame<Platformer>, scene: &mut Scene) {
        let terrain = frame.state.terrain(&frame.setup.content);
        let hero = frame.state.hero.hitbox();
        for tile in tiles_in(hero.grown(40.0)).filter(|&tile| terrain.type_at(tile).is_solid()) {
            scene.canvas.collider(tile_rect(tile), Colour::WHITE);
        }
        for rect in frame.state.actors.iter().filter_map(|(_, actor)| actor.hitbox()) {
            scene.canvas.collider(rect, Colour::hex(0xff4060));
        }
        scene.canvas.collider(hero, Colour::hex(0x40ff90));
    }

    fn request(&mut self) -> Option<Request> {
        self.requests.pop_front()
    }

    fn summary(&self, sim: &Sim<Platformer>) -> String {
        let progress = &sim.state().progress;
        let score = format!("{} {}", text::SCORE, progress.score);
        if progress.state != PlayState::Won {
            return score;
        }
        let time = text::RaceTime(progress.level_ticks);
        let best = text::RaceTime(progress.level_ticks.min(self.best_ticks.unwrap_or(u32::MAX)));
        format!("{score}\n{} {time}  ·  {} {best}", text::TIME, text::BEST)
    }
}

impl PlatformerView {
    /// Snaps the camera to the hero, and ends every effect and animation.
    fn reset(&mut self, level: &Level, hero: &Hero) {
        self.camera.bounds = Some(level.grid.bounds());
        self.camera.snap(hero.body.feet - CAMERA_OFFSET);
        self.effects.clear();
        self.hero_sprite = HeroSprite::default();
    }

    fn theme_art(&self, level: &Level) -> &ThemeArt {
        self.themes.iter().find(|art| art.theme == level.theme).unwrap_or(&self.themes[0])
    }
}
