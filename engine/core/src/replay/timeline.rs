//! Records a run with snapshots, so that it can rewind or seek to any tick.

use std::ops::Range;
use std::sync::Arc;

use super::recorded_setup::recorded_setup;
use super::rewind_cache::{MAX_STEP_TICKS, RewindCache};
use super::snapshots::Snapshots;
use super::track::Cursor;
use super::{Playback, Recorder, Replay, ReplayError, StartState};
use crate::cbor::to_cbor;
use crate::{Game, Input, MAX_PLAYERS, Setup, Sim};

/// Rewinding can go back through this many patches. Each keeps its own snapshots.
const MAX_EARLIER_TIMELINES: usize = 8;

/// A run, its recording, and snapshots to seek from.
///
/// A tick that has no snapshot is reached by playing the recorded inputs on from the one before it.
pub struct Timeline<G: Game> {
    sim: Sim<G>,
    recorder: Recorder,
    snapshots: Snapshots<G>,
    rewind_cache: RewindCache<G>,
    /// The current position in each player's track. It is used only after a seek.
    cursors: Vec<Cursor>,
    inputs: Vec<Input>,
    /// This stays set if a step panics, so that `replay` knows not to read the broken state.
    is_stepping: bool,
    /// The run as it was played before each [patch](Self::patch), the oldest first.
    earlier: Vec<Self>,
    is_before_patch: bool,
}

impl<G: Game> Timeline<G> {
    /// Begins with a run that has not yet had a tick.
    pub fn new(sim: Sim<G>) -> Self {
        Self::with_recorder(Recorder::new(&sim), sim)
    }

    /// Moves a run that has not yet had a tick to a stored state, and begins there.
    pub(super) fn from_state(
        mut sim: Sim<G>,
        start_state: Option<Arc<StartState>>,
    ) -> Result<Self, ReplayError> {
        if let Some(start) = &start_state {
            start.apply(&mut sim)?;
        }
        Ok(Self::with_recorder(Recorder::from_state(&sim, start_state), sim))
    }

    fn with_recorder(recorder: Recorder, sim: Sim<G>) -> Self {
        Self {
            recorder,
            snapshots: Snapshots::new(&sim),
            rewind_cache: RewindCache::new(),
            cursors: Vec::new(),
            inputs: Vec::new(),
            is_stepping: false,
            earlier: Vec::new(),
            is_before_patch: false,
            sim,
        }
    }

    /// Begins where a replay does, with `setup` in place of the recorded one.
    pub fn at_start_of(replay: &Replay, setup: Setup<G::Content>) -> Result<Self, ReplayError> {
        let sim = Sim::new(setup).map_err(ReplayError::Damaged)?;
        Self::from_state(sim, replay.start_state.clone())
    }

    /// Plays a replay through, checking it, and stops at its end.
    pub fn load(replay: &Replay) -> Result<Self, ReplayError> {
        Self::load_with(recorded_setup::<G>(replay, &|_| None)?, replay)
    }

    /// Like [`load`](Self::load), with a setup that the caller has decoded from the replay.
    pub fn load_with(setup: Setup<G::Content>, replay: &Replay) -> Result<Self, ReplayError> {
        let mut timeline = Self::at_start_of(replay, setup)?;
        let mut events = Vec::new();
        let mut playback = Playback::new(replay.clone());
        while let Some(inputs) =
            playback.next_inputs(timeline.sim.status(), || timeline.sim.hash())?
        {
            timeline.step(inputs, &mut events);
            events.clear();
        }
        timeline.recorder.assisted = replay.assisted;
        Ok(timeline)
    }

    /// Adopts a hot-reloaded setup, if only parts that do not affect play, such as art, changed.
    pub fn refresh_setup(&mut self, reloaded: &Sim<G>) {
        if self.sim.has_equivalent_setup(reloaded) {
            self.rewind_cache.clear();
            for sim in self.snapshots.iter_mut().chain([&mut self.sim]) {
                sim.use_setup_of(reloaded);
            }
        }
    }

    /// Carries the present state over to another setup, such as an edited script, and starts a new
    /// recording there. Seeking to an earlier tick shows the run as it was played, on the old setup.
    pub fn patch(&mut self, setup: Setup<G::Content>) -> Result<(), ReplayError> {
        let ticks = self.sim.ticks();
        let start = StartState { ticks, cbor: to_cbor(self.sim.state()).into() };
        let fresh = Sim::new(setup).map_err(ReplayError::CannotContinue)?;
        let patched = Self::from_state(fresh, (ticks > 0).then(|| start.into()))?;
        let mut old = std::mem::replace(self, patched);
        old.drop_later_ticks();
        self.recorder.tracks.clone_from(&old.recorder.tracks);
        self.mark_assisted();
        self.earlier = std::mem::take(&mut old.earlier);
        if old.first_tick() < ticks {
            self.earlier.push(old);
        }
        if self.earlier.len() > MAX_EARLIER_TIMELINES {
            self.earlier.remove(0);
        }
        Ok(())
    }

    /// Whether a seek has gone back past a patch, so that the run is on an outdated setup.
    pub fn is_before_patch(&self) -> bool {
        self.is_before_patch
    }

    /// Every player's input in each of these recorded ticks.
    pub fn inputs_in(&self, ticks: Range<u32>) -> Vec<[Input; MAX_PLAYERS]> {
        let ticks = ticks.start..ticks.end.min(self.length());
        let mut inputs = vec![[Input::default(); MAX_PLAYERS]; ticks.len()];
        for (player, track) in self.recorder.tracks.iter().enumerate() {
            let mut cursor = track.cursor_at(ticks.start);
            for tick in &mut inputs {
                tick[player] = track.read(&mut cursor);
            }
        }
        inputs
    }

    /// The run at the present tick.
    pub fn sim(&self) -> &Sim<G> {
        &self.sim
    }

    /// The tick at which the recording starts; see [`Replay::first_tick`].
    pub fn first_tick(&self) -> u32 {
        self.snapshots.first().ticks()
    }

    /// How many ticks are recorded. After a seek, some of them are later than the present.
    pub fn length(&self) -> u32 {
        self.recorder.ticks
    }

    /// Plays a new tick. After a rewind, this drops the later ticks and marks the run as assisted.
    pub fn step(&mut self, inputs: &[Input], events: &mut Vec<G::Event>) {
        if self.sim.ticks() < self.length() {
            self.drop_later_ticks();
            self.mark_assisted();
        }
        self.is_stepping = true;
        self.recorder.step(&mut self.sim, inputs, events);
        self.is_stepping = false;
        self.snapshots.offer(&self.sim);
    }

    /// Plays the next recorded tick, if there is one.
    pub fn redo(&mut self, events: &mut Vec<G::Event>) -> bool {
        let has_next = self.sim.ticks() < self.length() && !self.sim.is_over();
        if has_next {
            let tracks = self.recorder.tracks.iter().zip(&mut self.cursors);
            self.inputs.clear();
            self.inputs.extend(tracks.map(|(track, cursor)| track.read(cursor)));
            self.sim.step(&self.inputs, events);
            self.snapshots.offer(&self.sim);
        }
        has_next
    }

    /// Goes to a tick, or to the nearest one that is recorded. A series of short seeks backwards,
    /// as from a held rewind key, plays only a few ticks for each.
    pub fn seek(&mut self, tick: u32) {
        while tick < self.first_tick()
            && let Some(old) = self.earlier.pop()
        {
            *self =
                Self { earlier: std::mem::take(&mut self.earlier), is_before_patch: true, ..old };
            self.mark_assisted();
        }
        let ticks_back = self.sim.ticks().saturating_sub(tick);
        let is_rewinding = (1..=MAX_STEP_TICKS).contains(&ticks_back);
        if !is_rewinding && tick != self.sim.ticks() {
            self.rewind_cache.clear();
        }
        let snapshot = self.snapshots.at_or_before(tick);
        let cached =
            self.rewind_cache.at_or_before(tick).filter(|sim| sim.ticks() > snapshot.ticks());
        self.sim.clone_from(cached.unwrap_or(snapshot));
        let from = self.sim.ticks();
        self.cursors = self.recorder.tracks.iter().map(|track| track.cursor_at(from)).collect();
        let mut events = Vec::new();
        while self.sim.ticks() < tick && self.redo(&mut events) {
            events.clear();
            if is_rewinding {
                self.rewind_cache.offer(&self.sim, tick, &self.snapshots);
            }
        }
        if is_rewinding {
            let tracks = &self.recorder.tracks;
            self.rewind_cache.prefetch(self.sim.ticks(), ticks_back, &mut self.snapshots, tracks);
        }
    }

    /// Marks the run as assisted: played with help, such as rewinding or slow motion.
    pub fn mark_assisted(&mut self) {
        self.recorder.assisted = true;
    }

    /// Whether the player had help. A run that is before its last recorded tick was rewound.
    pub fn is_assisted(&self) -> bool {
        self.recorder.assisted || self.sim.ticks() < self.length()
    }

    /// The replay up to the present. After a step has panicked, it ends with that tick's inputs.
    pub fn replay(&self) -> Replay {
        if self.is_stepping {
            return self.recorder.crash_replay(self.snapshots.first());
        }
        let mut recorder = self.recorder.clone();
        recorder.assisted = self.is_assisted();
        recorder.truncate(self.sim.ticks());
        recorder.replay(&self.sim)
    }

    /// The replay up to the present, with the state that continuing it after an update needs.
    pub fn save(&self) -> Replay {
        let end_state = G::MIGRATES_RUNS.then(|| to_cbor(self.sim.state()).into());
        Replay { end_state, ..self.replay() }
    }

    /// After a panic, drops the last `ticks` ticks. That does not count as a rewind.
    pub fn recover(&mut self, ticks: u32) {
        self.is_stepping = false;
        self.seek(self.sim.ticks().saturating_sub(ticks));
        self.drop_later_ticks();
    }

    fn drop_later_ticks(&mut self) {
        self.recorder.truncate(self.sim.ticks());
        self.snapshots.drop_after(self.sim.ticks());
        self.rewind_cache.clear();
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use serde::{Deserialize, Serialize};

    use super::*;
    use crate::replay::snapshots::{MAX_BYTES, MAX_COUNT};
    use crate::{Action, Rng, Tick};

    thread_local! {
        static TICKS_PLAYED: Cell<u32> = const { Cell::new(0) };
    }

    /// A game whose state depends on every input so far. Pressing down panics.
    #[derive(Clone, Serialize, Deserialize)]
    struct InputHash(u32);

    impl Game for InputHash {
        const NAME: &str = "input-hash";
        type Content = ();
        type Event = ();

        fn start(_: &Setup<()>) -> Self {
            Self(0)
        }

        fn step(&mut self, tick: &mut Tick<'_, Self>) {
            assert!(!tick.input(0).is_pressed(Action::DOWN), "a bug in the rules");
            TICKS_PLAYED.set(TICKS_PLAYED.get() + 1);
            self.0 = self.0.wrapping_mul(31).wrapping_add(tick.input(0).is_held(Action::UP).into());
        }
    }

    /// A run in which a key changes about seven times a second, with every tick's state.
    fn random_run(ticks: u32) -> (Timeline<InputHash>, Vec<u32>) {
        const KEYS: [Action; 4] = [Action::UP, Action::LEFT, Action::RIGHT, Action::new(0, "a")];
        let mut timeline =
            Timeline::<InputHash>::new(Sim::new(Setup::new::<InputHash>(())).unwrap());
        let mut rng = Rng::new(1);
        let mut input = Input::default();
        let mut states = vec![0];
        for _ in 0..ticks {
            let mut held = input.held;
            let key = *rng.pick(&KEYS).unwrap();
            held.set(key, held.contains(key) != rng.chance(0.12));
            input = input.then_holding(held);
            timeline.step(&[input], &mut Vec::new());
            states.push(timeline.sim().state().0);
        }
        (timeline, states)
    }

    #[test]
    fn an_hour_long_replay_is_small_and_seeks_anywhere_with_a_bounded_snapshot_count() {
        let (timeline, states) = random_run(60 * 60 * 60);
        let bytes = timeline.replay().to_bytes().unwrap();
        assert!(bytes.len() < 120_000, "{}", bytes.len());

        let mut loaded = Timeline::<InputHash>::load(&Replay::from_bytes(&bytes).unwrap()).unwrap();
        let mut rng = Rng::new(2);
        for tick in (0..200).map(|_| rng.below(216_001)) {
            assert!(tick - loaded.snapshots.at_or_before(tick).ticks() < 2000);
            loaded.seek(tick);
            assert_eq!(loaded.sim().state().0, states[tick as usize]);
            assert_eq!(loaded.snapshots.count(), MAX_COUNT);
        }
    }

    /// A state that counts its ticks, and claims to take a twentieth of the budget.
    #[derive(Clone, Serialize, Deserialize)]
    struct Large(u32);

    impl Game for Large {
        const NAME: &str = "large";
        type Content = ();
        type Event = ();

        fn start(_: &Setup<()>) -> Self {
            Self(0)
        }

        fn step(&mut self, _: &mut Tick<'_, Self>) {
            self.0 += 1;
        }

        fn snapshot_bytes(&self) -> usize {
            MAX_BYTES / 20
        }
    }

    #[test]
    fn a_large_state_keeps_only_the_snapshots_that_fit_the_budget() {
        let mut timeline = Timeline::<Large>::new(Sim::new(Setup::new::<Large>(())).unwrap());
        for _ in 0..20_000 {
            timeline.step(&[], &mut Vec::new());
            assert!(timeline.snapshots.count() <= 20);
        }
        assert_eq!(timeline.snapshots.at_or_before(19_900).ticks(), 19_860);
        for tick in [7, 12_345, 19_999, 0] {
            timeline.seek(tick);
            assert_eq!((timeline.sim().state().0, timeline.snapshots.count()), (tick, 20));
        }
    }

    #[test]
    fn a_held_rewind_plays_a_few_ticks_for_each_step() {
        for step in [1, 3, 7] {
            let (mut timeline, states) = random_run(1019);
            timeline.seek(1019 - step);
            while timeline.sim().ticks() > 0 {
                let tick = timeline.sim().ticks().saturating_sub(step);
                TICKS_PLAYED.set(0);
                timeline.seek(tick);
                assert_eq!(timeline.sim().state().0, states[tick as usize]);
                assert!(TICKS_PLAYED.get() <= step + 4, "{} at {tick}", TICKS_PLAYED.get());
            }
        }
    }

    #[test]
    fn any_mix_of_rewinding_seeking_and_playing_anew_reaches_the_right_states() {
        let (mut timeline, mut states) = random_run(400);
        let mut rng = Rng::new(3);
        for _ in 0..5000 {
            let now = timeline.sim().ticks();
            match rng.below(40) {
                0 => timeline.seek(rng.below(timeline.length() + 1)),
                1 => {
                    states.truncate(now as usize + 1);
                    for _ in 0..rng.below(300) {
                        let input = if rng.chance(0.5) { Action::UP } else { Action::LEFT };
                        timeline.step(&[Input::pressing(input)], &mut Vec::new());
                        states.push(timeline.sim().state().0);
                    }
                    timeline.recover(0);
                }
                2..10 => _ = timeline.redo(&mut Vec::new()),
                _ => timeline.seek(now.saturating_sub(rng.below(8))),
            }
            assert_eq!(timeline.sim().state().0, states[timeline.sim().ticks() as usize]);
        }
    }

    #[test]
    fn playing_after_a_rewind_replaces_the_later_ticks_and_marks_the_run_assisted() {
        let (mut timeline, states) = random_run(500);
        assert!(!timeline.replay().is_assisted());
        timeline.seek(130);
        for _ in 0..200 {
            timeline.step(&[Input::pressing(Action::UP)], &mut Vec::new());
        }
        let replay = timeline.replay();
        let end = timeline.sim().hash();
        assert!(replay.is_assisted() && replay.verify::<InputHash>().unwrap().hash() == end);
        timeline.seek(129);
        assert_eq!(timeline.sim().state().0, states[129]);
        timeline.seek(u32::MAX);
        assert_eq!((timeline.sim().ticks(), timeline.sim().hash()), (330, end));
    }

    #[test]
    fn after_a_panic_the_replay_panics_in_the_same_tick() {
        use std::panic::{AssertUnwindSafe, catch_unwind};
        let (mut timeline, _) = random_run(119);
        let step = || timeline.step(&[Input::pressing(Action::DOWN)], &mut Vec::new());
        assert!(catch_unwind(AssertUnwindSafe(step)).is_err());
        let replay = Replay::from_bytes(&timeline.replay().to_bytes().unwrap()).unwrap();
        assert_eq!(replay.end().ticks, 120);
        assert!(catch_unwind(|| replay.verify::<InputHash>().is_ok()).is_err());
    }
}
