//! Quads in drawing order, and the draw calls that they fall into.

use std::ops::Range;

use super::Sheet;
use super::quad::Quad;
use crate::shading::ShaderUse;

/// Quads that share a sheet, a shader and a page of the atlas.
#[derive(Clone)]
pub(super) struct Draw {
    pub(super) sheet: Sheet,
    pub(super) shading: Option<ShaderUse>,
    pub(super) page: usize,
    pub(super) quads: Range<u32>,
}

#[derive(Default)]
pub(super) struct Batches {
    pub(super) quads: Vec<Quad>,
    draws: Vec<Draw>,
}

impl Batches {
    pub(super) fn clear(&mut self) {
        self.quads.clear();
        self.draws.clear();
    }

    /// Says how the quads pushed from now on are drawn.
    pub(super) fn begin(&mut self, sheet: Sheet, shading: Option<ShaderUse>) {
        let next = self.quads.len() as u32;
        self.draws.push(Draw { sheet, shading, page: 0, quads: next..next });
    }

    /// A shape has no `page`, and joins whichever draw came before it.
    #[inline]
    pub(super) fn push(&mut self, quad: Quad, page: Option<usize>) {
        self.quads.push(quad);
        let Some(last) = self.draws.last_mut() else { return };
        match page {
            Some(page) if page != last.page => {
                let draw = Draw { page, quads: last.quads.end..last.quads.end + 1, ..*last };
                self.draws.push(draw);
            }
            _ => last.quads.end += 1,
        }
    }

    pub(super) fn draws(&self, sheet: Sheet) -> impl Iterator<Item = &Draw> {
        self.draws.iter().filter(move |draw| draw.sheet == sheet && !draw.quads.is_empty())
    }
}
