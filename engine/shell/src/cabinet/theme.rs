//! How the shell's menus look over one game.

use coinop_assets::Colour;

/// A game's colours and logo.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Theme {
    pub(crate) panel: Colour,
    pub(crate) accent: Colour,
    pub(crate) logo: Option<&'static str>,
}

impl Theme {
    /// A dark `panel` colour behind white text, and a bright `accent` for what is chosen.
    pub const fn new(panel: Colour, accent: Colour) -> Self {
        Self { panel, accent, logo: None }
    }

    /// Shows this image from the game's assets in place of its title, fitted to 400 x 230 HUD units.
    pub const fn with_logo(self, path: &'static str) -> Self {
        Self { logo: Some(path), ..self }
    }
}

impl Default for Theme {
    fn default() -> Self {
        Self::new(Colour::hex(0x1d2140), Colour::hex(0xffc93c))
    }
}
