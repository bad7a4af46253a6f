//! Packages a game for players: for the web, Windows and Linux.
//!
//! A game's build tool describes its [`Product`] and calls [`Product::main`]. Everything is written
//! under `target/dist`.

mod archive;
mod desktop;
mod licences;
mod toolchain;
mod web;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use anyhow::{Context, Result, ensure};

/// A program to ship.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Product {
    /// The folder of the Cargo workspace.
    pub root: PathBuf,
    /// The package that holds the program.
    pub package: String,
    /// The name of the program, which is also the start of each archive's name.
    pub program: String,
    /// The game's name on the web page and in the Linux desktop entry.
    pub title: String,
    /// The path from `root` of a square PNG file, ideally 256 pixels wide.
    pub icon: PathBuf,
    /// The web player for Lua games, which is shipped in a folder beside the program.
    #[doc(hidden)]
    pub lua_player: Option<Box<Product>>,
    /// For that player, the path from `root` of the script that it starts with.
    #[doc(hidden)]
    pub script: Option<PathBuf>,
}

/// The output of a build for one platform.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Shipment {
    /// The files, ready to run or serve.
    pub folder: PathBuf,
    /// An archive of the same files.
    pub archive: PathBuf,
}

impl Product {
    /// A program that has its package's name, with its icon in `assets/icon.png`.
    pub fn new(root: impl Into<PathBuf>, package: &str, title: &str) -> Self {
        Self {
            root: root.into(),
            package: package.into(),
            program: package.into(),
            title: title.into(),
            icon: "assets/icon.png".into(),
            lua_player: None,
            script: None,
        }
    }

    /// Builds for the platform that the command line names: `web`, `windows` or `dist` (Linux).
    pub fn main(&self) -> ExitCode {
        let built = match Vec::from_iter(std::env::args_os().skip(1)).as_slice() {
            [task] if task == "web" => self.for_web(),
            [task] if task == "windows" => self.for_windows(),
            [task] if task == "dist" => self.for_linux(),
            _ => {
                eprintln!("Usage: cargo xtask web | windows | dist");
                return ExitCode::from(2);
            }
        };
        if let Err(error) = built {
            eprintln!("error: {error:#}");
            return ExitCode::FAILURE;
        }
        ExitCode::SUCCESS
    }

    fn target_folder(&self) -> PathBuf {
        self.root.join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
    }

    /// Creates or empties the folder for one platform's files.
    fn empty_output_folder(&self, platform: &str) -> Result<PathBuf> {
        let folder = self.target_folder().join("dist").join(format!("{}-{platform}", self.program));
        if folder.exists() {
            std::fs::remove_dir_all(&folder)
                .with_context(|| format!("emptying {}", folder.display()))?;
        }
        std::fs::create_dir_all(&folder).with_context(|| format!("making {}", folder.display()))?;
        Ok(folder)
    }

    fn read_icon(&self) -> Result<(Vec<u8>, image::DynamicImage)> {
        let bytes = read(&self.root.join(&self.icon))?;
        let image = image::load_from_memory_with_format(&bytes, image::ImageFormat::Png);
        Ok((bytes, image.with_context(|| format!("{} is not a PNG file", self.icon.display()))?))
    }
}

fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).with_context(|| format!("reading {}", path.display()))
}

fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    std::fs::write(path, bytes).with_context(|| format!("writing {}", path.display()))
}

/// Runs a command and returns its stdout, or fails if the command does. It inherits our stderr.
fn run(command: &mut Command) -> Result<String> {
    let name = command.get_program().to_string_lossy().into_owned();
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("starting {name}"))?;
    ensure!(output.status.success(), "{name} ended with {}", output.status);
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
