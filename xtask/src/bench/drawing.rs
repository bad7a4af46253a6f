//! The drawing cases: each side in turn, in a real window.

use anyhow::{Context, Result, ensure};
use coinop_assets::Image;
use glam::uvec2;
use serde_json::Value;

use super::desk::Desk;
use super::{Options, Row, built, median, peers_folder};
use crate::tools::target_folder;

const OURS: &str = "coinop";
/// Bevy blends in linear light and shades its own way, so pictures are compared by where they are
/// light and dark.
const LEAST_LIKENESS: f64 = 0.9;

pub(super) fn race(case: &str, options: &Options) -> Result<Vec<Row>> {
    let peers: &[&'static str] = match case {
        _ if options.no_peers => &[],
        "sprites" => &["macroquad", "bevy", "bare"],
        "mixed" => &["macroquad", "bevy"],
        "meshes" => &["bevy"],
        _ => &[],
    };
    let (desk, mut laps) = (Desk::new(uvec2(1280, 720))?, Vec::new());
    for _ in 0..options.rounds {
        let (lap, our_picture) = draw(&desk, OURS, case)?;
        laps.push((OURS, lap));
        for &peer in peers {
            let (lap, picture) = draw(&desk, peer, case)?;
            let likeness = correlation(&our_picture, &picture);
            eprintln!("{case}: {peer}'s picture has a correlation of {likeness:.3} with ours");
            ensure!(likeness >= LEAST_LIKENESS, "{peer} drew something else; see target/bench");
            laps.push((peer, lap));
        }
    }

    let figure = |side: &str, key: &str| {
        median(laps.iter().filter(|lap| lap.0 == side).filter_map(|lap| lap.1[key].as_f64()))
    };
    let names = match case {
        "sprites" => ["sprites_cpu", "sprites_frame", "sprites_draws"],
        "mixed" => ["sprites_mixed", "sprites_mixed_frame", "sprites_mixed_draws"],
        "meshes" => ["meshes_cpu", "meshes_frame", "meshes_draws"],
        _ => ["particles", "particles_frame", "particles_draws"],
    };
    let mut rows = Vec::new();
    for (name, key) in names.into_iter().zip(["cpu", "frame"]) {
        let row = |peer| Row { peer, ..Row::new(name, figure(OURS, key), "ms") };
        rows.extend(peers.iter().map(|&peer| row(Some((peer, figure(peer, key))))));
        rows.extend(peers.is_empty().then(|| row(None)));
    }
    rows.push(Row::new(names[2], figure(OURS, "draws"), "calls"));
    Ok(rows)
}

/// One side's figures and its last picture, which is saved in `target/bench`.
fn draw(desk: &Desk, side: &str, case: &str) -> Result<(Value, Image)> {
    let program = if side == OURS {
        built("coinop-bench")
    } else {
        peers_folder().join("release").join(side)
    };
    let mut running = desk.start(&program, &[case])?;
    let figures = serde_json::from_str(&running.next_line().with_context(|| side.to_owned())?)?;
    let (picture, folder) = (desk.screenshot()?, target_folder().join("bench"));
    std::fs::create_dir_all(&folder)?;
    std::fs::write(folder.join(format!("{case}-{side}.png")), picture.to_png())?;
    Ok((figures, picture))
}

/// Pearson's, of the pixels' brightness.
fn correlation(first: &Image, second: &Image) -> f64 {
    let [first, second] = [first, second].map(|image| {
        let sums = image.rgba().chunks(4).map(|pixel| pixel.iter().map(|&it| f64::from(it)).sum());
        let levels: Vec<f64> = sums.collect();
        let mean = levels.iter().sum::<f64>() / levels.len() as f64;
        levels.into_iter().map(|level| level - mean).collect::<Vec<_>>()
    });
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    dot(&first, &second) / (dot(&first, &first) * dot(&second, &second)).sqrt()
}
