//! A small 2D and 3D game engine in which every game is a deterministic simulation.
//!
//! A game is two types. Its [`Game`] is the state and the rules that advance it by one tick. Its
//! [`View`] reads that state and describes a [`Scene`]. In return the engine gives it a window,
//! menus, replays, and a command line that runs it with no window at all.
//!
//! ```no_run
#![doc = include_str!("../examples/hello.rs")]
//! ```
//!
//! A larger game defines its levels, controls and bot in a [`Cabinet`], and passes that to
//! [`main`]. With default features off, the crate depends on no GPU or window library.

#[cfg(doctest)]
mod doc_tests;
mod host;
#[cfg(all(feature = "window", not(target_arch = "wasm32")))]
mod screenshot;

use std::ffi::OsString;
use std::process::ExitCode;

pub use coinop_app::{Launcher, LauncherEntry, LauncherFrame, LauncherTarget};
pub use coinop_assets::{
    Animation, AnimationId, Asset, Assets, BlendMode, CellValue, Colour, Editor, Element, Entity,
    EntityShape, Environment, Error, Field, Fields, File, Font, Handle, Image, LightKind, Line,
    MapCell, MapLayer, MapLevel, Material, Mesh, Model, ModelLight, Orientation, Part, Picture,
    Pose, Result, Shader, Slice, SliceKey, Sound, Source, Text, TextAlign, TextStyle, Texture,
    TextureMap, Tile, TileKind, TileMap, TilePart, UvSet, Vertex, Wrap, ascii_lookalike,
    embed_assets, half_width, handles, printable,
};
pub use coinop_core::{
    Action, Actions, Bot, Command, Digest, Direction, DistanceField, Game, Ghost, Grid, Id, Input,
    MAX_MESSAGE_BYTES, MAX_PLAYERS, Outbox, Outcome, Pool, Recorder, Replay, ReplayError, Rng,
    SaveData, Setup, Sim, StateHash, Status, TICKS_PER_SECOND, Tick, Timer, clone_in_place,
    collision, math,
};
pub use coinop_core::{
    CollisionGrid, Ease, FlowField, GameTime, Neighbours, Pathfinder, TileCost, Trigger, Tween,
};
#[cfg(feature = "physics")]
#[doc(inline)]
pub use coinop_physics as physics;
pub use coinop_runtime::{
    Binding, Cabinet, CabinetBuilder, Choice, CommandLine, Levels, Mode, NoLevels, Param,
    ParamKind, Report, ScoreOrder, Subcommand, Theme, TuningFile,
};
pub use coinop_scene::{
    Ambient, Anchor, Animator, Backdrop, Billboard, Bloom, Bus, Button, Camera2d, Camera3d, Canvas,
    Clip, Control, Devices, Dialogue, Ducking, Effect, EnvironmentLight, Filter, Fleeting, Fog,
    FollowCamera, Frame, Icon, Instance, Item, Label, Lamp, Lens, Light2d, Lighting2d, Listener,
    MapView, MenuInfo, MenuPage, ModelAnimator, Music, Notice, Orbit, OwnScreen, Panel, Parallax,
    Particles, Phase, Placement, Polygon, Progress, Prompts, Request, RunOptions, Scene, Screen,
    ShaderValue, Shading, Shake, Shape, Skin, SoundBank, SoundId, SoundOptions, Sounds, Speck,
    Sprite, SpriteSheet, Style, Sun, Surroundings, TextOptions, ToneMapping, Ui, View, Voice,
    Widget, Window, World, ease, sound_bank,
};
#[cfg(not(target_arch = "wasm32"))]
pub use coinop_testkit::Playtest;
#[cfg(all(feature = "window", not(target_arch = "wasm32")))]
pub use screenshot::assert_screenshot;
pub use serde;

/// The level editor. A game implements [`LevelEditor`](editor::LevelEditor) to get it.
pub mod editor {
    pub use coinop_runtime::editing::{
        Brush, BrushKind, Checker, Draft, LevelEditor, Object, Palette, Preview, Projection,
        Properties, Property, PropertyKind, Verdict, VerdictKind,
    };
}

/// Re-exports the engine's crates in full, for this repository's tests and benchmarks. It is not
/// part of the public API, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use coinop_app::*;
    pub use coinop_assets::*;
    pub use coinop_core::*;
    #[cfg(target_arch = "wasm32")]
    pub use coinop_platform::packed_game_in_page;
    #[cfg(feature = "window")]
    pub use coinop_render::*;
    pub use coinop_runtime::*;
    pub use coinop_scene::*;

    pub use crate::host::{fail, run};

    /// The `backend` modules of the engine's crates, merged because they share a name.
    pub mod backend {
        pub use coinop_assets::backend::*;
        pub use coinop_scene::backend::*;
    }
}

/// The items that most games use, for `use coinop::prelude::*`.
pub mod prelude {
    pub use std::process::ExitCode;

    pub use serde::{Deserialize, Serialize};

    pub use crate::math::*;
    pub use crate::*;
}

/// Runs the program's command line for these games. With no arguments it opens a window.
pub fn main(cabinets: impl IntoIterator<Item = Cabinet>) -> ExitCode {
    main_with(std::env::args_os(), cabinets)
}

/// Like [`main`], with the given command line, which starts with the program's name.
pub fn main_with(
    arguments: impl IntoIterator<Item = impl Into<OsString>>,
    cabinets: impl IntoIterator<Item = Cabinet>,
) -> ExitCode {
    host::run(arguments.into_iter().map(Into::into), cabinets.into(), None)
}

/// Like [`main`], for several games, with a launcher to choose among them.
pub fn arcade(
    cabinets: impl IntoIterator<Item = Cabinet>,
    launcher: impl Launcher + 'static,
) -> ExitCode {
    host::run(std::env::args_os(), cabinets.into(), Some(Box::new(launcher)))
}

/// Like [`main`], for one game that has no levels and needs only the direction keys.
pub fn play<G: Game<Content: Default>, V: View<G>>(
    title: &'static str,
    assets: Source,
) -> ExitCode {
    main([Cabinet::builder::<G, V, NoLevels>(title).assets(assets).build()])
}
