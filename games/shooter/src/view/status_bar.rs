//! Draws the score and each player's lives, bombs and power where the full panels do not fit.

use coinop::math::{Rect, Vec2, vec2};
use coinop::{Anchor, Canvas};

use super::art::Art;
use super::frame::Frame;
use super::layout::{Shape, TOP_BAR_HEIGHT};
use super::palette::{GOLD, PALE_BLUE, PLAYER_COLOURS, RED};
use super::panels::draw_card;
use super::strings;
use crate::content::PickupKind;
use crate::rules::PlayerState;

// These lengths are in HUD units.
const MARGIN: f32 = 8.0;
const MAX_CARD_WIDTH: f32 = 200.0;
const SIDE_CARD_HEIGHT: f32 = 150.0;

pub(super) fn draw(
    frame: &Frame<'_>,
    shape: Shape,
    field: Rect,
    score: u64,
    art: &Art,
    hud: &mut Canvas,
) {
    let players = usize::from(frame.setup.players);
    let card = |index: usize| match shape {
        Shape::Upright => {
            let step = (frame.screen.size().x - MARGIN) / (1 + players) as f32;
            let top = field.min.y - TOP_BAR_HEIGHT + MARGIN;
            Rect::new(
                MARGIN + step * index as f32,
                top,
                step - MARGIN,
                TOP_BAR_HEIGHT - 1.5 * MARGIN,
            )
        }
        _ => {
            let width = (field.min.x - 3.0 * MARGIN).min(MAX_CARD_WIDTH);
            match index.checked_sub(1) {
                None => Rect::new(
                    field.min.x - 2.0 * MARGIN - width,
                    2.0 * MARGIN,
                    width,
                    TOP_BAR_HEIGHT,
                ),
                Some(player) => {
                    let top = 2.0 * MARGIN + (SIDE_CARD_HEIGHT + 2.0 * MARGIN) * player as f32;
                    Rect::new(field.max.x + 2.0 * MARGIN, top, width, SIDE_CARD_HEIGHT)
                }
            }
        }
    };
    draw_card(card(0), hud);
    let value = hud.text(format_args!("{score:07}"), card(0).centre());
    value.size(36.0).bold(true).colour(GOLD).fit(card(0).size().x - 2.0 * MARGIN);
    for index in 0..players {
        draw_card(card(index + 1), hud);
        draw_player(frame, index, card(index + 1), art, hud);
    }
}

/// Each count follows its icon. They are in a row on a wide card, and otherwise in a column.
fn draw_player(frame: &Frame<'_>, index: usize, card: Rect, art: &Art, hud: &mut Canvas) {
    let player = &frame.state.players[index];
    if player.state == PlayerState::NoLives {
        let label = hud.text(strings::NO_LIVES_LEFT, card.centre()).size(22.0).colour(RED);
        label.fit(card.size().x - MARGIN);
        return;
    }
    let along = if card.size().y < SIDE_CARD_HEIGHT - 1.0 { Vec2::X } else { Vec2::Y };
    let at = |slot: f32| card.centre() + along * card.size() * slot * 0.31 - Vec2::X * 12.0;
    art.player(index, 0.0, 0.0).draw(hud, at(-1.0)).scale(0.55);
    art.pickup(PickupKind::Bomb).draw(hud, at(0.0));
    art.pickup(PickupKind::Power).draw(hud, at(1.0));
    let counts = [
        (player.spare_lives, PLAYER_COLOURS[index]),
        (player.bombs, PALE_BLUE),
        (player.power, PALE_BLUE),
    ];
    for (slot, (count, colour)) in [-1.0, 0.0, 1.0].into_iter().zip(counts) {
        hud.text(count, at(slot) + vec2(20.0, 0.0))
            .anchor(Anchor::LEFT)
            .size(26.0)
            .bold(true)
            .colour(colour);
    }
}
