//! Declares a menu's widgets, and turns what they return into commands.

use coinop_scene::{Anchor, Screen, Ui};
use glam::vec2;

use super::command::MenuCommand;
use super::items::{ItemKind, Layout, Menu, MenuItem};
use super::thumbnails::Thumbnails;
use super::title_art::COLUMN_X;
use super::{roster, score_table};

const COLUMN_TOP_ABOVE_CENTRE: f32 = 84.0;
const NARROW_WIDTH: f32 = 340.0;
const WIDE_WIDTH: f32 = 600.0;
const GRID_WIDTH: f32 = 848.0;
const GRID_COLUMNS: usize = 5;
/// With the gap between widgets, this is the distance between lines of the body text.
const BODY_LINE_HEIGHT: f32 = 23.0;
const BODY_BOTTOM_MARGIN: f32 = 10.0;
const SIDE_PANEL_DIMMING: f32 = 0.15;

/// One pass over a menu.
pub(super) struct MenuWidgets<'a> {
    pub(super) menu: &'a Menu,
    pub(super) screen: Screen,
    pub(super) is_first_pass: bool,
    /// The unfinished text of the menu's text field.
    pub(super) typed_text: Option<String>,
    pub(super) thumbnails: &'a mut Thumbnails,
    pub(super) commands: &'a mut Vec<MenuCommand>,
}

impl MenuWidgets<'_> {
    pub(super) fn declare(&mut self, ui: &mut Ui) {
        let menu = self.menu;
        let middle = self.screen.size().y / 2.0;
        let window = ui.window(menu.heading).modal().width(NARROW_WIDTH);
        let (window, columns, rows) = match menu.layout {
            Layout::Column => {
                let top = vec2(COLUMN_X, middle - COLUMN_TOP_ABOVE_CENTRE);
                (window.frameless().dimming(0.0).anchor(Anchor::TOP).at(top), 1, 8)
            }
            Layout::Panel => (window, 1, 9),
            Layout::SidePanel => {
                (window.dimming(SIDE_PANEL_DIMMING).at(vec2(COLUMN_X, middle)), 1, 9)
            }
            Layout::Wide => (window.width(WIDE_WIDTH), 1, 10),
            Layout::Grid => (window.width(GRID_WIDTH), GRID_COLUMNS, 3),
            Layout::Form => (window.width(WIDE_WIDTH).anchor(Anchor::TOP), 1, 9),
        };
        window.show(|ui| {
            let mut lines = menu.body_text.lines().peekable();
            while let Some(line) = lines.next() {
                let margin = if lines.peek().is_none() { BODY_BOTTOM_MARGIN } else { 0.0 };
                ui.label(line).align(Anchor::TOP).height(BODY_LINE_HEIGHT + margin);
            }
            ui.grid(columns, rows, |ui| {
                for (index, item) in menu.items.iter().enumerate() {
                    self.item(ui, index, item);
                }
            });
            if let Some(back) = &menu.back
                && ui.back_pressed()
            {
                self.keep_typed_text();
                self.commands.push(back.clone());
            }
        });
        if let Some((table, highlighted)) = &menu.scores {
            score_table::declare(ui, self.screen, table, *highlighted);
        }
        if let Some(roster) = &menu.roster {
            roster::declare(ui, self.screen, roster);
        }
    }

    fn item(&mut self, ui: &mut Ui, index: usize, item: &MenuItem) {
        let MenuItem { label, value, kind, command, .. } = item;
        match *kind {
            ItemKind::Button => self.button(ui, index, item),
            ItemKind::Toggle(is_on) => {
                self.commands.extend(ui.toggle(label, is_on).map(|_| command.clone()))
            }
            ItemKind::Slider { position, ref range, step, unit } => {
                let moved = ui.slider(label, position, range.clone());
                self.commands.extend(moved.and_then(|moved| command.stepped(moved - position)));
                if let Some(slider) = ui.last_widget()
                    && let Some(shown) = slider.slider_value()
                {
                    // A settings file may hold a value between two of the slider's positions.
                    match value {
                        Some(exact) if shown == position => slider.detail(exact),
                        _ => slider.detail(format_args!("{}{unit}", shown * step)),
                    };
                }
            }
            ItemKind::TextField(target, options) => {
                let text = ui.text_field_with(label, value.as_deref().unwrap_or(""), options);
                self.commands.extend(text.map(|text| MenuCommand::SetText(target, text)));
                if ui.last_widget().is_some_and(|field| field.submitted()) {
                    self.commands.push(command.clone());
                }
            }
        }
    }

    fn button(&mut self, ui: &mut Ui, index: usize, item: &MenuItem) {
        let MenuItem { label, value, command, .. } = item;
        let mut button = ui.button(label).verbatim(item.is_verbatim);
        button = button.focus_if(self.is_first_pass && index == self.menu.first_focus);
        if self.menu.layout == Layout::Grid {
            // Every tile has a line for its result, so that the thumbnails are all the same size.
            button = button.detail(value.as_deref().unwrap_or("")).checked(value.is_some());
            if button.is_visible() {
                self.thumbnails.want(index, GRID_COLUMNS);
            }
            if let Some(thumbnail) = self.thumbnails.get(index) {
                button = button.icon(thumbnail);
            }
        } else if let Some(value) = value {
            button = button.detail(value);
        }
        if command.stepped(1).is_some() {
            button = button.arrows();
        }
        self.commands.extend(button.stepped().and_then(|step| command.stepped(step)));
        self.commands.extend(button.clicked().then(|| command.clone()));
    }

    /// Leaving a page does not lose what the player typed in it.
    fn keep_typed_text(&mut self) {
        for item in &self.menu.items {
            if let ItemKind::TextField(target, _) = item.kind {
                self.commands
                    .extend(self.typed_text.take().map(|text| MenuCommand::SetText(target, text)));
            }
        }
    }
}
