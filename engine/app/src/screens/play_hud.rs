//! Draws the engine's own HUD during play: the rewind effect, the way back to the editor and the network status.

use coinop_assets::Colour;
use coinop_core::math::Rect;
use coinop_scene::{Anchor, Phase, Scene, ease};
use glam::{Vec2, vec2};

use super::play::Play;
use super::session::MinutesSeconds;
use crate::context::Context;

const LAYER: i8 = 100;
const PANEL_COLOUR: Colour = Colour::hex(0x14162a);

pub(super) fn draw(play: &Play, context: &Context, scene: &mut Scene) {
    let theme = context.game().theme;
    let screen = scene.screen();
    let size = screen.size();
    let hud = scene.hud.layer(LAYER);
    if let Some(seconds) = play.session.seconds_rewinding {
        let colour = Colour::hex(0x7fc4ff).faded(0.7 * ease::out(seconds / 0.2));
        let border = Rect { min: Vec2::ZERO, max: size }.grown(30.0);
        hud.rect(border, colour).rounding(70.0).stroke(50.0).blur(70.0);
        let time = MinutesSeconds(play.session.run.status().ticks);
        let label = hud.text(format_args!("Rewind · {time}"), vec2(size.x / 2.0, 130.0));
        label.size(40.0).bold(true).outline(theme.panel);
    }
    if let Some(playtest) = &play.playtest {
        let position = screen.at(Anchor::BOTTOM_RIGHT) + vec2(-140.0, -80.0);
        hud.rect(Rect::centred(position, vec2(260.0, 32.0)), PANEL_COLOUR.faded(0.8))
            .rounding(16.0);
        hud.text(playtest.return_prompt(&context.controls), position).size(19.0).fit(240.0);
    }
    if let Some(online) = &play.online_match
        && let Some(stats) = online.stats()
        && play.session.phase() == Phase::Playing
    {
        let player = online.local_player() + 1;
        let ping = stats.ping.as_millis();
        let position = screen.at(Anchor::BOTTOM_LEFT) + vec2(173.0, -22.0);
        hud.rect(Rect::centred(position, vec2(330.0, 28.0)), PANEL_COLOUR.faded(0.7))
            .rounding(14.0);
        let text =
            format_args!("Player {player} · Ping {ping} ms · Rollback {}", stats.rollback_ticks);
        hud.text(text, position).size(18.0).fit(310.0);
        if stats.is_waiting {
            let panel = Rect::centred(size / 2.0, vec2(440.0, 64.0));
            hud.rect(panel, PANEL_COLOUR.faded(0.9)).rounding(22.0);
            hud.text("Waiting for the other player", size / 2.0).size(28.0).bold(true).fit(400.0);
        }
    }
}
