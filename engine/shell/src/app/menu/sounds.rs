//! The clicks that menus make.

use coinop_assets::{Assets, Handle, Result, Sound, embed_assets};
use coinop_scene::Sounds;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Cue {
    Move,
    Confirm,
    Back,
}

/// Holds cues from the events between frames until the next frame's sounds are gathered.
#[derive(Debug)]
pub(crate) struct MenuSounds {
    sounds: [Handle<Sound>; 3],
    waiting: Option<Cue>,
}

impl MenuSounds {
    pub(crate) fn load(assets: &mut Assets) -> Result<Self> {
        assets.use_source(&embed_assets!());
        let sounds =
            [assets.load("move.wav")?, assets.load("confirm.wav")?, assets.load("back.wav")?];
        Ok(Self { sounds, waiting: None })
    }

    pub(crate) fn cue(&mut self, cue: Cue) {
        self.waiting = Some(cue);
    }

    pub(crate) fn play(&mut self, sounds: &mut Sounds) {
        if let Some(cue) = self.waiting.take() {
            sounds.play(self.sounds[cue as usize]);
        }
    }
}
