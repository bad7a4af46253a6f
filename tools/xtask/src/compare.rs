//! `cargo xtask compare`: measures how far `coinop view` is from three.js on the same models.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use coinop_assets::{Asset, File, Image};
use glam::uvec2;
use serde_json::json;

use crate::browser::{Browser, FileServer, WEB_GL};
use crate::process::{cargo, root, run, target_folder};

const PIXELS: u32 = 768;
/// Established renderers differ from each other by up to this much over a whole picture.
const MAX_RMS: f64 = 0.045;
/// The page's own folder must hold the inputs, and Git ignores this one.
const INPUTS: &str = "node_modules/.inputs";

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The panorama that lights the models
    #[arg(value_name = "FILE.hdr")]
    environment: PathBuf,
    /// glTF files with no animation, each beside the files that it needs
    #[arg(required = true)]
    models: Vec<PathBuf>,
}

pub(crate) fn with_three_js(options: &Options) -> Result<()> {
    let site = root().join("tools/bench/three");
    run(Command::new("npm").args(["ci", "--silent"]).current_dir(&site))?;
    let output = target_folder().join("compare");
    std::fs::create_dir_all(&output)?;
    std::fs::create_dir_all(site.join(INPUTS))?;
    std::fs::copy(&options.environment, site.join(INPUTS).join("panorama.hdr"))?;
    let browser = Browser::chromium(WEB_GL)?;
    let server = FileServer::start(&site)?;
    let address = server.address();

    println!("Model   Picture   File");
    let mut worst = 0.0_f64;
    for model in &options.models {
        let name = model.file_name().context("a model has no name")?.to_string_lossy();
        copy_folder_of(model, &site.join(INPUTS))?;
        browser.call("/url", json!({ "url": address }))?;
        let urls = [&*name, "panorama.hdr"].map(|name| format!("{INPUTS}/{name}"));
        let pictures = browser.evaluate(&format!("render(...{}, {PIXELS})", json!(urls)))?;
        let decode = |index: usize| {
            let bytes = BASE64_STANDARD.decode(pictures[index].as_str().context("no picture")?)?;
            anyhow::Ok(Image::decode(&File::from_bytes("three.png", bytes))?)
        };
        let (theirs, silhouette) = (decode(0)?, decode(1)?);
        let path = output.join(format!("{name}.png"));
        let ours = view(model, &options.environment, &path)?;
        let on_model = rms(&ours, &theirs, |x, y| silhouette.pixel(x, y).a > 0);
        let on_picture = rms(&ours, &theirs, |_, _| true);
        println!("{on_model:.4}  {on_picture:.4}    {name}");
        worst = worst.max(on_picture);
        let side_by_side =
            |x, y| if x < PIXELS { ours.pixel(x, y) } else { theirs.pixel(x - PIXELS, y) };
        std::fs::write(path, Image::from_fn(uvec2(2 * PIXELS, PIXELS), side_by_side).to_png())?;
    }
    ensure!(worst <= MAX_RMS, "a model differs by more than {MAX_RMS}; see {}", output.display());
    Ok(())
}

fn copy_folder_of(model: &Path, to: &Path) -> Result<()> {
    let model = model.canonicalize()?;
    for entry in model.parent().context("a model has no folder")?.read_dir()?.flatten() {
        if entry.path().is_file() {
            std::fs::write(to.join(entry.file_name()), std::fs::read(entry.path())?)?;
        }
    }
    Ok(())
}

fn view(model: &Path, environment: &Path, screenshot: &Path) -> Result<Image> {
    let mut command = cargo();
    command.args(["run", "--quiet", "--release", "--", "view"]).arg(model.canonicalize()?);
    command.arg("--environment").arg(environment.canonicalize()?);
    run(command.args(["--size", &format!("{PIXELS}x{PIXELS}"), "--screenshot"]).arg(screenshot))?;
    Ok(Image::decode(&File::open(screenshot)?)?)
}

/// The root mean square of the differences in sRGB, from 0 to 1.
fn rms(a: &Image, b: &Image, is_counted: impl Fn(u32, u32) -> bool) -> f64 {
    let places = (0..PIXELS * PIXELS).map(|index| (index % PIXELS, index / PIXELS));
    let square = |(x, y)| {
        f64::from((a.pixel(x, y).to_vec4() - b.pixel(x, y).to_vec4()).length_squared()) / 3.0
    };
    let squares = Vec::from_iter(places.filter(|&(x, y)| is_counted(x, y)).map(square));
    (squares.iter().sum::<f64>() / squares.len() as f64).sqrt()
}
