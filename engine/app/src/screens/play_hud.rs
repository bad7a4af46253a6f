//! Draws the engine's own HUD during play: the rewind effect, the way back to the editor and the network status.

use coinop_assets::Colour;
use coinop_core::math::Rect;
use coinop_net::MatchStatus;
use coinop_scene::{Canvas, Phase, Scene, ease};
use glam::vec2;

use super::play::Play;
use super::session::MinutesSeconds;
use crate::context::Context;
use crate::editor::playtest::Playtest;

const LAYER: i8 = 100;
const PANEL_COLOUR: Colour = Colour::hex(0x14162a);

pub(super) fn draw(play: &Play, context: &Context, scene: &mut Scene) {
    let theme = context.game().theme;
    let area = play.session.viewport.area;
    let hud = scene.hud.layer(LAYER);
    if let Some(seconds) = play.session.seconds_rewinding {
        let colour = Colour::hex(0x7fc4ff).faded(0.7 * ease::out(seconds / 0.2));
        let border = area.grown(30.0);
        hud.rect(border, colour).rounding(70.0).stroke(50.0).blur(70.0);
        let time = MinutesSeconds(play.session.run.status().ticks);
        let label = hud.text(format_args!("Rewind · {time}"), vec2(area.centre().x, 130.0));
        label.size(40.0).bold(true).outline(theme.panel);
    }
    if play.playtest.is_some() {
        let position = area.max + vec2(-140.0, -80.0);
        hud.rect(Rect::centred(position, vec2(260.0, 32.0)), PANEL_COLOUR.faded(0.8))
            .rounding(16.0);
        hud.text(Playtest::return_prompt(&context.controls), position).size(19.0).fit(240.0);
    }
    if let Some(status) = play.online.filter(|status| status.is_connected)
        && play.session.phase() == Phase::Playing
    {
        draw_network_status(hud, area, status);
    }
}

fn draw_network_status(hud: &mut Canvas, area: Rect, status: MatchStatus) {
    let position = vec2(area.min.x + 173.0, area.max.y - 22.0);
    hud.rect(Rect::centred(position, vec2(330.0, 28.0)), PANEL_COLOUR.faded(0.7)).rounding(14.0);
    let ping = status.ping.milliseconds;
    let label = match status.player {
        Some(player) => {
            let (player, rollback) = (player + 1, status.rollback_ticks);
            let text = format_args!("Player {player} · Ping {ping} ms · Rollback {rollback}");
            hud.text(text, position)
        }
        None => hud.text(format_args!("Watching · Ping {ping} ms"), position),
    };
    label.size(18.0).fit(310.0);
    if let Some(stall) = status.stall {
        let centre = area.centre();
        hud.rect(Rect::centred(centre, vec2(440.0, 64.0)), PANEL_COLOUR.faded(0.9)).rounding(22.0);
        hud.text(stall, centre).size(28.0).bold(true).fit(400.0);
    }
}
