//! The level editor, which works for any game that implements `LevelEditor`.
//!
//! | Modules | Job |
//! |---|---|
//! | `model` | Holds the level and its history, and applies the tools |
//! | `input`, `commands` | Turn keys, pads, the mouse and fingers into commands, and carry them out |
//! | `layout`, `toolbars`, `inspector`, `timeline`, `status` | Surround the level |
//! | `camera`, `overlay` | Show the level, with the grid and the handles over the game's own picture |
//! | `playtest`, `live_check`, `trail` | Let the designer and the bot try it |
//! | `document`, `level_file` | Keep it in "My levels", and save it as a link or a file |

mod camera;
mod commands;
mod document;
mod icons;
mod input;
mod inspector;
mod layout;
mod level_file;
mod live_check;
mod model;
mod overlay;
pub(crate) mod playtest;
mod pointer;
mod status;
mod timeline;
mod toolbars;
mod trail;

use coinop_assets::Result;
use coinop_core::math::Rect;
use coinop_runtime::editing::{Preview, Projection, Properties};
use coinop_scene::backend::{UiHost, Viewport};
use coinop_scene::{Phase, Scene, Screen, Sounds, Surroundings};
use glam::{BVec2, Vec2};

use crate::context::Context;
use crate::menu::MenuCommand;
use crate::screens::Session;
use camera::Camera;
use commands::Command;
pub(crate) use document::Document;
pub(crate) use input::{KEY_HELP, PAD_HELP, TOUCH_HELP};
pub(crate) use inspector::TypedValue;
use layout::Layout;
use live_check::LiveCheck;
use model::Model;
use pointer::Pointer;
use trail::Trail;

const WIDGET_LAYER: i8 = 104;

pub(crate) struct Editor {
    /// The run that the game's view draws, unless the game has a preview of its own.
    pub(crate) session: Session,
    pub(crate) ui: UiHost,
    /// What the editor wants of the app, which the app has not yet carried out.
    pub(crate) menu_commands: Vec<MenuCommand>,
    /// The value that the text page is for.
    pub(crate) typed_value: Option<TypedValue>,
    model: Model,
    document: Document,
    camera: Camera,
    layout: Layout,
    pointer: Pointer,
    picture: Picture,
    check: LiveCheck,
    /// The path of the last playtest.
    trail: Trail,
    /// The history's revision that `picture` is of, and its commit count that `check` is of.
    pictured_revision: Option<u64>,
    checked_commit: Option<u64>,
    /// The level's properties that the palette was made for.
    palette_properties: Properties,
    /// Whether the keys and the pad work the toolbars, and not the cursor.
    are_toolbars_focused: bool,
    shows_level_inspector: bool,
    /// Whether resizing happens at the left, and at the top.
    resizes_at_start: BVec2,
    /// Whether they did in the last pass over the widgets.
    ui_had_focus: bool,
    /// The time at the left end of the timeline's bar, in seconds.
    timeline_start: f32,
    time: f32,
}

/// What draws the level.
enum Picture {
    Preview(Preview),
    View,
    /// The level cannot be played, so the brushes' icons stand in.
    Icons,
}

impl Editor {
    pub(crate) fn new(document: Document, context: &mut Context, screen: Screen) -> Result<Self> {
        let game = context.game().level_editor()?;
        let level = document.stored.level.clone();
        let palette = (game.palette)(&level, context.game_assets())?;
        // Creating a view loads its assets now, so that the first playtest starts at once.
        let run = context.game().start_draft(&level, document.beside.as_ref());
        let run = run.or_else(|_| context.selection.start())?;
        let mut editor = Self {
            session: Session::new(run, Phase::Title, context.game_assets())?,
            ui: UiHost::default(),
            menu_commands: Vec::new(),
            typed_value: None,
            document,
            camera: Camera::new(&palette, screen),
            layout: Layout::default(),
            pointer: Pointer::default(),
            picture: Picture::Icons,
            check: LiveCheck::default(),
            trail: Trail::default(),
            pictured_revision: None,
            checked_commit: None,
            palette_properties: level.properties.clone(),
            are_toolbars_focused: false,
            shows_level_inspector: false,
            resizes_at_start: BVec2::new(false, palette.projection == Projection::Canvas),
            ui_had_focus: false,
            timeline_start: 0.0,
            time: 0.0,
            model: Model::new(level, palette, game),
        };
        editor.lay_out(screen);
        editor.fit_camera();
        Ok(editor)
    }

    pub(crate) fn frame(
        &mut self,
        context: &mut Context,
        dt: f32,
        is_menu_open: bool,
        scene: &mut Scene,
    ) {
        self.time += dt;
        let is_resized = scene.screen().pixels() != self.camera.screen.pixels();
        self.lay_out(scene.screen());
        if is_resized {
            self.fit_camera();
        }
        self.session.begin_frame(context, Viewport::whole(scene.screen()));
        self.ui.set_covered(is_menu_open);
        if is_menu_open {
            self.finish_input();
        } else {
            self.update_pointer(&context.controls, dt);
        }
        self.run_widgets(context, dt);
        let refreshed = self.refresh(context);
        context.profile.data_dir.ok_or_report(refreshed);
        let level = self.model.history.committed();
        self.document.update(context, level, dt);
        if !self.model.is_dragging() {
            self.check.update(self.model.game, level, dt);
        }

        self.draw_level(context, dt, scene);
        overlay::draw(self, context.game().theme, scene);
        status::draw(self, context, scene);
        timeline::draw(self, context.game().theme, scene);
        self.ui.draw(&mut scene.hud, WIDGET_LAYER);
    }

    /// Runs a pass over the widgets, and carries out what they return.
    pub(crate) fn run_widgets(&mut self, context: &mut Context, dt: f32) {
        let mut frame = Surroundings::default();
        frame.dt = dt;
        frame.screen = self.camera.screen;
        frame.theme = context.game().theme;
        frame.prompts = context.prompts.clone();
        let mut commands = Vec::new();
        let mut ui = std::mem::take(&mut self.ui);
        ui.run(&frame, &context.assets, |ui| {
            toolbars::declare(self, ui, &mut commands);
            inspector::declare(self, ui, &mut commands);
        });
        self.ui = ui;
        self.ui_had_focus = self.are_toolbars_focused;
        let has_changed = !commands.is_empty();
        for command in commands {
            self.execute(command, context);
        }
        if has_changed {
            self.run_widgets(context, 0.0);
        }
    }

    /// Stores the level. Call it before the screen is replaced or the program ends.
    pub(crate) fn store(&mut self, context: &mut Context) {
        self.document.store(context, self.model.history.committed());
    }

    pub(crate) fn save_file(&mut self, context: &mut Context) -> Result<()> {
        self.store(context);
        level_file::save(&mut self.document, context)?;
        self.store(context);
        Ok(())
    }

    pub(crate) fn copy_link(&mut self, context: &mut Context) -> Result<()> {
        self.store(context);
        self.document.copy_link(context)
    }

    fn return_from_playtest(&mut self, trail: Trail) {
        self.trail = trail;
        self.forget_fingers();
        // The run's view may have replaced the assets that the preview made.
        self.pictured_revision = None;
    }

    fn lay_out(&mut self, screen: Screen) {
        let palette = &self.model.palette;
        self.camera.screen = screen;
        self.layout = Layout::new(screen, palette.brushes.len(), palette.timeline.is_some());
    }

    fn fit_camera(&mut self) {
        let area = self.model.bounds().grown(self.model.palette.margin / 2);
        let mut view = self.layout.view;
        // On a phone on its side, the inspector would cover the middle of the view.
        if self.has_inspector() && self.camera.screen.is_small() && !self.layout.is_upright {
            view.max.x -=
                self.layout.inspector_width.min(view.size().x / 2.0) + 2.0 * layout::MARGIN;
        }
        self.camera.fit(self.to_rect(area), view, self.model.cursor_position());
    }

    fn to_rect(&self, area: model::Area) -> Rect {
        let palette = &self.model.palette;
        let centres = Rect { min: palette.centre_of(area.min), max: palette.centre_of(area.max) };
        centres.grown(palette.tile_size / 2.0)
    }

    /// Brings the palette, the picture and the verdict up to date with the level.
    fn refresh(&mut self, context: &mut Context) -> Result<()> {
        let Model { history, palette, game, .. } = &mut self.model;
        let beside = self.document.beside.as_ref();
        if self.checked_commit.replace(history.commit_count) != Some(history.commit_count) {
            self.check = LiveCheck::new(context.game(), *game, history.committed(), beside);
        }
        let level = history.level();
        if self.palette_properties != level.properties {
            self.palette_properties.clone_from(&level.properties);
            *palette = (game.palette)(level, context.game_assets())?;
        }
        if self.pictured_revision.replace(history.revision) != Some(history.revision) {
            self.picture = Picture::Icons;
            if let Some(preview) = (game.preview)(level, context.game_assets())? {
                self.picture = Picture::Preview(preview);
            } else if let Ok(run) = context.game().start_draft(level, beside) {
                self.session = Session::new(run, Phase::Title, context.game_assets())?;
                self.session.begin_frame(context, Viewport::whole(self.camera.screen));
                self.picture = Picture::View;
            }
        }
        Ok(())
    }

    fn draw_level(&mut self, context: &mut Context, dt: f32, scene: &mut Scene) {
        scene.time = self.time;
        self.camera.apply(scene);
        match &mut self.picture {
            Picture::Preview(preview) => preview(scene, self.model.seconds),
            Picture::View => {
                self.session.frame.dt = dt;
                self.session.frame.time = self.time;
                self.session.update_view(context.game_assets(), &mut Sounds::default());
                self.session.draw(scene);
                self.camera.apply(scene);
            }
            Picture::Icons => {}
        }
    }

    /// How near the cursor must be to grab an object, in the level's units.
    fn grab_distance(&self) -> f32 {
        const HANDLE_REACH: f32 = 13.0;
        self.camera
            .to_level_length(HANDLE_REACH.max(self.camera.screen.min_target_size() / 2.0))
            .max(self.model.palette.tile_size / 2.0)
    }

    /// Keeps a part of the level on the screen, so that it cannot be lost.
    fn limit_camera(&mut self) {
        let level = self.to_rect(self.model.reach());
        let middle = self.camera.to_level(self.layout.view.centre());
        self.camera.centre += Vec2::clamp(middle, level.min, level.max) - middle;
    }
}
