//! A list of entries, and moving through it with any device.

use coinop_core::Direction;
use coinop_core::math::Rect;
use coinop_scene::{Button, Screen, ease};
use glam::{Vec2, vec2};

pub(super) const ROW_WIDTH: f32 = 340.0;
pub(super) const ROW_PITCH: f32 = 54.0;
const ROW_HEIGHT: f32 = 46.0;
/// The middle of the title screen's column, and the top of its entries, in HUD units.
pub(super) const COLUMN_X: f32 = 236.0;
const COLUMN_ROWS_FROM_CENTRE: f32 = -30.0;
pub(super) const PANEL_PADDING: f32 = 30.0;
pub(super) const HEADING_HEIGHT: f32 = 74.0;
pub(super) const DETAIL_LINE_HEIGHT: f32 = 32.0;
const HIGHLIGHT_HALF_LIFE: f32 = 0.025;

/// What an entry does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Deed {
    Play,
    /// Plays with the last run's seed.
    Retry,
    NextLevel,
    Resume,
    ToTitle,
    Quit,
    /// Steps a setting forwards or back.
    Turn(Dial, i32),
}

/// A setting on the title screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dial {
    Game,
    Level,
    Mode,
    Players,
    Course,
}

/// What a button means in a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Nudge {
    Move(Direction),
    Confirm,
    Click,
    Back,
}

impl Nudge {
    pub(super) fn of(button: Button) -> Option<Self> {
        use Button::*;
        Some(match button {
            Up | W | PadUp | PadStickUp => Self::Move(Direction::Up),
            Left | A | PadLeft | PadStickLeft => Self::Move(Direction::Left),
            Down | S | PadDown | PadStickDown => Self::Move(Direction::Down),
            Right | D | PadRight | PadStickRight => Self::Move(Direction::Right),
            Enter | Space | PadSouth => Self::Confirm,
            MouseLeft => Self::Click,
            Escape | PadEast | PadStart => Self::Back,
            _ => return None,
        })
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Menu {
    /// A menu with a heading is a panel in the middle; one without is the title screen's column.
    pub(super) heading: Option<&'static str>,
    /// Whether a panel keeps to the left, so that the game stays in sight.
    pub(super) aside: bool,
    pub(super) detail: String,
    pub(super) entries: Vec<(String, Deed)>,
    pub(super) back: Option<Deed>,
    pub(super) chosen: usize,
    /// The row that the highlight has slid to so far.
    pub(super) highlight: f32,
    /// Seconds since it opened.
    pub(super) age: f32,
}

impl Menu {
    pub(super) fn update(&mut self, dt: f32) {
        self.age += dt;
        self.highlight = ease::follow(self.highlight, self.chosen as f32, HIGHLIGHT_HALF_LIFE, dt);
    }

    /// Chooses the entry under the pointer, and says whether there is one.
    pub(super) fn hover(&mut self, screen: Screen, pointer: Vec2) -> bool {
        let under = (0..self.entries.len())
            .find(|&row| self.row(screen, row as f32).grown(4.0).contains(pointer));
        self.chosen = under.unwrap_or(self.chosen);
        under.is_some()
    }

    pub(super) fn nudge(
        &mut self,
        nudge: Nudge,
        screen: Screen,
        pointer: Option<Vec2>,
    ) -> Option<Deed> {
        let count = self.entries.len();
        let turn = |menu: &Self, step| match menu.entries[menu.chosen].1 {
            Deed::Turn(dial, _) => Some(Deed::Turn(dial, step)),
            _ => None,
        };
        match nudge {
            Nudge::Move(Direction::Up) => self.chosen = (self.chosen + count - 1) % count,
            Nudge::Move(Direction::Down) => self.chosen = (self.chosen + 1) % count,
            Nudge::Move(way) => return turn(self, way.offset().x),
            Nudge::Confirm => return Some(self.entries[self.chosen].1),
            Nudge::Back => return self.back,
            Nudge::Click => {
                let pointer = pointer.filter(|&pointer| self.hover(screen, pointer))?;
                let on_left = pointer.x < self.row(screen, 0.0).min.x + ROW_WIDTH / 3.0;
                return turn(self, if on_left { -1 } else { 1 })
                    .or(Some(self.entries[self.chosen].1));
            }
        }
        None
    }

    /// The box of an entry. A fraction lies between two.
    pub(super) fn row(&self, screen: Screen, row: f32) -> Rect {
        let top = match self.heading {
            Some(_) => {
                let panel = self.panel(screen);
                vec2(panel.centre().x, panel.max.y - PANEL_PADDING - self.rows_height())
            }
            None => vec2(COLUMN_X, screen.size().y / 2.0 + COLUMN_ROWS_FROM_CENTRE),
        };
        Rect::new(top.x - ROW_WIDTH / 2.0, top.y + row * ROW_PITCH, ROW_WIDTH, ROW_HEIGHT)
    }

    pub(super) fn panel(&self, screen: Screen) -> Rect {
        let detail = self.detail.lines().count() as f32 * DETAIL_LINE_HEIGHT;
        let gap = if detail > 0.0 { PANEL_PADDING / 2.0 } else { 0.0 };
        let content =
            vec2(ROW_WIDTH + PANEL_PADDING, HEADING_HEIGHT + detail + gap + self.rows_height());
        let x = if self.aside { COLUMN_X + PANEL_PADDING / 2.0 } else { screen.size().x / 2.0 };
        Rect::centred(vec2(x, screen.size().y / 2.0), content + 2.0 * PANEL_PADDING)
    }

    fn rows_height(&self) -> f32 {
        (self.entries.len() - 1) as f32 * ROW_PITCH + ROW_HEIGHT
    }
}
