//! Collects the licences of every library that is linked into a program.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;

use crate::archive::sorted_files;
use crate::toolchain::Toolchain;
use crate::{Product, read, run, write};

const LICENCE_FILE_PREFIXES: [&str; 6] =
    ["LICENSE", "LICENCE", "COPYING", "NOTICE", "UNLICENSE", "OFL"];
/// The folders in which libraries keep embedded data that has a licence of its own.
const DATA_FOLDERS: [&str; 2] = ["fonts", "SDL_GameControllerDB"];

/// Writes `LICENCES.txt`, which lists the libraries and then each distinct licence text once.
pub(crate) fn write_to(folder: &Path, product: &Product, toolchain: &Toolchain) -> Result<()> {
    let linked = toolchain.dependencies(product)?;
    let mut metadata = toolchain.cargo(product, "metadata");
    metadata.args(["--format-version", "1", "--filter-platform", &toolchain.target]);
    let metadata: Value = serde_json::from_str(&run(&mut metadata)?)?;
    let mut list = String::new();
    let mut packages_by_text = BTreeMap::<String, BTreeSet<&str>>::new();
    for package in metadata["packages"].as_array().context("cargo listed no packages")? {
        let field = |key: &str| package[key].as_str().unwrap_or_default();
        let name = format!("{} v{}", field("name"), field("version"));
        if !linked.contains(name.as_str()) {
            continue;
        }
        list += &format!("{name}: {} {}\n", field("license"), field("repository"));
        let package_folder = Path::new(field("manifest_path")).parent().unwrap_or(&product.root);
        for file in licence_files(package_folder) {
            let text = String::from_utf8_lossy(&read(&file)?).trim().replace('\r', "");
            packages_by_text.entry(text).or_default().insert(field("name"));
        }
    }
    let mut document = format!("{} is made with the following.\n\n{list}", product.title);
    for (text, names) in packages_by_text {
        document +=
            &format!("\n{}\nFor {}:\n\n{text}\n", "=".repeat(80), Vec::from_iter(names).join(", "));
    }
    write(&folder.join("LICENCES.txt"), document)
}

fn licence_files(package: &Path) -> Vec<PathBuf> {
    // A package in a workspace may keep its licence in the workspace's root folder.
    let workspace = package.ancestors().take(4).find(|folder| folder.join("Cargo.lock").exists());
    let mut folders = vec![package.to_owned()];
    folders.extend(DATA_FOLDERS.map(|name| package.join(name)));
    folders.extend(workspace.map(Path::to_owned));
    let all = folders.iter().flat_map(|place| sorted_files(place).unwrap_or_default());
    all.filter(|file| is_licence(file)).collect()
}

fn is_licence(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
    file.is_file() && LICENCE_FILE_PREFIXES.iter().any(|start| name.starts_with(start))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_licences_of_embedded_fonts_and_data_are_found() {
        let engine = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../engine");
        let cases = [("platform", "SDL_GameControllerDB/LICENSE"), ("assets", "fonts/OFL.txt")];
        for (package, licence) in cases {
            let package = engine.join(package);
            assert!(licence_files(&package).contains(&package.join(licence)), "{licence}");
        }
    }
}
