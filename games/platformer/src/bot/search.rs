//! A best-first search. Each node is a clone of the run at a moment when the hero can act.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use coinop::math::{IVec2, Vec2};
use coinop::{Input, Sim};

use super::compass::Compass;
use super::manoeuvre::Manoeuvre;
use crate::rules::{Event, Kind, Platformer, Stage, boss, tile_at};

/// The search gives up after simulating this many ticks without getting any nearer.
const PATIENCE_TICKS: u32 = 6_000_000;
/// Each is about 1.5 KB.
const MOST_NODES: usize = 100_000;
const LONGEST_FLIGHT_TICKS: u32 = 600;

// Costs are in pixels of distance from the goal.
const COST_OF_A_TICK: f32 = 0.6;
const COST_OF_A_HURT: f32 = 300.0;
const COST_OF_BOSS_HEALTH: f32 = 120.0;
/// Makes the search leave a dead end, and try elsewhere, before it has tried everything there.
const COST_OF_A_REVISIT: f32 = 6.0;

/// What the search came to.
pub(super) struct Plan {
    pub(super) inputs: std::vec::IntoIter<Input>,
    /// The share of the distance to the goal that they cover.
    pub(super) share: f32,
    pub(super) walled_off: bool,
}

struct Node {
    /// Taken when the node is expanded.
    sim: Option<Sim<Platformer>>,
    /// The node before, and the manoeuvre and ticks that led from it.
    from: Option<(usize, Manoeuvre, u32)>,
    /// What the way here has cost.
    spent: f32,
}

/// Runs that agree on this are taken for the same: a place, a speed, a time and what is at stake.
type Likeness = (IVec2, IVec2, u32, (u8, u32));

pub(super) struct Search {
    compass: Compass,
    manoeuvres: Vec<Manoeuvre>,
    nodes: Vec<Node>,
    /// The cost of each open node, its number, and the visits to its tile that the cost includes.
    open: BinaryHeap<Reverse<(u32, usize, u32)>>,
    seen: HashSet<Likeness>,
    visits: HashMap<(IVec2, u32), u32>,
    /// The node that came nearest, and its cost to go.
    best: (usize, f32),
    /// The cost to go at the start, unless the goal is walled off.
    whole: Option<f32>,
    idle_ticks: u32,
    scratch: Sim<Platformer>,
    events: Vec<Event>,
}

impl Search {
    pub(super) fn new(sim: &Sim<Platformer>) -> Self {
        let compass = Compass::new(sim.state().current(&sim.setup().content));
        let whole = cost_to_go(&compass, sim.state());
        Self {
            compass,
            manoeuvres: Manoeuvre::all(),
            nodes: vec![Node { sim: Some(sim.clone()), from: None, spent: 0.0 }],
            open: whole.map(|_| Reverse((0, 0, 0))).into_iter().collect(),
            seen: HashSet::new(),
            visits: HashMap::new(),
            best: (0, f32::INFINITY),
            whole,
            idle_ticks: 0,
            scratch: sim.clone(),
            events: Vec::new(),
        }
    }

    /// Searches for about `budget` ticks, and gives a plan if that ends it.
    pub(super) fn resume(&mut self, mut budget: u32) -> Option<Plan> {
        while budget > 0 {
            let has_hope = self.idle_ticks < PATIENCE_TICKS && self.nodes.len() < MOST_NODES;
            let Some((index, sim)) = self.next_node().filter(|_| has_hope) else {
                return Some(self.plan());
            };
            for number in 0..self.manoeuvres.len() {
                let manoeuvre = self.manoeuvres[number];
                let ticks = self.attempt(&sim, manoeuvre);
                (budget, self.idle_ticks) = (budget.saturating_sub(ticks), self.idle_ticks + ticks);
                let hurt = self.scratch.state().hero.power < sim.state().hero.power;
                let cost = ticks as f32 * COST_OF_A_TICK + f32::from(hurt) * COST_OF_A_HURT;
                let from = Some((index, manoeuvre, ticks));
                let node = Node { sim: None, from, spent: self.nodes[index].spent + cost };
                match self.scratch.state().progress.stage {
                    Stage::Playing => self.consider(node),
                    Stage::Cleared(_) => {
                        self.best = (self.nodes.len(), 0.0);
                        self.nodes.push(node);
                        return Some(self.plan());
                    }
                    _ => {}
                }
            }
        }
        None
    }

    /// The cheapest open node, counting the visits that its tile has had since it was opened.
    fn next_node(&mut self) -> Option<(usize, Sim<Platformer>)> {
        loop {
            let Reverse((cost, index, counted)) = self.open.pop()?;
            let state = self.nodes[index].sim.as_ref()?.state();
            let visits =
                self.visits.entry((tile_at(state.hero.body.feet), boss_health(state))).or_default();
            if *visits == counted {
                *visits += 1;
                return Some((index, self.nodes[index].sim.take()?));
            }
            let surcharge = ((*visits - counted) as f32 * COST_OF_A_REVISIT) as u32;
            self.open.push(Reverse((cost + surcharge, index, *visits)));
        }
    }

    /// Plays a manoeuvre on the scratch run, and says how many ticks it took.
    fn attempt(&mut self, start: &Sim<Platformer>, manoeuvre: Manoeuvre) -> u32 {
        self.scratch.clone_from(start);
        for tick in 0..LONGEST_FLIGHT_TICKS {
            self.events.clear();
            self.scratch.step(&[manoeuvre.input(tick)], &mut self.events);
            let state = self.scratch.state();
            let can_act = |event: &Event| {
                matches!(event, Event::Landed | Event::Stomped(..) | Event::Sprang(_))
            };
            let has_run_its_course = state.hero.body.grounded && tick + 1 >= manoeuvre.ground_ticks;
            if has_run_its_course
                || state.progress.stage != Stage::Playing
                || self.events.iter().any(can_act)
            {
                return tick + 1;
            }
        }
        LONGEST_FLIGHT_TICKS
    }

    /// Opens a node for the scratch run, unless one like it has been seen.
    fn consider(&mut self, node: Node) {
        let state = self.scratch.state();
        let Some(to_go) = cost_to_go(&self.compass, state) else { return };
        if !self.seen.insert(likeness(&self.scratch)) {
            return;
        }
        if to_go < self.best.1 && state.hero.body.grounded {
            (self.best, self.idle_ticks) = ((self.nodes.len(), to_go), 0);
        }
        self.open.push(Reverse(((node.spent + to_go) as u32, self.nodes.len(), 0)));
        self.nodes.push(Node { sim: Some(self.scratch.clone()), ..node });
    }

    fn plan(&self) -> Plan {
        let steps =
            std::iter::successors(self.nodes[self.best.0].from, |step| self.nodes[step.0].from);
        let backwards =
            steps.flat_map(|(_, it, ticks)| (0..ticks).rev().map(move |tick| it.input(tick)));
        let mut inputs: Vec<_> = backwards.collect();
        inputs.reverse();
        let share = self.whole.map_or(0.0, |whole| 1.0 - self.best.1 / whole).max(0.0);
        Plan { inputs: inputs.into_iter(), share, walled_off: self.whole.is_none() }
    }
}

fn cost_to_go(compass: &Compass, state: &Platformer) -> Option<f32> {
    let distance = compass.distance(state.hero.body.feet - Vec2::Y * 4.0)?;
    Some(distance + boss_health(state) as f32 * COST_OF_BOSS_HEALTH)
}

/// The health of all the level's bosses, awake or not.
fn boss_health(state: &Platformer) -> u32 {
    let awake = state.actors.iter().filter(|(_, actor)| actor.kind == Kind::Boss);
    let lost: u32 = awake.map(|(_, actor)| u32::from(boss::HEALTH - actor.health)).sum();
    u32::from(state.progress.bosses) * u32::from(boss::HEALTH) - lost
}

fn likeness(sim: &Sim<Platformer>) -> Likeness {
    const NEAR: f32 = 160.0;
    let (state, body) = (sim.state(), sim.state().hero.body);
    let lifts = &state.current(&sim.setup().content).lifts;
    // Where nothing moves, waiting changes nothing, so a search of a still level comes to an end.
    let is_lively = lifts.iter().any(|lift| lift.passes(body.feet.x, NEAR))
        || state.actors.iter().any(|(_, actor)| actor.body.feet.distance(body.feet) < NEAR);
    let time = if is_lively { state.progress.clock / 16 } else { 0 };
    let speed = (body.velocity * 1.3).as_ivec2();
    ((body.feet / 8.0).as_ivec2(), speed, time, (state.hero.power as u8, boss_health(state)))
}
