//! A match under way.
//!
//! The run records only ticks for which both inputs are known, so it is an ordinary replay. What is
//! shown is its prediction: the same state, played on with guesses at the other's input.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use coinop_assets::{Error, Result};
use coinop_core::{Action, Actions, Input, Outcome, Replay, StateHash, TICKS_PER_SECOND};
use ggrs::{GgrsEvent, GgrsRequest, Message, P2PSession, PlayerType, SessionBuilder};

use super::packet::{Packet, Token, Wire, Word};
use super::{Health, Parting, vetting};
use crate::cabinet::Run;

/// Play stops when it is this many ticks past what is known.
const MOST_PREDICTED: usize = 16;
const HASHES_KEPT: usize = 600;
const REPORT_INTERVAL: Duration = Duration::from_millis(40);
/// With no tick confirmed, it says that it is waiting after the first, and goes on alone after the
/// second. At the start there is more time, to load the game.
const WAITING_AFTER: Duration = Duration::from_millis(500);
const PATIENCE: Duration = Duration::from_secs(5);
const LOADING_TIME: Duration = Duration::from_secs(10);
/// A last word is not acknowledged, so it is said this often.
const LAST_WORDS: usize = 5;
/// A side that is ahead waits one tick in this many, for at most that many.
const EASING: u32 = 8;

struct Rules;

impl ggrs::Config for Rules {
    type Input = Input;
    type InputPredictor = Self;
    type State = ();
    type Address = ();
}

impl ggrs::InputPredictor<Input> for Rules {
    /// What is held stays held, and nothing new happens.
    fn predict(mut last: Input) -> Input {
        (last.pressed, last.command) = (Actions::NONE, None);
        last
    }
}

/// ggrs's end of the way to the wire.
struct Hatch(Sender<Message>, Receiver<Message>);

impl ggrs::NonBlockingSocket<()> for Hatch {
    fn send_to(&mut self, message: &Message, (): &()) {
        // The other end lives as long as the session.
        let _ = self.0.send(message.clone());
    }

    fn receive_all_messages(&mut self) -> Vec<((), Message)> {
        self.1.try_iter().map(|message| ((), message)).collect()
    }
}

/// One player's place in a match, which goes on with the other standing still if they part.
pub(crate) struct Match {
    seat: usize,
    allowed: Actions,
    /// The run ends at this tick, if not before.
    pub(crate) limit: u32,
    link: Option<Box<Link>>,
}

struct Link {
    wire: Wire,
    peer: SocketAddr,
    token: Token,
    session: P2PSession<Rules>,
    hatch: Hatch,
    /// The last tick that this player has given an input for.
    given: i32,
    /// Both inputs for each tick that has been shown but not recorded.
    pending: Vec<[Input; 2]>,
    /// The newest message with inputs. ggrs is slow to send it again when play has stopped.
    last_inputs: Option<Word>,
    /// Of the latest confirmed ticks.
    hashes: VecDeque<(u32, StateHash)>,
    /// The other's report that is yet to be compared, and the last tick that it has confirmed.
    claim: Option<(u32, StateHash)>,
    reached: u32,
    ticks_to_wait: u32,
    /// The deepest rollback in the last second, and in this one.
    rollbacks: [u32; 2],
    last_report: Instant,
    last_progress: Instant,
}

impl Match {
    pub(super) fn new((wire, peer, token): (Wire, SocketAddr, Token), seat: usize, delay: u8, actions: &[Action]) -> Result<Self> {
        let ((to_session, incoming), (outgoing, from_session)) = (channel(), channel());
        let builder = SessionBuilder::new()
            .with_max_prediction_window(MOST_PREDICTED)
            .with_input_delay(delay.into())
            .with_disconnect_timeout(10 * LOADING_TIME);
        let session = (builder.add_player(PlayerType::Local, seat))
            .and_then(|builder| builder.add_player(PlayerType::Remote(()), 1 - seat))
            .and_then(|builder| builder.start_p2p_session(Hatch(outgoing, incoming)));
        let link = Link {
            wire,
            peer,
            token,
            session: session.map_err(Error::new)?,
            hatch: Hatch(to_session, from_session),
            given: ggrs::NULL_FRAME,
            pending: Vec::new(),
            last_inputs: None,
            hashes: VecDeque::new(),
            claim: None,
            reached: 0,
            ticks_to_wait: 0,
            rollbacks: [0; 2],
            last_report: Instant::now(),
            last_progress: Instant::now(),
        };
        Ok(Self { seat, allowed: actions.iter().copied().collect(), limit: Replay::MAX_TICKS, link: Some(Box::new(link)) })
    }

    /// Which of the two players is at this machine.
    pub(crate) fn seat(&self) -> usize {
        self.seat
    }

    /// `None` once the two have parted.
    pub(crate) fn health(&self) -> Option<Health> {
        let link = self.link.as_ref()?;
        let ping = link.session.network_stats(1 - self.seat).map_or(0, |stats| stats.ping);
        Some(Health {
            ping: Duration::from_millis(ping as u64),
            rollback: link.rollbacks[0].max(link.rollbacks[1]),
            is_waiting: link.last_progress.elapsed() > WAITING_AFTER,
        })
    }

    pub(crate) fn has_ended(&self, run: &dyn Run) -> bool {
        run.status().outcome != Outcome::Playing || run.status().ticks >= self.limit
    }

    /// Sends and receives. When the two part, it says why.
    pub(crate) fn poll(&mut self, run: &mut dyn Run) -> Option<Parting> {
        let has_ended = self.has_ended(run);
        let link = self.link.as_mut()?;
        let parting = match link.exchange() {
            Some(Parting::Desync(tick)) => Parting::Desync(tick),
            Some(_) if has_ended => Parting::Finished,
            None if has_ended && link.reached >= run.status().ticks => Parting::Finished,
            other => other?,
        };
        if let Parting::Desync(tick) = parting {
            (0..LAST_WORDS).for_each(|_| link.say(Word::Desync { tick }));
        } else {
            // What has been shown stands.
            let room = (self.limit - run.status().ticks) as usize;
            link.pending.iter().take(room).for_each(|inputs| run.confirm(inputs));
        }
        run.stop_predicting();
        self.link = None;
        Some(parting)
    }

    /// Whether to let this tick's time pass unplayed, so that the other can catch up.
    pub(crate) fn should_wait(&mut self) -> bool {
        let Some(link) = self.link.as_mut().filter(|link| link.ticks_to_wait > 0) else { return false };
        link.ticks_to_wait -= 1;
        link.ticks_to_wait.is_multiple_of(EASING)
    }

    /// Plays a tick if it can, and says whether anything moved on. `input` is asked only when its
    /// answer will be used, so that no press is lost.
    pub(crate) fn tick(&mut self, run: &mut dyn Run, input: impl FnOnce(&mut dyn Run) -> Input) -> bool {
        if self.has_ended(run) {
            return false;
        }
        let Some(link) = &mut self.link else {
            let mut inputs = [Input::default(); 2];
            inputs[self.seat] = input(run);
            run.step(&inputs);
            return true;
        };
        let (before, recorded) = (link.session.current_frame(), run.status().ticks);
        if link.session.current_state() != ggrs::SessionState::Running {
            return false;
        }
        if std::mem::replace(&mut link.given, before) != before {
            link.session.add_local_input(self.seat, input(run)).expect("the seat is the local one");
        }
        let mut is_corrected = false;
        for request in link.session.advance_frame().unwrap_or_default() {
            match request {
                // Every state can be had from the recorded one, so ggrs need keep none.
                GgrsRequest::SaveGameState { cell, frame } => cell.save(frame, None, None),
                GgrsRequest::LoadGameState { frame, .. } => {
                    link.pending.truncate((frame as u32 - recorded) as usize);
                    link.rollbacks[1] = link.rollbacks[1].max((before - frame) as u32);
                    is_corrected = true;
                }
                GgrsRequest::AdvanceFrame { inputs } => link.pending.push([0, 1].map(|seat| {
                    let mut input = inputs[seat].0;
                    (input.held, input.pressed) = (input.held & self.allowed, input.pressed & self.allowed);
                    input
                })),
            }
        }
        link.pass_on_messages();
        run.predict(&link.pending, is_corrected);
        link.confirm(run, self.limit);
        link.session.current_frame() > before || run.status().ticks > recorded
    }
}

impl Link {
    fn say(&self, word: Word) {
        self.wire.send(&Packet::Match { token: self.token, word }, self.peer);
    }

    fn confirm(&mut self, run: &mut dyn Run, limit: u32) {
        let known = ((self.session.confirmed_frame() + 1) as u32).min(limit);
        while run.status().ticks < known && run.status().outcome == Outcome::Playing && !self.pending.is_empty() {
            run.confirm(&self.pending.remove(0));
            let tick = run.status().ticks;
            self.hashes.pop_front_if(|oldest| (tick - oldest.0) as usize >= HASHES_KEPT);
            self.hashes.push_back((tick, run.hash()));
            self.last_progress = Instant::now();
            if tick.is_multiple_of(TICKS_PER_SECOND) {
                self.rollbacks = [self.rollbacks[1], 0];
                self.report();
            }
        }
    }

    fn exchange(&mut self) -> Option<Parting> {
        let mut parting = None;
        for (packet, from) in self.wire.receive() {
            let Packet::Match { token, word } = packet else { continue };
            match word {
                _ if (token, from) != (self.token, self.peer) => {}
                Word::Rollback(bytes) => {
                    let message = vetting::vet(&bytes, self.session.current_frame());
                    message.into_iter().for_each(|message| ggrs::NonBlockingSocket::send_to(&mut self.hatch, &message, &()));
                }
                Word::Confirmed { tick, hash } => {
                    self.reached = self.reached.max(tick);
                    // A side that is always behind would never compare, if it took each newer one.
                    self.claim = self.claim.or(Some((tick, hash)));
                    if let Some(desync) = self.compare() {
                        return Some(desync);
                    }
                }
                Word::Desync { tick } => return Some(Parting::Desync(tick)),
                Word::Bye => parting = Some(Parting::Left),
            }
        }
        self.session.poll_remote_clients();
        self.pass_on_messages();
        for event in self.session.events() {
            match event {
                GgrsEvent::WaitRecommendation { skip_frames } => self.ticks_to_wait = skip_frames.min(EASING) * EASING,
                GgrsEvent::Disconnected { .. } => parting = Some(Parting::FellSilent),
                _ => {}
            }
        }
        if self.last_report.elapsed() >= REPORT_INTERVAL {
            self.report();
        }
        let patience = if self.hashes.is_empty() { LOADING_TIME } else { PATIENCE };
        self.compare().or(parting).or((self.last_progress.elapsed() > patience).then_some(Parting::FellSilent))
    }

    fn compare(&mut self) -> Option<Parting> {
        let latest = self.hashes.back()?.0;
        let (tick, theirs) = self.claim.take_if(|claim| claim.0 <= latest)?;
        let &(_, ours) = self.hashes.iter().rfind(|own| own.0 == tick)?;
        (ours != theirs).then_some(Parting::Desync(tick))
    }

    fn report(&mut self) {
        let confirmed = self.hashes.back().map(|&(tick, hash)| Word::Confirmed { tick, hash });
        self.last_inputs.clone().into_iter().chain(confirmed).for_each(|word| self.say(word));
        self.last_report = Instant::now();
    }

    fn pass_on_messages(&mut self) {
        for bytes in self.hatch.1.try_iter().filter_map(|message| bincode::serialize(&message).ok()) {
            if vetting::holds_inputs(&bytes) {
                self.last_inputs = Some(Word::Rollback(bytes.clone()));
            }
            self.say(Word::Rollback(bytes));
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        (0..LAST_WORDS).for_each(|_| self.report());
        (0..LAST_WORDS).for_each(|_| self.say(Word::Bye));
    }
}
