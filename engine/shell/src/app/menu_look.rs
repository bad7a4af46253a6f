//! Drawing a menu over a game.

use std::f32::consts::FRAC_PI_2;

use coinop_assets::{Colour, Handle, Image};
use coinop_core::math::Rect;
use coinop_scene::{Anchor, Canvas, Control, Prompts, Scene, Screen, ease};
use glam::{Vec2, Vec3, vec2};

use super::menu::{
    COLUMN_X, DETAIL_LINE_HEIGHT, Deed, HEADING_HEIGHT, Menu, PANEL_PADDING, ROW_WIDTH,
};
use crate::Cabinet;

const LAYER: i8 = 100;
const APPEAR_SECONDS: f32 = 0.22;
const SLIDE_SECONDS: f32 = 0.5;
const LOGO_BOX: Vec2 = vec2(400.0, 230.0);
const LOGO_ABOVE_CENTRE: f32 = 180.0;
/// How far a 3D view slides right to clear a menu on the left, in HUD units.
const VIEW_SHIFT: f32 = 190.0;
const SHADE_WIDTH: f32 = 620.0;

pub(super) struct MenuLook<'a> {
    pub(super) cabinet: &'a Cabinet,
    /// The image and its size in pixels.
    pub(super) logo: Option<(Handle<Image>, Vec2)>,
    pub(super) prompts: &'a Prompts,
}

impl MenuLook<'_> {
    pub(super) fn draw(&self, menu: &Menu, scene: &mut Scene) {
        let screen = scene.screen();
        let shown = ease::out(menu.age / APPEAR_SECONDS);
        let hud = scene.hud.layer(LAYER);
        (hud.opacity, hud.filter) = (shown, coinop_scene::Filter::Linear);
        let drop = vec2(0.0, 28.0 * (1.0 - ease::overshoot(menu.age / APPEAR_SECONDS)));
        match menu.heading {
            Some(heading) => self.draw_panel(menu, heading, screen, drop, hud),
            None => self.draw_column(menu, screen, hud),
        }
        self.draw_entries(menu, screen, drop, hud);
        let slid = match menu.heading {
            Some(_) => f32::from(menu.aside) * ease::smoothstep(menu.age / SLIDE_SECONDS),
            None => 1.0,
        };
        let camera = &mut scene.world.camera;
        let right = camera.view().inverse().transform_vector3(Vec3::X);
        *camera =
            camera.moved(-right * camera.height_at_target() * slid * VIEW_SHIFT / screen.size().y);
    }

    fn draw_panel(&self, menu: &Menu, heading: &str, screen: Screen, drop: Vec2, hud: &mut Canvas) {
        let theme = self.cabinet.theme;
        let panel = menu.panel(screen).moved(drop);
        let dark = theme.panel.mix(Colour::BLACK, 0.5);
        hud.rect(
            Rect { min: Vec2::ZERO, max: screen.size() }.grown(2.0),
            dark.faded(if menu.aside { 0.15 } else { 0.45 }),
        );
        hud.rect(panel.moved(vec2(0.0, 14.0)), Colour::BLACK.faded(0.45)).rounding(34.0).blur(44.0);
        hud.rect(panel, theme.panel.mix(Colour::WHITE, 0.08)).gradient(theme.panel).rounding(26.0);
        hud.rect(panel.grown(-7.0), theme.accent.faded(0.55)).rounding(20.0).stroke(2.0);

        let top = vec2(panel.centre().x, panel.min.y + PANEL_PADDING);
        let heading = hud.text(heading, top - vec2(0.0, 6.0)).anchor(Anchor::TOP).size(54.0);
        heading.bold(true).colour(theme.accent).outline(dark).fit(ROW_WIDTH + PANEL_PADDING);
        for (index, line) in menu.detail.lines().enumerate() {
            let place = top + vec2(0.0, HEADING_HEIGHT + index as f32 * DETAIL_LINE_HEIGHT);
            hud.text(line, place).anchor(Anchor::TOP).size(25.0).fit(ROW_WIDTH + PANEL_PADDING);
        }
    }

    fn draw_column(&self, menu: &Menu, screen: Screen, hud: &mut Canvas) {
        let theme = self.cabinet.theme;
        let (height, dark) = (screen.size().y, theme.panel.mix(Colour::BLACK, 0.35));
        // A gradient runs downwards, so this one is turned on its side.
        let shade = Rect::centred(
            vec2(SHADE_WIDTH / 2.0 - 2.0, height / 2.0),
            vec2(height + 4.0, SHADE_WIDTH),
        );
        hud.rect(shade, dark.faded(0.9)).gradient(dark.faded(0.0)).rotation(-FRAC_PI_2);

        let bob = 4.0 * (menu.age * 1.6).sin();
        let centre = vec2(COLUMN_X, height / 2.0 - LOGO_ABOVE_CENTRE + bob);
        if let Some((logo, size)) = self.logo {
            hud.sprite(logo, centre).scale((LOGO_BOX / size).min_element());
        } else {
            let title = hud.text(self.cabinet.title, centre).size(84.0).fit(LOGO_BOX.x);
            title.bold(true).colour(theme.accent).outline(dark);
        }
        let below = menu.row(screen, menu.entries.len() as f32);
        let detail = hud.text(&menu.detail, vec2(COLUMN_X, below.min.y)).anchor(Anchor::TOP);
        detail.size(19.0).wrap(LOGO_BOX.x).colour(theme.accent).outline(dark);
        let row = [(Control::Directions, "Move"), (Control::Confirm, "Choose")];
        self.prompts.draw(hud, vec2(COLUMN_X, height - 16.0), Anchor::BOTTOM, &row);
    }

    fn draw_entries(&self, menu: &Menu, screen: Screen, drop: Vec2, hud: &mut Canvas) {
        let theme = self.cabinet.theme;
        let plate = |row: f32| menu.row(screen, row).moved(drop);
        let idle = theme.panel.mix(Colour::WHITE, 0.14).faded(0.85);
        for row in 0..menu.entries.len() {
            hud.rect(plate(row as f32), idle).rounding(14.0);
        }
        let highlight = plate(menu.highlight).grown(3.0);
        hud.rect(highlight.moved(vec2(0.0, 4.0)), theme.accent.mix(Colour::BLACK, 0.5))
            .rounding(17.0);
        hud.rect(highlight, theme.accent.mix(Colour::WHITE, 0.3))
            .gradient(theme.accent)
            .rounding(17.0);

        for (row, (label, deed)) in menu.entries.iter().enumerate() {
            let (plate, chosen) = (plate(row as f32), row == menu.chosen);
            let ink = if chosen { theme.panel } else { Colour::WHITE };
            hud.text(label, plate.centre())
                .size(27.0)
                .bold(chosen)
                .colour(ink)
                .fit(ROW_WIDTH - 76.0);
            if let Deed::Turn(..) = deed {
                let sway = if chosen { 2.0 * (menu.age * 6.0).sin() } else { 0.0 };
                for side in [-1.0, 1.0] {
                    let tip = plate.centre() + vec2(side * (ROW_WIDTH / 2.0 - 18.0 + sway), 0.0);
                    hud.line(tip, tip + vec2(-side * 7.0, -7.0), 3.5, ink);
                    hud.line(tip, tip + vec2(-side * 7.0, 7.0), 3.5, ink);
                }
            }
        }
    }
}
