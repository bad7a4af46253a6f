//! Quads in drawing order, and the draw calls that they fall into.

use std::ops::Range;

use super::Sheet;
use super::atlas::Spot;
use super::quad::Quad;
use crate::shading::ShaderUse;

/// The form that a draw call's instances take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Quads,
    /// Members of a crowd.
    Members,
    /// Positions alone. The rest is in the crowd's four members from this one, one for each corner.
    Twins(usize),
}

/// Quads that share a sheet, a shader and a page of the atlas.
#[derive(Clone)]
pub(super) struct Draw {
    pub(super) sheet: Sheet,
    pub(super) shading: Option<ShaderUse>,
    pub(super) page: usize,
    pub(super) form: Form,
    /// Whether they are all smooth pictures, for which there is a cheaper shader.
    pub(super) is_plain: bool,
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
        self.draws.push(Draw {
            sheet,
            shading,
            page: 0,
            form: Form::Quads,
            is_plain: true,
            quads: next..next,
        });
    }

    pub(super) fn is_shaded(&self) -> bool {
        self.draws.last().is_some_and(|last| last.shading.is_some())
    }

    /// A shape has no `page`, and joins whichever draw came before it.
    #[inline]
    pub(super) fn push(&mut self, quad: Quad, page: Option<usize>) {
        let (next, is_plain) = (self.quads.len() as u32, quad.is_plain());
        self.quads.push(quad);
        let Some(last) = self.draws.last_mut() else { return };
        if last.form != Form::Quads || page.is_some_and(|page| page != last.page) {
            let (page, quads) = (page.unwrap_or(0), next..next + 1);
            let draw = Draw { page, form: Form::Quads, is_plain, quads, ..*last };
            self.draws.push(draw);
        } else {
            last.quads.end += 1;
            last.is_plain &= is_plain;
        }
    }

    /// Draws some of one of the crowds' buffers next.
    pub(super) fn push_crowd(
        &mut self,
        form: Form,
        run: Range<usize>,
        page: usize,
        is_plain: bool,
    ) {
        let quads = run.start as u32..run.end as u32;
        let Some(last) = self.draws.last_mut().filter(|_| page != Spot::NOWHERE.page) else {
            return;
        };
        if (last.form, last.page, last.quads.end) == (form, page, quads.start) {
            last.quads.end = quads.end;
            last.is_plain &= is_plain;
        } else if !quads.is_empty() {
            let draw = Draw { page, form, is_plain, quads, ..*last };
            self.draws.push(draw);
        }
    }

    pub(super) fn draws(&self, sheet: Sheet) -> impl Iterator<Item = &Draw> {
        self.draws.iter().filter(move |draw| draw.sheet == sheet && !draw.quads.is_empty())
    }
}
