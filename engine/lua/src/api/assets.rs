//! Declares images, models, sounds, fonts and shaders.
//!
//! A script declares its assets while it loads, and gets a constant for each. The engine therefore
//! knows every file of a game before it is played, and the rules run without decoding any.

use std::rc::Rc;

use coinop::math::{UVec2, uvec2};
use coinop::{
    Assets, Clip, Environment, Error, File, Filter, Font, Handle, Image, MapView, Model, Result,
    Shader, Sound, Source, Speck, SpriteSheet, TileMap,
};

use crate::binding::Module;
use crate::definitions::{Definitions, Typed};
use crate::files::decode_with_files;
use crate::host::Phase;
use crate::vm::{FromLua, Keyed, Lua, LuaResult, LuaValue, ToLua, downcast, expected, fail};

const MAX_ASSETS: usize = 4096;
const MAX_TARGET_PIXELS: u32 = 2048;
const ANIMATED_EXTENSIONS: [&str; 4] = [".aseprite", ".ase", ".gif", ".json"];

pub(crate) struct AssetDeclaration {
    kind: AssetKind,
    /// The script and line that declared it.
    place: String,
    /// Its name in the cache, if it is made in code.
    name: String,
}

pub(super) enum AssetKind {
    Image(String, ImageOptions),
    Speck(Speck),
    Target(UVec2),
    Model(String),
    Mesh(Box<Model>),
    Sound(String),
    Font(String),
    Shader(String),
    Environment(String),
    MapLevel(Rc<TileMap>, usize),
}

pub(crate) enum LoadedAsset {
    /// A replay did not have room for its file, so it is not shown or played.
    Missing,
    Image(Picture),
    Model(Handle<Model>),
    Sound(Handle<Sound>),
    Font(Handle<Font>),
    Shader(Handle<Shader>),
    Environment(Handle<Environment>),
    MapLevel(MapView),
}

pub(crate) struct Picture {
    pub(super) image: Handle<Image>,
    pub(super) sheet: Option<SpriteSheet>,
    pub(super) filter: Option<Filter>,
    /// In pixels. For a sheet, this is the size of one frame.
    pub(super) size: UVec2,
    pub(super) is_target: bool,
}

options! {
    struct ImageOptions {
        /// The size of one frame, if the image is a sheet of them.
        frame_width: u16,
        frame_height: u16,
        /// Named animations. An Aseprite file has its own tags as clips, and a GIF has "all".
        clips: Keyed<String, ClipOptions>,
        /// Whether the frames and clips come from the file, as for an animated PNG.
        animated: bool,
        /// Choose "crisp" for pixel art.
        filter: FilterName,
    }

    struct ClipOptions {
        /// They count from 1, row by row.
        frames: Vec<u16>,
        /// How long each frame is shown. The default is 0.1.
        seconds: f32,
        /// Whether it stops at its last frame.
        once: bool,
    }
}

choices! {
    FilterName(Filter) {
        "smooth" => Filter::Linear,
        "nearest" => Filter::Nearest,
        "crisp" => Filter::Crisp,
    }

    SpeckName(Speck) {
        "glow" => Speck::Glow,
        "disc" => Speck::Disc,
        "ring" => Speck::Ring,
        "star" => Speck::Star,
        "chip" => Speck::Chip,
    }
}

/// Declares the type of a script's reference to each kind of asset. It indexes the declarations.
macro_rules! references {
    ($($name:ident $class:literal $maker:literal)*) => {$(
        #[derive(Clone, Copy)]
        pub(crate) struct $name(pub(super) usize);

        impl Typed for $name {
            fn lua_type(definitions: &mut Definitions) -> String {
                definitions.class($class, concat!("An asset from ", $maker, "."), &[])
            }
        }

        impl FromLua for $name {
            #[inline]
            fn from_lua(value: LuaValue, _: &mut Lua) -> LuaResult<Self> {
                let what = concat!("an asset from ", $maker);
                downcast(value).map(|reference| *reference).ok_or_else(|| expected(what, value))
            }
        }

        impl ToLua for $name {
            fn into_lua(self, lua: &mut Lua) -> LuaResult<LuaValue> {
                Ok(lua.userdata($class, Rc::new(self), 0))
            }
        }
    )*};
}

references! {
    ImageRef "Image" "coinop.image"
    ModelRef "Model" "coinop.model or coinop.mesh"
    SoundRef "Sound" "coinop.sound"
    FontRef "Font" "coinop.font"
    ShaderRef "Shader" "coinop.shader"
    PanoramaRef "Panorama" "coinop.panorama"
    TilesRef "Tiles" "coinop.map"
}

/// Declares a method that finds a loaded asset of one kind. It gives `None` for a missing one.
macro_rules! lookups {
    ($($method:ident($reference:ty) $variant:ident $type:ty;)*) => {$(
        #[inline]
        pub(super) fn $method(assets: &[LoadedAsset], reference: $reference) -> Option<&$type> {
            match assets.get(reference.0)? {
                LoadedAsset::$variant(asset) => Some(asset),
                _ => None,
            }
        }
    )*};
}

lookups! {
    picture(ImageRef) Image Picture;
    model(ModelRef) Model Handle<Model>;
    sound(SoundRef) Sound Handle<Sound>;
    font(FontRef) Font Handle<Font>;
    shader(ShaderRef) Shader Handle<Shader>;
    panorama(PanoramaRef) Environment Handle<Environment>;
    tiles(TilesRef) MapLevel MapView;
}

impl AssetDeclaration {
    /// The files that the view needs for this asset.
    pub(crate) fn files(&self, source: &Source) -> Result<Vec<File>> {
        let (AssetKind::Image(path, _)
        | AssetKind::Model(path)
        | AssetKind::Sound(path)
        | AssetKind::Font(path)
        | AssetKind::Environment(path)
        | AssetKind::Shader(path)) = &self.kind
        else {
            return Ok(Vec::new());
        };
        // `robot.glb#arm` is a part of a file.
        let whole = |error| path.rsplit_once('#').map_or(Err(error), |(path, _)| source.read(path));
        let file = source.read(path).or_else(whole)?;
        match file.extension().as_str() {
            "gltf" | "obj" => Ok(decode_with_files::<Model>(source, file.origin().1)?.1),
            "json" => Ok(decode_with_files::<Image>(source, file.origin().1)?.1),
            _ => Ok(vec![file]),
        }
    }

    pub(crate) fn load(&self, assets: &mut Assets) -> Result<LoadedAsset> {
        let plain = |image, size, is_target| {
            LoadedAsset::Image(Picture { image, sheet: None, filter: None, size, is_target })
        };
        Ok(match &self.kind {
            AssetKind::Image(path, options) => {
                LoadedAsset::Image(load_picture(path, options, assets)?)
            }
            AssetKind::Speck(speck) => {
                let image = speck.image(assets);
                plain(image, assets.get(image).size(), false)
            }
            AssetKind::Target(size) => {
                plain(assets.insert(&self.name, Image::default()), *size, true)
            }
            AssetKind::Model(path) => LoadedAsset::Model(assets.load(path)?),
            AssetKind::Mesh(model) => {
                LoadedAsset::Model(assets.insert(&self.name, (**model).clone()))
            }
            AssetKind::Sound(path) => LoadedAsset::Sound(assets.load(path)?),
            AssetKind::Font(path) => LoadedAsset::Font(assets.load(path)?),
            AssetKind::Shader(path) => LoadedAsset::Shader(assets.load(path)?),
            AssetKind::Environment(path) => LoadedAsset::Environment(assets.load(path)?),
            AssetKind::MapLevel(map, level) => {
                LoadedAsset::MapLevel(MapView::new(map, *level, assets))
            }
        })
    }

    /// Adds the line that declared the asset to an error about its file.
    pub(crate) fn locate(&self, error: Error) -> Error {
        error.with_note(format!("    declared at {}", self.place))
    }

    pub(super) fn map_level(&self) -> Option<(Rc<TileMap>, usize)> {
        let AssetKind::MapLevel(map, level) = &self.kind else { return None };
        Some((map.clone(), *level))
    }
}

fn load_picture(path: &str, options: &ImageOptions, assets: &mut Assets) -> Result<Picture> {
    let has_own_frames =
        ANIMATED_EXTENSIONS.iter().any(|extension| path.to_lowercase().ends_with(extension));
    let mut sheet = match options.frame_width.or(options.frame_height) {
        Some(side) => {
            let size = uvec2(side.into(), options.frame_height.unwrap_or(side).into());
            Some(SpriteSheet::load(assets, path, size)?)
        }
        None if options.animated.unwrap_or(has_own_frames) => {
            Some(SpriteSheet::load_animated(assets, path)?)
        }
        None => None,
    };
    for (name, options) in options.clips.iter().flat_map(|clips| &clips.0) {
        let frames =
            options.frames.iter().flatten().map(|&frame| u32::from(frame).saturating_sub(1));
        let clip = Clip::even(frames, options.seconds.unwrap_or(0.1));
        let whole = sheet
            .ok_or_else(|| Error::new("an image with clips needs a frame_width").in_file(path))?;
        sheet = Some(whole.clip(name, if options.once == Some(true) { clip.once() } else { clip }));
    }
    let image = match &sheet {
        Some(sheet) => sheet.region(0).0,
        None => assets.load(path)?,
    };
    let size = sheet.as_ref().map_or(assets.get(image).size(), SpriteSheet::frame_size);
    Ok(Picture {
        image,
        sheet,
        filter: options.filter.as_ref().map(|filter| filter.0),
        size,
        is_target: false,
    })
}

/// Adds a declaration, and returns its index.
pub(super) fn declare(lua: &mut Lua, kind: AssetKind) -> LuaResult<usize> {
    let line = lua.stack_frames(1).pop().unwrap_or_default();
    let mut assets = lua.host.assets.borrow_mut();
    if assets.len() == MAX_ASSETS {
        return Err(fail(format!("a game is limited to {MAX_ASSETS} assets")));
    }
    let name = format!("coinop/script asset {}", assets.len());
    assets.push(AssetDeclaration { kind, place: format!("{}:{}", line.path, line.line), name });
    Ok(assets.len() - 1)
}

pub(super) fn bind(module: Module) -> Module {
    module
        .only_in(&[Phase::Load])
        .with(
            "image(path, options)",
            "An image or a sprite sheet: PNG, JPEG, GIF or Aseprite.",
            image,
        )
        .with(
            "speck(name)",
            "One of the built-in particle images, which are white.",
            |lua: &mut Lua, name: SpeckName| declare(lua, AssetKind::Speck(name.0)).map(ImageRef),
        )
        .with("target(width, height)", "An image to draw to with `coinop.draw_to`.", target)
        .with("model(path)", "A model: glTF, GLB or OBJ.", |lua: &mut Lua, path| {
            declare(lua, AssetKind::Model(path)).map(ModelRef)
        })
        .with(
            "sound(path)",
            "A sound or a piece of music: WAV, Ogg, MP3 or FLAC.",
            |lua: &mut Lua, path| declare(lua, AssetKind::Sound(path)).map(SoundRef),
        )
        .with("font(path)", "A TrueType or OpenType font.", |lua: &mut Lua, path| {
            declare(lua, AssetKind::Font(path)).map(FontRef)
        })
        .with(
            "panorama(path)",
            "An `.hdr` panorama, for `world.environment`.",
            |lua: &mut Lua, path| declare(lua, AssetKind::Environment(path)).map(PanoramaRef),
        )
        .with("shader(path)", "A WGSL shader.", |lua: &mut Lua, path| {
            declare(lua, AssetKind::Shader(path)).map(ShaderRef)
        })
        .with(
            "read(path)",
            "The text of one of the game's files.",
            |lua: &mut Lua, path: String| {
                let text = lua
                    .host
                    .files
                    .borrow_mut()
                    .read_text(&path)
                    .map_err(|error| fail(error.headline()))?;
                lua.charge(text.len())?;
                Ok(text)
            },
        )
}

fn image(lua: &mut Lua, path: String, options: Option<ImageOptions>) -> LuaResult<ImageRef> {
    declare(lua, AssetKind::Image(path, options.unwrap_or_default())).map(ImageRef)
}

fn target(lua: &mut Lua, width: u32, height: u32) -> LuaResult<ImageRef> {
    if ![width, height].iter().all(|side| (1..=MAX_TARGET_PIXELS).contains(side)) {
        return Err(fail(format!("a target is 1 to {MAX_TARGET_PIXELS} pixels on each side")));
    }
    lua.charge((width * height) as usize)?;
    declare(lua, AssetKind::Target(uvec2(width, height))).map(ImageRef)
}
