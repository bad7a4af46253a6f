//! The pages that list, rename, order and delete the player's own levels, and the page of a received level.

use coinop_runtime::ScoreOrder;
use coinop_scene::TextOptions;

use super::items::{back, go, open, text_entry};
use crate::context::Context;
use crate::menu::{Destination, EditTarget, Layout, Menu, MenuCommand, MenuItem, Page, TextTarget};
use crate::received_level::AuthorsWin;
use crate::screens::MinutesSeconds;
use crate::storage::LevelId;

const MAX_TITLE_CHARS: usize = 60;

pub(super) fn edit_a_copy(level: Option<u32>) -> MenuItem {
    go("Edit a copy", Destination::Edit(EditTarget::Copy(level)))
}

pub(super) fn my_levels(context: &mut Context) -> Menu {
    let selection = &context.selection;
    let game = selection.game();
    let templates = game.editor.map(|editor| (editor.templates)()).unwrap_or_default();
    let new_levels = templates.iter().enumerate();
    let mut items = Vec::from_iter(new_levels.map(|(index, (name, _))| {
        go(name, Destination::Edit(EditTarget::Template(index))).with_value("")
    }));
    items.push(edit_a_copy(None).with_value(selection.level_label(selection.choice.level)));
    for (id, stored) in context.profile.data_dir.my_levels(game) {
        let file = stored.file.as_ref().and_then(|file| file.path.file_name());
        let item = open(name(stored.level.title()), Page::MyLevel(id));
        items.push(item.with_value(file.map_or("Draft".into(), |name| name.to_string_lossy())));
    }
    items.push(back());
    Menu::new(Layout::Wide, "My levels", items)
}

pub(super) fn my_level(context: &mut Context, id: &LevelId) -> Menu {
    let levels = context.profile.data_dir.my_levels(context.selection.game());
    let place = levels.iter().position(|(other, _)| other == id).unwrap_or(0) + 1;
    let items = [
        go("Edit", Destination::Edit(EditTarget::Stored(id.clone()))),
        go("Play", Destination::PlayMyLevel(id.clone())),
        MenuItem::new("Copy the link", MenuCommand::CopyLink(Some(id.clone()))),
        open("Rename", Page::RenameMyLevel(id.clone())),
        MenuItem::new("Move up", MenuCommand::ReorderMyLevel(id.clone(), -1)),
        MenuItem::new("Move down", MenuCommand::ReorderMyLevel(id.clone(), 1)),
        open("Delete", Page::DeleteMyLevel(id.clone())),
        back(),
    ];
    let body_text = format!("{}\n{place} / {}", name(&title(context, id)), levels.len());
    Menu { body_text, ..Menu::new(Layout::Panel, "My levels", items) }
}

pub(super) fn rename(context: &mut Context, id: &LevelId) -> Menu {
    let options = TextOptions { max_chars: MAX_TITLE_CHARS, filter: Some };
    let items = text_entry(TextTarget::LevelTitle, options, &title(context, id), MenuCommand::Back);
    Menu::new(Layout::Form, "Rename", items)
}

/// Back is first, so that a repeated press deletes nothing.
pub(super) fn delete(context: &mut Context, id: &LevelId) -> Menu {
    let items =
        [back(), MenuItem::new("Delete it for good", MenuCommand::DeleteMyLevel(id.clone()))];
    Menu {
        body_text: name(&title(context, id)).into(),
        ..Menu::new(Layout::Panel, "Delete", items)
    }
}

pub(super) fn received(context: &Context) -> Menu {
    let selection = &context.selection;
    let mut items = vec![go("Play", Destination::PlayReceived { is_racing: false })];
    let status = match selection.received.as_ref().map(|received| &received.win) {
        None | Some(AuthorsWin::Missing) => "It came with no win".into(),
        Some(AuthorsWin::Checking(_)) => "Checking its author's win".into(),
        Some(AuthorsWin::Failed) => "The win that came with it\ndoes not clear it".into(),
        Some(AuthorsWin::Verified(replay)) => {
            items.push(go("Race the author", Destination::PlayReceived { is_racing: true }));
            match context.game().score_order {
                ScoreOrder::LowerIsBetter => {
                    format!("Cleared by its author\nScore {}", replay.end().score)
                }
                _ => format!("Cleared by its author\nTime: {}", MinutesSeconds(replay.end().ticks)),
            }
        }
    };
    items.extend([edit_a_copy(None), back()]);
    let body_text = format!("{}\n{status}", name(&selection.levels.title(1)));
    Menu { body_text, ..Menu::new(Layout::SidePanel, "Shared level", items) }
}

fn title(context: &mut Context, id: &LevelId) -> String {
    let stored = context.profile.data_dir.my_level(context.selection.game(), id);
    stored.map(|stored| stored.level.title().to_owned()).unwrap_or_default()
}

fn name(title: &str) -> &str {
    if title.is_empty() { "Untitled" } else { title }
}
