//! The instruments on either side of the field.

use coinop::math::{Rect, Vec2, vec2};
use coinop::{Anchor, Canvas, Colour, Control, Label};

use super::art::Art;
use super::palette::{ALARM, GOLD, INK, PALE, PANEL, TEAMS, TRIM};
use super::{Frame, words};
use crate::rules::{Act, BOMB, FIRE, FOCUS, Life, MOST_POWER, Prize};

/// In HUD units.
const WIDEST: f32 = 250.0;
const MARGIN: f32 = 16.0;
const PADDING: f32 = 14.0;
const PILOT_HEIGHT: f32 = 204.0;

/// Cards stacked down one side of the field.
struct Column {
    corner: Vec2,
    width: f32,
}

impl Column {
    /// Draws the next card, and returns the space inside it.
    fn card(&mut self, height: f32, hud: &mut Canvas) -> Rect {
        let card = Rect::new(self.corner.x, self.corner.y, self.width, height);
        self.corner.y += height + MARGIN;
        plate(card, hud);
        card.grown(-PADDING)
    }
}

/// Only its top is trimmed: a whole border would shade every pixel twice.
pub(super) fn plate(rect: Rect, hud: &mut Canvas) {
    hud.rect(Rect::new(rect.min.x, rect.min.y - 3.0, rect.size().x, 24.0), TRIM).rounding(10.0);
    hud.rect(rect, PANEL).gradient(PANEL.mix(INK, 0.55)).rounding(10.0);
}

/// `field` is where the field lies on the HUD, and `score` the figure that is rolling up.
pub(super) fn draw(frame: &Frame<'_>, field: Rect, score: u64, art: &Art, hud: &mut Canvas) {
    for (x, outwards) in [(field.min.x, -1.0), (field.max.x, 1.0)] {
        let rail = |out: f32, width| {
            Rect::centred(vec2(x + outwards * out, field.centre().y), vec2(width, field.size().y))
        };
        hud.rect(rail(3.0, 6.0), INK);
        hud.rect(rail(3.0, 2.5), GOLD).gradient(TRIM);
    }
    let width = (field.min.x - 2.0 * MARGIN - 6.0).min(WIDEST);
    let inset = (field.min.x - 6.0 - width) / 2.0;
    let top = field.min.y + MARGIN + 4.0;
    let mut left = Column { corner: vec2(inset, top), width };
    let mut right = Column { corner: vec2(field.max.x + 6.0 + inset, top), width };

    let logo = vec2(width, width * 0.575);
    hud.sprite(art.logo, right.corner).anchor(Anchor::TOP_LEFT).size(logo);
    right.corner.y += logo.y + MARGIN;
    if frame.setup.content.tuning.is_preview {
        return draw_pattern(frame, left.card(196.0, hud), hud);
    }
    draw_score(frame, score, left.card(158.0, hud), hud);
    for seat in 0..frame.setup.players.into() {
        draw_pilot(frame, seat, left.card(PILOT_HEIGHT, hud), art, hud);
    }
    if frame.setup.players == 1 {
        draw_controls(frame, left.card(field.max.y - MARGIN - 4.0 - left.corner.y, hud), hud);
    }
    let height = field.max.y - MARGIN - 4.0 - right.corner.y;
    draw_route(frame, right.card(height, hud), art, hud);
}

fn caption(text: impl std::fmt::Display, place: Vec2, hud: &mut Canvas) -> &mut Label {
    hud.text(text, place).anchor(Anchor::LEFT).size(18.0).colour(PALE)
}

/// A caption on the left and its figure on the right, `down` from the top of `inside`.
fn row(name: &str, figure: impl std::fmt::Display, inside: Rect, down: f32, hud: &mut Canvas) {
    caption(name, inside.min + Vec2::Y * down, hud);
    let place = vec2(inside.max.x, inside.min.y + down);
    hud.text(figure, place).anchor(Anchor::RIGHT).size(25.0).bold(true);
}

fn draw_score(frame: &Frame<'_>, score: u64, inside: Rect, hud: &mut Canvas) {
    let progress = &frame.state.progress;
    caption(words::SCORE, inside.min + Vec2::Y * 8.0, hud);
    let figure = hud.text(format_args!("{score:07}"), inside.min + Vec2::Y * 44.0);
    figure.anchor(Anchor::LEFT).size(44.0).bold(true).colour(GOLD).fit(inside.size().x);
    row(words::GRAZE, progress.tally.grazes, inside, 88.0, hud);
    row(words::MEDAL, progress.medal_worth(), inside, 118.0, hud);
}

fn draw_pattern(frame: &Frame<'_>, inside: Rect, hud: &mut Canvas) {
    caption(words::PATTERN, inside.min + Vec2::Y * 8.0, hud);
    let name = hud.text(&frame.state.stage(frame.setup).title, inside.min + Vec2::Y * 44.0);
    name.anchor(Anchor::LEFT).size(30.0).bold(true).colour(GOLD).fit(inside.size().x);
    row(words::RANK, frame.setup.content.tuning.rank, inside, 108.0, hud);
    row(words::BULLETS, frame.state.swarm.len(), inside, 148.0, hud);
}

fn draw_pilot(frame: &Frame<'_>, seat: usize, inside: Rect, art: &Art, hud: &mut Canvas) {
    let (pilot, team) = (&frame.state.pilots[seat], TEAMS[seat]);
    let at = |down: f32| inside.min + Vec2::Y * down;
    caption(format_args!("{} {}", words::PLAYER, seat + 1), at(10.0), hud)
        .size(24.0)
        .bold(true)
        .colour(team);
    if pilot.life == Life::Out {
        hud.text(words::OUT, inside.centre()).size(28.0).colour(ALARM).fit(inside.size().x);
        return;
    }
    // Icons run in from the right, and overlap when there are many.
    let room = inside.size().x - 84.0;
    let icons = |count: u8, down: f32| {
        let step = (room / f32::from(count.max(2) - 1)).min(32.0);
        (0..count)
            .map(move |n| vec2(inside.max.x - 14.0 - step * f32::from(n), inside.min.y + down))
    };
    caption(words::PLANES, at(52.0), hud);
    for place in icons(pilot.spares, 52.0) {
        art.plane(hud, seat, 0.0, 0.0, place).scale(0.65);
    }
    caption(words::BOMBS, at(94.0), hud);
    for place in icons(pilot.bombs, 94.0) {
        art.prize(hud, Prize::Bomb, place);
    }
    row(words::POWER, format_args!("{} / {MOST_POWER}", pilot.power), inside, 134.0, hud);
    let step = (inside.size().x + 4.0) / f32::from(MOST_POWER);
    for level in 0..MOST_POWER {
        let cell = Rect::new(inside.min.x + step * f32::from(level), at(156.0).y, step - 4.0, 16.0);
        if level < pilot.power {
            hud.rect(cell, team.mix(Colour::WHITE, 0.5))
                .gradient(team.mix(INK, 0.25))
                .rounding(4.0);
        } else {
            hud.rect(cell, PALE.faded(0.3)).stroke(1.5).rounding(4.0);
        }
    }
}

fn draw_controls(frame: &Frame<'_>, inside: Rect, hud: &mut Canvas) {
    let lessons = [(FIRE, words::FIRE), (FOCUS, words::FOCUS), (BOMB, words::BOMB)];
    for (index, (action, name)) in lessons.into_iter().enumerate() {
        let corner = inside.min + vec2(8.0, 8.0 + inside.size().y / 3.0 * index as f32);
        frame.prompts.draw(hud, corner, Anchor::TOP_LEFT, &[(Control::Action(action), name)]);
        let hint = caption(words::HINTS[index], corner + vec2(-6.0, 52.0), hud);
        hint.fit(inside.size().x);
    }
}

/// The way through the stage, from the bottom up, with its bosses where they will be met.
fn draw_route(frame: &Frame<'_>, inside: Rect, art: &Art, hud: &mut Canvas) {
    let (progress, stage) = (&frame.state.progress, frame.state.stage(frame.setup));
    caption(format_args!("{} {}", words::STAGE, progress.level), inside.min + Vec2::Y * 8.0, hud);
    let title = hud.text(&stage.title, inside.min + Vec2::Y * 40.0);
    title.anchor(Anchor::LEFT).size(30.0).bold(true).fit(inside.size().x);

    let (x, end) = (inside.centre().x, stage.waves.last().map_or(1, |wave| wave.start.max(1)));
    let (start, finish) = (vec2(x, inside.max.y - 22.0), vec2(x, inside.min.y + 122.0));
    let along = |tick: u32| start.lerp(finish, (tick as f32 / end as f32).min(1.0));
    let is_won = !matches!(progress.act, Act::Battle | Act::Lost);
    let here = if is_won { finish } else { along(progress.clock) };
    for dot in 0..=24 {
        hud.circle(start.lerp(finish, dot as f32 / 24.0), 2.0, PALE.faded(0.45));
    }
    hud.line(start, here, 4.0, GOLD);
    let bosses = stage.waves.iter().filter(|wave| wave.kind.has_phases());
    for wave in bosses.take(6) {
        let is_met = is_won || progress.clock > wave.start;
        let marker = art.enemy(hud, wave.kind, 0.0, along(wave.start)).scale(0.5);
        if !is_met {
            marker.flash(1.0).tint(PANEL.mix(PALE, 0.3));
        }
    }
    hud.circle(here, 21.0, INK);
    hud.circle(here, 21.0, GOLD).stroke(2.0);
    art.plane(hud, 0, 0.0, frame.time, here).scale(0.62);
}
