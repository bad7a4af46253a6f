//! The menus of online play: hosting, joining, and the lobby before and after each match.

use coinop_assets::printable;
use coinop_net::{Contact, Lobby, describe_relay};
use coinop_scene::Phase;

use super::items::{back, cancel, go, open, quit, selector, text_entry};
use super::play::game_entries;
use crate::context::Context;
use crate::menu::{
    Destination, ItemKind, Layout, Menu, MenuCommand, MenuItem, Page, Selector, TextTarget,
};
use crate::online::{OnlineCommand, OnlineField};
use crate::requests::IS_BROWSER;
use crate::score_tables;
use crate::screens::AppScreen;
use crate::settings::Setting;

const MAX_ADDRESSES_SHOWN: usize = 3;

pub(super) fn online(context: &Context) -> Menu {
    let mut items = vec![
        item("Host over the internet", OnlineCommand::HostOverInternet),
        open("Join a game", Page::TextField(OnlineField::Address)),
    ];
    items.extend((!IS_BROWSER).then(|| item("Host on this network", OnlineCommand::HostOnNetwork)));
    items.push(name_item(context));
    let relay = describe_relay(&context.settings.relay);
    items.push(open("Internet relay", Page::TextField(OnlineField::Relay)).with_value(relay));
    items.extend(relay_only_item(context));
    items.push(back());
    Menu::new(Layout::Wide, "Play online", items)
}

pub(super) fn text_field(context: &Context, field: OnlineField) -> Menu {
    let Context { online, settings, .. } = context;
    let submit = MenuCommand::Online(OnlineCommand::SubmitAddress);
    let (heading, text, done) = match field {
        OnlineField::Address if IS_BROWSER => ("Paste the invitation", &online.address, submit),
        OnlineField::Address => ("An invitation, or the host's address", &online.address, submit),
        OnlineField::Code => {
            ("The host's code", &online.code, MenuCommand::Online(OnlineCommand::JoinByCode))
        }
        OnlineField::Name => ("Your name", &settings.player_name, MenuCommand::Back),
        OnlineField::Relay => ("Your own relay's address", &settings.relay, MenuCommand::Back),
    };
    let entry = text_entry(TextTarget::Online(field), field.options(), text, done);
    // A phone has no shortcut for pasting.
    let paste = (IS_BROWSER && field == OnlineField::Address)
        .then(|| MenuItem::new("Paste", MenuCommand::Paste));
    Menu::new(Layout::Form, heading, entry.into_iter().chain(paste).chain([back()]))
}

pub(super) fn invitation(context: &Context) -> Menu {
    let relay = context.online.invitation.as_ref().map_or("", |invitation| invitation.relay());
    let mut items = vec![
        item("Join", OnlineCommand::AcceptInvitation { is_spectator: false }),
        item("Only watch", OnlineCommand::AcceptInvitation { is_spectator: true }),
        name_item(context),
    ];
    items.extend(relay_only_item(context));
    items.push(cancel());
    let body_text = format!("Joining connects you through\n{}", describe_relay(relay));
    Menu { body_text, ..Menu::new(Layout::Wide, "You are invited", items) }
}

pub(super) fn lobby(context: &Context, screen: &AppScreen) -> Menu {
    let Some(lobby) = &context.online.lobby else {
        return Menu::new(Layout::Panel, "Lobby", [cancel()]);
    };
    let mut lines = Vec::from_iter(lobby.relay().map(describe_relay).map(|r| format!("Via: {r}")));
    if lobby.is_connecting() {
        let body_text = lines.concat();
        return Menu { body_text, ..Menu::new(Layout::Panel, "Connecting", [cancel()]) };
    }
    if let Some(Contact::Direct(addresses, code)) = lobby.contact() {
        let addresses = addresses.iter().take(MAX_ADDRESSES_SHOWN);
        lines.extend(addresses.map(|address| format!("Address: {address}")));
        lines.push(format!("Code: {}", printable(code)));
    }
    let is_after_match = screen.session().phase() == Phase::Over;
    let mut items = match lobby.is_host() {
        true => host_items(context, lobby, screen),
        false => guest_items(lobby),
    };
    items.push(name_item(context));
    if is_after_match {
        lines = vec![screen.session().run.summary()];
        if let Some(row) = score_tables::row_of_run(context, screen.run_id()) {
            items.push(open("Your initials", Page::Initials).with_value(row.initials));
        }
        items.push(MenuItem::new("Save the replay", MenuCommand::SaveReplay));
    }
    items.push(go("Leave", Destination::Title));
    // A stray press must not leave a lobby that others have gathered in.
    let may_go_back = match is_after_match {
        true => context.game().has_own_end_screen,
        false => lobby.roster().members.len() == 1,
    };
    Menu {
        body_text: lines.join("\n"),
        back: may_go_back.then_some(MenuCommand::Back),
        roster: Some(lobby.roster().clone()),
        ..Menu::new(Layout::SidePanel, if is_after_match { "The end" } else { "Lobby" }, items)
    }
}

fn host_items(context: &Context, lobby: &Lobby, screen: &AppScreen) -> Vec<MenuItem> {
    let selection = &context.selection;
    let session = screen.session();
    let is_after_match = session.phase() == Phase::Over;
    let mut items = Vec::new();
    if is_after_match {
        let level_item = |label, level| {
            let is_chosen = lobby.profile().is_ready && selection.choice.level == level;
            let command = match is_chosen {
                true => OnlineCommand::SetReady(false),
                false => OnlineCommand::ReadyForLevel(level),
            };
            toggle(item(label, command), is_chosen)
        };
        let next = selection.next_level(&*session.run);
        items.extend(next.map(|level| level_item("Next level", level)));
        items.push(level_item("Rematch", session.run.choice(&[]).level));
    } else {
        items.push(ready_item(lobby));
    }
    if let Some(Contact::Invitation(_)) = lobby.contact() {
        let index = if is_after_match { items.len() } else { 0 };
        items.insert(index, item("Copy the invitation", OnlineCommand::CopyInvitation));
    }
    if selection.levels.count() > 1 {
        items.push(selector(selection.level_label(selection.choice.level), Selector::Level));
    }
    items.extend(selection.mode_label().map(|label| selector(label, Selector::Mode)));
    items
}

fn guest_items(lobby: &Lobby) -> Vec<MenuItem> {
    let watch = item("Only watch", OnlineCommand::ToggleSpectator);
    vec![ready_item(lobby), toggle(watch, lobby.profile().is_spectator)]
}

/// The pause menu of a match, which goes on behind it.
pub(super) fn pause(context: &Context) -> Menu {
    let lobby = context.online.lobby.as_ref();
    let mut items = vec![MenuItem::new("Resume", MenuCommand::Back)];
    items.extend(game_entries(context));
    if let Some(Contact::Invitation(_)) = lobby.and_then(Lobby::contact) {
        items.push(item("Copy the invitation", OnlineCommand::CopyInvitation));
    }
    items.push(open("Settings", Page::Settings));
    if lobby.is_some_and(Lobby::is_host) {
        items.push(go("End the match", Destination::Lobby));
    }
    items.push(go("Leave", Destination::Title));
    items.extend(quit());
    Menu {
        body_text: "The game goes on meanwhile".into(),
        roster: lobby.map(|lobby| lobby.roster().clone()),
        ..Menu::new(Layout::SidePanel, "Online", items)
    }
}

fn item(label: &str, command: OnlineCommand) -> MenuItem {
    MenuItem::new(label, MenuCommand::Online(command))
}

fn toggle(item: MenuItem, is_on: bool) -> MenuItem {
    MenuItem { kind: ItemKind::Toggle(is_on), ..item }
}

fn ready_item(lobby: &Lobby) -> MenuItem {
    let is_ready = lobby.profile().is_ready;
    toggle(item("Ready", OnlineCommand::SetReady(!is_ready)), is_ready)
}

fn name_item(context: &Context) -> MenuItem {
    let mut label = context.translations.translate("Your name").into_owned();
    if !context.settings.player_name.is_empty() {
        label = format!("{label}: {}", printable(&context.settings.player_name));
    }
    open(&label, Page::TextField(OnlineField::Name)).verbatim()
}

/// A browser has no other path than the relay.
fn relay_only_item(context: &Context) -> Option<MenuItem> {
    let setting = Setting::RelayOnly;
    let item = selector(setting.spec().label, Selector::Setting(setting));
    (!IS_BROWSER).then(|| toggle(item, context.settings.is_on(setting)))
}
