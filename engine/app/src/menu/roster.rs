//! Declares the window that lists a lobby's members.

use coinop_core::math::Rect;
use coinop_net::{Roster, RosterEntry, Standing};
use coinop_scene::{Anchor, Canvas, Screen, Style, Ui};
use glam::vec2;

use super::placement::is_narrow;

const WIDTH: f32 = 480.0;
const ROW_HEIGHT: f32 = 38.0;

/// The window's height on a small screen, with its title and margins.
pub(super) fn small_height(roster: &Roster) -> f32 {
    124.0 + ROW_HEIGHT * (1 + roster.members.len().max(2)) as f32
}

pub(super) fn declare(ui: &mut Ui, window: Screen, area: Rect, roster: &Roster) {
    ui.style.gap = 0.0;
    let style = ui.style;
    let (game, level) = roster.title.split_once('\n').unwrap_or((&roster.title, ""));
    let anchor = if is_narrow(window) { Anchor::TOP } else { Anchor::RIGHT };
    ui.window(game).anchor(anchor).within(area).width(WIDTH).show(|ui| {
        if !level.is_empty() {
            ui.label(level).align(Anchor::TOP).height(ROW_HEIGHT);
        }
        for (index, member) in roster.members.iter().cloned().enumerate() {
            let is_own = index == roster.own_index;
            ui.label("").height(ROW_HEIGHT).draw(move |hud, row, _| {
                draw_row(hud, row, &style, &member, is_own);
            });
        }
        if roster.members.len() == 1 {
            ui.label("Waiting for a guest").align(Anchor::CENTRE).height(ROW_HEIGHT);
        }
    });
}

fn draw_row(hud: &mut Canvas, row: Rect, style: &Style, member: &RosterEntry, is_own: bool) {
    let at = |fraction: f32| vec2(row.min.x + row.size().x * fraction, row.centre().y);
    if is_own {
        hud.rect(row.grown(-1.0), style.text.faded(0.14)).rounding(10.0);
    }
    let name = hud.text(member.label(), at(0.03)).anchor(Anchor::LEFT).size(24.0).bold(true);
    name.colour(style.text).fit(row.size().x * 0.38).verbatim(!member.name.is_empty());
    let (standing, colour) = match member.standing {
        Standing::NotReady => ("Not ready", style.text.faded(0.7)),
        Standing::Ready => ("Ready", style.accent),
        Standing::Playing => ("Playing", style.accent),
        Standing::Watching => ("Watching", style.text.faded(0.7)),
        Standing::Dropped => ("Dropped", style.text.faded(0.7)),
    };
    let standing = hud.text(standing, at(0.44)).anchor(Anchor::LEFT).size(21.0);
    standing.colour(colour).fit(row.size().x * 0.22);
    let connection = match member.ping {
        _ if member.number == 1 => "Host".into(),
        Some(ping) if ping.is_relayed => format!("Relay · {} ms", ping.milliseconds),
        Some(ping) => format!("{} ms", ping.milliseconds),
        None => String::new(),
    };
    let connection = hud.text(connection, at(0.97)).anchor(Anchor::RIGHT).size(19.0);
    connection.colour(style.text).fit(row.size().x * 0.3);
}
