//! The `host` and `join` commands, and the loop that plays their match when there is no window.

use std::thread::sleep;
use std::time::Duration;

use coinop_app::LaunchOptions;
use coinop_app::storage::{DataDir, output};
use coinop_assets::Error;
use coinop_core::Input;
use coinop_net::{DisconnectReason, Lobby, MatchStart, Role};
use coinop_runtime::{BotStatus, GameDef, Games, Run, Seed};

use crate::args::{HeadlessArgs, HostArgs, JoinArgs};
use crate::console::{self, Failure};
use crate::headless::{DEFAULT_TICK_LIMIT, print_summary};
use crate::host::Host;
use crate::launch;
use crate::outputs::{self, OutputKind};

const POLL_INTERVAL: Duration = Duration::from_millis(1);

pub(crate) fn host_launch(
    args: &HostArgs,
    games: &mut Games,
    defaults: &LaunchOptions,
) -> Result<LaunchOptions, Failure> {
    let mut launch = launch::from_args(&args.start, games, defaults)?;
    let game = &games[launch.game];
    if game.max_players == 1 {
        return Err(Failure::Usage(format!("{} is for one player", game.name)));
    }
    if !game.plays_online() {
        return Err(Failure::Usage(format!("{} has no online play", game.name)));
    }
    launch.online = Some(Role::Host { listen: args.listen, code: args.code.clone() });
    if args.online.headless {
        launch.seed = args.start.seed.unwrap_or(Seed::Fixed(0));
    }
    Ok(LaunchOptions { players: Some(2), ..launch })
}

pub(crate) fn join_launch(
    args: &JoinArgs,
    games: &mut Games,
    defaults: LaunchOptions,
) -> Result<LaunchOptions, Failure> {
    let loaded = args.game.as_deref().map(|path| launch::load_game(path, games)).transpose()?;
    let index = loaded.or(games.iter().position(GameDef::plays_online));
    let game = index.ok_or_else(|| Failure::Usage("this program has no game for two".into()))?;
    outputs::check(args.record.as_deref().map(|path| (path, OutputKind::Replay)), &[])?;
    let online = Some(Role::Guest { address: args.address.clone(), code: args.code.clone() });
    Ok(LaunchOptions { game, online, bot: args.bot, record: args.record.clone(), ..defaults })
}

pub(crate) fn play_headless(
    args: &HeadlessArgs,
    launch: LaunchOptions,
    games: &mut Games,
    host: &mut dyn Host,
) -> Result<(), Failure> {
    let MatchStart { game_index, mut run, mut online } = connect(&launch, games)?;
    let game = &games[game_index];
    let player = online.local_player();
    if launch.bot && !run.start_bots() {
        return Err(Failure::Usage(format!("{} has no bot", game.name)));
    }
    online.tick_limit = args.ticks.unwrap_or(DEFAULT_TICK_LIMIT);
    let mut disconnect = None;
    let mut was_waiting = false;
    let mut inputs = Vec::new();
    while !(host.is_interrupted() || disconnect.is_some() && online.has_ended(&*run)) {
        if let Some(reason) = online.poll(&mut *run) {
            disconnect = Some(reason);
            if let DisconnectReason::Desync(_) = reason {
                break;
            }
            if let Some(message) = reason.message() {
                console::message("note", message + "; playing on alone");
            }
        }
        let is_waiting =
            !online.has_ended(&*run) && online.stats().is_some_and(|stats| stats.is_waiting);
        if is_waiting && !was_waiting {
            console::message("note", "waiting for the other player");
        }
        was_waiting = is_waiting;
        let bot_input = |run: &mut dyn Run| match run.wait_for_bots(&mut inputs) {
            BotStatus::Ready => inputs.get(player).copied().unwrap_or_default(),
            _ => Input::default(),
        };
        if !online.tick(&mut *run, bot_input) {
            sleep(POLL_INTERVAL);
        }
        run.check_for_error()?;
    }
    if let Some(path) = &launch.record {
        output::write_replay(path, &run.replay())?;
    }
    if let Some(desync @ DisconnectReason::Desync(_)) = disconnect {
        let mut message = desync.message().unwrap_or_default();
        if let Some(path) = DataDir::new(launch.home).save_desync(&run.replay(), player) {
            message += &format!("; this side's replay is {}", console::shell_quote(&path));
        }
        return Err(Error::new(message).into());
    }
    print_summary(game, &*run, args.json);
    Ok(())
}

fn connect(launch: &LaunchOptions, games: &mut Games) -> Result<MatchStart, Failure> {
    let role = launch.online.as_ref().ok_or(Failure::Reported)?;
    let mut lobby = Lobby::open(role, || {
        let (levels, mut choice) = launch.load_levels(&games[launch.game], &Default::default())?;
        choice.single_level = launch.level.is_some();
        levels.start(&choice)
    })?;
    loop {
        // The input delay is 0, because a delay only hides rollbacks, and nobody is watching.
        if let Some(start) = lobby.poll(games, 0)? {
            return Ok(start);
        }
        if let Some(rejection) = lobby.take_rejection() {
            console::message("note", rejection);
        }
        sleep(10 * POLL_INTERVAL);
    }
}
