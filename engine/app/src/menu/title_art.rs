//! Draws what is behind the title menu: a shade over the game, the logo and the prompts.

use std::f32::consts::FRAC_PI_2;

use coinop_assets::{Assets, Colour, Handle, Image};
use coinop_core::math::Rect;
use coinop_runtime::GameDef;
use coinop_scene::{Anchor, Canvas, Control, Filter, Prompts, Screen, ease};
use glam::{Vec2, vec2};

use super::placement::{self, COLUMN_X};

const FADE_IN_SECONDS: f32 = 0.22;
const GRADIENT_WIDTH: f32 = 620.0;

pub(crate) struct TitleArt<'a> {
    pub(crate) game: &'a GameDef,
    pub(crate) logo: Option<Handle<Image>>,
    pub(crate) prompts: &'a Prompts,
    pub(crate) assets: &'a Assets,
}

impl TitleArt<'_> {
    /// `age` is the seconds since the menu opened.
    pub(super) fn draw(&self, hud: &mut Canvas, screen: Screen, age: f32) {
        let theme = self.game.theme;
        let height = screen.size().y;
        let dark = theme.panel.mix(Colour::BLACK, 0.35);
        hud.opacity = ease::out(age / FADE_IN_SECONDS);
        hud.filter = Filter::Linear;
        let [menu, logo_area] = placement::title_areas(screen);
        if placement::is_narrow(screen) {
            hud.rect(menu.grown(2.0), dark.faded(0.0)).gradient(dark.faded(0.9));
        } else {
            // A gradient runs downwards, so the rectangle is rotated to make it run sideways.
            let centre = vec2(GRADIENT_WIDTH / 2.0 - 2.0, height / 2.0);
            let rect = Rect::centred(centre, vec2(height + 4.0, GRADIENT_WIDTH));
            hud.rect(rect, dark.faded(0.9)).gradient(dark.faded(0.0)).rotation(-FRAC_PI_2);
        }

        let centre = logo_area.centre() + Vec2::Y * 4.0 * (age * 1.6).sin();
        if let Some(logo) = self.logo {
            hud.sprite(logo, centre)
                .scale((logo_area.size() / self.assets.get(logo).size().as_vec2()).min_element());
        } else {
            let title = hud
                .text(self.game.title, centre)
                .size(logo_area.size().x * 0.21)
                .fit(logo_area.size().x);
            title.bold(true).colour(theme.accent).outline(dark);
        }
        if placement::has_title_prompts(screen) {
            let row = [(Control::Navigate, "Move"), (Control::Confirm, "Choose")];
            self.prompts.draw(hud, vec2(COLUMN_X, height - 14.0), Anchor::BOTTOM, &row);
        }
        hud.opacity = 1.0;
    }
}
