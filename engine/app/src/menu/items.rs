//! A menu as data: its layout, heading and items.

use std::ops::RangeInclusive;

use coinop_net::Roster;
use coinop_scene::TextOptions;

use super::command::{MenuCommand, TextTarget};
use super::score_table::ScoreTable;

#[derive(Clone, Debug)]
pub(crate) struct MenuItem {
    pub(crate) label: String,
    /// The text to the right of the label, under a thumbnail, or in a text field.
    pub(crate) value: Option<String>,
    /// Whether the label is never translated, because it holds a file's or a player's name.
    pub(crate) is_verbatim: bool,
    pub(crate) kind: ItemKind,
    /// What activating it does. A slider steps this command, and a text field runs it at Enter.
    pub(crate) command: MenuCommand,
}

#[derive(Clone, Debug)]
pub(crate) enum ItemKind {
    Button,
    Toggle(bool),
    /// A position in a range. The number shown is the position times `step`, followed by `unit`.
    Slider {
        position: i32,
        range: RangeInclusive<i32>,
        step: i32,
        unit: &'static str,
    },
    TextField(TextTarget, TextOptions),
}

impl MenuItem {
    pub(crate) fn new(label: impl Into<String>, command: MenuCommand) -> Self {
        Self {
            label: label.into(),
            value: None,
            is_verbatim: false,
            kind: ItemKind::Button,
            command,
        }
    }

    pub(crate) fn verbatim(self) -> Self {
        Self { is_verbatim: true, ..self }
    }

    pub(crate) fn with_value(self, value: impl Into<String>) -> Self {
        Self { value: Some(value.into()), ..self }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Layout {
    /// A column down the left, under the logo.
    Column,
    /// A panel in the middle.
    #[default]
    Panel,
    /// A panel on the left, so that the game stays visible.
    SidePanel,
    /// A panel with room for a value beside each label.
    Wide,
    /// A panel of thumbnails.
    Grid,
    /// A wide panel at the top, which leaves room for the on-screen keyboard.
    Form,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Menu {
    pub(crate) layout: Layout,
    pub(crate) heading: &'static str,
    pub(crate) body_text: String,
    pub(crate) items: Vec<MenuItem>,
    /// The index of the item that has the focus when the page opens.
    pub(crate) first_focus: usize,
    /// The command for the Back button, if the menu can be closed.
    pub(crate) back: Option<MenuCommand>,
    /// A score table to show beside the menu.
    pub(crate) scores: Option<ScoreTable>,
    /// The members of a lobby, to show beside the menu.
    pub(crate) roster: Option<Roster>,
}

impl Menu {
    pub(crate) fn new(
        layout: Layout,
        heading: &'static str,
        items: impl IntoIterator<Item = MenuItem>,
    ) -> Self {
        let items = items.into_iter().collect();
        Self { layout, heading, items, back: Some(MenuCommand::Back), ..Self::default() }
    }
}
