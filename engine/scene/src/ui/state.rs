//! What widgets keep from one pass to the next.

use std::collections::VecDeque;
use std::panic::Location;

use coinop_core::math::Rect;
use coinop_core::{MAX_PLAYERS, Outbox};
use glam::Vec2;

use super::editor::Editor;
use super::style::Style;
use super::tree::{Tree, WidgetId};
use super::wheel::WheelSteps;
use crate::backend::Viewport;
use crate::{Prompts, Request};

/// Declares the windows and widgets of one frame, in [`View::ui`](crate::View::ui).
///
/// A widget is given the value to show, and returns what the player decided. [`send`](Self::send)
/// passes that to the rules. Focus, scrolling and unfinished text are kept here, under the place in
/// the source that declared the widget.
#[doc(alias("widgets", "gui", "menu"))]
#[derive(Default)]
pub struct Ui {
    /// The look of the windows that are declared next. Each frame starts with the game's theme.
    pub style: Style,
    /// Widgets are laid out in the HUD units of its window.
    pub(super) viewport: Viewport,
    pub(super) prompts: Prompts,
    pub(super) dt: f32,
    pub(super) time: f32,
    pub(super) is_watching: bool,
    /// Whether one of the engine's menus has the input.
    pub(super) is_covered: bool,
    pub(super) reduce_flashing: bool,

    pub(super) tree: Tree,
    /// The group or row that new widgets are added to.
    pub(super) parent: Option<usize>,
    /// The root of the window that holds widgets which were declared outside any.
    pub(super) default_root: Option<usize>,
    /// How many widgets each place in the source has declared in each window, in this pass.
    pub(super) call_counts: Vec<(WidgetId, &'static Location<'static>, u32)>,
    /// The widgets that the last pass left at least partly in view.
    pub(super) visible: Vec<WidgetId>,

    pub(super) windows: Vec<WindowState>,
    pub(super) scrolls: Vec<Scroll>,
    pub(super) focus: Option<WidgetId>,
    /// A widget that was given the focus by the code of this pass.
    pub(super) focus_request: Option<WidgetId>,
    pub(super) must_reveal_focus: bool,
    /// How far each corner of the highlight still is from the focused widget's.
    pub(super) highlight_offset: Rect,
    pub(super) pointer: Option<Vec2>,
    /// The widget under the pointer, in a window that never has the focus.
    pub(super) hovered_id: Option<WidgetId>,
    pub(super) press: Option<Press>,
    pub(super) wheel_steps: WheelSteps,
    pub(super) editing: Option<Editing>,
    /// A dialogue's text, and the seconds for which it has been appearing.
    pub(super) speech: Option<(WidgetId, f32)>,

    pub(super) action: Option<(WidgetId, WidgetAction)>,
    pub(super) pending: Option<Pending>,
    pub(super) sound: Option<UiSound>,
    pub(super) player: usize,
    pub(super) outboxes: [Outbox; MAX_PLAYERS],
    pub(super) requests: VecDeque<Request>,
}

/// The sound that answers an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UiSound {
    /// The focus or a value moved.
    Move,
    /// Something was chosen.
    Confirm,
    /// Something was closed or refused.
    Back,
}

/// What input has done to a widget. The widget returns it in the next pass.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum WidgetAction {
    Click,
    Step(i32),
    SetNumber(i32),
    SetText { text: String, is_submitted: bool },
    Back,
}

/// A decision that is shown in place of the widget's value while it travels to the rules.
#[derive(Clone, Debug)]
pub(super) struct Pending {
    pub(super) id: WidgetId,
    pub(super) value: PendingValue,
    pub(super) seconds: f32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum PendingValue {
    Number(i32),
    Text(String),
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct WindowState {
    pub(super) id: WidgetId,
    /// Seconds since it opened.
    pub(super) age: f32,
    /// The widget that last had the focus in it, and its place among the window's widgets.
    pub(super) last_focus: Option<(WidgetId, usize)>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Scroll {
    pub(super) id: WidgetId,
    pub(super) offset: f32,
    pub(super) target: f32,
    /// The speed of a drag, in HUD units a second, which carries on after the finger lifts.
    pub(super) velocity: f32,
    pub(super) dragged_this_frame: f32,
}

/// The left button or a finger, from when it goes down until it comes up.
#[derive(Clone, Copy, Debug)]
pub(super) struct Press {
    pub(super) start: Vec2,
    /// A widget, or a window for its close button.
    pub(super) target: Option<WidgetId>,
    pub(super) scroller: Option<WidgetId>,
    pub(super) gesture: Gesture,
    pub(super) is_touch: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gesture {
    Tap,
    Drag,
    DragScrollBar,
    /// Moves a slider's knob, which is now at this value.
    Slide(i32),
}

/// The text field that is being typed in.
#[derive(Clone, Debug)]
pub(super) struct Editing {
    pub(super) id: WidgetId,
    pub(super) editor: Editor,
    pub(super) keyboard: Option<KeyboardPage>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct KeyboardPage {
    pub(super) is_shifted: bool,
    pub(super) has_symbols: bool,
}

impl Ui {
    pub(super) fn scroll_mut(&mut self, id: WidgetId) -> &mut Scroll {
        match self.scrolls.iter().position(|scroll| scroll.id == id) {
            Some(index) => &mut self.scrolls[index],
            None => self.scrolls.push_mut(Scroll { id, ..Scroll::default() }),
        }
    }

    pub(super) fn scroll_offset(&self, id: WidgetId) -> f32 {
        self.scrolls.iter().find(|scroll| scroll.id == id).map_or(0.0, |scroll| scroll.offset)
    }

    pub(super) fn min_target_size(&self) -> f32 {
        self.viewport.window.min_target_size()
    }

    pub(super) fn focused(&self) -> Option<usize> {
        self.tree.find(self.focus?)
    }

    pub(super) fn accepts_input(&self) -> bool {
        !self.is_watching && !self.is_covered
    }

    pub(super) fn action_of(&self, id: WidgetId) -> Option<&WidgetAction> {
        self.action.as_ref().filter(|(target, _)| *target == id).map(|(_, action)| action)
    }

    /// Leaves an action for a node, unless it is disabled.
    pub(super) fn act(&mut self, index: usize, action: WidgetAction) {
        let node = &self.tree.nodes[index];
        self.sound = Some(match action {
            _ if !node.is_enabled => UiSound::Back,
            WidgetAction::Back => UiSound::Back,
            WidgetAction::Step(_) | WidgetAction::SetNumber(_) => UiSound::Move,
            WidgetAction::Click | WidgetAction::SetText { .. } => UiSound::Confirm,
        });
        if node.is_enabled {
            self.action = Some((node.id, action));
        }
    }

    pub(super) fn pending_value(&self, id: WidgetId) -> Option<&PendingValue> {
        self.pending.as_ref().filter(|pending| pending.id == id).map(|pending| &pending.value)
    }

    pub(super) fn set_pending(&mut self, id: WidgetId, value: PendingValue) {
        self.pending = Some(Pending { id, value, seconds: 0.0 });
    }
}
