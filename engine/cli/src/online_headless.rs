//! Plays one online match with no window.

use std::thread::sleep;
use std::time::{Duration, Instant};

use coinop_app::LaunchOptions;
use coinop_app::settings::CommandSettings;
use coinop_app::storage::{DataDir, output};
use coinop_assets::Error;
use coinop_core::{Input, TICKS_PER_SECOND};
use coinop_net::{Ending, Lobby, LobbyEvent, Offer, Profile, describe_relay};
use coinop_runtime::{BotStatus, Games, Run};

use crate::args::OnlineArgs;
use crate::console::{self, Failure};
use crate::headless::{DEFAULT_TICK_LIMIT, print_summary};
use crate::host::Host;

const POLL_INTERVAL: Duration = Duration::from_millis(1);
/// A guest whose own tick limit is lower than the host's waits this long for the host's verdict.
const VERDICT_TIMEOUT: Duration = Duration::from_secs(3);

pub(crate) fn play(
    args: &OnlineArgs,
    launch: LaunchOptions,
    games: &mut Games,
    host: &mut dyn Host,
) -> Result<(), Failure> {
    let mut data_dir = DataDir::new(launch.home.clone());
    let (mut lobby, game_index, mut run) = gather(&launch, games, &mut data_dir)?;
    if launch.bot && !run.start_bots() {
        return Err(Failure::Usage(format!("{} has no bot", games[game_index].name)));
    }
    lobby.limit_ticks(args.ticks.unwrap_or(DEFAULT_TICK_LIMIT));
    let ending = play_match(&mut lobby, &mut *run, games, host);
    let player = lobby.match_status().and_then(|status| status.player);
    lobby.finish();
    let ending = ending?;
    if let Some(path) = &launch.record {
        output::write_replay(path, &run.replay())?;
    }
    let message = ending.and_then(Ending::message);
    if let Some(Ending::Desync(_)) = ending {
        let mut message = message.unwrap_or_default();
        if let Some(path) = data_dir.save_desync(&run.replay(), player.unwrap_or(run.players())) {
            message += &format!("; this side's replay is {}", console::shell_quote(&path));
        }
        return Err(Error::new(message).into());
    }
    if let Some(message) = message {
        console::message("note", message);
    }
    print_summary(&games[game_index], &*run, args.json);
    Ok(())
}

/// Opens the lobby, and waits for its match. Returns the game's index and the run too.
fn gather(
    launch: &LaunchOptions,
    games: &mut Games,
    data_dir: &mut DataDir,
) -> Result<(Lobby, usize, Box<dyn Run>), Failure> {
    let (options, open_transport) =
        launch.online.as_ref().zip(launch.open_transport).ok_or(Failure::Reported)?;
    let CommandSettings { share_site, player_name, mut online } = CommandSettings::read(data_dir);
    // A delay only hides rollbacks, and nobody is watching.
    online.input_delay = 0;
    let load = || launch.load_levels(&games[launch.game], &Default::default());
    let hosted = options.role.is_host().then(load).transpose()?;
    let start_run = |players| {
        let (levels, choice) = hosted.as_ref()?;
        let mut choice = *choice;
        choice.single_level = launch.level.is_some();
        choice.players = players;
        Some(levels.start(&choice))
    };
    let offer = start_run(2).map(|run| Offer::new(&games[launch.game], &*run?)).transpose()?;
    let name = options.name.clone().unwrap_or(player_name);
    let profile = Profile { name, is_spectator: options.is_spectator, is_ready: true };
    let mut lobby = Lobby::open(&options.role, offer, profile, &online, open_transport)?;
    lobby.set_title(games[launch.game].title.into());
    if let Some(relay) = lobby.relay().filter(|_| !lobby.is_host()) {
        console::message("note", format!("joining through {}", describe_relay(relay)));
    }
    loop {
        for event in lobby.poll(games, None, Instant::now()) {
            match event {
                LobbyEvent::Hosting(contact) => contact.log(&share_site),
                LobbyEvent::Started { game_index, run } => return Ok((lobby, game_index, run)),
                LobbyEvent::Closed(error) => return Err(error.into()),
                event => print_notice(event),
            }
        }
        let players = lobby.ready_players().filter(|&count| count >= options.min_players);
        if let Some(run) = players.and_then(start_run).transpose()? {
            lobby.start(&games[launch.game], &*run)?;
            return Ok((lobby, launch.game, run));
        }
        sleep(10 * POLL_INTERVAL);
    }
}

/// Returns how the match ended, unless this side stopped before the host said so.
fn play_match(
    lobby: &mut Lobby,
    run: &mut dyn Run,
    games: &mut Games,
    host: &mut dyn Host,
) -> Result<Option<Ending>, Failure> {
    let mut last_stall = None;
    let mut last_move = Instant::now();
    let mut inputs = Vec::new();
    while let Some(status) = lobby.match_status().filter(|_| !host.is_interrupted()) {
        for event in lobby.poll(games, Some(run), Instant::now()) {
            match event {
                LobbyEvent::Ended(ending) => return Ok(Some(ending)),
                LobbyEvent::Closed(error) if status.player.is_some() && !status.has_ended => {
                    console::message("note", format!("{error}; playing on alone"));
                }
                event => print_notice(event),
            }
        }
        if let Some(stall) = status.stall.filter(|&stall| Some(stall) != last_stall) {
            console::message("note", stall.to_lowercase());
        }
        last_stall = status.stall;
        let bot_input = |run: &mut dyn Run| match (run.wait_for_bots(&mut inputs), status.player) {
            (BotStatus::Ready, Some(player)) => inputs.get(player).copied().unwrap_or_default(),
            _ => Input::default(),
        };
        if lobby.tick(run, bot_input) {
            last_move = Instant::now();
            // At full speed, the match would be over before the player could return.
            if lobby.is_host() && lobby.has_absent_player() {
                sleep(Duration::from_secs(1) / TICKS_PER_SECOND);
            }
        } else if !lobby.is_open()
            || status.has_ended && !lobby.is_host() && last_move.elapsed() > VERDICT_TIMEOUT
        {
            break;
        } else {
            sleep(POLL_INTERVAL);
        }
        run.check_for_error()?;
    }
    Ok(None)
}

fn print_notice(event: LobbyEvent) {
    match event {
        LobbyEvent::Notice(text) => console::message("note", text),
        LobbyEvent::MemberChanged(change, member) => {
            console::message("note", format!("{change}: {}", member.label()));
        }
        LobbyEvent::Closed(error) => console::message("note", error),
        _ => {}
    }
}
