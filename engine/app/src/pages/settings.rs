//! The Settings and Controls menus.

use coinop_scene::Control;
use strum::VariantArray;

use super::items::{back, cancel, open, selector};
use crate::context::Context;
use crate::menu::{ItemKind, Layout, Menu, MenuCommand, MenuItem, Page, Selector};
use crate::requests::IS_BROWSER;
use crate::settings::{PERCENT_STEP, Setting, ValueRange};

pub(super) fn settings(context: &Context) -> Menu {
    let shown = Setting::VARIANTS.iter().filter(|setting| match setting {
        // It is on the page of online play.
        Setting::RelayOnly => false,
        Setting::Fullscreen => context.can_fullscreen,
        // A browser always waits for the display.
        Setting::Vsync => !IS_BROWSER,
        _ => true,
    });
    let items = shown.map(|&setting| {
        let item = selector(setting.spec().label, Selector::Setting(setting));
        let value = i32::from(context.settings.value(setting));
        let slider = |min: u8, max: u8, step: i32, unit| {
            let range = i32::from(min) / step..=i32::from(max) / step;
            ItemKind::Slider { position: value / step, range, step, unit }
        };
        let kind = match setting.spec().range {
            ValueRange::Percent(min) => slider(min, 100, PERCENT_STEP, "%"),
            ValueRange::Ticks(max) => slider(0, max, 1, ""),
            ValueRange::Flag => ItemKind::Toggle(value != 0),
            ValueRange::Options(_) => ItemKind::Button,
        };
        MenuItem { kind, ..item.with_value(context.settings.menu_label(setting)) }
    });
    let controls = open("Controls", Page::Controls).with_value(context.game().title);
    Menu::new(Layout::Wide, "Settings", items.chain([controls, back()]))
}

pub(super) fn controls(context: &Context) -> Menu {
    let rows = context.controls.binding_rows();
    let items = rows.iter().map(|row| {
        let conflict_mark = if row.conflict.is_some() { "(!) · " } else { "" };
        open(&row.label, Page::Rebind(row.name.clone()))
            .with_value(format!("{conflict_mark}{}", row.buttons))
    });
    let items = items.chain([MenuItem::new("Reset", MenuCommand::ResetControls), back()]);
    let conflict = rows.iter().find_map(|row| row.conflict.as_ref());
    let body_text =
        conflict.map(|button| format!("Bound to two actions: {button}")).unwrap_or_default();
    Menu { body_text, ..Menu::new(Layout::Wide, "Controls", items) }
}

pub(super) fn rebind(context: &Context, name: &str) -> Menu {
    let rows = context.controls.binding_rows();
    let mut lines =
        Vec::from_iter(rows.into_iter().find(|row| row.name == name).map(|row| row.label));
    // Every other key and pad button would be bound, so the item below is only for a pointer.
    let way_out = context.prompts.name(Control::Pause).filter(|_| !context.controls.uses_touch());
    lines.push(
        way_out.map_or("It needs a keyboard or a pad".into(), |button| format!("Cancel: {button}")),
    );
    Menu { body_text: lines.join("\n"), ..Menu::new(Layout::Panel, "Press a button", [cancel()]) }
}
