//! Effects answer events. The music follows the state.

use coinop::{Assets, Handle, Phase, Result, Sound, Sounds};

use super::{Frame, banners};
use crate::rules::{Act, FIELD, Prize, Tune, What};

const TUNES: [&str; 4] = ["sea.ogg", "canyon.ogg", "ice.ogg", "boss.ogg"];
/// By [`Cue`]: its file, and the seconds for which it will not sound again.
const CUES: [(&str, f32); 12] = [
    ("shot.wav", 0.05),
    ("hit.wav", 0.07),
    ("graze.wav", 0.05),
    ("volley.wav", 0.11),
    ("medal.wav", 0.04),
    ("prize.ogg", 0.1),
    ("struck.wav", 0.1),
    ("pop.wav", 0.05),
    ("boom.ogg", 0.15),
    ("bomb.ogg", 0.3),
    ("siren.ogg", 4.0),
    ("fanfare.ogg", 2.0),
];
/// An enemy at least this wide, in pixels, booms where a smaller one pops.
const LARGE: f32 = 60.0;

#[derive(Clone, Copy, PartialEq)]
enum Cue {
    Shot,
    Hit,
    Graze,
    Volley,
    Medal,
    Prize,
    Struck,
    Pop,
    Boom,
    Bomb,
    Siren,
    Fanfare,
}

pub(super) struct Audio {
    tunes: Vec<Handle<Sound>>,
    /// Each cue's sound, and the time from which it may be played.
    cues: Vec<(Handle<Sound>, f32)>,
}

impl Audio {
    pub(super) fn load(assets: &mut Assets) -> Result<Self> {
        Ok(Self {
            tunes: TUNES.iter().map(|path| assets.load(path)).collect::<Result<_>>()?,
            cues: CUES.iter().map(|cue| Ok((assets.load(cue.0)?, 0.0))).collect::<Result<_>>()?,
        })
    }

    pub(super) fn update(&mut self, frame: &Frame<'_>, wreck_burst: bool, sounds: &mut Sounds) {
        let (game, stage) = (frame.state, frame.state.stage(frame.setup));
        let mut play = |cue: Cue, x: f32| {
            let (sound, free_from) = &mut self.cues[cue as usize];
            if frame.time >= *free_from {
                *free_from = frame.time + CUES[cue as usize].1;
                // Noises that come in bursts would drone at one pitch.
                let varies = matches!(cue, Cue::Shot | Cue::Hit | Cue::Pop | Cue::Graze);
                let pitch = if varies { 1.0 + 0.08 * (frame.time * 91.0).sin() } else { 1.0 };
                sounds.play(*sound).pitch(pitch).pan((x / FIELD.max.x - 0.5).clamp(-0.5, 0.5));
            }
        };
        for event in frame.events {
            if let Some(cue) = cue_for(event.what) {
                play(cue, event.place.x);
            }
        }
        if wreck_burst {
            play(Cue::Bomb, FIELD.centre().x);
        }
        let warning = banners::coming_boss(frame).filter(|_| frame.phase == Phase::Playing);
        if warning.is_some() {
            play(Cue::Siren, FIELD.centre().x);
        }

        let tune = match game.progress.act {
            Act::Tally => Tune::Silence,
            Act::Ending | Act::Won => Tune::Sea,
            _ if stage.tune == Tune::Silence || warning.is_some() => Tune::Silence,
            _ if banners::is_boss_battle(frame) => Tune::Boss,
            _ => stage.tune,
        };
        if let Some(&tune) = self.tunes.get(tune as usize) {
            sounds.play_music(tune).volume(if game.progress.act == Act::Lost { 0.4 } else { 1.0 });
        }
    }
}

fn cue_for(what: What) -> Option<Cue> {
    Some(match what {
        What::Fired => Cue::Shot,
        What::ShotLanded => Cue::Hit,
        What::EnemyFired => Cue::Volley,
        What::Destroyed(kind) if kind.traits().size.x < LARGE => Cue::Pop,
        What::Destroyed(_) | What::PhaseEnded { .. } | What::PlaneLost => Cue::Boom,
        What::Grazed => Cue::Graze,
        What::Collected { prize: Prize::Medal, .. } => Cue::Medal,
        What::Collected { .. } | What::ExtraPlane => Cue::Prize,
        What::Bombed => Cue::Bomb,
        What::Struck => Cue::Struck,
        What::StageCleared => Cue::Fanfare,
        What::BulletCancelled | What::PatternStopped(_) => return None,
    })
}
