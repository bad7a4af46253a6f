//! A bot that searches for a way to the flag over clones of the run, and then plays it.

mod compass;
mod manoeuvre;
mod search;

use coinop::{Bot, Input, Sim};

use crate::rules::{Platformer, Stage, tile_at};
use search::{Plan, Search};

/// Finishes a level if it can. If not, it plays to the nearest it came, and says where that is.
#[derive(Default)]
pub struct Pathfinder {
    search: Option<Search>,
    plan: Option<Plan>,
}

impl Bot<Platformer> for Pathfinder {
    fn think(&mut self, sim: &Sim<Platformer>, _player: usize, budget: u32) -> bool {
        if sim.state().progress.stage != Stage::Playing {
            self.plan = None;
            return true;
        }
        if self.plan.is_none() {
            self.plan = self.search.get_or_insert_with(|| Search::new(sim)).resume(budget);
            self.search.take_if(|_| self.plan.is_some());
        }
        self.plan.is_some()
    }

    fn input(&mut self, _sim: &Sim<Platformer>, _player: usize) -> Option<Input> {
        self.plan.as_mut().map_or(Some(Input::default()), |plan| plan.inputs.next())
    }

    fn excuse(&self, sim: &Sim<Platformer>) -> Option<String> {
        let (plan, hero) = (self.plan.as_ref()?, sim.state().hero.rect().centre());
        let (tile, percent) = (tile_at(hero), (plan.share * 100.0).min(99.0) as u32);
        Some(match plan.walled_off {
            true => "solid tiles wall the goal off from the start".into(),
            false => format!("it got {percent}% of the way, to column {}, row {}", tile.x, tile.y),
        })
    }
}
