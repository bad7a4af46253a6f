//! Tiles, the pixels within them, and distances across a maze.

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

use coinop::Direction;
use coinop::math::{IVec2, ivec2};

/// The side of a tile, in pixels.
pub(crate) const TILE: i32 = 8;
/// The distance to a tile that no path leads to.
pub(crate) const UNREACHED: u16 = u16::MAX;

/// The tile that holds a pixel.
pub(crate) fn tile_of(pixel: IVec2) -> IVec2 {
    pixel / TILE
}

/// The pixel at which actors turn: it has 3 to its left and above, and 4 to its right and below.
pub(crate) fn centre_of(tile: IVec2) -> IVec2 {
    tile * TILE + 3
}

/// One value for each tile. Opposite edges touch.
#[derive(Clone, Debug)]
pub(crate) struct Grid<T> {
    size: IVec2,
    values: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub(crate) fn filled(size: IVec2, value: T) -> Self {
        Self { size, values: vec![value; size.element_product() as usize] }
    }

    pub(crate) fn size(&self) -> IVec2 {
        self.size
    }

    /// Every tile, in reading order.
    pub(crate) fn tiles(&self) -> impl Iterator<Item = IVec2> + Clone + use<T> {
        let size = self.size;
        (0..size.y).flat_map(move |y| (0..size.x).map(move |x| ivec2(x, y)))
    }

    /// The value at a tile that may lie off the grid.
    pub(crate) fn get(&self, tile: IVec2) -> Option<T> {
        (tile.cmpge(IVec2::ZERO).all() && tile.cmplt(self.size).all()).then(|| self[tile])
    }

    pub(crate) fn beside(&self, tile: IVec2, way: Direction) -> IVec2 {
        (tile + way.offset()).rem_euclid(self.size)
    }

    /// The fewest steps from each tile to any of `goals`, over tiles whose value is `passable`.
    pub(crate) fn distances(
        &self,
        goals: impl IntoIterator<Item = IVec2>,
        passable: impl Fn(T) -> bool,
    ) -> Grid<u16> {
        let mut distances = Grid::filled(self.size, UNREACHED);
        let mut queue = VecDeque::from_iter(goals);
        queue.iter().for_each(|&goal| distances[goal] = 0);
        while let Some(tile) = queue.pop_front() {
            for next in Direction::ALL.map(|way| self.beside(tile, way)) {
                if distances[next] == UNREACHED && passable(self[next]) {
                    distances[next] = distances[tile] + 1;
                    queue.push_back(next);
                }
            }
        }
        distances
    }
}

impl Grid<u16> {
    /// The first step of a shortest path, or `None` at its end.
    pub(crate) fn downhill(&self, tile: IVec2) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&way| self[self.beside(tile, way)] < self[tile])
    }
}

impl<T> Index<IVec2> for Grid<T> {
    type Output = T;

    fn index(&self, tile: IVec2) -> &T {
        &self.values[(tile.y * self.size.x + tile.x) as usize]
    }
}

impl<T> IndexMut<IVec2> for Grid<T> {
    fn index_mut(&mut self, tile: IVec2) -> &mut T {
        &mut self.values[(tile.y * self.size.x + tile.x) as usize]
    }
}
