//! Tests of whole lobbies, on an in-memory network and a clock that the tests move.

mod drops;
mod lobbies;
mod matches;

use coinop_assets::{Assets, Result};
use coinop_core::{Action, Game, Input, Outcome, Rng, Setup, Sim, Tick};
use coinop_runtime::{Cabinet, GameDef, Games, NoLevels, Run};
use coinop_scene::{Frame, Scene, View};
use serde::{Deserialize, Serialize};
use web_time::{Duration, Instant};

use crate::memory::MemoryNetwork;
use crate::{Ending, Lobby, LobbyEvent, Offer, Preferences, Profile, Role, Standing};

const FRAME: Duration = Duration::from_millis(16);

/// A game whose state depends on every input. It is won at the tick that is its seed. Copies with
/// different `BUG_TICK`s desync there.
#[derive(Clone, Serialize, Deserialize)]
struct Tally<const RULES: u32, const BUG_TICK: u32> {
    sum: u32,
    is_won: bool,
}

impl<const RULES: u32, const BUG_TICK: u32> Game for Tally<RULES, BUG_TICK> {
    const NAME: &str = "tally";
    const RULES_VERSION: u32 = RULES;
    type Content = ();
    type Event = ();

    fn start(_: &Setup<()>) -> Self {
        Self { sum: 0, is_won: false }
    }

    fn step(&mut self, tick: &mut Tick<'_, Self>) {
        for player in 0..4 {
            let input = u32::from(tick.input(player).is_pressed(Action::UP));
            self.sum = self.sum.wrapping_mul(31).wrapping_add(input);
        }
        self.sum ^= u32::from(tick.now == BUG_TICK);
        self.is_won = u64::from(tick.now) + 1 == tick.setup.seed;
    }

    fn outcome(&self) -> Outcome {
        if self.is_won { Outcome::Won } else { Outcome::Playing }
    }
}

struct NoView;

impl<G: Game> View<G> for NoView {
    fn new(_: &Sim<G>, _: &mut Assets) -> Result<Self> {
        Ok(Self)
    }

    fn draw(&self, _: &Frame<'_, G>, _: &mut Scene) {}
}

fn tally<const RULES: u32, const BUG_TICK: u32>() -> GameDef {
    Cabinet::builder::<Tally<RULES, BUG_TICK>, NoView, NoLevels>("Tally").players(4).build().into()
}

fn correct_game() -> GameDef {
    tally::<1, { u32::MAX }>()
}

fn start_run(game: &GameDef, players: u8, ticks: u32) -> Box<dyn Run> {
    let mut choice = game.default_choice();
    choice.players = players;
    choice.seed = ticks.into();
    game.open(None).unwrap().start(&choice).unwrap()
}

struct Machine {
    lobby: Lobby,
    games: Games,
    run: Option<Box<dyn Run>>,
    ending: Option<Ending>,
    /// What the player has been told.
    messages: Vec<String>,
    /// Every input that has been read in this match.
    inputs: Vec<Input>,
    /// While this is set, it answers messages but plays no tick.
    is_stuck: bool,
}

impl Machine {
    fn ticks(&self) -> u32 {
        self.run.as_ref().map_or(0, |run| run.status().ticks)
    }

    fn player(&self) -> Option<usize> {
        self.lobby.match_status().unwrap().player
    }

    fn standings(&self) -> Vec<Standing> {
        self.lobby.roster().members.iter().map(|member| member.standing).collect()
    }

    fn was_told(&self, text: &str) -> bool {
        self.messages.iter().any(|message| message.contains(text))
    }

    /// The recorded inputs of one player.
    fn track(&self, player: usize) -> Vec<Input> {
        self.run.as_ref().unwrap().replay().inputs().map(|inputs| inputs[player]).collect()
    }

    fn show(&mut self, run: Box<dyn Run>) {
        self.run = Some(run);
        self.ending = None;
        self.inputs.clear();
    }

    fn frame(&mut self, now: Instant, rng: &mut Rng) {
        for event in self.lobby.poll(&mut self.games, self.run.as_deref(), now) {
            match event {
                LobbyEvent::Started { run, .. } => self.show(run),
                LobbyEvent::Ended(ending) => self.ending = Some(ending),
                LobbyEvent::Notice(text) => self.messages.push(text),
                LobbyEvent::Closed(error) => self.messages.push(error.to_string()),
                LobbyEvent::MemberChanged(change, member) => {
                    self.messages.push(format!("{change}: {}", member.label()));
                }
                LobbyEvent::Hosting(_) => {}
            }
        }
        let Some(run) = self.run.as_mut().filter(|_| !self.is_stuck) else { return };
        // Each machine plays at an uneven pace.
        for _ in 0..rng.below(3) {
            self.lobby.tick(&mut **run, |_| {
                let mut input = Input::pressing(Action::DIRECTIONS[rng.below(4) as usize]);
                input.aim_stick = [1 + rng.below(100) as i8, 0];
                *self.inputs.push_mut(input)
            });
        }
    }
}

struct Party {
    network: MemoryNetwork,
    /// The host comes first.
    machines: Vec<Machine>,
    now: Instant,
    rng: Rng,
}

impl Party {
    /// A host and `count - 1` guests, named A, B, C and so on, who are all ready.
    fn gathered(count: u8) -> Self {
        let network = MemoryNetwork::default();
        let mut party =
            Self { network, machines: Vec::new(), now: Instant::now(), rng: Rng::new(1) };
        for index in 0..count {
            party.add(&char::from(b'A' + index).to_string(), correct_game());
        }
        party.wait(FRAME * 3);
        party
    }

    /// The same, in a match that is won after `ticks`.
    fn playing(count: u8, ticks: u32) -> Self {
        let mut party = Self::gathered(count);
        party.start(ticks);
        party
    }

    fn add(&mut self, name: &str, game: GameDef) -> &mut Machine {
        let index = self.machines.len();
        let offer = (index == 0).then(|| Offer::new(&game, &*start_run(&game, 2, 0)).unwrap());
        let profile = Profile { name: name.into(), is_spectator: false, is_ready: true };
        let preferences =
            Preferences { input_delay: [2, 0, 8, 5][index % 4], ..Default::default() };
        let opener = self.network.opener(index);
        let lobby = Lobby::open(&Role::InternetHost, offer, profile, &preferences, opener).unwrap();
        let (messages, inputs, is_stuck) = Default::default();
        let games = [game].into();
        self.machines.push_mut(Machine {
            lobby,
            games,
            run: None,
            ending: None,
            messages,
            inputs,
            is_stuck,
        })
    }

    fn start(&mut self, ticks: u32) {
        let host = &mut self.machines[0];
        let run = start_run(&host.games[0], host.lobby.ready_players().unwrap(), ticks);
        host.lobby.start(&host.games[0], &*run).unwrap();
        host.show(run);
        self.wait(FRAME * 2);
    }

    fn frame(&mut self) {
        self.now += FRAME;
        for machine in &mut self.machines {
            machine.frame(self.now, &mut self.rng);
        }
    }

    fn wait(&mut self, time: Duration) {
        for _ in 0..time.div_duration_f32(FRAME) as u32 {
            self.frame();
        }
    }

    fn wait_until(&mut self, is_done: impl Fn(&[Machine]) -> bool) {
        for _ in 0..20_000 {
            if is_done(&self.machines) {
                return;
            }
            self.frame();
        }
        panic!("stuck at {:?}", Vec::from_iter(self.machines.iter().map(Machine::ticks)));
    }

    fn unplug(&mut self, machines: &[usize]) {
        self.network.0.borrow_mut().unplugged = machines.into();
    }

    fn change_profile(&mut self, index: usize, change: impl FnOnce(&mut Profile)) {
        let lobby = &mut self.machines[index].lobby;
        let mut profile = lobby.profile().clone();
        change(&mut profile);
        lobby.set_profile(profile);
        self.wait(FRAME * 3);
    }

    /// Plays to the end, and checks that these machines have the host's replay, which verifies.
    fn assert_agreement(&mut self, guests: &[usize]) {
        self.wait_until(|all| guests.iter().chain(&[0]).all(|&index| all[index].ending.is_some()));
        let replay = self.machines[0].run.as_ref().unwrap().replay();
        assert_eq!(correct_game().load_replay(&replay).unwrap().status().outcome, Outcome::Won);
        assert!(!replay.is_assisted());
        for &index in guests {
            assert_eq!(self.machines[index].ending, Some(Ending::Finished), "{index}");
            assert!(self.machines[index].run.as_ref().unwrap().replay() == replay, "{index}");
        }
    }
}
