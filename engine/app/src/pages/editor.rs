//! The menus that open over the level editor and its playtests.

use coinop_runtime::InputDevice;

use super::items::{back, go, open, quit, text_entry};
use crate::context::Context;
use crate::editor::{KEY_HELP, PAD_HELP, TOUCH_HELP};
use crate::menu::{Destination, Layout, Menu, MenuCommand, MenuItem, Page, TextTarget};
use crate::requests::IS_BROWSER;
use crate::screens::AppScreen;

pub(super) fn editor() -> Menu {
    let save = if IS_BROWSER { "Download the file" } else { "Save the file" };
    let items = [
        MenuItem::new("Resume", MenuCommand::Back),
        MenuItem::new("Copy the link", MenuCommand::CopyLink(None)),
        MenuItem::new(save, MenuCommand::SaveLevelFile),
        open("Controls", Page::EditorHelp),
        open("Settings", Page::Settings),
        go("My levels", Destination::MyLevels),
        go("Title screen", Destination::Title),
    ];
    let body_text = "Each change is kept in My levels".into();
    Menu { body_text, ..Menu::new(Layout::Panel, "Editor", items.into_iter().chain(quit())) }
}

pub(super) fn help(context: &Context) -> Menu {
    let rows = match context.controls.device() {
        InputDevice::Keyboard => KEY_HELP,
        InputDevice::Pad => PAD_HELP,
        InputDevice::Touch => TOUCH_HELP,
    };
    let items = rows
        .iter()
        .map(|&(action, buttons)| MenuItem::new(action, MenuCommand::Back).with_value(buttons));
    Menu::new(Layout::Wide, "Controls", items.chain([back()]))
}

pub(super) fn text(screen: &AppScreen) -> Menu {
    let AppScreen::Editor(editor) = screen else { return Menu::default() };
    let Some(value) = &editor.typed_value else { return Menu::default() };
    let items =
        text_entry(TextTarget::EditorValue, value.options(), &value.text, MenuCommand::Back);
    Menu::new(Layout::Form, value.label, items)
}

pub(super) fn playtest_pause() -> Menu {
    let items = [
        MenuItem::new("Resume", MenuCommand::Back),
        MenuItem::new("Back to the editor", MenuCommand::EndPlaytest),
    ];
    Menu::new(Layout::Panel, "Paused", items)
}
