//! Works the widgets with a mouse, a wheel or a finger. A widget acts on release, and not after a drag.

use coinop_core::math::Rect;
use glam::{Vec2, vec2};

use super::layout::{SCROLL_BAR_WIDTH, intersection};
use super::state::{Gesture, Press, Scroll, Ui, WidgetAction};
use super::tree::{Kind, Node};
use crate::ease;

/// A press that moves this many HUD units is a drag.
const DRAG_DISTANCE: f32 = 14.0;
/// How far from its tip an arrow can be hit.
const ARROW_REACH: f32 = 30.0;
const WHEEL_ROWS_PER_NOTCH: f32 = 2.0;
const SCROLL_HALF_LIFE_SECONDS: f32 = 0.025;
const FLING_HALF_LIFE_SECONDS: f32 = 0.2;
/// A slower fling stops, in HUD units a second.
const MIN_FLING_SPEED: f32 = 60.0;

impl Ui {
    /// Whether a click at a point belongs to the widgets.
    pub(super) fn covers(&self, point: Vec2) -> bool {
        self.tree.windows.iter().any(|window| window.is_modal) || self.window_at(point).is_some()
    }

    /// The widget under the pointer in a window that never has the focus.
    pub(super) fn hovered(&self) -> Option<usize> {
        let index = self.widget_at(self.pointer?)?;
        self.tree.is_pointer_only(index).then_some(index)
    }

    pub(super) fn move_pointer(&mut self, pointer: Option<Vec2>) {
        let before = std::mem::replace(&mut self.pointer, pointer);
        let Some(pointer) = pointer else { return };
        let Some(mut press) = self.press else { return self.hover(pointer) };
        let travel = pointer - press.start;
        let mut motion = pointer - before.unwrap_or(pointer);
        if press.gesture == Gesture::Tap && travel.length() > DRAG_DISTANCE {
            press.gesture = Gesture::Drag;
            motion = travel;
            if press.scroller.is_none() || travel.x.abs() > travel.y.abs() {
                press.gesture =
                    self.slider_value(press, pointer).map_or(Gesture::Drag, Gesture::Slide);
            }
        }
        let scroller = press.scroller.and_then(|id| self.tree.find(id));
        match (press.gesture, scroller) {
            (Gesture::Slide(old), _) => {
                press.gesture = Gesture::Slide(self.slider_value(press, pointer).unwrap_or(old));
            }
            (Gesture::Drag, Some(group)) => {
                self.drag_scroll(group, -motion.y).dragged_this_frame -= motion.y
            }
            (Gesture::DragScrollBar, Some(group)) => {
                let node = &self.tree.nodes[group];
                let height = node.rect.size().y;
                self.drag_scroll(group, motion.y * (height + node.overflow) / height);
            }
            _ => {}
        }
        self.press = Some(press);
    }

    pub(super) fn press_pointer(&mut self, is_touch: bool) {
        let Some(start) = self.pointer else { return };
        let window = self.window_at(start);
        let widget = self.widget_at(start);
        let scroller = self.scroller_at(start);
        let mut target = widget.map(|index| self.tree.nodes[index].id);
        let mut gesture = Gesture::Tap;
        if let Some(window) = window.filter(|&window| self.is_on_close_button(window, start)) {
            target = Some(self.tree.window_id(window));
        } else if scroller.is_some_and(|group| start.x > self.tree.nodes[group].rect.max.x + 3.0) {
            gesture = Gesture::DragScrollBar;
        } else if let Some(index) = widget.filter(|&index| !self.tree.is_pointer_only(index)) {
            self.set_focus(index);
        }
        let scroller = scroller.map(|group| self.tree.nodes[group].id);
        // A finger that stops a moving list does not choose the row that it lands on.
        if let Some(id) = scroller
            && std::mem::take(&mut self.scroll_mut(id).velocity) != 0.0
            && gesture == Gesture::Tap
        {
            gesture = Gesture::Drag;
        }
        self.press = Some(Press { start, target, scroller, gesture, is_touch });
    }

    pub(super) fn release_pointer(&mut self) {
        let Some(press) = self.press.take() else { return };
        let pointer = self.pointer;
        if press.is_touch {
            self.pointer = None;
        }
        let Some(index) = press.target.and_then(|id| self.tree.find(id)) else { return };
        let node = &self.tree.nodes[index];
        match (press.gesture, pointer) {
            (Gesture::Slide(value), _) => self.act(index, WidgetAction::SetNumber(value)),
            (Gesture::Tap, Some(pointer)) if self.is_on_close_button(node.window, pointer) => {
                self.act(self.tree.windows[node.window].root, WidgetAction::Back);
            }
            (Gesture::Tap, Some(pointer)) if self.widget_at(pointer) == Some(index) => {
                self.tap(index, press, pointer);
            }
            _ => {}
        }
    }

    /// Scrolls the list under the pointer or around the focus. With no list, it moves the focus.
    pub(super) fn turn_wheel(&mut self, notches: f32) {
        let under_pointer = self.pointer.and_then(|pointer| self.scroller_at(pointer));
        if let Some(group) = under_pointer.or_else(|| self.tree.scroller(self.focused()?)) {
            let style = self.tree.windows[self.tree.nodes[group].window].style;
            self.scroll_by(group, -notches * WHEEL_ROWS_PER_NOTCH * (style.row_height + style.gap));
            return;
        }
        let steps = self.wheel_steps.add(notches);
        // A browser reports one notch as about two, so an event moves one row at most.
        let from = self.focused().filter(|_| steps != 0 && self.editing.is_none());
        if let Some(next) = from.and_then(|from| self.next_in_order(from, steps < 0)) {
            self.set_focus(next);
        }
    }

    /// Returns whether the group could scroll any farther that way.
    pub(super) fn scroll_by(&mut self, group: usize, distance: f32) -> bool {
        let Node { id, overflow, .. } = self.tree.nodes[group];
        let scroll = self.scroll_mut(id);
        let before = scroll.target;
        scroll.target = (before + distance).clamp(0.0, overflow);
        scroll.velocity = 0.0;
        scroll.target != before
    }

    /// Eases and flings each scrolling group, and forgets those that are gone.
    pub(super) fn update_scrolls(&mut self) {
        let Self { scrolls, tree, press, dt, .. } = self;
        let dt = *dt;
        scrolls.retain_mut(|scroll| {
            let Some(group) = tree.find(scroll.id) else { return false };
            let overflow = tree.nodes[group].overflow;
            if press.is_some_and(|press| press.scroller == Some(scroll.id)) {
                if dt > 0.0 {
                    let speed = std::mem::take(&mut scroll.dragged_this_frame) / dt;
                    scroll.velocity =
                        ease::follow(scroll.velocity, speed, SCROLL_HALF_LIFE_SECONDS, dt);
                }
            } else {
                scroll.dragged_this_frame = 0.0;
                scroll.target += scroll.velocity * dt;
                scroll.velocity = ease::follow(scroll.velocity, 0.0, FLING_HALF_LIFE_SECONDS, dt);
                if scroll.velocity.abs() < MIN_FLING_SPEED
                    || !(0.0..overflow).contains(&scroll.target)
                {
                    scroll.velocity = 0.0;
                }
            }
            scroll.target = scroll.target.clamp(0.0, overflow);
            let offset = ease::follow(scroll.offset, scroll.target, SCROLL_HALF_LIFE_SECONDS, dt);
            scroll.offset = offset.clamp(0.0, overflow);
            true
        });
    }

    pub(super) fn widget_at(&self, point: Vec2) -> Option<usize> {
        let window = self.window_at(point)?;
        let tree = &self.tree;
        let widgets = || {
            (0..tree.nodes.len())
                .filter(|&index| tree.nodes[index].window == window && tree.takes_input(index))
        };
        // A dialogue is dismissed by a click anywhere in its window.
        widgets().find(|&index| is_hit(&tree.nodes[index], point)).or_else(|| {
            widgets().find(|&index| matches!(tree.nodes[index].kind, Kind::Speech { .. }))
        })
    }

    /// The pointer never takes the focus to or from a text field, because that would end the typing.
    fn hover(&mut self, pointer: Vec2) {
        let is_typing = self.editing.is_some() && !self.is_keyboard_open();
        if let Some(index) =
            self.widget_at(pointer).filter(|&index| !self.tree.is_pointer_only(index))
            && !is_typing
            && !matches!(self.tree.nodes[index].kind, Kind::TextField(_))
        {
            self.set_focus(index);
        }
    }

    fn tap(&mut self, index: usize, press: Press, pointer: Vec2) {
        let node = &self.tree.nodes[index];
        let arrows = node.value_rect();
        let reach = ARROW_REACH.max(self.min_target_size() / 2.0);
        // An arrow at the end of its row has all of its hit area inside the row.
        let left = arrows.min.x.max(node.rect.min.x + reach);
        let right = arrows.max.x.min(node.rect.max.x - reach);
        match node.kind {
            Kind::Group { .. } => {}
            Kind::Slider { .. } => {
                if let Some(value) = self.slider_value(press, pointer) {
                    self.act(index, WidgetAction::SetNumber(value));
                }
            }
            Kind::TextField(_) if press.is_touch || node.keyboard_button().contains(pointer) => {
                self.open_keyboard();
            }
            Kind::TextField(_) => self.place_caret(index, pointer.x),
            _ if node.has_arrows && (pointer.x - left).abs() <= reach => {
                self.act(index, WidgetAction::Step(-1))
            }
            _ if node.has_arrows && pointer.x >= right - reach => {
                self.act(index, WidgetAction::Step(1))
            }
            _ => self.act(index, WidgetAction::Click),
        }
    }

    /// The value under the pointer, if the press began on a slider's track.
    fn slider_value(&self, press: Press, pointer: Vec2) -> Option<i32> {
        let node = &self.tree.nodes[self.tree.find(press.target?)?];
        let Kind::Slider { min, max, .. } = node.kind else { return None };
        let [start, end] = node.track();
        let fraction = f64::from(((pointer.x - start.x) / (end.x - start.x)).clamp(0.0, 1.0));
        let value = f64::from(min) + fraction * (f64::from(max) - f64::from(min));
        let is_on_track = (start.x - ARROW_REACH..end.x + ARROW_REACH).contains(&press.start.x);
        (is_on_track && node.is_enabled).then_some(value.round() as i32)
    }

    /// Scrolls with no easing, so that the list stays under the finger.
    fn drag_scroll(&mut self, group: usize, distance: f32) -> &mut Scroll {
        let Node { id, overflow, .. } = self.tree.nodes[group];
        let scroll = self.scroll_mut(id);
        scroll.target = (scroll.offset + distance).clamp(0.0, overflow);
        scroll.offset = scroll.target;
        scroll
    }

    fn is_on_close_button(&self, window: usize, point: Vec2) -> bool {
        self.tree.windows[window].close_button().is_some_and(|button| button.contains(point))
    }

    /// The front window that gets input at a point. A frameless one is only where its widgets are.
    fn window_at(&self, point: Vec2) -> Option<usize> {
        let tree = &self.tree;
        tree.live_windows().rev().find(|&index| {
            let window = &tree.windows[index];
            let is_solid = |node: &Node| {
                node.window == index
                    && (node.kind.is_control() || node.overflow > 0.0)
                    && is_hit(node, point)
            };
            self.is_on_close_button(index, point)
                || (window.has_frame && window.rect.contains(point))
                || tree.nodes.iter().any(is_solid)
        })
    }

    fn scroller_at(&self, point: Vec2) -> Option<usize> {
        let window = self.window_at(point)?;
        let nodes = &self.tree.nodes;
        nodes
            .iter()
            .rposition(|node| node.window == window && node.overflow > 0.0 && is_hit(node, point))
    }
}

/// A hit area reaches into the gaps between widgets, and over a group's scroll bar.
fn is_hit(node: &Node, point: Vec2) -> bool {
    let bar = if node.overflow > 0.0 { SCROLL_BAR_WIDTH } else { 0.0 };
    let area = Rect { max: node.rect.max + vec2(bar, 0.0), ..node.rect }.grown(3.0);
    intersection(area, node.clip).contains(point)
}
