//! Online play in the app: what its menus hold, and what their items do.

mod lobby_events;

use coinop_assets::{Error, Result, half_width};
use coinop_net::{
    Contact, Invitation, Lobby, MAX_CODE_CHARS, MAX_NAME_CHARS, Offer, OpenTransport, Profile, Role,
};
use coinop_runtime::link_name;
use coinop_scene::TextOptions;

use crate::context::Context;
use crate::launch::OnlineOptions;
use crate::menu::Page;
use crate::navigator::Navigator;
use crate::requests::{IS_BROWSER, PlatformRequest};
use crate::settings::TextSetting;

/// An invitation on a site with a long address fits in this.
const MAX_ADDRESS_CHARS: usize = 1000;

pub(crate) struct Online {
    /// It is kept while its page is open or its match is on screen.
    pub(crate) lobby: Option<Lobby>,
    pub(crate) address: String,
    pub(crate) code: String,
    /// The one that the player is being asked about.
    pub(crate) invitation: Option<Invitation>,
    open_transport: Option<OpenTransport>,
    /// A match waits for this many players, even if fewer are all ready.
    min_players: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OnlineField {
    /// An invitation, or a host's address.
    Address,
    Code,
    Name,
    Relay,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OnlineCommand {
    HostOverInternet,
    HostOnNetwork,
    SubmitAddress,
    JoinByCode,
    AcceptInvitation {
        is_spectator: bool,
    },
    CopyInvitation,
    SetReady(bool),
    /// The host selects a level, and is ready.
    ReadyForLevel(u32),
    ToggleSpectator,
}

impl OnlineField {
    pub(crate) fn options(self) -> TextOptions {
        match self {
            Self::Address | Self::Relay => TextOptions {
                max_chars: MAX_ADDRESS_CHARS,
                filter: |character| (!character.is_whitespace()).then(|| to_ascii_form(character)),
            },
            Self::Code => TextOptions { max_chars: MAX_CODE_CHARS, filter: Some },
            Self::Name => TextOptions { max_chars: MAX_NAME_CHARS, filter: Some },
        }
    }
}

/// Chinese and Japanese input methods type full-width digits and punctuation, which no address has.
fn to_ascii_form(character: char) -> char {
    if character == '。' { '.' } else { half_width(character) }
}

impl Online {
    pub(crate) fn new(open_transport: Option<OpenTransport>) -> Self {
        let [address, code] = Default::default();
        Self { lobby: None, address, code, invitation: None, open_transport, min_players: 2 }
    }

    /// The lobby, unless the host is gone and the player is playing on alone.
    pub(crate) fn open_lobby(&self) -> Option<&Lobby> {
        self.lobby.as_ref().filter(|lobby| lobby.is_open())
    }

    /// A stray paste or drop must not end a game for everyone in it.
    pub(crate) fn check_is_offline(&self) -> Result<()> {
        self.open_lobby().map_or(Ok(()), |_| Err(Error::new("Leave the online game first")))
    }

    pub(crate) fn finish(&mut self) {
        if let Some(lobby) = self.lobby.take() {
            lobby.finish();
        }
    }

    /// From then on, a match no longer waits for the players that the command line asked for.
    fn set_ready(&mut self, is_ready: bool) {
        self.min_players = 2;
        self.change_profile(|profile| profile.is_ready = is_ready);
    }

    fn change_profile(&mut self, change: impl FnOnce(&mut Profile)) {
        if let Some(lobby) = &mut self.lobby {
            let mut profile = lobby.profile().clone();
            change(&mut profile);
            lobby.set_profile(profile);
        }
    }
}

impl Context {
    pub(crate) fn can_play_online(&self) -> bool {
        self.online.open_transport.is_some() && self.game().plays_online()
    }
}

impl Navigator {
    pub(crate) fn execute_online(&mut self, command: OnlineCommand) -> Result<()> {
        let context = &mut self.context;
        let online = &mut context.online;
        match command {
            OnlineCommand::HostOverInternet => {
                self.open_lobby(&Role::InternetHost.into(), false)?
            }
            OnlineCommand::HostOnNetwork => {
                self.open_lobby(&Role::Host { listen: None, code: None }.into(), false)?;
            }
            OnlineCommand::SubmitAddress => {
                let text = online.address.clone();
                if IS_BROWSER || Invitation::recognises(&text) {
                    return self.show_invitation(&text);
                }
                self.push_page(Page::TextField(OnlineField::Code));
            }
            OnlineCommand::JoinByCode => {
                let role =
                    Role::Guest { address: online.address.clone(), code: online.code.clone() };
                self.open_lobby(&role.into(), false)?;
            }
            OnlineCommand::AcceptInvitation { is_spectator } => {
                let Some(invitation) = online.invitation.clone() else { return Ok(()) };
                let options = OnlineOptions { is_spectator, ..Role::Invited(invitation).into() };
                self.open_lobby(&options, false)?;
            }
            OnlineCommand::CopyInvitation => {
                let contact = context.online.lobby.as_ref().and_then(Lobby::contact);
                if let Some(Contact::Invitation(invitation)) = contact {
                    let text = invitation.to_text(context.share_site());
                    context.requests.push(PlatformRequest::Copy(text));
                    context.toasts.show("Copied. Whoever has it can join");
                }
            }
            OnlineCommand::SetReady(is_ready) => online.set_ready(is_ready),
            OnlineCommand::ReadyForLevel(level) => {
                context.selection.choice.level = level;
                online.set_ready(true);
            }
            OnlineCommand::ToggleSpectator => {
                online.change_profile(|profile| profile.is_spectator ^= true);
            }
        }
        self.refresh_menu();
        Ok(())
    }

    pub(crate) fn set_online_text(&mut self, field: OnlineField, text: String) -> Result<()> {
        let Context { online, settings, profile, .. } = &mut self.context;
        let data_dir = &mut profile.data_dir;
        match field {
            OnlineField::Address => online.address = text,
            OnlineField::Code => online.code = text,
            OnlineField::Relay => settings.set_text(data_dir, TextSetting::Relay, &text)?,
            OnlineField::Name => {
                settings.set_text(data_dir, TextSetting::PlayerName, &text)?;
                online.change_profile(|profile| profile.name = text);
            }
        }
        Ok(())
    }

    /// An invitation may come from a stranger, so nothing is contacted until the player agrees.
    pub(crate) fn show_invitation(&mut self, text: &str) -> Result<()> {
        let invitation = Invitation::read(text)?;
        let Context { online, selection, .. } = &self.context;
        online.check_is_offline()?;
        let games = &selection.games;
        let index = games.iter().position(|game| link_name(game.id) == invitation.game);
        let is_script = games.loader().is_some_and(|loader| loader.version().0 == invitation.game);
        if online.open_transport.is_none() || index.is_none() && !is_script {
            let game = &invitation.game;
            return Err(Error::new(format!("This program has no online play for {game:.40}")));
        }
        match index.filter(|&index| index != selection.game_index) {
            Some(index) => self.switch_game(index, None)?,
            None => self.show_title()?,
        }
        self.context.online.invitation = Some(invitation);
        self.push_page(Page::Invitation);
        Ok(())
    }

    pub(crate) fn open_lobby(&mut self, options: &OnlineOptions, is_ready: bool) -> Result<()> {
        let context = &mut self.context;
        let open_transport =
            context.online.open_transport.ok_or_else(|| Error::new("there is no online play"))?;
        let offer = || Offer::new(context.game(), &*context.start_run()?);
        let offer = options.role.is_host().then(offer).transpose()?;
        let name = options.name.as_ref().unwrap_or(&context.settings.player_name).clone();
        let profile = Profile { name, is_spectator: options.is_spectator, is_ready };
        let preferences = context.settings.online_preferences();
        let lobby = Lobby::open(&options.role, offer, profile, &preferences, open_transport)?;
        context.online.lobby = Some(lobby);
        context.online.min_players = options.min_players;
        self.push_page(Page::Lobby);
        Ok(())
    }

    /// Shows the lobby over the title screen. For a host, that ends the match for everyone.
    pub(crate) fn show_lobby(&mut self) -> Result<()> {
        self.show_title()?;
        if let Some(lobby) = self.context.online.lobby.as_mut().filter(|lobby| lobby.is_open()) {
            lobby.abandon_match();
            self.push_page(Page::Lobby);
        }
        Ok(())
    }
}
