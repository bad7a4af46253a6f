mod combat;
mod enemies;
mod playtest;
mod stages;

use coinop::math::Vec2;
use coinop::{Action, Input, Levels, Sim, Source, embed_assets};

use super::{Enemy, Event, Shooter};
use crate::Stages;

/// An enemy that is a long time coming, which keeps the stage from ending.
const LATER: &str = "[later]\ntime = 999\npath = (0,0)\n";

struct Rig {
    sim: Sim<Shooter>,
    last: Input,
    events: Vec<Event>,
}

impl Rig {
    fn new(stage: &str) -> Self {
        Self::with(stage, "", "normal", 1)
    }

    /// `top` is the top action of `own.xml`.
    fn with(stage: &str, top: &str, mode: &'static str, players: u8) -> Self {
        let xml = format!("<bulletml><action label='top'>{top}</action></bulletml>");
        let files = Source::memory([("a.cfg", stage), ("own.xml", &xml)]);
        let stages = Stages::read(&files.read("a.cfg").unwrap(), &embed_assets!()).unwrap();
        let mut choice = crate::cabinet().default_choice();
        (choice.mode, choice.players) = (mode, players);
        let sim = Sim::new(choice.setup(&stages).unwrap()).unwrap();
        Self { sim, last: Input::default(), events: Vec::new() }
    }

    fn hold(&mut self, actions: &[Action], ticks: u32) -> &mut Shooter {
        for _ in 0..ticks {
            self.last = self.last.then_holding(actions.iter().copied().collect());
            self.sim.step(&[self.last], &mut self.events);
        }
        self.game()
    }

    fn wait(&mut self, ticks: u32) -> &mut Shooter {
        self.hold(&[], ticks)
    }

    fn game(&mut self) -> &mut Shooter {
        self.sim.state_mut()
    }

    fn enemy(&mut self) -> &mut Enemy {
        self.game().enemies.iter_mut().next().unwrap().1
    }

    fn places(&self) -> Vec<Vec2> {
        self.sim.state().enemies.iter().map(|(_, enemy)| enemy.position).collect()
    }
}
