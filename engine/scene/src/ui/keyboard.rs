//! The on-screen keyboard, with which a pad, a finger or a mouse types in a text field.

use super::editor::Edit;
use super::layout::SCREEN_MARGIN;
use super::state::{Editing, KeyboardPage, Ui};
use super::tree::Kind;
use crate::Anchor;

const LETTERS: [&str; 4] = ["1234567890", "qwertyuiop", "asdfghjkl-", "zxcvbnm.:'"];
/// Where ten keys do not fit across, the rows break elsewhere, and only this order is easy to search.
const LETTERS_IN_ORDER: [&str; 4] = ["abcdefghij", "klmnopqrst", "uvwxyz-.:'", "1234567890"];
const SYMBOLS: [&str; 4] = ["!?,@#&_/[]", "àáâäãåæçèé", "êëìíîïñòóô", "öõøùúûüýß+"];
const WIDTH: f32 = 800.0;
const KEY_HEIGHT: f32 = 52.0;
const KEYS_PER_ROW: usize = 10;
const SMALL_SCREEN_PADDING: f32 = 14.0;

impl Ui {
    pub(super) fn open_keyboard(&mut self) {
        if let Some(editing) = &mut self.editing {
            editing.keyboard.get_or_insert_default();
        }
    }

    /// Returns the focus to the text field, which keeps what was typed.
    pub(super) fn close_keyboard(&mut self) {
        if let Some(editing) = &mut self.editing
            && editing.keyboard.take().is_some()
        {
            self.focus = Some(editing.id);
            self.focus_request = self.focus;
        }
    }

    pub(super) fn is_keyboard_open(&self) -> bool {
        self.editing.as_ref().is_some_and(|editing| editing.keyboard.is_some())
    }

    /// Declares the keyboard over every other window, if it is open. Returns whether Done was pressed.
    pub(super) fn declare_keyboard(&mut self) -> bool {
        let Some(Editing { id, mut editor, keyboard: Some(mut page) }) = self.editing.clone()
        else {
            return false;
        };
        let Some(field) = self.tree.find(id) else { return false };
        self.style = self.tree.windows[self.tree.nodes[field].window].style;
        self.style.row_height = KEY_HEIGHT;
        if self.viewport.window.is_small() {
            self.style.padding = SMALL_SCREEN_PADDING;
        }
        let room = self.viewport.window.size().x - 2.0 * (SCREEN_MARGIN + self.style.padding);
        let columns = self.fitting_columns(room.min(WIDTH), self.style.gap).min(KEYS_PER_ROW);
        let rows = match page.has_symbols {
            true => SYMBOLS,
            false if columns < KEYS_PER_ROW => LETTERS_IN_ORDER,
            false => LETTERS,
        };
        let keys = Vec::from_iter(rows.iter().flat_map(|row| row.chars()));
        let mut is_open = true;
        let mut is_done = false;
        self.window("").anchor(Anchor::BOTTOM).width(WIDTH).modal().open(&mut is_open).show(|ui| {
            // The keyboard may cover its field, so it shows the text too.
            ui.add(Kind::Draft, "");
            for keys in keys.chunks(columns) {
                ui.row(|ui| {
                    for key in keys.iter().map(move |&key| shifted(key, page)) {
                        let accepted = (editor.options.filter)(key);
                        let button = ui.button(accepted.unwrap_or(key)).verbatim(true);
                        if button.enabled(accepted.is_some()).clicked() {
                            editor.insert(key.encode_utf8(&mut [0; 4]));
                            page.is_shifted = false;
                        }
                    }
                });
            }
            ui.row(|ui| {
                page.is_shifted ^= ui.button("Shift").checked(page.is_shifted).clicked();
                page.has_symbols ^=
                    ui.button(if page.has_symbols { "abc" } else { "é?!" }).clicked();
                if ui.button("Space").enabled((editor.options.filter)(' ').is_some()).clicked() {
                    editor.insert(" ");
                }
                if ui.button("Erase").clicked() {
                    editor.apply(Edit::Backspace);
                }
                is_done = ui.button("Done").clicked();
            });
        });
        self.editing = Some(Editing { id, editor, keyboard: Some(page) });
        if !is_open || is_done {
            self.tree.pop_window();
            self.close_keyboard();
        }
        is_done
    }
}

fn shifted(key: char, page: KeyboardPage) -> char {
    let mut capital = key.to_uppercase();
    if page.is_shifted && capital.len() == 1 { capital.next().unwrap_or(key) } else { key }
}
