//! Builds the archive for Linux and the zip for Windows.

use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::toolchain::Toolchain;
use crate::{Product, Shipment, archive, licences, read, run, write};

impl Product {
    /// Builds an archive of the program, a desktop entry, the icon and the licences.
    #[doc(hidden)]
    pub fn for_linux(&self) -> Result<Shipment> {
        ensure!(cfg!(target_os = "linux"), "the Linux archive is built on Linux");
        let (icon, _) = self.read_icon()?;
        let toolchain = Toolchain::native()?;
        let built = toolchain.build_program(self, &[])?;
        let folder = self.empty_output_folder(&format!("linux-{}", std::env::consts::ARCH))?;
        let program = folder.join(&self.program);
        std::fs::copy(built, &program)?;
        write(&program.with_added_extension("png"), icon)?;
        write(&program.with_added_extension("desktop"), self.desktop_entry())?;
        licences::write_to(&folder, self, &toolchain)?;
        self.write_lua_player(&folder)?;
        archive::tar_gz(folder)
    }

    /// Builds a zip of one self-contained program with its icon, and the licences.
    #[doc(hidden)]
    pub fn for_windows(&self) -> Result<Shipment> {
        let (_, icon) = self.read_icon()?;
        let toolchain = if cfg!(windows) {
            Toolchain::native()?
        } else {
            run(Command::new("x86_64-w64-mingw32-gcc").arg("--version"))
                .context("this needs MinGW, which Debian calls gcc-mingw-w64-x86-64")?;
            // The second target is the fallback for when rustup is unavailable.
            Toolchain::cross(self, "x86_64-pc-windows-gnu", "x86_64-win7-windows-gnu")?
        };
        let built = toolchain.build_program(self, &[])?.with_added_extension("exe");
        let mut program = editpe::Image::parse(read(&built)?)?;
        let mut resources = program.resource_directory().cloned().unwrap_or_default();
        resources.set_main_icon(&icon)?;
        program.set_resource_directory(resources)?;

        let folder = self.empty_output_folder("windows")?;
        write(&folder.join(&self.program).with_added_extension("exe"), program.data())?;
        licences::write_to(&folder, self, &toolchain)?;
        self.write_lua_player(&folder)?;
        archive::zip(folder)
    }

    fn desktop_entry(&self) -> String {
        let program = &self.program;
        let name = self.title.replace('\\', r"\\").replace(char::is_control, " ");
        format!(
            "[Desktop Entry]\nType=Application\nName={name}\nExec={program}\nIcon={program}\nCategories=Game;\n"
        )
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_title_cannot_add_a_line_to_the_desktop_entry() {
        let entry = crate::Product::new("", "game", "A\\B\nExec=other").desktop_entry();
        assert!(entry.contains("\nName=A\\\\B Exec=other\nExec=game\n"), "{entry}");
    }
}
