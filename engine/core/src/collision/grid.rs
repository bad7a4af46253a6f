//! The broad phase: which boxes are near enough to be worth an exact test.

use crate::math::{IVec2, Rect, Vec2};

/// With this few boxes, trying every pair is quicker than sorting.
const FEW: usize = 16;
/// A box that covers more cells than this is tried against every other instead.
const MOST_CELLS: f32 = 64.0;

/// Boxes sorted into square cells. Sorting, unlike hashing, gives one order everywhere.
#[derive(Debug, Default)]
pub(super) struct Grid {
    /// A row, a column and the box that covers that cell.
    entries: Vec<(i32, i32, u32)>,
}

impl Grid {
    /// Calls `pair` once for each two of `boxes` that overlap, the earlier one first.
    pub(super) fn pairs(&mut self, boxes: &[Rect], mut pair: impl FnMut(usize, usize)) {
        let mut offer = |a: usize, b: usize| {
            if boxes[a].overlaps(boxes[b]) {
                pair(a.min(b), a.max(b));
            }
        };
        if boxes.len() <= FEW {
            return (0..boxes.len()).for_each(|b| (0..b).for_each(|a| offer(a, b)));
        }

        let width = cell_width(boxes);
        let cell = |point: Vec2| (point / width).floor().as_ivec2();
        let is_huge = |rect: Rect| (rect.size() / width + 2.0).element_product() > MOST_CELLS;
        self.entries.clear();
        for (index, &rect) in boxes.iter().enumerate() {
            if is_huge(rect) {
                let others =
                    (0..boxes.len()).filter(|&other| other < index || !is_huge(boxes[other]));
                others.for_each(|other| offer(index, other));
                continue;
            }
            let (first, last) = (cell(rect.min), cell(rect.max));
            for row in first.y..=last.y {
                self.entries.extend((first.x..=last.x).map(|column| (row, column, index as u32)));
            }
        }
        self.entries.sort_unstable();

        for tenants in self.entries.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            for (count, &(row, column, b)) in tenants.iter().enumerate() {
                for &(_, _, a) in &tenants[..count] {
                    let (a, b) = (a as usize, b as usize);
                    // Two boxes may share several cells. Only one holds their overlap's corner.
                    if cell(boxes[a].min.max(boxes[b].min)) == IVec2::new(column, row) {
                        offer(a, b);
                    }
                }
            }
        }
    }
}

/// About twice the typical box. Averaging exponents keeps a few giants from swelling the cells.
fn cell_width(boxes: &[Rect]) -> f32 {
    let bits = |rect: &Rect| u64::from(rect.size().max_element().max(1e-3).to_bits());
    2.0 * f32::from_bits((boxes.iter().map(bits).sum::<u64>() / boxes.len() as u64) as u32)
}
