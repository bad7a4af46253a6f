//! The arcade's front room: a row of machines, with the chosen one in the light.

use coinop::prelude::*;

use crate::machine::Stand;

/// How far above the bottom of the screen the chosen machine stands, in HUD units.
/// About what one control and its meaning take, in HUD units.
const PROMPT_WIDTH: f32 = 156.0;
const FLOOR: f32 = 172.0;
/// By places from the middle: how far across a machine stands, as a share of half the screen's
/// width; how far back; and its scale.
const PLACES: [Vec3; 4] =
    [vec3(0.0, 0.0, 1.0), vec3(0.5, 26.0, 0.66), vec3(0.82, 42.0, 0.48), vec3(1.5, 50.0, 0.4)];
const SLIDE_HALF_LIFE: f32 = 0.06;
const WALL: (Colour, Colour) = (Colour::hex(0x120c30), Colour::hex(0x3a1d5c));
const INK: Colour = Colour::hex(0x0b0820);

/// The launcher.
#[derive(Default)]
pub struct FrontRoom {
    /// The game in the middle; a fraction while the row slides.
    middle: f32,
    time: f32,
    /// What can be clicked, the frontmost last.
    targets: Vec<(Rect, LauncherTarget)>,
}

impl Launcher for FrontRoom {
    fn assets(&self) -> Source {
        embed_assets!()
    }

    fn draw(&mut self, hall: &LauncherFrame<'_>, scene: &mut Scene) {
        let (size, count) = (scene.screen().size(), hall.games.len() as f32);
        let round_the_row = |places: f32| (places + count / 2.0).rem_euclid(count) - count / 2.0;
        let dt = hall.dt.min(0.1);
        self.middle = hall.chosen as f32
            - ease::follow(
                round_the_row(hall.chosen as f32 - self.middle),
                0.0,
                SLIDE_HALF_LIFE,
                dt,
            );
        self.time += dt;
        self.targets.clear();

        // On a tall screen the whole room keeps to the middle.
        let floor = (size.y + Screen::MIN_SIZE.y) / 2.0 - FLOOR;
        let chosen = &hall.games[hall.chosen];
        scene.backdrop = Backdrop::gradient(WALL.0, WALL.1).with_vignette(0.5);
        self.draw_room(&mut scene.hud, size, floor, chosen.colours.1);
        for (index, game) in hall.games.iter().enumerate() {
            let offset = round_the_row(index as f32 - self.middle);
            // The farthest place is at the row's end, where a machine passes from side to side.
            let away = offset.abs().min(2.0) + (offset.abs() - 2.0).clamp(0.0, 0.499) * 2.0;
            let place = PLACES[away as usize].lerp(PLACES[away as usize + 1], away.fract());
            let foot = vec2(size.x / 2.0 * (1.0 + place.x.copysign(offset)), floor - place.y);
            let stand = Stand { foot, scale: place.z, lit: (1.0 - away).max(0.0) };
            stand.draw(scene.hud.layer(40 - (away * 10.0) as i8), game, self.time);
            stand.draw_screen(&mut scene.hud, game);
            self.targets.push((stand.bounds(), LauncherTarget::Game(index)));
        }
        self.targets.sort_by(|a, b| a.0.size().y.total_cmp(&b.0.size().y));
        self.draw_facts(hall, scene.hud.layer(50), vec2(size.x / 2.0, floor));
        self.draw_buttons(hall, &mut scene.hud, size);
    }

    fn target_at(&self, pointer: Vec2) -> Option<LauncherTarget> {
        self.targets
            .iter()
            .rev()
            .find(|(area, _)| area.contains(pointer))
            .map(|&(_, target)| target)
    }
}

impl FrontRoom {
    fn draw_room(&self, hud: &mut Canvas, size: Vec2, floor: f32, neon: Colour) {
        let skirting = floor - 86.0;
        hud.rect(Rect::new(-2.0, skirting, size.x + 4.0, size.y), Colour::hex(0x1d1440))
            .gradient(INK.mix(Colour::BLACK, 0.6));
        for board in -12..=12 {
            let (far, near) =
                (size.x / 2.0 + board as f32 * 74.0, size.x / 2.0 + board as f32 * 230.0);
            hud.line(vec2(far, skirting), vec2(near, skirting + 300.0), 1.5, neon.faded(0.1));
        }
        for (height, colour) in
            [(0.0, neon), (330.0, Colour::hex(0xff4fa3)), (350.0, Colour::hex(0x4fd8ff))]
        {
            let (left, right) =
                (vec2(-20.0, skirting - height), vec2(size.x + 20.0, skirting - height));
            hud.line(left, right, 10.0, colour.faded(0.55)).blur(26.0).additive(true);
            hud.line(left, right, 3.0, colour.mix(Colour::WHITE, 0.6));
        }
        let sign = hud
            .text("COINOP", vec2(30.0, 52.0))
            .anchor(Anchor::LEFT)
            .size(58.0)
            .bold(true)
            .verbatim(true);
        sign.colour(Colour::hex(0xffe3f2)).outline(Colour::hex(0xff4fa3));
    }

    fn draw_facts(&self, hall: &LauncherFrame<'_>, hud: &mut Canvas, foot: Vec2) {
        let game = &hall.games[hall.chosen];
        hud.text(game.title, foot + Vec2::Y * 44.0)
            .size(44.0)
            .bold(true)
            .colour(game.colours.1)
            .outline(INK);
        let place = foot + Vec2::Y * 88.0;
        match &game.best {
            Some((score, initials)) => hud.text(format_args!("Best: {score} · {initials}"), place),
            None => hud.text("No score yet", place),
        }
        .size(24.0);
        let own = game.controls.iter().map(|(control, meaning)| (*control, meaning.as_str()));
        let fitting = (2.0 * foot.x / PROMPT_WIDTH) as usize;
        let row: Vec<_> =
            [(Control::Confirm, "Play")].into_iter().chain(own).take(fitting).collect();
        hall.prompts.draw(hud, foot + Vec2::Y * 138.0, Anchor::CENTRE, &row);
        for side in [-1.0, 1.0] {
            let tip = foot + vec2(side * (200.0 + 3.0 * (self.time * 4.0).sin()), 46.0);
            hud.line(tip, tip + vec2(-side * 11.0, -11.0), 5.0, Colour::WHITE);
            hud.line(tip, tip + vec2(-side * 11.0, 11.0), 5.0, Colour::WHITE);
        }
    }

    fn draw_buttons(&mut self, hall: &LauncherFrame<'_>, hud: &mut Canvas, size: Vec2) {
        let (dark, bright) = hall.games[hall.chosen].colours;
        let buttons = [("Quit", LauncherTarget::Quit), ("Settings", LauncherTarget::Settings)];
        // A page cannot quit.
        let shown = buttons.into_iter().skip(cfg!(target_arch = "wasm32").into());
        for ((label, target), from_right) in shown.zip([134.0, 254.0]) {
            let (plate, has_focus) =
                (Rect::new(size.x - from_right, 30.0, 110.0, 42.0), hall.focus == target);
            hud.rect(
                plate.grown(if has_focus { 3.0 } else { 0.0 }),
                if has_focus { bright } else { Colour::WHITE.faded(0.14) },
            )
            .rounding(14.0);
            hud.text(label, plate.centre()).size(24.0).bold(has_focus).colour(if has_focus {
                dark
            } else {
                Colour::WHITE
            });
            self.targets.push((plate, target));
        }
    }
}
