//! Finds or downloads a Rust compiler for a target, and builds with it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};

use crate::{Product, run};

/// The packages to install from conda-forge when rustup cannot add a target.
const CONDA_PACKAGES: [&str; 3] =
    ["rust=1.96.0", "rust-std-wasm32-unknown-unknown=1.96.0", "rust-src=1.96.0"];
const PROFILE_SETTINGS: [&str; 4] =
    ["inherits='release'", "lto='fat'", "codegen-units=1", "strip='symbols'"];
/// These packages do little in an ordinary frame, so their size matters more than their speed.
const COLD_PACKAGES: [&str; 38] = [
    "ciborium",
    "clap_builder",
    "coinop-app",
    "coinop-assets",
    "coinop-cli",
    "coinop-net",
    "coinop-platform",
    "coinop-runtime",
    "cosmic-text",
    "fontdb",
    "ggrs",
    "gilrs",
    "harfrust",
    "image",
    "moxcms",
    "naga",
    "rawzip",
    "read-fonts",
    "regex-lite",
    "roxmltree",
    "ruzstd",
    "serde_core",
    "serde_json",
    "skrifa",
    "swash",
    "symphonia-metadata",
    "toml",
    "toml_edit",
    "toml_parser",
    "tracing-subscriber",
    "ttf-parser",
    "unicode-bidi",
    "waveadapter",
    "wgpu",
    "wgpu-core",
    "wgpu-hal",
    "wgpu-types",
    "winit",
];

pub(crate) struct Toolchain {
    pub(crate) target: String,
    /// The folder of conda-forge's compiler, or `None` to use the user's own.
    bin: Option<PathBuf>,
    builds_std: bool,
}

impl Toolchain {
    pub(crate) fn native() -> Result<Self> {
        let target = run(Command::new("rustc").args(["--print", "host-tuple"]))?.trim().into();
        Ok(Self { target, bin: None, builds_std: false })
    }

    /// Uses rustup's `target` if it is installed or can be added. Otherwise it uses conda-forge's
    /// compiler with the target `fallback`, whose standard library is built from source if needed.
    pub(crate) fn cross(product: &Product, target: &str, fallback: &str) -> Result<Self> {
        let folder = product.target_folder().join("toolchain");
        let has_conda_rust = || has_target(&folder.join("bin/rustc"), "wasm32-unknown-unknown");
        let mut rustup_add = Command::new("rustup");
        rustup_add.args(["target", "add", target]).stderr(Stdio::null());
        if has_target("rustc".as_ref(), target)
            || !has_conda_rust() && rustup_add.status().is_ok_and(|status| status.success())
        {
            return Ok(Self { target: target.into(), bin: None, builds_std: false });
        }
        if !has_conda_rust() {
            eprintln!("Rustup cannot add {target}, so Rust is fetched from conda-forge.");
            let mut create = Command::new("micromamba");
            create.args(["create", "--yes", "--quiet"]);
            create.args(["--override-channels", "--channel", "conda-forge", "--prefix"]);
            run(create.arg(&folder).args(CONDA_PACKAGES)).with_context(|| {
                format!("this needs `rustup target add {target}`, or else micromamba")
            })?;
        }
        let builds_std = !has_target(&folder.join("bin/rustc"), fallback);
        Ok(Self { target: fallback.into(), bin: Some(folder.join("bin")), builds_std })
    }

    pub(crate) fn cargo(&self, product: &Product, subcommand: &str) -> Command {
        let users_cargo = std::env::var_os("CARGO").unwrap_or("cargo".into()).into();
        let mut command =
            Command::new(self.bin.as_ref().map_or(users_cargo, |bin| bin.join("cargo")));
        command.current_dir(&product.root).arg(subcommand);
        if let Some(bin) = &self.bin {
            command.env("RUSTC", bin.join("rustc"));
        }
        command
    }

    /// Lists the packages that the product's program is built from, each as `NAME vVERSION`.
    pub(crate) fn dependencies(&self, product: &Product) -> Result<BTreeSet<String>> {
        let mut tree = self.cargo(product, "tree");
        tree.args(["--package", &product.package, "--target", &self.target]);
        let tree = run(tree.args(["--edges", "normal,no-proc-macro", "--prefix", "none"]))?;
        Ok(tree.lines().filter_map(|line| line.split(" (").next()).map(Into::into).collect())
    }

    /// Builds the product's program and returns its path, without an extension.
    pub(crate) fn build_program(&self, product: &Product, profile: &[&str]) -> Result<PathBuf> {
        let cargo_args = ["build", "--package", &product.package, "--bin", &product.program];
        let level = if self.is_web() { 'z' } else { 's' };
        let overrides = COLD_PACKAGES.map(|name| format!("package.{name}.opt-level='{level}'"));
        let profile = Vec::from_iter(overrides.iter().map(String::as_str).chain(profile.to_vec()));
        Ok(self.build(product, &cargo_args, &profile)?.join(&product.program))
    }

    /// Runs a cargo subcommand that builds, optimised and stripped, and returns the output folder.
    pub(crate) fn build(
        &self,
        product: &Product,
        cargo_args: &[&str],
        profile: &[&str],
    ) -> Result<PathBuf> {
        let mut build = self.cargo(product, cargo_args[0]);
        build.args(&cargo_args[1..]);
        build.args(["--target", &self.target, "--profile", "shipping"]);
        for setting in PROFILE_SETTINGS.iter().chain(profile) {
            build.arg("--config").arg(format!("profile.shipping.{setting}"));
        }
        if let Some(flag) = self.rustflag() {
            build.arg("--config").arg(format!("target.{}.rustflags=['{flag}']", self.target));
        }
        if self.builds_std {
            build.arg("-Zbuild-std").env("RUSTC_BOOTSTRAP", "1");
        }
        run(&mut build)?;
        Ok(product.target_folder().join(&self.target).join("shipping"))
    }

    fn is_web(&self) -> bool {
        self.target.starts_with("wasm")
    }

    fn rustflag(&self) -> Option<&'static str> {
        if self.target.ends_with("msvc") {
            // Without a static C runtime, the program needs Microsoft's redistributable.
            Some("-Ctarget-feature=+crt-static")
        } else if self.is_web() {
            // Even at `opt-level = "s"`, LLVM inlines `#[inline]` functions up to a cost of 325,
            // which copies the CBOR decoder into every field of a game's state.
            Some("-Cllvm-args=-inlinehint-threshold=100")
        } else {
            None
        }
    }
}

fn has_target(rustc: &Path, target: &str) -> bool {
    let output =
        Command::new(rustc).args(["--print", "target-libdir", "--target", target]).output();
    output.is_ok_and(|output| Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir())
}
