//! Builds the folder and the zip for a web site.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

use crate::toolchain::Toolchain;
use crate::{Product, Shipment, archive, licences, read, run, write};

const TARGET: &str = "wasm32-unknown-unknown";
// `coinop pack --web` knows these two names too.
const PLAYER_FOLDER: &str = "web-player";
const PACKED_GAME: &str = "game.coinop";
/// A game with the `online` feature depends on this, which a page loads as a module of its own.
const ONLINE_PACKAGE: &str = "coinop-iroh";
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

    fn write_site(&self, folder: &Path) -> Result<()> {
        let (icon, _) = self.read_icon()?;
        let toolchain = Toolchain::cross(self, TARGET, TARGET)?;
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

        write(&folder.join("index.html"), self.index_html(packed.len()))?;
        write(&folder.join("hand_over.js"), include_str!("../page/hand_over.js"))?;
        write(&folder.join("page.js"), include_str!("../page/page.js"))?;
        write(&folder.join("input_method.js"), include_str!("../page/input_method.js"))?;
        write(&folder.join("online.js"), include_str!("../page/online.js"))?;
        write(&folder.join("page.css"), include_str!("../page/page.css"))?;
        write(&folder.join("icon.png"), icon)?;
        if let Some(script) = &self.script {
            let files = [("main.lua".into(), self.root.join(script))];
            write(&folder.join(PACKED_GAME), archive::zip_files(files)?)?;
        }
        licences::write_to(folder, self, &toolchain)
    }

    /// The page holds the game's size for its loading bar, since a server may send no `Content-Length`.
    fn index_html(&self, bytes: usize) -> String {
        let title = self.title.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
        let player = self.lua_player.as_ref().map(|_| format!("{PLAYER_FOLDER}/index.html"));
        include_str!("../page/index.html")
            .replace("{{bytes}}", &bytes.to_string())
            .replace("{{game}}", self.script.as_ref().map_or("", |_| PACKED_GAME))
            .replace("{{player}}", &player.unwrap_or_default())
            .replace("{{title}}", &title)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_title_is_escaped_in_the_html() {
        let index_html = crate::Product::new("", "game", "<b>\"R&D\" {{bytes}}").index_html(12);
        assert!(index_html.contains("<title>&lt;b>&quot;R&amp;D&quot; {{bytes}}</title>"));
        assert!(index_html.contains("max=\"12\""));
    }
}
