//! Lays out the tree: widths go down from each window, and heights come back up from the widgets.

use std::iter::successors;

use coinop_assets::{Assets, Paragraph};
use coinop_core::math::Rect;
use glam::{Vec2, vec2};

use super::state::Ui;
use super::style::Style;
use super::tree::{Kind, Node, WindowNode};
use crate::backend::Viewport;
use crate::ease;

/// The least space between a window and the edge of the screen, in HUD units.
pub(super) const SCREEN_MARGIN: f32 = 16.0;
/// A scrolling group shows this much beyond its box, for the highlight and its shadow.
const CLIP_MARGIN: f32 = 6.0;
/// The space at the right of a scrolling group's widgets that its scroll bar is in.
pub(super) const SCROLL_BAR_WIDTH: f32 = 16.0;
const OPEN_SECONDS: f32 = 0.22;
const OPEN_SLIDE: f32 = 28.0;
const MIN_SPEECH_LINES: f32 = 2.0;
const ROUNDING_ERROR: f32 = 0.01;

impl WindowNode {
    /// The part of the screen that it stays in. Only a modal window may cover the touch controls.
    fn room(&self, viewport: Viewport) -> Rect {
        let usual = if self.is_modal { Viewport::whole(viewport.window) } else { viewport };
        self.bounds.unwrap_or(usual.area).grown(-SCREEN_MARGIN)
    }

    fn padding(&self) -> f32 {
        if self.has_frame { self.style.padding } else { 0.0 }
    }

    fn title_height(&self) -> f32 {
        if self.title.is_empty() { 0.0 } else { self.style.title_size * 1.375 }
    }
}

impl Ui {
    /// Gives every node its size, and its position within its parent.
    pub(super) fn measure_windows(&mut self, assets: &Assets) {
        for node in &mut self.tree.nodes {
            if let Some(icon) = node.icon {
                let whole = || assets.get(icon.image).size().as_vec2();
                node.icon_pixels = icon.region.map_or_else(whole, Rect::size).max(Vec2::ONE);
            }
        }
        for index in 0..self.tree.windows.len() {
            let window = self.tree.windows[index].clone();
            let frame = vec2(0.0, window.title_height()) + 2.0 * window.padding();
            let room = (window.room(self.viewport).size() - frame).max(Vec2::ONE);
            let width = window.width.min(room.x);
            let mut height = self.measure(window.root, width, &window.style);
            if height > room.y {
                self.shorten_lists(index, height - room.y);
                height = self.measure(window.root, width, &window.style);
            }
            let root = &mut self.tree.nodes[window.root];
            root.overflow = if height > room.y + ROUNDING_ERROR { height - room.y } else { 0.0 };
            root.rect = Rect::new(0.0, 0.0, width, height - root.overflow);
            self.tree.windows[index].rect = Rect { min: Vec2::ZERO, max: root.rect.max + frame };
        }
    }

    /// Makes a window that is too tall scroll in one place, because a finger would never get past a
    /// list that scrolls inside a window that scrolls. The tallest list gives up the excess. If it
    /// has too little to give, every list is shown whole and the window scrolls.
    fn shorten_lists(&mut self, window: usize, excess: f32) {
        let Style { row_height, gap, .. } = self.tree.windows[window].style;
        let is_list = |node: &&mut Node| {
            node.window == window
                && matches!(node.kind, Kind::Group { max_rows, .. } if max_rows < usize::MAX)
        };
        let heights = self.tree.nodes.iter_mut().filter(is_list).map(|list| list.rect.size().y);
        let room = heights.fold(0.0, f32::max) - excess;
        // A row that is cut in half shows that the list goes on.
        let shortened = room - (room - row_height / 2.0).rem_euclid(row_height + gap);
        for list in self.tree.nodes.iter_mut().filter(is_list) {
            if shortened > row_height {
                list.height = Some(shortened);
            } else if let Kind::Group { max_rows, .. } = &mut list.kind {
                *max_rows = usize::MAX;
            }
        }
    }

    /// How many controls fit side by side, each wide enough to be pressed.
    pub(super) fn fitting_columns(&self, width: f32, gap: f32) -> usize {
        (((width + gap + ROUNDING_ERROR) / (self.min_target_size() + gap)) as usize).max(1)
    }

    /// Moves every measured node to its place on the screen.
    pub(super) fn place_windows(&mut self) {
        for (window, state) in self.tree.windows.iter_mut().zip(&self.windows) {
            let size = window.rect.size();
            let room = window.room(self.viewport);
            let first_corner = room.min;
            let last_corner = room.max - size;
            let corner = match window.position {
                Some(position) => {
                    (position - size * window.anchor.0).min(last_corner).max(first_corner)
                }
                None => first_corner + (last_corner - first_corner) * window.anchor.0,
            };
            let slide = OPEN_SLIDE * (1.0 - ease::overshoot(state.age / OPEN_SECONDS));
            window.opacity = ease::out(state.age / OPEN_SECONDS);
            window.rect = window.rect.moved(corner + Vec2::Y * slide);
            let root = &mut self.tree.nodes[window.root].rect;
            *root =
                root.moved(window.rect.min + window.padding() + Vec2::Y * window.title_height());
        }
        self.visible.clear();
        for index in 0..self.tree.nodes.len() {
            let Some(parent) = self.tree.nodes[index].parent else { continue };
            let parent = &self.tree.nodes[parent];
            let mut origin = parent.rect.min;
            let mut clip = parent.clip;
            if parent.overflow > 0.0 {
                origin.y -= self.scroll_offset(parent.id);
                let margin = vec2(SCROLL_BAR_WIDTH, CLIP_MARGIN);
                let shown = Rect { min: parent.rect.min - margin, max: parent.rect.max + margin };
                clip = Some(intersection(shown, clip));
            }
            let node = &mut self.tree.nodes[index];
            node.rect = node.rect.moved(origin);
            node.clip = clip;
            if node.is_visible() {
                self.visible.push(node.id);
            }
        }
    }

    /// The size of text that is drawn as it is, without translation.
    pub(super) fn text_size(&self, style: &Style, text: &str, wrap: Option<f32>) -> Vec2 {
        let typesetter = &self.prompts.typesetter;
        let font = style.font.and_then(|font| typesetter.font(font));
        let wrap = wrap.map(|width| width / style.text_size);
        let paragraph = Paragraph { text, font: font.as_ref(), wrap, ..Paragraph::default() };
        typesetter.lay_out(paragraph).size * style.text_size
    }

    /// Lays out a node's children for a width, and returns the node's height.
    fn measure(&mut self, index: usize, width: f32, style: &Style) -> f32 {
        let node = &self.tree.nodes[index];
        match (node.kind, node.height) {
            (Kind::Group { columns, max_rows }, _) => {
                self.measure_group(index, width, columns, max_rows, style)
            }
            (Kind::Row, _) => self.measure_row(index, width, style),
            (kind, Some(height)) if kind.is_control() => height.max(self.min_target_size()),
            (_, Some(height)) => height,
            (Kind::Label | Kind::Speech { .. }, _) => {
                let text = self.tree.text(&node.text);
                let translations = &self.prompts.translations;
                let text =
                    if node.is_verbatim { text.into() } else { translations.translate(text) };
                let height = self.text_size(style, &text, Some(width)).y;
                let lines = if matches!(node.kind, Kind::Label) { 1.0 } else { MIN_SPEECH_LINES };
                height.max(lines * 1.25 * style.text_size)
            }
            _ if self.tree.is_in_grid(index) => width,
            _ => style.row_height,
        }
    }

    /// A row whose controls would be too narrow to press is broken into several lines.
    fn measure_row(&mut self, index: usize, width: f32, style: &Style) -> f32 {
        let min_width = self.min_target_size();
        let mut count = 0usize;
        let mut has_control = false;
        let mut next = self.tree.nodes[index].first_child;
        while let Some(child) = next {
            let node = &mut self.tree.nodes[child];
            if node.kind.is_control() {
                has_control = true;
                node.width = node.width.map(|width| width.max(min_width));
            }
            count += 1;
            next = node.next_sibling;
        }
        let lines =
            if has_control { count.div_ceil(self.fitting_columns(width, style.gap)) } else { 1 };
        let per_line = count.div_ceil(lines);
        let mut top = 0.0;
        next = self.tree.nodes[index].first_child;
        while next.is_some() {
            let widths = || {
                let line = successors(next, |&child| self.tree.nodes[child].next_sibling);
                line.take(per_line).map(|child| self.tree.nodes[child].width)
            };
            let room = (width - style.gap * (widths().count() as f32 - 1.0)).max(0.0);
            let fixed: f32 = widths().flatten().sum();
            let flexible = widths().filter(Option::is_none).count() as f32;
            let fixed_room = (room - flexible * min_width).max(0.0);
            let scale = if fixed > fixed_room { fixed_room / fixed } else { 1.0 };
            let spare = room - fixed * scale;
            let left = if flexible == 0.0 { spare / 2.0 } else { 0.0 };
            let width_of = |own: Option<f32>| own.map_or(spare / flexible, |own| own * scale);
            let (height, after) =
                self.measure_line(next, per_line, vec2(left, top), style, width_of);
            top += height + style.gap;
            next = after;
        }
        (top - style.gap).max(0.0)
    }

    /// A grid whose cells would be too narrow to press has fewer columns.
    fn measure_group(
        &mut self,
        index: usize,
        width: f32,
        columns: usize,
        max_rows: usize,
        style: &Style,
    ) -> f32 {
        // A group that is directly in a window has its scroll bar in the window's padding.
        let is_nested = self.tree.ancestry(index).count() > 2;
        let bar_width = if is_nested { SCROLL_BAR_WIDTH } else { 0.0 };
        let has_control =
            self.tree.children(index).any(|child| self.tree.nodes[child].kind.is_control());
        let fitting =
            if has_control { self.fitting_columns(width - bar_width, style.gap) } else { columns };
        let columns = columns.min(fitting);
        let max_height = self.tree.nodes[index].height;
        let is_too_tall = max_height.is_some_and(|max| self.tree.nodes[index].rect.size().y > max);
        let scrolls =
            is_too_tall || self.tree.children(index).count() > columns.saturating_mul(max_rows);
        let width = if scrolls { width - bar_width } else { width };
        let cell_width = (width + style.gap) / columns as f32 - style.gap;
        let mut next = self.tree.nodes[index].first_child;
        let mut top = 0.0;
        let mut shown_height = 0.0;
        let mut rows = 0;
        while next.is_some() {
            let (height, after) =
                self.measure_line(next, columns, Vec2::Y * top, style, |_| cell_width);
            rows += 1;
            if rows <= max_rows {
                shown_height = (top + height).min(max_height.unwrap_or(f32::MAX));
            }
            top += height + style.gap;
            next = after;
        }
        self.tree.nodes[index].overflow =
            if scrolls { top - style.gap - shown_height } else { 0.0 };
        shown_height
    }

    /// Puts up to `count` siblings side by side. Returns the tallest's height and the next sibling.
    fn measure_line(
        &mut self,
        mut next: Option<usize>,
        count: usize,
        corner: Vec2,
        style: &Style,
        width_of: impl Fn(Option<f32>) -> f32,
    ) -> (f32, Option<usize>) {
        let first = next;
        let mut left = corner.x;
        let top = corner.y;
        let mut row_height = 0.0f32;
        for _ in 0..count {
            let Some(index) = next else { break };
            let width = width_of(self.tree.nodes[index].width);
            let height = self.measure(index, width, style);
            let node = &self.tree.nodes[index];
            // A scrolling group may have given some of its width to its scroll bar.
            let is_narrowed = node.overflow > 0.0 && self.tree.ancestry(index).count() > 2;
            let own_width = if is_narrowed { width - SCROLL_BAR_WIDTH } else { width };
            next = node.next_sibling;
            self.tree.nodes[index].rect = Rect::new(left, top, own_width, height);
            left += width + style.gap;
            row_height = row_height.max(height);
        }
        // A label is as tall as its row, so that it lines up with a button beside it.
        let mut sibling = first;
        while let Some(index) = sibling.filter(|_| sibling != next) {
            let node = &mut self.tree.nodes[index];
            if matches!(node.kind, Kind::Label) {
                node.rect.max.y = top + row_height;
            }
            sibling = node.next_sibling;
        }
        (row_height, next)
    }
}

pub(super) fn intersection(rect: Rect, clip: Option<Rect>) -> Rect {
    let Some(clip) = clip else { return rect };
    let min = rect.min.max(clip.min);
    Rect { min, max: rect.max.min(clip.max).max(min) }
}
