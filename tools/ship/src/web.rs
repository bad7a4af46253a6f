//! Builds the folder and the zip for a web site.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::json;
use wasm_bindgen_cli_support::Bindgen;
use xxhash_rust::xxh3::Xxh3;

use crate::toolchain::Toolchain;
use crate::{Product, Shipment, archive, licences, read, run, write};

const TARGET: &str = "wasm32-unknown-unknown";
// `coinop pack --web` knows these two names too.
const PLAYER_FOLDER: &str = "web-player";
const PACKED_GAME: &str = "game.coinop";
/// A game with the `online` feature depends on this, which a page loads as a module of its own.
const ONLINE_PACKAGE: &str = "coinop-iroh";
/// The files that only online play needs. They are neither loaded at the start nor kept for offline use.
const ONLINE_FILES: [&str; 3] = ["online_worker.js", "iroh.js", "iroh_bg.wasm"];
const PAGE_FILES: [(&str, &str); 8] = [
    ("fullscreen.js", include_str!("../page/fullscreen.js")),
    ("hand_over.js", include_str!("../page/hand_over.js")),
    ("input_method.js", include_str!("../page/input_method.js")),
    ("offline.js", include_str!("../page/offline.js")),
    ("online.js", include_str!("../page/online.js")),
    ("page.css", include_str!("../page/page.css")),
    ("page.js", include_str!("../page/page.js")),
    ("storage.js", include_str!("../page/storage.js")),
];
const BACKGROUND_COLOUR: &str = "#14122b";
/// Only debug info is stripped, because wasm-bindgen needs the symbols. It removes them afterwards.
const PROFILE: [&str; 3] = ["opt-level='s'", "panic='abort'", "strip='debuginfo'"];

impl Product {
    /// Builds a folder that any static host can serve, and a zip of it for itch.io.
    #[doc(hidden)]
    pub fn for_web(&self) -> Result<Shipment> {
        let folder = self.empty_output_folder("web")?;
        self.write_site(&folder)?;
        self.write_lua_player(&folder)?;
        archive::zip(folder)
    }

    /// Adds the Lua player to a shipment's folder, if the product has one.
    pub(crate) fn write_lua_player(&self, shipment: &Path) -> Result<()> {
        let Some(player) = &self.lua_player else { return Ok(()) };
        let folder = shipment.join(PLAYER_FOLDER);
        std::fs::create_dir_all(&folder)?;
        player.write_site(&folder)
    }

    /// The program and its scripts go in a folder that is named after their contents, so that no
    /// cache between the host and the player can mix the files of two releases.
    fn write_site(&self, folder: &Path) -> Result<()> {
        let (icon, _) = self.read_icon()?;
        let toolchain = Toolchain::cross(self, TARGET, TARGET)?;
        let unnamed = folder.join("release");
        std::fs::create_dir(&unnamed)?;
        let program_bytes = self.write_program(&unnamed, &toolchain)?;
        write(&folder.join("icon.png"), &icon)?;
        let mut hasher = Xxh3::new();
        hasher.update(&icon);
        hasher.update(self.index_html("", &[], 0).as_bytes());
        if let Some(script) = &self.script {
            let packed = archive::zip_files([("main.lua".into(), self.root.join(script))])?;
            hasher.update(&packed);
            write(&folder.join(PACKED_GAME), packed)?;
        }
        let mut names = Vec::new();
        for path in archive::sorted_files(&unnamed)? {
            hasher.update(&read(&path)?);
            names.extend(path.file_name().map(|name| name.to_string_lossy().into_owned()));
        }
        names.retain(|name| !ONLINE_FILES.contains(&name.as_str()));
        let release = format!("release-{:016x}", hasher.digest());
        std::fs::rename(unnamed, folder.join(&release))?;
        write(&folder.join("index.html"), self.index_html(&release, &names, program_bytes))?;
        write(&folder.join("manifest.json"), self.manifest())?;
        write(&folder.join("service_worker.js"), include_str!("../page/service_worker.js"))?;
        licences::write_to(folder, self, &toolchain)
    }

    /// Writes the WebAssembly modules and the scripts, and returns the size of the packed game module.
    fn write_program(&self, folder: &Path, toolchain: &Toolchain) -> Result<usize> {
        let is_online =
            toolchain.dependencies(self)?.iter().any(|name| name.starts_with(ONLINE_PACKAGE));
        if is_online {
            let hint = "online play in a browser needs clang, to compile its cryptography";
            run(Command::new("clang").arg("--version")).context(hint)?;
        }
        let game = toolchain.build_program(self, &PROFILE)?.with_added_extension("wasm");
        // `coinop-squeeze` is the LZMA decompressor that the page loads before the game.
        let built = toolchain.build(self, &["build", "--package", "coinop-squeeze"], &PROFILE)?;
        let mut modules = vec![(game, "game"), (built.join("coinop_squeeze.wasm"), "squeeze")];
        if is_online {
            let args = ["rustc", "--package", ONLINE_PACKAGE, "--lib", "--crate-type", "cdylib"];
            modules
                .push((toolchain.build(self, &args, &PROFILE)?.join("coinop_iroh.wasm"), "iroh"));
            write(&folder.join("online_worker.js"), include_str!("../page/online_worker.js"))?;
        }
        for (module, name) in modules {
            let mut bindgen = Bindgen::new();
            bindgen.input_path(module).out_name(name).web(true)?.omit_default_module_path(false);
            bindgen.remove_name_section(true).remove_producers_section(true);
            let hint = "if the versions of wasm-bindgen differ, run `cargo update`";
            bindgen.generate(folder).context(hint)?;
        }
        let unpacked = folder.join("game_bg.wasm");
        let packed = coinop_squeeze::pack(&read(&unpacked)?)?;
        std::fs::remove_file(unpacked)?;
        write(&folder.join("game.wasm.lzma"), &packed)?;
        for (name, text) in PAGE_FILES {
            write(&folder.join(name), text)?;
        }
        Ok(packed.len())
    }

    /// The page holds the game's size for its loading bar, since a server may send no `Content-Length`.
    /// It also lists the files to keep for offline use, of which `names` are in the release's folder.
    fn index_html(&self, release: &str, names: &[String], bytes: usize) -> String {
        let title = self.title.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
        let player = self.lua_player.as_ref().map(|_| format!("{PLAYER_FOLDER}/index.html"));
        let game = self.script.as_ref().map(|_| format!("{PACKED_GAME}?{release}"));
        let in_release = names.iter().map(|name| format!("{release}/{name}"));
        let others = [format!("icon.png?{release}"), "manifest.json".into()];
        let files = Vec::from_iter(in_release.chain(game.clone()).chain(others));
        include_str!("../page/index.html")
            .replace("{{bytes}}", &bytes.to_string())
            .replace("{{release}}", release)
            .replace("{{files}}", &files.join(" "))
            .replace("{{game}}", &game.unwrap_or_default())
            .replace("{{player}}", &player.unwrap_or_default())
            .replace("{{title}}", &title)
    }

    /// The web app manifest, with which a browser puts the site on a home screen.
    fn manifest(&self) -> String {
        let manifest = json!({
            "name": self.title,
            "start_url": "index.html",
            "display": "standalone",
            "background_color": BACKGROUND_COLOUR,
            "theme_color": BACKGROUND_COLOUR,
            "icons": [{ "src": "icon.png", "type": "image/png", "sizes": "any" }],
        });
        format!("{manifest:#}\n")
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_title_is_escaped_in_the_html() {
        let index_html =
            crate::Product::new("", "game", "<b>\"R&D\" {{bytes}}").index_html("", &[], 12);
        assert!(index_html.contains("<title>&lt;b>&quot;R&amp;D&quot; {{bytes}}</title>"));
        assert!(index_html.contains("max=\"12\""));
    }
}
