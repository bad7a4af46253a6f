//! Serves a game's own title and end screens: tells the view the facts that they show, and turns
//! its requests into the commands of the engine's menus.

use coinop_assets::Result;
use coinop_scene::{MenuInfo, MenuPage, OwnScreen, Phase, Request};

use crate::menu::{Destination, MenuCommand, Page};
use crate::navigator::Navigator;
use crate::requests::IS_BROWSER;
use crate::screens::AppScreen;
use crate::{commands, pages, score_tables};

/// Updates the [`MenuInfo`] that the view reads in this frame.
pub(crate) fn update_menu_info(nav: &mut Navigator) {
    let own_screen = own_screen(nav);
    let is_open = nav.menus.is_open();
    let situation = Some((nav.screen.session().phase(), is_open));
    // The facts are read from the disk, so that is done only when they may have changed.
    if nav.screen.session().menu_info_situation != situation {
        nav.screen.session_mut().frame.menu = read_facts(nav);
        nav.screen.session_mut().menu_info_situation = situation;
    }
    let info = &mut nav.screen.session_mut().frame.menu;
    info.own_screen = own_screen;
    info.is_open = is_open;
}

fn own_screen(nav: &Navigator) -> Option<OwnScreen> {
    let game = nav.context.game();
    match &nav.screen {
        AppScreen::Title(_) => game.has_own_title_screen.then_some(OwnScreen::Title),
        AppScreen::Play(play)
            if play.is_end_screen_due() && !nav.menus.contains(&nav.screen.end_page()) =>
        {
            game.has_own_end_screen.then_some(OwnScreen::End)
        }
        _ => None,
    }
}

fn read_facts(nav: &mut Navigator) -> MenuInfo {
    let Navigator { context, screen, .. } = nav;
    let mut info = MenuInfo::default();
    info.can_quit = !IS_BROWSER;
    info.level_count = context.selection.levels.count();
    if is_between_runs(screen) {
        info.can_continue = pages::continue_command(context).is_some();
        info.has_next_level = context.selection.next_level(&*screen.session().run).is_some();
        info.has_new_score = score_tables::row_of_run(context, screen.run_id()).is_some();
        info.can_play_online = context.can_play_online() && !screen.is_connected();
        info.best_score = score_tables::current_rows(context).first().map(|row| row.score);
    }
    info
}

fn is_between_runs(screen: &AppScreen) -> bool {
    match screen {
        AppScreen::Title(_) => true,
        AppScreen::Play(play) => play.session.phase() == Phase::Over,
        AppScreen::GameList(_) | AppScreen::Replay(_) | AppScreen::Editor(_) => false,
    }
}

/// Carries out a view's request to change the screen or open a menu.
pub(crate) fn handle_request(nav: &mut Navigator, request: Request) -> Result<()> {
    if nav.screen.is_playtest() {
        return Ok(());
    }
    if let Request::Watch(inputs) = &request {
        return nav.watch_inputs(inputs);
    }
    // A view that reacts to the events of a replay must not take the player out of the viewer.
    let is_in_control = matches!(nav.screen, AppScreen::Title(_) | AppScreen::Play(_));
    if !is_in_control || nav.menus.is_open() || nav.transition.is_closing() {
        return Ok(());
    }
    if request == Request::Open(MenuPage::Main) {
        nav.open_main_menu();
        return Ok(());
    }
    let Some(command) = menu_command(nav, &request) else {
        tracing::warn!("the view's request {request:?} is not possible now");
        return Ok(());
    };
    match command {
        MenuCommand::Open(_) => nav.pause(),
        // The button that starts a run must not also act in its first tick.
        MenuCommand::Go(_) => nav.context.controls.consume_all(),
        _ => {}
    }
    commands::execute(nav, command)
}

fn menu_command(nav: &mut Navigator, request: &Request) -> Option<MenuCommand> {
    let Navigator { context, screen, .. } = nav;
    let info = screen.session().frame.menu;
    let has_run = matches!(screen, AppScreen::Play(_));
    let is_between_runs = is_between_runs(screen);
    let go = |destination| Some(MenuCommand::Go(destination));
    let open = |page| Some(MenuCommand::Open(page));
    match *request {
        // Online, the next match is agreed on in the lobby.
        Request::Play(_) | Request::NextLevel | Request::PlayAgain if screen.is_connected() => {
            is_between_runs.then_some(MenuCommand::Open(Page::Lobby))
        }
        Request::Play(options) => go(Destination::PlayWith(options)),
        Request::Continue if is_between_runs => pages::continue_command(context),
        Request::NextLevel if info.has_next_level => go(Destination::NextLevel),
        Request::PlayAgain if context.game().has_seeded_levels => go(Destination::Restart(None)),
        Request::PlayAgain => go(Destination::RestartWithNewSeed),
        Request::WatchReplay if has_run => go(Destination::WatchEndedRun),
        Request::SaveReplay if has_run => Some(MenuCommand::SaveReplay),
        Request::Title => go(Destination::Title),
        Request::Quit if info.can_quit => go(Destination::Quit),
        Request::Open(MenuPage::Settings) => open(Page::Settings),
        Request::Open(MenuPage::Controls) => open(Page::Controls),
        Request::Open(MenuPage::Scores) if is_between_runs => open(Page::Scores),
        Request::Open(MenuPage::Initials) if info.has_new_score => open(Page::Initials),
        Request::Open(MenuPage::Online) if info.can_play_online => open(Page::Online),
        Request::Open(MenuPage::Files) if is_between_runs => pages::open_file_command(context),
        _ => None,
    }
}
