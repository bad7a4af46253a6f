//! Plays sounds and music.

use coinop::math::{vec2, vec3};
use coinop::{Bus, Ducking, Handle, Sound, Sounds, Voice};

use super::assets::{self, SoundRef};
use crate::binding::Module;
use crate::host::Phase;
use crate::vm::{Lua, LuaResult};

const SOUND_COST: usize = 10_000;
/// A script cannot be much louder than the player's volume setting.
const MAX_VOLUME: f32 = 4.0;

options! {
    struct VoiceOptions {
        /// The default is 1.
        volume: f32,
        /// A factor on its speed: 2 is an octave up.
        pitch: f32,
        /// From -1, left, to 1, right.
        pan: f32,
        /// Places it, so that it is heard from the camera.
        x: f32,
        y: f32,
        z: f32,
        /// A factor on how far a placed sound carries.
        reach: f32,
        /// The name of the bus to play it on.
        bus: String,
    }

    struct MusicOptions {
        volume: f32,
        pitch: f32,
        /// The seconds over which it replaces other music.
        crossfade: f32,
    }
}

pub(super) fn module() -> Module {
    Module::new("audio", "Plays sounds from `coinop.sound`.")
        .only_in(&[Phase::Update])
        .with("play(sound, options)", "Plays a sound once.", |lua: &mut Lua, sound, options| {
            start(lua, sound, options, Sounds::play)
        })
        .with(
            "sustain(sound, options)",
            "Loops a sound, while it is called in every frame.",
            |lua: &mut Lua, sound, options| start(lua, sound, options, Sounds::sustain),
        )
        .with("music(sound, options)", "Plays music, while it is called in every frame.", music)
        .with(
            "volume(bus, volume)",
            "Sets the volume of \"music\", \"effects\" or a bus of your own, for this frame.",
            |lua: &mut Lua, name: String, volume: f32| {
                lua.charge(SOUND_COST)?;
                lua.view()
                    .sounds
                    .bus_volume(Bus::new(lua.host.intern(&name)?), volume.clamp(0.0, MAX_VOLUME));
                Ok(())
            },
        )
        .with(
            "duck(bus, volume)",
            "Fades a bus down, while it is called in every frame.",
            |lua: &mut Lua, name: String, volume: f32| {
                lua.charge(SOUND_COST)?;
                lua.view()
                    .sounds
                    .duck(Ducking::new(Bus::new(lua.host.intern(&name)?), volume.clamp(0.0, 1.0)));
                Ok(())
            },
        )
}

fn start(
    lua: &mut Lua,
    sound: SoundRef,
    options: Option<VoiceOptions>,
    add: fn(&mut Sounds, Handle<Sound>) -> &mut Voice,
) -> LuaResult<()> {
    lua.charge(SOUND_COST)?;
    let view = &mut *lua.view();
    let Some(&sound) = assets::sound(&view.assets, sound) else { return Ok(()) };
    let options = options.unwrap_or_default();
    let voice = add(&mut view.sounds, sound);
    apply!(voice, options, volume, pitch, pan, reach);
    voice.volume = voice.volume.clamp(0.0, MAX_VOLUME);
    if let Some(name) = &options.bus {
        voice.bus(Bus::new(lua.host.intern(name)?));
    }
    match (options.x, options.y.unwrap_or(0.0), options.z) {
        (Some(x), y, Some(z)) => _ = voice.at_3d(vec3(x, y, z)),
        (Some(x), y, None) => _ = voice.at(vec2(x, y)),
        (None, ..) => {}
    }
    Ok(())
}

fn music(lua: &mut Lua, sound: SoundRef, options: Option<MusicOptions>) -> LuaResult<()> {
    let view = &mut *lua.view();
    if let Some(&sound) = assets::sound(&view.assets, sound) {
        let options = options.unwrap_or_default();
        let music = view
            .sounds
            .play_music(sound)
            .volume(options.volume.unwrap_or(1.0).clamp(0.0, MAX_VOLUME));
        apply!(music, options, pitch, crossfade);
    }
    Ok(())
}
