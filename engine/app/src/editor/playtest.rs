//! Switches between the editor and a run of its level. A playtest stores no score or replay.

use coinop_assets::{Error, Result};
use coinop_core::{Input, Outcome, TICKS_PER_SECOND};
use coinop_runtime::editing::Draft;
use coinop_runtime::{InputDevice, Proof, Run, capitalised};
use coinop_scene::{Button, Phase};

use super::Editor;
use super::trail::Trail;
use crate::input::Controls;
use crate::navigator::Navigator;
use crate::screens::{AppScreen, Play, Session};
use crate::storage::Win;

/// A game may celebrate for this long before a win counts, and the designer need not wait for it.
const CELEBRATION_TICKS: u32 = 8 * TICKS_PER_SECOND;

pub(crate) struct Playtest {
    editor: Box<Editor>,
    /// The level as it is played, which differs from the editor's if it starts at the cursor.
    level: Draft,
    trail: Trail,
}

impl Playtest {
    /// Whether a button returns to the editor. Esc, Start and the pause button always do.
    pub(crate) fn is_return_button(button: Button, controls: &Controls) -> bool {
        matches!(button, Button::Enter | Button::PadSelect)
            && controls.bindings.actions(button, None).next().is_none()
    }

    pub(crate) fn return_prompt(controls: &Controls) -> &'static str {
        let is_free = |button| Self::is_return_button(button, controls);
        match controls.device() {
            InputDevice::Touch => "Back to the editor: Pause",
            InputDevice::Pad if is_free(Button::PadSelect) => "Back to the editor: Back",
            InputDevice::Pad => "Back to the editor: Start",
            InputDevice::Keyboard if is_free(Button::Enter) => "Back to the editor: Enter",
            InputDevice::Keyboard => "Back to the editor: Esc",
        }
    }

    pub(crate) fn record(&mut self, run: &dyn Run) {
        self.trail.record(self.editor.model.game, run, &self.level);
    }
}

/// Plays the level. If the player cannot be at the cursor, it starts where it usually does.
pub(crate) fn start(nav: &mut Navigator, is_from_cursor: bool) -> Result<()> {
    let Navigator { context, screen: AppScreen::Editor(editor), .. } = nav else { return Ok(()) };
    editor.finish_input();
    editor.document.store(context, editor.model.history.committed());
    let start = |level: Draft| {
        let run = context.game().start_draft(&level, editor.document.beside.as_ref())?;
        Ok((level, run))
    };
    let moved = editor.model.level_from_cursor().filter(|_| is_from_cursor).map(start);
    let started =
        moved.and_then(Result::ok).map_or_else(|| start(editor.model.level().clone()), Ok);
    let (level, run) = started.map_err(|error: Error| Error::new(capitalised(error.cause())))?;
    let session = Session::new(run, Phase::Playing, context.game_assets())?;
    replace_with::replace_with_or_abort(&mut nav.screen, |screen| match screen {
        AppScreen::Editor(editor) => AppScreen::Play(Play::playtest(
            session,
            Playtest { editor, level, trail: Trail::default() },
        )),
        screen => screen,
    });
    if let AppScreen::Play(Play { playtest: Some(playtest), session, .. }) = &mut nav.screen {
        playtest.record(&*session.run);
    }
    nav.reset_input();
    nav.context.controls.consume_all();
    Ok(())
}

/// Returns to the editor, which shows the path that was played and keeps a win as its proof.
pub(crate) fn end(nav: &mut Navigator) {
    let AppScreen::Play(play) = &mut nav.screen else { return };
    let Some(playtest) = play.playtest.take() else { return };
    let Playtest { mut editor, level, trail } = *playtest;
    let run = &mut *play.session.run;
    if level == *editor.model.level() {
        for _ in 0..CELEBRATION_TICKS {
            if run.status().outcome == Outcome::Playing {
                run.step(&[Input::default()]);
            }
        }
        if run.status().outcome == Outcome::Won {
            let proof = Proof::of_run(nav.context.game(), run);
            editor.document.set_win(proof.map(|proof| Win { content_id: run.content_id(), proof }));
        }
    }
    editor.return_from_playtest(trail);
    nav.screen = AppScreen::Editor(editor);
    nav.reset_input();
}
