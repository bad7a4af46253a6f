//! The menus that open during a run and at its end.

use coinop_core::{Outcome, REWIND};
use coinop_runtime::{ScoreOrder, Seed};
use coinop_scene::Control;

use super::items::{back, go, open, quit};
use super::my_levels::edit_a_copy;
use super::scores::current_table;
use crate::context::Context;
use crate::menu::{Destination, Layout, Menu, MenuCommand, MenuItem, Page};
use crate::requests::IS_BROWSER;
use crate::score_tables;
use crate::screens::{AppScreen, Play};

pub(super) fn pause(context: &Context, screen: &AppScreen) -> Menu {
    if screen.is_connected() {
        return super::online::pause(context);
    }
    let save_replay = MenuItem::new("Save the replay", MenuCommand::SaveReplay);
    let mut items = vec![MenuItem::new("Resume", MenuCommand::Back)];
    let mut body_text = String::new();
    if let AppScreen::Replay(_) = screen {
        if context.game().has_rewind && !context.game().is_online_only(&*screen.session().run) {
            items.push(MenuItem::new("Take over from here", MenuCommand::TakeOver));
        }
        items.push(save_replay);
    } else {
        items.push(restart_item(screen, None));
        items.extend(game_entries(context));
        // Only a browser needs this item, because a desktop saves the latest run as a file anyway.
        items.extend(IS_BROWSER.then_some(save_replay));
        // The touch controls are hidden while a menu is open.
        let button = context.prompts.name(Control::Action(REWIND));
        if let Some(button) = button.filter(|_| !context.controls.uses_touch()) {
            body_text = format!("Hold to rewind: {button}");
        }
    }
    if context.game().editor.is_some() && context.selection.external_levels_id.is_none() {
        items.push(edit_a_copy(Some(screen.session().run.status().level)));
    }
    items.extend([open("Settings", Page::Settings), go("Title screen", Destination::Title)]);
    items.extend(quit());
    Menu { body_text, ..Menu::new(Layout::Panel, "Paused", items) }
}

/// The items that the game adds to the pause menu.
pub(super) fn game_entries(context: &Context) -> impl Iterator<Item = MenuItem> {
    let labels = context.game().menu_entries.iter();
    labels.map(|&label| MenuItem::new(label, MenuCommand::NotifyView(label)))
}

pub(super) fn levels_changed(context: &Context, screen: &AppScreen) -> Menu {
    // Restart in the level that was on screen, which the replayed inputs may no longer reach.
    let level = match screen {
        AppScreen::Play(Play { replay_before_reload: Some(replay), .. }) => replay.end().level,
        _ => screen.session().run.status().level,
    };
    let items = [
        go("Replay my inputs", Destination::WatchOnChangedLevels),
        MenuItem::new("Carry on from here", MenuCommand::Back),
        restart_item(screen, Some(level.min(context.selection.levels.count()))),
    ];
    let body_text = "This is where the same\ninputs now lead".into();
    Menu { body_text, ..Menu::new(Layout::SidePanel, "File changed", items) }
}

pub(super) fn script_changed(screen: &AppScreen, repeats_inputs: bool) -> Menu {
    let resume = if repeats_inputs { "Replay my inputs" } else { "Resume" };
    let items = [MenuItem::new(resume, MenuCommand::Back), restart_item(screen, None)];
    let body_text = "The state is kept\nuntil you start again".into();
    Menu { body_text, ..Menu::new(Layout::SidePanel, "File changed", items) }
}

pub(super) fn game_changed() -> Menu {
    let items = [go("Watch it anyway", Destination::WatchOnNewRules), back()];
    let body_text =
        "This replay is from another\nversion of the game, so it\nwill not go as it did then"
            .into();
    Menu { body_text, ..Menu::new(Layout::Panel, "Older replay", items) }
}

/// The "Start again" item, which deletes a short run and asks about a long one.
fn restart_item(screen: &AppScreen, level: Option<u32>) -> MenuItem {
    match screen {
        AppScreen::Play(play) if play.is_long() => open("Start again", Page::ConfirmRestart(level)),
        _ => go("Start again", Destination::DeleteRunAndRestart(level)),
    }
}

pub(super) fn confirm_restart(level: Option<u32>) -> Menu {
    let items = [
        go("Keep this run for later", Destination::Restart(level)),
        go("Drop this run", Destination::DeleteRunAndRestart(level)),
        back(),
    ];
    Menu::new(Layout::Panel, "Start again", items)
}

pub(super) fn end(context: &Context, screen: &AppScreen) -> Menu {
    let run = &*screen.session().run;
    let game = context.game();
    let has_next = context.selection.next_level(run).is_some();
    let heading = match run.status().outcome {
        _ if game.is_online_only(run) => "The end",
        Outcome::Won if has_next => "Level clear!",
        Outcome::Won => "You win!",
        Outcome::Lost => "Game over",
        Outcome::Playing => "The end",
    };
    let mut items = Vec::from_iter(has_next.then(|| go("Next level", Destination::NextLevel)));
    if game.has_seeded_levels {
        items.push(go("Play again", Destination::Restart(None)));
        if context.selection.seed == Seed::Random {
            items.push(go("New course", Destination::RestartWithNewSeed));
        }
    } else {
        items.push(go("Play again", Destination::RestartWithNewSeed));
    }
    if game.has_rewind && run.status().outcome == Outcome::Lost && !game.is_online_only(run) {
        items.push(MenuItem::new("Rewind", MenuCommand::Rewind));
    }
    if let Some(row) = score_tables::row_of_run(context, screen.run_id()) {
        items.push(open("Your initials", Page::Initials).with_value(row.initials));
    }
    if context.profile.data_dir.has_folder() {
        items.push(go("Watch the replay", Destination::WatchEndedRun));
        items.push(MenuItem::new("Save the replay", MenuCommand::SaveReplay));
    }
    items.push(go("Title screen", Destination::Title));
    items.extend(quit());
    items.extend(game.has_own_end_screen.then(back));
    let back_command = if game.has_own_end_screen {
        MenuCommand::Back
    } else {
        MenuCommand::Go(Destination::Title)
    };
    // A game scored in moves or time ends after every level, and a table would hide its win animation.
    let table = current_table(context, screen.run_id());
    let shows_table = game.score_order == ScoreOrder::HigherIsBetter && !table.rows.is_empty();
    Menu {
        body_text: run.summary(),
        back: Some(back_command),
        scores: shows_table.then_some(table),
        ..Menu::new(Layout::SidePanel, heading, items)
    }
}
