//! Declares the side panel: the level's values and size, or what can be done with the selection.

use coinop_core::math::Rect;
use coinop_runtime::capitalised;
use coinop_runtime::editing::{Property, PropertyKind};
use coinop_scene::{Anchor, TextOptions, Ui};
use glam::Vec2;

use super::layout::MARGIN;
use super::model::Tool;
use super::{Command, Editor, toolbars};
use crate::context::Context;

const ROW_HEIGHT: f32 = 33.0;
const TEXT_SIZE: f32 = 19.0;
const PADDING: f32 = 18.0;
const MAX_NUMBER_CHARS: usize = 12;
/// A longer text is cut short on its button.
const MAX_SHOWN_CHARS: usize = 18;
const MAX_ROWS: usize = 100;
const SIDES: [(&str, [&str; 2]); 2] =
    [("Columns at", ["Right", "Left"]), ("Rows at", ["Bottom", "Top"])];

/// A value that the player is typing on the text page.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TypedValue {
    pub(crate) label: &'static str,
    pub(crate) text: String,
    max_chars: usize,
    target: Target,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Target {
    /// A property of an object, or with `None` of the level.
    Property(Option<usize>, &'static str),
    /// The level's size along an axis.
    Size(usize),
}

impl TypedValue {
    pub(crate) fn options(&self) -> TextOptions {
        TextOptions { max_chars: self.max_chars, filter: Some }
    }
}

impl Editor {
    pub(super) fn has_inspector(&self) -> bool {
        let object = self.model.selected_object();
        let has_values = object.is_some() && !self.properties_of(object).is_empty();
        self.shows_level_inspector || has_values || self.model.tool == Tool::Select
    }

    /// Applies what was typed on the text page. A number is brought into its range.
    pub(crate) fn set_typed_text(&mut self, text: String, context: &mut Context) {
        let Some(typed) = self.typed_value.as_mut().filter(|typed| typed.text != text) else {
            return;
        };
        typed.text.clone_from(&text);
        let target = typed.target;
        let property = match target {
            Target::Size(axis) => self.size_property(axis),
            Target::Property(object, key) => {
                self.properties_of(object).iter().find(|own| own.key == key).cloned()
            }
        };
        let value = match property.map(|property| property.kind) {
            Some(kind @ PropertyKind::Number(..)) if !text.trim().is_empty() => {
                let ascii =
                    String::from_iter(text.trim().chars().map(coinop_assets::ascii_lookalike));
                match ascii.replace(',', ".").parse().ok().filter(|number: &f32| number.is_finite())
                {
                    Some(number) => in_range(&kind, number),
                    None => return context.toasts.show("That is not a number"),
                }
            }
            _ => text,
        };
        self.execute(self.set_command(target, value), context);
    }

    fn set_command(&self, target: Target, value: String) -> Command {
        match target {
            Target::Property(object, key) => Command::SetProperty(object, key, value),
            Target::Size(axis) => {
                let mut size = self.model.level().tiles.size();
                size[axis] = value.parse().unwrap_or(size[axis]);
                Command::Resize(size)
            }
        }
    }

    fn size_property(&self, axis: usize) -> Option<Property> {
        let max = self.model.palette.max_size?[axis] as f32;
        let size = self.model.level().tiles.size()[axis];
        Some(Property::number("", ["Width", "Height"][axis], 1.0..=max, 1.0).or(size))
    }

    fn properties_of(&self, object: Option<usize>) -> &[Property] {
        let palette = &self.model.palette;
        let Some(index) = object else { return &palette.properties };
        palette
            .object_brush(&self.model.level().objects[index].kind)
            .map_or(&[], |brush| &brush.properties)
    }
}

pub(super) fn declare(editor: &Editor, ui: &mut Ui, commands: &mut Vec<Command>) {
    let layout = &editor.layout;
    if !editor.has_inspector() {
        return;
    }
    ui.style.row_height = ROW_HEIGHT;
    ui.style.text_size = TEXT_SIZE;
    ui.style.gap = 5.0;
    ui.style.padding = PADDING;
    let (anchor, area) = match layout.is_upright {
        true => (
            Anchor::BOTTOM,
            Rect { min: layout.status.min - Vec2::Y * MARGIN, max: editor.camera.screen.size() },
        ),
        false => (Anchor::TOP_RIGHT, Rect { min: layout.view.min - MARGIN / 2.0, ..layout.view }),
    };
    let mut is_open = true;
    let mut window = ui.window("").width(layout.inspector_width).anchor(anchor).within(area);
    // A finger has no Esc with which to get at what the panel covers.
    if editor.camera.screen.is_touch() {
        window = window.open(&mut is_open);
    }
    let mut inspector = Inspector { editor, commands };
    toolbars::with_focus(editor, window.key(editor.shows_level_inspector)).show(|ui| {
        ui.list(MAX_ROWS, |ui| match editor.shows_level_inspector {
            true => inspector.level(ui),
            false => inspector.selection(ui),
        });
    });
    commands.extend((!is_open).then_some(Command::CloseInspector));
}

struct Inspector<'a> {
    editor: &'a Editor,
    commands: &'a mut Vec<Command>,
}

impl Inspector<'_> {
    fn level(&mut self, ui: &mut Ui) {
        let editor = self.editor;
        self.properties(ui, None);
        for (axis, (label, sides)) in SIDES.iter().enumerate() {
            let Some(property) = editor.size_property(axis) else { continue };
            self.value(ui, &property, "", Target::Size(axis));
            let mut at_start = editor.resizes_at_start;
            if let Some(side) = ui.selector(label, at_start.test(axis).into(), sides) {
                at_start.set(axis, side == 1);
                self.commands.push(Command::ResizeAt(at_start));
            }
        }
    }

    fn selection(&mut self, ui: &mut Ui) {
        let model = &self.editor.model;
        let has_selection = model.selection.is_some();
        let mut row = |ui: &mut Ui, buttons: [(&str, bool, Command); 3]| {
            ui.row(|ui| {
                for (label, is_enabled, command) in buttons {
                    self.commands
                        .extend(ui.button(label).enabled(is_enabled).clicked().then_some(command));
                }
            });
        };
        row(
            ui,
            [
                ("Copy", has_selection, Command::Copy),
                ("Cut", has_selection, Command::Cut),
                ("Paste", model.has_clip(), Command::Paste),
            ],
        );
        row(
            ui,
            [
                ("Mirror", true, Command::Mirror(0)),
                ("Flip", true, Command::Mirror(1)),
                ("Delete", has_selection, Command::Delete),
            ],
        );
        if let Some(index) = model.selected_object() {
            self.properties(ui, Some(index));
        }
    }

    fn properties(&mut self, ui: &mut Ui, object: Option<usize>) {
        let editor = self.editor;
        for property in editor.properties_of(object) {
            let value = editor.model.properties(object).get(property.key);
            self.value(ui, property, value, Target::Property(object, property.key));
        }
    }

    /// The arrows step a number or a choice. A press between them types a number, or steps a choice.
    fn value(&mut self, ui: &mut Ui, property: &Property, value: &str, target: Target) {
        let Property { label, kind, default, .. } = property;
        let value = if value.is_empty() { default } else { value };
        let typing =
            |max_chars| Command::Type(TypedValue { label, text: value.into(), max_chars, target });
        let set = |value: String| self.editor.set_command(target, value);
        let button = ui.button(label);
        let command = match kind {
            PropertyKind::Choice(words) => {
                let button = button.arrows().detail(capitalised(value));
                let step = button.stepped().or(button.clicked().then_some(1));
                let index =
                    words.iter().position(|word| word.eq_ignore_ascii_case(value)).unwrap_or(0)
                        as i32;
                let next =
                    step.and_then(|step| (index + step).checked_rem_euclid(words.len() as i32));
                next.map(|next| set(words[next as usize].into()))
            }
            &PropertyKind::Number(_, size) => {
                let button = button.arrows().detail(value);
                let number: f32 = value.parse().unwrap_or(0.0);
                let stepped =
                    button.stepped().map(|step| set(in_range(kind, number + step as f32 * size)));
                stepped.or_else(|| button.clicked().then(|| typing(MAX_NUMBER_CHARS)))
            }
            &PropertyKind::Text(max_chars) => {
                let end = value.char_indices().nth(MAX_SHOWN_CHARS).map(|(end, _)| end);
                let ellipsis = if end.is_some() || value.is_empty() { "…" } else { "" };
                let shown = format_args!("{}{ellipsis}", &value[..end.unwrap_or(value.len())]);
                button.detail(shown).clicked().then(|| typing(max_chars))
            }
            _ => None,
        };
        self.commands.extend(command);
    }
}

fn in_range(kind: &PropertyKind, number: f32) -> String {
    let PropertyKind::Number(range, step) = kind else { return String::new() };
    let precision = if step.fract() == 0.0 { 1.0 } else { 100.0 };
    ((number * precision).round() / precision).max(*range.start()).min(*range.end()).to_string()
}
