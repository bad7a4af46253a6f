//! Runs the Windows program, under Wine on any other system.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::{committed_replays, ensure_not_blank, json_of, native, pictures_folder};
use crate::tools::{GAMES, target_folder};

pub(super) fn run(program: &Path) -> Result<()> {
    let home = tempfile::tempdir()?;
    let command = || {
        let mut command = Command::new(if cfg!(windows) { program } else { "xvfb-run".as_ref() });
        if cfg!(not(windows)) {
            command.args(["--auto-servernum", "wine"]).arg(program).env("WINEDEBUG", "-all");
            // Without these, a new prefix offers to download .NET and a browser.
            command
                .env("WINEPREFIX", target_folder().join("wine"))
                .env("WINEDLLOVERRIDES", "mscoree,mshtml=");
        }
        command.env("COINOP_HOME", home.path());
        command
    };
    crate::tools::run(command().arg("--help").stdout(std::process::Stdio::null()))
        .context("this needs Debian's wine, wine64, xvfb and xauth, or their like")?;
    for replay in committed_replays() {
        let arguments = ["replay", &replay.to_string_lossy(), "--verify"];
        let (there, here) = (json_of(command().args(arguments))?, native(&arguments)?);
        ensure!(there == here, "{}: {there} on Windows, but {here} here", replay.display());
        println!("{there}");
    }
    for game in GAMES {
        let picture = pictures_folder()?.join(format!("windows-{game}.png"));
        json_of(
            command().args(["run", game, "--bot", "--ticks", "200", "--screenshot"]).arg(&picture),
        )?;
        ensure_not_blank(&picture)?;
        println!("{}", picture.display());
    }
    Ok(())
}
