//! Draws the windows and widgets of the last pass.

use coinop_assets::{Colour, TextAlign};
use coinop_core::math::Rect;
use glam::{Vec2, vec2};

use super::layout::intersection;
use super::state::{Editing, Gesture, Ui};
use super::style::Style;
use super::tree::{Kind, Node, WindowNode};
use crate::{Anchor, Canvas, Filter, Label};

const DISABLED_OPACITY: f32 = 0.4;
const CARET_BLINK_SECONDS: f32 = 1.0;
const MIN_THUMB_LENGTH: f32 = 16.0;
/// The space between the left edge of a row and its contents.
const ROW_INSET: f32 = 18.0;

/// Draws one widget's contents.
struct Brush<'a> {
    ui: &'a Ui,
    hud: &'a mut Canvas,
    node: &'a Node,
    style: &'a Style,
    is_lit: bool,
    ink: Colour,
}

impl Ui {
    pub(super) fn draw(&self, hud: &mut Canvas) {
        let lit = if self.accepts_input() { [self.focused(), self.hovered()] } else { [None; 2] };
        for (number, window) in self.tree.windows.iter().enumerate() {
            let style = &window.style;
            let nodes = || {
                let nodes = self.tree.nodes.iter().enumerate();
                nodes.filter(move |(_, node)| node.window == number && node.is_visible())
            };
            hud.opacity = window.opacity;
            self.draw_frame(hud, window);
            // The highlight slides over the backgrounds and under the text.
            let mut clip = None;
            for (_, node) in nodes().filter(|(_, node)| node.has_background()) {
                hud.change_clip(&mut clip, node.clip);
                match style.button_skin {
                    Some(skin) => skin.draw(hud, node.rect),
                    None => {
                        let colour = style.panel.mix(Colour::WHITE, 0.14).faded(0.96);
                        hud.rect(node.rect, colour).rounding(13.0);
                    }
                }
            }
            for (_, node) in nodes().filter(|&(index, _)| lit.contains(&Some(index))) {
                hud.change_clip(&mut clip, node.clip);
                self.draw_highlight(hud, node, style);
            }
            for (index, node) in nodes() {
                hud.change_clip(&mut clip, node.clip);
                hud.opacity = window.opacity * if node.is_enabled { 1.0 } else { DISABLED_OPACITY };
                let is_lit = lit.contains(&Some(index));
                let ink = match is_lit && node.kind.is_control() {
                    true if node.has_frame => style.focused_text,
                    true => style.accent,
                    false => style.text,
                };
                Brush { ui: self, hud, node, style, is_lit, ink }.draw();
            }
            hud.change_clip(&mut clip, None);
            Self::draw_close_button(hud, window);
        }
        hud.opacity = 1.0;
    }

    fn draw_frame(&self, hud: &mut Canvas, window: &WindowNode) {
        let WindowNode { rect, ref style, .. } = *window;
        let dark = style.panel.mix(Colour::BLACK, 0.5);
        if window.dimming > 0.0 {
            let whole_screen =
                Rect { min: Vec2::ZERO, max: self.viewport.window.size() }.grown(2.0);
            hud.rect(whole_screen, dark.faded(window.dimming));
        }
        match style.window_skin {
            _ if !window.has_frame => {}
            Some(skin) => skin.draw(hud, rect),
            None => {
                let shadow = rect.moved(vec2(0.0, 10.0));
                hud.rect(shadow, Colour::BLACK.faded(0.4)).rounding(30.0).blur(30.0);
                let top_colour = style.panel.mix(Colour::WHITE, 0.08);
                hud.rect(rect, top_colour).gradient(style.panel).rounding(26.0);
                hud.rect(rect.grown(-7.0), style.accent.faded(0.55)).rounding(20.0).stroke(2.0);
            }
        }
        if !window.title.is_empty() {
            let contents = self.tree.nodes[window.root].rect;
            let top = vec2(rect.centre().x, contents.min.y - style.title_size * 1.5);
            let title = hud.text(self.tree.text(&window.title), top).anchor(Anchor::TOP);
            title.size(style.title_size).bold(true).colour(style.accent).outline(dark);
            let close_button =
                window.close_button().map_or(f32::MAX, |button| button.centre().x - 22.0);
            title.fit(contents.size().x.min(2.0 * (close_button - top.x))).font = style.font;
        }
    }

    fn draw_close_button(hud: &mut Canvas, window: &WindowNode) {
        let style = &window.style;
        hud.opacity = window.opacity;
        if let Some(centre) = window.close_button().map(Rect::centre) {
            hud.circle(centre, 19.0, style.accent);
            hud.circle(centre, 16.5, style.panel);
            for arm in [vec2(5.5, 5.5), vec2(5.5, -5.5)] {
                hud.line(centre - arm, centre + arm, 3.2, style.text);
            }
        }
    }

    fn draw_highlight(&self, hud: &mut Canvas, node: &Node, style: &Style) {
        if !node.has_background() {
            return;
        }
        let offset =
            if self.focus == Some(node.id) { self.highlight_offset } else { Rect::default() };
        let rect = Rect { min: node.rect.min + offset.min, max: node.rect.max + offset.max };
        let is_pressed = self
            .press
            .is_some_and(|press| press.target == Some(node.id) && press.gesture == Gesture::Tap);
        let sink = vec2(0.0, if is_pressed && node.is_enabled { 2.5 } else { 0.0 });
        if let Some(skin) = style.focus_skin {
            return skin.draw(hud, rect.moved(sink));
        }
        let rect = rect.grown(2.5);
        let accent =
            if node.is_enabled { style.accent } else { style.accent.mix(style.panel, 0.35) };
        hud.rect(rect.moved(vec2(0.0, 3.5)), accent.mix(Colour::BLACK, 0.5)).rounding(15.0);
        hud.rect(rect.moved(sink), accent.mix(Colour::WHITE, 0.3)).gradient(accent).rounding(15.0);
    }
}

impl Brush<'_> {
    fn draw(&mut self) {
        let node = self.node;
        let rect = node.rect;
        if let Some(paint) = &node.painter {
            paint(self.hud, rect, self.is_lit);
        }
        match node.kind {
            Kind::Group { .. } | Kind::Row => self.scroll_bar(),
            Kind::Label => _ = self.paragraph(),
            Kind::Speech { shown, takes_confirm } => {
                self.paragraph().reveal(shown);
                if shown == 1.0 && takes_confirm {
                    let tip = rect.max + vec2(-8.0, 6.0 + 2.5 * (self.ui.time * 6.0).sin());
                    self.chevron(tip, Vec2::Y, self.style.accent);
                }
            }
            Kind::Image => self.icon(rect),
            Kind::Button if rect.size().y > 1.5 * self.style.row_height => self.tile(),
            Kind::Button => self.button(),
            Kind::Toggle(is_on) => self.toggle(is_on),
            Kind::Slider { value, min, max } => {
                let range = (f64::from(max) - f64::from(min)).max(1.0);
                self.slider(((f64::from(value) - f64::from(min)) / range).clamp(0.0, 1.0) as f32);
            }
            Kind::TextField(_) | Kind::Draft => self.text_field(),
        }
    }

    fn text(&mut self, text: &str, position: Vec2, scale: f32) -> &mut Label {
        let label = self.hud.text(text, position).size(self.style.text_size * scale);
        label.font = self.style.font;
        label.colour(self.ink).bold(self.is_lit && self.node.kind.is_control())
    }

    fn own_text(&mut self, position: Vec2, scale: f32) -> &mut Label {
        let Self { ui, node, .. } = *self;
        self.text(ui.tree.text(&node.text), position, scale).verbatim(node.is_verbatim)
    }

    fn detail(&mut self, position: Vec2, scale: f32) -> &mut Label {
        let Self { ui, node, .. } = *self;
        self.text(ui.tree.detail(node), position, scale)
    }

    fn paragraph(&mut self) -> &mut Label {
        let Self { node, style, .. } = *self;
        let size = node.rect.size();
        let label = self.own_text(node.rect.min + size * node.anchor.0, 1.0).anchor(node.anchor);
        if node.is_heading {
            label.bold(true).colour(style.accent);
        }
        if node.height.is_some() { label.fit(size.x) } else { label.wrap(size.x) }
    }

    fn icon(&mut self, area: Rect) {
        let Some(icon) = self.node.icon else { return };
        let sprite = self.hud.sprite(icon.image, area.centre()).filter(Filter::Crisp);
        sprite.scale((area.size() / self.node.icon_pixels).min_element().max(0.0));
        if let Some(region) = icon.region {
            sprite.region(region);
        }
    }

    /// Draws a row's icon and text from its left edge, as far as `right`.
    fn caption(&mut self, right: f32) {
        let rect = self.node.rect;
        let mut left = rect.min.x + ROW_INSET;
        if self.node.icon.is_some() {
            let side = rect.size().y - 8.0;
            self.icon(Rect::new(left - 8.0, rect.min.y + 4.0, side, side));
            left += side;
        }
        let label = self.own_text(vec2(left, rect.centre().y), 1.0);
        label.anchor(Anchor::LEFT).fit((right - left - 12.0).max(1.0));
    }

    fn button(&mut self) {
        let node = self.node;
        let rect = node.rect;
        let value = node.value_rect();
        let [left, right] = [value.min.x, value.max.x].map(|x| vec2(x, rect.centre().y));
        if node.detail.is_some() && node.has_arrows {
            self.caption(left.x);
            self.detail(value.centre(), 0.92).fit(value.size().x - 30.0);
        } else if node.detail.is_some() {
            let text = self.ui.prompts.translations.translate(self.ui.tree.detail(node));
            let width =
                (self.ui.text_size(self.style, &text, None).x * 0.92).min(rect.size().x * 0.6);
            self.caption(right.x - width);
            self.detail(right, 0.92).anchor(Anchor::RIGHT).fit(rect.size().x * 0.6);
        } else if node.icon.is_some() && node.text.is_empty() {
            self.icon(rect.grown(-4.0));
        } else if node.icon.is_some() {
            self.caption(rect.max.x);
        } else {
            let margin = if node.has_arrows { 70.0 } else { 16.0 };
            self.own_text(rect.centre(), 1.0).fit((rect.size().x - margin).max(1.0));
        }
        if node.has_arrows {
            let sway = if self.is_lit { 2.0 * (self.ui.time * 6.0).sin() } else { 0.0 };
            self.chevron(left - Vec2::X * sway, Vec2::NEG_X, self.ink);
            self.chevron(right + Vec2::X * sway, Vec2::X, self.ink);
        }
        if node.has_check {
            self.check(vec2(rect.max.x - 8.0, rect.min.y + 8.0), 0.75);
        }
    }

    /// Draws a grid's cell, with its icon over its text and its detail.
    fn tile(&mut self) {
        let node = self.node;
        let mut area = node.rect.grown(-8.0);
        let width = area.size().x.max(1.0);
        let x = area.centre().x;
        if node.detail.is_some() {
            let height = self.style.text_size * 0.8;
            self.detail(vec2(x, area.max.y - height / 2.0), 0.64).bold(false).fit(width);
            area.max.y -= height;
        }
        if node.icon.is_none() {
            let label = self.own_text(area.centre(), 0.8).bold(true);
            label.wrap(width).align(TextAlign::Centre).fit(width);
        } else if !node.text.is_empty() {
            let height = self.style.text_size;
            self.own_text(vec2(x, area.max.y - height / 2.0), 0.8).bold(true).fit(width);
            area.max.y -= height + 2.0;
        }
        self.icon(area);
        if node.has_check {
            self.check(vec2(node.rect.max.x - 18.0, node.rect.min.y + 18.0), 1.0);
        }
    }

    fn toggle(&mut self, is_on: bool) {
        let rect = self.node.rect;
        let track = Rect::centred(vec2(rect.max.x - 41.0, rect.centre().y), vec2(50.0, 26.0));
        self.caption(track.min.x);
        let [fill, on_fill] = self.fill_colours();
        let knob = track.centre() + Vec2::X * if is_on { 12.0 } else { -12.0 };
        if is_on {
            self.hud.rect(track, fill).rounding(13.0);
            self.hud.circle(knob, 9.5, on_fill);
        } else {
            self.hud.rect(track, self.ink.faded(0.6)).rounding(13.0).stroke(2.0);
            self.hud.circle(knob, 7.0, self.ink.faded(0.6));
        }
    }

    fn slider(&mut self, fraction: f32) {
        let [start, end] = self.node.track();
        self.caption(start.x - 6.0);
        let [fill, _] = self.fill_colours();
        let knob = start.lerp(end, fraction);
        self.hud.line(start, end, 6.0, self.ink.faded(0.25));
        self.hud.line(start, knob, 6.0, fill);
        self.hud.circle(knob, 10.0, self.ink);
        let right = vec2(self.node.value_rect().max.x, end.y);
        self.detail(right, 0.88).anchor(Anchor::RIGHT).fit(right.x - end.x - 14.0);
    }

    /// The colour of a switch or a track that is on, and the colour of a knob on that.
    fn fill_colours(&self) -> [Colour; 2] {
        let Style { accent, focused_text, .. } = *self.style;
        let is_on_highlight = self.is_lit && self.node.has_frame;
        if is_on_highlight { [focused_text, accent] } else { [accent, focused_text] }
    }

    fn text_field(&mut self) {
        let Self { ui, node, style, .. } = *self;
        let area = node.text_box();
        if !node.text.is_empty() {
            self.caption(area.min.x);
        }
        self.hud.rect(area, style.panel.mix(Colour::BLACK, 0.45)).rounding(10.0);
        self.ink = style.text;
        self.is_lit = false;
        let is_draft = matches!(node.kind, Kind::Draft);
        if !is_draft {
            self.keyboard_icon(node.keyboard_button().centre());
        }
        let mut clip = node.clip;
        let text_area = Rect { max: vec2(node.keyboard_button().min.x, area.max.y), ..area };
        self.hud.change_clip(&mut clip, Some(intersection(text_area, node.clip)));
        match ui
            .editing
            .as_ref()
            .filter(|editing| !ui.is_watching && (is_draft || editing.id == node.id))
        {
            Some(editing) => self.edited_text(editing),
            None => {
                let position = vec2(ui.text_left(node, ""), area.centre().y);
                self.detail(position, 1.0).anchor(Anchor::LEFT).verbatim(true);
            }
        }
        self.hud.change_clip(&mut clip, node.clip);
    }

    fn edited_text(&mut self, Editing { editor, .. }: &Editing) {
        let Self { ui, node, style, .. } = *self;
        // What an input method composes is shown in the place of the selection that it will replace.
        let is_replacing = editor.is_selected && !editor.preedit.is_empty();
        let (before, after) =
            if is_replacing { ("", "") } else { editor.text.split_at(editor.caret) };
        let text = [before, &editor.preedit, after].concat();
        let before_caret = &text[..before.len() + editor.preedit.len()];
        let left = ui.text_left(node, before_caret);
        let y = node.rect.centre().y;
        let half_height = style.text_size * 0.52;
        let span = |from: &str, to: &str| Rect {
            min: vec2(left + ui.text_width(node, from), y - half_height),
            max: vec2(left + ui.text_width(node, to), y + half_height),
        };
        if editor.is_selected && !is_replacing {
            self.hud.rect(span("", &text), style.accent.faded(0.4)).rounding(3.0);
        }
        let composed = span(before, before_caret);
        if !editor.preedit.is_empty() {
            self.hud.line(vec2(composed.min.x, composed.max.y), composed.max, 2.0, style.accent);
        }
        self.text(&text, vec2(left, y), 1.0).anchor(Anchor::LEFT).verbatim(true);
        let is_caret_on = ui.reduce_flashing || (ui.time / CARET_BLINK_SECONDS).fract() < 0.6;
        if is_caret_on && ui.accepts_input() {
            let x = composed.max.x + 1.0;
            self.hud.line(
                vec2(x, composed.min.y + 2.0),
                vec2(x, composed.max.y - 2.0),
                2.0,
                style.accent,
            );
        }
    }

    fn keyboard_icon(&mut self, centre: Vec2) {
        let colour = self.ink.faded(0.6);
        self.hud.rect(Rect::centred(centre, vec2(26.0, 18.0)), colour).rounding(4.0).stroke(1.6);
        for x in [-6.0, 0.0, 6.0] {
            self.hud.circle(centre + vec2(x, -2.5), 1.4, colour);
        }
        self.hud.line(centre + vec2(-5.0, 3.0), centre + vec2(5.0, 3.0), 2.0, colour);
    }

    fn scroll_bar(&mut self) {
        let Node { id, rect, overflow, .. } = *self.node;
        if overflow <= 0.0 {
            return;
        }
        let height = rect.size().y;
        let length = (height * height / (height + overflow)).max(MIN_THUMB_LENGTH);
        let start = (height - length) * self.ui.scroll_offset(id) / overflow;
        let at = |y: f32| vec2(rect.max.x + 11.0, rect.min.y + y);
        self.hud.line(at(0.0), at(height), 4.0, self.style.text.faded(0.15));
        self.hud.line(
            at(start),
            at(start + length),
            if self.is_lit { 8.0 } else { 5.0 },
            self.style.accent,
        );
    }

    fn chevron(&mut self, tip: Vec2, direction: Vec2, colour: Colour) {
        for side in [-1.0, 1.0] {
            self.hud.line(tip, tip + (direction.perp() * side - direction) * 6.5, 3.2, colour);
        }
    }

    fn check(&mut self, centre: Vec2, scale: f32) {
        self.hud.circle(centre, 14.0 * scale, Colour::WHITE);
        self.hud.circle(centre, 11.5 * scale, Colour::hex(0x2fa84f));
        let [start, corner, end] =
            [vec2(-5.5, 0.5), vec2(-1.5, 4.5), vec2(5.5, -4.0)].map(|point| centre + point * scale);
        self.hud.line(start, corner, 3.0 * scale, Colour::WHITE);
        self.hud.line(corner, end, 3.0 * scale, Colour::WHITE);
    }
}
