//! Puts a frame's 2D work in order: draw calls, blended groups and post-processing effects.

use std::ops::Range;

use coinop_assets::BlendMode;

use super::draw_calls::{DrawCall, DrawCalls, DrawList};

/// Each group costs two full-screen passes, so any further ones in a canvas are drawn normally.
const MAX_BLENDED_GROUPS: usize = 64;

/// Consecutive draw calls of one list.
#[derive(Clone, Debug)]
pub(crate) struct DrawRange {
    pub(super) list: DrawList,
    pub(super) indices: Range<usize>,
}

/// One step of a frame.
#[derive(Clone, Debug)]
pub(crate) enum Step {
    /// Draws the backdrop and the 3D world.
    Background,
    /// Draws straight on the picture so far.
    Draw(DrawRange),
    /// Draws to a texture, and blends that with the picture so far.
    Blend(DrawRange, BlendMode),
    /// Applies the post-processing effect with this index to the picture so far.
    Effect(usize),
    /// Multiplies the picture so far by the 2D light map.
    Light,
    /// Adds bloom to the high-range picture, and brings it into the screen's range.
    ToneMap,
}

impl Step {
    /// Whether it replaces the whole picture, and so needs a target of its own.
    pub(crate) fn starts_pass(&self) -> bool {
        !matches!(self, Self::Draw(_) | Self::Light)
    }
}

pub(super) fn plan(
    steps: &mut Vec<Step>,
    draw_calls: &DrawCalls,
    is_hdr: bool,
    effect_count: usize,
) {
    steps.clear();
    steps.push(Step::Background);
    let lit_count = draw_calls.lit_count.unwrap_or(0);
    let canvas = |is_lit| {
        draw_calls
            .numbered_draws(DrawList::Canvas)
            .filter(move |(index, _)| (*index < lit_count) == is_lit)
    };
    add_draws(steps, canvas(true));
    steps.extend(draw_calls.lit_count.map(|_| Step::Light));
    add_draws(steps, canvas(false));
    steps.extend(is_hdr.then_some(Step::ToneMap));
    steps.extend((0..effect_count).map(Step::Effect));
    add_draws(steps, draw_calls.numbered_draws(DrawList::Hud));
}

fn add_draws<'a>(steps: &mut Vec<Step>, draws: impl Iterator<Item = (usize, &'a DrawCall)>) {
    let mut group_count = 0;
    let mut previous_group = None;
    for (index, draw) in draws {
        let group = draw.blending.group;
        if previous_group.replace(group) == Some(group)
            && let Some(Step::Draw(range) | Step::Blend(range, _)) = steps.last_mut()
        {
            range.indices.end = index + 1;
            continue;
        }
        let range = DrawRange { list: draw.list, indices: index..index + 1 };
        match group {
            Some((mode, _)) if group_count < MAX_BLENDED_GROUPS => {
                group_count += 1;
                steps.push(Step::Blend(range, mode));
            }
            _ => steps.push(Step::Draw(range)),
        }
    }
}
