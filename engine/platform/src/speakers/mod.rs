//! Sends the mixer's samples to the system's speakers, for as long as it has any.

#[cfg(not(target_os = "linux"))]
mod portable;
#[cfg(target_os = "linux")]
mod pulse;

use std::error::Error;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use coinop_audio::{Output, SAMPLE_RATE};
#[cfg(not(target_os = "linux"))]
use portable as device;
#[cfg(target_os = "linux")]
use pulse as device;

/// How often the thread looks up from waiting.
const TICK: Duration = Duration::from_millis(20);
const RETRY_AFTER: Duration = Duration::from_millis(500);
/// A device that has asked for nothing for this long is asleep, and the sound goes on without it.
const PATIENCE: Duration = Duration::from_millis(500);
/// After the whole machine has slept, no more than this is played through unheard.
const LONGEST_SKIP: Duration = Duration::from_secs(3);

/// Why there is no sound.
type Outage = Box<dyn Error>;

/// Plays an [`Output`] on a thread of its own until it is dropped.
pub(crate) struct Speakers(Arc<Feed>);

impl Speakers {
    pub(crate) fn start(output: Output) -> Self {
        Self::start_on(output, device::play)
    }

    /// `play` returns when the device is lost, or when the feed has ended.
    fn start_on(
        output: Output,
        play: impl Fn(&Arc<Feed>) -> Result<(), Outage> + Send + 'static,
    ) -> Self {
        let feed = Arc::new(Feed::new(output));
        let speakers = Self(feed.clone());
        let builder = thread::Builder::new().name("speakers".into());
        if let Err(error) = builder.spawn(move || keep_playing(&feed, play)) {
            tracing::warn!("playing without sound: no thread could be started ({error})");
        }
        speakers
    }
}

impl Drop for Speakers {
    /// The thread is not waited for, since a hung sound server would hold up quitting.
    fn drop(&mut self) {
        self.0.ended.store(true, Ordering::Relaxed);
    }
}

fn keep_playing(feed: &Arc<Feed>, play: impl Fn(&Arc<Feed>) -> Result<(), Outage>) {
    let mut has_warned = false;
    while !feed.has_ended() {
        let Err(outage) = play(feed) else { continue };
        if !std::mem::replace(&mut has_warned, true) {
            tracing::warn!("playing without sound: {outage}. {}", device::CURE);
        }
        let retry = Instant::now() + RETRY_AFTER;
        while Instant::now() < retry && !feed.has_ended() {
            thread::sleep(TICK);
            feed.skip_if_unheard_for(Duration::ZERO);
        }
    }
}

/// The mixer's output, kept moving in real time whether or not a device takes it.
struct Feed {
    playhead: Mutex<Playhead>,
    ended: AtomicBool,
}

struct Playhead {
    output: Output,
    last_heard: Instant,
    last_moved: Instant,
}

impl Feed {
    fn new(output: Output) -> Self {
        let now = Instant::now();
        let playhead = Playhead { output, last_heard: now, last_moved: now };
        Self { playhead: Mutex::new(playhead), ended: AtomicBool::new(false) }
    }

    fn has_ended(&self) -> bool {
        self.ended.load(Ordering::Relaxed)
    }

    /// Gives a device its next samples.
    fn fill(&self, interleaved_stereo: &mut [f32]) {
        let mut playhead = self.playhead();
        playhead.output.fill(interleaved_stereo);
        playhead.last_heard = Instant::now();
        playhead.last_moved = playhead.last_heard;
    }

    /// Throws away the sound that should have been heard by now, so that none of it comes late.
    fn skip_if_unheard_for(&self, patience: Duration) {
        let mut playhead = self.playhead();
        let now = Instant::now();
        if now - playhead.last_heard >= patience {
            let missed = (now - std::mem::replace(&mut playhead.last_moved, now)).min(LONGEST_SKIP);
            playhead.output.fill(&mut vec![0.0; frames_in(missed) * 2]);
        }
    }

    fn playhead(&self) -> MutexGuard<'_, Playhead> {
        self.playhead.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn frames_in(duration: Duration) -> usize {
    (duration.as_secs_f64() * f64::from(SAMPLE_RATE)).round() as usize
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use coinop_assets::{Assets, Sound};
    use coinop_audio::Mixer;
    use coinop_scene::Sounds;

    use super::*;

    #[test]
    fn sound_moves_on_without_a_device_and_the_device_is_tried_until_the_end() {
        let mut assets = Assets::default();
        let mut sounds = Sounds::default();
        sounds.play(assets.insert("short", Sound::new(SAMPLE_RATE, 1, vec![0.5; 480])));
        let (mut mixer, output) = Mixer::new();
        mixer.submit(&sounds, &assets);

        let (attempted, attempts) = mpsc::channel();
        let speakers = Speakers::start_on(output, move |_| {
            _ = attempted.send(());
            Err("there is no device".into())
        });
        assert_eq!(attempts.iter().take(2).count(), 2);
        let mut samples = [1.0; 1000];
        speakers.0.fill(&mut samples);
        assert_eq!(samples, [0.0; 1000], "the effect was over before anyone listened");

        drop(speakers);
        assert!(attempts.iter().count() <= 1, "the channel closes when the thread ends");
    }
}
