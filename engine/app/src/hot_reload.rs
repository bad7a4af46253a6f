//! Hot reload: applies settings, assets and levels as soon as their files are saved.
//! A run whose levels change is marked as assisted, which ranks it below all normal runs.

use coinop_assets::Result;
use coinop_core::{Input, Replay};
use coinop_scene::Phase;

use crate::menu::Page;
use crate::navigator::Navigator;
use crate::reload_errors::ReloadTarget;
use crate::screens::{AppScreen, Play, ReplayViewer, RunSaver};
use crate::storage::ReplaySlot;

/// Reloads every file that has changed, and returns whether there was any.
pub(crate) fn poll(nav: &mut Navigator) -> bool {
    let has_new_settings = nav.context.settings.refresh(&mut nav.context.profile.data_dir);
    if has_new_settings {
        nav.context.apply_settings();
        nav.refresh_menu();
    }
    let context = &mut nav.context;
    let reloaded = context.assets.reload();
    let has_changed_assets = !reloaded.is_empty();
    let mut any_reload_succeeded = false;
    for (name, result) in reloaded {
        any_reload_succeeded |= context.reload_errors.update(ReloadTarget::Asset(name), result);
    }
    if any_reload_succeeded {
        let result = nav.screen.session_mut().run.reload_assets(context.game_assets());
        context.reload_errors.update(ReloadTarget::View, result);
    }
    let is_online = matches!(&nav.screen, AppScreen::Play(play) if play.online.is_some());
    let is_editing = nav.screen.is_playtest() || matches!(nav.screen, AppScreen::Editor(_));
    let has_new_levels = context.selection.is_stale() && !is_online && !is_editing;
    if has_new_levels {
        let result = reload_levels(nav);
        nav.context.reload_errors.update(ReloadTarget::Levels, result);
    }
    has_new_settings || has_changed_assets || has_new_levels
}

fn reload_levels(nav: &mut Navigator) -> Result<()> {
    // If the player has not played on since the last reload, the inputs from before it are used again.
    let old_replay = match &nav.screen {
        AppScreen::Play(play) if nav.menus.contains(&Page::LevelsChanged) => {
            play.replay_before_reload.clone()
        }
        AppScreen::Replay(viewer) => viewer.replay_before_reload.clone(),
        _ => None,
    };
    let context = &mut nav.context;
    let uses_selected_levels = context.selection.external_levels_id.is_none();
    // A long run is first saved with the old levels. Play then continues as a new run.
    let mut is_saved = false;
    if let AppScreen::Play(play) = &mut nav.screen
        && uses_selected_levels
        && play.is_long()
        && context.game().origin.is_none()
        && old_replay.is_none()
    {
        play.save(context);
        is_saved = true;
    }
    context.selection.reload()?;
    let is_script = context.game().origin.is_some();
    if is_script {
        context.load_selected_game()?;
    }
    context.show_first_load_warning();
    nav.menus.clear_thumbnails();
    match &nav.screen {
        _ if context.game().is_file_viewer => Ok(()),
        AppScreen::GameList(_) => Ok(()),
        AppScreen::Title(_) => nav.refresh_title(),
        // The run's levels came from a replay file or an online host, so the change does not affect it.
        _ if !uses_selected_levels => Ok(()),
        AppScreen::Replay(_) if old_replay.is_none() => Ok(()),
        // Only a comment, title or picture changed, so the run continues with the new art.
        screen if context.selection.has_levels_of(&*screen.session().run) => {
            let run = &mut nav.screen.session_mut().run;
            let choice = context.game().start_options_of(&**run);
            let save_data = run.initial_save_data().clone();
            let reloaded = context.selection.levels.start_with(&choice, save_data)?;
            run.refresh_setup(reloaded, context.game_assets())
        }
        _ if is_script => apply_edited_script(nav),
        _ => rerun_inputs(nav, old_replay, is_saved),
    }
}

/// A script's run keeps its state, because playing a long run's inputs again would take too long.
fn apply_edited_script(nav: &mut Navigator) -> Result<()> {
    let AppScreen::Play(play) = &mut nav.screen else { return Ok(()) };
    let repeats_inputs = play.apply_edited_script(&mut nav.context)?;
    match play.session.phase() {
        // The pause menu would hide the middle of the screen, where the maker looks for the change.
        Phase::Paused => {
            nav.menus.clear();
            nav.push_page(Page::ScriptChanged { repeats_inputs });
        }
        Phase::Playing => {
            nav.menus.clear();
            if repeats_inputs {
                nav.context
                    .toasts
                    .show("Playing the same inputs again. Press a button to take over");
            }
        }
        _ => nav.refresh_menu(),
    }
    Ok(())
}

/// Plays the inputs so far on the new levels, and shows where they now lead.
fn rerun_inputs(nav: &mut Navigator, old_replay: Option<Replay>, is_saved: bool) -> Result<()> {
    let context = &mut nav.context;
    let old_replay = old_replay.unwrap_or_else(|| {
        let replay = nav.screen.session().run.replay();
        context.profile.store_replay(ReplaySlot::latest(&replay), &replay);
        replay
    });
    let mut run = context.selection.levels.restart(&old_replay, &context.selection.choice)?;
    for inputs in old_replay.inputs() {
        run.step(&inputs);
    }
    run.mark_assisted();
    match &nav.screen {
        AppScreen::Replay(old) => {
            let mut viewer = ReplayViewer::new(run, context.game_assets())?;
            viewer.resume_from(old);
            viewer.replay_before_reload = Some(old_replay);
            nav.set_screen(AppScreen::Replay(viewer));
        }
        AppScreen::Play(old) => {
            let mut play = Play::new(run, context)?;
            play.saver =
                if is_saved { RunSaver::new(old.saver.played_by) } else { old.saver.clone() };
            let has_input = old_replay.inputs().flatten().any(|input| input != Input::default());
            let opens_menu = has_input || old.session.phase() != Phase::Playing;
            play.replay_before_reload = Some(old_replay);
            nav.set_screen(AppScreen::Play(play));
            if opens_menu {
                nav.screen.session_mut().frame.phase = Phase::Paused;
                nav.push_page(Page::LevelsChanged);
            }
        }
        AppScreen::GameList(_) | AppScreen::Title(_) | AppScreen::Editor(_) => {}
    }
    Ok(())
}
