//! Feature-space search, after Shoham and Schaeffer, "The FESS Algorithm" (2020).
//!
//! Positions are sorted into groups by their features, and the groups take turns. So progress of
//! any kind gets a share of the time, however many positions the other kinds have. Within a group,
//! the move to try is the one whose line has ignored the advisors least often.

use std::ops::Range;

use crate::advisors::{advisors, favourite};
use crate::features::{Features, Judge, Move};
use crate::floor::{Cell, Floor};
use crate::packing::Packing;
use crate::table::Tree;
use crate::turns::Turns;
use crate::workshop::{Step, Workshop};

/// Most positions never have more of their moves tried. The rest are listed again if need be.
const MOVES_KEPT: usize = 6;
/// How many lost moves an advisor may suggest in one position.
const SECOND_THOUGHTS: usize = 4;

/// Ways of searching that each solve some levels which the others do not.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Style {
    /// Whether an advisor thinks again when its move leads to a position that has been seen.
    pub(crate) shuns_the_seen: bool,
    /// Whether bringing a crate nearer to the targets is recommended for its own sake.
    pub(crate) approaches: bool,
    /// Whether a position that is worse than its parent gets a group of its own.
    pub(crate) regroups: bool,
    pub(crate) ignores_bridges: bool,
}

struct Node {
    /// The moves on its line that no advisor recommended.
    weight: u16,
    /// The best of the groups on its line. A position that is no better stays in its parent's.
    group: Features,
    /// Its moves that are yet to be tried, in `FeatureSearch::moves`.
    moves: Range<u32>,
    /// How many of those are recommended.
    advised: u8,
    has_more: bool,
}

/// The weight and features of a node's next move, and the node.
type Turn = (u16, Features, u32);

pub(crate) struct FeatureSearch {
    pub(crate) tree: Tree,
    packing: Packing,
    nodes: Vec<Node>,
    moves: Vec<Move>,
    turns: Turns<Features, Turn>,
    listed: Vec<Move>,
    style: Style,
}

impl FeatureSearch {
    pub(crate) fn new(
        floor: &Floor,
        (shop, judge): (&mut Workshop, &mut Judge),
        packing: Packing,
        roots: &[Vec<Cell>],
        style: Style,
    ) -> Self {
        let (tree, nodes, moves, turns, listed) = Default::default();
        let mut search = Self { tree, packing, nodes, moves, turns, listed, style };
        for root in roots {
            shop.layout.load_key(floor, root);
            search.expand(floor, (shop, judge), None, 0);
        }
        search
    }

    pub(crate) fn bytes(&self) -> usize {
        self.tree.bytes()
            + size_of_val(&self.moves[..])
            + self.nodes.len() * (size_of::<Node>() + size_of::<Turn>())
    }

    pub(crate) fn step(
        &mut self,
        floor: &Floor,
        (shop, judge): (&mut Workshop, &mut Judge),
    ) -> Step {
        let Some((weight, _, parent)) = self.turns.pop() else { return Step::Exhausted };
        let node = &mut self.nodes[parent as usize];
        let Move { from, to, side, .. } = self.moves[node.moves.start as usize];
        (node.moves.start, node.advised) = (node.moves.start + 1, node.advised.saturating_sub(1));
        if node.moves.is_empty() && node.has_more {
            self.list_the_rest(floor, (shop, judge), parent);
        }
        self.queue(parent);

        shop.next.load_moved(floor, self.tree.table.key(parent), (from, to), side.into());
        shop.work += 100 + shop.next.room as u64;
        if shop.is_next_won() {
            return Step::Won(
                [vec![shop.next.key().to_vec()], self.tree.ancestry(parent)].concat(),
            );
        }
        if self.tree.table.find(shop.next.key()).is_some() || shop.is_next_dead(floor, to) {
            return Step::Nothing;
        }
        std::mem::swap(&mut shop.layout, &mut shop.next);
        Step::Reached(self.expand(floor, (shop, judge), Some(parent), weight))
    }

    /// Adds the workshop's position to the tree.
    fn expand(
        &mut self,
        floor: &Floor,
        (shop, judge): (&mut Workshop, &mut Judge),
        parent: Option<u32>,
        weight: u16,
    ) -> u32 {
        let (number, start) = (self.tree.add(shop.layout.key(), parent), self.moves.len());
        let now = self.list(floor, (shop, judge));
        for advisor in advisors(self.style.approaches) {
            for _ in 0..SECOND_THOUGHTS {
                let Some(place) = favourite(advisor, now, &self.listed) else { break };
                let already =
                    favourite(advisor, now, &self.moves[start..]).map(|it| self.moves[start + it]);
                if already.is_some_and(|it| {
                    advisor(now, it.features) <= advisor(now, self.listed[place].features)
                }) {
                    break;
                }
                let advice @ Move { from, to, side, .. } = self.listed.swap_remove(place);
                shop.next.load_moved(floor, shop.layout.key(), (from, to), side.into());
                shop.work += (shop.next.room + self.listed.len()) as u64;
                if self.style.shuns_the_seen
                    && !shop.is_next_won()
                    && self.tree.table.find(shop.next.key()).is_some()
                {
                    continue;
                }
                if !shop.is_next_dead(floor, to) {
                    self.moves.push(advice);
                    break;
                }
            }
        }
        self.moves[start..].sort_unstable();
        let (advised, has_more) =
            ((self.moves.len() - start) as u8, self.listed.len() > MOVES_KEPT);
        if has_more {
            self.listed.select_nth_unstable(MOVES_KEPT);
            self.listed.truncate(MOVES_KEPT);
        }
        self.listed.sort_unstable();
        self.moves.extend_from_slice(&self.listed);

        let bridges = if self.style.ignores_bridges { 0 } else { now.bridges };
        let own = Features { bridges, hotspots: 0, shut_off: 0, distance: 0, ..now };
        let parent = parent.filter(|_| !self.style.regroups);
        let group = parent.map_or(own, |parent| own.min(self.nodes[parent as usize].group));
        self.nodes.push(Node {
            weight,
            group,
            moves: start as u32..self.moves.len() as u32,
            advised,
            has_more,
        });
        self.queue(number);
        number
    }

    /// Lists the moves that come after the last one kept. A recommended one may come up again, and
    /// is then found to have been seen.
    fn list_the_rest(
        &mut self,
        floor: &Floor,
        (shop, judge): (&mut Workshop, &mut Judge),
        number: u32,
    ) {
        shop.layout.load_key(floor, self.tree.table.key(number));
        self.list(floor, (shop, judge));
        let (node, start) = (&mut self.nodes[number as usize], self.moves.len());
        let last = self.moves[node.moves.end as usize - 1];
        self.listed.retain(|it| *it > last);
        self.listed.sort_unstable();
        node.has_more = self.listed.len() > 4 * MOVES_KEPT;
        self.moves.extend(self.listed.iter().take(4 * MOVES_KEPT));
        node.moves = start as u32..self.moves.len() as u32;
    }

    fn list(&mut self, floor: &Floor, (shop, judge): (&mut Workshop, &mut Judge)) -> Features {
        shop.find_movable(floor);
        let Workshop { course, layout, movable, work, .. } = shop;
        judge
            .moves((floor, course, &mut self.packing), layout, movable, (&mut self.listed, work))
            .unwrap_or_default()
    }

    fn queue(&mut self, number: u32) {
        let node = &self.nodes[number as usize];
        if !node.moves.is_empty() {
            let weight = node.weight.saturating_add(u16::from(node.advised == 0));
            let turn = (weight, self.moves[node.moves.start as usize].features, number);
            self.turns.push(node.group, turn);
        }
    }
}
