//! The launcher: a carousel of arcade cabinets, with the selected game lit up in the middle.
//!
//! Lengths are in HUD units.

use coinop::prelude::*;

use crate::cabinet_drawing::CabinetDrawing;

/// The height of the selected cabinet's base above the bottom of the screen.
const FLOOR_HEIGHT: f32 = 172.0;
/// The same on a short screen, such as a phone on its side.
const SHORT_FLOOR_HEIGHT: f32 = 136.0;
/// On a narrower screen the carousel keeps this width, and its outer cabinets are out of sight.
const MIN_CAROUSEL_WIDTH: f32 = 900.0;
const ARROW_OFFSET: f32 = 200.0;
const BUTTON_SIZE: Vec2 = vec2(110.0, 42.0);
const PLAY_BUTTON_WIDTH: f32 = 200.0;
/// The carousel's slots, from the middle outwards. `x` is the offset as a fraction of half the
/// screen's width, `y` is the height above the floor line, and `z` is the scale.
const SLOTS: [Vec3; 4] =
    [vec3(0.0, 0.0, 1.0), vec3(0.5, 26.0, 0.66), vec3(0.82, 42.0, 0.48), vec3(1.5, 50.0, 0.4)];
const SLIDE_HALF_LIFE_SECONDS: f32 = 0.06;
const PINK: Colour = Colour::hex(0xff4fa3);
const CYAN: Colour = Colour::hex(0x4fd8ff);
const WALL_GRADIENT: (Colour, Colour) = (Colour::hex(0x120c30), Colour::hex(0x3a1d5c));
const NEAR_BLACK: Colour = Colour::hex(0x0b0820);

/// The screen on which the player chooses a game.
#[derive(Default)]
pub struct ArcadeLauncher {
    /// The index of the game in the middle. It is fractional while the carousel slides.
    scroll: f32,
    time: f32,
    /// The areas are in order from back to front.
    click_areas: Vec<(Rect, LauncherTarget)>,
}

impl Launcher for ArcadeLauncher {
    fn assets(&self) -> Source {
        embed_assets!()
    }

    fn has_compact_hud(&self) -> bool {
        true
    }

    fn draw(&mut self, frame: &LauncherFrame<'_>, scene: &mut Scene) {
        let screen = scene.screen();
        let size = screen.size();
        let count = frame.games.len() as f32;
        let wrap = |slots: f32| (slots + count / 2.0).rem_euclid(count) - count / 2.0;
        let dt = frame.dt.min(0.1);
        let gap = wrap(frame.chosen as f32 - self.scroll);
        self.scroll = frame.chosen as f32 - ease::follow(gap, 0.0, SLIDE_HALF_LIFE_SECONDS, dt);
        self.time += dt;
        self.click_areas.clear();

        // On a tall screen the whole room is centred vertically.
        let floor_y = match is_short(screen) {
            true => size.y - SHORT_FLOOR_HEIGHT,
            false => (size.y + Screen::MIN_SIZE.y) / 2.0 - FLOOR_HEIGHT,
        };
        let zoom = (floor_y / (Screen::MIN_SIZE.y - FLOOR_HEIGHT)).min(1.0);
        let half_width = size.x.max(MIN_CAROUSEL_WIDTH) / 2.0;
        let selected = &frame.games[frame.chosen];
        scene.backdrop = Backdrop::gradient(WALL_GRADIENT.0, WALL_GRADIENT.1).with_vignette(0.5);
        self.draw_room(&mut scene.hud, size, floor_y, zoom, selected.colours.1);
        for (index, game) in frame.games.iter().enumerate() {
            let offset = wrap(index as f32 - self.scroll);
            // The last slot is off the screen, where a cabinet wraps round to the other side.
            let distance = offset.abs().min(2.0) + (offset.abs() - 2.0).clamp(0.0, 0.499) * 2.0;
            let slot_index = distance as usize;
            let slot = SLOTS[slot_index].lerp(SLOTS[slot_index + 1], distance.fract());
            let base =
                vec2(size.x / 2.0 + half_width * slot.x.copysign(offset), floor_y - slot.y * zoom);
            let brightness = (1.0 - distance).max(0.0);
            let cabinet = CabinetDrawing { base_centre: base, scale: slot.z * zoom, brightness };
            cabinet.draw(scene.hud.layer(40 - (distance * 10.0) as i8), game, self.time);
            cabinet.draw_screen(&mut scene.hud, game);
            self.click_areas.push((cabinet.bounds(), LauncherTarget::Game(index)));
        }
        self.click_areas.sort_by(|a, b| a.0.size().y.total_cmp(&b.0.size().y));
        self.draw_game_info(frame, scene.hud.layer(50), screen, floor_y);
        self.draw_corner_buttons(frame, &mut scene.hud, screen);
    }

    fn target_at(&self, pointer: Vec2) -> Option<LauncherTarget> {
        self.click_areas.iter().rfind(|(area, _)| area.contains(pointer)).map(|&(_, target)| target)
    }
}

impl ArcadeLauncher {
    fn draw_room(&self, hud: &mut Canvas, size: Vec2, floor_y: f32, zoom: f32, accent: Colour) {
        let wall_bottom = floor_y - 86.0 * zoom;
        hud.rect(Rect::new(-2.0, wall_bottom, size.x + 4.0, size.y), Colour::hex(0x1d1440))
            .gradient(NEAR_BLACK.mix(Colour::BLACK, 0.6));
        for floorboard in -12..=12 {
            let far = vec2(size.x / 2.0 + floorboard as f32 * 74.0, wall_bottom);
            let near = vec2(size.x / 2.0 + floorboard as f32 * 230.0, wall_bottom + 300.0);
            hud.line(far, near, 1.5, accent.faded(0.1));
        }
        for (height, colour) in [(0.0, accent), (330.0, PINK), (350.0, CYAN)] {
            let left = vec2(-20.0, wall_bottom - height * zoom);
            let right = vec2(size.x + 20.0, wall_bottom - height * zoom);
            hud.line(left, right, 10.0, colour.faded(0.55)).blur(26.0).additive(true);
            hud.line(left, right, 3.0, colour.mix(Colour::WHITE, 0.6));
        }
        // `verbatim` stops the text from being translated.
        let sign = hud.text("COINOP", vec2(30.0, 52.0)).anchor(Anchor::LEFT).verbatim(true);
        sign.size(58.0).bold(true).colour(Colour::hex(0xffe3f2)).outline(PINK);
    }

    fn draw_game_info(
        &mut self,
        frame: &LauncherFrame<'_>,
        hud: &mut Canvas,
        screen: Screen,
        floor_y: f32,
    ) {
        let game = &frame.games[frame.chosen];
        let [title_y, score_y, prompts_y] =
            if is_short(screen) { [36.0, 76.0, 112.0] } else { [44.0, 88.0, 138.0] };
        let at = |y: f32| vec2(screen.size().x / 2.0, floor_y + y);
        let title = hud.text(game.title, at(title_y)).fit(2.0 * ARROW_OFFSET - 60.0);
        title.size(44.0).bold(true).colour(game.colours.1).outline(NEAR_BLACK);
        match &game.best {
            Some((score, initials)) => {
                hud.text(format_args!("Best: {score} · {initials}"), at(score_y))
            }
            None => hud.text("No score yet", at(score_y)),
        }
        .size(24.0);
        let target_size = Vec2::splat(screen.min_target_size().max(56.0));
        for (side, target) in [(-1.0, LauncherTarget::Previous), (1.0, LauncherTarget::Next)] {
            let centre = at(title_y + 2.0) + Vec2::X * side * ARROW_OFFSET;
            let tip = centre + Vec2::X * side * (5.0 + 3.0 * (self.time * 4.0).sin());
            hud.line(tip, tip + vec2(-side * 11.0, -11.0), 5.0, Colour::WHITE);
            hud.line(tip, tip + vec2(-side * 11.0, 11.0), 5.0, Colour::WHITE);
            self.click_areas.push((Rect::centred(centre, target_size), target));
        }
        if screen.is_touch() {
            let size = target_size.with_x(PLAY_BUTTON_WIDTH);
            let centre = if is_short(screen) {
                screen.size() - size / 2.0 - 24.0
            } else {
                at(prompts_y) + Vec2::Y * (size.y / 2.0 - 24.0)
            };
            self.draw_button(
                hud,
                "Play",
                Rect::centred(centre, size),
                LauncherTarget::Play,
                Some(game),
            );
        } else {
            let controls = game.controls.iter().map(|(control, label)| (*control, label.as_str()));
            let row = Vec::from_iter([(Control::Confirm, "Play")].into_iter().chain(controls));
            frame.prompts.draw(hud, at(prompts_y), Anchor::CENTRE, &row);
        }
    }

    fn draw_corner_buttons(&mut self, frame: &LauncherFrame<'_>, hud: &mut Canvas, screen: Screen) {
        let buttons = [("Quit", LauncherTarget::Quit), ("Settings", LauncherTarget::Settings)];
        // A web page cannot quit.
        let available = buttons.into_iter().skip(cfg!(target_arch = "wasm32").into());
        let size = BUTTON_SIZE.max(Vec2::splat(screen.min_target_size()));
        let mut centre = vec2(screen.size().x - 24.0 - size.x / 2.0, 51.0);
        for (label, target) in available {
            let lit_by = (frame.focus == target).then(|| &frame.games[frame.chosen]);
            self.draw_button(hud, label, Rect::centred(centre, size), target, lit_by);
            centre.x -= size.x + 10.0;
        }
    }

    /// A button that is lit takes the colours of a game.
    fn draw_button(
        &mut self,
        hud: &mut Canvas,
        label: &str,
        rect: Rect,
        target: LauncherTarget,
        lit_by: Option<&LauncherEntry>,
    ) {
        let (margin, (text, fill)) = match lit_by {
            Some(game) => (3.0, game.colours),
            None => (0.0, (Colour::WHITE, Colour::hex(0x342c56))),
        };
        hud.rect(rect.grown(margin), fill).rounding(14.0);
        hud.text(label, rect.centre()).size(24.0).bold(lit_by.is_some()).colour(text);
        self.click_areas.push((rect, target));
    }
}

fn is_short(screen: Screen) -> bool {
    screen.size().y < Screen::MIN_SIZE.y - 1.0
}
