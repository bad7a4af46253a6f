//! The fewest pushes that could give every crate a goal of its own, if none were in another's way.

use crate::floor::{ByCell, Cell, Floor, NEVER, Sense};

/// Past this, the bound is just each crate's distance to its nearest goal.
const MOST_CRATES: usize = 40;

pub(crate) struct Assignment {
    /// From each cell to each goal.
    distances: Vec<ByCell<u16>>,
}

impl Assignment {
    pub(crate) fn new(floor: &Floor) -> Option<Self> {
        let walls = floor.blocked_by(&[]);
        let to_goal = |&goal| floor.distances(&walls, Sense::Push, &[goal]);
        (floor.goals.len() <= MOST_CRATES)
            .then(|| Self { distances: floor.goals.iter().map(to_goal).collect() })
    }

    /// The Hungarian method, adding one crate at a time by a shortest augmenting path.
    pub(crate) fn least_pushes(&self, crates: &[Cell]) -> Option<u32> {
        let count = crates.len();
        // The place after the last goal is where each path starts.
        let (mut crate_prices, mut goal_prices) = ([0i32; MOST_CRATES], [0i32; MOST_CRATES + 1]);
        let (mut owners, mut before) = ([None; MOST_CRATES + 1], [0; MOST_CRATES]);
        for newcomer in 0..count {
            let (mut slack, mut is_reached, mut goal) =
                ([i32::MAX; MOST_CRATES], [false; MOST_CRATES + 1], count);
            owners[count] = Some(newcomer);
            while let Some(owner) = owners[goal] {
                is_reached[goal] = true;
                let mut nearest = (i32::MAX, 0);
                for other in (0..count).filter(|&other| !is_reached[other]) {
                    let cost = i32::from(self.distances[other][crates[owner]])
                        - crate_prices[owner]
                        - goal_prices[other];
                    if cost < slack[other] {
                        (slack[other], before[other]) = (cost, goal);
                    }
                    nearest = nearest.min((slack[other], other));
                }
                for other in 0..=count {
                    match owners[other].filter(|_| is_reached[other]) {
                        Some(owner) => {
                            crate_prices[owner] += nearest.0;
                            goal_prices[other] -= nearest.0;
                        }
                        None => slack[other] -= nearest.0,
                    }
                }
                goal = nearest.1;
            }
            while goal != count {
                owners[goal] = owners[before[goal]];
                goal = before[goal];
            }
        }
        let pushes = |goal: usize| {
            Some(self.distances[goal][crates[owners[goal]?]]).filter(|&it| it != NEVER)
        };
        (0..count).map(|goal| pushes(goal).map(u32::from)).sum()
    }
}
