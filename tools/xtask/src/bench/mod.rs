//! `cargo xtask bench`: measures Coinop beside its peers, which are macroquad, Bevy, LÖVE and bare wgpu.

mod arcade;
mod drawing;
mod lua;
mod report;
mod x_server;

use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::process::{cargo, release_program, root, run};
use report::Measurement;

/// The groups of measurements, in the order that they run. The Rust peers run the first three.
const GROUPS: [&str; 18] = [
    "sprites",
    "mixed",
    "meshes",
    "particles",
    "adapter",
    "collision",
    "physics",
    "paths",
    "ticks",
    "snapshot",
    "seek",
    "loading",
    "memory",
    "editor",
    "lua",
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
    /// How many times each engine draws each case
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
    rounds: u8,
    /// Leave out the other engines, which take long to build or must be installed
    #[arg(long)]
    no_peers: bool,
}

pub(crate) fn measure(options: &Options) -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "the benchmarks need Linux, for Xvfb and /proc");
    let is_wanted =
        |group: &&str| options.groups.is_empty() || options.groups.iter().any(|name| name == group);
    run(cargo().args(["build", "--release", "-p", "coinop-arcade", "-p", "coinop-bench"]))?;
    if !options.no_peers && GROUPS[..3].iter().any(is_wanted) {
        let mut build = cargo();
        build.args(["build", "--release", "--locked", "--target-dir"]).arg(drawing::peers_folder());
        run(build.current_dir(root().join("tools/bench/peers")))?;
    }
    for group in GROUPS.into_iter().filter(is_wanted) {
        let results = match group {
            "sprites" | "mixed" | "meshes" | "particles" => {
                drawing::compare(group, options.rounds, options.no_peers)
            }
            "lua" => lua::compare(options.no_peers),
            "startup" => arcade::startup_times(),
            "fps" => arcade::frame_rates(),
            "paused" => arcade::idle_cpu_use(),
            _ => measure_windowless(group),
        };
        for row in results.with_context(|| format!("measuring {group}"))? {
            println!("{}", if options.json { serde_json::to_string(&row)? } else { row.to_text() });
        }
    }
    Ok(())
}

fn measure_windowless(group: &str) -> Result<Vec<Measurement>> {
    let output = run(Command::new(release_program("coinop-bench")).arg(group).current_dir(root()))?;
    output.lines().map(|line| Ok(serde_json::from_str(line)?)).collect()
}
