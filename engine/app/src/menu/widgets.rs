//! Declares a menu's widgets, and turns what they return into commands.

use coinop_scene::{Anchor, Screen, Ui};
use glam::vec2;

use super::command::MenuCommand;
use super::items::{ItemKind, Layout, Menu, MenuItem};
use super::placement::{self, COLUMN_X};
use super::thumbnails::Thumbnails;
use super::{roster, score_table};

const NARROW_WIDTH: f32 = 340.0;
const UPRIGHT_WIDTH: f32 = 420.0;
const WIDE_WIDTH: f32 = 600.0;
const GRID_WIDTH: f32 = 848.0;
const GRID_COLUMNS: usize = 5;
const NARROW_GRID_COLUMNS: usize = 3;
const GRID_ROWS: usize = 3;
/// A menu shows as many rows as fit, up to this many.
const MAX_ROWS: usize = 16;
const SMALL_TITLE_SIZE: f32 = 34.0;
const SMALL_PADDING: f32 = 22.0;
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
        let screen = self.screen;
        let is_narrow = placement::is_narrow(screen);
        if screen.is_small() {
            ui.style.title_size = SMALL_TITLE_SIZE;
            ui.style.padding = SMALL_PADDING;
        }
        let table_height = match (&menu.scores, &menu.roster) {
            (Some(_), _) => score_table::SMALL_HEIGHT,
            (None, roster) => roster.as_ref().map_or(0.0, roster::small_height),
        };
        let [menu_area, table_area] = placement::split(screen, table_height);
        let mut is_open = true;
        let mut window = ui.window(menu.heading).modal().width(if is_narrow {
            UPRIGHT_WIDTH
        } else {
            NARROW_WIDTH
        });
        if menu.back == Some(MenuCommand::Back) {
            window = window.open(&mut is_open);
        }
        let (window, columns, rows) = match menu.layout {
            Layout::Column => {
                let [area, _] = placement::title_areas(screen);
                let anchor = match screen.is_small() {
                    true if is_narrow => Anchor::BOTTOM,
                    true => Anchor::CENTRE,
                    false => Anchor::TOP,
                };
                (window.frameless().dimming(0.0).anchor(anchor).within(area), 1, MAX_ROWS)
            }
            Layout::Panel => (window, 1, MAX_ROWS),
            Layout::SidePanel if is_narrow => {
                let window = window.width(WIDE_WIDTH).dimming(SIDE_PANEL_DIMMING);
                (window.anchor(Anchor::BOTTOM).within(menu_area), 1, MAX_ROWS)
            }
            Layout::SidePanel => {
                let centre = vec2(COLUMN_X, screen.size().y / 2.0);
                (window.dimming(SIDE_PANEL_DIMMING).at(centre), 1, MAX_ROWS)
            }
            Layout::Wide => (window.width(WIDE_WIDTH), 1, MAX_ROWS),
            Layout::Grid if is_narrow => {
                (window.width(GRID_WIDTH), NARROW_GRID_COLUMNS, 2 * GRID_ROWS)
            }
            Layout::Grid => (window.width(GRID_WIDTH), GRID_COLUMNS, GRID_ROWS),
            Layout::Form => (window.width(WIDE_WIDTH).anchor(Anchor::TOP), 1, MAX_ROWS),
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
        if let Some(table) = &menu.scores {
            score_table::declare(ui, screen, table_area, table);
        }
        if let Some(roster) = &menu.roster {
            roster::declare(ui, screen, table_area, roster);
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
