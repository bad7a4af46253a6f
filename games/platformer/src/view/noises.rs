//! What the ear gets in answer to each event.

use coinop::{Assets, Frame, Handle, Result, Sound, Sounds};

use crate::rules::{Event, HURRY_SECONDS, Kind, Platformer, Stage};

const FILES: [&str; 19] = [
    "jump.wav",
    "land.wav",
    "skid.wav",
    "coin.wav",
    "thud.wav",
    "break.wav",
    "stomp.wav",
    "kick.wav",
    "throw.wav",
    "spring.wav",
    "hurt.wav",
    "sprout.wav",
    "slam.wav",
    "croak.wav",
    "power.ogg",
    "lantern.ogg",
    "hurry.ogg",
    "died.ogg",
    "cleared.ogg",
];
/// The music's rate when time is short.
const HURRIED: f32 = 1.12;
/// Each stomp in a row is a whole tone higher.
const TONE: f32 = 1.1225;

pub(super) struct Noises {
    sounds: Vec<Handle<Sound>>,
    was_skidding: bool,
}

impl Noises {
    pub(super) fn load(assets: &mut Assets) -> Result<Self> {
        let sounds = FILES.iter().map(|path| assets.load(path)).collect::<Result<_>>()?;
        Ok(Self { sounds, was_skidding: false })
    }

    pub(super) fn update(
        &mut self,
        frame: &Frame<'_, Platformer>,
        music: Handle<Sound>,
        sounds: &mut Sounds,
    ) {
        let (progress, is_skidding) = (&frame.state.progress, frame.state.hero.skidding);
        let skid = (is_skidding && !self.was_skidding).then_some(("skid.wav", 1.0));
        self.was_skidding = is_skidding;
        for (file, pitch) in frame.events.iter().filter_map(sound_of).chain(skid) {
            let found = FILES.iter().zip(&self.sounds).find(|(name, _)| **name == file);
            found.into_iter().for_each(|(_, &sound)| _ = sounds.play(sound).pitch(pitch));
        }
        if progress.stage == Stage::Playing {
            let is_late =
                progress.seconds_left(frame.state.current(&frame.setup.content)) <= HURRY_SECONDS;
            sounds.play_music(music).pitch(if is_late { HURRIED } else { 1.0 }).crossfade(0.2);
        }
    }
}

/// A file and its playback rate.
fn sound_of(event: &Event) -> Option<(&'static str, f32)> {
    let file = match *event {
        Event::Stomped(_, chain) => return Some(("stomp.wav", TONE.powi(chain.min(6).into()))),
        Event::ExtraLife => return Some(("lantern.ogg", 1.5)),
        Event::BossHurt(_) => return Some(("croak.wav", 1.6)),
        Event::Knocked(actor) if actor.kind == Kind::Boss => return Some(("slam.wav", 0.6)),
        Event::Jumped => "jump.wav",
        Event::Landed => "land.wav",
        Event::Sprang(_) => "spring.wav",
        Event::Threw => "throw.wav",
        Event::Powered(_) => "power.ogg",
        Event::Hurt => "hurt.wav",
        Event::Died => "died.ogg",
        Event::Coin(_) | Event::Paid(_) => "coin.wav",
        Event::Thudded(_) | Event::Bumped(_) => "thud.wav",
        Event::Broke(_) => "break.wav",
        Event::Sprouted(_) => "sprout.wav",
        Event::Kicked(_) | Event::Knocked(_) => "kick.wav",
        Event::BossLeapt(_) => "croak.wav",
        Event::BossLanded(_) => "slam.wav",
        Event::Checkpoint(_) => "lantern.ogg",
        Event::Hurry => "hurry.ogg",
        Event::Cleared => "cleared.ogg",
        Event::Began | Event::Fizzled(_) | Event::Scored(..) => return None,
    };
    Some((file, 1.0))
}
