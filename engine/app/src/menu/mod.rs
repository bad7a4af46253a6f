//! The engine's menus: their items and commands, the stack of open pages, and their widgets.

mod command;
mod items;
mod placement;
mod roster;
mod score_table;
mod stack;
mod thumbnails;
mod title_art;
mod widgets;

pub(crate) use command::{Destination, EditTarget, MenuCommand, Page, Selector, TextTarget};
pub(crate) use items::{ItemKind, Layout, Menu, MenuItem};
pub(crate) use score_table::ScoreTable;
pub(crate) use stack::MenuStack;
pub(crate) use title_art::TitleArt;
