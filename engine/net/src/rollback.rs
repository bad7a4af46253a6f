//! One ggrs session: a fixed set of players who exchange inputs and predict those that are late.
//!
//! ggrs lets nobody join a session, so a match has a new one whenever a player drops or returns.

use std::sync::mpsc::{Receiver, Sender, channel};

use coinop_core::{Actions, Input, MAX_PLAYERS, WireInput};
use ggrs::{
    GgrsEvent, GgrsRequest, Message, NonBlockingSocket, P2PSession, PlayerType, SessionBuilder,
    SessionState,
};
use web_time::{Duration, Instant};

use crate::mailbox::encode;
use crate::protocol::{HEARTBEAT_INTERVAL, RollbackMessage, SessionId};
use crate::validation;

/// Play stalls when it is this far past the last tick for which every input is known.
const MAX_PREDICTED_TICKS: usize = 16;
/// ggrs fills an input delay with blank inputs, which would release a held button. A session
/// therefore starts with this many frames that are no ticks. It is also the longest delay.
const LEAD_IN_FRAMES: i32 = 8;
/// The lobby decides who has dropped, so ggrs must never.
const NO_TIMEOUT: Duration = Duration::from_secs(24 * 60 * 60);
/// A player who is ahead skips one tick in every `SKIP_INTERVAL_TICKS`, up to this many in all.
const MAX_SKIPPED_TICKS: u32 = 8;
const SKIP_INTERVAL_TICKS: u32 = 8;

pub(crate) type Inputs = [Input; MAX_PLAYERS];

struct GgrsConfig;

impl ggrs::Config for GgrsConfig {
    type Input = WireInput;
    type InputPredictor = Self;
    type State = ();
    /// A player's index in the match.
    type Address = usize;
}

impl ggrs::InputPredictor<WireInput> for GgrsConfig {
    /// Predicts that held actions stay held, with no new press or command.
    fn predict(last: WireInput) -> WireInput {
        let mut last = Input::from(last);
        last.pressed = Actions::NONE;
        last.command = None;
        last.into()
    }
}

/// One end of an in-memory channel that implements ggrs's socket trait. ggrs owns the other.
struct ChannelSocket(Sender<(usize, Message)>, Receiver<(usize, Message)>);

impl NonBlockingSocket<usize> for ChannelSocket {
    fn send_to(&mut self, message: &Message, player: &usize) {
        // Sending cannot fail, because the other end lives as long as the session.
        let _ = self.0.send((*player, message.clone()));
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        self.1.try_iter().collect()
    }
}

/// What to do to the list of predicted ticks.
pub(crate) enum Step {
    /// Forget this tick and those after it.
    RollBackTo(u32),
    Append(Inputs),
}

pub(crate) struct RollbackSession {
    pub(crate) id: SessionId,
    /// The match's players who take part. ggrs knows each by their position in this list.
    pub(crate) players: Vec<usize>,
    /// Every input before this tick is known, and is in the steps that have been returned.
    pub(crate) known_tick: u32,
    first_tick: u32,
    local_handle: usize,
    delay: i32,
    ggrs: P2PSession<GgrsConfig>,
    socket: ChannelSocket,
    /// The newest message with inputs for each player, and when it was last sent. It is repeated,
    /// because ggrs resends slowly in a stall.
    last_inputs: [Option<(Vec<u8>, Instant)>; MAX_PLAYERS],
    /// The frame of each player's newest input. It is `None` until ggrs has shaken hands with them.
    newest_frames: [Option<i32>; MAX_PLAYERS],
    /// A player whom ggrs has disconnected for acknowledging nothing. It cannot safely go on then.
    failed_player: Option<usize>,
    /// While this is above zero, this player skips some ticks so that the others can catch up.
    slowdown_ticks: u32,
}

impl RollbackSession {
    /// Returns `None` if the local player is not one of `players`.
    pub(crate) fn new(
        id: SessionId,
        players: Vec<usize>,
        local_player: usize,
        first_tick: u32,
        delay: u8,
    ) -> Option<Self> {
        let delay = i32::from(delay).min(LEAD_IN_FRAMES);
        let local_handle = players.iter().position(|&player| player == local_player)?;
        let mut builder = SessionBuilder::new().with_num_players(players.len()).ok()?;
        for (handle, &player) in players.iter().enumerate() {
            let is_local = handle == local_handle;
            let kind = if is_local { PlayerType::Local } else { PlayerType::Remote(player) };
            builder = builder.add_player(kind, handle).ok()?;
        }
        let (to_ggrs, incoming) = channel();
        let (outgoing, from_ggrs) = channel();
        let ggrs = builder
            .with_max_prediction_window(MAX_PREDICTED_TICKS)
            .with_input_delay(delay as usize)
            .with_disconnect_timeout(NO_TIMEOUT)
            .start_p2p_session(ChannelSocket(outgoing, incoming));
        Some(Self {
            id,
            players,
            known_tick: first_tick,
            first_tick,
            local_handle,
            delay,
            ggrs: ggrs.ok()?,
            socket: ChannelSocket(to_ggrs, from_ggrs),
            last_inputs: Default::default(),
            newest_frames: Default::default(),
            failed_player: None,
            slowdown_ticks: 0,
        })
    }

    pub(crate) fn receive(&mut self, RollbackMessage { session, peer, bytes }: RollbackMessage) {
        if session == self.id
            && let Some(handle) = self.players.iter().position(|&player| player == peer)
            && let Some(message) = validation::decode_if_safe(&bytes, self.ggrs.current_frame())
        {
            self.socket.send_to(&message, &peer);
            let newest = &mut self.newest_frames[peer];
            *newest = validation::newest_frame(&bytes, handle).max(*newest);
        }
    }

    /// Lets ggrs handle what it has received, and returns what it has to send.
    pub(crate) fn take_outgoing(&mut self, now: Instant) -> Vec<RollbackMessage> {
        self.ggrs.poll_remote_clients();
        for event in self.ggrs.events() {
            match event {
                GgrsEvent::WaitRecommendation { skip_frames } => {
                    self.slowdown_ticks = skip_frames.min(MAX_SKIPPED_TICKS) * SKIP_INTERVAL_TICKS;
                }
                GgrsEvent::Synchronized { addr } => {
                    self.newest_frames[addr].get_or_insert(ggrs::NULL_FRAME);
                }
                GgrsEvent::Disconnected { addr } => self.failed_player = Some(addr),
                _ => {}
            }
        }
        let session = self.id;
        let mut outgoing = Vec::new();
        let mut is_new = [false; MAX_PLAYERS];
        for (peer, message) in self.socket.receive_all_messages() {
            let bytes = encode(&message);
            // Each message holds every input that is not yet acknowledged, so only the last is sent.
            if validation::has_inputs(&bytes) {
                self.last_inputs[peer] = Some((bytes, now));
                is_new[peer] = true;
            } else {
                outgoing.push(RollbackMessage { session, peer, bytes });
            }
        }
        for (peer, last) in self.last_inputs.iter_mut().enumerate() {
            if let Some((bytes, sent_at)) = last
                && (is_new[peer] || now - *sent_at >= HEARTBEAT_INTERVAL)
            {
                *sent_at = now;
                outgoing.push(RollbackMessage { session, peer, bytes: bytes.clone() });
            }
        }
        outgoing
    }

    /// In a session that has stalled, whether a remote player is the cause.
    pub(crate) fn is_held_up_by(&self, player: usize) -> bool {
        let is_behind = |newest| newest <= self.ggrs.current_frame() - MAX_PREDICTED_TICKS as i32;
        match self.failed_player {
            Some(failed) => failed == player,
            None => {
                self.players.contains(&player) && self.newest_frames[player].is_none_or(is_behind)
            }
        }
    }

    pub(crate) fn should_skip_tick(&mut self) -> bool {
        let should_skip = self.slowdown_ticks % SKIP_INTERVAL_TICKS == 1;
        self.slowdown_ticks = self.slowdown_ticks.saturating_sub(1);
        should_skip
    }

    /// Tries to play one more frame. `local_input` gives the input for a tick, and may be asked for
    /// the same tick again. Returns `None` if nothing at all has moved.
    pub(crate) fn advance(&mut self, local_input: impl FnOnce(u32) -> Input) -> Option<Vec<Step>> {
        if self.ggrs.current_state() != SessionState::Running || self.failed_player.is_some() {
            return None;
        }
        let mut frame = self.ggrs.current_frame();
        let before = (frame, self.known_tick);
        let input = self.tick_of(frame + self.delay).map(local_input).unwrap_or_default();
        self.ggrs.add_local_input(self.local_handle, input.into()).ok()?;
        let mut steps = Vec::new();
        for request in self.ggrs.advance_frame().ok()? {
            match request {
                // Every state can be rebuilt from the recorded one, so ggrs stores none.
                GgrsRequest::SaveGameState { cell, frame } => cell.save(frame, None, None),
                GgrsRequest::LoadGameState { frame: loaded, .. } => {
                    frame = loaded;
                    steps.push(Step::RollBackTo(self.tick_of(frame).unwrap_or(self.first_tick)));
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    let mut by_player = Inputs::default();
                    for (&player, (input, _)) in self.players.iter().zip(inputs) {
                        by_player[player] = input.into();
                    }
                    steps.extend(self.tick_of(frame).map(|_| Step::Append(by_player)));
                    frame += 1;
                }
            }
        }
        let known_frame = (self.ggrs.confirmed_frame() + 1).min(frame);
        self.known_tick = self.tick_of(known_frame).unwrap_or(self.first_tick);
        (!steps.is_empty() || (frame, self.known_tick) != before).then_some(steps)
    }

    fn tick_of(&self, frame: i32) -> Option<u32> {
        u32::try_from(frame - LEAD_IN_FRAMES).ok().map(|ticks| self.first_tick + ticks)
    }
}
