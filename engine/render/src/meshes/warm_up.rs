//! Finds the pipelines that the loaded models can need, before any frame has to wait for one.
//!
//! Many drivers finish compiling only at the first draw call, so each pipeline is also drawn with,
//! on an instance that has no size.

use std::collections::HashSet;

use coinop_assets::{Assets, backend};

use super::batch::{Batch, BatchKey, COLLAPSED_INSTANCE};
use super::variant::{Lighting, PartKind, Variant};

#[derive(Default)]
pub(super) struct WarmUp {
    asset_count: usize,
    /// The lightings for which those assets have been searched.
    lightings: HashSet<Lighting>,
    variants: HashSet<Variant>,
}

impl WarmUp {
    /// Adds a batch for each new use of a model. Returns whether this lighting was searched anew.
    pub(super) fn add_batches(
        &mut self,
        assets: &Assets,
        lighting: Lighting,
        batches: &mut Vec<Batch>,
    ) -> bool {
        let count = backend::asset_count(assets);
        if std::mem::replace(&mut self.asset_count, count) != count {
            self.lightings.clear();
        }
        if !self.lightings.insert(lighting) {
            return false;
        }
        for model in backend::models(assets) {
            let kinds = Vec::from_iter(
                assets.get(model).parts.iter().map(|part| PartKind::of(part, lighting.is_physical)),
            );
            for (translucent, skinned) in
                [(false, false), (true, false), (false, true), (true, true)]
            {
                let key =
                    BatchKey { translucent, skinned, casts_shadow: true, ..BatchKey::default() };
                let batch = Batch::new(key, model, COLLAPSED_INSTANCE..COLLAPSED_INSTANCE + 1);
                let known = self.variants.len();
                self.variants.extend(kinds.iter().flat_map(|&kind| batch.variants(kind, lighting)));
                if self.variants.len() > known {
                    batches.push(batch);
                }
            }
        }
        true
    }
}
