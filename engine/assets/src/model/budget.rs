//! The limits on one model. A small file can ask for a great deal, so all work is paid for first.

use std::sync::Arc;

use crate::{Error, File, Image, Result};

/// What a model may still use.
pub(super) struct Budget {
    pub(super) triangles: Allowance,
    pub(super) parts: Allowance,
    pub(super) bytes: Allowance,
    pub(super) files: Allowance,
    pub(super) joints: Allowance,
    pub(super) keys: Allowance,
    pixels: Allowance,
}

/// How much of one thing is allowed, and how much has gone.
pub(super) struct Allowance {
    limit: usize,
    spent: usize,
    what: &'static str,
}

impl Budget {
    pub(super) fn new() -> Self {
        let allow = |limit, what| Allowance { limit, spent: 0, what };
        Self {
            triangles: allow(2_000_000, "triangles"),
            parts: allow(50_000, "parts"),
            bytes: allow(500_000_000, "bytes of buffers, images and names"),
            files: allow(1_000, "buffers, images and material files"),
            joints: allow(50_000, "joints"),
            keys: allow(10_000_000, "key frames and morph target vertices"),
            pixels: allow(140_000_000, "pixels of textures"),
        }
    }

    /// Pays for a file that the model refers to, found or not, and passes it on.
    pub(super) fn admit(&mut self, file: Result<File>) -> Result<Result<File>> {
        self.files.spend(1)?;
        self.bytes.spend(file.as_ref().map_or(0, |file| file.bytes().len()))?;
        Ok(file)
    }

    /// Decodes a texture. The outer error is a limit; the inner one spoils only this texture.
    pub(super) fn image(&mut self, file: Result<File>) -> Result<Result<Arc<Image>>> {
        let image = self.admit(file)?.and_then(|file| Image::as_stored(&file));
        self.pixels.spend(image.as_ref().map_or(0, |image| image.rgba().len() / 4))?;
        Ok(image.map(Arc::new))
    }
}

impl Allowance {
    pub(super) fn spend(&mut self, amount: usize) -> Result<()> {
        self.spent = self.spent.saturating_add(amount);
        if self.spent > self.limit {
            return Err(Error::new(format!("a model is limited to {} {}", self.limit, self.what)));
        }
        Ok(())
    }

    pub(super) fn spent(&self) -> usize {
        self.spent
    }
}
