//! Draws the HUD: the level's name, the counters, the control prompts and the message banner.

use coinop::math::{Rect, Vec2, vec2};
use coinop::{Anchor, Canvas, Colour, Control, Frame, Phase, Sim, ease, printable};
use coinop_sokoban_board::{Position, Rules};

use super::toolbar;
use crate::Sokoban;
use crate::actions::{CLICK, HINT, JUMP, OVERHEAD_VIEW, REDO, RESTART, UNDO, UNDO_PUSH};

pub(crate) const GAME_TITLE: &str = "Puffin Pier";
pub(crate) const NAVY: Colour = Colour::hex(0x16234a);
pub(crate) const GOLD: Colour = Colour::hex(0xffd23f);
const CAPTION_COLOUR: Colour = Colour::hex(0xa9dcf5);

/// These sizes are in HUD units.
const MARGIN: f32 = 18.0;
const PADDING: f32 = 20.0;
const PANEL_HEIGHT: f32 = 66.0;
const COUNTER_WIDTH: f32 = 96.0;
const NARROW_COUNTER_WIDTH: f32 = 72.0;
const TITLE_SIZE: f32 = 28.0;
const MAX_TITLE_WIDTH: f32 = 420.0;
const BANNER_TEXT_SIZE: f32 = 20.0;
const BANNER_FROM_BOTTOM: f32 = 60.0;
const PULSE_SECONDS: f32 = 0.25;

/// A number that grows for a moment when it changes.
#[derive(Clone, Copy)]
struct Counter {
    value: u32,
    pulse_time: f32,
}

pub(super) struct Hud {
    /// The counters of moves, pushes and covered goals.
    counters: [Counter; 3],
    goals_suffix: String,
    subtitle: String,
    title: String,
}

impl Hud {
    pub(super) fn new(sim: &Sim<Sokoban>, on_goals: usize) -> Self {
        let setup = sim.setup();
        let position = sim.state().position();
        let level = format!("Level {}", setup.level);
        let (subtitle, title) = match setup.content.display_title(setup.level) {
            Some(name) => (level.to_uppercase(), printable(name).into_owned()),
            None => (GAME_TITLE.to_uppercase(), level),
        };
        let counters =
            counts(position, on_goals).map(|value| Counter { value, pulse_time: PULSE_SECONDS });
        Self { counters, goals_suffix: format!("/{}", position.crates.len()), subtitle, title }
    }

    pub(super) fn update(&mut self, position: &Position, on_goals: usize, dt: f32) {
        for (counter, value) in self.counters.iter_mut().zip(counts(position, on_goals)) {
            let seconds = if value == counter.value { counter.pulse_time + dt } else { 0.0 };
            *counter = Counter { value, pulse_time: seconds };
        }
    }

    pub(super) fn draw(&self, frame: &Frame<'_, Sokoban>, hud: &mut Canvas) {
        draw_title(frame, hud, &self.subtitle, &self.title);
        self.draw_counters(frame, hud);
        if frame.phase == Phase::Playing {
            let controls = [
                (Control::Action(JUMP), "Jump"),
                (Control::Directions, "Move"),
                (Control::Action(UNDO), "Undo"),
                (Control::Action(RESTART), "Restart"),
                (Control::Action(HINT), "Hint"),
                (Control::Action(OVERHEAD_VIEW), "Overhead"),
                (Control::Action(REDO), "Redo"),
                (Control::Action(UNDO_PUSH), "Undo push"),
            ];
            let controls = match frame.screen.is_touch() {
                true => &[(Control::Action(CLICK), "Walk there, or pick a crate")],
                false => &controls[usize::from(is_classic(frame))..],
            };
            let point = frame.screen.at(Anchor::BOTTOM) - Vec2::Y * (MARGIN - 4.0);
            frame.prompts.draw(hud, point, Anchor::BOTTOM, controls);
        }
    }

    fn draw_counters(&self, frame: &Frame<'_, Sokoban>, hud: &mut Canvas) {
        let column_count = if is_classic(frame) { 3 } else { 2 };
        let area = counters_area(frame);
        let left = area.min.x;
        let column_width = (area.size().x - PADDING) / column_count as f32;
        draw_panel(hud, left, area.size().x);
        let columns = [
            ("MOVES", "", Colour::WHITE),
            ("PUSHES", "", Colour::WHITE),
            ("GOALS", &self.goals_suffix, GOLD),
        ];
        for (column, (name, suffix, colour)) in columns.into_iter().take(column_count).enumerate() {
            let counter = self.counters[column];
            let x = left + PADDING / 2.0 + (column as f32 + 0.5) * column_width;
            draw_caption(hud, name, x, Anchor::CENTRE);
            let label = hud.text(format_args!("{}{suffix}", counter.value), vec2(x, MARGIN + 43.0));
            label.size(TITLE_SIZE).bold(true).colour(colour).fit(column_width - 8.0);
            label.scale(1.25 - 0.25 * ease::out(counter.pulse_time / PULSE_SECONDS));
        }
    }
}

pub(super) fn counters_area(frame: &Frame<'_, Sokoban>) -> Rect {
    let column_width = if frame.screen.is_small() { NARROW_COUNTER_WIDTH } else { COUNTER_WIDTH };
    let width = if is_classic(frame) { 3.0 } else { 2.0 } * column_width + PADDING;
    Rect::new(frame.screen.size().x - MARGIN - width, MARGIN, width, PANEL_HEIGHT)
}

fn is_classic(frame: &Frame<'_, Sokoban>) -> bool {
    frame.setup.content.board.rules() == Rules::Classic
}

/// Draws a message above the control prompts, with a progress bar if `progress` is above 0.
pub(super) fn draw_banner(frame: &Frame<'_, Sokoban>, hud: &mut Canvas, text: &str, progress: f32) {
    let bottom = frame.screen.at(Anchor::BOTTOM) - Vec2::Y * (BANNER_FROM_BOTTOM + 6.0);
    let label = hud.layer(1).text(text, bottom).anchor(Anchor::BOTTOM).size(BANNER_TEXT_SIZE);
    let label = *label.wrap(frame.screen.size().x - 4.0 * PADDING);
    let Rect { min, max } = frame.measure(hud, &label);
    let margin = vec2(PADDING, 6.0);
    hud.layer(0)
        .rect(Rect { min: min - margin, max: max + margin }, NAVY.faded(0.92))
        .rounding(18.0);
    if progress > 0.0 {
        hud.rect(Rect::new(min.x, max.y + 1.0, (max.x - min.x) * progress, 3.0), GOLD);
    }
}

fn counts(position: &Position, on_goals: usize) -> [u32; 3] {
    [position.moves, position.pushes, on_goals as u32]
}

fn draw_title(frame: &Frame<'_, Sokoban>, hud: &mut Canvas, subtitle: &str, title: &str) {
    let room = counters_area(frame).min.x
        - toolbar::width_beside_counters(frame)
        - 2.0 * (MARGIN + PADDING);
    let width =
        (frame.prompts.measure(title, TITLE_SIZE).x * 1.04).min(room).clamp(110.0, MAX_TITLE_WIDTH);
    draw_panel(hud, MARGIN, width + 2.0 * PADDING);
    draw_caption(hud, subtitle, MARGIN + PADDING, Anchor::LEFT);
    let point = vec2(MARGIN + PADDING, MARGIN + 43.0);
    let author = &frame.setup.content.notes.author;
    if !author.is_empty() {
        let under = vec2(MARGIN + PADDING, MARGIN + PANEL_HEIGHT + 16.0);
        let label = hud.text(printable(author), under).anchor(Anchor::LEFT);
        // `verbatim` keeps the author's name from being translated.
        label.size(16.0).colour(NAVY).fit(MAX_TITLE_WIDTH).verbatim(true);
    }
    hud.text(title, point).anchor(Anchor::LEFT).size(TITLE_SIZE).bold(true).fit(width);
}

fn draw_panel(hud: &mut Canvas, left: f32, width: f32) {
    let rect = Rect::new(left, MARGIN, width, PANEL_HEIGHT);
    hud.rect(rect.moved(vec2(0.0, 4.0)), NAVY.faded(0.3)).rounding(18.0).blur(8.0);
    hud.rect(rect, Colour::hex(0x274580)).gradient(NAVY).rounding(18.0);
    hud.rect(rect, Colour::WHITE.faded(0.85)).rounding(18.0).stroke(2.5);
}

fn draw_caption(hud: &mut Canvas, text: &str, x: f32, anchor: Anchor) {
    let label = hud.text(text, vec2(x, MARGIN + 18.0)).anchor(anchor);
    label.size(14.0).colour(CAPTION_COLOUR).bold(true);
}
