//! The Settings and Controls menus.

use strum::VariantArray;

use super::items::{back, open, selector};
use crate::context::Context;
use crate::menu::{ItemKind, Layout, Menu, MenuCommand, MenuItem, Page, Selector};
use crate::settings::{PERCENT_STEP, Setting, ValueRange};

pub(super) fn settings(context: &Context) -> Menu {
    // That one is on the page of online play.
    let shown = Setting::VARIANTS.iter().filter(|&&setting| setting != Setting::RelayOnly);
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
        MenuItem { kind, ..item.with_value(context.settings.value_label(setting)) }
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
