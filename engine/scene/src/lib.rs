//! Views, and the description of one frame's picture and sound as plain data.
//!
//! A [`View`] reads a game's state and describes one frame as a [`Scene`]: plain data that the
//! renderer turns into pixels and the mixer into samples. Nothing here can change the game.

#[macro_use]
mod setters;

mod animation;
pub mod backend;
mod bus;
mod button;
mod canvas;
mod fleeting;
mod follow_camera;
mod frame;
mod lighting_2d;
mod listener;
mod map;
mod own_screens;
mod particles;
mod post_processing;
mod prompts;
mod request;
mod scene;
mod screen;
mod shading;
mod shake;
mod sound_bank;
mod sounds;
mod theme;
mod translations;
mod ui;
mod view;
mod world;

pub use animation::{Animator, Clip, SpriteSheet};
pub use bus::{Bus, Ducking};
pub use button::Button;
pub use canvas::{Camera2d, Canvas, Filter, Item, Label, Panel, Placement, Polygon, Shape, Sprite};
pub use coinop_core::ease;
pub use fleeting::Fleeting;
pub use follow_camera::{FollowCamera, Parallax};
pub use frame::{Devices, Frame, FrameCost, Phase, Surroundings};
pub use lighting_2d::{Light2d, Lighting2d};
pub use listener::Listener;
pub use map::MapView;
pub use own_screens::{MenuInfo, MenuPage, OwnScreen, RunOptions};
pub use particles::{Effect, Particles, Speck};
pub use post_processing::{Bloom, ToneMapping};
pub use prompts::{Control, Prompts};
pub use request::{Notice, Progress, Request};
pub use scene::{Backdrop, Scene};
pub use screen::{Anchor, Screen};
pub use shading::{ShaderValue, Shading};
pub use shake::Shake;
pub use sound_bank::{SoundBank, SoundId, SoundOptions};
pub use sounds::{Music, Sounds, Voice};
pub use theme::Theme;
pub use ui::{Dialogue, Icon, Skin, Style, TextOptions, Ui, Widget, Window};
pub use view::View;
pub use world::{
    Ambient, Billboard, Camera3d, EnvironmentLight, Fog, Instance, Lamp, Lens, ModelAnimator,
    Orbit, Sun, World,
};
