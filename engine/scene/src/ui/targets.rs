//! Lists what can be pressed, for tests and scripts that work a screen as a player would.

use coinop_core::math::Rect;

use super::state::Ui;
use super::tree::Kind;

/// Something on the screen that can be pressed. Positions are in the window's HUD units.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Target {
    /// Its text before translation. It is empty for a picture.
    pub label: String,
    /// The text of its value before translation, if it has one.
    pub value: String,
    /// Its box, which may be scrolled out of view.
    pub area: Rect,
    /// The part of the screen that its list shows, if it is in one that scrolls.
    pub clip: Option<Rect>,
    /// Whether keys and a pad can move the focus to it.
    pub is_focusable: bool,
    /// Whether it has the focus.
    pub is_focused: bool,
    /// Whether pressing it does nothing now.
    pub is_disabled: bool,
    /// Whether left and right change its value.
    pub is_adjustable: bool,
}

impl Target {
    /// A target that only a pointer can press.
    pub fn new(label: impl Into<String>, area: Rect) -> Self {
        Self { label: label.into(), area, ..Self::default() }
    }
}

impl Ui {
    pub(super) fn targets(&self) -> Vec<Target> {
        let tree = &self.tree;
        let live = tree.live_windows();
        let mut targets = Vec::new();
        for (index, node) in tree.nodes.iter().enumerate() {
            if live.contains(&node.window) && node.kind.is_control() {
                let is_value = matches!(node.kind, Kind::Toggle(_) | Kind::Slider { .. });
                targets.push(Target {
                    value: match (&node.kind, &node.detail) {
                        (Kind::Toggle(is_on), _) => if *is_on { "On" } else { "Off" }.into(),
                        (_, detail) => detail.iter().map(|range| tree.text(range)).collect(),
                    },
                    is_disabled: !node.is_enabled,
                    clip: node.clip,
                    is_focusable: !tree.is_pointer_only(index),
                    is_focused: self.focus == Some(node.id),
                    is_adjustable: is_value || node.has_arrows,
                    ..Target::new(tree.text(&node.text), node.rect)
                });
            }
        }
        let close_buttons = tree.windows[live].iter().filter_map(|window| window.close_button());
        targets.extend(close_buttons.map(|area| Target::new("Close", area)));
        targets
    }
}
