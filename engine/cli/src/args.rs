//! Declares the commands and their flags. clap prints the doc comments on them as `--help`.

use std::ffi::OsString;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use clap::builder::{OsStringValueParser, TypedValueParser};
use clap::{Arg, ArgAction, Args, CommandFactory, Parser, Subcommand, value_parser};
use coinop_app::Language;
use coinop_core::Replay;
use coinop_runtime::{GameDef, Games, Link, Param, ParamKind, Seed};
use coinop_scene::backend::{Backend, Quality};
use glam::{UVec2, uvec2};

use crate::game_command;
use crate::outputs::OutputKind;

const COMMANDS_WITH_GAME_ARGUMENT: [&str; 6] = ["play", "run", "host", "starter", "edit", "share"];
const MAX_SIDE_PIXELS: u32 = 8192;

/// Play, run and replay games. With no command, opens a window.
#[derive(Debug, Parser)]
#[command(name = "coinop", version)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
    /// The graphics back end to try first: dx12, metal, vulkan or gl
    #[arg(long, global = true, value_name = "NAME")]
    pub(crate) backend: Option<Backend>,
    /// low or high [default: low in a window with no graphics card, else high]
    #[arg(long, global = true, value_name = "NAME")]
    pub(crate) quality: Option<Quality>,
    /// en or zh-CN [default: the saved setting in a window, else en]
    #[arg(long, global = true, value_name = "NAME")]
    pub(crate) language: Option<Language>,
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Play a game in a window
    Play(StartArgs),
    /// Run a game with no window, as fast as possible
    Run(RunArgs),
    /// Watch, verify or export a replay
    Replay(ReplayArgs),
    /// Host a game on this network or over the internet
    Host(HostArgs),
    /// Join a game that is being hosted
    Join(JoinArgs),
    /// Say what level and asset files hold, or why they cannot be read
    Check(CheckArgs),
    /// Show a map, model or image
    View(ViewArgs),
    /// Make or change a level in a window
    Edit(LevelArgs),
    /// Print a link that holds a level
    Share(ShareArgs),
    /// Write a commented level file to begin from
    Starter(GameArgs),
    /// Start a game of your own
    New(NewArgs),
    /// Print a shell's script for completing these commands
    Completions {
        /// Which shell
        shell: clap_complete::Shell,
    },
}

// In a program with only one game, the game's name may be left out.
#[derive(Debug, Args)]
pub(crate) struct GameArgs {
    /// Which game: its name, or the folder or packed file of a game in Lua
    pub(crate) game: Option<OsString>,
    /// A level file of your own, or a link to a level
    pub(crate) file: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub(crate) struct LevelArgs {
    #[command(flatten)]
    pub(crate) game: GameArgs,
    /// Which of the file's levels, or with no file which built-in level, counted from 1
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub(crate) level: Option<u32>,
}

#[derive(Debug, Args)]
pub(crate) struct ShareArgs {
    #[command(flatten)]
    pub(crate) level: LevelArgs,
    /// A replay of your win, to put in the link [default: your win in the editor, or a solution in the file]
    #[arg(long, value_name = "FILE")]
    pub(crate) replay: Option<PathBuf>,
    /// The game's web site, for the link to open [default: share_site in the settings]
    #[arg(long, value_name = "URL", value_parser = |site: &str| Link::check_site(site).map(|()| site.to_owned()))]
    pub(crate) site: Option<String>,
}

#[derive(Debug, Args)]
pub(crate) struct NewArgs {
    /// A new or empty folder, whose name becomes the game's
    #[arg(value_name = "DIR")]
    pub(crate) folder: PathBuf,
    /// Write the game in Lua, which needs no compiler
    #[arg(long, conflicts_with = "engine")]
    pub(crate) lua: bool,
    /// Where the engine's source is [default: where this program was built from]
    #[arg(long, value_name = "PATH_OR_GIT_URL")]
    pub(crate) engine: Option<String>,
}

#[derive(Debug, Args)]
pub(crate) struct StartArgs {
    #[command(flatten)]
    pub(crate) game: GameArgs,
    /// Start in this level, counted from 1
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub(crate) level: Option<u32>,
    /// Seed the random generator with a number, or with today's date as `daily`
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<Seed>,
    /// The difficulty or variant
    #[arg(long, value_name = "NAME")]
    pub(crate) mode: Option<String>,
    /// The number of players
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..))]
    pub(crate) players: u8,
    /// A folder whose files replace the game's own, and are reloaded when they change
    #[arg(long, value_name = "DIR")]
    pub(crate) assets: Option<PathBuf>,
    /// Let the game's bot play
    #[arg(long, group = "player")]
    pub(crate) bot: bool,
    /// Write a replay
    #[arg(long, value_name = "OUT")]
    pub(crate) record: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub(crate) struct RunArgs {
    #[command(flatten)]
    pub(crate) start: StartArgs,
    /// Play an input script, whose lines read like `30 right jump`
    #[arg(long, group = "player", value_name = "SCRIPT")]
    pub(crate) inputs: Option<PathBuf>,
    /// Play these moves, written in the game's notation, such as LURD for left, up, right, down
    #[arg(long, group = "player", value_name = "LURD")]
    pub(crate) moves: Option<String>,
    /// Stop after this many ticks, at 60 a second
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=i64::from(Replay::MAX_TICKS)))]
    pub(crate) ticks: Option<u32>,
    #[command(flatten)]
    pub(crate) exports: ExportArgs,
    /// Print the result as JSON
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Debug, Args)]
pub(crate) struct HostArgs {
    #[command(flatten)]
    pub(crate) start: StartArgs,
    /// Where to listen [default: port 7460 of every IPv4 address]
    #[arg(long, value_name = "ADDR", value_parser = parse_address)]
    pub(crate) listen: Option<SocketAddr>,
    /// The join code that a guest must give [default: a random one]
    #[arg(long)]
    pub(crate) code: Option<String>,
    /// Host through a relay, and print an invitation that works from anywhere
    #[arg(long, conflicts_with_all = ["listen", "code"])]
    pub(crate) internet: bool,
    #[command(flatten)]
    pub(crate) online: OnlineArgs,
}

#[derive(Debug, Args)]
pub(crate) struct JoinArgs {
    /// An invitation, or the host's address or name, with its port unless that is 7460
    #[arg(value_name = "INVITATION|ADDR")]
    pub(crate) address: String,
    /// With an address, the code that the host shows
    #[arg(long)]
    pub(crate) code: Option<String>,
    /// Watch, and leave the places to others
    #[arg(long, conflicts_with = "bot")]
    pub(crate) watch: bool,
    /// Your copy of the host's Lua game, for the art and sound that are too large to send
    #[arg(long, value_name = "PATH")]
    pub(crate) game: Option<PathBuf>,
    /// Let the game's bot play
    #[arg(long)]
    pub(crate) bot: bool,
    /// Write a replay
    #[arg(long, value_name = "OUT")]
    pub(crate) record: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) online: OnlineArgs,
}

#[derive(Debug, Args)]
pub(crate) struct OnlineArgs {
    /// Your name in the lobby [default: the `player_name` setting]
    #[arg(long)]
    pub(crate) name: Option<String>,
    /// Play one match with no window, as fast as the other players allow
    #[arg(long)]
    pub(crate) headless: bool,
    /// Stop after this many ticks
    #[arg(long, value_name = "N", requires = "headless", value_parser = value_parser!(u32).range(..=i64::from(Replay::MAX_TICKS)))]
    pub(crate) ticks: Option<u32>,
    /// Print the result as JSON
    #[arg(long, requires = "headless")]
    pub(crate) json: bool,
}

#[derive(Debug, Args)]
pub(crate) struct ReplayArgs {
    /// The replay
    pub(crate) file: PathBuf,
    /// Play it through with no window and compare every stored hash
    #[arg(long)]
    pub(crate) verify: bool,
    /// Play its inputs on the newest rules, even if the game has changed since it was recorded
    #[arg(long, conflicts_with = "verify")]
    pub(crate) new_rules: bool,
    /// The Lua game that it is of, for the art and sound that are too large for a replay
    #[arg(long, value_name = "PATH")]
    pub(crate) game: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) exports: ExportArgs,
    /// Verify it and print the result as JSON
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Debug, Args)]
pub(crate) struct CheckArgs {
    /// The files, or links to levels
    #[arg(required = true, value_name = "FILE")]
    pub(crate) files: Vec<PathBuf>,
    /// Print one JSON object for each file
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Debug, Args)]
pub(crate) struct ViewArgs {
    /// The file
    pub(crate) file: PathBuf,
    /// Which of a map's levels, counted from 1
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    pub(crate) level: u32,
    /// Save a picture instead of opening a window
    #[arg(long, value_name = "OUT.png")]
    pub(crate) screenshot: Option<PathBuf>,
    /// Light a model with this panorama, and show it as the sky
    #[arg(long, value_name = "FILE.hdr")]
    pub(crate) environment: Option<PathBuf>,
    /// Mark a map's entities in the picture
    #[arg(long, requires = "screenshot")]
    pub(crate) entities: bool,
    /// The size of the picture [default: a map's or image's own, else 1280x720]
    #[arg(long, value_name = "WxH", value_parser = parse_size, requires = "screenshot")]
    pub(crate) size: Option<UVec2>,
}

#[derive(Debug, Args)]
pub(crate) struct ExportArgs {
    /// Save a screenshot of the last frame
    #[arg(long, value_name = "OUT.png")]
    pub(crate) screenshot: Option<PathBuf>,
    /// Save the run as an animation
    #[arg(long, value_name = "OUT.gif")]
    pub(crate) gif: Option<PathBuf>,
    /// Save the run's sound
    #[arg(long, value_name = "OUT.wav")]
    pub(crate) wav: Option<PathBuf>,
    /// The size of pictures [default: 1280x720, and 640x360 for a GIF]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    pub(crate) size: Option<UVec2>,
}

impl Arguments {
    pub(crate) fn parser(program: &str, games: &Games) -> clap::Command {
        let names = game_names(games);
        let mut parser =
            Self::command().bin_name(program).after_help(format!("Games: {}", names.join(", ")));
        for (subcommand, _) in game_command::subcommands(games) {
            if parser.find_subcommand(subcommand.name).is_none() {
                let arguments = subcommand.params.iter().map(clap_argument);
                let command = clap::Command::new(subcommand.name).about(subcommand.about);
                parser = parser.subcommand(command.args(arguments));
            }
        }
        match &games[..] {
            [_] => parser.mut_subcommand("new", |command| command.hide(true)),
            _ => map_game_argument(parser, |argument| argument.required(true)),
        }
    }

    /// Generates a shell completion script, which also completes the games' names.
    pub(crate) fn completions(shell: clap_complete::Shell, program: &str, games: &Games) -> String {
        let names = game_names(games);
        let parser = Self::parser(program, games);
        let mut parser = map_game_argument(parser, |argument| argument.value_parser(names.clone()));
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut parser, program, &mut script);
        String::from_utf8_lossy(&script).into_owned()
    }
}

impl ExportArgs {
    pub(crate) fn is_empty(&self) -> bool {
        self.outputs().next().is_none()
    }

    pub(crate) fn has_gif_or_wav(&self) -> bool {
        self.gif.is_some() || self.wav.is_some()
    }

    pub(crate) fn outputs(&self) -> impl Iterator<Item = (&Path, OutputKind<'_>)> {
        let all = [
            (&self.screenshot, OutputKind::Png),
            (&self.gif, OutputKind::Gif),
            (&self.wav, OutputKind::Wav),
        ];
        all.into_iter().filter_map(|(path, kind)| Some((path.as_deref()?, kind)))
    }
}

pub(crate) fn game_names(games: &[GameDef]) -> Vec<&'static str> {
    games.iter().map(|game| game.name).collect()
}

fn map_game_argument(mut parser: clap::Command, change: impl Fn(Arg) -> Arg) -> clap::Command {
    for name in COMMANDS_WITH_GAME_ARGUMENT {
        parser = parser.mut_subcommand(name, |command| {
            command.mut_args(|arg| if arg.get_id() == "game" { change(arg) } else { arg })
        });
    }
    parser
}

fn clap_argument(param: &Param) -> Arg {
    let argument = Arg::new(param.name).help(param.help);
    let parser = OsStringValueParser::new();
    match param.kind {
        ParamKind::Argument => {
            argument.required(true).value_name(param.name.to_uppercase()).value_parser(parser)
        }
        ParamKind::Option(value_name, check) => {
            let validate = move |value: OsString| check(&value.to_string_lossy()).map(|()| value);
            argument.long(param.name).value_name(value_name).value_parser(parser.try_map(validate))
        }
        ParamKind::Flag => argument.long(param.name).action(ArgAction::SetTrue),
    }
}

fn parse_size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.trim().parse().ok().filter(|n| (1..=MAX_SIDE_PIXELS).contains(n));
    let size = text.split_once(['x', 'X', '×']).and_then(|(w, h)| Some(uvec2(side(w)?, side(h)?)));
    size.ok_or(format!("write it like 800x600, each side from 1 to {MAX_SIDE_PIXELS}"))
}

fn parse_address(text: &str) -> Result<SocketAddr, &'static str> {
    let text = text.replacen("localhost", "127.0.0.1", 1);
    let with_default_port = text.parse().map(|ip| SocketAddr::new(ip, coinop_net::DEFAULT_PORT));
    let address = text.parse().or(with_default_port);
    address.map_err(|_| "write an address and a port, as in 127.0.0.1:7460")
}
