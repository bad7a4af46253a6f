//! Loads images, models, sounds, fonts, shaders and maps from files, and caches them.
//!
//! A [`Source`] provides [`File`]s, each type of [`Asset`] decodes one, and [`Assets`] stores the
//! results behind [`Handle`]s. Nothing here uses a GPU or an audio device.

mod asset;
pub mod backend;
mod blend_mode;
mod cache;
mod colour;
mod environment;
mod error;
mod file_set;
mod font;
mod image;
mod location;
mod lookalikes;
mod map;
mod memory_folder;
mod model;
mod quota;
mod shader;
mod sound;
mod source;
mod text;
mod tuning;
mod watch;
mod xml;
mod zip;

pub use self::image::{Flipbook, FrameTag, Image, Slice, SliceKey};
pub use asset::{Asset, Handle};
pub use blend_mode::BlendMode;
pub use cache::Assets;
pub use colour::Colour;
pub use environment::Environment;
pub use error::{Error, Result, printable};
pub use file_set::FileSet;
pub use font::{Font, Glyph, GlyphBitmap, GlyphId, Layout, Paragraph, TextAlign, Typesetter};
pub use lookalikes::{ascii_lookalike, normalise_keyword, normalise_toml};
pub use map::{
    CellValue, Editor, Entity, EntityShape, Field, Fields, MapCell, MapLayer, MapLevel,
    Orientation, Picture, TextStyle, Tile, TileKind, TileMap, TilePart,
};
pub use model::{
    Animation, AnimationId, LightKind, Material, Mesh, Model, ModelLight, Part, Pose, Texture,
    TextureMap, UvSet, Vertex, Wrap,
};
pub use shader::Shader;
pub use sound::Sound;
pub use source::{File, Source};
pub use text::{Line, Text, half_width};
pub use watch::Watch;
pub use xml::Element;
