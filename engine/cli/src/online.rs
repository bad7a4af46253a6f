//! Turns the arguments of `host` and `join` into launch options.

use coinop_app::{LaunchOptions, OnlineOptions};
use coinop_net::{Invitation, Role};
use coinop_runtime::{GameDef, Games, Seed};

use crate::args::{HostArgs, JoinArgs};
use crate::console::Failure;
use crate::launch;
use crate::outputs::{self, OutputKind};

pub(crate) const MISSING_FEATURE: &str =
    "there is no online play, as this program was built without coinop's `online` feature";

pub(crate) fn host_launch(
    args: &HostArgs,
    games: &mut Games,
    defaults: &LaunchOptions,
) -> Result<LaunchOptions, Failure> {
    let limit = GameDef::max_online_players;
    let mut launch = launch::from_args_with_limit(&args.start, games, defaults, limit)?;
    let game = &games[launch.game];
    if game.max_online_players() == 1 {
        return Err(Failure::Usage(format!("{} is for one player", game.name)));
    }
    if !game.plays_online() {
        return Err(Failure::Usage(format!("{} has no online play", game.name)));
    }
    check_feature(defaults)?;
    let role = match args.internet {
        true => Role::InternetHost,
        false => Role::Host { listen: args.listen, code: args.code.clone() },
    };
    let (name, min_players) = (args.online.name.clone(), args.start.players.max(2));
    launch.online = Some(OnlineOptions { name, min_players, ..role.into() });
    if args.online.headless {
        launch.seed = args.start.seed.unwrap_or(Seed::Fixed(0));
    }
    Ok(LaunchOptions { players: None, ..launch })
}

pub(crate) fn join_launch(
    args: &JoinArgs,
    games: &mut Games,
    defaults: LaunchOptions,
) -> Result<LaunchOptions, Failure> {
    let loaded = args.game.as_deref().map(|path| launch::load_game(path, games)).transpose()?;
    let index = loaded.or(games.iter().position(GameDef::plays_online));
    let game = index.ok_or_else(|| Failure::Usage("this program has no game for two".into()))?;
    check_feature(&defaults)?;
    outputs::check(args.record.as_deref().map(|path| (path, OutputKind::Replay)), &[])?;
    let role = match &args.code {
        _ if Invitation::recognises(&args.address) => {
            Role::Invited(Invitation::read(&args.address)?)
        }
        Some(code) => Role::Guest { address: args.address.clone(), code: code.clone() },
        None => return Err(Failure::Usage("give an invitation, or an address and --code".into())),
    };
    let name = args.online.name.clone();
    let online = Some(OnlineOptions { name, is_spectator: args.watch, ..role.into() });
    Ok(LaunchOptions { game, online, bot: args.bot, record: args.record.clone(), ..defaults })
}

fn check_feature(launch: &LaunchOptions) -> Result<(), Failure> {
    launch.open_transport.map(drop).ok_or_else(|| Failure::Usage(MISSING_FEATURE.into()))
}
