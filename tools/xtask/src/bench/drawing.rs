//! Runs the drawing benchmarks: Coinop and its peers (other engines) each draw the same scene.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use coinop_assets::Image;
use glam::uvec2;
use serde_json::Value;

use super::report::{Measurement, median};
use super::x_server::XServer;
use crate::process::{release_program, target_folder};

const COINOP: &str = "coinop";
/// Bevy blends in linear light and shades differently, so pictures are compared by the correlation
/// of their brightness.
const MIN_CORRELATION: f64 = 0.9;

/// The target folder of the peers' own workspace.
pub(super) fn peers_folder() -> PathBuf {
    target_folder().join("peers")
}

pub(super) fn compare(case: &str, rounds: u8, no_peers: bool) -> Result<Vec<Measurement>> {
    let peers: &[&'static str] = match case {
        _ if no_peers => &[],
        "sprites" | "mixed" => &["macroquad", "bevy"],
        "meshes" => &["bevy"],
        _ => &[],
    };
    let x_server = XServer::new(uvec2(1280, 720))?;
    let mut timings = BTreeMap::<&str, Vec<Value>>::new();
    let mut measure = |engine| {
        let (round, picture) = run_engine(&x_server, engine, case)?;
        timings.entry(engine).or_default().push(round);
        anyhow::Ok(picture)
    };
    for _ in 0..rounds {
        let our_picture = measure(COINOP)?;
        for &peer in peers {
            let similarity = brightness_correlation(&our_picture, &measure(peer)?);
            eprintln!("{case}: {peer}'s picture has a correlation of {similarity:.3} with ours");
            ensure!(similarity >= MIN_CORRELATION, "{peer} drew something else; see target/bench");
        }
    }

    let median_of =
        |engine, key: &str| median(timings[engine].iter().filter_map(|round| round[key].as_f64()));
    let names = match case {
        "sprites" => ["sprites_cpu", "sprites_frame", "sprites_draws"],
        "mixed" => ["sprites_mixed", "sprites_mixed_frame", "sprites_mixed_draws"],
        "meshes" => ["meshes_cpu", "meshes_frame", "meshes_draws"],
        _ => ["particles", "particles_frame", "particles_draws"],
    };
    let mut results = Vec::new();
    for (name, key) in names.into_iter().zip(["cpu", "frame"]) {
        let ours = || Measurement::new(name, median_of(COINOP, key), "ms");
        if peers.is_empty() {
            results.push(ours());
        }
        results.extend(peers.iter().map(|&peer| ours().with_peer(peer, median_of(peer, key))));
    }
    results.push(Measurement::new(names[2], median_of(COINOP, "draws"), "calls"));
    Ok(results)
}

/// Returns one engine's timings and its last frame, which is also saved in `target/bench`.
fn run_engine(server: &XServer, engine: &str, case: &str) -> Result<(Value, Image)> {
    let program = if engine == COINOP {
        release_program("coinop-bench")
    } else {
        peers_folder().join("release").join(engine)
    };
    let mut process = server.spawn(&program, &[case])?;
    let timings = serde_json::from_str(&process.next_line().with_context(|| engine.to_owned())?)?;
    let picture = server.screenshot()?;
    let folder = target_folder().join("bench");
    std::fs::create_dir_all(&folder)?;
    std::fs::write(folder.join(format!("{case}-{engine}.png")), picture.to_png())?;
    Ok((timings, picture))
}

fn brightness_correlation(first: &Image, second: &Image) -> f64 {
    let [first, second] = [first, second].map(|image| {
        let brightness = |pixel: &[u8]| pixel.iter().copied().map(f64::from).sum();
        let levels: Vec<f64> = image.rgba().chunks(4).map(brightness).collect();
        let mean = levels.iter().sum::<f64>() / levels.len() as f64;
        levels.into_iter().map(|level| level - mean).collect::<Vec<_>>()
    });
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    dot(&first, &second) / (dot(&first, &first) * dot(&second, &second)).sqrt()
}
