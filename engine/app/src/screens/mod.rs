//! The screens of the app. Exactly one is shown at a time, and menus open over it.

mod game_list;
mod play;
mod play_hud;
mod replay_viewer;
mod rewound_inputs;
mod run_saver;
mod session;

use std::time::Duration;

use coinop_scene::backend::{UiHost, Viewport, game_scene_mut, hidden_prompts};
use coinop_scene::{Phase, Request, Scene, Sounds};
use strum::IntoStaticStr;

use crate::context::Context;
use crate::editor::Editor;
use crate::input::Controls;
use crate::menu::Page;
use crate::settings::Setting;
pub(crate) use game_list::GameList;
pub(crate) use play::Play;
pub(crate) use replay_viewer::ReplayViewer;
pub(crate) use run_saver::RunSaver;
pub(crate) use session::{MinutesSeconds, Session};

#[derive(IntoStaticStr)]
pub(crate) enum AppScreen {
    GameList(GameList),
    /// The title menu's background: the selected level, with no ticks played.
    Title(Session),
    Play(Play),
    Replay(ReplayViewer),
    Editor(Box<Editor>),
}

impl AppScreen {
    pub(crate) fn session(&self) -> &Session {
        match self {
            Self::GameList(GameList { session, .. })
            | Self::Title(session)
            | Self::Play(Play { session, .. })
            | Self::Replay(ReplayViewer { session, .. }) => session,
            Self::Editor(editor) => &editor.session,
        }
    }

    pub(crate) fn session_mut(&mut self) -> &mut Session {
        match self {
            Self::GameList(GameList { session, .. })
            | Self::Title(session)
            | Self::Play(Play { session, .. })
            | Self::Replay(ReplayViewer { session, .. }) => session,
            Self::Editor(editor) => &mut editor.session,
        }
    }

    /// The editor's widgets, or else the view's.
    pub(crate) fn ui(&self) -> &UiHost {
        if let Self::Editor(editor) = self { &editor.ui } else { self.session().run.ui() }
    }

    pub(crate) fn ui_mut(&mut self) -> &mut UiHost {
        if let Self::Editor(editor) = self {
            &mut editor.ui
        } else {
            self.session_mut().run.ui_mut()
        }
    }

    pub(crate) fn is_playtest(&self) -> bool {
        matches!(self, Self::Play(Play { playtest: Some(_), .. }))
    }

    /// The id of the run that is being played, which is also that of its row in a score table.
    pub(crate) fn run_id(&self) -> Option<u64> {
        if let Self::Play(play) = self { Some(play.saver.id) } else { None }
    }

    /// Whether an online match is connected. If so, time cannot be stopped, slowed or rewound.
    pub(crate) fn is_connected(&self) -> bool {
        matches!(self, Self::Play(play) if play.is_connected())
    }

    /// Whether this is a run that can be rewound, if the game has a button for that.
    pub(crate) fn can_rewind(&self) -> bool {
        matches!(self, Self::Play(play) if !play.is_connected())
    }

    /// The page that opens when the run is over.
    pub(crate) fn end_page(&self) -> Page {
        if self.is_connected() { Page::Lobby } else { Page::End }
    }

    pub(crate) fn local_players(&self) -> usize {
        match self {
            Self::Title(_) | Self::Play(Play { online: Some(_), .. }) => 1,
            screen => screen.session().run.players(),
        }
    }

    /// Reads this frame's input, and plays the ticks that are due.
    pub(crate) fn advance(
        &mut self,
        context: &mut Context,
        elapsed: Duration,
        viewport: Viewport,
        is_menu_open: bool,
    ) {
        self.session_mut().begin_frame(context, viewport);
        match self {
            Self::GameList(_) | Self::Editor(_) => {}
            Self::Title(session) => {
                session.advance_clock(elapsed, context.settings.fraction(Setting::GameSpeed));
            }
            Self::Play(play) => play.advance(context, elapsed, is_menu_open),
            Self::Replay(viewer) => {
                viewer.session.frame.prompts = hidden_prompts(&context.prompts);
                viewer.advance(elapsed, &context.controls);
            }
        }
    }

    /// Updates and draws the game's view, and then what this screen shows over it.
    pub(crate) fn present(
        &mut self,
        context: &mut Context,
        scene: &mut Scene,
        sounds: &mut Sounds,
    ) {
        let session = self.session_mut();
        session.frame.progress = session.progress(context).clone();
        session.update_view(&mut context.assets, sounds);
        session.draw(game_scene_mut(scene));
        if session.run.ui().is_outside_game_scene() {
            session.run.ui().draw(&mut scene.hud, UiHost::VIEW_LAYER);
        }
        match self {
            Self::Play(play) => play_hud::draw(play, context, scene),
            Self::Replay(viewer) => viewer.draw_controls(context, scene),
            Self::GameList(_) | Self::Title(_) | Self::Editor(_) => {}
        }
    }

    /// Carries out the view's requests, and returns any that changes the screen.
    pub(crate) fn handle_view_requests(&mut self, context: &mut Context) -> Option<Request> {
        let may_save_progress = match self {
            Self::Play(play) => play.saver.is_stored(),
            Self::Title(_) => true,
            Self::GameList(_) | Self::Replay(_) | Self::Editor(_) => false,
        };
        self.session_mut().handle_requests(context, may_save_progress)
    }

    /// Saves the run or the edited level. Call it before the screen is replaced or the program ends.
    pub(crate) fn leave(&mut self, context: &mut Context) {
        match self {
            Self::Play(play) => play.leave(context),
            Self::Editor(editor) => editor.store(context),
            _ => {}
        }
    }

    /// Lets the player continue a replay from the tick on screen, unless the run has ended there.
    pub(crate) fn take_over_replay(&mut self, controls: &mut Controls) {
        self.session_mut().update_phase();
        replace_with::replace_with_or_abort(self, |screen| match screen {
            Self::Replay(viewer) if viewer.session.phase() == Phase::Playing => {
                Self::Play(Play::taken_over(viewer.session))
            }
            screen => screen,
        });
        controls.clear_presses();
    }
}
