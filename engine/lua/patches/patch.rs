//! Copies the published source of the package being built to `OUT_DIR`, with one change.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

pub(crate) fn replace(file: &str, old: &str, new: &str) -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=../upstream/Cargo.lock");
    let output = PathBuf::from(env::var_os("OUT_DIR").ok_or("Cargo sets OUT_DIR")?);
    for entry in fs::read_dir(published_source()?)? {
        let entry = entry?;
        // An included file cannot have inner doc comments.
        let mut source = fs::read_to_string(entry.path())?.replace("//!", "//");
        if entry.file_name() == file {
            assert_eq!(source.matches(old).count(), 1, "the library has changed");
            source = source.replace(old, new);
        }
        fs::write(output.join(entry.file_name()), source)?;
    }
    Ok(())
}

/// `--frozen` forbids the network. The crate is there already, as a build dependency.
fn published_source() -> Result<PathBuf, Box<dyn Error>> {
    let name = env!("CARGO_PKG_NAME");
    let metadata = Command::new(env::var_os("CARGO").ok_or("Cargo sets CARGO")?)
        .args(["metadata", "--frozen", "--format-version", "1"])
        .current_dir("../upstream")
        .stderr(Stdio::inherit())
        .output()?;
    let metadata: serde_json::Value = serde_json::from_slice(&metadata.stdout)?;
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let package = packages.find(|package| package["name"] == name);
    let manifest = package.and_then(|package| package["manifest_path"].as_str());
    Ok(Path::new(manifest.ok_or("Cargo did not list the crate")?).with_file_name("src"))
}
