//! A rectangle of tiles.

use glam::{IVec2, ivec2};

/// Both corners are inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    pub(crate) min: IVec2,
    pub(crate) max: IVec2,
}

impl Area {
    pub(crate) fn between(a: IVec2, b: IVec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    pub(crate) fn size(self) -> IVec2 {
        self.max - self.min + 1
    }

    pub(crate) fn grown(self, tiles: i32) -> Self {
        Self { min: self.min - tiles, max: self.max + tiles }
    }

    pub(crate) fn moved(self, offset: IVec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    pub(crate) fn clamp(self, tile: IVec2) -> IVec2 {
        tile.clamp(self.min, self.max)
    }

    pub(crate) fn contains(self, tile: IVec2) -> bool {
        self.clamp(tile) == tile
    }

    pub(crate) fn tiles(self) -> impl Iterator<Item = IVec2> {
        (self.min.y..=self.max.y)
            .flat_map(move |y| (self.min.x..=self.max.x).map(move |x| ivec2(x, y)))
    }
}
