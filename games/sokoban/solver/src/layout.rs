//! One position, spread out to be worked on.

use crate::floor::{ByCell, Cell, Floor, Way};

/// The region that the player is in.
pub(crate) const HERE: u16 = 1;
const UNSEEN: u16 = 0;
const SOLID: u16 = u16::MAX;

pub(crate) struct Layout {
    /// The crates in order, then the least cell that the player can walk to. Positions that differ
    /// only by a walk have the same key.
    key: Vec<Cell>,
    /// Walls and crates.
    pub(crate) blocked: ByCell<bool>,
    /// Which of the separate parts of the free floor each cell is in, as far as that is known.
    pub(crate) region: ByCell<u16>,
    pub(crate) regions: u16,
    /// The cells of those regions, the player's first.
    pub(crate) flooded: Vec<Cell>,
    /// How many cells the player can walk to.
    pub(crate) room: usize,
}

impl Layout {
    pub(crate) fn new(floor: &Floor) -> Self {
        let (blocked, mut region) = (floor.blocked_by(&[]), floor.each(UNSEEN));
        region[0] = SOLID;
        Self { key: vec![0], blocked, region, regions: 0, flooded: Vec::new(), room: 0 }
    }

    pub(crate) fn load(
        &mut self,
        floor: &Floor,
        crates: impl IntoIterator<Item = Cell>,
        player: Cell,
    ) {
        self.key.pop();
        for cell in self.key.drain(..).chain(self.flooded.drain(..)) {
            (self.blocked[cell], self.region[cell]) = (false, UNSEEN);
        }
        self.key.extend(crates);
        self.key.sort_unstable();
        for &cell in &self.key {
            (self.blocked[cell], self.region[cell]) = (true, SOLID);
        }
        self.regions = 0;
        self.flood(floor, player);
        self.room = self.flooded.len();
        self.key.extend(self.flooded.iter().min());
    }

    pub(crate) fn load_key(&mut self, floor: &Floor, key: &[Cell]) {
        self.load(floor, crates_of(key).iter().copied(), key[key.len() - 1]);
    }

    /// The position of `key` once a crate has moved, with the player on one side of it.
    pub(crate) fn load_moved(
        &mut self,
        floor: &Floor,
        key: &[Cell],
        (from, to): (Cell, Cell),
        side: Way,
    ) {
        let crates = crates_of(key).iter().map(|&cell| if cell == from { to } else { cell });
        self.load(floor, crates, floor.near[to][side]);
    }

    /// Finds the regions that the player is not in.
    pub(crate) fn find_regions(&mut self, floor: &Floor) {
        for index in 0..self.crates().len() {
            for cell in floor.near[self.key[index]] {
                if self.region[cell] == UNSEEN {
                    self.flood(floor, cell);
                }
            }
        }
    }

    pub(crate) fn key(&self) -> &[Cell] {
        &self.key
    }

    pub(crate) fn crates(&self) -> &[Cell] {
        crates_of(&self.key)
    }

    pub(crate) fn player(&self) -> Cell {
        self.key[self.key.len() - 1]
    }

    pub(crate) fn can_reach(&self, cell: Cell) -> bool {
        self.region[cell] == HERE
    }

    /// A bit for each side of a cell that the player can get to.
    pub(crate) fn open_sides(&self, floor: &Floor, cell: Cell) -> u8 {
        (0..4).map(|side| u8::from(self.can_reach(floor.near[cell][side])) << side).sum()
    }

    fn flood(&mut self, floor: &Floor, start: Cell) {
        self.regions += 1;
        let mut next = self.flooded.len();
        self.flooded.push(start);
        self.region[start] = self.regions;
        while let Some(&cell) = self.flooded.get(next) {
            next += 1;
            for near in floor.near[cell] {
                if self.region[near] == UNSEEN {
                    self.region[near] = self.regions;
                    self.flooded.push(near);
                }
            }
        }
    }
}

pub(crate) fn crates_of(key: &[Cell]) -> &[Cell] {
    &key[..key.len() - 1]
}

/// The keys of these crates with the player in each region.
pub(crate) fn every_region(floor: &Floor, crates: &[Cell]) -> Vec<Vec<Cell>> {
    let mut layout = Layout::new(floor);
    let Some(player) = floor.cells().find(|cell| crates.binary_search(cell).is_err()) else {
        return Vec::new();
    };
    layout.load(floor, crates.iter().copied(), player);
    layout.find_regions(floor);
    let regions = layout.flooded.chunk_by(|&a, &b| layout.region[a] == layout.region[b]);
    regions.map(|cells| crates.iter().chain(cells.iter().min()).copied().collect()).collect()
}
