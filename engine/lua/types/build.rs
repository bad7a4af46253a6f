//! Copies the published source of `lua-types` to `OUT_DIR`, and fixes one line of it.
//!
//! When a table's array part shrinks, the entries past its new end move to the hash part. The
//! library moves them with `set_int`, which grows the array again if the first of them is next to
//! the end, and the array is then cut with those entries in it. `set` never grows the array.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

const FAULTY_LINE: &str = "self.set_int(key, v)?;";
const FIXED_LINE: &str = "self.set(&LuaValue::Int(key), v)?;";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=upstream/Cargo.lock");
    let output = PathBuf::from(env::var_os("OUT_DIR").ok_or("Cargo sets OUT_DIR")?);
    for entry in fs::read_dir(published_source()?)? {
        let entry = entry?;
        let mut source = fs::read_to_string(entry.path())?;
        if entry.file_name() == "table.rs" {
            assert_eq!(source.matches(FAULTY_LINE).count(), 1, "the library has changed");
            source = source.replace(FAULTY_LINE, FIXED_LINE);
        } else if entry.file_name() == "lib.rs" {
            // An included file cannot have inner doc comments.
            source = source.replace("//!", "//");
        }
        fs::write(output.join(entry.file_name()), source)?;
    }
    Ok(())
}

/// `--frozen` forbids the network. The crate is there already, as a build dependency.
fn published_source() -> Result<PathBuf, Box<dyn Error>> {
    let metadata = Command::new(env::var_os("CARGO").ok_or("Cargo sets CARGO")?)
        .args(["metadata", "--frozen", "--format-version", "1"])
        .current_dir("upstream")
        .stderr(Stdio::inherit())
        .output()?;
    let metadata: serde_json::Value = serde_json::from_slice(&metadata.stdout)?;
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let package = packages.find(|package| package["name"] == "lua-types");
    let manifest = package.and_then(|package| package["manifest_path"].as_str());
    Ok(Path::new(manifest.ok_or("Cargo did not list lua-types")?).with_file_name("src"))
}
