//! Declares a window: a box on the screen that holds a column of widgets.

use std::fmt::Display;
use std::hash::Hash;
use std::panic::Location;

use coinop_core::math::Rect;
use glam::Vec2;

use super::state::{Ui, WidgetAction};
use super::style::Style;
use super::tree::{Kind, WidgetId, WindowNode, widget_id};
use crate::Anchor;

const DEFAULT_WIDTH: f32 = 420.0;
const CLOSE_BUTTON_SIZE: f32 = 48.0;
const MODAL_DIMMING: f32 = 0.45;

/// A window's options. [`show`](Self::show) declares its widgets.
#[must_use = "a window appears only once `show` is called"]
pub struct Window<'a> {
    ui: &'a mut Ui,
    node: WindowNode,
    site: &'static Location<'static>,
    key: WidgetId,
    is_open: Option<&'a mut bool>,
}

impl Ui {
    /// A window in the middle of the screen, as tall as its widgets. The title may be empty.
    ///
    /// While it holds a widget that can be used, the direction and confirm buttons work the widgets
    /// and do not reach the game.
    #[doc(alias("panel", "dialog"))]
    #[track_caller]
    pub fn window(&mut self, title: impl Display) -> Window<'_> {
        let row_height = self.style.row_height.max(self.min_target_size());
        let node = WindowNode {
            root: 0,
            style: Style { row_height, ..self.style },
            title: self.tree.store(title),
            anchor: Anchor::CENTRE,
            position: None,
            width: DEFAULT_WIDTH,
            has_frame: true,
            bounds: None,
            close_button_size: 0.0,
            is_modal: false,
            dimming: 0.0,
            is_pointer_only: false,
            takes_back: false,
            rect: Rect::default(),
            opacity: 1.0,
        };
        Window { ui: self, node, site: Location::caller(), key: 0, is_open: None }
    }

    /// Whether Esc, the pad's B or the right mouse button was pressed for the current window.
    /// While a window asks this, Esc does not pause.
    pub fn back_pressed(&mut self) -> bool {
        let parent = self.parent_or_default_window();
        let window = self.tree.nodes[parent].window;
        self.tree.windows[window].takes_back = true;
        self.action_of(self.tree.window_id(window)) == Some(&WidgetAction::Back)
    }

    pub(super) fn parent_or_default_window(&mut self) -> usize {
        self.parent.or(self.default_root).unwrap_or_else(|| {
            let root = self.window("").add_to_tree();
            *self.default_root.insert(root)
        })
    }
}

impl<'a> Window<'a> {
    /// Moves it to a side or a corner of the screen.
    pub fn anchor(mut self, anchor: Anchor) -> Self {
        self.node.anchor = anchor;
        self
    }

    /// Puts its [`anchor`](Self::anchor) at a point in HUD units, as far as it stays on the screen.
    pub fn at(mut self, position: Vec2) -> Self {
        self.node.position = Some(self.ui.viewport.to_window(position));
        self
    }

    /// Keeps it in a part of the screen, in HUD units. It narrows and scrolls to fit there.
    pub fn within(mut self, area: Rect) -> Self {
        let [min, max] = [area.min, area.max].map(|corner| self.ui.viewport.to_window(corner));
        self.node.bounds = Some(Rect { min, max });
        self
    }

    /// Sets the width of its widgets, in HUD units. The default is 420.
    pub fn width(mut self, width: f32) -> Self {
        self.node.width = width;
        self
    }

    /// Leaves out the background, so that only the widgets are drawn.
    pub fn frameless(mut self) -> Self {
        self.node.has_frame = false;
        self
    }

    /// Dims the screen, and takes every click from the game and from earlier windows.
    pub fn modal(mut self) -> Self {
        self.node.is_modal = true;
        self.dimming(MODAL_DIMMING)
    }

    /// Darkens the screen behind it, by an amount from 0 to 1.
    pub fn dimming(mut self, amount: f32) -> Self {
        self.node.dimming = amount;
        self
    }

    /// Leaves the keys and the pad to the game, as for a toolbar that is shown during play. This
    /// has no effect on a window that holds a text field.
    pub fn pointer_only(mut self) -> Self {
        self.node.is_pointer_only = true;
        self
    }

    /// Shows it only while `is_open` is true. Its close button, Esc and the pad's B clear the flag.
    pub fn open(mut self, is_open: &'a mut bool) -> Self {
        self.node.close_button_size = CLOSE_BUTTON_SIZE.max(self.ui.min_target_size());
        self.is_open = Some(is_open);
        self
    }

    /// Makes it a new window, with its own focus and scrolling, whenever `key` changes.
    pub fn key(mut self, key: impl Hash) -> Self {
        self.key = widget_id(key);
        self
    }

    /// Declares its widgets, from the top down. It returns `None` if the window is not open.
    pub fn show<T>(mut self, contents: impl FnOnce(&mut Ui) -> T) -> Option<T> {
        if self.is_open.as_deref() == Some(&false) {
            return None;
        }
        let root = self.add_to_tree();
        Some(self.ui.inside(root, |ui| {
            if let Some(is_open) = self.is_open {
                *is_open = !ui.back_pressed();
            }
            contents(ui)
        }))
    }

    fn add_to_tree(&mut self) -> usize {
        let id = self.ui.next_id(self.key, self.site);
        let root = self.ui.tree.add(id, Kind::COLUMN, None);
        self.ui.tree.windows.push(WindowNode { root, ..self.node.clone() });
        root
    }
}
