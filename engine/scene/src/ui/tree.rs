//! The windows and widgets that one pass declares.

use std::fmt::{Display, Write};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use coinop_core::math::Rect;
use glam::{Vec2, vec2};

use super::editor::TextOptions;
use super::style::{Icon, Style};
use crate::{Anchor, Canvas};

const MAX_VALUE_WIDTH: f32 = 210.0;
const CLOSE_BUTTON_OVERHANG: Vec2 = vec2(12.0, -12.0);

/// Identifies a widget from one pass to the next.
pub(super) type WidgetId = u64;

pub(super) fn widget_id(key: impl Hash) -> WidgetId {
    let mut hasher = DefaultHasher::new();
    key.hash(&mut hasher);
    hasher.finish()
}

pub(super) type Painter = Box<dyn Fn(&mut Canvas, Rect, bool)>;

#[derive(Clone, Copy, Debug)]
pub(super) enum Kind {
    /// A column, a list or a grid. It scrolls if it has more than `max_rows` rows.
    Group {
        columns: usize,
        max_rows: usize,
    },
    Row,
    Label,
    /// A dialogue's text, of which this fraction has appeared.
    Speech {
        shown: f32,
        takes_confirm: bool,
    },
    Image,
    Button,
    Toggle(bool),
    Slider {
        value: i32,
        min: i32,
        max: i32,
    },
    /// Its value is the node's `detail`.
    TextField(TextOptions),
    /// The on-screen keyboard's copy of the text that is being edited.
    Draft,
}

impl Kind {
    pub(super) const COLUMN: Self = Self::Group { columns: 1, max_rows: usize::MAX };

    /// Whether it has a background and can be pressed.
    pub(super) fn is_control(self) -> bool {
        matches!(self, Self::Button | Self::Toggle(_) | Self::Slider { .. } | Self::TextField(_))
    }
}

pub(super) struct Node {
    pub(super) id: WidgetId,
    pub(super) kind: Kind,
    /// An index in [`Tree::windows`].
    pub(super) window: usize,
    /// A parent always comes before its children.
    pub(super) parent: Option<usize>,
    pub(super) first_child: Option<usize>,
    last_child: Option<usize>,
    pub(super) next_sibling: Option<usize>,

    pub(super) text: Range<usize>,
    pub(super) detail: Option<Range<usize>>,
    pub(super) icon: Option<Icon>,
    pub(super) painter: Option<Painter>,
    pub(super) width: Option<f32>,
    pub(super) height: Option<f32>,
    /// Where a label's text is in its box.
    pub(super) anchor: Anchor,
    pub(super) is_heading: bool,
    pub(super) has_arrows: bool,
    pub(super) has_check: bool,
    /// Whether a control has a background and a highlight.
    pub(super) has_frame: bool,
    pub(super) is_enabled: bool,
    pub(super) is_verbatim: bool,

    /// It is relative to the parent's contents while it is measured, and then in HUD units.
    pub(super) rect: Rect,
    /// The part of the screen that the scrolling groups around it show.
    pub(super) clip: Option<Rect>,
    /// How far a group can scroll.
    pub(super) overflow: f32,
    pub(super) icon_pixels: Vec2,
}

impl Node {
    pub(super) fn is_visible(&self) -> bool {
        self.clip.is_none_or(|clip| clip.overlaps(self.rect))
    }

    pub(super) fn has_background(&self) -> bool {
        self.kind.is_control() && self.has_frame
    }

    /// The right-hand part of a row, which holds a slider's track or a value between arrows. A row
    /// with no value has its arrows at its two ends.
    pub(super) fn value_rect(&self) -> Rect {
        let inner =
            Rect { min: self.rect.min + vec2(16.0, 0.0), max: self.rect.max - vec2(16.0, 0.0) };
        if self.detail.is_none() || self.text.is_empty() {
            return inner;
        }
        let width = MAX_VALUE_WIDTH.min(inner.size().x / 2.0);
        Rect { min: vec2(inner.max.x - width, inner.min.y), ..inner }
    }

    /// The line that a slider's knob moves along. Its number is to the right.
    pub(super) fn track(&self) -> [Vec2; 2] {
        let rect = self.value_rect();
        [rect.min.x, rect.max.x - 72.0].map(|x| vec2(x, rect.centre().y))
    }

    /// The box that a text field's text is in.
    pub(super) fn text_box(&self) -> Rect {
        let mut rect = self.rect.grown(-4.0);
        if !self.text.is_empty() {
            rect.min.x += rect.size().x * 0.35;
        }
        rect
    }

    /// The button in a text field that opens the on-screen keyboard.
    pub(super) fn keyboard_button(&self) -> Rect {
        let rect = self.text_box();
        Rect { min: vec2(rect.max.x - 40.0, rect.min.y), ..rect }
    }
}

#[derive(Clone, Debug)]
pub(super) struct WindowNode {
    /// The index of the column that holds its widgets. That node's id is the window's too.
    pub(super) root: usize,
    pub(super) style: Style,
    pub(super) title: Range<usize>,
    pub(super) anchor: Anchor,
    pub(super) position: Option<Vec2>,
    pub(super) width: f32,
    pub(super) has_frame: bool,
    /// The part of the screen that it stays in, if that is not the usual one.
    pub(super) bounds: Option<Rect>,
    /// It is 0 if there is no close button.
    pub(super) close_button_size: f32,
    pub(super) is_modal: bool,
    /// How far the screen behind it is darkened, from 0 to 1.
    pub(super) dimming: f32,
    pub(super) is_pointer_only: bool,
    pub(super) takes_back: bool,
    pub(super) rect: Rect,
    pub(super) opacity: f32,
}

impl WindowNode {
    pub(super) fn close_button(&self) -> Option<Rect> {
        let size = self.close_button_size;
        let corner = vec2(self.rect.max.x - size, self.rect.min.y) + CLOSE_BUTTON_OVERHANG;
        (size > 0.0).then(|| Rect { min: corner, max: corner + size })
    }
}

#[derive(Default)]
pub(super) struct Tree {
    pub(super) nodes: Vec<Node>,
    /// The windows from back to front.
    pub(super) windows: Vec<WindowNode>,
    /// The text of every node, concatenated.
    text_buffer: String,
}

impl Tree {
    pub(super) fn clear(&mut self) {
        self.nodes.clear();
        self.windows.clear();
        self.text_buffer.clear();
    }

    pub(super) fn store(&mut self, text: impl Display) -> Range<usize> {
        let start = self.text_buffer.len();
        // Only a faulty `Display` can fail, and then what it wrote so far is shown.
        let _ = write!(self.text_buffer, "{text}");
        start..self.text_buffer.len()
    }

    pub(super) fn text(&self, range: &Range<usize>) -> &str {
        &self.text_buffer[range.clone()]
    }

    pub(super) fn detail(&self, node: &Node) -> &str {
        node.detail.as_ref().map_or("", |range| self.text(range))
    }

    /// Adds a node to a parent, or as the root of the window that is added next.
    pub(super) fn add(&mut self, id: WidgetId, kind: Kind, parent: Option<usize>) -> usize {
        let index = self.nodes.len();
        if let Some(parent) = parent {
            match self.nodes[parent].last_child.replace(index) {
                Some(sibling) => self.nodes[sibling].next_sibling = Some(index),
                None => self.nodes[parent].first_child = Some(index),
            }
        }
        self.nodes.push(Node {
            id,
            kind,
            window: parent.map_or(self.windows.len(), |parent| self.nodes[parent].window),
            parent,
            first_child: None,
            last_child: None,
            next_sibling: None,
            text: 0..0,
            detail: None,
            icon: None,
            painter: None,
            width: None,
            height: None,
            anchor: Anchor::CENTRE,
            is_heading: false,
            has_arrows: false,
            has_check: false,
            has_frame: true,
            is_enabled: true,
            is_verbatim: false,
            rect: Rect::default(),
            clip: None,
            overflow: 0.0,
            icon_pixels: Vec2::ONE,
        });
        index
    }

    pub(super) fn find(&self, id: WidgetId) -> Option<usize> {
        self.nodes.iter().position(|node| node.id == id)
    }

    pub(super) fn window_id(&self, window: usize) -> WidgetId {
        self.nodes[self.windows[window].root].id
    }

    pub(super) fn children(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.nodes[index].first_child, |&child| {
            self.nodes[child].next_sibling
        })
    }

    /// A node, and then each of its ancestors.
    pub(super) fn ancestry(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |&node| self.nodes[node].parent)
    }

    /// The nearest group that scrolls, among a node and its ancestors.
    pub(super) fn scroller(&self, index: usize) -> Option<usize> {
        self.ancestry(index).find(|&node| self.nodes[node].overflow > 0.0)
    }

    pub(super) fn is_in_row(&self, index: usize) -> bool {
        let parent = self.nodes[index].parent;
        self.is_in_grid(index)
            || parent.is_some_and(|row| matches!(self.nodes[row].kind, Kind::Row))
    }

    pub(super) fn is_in_grid(&self, index: usize) -> bool {
        let parent = self.nodes[index].parent.map(|parent| self.nodes[parent].kind);
        matches!(parent, Some(Kind::Group { columns: 2.., .. }))
    }

    /// The windows that get input: the top modal window and those in front of it, or else all.
    pub(super) fn live_windows(&self) -> Range<usize> {
        self.windows.iter().rposition(|window| window.is_modal).unwrap_or(0)..self.windows.len()
    }

    /// The widgets that keys can reach, in the order that they were declared.
    pub(super) fn focusable(&self) -> impl DoubleEndedIterator<Item = usize> {
        let live = self.live_windows();
        (0..self.nodes.len()).filter(move |&index| {
            live.contains(&self.nodes[index].window)
                && !self.is_pointer_only(index)
                && self.takes_input(index)
        })
    }

    pub(super) fn is_pointer_only(&self, index: usize) -> bool {
        self.windows[self.nodes[index].window].is_pointer_only
    }

    /// Removes the window that was declared last, which must have no other window inside it.
    pub(super) fn pop_window(&mut self) {
        if let Some(window) = self.windows.pop() {
            self.nodes.truncate(window.root);
        }
    }

    /// A disabled control counts too, so that a player can reach it and read why it is disabled.
    pub(super) fn takes_input(&self, index: usize) -> bool {
        let node = &self.nodes[index];
        match node.kind {
            Kind::Speech { takes_confirm, .. } => takes_confirm,
            // Keys could not otherwise scroll a list that holds only text.
            Kind::Group { .. } => node.overflow > 0.0 && !self.holds_input(index),
            kind => kind.is_control(),
        }
    }

    fn holds_input(&self, index: usize) -> bool {
        self.children(index).any(|child| self.takes_input(child) || self.holds_input(child))
    }
}
