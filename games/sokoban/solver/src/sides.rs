//! Whether the player can get from one side of a crate to another, wherever that crate is.
//!
//! Two neighbours of a cell stay joined without it exactly if the edges to them lie in one
//! biconnected component. One depth-first search finds those for every cell at once.

use crate::floor::{ByCell, Cell, Floor, WALL, Way};

#[derive(Clone, Copy, Default)]
struct Visit {
    /// When it was entered, from 1; 0 if it never was.
    order: u16,
    /// The earliest cell that its subtree has an edge to.
    low: u16,
    /// The cells in its subtree.
    size: u16,
    parent: Cell,
    /// Names the component that holds the edge to its parent, by the first cell below its head.
    block: Cell,
    root: Cell,
}

#[derive(Clone)]
pub(crate) struct Sides {
    visits: ByCell<Visit>,
    entered: Vec<Cell>,
    stack: Vec<(Cell, u8)>,
}

impl Sides {
    pub(crate) fn new(floor: &Floor) -> Self {
        Self { visits: floor.each(Visit::default()), entered: Vec::new(), stack: Vec::new() }
    }

    /// Looks at the free floor around `roots`, and forgets the rest.
    pub(crate) fn analyse(
        &mut self,
        floor: &Floor,
        blocked: &ByCell<bool>,
        roots: impl IntoIterator<Item = Cell>,
    ) {
        self.entered.drain(..).for_each(|cell| self.visits[cell].order = 0);
        for root in roots {
            if !blocked[root] && self.visits[root].order == 0 {
                self.descend(floor, blocked, root);
            }
        }
        for &cell in &self.entered {
            let (own, parent) = (self.visits[cell], self.visits[self.visits[cell].parent]);
            self.visits[cell].block = if own.low >= parent.order { cell } else { parent.block };
        }
    }

    /// How many cells were looked at.
    pub(crate) fn len(&self) -> usize {
        self.entered.len()
    }

    /// For each side of a cell, a name that it shares with those that it is joined to; [`WALL`] if
    /// it is blocked.
    pub(crate) fn labels(&self, floor: &Floor, cell: Cell) -> [Cell; 4] {
        let own = self.visits[cell];
        floor.near[cell].map(|near| match self.visits[near] {
            Visit { order: 0, .. } => WALL,
            other if other.order > own.order => other.block,
            _ => own.block,
        })
    }

    /// Into how many regions a crate on `cell` cuts the floor around it, and how many cells the one
    /// on `side` has.
    pub(crate) fn split(&self, floor: &Floor, cell: Cell, side: Way) -> (u16, u16) {
        let (labels, own) = (self.labels(floor, cell), self.visits[cell]);
        let (mut pieces, mut rest, mut size) = (0, self.visits[own.root].size - 1, None);
        for (index, &label) in labels.iter().enumerate() {
            if label != WALL && !labels[..index].contains(&label) {
                pieces += 1;
                if self.visits[label].parent == cell {
                    rest -= self.visits[label].size;
                    size = size.or((label == labels[side]).then_some(self.visits[label].size));
                }
            }
        }
        (pieces, size.unwrap_or(rest))
    }

    /// A side of `cell` that can be walked to from `player`, without crossing `cell`.
    pub(crate) fn side_towards(&self, floor: &Floor, cell: Cell, player: Cell) -> Option<Way> {
        let (own, player) = (self.visits[cell], self.visits[player]);
        let holds_player = |&near: &Cell| {
            let child = self.visits[near];
            child.order > 0
                && child.parent == cell
                && player.order.wrapping_sub(child.order) < child.size
        };
        let near = floor.near[cell];
        let side = near
            .iter()
            .position(holds_player)
            .or_else(|| near.iter().position(|&it| it == own.parent));
        side.filter(|_| own.root == player.root)
    }

    fn descend(&mut self, floor: &Floor, blocked: &ByCell<bool>, root: Cell) {
        self.enter(root, WALL, root);
        while let Some((cell, way)) = self.stack.last_mut() {
            let (cell, Some(&near)) = (*cell, floor.near[*cell].get(usize::from(*way))) else {
                let Visit { low, size, parent, .. } = self.visits[*cell];
                self.stack.pop();
                if parent != WALL {
                    let parent = &mut self.visits[parent];
                    (parent.low, parent.size) = (parent.low.min(low), parent.size + size);
                }
                continue;
            };
            *way += 1;
            match self.visits[near].order {
                _ if blocked[near] => {}
                0 => self.enter(near, cell, root),
                order => self.visits[cell].low = self.visits[cell].low.min(order),
            }
        }
    }

    fn enter(&mut self, cell: Cell, parent: Cell, root: Cell) {
        self.entered.push(cell);
        let order = self.entered.len() as u16;
        self.visits[cell] = Visit { order, low: order, size: 1, parent, block: WALL, root };
        self.stack.push((cell, 0));
    }
}
