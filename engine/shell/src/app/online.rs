//! Online play in a window: its menus, and what is shown of the connection.

use coinop_assets::{Colour, Error, Result};
use coinop_core::math::Rect;
use coinop_scene::{Anchor, Button, Phase};
use glam::vec2;

use super::App;
use super::menu::{Deed, Entry, Field, Layout, Menu, Page, Step};
use crate::Choice;
use crate::net::{LONGEST_CODE, Lobby, Meeting, Parting, Side};

const LAYER: i8 = 101;
const INK: Colour = Colour::hex(0x14162a);
const KEYS: &str = "0123456789.:-ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const MOST_ADDRESSES_SHOWN: usize = 3;

#[derive(Default)]
pub(super) struct Online {
    lobby: Option<Lobby>,
    /// By [`Field`].
    typed: [String; 2],
}

impl Online {
    pub(super) fn is_in_lobby(&self) -> bool {
        self.lobby.is_some()
    }
}

impl App {
    pub(super) fn online_menu(&self) -> Menu {
        let entries = [
            Entry::new("Host a game", Deed::Online(Step::Host)),
            Entry::new("Join a game", Deed::Open(Page::Typing(Field::Address))),
            Entry::new("Back", Deed::Back),
        ];
        Menu::new(Layout::Panel, "Play online", entries)
    }

    pub(super) fn typing_menu(&self, field: Field) -> Menu {
        let (heading, done) = match field {
            Field::Address => ("The host's address", Deed::Open(Page::Typing(Field::Code))),
            Field::Code => ("The host's code", Deed::Online(Step::Join)),
        };
        // Done is first, so that it is what Enter does after typing.
        let others = [("Done", done), ("Erase", Deed::Online(Step::Erase)), ("Back", Deed::Back)];
        let keys = KEYS.chars().map(|key| Entry::new(key, Deed::Online(Step::Type(key))));
        let entries = others.map(|(label, deed)| Entry::new(label, deed)).into_iter().chain(keys);
        Menu {
            detail: format!("{}_", self.online.typed[field as usize]),
            ..Menu::new(Layout::Keypad, heading, entries)
        }
    }

    pub(super) fn lobby_menu(&self) -> Menu {
        let cancel = [Entry::new("Cancel", Deed::Back)];
        let Some((addresses, code)) = self.online.lobby.as_ref().and_then(Lobby::invitation) else {
            return Menu::new(Layout::Panel, "Joining", cancel);
        };
        let lines = addresses
            .iter()
            .take(MOST_ADDRESSES_SHOWN)
            .map(|address| format!("Address: {address}\n"));
        let detail = lines.chain([format!("Code: {}", coinop_assets::printable(code))]).collect();
        Menu { detail, ..Menu::new(Layout::Panel, "Waiting for a guest", cancel) }
    }

    pub(super) fn is_typing(&self) -> bool {
        self.field().is_some()
    }

    /// Returns whether the button is one that types.
    pub(super) fn type_key(&mut self, button: Button, label: &str) -> bool {
        let is_shortcut = [Button::CtrlLeft, Button::CtrlRight]
            .into_iter()
            .any(|key| self.controls.is_modifier(key));
        match label {
            _ if button == Button::Backspace => self.take_step(Step::Erase),
            // The key that has the colon on it.
            ";" => self.type_text(":"),
            _ if button.is_key() && label.len() == 1 && !is_shortcut => self.type_text(label),
            _ => return false,
        }
        true
    }

    pub(super) fn type_text(&mut self, text: &str) {
        if let Some(typed) = self.field().map(|field| &mut self.online.typed[field as usize]) {
            let room = LONGEST_CODE.saturating_sub(typed.len());
            typed.extend(text.chars().filter(char::is_ascii_graphic).take(room));
        }
        self.refresh_menu();
    }

    pub(super) fn take_step(&mut self, step: Step) {
        let [address, code] = self.online.typed.clone();
        let opened = match step {
            Step::Type(key) => return self.type_text(&key.to_string()),
            Step::Erase => {
                self.field().and_then(|field| self.online.typed[field as usize].pop());
                return self.refresh_menu();
            }
            Step::Host => self.open_lobby(&Side::Host { listen: None, code: None }),
            Step::Join => self.open_lobby(&Side::Guest { address, code }),
        };
        self.report(opened);
    }

    pub(super) fn open_lobby(&mut self, side: &Side) -> Result<()> {
        let choice = Choice { players: 2, ..self.selection.choice };
        let lobby = Lobby::open(side, || self.selection.levels.start(&choice))?;
        lobby.announce();
        self.online.lobby = Some(lobby);
        self.push_page(Page::Lobby);
        Ok(())
    }

    pub(super) fn attend_lobby(&mut self) {
        // Leaving its page is what closes it.
        self.online.lobby.take_if(|_| self.pages.last().is_none_or(|page| page.0 != Page::Lobby));
        let Some(lobby) = &mut self.online.lobby else { return };
        let met =
            lobby.poll(&self.selection.cabinets, self.settings.settings.input_delay()).transpose();
        lobby.take_news().into_iter().for_each(|news| self.toasts.say(news));
        if let Some(met) = met {
            self.online.lobby = None;
            self.pop_page();
            let begun = met.and_then(|meeting| self.begin_match(meeting));
            self.report(begun);
        }
    }

    pub(super) fn attend_match(&mut self) {
        let Some(online) = &mut self.session.online else { return };
        let Some(parting) = online.poll(&mut *self.session.run) else { return };
        let seat = online.seat();
        self.report(parting.message().map_or(Ok(()), |message| Err(Error::new(message))));
        if let Parting::Desync(_) = parting
            && let Some(path) = self.home.keep_desync(&self.session.run.replay(), seat)
        {
            self.toasts.say(format!("Saved {}", path.display()));
        }
        if self.menu.is_some() && self.phase() == Phase::Playing {
            self.session.around.phase = Phase::Paused;
            self.refresh_menu();
        }
    }

    pub(super) fn show_connection(&mut self) {
        let Some(online) = self.session.online.as_ref().filter(|_| self.phase() == Phase::Playing)
        else {
            return;
        };
        let Some(health) = online.health() else { return };
        let (player, ping, depth) = (online.seat() + 1, health.ping.as_millis(), health.rollback);
        let (screen, hud) = (self.scene.screen(), self.scene.hud.layer(LAYER));
        let place = screen.at(Anchor::BOTTOM_LEFT) + vec2(173.0, -22.0);
        hud.rect(Rect::centred(place, vec2(330.0, 28.0)), INK.faded(0.7)).rounding(14.0);
        hud.text(format_args!("Player {player} · Ping {ping} ms · Rollback {depth}"), place)
            .size(18.0)
            .fit(310.0);
        if health.is_waiting {
            let centre = screen.size() / 2.0;
            hud.rect(Rect::centred(centre, vec2(440.0, 64.0)), INK.faded(0.9)).rounding(22.0);
            hud.text("Waiting for the other player", centre).size(28.0).bold(true).fit(400.0);
        }
    }

    fn begin_match(&mut self, Meeting { cabinet, run, online }: Meeting) -> Result<()> {
        if cabinet != self.selection.index {
            self.switch(cabinet, None)?;
        }
        self.enter(run, Phase::Playing)?;
        self.selection.follow_replay(&*self.session.run);
        self.session.online = Some(online);
        self.bind_controls();
        Ok(())
    }

    fn field(&self) -> Option<Field> {
        if let Page::Typing(field) = self.pages.last()?.0 { Some(field) } else { None }
    }
}
