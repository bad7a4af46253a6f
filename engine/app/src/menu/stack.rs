//! The stack of open menu pages, with the sounds and thumbnails that they share.

use coinop_assets::{Assets, Handle, Result, Sound, embed_assets};
use coinop_runtime::LevelList;
use coinop_scene::backend::{UiHost, UiSound, game_scene, game_scene_mut};
use coinop_scene::{Scene, Sounds, Surroundings, ease};
use glam::Vec3;

use super::command::{MenuCommand, Page};
use super::items::{Layout, Menu};
use super::placement::is_narrow;
use super::thumbnails::Thumbnails;
use super::title_art::TitleArt;
use super::widgets::MenuWidgets;

const LAYER: i8 = 110;
/// How far a 3D view slides right to clear a menu on the left, in HUD units.
const CAMERA_SHIFT: f32 = 190.0;
/// Where the menu is at the bottom, the view slides up by this fraction of its height.
const NARROW_CAMERA_SHIFT: f32 = 0.13;
const CAMERA_SHIFT_SECONDS: f32 = 0.5;

struct OpenPage {
    page: Page,
    /// Each page has its own widgets, so that it keeps its focus while other pages cover it.
    ui: UiHost,
    /// The seconds for which it has been shown, or `None` before its first pass.
    age: Option<f32>,
}

#[derive(Default)]
pub(crate) struct MenuStack {
    /// The open pages from the bottom up.
    pages: Vec<OpenPage>,
    /// The top page's menu.
    menu: Option<Menu>,
    /// The screen, theme and prompts that the widgets are laid out with.
    pub(crate) frame: Surroundings,
    /// What the widgets have returned and the app has not yet carried out.
    pub(crate) commands: Vec<MenuCommand>,
    sounds: Vec<Handle<Sound>>,
    /// Input arrives between frames, so its sound waits here until the next frame.
    pub(crate) queued_sound: Option<UiSound>,
    thumbnails: Thumbnails,
}

impl MenuStack {
    pub(crate) fn new(assets: &mut Assets) -> Result<Self> {
        assets.use_source(&embed_assets!());
        let sounds = ["move.wav", "confirm.wav", "back.wav"].map(|name| assets.load(name));
        Ok(Self { sounds: sounds.into_iter().collect::<Result<_>>()?, ..Self::default() })
    }

    pub(crate) fn is_open(&self) -> bool {
        !self.pages.is_empty()
    }

    pub(crate) fn top(&self) -> Option<&Page> {
        self.pages.last().map(|open| &open.page)
    }

    pub(crate) fn ui(&self) -> Option<&UiHost> {
        self.pages.last().map(|open| &open.ui)
    }

    pub(crate) fn ui_mut(&mut self) -> Option<&mut UiHost> {
        self.pages.last_mut().map(|open| &mut open.ui)
    }

    pub(crate) fn contains(&self, page: &Page) -> bool {
        self.pages.iter().any(|open| open.page == *page)
    }

    /// After this or [`pop`](Self::pop), the caller builds the top page and passes it to `show`.
    pub(crate) fn push(&mut self, page: Page) {
        if let Some(ui) = self.ui_mut() {
            ui.cancel_input();
        }
        // A folder's page replaces the previous folder's, so that Back leaves the file browser
        // altogether.
        self.pages.pop_if(|top| matches!((&top.page, &page), (Page::Files(_), Page::Files(_))));
        self.pages.push(OpenPage { page, ui: UiHost::default(), age: None });
        self.clear_thumbnails();
    }

    pub(crate) fn pop(&mut self) -> Option<Page> {
        self.menu = None;
        self.pages.pop().map(|open| open.page)
    }

    pub(crate) fn clear(&mut self) {
        self.pages.clear();
        self.menu = None;
    }

    /// Sets the top page's menu.
    pub(crate) fn show(&mut self, menu: Menu) {
        self.menu = Some(menu);
    }

    /// Runs a pass over the top page's widgets, which adds to `commands`.
    pub(crate) fn run(&mut self, dt: f32, assets: &Assets) {
        let Self { pages, menu: Some(menu), frame, thumbnails, commands, .. } = self else {
            return;
        };
        let Some(OpenPage { ui, age, .. }) = pages.last_mut() else { return };
        let is_first_pass = age.is_none();
        *age = Some(age.unwrap_or(0.0) + dt);
        frame.dt = dt;
        let typed_text = ui.typed_text().map(str::to_owned);
        let screen = frame.screen;
        let mut widgets =
            MenuWidgets { menu, screen, is_first_pass, typed_text, thumbnails, commands };
        ui.run(frame, assets, |ui| widgets.declare(ui));
        self.queued_sound = ui.take_sound().or(self.queued_sound);
    }

    /// Makes the next update draw the thumbnails again.
    pub(crate) fn clear_thumbnails(&mut self) {
        self.thumbnails = Thumbnails::default();
    }

    /// Makes thumbnails of the levels that have scrolled into view.
    pub(crate) fn update_thumbnails(&mut self, levels: &dyn LevelList, assets: &mut Assets) {
        self.thumbnails.update(levels, assets);
    }

    pub(crate) fn draw(&self, title_art: &TitleArt<'_>, scene: &mut Scene) {
        let (Some(menu), Some(open)) = (&self.menu, self.pages.last()) else { return };
        let screen = scene.screen();
        let age = open.age.unwrap_or(0.0);
        if menu.layout == Layout::Column {
            title_art.draw(scene.hud.layer(LAYER), screen, age);
        }
        open.ui.draw(&mut scene.hud, LAYER);

        // The 3D camera moves so that a menu at one side does not cover the middle of the game.
        let slide = match menu.layout {
            Layout::Column => 1.0,
            Layout::SidePanel if menu.scores.is_none() && menu.roster.is_none() => {
                ease::smoothstep(age / CAMERA_SHIFT_SECONDS)
            }
            _ => 0.0,
        };
        let height = game_scene(scene).1.area.size().y;
        let camera = &mut game_scene_mut(scene).world.camera;
        let away = if is_narrow(screen) {
            Vec3::Y * NARROW_CAMERA_SHIFT * height
        } else {
            Vec3::X * CAMERA_SHIFT
        };
        let shift =
            -camera.view().inverse().transform_vector3(away) * camera.height_at_target() * slide
                / height;
        *camera = camera.moved(shift);
    }

    pub(crate) fn play_queued_sound(&mut self, sounds: &mut Sounds) {
        if let Some(sound) = self.queued_sound.take() {
            sounds.play(self.sounds[sound as usize]);
        }
    }
}
