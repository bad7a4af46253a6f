//! The title menu, the level browser and the file browser.
//! A "course" is the players' word for the level that one seed generates.

use std::path::Path;

use coinop_assets::printable;
use coinop_runtime::Seed;

use super::items::{back, cancel, go, open, quit, selector};
use crate::context::Context;
use crate::menu::{Destination, Layout, Menu, MenuCommand, MenuItem, Page, Selector};
use crate::requests::IS_BROWSER;
use crate::unfinished_runs::{self, LevelMatch};

const MAX_FILES_LISTED: usize = 5000;

/// The command that continues the one unfinished run, or lists them if there is a choice.
pub(crate) fn continue_command(context: &mut Context) -> Option<MenuCommand> {
    let mut runs = unfinished_runs::list(context);
    runs.retain(|(_, level_match)| *level_match != LevelMatch::Other);
    match runs.as_slice() {
        [] => None,
        [(file, LevelMatch::Same)] => Some(MenuCommand::Go(Destination::Continue(file.clone()))),
        _ => Some(MenuCommand::Open(Page::UnfinishedRuns)),
    }
}

pub(crate) fn open_file_command(context: &Context) -> Option<MenuCommand> {
    context.game().opens_files.then(|| {
        if IS_BROWSER {
            MenuCommand::PickFiles
        } else {
            MenuCommand::Open(Page::Files(std::env::current_dir().unwrap_or_default()))
        }
    })
}

pub(super) fn title(context: &mut Context) -> Menu {
    let mut items = Vec::new();
    items.extend(continue_command(context).map(|command| MenuItem::new("Continue", command)));
    items.push(go("Play", Destination::Play(None)));

    let selection = &context.selection;
    let game = context.game();
    let choice = selection.choice;
    if selection.levels.count() > 1 {
        let command = match selection.levels.thumbnail(choice.level) {
            Some(_) => MenuCommand::OpenOrCycle(Page::Levels, Selector::Level),
            None => MenuCommand::Cycle(Selector::Level, 1),
        };
        items.push(MenuItem::new(selection.level_label(choice.level), command));
    }
    items.extend(selection.mode_label().map(|label| selector(label, Selector::Mode)));
    if game.has_seeded_levels {
        let label = match selection.seed {
            Seed::Random => "New course".to_owned(),
            Seed::Daily => "Today's course".to_owned(),
            Seed::Fixed(seed) => format!("Course {seed}"),
        };
        items.push(selector(label, Selector::Seed));
    }
    items.extend(selection.players_label().map(|label| selector(label, Selector::Players)));
    if context.can_play_online() {
        items.push(open("Play online", Page::Online));
    }
    if context.has_assisted_data() {
        let label =
            if selection.uses_unassisted_data { "Unassisted progress" } else { "All progress" };
        items.push(selector(label, Selector::SaveData));
    }
    if context.profile.other_copy().is_some() {
        items.push(MenuItem::new("Use another copy's saves", MenuCommand::CopySaves));
    }
    items.extend(game.editor.map(|_| open("Make a level", Page::MyLevels)));
    items.push(open("Scores and replays", Page::Scores));
    if let Some(command) = open_file_command(context) {
        items.push(MenuItem::new("Open a file", command));
        items.extend(IS_BROWSER.then(|| MenuItem::new("Open a folder", MenuCommand::PickFolder)));
    }
    items.push(open("Settings", Page::Settings));
    let has_launcher = context.launcher_assets.is_some();
    items.extend(if has_launcher { Some(go("All games", Destination::GameList)) } else { quit() });
    if game.has_own_title_screen {
        items.push(back());
        return Menu::new(Layout::Panel, "Menu", items);
    }
    let back = has_launcher.then_some(MenuCommand::Go(Destination::GameList));
    Menu { back, ..Menu::new(Layout::Column, "", items) }
}

pub(super) fn levels(context: &Context) -> Menu {
    let selection = &context.selection;
    let item = |level| MenuItem {
        value: selection.levels.result_label(level, &context.profile.menu_progress),
        ..go(&selection.level_label(level), Destination::Play(Some(level)))
    };
    let items = (1..=selection.levels.count().max(1)).map(item);
    let first_focus = selection.choice.level as usize - 1;
    Menu { first_focus, ..Menu::new(Layout::Grid, "Levels", items) }
}

pub(super) fn files(folder: &Path) -> Menu {
    let mut files = Vec::new();
    for entry in folder.read_dir().into_iter().flatten().flatten().take(MAX_FILES_LISTED) {
        let name = entry.file_name().to_string_lossy().into_owned();
        if !name.starts_with('.') {
            files.push((!entry.path().is_dir(), name, entry.path()));
        }
    }
    files.sort_by_cached_key(|(is_file, name, _)| (*is_file, name.to_lowercase()));
    let files = files.into_iter().map(|(is_file, name, path)| {
        if is_file {
            go(&name, Destination::Files(vec![path])).with_value("").verbatim()
        } else {
            open(&name, Page::Files(path)).with_value("Folder").verbatim()
        }
    });
    let parent_item =
        folder.parent().map(|parent| open("..", Page::Files(parent.into())).with_value("Folder"));
    let items = parent_item.into_iter().chain(files).chain([cancel()]);
    let body_text = printable(&folder.to_string_lossy()).into_owned();
    Menu { body_text, ..Menu::new(Layout::Wide, "Open a file", items) }
}
