//! Places the touch controls below or beside the game, so that no thumb covers it.
//!
//! The constants are in logical pixels. The results are in the window's HUD units.

use coinop_core::Action;
use coinop_core::math::Rect;
use coinop_scene::Screen;
use glam::{Vec2, vec2};

use crate::input::StickSide;

const MARGIN: f32 = 6.0;
const SMALL_BUTTON: Vec2 = vec2(56.0, 44.0);
const MAX_SMALL_BUTTON_WIDTH: f32 = 96.0;
/// Each thumb has a square of this size, which holds a stick or the round buttons.
const THUMB_AREA: f32 = 140.0;
const STICK_DIAMETER: f32 = 124.0;
/// Below the game, the thumb areas keep this far from the sides.
const THUMB_INSET: f32 = 12.0;
/// For one to four round buttons: their diameter, and their centres from the thumb area's centre.
const ROUND_BUTTONS: [(f32, &[Vec2]); 4] = [
    (112.0, &[Vec2::ZERO]),
    (68.0, &[vec2(30.0, 26.0), vec2(-30.0, -22.0)]),
    (62.0, &[vec2(33.0, 33.0), vec2(-33.0, 20.0), vec2(20.0, -33.0)]),
    (60.0, &[vec2(33.0, 33.0), vec2(-33.0, 33.0), vec2(33.0, -33.0), vec2(-33.0, -33.0)]),
];
pub(super) const MAX_ROUND_BUTTONS: usize = ROUND_BUTTONS.len();
/// On a screen whose shorter side is longer than a phone's, the controls grow up to this factor.
const MAX_GROWTH: f32 = 1.25;
const PHONE_WIDTH: f32 = 400.0;

/// The controls that a game needs.
pub(super) struct TouchSet {
    pub(super) has_move_stick: bool,
    pub(super) has_aim_stick: bool,
    /// The actions under the right thumb. It is empty if that thumb aims.
    pub(super) round: Vec<Action>,
    pub(super) small: Vec<Action>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct TouchButton {
    pub(super) action: Action,
    pub(super) area: Rect,
    pub(super) is_round: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct TouchLayout {
    pub(super) game_area: Rect,
    pub(super) sticks: Vec<(StickSide, Rect)>,
    pub(super) buttons: Vec<TouchButton>,
    pub(super) pause: Rect,
    /// HUD units per logical pixel of the constants.
    pub(super) unit: f32,
}

impl TouchLayout {
    /// Of the two arrangements, this takes the one in which the game is drawn larger.
    pub(super) fn new(window: Screen, set: &TouchSet) -> Self {
        let pixel = window.min_target_size() / SMALL_BUTTON.y;
        let unit =
            pixel * (window.size().min_element() / pixel / PHONE_WIDTH).clamp(1.0, MAX_GROWTH);
        let size = window.size() / unit;
        let [below, beside] = [Self::below(size, set), Self::beside(size, set)];
        let zoom = |layout: &Self| (layout.game_area.size() / Screen::MIN_SIZE).min_element();
        if zoom(&below) >= zoom(&beside) { below } else { beside }.scaled(unit)
    }

    fn below(size: Vec2, set: &TouchSet) -> Self {
        let has_thumbs = set.has_move_stick || set.has_aim_stick || !set.round.is_empty();
        let thumbs_top = size.y - if has_thumbs { THUMB_AREA + MARGIN } else { 0.0 };
        let step = SMALL_BUTTON + MARGIN;
        let room = size.x - MARGIN;
        let count = set.small.len() + 1;
        let rows = count.div_ceil(((room / step.x) as usize).max(1));
        let columns = count.div_ceil(rows);
        let top = thumbs_top - step.y * rows as f32 - MARGIN;
        let mut layout = Self { game_area: Rect::new(0.0, 0.0, size.x, top), ..Self::default() };

        let width = (room / columns as f32 - MARGIN).min(MAX_SMALL_BUTTON_WIDTH);
        let slot = |index: usize| {
            // A lone pause button goes to the right, like the last of a row.
            let fraction =
                if columns == 1 { 1.0 } else { (index % columns) as f32 / (columns - 1) as f32 };
            let x = MARGIN + (size.x - 2.0 * MARGIN - width) * fraction;
            Rect::new(x, top + MARGIN + step.y * (index / columns) as f32, width, SMALL_BUTTON.y)
        };
        layout.add_small(&set.small, slot);
        layout.pause = slot(set.small.len());
        let inset = THUMB_INSET + THUMB_AREA / 2.0;
        layout.add_thumbs(
            set,
            [inset, size.x - inset].map(|x| vec2(x, thumbs_top + THUMB_AREA / 2.0)),
        );
        layout
    }

    fn beside(size: Vec2, set: &TouchSet) -> Self {
        let step = SMALL_BUTTON + MARGIN;
        let (left, right) = set.small.split_at(set.small.len().div_ceil(2));
        // This gives a side's width, and its number of columns.
        let side = |count: usize, has_thumb: bool| {
            let thumb = if has_thumb { THUMB_AREA } else { 0.0 };
            let rows = (((size.y - thumb - MARGIN) / step.y) as usize).max(1);
            let columns = count.div_ceil(rows);
            ((step.x * columns as f32 + MARGIN).max(thumb), columns.max(1))
        };
        let left_side = side(left.len(), set.has_move_stick);
        let right_side = side(right.len() + 1, set.has_aim_stick || !set.round.is_empty());
        let game_width = size.x - left_side.0 - right_side.0;
        let mut layout =
            Self { game_area: Rect::new(left_side.0, 0.0, game_width, size.y), ..Self::default() };

        let slot = |x: f32, (width, columns): (f32, usize), index: usize| {
            let cell = vec2((width - MARGIN) / columns as f32, step.y);
            let min = vec2(x, 0.0)
                + MARGIN
                + cell * vec2((index % columns) as f32, (index / columns) as f32);
            Rect { min, max: min + cell - MARGIN }
        };
        let right_x = layout.game_area.max.x;
        layout.add_small(left, |index| slot(0.0, left_side, index));
        layout.pause = slot(right_x, right_side, 0);
        layout.add_small(right, |index| slot(right_x, right_side, index + 1));
        let inset = THUMB_AREA / 2.0;
        layout.add_thumbs(set, [inset, size.x - inset].map(|x| vec2(x, size.y - inset)));
        layout
    }

    fn add_small(&mut self, actions: &[Action], slot: impl Fn(usize) -> Rect) {
        for (index, &action) in actions.iter().enumerate() {
            self.buttons.push(TouchButton { action, area: slot(index), is_round: false });
        }
    }

    fn add_thumbs(&mut self, set: &TouchSet, [left, right]: [Vec2; 2]) {
        let stick = |side, centre| (side, Rect::centred(centre, Vec2::splat(STICK_DIAMETER)));
        self.sticks.extend(set.has_move_stick.then(|| stick(StickSide::Left, left)));
        self.sticks.extend(set.has_aim_stick.then(|| stick(StickSide::Right, right)));
        let (diameter, offsets) = ROUND_BUTTONS[set.round.len().saturating_sub(1)];
        for (&action, &offset) in set.round.iter().zip(offsets) {
            let area = Rect::centred(right + offset, Vec2::splat(diameter));
            self.buttons.push(TouchButton { action, area, is_round: true });
        }
    }

    fn scaled(mut self, unit: f32) -> Self {
        let sticks = self.sticks.iter_mut().map(|(_, area)| area);
        let buttons = self.buttons.iter_mut().map(|button| &mut button.area);
        for area in sticks.chain(buttons).chain([&mut self.game_area, &mut self.pause]) {
            area.min *= unit;
            area.max *= unit;
        }
        Self { unit, ..self }
    }
}

#[cfg(test)]
mod tests {
    use coinop_scene::backend::window_screen;
    use glam::uvec2;

    use super::*;

    #[test]
    fn for_any_game_the_controls_are_large_enough_apart_and_clear_of_the_play() {
        let actions = Vec::from_iter((0..14).map(|number| Action::new(number, "act")));
        for pixels in
            [uvec2(390, 664), uvec2(740, 360), uvec2(320, 568), uvec2(1024, 768), uvec2(1920, 1080)]
        {
            let window = window_screen(Screen::new(pixels).with_pixel_ratio(1.0), true);
            for (sticks, round, small) in (0..3 * 5 * 11).map(|n| (n % 3, n / 3 % 5, n / 15)) {
                let set = TouchSet {
                    has_move_stick: sticks > 0,
                    has_aim_stick: sticks > 1,
                    round: actions[..if sticks > 1 { 0 } else { round }].into(),
                    small: actions[4..4 + small].into(),
                };
                let layout = TouchLayout::new(window, &set);
                let case = format!("{pixels} {sticks} {round} {small}");
                assert_eq!(layout.buttons.len(), set.round.len() + small, "{case}");
                let sticks = layout.sticks.iter().map(|&(_, area)| (area, true));
                let buttons = layout.buttons.iter().map(|button| (button.area, button.is_round));
                let controls = Vec::from_iter(sticks.chain(buttons).chain([(layout.pause, false)]));
                for (index, &(area, is_round)) in controls.iter().enumerate() {
                    assert!(area.size().min_element() * window.scale() > 43.99, "{case}");
                    assert!(
                        area.min.min_element() > 0.0 && area.max.cmplt(window.size()).all(),
                        "{case}"
                    );
                    assert!(!area.overlaps(layout.game_area), "{case}");
                    for &(other, is_other_round) in &controls[..index] {
                        let are_apart = area.centre().distance(other.centre()) > area.size().x;
                        assert!(
                            !area.overlaps(other) || is_round && is_other_round && are_apart,
                            "{case}"
                        );
                    }
                }
            }
        }
    }
}
