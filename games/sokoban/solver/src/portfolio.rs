//! Several searches that take turns, since no one of them suits every level.

use coinop_sokoban_board::{Board, Position};

use crate::feature_search::FeatureSearch;
use crate::features::Judge;
use crate::floor::{Cell, Floor, NEVER, Sense};
use crate::layout::every_region;
use crate::packing::{Packing, Planner};
use crate::push_search::PushSearch;
use crate::table::Tree;
use crate::team::{Method, Role, team};
use crate::workshop::{Step, Workshop};
use crate::{Options, Verdict, solution};

/// What a search does before the next has its turn.
const TURN: u64 = 20_000;

enum State {
    Unbegun,
    Planning(Box<Planner>),
    Pushes(Box<PushSearch>),
    Features(Box<FeatureSearch>),
}

struct Member {
    role: Role,
    work: u64,
    state: State,
}

pub(crate) struct Portfolio {
    board: Board,
    floor: Floor,
    player: Cell,
    root: Vec<Cell>,
    /// Forwards and backwards.
    shops: [Workshop; 2],
    judges: [Option<Judge>; 2],
    members: Vec<Member>,
    max_bytes: usize,
}

impl Portfolio {
    pub(crate) fn new(board: &Board, position: &Position, options: Options) -> Self {
        let floor = Floor::new(board);
        let (crates, player) = (floor.crates_of(position), floor.cell(position.player));
        let mut shops =
            [Sense::Push, Sense::Pull].map(|sense| Workshop::new(&floor, sense, &crates));
        shops[0].layout.load(&floor, crates.iter().copied(), player);
        let mut roles = team(options, floor.len() * crates.len());
        // Backwards, a level that starts solved would seem to need no push.
        roles.retain(|role| role.method.sense() == Sense::Push || crates != floor.goals);
        if crates.iter().any(|&cell| shops[0].course.distances[cell] == NEVER) {
            roles.clear();
        }
        let member = |role| Member { role, work: 0, state: State::Unbegun };
        Self {
            board: board.clone(),
            root: shops[0].layout.key().to_vec(),
            members: roles.into_iter().map(member).collect(),
            judges: [None, None],
            max_bytes: options.max_bytes,
            floor,
            player,
            shops,
        }
    }

    /// Works until about `budget` cells have been looked at.
    pub(crate) fn resume(&mut self, budget: u64) -> Option<Verdict> {
        let end = self.work() + budget;
        while self.work() < end {
            let behind = (0..self.members.len())
                .min_by_key(|&it| self.members[it].role.lead(self.members[it].work));
            let Some(index) = behind else { return Some(Verdict::Unsolvable) };
            let before = self.work();
            while self.work() < end.min(before + TURN) {
                if let Some(verdict) = self.step(index) {
                    return Some(verdict);
                }
            }
            self.members[index].work += self.work() - before;
            let learned = self.shops[0].deadlocks.corrals.bytes();
            if learned + self.members.iter().map(Member::bytes).sum::<usize>() > self.max_bytes {
                return Some(Verdict::GaveUp);
            }
        }
        None
    }

    fn work(&self) -> u64 {
        self.shops[0].work + self.shops[1].work
    }

    fn step(&mut self, index: usize) -> Option<Verdict> {
        let (floor, member) = (&self.floor, &mut self.members[index]);
        let (sense, shop) =
            (member.role.method.sense(), &mut self.shops[member.role.method.sense() as usize]);
        let (board, judge) = (&self.board, &mut self.judges[sense as usize]);
        shop.work += 1;
        let mut begin = |shop: &mut Workshop, stages: &[Vec<Cell>], style| {
            let judge = judge.get_or_insert_with(|| Judge::new(board, floor, &shop.course));
            let roots = if sense == Sense::Push {
                vec![self.root.clone()]
            } else {
                every_region(floor, &floor.goals)
            };
            let packing = Packing::new(floor, &shop.course, stages);
            State::Features(Box::new(FeatureSearch::new(
                floor,
                (shop, judge),
                packing,
                &roots,
                style,
            )))
        };
        let mut step = Step::Nothing;
        match (&mut member.state, member.role.method) {
            (State::Pushes(search), _) => step = search.step(floor, shop),
            (State::Features(search), _) => step = search.step(floor, (shop, judge.as_mut()?)),
            (_, Method::Pushes { greed }) => {
                member.state =
                    State::Pushes(Box::new(PushSearch::new(floor, shop, &self.root, greed)));
            }
            (State::Planning(planner), Method::Features { style, .. }) => {
                if let Some(stages) = planner.step(floor, &shop.course, &mut shop.work) {
                    member.state = begin(shop, &stages, style);
                }
            }
            (State::Unbegun, Method::Features { plan: Some(seed), .. }) => {
                member.state = State::Planning(Box::new(Planner::new(floor, &shop.course, seed)));
            }
            (State::Unbegun, Method::Features { style, .. }) => {
                member.state = begin(shop, &[], style)
            }
        }
        let cuts_short = !matches!(member.role.method, Method::Pushes { .. });
        let keys = match step {
            Step::Nothing => return None,
            Step::Exhausted => return Some(Verdict::Unsolvable),
            Step::Won(keys) => keys.into_iter().rev().collect(),
            Step::Reached(node) => self.meeting(&self.members[index], node)?,
        };
        Some(
            solution::steps(&self.floor, &keys, self.player, cuts_short)
                .map_or(Verdict::GaveUp, Verdict::Solved),
        )
    }

    /// The whole line from the start to the win, if a search from the other end has been at `node`.
    fn meeting(&self, member: &Member, node: u32) -> Option<Vec<Vec<Cell>>> {
        let (own, sense) = (member.tree()?, member.role.method.sense());
        let key = own.table.key(node);
        let others = self.members.iter().filter(|other| other.role.method.sense() != sense);
        let met = others
            .filter_map(Member::tree)
            .find_map(|tree| Some(tree.ancestry(tree.table.find(key)?)));
        let other = met.or_else(|| (key == self.root).then(|| vec![self.root.clone()]))?;
        let (first, second) = if sense == Sense::Push {
            (own.ancestry(node), other)
        } else {
            (other, own.ancestry(node))
        };
        Some(first.into_iter().rev().chain(second.into_iter().skip(1)).collect())
    }
}

impl Member {
    fn tree(&self) -> Option<&Tree> {
        match &self.state {
            State::Pushes(search) => Some(&search.tree),
            State::Features(search) => Some(&search.tree),
            _ => None,
        }
    }

    fn bytes(&self) -> usize {
        match &self.state {
            State::Pushes(search) => search.bytes(),
            State::Features(search) => search.bytes(),
            _ => 0,
        }
    }
}
