//! Builds the menu of each page.

mod editor;
mod items;
mod my_levels;
mod online;
mod play;
mod runs;
mod scores;
mod settings;
mod title;

use crate::context::Context;
use crate::menu::{Menu, Page};
use crate::screens::AppScreen;
pub(crate) use title::{continue_command, open_file_command};

pub(crate) fn build(page: &Page, context: &mut Context, screen: &AppScreen) -> Menu {
    match page {
        Page::Title => title::title(context),
        Page::Levels => title::levels(context),
        Page::Files(folder) => title::files(folder),
        Page::Pause if screen.is_playtest() => editor::playtest_pause(),
        Page::Pause => play::pause(context, screen),
        Page::LevelsChanged => play::levels_changed(context, screen),
        Page::ScriptChanged { repeats_inputs } => play::script_changed(screen, *repeats_inputs),
        Page::ConfirmRestart(level) => play::confirm_restart(*level),
        Page::GameChanged => play::game_changed(),
        Page::End => play::end(context, screen),
        Page::Initials => scores::initials(context, screen.run_id()),
        Page::Scores => scores::scores(context, screen),
        Page::OtherScoreTables => scores::other_tables(context),
        Page::ScoreTable(name) => scores::table(context, name),
        Page::UnfinishedRuns => runs::unfinished_runs(context),
        Page::DeleteRun => runs::delete_run(context),
        Page::ConfirmDelete(file) => runs::confirm_delete(context, file),
        Page::Settings => settings::settings(context),
        Page::Controls => settings::controls(context),
        Page::Rebind(name) => settings::rebind(context, name),
        Page::Online => online::online(context),
        Page::TextField(field) => online::text_field(context, *field),
        Page::Invitation => online::invitation(context),
        Page::Lobby => online::lobby(context, screen),
        Page::MyLevels => my_levels::my_levels(context),
        Page::MyLevel(id) => my_levels::my_level(context, id),
        Page::RenameMyLevel(id) => my_levels::rename(context, id),
        Page::DeleteMyLevel(id) => my_levels::delete(context, id),
        Page::Received => my_levels::received(context),
        Page::Editor => editor::editor(),
        Page::EditorHelp => editor::help(context),
        Page::EditorText => editor::text(screen),
    }
}
