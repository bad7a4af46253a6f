//! Drops presses that were meant for the screen before: the second half of a double click, and fire
//! that is still being tapped when the end screen opens.

use std::mem::{Discriminant, discriminant};

use coinop_scene::Button;
use coinop_scene::backend::Navigation;
use glam::Vec2;

use super::EventRouter;
use crate::menu::Page;
use crate::screens::AppScreen;

/// This is Windows' default, which is the longest of the usual systems'.
const DOUBLE_CLICK_SECONDS: f32 = 0.5;
/// The two halves of a double click or tap are at most this far apart, in HUD units.
const DOUBLE_CLICK_DISTANCE: f32 = 24.0;

/// Tells one set of things to click on from another.
type Surface = (Discriminant<AppScreen>, Option<Page>, u64);

pub(super) struct Click {
    position: Vec2,
    surface: Surface,
    pub(super) age_seconds: f32,
}

impl EventRouter<'_> {
    pub(super) fn is_stray(&mut self, button: Button) -> bool {
        button == Button::MouseLeft && self.is_double_click_on_new_surface()
            || self.is_left_over_from_play(button)
    }

    fn is_double_click_on_new_surface(&mut self) -> bool {
        let Some(position) = self.pointer() else { return false };
        let nav = &self.nav;
        let surface = (discriminant(&nav.screen), nav.menus.top().cloned(), nav.ui().windows_id());
        let chooses =
            nav.ui().covers(Some(position)) || matches!(nav.screen, AppScreen::GameList(_));
        let is_stray = self.state.last_click.as_ref().is_some_and(|first| {
            first.age_seconds < DOUBLE_CLICK_SECONDS
                && first.position.distance(position) < DOUBLE_CLICK_DISTANCE
                && first.surface != surface
        });
        if !(is_stray && chooses) {
            self.state.last_click = Some(Click { position, surface, age_seconds: 0.0 });
        }
        is_stray && chooses
    }

    fn is_left_over_from_play(&mut self, button: Button) -> bool {
        let controls = &self.nav.context.controls;
        let only_moves = matches!(Navigation::of(button), Some(Navigation::Move(_)));
        let plays = controls.is_bound(button) && !controls.is_rewind(button) && !only_moves;
        let AppScreen::Play(play) = &mut self.nav.screen else { return false };
        (plays || button == Button::MouseLeft) && play.ignores_press()
    }
}
