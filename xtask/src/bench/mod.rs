//! `cargo xtask bench`: Coinop and its peers on the same work, in one run.

mod desk;
mod drawing;
mod windows;

use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::tools::{cargo, root, run, target_folder};

/// The groups of figures, in the order that they are taken.
const GROUPS: [&str; 13] = [
    "sprites",
    "mixed",
    "meshes",
    "particles",
    "collision",
    "ticks",
    "snapshot",
    "seek",
    "loading",
    "memory",
    "startup",
    "fps",
    "paused",
];

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Only these groups of figures
    #[arg(value_parser = GROUPS)]
    groups: Vec<String>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    /// How often the sides take turns
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
    rounds: u8,
    /// Leave out macroquad, Bevy and the bare loop, which take long to build
    #[arg(long)]
    no_peers: bool,
}

pub(crate) fn measure(options: &Options) -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "the benchmarks need Linux, for Xvfb and /proc");
    let is_wanted =
        |group: &&str| options.groups.is_empty() || options.groups.iter().any(|it| it == group);
    run(cargo().args(["build", "--release", "-p", "coinop-arcade", "-p", "coinop-bench"]))?;
    if !options.no_peers && GROUPS[..3].iter().any(is_wanted) {
        let mut build = cargo();
        build.args(["build", "--release", "--locked", "--target-dir"]).arg(peers_folder());
        run(build.current_dir(root().join("bench/peers")))?;
    }
    for group in GROUPS.into_iter().filter(is_wanted) {
        let rows = match group {
            "sprites" | "mixed" | "meshes" | "particles" => drawing::race(group, options),
            "startup" => windows::startup(),
            "fps" => windows::frame_rates(),
            "paused" => windows::paused(),
            _ => windowless(group),
        };
        for row in rows.with_context(|| format!("measuring {group}"))? {
            println!("{}", if options.json { row.to_json().to_string() } else { row.to_text() });
        }
    }
    Ok(())
}

struct Row {
    name: String,
    ours: f64,
    unit: String,
    /// Its name and its figure.
    peer: Option<(&'static str, f64)>,
}

impl Row {
    fn new(name: impl Into<String>, ours: f64, unit: &str) -> Self {
        Self { name: name.into(), ours, unit: unit.into(), peer: None }
    }

    fn to_json(&self) -> Value {
        let (peer, theirs) = self.peer.unzip();
        let ratio = theirs.map(|theirs| theirs / self.ours);
        json!({
            "name": self.name, "peer": peer, "ours": self.ours, "theirs": theirs, "ratio": ratio,
            "unit": self.unit,
        })
    }

    fn to_text(&self) -> String {
        let Self { name, ours, unit, peer } = self;
        let decimals = if *ours < 100.0 && ours.fract() != 0.0 { 2 } else { 0 };
        let beside =
            peer.map(|(peer, theirs)| format!("   {peer} {theirs:.2}, ratio {:.2}", theirs / ours));
        format!("{name:28} {ours:>10.decimals$} {unit}{}", beside.unwrap_or_default())
    }
}

fn windowless(group: &str) -> Result<Vec<Row>> {
    let output =
        Command::new(built("coinop-bench")).arg(group).stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "coinop-bench ended with {}", output.status);
    let rows = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    rows.map(|row| {
        let row = row?;
        let text = |key: &str| row[key].as_str().context("a row lacks a key");
        Ok(Row::new(text("name")?, row["ours"].as_f64().context("no figure")?, text("unit")?))
    })
    .collect()
}

fn built(program: &str) -> PathBuf {
    target_folder().join("release").join(program)
}

fn peers_folder() -> PathBuf {
    target_folder().join("peers")
}

fn median(figures: impl IntoIterator<Item = f64>) -> f64 {
    let mut figures: Vec<_> = figures.into_iter().collect();
    figures.sort_by(f64::total_cmp);
    figures.get(figures.len() / 2).copied().unwrap_or(f64::NAN)
}
