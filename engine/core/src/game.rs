//! The `Game` trait, which a game's rules implement, and the types that it is given.

use std::error::Error;
use std::panic::Location;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::cbor::{cbor_length, to_cbor};
use crate::message::Inbox;
use crate::{Action, Digest, Input, SaveData};

/// How often [`Game::step`] runs.
pub const TICKS_PER_SECOND: u32 = 60;

/// The most players a run can have.
pub const MAX_PLAYERS: usize = 4;

/// A game's whole changing state, and the rules that advance it.
///
/// The same setup and inputs must give the same bits everywhere. So keep the random generator in
/// the state, take sines from [`math`](crate::math), and never iterate over a hash map.
pub trait Game: Clone + Serialize + DeserializeOwned + 'static {
    /// Identifies the game in replays and on the command line.
    const NAME: &'static str;

    /// The current version of the game's logic. When a change would alter old replays, raise it,
    /// and keep the old behaviour for runs with a lower [`Setup::rules_version`].
    const RULES_VERSION: u32 = 1;

    /// The actions that `step` reads. Only the game's `View` (its drawing code) sees others.
    const ACTIONS: &'static [Action] = &Action::DIRECTIONS;

    /// Whether the rules read [`Input::stick`]. If not, a stick's jitter is never recorded.
    const READS_STICK: bool = false;

    /// Whether the rules read [`Input::aim`], which then follows each player's right stick.
    #[doc(alias("twin stick", "right stick"))]
    const READS_AIM_STICK: bool = false;

    /// Whether a saved run is migrated to an updated game: its state is carried over to the new
    /// rules and the new built-in levels.
    ///
    /// Turn this off if the game keeps every old [rules version](Self::RULES_VERSION) and draws its
    /// levels from the setup alone. A run then ends as it began, and no replay can supply a state.
    const MIGRATES_RUNS: bool = true;

    /// The levels and tuning that a run depends on. Every replay holds a copy.
    type Content: Serialize + DeserializeOwned + 'static;

    /// Something that happened in a tick, which the view turns into pictures and sound.
    type Event: 'static;

    /// The state before the first tick.
    fn start(setup: &Setup<Self::Content>) -> Self;

    /// Advances the state by one tick.
    fn step(&mut self, tick: &mut Tick<'_, Self>);

    /// The name of the game that `content` belongs to. A type that plays games loaded at run time
    /// overrides this, and [`NAME`](Self::NAME) then names only the type.
    fn name_of(_content: &Self::Content) -> &str {
        Self::NAME
    }

    /// The actions that the rules read when they play `content`. A type that plays games loaded at
    /// run time overrides this in place of [`ACTIONS`](Self::ACTIONS).
    fn actions_of(_content: &Self::Content) -> Vec<Action> {
        Self::ACTIONS.to_vec()
    }

    /// Validates that the rules can play a setup. A setup from a replay is untrusted data.
    #[doc(alias = "validate")]
    fn check(_setup: &Setup<Self::Content>) -> Result<(), String> {
        Ok(())
    }

    /// Adapts a stored state to `setup`, or says why the run cannot go on. An update may have put a
    /// wall where the player stands, for example. A state from a replay is untrusted data.
    #[doc(alias("migrate", "load"))]
    fn restore(&mut self, _setup: &Setup<Self::Content>) -> Result<(), String> {
        Ok(())
    }

    /// Roughly how much memory a clone of the state takes, which limits how many are kept for
    /// rewinding. The default is three times the serialised size, which allows for the padding and
    /// the caches of a physics world. Override it if clones share large parts.
    fn snapshot_bytes(&self) -> usize {
        3 * cbor_length(self)
    }

    /// Whether the run is over. The engine stops stepping once it is.
    fn outcome(&self) -> Outcome {
        Outcome::Playing
    }

    /// Why the rules cannot go on, for rules that can fail, as a script can. A window then stops
    /// time and shows the error, and the command line prints it and fails.
    fn error(&self) -> Option<&(dyn Error + 'static)> {
        None
    }

    /// The score that runs are ranked by.
    fn score(&self) -> i64 {
        0
    }

    /// The level being played, for a game that moves on to others within one run.
    fn level(&self, setup: &Setup<Self::Content>) -> u32 {
        setup.level
    }

    /// Adds the state to a hash, which replays use to detect that a run has diverged.
    ///
    /// The default takes every field by name, so adding one changes the hashes in old replays.
    /// A released game should add chosen values, and change them only with a new rules version.
    #[doc(alias("hash", "checksum"))]
    fn digest(&self, digest: &mut Digest) {
        digest.add(self);
    }

    /// Adds the content to the hash that identifies a level. High scores are stored by that hash.
    ///
    /// The default takes the whole content. Leave out what does not affect play, such as a title.
    fn digest_content(content: &Self::Content, digest: &mut Digest) {
        digest.add(content);
    }
}

/// A game with no rules, for a program that only has a view.
impl Game for () {
    const NAME: &str = "sketch";
    type Content = ();
    type Event = ();

    fn start(_: &Setup<()>) {}

    fn step(&mut self, _: &mut Tick<'_, Self>) {}
}

/// Whether a run is still going, or how it ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// The run is not over.
    #[default]
    Playing,
    /// The run ended in a win.
    Won,
    /// The run ended in a loss.
    Lost,
}

impl Outcome {
    /// The outcome as a word: `playing`, `won` or `lost`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Playing => "playing",
            Self::Won => "won",
            Self::Lost => "lost",
        }
    }
}

/// Everything a run depends on besides its inputs. It never changes during the run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setup<Content> {
    /// The game's own levels and tuning.
    pub content: Content,
    /// The seed for the game's random generator.
    pub seed: u64,
    /// The number of players, from 1 to [`MAX_PLAYERS`].
    pub players: u8,
    /// The level the run starts in, counted from 1.
    pub level: u32,
    /// Whether clearing that level wins the run, instead of leading to the next level.
    pub single_level: bool,
    /// The difficulty or variant; empty for a game that has only one.
    pub mode: String,
    /// The version of the game's logic to use; see [`Game::RULES_VERSION`].
    pub rules_version: u32,
    /// What earlier runs stored, as it was when this run began.
    #[serde(default, skip_serializing_if = "SaveData::is_empty")]
    pub save_data: SaveData,
}

impl<Content> Setup<Content> {
    /// One player on level 1 with seed 0, under `G`'s newest rules.
    pub fn new<G: Game<Content = Content>>(content: Content) -> Self {
        Self {
            content,
            seed: 0,
            players: 1,
            level: 1,
            single_level: false,
            mode: String::new(),
            rules_version: G::RULES_VERSION,
            save_data: SaveData::default(),
        }
    }

    pub(crate) fn with_content<Other>(&self, content: Other) -> Setup<Other> {
        let Self { seed, players, level, single_level, rules_version, .. } = *self;
        let mode = self.mode.clone();
        let save_data = self.save_data.clone();
        Setup { content, seed, players, level, single_level, mode, rules_version, save_data }
    }
}

/// A hash of the parts of `content` that affect play; see [`Game::digest_content`].
pub fn content_id<G: Game>(content: &G::Content) -> u64 {
    let mut digest = Digest::new(G::RULES_VERSION);
    G::digest_content(content, &mut digest);
    digest.finish().0
}

/// A hash of the setup, without its save data, for each rules version so far, the newest first.
/// Ghost replays (best runs to race against) are stored by these, so an older one is still found.
pub fn setup_ids(setup: &Setup<impl Serialize>) -> Vec<u64> {
    let id = |rules_version| {
        let save_data = SaveData::default();
        xxh3_64(&to_cbor(&Setup { rules_version, save_data, ..setup.with_content(&setup.content) }))
    };
    (1..=setup.rules_version).rev().map(id).collect()
}

/// The context of one call to [`Game::step`]: the setup, the inputs and the event queue.
pub struct Tick<'a, G: Game> {
    /// What the run was started with.
    pub setup: &'a Setup<G::Content>,
    /// How many ticks came before this one.
    pub now: u32,
    /// What earlier runs and ticks stored. Changes are kept for the player's later runs.
    pub save_data: &'a mut SaveData,
    pub(crate) inputs: &'a [Input],
    pub(crate) inbox: &'a Inbox,
    pub(crate) events: &'a mut Vec<G::Event>,
    /// The source location of each `emit` call. Only online rollback collects these.
    pub(crate) call_sites: Option<&'a mut Vec<CallSite>>,
}

/// A line of Rust, and the number that [`Tick::emit_from`] adds to it.
pub(crate) type CallSite = (&'static Location<'static>, u64);

impl<G: Game> Tick<'_, G> {
    /// The input of a player, counted from 0. An absent player has the default input.
    pub fn input(&self, player: usize) -> Input {
        self.inputs.get(player).copied().unwrap_or_default()
    }

    /// The message from a player that arrived in this tick, as sent by a view, a test or a bot.
    ///
    /// One that is not a `T` is ignored, so use one enum for all of a game's messages. A message
    /// from a replay or an online peer is untrusted data: check an index before using it.
    pub fn message<T: DeserializeOwned>(&self, player: usize) -> Option<T> {
        self.inbox.message(player)
    }

    /// Sends an event to the view.
    ///
    /// Online play tells events apart by their variant and by the line that calls this. If a
    /// helper function emits events, mark it `#[track_caller]`, so that its caller's line is used.
    #[track_caller]
    pub fn emit(&mut self, event: G::Event) {
        self.emit_from(0, event);
    }

    /// Like [`emit`](Self::emit), for an interpreter, where one line of Rust emits every event.
    /// `site` identifies the line of the script.
    #[track_caller]
    pub fn emit_from(&mut self, site: u64, event: G::Event) {
        self.events.push(event);
        if let Some(call_sites) = &mut self.call_sites {
            call_sites.push((Location::caller(), site));
        }
    }
}
