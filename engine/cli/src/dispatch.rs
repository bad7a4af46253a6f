//! Parses a command line, and runs the command that it names.

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::{ArgMatches, FromArgMatches};
use coinop_app::{App, LaunchOptions, Launcher, storage};
use coinop_assets::{Error, File};
use coinop_net::OpenTransport;
use coinop_runtime::Games;

use crate::args::{Arguments, Command, HostArgs, JoinArgs};
use crate::console::{self, Failure};
use crate::host::{Host, run_in_window};
use crate::{
    check, edit, game_command, headless, launch, new, online, online_headless, share, starter, view,
};

/// Runs a command line, which starts with the program's name. The exit status is 0 when done, 1 for
/// a bad file or a failed check, and 2 for a usage error.
pub fn command_line(
    arguments: impl IntoIterator<Item = OsString>,
    games: impl Into<Games>,
    launcher: Option<Box<dyn Launcher>>,
    open_transport: Option<OpenTransport>,
    host: &mut dyn Host,
) -> ExitCode {
    console::show_log_messages();
    let mut arguments = arguments.into_iter().peekable();
    let program = arguments.peek().and_then(|path| Path::new(path).file_stem());
    let program = program.map_or("coinop".into(), |name| name.to_string_lossy().into_owned());
    let games = games.into();
    let parsed = Arguments::parser(&program, &games).try_get_matches_from(arguments);
    match parsed.map(|matches| run(&matches, &program, games, launcher, open_transport, host)) {
        Ok(Ok(())) => ExitCode::SUCCESS,
        Ok(Err(Failure::Reported)) => ExitCode::FAILURE,
        Ok(Err(Failure::Error(error))) => {
            console::message("error", error);
            ExitCode::FAILURE
        }
        Ok(Err(Failure::Usage(cause))) => {
            console::message("error", Error::new(cause));
            ExitCode::from(2)
        }
        Err(help_or_error) => {
            // If printing fails, the terminal is closed and the error cannot be reported.
            let _ = help_or_error.print();
            ExitCode::from(help_or_error.exit_code() as u8)
        }
    }
}

fn run(
    matches: &ArgMatches,
    program: &str,
    mut games: Games,
    launcher: Option<Box<dyn Launcher>>,
    open_transport: Option<OpenTransport>,
    host: &mut dyn Host,
) -> Result<(), Failure> {
    if let Some(result) = game_command::run(matches, &games, host) {
        return Ok(result?);
    }
    let arguments =
        Arguments::from_arg_matches(matches).map_err(|error| Failure::Usage(error.to_string()))?;
    let mut defaults = LaunchOptions {
        home: storage::default_folder(),
        open_transport,
        ..LaunchOptions::default()
    };
    defaults.language = arguments.language;
    defaults.graphics.backend = arguments.backend;
    defaults.graphics.quality = arguments.quality;
    // Most commands return early. The commands that play a game produce launch options instead.
    let launch = match &arguments.command {
        None => LaunchOptions { opens_launcher: true, ..defaults },
        Some(Command::Play(args)) => launch::from_args(args, &mut games, &defaults)?,
        Some(Command::Run(args)) => return headless::run(args, &mut games, host, &defaults),
        Some(Command::Host(args)) => online::host_launch(args, &mut games, &defaults)?,
        Some(Command::Join(args)) => online::join_launch(args, &mut games, defaults)?,
        Some(Command::Check(args)) => return check::check(args, &mut games),
        Some(Command::View(args)) => {
            return Ok(view::view(args, games.into_vec(), host, &defaults)?);
        }
        Some(Command::Edit(args)) => edit::launch(args, &mut games, defaults)?,
        Some(Command::Share(args)) => return share::print(args, &mut games, defaults.home),
        Some(Command::Starter(args)) => return starter::write(args, &mut games, program),
        Some(Command::New(args)) => return Ok(new::write(args, &games, program)?),
        Some(Command::Completions { shell }) => {
            console::print_result(Arguments::completions(*shell, program, &games));
            return Ok(());
        }
        Some(Command::Replay(args)) => {
            if let Some(path) = &args.game {
                launch::load_game(path, &mut games)?;
            }
            if args.verify || args.json || !args.exports.is_empty() {
                return Ok(headless::replay(args, &mut games, host, &defaults)?);
            }
            let file = File::open(&args.file)?;
            let (index, replay) = games.read_replay(&file)?;
            let uses_new_rules = args.new_rules;
            let launch =
                LaunchOptions { game: index, replay: Some(replay), uses_new_rules, ..defaults };
            let app = App::new(games, launcher, launch);
            return Ok(run_in_window(app.map_err(|error| error.in_file(file.name()))?, host)?);
        }
    };
    if let Some(Command::Host(HostArgs { online, .. }) | Command::Join(JoinArgs { online, .. })) =
        &arguments.command
        && online.headless
    {
        return online_headless::play(online, launch, &mut games, host);
    }
    if open_transport.is_none() && games[launch.game].plays_online() {
        console::message("note", online::MISSING_FEATURE);
    }
    Ok(run_in_window(App::new(games, launcher, launch)?, host)?)
}
