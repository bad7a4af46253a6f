//! Polls the lobby in each frame, and shows what happens in it: its members, and its matches.

use coinop_assets::{Error, Result};
use coinop_net::{Ending, Lobby, LobbyEvent, RosterEntry};
use coinop_runtime::Run;
use coinop_scene::Phase;
use web_time::Instant;

use crate::context::Context;
use crate::menu::Page;
use crate::navigator::Navigator;
use crate::screens::{AppScreen, Play};

impl Navigator {
    pub(crate) fn poll_lobby(&mut self) {
        let run = match &self.screen {
            AppScreen::Play(play) if play.online.is_some() => Some(&*play.session.run),
            _ => None,
        };
        let Context { online, selection, .. } = &mut self.context;
        if run.is_none() && !self.menus.contains(&Page::Lobby) {
            online.lobby = None;
        }
        let Some(lobby) = &mut online.lobby else { return };
        if lobby.is_host() && self.menus.contains(&Page::Lobby) {
            let level = (selection.levels.count() > 1)
                .then(|| selection.level_label(selection.choice.level));
            let choices =
                Vec::from_iter(level.as_deref().into_iter().chain(selection.mode_label()));
            lobby.set_title(format!("{}\n{}", selection.game().title, choices.join(" · ")));
        }
        let old_roster = lobby.roster().clone();
        let was_connecting = lobby.is_connecting();
        let events = lobby.poll(&mut selection.games, run, Instant::now());
        let has_changed = !events.is_empty() || old_roster != *lobby.roster();
        if was_connecting && !lobby.is_connecting() && self.menus.top() == Some(&Page::Lobby) {
            // The page opens anew, so that its first item has the focus.
            self.menus.pop();
            self.push_page(Page::Lobby);
        }
        for event in events {
            let result = self.handle_lobby_event(event);
            self.context.report(result);
        }
        let result = self.start_match_if_ready();
        self.context.report(result);
        self.update_match_status(has_changed);
        if has_changed && matches!(self.menus.top(), Some(Page::Lobby | Page::Pause)) {
            self.refresh_menu();
        }
    }

    fn handle_lobby_event(&mut self, event: LobbyEvent) -> Result<()> {
        let context = &mut self.context;
        match event {
            LobbyEvent::Hosting(contact) => contact.log(context.share_site()),
            LobbyEvent::Notice(text) => context.toasts.show(text),
            LobbyEvent::MemberChanged(change, member) => {
                let change = context.translations.translate(change);
                let text = format!("{change}: {}", name_of(&member, context));
                context.toasts.show_verbatim(text);
            }
            LobbyEvent::Started { game_index, run } => {
                let switched = match game_index == context.selection.game_index {
                    true => Ok(()),
                    false => self.switch_game(game_index, None),
                };
                // The others must not be left waiting for a game that cannot be shown here.
                if let Err(error) = switched.and_then(|()| self.show_match(run)) {
                    self.context.online.lobby = None;
                    return self.show_title().and(Err(error));
                }
            }
            LobbyEvent::Ended(ending) => self.end_match(ending)?,
            LobbyEvent::Closed(error) => {
                self.leave_closed_lobby()?;
                return Err(error);
            }
        }
        Ok(())
    }

    fn start_match_if_ready(&mut self) -> Result<()> {
        let context = &mut self.context;
        let ready = context.online.lobby.as_ref().and_then(Lobby::ready_players);
        let Some(players) = ready.filter(|&count| count >= context.online.min_players) else {
            return Ok(());
        };
        // If the level cannot start, it must not be tried again in every frame.
        context.online.set_ready(false);
        context.selection.reseed();
        let mut choice = context.selection.choice;
        choice.players = players;
        let run = context.start_run_with(&choice)?;
        if let Some(lobby) = &mut context.online.lobby {
            lobby.start(context.selection.game(), &*run)?;
        }
        self.show_match(run)
    }

    fn show_match(&mut self, run: Box<dyn Run>) -> Result<()> {
        let status = self.context.online.lobby.as_ref().and_then(Lobby::match_status);
        let mut play = Play::new(run, &mut self.context)?;
        let player = status.and_then(|status| status.player);
        play.online = status;
        play.saver.is_guest = player != Some(0);
        self.save_and_set_screen(AppScreen::Play(play));
        self.context.selection.select_run(&*self.screen.session().run);
        self.update_match_status(true);
        Ok(())
    }

    fn end_match(&mut self, ending: Ending) -> Result<()> {
        let AppScreen::Play(Play { session, online: Some(status), .. }) = &self.screen else {
            return Ok(());
        };
        let context = &mut self.context;
        let message = ending.message();
        if let Ending::Desync(_) = ending {
            context.report(Err(Error::new(message.unwrap_or_default())));
            let player = status.player.unwrap_or(session.run.players());
            if let Some(path) = context.profile.data_dir.save_desync(&session.run.replay(), player)
            {
                context.toasts.show(format!("Saved: {}", path.display()));
            }
        } else if let Some(message) = message {
            context.toasts.show(message);
        }
        // A run that has reached its outcome stays on screen, and the lobby opens over it.
        if session.phase() == Phase::Over { Ok(()) } else { self.show_lobby() }
    }

    /// A player in a match plays on alone. Anyone else goes back to the menu before the lobby.
    fn leave_closed_lobby(&mut self) -> Result<()> {
        while self.menus.contains(&Page::Lobby) {
            self.pop_page();
        }
        let AppScreen::Play(Play { session, online: Some(status), .. }) = &mut self.screen else {
            return Ok(());
        };
        if session.phase() == Phase::Playing {
            if status.player.is_none() {
                return self.show_title();
            } else if self.menus.is_open() {
                session.frame.phase = Phase::Paused;
            }
        }
        Ok(())
    }

    fn update_match_status(&mut self, may_have_new_names: bool) {
        let (AppScreen::Play(play), Some(lobby)) = (&mut self.screen, &self.context.online.lobby)
        else {
            return;
        };
        play.online = play.online.and(lobby.match_status().or(play.online));
        // A spectator may turn out to be a player who has returned, or the reverse.
        play.saver.is_spectator = play.online.is_some_and(|status| status.player.is_none());
        if play.online.is_some() && may_have_new_names {
            // The name of a player who has left stays.
            let names = &mut play.session.frame.player_names;
            names.resize(play.session.run.players(), String::new());
            for member in &lobby.roster().members {
                if let Some(name) = member.player.and_then(|player| names.get_mut(player)) {
                    *name = name_of(member, &self.context);
                }
            }
        }
    }
}

/// Only a default name is translated.
fn name_of(member: &RosterEntry, context: &Context) -> String {
    let label = member.label();
    if member.name.is_empty() { context.translations.translate(&label).into() } else { label }
}
