//! The game from outside: rules on small drawn levels, map files, the bot and the view.

mod bot;
mod creatures;
mod movement;
mod progress;
mod reader;
mod schema;
mod solids;
mod view;

use coinop::math::Vec2;
use coinop::{Action, Game, Input, Levels, Setup, Sim, Source};
use coinop_platformer::{Actor, Content, Course, Event, Hero, Kind, Platformer};
use serde_json::{Value, json};

const LEFT: Action = Action::LEFT;
const RIGHT: Action = Action::RIGHT;

fn assets() -> Source {
    Source::folder(concat!(env!("CARGO_MANIFEST_DIR"), "/assets"))
}

fn setup_of(course: &Course, level: u32, single_level: bool) -> coinop::Result<Setup<Content>> {
    let mut choice = coinop_platformer::cabinet().default_choice();
    (choice.level, choice.single_level) = (level, single_level);
    choice.setup(course)
}

fn built_in() -> Course {
    Course::built_in(&assets()).unwrap()
}

/// A level as a replay holds it, from the letters of its tiles and of what stands on them.
fn level_json(rows: &[&str]) -> Value {
    let width = rows.iter().map(|row| row.len()).max().unwrap();
    let places = |letter: char| {
        let found = rows
            .iter()
            .enumerate()
            .flat_map(move |(y, row)| row.match_indices(letter).map(move |(x, _)| (x, y)));
        found.map(|(x, y)| [x * 16 + 8, y * 16 + 16])
    };
    let kinds = [
        ('w', "Walker"),
        ('s', "Snail"),
        ('b', "Burr"),
        ('f', "Flier"),
        ('e', "Lurker"),
        ('K', "Boss"),
    ];
    let mut spawns: Vec<_> =
        kinds.iter().flat_map(|&(letter, kind)| places(letter).map(move |at| (at, kind))).collect();
    spawns.sort_unstable();
    let spawns: Vec<_> = spawns
        .iter()
        .map(|(at, kind)| json!({ "kind": kind, "route": { "from": at, "to": at } }))
        .collect();
    let tiles = |row: &&str| format!("{:width$}", row.replace(|it| "SFCwsbfeK".contains(it), " "));
    json!({
        "number": 1, "title": "Test", "hint": "", "theme": "Meadow", "seconds": 300,
        "grid": rows.iter().map(tiles).collect::<Vec<_>>(), "spawns": spawns, "lifts": [],
        "start": places('S').next().unwrap(), "goal": places('F').next().unwrap_or([0, 0]).map(|it| it as i32 - 100 * i32::from(it == 0)),
        "checkpoints": places('C').collect::<Vec<_>>(),
    })
}

fn content_json(levels: &[Value]) -> Value {
    let file = assets().read("tuning.toml").unwrap();
    let tuning: Value = file.tuning(&file, |_| Ok(())).unwrap();
    json!({ "tuning": tuning, "levels": levels, "art": {} })
}

fn start(content: Value) -> Result<Sim<Platformer>, String> {
    let content = serde_json::from_value(content).map_err(|error| error.to_string())?;
    Sim::new(Setup::new::<Platformer>(content))
}

/// A run, the keys that are down, and everything that has happened.
#[derive(Clone)]
struct Play {
    sim: Sim<Platformer>,
    input: Input,
    events: Vec<Event>,
}

impl Play {
    fn new(rows: &[&str]) -> Self {
        Self::of(&[level_json(rows)])
    }

    fn of(levels: &[Value]) -> Self {
        Self {
            sim: start(content_json(levels)).unwrap(),
            input: Input::default(),
            events: Vec::new(),
        }
    }

    fn hold(&mut self, ticks: u32, actions: &[Action]) -> &mut Self {
        for _ in 0..ticks {
            self.input = self.input.then_holding(actions.iter().copied().collect());
            self.sim.step(&[self.input], &mut self.events);
        }
        self
    }

    /// Holds keys until something is so, and says how many ticks that took.
    fn until(&mut self, actions: &[Action], done: impl Fn(&Self) -> bool) -> u32 {
        (1..3000).find(|_| done(self.hold(1, actions))).expect("it happens within 50 seconds")
    }

    /// Puts the hero in mid-air.
    fn throw_hero(&mut self, feet: Vec2, velocity: Vec2) -> &mut Self {
        let body = &mut self.sim.state_mut().hero.body;
        (body.feet, body.velocity, body.grounded) = (feet, velocity, false);
        self
    }

    fn hero(&self) -> &Hero {
        &self.sim.state().hero
    }

    fn feet(&self) -> Vec2 {
        self.hero().body.feet
    }

    fn actors(&self, kind: Kind) -> Vec<Actor> {
        self.sim
            .state()
            .actors
            .iter()
            .map(|(_, actor)| *actor)
            .filter(|actor| actor.kind == kind)
            .collect()
    }

    fn saw(&self, event: Event) -> bool {
        self.events.contains(&event)
    }

    fn is_unhurt(&self) -> bool {
        !self.saw(Event::Hurt) && !self.saw(Event::Died)
    }
}

/// Any keys at all, held for a human while.
fn mash(rng: &mut coinop::Rng) -> (u32, Vec<Action>) {
    let chance = |&action: &Action| if action == RIGHT { 0.7 } else { 0.35 };
    let held =
        Platformer::ACTIONS.iter().copied().filter(|action| rng.chance(chance(action))).collect();
    (1 + rng.below(30), held)
}
